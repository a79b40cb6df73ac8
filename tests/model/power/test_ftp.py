import pytest

from engine.athlete.profile import Profile, Thresholds
from engine.athlete.vocabulary import Mode
from engine.model.estimates import Source
from engine.model.power.decisions import Update
from engine.model.power.protocols import threshold_test
from engine.training.calendar import EntryKind
from engine.training.workout import Lap
from tests.model.riders import (
    THRESHOLD,
    TODAY,
    ago,
    done,
    effort,
    entry,
    laps_of,
    model_of,
    morning,
    planned,
    ridden,
    with_test,
)

ORDINARY = [effort(ago(days), 200 + days % 40) for days in range(3, 120, 3)]


def eftp(watts_at):
    return [morning(ago(days), eftp=watts_at(days)) for days in range(70)]


def key_rides(laps, rpe, days=(3, 7, 10, 14, 17, 21)):
    return {
        "workouts": [ridden(ago(each), laps, rpe=rpe) for each in days],
        "sessions": [planned(ago(each), THRESHOLD) for each in days],
    }


GAVE_OUT = [*laps_of(THRESHOLD)[:5], Lap(duration_s=240, watts=240), Lap(duration_s=600, watts=120)]


def test_rides_that_were_not_all_out_never_lower_it():
    model = model_of(ORDINARY)
    assert (model.ftp.value, model.ftp.source) == (250, Source.ACCOUNT)
    assert model.ftp_verdict().update is Update.KEEP


def test_a_hard_ordinary_ride_raises_it():
    model = model_of([*ORDINARY, effort(ago(4), 290)])
    assert 250 < model.ftp.low <= model.ftp.value <= 276 < model.ftp.high
    assert (model.ftp.source, model.ftp.date) == (Source.HISTORY, ago(4))
    assert model.ftp_rests_on == ("290 W for 20 minutes on Thu 25 Feb",)


def test_a_strong_three_minutes_is_not_taken_for_ftp():
    assert model_of([effort(ago(4), 355, seconds=180)]).ftp.value == 250


def test_an_eftp_of_270_is_noticed():
    model = model_of(ORDINARY, wellness=eftp(lambda _: 270))
    assert model.ftp.source is Source.EFTP
    assert 262 <= model.ftp_verdict().to <= 270


def test_an_eftp_that_holds_well_under_the_setting_lowers_it():
    assert model_of(ftp=300, wellness=eftp(lambda _: 255)).ftp.value < 280


def test_an_eftp_that_sinks_for_want_of_efforts_does_not():
    assert model_of(wellness=eftp(lambda days: 215 + days / 2)).ftp.value == 250


def test_nor_does_one_that_our_own_workouts_set():
    sessions = [planned(ago(days), THRESHOLD) for days in (5, 12)]
    assert model_of(wellness=eftp(lambda _: 225), sessions=sessions).ftp.value == 250


@pytest.mark.parametrize(
    "watts_at",
    [
        lambda days: 400 if days < 2 else 250,
        lambda days: 275 + 1.5 * days if days < 40 else 250,
        lambda days: 120 if days < 20 else 250,
        lambda days: 400 if days > 66 else 250,
    ],
    ids=["spike", "spike that sinks", "collapse", "spike at the start"],
)
def test_a_wild_eftp_moves_nothing(watts_at):
    assert model_of(ORDINARY, wellness=eftp(watts_at)).ftp.value == 250


@pytest.mark.parametrize("days", [[2], [1, 2, 4, 5, 8]], ids=["one ride", "a week"])
@pytest.mark.parametrize("watts", [330, 520, 2600])
def test_a_meter_that_reads_high_moves_nothing(days, watts):
    model = model_of([*ORDINARY, *(effort(ago(each), watts) for each in days)])
    assert model.ftp == model_of(ORDINARY).ftp
    assert "Sat 27 Feb" in model.unknowns[0]


def test_a_small_spike_is_given_away_by_the_heart():
    def ride(days, watts):
        measured = {"average_watts": watts, "average_hr": 135, "best_watts": {1200: watts + 20}}
        return done(ago(days), measured=measured)

    usual = [ride(days, 180) for days in range(3, 30, 3)]
    assert model_of([*usual, ride(1, 275)]).ftp.value == 250


@pytest.mark.parametrize(("beats", "believed"), [(155, True), (130, False)])
def test_a_test_far_above_the_setting_is_believed_if_the_heart_rose_too(beats, believed):
    usual = [
        done(ago(days), measured={"average_watts": 140, "average_hr": 130}) for days in range(5, 12)
    ]
    records = with_test(330, workouts=usual)
    test = records["workouts"].pop()
    records["workouts"].append(test.but(measured=test.measured.but(average_hr=beats)))
    assert (model_of(**records).ftp.value > 305) is believed


