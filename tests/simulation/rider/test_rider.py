"""The hidden rider must be able to tell a good plan from a bad one."""

import statistics
from random import Random

import pytest

from engine.simulation.rider.body import Body
from engine.simulation.rider.legs import FTP_HELD_S, Pedalling
from engine.simulation.rider.mornings import Sleeper
from engine.simulation.rider.outings import follow, roam
from engine.simulation.rider.responses import ResponseKind
from engine.simulation.steps import read_efforts

EVERY_RESPONSE = pytest.mark.parametrize("kind", ResponseKind)
THRESHOLD = read_efforts("- 15m 60%\n\n2x\n- 20m 95%\n- 5m 50%\n\n- 20m 55%")
EASY_HOUR, THRESHOLD_WORK = Pedalling(3600, 165), Pedalling(1800, 238)


def rider(seed=0, kind=ResponseKind.FITNESS_AND_FATIGUE):
    return Body(Random(seed), ftp=250, lthr=165, usual_effort=0.4, kind=kind)


def after(weeks, week, kind):
    """`week` gives each weekday's ride."""
    body = rider(kind=kind)
    for day in range(7 * weeks):
        body.absorb(week.get(day % 7, ()))
        body.sleep()
    return body


@pytest.mark.parametrize("seed", range(5))
def test_true_ftp_is_what_fresh_legs_hold_and_the_curve_is_a_riders(seed):
    legs = rider(seed).legs
    five, twenty, held, four_hours = map(legs.most_watts, (300, 1200, FTP_HELD_S, 14_400))
    assert held == pytest.approx(250, abs=1)
    assert 1.13 < five / held < 1.4
    assert 1.03 < twenty / held < 1.1
    assert 0.7 < four_hours / held < 0.88


def test_intervals_are_finished_on_the_right_ftp_and_abandoned_on_one_far_too_high():
    right, high = (follow(rider(), Random(0), THRESHOLD, ftp, indoor=True) for ftp in (250, 290))
    assert (right.efforts_given_up, right.seconds) == (0, 85 * 60)
    assert high.efforts_given_up == 2
    assert high.seconds < right.seconds


def test_effort_is_rated_by_true_strain_whatever_the_percentages_say():
    def usual_rpe(device_ftp):
        rides = (follow(rider(n), Random(0), THRESHOLD, device_ftp, indoor=True) for n in range(9))
        return statistics.mean(ride.rpe for ride in rides)

    assert usual_rpe(200) + 2 < usual_rpe(250) < usual_rpe(275) - 1


def test_an_all_out_effort_follows_the_legs_and_not_the_target():
    test = read_efforts("- 10m 55%\n- All out 20m 100%")
    low, high = (follow(rider(), Random(0), test, ftp, indoor=True) for ftp in (200, 300))
    assert low.parts[-1].watts == pytest.approx(high.parts[-1].watts, rel=0.02)
    assert 250 < low.parts[-1].watts < 275


def test_a_free_ride_lasts_as_asked_and_a_race_is_harder_than_a_spin():
    spin, race = (roam(rider(), Random(0), 5400, strain) for strain in (0.6, 0.97))
    assert spin.seconds == race.seconds == 5400
    assert spin.rpe + 4 < race.rpe


@EVERY_RESPONSE
def test_ftp_follows_the_training_done(kind):
    more = {1: [EASY_HOUR, THRESHOLD_WORK], 3: [EASY_HOUR, THRESHOLD_WORK], 5: [EASY_HOUR] * 4}
    assert after(12, more | {6: [EASY_HOUR] * 3}, kind).ftp > 255
    assert after(12, {}, kind).ftp < 237


@EVERY_RESPONSE
def test_a_sudden_hard_fortnight_leaves_legs_that_fail_what_they_could_do(kind):
    body = after(2, dict.fromkeys(range(7), [EASY_HOUR] * 2 + [THRESHOLD_WORK] * 2), kind)
    assert body.tiredness > 1
    assert body.legs.most_watts(FTP_HELD_S) < 0.96 * body.ftp


def test_surges_grow_the_reserve_and_long_rides_durability():
    kind = ResponseKind.TWO_SYSTEMS
    surges = after(8, dict.fromkeys((1, 3), [Pedalling(30, 450)] * 12), kind).legs
    hours = after(8, {5: [EASY_HOUR] * 5}, kind).legs
    assert surges.reserve_j > 1.05 * hours.reserve_j
    assert hours.loss_an_hour < 0.85 * surges.loss_an_hour


def test_mornings_are_noisy_and_illness_shows_in_them():
    sleeper = Sleeper(Random(1), resting_hr=50)
    well, ill = (
        list(filter(None, (sleeper.wake(0, is_ill=is_ill) for _ in range(200))))
        for is_ill in (False, True)
    )
    hrv = [morning.hrv for morning in well]
    assert 0.08 < statistics.stdev(hrv) / statistics.mean(hrv) < 0.26
    assert statistics.correlation(hrv, [morning.resting_hr for morning in well]) < -0.1
    assert statistics.mean(morning.resting_hr for morning in ill) > 54
