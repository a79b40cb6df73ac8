"""Training that the planner takes as given: what was done, and what the athlete has fixed."""

import datetime as dt
import math
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from engine.athlete.vocabulary import Discipline
from engine.planning.expected import are_alike, expected_on, recorded_hard
from engine.planning.figures import Hardness
from engine.planning.situation import Situation
from engine.planning.summary import (
    KnownFrom,
    SessionSummary,
    guessed_load,
    summary_of,
    their_session,
)
from engine.planning.week import FixedSession
from engine.training.calendar import discipline_of
from engine.training.dates import days_between
from engine.training.session import Session, Status
from engine.training.workout import Workout

_USUAL_GYM_S, _LONGEST_GYM_S = 2700, 7200  # a watch is often left running in the gym


@dataclass(frozen=True, slots=True)
class FixedDay:
    sessions: tuple[SessionSummary, ...]
    """Done, or still to come. A recording stands in for what it carried out."""
    expected: tuple[SessionSummary, ...]
    """What the profile and the calendar foresaw, whether or not it happened."""
    missed: tuple[SessionSummary, ...]
    recorded: Mapping[str, SessionSummary]
    """The expected sessions that were done, by the id of their workout."""


def fixed_days(
    situation: Situation, first: dt.date, last: dt.date, excluding: Collection[str] = ()
) -> dict[dt.date, FixedDay]:
    """Each day's training, but for the plans whose ids are in `excluding`."""
    hardness, plans = situation.figures.hardness, {plan.id: plan for plan in situation.plans}
    ours: dict[dt.date, list[SessionSummary]] = defaultdict(list)
    unplanned: dict[dt.date, list[Workout]] = defaultdict(list)
    for workout in (one for one in situation.workouts if first <= one.date <= last):
        if plan := plans.get(workout.plan_id or ""):
            ours[workout.date].append(_carried_out(situation, workout, summary_of(plan, hardness)))
        else:
            unplanned[workout.date].append(workout)
    for plan in situation.plans:
        if first <= plan.date <= last and plan.id not in excluding and _presumed(plan, situation):
            ours[plan.date].append(summary_of(plan, hardness))
    return {
        day: _fixed_day(situation, day, ours[day], unplanned[day])
        for day in days_between(first, last)
    }


def fixed_sessions(
    expected: Sequence[SessionSummary], missed: Sequence[SessionSummary]
) -> list[FixedSession]:
    """A day's expected sessions, as they are shown and kept."""
    return [
        FixedSession(
            date=one.date,
            name=one.name,
            sport=one.sport,
            source=one.source.value,
            minutes=round(one.minutes),
            tss=round(one.tss + one.gym_load),
            hard=one.hard,
            background=one.background,
            missed=one in missed,
        )
        for one in expected
    ]


def gym_load_of(workout: Workout, plan: Session | None, hardness: Hardness) -> float:
    if plan:
        return plan.tss
    seconds = min(workout.duration_s or _USUAL_GYM_S, _LONGEST_GYM_S)
    return seconds / 3600 * hardness.gym_load_per_hour


def _presumed(plan: Session, situation: Situation) -> bool:
    """Whether a plan counts although no workout shows it. Not knowing is not skipping."""
    if plan.id in situation.workout_of or plan.status.is_called_off:
        return False
    return not (plan.status is Status.DRAFT and situation.has_seen(plan.date))


def _fixed_day(
    situation: Situation, day: dt.date, ours: Sequence[SessionSummary], workouts: Sequence[Workout]
) -> FixedDay:
    expected, hardness = expected_on(situation, day), situation.figures.hardness
    sessions, waiting, loose = list(ours), list(expected), list(workouts)
    recorded = {}
    for one in sorted(expected, key=lambda one: -one.minutes):
        misfits = [(_misfit(workout, one, hardness), n) for n, workout in enumerate(loose)]
        if misfits and min(misfits)[0] < math.inf:
            done = loose.pop(min(misfits)[1])
            sessions.append(_carried_out(situation, done, one))
            recorded[done.id] = one
            waiting.remove(one)
    sessions += [_recorded(situation, workout) for workout in loose]
    if not situation.has_seen(day):
        return FixedDay((*sessions, *waiting), tuple(expected), (), recorded)
    # A race is believed even when nothing recorded it: the legs get their rest either way.
    sessions += [replace(one, tss=0) for one in waiting if one.race]
    missed = tuple(one for one in waiting if not one.race)
    return FixedDay(tuple(sessions), tuple(expected), missed, recorded)


def _misfit(workout: Workout, expected: SessionSummary, hardness: Hardness) -> float:
    """How unlike the expected session a recording is; infinitely, when it cannot be that one."""
    hidden = workout.sport == "unknown"
    if not hidden and discipline_of(workout.sport, workout.activity_type) is not expected.sport:
        return math.inf
    if not (minutes := (workout.duration_s or 0) / 60):
        return math.log(hardness.twin_share)
    is_substantial = (workout.tss or 0) > hardness.least_hard_tss and not expected.background
    if not (are_alike(minutes, expected.minutes, hardness) or is_substantial or expected.race):
        return math.inf
    return abs(math.log(minutes / expected.minutes))


def _recorded(situation: Situation, workout: Workout) -> SessionSummary:
    hardness = situation.figures.hardness
    sport = discipline_of(workout.sport, workout.activity_type)
    minutes, load, easy = (workout.duration_s or 0) / 60, workout.tss, None
    if sport is Discipline.STRENGTH:
        load = gym_load_of(workout, None, hardness) if load is None else load
        easy = 0 < minutes <= hardness.slight_gym_minutes and not _lifted_heavy(situation, workout)
    elif load is None:
        load = guessed_load(sport, minutes, hardness.unstated_if, hardness)
    elif workout.commute:
        easy = True
    done = their_session(
        workout.date,
        sport,
        KnownFrom.UNPLANNED,
        workout.name,
        minutes=minutes,
        load=load,
        hardness=hardness,
        hard=workout.race or recorded_hard(workout, hardness),
        easy=easy,
    )
    if sport is Discipline.STRENGTH:
        return replace(done, heavy_legs=_lifted_heavy(situation, workout))
    return replace(done, extra_tss=workout.tss or 0, indoor=workout.indoor)


def _carried_out(
    situation: Situation, workout: Workout, expected: SessionSummary
) -> SessionSummary:
    """The expected session with the recording's figures. Only a surprise changes its kind."""
    minutes = (workout.duration_s or 0) / 60 or expected.minutes
    done = replace(expected, date=workout.date, minutes=minutes)
    if workout.tss is None:
        return done
    if expected.sport is Discipline.STRENGTH:
        return replace(done, gym_load=workout.tss)
    hardness = situation.figures.hardness
    done = replace(done, tss=workout.tss, extra_tss=workout.tss - expected.tss)
    more = workout.tss > max(expected.tss * hardness.as_expected_share, hardness.slight_tss)
    less = (
        expected.source in (KnownFrom.WEEKLY, KnownFrom.CALENDAR) and 2 * workout.tss < expected.tss
    )
    if not (more or less):
        return done
    seen = _recorded(situation, workout)
    return replace(
        done,
        hard=seen.hard or (expected.hard and more),
        heavy_legs=seen.heavy_legs,
        background=expected.background and seen.background,
    )


def _lifted_heavy(situation: Situation, workout: Workout) -> bool:
    loaded = {one.exercise_id for one in workout.sets if one.weight_kg}
    exercises = (situation.catalogue.get(id_) for id_ in loaded if id_)
    return any(exercise and exercise.tires_legs for exercise in exercises)
