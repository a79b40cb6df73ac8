"""The graph itself, and living in somebody else's database."""

import datetime as dt
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest
from neo4j import GraphDatabase

from engine.app.environment import read_environment
from engine.app.stores import open_store
from engine.errors import ConflictError, InputError, TransientError
from engine.store import cypher as statements
from engine.store import neo4j as neo4j_store
from engine.store.documents import StoreError
from engine.strength.exercises.built_in import built_in_exercises
from engine.training.session import Session
from tests.fixtures.neo4j import run_cypher
from tests.store.samples import MONDAY, SANDBAG, athlete, day, gym_plan, ride_plan, workout


@pytest.fixture
def store(neo4j_env):
    with closing(open_store(read_environment())) as opened:
        opened.save_athlete(athlete())
        opened.save_exercises([SANDBAG])
        yield opened


@pytest.fixture
def cypher(neo4j_env):
    return partial(run_cypher, neo4j_env)


def test_a_plan_leads_from_the_person_through_its_sets_to_muscles(store, cypher):
    built_in = next(exercise for exercise in built_in_exercises() if exercise.muscles)
    store.commit("alex", save=[gym_plan(exercise_id=built_in.id)])

    rows = cypher("""
        MATCH (:Person {id: 'alex'})-[:HAS_PLANNED_WORKOUT]->(plan:PlannedWorkout)
          -[:HAS_PLANNED_BLOCK]->(:PlannedBlock)-[:CONTAINS_PLANNED]->(set:PlannedSet)
          -[:PRESCRIBES]->(exercise:Exercise)-[:TARGETS]->(muscle:Muscle)
        WHERE plan.date = date('2027-01-04')
        RETURN set.reps, exercise.name, muscle.id""")

    expected = [[reps, built_in.name, m] for reps in (8, 6, 4) for m in built_in.muscles]
    assert sorted(rows) == sorted(expected)


def test_injuries_and_equipment_meet_the_exercises(store, cypher):
    assert cypher("""
        MATCH (person:Person)-[:HAS_INJURY]->(:Injury)-[:AFFECTS]->()<-[:STRESSES]-(risky:Exercise)
        RETURN risky.name, COUNT { (person)-[:HAS_ACCESS_TO]->(:Equipment) }""") == [
        ["Sandbag squat", 2]
    ]


def test_a_ride_is_made_of_steps(store, cypher):
    store.commit("alex", save=[ride_plan()])

    assert cypher("""
        MATCH (:PlannedWorkout)-[:HAS_RIDE]->()-[:HAS_MAIN_SET]->(block)-[:HAS_STEP]->(s:RideStep)
        RETURN block.times, s.to_pct ORDER BY s._position""") == [[2, 94], [2, 70]]


@pytest.mark.parametrize("order", ["PW", "WP", "PWP", "PWW"])
def test_a_workout_points_at_its_plan_and_at_the_sets_it_deviated_from(store, cypher, order):
    for letter in order:
        store.commit("alex", save=[gym_plan() if letter == "P" else workout()])

    assert cypher("""
        MATCH (:Person)-[:PERFORMED]->(workout:Workout)-[:EXECUTED_FROM]->(plan:PlannedWorkout),
          (workout)-[:HAS_BLOCK]->(:WorkoutBlock)-[:CONTAINS]->(done:Set)-[:OF_EXERCISE]->(),
          (done)-[:DEVIATED_FROM]->(planned:PlannedSet)
        RETURN plan.id, planned.reps, done.reps""") == [["gym", 6, 5]]


def test_replacing_deleting_and_removing_leave_no_orphans(store, cypher):
    def size():
        return cypher("MATCH (n:Microcycle) RETURN count(n), sum(COUNT { (n)-->() })")

    before = size()
    store.commit("alex", save=[gym_plan(), workout(), ride_plan()])
    store.commit("alex", save=[workout(plan_id=None), ride_plan()])
    assert cypher("MATCH (:Microcycle)-[link:EXECUTED_FROM|DEVIATED_FROM]->() RETURN link") == []

    store.commit("alex", delete=[gym_plan(), workout(), ride_plan()])
    store.save_athlete(athlete())
    store.save_exercises([SANDBAG])
    store.save_athlete(athlete("zoe"))
    store.commit("zoe", save=[gym_plan(), workout()])
    store.remove_athlete("zoe")
    assert size() == before


def test_nodes_that_are_not_ours_are_never_read_or_changed(store, cypher):
    theirs = "MATCH (n {theirs: true}) RETURN labels(n), properties(n), COUNT { (n)--() }"
    cypher("""
        CREATE (:Person {id: 'alex', theirs: true})-[:PERFORMED]->(:Workout {theirs: true}),
          (:Exercise {id: 'sandbag-squat', theirs: true}), (:Exercise {id: 'x', theirs: true})""")
    before = cypher(theirs)
    try:
        store.commit("alex", save=[gym_plan(), workout()])
        with pytest.raises(InputError):
            store.commit("alex", save=[gym_plan(exercise_id="x")])
        store.remove_athlete("alex")

        assert store.exercises() == [SANDBAG]
        assert cypher(theirs) == before
    finally:
        cypher("MATCH (n {theirs: true}) DETACH DELETE n")


