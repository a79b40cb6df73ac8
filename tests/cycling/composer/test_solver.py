import pytest

from engine.athlete.profile import Thresholds
from engine.cycling.composer.solver import solve
from engine.cycling.load import ride_load
from engine.cycling.request import ImpossibleRideError, RideRequest
from engine.cycling.zones import Zone
from tests.cycling.rides import hr_ride, repeat, ride, step

BY_HR = hr_ride(repeat(3, step(11, 97), step(4, 72)))
LONG = ride(step(100, 62), step(100, 66), step(85, 64), zone=Zone.ENDURANCE, arrival=62)


def solved(example, **target):
    return solve(example, RideRequest(zone=example.zone, mode=example.mode, **target))


@pytest.mark.parametrize(
    ("example", "targets"),
    [(ride(), range(67, 83)), (BY_HR, range(61, 73)), (LONG, range(180, 240, 7))],
)
def test_the_target_is_landed_by_intensity_alone(example, targets):
    for tss in targets:
        result = solved(example, tss=tss)
        assert abs(ride_load(result, Thresholds()).tss - tss) <= 2
        assert [s.duration_s for s in result.steps] == [s.duration_s for s in example.steps]
        assert (result.warmup, result.cooldown) == (example.warmup, example.cooldown)


@pytest.mark.parametrize(("example", "intensity"), [(ride(), 0.9), (BY_HR, 0.84)])
def test_an_intensity_factor_is_landed_in_both_modes(example, intensity):
    result = solved(example, intensity_factor=intensity)
    assert ride_load(result, Thresholds()).intensity_factor == pytest.approx(intensity, abs=0.01)
    assert result.main[0].steps[1] == example.main[0].steps[1]


def test_tempo_is_never_pushed_into_sweet_spot():
    with pytest.raises(ImpossibleRideError) as refusal:
        solved(ride(step(45, 80), zone=Zone.TEMPO, arrival=75), tss=72)
    assert (refusal.value.rule, refusal.value.numbers["tss"]) == ("unreachable_load", 65)


def test_the_solved_ride_is_validated_again():
    with pytest.raises(ImpossibleRideError) as refusal:
        solved(ride(arrival=80), tss=80)
    assert refusal.value.rule == "hand_over"


def test_without_a_target_nothing_moves():
    assert solved(ride()) == ride()
