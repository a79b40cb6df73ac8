from itertools import pairwise, product

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from engine.athlete.profile import Thresholds
from engine.athlete.vocabulary import Level, Mode
from engine.cycling.composer.compose import compose, refit
from engine.cycling.composer.dose import work_range, work_seconds
from engine.cycling.composer.next_step import CeilingError
from engine.cycling.efforts import efforts, hard_steps, rides_hard
from engine.cycling.kinds import RideKind, race_pace_pct
from engine.cycling.progression import build_progression
from engine.cycling.request import ImpossibleRideError, RideRequest
from engine.cycling.text.syntax import parse, render
from engine.cycling.validator.rules import validate
from engine.cycling.workout import Ride, seconds_of
from engine.cycling.zones import Zone
from engine.delivery.recognition import recognise_ride

requests = st.builds(
    RideRequest,
    kind=st.sampled_from(RideKind),
    mode=st.sampled_from(Mode),
    level=st.sampled_from(Level),
    minutes=st.integers(45, 130) | st.integers(45, 360),
    work_minutes=st.none() | st.floats(0.1, 150),
    pace_pct=st.none() | st.integers(60, 140) | st.integers(60, 300),
    outdoor=st.booleans(),
    seed=st.integers(0, 99),
)


def composed(kind, minutes=90, **fields):
    return compose(RideRequest(kind=kind, minutes=minutes, **fields))


def ladder(kind, minutes, **fields):
    rides = [composed(kind, minutes, work_minutes=0.1, **fields)]
    with pytest.raises(CeilingError):  # noqa: PT012
        while len(rides) < 30:
            rides.append(composed(kind, minutes, follows=rides[-1], **fields))
    return rides


def read(ride, old="", new="", name=None, was=None):
    assert old in render(ride)
    return recognise_ride(name or ride.name, render(ride).replace(old, new), Thresholds(), was)


@settings(max_examples=200)
@given(requests)
def test_every_kind_validates_fits_is_within_reach_and_can_be_refitted(request_):
    try:
        ride = compose(request_)
    except ImpossibleRideError as error:
        assume(error.rule != "too_little_time")
        raise
    verdict = validate(ride, request_)
    assert (verdict.errors, verdict.excesses, ride.kind) == ((), (), request_.kind)
    assert ride.duration_s == parse(render(ride)).duration_s == 60 * request_.minutes
    assert ride.difficulty <= 9
    assert ride.zone.is_hard or not rides_hard(ride.steps, ride.mode)
    assert not (request_.outdoor and any(step.ramp for step in ride.steps))
    assert Ride.model_validate_json(ride.model_dump_json()) == ride
    longer = refit(ride, request_.but(minutes=request_.minutes + 25))
    assert (longer.name, work_seconds(longer)) == (ride.name, work_seconds(ride))


@pytest.mark.parametrize(("kind", "mode"), list(product(RideKind, Mode)))
def test_every_kind_steps_up_to_a_ceiling_in_a_fixed_time(kind, mode):
    doses_s = [work_seconds(ride) for ride in ladder(kind, 150, mode=mode)]
    assert len(doses_s) >= 2
    assert all(before < after <= 1.5 * before for before, after in pairwise(doses_s))


def test_a_capped_long_ride_goes_from_15_to_90_minutes_of_work_and_ends_hard():
    rides = ladder(RideKind.EVENT_PACE, 180, pace_pct=82)
    assert work_seconds(rides[0]) == 15 * 60
    assert work_seconds(rides[-1]) >= 90 * 60
    for ride in rides:
        *blocks, late = hard_steps(ride)
        assert ({step.mid_pct for step in blocks}, late.mid_pct) == ({82}, 95)
        assert seconds_of(ride.steps[ride.steps.index(late) :]) <= 30 * 60


def test_a_dose_is_reached_if_it_fits_and_is_cut_if_not():
    assert work_seconds(composed(RideKind.EVENT_PACE, 180, work_minutes=31)) == 36 * 60
    assert work_seconds(composed(RideKind.EVENT_PACE, 75, work_minutes=90)) == 42 * 60


def test_sprints_are_brief_and_a_criterium_keeps_its_jumps():
    for ride in ladder(RideKind.SPRINTS, 90, level=Level.ELITE):
        assert all(6 <= s.duration_s <= 15 and s.from_pct >= 150 for s in hard_steps(ride))
    race = composed(RideKind.CRITERIUM, work_minutes=40)
    assert sum(step.mid_pct >= 150 for step in hard_steps(race)) == 36  # and two attacks