def test_reading_a_week_costs_the_same_however_long_the_history(store, neo4j_env):
    def hits(step):
        return step["dbHits"] + sum(map(hits, step.get("children", [])))

    def cost_of_a_week():
        run_cypher(neo4j_env, "CALL db.prepareForReplanning()")
        week = {"owner": "alex", "kind": "Plan", "first": MONDAY, "last": day(6)}
        with GraphDatabase.driver(
            neo4j_env.uri, auth=(neo4j_env.username, neo4j_env.password)
        ) as d:
            return hits(d.execute_query(f"PROFILE {statements.SELECT_DATED}", week).summary.profile)

    store.commit("alex", save=[ride_plan(str(n), n) for n in range(7)])
    fresh = cost_of_a_week()
    store.commit("alex", save=[ride_plan(str(n), n) for n in range(-100, 0)])
    store.commit("zoe", save=[ride_plan(str(n), n) for n in range(7)])

    assert cost_of_a_week() == fresh


def test_one_athletes_open_write_keeps_only_that_athlete_waiting(store, neo4j_env, monkeypatch):
    """Both use the same exercises, and those are nodes that everybody shares."""
    plan = gym_plan(exercise_id=next(iter(built_in_exercises())).id)
    writing, may_commit = threading.Event(), threading.Event()
    apply = neo4j_store._apply

    def held_open(tx, change):
        apply(tx, change)
        if change.owners == {"alex"} and not writing.is_set():
            writing.set()
            may_commit.wait()

    monkeypatch.setattr(neo4j_store, "_apply", held_open)
    now = dt.datetime.now(dt.UTC)
    with ThreadPoolExecutor() as pool:
        first = pool.submit(store.commit, "alex", save=[plan, workout()])
        try:
            assert writing.wait(60)
            second = pool.submit(store.commit, "alex", save=[plan], expect={plan.id: None})
            pool.submit(store.save_athlete, athlete("zoe")).result(60)
            pool.submit(store.commit, "zoe", save=[plan, workout()]).result(60)
            assert pool.submit(store.acquire_lease, "zoe", "here", now, now).result(60)
            assert not second.done()
        finally:
            may_commit.set()
    first.result()
    assert isinstance(second.exception(), ConflictError)


def test_a_built_in_exercise_is_described_again_when_a_release_changes_it(store, cypher):
    built_in = next(iter(built_in_exercises()))
    store.commit("alex", save=[gym_plan(exercise_id=built_in.id)])
    node = f"MATCH (e:Microcycle:Exercise {{id: '{built_in.id}'}})"
    described = cypher(f"{node} RETURN e.name, COUNT {{ (e)-->() }}")
    cypher(f"{node} SET e.name = 'Its old name', e._built_in = 'an earlier edition'")

    store.commit("zoe", save=[gym_plan(exercise_id=built_in.id)])

    assert cypher(f"{node} RETURN e.name, COUNT {{ (e)-->() }}") == described


def test_a_plan_with_missing_nodes_is_never_returned_short(store, cypher):
    store.commit("alex", save=[gym_plan()])
    cypher("MATCH (set:Microcycle:PlannedSet {reps: 4}) DETACH DELETE set")

    with pytest.raises(TransientError, match=r"'gym'.*incomplete"):
        store.get(Session, "alex", "gym")


@pytest.mark.parametrize(
    ("variable", "advice"),
    [("NEO4J_PASSWORD", "refused the login"), ("NEO4J_DATABASE", "Check NEO4J_DATABASE")],
)
def test_a_wrong_setting_is_named_and_is_not_an_outage(neo4j_env, monkeypatch, variable, advice):
    monkeypatch.setenv(variable, "mistaken")

    with pytest.raises(StoreError, match=advice) as refusal:
        open_store(read_environment())

    assert read_environment().neo4j.password.get_secret_value() not in str(refusal.value)


def test_an_outage_is_transient(monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("NEO4J_URI", f"bolt://127.0.0.1:{deaf.getsockname()[1]}")

        with pytest.raises(TransientError, match="cannot be reached"):
            open_store(read_environment())


@pytest.mark.parametrize(
    "uri",
    [
        "bolt://neo4j:s3cret@127.0.0.1:1",
        "s3cret",
        "bolt://[s3cret",
        "http://127.0.0.1:1/s3cret",
        "HTTPS://127.0.0.1:1/s3cret",
    ],
)
def test_a_malformed_address_is_refused_without_being_repeated(monkeypatch, uri):
    monkeypatch.setenv("NEO4J_URI", uri)

    with pytest.raises(InputError, match="NEO4J_URI") as refusal:
        open_store(read_environment())

    assert "s3cret" not in str(refusal.value)
