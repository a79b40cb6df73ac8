"""Asks the strength engine for the gym sessions that a week needs."""

import datetime as dt
from collections import Counter
from collections.abc import Mapping, Sequence

from engine.athlete.profile import Profile, Race, StrengthPreferences
from engine.athlete.vocabulary import BodyArea, LiftingGoal, Priority
from engine.model.injuries import returning_areas
from engine.planning.gym_season import (
    gym_week,
    has_a_race,
    is_coming_back,
    rusty_lifts,
    sessions_before,
)
from engine.planning.season.events import event_of
from engine.planning.situation import Situation
from engine.planning.week import Phase
from engine.strength.exercise import PULLS, PUSHES, Pattern
from engine.strength.exercises.safety import has_a_weak_shoulder
from engine.strength.generator.generate import generate
from engine.strength.generator.templates import is_circuit, letter, main_patterns
from engine.strength.request import Effort, GymRequest
from engine.strength.session import Focus, GymSession
from engine.strength.splits import GymDay
from engine.training.dates import DAY, WEEK, monday_of
from engine.training.session import Origin, Session, Sport
from engine.values import seed_from

_NO_JUMPS_FROM_AGE = 60  # ours: the fast lifts stay
# Left out from the same age: the head is down, or the spine is bent under load or stretch.
_NOT_WHEN_OLDER = ("Pike Push-Up", "Handstand Push-Up", "Seated Forward Fold", "Crunch", "Sit-Up")
_BRIEF_MINUTES = 40  # too few for a squat, a hinge, a press and a pull
_OVERHEAD_FIRST = 2  # the variant of an upper-body day
_DAYS_AFTER_ANY_RACE = 2  # ours, with one more for each hour of it
_RECALLED, _A_HABIT = 4, 3  # sessions, which show how the week is usually laid out


def effort_in(phase: Phase) -> Effort:
    if phase is Phase.RECOVERY:
        return Effort.LIGHT
    if phase is Phase.TAPER:
        return Effort.TAPER
    return Effort.BUILD if phase in (Phase.BASE, Phase.BUILD) else Effort.MAINTAIN


def turn_on(situation: Situation, day: dt.date) -> int:
    """The rotation's turn for a session on `day`, in a week that is already planned."""
    monday = monday_of(day)
    return rotation_on(situation, monday) + turns_before(situation, monday, day, settled=False)


def rotation_on(situation: Situation, monday: dt.date) -> int:
    """Where the rotation stands. It runs on across weeks, and waits for a missed session."""
    earlier = [week for week in situation.weeks if week.date < monday]
    if not earlier:
        return 0
    return earlier[-1].rotation + turns_before(situation, earlier[-1].date, monday, settled=False)


def turns_before(situation: Situation, monday: dt.date, day: dt.date, settled: bool) -> int:
    """The week's turns before `day`; with `settled`, only those that can no longer change."""
    return sum(
        plan.sport is Sport.STRENGTH
        and plan.origin is not Origin.REQUEST
        and plan.date < day
        and not plan.status.is_called_off
        and not (settled and plan.is_ours_to_change(situation.today))
        and takes_a_turn(situation, plan)
        for plan in situation.plans_in(monday)
    )


def takes_a_turn(situation: Situation, plan: Session) -> bool:
    """Among full-body sessions, one that spares the legs stands outside the rotation.

    Otherwise the same session would fall before a hard ride every week, and its leg lifts would
    never be trained.
    """
    spared = plan.gym is not None and plan.gym.focus is Focus.UPPER
    return situation.lifts_a_split or not spared


def slot_at(situation: Situation, turn: int) -> tuple[int, GymDay]:
    """The rotation's session for a turn, and its place in the rotation."""
    variant = turn % len(situation.rotation)
    return variant, situation.rotation[variant]


