"""The keys that describe a real week, and an event."""

import datetime as dt

import pytest

from engine.athlete.profile import Profile
from tests.athlete.test_reading import faults, read

TUE, SAT = dt.date(2027, 1, 5), dt.date(2027, 1, 9)
TIDY = """\
birth_year: 1980
weight: 70 kg
weekly:
  - {name: Chaingang, days: [tue, thu], minutes: 90, effort: hard, tss: 120, from: 2027-01-06}
  - {name: Parkrun, days: [sat], sport: run, minutes: 30, effort: race, until: 2027-01-09}
away:
  - {name: Mallorca, kind: camp, from: 2027-03-08, until: 2027-03-12, minutes: 240}
  - {name: Fair, from: 2027-03-15, sports: [strength], equipment: [band]}
cycling: {indoor: [mon, tue, wed], outdoor_mode: hr, ftp_updates: off}
events: [{date: 2027-06-05, type: gravel, distance: 160.9 km, climbing: 2400 m, aim: compete}]
"""
AS_TYPED = """\
Born: 1980
Weight: 70
weekly:
  - {name: Chaingang, day: Tuesdays and Thursdays, time: 1h30, effort: Fast, load: 120 TSS,
     from: 6 Jan 2027}
  - {name: Parkrun, days: Saturday, sport: running, minutes: 30 min, effort: race, to: 2027-01-09}
away:
  - {name: Mallorca, kind: training camp, from: 8 March 2027, to: 12 March 2027, minutes: 4h}
  - {name: Fair, from: 15/03/2027, sports: weights, equipment: resistance bands}
cycling: {indoor: mon-wed, outdoor mode: heart rate, FTP updates: no}
events: [{date: 2027-06-05, type: Gravel, distance: 100 miles, climbing: "2,400m", aim: race}]
"""


def test_the_keys_as_people_type_them_mean_the_same_and_survive_the_store():
    profile = read(TIDY)
    assert read(AS_TYPED) == profile
    assert Profile.model_validate_json(profile.model_dump_json()) == profile


def test_a_weekly_session_falls_on_its_days_within_its_dates():
    chaingang, parkrun = read(TIDY).weekly
    assert [chaingang.falls_on(TUE + dt.timedelta(n)) for n in range(3)] == [False, False, True]
    assert (parkrun.falls_on(SAT), parkrun.falls_on(SAT + dt.timedelta(7))) == (True, False)


@pytest.mark.parametrize(
    ("indoor", "modes"),
    [("yes", ["power", "power"]), ("no", ["hr", "hr"]), ("[tue]", ["power", "hr"])],
)
def test_the_outdoor_mode_holds_on_the_days_that_are_not_indoors(indoor, modes):
    cycling = read(f"cycling: {{indoor: {indoor}, outdoor_mode: hr}}").cycling
    assert [cycling.mode_on(TUE), cycling.mode_on(SAT)] == modes


@pytest.mark.parametrize(
    ("text", "kg"),
    [
        ("weight: 74,5 kg", 74.5),
        ("weight: 165 lbs", 74.8),
        ("weight: 11st 9", 73.9),
        ("weight: 165\nunits: imperial", 74.8),
        ("weight: 74 kg\nunits: imperial", 74),
    ],
)
def test_a_weight_is_kept_in_kilograms(text, kg):
    assert read(text).weight_kg == kg


def test_age_comes_from_the_year_of_birth_or_is_taken_as_stated():
    assert [read(text).age_on(TUE) for text in ("birth_year: 1980", "age: 41", "")] == [
        47,
        41,
        None,
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "away:\n- from: 2027-02-17\n  until: 2027-02-11",
            "line 3: away.until: 2027-02-11 is before its start, 2027-02-17. Swap",
        ),
        (
            "away:\n- {name: A, from: 2027-02-17, until: 2027-02-20}\n- {from: 2027-02-20}",
            "line 3: away: Away overlaps A, which runs from 2027-02-17 to 2027-02-20. Change",
        ),
        ("away: [{name: Work}]", "this has no from"),
        ("away: [{form: 2027-02-17}]", "Did you mean from?"),
        ("weekly:\n- {days: sat, effort: brutal}", "line 2: weekly.effort: 'brutal' is not known"),
        ("weekly: [{name: Club}]", "this has no days"),
        ("weekly: [{days: []}]", "names no day"),
        ("weekly: [{days: sat, minutes: 0}]", "takes some time"),
        ("weekly: [{days: sat, minutes: 30, tss: 300}]", "nobody scores 300"),
        ("cycling: {indoor: sometimes}", "cycling.indoor: 'sometimes' is not known"),
        ("events: [{date: 2027-06-05, until: 2028-06-06}]", "30 days at most"),
        ("events: [{date: 2027-06-05, distance: far}]", "Write a number with km or mi"),
        ("weight: 740", "Write 25 to 250 kg"),
    ],
)
def test_a_bad_value_names_its_line_and_the_fix(text, expected):
    assert expected in faults(text)
