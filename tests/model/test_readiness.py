from statistics import fmean

import pytest

from benchmarks.readiness import caught, eased, mornings, shuffled
from engine.model.readiness import Advice, readiness_on
from tests.model.riders import TODAY, ago, morning

USUAL = [
    morning(ago(days), hrv_rmssd_ms=52 + 4 * (days % 5), resting_hr=47 + days % 7, sleep_s=27_000)
    for days in range(2, 40)
]
FINE, POOR = {"hrv_rmssd_ms": 60, "resting_hr": 50}, {"hrv_rmssd_ms": 48, "resting_hr": 54}


def verdict(today, yesterday=FINE, usual=USUAL):
    return readiness_on([morning(TODAY, **today), morning(ago(1), **yesterday), *usual], TODAY)


def test_two_poor_mornings_ease_the_day_and_one_does_not():
    assert verdict(POOR, POOR)[:2] == (
        Advice.EASE,
        "your HRV is low with a raised resting heart rate",
    )
    assert verdict(POOR).advice is Advice.TRAIN


def test_one_wild_reading_decides_nothing():
    assert verdict({"hrv_rmssd_ms": 5, "resting_hr": 50}).advice is Advice.TRAIN
    assert verdict({"hrv_rmssd_ms": 60, "resting_hr": 140}).advice is Advice.TRAIN


def test_sdnn_is_never_held_against_an_rmssd_baseline():
    assert verdict({"hrv_sdnn_ms": 30}, {"hrv_sdnn_ms": 30}).advice is Advice.UNKNOWN


@pytest.mark.parametrize(
    ("told", "advice"),
    [
        ({"soreness": 3}, Advice.TRAIN),
        ({"sleep_s": 3 * 3600}, Advice.TRAIN),
        ({"soreness": 3, "fatigue": 3}, Advice.EASE),
        ({"fatigue": 3, "sleep_s": 5 * 3600}, Advice.EASE),
        ({"sleep_s": 3 * 3600, "sleep_quality": 4}, Advice.EASE),
        ({"soreness": 4}, Advice.EASE),
        ({"injury": 3}, Advice.EASE),
        ({"injury": 4}, Advice.REST),
        ({"soreness": 4, "fatigue": 4}, Advice.REST),
    ],
)
def test_what_the_athlete_says_counts_with_or_without_a_baseline(told, advice):
    assert verdict(FINE | told).advice is advice
    assert verdict(told, {}, usual=()).advice is advice


def test_a_rating_given_every_day_is_no_sign():
    always = [row.but(soreness=3, fatigue=3) for row in USUAL]
    assert verdict(FINE | {"soreness": 3, "fatigue": 3}, usual=always).advice is Advice.TRAIN


def test_a_morning_speaks_for_the_next_until_that_has_readings():
    rows = [*USUAL, morning(ago(1), fatigue=4), morning(TODAY, ctl=50)]
    assert readiness_on(rows, TODAY)[:3] == (
        Advice.EASE,
        "you rated your fatigue as extreme",
        ago(1),
    )
    assert readiness_on(rows, ago(-1)).advice is Advice.UNKNOWN
    assert readiness_on(rows, ago(2)).advice is Advice.TRAIN


def test_a_short_baseline_judges_nothing():
    assert verdict(POOR, POOR, USUAL[:13]).advice is Advice.UNKNOWN


def test_real_noise_is_seldom_eased_and_real_shifts_are_caught(reference_data):
    people = mornings(reference_data / "real")
    noise = [each for rows in people for seed in (0, 1) for each in eased(shuffled(rows, seed))]
    assert fmean(noise) <= 0.03
    assert fmean(each for rows in people for each in caught(rows)) >= 0.8
