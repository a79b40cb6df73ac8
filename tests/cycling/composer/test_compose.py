from itertools import product

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from engine.athlete.profile import Thresholds
from engine.athlete.vocabulary import Level, Mode
from engine.cycling.composer.compose import compose, refit
from engine.cycling.composer.dose import work_range, work_seconds
from engine.cycling.composer.feasibility import settle, tss_range
from engine.cycling.efforts import efforts, rests_s, rides_hard, work_of
from engine.cycling.load import ride_load, text_load
from engine.cycling.request import ImpossibleRideError, RideRequest
from engine.cycling.text.syntax import parse, render
from engine.cycling.validator.rules import validate
from engine.cycling.workout import Ride, seconds_of
from engine.cycling.zones import Zone
from tests.cycling.rides import ride

INTERVAL_ZONES = [zone for zone in Zone if not zone.is_easy]

requests = st.builds(
    RideRequest,
    zone=st.sampled_from(Zone),
    mode=st.sampled_from(Mode),
    level=st.sampled_from(Level),
    minutes=st.integers(20, 100) | st.integers(20, 360),
    seed=st.integers(0, 2**32),
    thresholds=st.builds(
        Thresholds,
        ftp=st.none() | st.integers(100, 420),
        lthr=st.just(165),
        max_hr=st.none() | st.integers(172, 200),
    ),
)


def composed(zone, minutes=60, **fields):
    return compose(RideRequest(zone=zone, minutes=minutes, **fields))


def feasible(request):
    try:
        return bool(settle(request))
    except ImpossibleRideError:
        return False


@settings(max_examples=400)
@given(requests, st.none() | st.integers(2, 40), st.none() | st.integers(1, 20))
def test_every_feasible_request_validates_fits_to_the_second_and_round_trips(request_, up, down):
    request = request_.but(warmup_minutes=up, cooldown_minutes=down)
    assume(not (up or down) or feasible(request))
    result = compose(request)
    text = render(result)
    assert validate(result, request).errors == ()
    assert result.duration_s == parse(text).duration_s == request.minutes * 60
    assert text_load(text, request.thresholds) == ride_load(result, request.thresholds)
    assert Ride.model_validate_json(result.model_dump_json()) == result == compose(request)


@settings(max_examples=250)
@given(requests, st.floats(0, 1))
def test_every_load_in_range_is_landed(request_, fraction):
    least, most = tss_range(request_)
    request = request_.but(tss=round(least + fraction * (most - least)))
    result = compose(request)
    assert abs(ride_load(result, request.thresholds).tss - request.tss) <= 2
    assert result.duration_s == request.minutes * 60


@settings(max_examples=200)
@given(requests, st.sampled_from(INTERVAL_ZONES), st.floats(0, 1))
def test_every_dose_in_range_is_met(request_, zone, fraction):
    least, most = work_range(zone, request_.minutes, request_.level)
    minutes = least + fraction * (most - least)
    result = compose(request_.but(zone=zone, work_minutes=minutes))
    assert work_seconds(result) / 60 == pytest.approx(minutes, rel=0.18)


@pytest.mark.parametrize(("level", "mode"), list(product(Level, Mode)))
def test_twelve_seeds_give_ten_different_threshold_sets(level, mode):
    rides = [composed(Zone.THRESHOLD, level=level, mode=mode, seed=seed) for seed in range(12)]
    assert len({result.main for result in rides}) >= 10


@pytest.mark.parametrize(
    ("zone", "least", "most"),
    [
        ("tempo", 40, 90),
        ("sweet_spot", 30, 60),
        ("threshold", 32, 40),
        ("vo2max", 8, 20),
        ("anaerobic", 4, 6),
    ],
)
def test_time_in_zone_is_what_coaches_prescribe(zone, least, most):
    for level, seed in product((Level.INTERMEDIATE, Level.ADVANCED), range(12)):
        assert least <= work_seconds(composed(zone, 90, level=level, seed=seed)) / 60 <= most


@pytest.mark.parametrize("zone", [Zone.TEMPO, Zone.SWEET_SPOT, Zone.THRESHOLD])
def test_a_beginner_rides_shorter_intervals(zone):
    def longest(level):
        rides = (composed(zone, 90, level=level, seed=seed) for seed in range(12))
        return [max(map(seconds_of, efforts(result))) for result in rides]

    assert max(longest(Level.BEGINNER)) <= min(longest(Level.ELITE))


def test_steps_are_round_and_rests_are_sound():
    for zone, seed in product(INTERVAL_ZONES[:4], range(15)):
        result = composed(zone, 75, seed=seed)
        assert all(
            step.duration_s % 5 == 0 and step.from_pct < step.to_pct
            for step in result.steps
            if not step.ramp
        )
        assert 120 <= max(rests_s(result), default=120) <= 480


@pytest.mark.parametrize("mode", Mode)
def test_endurance_stays_easy_at_any_length(mode):
    for minutes, level, seed in product((45, 90, 180, 360), Level, range(7)):
        result = composed(Zone.ENDURANCE, minutes, mode=mode, level=level, seed=seed)
        assert 0.59 <= ride_load(result, Thresholds()).intensity_factor <= 0.70
        assert all(step.to_pct - step.from_pct >= 6 for step in work_of(result).in_zone)


