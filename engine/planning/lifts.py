"""Asks the strength engine for the gym sessions that a week needs."""

import datetime as dt

from engine.athlete.profile import StrengthPreferences
from engine.planning.gym_season import gym_week
from engine.planning.situation import Situation
from engine.planning.week import Phase
from engine.strength.generator.generate import generate
from engine.strength.generator.templates import is_circuit
from engine.strength.request import Effort, GymRequest
from engine.strength.session import Focus, GymSession
from engine.strength.splits import GymDay
from engine.training.dates import monday_of
from engine.training.session import Origin, Session, Sport, Status
from engine.values import seed_from

_NO_JUMPS_FROM_AGE = 60  # ours: the fast lifts stay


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
        and plan.status not in (Status.SKIPPED, Status.CANCELLED)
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
    if week.power and (profile.age_on(date) or 0) >= _NO_JUMPS_FROM_AGE:
        excluded = (*preferences.excluded_exercises, "jumps")
        preferences = preferences.but(excluded_exercises=excluded)
    varies = is_circuit(slot.focus, slot.workout_type)  # a circuit has no weights to climb
    return GymRequest(
        date=date,
        minutes=minutes or preferences.preferred_workout_duration,
        preferences=preferences,
        focus=slot.focus,
        workout_type=slot.workout_type,
        phase=week.phase,
        power=week.power,
        injuries=situation.injured_areas(date),
        returning=injury.returning if (injury := situation.injury_on(date)) else {},
        units=profile.units,
        history=situation.lifting,
        favoured=situation.favoured,
        variant=variant,
        block_seed=week.seed,
        seed=seed_from(profile.id, date) if varies else week.seed,
    )


def gym_session(
    situation: Situation, request: GymRequest, effort: Effort, spare_legs: bool
) -> GymSession:
    """Light work needs no sparing. A spared session borrows the next one's upper-body lifts."""
    spare_legs = spare_legs and effort is not Effort.LIGHT
    if spare_legs and request.focus is Focus.FULL_BODY:
        request = request.but(variant=(request.variant + 1) % len(situation.rotation))
    return generate(request.but(effort=effort, spare_legs=spare_legs), situation.catalogue)