def gym_request(
    situation: Situation,
    date: dt.date,
    minutes: int | None,
    turn: int,
    block: int,
    effort: Effort | None = None,
) -> GymRequest:
    """`effort` is the week's, and can be left out for a week that is stored."""
    if effort is None:
        stored = situation.week_of(date)
        effort = effort_in(stored.phase) if stored else Effort.BUILD
    profile = situation.profile
    variant, slot = slot_at(situation, turn)
    preferences = profile.strength or StrengthPreferences()
    if (trip := situation.away_on(date)) and trip.equipment is not None:
        preferences = preferences.but(available_equipment=trip.equipment)
    week = gym_week(situation, monday_of(date), block, effort)
    if (profile.age_on(date) or 0) >= _NO_JUMPS_FROM_AGE:
        excluded = (
            *preferences.excluded_exercises,
            *_NOT_WHEN_OLDER,
            *["jumps"] * bool(week.power),
        )
        preferences = preferences.but(excluded_exercises=excluded)
    is_back = week.follows_a_break or is_coming_back(situation, date)
    varies = is_circuit(slot.focus, slot.workout_type)  # a circuit has no weights to climb
    return GymRequest(
        date=date,
        minutes=minutes or preferences.preferred_workout_duration,
        preferences=preferences,
        focus=slot.focus,
        workout_type=slot.workout_type,
        effort=Effort.RETURN if is_back else Effort.MAINTAIN if week.is_held else Effort.BUILD,
        phase=week.phase,
        power=week.power,
        injuries=situation.injured_areas(date),
        returning=returning_areas(profile, situation.entries, date),
        units=profile.units,
        history=situation.lifting,
        rusty=rusty_lifts(situation, monday_of(date)),
        favoured=situation.favoured,
        rides_first=rides_first(profile),
        variant=variant,
        block_seed=week.seed,
        seed=seed_from(profile.id, date) if varies else week.seed,
    )


def rides_first(profile: Profile) -> bool:
    strength, cycling = profile.strength, profile.cycling
    if not (strength and cycling) or strength.primary_goal is LiftingGoal.HYPERTROPHY:
        return False
    return cycling.rides_per_week > strength.days_per_week


def race_just_ridden(situation: Situation, day: dt.date) -> Race | None:
    """An A race in the week before, which the legs are still recovering from."""
    race = situation.next_race(day - WEEK, Priority.A)
    if race is None or race.date >= day:
        return None
    event = event_of(situation, race)
    days = _DAYS_AFTER_ANY_RACE + event.days * event.minutes // 60
    return race if (day - race.date).days <= days else None


def in_its_week(request: GymRequest, heavy_legs: Mapping[dt.date, bool]) -> GymRequest:
    """A full-body session, given which of the week's gym days may hold heavy leg work.

    Days that spare the legs lead with a press and an overhead press in turn, the same every week,
    so that their lifts can climb. Beside them, growth needs the last leg day for the legs alone.
    A rider's only leg day always has the squat and the press, which leaves overhead for the next.
    A brief one leaves all the pressing to that day, so that it has time for a hinge. So does a
    lifter's, beside two such days. Beside one, their leg days do not rotate, or the squat and the
    deadlift would each miss weeks.
    """
    if request.focus is not Focus.FULL_BODY:
        return request
    spared = sorted(date for date, is_heavy in heavy_legs.items() if not is_heavy)
    if request.date in spared:
        has_pressed = request.preferences.preferred_workout_duration > _BRIEF_MINUTES
        turn = spared.index(request.date) + (request.rides_first and has_pressed)
        return request.but(variant=_OVERHEAD_FIRST * (turn % 2))
    days = request.preferences.days_per_week
    is_left_alone = (
        len(heavy_legs) < days or len(request.preferences.preferred_workout_types) > days
    )
    if request.rides_first and len(heavy_legs) == len(spared) + 1 and (spared or is_left_alone):
        others = request.preferences.preferred_workout_types
        has_presses = spared and not any(is_circuit(Focus.FULL_BODY, one) for one in others)
        is_for_legs = has_presses and request.minutes <= _BRIEF_MINUTES
        return request.but(variant=0, focus=Focus.LOWER if is_for_legs else request.focus)
    if 1 < len(spared) == len(heavy_legs) - 1:
        return request.but(focus=Focus.LOWER, variant=0)
    leg_days = sorted(heavy_legs.keys() - set(spared))
    if len(spared) == 1 and request.date in leg_days and not request.is_for_growth:
        is_apart = len(leg_days) > 1 or abs(spared[0] - request.date) > DAY
        return request.but(variant=leg_days.index(request.date)) if is_apart else request
    last_leg_day = max(leg_days, default=None)
    if request.is_for_growth and spared and len(heavy_legs) > 1:
        focus = Focus.LOWER if request.date == last_leg_day else Focus.FULL_BODY
        return request.but(focus=focus, variant=0)
    return request


