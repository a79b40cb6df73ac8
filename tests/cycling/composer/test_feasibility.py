import pytest

from engine.cycling.composer.compose import compose
from engine.cycling.composer.feasibility import settle
from engine.cycling.request import ImpossibleRideError, RideRequest


def refusal(**fields):
    with pytest.raises(ImpossibleRideError) as caught:
        settle(RideRequest(**fields))
    return caught.value


def test_tss_and_intensity_imply_the_length():
    assert settle(RideRequest(zone="endurance", tss=72, intensity_factor=0.6)).minutes == 120


@pytest.mark.parametrize(("most", "minutes"), [(45, 45), (300, 60)])
def test_a_maximum_only_caps_the_usual_length(most, minutes):
    assert settle(RideRequest(zone="threshold", max_minutes=most)).minutes == minutes


@pytest.mark.parametrize(
    ("fields", "rule"),
    [
        ({"minutes": 0}, "minutes_out_of_range"),
        ({"minutes": 10**9}, "minutes_out_of_range"),
        ({"tss": -5}, "tss_out_of_range"),
        ({"minutes": 90, "max_minutes": 60}, "over_maximum"),
        ({"minutes": 60, "tss": 90, "intensity_factor": 0.75}, "targets_disagree"),
        ({"max_minutes": 60, "tss": 90, "intensity_factor": 0.75}, "needs_more_time"),
        ({"minutes": 60, "intensity_factor": 0.5}, "intensity_out_of_reach"),
        ({"minutes": 60, "intensity_factor": 0.95, "mode": "hr"}, "intensity_out_of_reach"),
        ({"minutes": 300, "work_minutes": 200}, "too_much_work"),
        ({"minutes": 60, "openers": True}, "openers_zone"),
    ],
)
def test_a_conflict_is_refused_by_name(fields, rule):
    assert refusal(zone="tempo", **fields).rule == rule


@pytest.mark.parametrize(
    "fields",
    [
        {"zone": "tempo", "minutes": 20, "tss": 100},
        {"zone": "threshold", "minutes": 180, "tss": 70},
        {"zone": "vo2max", "minutes": 10},
        {"zone": "tempo", "minutes": 30, "warmup_minutes": 40},
        {"zone": "threshold", "minutes": 45, "work_minutes": 40},
    ],
)
def test_the_length_that_a_refusal_offers_really_works(fields):
    error = refusal(**fields)
    minutes = int(error.numbers["needed_minutes"])
    assert f"{minutes} min" in str(error)
    assert compose(RideRequest(**fields | {"minutes": minutes})).duration_s == minutes * 60


@pytest.mark.parametrize("mode", ["power", "hr"])
def test_the_loads_that_a_refusal_offers_really_work(mode):
    fields = {"zone": "sweet_spot", "minutes": 75, "mode": mode}
    numbers = refusal(tss=200, **fields).numbers
    for end in ("least", "most"):
        for target in (
            {"tss": numbers[f"{end}_tss"]},
            {"intensity_factor": numbers[f"{end}_intensity"]},
        ):
            assert compose(RideRequest(**fields, **target)).duration_s == 75 * 60
