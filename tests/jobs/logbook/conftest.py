"""Alex has a sore knee until February. Today is Sunday 3 January 2027."""

import datetime as dt

import pytest

from engine.athlete.profile import Athlete, Injury, Profile, StrengthPreferences
from engine.jobs.logbook.plans import BlockOrder, create_workout_plan
from engine.training.session import Session, Sport

TODAY = dt.date(2027, 1, 3)

# For rules that are decided before the store is asked.
on_one_store = pytest.mark.parametrize("any_store_env", ["sqlite"], indirect=True)


@pytest.fixture
def alex(any_store_env, context):
    """The first two arguments of every job, on each store."""
    injuries = (
        Injury(area="knee", until=dt.date(2027, 2, 1)),
        Injury(area="neck", until="2026-05-01"),
    )
    strength = StrengthPreferences(available_equipment=("dumbbell", "bench"))
    profile = Profile(id="alex", starting_ctl=40, injuries=injuries, strength=strength)
    context.store.save_athlete(Athlete(profile=profile))
    return context, "alex"


@pytest.fixture
def plan_gym(alex):
    def create(*lines, day=TODAY):
        lines = lines or ("bench 3x8 60kg", "barbell row 3x10 50kg", "plank 2x45s")
        return create_workout_plan(*alex, day, [BlockOrder(lifts=[line]) for line in lines]).plan

    return create


@pytest.fixture
def hold(alex):
    def save(*records):
        alex[0].store.commit("alex", save=records)
        return records[0]

    return save


@pytest.fixture
def ride(hold):
    fields = {"name": "Endurance", "duration_s": 5400, "tss": 60, "description": "- 90m 65%"}
    return hold(Session(id="alex-2027-01-03-ride", date=TODAY, sport=Sport.RIDE, **fields))


@pytest.fixture
def stored(alex):
    return lambda kind: alex[0].store.find(kind, "alex")
