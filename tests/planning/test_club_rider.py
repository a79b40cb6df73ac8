"""Twelve weeks of a club rider's life, through the real jobs and a refresh every night."""

from engine.athlete.reading import read_profile
from engine.simulation.personas import Persona
from engine.simulation.season import simulate
from engine.training.dates import WEEK
from tests.planning.athletes import MON, SUN, lived

RIDER = b"""
birth_year: 1979
thresholds: {ftp: 270, lthr: 162, max_hr: 183}
starting_ctl: 62
availability: {mon: 1h, tue: 90, wed: 75, thu: 75, fri: 45, sat: 150, sun: 3h30}
weekly:
  - {name: Sunday bunch, days: [sun], minutes: 3h, effort: hard, tss: 185}
  - {name: Track night, days: [wed], minutes: 60, effort: race, until: 2027-02-10}
  - {name: To the office, days: [tue, fri], minutes: 40, effort: easy}
  - {name: Jog, days: [mon], sport: run, minutes: 30, effort: easy}
away:
  - {from: 2027-01-19, until: 2027-01-22, minutes: 40, sports: [strength], equipment: [band]}
  - {name: Islands, kind: camp, from: 2027-02-23, until: 2027-02-28, minutes: 4h30}
cycling: {rides_per_week: 4, goal: racing, indoor: [tue, wed, thu], outdoor_mode: hr}
strength: {days_per_week: 2}
events: [{name: Spring classic, date: 2027-03-27, distance: 110 km, climbing: 1200 m}]
"""


def assert_lives_undisturbed(profile):
    season = simulate(profile, Persona.COMPLIANT, MON, 12, wears_a_watch=False)
    assert (season.violations, season.failures, season.duplicates) == ((), (), 0)
    assert [week.changed_sessions for week in season.weeks] == [0] * 12
    assert not any("skipped" in week.outcomes for week in season.weeks)


def test_doing_everything_as_expected_changes_no_session():
    assert_lives_undisturbed(read_profile(RIDER, "rider.yaml", "rider"))


def test_nor_does_it_for_the_reference_club_rider(reference_data):
    path = reference_data / "athletes/club.yaml"
    assert_lives_undisturbed(read_profile(path.read_bytes(), path.name, "club"))


def test_a_weekly_race_is_never_the_only_work_of_a_loading_week():
    weekly = [
        {"name": "Crit", "days": ["tue"], "minutes": 60, "effort": "race"},
        {"name": "Bunch", "days": ["sat"], "minutes": 150, "effort": "steady"},
    ]
    days = {"tue": 75, "wed": 60, "thu": 90, "sat": 180, "sun": 120}
    race = {"date": SUN + 10 * WEEK, "type": "criterium"}
    rider = {"cycling": {"rides_per_week": 5}, "strength": None, "starting_ctl": 60}
    for week in lived(2, availability=days, weekly=weekly, events=[race], **rider):
        assert [plan.role for plan in week.sessions].count("key") == 1
