from itertools import product

import pytest

from engine.athlete.profile import Thresholds
from engine.athlete.vocabulary import Level
from engine.cycling.composer.compose import compose, refit
from engine.cycling.composer.next_step import CeilingError
from engine.cycling.efforts import mean_pct, work_of
from engine.cycling.request import RideRequest
from engine.cycling.validator.rules import excesses
from engine.cycling.workout import seconds_of
from engine.cycling.zones import Zone
from tests.cycling.rides import repeat, ride, step

STRONG = Thresholds(ftp=250, cp=275, w_prime=30_000)
"""So that only the coach's limits bind."""


def over_unders(under):
    return ride(repeat(4, step(2, under), step(1, 107)))


def sweet_spot(pct):
    return ride(repeat(2, step(15, pct), step(5, 50)), zone=Zone.SWEET_SPOT)


def threshold(times, pct):
    return ride(repeat(times, step(10, pct), step(4, 50)))


@pytest.mark.parametrize(
    ("sound", "excessive", "rule"),
    [
        (over_unders(95), over_unders(96), "unders_too_hard"),
        (sweet_spot(94), sweet_spot(95), "sweet_spot_too_hard"),
        (threshold(3, 100), threshold(3, 101), "long_set_too_hard"),
        (threshold(2, 102), threshold(3, 102), "long_set_too_hard"),
    ],
)
def test_each_limit_holds_to_the_point_and_refitting_restores_it(sound, excessive, rule):
    request = RideRequest(minutes=75, thresholds=STRONG)
    assert excesses(sound, request) == ()
    assert [found.rule for found in excesses(excessive, request)] == [rule]
    assert excesses(refit(excessive, request), request) == ()
    assert work_of(refit(excessive, request, as_written=True)) == work_of(excessive)


@pytest.mark.parametrize(("zone", "most"), [(Zone.SWEET_SPOT, 94), (Zone.THRESHOLD, 100)])
def test_intensity_stops_creeping_at_the_ceiling(zone, most):
    for level, seed in product((Level.BEGINNER, Level.ADVANCED), range(6)):
        request = RideRequest(zone=zone, minutes=75, level=level, seed=seed, thresholds=STRONG)
        last = compose(request)
        with pytest.raises(CeilingError, match="retest your FTP"):  # noqa: PT012
            for _ in range(30):
                last = compose(request.but(follows=last))
        work = work_of(last).in_zone
        assert mean_pct(work) <= most + 0.05 or seconds_of(work) < 30 * 60
        if "unders" in last.name:
            assert min(each.mid_pct for each in work) <= 95
