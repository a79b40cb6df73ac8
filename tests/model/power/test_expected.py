import math

import pytest

from benchmarks.expected_best import fit, origins, score
from engine.model.power import expected_best
from engine.model.power.expected import FITTED
from tests.model.riders import TODAY, ago

BESTS = [(ago(days), 300 - 8 * (days % 7)) for days in range(2, 360, 5)]
DAILY = [(ago(days), 30 if days <= 42 else 60) for days in range(1, 365)]


def test_it_lies_among_the_best_efforts_and_inside_its_range():
    watts, low, high = expected_best(BESTS, [], TODAY)
    assert 270 < low < watts < high < 335


def test_weekly_loads_in_any_unit_give_what_daily_ones_do():
    weekly = [(ago(days), 900 if days <= 42 else 1800) for days in range(7, 365, 7)]
    assert expected_best(BESTS, weekly, TODAY) == pytest.approx(expected_best(BESTS, DAILY, TODAY))


def test_training_less_than_usual_lowers_it():
    assert expected_best(BESTS, DAILY, TODAY).watts < expected_best(BESTS, [], TODAY).watts


@pytest.mark.parametrize("odd", [(ago(1), 900), (ago(1), 40), (ago(1), math.nan), (ago(-3), 350)])
def test_a_bad_meter_or_the_future_moves_nothing(odd):
    assert expected_best([odd, *BESTS], DAILY, TODAY) == expected_best(BESTS, DAILY, TODAY)


def test_one_old_effort_gives_a_wider_range_and_none_gives_nothing():
    thin, full = expected_best([(ago(500), 300)], [], TODAY), expected_best(BESTS, [], TODAY)
    assert thin.high / thin.low > 1.2 * full.high / full.low
    assert expected_best([], DAILY, TODAY) is None


def test_the_shipped_blend_is_the_fitted_one_and_beats_the_last_best(reference_data):
    every = origins(reference_data / "real")
    for fitted, shipped in zip(fit(every), FITTED, strict=True):
        assert fitted == pytest.approx(shipped, abs=0.002)
    error, baseline, inside = score(every)
    assert error < 0.9 * baseline
    assert 0.75 <= inside <= 0.85
