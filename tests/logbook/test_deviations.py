from engine.athlete.vocabulary import Muscle
from engine.logbook.deviations import find_deviations, link_deviations
from engine.strength.exercise import Exercise, Pattern
from engine.strength.logged import LoggedBlock, LoggedSet, SetRef
from engine.strength.session import GymSession, PlannedBlock, PlannedSet, Section

LOOKUP = {
    name: Exercise(id=name, name=name, pattern=pattern, muscles=(muscle,))
    for name, pattern, muscle in [
        ("squat", Pattern.SQUAT, Muscle.QUADS),
        ("goblet", Pattern.SQUAT, Muscle.QUADS),
        ("curl", Pattern.ISOLATION, Muscle.BICEPS),
        ("calf", Pattern.ISOLATION, Muscle.CALVES),
    ]
}.get


def planned(name="squat", reps=5, **fields):
    return PlannedSet(exercise_id=name, exercise_name=name, reps=reps, **fields)


def did(name="squat", reps=5, **fields):
    return LoggedSet(exercise_id=name, exercise_name=name, reps=reps, **fields)


def session(*sets):
    warmup = PlannedBlock(name="Warmup", section=Section.WARMUP, sets=(planned("swing"),))
    return GymSession(name="A", duration_s=600, blocks=(warmup, PlannedBlock(name="A", sets=sets)))


def deviations(plan, *sets):
    found = find_deviations(plan, [LoggedBlock(sets=sets)], LOOKUP)
    return [(d.kind, d.number, *d.changes) for d in found]


def test_each_set_is_compared_with_its_own_planned_set():
    plan = session(*[planned(weight_kg=80, rpe=7)] * 4)
    done = did(weight_kg=80, rpe=8), did(reps=4, weight_kg=80), did(weight_kg=75, rpe=9)
    assert deviations(plan, *done) == [
        ("changed", 2, "reps"),
        ("changed", 3, "weight", "effort"),
        ("not_logged", 4),
    ]


def test_warmups_are_no_deviation_whether_logged_or_not():
    assert deviations(session(planned()), did(reps=10, kind="warmup"), did()) == []
    assert deviations(session(planned()), did("swing"), did()) == []


def test_choosing_a_weight_for_a_set_prescribed_by_effort_is_no_deviation():
    assert deviations(session(planned(rpe=8)), did(weight_kg=60)) == []


def test_a_weight_that_went_through_pounds_is_the_same():
    assert deviations(session(planned(weight_kg=61.2)), did(weight_kg=61.235)) == []


def test_another_exercise_of_the_same_pattern_is_a_substitute():
    assert deviations(session(planned()), did("goblet"), did("goblet")) == [
        ("substituted", 1),
        ("added", 2),
    ]


def test_isolating_another_muscle_is_no_substitute():
    assert deviations(session(planned("curl")), did("calf")) == [("not_logged", 1), ("added", 1)]


def test_a_set_with_no_side_stands_for_both():
    plan = session(planned(side="left"), planned(side="right"))
    assert deviations(plan, did()) == []
    assert deviations(plan, did(reps=4, side="right"), did(side="left")) == [("changed", 1, "reps")]


def test_only_a_set_that_differs_points_at_its_planned_set():
    blocks = [LoggedBlock(sets=(did(), did(reps=3), did("curl")))]
    (block,) = link_deviations(session(planned(), planned()), blocks, LOOKUP)
    assert [s.deviated_from for s in block.sets] == [None, SetRef(block=1, set=1), None]


def test_light_sets_on_the_way_up_do_not_shift_the_comparison():
    plan = session(planned(weight_kg=40, ramp_up=True), planned(weight_kg=80))
    assert deviations(plan, did(weight_kg=80)) == []
    assert deviations(plan, did(weight_kg=50), did(weight_kg=70), did(weight_kg=80)) == []
    assert deviations(plan, did(weight_kg=50)) == [("changed", 1, "weight")]
