"""Progression for a lifter who logs nothing: each week steps on from what the plan last asked.

Ours: two weeks of one more rep at the same weight, then the first reps again with more weight.
A lift has one weight for each range of reps, and it changes at most once a week.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.athlete.vocabulary import Equipment
from engine.strength.exercise import EXPLOSIVE, Exercise, Pattern
from engine.strength.history.weights import WORKING_RPE, LiftTarget, Span, way_to_harden
from engine.strength.session import Effort

AFTER_A_GAP, SAME_WEIGHT = "after the gap", "The same weight as"
_IF_TIRED = ", or a step under if the first lifts have tired you"
_STEPS, _STEPS_OF_A_SMALL_LIFT = 2, 4
_PCT_A_REP, _PCT_STEP, _PCT_AFTER_A_LONG_CLIMB, _MOST_PCT = 2.5, 5, 10, 15
_LEAST_PCT = 3  # what one rep fewer buys
_REPS_THAT_TELL, _LOWEST_RPE = 2, 5.0  # ours: nobody can count more than five reps in reserve
_TIMES_RECALLED = 3  # the most that a lift comes in a week
# With no weight to add: each step as it is announced, and as later sessions recall it.
_HARDER = (
    ("pause for two seconds at the hardest point", "Keep the two-second pause."),
    ("take three seconds to lower, and still pause", "Keep the pause and the slow lowering."),
    ("add a little weight, and still go slowly", "Keep the slow reps and the added weight."),
    ("add a little more weight", "Keep the slow reps and the weight of your last hard sets."),
)
_HARDER_BRACING = (  # much trunk work has nothing to lower
    _HARDER[0],
    ("move at half the speed, and still pause", "Keep the pause and the slow movement."),
    *_HARDER[2:],
)


@dataclass(frozen=True)
class Asked:
    """A lift's sets on an earlier full day."""

    amount: int
    low: int
    """The bottom of the range, which the weight was chosen for."""
    same_place: bool
    """It led the day, was another main lift or was an accessory, as it is now."""
    this_week: bool
    outgrown: bool
    """It was for a preparation that has since ended."""
    is_upkeep: bool
    cue: str = ""
    rpe: float = WORKING_RPE


def stepped(exercise: Exercise, span: Span, *, has_time: bool, slow: bool, short: bool) -> Span:
    """What is climbed before a lift gets harder.

    The next dumbbell is a leap for a small lift, and for one that gains `slow`ly. A `short` climb
    is of one rep, so that a block's last week, which has the most riding, has no more lifting.
    """
    is_small = not exercise.loadable or exercise.pattern in (Pattern.ISOLATION, Pattern.CORE)
    steps = _STEPS_OF_A_SMALL_LIFT if (is_small or slow) and has_time else _STEPS
    steps = 1 if short and not (is_small or slow) else steps
    return replace(span, high=min(span.high, span.low + steps * span.step))


def next_step(
    exercise: Exercise,
    span: Span,
    earlier: Sequence[Asked],
    effort: Effort,
    *,
    main: bool,
    rusty: bool,
    holds: bool = False,
    due: bool = False,
) -> LiftTarget:
    """`earlier` is oldest first. Only a building day steps on, and not for a `rusty` lift.

    One that `holds` takes no step up, and one that is `due` takes it short of the top of its range.
    More weight for fewer reps is no step up, so only upkeep holds that back.
    """
    builds = effort is Effort.BUILD
    is_fixed = exercise.pattern in EXPLOSIVE or (builds and span.low == span.high)
    if not earlier or is_fixed or effort is Effort.RETURN:
        return LiftTarget(span.low)
    alike = [each for each in earlier[-_TIMES_RECALLED:] if each.low == span.low]
    if effort in (Effort.LIGHT, Effort.TAPER):  # never more reps than the weight was chosen for
        is_usual = alike and not earlier[-1].is_upkeep
        return LiftTarget(span.low if is_usual else min(span.low, earlier[-1].low))
    if not alike:
        last = earlier[-1]
        if holds and not builds and span.low < last.low and exercise.weight_is_whole_load:
            return _at_the_weight_of(last, span.low)
        cue = _for_other_reps(exercise, last, span, builds=builds, rusty=rusty)
        return LiftTarget(span.low, None, cue)
    last = alike[-1]
    spared = span.step * (effort is Effort.MAINTAIN)  # for an effort that is a point lower
    # A day with a shorter climb must not take back the reps of the week's other day.
    top = max(span.high, last.amount * (builds and last.this_week))
    amount = min(max(last.amount - spared, span.low), top)
    moves = builds and not (last.this_week or rusty)
    if not exercise.loadable:
        return _unweighted(exercise, span, amount, _times_hardened(earlier), moves=moves)
    is_small = exercise.pattern is Pattern.ISOLATION  # its next dumbbell is a leap
    is_due = due or amount == span.high or (last.outgrown and not is_small)
    if moves and is_due and holds:
        change, plain = SAME_WEIGHT, f"{SAME_WEIGHT} your last full session." * main
    elif moves and is_due:
        amount, (change, plain) = span.low, _heavier(exercise, span, last.amount - span.low)
    elif moves:
        amount, change = amount + span.step, SAME_WEIGHT
        plain = "The weight of your last full session, for one rep more." * main
    elif builds and rusty and not last.this_week:
        change, plain = SAME_WEIGHT, f"{SAME_WEIGHT} your last full session, {AFTER_A_GAP}." * main
    else:
        change = SAME_WEIGHT
        plain = "The same weight as earlier this week." * (builds and main and last.this_week)
    if not _goes_by_percent(exercise, span):
        return LiftTarget(amount, None, plain)
    if not builds:
        return _kept_up(earlier, span, last, amount, is_big=main or exercise.tires_legs)
    comes_later = last.this_week and exercise.compound and not (main or last.same_place)
    named = f"{change} your last work sets of {last.amount}{_IF_TIRED * comes_later}."
    return LiftTarget(amount, None, named if _has_another_weight(earlier, span) else plain)


