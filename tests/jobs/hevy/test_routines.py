import copy

import pytest

from engine.jobs.calendar.deliver import dry_run
from engine.jobs.calendar.reconcile import reconcile_athlete
from engine.strength.session import PlannedBlock, Section
from engine.training.dates import DAY
from engine.training.session import Status
from tests.jobs.calendar.rig import FRI, MON, SUN, THU, TUE, WEEK
from tests.jobs.hevy.gym import BENCH, ID_OF, ROW, SQUAT, WARM_UP, at, planned, session, sets_of

BOTH = ["Thu 7 Jan: Legs", "Tue 5 Jan: Legs"]
NEXT_WEEK = MON + WEEK, SUN + WEEK


@pytest.fixture
def week(gym):
    gym.plan(session(TUE), session(THU))


@pytest.fixture
def delivered(gym, week):
    assert gym.deliver().problems == ()
    gym.hevy.requests.clear()


def lacking():
    return PlannedBlock(name="B", sets=[planned("kettlebell-row", reps=8, weight_kg=16)])


def test_a_routine_holds_the_weights_ramp_up_rests_supersets_and_effort(gym):
    ramp = planned(BENCH, reps=5, weight_kg=30, ramp_up=True, rest_s=45)
    press = planned(BENCH, reps=6, weight_kg=62.5, rpe=7.5, rest_s=30, cue="Up 2.5 kg.")
    rows = [
        planned("one-arm-dumbbell-row", reps=10, weight_kg=20, side=side, rest_s=rest_s)
        for side, rest_s in [("left", 0), ("right", 75)]
    ]
    drill = planned("hip-hinge-drill", reps=8)
    blocks = [
        PlannedBlock(name="B", sets=[ramp, press, *rows, press, *rows]),
        PlannedBlock(name="C", sets=[planned("assisted-pull-up", reps=8, weight_kg=-20)]),
        PlannedBlock(name="D", sets=[planned("plank", duration_s=40)]),
        PlannedBlock(name="Warm-up", section=Section.WARMUP, sets=[drill]),
    ]
    gym.plan(session(TUE, 80, *blocks))
    gym.deliver()
    [folder], routine = gym.app.folders, gym.app.routine("Tue 5 Jan")
    assert (folder["title"], routine["folder_id"]) == ("Microcycle", folder["id"])
    assert [
        (
            one["exercise_template_id"],
            one["superset_id"],
            one["rest_seconds"],
            one["notes"].partition("\n")[0],
            [(s["type"], s["weight_kg"], s["reps"] or s["duration_seconds"]) for s in one["sets"]],
        )
        for one in routine["exercises"]
    ] == [
        (ID_OF[SQUAT], None, 180, "RPE 8.", [("normal", 80, 5)] * 3),
        (
            ID_OF[BENCH],
            1,
            30,
            "RPE 7.5. Up 2.5 kg.",
            [("warmup", 30, 5), *[("normal", 62.5, 6)] * 2],
        ),
        (ID_OF["one-arm-dumbbell-row"], 1, 75, "Each side.", [("normal", 20, 10)] * 2),
        (ID_OF["assisted-pull-up"], None, 0, "", [("normal", 20, 8)]),
        (ID_OF["plank"], None, 0, "", [("normal", None, 40)]),
        (WARM_UP, None, 0, "Hip Hinge Drill: 8 reps", [("normal", None, 32)]),
    ]


def test_an_approval_names_the_services_that_it_writes_to(gym, week):
    diff = gym.dry_run()
    parts = diff, diff.but(changes=()), diff.but(routines=())
    assert [one.goes_to for one in parts] == ["intervals.icu and Hevy", "Hevy", "intervals.icu"]


def test_a_dry_run_writes_nothing_and_a_second_upload_neither(gym, week):
    diff = gym.dry_run()
    assert "2 Hevy routines to write" in diff.summary
    assert gym.hevy.writes == []
    assert "2 Hevy routines written" in gym.apply(diff).summary
    gym.hevy.requests.clear()
    assert gym.apply(diff).routines == ()
    assert not gym.dry_run().writes
    assert gym.hevy.writes == []


@pytest.mark.parametrize("form", ["wrapped", "empty"])
def test_any_form_of_reply_will_do(gym, week, form):
    gym.hevy.answers = form
    assert gym.deliver().problems == ()
    assert gym.app.titles == BOTH


def test_a_session_that_changed_after_the_dry_run_is_not_sent(gym, delivered):
    del gym.app.routines[gym.app.routine("Thu")["id"]]
    gym.plan(gym.stored(session(TUE)).but(gym=session(TUE, 85).gym))
    diff = gym.dry_run()
    gym.plan(gym.stored(session(TUE)).but(gym=session(TUE, 120).gym))
    [problem] = gym.apply(diff).problems
    assert "changed after the dry run" in problem
    assert gym.hevy.writes == []


def test_routines_are_used_again_and_never_pass_seven(gym):
    for week in range(2):
        gym.go_to(at(MON + week * WEEK - DAY))
        days = [MON + week * WEEK + n * DAY for n in range(7)]
        gym.plan(*map(session, days))
        gym.deliver(days[0], days[-1])
        assert len(gym.app.routines) == 7
    gym.go_to(at(days[1]))
    gym.deliver(days[0], days[-1])
    assert {int(title.split()[1]) for title in gym.app.titles} >= {day.day for day in days[1:]}


def test_a_dropped_sessions_routine_is_emptied_and_then_used_again(gym, delivered):
    gym.drop(session(THU))
    gym.deliver()
    assert gym.app.titles == ["Spare", "Tue 5 Jan: Legs"]
    assert not gym.dry_run().writes
    gym.plan(session(FRI))
    gym.deliver()
    assert gym.app.titles == ["Fri 8 Jan: Legs", "Tue 5 Jan: Legs"]


