"""Every date argument reads the same spellings, from the athlete's own today."""

import pytest

from engine.cli import airflow
from engine.errors import MicrocycleError


@pytest.fixture(autouse=True)
def in_auckland(project):
    """There it is Monday 4 January already."""
    (project / "athlete.yaml").write_text("timezone: Pacific/Auckland\ncycling: {}\n")


@pytest.mark.parametrize("typed", ["tomorrow", "Tue", "tuesday", "5 January 2027", "2027/1/5"])
def test_a_day_has_many_spellings(cli, typed):
    assert cli("available", typed, "40", "--json").json["days"] == [
        {"date": "2027-01-05", "minutes": 40}
    ]


def test_a_span_ends_on_the_first_such_weekday_after_its_start(cli):
    days = cli("available", "sat", "0", "--until", "mon", "--json").json["days"]
    assert [day["date"] for day in days] == ["2027-01-09", "2027-01-10", "2027-01-11"]


@pytest.mark.parametrize("command", ["status", "explain", "report"])
@pytest.mark.parametrize(
    ("typed", "monday"), [("today", "2027-01-04"), ("yesterday", "2026-12-28")]
)
def test_a_week_is_named_by_any_of_its_days(cli, command, typed, monday):
    assert cli(command, "--week", typed, "--json").json["week_start"] == monday


def test_a_session_is_added_tomorrow(cli):
    added = cli("add", "tomorrow", "--zone", "recovery", "--minutes", "30", "--make-room", "--json")
    assert added.json["sessions"][0]["date"] == "2027-01-05"


def test_a_dag_is_given_the_athletes_day(cli, monkeypatch):
    def show_form(home, dag_id, form):
        raise MicrocycleError(form["day"])

    monkeypatch.setattr(airflow, "_prepared_home", lambda: None)
    monkeypatch.setattr(airflow, "run_once", show_form)
    assert "2027-01-05" in cli("run", "on_demand", "--day", "tomorrow").err


@pytest.mark.parametrize(
    "command",
    [
        *("plan --week", "deliver --week", "reconcile --since", "simulate --start", "add"),
        *("history --date", "session show", "run weekly_plan --week", "available sun 0 --until"),
    ],
)
@pytest.mark.parametrize(
    ("typed", "cause"), [("soon", "tomorrow or tue"), ("1/2/2027", "could be")]
)
def test_what_is_no_single_day_is_refused_alike(cli, command, typed, cause):
    result = cli(*command.split(), typed)
    assert (result.code, cause in result.err) == (2, True)
