"""Lines that once crashed the readers, or were misread without a word."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.athlete.vocabulary import Units
from engine.errors import InputError
from engine.language.log.rides import read_ride
from engine.language.log.sets import read_lifts

AMOUNTS = st.builds(
    "{}{}{}".format,
    st.sampled_from(["", "", "-", "+", "@", "3x"]),
    st.sampled_from(["0", "5", "0.5", "1,5", "1:75", "90", "٣", "9" * 45]),
    st.sampled_from(["", "s", "m", "min", "h", "kg", "km", "rpe", "rir", "tss", ","]),
)


@pytest.mark.parametrize(("line", "seconds"), [("l-sit 10s", 10), ("plank 0:05", 5)])
def test_a_single_short_hold_is_read(line, seconds):
    assert [lift.duration_s for lift in read_lifts(line, Units.METRIC)] == [seconds]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("plank -100h", "not a possible time"),
        ("carry 3x-40m", "not a possible time or distance"),
        ("plank 1:75", "'1:75' is not"),
        ("plank 0s", "duration must be greater than 0"),
        ("squat " + "9" * 45, "reps must be smaller"),
        ("squat 3x5 #\ud83d", "note holds a broken character"),
    ],
)
def test_an_impossible_set_is_refused_with_its_cause(line, cause):
    with pytest.raises(InputError, match=cause):
        read_lifts(line, Units.METRIC)


@pytest.mark.parametrize("line", ["ride 1,5h", "ride 90.2m", "ride 1h 30m", "ride 45km 90m"])
def test_the_time_of_a_ride_is_not_lost(line):
    assert read_ride(line).minutes == 90


@pytest.mark.parametrize("line", ["ride 1h 500m", "ride 40km 800m", "ride 1:75", "ride 100m100"])
def test_climbing_or_a_slip_is_not_taken_for_hours_of_riding(line):
    with pytest.raises(InputError, match="cannot be read"):
        read_ride(line)


@given(st.lists(AMOUNTS, min_size=1, max_size=3).map(" ".join))
def test_any_amounts_are_read_as_work_or_refused(amounts):
    with contextlib.suppress(InputError):
        for lift in read_lifts(f"squat {amounts}", Units.METRIC):
            assert (lift.reps, lift.duration_s, lift.distance_m) != (None, None, None)
    with contextlib.suppress(InputError):
        report = read_ride(f"ride 1h {amounts}")
        assert 60 <= report.minutes <= 48 * 60
