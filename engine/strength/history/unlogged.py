"""Progression for a lifter who logs nothing: each week steps on from what the plan last asked.

Ours: two weeks of one more rep at the same weight, then the first reps again with more weight.
A lift has one weight for each range of reps, and it changes at most once a week.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from engine.strength.exercise import Exercise, Pattern
from engine.strength.history.weights import LiftTarget, Span, way_to_harden
from engine.strength.session import Effort

_STEPS, _STEPS_OF_A_SMALL_LIFT = 2, 4
_EPLEY_REPS = 30
_PCT_STEP = 5
_TIMES_RECALLED = 3  # the most that a lift comes in a week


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


def stepped(exercise: Exercise, span: Span, *, has_time: bool) -> Span:
    """What is climbed before a lift gets harder. The next dumbbell is a leap for a small lift."""
    is_small = not exercise.loadable or exercise.pattern in (Pattern.ISOLATION, Pattern.CORE)
    steps = _STEPS_OF_A_SMALL_LIFT if is_small and has_time else _STEPS
    return replace(span, high=min(span.high, span.low + steps * span.step))


def next_step(
    exercise: Exercise,
    span: Span,
    earlier: Sequence[Asked],
    effort: Effort,
    *,
    main: bool,
    slow: bool,
) -> LiftTarget:
    """`earlier` is oldest first. Only a building day changes a weight.

    A `slow` lift stays twice as long at the top of its range.
    """
    if not earlier or span.low == span.high or effort is Effort.RETURN:
        return LiftTarget(span.low)
    alike = [each for each in earlier[-_TIMES_RECALLED:] if each.low == span.low]
    if effort in (Effort.LIGHT, Effort.TAPER):  # never more reps than the weight was chosen for
        return LiftTarget(span.low if alike else min(span.low, earlier[-1].low))
    builds = effort is Effort.BUILD
    if not (alike or builds):
        return LiftTarget(min(earlier[-1].amount, span.high))
    if not alike:
        return LiftTarget(span.low, None, _for_other_reps(exercise, earlier[-1], span))
    last = alike[-1]
    amount = min(max(last.amount, span.low), span.high)
    moves = builds and not last.this_week
    if not exercise.loadable:
        return _unweighted(exercise, span, amount) if moves else LiftTarget(amount)
    is_top = amount == span.high
    is_due = is_top and not (slow and _is_new_at_the_top(earlier, span))
    if moves and (is_due or last.outgrown):
        amount, change = span.low, "One small step heavier than"
        plain = "Less help this week." if exercise.assisted else "Heavier this week."
    elif moves and not is_top:
        amount, change = amount + span.step, "The same weight as"
        plain = "Your usual weight, for one rep more this week." * main
    else:
        change = "The same weight as"
        plain = "The same weight as earlier this week." * (builds and main and last.this_week)
    others = _other_ranges(earlier, span)
    if not (others and _goes_by_percent(exercise, span)):
        return LiftTarget(amount, None, plain)
    lighter = "Lighter than your heavy sets. " * (min(others) < span.low)
    return LiftTarget(amount, None, f"{lighter}{change} your last hard sets of {last.amount}.")


def _is_new_at_the_top(earlier: Sequence[Asked], span: Span) -> bool:
    """The step below shows how often the lift comes in a week."""
    amounts = (each.amount for each in reversed(earlier) if each.low == span.low)
    top, below, *_ = (*(len(list(run)) for _, run in groupby(amounts)), 0)
    return top < 2 * below


def _other_ranges(earlier: Sequence[Asked], span: Span) -> set[int]:
    """Those lifted since it last had this place, whose weights could be taken for today's."""
    start = max((n for n, each in enumerate(earlier) if each.same_place), default=len(earlier) - 1)
    return {each.low for each in earlier[start:]} - {span.low}


def _goes_by_percent(exercise: Exercise, span: Span) -> bool:
    return exercise.weight_is_whole_load and not span.timed


def _for_other_reps(exercise: Exercise, last: Asked, span: Span) -> str:
    """Epley's formula, rounded down, so that up and down again leaves only a small gain."""
    is_heavier = span.low < last.low
    if not exercise.loadable or span.timed:
        return ""
    if not _goes_by_percent(exercise, span):
        return "Make it harder, for shorter sets." if is_heavier else "Easier, for longer sets."
    reps = min(last.amount, last.low + _STEPS) if is_heavier else last.low
    pct = 100 * abs(reps - span.low) // (_EPLEY_REPS + span.low)
    way = "heavier" if is_heavier else "lighter"
    about = max(pct - pct % _PCT_STEP, _PCT_STEP)
    return f"About {about}% {way} than your last hard sets of {last.amount}."


def _unweighted(exercise: Exercise, span: Span, amount: int) -> LiftTarget:
    """A hold or a Nordic curl has no harder form to start again with, so it stays at the top."""
    if amount < span.high:
        return LiftTarget(amount + span.step)
    way = way_to_harden(exercise, timed=span.timed)
    if span.timed or exercise.leaves_sore:
        return LiftTarget(amount, None, f"If that is easy, {way}.")
    return LiftTarget(span.low, None, f"Harder this week: {way}.")
