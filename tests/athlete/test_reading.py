import datetime as dt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.athlete.profile import Availability, CyclingPreferences, Profile, StrengthPreferences
from engine.athlete.reading import read_profile
from engine.errors import InputError

FULL = """\
id: alex
timezone: Europe/Madrid
units: metric
thresholds: {ftp: 250, lthr: 165, max_hr: 185, resting_hr: 50}
starting_ctl: 45
availability: {mon: 0, tue: 75, wed: 60, thu: 75, fri: 60, sat: 180, sun: 120}
availability_overrides: {2027-01-09: 60}
two_a_day: false
cycling: {rides_per_week: 4, mode: power, level: intermediate}
strength:
  days_per_week: 2
  fitness_level: intermediate
  primary_goal: strength
  preferred_workout_duration: 45
  preferred_days: [wed, fri]
  available_equipment: [dumbbell, bench]
  excluded_exercises: [Burpee]
injuries: [{area: knee, until: 2027-02-01}]
events: [{name: Spring fondo, date: 2027-04-18, priority: A}]
intervals: {athlete_id: i12345, delivery: dry_run}
"""
AS_TYPED = """\
ID: Alex
Time zone: europe/madrid
Thresholds:
\tFTP: 250 W
\tLTHR: 165bpm
\tmax HR: 185
\tresting-hr: 50
starting CTL: 45
availability: {Weekdays: 1h, Monday: rest, Tue: 1:15, THU: 75 min, sat: 3h, sun: 2 hours}
availability_overrides: {9 Jan 2027: 1h}
two a day: no
cycling:
strength:
  preferred_days: Wednesday, Friday
  equipment: [Dumbbells, bodyweight, flat bench]
  excluded_exercises: Burpee
injuries: {area: left knee, until: 1 Feb 2027}
events:
  - name: “Spring fondo”
    date: 18/04/2027
    priority: a
intervals: {athlete_id: "https://intervals.icu/athlete/i12345/", delivery: Dry run}
"""


def read(text):
    return read_profile(text.encode(), "athlete.yaml", "from-file")


def faults(text):
    with pytest.raises(InputError) as refusal:
        read(text)
    return str(refusal.value)


def test_a_tidy_profile_is_read_as_written():
    profile = read(FULL)
    assert (profile.id, profile.thresholds.ftp, profile.availability.sat) == ("alex", 250, 180)
    assert profile.strength.available_equipment == ("dumbbell", "bench")
    assert profile.availability_overrides == {dt.date(2027, 1, 9): 60}
    assert profile.events[0].date == dt.date(2027, 4, 18)


def test_a_profile_as_people_type_it_means_the_same():
    assert read(AS_TYPED) == read(FULL)


def test_a_profile_pasted_with_its_markdown_fence_means_the_same():
    assert read(f"```yaml\n{FULL}```\n") == read(FULL)


def test_a_stored_profile_loads_from_its_own_json():
    profile = read(FULL)
    assert Profile.model_validate_json(profile.model_dump_json()) == profile


@pytest.mark.parametrize("text", ["", "# nothing yet\n", "---\n", "id:\nthresholds:\nevents:\n"])
def test_an_empty_profile_plans_rides_with_the_defaults(text):
    assert read(text) == Profile(id="from-file", cycling=CyclingPreferences())


@pytest.mark.parametrize("text", ["strength:", "strength: {}\ncycling: no", "strength: yes"])
def test_a_sport_that_is_left_out_is_not_planned(text):
    assert (read(text).cycling, read(text).strength) == (None, StrengthPreferences())


def test_turning_off_the_only_sport_is_not_taken_as_a_wish_to_ride():
    assert "nothing to plan" in faults("cycling: no")


@pytest.mark.parametrize(
    "text", ["cycling: {rides: 3, mode: hr}", "cycling: no\nstrength: {dais: 2}"]
)
def test_a_fault_inside_a_sport_does_not_turn_the_sport_off(text):
    assert "unknown key" in faults(text)
    assert "nothing to plan" not in faults(text)


def test_a_day_left_out_has_no_time():
    assert read("availability: {sat: 2h}").availability == Availability(sat=120)


