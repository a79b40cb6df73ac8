import pytest

from engine.intervals import wire
from engine.intervals.zones import zone_seconds

SEVEN = {"Z1": 10, "Z2": 20, "Z3": 30, "Z4": 40, "Z5": 50, "Z6": 60, "Z7": 70}


def ours(times, ends=None, **fields):
    zones = [{"id": name, "secs": seconds} for name, seconds in times.items()]
    fields |= {"icu_zone_times": zones, "icu_power_zones": ends}
    return zone_seconds(wire.Activity(id="i1", start_date_local="2027-01-05", **fields))


@pytest.mark.parametrize(
    "ends",
    [None, [55, 75, 90, 105, 120, 150, 999], [56, 76, 91, 106, 121, 151, 999], ["x"], [9, 1]],
)
def test_the_usual_seven_zones_are_ours(ends):
    assert list(ours(SEVEN, ends).values()) == list(SEVEN.values())


def test_three_zones_are_shared_out_by_their_own_edges():
    assert ours({"Z1": 3000, "Z2": 600, "Z3": 900}, [75, 105, 999]) == {
        "recovery": 1000,
        "endurance": 2000,
        "tempo": 300,
        "threshold": 300,
        "vo2max": 900,
    }


def test_an_extra_zone_does_not_shift_those_above_it():
    ends = [55, 75, 84, 95, 105, 120, 150, 999]
    assert ours({"Z5": 1200, "Z8": 20}, ends) == {"threshold": 1200, "neuromuscular": 20}


def test_only_the_part_of_a_wider_sweet_spot_that_is_ours_counts():
    assert ours({"SS": 2600}, icu_sweet_spot_min=71, icu_sweet_spot_max=97) == {"sweet_spot": 1300}


def test_three_zones_with_senseless_edges_are_not_guessed_at():
    assert ours({"Z1": 3000, "Z2": 600, "Z3": 900}, [75, "x", 999]) == {}