def test_the_first_time_trial_fits_an_hour_and_less_is_refused():
    ride = composed(RideKind.TIME_TRIAL, 60, level=Level.BEGINNER)
    assert [seconds_of(effort) // 60 for effort in efforts(ride)] == [25, 15]
    with pytest.raises(ImpossibleRideError, match=r"at least 5[0-9] min"):
        composed(RideKind.TIME_TRIAL, 45)


@pytest.mark.parametrize("minutes", [2, 4, 9, 15])
def test_a_hill_climb_is_as_long_as_its_race(minutes):
    ride = composed(RideKind.HILL_CLIMB, pace_pct=race_pace_pct(minutes))
    first, *later = map(seconds_of, efforts(ride))
    assert first == 60 * minutes
    assert set(later) == {60 * 7 if minutes == 15 else first}  # half of a long one


@pytest.mark.parametrize("pace", [110, 130, 200])
def test_a_touch_is_never_a_hard_day(pace):
    for ride in ladder(RideKind.TOUCH, 45, pace_pct=pace):
        assert (ride.zone, rides_hard(ride.steps, ride.mode)) == (Zone.ENDURANCE, False)


def test_sore_knees_climb_at_any_cadence():
    assert any(step.cadence_rpm for step in composed(RideKind.CLIMBS).steps)
    assert not any(step.cadence_rpm for step in composed(RideKind.CLIMBS, spare_knees=True).steps)


def test_a_progression_of_a_kind_starts_low():
    series = build_progression(RideRequest(kind=RideKind.CLIMBS, minutes=75), 4)
    assert [ride.name[-4:] for ride in series.rides] == ["2×12", "2×15", "2×18", "2×20"]


@pytest.mark.parametrize(("kind", "mode"), list(product(RideKind, Mode)))
def test_a_kind_is_recognised_in_its_text_and_can_then_be_refitted(kind, mode):
    ride = composed(kind, 120, mode=mode)
    found = read(ride)
    assert (found.kind, found.zone) == (kind, ride.zone)
    assert hard_steps(refit(found, RideRequest(minutes=135))) == hard_steps(found)


def test_a_hand_edit_keeps_the_kind_only_while_the_steps_bear_it_out():
    ride = composed(RideKind.TIME_TRIAL, work_minutes=40)
    edited = read(ride, "25m", "28m", name="Tuesday", was=ride.kind)
    assert (edited.kind, work_seconds(edited)) == (RideKind.TIME_TRIAL, 43 * 60)
    assert work_seconds(composed(RideKind.TIME_TRIAL, follows=edited)) == 45 * 60
    assert read(ride, "25m", "12m").kind is None


@pytest.mark.parametrize("seed", range(4))
def test_an_easy_road_ride_is_one_steady_step(seed):
    ride = compose(RideRequest(zone=Zone.ENDURANCE, minutes=150, outdoor=True, seed=seed))
    assert [len(block.steps) for block in ride.main] == [1]


@pytest.mark.parametrize("kind", [RideKind.ROAD_RACE, RideKind.LONG_HILLS])
def test_a_road_racer_rides_hills_of_minutes_and_one_of_them_late(kind):
    for ride in ladder(kind, 180, level=Level.ELITE):
        hills = [n for n, s in enumerate(ride.steps) if s.mid_pct >= 100 and s.duration_s >= 180]
        assert len(hills) >= 2
        pieces = {(ride.steps[n].duration_s, ride.steps[n].mid_pct) for n in hills}
        assert pieces <= {(180, 110), (210, 110), (240, 108), (240, 106), (240, 101), (240, 100)}
        assert seconds_of(ride.steps[hills[-1] :]) <= 30 * 60


@pytest.mark.parametrize("minutes", [60, 75])
@pytest.mark.parametrize(
    ("zone", "least"), [(Zone.TEMPO, 10), (Zone.SWEET_SPOT, 12), (Zone.THRESHOLD, 12)]
)
def test_the_work_is_trimmed_before_the_warmup_is(zone, least, minutes):
    most = work_range(zone, minutes, Level.ELITE)[1]
    ride = compose(RideRequest(zone=zone, minutes=minutes, level=Level.ELITE, work_minutes=most))
    assert seconds_of(ride.warmup) >= 60 * least
    assert most >= 40


def test_an_elite_is_not_given_half_minute_efforts_at_vo2max():
    for seed in range(12):
        request = RideRequest(zone=Zone.VO2MAX, minutes=75, level=Level.ELITE, seed=seed)
        assert "/" not in compose(request).name


def test_a_time_trial_rehearsal_ends_at_the_power_of_race_day():
    ride = composed(RideKind.TIME_TRIAL, pace_pct=race_pace_pct(60))
    assert [(step.from_pct, step.to_pct) for step in hard_steps(ride)] == [(93, 99), (95, 101)]


@pytest.mark.parametrize("kind", [RideKind.EVENT_PACE, RideKind.LONG_TEMPO, RideKind.LONG_SURGES])
def test_the_blocks_of_a_long_ride_never_shrink_below_twenty_minutes(kind):
    request = RideRequest(kind=kind, minutes=300, level="elite")
    names = (compose(request.but(work_minutes=minutes)).name for minutes in range(20, 70, 4))
    lengths = [min(int(name.split("×")[1].split()[0]), 20) for name in names]
    assert lengths == sorted(lengths)


@pytest.mark.parametrize(("level", "pct"), [("intermediate", 62), ("advanced", 80)])
def test_a_strong_rider_floats_between_jumps(level, pct):
    ride = compose(RideRequest(kind=RideKind.SURGES, level=level, work_minutes=5))
    assert [step.mid_pct for step in ride.main[0].steps] == [160, pct]


def test_a_criterium_rehearsal_has_an_attack_and_faster_closing_laps():
    steps = {step.cue: step for step in compose(RideRequest(kind=RideKind.CRITERIUM)).steps}
    assert steps["Attack"].duration_s == 30
    assert steps["Move up"].mid_pct > steps["Hold the wheel"].mid_pct


def test_a_length_whose_warmup_leaves_no_room_is_refused_with_one_that_works():
    with pytest.raises(ImpossibleRideError, match="at least 47 min"):
        composed(RideKind.LONG_SURGES, 46)
