"""A coach's method decides which key rides a week has, and on which days."""

from dataclasses import replace

import pytest

from engine.cycling.zones import Zone
from engine.training.session import Role
from tests.planning.athletes import MON, USUAL, athlete, notes, planned, with_role


def coached(**method):
    return athlete(cycling={**USUAL["cycling"], "method": method})


def key_zones(situation):
    return [plan.ride.zone for plan in situation.plans if plan.role is Role.KEY]


@pytest.mark.parametrize(
    ("method", "zones"),
    [
        ({"distribution": "polarized"}, {Zone.VO2MAX, Zone.THRESHOLD}),
        ({"distribution": "threshold"}, {Zone.THRESHOLD, Zone.SWEET_SPOT}),
        ({"excluded_zones": ["sweet_spot", "tempo"]}, {Zone.THRESHOLD, Zone.VO2MAX}),
    ],
)
def test_the_key_rides_are_in_the_methods_zones(method, zones):
    assert set(key_zones(planned(coached(**method), weeks=3))) == zones


@pytest.mark.parametrize("count", [0, 1])
def test_a_week_has_the_methods_number_of_key_rides(count):
    assert len(key_zones(planned(coached(key_rides=count)))) == count


def test_key_rides_fall_on_the_hard_days():
    week = planned(coached(hard_days=["wed", "sat"]))
    assert [plan.date.weekday() for plan in with_role(week, Role.KEY)] == [2, 5]


@pytest.mark.parametrize(
    ("method", "said"),
    [
        ({"hard_days": ["tue"], "key_rides": 2}, "your method keeps hard rides to Tue"),
        (
            {"distribution": "polarized", "excluded_zones": [z for z in Zone if z.is_hard]},
            "Your method has room for 0 of 1 key rides",
        ),
    ],
)
def test_a_method_that_cannot_be_met_is_named_and_the_week_is_planned(method, said):
    week = planned(coached(**method))
    assert said in notes(week)
    assert sum(bool(plan.ride) for plan in week.plans_in(MON)) == USUAL["cycling"]["rides_per_week"]


def test_a_distribution_with_no_zone_left_is_named_and_nothing_anaerobic_stands_in():
    method = {"distribution": "threshold", "excluded_zones": ["tempo", "sweet_spot", "threshold"]}
    week = planned(coached(**method))
    assert "threshold distribution cannot be met" in notes(week)
    assert key_zones(week) == [Zone.VO2MAX]


def test_mending_the_hard_days_mends_a_stored_week():
    before = planned(coached(hard_days=["mon"]))
    after = planned(replace(before, profile=coached(hard_days=["tue", "thu"]).profile))
    assert (len(key_zones(before)), len(key_zones(after))) == (0, 2)
    assert "keeps hard rides" not in notes(after)


def test_a_zone_that_is_excluded_later_leaves_the_stored_long_ride():
    def rider(**method):
        hours = {"tue": 60, "thu": 60, "sat": 120, "sun": 60}
        return athlete(availability=hours, strength=None, cycling={"method": method})

    before = planned(rider())
    after = planned(replace(before, profile=rider(excluded_zones=["tempo"]).profile))
    zones = [with_role(week, Role.LONG)[0].ride.zone for week in (before, after)]
    assert zones == [Zone.TEMPO, Zone.ENDURANCE]