def test_withdrawing_empties_the_routines_that_were_not_edited(gym, delivered):
    gym.app.routine("Tue")["title"] += "!"
    assert gym.withdraw().problems == ()
    assert gym.app.titles == ["Spare", "Tue 5 Jan: Legs!"]


EDITS = {
    "weight": lambda routine: routine["exercises"][0]["sets"][0].update(weight_kg=77.5),
    "title": lambda routine: routine.update(title="Mine"),
    "notes": lambda routine: routine["exercises"][0].update(notes="Belt on"),
    "rest": lambda routine: routine["exercises"][0].update(rest_seconds=60),
    "set": lambda routine: routine["exercises"][0]["sets"].pop(),
    "folder": lambda routine: routine.update(folder_id=None),
}


def test_a_routine_is_kept_for_good_however_it_was_edited(gym):
    days = [MON + n * DAY for n in range(len(EDITS))]
    gym.plan(*map(session, days))
    gym.deliver()
    gym.plan(*(session(day, 90) for day in days))
    diff = gym.dry_run()
    for routine, edit in zip(gym.app.routines.values(), EDITS.values(), strict=True):
        edit(routine)
    as_left = copy.deepcopy(gym.app.routines)
    assert ["was not written: you" in line for line in gym.apply(diff).problems] == [True] * 6
    assert gym.routine_actions() == ["kept"] * 6
    gym.go_to(at(SUN))
    gym.plan(session(TUE + WEEK))
    gym.deliver(*NEXT_WEEK)
    new = gym.app.routine("Tue 12")
    assert gym.app.routines == as_left | {new["id"]: new}
    assert new["id"] not in as_left


def test_a_routine_into_which_the_app_saved_its_workout_is_used_again(gym, delivered):
    gym.go_to(at(TUE, 20))
    routine = gym.app.routine("Tue")
    routine["exercises"][0]["sets"][2].update(weight_kg=85, reps=4)
    gym.app.follow(routine, at(TUE))
    gym.go_to(at(SUN))
    gym.reconcile()
    gym.plan(session(TUE + WEEK), session(THU + WEEK))
    gym.deliver(*NEXT_WEEK)
    assert gym.app.titles == ["Thu 14 Jan: Legs", "Tue 12 Jan: Legs"]


def test_a_deleted_routine_stays_deleted_and_the_athletes_own_are_left(gym, delivered):
    del gym.app.routines[gym.app.routine("Tue")["id"]]
    fields = {"title": "Arms", "exercises": [sets_of(ROW)], "folder_id": gym.app.folders[0]["id"]}
    own = copy.deepcopy(gym.app.write_routine(fields))
    gym.plan(session(FRI))
    assert gym.routine_actions() == ["kept", "unchanged", "create"]
    gym.deliver()
    assert gym.app.titles == ["Arms", "Fri 8 Jan: Legs", "Thu 7 Jan: Legs"]
    assert gym.app.routine("Arms") == own


@pytest.mark.parametrize(
    ("kind", "on"),
    [
        *((kind, "/routines") for kind in ("lost", "late", 500, 429)),
        ("lost", "/routine_folders"),
        ("late", "/exercise_templates"),
    ],
)
def test_a_write_that_fails_makes_no_twin_and_is_made_good(gym, kind, on):
    gym.plan(session(TUE, 80, lacking()), session(THU, 80, lacking()))
    gym.hevy.fail(kind, f"POST {on}")
    assert bool(gym.deliver().problems) == (kind in ("late", 500))
    gym.hevy.recover()
    assert gym.deliver().problems == ()
    assert (gym.app.titles, len(gym.app.folders), len(gym.app.custom)) == (BOTH, 1, 1)


def test_an_exercise_that_hevy_lacks_is_announced_added_and_read_back(gym):
    gym.plan(session(TUE, 80, lacking()))
    diff = gym.dry_run()
    assert "adds Kettlebell Row" in diff.routines[0].reason
    gym.apply(diff)
    gym.go_to(at(TUE, 20))
    gym.app.follow(gym.app.routine("Tue"), at(TUE))
    gym.reconcile()
    assert gym.workouts()[0].sets[-1].exercise_id == "kettlebell-row"


def test_a_new_store_knows_the_routines_and_the_edits(gym, delivered):
    EDITS["weight"](gym.app.routine("Tue"))
    gym.lose_store()
    gym.plan(session(TUE), session(THU))
    assert gym.routine_actions() == ["kept", "unchanged"]


@pytest.mark.parametrize("kind", [503, 401, 404, 429, "garbage", "hang"])
def test_hevy_being_down_costs_the_calendar_nothing(gym, week, kind):
    gym.variables["HEVY_TIMEOUT_S"] = "0.2" if kind == "hang" else "30"
    gym.hevy.fail(kind, times=99)
    context = gym.context
    warnings = reconcile_athlete(context, "alex").warnings
    diff = dry_run(context, "alex", MON, SUN, read_calendar=False)
    [warning] = [*warnings, *diff.warnings]
    assert warning.startswith("Hevy was not read")
    assert len(gym.hevy.requests) <= (1 if kind == "hang" else 4)
    gym.apply(diff)
    assert {plan.status for plan in gym.plans()} == {Status.CONFIRMED}


def test_hevy_going_down_after_the_dry_run_is_reported_with_the_calendar_written(gym, week):
    diff = gym.dry_run()
    gym.hevy.fail(503, times=99)
    receipt = gym.apply(diff)
    assert len(receipt.applied) == 2
    assert "Tue 5 Jan, Thu 7 Jan could not be confirmed" in receipt.problems[0]
