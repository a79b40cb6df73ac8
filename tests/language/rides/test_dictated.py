import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.athlete.profile import Thresholds
from engine.athlete.vocabulary import Level, Mode
from engine.cycling.efforts import rests_s, rides_hard, work_of
from engine.cycling.load import ride_load
from engine.cycling.request import ImpossibleRideError, RideRequest
from engine.cycling.validator.rules import validate
from engine.cycling.zones import Zone
from engine.language.rides.answers import unmet
from engine.language.rides.dictated import Layout, dictated, layout_of, sized
from engine.language.rides.parser import parse
from engine.language.rides.reading import Detail, Language, Style

KNOWN = Thresholds(ftp=250, lthr=165)


def ridden(text, thresholds=KNOWN, seed=0):
    """The ride for a sentence, and what it leaves out."""
    reading = parse(text)
    asked = reading.model_dump(include=set(RideRequest.model_fields), exclude_none=True)
    request = RideRequest(**asked, thresholds=thresholds, seed=seed)
    layout, unused = layout_of(reading, request)
    layout = layout or Layout()
    ride = dictated(layout, sized(layout, request))
    return ride, [*unused, *layout.unmet_by(ride)]


def test_count_length_rest_intensity_and_cadence_are_ridden_as_spelt():
    ride, left_out = ridden("3x10 at 96% and 85 rpm with 90 sec rest")
    work = [(s.duration_s, s.mid_pct, s.cadence_rpm) for s in work_of(ride).in_zone]
    assert (work, rests_s(ride), left_out) == ([(600, 96, (80, 90))] * 3, [90, 90], [])


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("4x8 vo2", "VO2max 4×8"),
        ("3x12 over-unders", "Threshold 3×12 over-unders"),
        ("3x13x30/15", "VO2max 3×13×30/15"),
        ("vo2 with 3 minute efforts, 1h", "VO2max 5×3"),
        ("1h 6 sprints", "Sprints 6×15s"),
        ("steady z2 3 hours", "Endurance 3h steady"),
    ],
)
def test_a_set_that_riders_know_by_name_is_built(text, name):
    ride, left_out = ridden(text)
    assert (ride.name, left_out) == (name, [])


@pytest.mark.parametrize(("text", "pct"), [("tempo 1h at 200w", 80), ("z2 2h at 140 bpm", 85)])
def test_watts_and_beats_become_shares_of_a_known_threshold(text, pct):
    ride, left_out = ridden(text)
    assert ({step.mid_pct for step in work_of(ride).in_zone}, left_out) == ({pct}, [])
    assert ridden(text, Thresholds())[1] in ([Detail.WATTS], [Detail.PULSE])


def test_a_style_that_is_ruled_out_is_never_ridden():
    names = {ridden("threshold 1h, no over-unders", seed=seed)[0].name for seed in range(4)}
    assert not any("over-unders" in name or "criss-cross" in name for name in names)


def test_a_limit_on_load_is_a_limit_and_not_a_target():
    loads = [ride_load(ridden(f"tempo 90 min under {n} tss")[0], KNOWN).tss for n in (70, 200)]
    assert loads[0] <= 70 < loads[1] < 100


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("zone", [zone for zone in Zone if not zone.is_easy])
def test_a_touch_of_a_harder_zone_leaves_an_endurance_ride_easy(zone, mode):
    for minutes in (45, 50, 240):
        layout, request = Layout(touch=zone), RideRequest(zone=Zone.ENDURANCE, mode=mode)
        ride = dictated(layout, request.but(minutes=minutes))
        assert work_of(ride).elsewhere
        assert not rides_hard(ride.steps, mode)


@pytest.mark.parametrize(
    ("text", "detail"),
    [
        ("3x10 sweet spot over-unders", Detail.STYLE),
        ("endurance 3x20, 90 min", Detail.INTERVALS),
        ("endurance with 2 min rest, 1h", Detail.REST),
        ("threshold at 85%, 1h", Detail.INTENSITY),
        ("2x20 threshold at 95%, 70 min, 90 tss", Detail.INTENSITY),
        ("endurance 1h at 70% max hr", Detail.MAX_HR_SHARE),
        ("50 km de fondo en 2 horas", Detail.DISTANCE),
        ("z2 2h, keep it under 180w", Detail.CEILING),
        ("endurance 30 min with sprints", Detail.TOUCH),
    ],
)
def test_what_a_ride_cannot_hold_is_told(text, detail):
    assert ridden(text)[1] == [detail]


def test_every_detail_is_told_in_both_languages():
    assert len({unmet(d, language) for d in Detail for language in Language}) == 2 * len(Detail)


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("999999x999999 tempo", "intervals_too_long"),
        ("300x10s sprints", "intervals_too_small"),
        ("3x20 threshold in 45 min", "intervals_do_not_fit"),
        ("tempo 1h at 300 rpm", "cadence"),
    ],
)
def test_intervals_that_cannot_be_ridden_are_refused(text, rule):
    with pytest.raises(ImpossibleRideError) as refused:
        ridden(text)
    assert refused.value.rule == rule


def sometimes(strategy):
    return st.none() | st.none() | strategy


layouts = st.builds(
    Layout,
    repeats=sometimes(st.integers(-1, 14)),
    effort_s=sometimes(st.sampled_from([0, 10, 30, 45, 60, 180, 480, 600, 720, 1200])),
    rest_s=sometimes(st.sampled_from([0, 15, 120, 600])),
    pct=sometimes(st.integers(0, 200)),
    cadence_rpm=sometimes(st.integers(50, 120)),
    max_tss=sometimes(st.integers(0, 120)),
    style=sometimes(st.sampled_from(Style)),
    touch=sometimes(st.sampled_from(Zone)),
)
requests = st.builds(
    RideRequest,
    zone=st.sampled_from(Zone),
    mode=st.sampled_from(Mode),
    level=st.sampled_from(Level),
    minutes=st.sampled_from([None, 20, 45, 60, 120]),
    tss=sometimes(st.integers(30, 100)),
)


@settings(max_examples=40)
@given(layouts, requests)
def test_any_layout_gives_a_sound_ride_or_a_refusal(layout, request_):
    try:
        request = sized(layout, request_)
        ride = dictated(layout, request)
    except ImpossibleRideError:
        return
    assert validate(ride, request).errors == ()
    assert ride.duration_s == 60 * (request.minutes or ride.duration_s // 60)
