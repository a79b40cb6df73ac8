import math

import pytest

from engine.athlete.profile import Thresholds
from engine.cycling.critical_power import fit_efforts, fit_three_minute_test, lowest_balance
from engine.errors import InputError
from tests.cycling.rides import step

RIDER = Thresholds(ftp=250, cp=250, w_prime=20_000)


def test_two_efforts_fit_exactly():
    result = fit_efforts([(200, 350), (800, 275)])
    assert (result.cp, result.w_prime, result.findings) == (250, 20_000, ())


@pytest.mark.parametrize(
    ("efforts", "rule"),
    [
        ([(60, 500), (600, 280)], "effort_length"),
        ([(300, 320), (400, 300)], "similar_efforts"),
        ([(180, 380), (420, 260), (900, 275)], "poor_fit"),
        ([(180, 260), (720, 250)], "unusual_w_prime"),
    ],
)
def test_doubtful_efforts_are_flagged(efforts, rule):
    assert [finding.rule for finding in fit_efforts(efforts).findings] == [rule]


@pytest.mark.parametrize(
    "efforts", [[(180, 300)], [(180, 300), (180, 310)], [(180, 250), (720, 300)], [(0, 1), (9, 1)]]
)
def test_efforts_that_fit_nothing_are_refused(efforts):
    with pytest.raises(InputError):
        fit_efforts(efforts)


def test_a_three_minute_test_gives_its_plateau_and_the_work_above_it():
    result = fit_three_minute_test([650] * 30 + [350] * 60 + [250] * 90)
    assert (result.cp, result.w_prime, result.findings) == (250, 18_000, ())


def test_a_test_that_was_paced_or_still_falling_is_flagged():
    paced = fit_three_minute_test([320] * 120 + [300] * 30 + [270] * 30)
    assert [finding.rule for finding in paced.findings] == ["paced_test", "no_plateau"]


def test_w_prime_is_spent_above_cp_and_regained_below_it():
    effort = step(2, 120)  # 50 W over CP for 120 s
    assert lowest_balance([effort], RIDER) == pytest.approx(0.7)
    left_over = 0.3 * math.exp(-125 * 160 / 20_000)
    steps = [effort, step(160 / 60, 50), effort]
    assert lowest_balance(steps, RIDER) == pytest.approx(0.7 - left_over)
