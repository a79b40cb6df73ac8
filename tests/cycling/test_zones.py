import pytest

from engine.athlete.vocabulary import Mode
from engine.cycling.zones import Zone, band, rpe, target_range, zone_of


@pytest.mark.parametrize(
    ("pct", "zone"),
    [(54, "recovery"), (55, "endurance"), (75, "tempo"), (90, "sweet_spot"), (105, "vo2max")],
)
def test_a_zone_includes_its_lower_bound(pct, zone):
    assert zone_of(pct, Mode.POWER) == zone


def test_a_ramp_spans_the_feel_of_both_ends():
    assert rpe(45, 75, Mode.POWER, ramp=True) == rpe(75, 45, Mode.POWER, ramp=True) == (1, 5)
    assert rpe(45, 75, Mode.POWER) == (2, 4)


@pytest.mark.parametrize("zone", [Zone.ENDURANCE, Zone.THRESHOLD, Zone.VO2MAX, Zone.ANAEROBIC])
def test_a_zone_feels_the_same_by_power_and_by_heart_rate(zone):
    assert rpe(*band(zone, Mode.HR), Mode.HR) == rpe(*band(zone, Mode.POWER), Mode.POWER)


def test_a_band_narrows_at_its_zones_edge_but_never_collapses():
    assert target_range(84, 3, Mode.POWER, Zone.TEMPO) == (82, 86)
    assert target_range(75, 3, Mode.POWER, Zone.TEMPO) == (74, 76)
