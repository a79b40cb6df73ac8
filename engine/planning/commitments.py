"""Training that the planner takes as given: what was done, and what the athlete has fixed."""

import datetime as dt
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from engine.athlete.profile import Race
from engine.cycling.zones import Zone
from engine.planning.situation import Situation
from engine.training.calendar import CalendarEntry, EntryKind
from engine.training.session import Role, Session, Sport, Status
from engine.training.workout import Workout

# A ride is hard with this many seconds at or above a zone. Convention.
_HARD_SECONDS = {Zone.THRESHOLD: 600, Zone.VO2MAX: 300, Zone.ANAEROBIC: 120}
_HARD_SWEET_SPOT_S = 1800
_HARD_INTENSITY = 0.82
_AS_PLANNED = 1.25  # a ride within this share of its planned load is taken for what was planned
_RACE_TSS_PER_HOUR = 64  # IF 0.80
_EASY_TSS_PER_HOUR = 42  # IF 0.65, for a ride that states no load
_GYM_LOAD_PER_HOUR = 35


@dataclass(frozen=True, slots=True)
class Commitment:
    """A session, reduced to what the week rules need."""

    date: dt.date
    sport: str
    minutes: float = 0
    tss: float = 0
    gym_load: float = 0
    hard: bool = False
    heavy_legs: bool = False
    race: Race | None = None
    own: bool = False
    """A workout that the athlete planned on the calendar."""
    role: Role | None = None


def from_plan(plan: Session) -> Commitment:
    lifting = plan.sport is Sport.STRENGTH
    return Commitment(
        plan.date,
        plan.sport,
        plan.duration_s / 60,
        tss=0 if lifting else plan.tss,
        gym_load=plan.tss if lifting else 0,
        hard=bool(plan.ride and plan.ride.zone.is_hard) or _rode_hard_by_load(plan),
        heavy_legs=bool(plan.gym and plan.gym.heavy_legs),
        role=plan.role,
    )


def commitments(
    situation: Situation, since: dt.date, excluding: Collection[str] = ()
) -> list[Commitment]:
    """What is done or fixed from `since` on, but for the plans whose ids are in `excluding`."""
    plans = {plan.id: plan for plan in situation.plans}
    done = [
        _from_workout(workout, plans.get(workout.plan_id or ""), situation)
        for workout in situation.workouts
        if workout.date >= since
    ]
    expected = [
        from_plan(plan)
        for plan in situation.plans
        if plan.date >= since and plan.id not in excluding and _is_presumed(plan, situation)
    ]
    return [*done, *expected, *_from_calendar(situation, done)]


def seconds_at_or_above(zone_s: Mapping[Zone, int], zone: Zone) -> int:
    """Sweet spot overlaps its neighbours, so it is counted only when it is asked for."""
    seconds = sum(zone_s.get(one, 0) for one in zone.and_above if one is not Zone.SWEET_SPOT)
    if zone is not Zone.SWEET_SPOT:
        return seconds
    if zone in zone_s:
        return max(seconds, zone_s[zone])
    return seconds + zone_s.get(Zone.TEMPO, 0)


def gym_load_of(workout: Workout, plan: Session | None) -> float:
    if plan:
        return plan.tss
    return min(workout.duration_s or 2700, 7200) / 3600 * _GYM_LOAD_PER_HOUR


def _is_presumed(plan: Session, situation: Situation) -> bool:
    """Whether a plan counts although no workout shows it. Not knowing is not skipping."""
    workout = situation.workout_of.get(plan.id)
    if workout or plan.status in (Status.SKIPPED, Status.CANCELLED):
        return False
    seen_undone = situation.reconciled_on and plan.date < situation.reconciled_on
    return not (plan.status is Status.DRAFT and seen_undone)


def _rode_hard_by_load(session: Session | Workout) -> bool:
    """For a ride whose steps and zones are not known."""
    if session.sport != Sport.RIDE or getattr(session, "ride", None) or not session.duration_s:
        return False
    hours = session.duration_s / 3600
    return hours >= 1 / 3 and (session.tss or 0) >= 100 * hours * _HARD_INTENSITY**2


def _rode_hard(workout: Workout) -> bool:
    if not workout.zone_s:
        return _rode_hard_by_load(workout)
    return workout.zone_s.get(Zone.SWEET_SPOT, 0) >= _HARD_SWEET_SPOT_S or any(
        seconds_at_or_above(workout.zone_s, zone) >= least for zone, least in _HARD_SECONDS.items()
    )


def _from_workout(workout: Workout, plan: Session | None, situation: Situation) -> Commitment:
    planned = from_plan(plan) if plan else None
    minutes = (workout.duration_s or (plan.duration_s if plan else 0)) / 60
    role = plan.role if plan else None
    if workout.sport == "strength":
        heavy = planned.heavy_legs if planned else _lifted_heavy(workout, situation)
        load = gym_load_of(workout, plan) if workout.tss is None else workout.tss
        return Commitment(workout.date, Sport.STRENGTH, minutes, 0, load, False, heavy, role=role)
    tss = workout.tss
    if tss is None:
        guess = minutes / 60 * _EASY_TSS_PER_HOUR if workout.sport == "ride" else 0
        tss = planned.tss if planned else guess
    hard = workout.sport == "ride" and _rode_hard(workout)
    if planned:
        hard = planned.hard or (hard and tss > planned.tss * _AS_PLANNED)
    sport = planned.sport if planned else workout.sport
    return Commitment(workout.date, sport, minutes, tss, hard=hard, role=role)


def _lifted_heavy(workout: Workout, situation: Situation) -> bool:
    loaded = {one.exercise_id for block in workout.blocks for one in block.sets if one.weight_kg}
    exercises = (situation.catalogue.get(id_) for id_ in loaded if id_)
    return any(exercise and exercise.tires_legs for exercise in exercises)


def _from_calendar(situation: Situation, done: list[Commitment]) -> Iterator[Commitment]:
    """Races and own workouts. Once ridden, their load comes from the workout."""
    today = situation.today
    done_today = {one.sport for one in done if one.date == today}

    def is_ahead(day: dt.date, sport: str) -> bool:
        return day > today or (day == today and sport not in done_today)

    stated = {e.date: e.tss for e in situation.entries if e.kind is EntryKind.RACE}
    for race in situation.races:
        minutes = race.minutes or situation.settings.race_minutes
        tss = stated.get(race.date) or minutes / 60 * _RACE_TSS_PER_HOUR
        ahead = is_ahead(race.date, Sport.RIDE)
        yield Commitment(race.date, "race", minutes, tss if ahead else 0, hard=True, race=race)
    for entry in situation.entries:
        if entry.kind is EntryKind.OWN_WORKOUT and entry.date >= today:
            yield _from_own_workout(entry, is_ahead(entry.date, entry.sport or "other"))


def _from_own_workout(entry: CalendarEntry, ahead: bool) -> Commitment:
    minutes = (entry.duration_s or 3600) / 60
    if not ahead:
        return Commitment(entry.date, "other", own=True)
    if entry.sport == "strength":
        # Its content is unknown, so it is given the room that heavy leg work needs.
        load = entry.tss or minutes / 60 * _GYM_LOAD_PER_HOUR
        return Commitment(entry.date, Sport.STRENGTH, minutes, 0, load, heavy_legs=True, own=True)
    tss = entry.tss or minutes / 60 * _EASY_TSS_PER_HOUR
    return Commitment(entry.date, entry.sport or "other", minutes, tss, hard=entry.hard, own=True)