@pytest.mark.parametrize(("zone", "mode"), list(product(Zone, Mode)))
def test_only_the_hard_zones_give_hard_rides(zone, mode):
    for seed in range(8):
        assert rides_hard(composed(zone, 90, mode=mode, seed=seed).steps, mode) is zone.is_hard


@pytest.mark.parametrize(("minutes", "mode"), list(product((20, 30, 45, 90), Mode)))
def test_openers_touch_race_pace_and_are_not_a_hard_day(minutes, mode):
    result = composed(Zone.ENDURANCE, minutes, mode=mode, openers=True)
    assert result.name.startswith("Openers")
    assert max(step.mid_pct for step in result.steps) >= 100
    assert not rides_hard(result.steps, mode)


@pytest.mark.parametrize("style", [{}, {"plain": True}, {"gentle": True}])
def test_openers_of_every_style_and_length_are_easy_rides(style):
    for minutes, mode, outdoor in product(range(20, 65, 5), Mode, (False, True)):
        result = composed(
            Zone.ENDURANCE, minutes, mode=mode, outdoor=outdoor, openers=True, **style
        )
        assert not rides_hard(result.steps, mode)


def test_spare_time_is_ridden_as_endurance():
    last = composed(Zone.VO2MAX, 150).main[-1].steps[-1]
    assert last.duration_s > 3600
    assert 55 <= last.mid_pct < 75


@pytest.mark.parametrize("zone", [Zone.ENDURANCE, Zone.THRESHOLD, Zone.VO2MAX])
def test_recent_shapes_are_not_repeated(zone):
    recent = ()
    for _ in range(6):
        recent += (composed(zone, 75, recent=recent),)
    assert len({result.recipe.shape for result in recent}) == 6


def test_a_small_w_prime_gets_a_set_that_it_can_cover():
    thresholds = Thresholds(ftp=300, cp=290, w_prime=10_000)
    for seed in range(8):
        assert composed(Zone.VO2MAX, thresholds=thresholds, seed=seed).notes == ()


@pytest.mark.parametrize(
    "original", [composed(Zone.THRESHOLD, seed=1), ride()], ids=["ours", "theirs"]
)
def test_refitting_keeps_the_intervals(original):
    for minutes in (58, 75, 150):
        result = refit(original, RideRequest(zone=original.zone, minutes=minutes))
        assert (result.duration_s, result.name) == (minutes * 60, original.name)
        assert efforts(result) == efforts(original)
    with pytest.raises(ImpossibleRideError, match=r"need 5\d min"):
        refit(original, RideRequest(zone=original.zone, minutes=40))


def test_a_ride_too_short_for_its_zone_has_no_work_range():
    assert work_range(Zone.THRESHOLD, 15, Level.ELITE) is None


@pytest.mark.parametrize("zone", [Zone.ENDURANCE, Zone.SWEET_SPOT, Zone.NEUROMUSCULAR])
def test_sore_knees_are_spared_the_big_gear(zone):
    def grinds(**fields):
        steps = (s for seed in range(20) for s in composed(zone, 90, seed=seed, **fields).steps)
        return any("Big gear" in s.cue or min(s.cadence_rpm or (90,)) < 80 for s in steps)

    assert grinds()
    assert not grinds(spare_knees=True)


@pytest.mark.parametrize(
    ("zone", "minutes", "tss"),
    [
        (Zone.ENDURANCE, 60, 52),
        (Zone.ENDURANCE, 120, 107),
        (Zone.SWEET_SPOT, 90, 110),
        (Zone.THRESHOLD, 60, 85),
        (Zone.VO2MAX, 60, 85),
    ],
)
def test_a_stiff_but_reasonable_load_is_not_refused(zone, minutes, tss):
    request = RideRequest(zone=zone, minutes=minutes, tss=tss)
    assert abs(ride_load(compose(request), request.thresholds).tss - tss) <= 2


@pytest.mark.parametrize(
    ("zone", "shape", "least_pct"),
    [
        ("vo2max", "30_15", {30: 123}),
        ("anaerobic", "steady", {40: 153, 45: 150, 50: 148, 60: 144, 75: 139}),
    ],
)
def test_a_strong_riders_short_efforts_are_as_hard_as_they_can_be_finished(zone, shape, least_pct):
    rides = [composed(zone, 90, level="advanced", seed=seed) for seed in range(16)]
    rides = [result for result in rides if result.recipe.shape == shape]
    assert rides
    for result in rides:
        assert (result.notes, work_of(result).elsewhere) == ((), [])
        assert result.difficulty <= 9
        assert all(step.mid_pct >= least_pct[step.duration_s] for step in work_of(result).in_zone)


@pytest.mark.parametrize("zone", [Zone.ENDURANCE, Zone.TEMPO, Zone.SWEET_SPOT])
def test_a_beginners_cadence_drill_is_brief_and_modest(zone):
    for seed in range(12):
        ride = compose(RideRequest(zone=zone, minutes=60, level="beginner", seed=seed))
        drills = [step for block in ride.main for step in block.steps if step.cadence_rpm]
        assert all(step.duration_s <= 60 and step.cadence_rpm[1] <= 95 for step in drills)


def test_sweet_spot_on_the_road_stays_under_threshold():
    ride = compose(RideRequest(zone=Zone.SWEET_SPOT, work_minutes=28, outdoor=True, plain=True))
    assert max(step.to_pct for step in ride.steps) <= 95
