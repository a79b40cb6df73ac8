import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.athlete.profile import Thresholds
from engine.athlete.vocabulary import Level
from engine.cycling.capacity import capacity_of
from engine.cycling.composer.compose import compose
from engine.cycling.difficulty import difficulty, difficulty_word, within_reach
from engine.cycling.request import RideRequest
from engine.cycling.zones import Zone
from tests.cycling.rides import repeat, ride, step


def rider(curve=None, level=Level.INTERMEDIATE, **thresholds):
    return capacity_of(Thresholds(ftp=250, **thresholds), level, curve)


def test_w_prime_is_stated_or_read_from_the_curve_or_guessed():
    curve = {300: 310}  # 60 W over FTP, and 60 / (1/300 - 1/2700) is 20,250 J
    assert rider(curve, w_prime=15_000).joules_per_watt == 60
    assert rider(curve).joules_per_watt == pytest.approx(81)
    assert rider(curve).cp_pct == pytest.approx(97)
    assert rider().joules_per_watt == 60


def test_bests_that_were_never_all_out_lower_little():
    idle = rider({10: 300, 300: 200, 7200: 120})
    assert (idle.sprint_pct, idle.joules_per_watt, idle.fade) == (200, 45, rider().fade)


def test_all_that_a_rider_can_hold_scores_about_ten():
    assert difficulty(ride(step(45, 100)), rider()) == pytest.approx(10, abs=0.4)
    assert difficulty_word(difficulty(ride(step(60, 103)), rider())) == "beyond you"
    assert difficulty_word(difficulty(ride(step(45, 62), arrival=62), rider())) == "easy"


def test_the_same_ride_is_harder_for_the_rider_with_less():
    intervals, long = ride(repeat(5, step(4, 112), step(4, 50))), ride(step(300, 68))
    assert difficulty(intervals, rider({240: 300})) > difficulty(intervals, rider({240: 345})) + 1
    assert difficulty(long, rider(level=Level.BEGINNER)) > difficulty(long, rider({14_400: 220}))
    sprints = ride(repeat(5, step(0.2, 200), step(4, 50)))
    assert difficulty(sprints, rider({10: 520})) > difficulty(sprints, rider({10: 1000})) + 3


@given(st.integers(2, 6), st.integers(1, 20), st.integers(80, 130))
def test_more_is_never_easier_and_the_quick_check_agrees(times, minutes, pct):
    def one(times=times, minutes=minutes, pct=pct):
        return ride(repeat(times, step(minutes, pct), step(4, 50)))

    score = difficulty(one(), rider())
    for harder in (one(times=times + 1), one(minutes=minutes + 1), one(pct=pct + 1)):
        assert difficulty(harder, rider()) >= score
    assert within_reach(one(), rider()) is (score <= 9)


@settings(max_examples=150)
@given(
    st.sampled_from(Zone),
    st.sampled_from(Level),
    st.integers(30, 240),
    st.integers(45, 110),
    st.integers(0, 99),
)
def test_no_composed_ride_is_beyond_its_rider(zone, level, minutes, joules_per_watt, seed):
    capacity = rider(level=level, w_prime=250 * joules_per_watt)
    request = RideRequest(zone=zone, minutes=minutes, level=level, capacity=capacity, seed=seed)
    result = compose(request)
    assert result.difficulty == difficulty(result, capacity) <= 9
