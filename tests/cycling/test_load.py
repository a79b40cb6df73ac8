import json

import pytest

from engine.athlete.profile import Thresholds
from engine.cycling.load import ride_load, text_load, text_rides_hard
from engine.cycling.text.syntax import render
from tests.cycling.rides import hr_ride, repeat, ride, step

HEART = Thresholds(ftp=263, lthr=165, max_hr=185, resting_hr=50)


@pytest.mark.parametrize(("file", "count"), [("planned-loads", 101), ("planned-loads-more", 50)])
def test_every_load_captured_from_the_service_is_reproduced(reference_data, file, count):
    cases = json.loads((reference_data / f"{file}.json").read_text())
    loads = [text_load(case["text"], Thresholds(ftp=case["ftp"])).tss for case in cases]
    assert len(cases) == count
    assert loads == [case["load"] for case in cases]


@pytest.mark.parametrize("target", ["100%", "263w", "100% LTHR", "165bpm"])
def test_an_hour_at_threshold_scores_100(target):
    load = text_load(f"- 1h {target}", HEART)
    assert (load.tss, load.intensity_factor, load.approximate) == (100, 1, False)


def test_short_efforts_are_smoothed_over_30_seconds():
    load = text_load("10x\n- 30s 120%\n- 30s 50%", Thresholds(ftp=1000))
    assert load.intensity_factor == pytest.approx(0.9365, abs=0.001)


@pytest.mark.parametrize(("pct", "tss"), [(70, 23.5), (85, 51.1), (92, 70.1), (100, 100)])
def test_without_heart_rates_the_load_is_approximate(pct, tss):
    load = text_load(f"- 1h {pct}% LTHR", Thresholds())
    assert load.approximate
    assert load.tss == pytest.approx(tss, abs=0.6)


def test_a_guessed_maximum_does_not_flatten_the_top_zones():
    low, high = (text_load(f"- 20m {pct}% LTHR", Thresholds()).tss for pct in (109, 113))
    assert low < high


@pytest.mark.parametrize("example", [ride(), hr_ride(repeat(3, step(11, 97), step(4, 72)))])
def test_a_ride_and_its_text_have_the_same_load(example):
    assert ride_load(example, HEART) == text_load(render(example), HEART)


@pytest.mark.parametrize("text", ["", "Easy spin", "- 30m 200w", "- 99h 60%"])
def test_text_that_cannot_be_measured_has_no_load(text):
    assert text_load(text, Thresholds()) is None


@pytest.mark.parametrize(
    ("text", "hard"),
    [
        ("- 2h 82%", False),
        ("- 20m 90%", True),
        ("4x\n- 30s 350w\n- 3m 50%", True),
        ("3x\n- 1m 110%\n- 3m 60%", False),
        ("- 20m 99% LTHR", True),
        ("- 2h 85% LTHR", False),
    ],
)
def test_hard_riding_is_told_from_the_text(text, hard):
    assert text_rides_hard(text, HEART) is hard
