import subprocess
import sys
from pathlib import Path

import pytest

from engine.jobs.calendar.reconcile import reconcile_athlete
from engine.jobs.monitoring.doctor import check_athlete
from engine.training.workout import Workout
from tests.jobs.calendar.rig import MON, WEEK
from tests.jobs.hevy.gym import SQUAT, at, sets_of


@pytest.fixture
def gym(gym):
    gym.app.lift(at(MON - WEEK), [sets_of(SQUAT)])
    return gym


def join(gym, name):
    gym.service.add_account("i2", coached="WRITE")
    gym.enrol(name, "i2")


def workouts_of(gym, name):
    reconcile_athlete(gym.context, name)
    return len(gym.store.find(Workout, name))


def check(gym, name="alex"):
    [found] = [one for one in check_athlete(gym.context, name) if one.name == "hevy"]
    return f"{found.health}: {found.message}"


def test_on_a_roster_a_key_that_names_nobody_serves_nobody(gym):
    join(gym, "bo")
    assert (workouts_of(gym, "alex"), workouts_of(gym, "bo"), gym.hevy.requests) == (0, 0, [])
    assert "put their own key in HEVY_API_KEY_BO" in check(gym, "bo")


def test_whoever_had_it_alone_keeps_it_and_a_newcomer_brings_their_own(gym):
    gym.reconcile()
    join(gym, "bo-b")
    assert workouts_of(gym, "bo-b") == 0
    theirs = gym.hevy.add_account("bo")
    theirs.lift(at(MON - WEEK), [sets_of(SQUAT)])
    gym.app.lift(at(MON - 2 * WEEK), [sets_of(SQUAT)])
    gym.variables["HEVY_API_KEY_BO_B"] = theirs.key
    assert (workouts_of(gym, "alex"), workouts_of(gym, "bo-b")) == (2, 1)


def test_a_key_that_opens_anothers_account_is_refused(gym):
    gym.reconcile()
    join(gym, "bo")
    gym.variables["HEVY_API_KEY_BO"] = gym.app.key
    assert workouts_of(gym, "bo") == 0
    assert check(gym, "bo").startswith("failed: The Hevy key for bo opens the account of alex")


@pytest.mark.parametrize(
    ("variables", "said"),
    [
        ({}, "ok: The key opens the account of me. Hevy's API needs its paid plan"),
        ({"HEVY_API_KEY": "wr0ng"}, "key in HEVY_API_KEY. Hevy's API needs its paid plan"),
        ({"HEVY_API_KEY": "“wr0ng”"}, "failed: The key in HEVY_API_KEY holds characters"),
        ({"HEVY_BASE_URL": "hevy"}, "failed: HEVY_BASE_URL is wrong"),
    ],
)
def test_doctor_checks_the_key(gym, variables, said):
    gym.variables |= variables
    assert said in check(gym)
    assert "wr0ng" not in check(gym)


def test_without_a_key_nothing_of_hevys_is_imported(intervals, project, monkeypatch):
    (project / "athlete.yaml").write_text("id: sam\nstrength: {}")
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[3]))
    script = (
        "import sys; from engine.cli.app import main; assert main(['deliver', '--apply']) == 0; "
        "assert not [name for name in sys.modules if 'hevy' in name.split('.')]"
    )
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    assert "Hevy" not in ran.stdout