@pytest.mark.parametrize(("typed", "meant"), [("", None), ("[]", ()), ("none", ())])
def test_no_equipment_differs_from_not_saying(typed, meant):
    assert read(f"strength:\n  available_equipment: {typed}").strength.available_equipment == meant


def test_yaml_does_not_reinterpret_what_was_typed():
    profile = read("id: no\navailability: {tue: 1:30, wed: 060}\nintervals: {athlete_id: 0123}")
    assert (profile.id, profile.intervals.athlete_id) == ("no", "0123")
    assert profile.availability == Availability(tue=90, wed=60)


def test_every_fault_is_listed_at_once_with_its_line_and_a_fix():
    message = faults(
        "thresholds:\n  ftp: 2500\navailabilty: {}\nstrength:\n  available_equipment:\n"
        "    - dumbell\nftp: 250\nevents: [{name: Fondo}]\n"
    )
    assert message.splitlines() == [
        "athlete.yaml has 5 faults:",
        "  athlete.yaml, line 2: thresholds.ftp: '2500' is out of range. "
        "Write a number from 30 to 700 watts.",
        "  athlete.yaml, line 3: unknown key 'availabilty'. Did you mean availability?",
        "  athlete.yaml, line 6: strength.available_equipment: 'dumbell' is not known. "
        "Did you mean dumbbell?",
        "  athlete.yaml, line 7: unknown key 'ftp'. Did you mean to indent it under thresholds?",
        "  athlete.yaml, line 8: events: this has no date. Add one.",
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("availability:\n  tue: 60\n  Tuesday: 90", "line 3: availability: Tuesday is given twice"),
        ("id: a\nid: b", "line 2: id is given twice, first on line 1"),
        ("thresholds:\n  lthr: 190\n  max_hr: 180", "line 2: thresholds.lthr: 190 must be below"),
        ("thresholds: {ftp: 3.5 W/kg}", "not a number of watts"),
        ("thresholds: {ftp:250}", "Put a space after the colon"),
        ("cycling: {rides_per_week: 3.5}", "not a whole number"),
        ("id: ../../etc", "cannot be an id"),
        ("id: [a, b]", "takes one value"),
        ("- id: a", "takes `key: value` lines"),
        ("id: a\nevents: [{date: 2027-02-30}]", "line 2: events.date: '2027-02-30' is not a date"),
        ("id: a\ninjuries: [knee\nunits: metric\n", "line 2: this is not valid YAML"),
        ("cycling:\n\tmode: hr\n  level: elite", "Line 2 is indented with a tab"),
        ("id: a\n---\nid: b", "line 3: a second document"),
        ("id: a\nunits: \x1b\n" + "# a comment\n" * 10, "line 2: delete the control character"),
    ],
)
def test_a_fault_names_its_cause(text, expected):
    assert expected in faults(text)


@pytest.mark.parametrize(
    "text",
    ["intervals: {api_key: s3cr3t}", "intervals: {athlete_id: s3cr3t}", "api_key: s3cr3t: x"],
)
def test_a_pasted_key_is_never_repeated(text):
    assert "s3cr3t" not in faults(text)


def test_an_alias_is_read_but_an_alias_bomb_is_refused():
    assert read("availability: {tue: &short 45, thu: *short}").availability.thu == 45
    levels = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12)]
    assert "counting aliases" in faults("\n".join(["a0: &a0 [x]", *levels]))


def test_oversized_and_deeply_nested_files_are_refused():
    assert "too large" in faults("#" * 200_000)
    assert "nested" in faults("events: " + "[" * 5000)


@settings(max_examples=150)
@given(
    st.integers(0, len(FULL)), st.integers(0, 9), st.text(" \n\t:,-[]{}&*!|>'\"#?0é", max_size=4)
)
def test_any_slip_of_the_keyboard_gives_a_profile_or_a_message(at, cut, typed):
    try:
        outcome = read(FULL[:at] + typed + FULL[at + cut :])
    except InputError as error:
        outcome = str(error)
    assert isinstance(outcome, Profile) or outcome.startswith("athlete.yaml")
