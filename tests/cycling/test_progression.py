from itertools import pairwise, product

import pytest

from engine.athlete.vocabulary import Level, Mode
from engine.cycling.composer.compose import compose
from engine.cycling.composer.dose import work_seconds
from engine.cycling.composer.harder import step_faults
from engine.cycling.composer.next_step import CeilingError
from engine.cycling.progression import build_progression
from engine.cycling.request import ImpossibleRideError, RideRequest
from engine.cycling.workout import singly
from engine.cycling.zones import Zone
from tests.cycling.rides import repeat, ride, step


def intervals(times=3, minutes=10, pct=97, rest=4):
    return ride(repeat(times, step(minutes, pct), step(rest, 50)))


@pytest.mark.parametrize(
    "harder", [{"times": 4}, {"minutes": 12}, {"rest": 3}, {"pct": 99}, {"times": 2, "minutes": 15}]
)
def test_one_harder_variable_is_a_step(harder):
    assert step_faults(intervals(), intervals(**harder)) == []


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({}, "Nothing is harder"),
        ({"minutes": 12, "pct": 100}, "only one"),
        ({"minutes": 12, "pct": 93}, "easier"),
        ({"times": 5}, "too big"),
    ],
)
def test_anything_else_is_not(change, words):
    assert words in " ".join(step_faults(intervals(), intervals(**change)))


@pytest.mark.parametrize(("zone", "mode"), list(product(list(Zone)[1:], Mode)))
def test_every_zone_progresses_for_four_sessions_within_its_time(zone, mode):
    for seed, level in enumerate(Level):
        request = RideRequest(
            zone=zone, mode=mode, level=level, minutes=60, max_minutes=90, seed=seed
        )
        result = build_progression(request, 4)
        assert (len(result.rides), len(result.changes), result.ceiling.rule) == (4, 3, "ceiling")
        assert result.rides[0].duration_s == 3600
        assert result.rides[-1].duration_s <= 90 * 60
        assert not any(step_faults(*pair) for pair in pairwise(result.rides))
        assert len({member.recipe.shape for member in result.rides}) == 1


def test_work_comes_first_and_intensity_last_until_the_ceiling():
    request = RideRequest(zone=Zone.SWEET_SPOT, minutes=60, max_minutes=60, work_minutes=24)
    result = build_progression(request, 20)
    assert (result.changes[0].rule, result.changes[-1].rule) == ("time_in_zone", "intensity")
    assert result.ceiling.rule == "ceiling_reached"
    assert result.ceiling.numbers["sessions"] == len(result.rides) < 20
    with pytest.raises(CeilingError):
        compose(request.but(follows=result.rides[-1]))


def test_without_a_maximum_the_rides_grow():
    rides = build_progression(RideRequest(zone=Zone.TEMPO, minutes=30), 6).rides
    assert rides[0].duration_s == 1800 < rides[-1].duration_s


OVER_UNDERS = repeat(4, step(2, 93), step(1, 106))
THEIRS = {
    "plain": intervals(),
    "ladder": ride(step(6, 99), step(4, 50), step(8, 98), step(4, 50), step(10, 97)),
    "over-unders": ride(OVER_UNDERS, step(5, 50), OVER_UNDERS, step(15, 65)),
    "one block": ride(
        repeat(1, step(10, 65), step(20, 80), step(9, 60)), zone=Zone.TEMPO, arrival=65
    ),
    "micro": ride(repeat(2, *(step(0.5, 116), step(0.5, 50)) * 9, step(4, 50)), zone=Zone.VO2MAX),
    "sprints": ride(repeat(5, step(0.25, 190, 20), step(5, 55)), zone=Zone.NEUROMUSCULAR),
    "endurance": ride(*singly(step(25, 62), step(20, 68)), zone=Zone.ENDURANCE, arrival=62),
}


@pytest.mark.parametrize("name", THEIRS)
def test_another_designers_ride_can_be_followed(name):
    first = THEIRS[name]
    second = compose(RideRequest(zone=first.zone, minutes=75, follows=first))
    third = compose(RideRequest(zone=first.zone, minutes=90, follows=second))
    assert step_faults(first, second) == step_faults(second, third) == []
    assert work_seconds(first) < work_seconds(second)


def test_a_bad_member_is_redesigned_alone():
    asked = []

    def design(request):
        asked.append(request)
        stuck = len(asked) == 3
        return request.follows if stuck else compose(request).but(designer="gemini")

    result = build_progression(RideRequest(zone=Zone.THRESHOLD, minutes=75), 4, design)
    assert len(asked) == 5
    assert asked[2].follows == asked[3].follows == result.rides[1]
    assert [member.designer for member in result.rides] == ["gemini"] * 4


def test_the_number_of_sessions_is_bounded():
    with pytest.raises(ImpossibleRideError, match="1 to 24"):
        build_progression(RideRequest(zone=Zone.TEMPO), 500)
