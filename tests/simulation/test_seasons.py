import datetime as dt

import pytest

from engine.app.environment import bundled
from engine.athlete.profile import Race
from engine.jobs.athletes.roster import load_profile
from engine.simulation.personas import Persona
from engine.simulation.population import varied_profile
from engine.simulation.season import simulate
from engine.training.dates import DAY
from tests.planning.athletes import MON, athlete

START = dt.date(2026, 12, 21)  # the second week is week 53


@pytest.fixture(scope="module")
def example():
    return load_profile(bundled("athlete.example.yaml"))


def assert_sound(season):
    assert (season.violations, season.failures) == ((), ())
    assert (season.duplicates, season.unplanned_weeks) == (0, 0)


def outcomes(season):
    return {status for week in season.weeks for status in week.outcomes}


def test_a_compliant_athlete_builds_tapers_and_races_fresh(example):
    race = Race(date=START + dt.timedelta(weeks=7, days=6))
    # A club ride's length is never exact, and these hours only hold a CTL of 56.
    racer = example.but(events=(race,), weekly=(), starting_ctl=45)
    season = simulate(racer, Persona.COMPLIANT, START, 8, wears_a_watch=False)
    assert_sound(season)
    assert outcomes(season) == {"completed"}
    for week in season.weeks[:-1]:  # on the road, and in a race, nobody holds a load exactly
        assert week.done_tss == pytest.approx(week.planned_tss, rel=0.05)
    assert sum(week.changed_sessions for week in season.weeks) == 0
    assert max(week.ctl for week in season.weeks) > season.starting_ctl + 2
    assert 5 <= season.races[0].form <= 25
    judged = {one.rule for one in season.rulings}
    assert {"taper_volume", "openers", "weekly_legs", "true_reasons"} <= judged
    assert season.races[0].watts > 0 < sum(day.ride_minutes for day in season.days)
    assert any(dose.best > dose.first for dose in season.doses)
    assert any(lift.best > lift.first for lift in season.lifts)


def test_an_erratic_athlete_misses_sessions_and_the_rules_hold(example):
    season = simulate(example, Persona.ERRATIC, START, 4)
    assert_sound(season)
    assert {"completed", "skipped"} <= outcomes(season)


def test_an_overreaching_athlete_does_more_than_is_planned_and_the_rules_hold(example):
    season = simulate(example, Persona.OVERREACHING, START, 3)
    assert_sound(season)
    assert season.weeks[0].done_tss > season.weeks[0].planned_tss


def test_illness_clears_days(example):
    season = simulate(example, Persona.ILL, START, 4, seed=1)
    assert_sound(season)
    assert sum(week.changed_sessions for week in season.weeks) > 0
    assert "skipped" not in outcomes(season)


def test_a_time_starved_athlete_is_told_that_time_is_the_limit(example):
    season = simulate(example, Persona.TIME_STARVED, START, 2)
    assert_sound(season)
    assert season.weeks[1].limited_by == "time"


def test_a_strava_only_athlete_never_skips(example):
    season = simulate(example, Persona.STRAVA_ONLY, START, 3)
    assert_sound(season)
    assert outcomes(season) == {"unknown", "completed"}


def test_the_same_arguments_give_the_same_season():
    profile = varied_profile(1, START, 2)
    first, second = (simulate(profile, Persona.ERRATIC, START, 2, seed=1) for _ in range(2))
    assert first == second


def test_the_command_touches_neither_the_users_store_nor_their_calendar(
    intervals, cli, project, tmp_path
):
    (project / "athlete.yaml").write_text("id: sam\nintervals: {delivery: auto}")
    result = cli("simulate", "--weeks", 1, "--persona", "Time-starved")
    assert result.code == 0, result.err
    assert "04 Jan base" in result.out
    assert "Rule violations: 0" in result.out
    assert intervals.requests == []
    assert not (tmp_path / "home").exists()


def test_an_unknown_persona_is_refused_with_a_suggestion(cli):
    result = cli("simulate", "--persona", "eratic")
    assert (result.code, "Did you mean erratic?" in result.err) == (2, True)


def test_an_athlete_rides_around_a_c_race_as_the_notes_ask():
    crit = {"name": "Crit", "date": MON + 5 * DAY, "priority": "C", "minutes": 45}
    season = simulate(athlete(events=[crit], strength=None).profile, Persona.COMPLIANT, MON, 1)
    before, after = season.days[5].around_a_race
    assert (before, after >= 30) == (30, True)
    assert season.days[5].own_tss > 100
    assert_sound(season)
