import datetime as dt

import pytest

from engine.athlete import words
from engine.athlete.synonyms import read_choice, read_equipment, read_muscles
from engine.athlete.vocabulary import BodyArea, Equipment, Mode, Muscle, Weekday
from engine.errors import InputError


@pytest.mark.parametrize(
    "typed",
    ["90", "90 min", "90m", "90'", "1h30", "1H30M", "1 hr 30 mins", "1.5h", "1,5 hours", "1:30",
     "01:30:00", "090", "90.0", "1 hour and 30 minutes"],
)  # fmt: skip
def test_an_hour_and_a_half_can_be_typed_many_ways(typed):
    assert words.read_minutes(typed) == 90


@pytest.mark.parametrize("typed", ["0", "rest", "Off", "no", "-", "0h"])
def test_a_day_off_is_no_minutes(typed):
    assert words.read_minutes(typed) == 0


@pytest.mark.parametrize("typed", ["", "-30", "soon", "60-90", "45:00", "5400", "9" * 400, "nan"])
def test_what_is_not_a_days_minutes_is_refused(typed):
    with pytest.raises(InputError):
        words.read_minutes(typed)


@pytest.mark.parametrize("typed", ["2", "1.5"])
def test_hours_without_their_unit_are_not_taken_for_minutes(typed):
    with pytest.raises(InputError, match=f"Did you mean {typed}h"):
        words.read_minutes(typed)


@pytest.mark.parametrize(
    "typed",
    ["2027-04-18", "2027-4-18", "2027/04/18", "18/04/2027", "04/18/2027", "18.04.2027",
     "18 April 2027", "April 18th, 2027", "18-Apr-2027", "2027-04-18T09:00:00+02:00"],
)  # fmt: skip
def test_a_date_with_one_reading_is_read(typed):
    assert words.read_date(typed) == dt.date(2027, 4, 18)


@pytest.mark.parametrize(
    "typed", ["April 2027", "18 April", "18/04/27", "2027-18-04", "2027-04-18 2027-04-19", "9" * 50]
)
def test_no_part_of_a_date_is_made_up_or_passed_over(typed):
    with pytest.raises(InputError, match="is not a date"):
        words.read_date(typed)


def test_a_date_with_two_readings_is_not_guessed():
    with pytest.raises(InputError, match="2027-01-02 or 2027-02-01"):
        words.read_date("01/02/2027")


@pytest.mark.parametrize("typed", ["20000", "20,000 J", "20 kJ", "20", "20.0kj"])
def test_w_prime_is_read_in_joules_or_kilojoules(typed):
    assert words.read_joules(typed) == 20_000


def test_a_time_zone_may_be_in_any_case():
    assert words.read_timezone("america/new york") == "America/New_York"


def test_a_city_suggests_its_time_zone_and_an_offset_does_not():
    with pytest.raises(InputError, match="Did you mean Europe/Madrid"):
        words.read_timezone("madrid")
    with pytest.raises(InputError, match="Write one like"):
        words.read_timezone("GMT+1")


@pytest.mark.parametrize("name", ["José M.", "../../etc", "李", "a" * 99, "a:b|c", "\udcff"])
def test_any_name_gives_an_id_that_is_safe_and_stable(name):
    id_ = words.safe_id(name)
    assert 0 < len(id_) <= 40
    assert set(id_) <= set("abcdefghijklmnopqrstuvwxyz0123456789-_")
    assert words.safe_id(id_) == id_


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("TUESDAY", Weekday.TUE),
        ("Thurs", Weekday.THU),
        ("Dumbbells", Equipment.DUMBBELL),
        ("pull-up bar", Equipment.PULL_UP_BAR),
        ("benches", Equipment.BENCH),
        ("knees", BodyArea.KNEE),
        ("left knee", BodyArea.KNEE),
        ("back pain", BodyArea.LOWER_BACK),
        ("Heart rate", Mode.HR),
        ("bicep", Muscle.BICEPS),
    ],
)
def test_everyday_words_name_the_vocabulary(typed, meant):
    assert read_choice(type(meant), typed) is meant


def test_some_words_stand_for_several_things_or_none():
    assert {Muscle.QUADS, Muscle.GLUTES} < set(read_muscles("Legs"))
    assert read_equipment("body weight") == ()
    assert read_equipment("full gym") == tuple(Equipment)
