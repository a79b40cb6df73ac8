"""What every store promises. Each test runs on SQLite and on Neo4j."""

import datetime as dt
from typing import Any

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from engine.errors import ConflictError, InputError
from engine.store.documents import Document, StoreError
from engine.store.protocol import NOBODY
from engine.strength.exercises.built_in import built_in_exercises
from engine.training.calendar import Wellness
from engine.training.session import Session, Status
from engine.training.workout import Workout
from engine.values import Record
from tests.store.samples import MONDAY, SANDBAG, athlete, day, gym_plan, ride_plan, workout

NOON = dt.datetime(2027, 1, 4, 12, tzinfo=dt.UTC)
MINUTE = dt.timedelta(minutes=1)


class Anything(Record):
    stored_as = "Anything"
    content: Any = "a default that None must not fall back to"


def test_an_athlete_comes_back_as_saved_and_athletes_are_listed_by_id(store):
    store.save_athlete(athlete("zoe"))
    store.save_athlete(athlete("alex").but(problem="line 3"))
    store.save_athlete(athlete("alex"))

    assert store.athletes() == [athlete("alex"), athlete("zoe")]
    assert store.athlete("zoe").model_dump_json() == athlete("zoe").model_dump_json()
    assert store.athlete("nobody") is None


def test_records_come_back_exactly_as_saved(store):
    store.save_exercises([SANDBAG])
    records = [ride_plan(), gym_plan(), workout()]
    store.commit("alex", save=records)

    for record in records:
        assert store.get(type(record), "alex", record.id).model_dump_json() == (
            record.model_dump_json()
        )


SCALARS = st.none() | st.booleans() | st.integers() | st.floats(-1e300, 1e300) | st.text()
KEYS = st.text(max_size=4) | st.sampled_from(["date", "key", "_item", "_path", "a.0", "a", "B"])
JSON = st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner))


@settings(max_examples=40)
@given(content=JSON)
@example([[1, 2.5], [], {}, [[None]], [2**70], {"date": "2027-13-45"}, {"date": "2027-01-04"}])
@example({"date": "0001-01-01"})
@example("'}) DETACH DELETE n // \"; DROP TABLE documents; -- $key `x` \x00 💪")
def test_a_new_kind_of_record_needs_no_change_to_the_store(store, content):
    record = Anything(id="x", date=MONDAY, content=content)
    store.commit("alex", save=[record])

    assert store.get(Anything, "alex", "x").model_dump_json() == record.model_dump_json()


def test_find_includes_both_ends_and_orders_by_date_then_id(store):
    plans = [ride_plan("z", -1), ride_plan("b", 0), ride_plan("a", 2), ride_plan("B", 0)]
    store.commit("alex", save=[*plans, ride_plan("late", 3)])

    def ids(first=None, last=None):
        return [plan.id for plan in store.find(Session, "alex", first, last)]

    assert ids(day(0), day(2)) == ["B", "b", "a"]
    assert ids(last=day(-1)) == ["z"]
    assert ids(first=day(3)) == ["late"]
    assert len(ids()) == 5


def test_owners_and_kinds_are_kept_apart(store):
    store.commit("alex", save=[ride_plan("same"), Wellness(id="same", date=MONDAY)])
    store.commit(NOBODY, save=[ride_plan("same", name="Shared")])
    store.commit("zoe", delete=[ride_plan("same")])

    assert store.find(Session, "alex") == [ride_plan("same")]
    assert store.get(Session, NOBODY, "same").name == "Shared"
    assert store.find(Session, "zoe") == []
    assert store.athletes() == []


def test_saving_replaces_the_whole_record_and_the_last_copy_wins(store):
    store.commit("alex", save=[ride_plan(role="key")])
    moved = ride_plan(offset=2).but(ride=None)
    store.commit("alex", save=[ride_plan(offset=1), moved])

    assert store.find(Session, "alex") == [moved]
    assert store.find(Session, "alex", day(0), day(1)) == []


