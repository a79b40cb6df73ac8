"""`assess`, and the same on the page."""

import datetime as dt

import pytest

from engine.training.dates import WEEK

FRIDAY = dt.date(2027, 1, 1)


@pytest.fixture
def racer(intervals, project):
    (project / "athlete.yaml").write_text("id: sam\ncycling: {}")
    for ago in range(10):
        intervals.me.add_activity(FRIDAY - ago * WEEK, bests={300: 330, 1200: 284}, race=True)
    return intervals


def test_it_reads_the_account_and_puts_the_estimate_beside_the_ftp_in_use(racer, cli):
    ftp = cli("assess", "--json").json["ftp"]
    assert (ftp["in_use"], ftp["source"]) == (250, "history")
    assert 250 < ftp["low"] <= 270 <= ftp["high"]
    assert "Raise your FTP from 250 to 268 W" in cli("assess", "--offline").out
    assert racer.writes == []


def test_an_outage_leaves_what_was_read_before(racer, cli):
    before = cli("assess", "--json").json
    racer.fail(503, times=9)
    after = cli("assess", "--json")
    assert after.json == before
    assert "read before" in after.err


def test_with_no_key_and_no_history_it_says_what_is_not_known(project, cli):
    (project / "athlete.yaml").write_text("id: sam\ncycling: {}")
    shown = cli("assess", "--json").json
    assert (shown["ftp"]["in_use"], shown["ftp"]["source"]) == (None, "prior")
    assert "No ride is known" in cli("assess").out


def test_the_report_draws_the_curve_and_the_ftp(racer, project, cli):
    cli("assess")
    cli("report", "--output", "week.html")
    page = (project / "week.html").read_text()
    assert 'title="20 min: 284 W"' in page
    assert "Estimated FTP by date" in page


def test_an_injury_on_the_calendar_is_shown_with_what_it_spares(racer, cli):
    racer.me.add_event(
        FRIDAY, category="INJURED", name="Sore knee", end_date_local="2027-01-09T00:00:00"
    )
    assert cli("assess", "--json").json["injury"]["areas"] == ["knee"]
    assert "Injured: Sore knee. To be spared: knee." in cli("assess", "--offline").out
