"""The athlete's fitness day by day: measured up to yesterday, projected from there."""

import datetime as dt
import math
from collections.abc import Collection

from engine.athlete.vocabulary import Level
from engine.planning.expected import routine_tss
from engine.planning.fitness import ATL_GAIN, CTL_GAIN, Fitness
from engine.planning.fixed import fixed_days, gym_load_of
from engine.planning.situation import Situation
from engine.planning.summary import KnownFrom
from engine.training.dates import DAY, days_between, monday_of

# Where an athlete with no history and no `starting_ctl` begins. Ours, and low on purpose.
_GENTLE_CTL = {Level.BEGINNER: 12, Level.INTERMEDIATE: 22, Level.ADVANCED: 32, Level.ELITE: 45}
_EMPTY_CTL = 0.5


def fitness_by_day(
    situation: Situation, first: dt.date, last: dt.date, excluding: Collection[str] = ()
) -> dict[dt.date, Fitness]:
    """Fitness at the end of each day. A day about which nothing is known holds CTL."""
    measured = _measured(situation, first)
    recorded = has_history(situation)
    state = measured[min(measured)] if measured else _stated(situation)
    curve = {day: Fitness(day, state.ctl, state.atl) for day in days_between(first, state.date)}
    unmeasured = [day for day in days_between(state.date + DAY, last) if day not in measured]
    fixed = fixed_days(situation, unmeasured[0], last, excluding) if unmeasured else {}
    for day in days_between(state.date + DAY, last):
        if day in measured:
            curve[day] = state = measured[day]
            continue
        sessions = fixed[day].sessions
        if _is_known(situation, day, recorded):
            advised = (one for one in situation.advised_in(day) if one.date == day)
            tss = sum(one.tss for one in sessions) + sum(one.tss for one in advised)
        else:  # the weekly routine is part of what holds it
            tss = max(state.ctl, sum(s.tss for s in sessions if s.source is not KnownFrom.WEEKLY))
        curve[day] = state = state.after(tss, sum(one.gym_load for one in sessions))
    return {day: curve[day] for day in days_between(first, last)}


def has_history(situation: Situation) -> bool:
    return bool(_rows(situation)) or _first_ride(situation) is not None


def _first_ride(situation: Situation) -> dt.date | None:
    return next((w.date for w in situation.workouts if w.sport == "ride"), None)


def _rows(situation: Situation) -> list[Fitness]:
    """Today's row already counts today's planned workout, so only earlier rows are used."""
    rows = [
        Fitness(row.date, row.ctl, row.atl)
        for row in situation.wellness
        if row.date < situation.today and row.ctl is not None and row.atl is not None
    ]
    return rows if any(row.ctl >= _EMPTY_CTL for row in rows) else []


def _measured(situation: Situation, first: dt.date) -> dict[dt.date, Fitness]:
    """The service's figures from the last one by `first`, plus two things that it cannot know.

    A young account starts from zero, so `starting_ctl` is added, fading as old training does.
    A gym session without heart rate has no load there, so our estimate is added to ATL.
    """
    rows = _rows(situation)
    if not rows:
        return {}
    began_at_zero = rows[0].ctl < _EMPTY_CTL or _is_first_day(rows[0])
    prior = _starting_ctl(situation) if began_at_zero else 0
    opened = next(row.date for row in rows if row.ctl >= _EMPTY_CTL) - DAY
    plans = {plan.id: plan for plan in situation.plans}
    hardness = situation.figures.hardness
    unseen = [
        (workout.date, gym_load_of(workout, plans.get(workout.plan_id or ""), hardness))
        for workout in situation.workouts
        if workout.sport == "strength" and workout.tss is None
    ]
    measured = {}
    for row in rows[max(0, sum(row.date <= first for row in rows) - 1) :]:
        age = max(0, (row.date - opened).days)
        lifting = sum(
            load * ATL_GAIN * (1 - ATL_GAIN) ** (row.date - day).days
            for day, load in unseen
            if day <= row.date
        )
        measured[row.date] = Fitness(
            row.date,
            row.ctl + prior * (1 - CTL_GAIN) ** age,
            row.atl + prior * (1 - ATL_GAIN) ** age + lifting,
        )
    return measured


def _is_first_day(row: Fitness) -> bool:
    """Whether one day's load, from zero, explains both figures."""
    return math.isclose(row.atl / ATL_GAIN, row.ctl / CTL_GAIN, rel_tol=0.03)


def _stated(situation: Situation) -> Fitness:
    profile, ctl = situation.profile, _starting_ctl(situation)
    # An empty account will count from zero, and so will the ramp limit after the first ride.
    is_empty = any(row.ctl == 0 for row in situation.wellness)
    if profile.starting_ctl is None and profile.cycling and not is_empty:
        ctl = max(ctl, _GENTLE_CTL[profile.cycling.level])
    began = _first_ride(situation) or monday_of(situation.today)
    return Fitness(began - DAY, ctl, ctl)


def _starting_ctl(situation: Situation) -> float:
    """Unless it is stated, at least what the weekly routine holds."""
    stated = situation.profile.starting_ctl
    return routine_tss(situation) / 7 if stated is None else stated


def _is_known(situation: Situation, day: dt.date, recorded: bool) -> bool:
    week = situation.week_of(day)
    if (week and day.weekday() >= week.days_missed) or situation.day_off(day):
        return True
    return recorded and day < (situation.reconciled_on or situation.today)
