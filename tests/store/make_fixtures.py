"""Writes a store and a backup in the current format: `python -m tests.store.make_fixtures`.

Run it once for each new format. Real commands make the records, against local fakes.
"""

import contextlib
import os
import shutil
import sys
import tempfile
from pathlib import Path

from engine.app.kinds import stored_kinds
from engine.app.wiring import open_context
from engine.cli.app import main
from engine.jobs.monitoring.outcomes import Outcome, Result
from engine.jobs.monitoring.runs import open_gate, record_run
from engine.jobs.monitoring.standing import keep_standing
from engine.store.archive import read_archive
from engine.store.formats import CURRENT
from engine.training.dates import DAY
from tests.conftest import NOW  # importing it also drops the user's own keys and store
from tests.fakes.gemini import KEY, FakeGemini, says
from tests.fakes.hevy import FakeHevy
from tests.fakes.intervals import FakeIntervals
from tests.jobs.hevy.gym import FEW, templates

FORMATS = Path(__file__).resolve().with_name("formats")
PROFILE = """
id: alex
thresholds: {ftp: 250}
starting_ctl: 45
availability: {tue: 60, wed: 45, sat: 90}
cycling: {rides_per_week: 2}
strength: {days_per_week: 1, preferred_days: [wed], preferred_workout_duration: 30}
injuries: [{area: wrist, until: 2027-02-01}]
events: [{name: Spring fondo, date: 2027-04-18}]
"""
EXERCISES = '[{"name": "Sandbag Hug Squat", "primaryMuscles": ["quadriceps"]}]'


def _run(*arguments):
    if main(arguments):
        sys.exit(f"`microcycle {' '.join(arguments)}` failed.")


def _live_a_few_days(intervals, gemini):
    Path("athlete.yaml").write_text(PROFILE)
    Path("exercises.json").write_text(EXERCISES)
    os.environ.update(intervals.environment, MICROCYCLE_NOW=NOW)
    intervals.me.add_event("2027-01-17", "HOLIDAY", name="Skiing")
    _run("import", "exercises.json")
    _run("available", "2027-01-09", "75")
    _run("ride", "--zone", "tempo", "--minutes", "45")
    gemini.will(*[says("An answer that is not a ride")] * 2)
    os.environ.update(GEMINI_API_KEY=KEY, GOOGLE_GEMINI_BASE_URL=gemini.url)
    _run("plan")
    _run("deliver", "--apply")

    os.environ["MICROCYCLE_NOW"] = "2027-01-06T20:00:00+00:00"
    intervals.me.add_activity("2027-01-05", minutes=60, load=60)
    intervals.me.set_wellness("2027-01-05", ctl=45.3, atl=44.1, restingHR=50)
    _run("reconcile")
    _run("log", "sandbag hug squat 3x8 30kg @8")


def _use_the_phone_and_the_page(intervals, hevy):
    os.environ.update(hevy.environment)
    os.environ.pop("GEMINI_API_KEY")
    Path("config").mkdir()
    Path("config/settings.yaml").write_text("cycling: {method: {library: Winter}}")
    intervals.me.add_event("2027-01-09", "NOTE", name="coach only 60 min today")
    _run("exercises", "map", "Hugs", "Sandbag Hug Squat")
    _run("listen", "--apply")
    _run("deliver", "--apply")
    with open_context() as context:
        outcome = Outcome(athlete_id="alex", result=Result.TO_APPROVE)
        record_run(context, "weekly_plan", "manual", outcome)
        open_gate(context, "weekly_plan", "manual", 0, outcome, DAY)
        keep_standing(context, "alex")


def _make(target):
    if target.exists():
        sys.exit(f"{target} exists. It records what a release wrote, so it is never remade.")
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        FakeIntervals() as intervals,
        FakeGemini() as gemini,
        FakeHevy(templates(FEW)) as hevy,
    ):
        _live_a_few_days(intervals, gemini)
        _use_the_phone_and_the_page(intervals, hevy)
        _run("backup", "backup.json")
        held = {document.kind for document in read_archive(Path("backup.json"))}
        if missing := stored_kinds().keys() - held:
            sys.exit(f"Nothing here makes a {', '.join(sorted(missing))}. Add a step that does.")
        target.mkdir(parents=True)
        for file in ("backup.json", ".microcycle/microcycle.db"):
            shutil.copyfile(file, target / Path(file).name)


if __name__ == "__main__":
    _make(FORMATS / str(CURRENT.version))
