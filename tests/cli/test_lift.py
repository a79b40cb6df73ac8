import datetime as dt

import pytest

from engine.jobs.athletes.roster import resolve_athlete
from engine.jobs.sessions.lift import lifting_history
from engine.training.describing import planned_gym
from engine.training.session import Session, Status
from engine.training.workout import Workout
from tests.strength.lifters import MONDAY, lifted, session_for


def exercises(result):
    (session,) = result.json["sessions"]
    return session["exercises"]


def test_a_session_needs_no_athlete_and_a_seed_repeats_it(cli):
    first = cli("lift", "--minutes", "1h", "--focus", "Upper body", "--seed", 3, "--json")
    assert 51 <= first.json["sessions"][0]["minutes"] <= 60
    assert cli("lift", "--minutes", 60, "--focus", "upper", "--seed", 3, "--json") == first
    assert cli("lift", "--minutes", 60, "--focus", "upper", "--seed", 4, "--json") != first


def test_options_stand_in_for_a_profile(cli):
    result = cli("lift", "--equipment", "none", "--level", "novice", "--type", "hiit", "--json")
    assert all(each["equipment"] == [] for each in exercises(result))
    assert "HIIT" in result.json["sessions"][0]["name"]


@pytest.mark.parametrize(("until", "squats"), [("2027-01-03", False), ("2027-01-02", True)])
def test_an_injury_applies_until_the_end_of_its_last_day(cli, project, until, squats):
    (project / "athlete.yaml").write_text(f"injuries: [{{area: knee, until: {until}}}]")
    assert ("Back Squat" in cli("lift").out) is squats


def test_weights_come_from_the_log_and_nothing_is_stored(cli, context, project):
    (project / "athlete.yaml").write_text("id: sam\nunits: imperial\nstrength: {days_per_week: 2}")
    assert cli("log", "squat 3x5 185lb @8").code == 0
    assert "× 6 at 185 lb" in cli("lift", "--focus", "legs").out
    assert context.store.find(Session, "sam") == []


@pytest.mark.parametrize(
    ("option", "value", "fix"),
    [("--minutes", 5, "15 to 180"), ("--minutes", "soon", "1h30"), ("--focus", "lgs", "legs")],
)
def test_a_bad_option_names_the_fix(cli, option, value, fix):
    result = cli("lift", option, value)
    assert (result.code, fix in result.err) == (2, True)


def test_history_is_recent_lifting_with_each_session_once(context, project):
    (project / "athlete.yaml").write_text("id: sam")
    resolve_athlete(context, None)

    def workout(id_, days_ago, **fields):
        date = MONDAY - dt.timedelta(days=days_ago)
        blocks = lifted(date, ("squat", 80, [5])).blocks
        return Workout(**{"id": id_, "date": date, "sport": "strength", "blocks": blocks} | fields)

    def plan(id_, days_ago, status):
        date = MONDAY - dt.timedelta(days=days_ago)
        return planned_gym(id_, date, session_for(), "metric", status=status)

    records = [
        workout("too-old", 200),
        plan("ticked", 9, Status.COMPLETED),
        plan("skipped", 7, Status.SKIPPED),
        plan("moved", 4, Status.COMPLETED),
        workout("logged", 3, plan_id="moved"),
        workout("watch", 3, blocks=()),
        workout("today", 0),
    ]
    context.store.commit("sam", save=records)
    days = lifting_history(context, "sam", MONDAY)
    found = [((MONDAY - day.date).days, bool(day.blocks), bool(day.prescribed)) for day in days]
    assert found == [(9, False, True), (3, True, True)]
