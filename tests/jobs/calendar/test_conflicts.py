"""Sessions against the athlete's days and body: after a lost store, and during an approval."""

import datetime as dt
import re
import shlex

import pytest

from engine.app.wiring import open_context
from engine.athlete.profile import Injury, StrengthPreferences
from engine.jobs.calendar.deliver import StaleDiffError
from engine.jobs.calendar.reconcile import reconcile_athlete
from engine.jobs.monitoring.attention import concerns
from engine.jobs.week.availability import set_time
from engine.jobs.week.weekly import prepare_week
from engine.training.session import Origin
from tests.jobs.calendar.rig import MON, SAT, SUN, TUE, WEEK, ride

PROFILE = "id: alex\nthresholds: {ftp: 250}\nstarting_ctl: 45\ncycling: {}\nstrength: {}\n"
NO_WEEKEND = "availability: {tue: 60, wed: 60, thu: 60, fri: 60}\n"


@pytest.fixture
def lose_store(intervals, cli, project, monkeypatch, tmp_path):
    def lose(more):
        (project / "athlete.yaml").write_text(PROFILE)
        cli("deliver", "--apply")
        monkeypatch.setenv("MICROCYCLE_HOME", str(tmp_path / "new"))
        (project / "athlete.yaml").write_text(PROFILE + more)

    return lose


@pytest.mark.parametrize(
    ("change", "conflict"),
    [
        ("injuries: [knee]", "loads the injured knee"),
        (NO_WEEKEND, "that day has 0 minutes available"),
        ("events: [{name: Fondo, date: 2027-01-09}]", "a race day (Fondo)"),
    ],
)
def test_an_adopted_conflict_is_named_and_its_way_out_works(
    lose_store, intervals, cli, change, conflict
):
    lose_store(change)
    refreshed = cli("refresh")
    assert "needs no change" not in refreshed.out
    for command in ("plan", "status", "deliver", "reconcile"):
        assert conflict in cli(command).err
    before, commands = len(intervals.me.ours), re.findall(r"`microcycle (.*?)`", refreshed.err)
    for command in commands:
        assert cli(*shlex.split(command)).code == 0
    assert cli("deliver", "--json").json["warnings"] == []
    assert len(intervals.me.ours) == before - len(commands) / 2


def test_deleting_the_event_clears_the_warning_too(lose_store, intervals, cli):
    lose_store(f"availability_overrides: {{{SAT}: 0}}")
    assert len(cli("deliver", "--json").json["warnings"]) == 1
    intervals.me.remove(next(e for e in intervals.me.ours if str(SAT) in e["start_date_local"]))
    assert cli("deliver").err == ""


def test_deleting_most_of_the_week_clears_the_warnings_at_once(lose_store, intervals, cli):
    lose_store("availability: {mon: 60}")
    assert len(cli("deliver", "--json").json["warnings"]) == len(intervals.me.ours)
    intervals.me.events.clear()
    assert cli("deliver", "--json").json["warnings"] == []


def test_a_coach_sees_the_conflict_among_the_athletes_concerns(lose_store, cli, tmp_path):
    lose_store("injuries: [knee]")
    cli("reconcile")
    with open_context() as context:
        found = concerns(context, context.athlete("alex"))
    assert any("loads the injured knee" in concern.detail for concern in found)
    cli("report", "--output", tmp_path / "week.html")
    assert "The calendar holds a conflict" in (tmp_path / "week.html").read_text()


def test_an_adopted_week_that_fits_gets_no_warning(lose_store, cli):
    lose_store("injuries: [{area: knee, until: 2027-01-03}]")
    assert cli("deliver").err == ""


@pytest.fixture
def waiting(rig):
    """A planned week's diff, as it waits for approval."""
    rig.enrol("alex", strength=StrengthPreferences(), starting_ctl=45)
    return prepare_week(rig.context, "alex", MON).diff


def until(day):
    return {"end_date_local": f"{day + dt.timedelta(days=1)}T00:00:00"}


NEWS = {
    "sick": (MON, "SICK", until(SUN)),
    "injured since last week": (MON - WEEK, "INJURED", until(SUN)),
    "holiday": (SAT, "HOLIDAY", {}),
    "race": (SAT, "RACE_B", {}),
    "no time": (SAT, "NOTE", {"training_availability": "UNAVAILABLE"}),
    "little time": (SAT, "NOTE", {"training_availability": "LIMITED", "max_training_time": 1200}),
    "own workout": (SAT, "WORKOUT", {"description": "- 3h 70%"}),
}


@pytest.mark.parametrize("reconciled", [False, True])
@pytest.mark.parametrize("news", NEWS)
def test_an_upload_is_checked_against_the_calendar_as_it_is_now(rig, waiting, news, reconciled):
    day, category, fields = NEWS[news]
    rig.calendar.add_event(day, category, **fields)
    if reconciled:
        reconcile_athlete(rig.context, "alex")
    with pytest.raises(StaleDiffError, match="on Sat 9 Jan"):
        rig.apply(waiting)
    assert not rig.service.writes
    assert rig.apply(prepare_week(rig.context, "alex", MON).diff).problems == ()


def test_time_taken_away_during_an_approval_stops_the_upload(rig, waiting):
    set_time(rig.context, "alex", SAT, SAT, 0)
    with pytest.raises(StaleDiffError, match="0 minutes"):
        rig.apply(waiting)


def test_an_injury_noted_during_an_approval_stops_the_upload(rig, waiting):
    injuries = [Injury(area="knee")]
    rig.enrol("alex", strength=StrengthPreferences(), starting_ctl=45, injuries=injuries)
    with pytest.raises(StaleDiffError, match="loads the injured knee"):
        rig.apply(waiting)


def test_news_that_touches_no_session_stops_nothing(rig, waiting):
    rig.calendar.add_event(SAT, "NOTE", training_availability="LIMITED", max_training_time=36000)
    rig.calendar.add_event(SAT + WEEK, "HOLIDAY")
    assert len(rig.apply(waiting).applied) == len(waiting.changes)


def test_a_sick_day_that_was_taken_back_stops_nothing(rig, waiting):
    event = rig.calendar.add_event(SAT, "SICK")
    reconcile_athlete(rig.context, "alex")
    rig.calendar.remove(event)
    assert len(rig.apply(waiting).applied) == len(waiting.changes)


def test_a_new_dry_run_of_the_old_plan_does_not_get_it_onto_a_sick_day(rig, waiting):
    rig.calendar.add_event(SAT, "SICK")
    with pytest.raises(StaleDiffError, match="sick"):
        rig.deliver()


def test_a_sick_day_marked_between_two_attempts_gets_nothing(rig, waiting):
    def fall_ill(request):
        if request.method == "POST" and not rig.calendar.events:
            rig.calendar.add_event(SAT, "SICK")

    rig.service.before = fall_ill
    rig.service.fail("drop", "POST")
    assert "on Sat 9 Jan" in rig.apply(waiting).problems[0]
    assert not [e for e in rig.calendar.ours if str(SAT) in e["start_date_local"]]


def test_a_session_asked_for_on_a_sick_day_needs_a_dry_run_that_says_so(rig):
    rig.plan(ride(TUE).but(origin=Origin.REQUEST))
    unaware = rig.dry_run()
    rig.calendar.add_event(TUE, "SICK")
    aware = rig.dry_run()
    with pytest.raises(StaleDiffError, match="marked sick"):
        rig.apply(unaware)
    assert "marked sick" in aware.warnings[0]
    assert rig.apply(aware).summary == "1 created"