def beside(
    situation: Situation, request: GymRequest, next_door: Sequence[GymSession], turn: int | None
) -> GymRequest:
    """A day that spares the legs leads with the press and pull that its neighbours do not.

    `next_door` holds the sessions of the day before and after, and `turn` is that of the day after
    while it is still to be written. A shoulder that is early on its way back rests.
    """
    ids = (each.exercise_id for session in next_door for each in session.lifting if each.main)
    mains = [each.pattern for each in map(situation.catalogue.get, ids) if each and each.pattern]
    if turn is not None:
        variant, slot = slot_at(situation, turn)
        mains += main_patterns(slot.focus, variant)
    press = next((pattern for pattern in mains if pattern in PUSHES), None)
    if press is None:
        return request
    if has_a_weak_shoulder(request.returning):
        return request.but(injuries=request.injuries | {BodyArea.SHOULDER})
    variant = _OVERHEAD_FIRST * (press is Pattern.HORIZONTAL_PUSH)
    return request.but(variant=variant, next_door=frozenset(mains) & (PUSHES | PULLS))


def gym_session(
    situation: Situation,
    request: GymRequest,
    effort: Effort,
    spare_legs: bool,
    *,
    out_of_turn: bool = False,
) -> GymSession:
    """One that is `out_of_turn` keeps the focus asked for, whatever the full weeks have had."""
    monday = monday_of(request.date)
    # In a series the weights must come to suit upkeep's few reps, so only its first week holds.
    is_first_race = has_a_race(situation, monday) and not has_a_race(situation, monday - WEEK)
    goal = situation.next_race(monday, Priority.A)
    peak = (situation.figures.season.phases.peak_weeks + 1) * WEEK
    is_tired = effort is Effort.MAINTAIN and not (goal and goal.date - monday < peak)
    holds = is_tired or (is_first_race and request.effort is not Effort.BUILD)
    holds |= request.holds_weights and effort is request.effort is Effort.BUILD
    if request.effort is not Effort.BUILD and effort in (Effort.BUILD, Effort.MAINTAIN):
        effort = request.effort
    earlier = sessions_before(situation, monday)
    dates = (*(date for date, _ in earlier), *(day.date for day in request.history))
    away = frozenset(date for date in dates if _has_other_kit(situation, date, request.date))
    planned = tuple(session for date, session in earlier if date not in away)
    request = request.but(
        effort=effort, spare_legs=spare_legs, planned=planned, holds_weights=holds, away_days=away
    )
    return generate(request if out_of_turn else _as_it_is_built(request), situation.catalogue)


def _has_other_kit(situation: Situation, date: dt.date, today: dt.date) -> bool:
    """Whether it was on a trip with its own equipment, and not the one that they are on."""
    trip = situation.away_on(date)
    return trip is not None and trip.equipment is not None and not trip.covers(today)


def _as_the_week_was_split(request: GymRequest, built: Sequence[GymSession]) -> GymRequest:
    """Full-body days that the riding turned into a split stay one when light, to keep the lifts."""
    last_week = [each.focus for each in built[-request.preferences.days_per_week :]]
    left = list((Counter(last_week) - Counter(e.focus for e in request.this_week)).elements())
    if request.focus is not Focus.FULL_BODY or Focus.LOWER not in last_week or not left:
        return request
    is_spared = request.spare_legs or not left[0].works_legs
    is_second = is_spared and any(each.focus is Focus.UPPER for each in request.this_week)
    focus = Focus.FULL_BODY if is_spared else left[0]
    return request.but(spare_legs=is_spared, focus=focus, variant=_OVERHEAD_FIRST * is_second)


def _as_it_is_built(request: GymRequest) -> GymRequest:
    """A rider who builds on one leg day, and perhaps an upper-body one, keeps them when easier."""
    built = [each for each in request.planned or () if each.effort is Effort.BUILD][-_RECALLED:]
    if not request.rides_first and request.effort is Effort.LIGHT:
        return _as_the_week_was_split(request, built)
    whole = [each for each in built if each.focus.works_legs]
    squats = all(each.name.endswith(letter(each.focus, 0)) for each in whole)
    is_usual = 0 < len(whole) < len(built) or len(whole) >= _A_HABIT
    is_habit = request.rides_first and squats and is_usual
    if request.effort is Effort.BUILD or request.focus is not Focus.FULL_BODY or not is_habit:
        return request
    if request.spare_legs and len(whole) == len(built):  # the overhead lifts would be new
        return request.but(variant=0)
    if is_circuit(request.focus, request.workout_type) or request.next_door:
        return request
    leg_days = [each for each in request.this_week if each.focus.works_legs]
    if request.effort is Effort.LIGHT and (request.spare_legs or leg_days):
        return request.but(
            spare_legs=True, variant=_OVERHEAD_FIRST * (whole[-1].focus is Focus.FULL_BODY)
        )
    if request.spare_legs or leg_days:
        return request
    return request.but(variant=0)