def test_a_leap_that_other_weeks_bear_out_is_believed():
    assert model_of([effort(ago(days), 340) for days in (2, 16, 30)]).ftp.value > 310


def test_a_meter_that_reads_half_moves_nothing():
    halved = key_rides(laps_of(THRESHOLD, ftp=125), rpe=9)
    assert model_of(**halved).ftp.value == 250
    assert model_of(**with_test(130, workouts=ORDINARY)).ftp.value == 250


@pytest.mark.parametrize(("watts", "ftp"), [(292, 277), (238, 226)])
def test_a_test_settles_it(watts, ftp):
    found = model_of(**with_test(watts)).ftp
    assert found.value == pytest.approx(ftp, rel=0.012)
    assert (found.source, found.date) == (Source.TEST, ago(3))
    assert found.spread < 0.03


def test_a_test_outranks_the_eftp_before_it():
    model = model_of(**with_test(250), wellness=eftp(lambda _: 275))
    assert model.ftp == model_of(**with_test(250)).ftp


def test_a_poor_test_just_after_illness_says_nothing():
    sick = entry(EntryKind.SICK, ago(10), ago(6))
    assert model_of(**with_test(225), entries=[sick]).ftp.value == 250


def test_key_rides_that_fail_bound_it_from_above():
    model = model_of(**key_rides(GAVE_OUT, rpe=10))
    assert model.ftp.high < 250
    assert model.ftp_verdict().to < 240


def test_one_bad_day_or_rides_stopped_by_the_clock_do_not():
    assert model_of(**key_rides(GAVE_OUT, rpe=10, days=[3])).ftp_verdict().update is Update.KEEP
    assert model_of(**key_rides(GAVE_OUT, rpe=6)).ftp.value == 250
    assert model_of(**key_rides(laps_of(THRESHOLD)[:5], rpe=None)).ftp.value == 250


def test_key_rides_that_feel_easy_raise_it():
    assert model_of(**key_rides(laps_of(THRESHOLD), rpe=4)).ftp_verdict().to == 268
    assert model_of(**key_rides(laps_of(THRESHOLD), rpe=8)).ftp_verdict().update is Update.KEEP


def test_many_races_cap_it_but_one_does_not():
    races = [effort(ago(days), 228, race=True) for days in range(2, 60, 7)]
    assert model_of(races).ftp.value < 235
    assert model_of(races[:1]).ftp_verdict().update is Update.KEEP


def test_the_range_widens_with_time_and_the_figure_falls_with_fitness():
    fresh, old = (model_of(**with_test(290, days=days)).ftp for days in (3, 120))
    assert old.spread > 1.5 * fresh.spread
    idle = [morning(ago(120), ctl=70), morning(ago(1), ctl=15)]
    assert model_of(**with_test(290, days=120), wellness=idle).ftp.value < 0.93 * old.value


def test_ftp_over_time_knows_only_what_was_known_then():
    first, second = with_test(250, days=100), with_test(285, days=10)
    model = model_of(**{kind: first[kind] + second[kind] for kind in first})
    points = dict(model.ftp_over_time())
    assert list(points) == [ago(84), ago(56), ago(28), TODAY]
    assert points[ago(28)].value < 245 < 260 < points[TODAY].value == model.ftp.value


def test_the_curve_shows_what_was_seen_and_fills_in_the_rest():
    bests = {5: 2400, 180: 345, 300: 310, 720: 275, 1200: 200}
    model = model_of([done(ago(5), measured={"best_watts": bests})])
    curve = {point.seconds: point for point in model.curve}
    assert (curve[180].seen, curve[180].estimate.source) == (345, Source.HISTORY)
    assert (curve[1200].seen, curve[1200].estimate.source) == (200, Source.PRIOR)
    assert curve[5].seen is None
    values = [point.estimate.value for point in model.curve]
    assert values == sorted(values, reverse=True)
    assert model.w_prime.value == pytest.approx(17_200, abs=300)


def test_a_stated_w_prime_beats_the_service_which_beats_the_prior():
    rows = [morning(ago(1), w_prime_j=15_000)]
    stated = Profile(thresholds=Thresholds(w_prime=22_000))
    assert model_of(profile=stated, wellness=rows).w_prime.value == 22_000
    assert model_of(wellness=rows).w_prime.value == 15_000
    assert (model_of().w_prime.value, model_of().w_prime.source) == (20_000, Source.PRIOR)


def test_a_test_without_a_recording_is_no_evidence():
    session = planned(ago(3), threshold_test(Mode.POWER))
    assert model_of([done(ago(3), plan_id=session.id)], sessions=[session]).ftp == model_of().ftp