def test_deletes_come_before_saves(store):
    store.commit("alex", save=[ride_plan("gone"), ride_plan("back")])
    store.commit("alex", delete=[ride_plan("gone"), ride_plan("back")], save=[ride_plan("back", 1)])

    assert store.find(Session, "alex") == [ride_plan("back", 1)]


@pytest.mark.parametrize(
    "expect", [{"ride": Status.CONFIRMED}, {"ride": None}, {"absent": Status.DRAFT}]
)
def test_an_unmet_expectation_writes_nothing(store, expect):
    store.commit("alex", save=[ride_plan()], expect={"ride": None})

    with pytest.raises(ConflictError, match="Nothing was written"):
        store.commit("alex", save=[ride_plan("new")], delete=[ride_plan()], expect=expect)

    assert store.find(Session, "alex") == [ride_plan()]


def test_an_unknown_exercise_writes_nothing(store):
    store.commit("alex", save=[ride_plan()])

    with pytest.raises(InputError, match="'sandbag-squat'"):
        store.commit("alex", save=[ride_plan("new"), workout()], delete=[ride_plan()])

    assert store.find(Session, "alex") == [ride_plan()]
    assert store.find(Workout, "alex") == []


def test_a_write_that_fails_half_way_is_undone(store):
    store.commit("alex", save=[ride_plan()])
    unstorable = Document("alex", "Plan", "new", {"name": object()})

    with pytest.raises((ValueError, TypeError)):
        store.load([unstorable], replacing=["alex"])

    assert store.find(Session, "alex") == [ride_plan()]


def test_built_in_exercises_are_known_but_listed_only_once_changed(store):
    built_in = next(iter(built_in_exercises()))
    store.commit("alex", save=[gym_plan(exercise_id=built_in.id)])
    assert store.exercises() == []

    changed = built_in.but(aliases=("My name for it",))
    store.save_exercises([changed])
    store.commit("alex", save=[workout(exercise_id=built_in.id)])
    assert store.exercises() == [changed]


def test_removing_an_athlete_leaves_everything_else(store):
    store.save_exercises([SANDBAG])
    store.save_athlete(athlete("zoe"))
    store.commit("zoe", save=[gym_plan()])
    before = store.export()
    store.save_athlete(athlete("alex"))
    store.commit("alex", save=[gym_plan(), workout()])

    store.remove_athlete("alex")
    store.remove_athlete(NOBODY)

    assert store.export() == before
    assert [document.kind for document in before] == ["Exercise", "Athlete", "Plan"]


def test_a_record_that_no_longer_fits_its_class_is_named(store):
    store.load([Document("alex", "Wellness", "w", {"id": "w", "date": "2027-01-04", "mood": 1})])

    with pytest.raises(StoreError, match=r"Wellness 'w'.*mood"):
        store.find(Wellness, "alex")


def test_a_lease_has_one_holder_until_it_expires(store):
    assert store.acquire_lease("alex", "first", NOON, NOON + MINUTE)
    assert not store.acquire_lease("alex", "second", NOON, NOON + MINUTE)
    assert store.acquire_lease("zoe", "second", NOON, NOON + MINUTE)
    assert store.acquire_lease("alex", "first", NOON, NOON + 2 * MINUTE)
    assert not store.acquire_lease("alex", "second", NOON + MINUTE, NOON + 9 * MINUTE)
    assert store.acquire_lease("alex", "second", NOON + 2 * MINUTE, NOON + 9 * MINUTE)


def test_only_its_holder_releases_a_lease(store):
    store.acquire_lease("alex", "first", NOON, NOON + MINUTE)
    store.release_lease("alex", "second")
    assert not store.acquire_lease("alex", "second", NOON, NOON + MINUTE)

    store.release_lease("alex", "first")
    assert store.acquire_lease("alex", "second", NOON, NOON + MINUTE)