def _heavier(exercise: Exercise, span: Span, dropped_reps: int) -> tuple[str, str]:
    """To go before the sets that it is measured from, and to stand alone.

    One small step would leave a big lift far easier after a long climb.
    """
    if exercise.compound and dropped_reps > _STEPS and _goes_by_percent(exercise, span):
        about = f"About {_PCT_AFTER_A_LONG_CLIMB}% heavier"
        return f"{about} than", f"{about} this week."
    plain = "Less help this week." if exercise.assisted else "Heavier this week."
    return "One small step heavier than", plain


def _kept_up(
    earlier: Sequence[Asked], span: Span, last: Asked, amount: int, *, is_big: bool
) -> LiftTarget:
    """Upkeep is a point of effort lower. With no rep to drop, that takes less weight."""
    if is_big and amount == last.amount and last.rpe >= WORKING_RPE and not last.is_upkeep:
        return LiftTarget(
            amount, None, f"One small step under your heaviest recent sets of {amount}."
        )
    is_in_doubt = _has_another_weight(earlier, span)
    return _at_the_weight_of(last, amount) if is_in_doubt else LiftTarget(amount)


def _at_the_weight_of(last: Asked, amount: int) -> LiftTarget:
    """Each rep dropped is one more in reserve."""
    dropped = last.amount - amount
    rpe = max(last.rpe - dropped, _LOWEST_RPE) if dropped >= _REPS_THAT_TELL else None
    return LiftTarget(amount, None, f"{SAME_WEIGHT} your last work sets of {last.amount}.", rpe)


def sets_a_weight(asked: Asked, earlier: Sequence[Asked]) -> bool:
    """Whether later days go by it. Sets that borrow the weight of longer ones are passed over."""
    if not earlier:
        return True
    is_new_range = all(each.low != asked.low for each in earlier[-_TIMES_RECALLED:])
    if is_new_range and asked.low < earlier[-1].low and asked.cue.startswith(SAME_WEIGHT):
        return False
    return not asked.is_upkeep or asked.low != earlier[-1].low


def _has_another_weight(earlier: Sequence[Asked], span: Span) -> bool:
    """One lifted since it last had this place, which could be taken for today's."""
    start = max((n for n, each in enumerate(earlier) if each.same_place), default=len(earlier) - 1)
    return any(each.low != span.low for each in earlier[start:])


def _goes_by_percent(exercise: Exercise, span: Span) -> bool:
    """The next kettlebell is a quarter heavier, so no percentage can be followed with one."""
    is_coarse = Equipment.KETTLEBELL in exercise.equipment
    return exercise.weight_is_whole_load and not (span.timed or is_coarse)


def _for_other_reps(
    exercise: Exercise, last: Asked, span: Span, *, builds: bool, rusty: bool
) -> str:
    """So much for each rep dropped. Upkeep holds one more in reserve, and rounds down."""
    is_heavier = span.low < last.low
    if not exercise.loadable or span.timed:
        return ""
    if not _goes_by_percent(exercise, span):
        harder = "Shorter sets now: go heavier if you can, or else slower." * builds
        harder = f"{SAME_WEIGHT} your last full session, {AFTER_A_GAP}." if rusty else harder
        return harder if is_heavier else "Easier, for longer sets." * (span.low > last.amount)
    # Preparation left a rep more in reserve, and a week adds another.
    longest = last.amount + 2 if last.outgrown else last.low
    reps = last.amount - (not builds and last.rpe >= WORKING_RPE) if is_heavier else longest
    pct = math.ceil(_PCT_A_REP * abs(reps - span.low))
    about = pct if builds else pct - pct % _PCT_STEP
    if is_heavier:
        about = min(max(about, _LEAST_PCT * builds), _MOST_PCT) - _PCT_STEP * rusty
        about = max(about, _PCT_STEP * (reps - span.low >= _REPS_THAT_TELL))
    else:
        could_do = max(reps, last.amount + WORKING_RPE - last.rpe)
        about = max(about, _PCT_STEP) * (could_do < span.low)
    way = "heavier" if is_heavier else "lighter"
    change = f"About {about}% {way} than" if about > 0 else SAME_WEIGHT
    return f"{change} your last work sets of {last.amount}."


def _times_hardened(earlier: Sequence[Asked]) -> int:
    steps = [*enumerate(_HARDER, start=1), *enumerate(_HARDER_BRACING, start=1)]
    told = (n for n, ways in steps for each in earlier if any(way in each.cue for way in ways))
    return max(told, default=0)


def _harder(exercise: Exercise) -> tuple[tuple[str, str], ...]:
    return _HARDER_BRACING if exercise.pattern is Pattern.CORE else _HARDER


def _unweighted(
    exercise: Exercise, span: Span, amount: int, hardened: int, *, moves: bool
) -> LiftTarget:
    """A hold or a Nordic curl has no harder form to start again with, so it stays at the top."""
    if not moves or amount < span.high:
        kept = _harder(exercise)[hardened - 1][1] if hardened else ""
        return LiftTarget(amount + span.step * moves, None, kept)
    way = way_to_harden(exercise, timed=span.timed)
    if span.timed or exercise.leaves_sore:
        return LiftTarget(amount, None, f"If that is easy, {way}.")
    if not exercise.can_take_more:
        way, _ = _harder(exercise)[min(hardened, len(_HARDER) - 1)]
    return LiftTarget(span.low, None, f"Harder this week: {way}.")
