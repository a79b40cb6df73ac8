"""A key ride follows from what became of the last one."""

from dataclasses import replace

import pytest

from engine.cycling.composer.dose import work_seconds
from engine.cycling.composer.harder import step_faults
from engine.cycling.workout import Block, Step
from engine.cycling.zones import Zone
from engine.planning.doses import Move, dose_for
from engine.planning.fitness import Fitness
from engine.training.dates import DAY, WEEK
from engine.training.session import Status
from tests.planning.athletes import (
    MON,
    SUN,
    TUE,
    athlete,
    do_as_planned,
    entry,
    given,
    on,
    planned,
    settle,
    wellness,
    workout,
)

FIRST = planned(athlete())
KEY = on(FIRST, TUE)


def next_key(situation, monday=MON + WEEK):
    situation = planned(do_as_planned(situation, monday - DAY), monday)
    return next(p for p in situation.plans_in(monday) if p.ride and p.ride.zone is KEY.ride.zone)


def test_a_completed_ride_earns_the_next_step():
    key = next_key(FIRST)
    assert step_faults(KEY.ride, key.ride) == []
    assert f"next step from {KEY.name}: time in zone goes from" in key.description


@pytest.mark.parametrize(
    ("status", "done", "why"),
    [
        (Status.PARTIAL, {"tss": 40}, "cut short"),
        (Status.SKIPPED, {}, "missed"),
        (Status.UNKNOWN, {}, "no result is known"),
        (Status.COMPLETED, {"rpe": 9}, "you rated it 9 out of 10"),
        (Status.COMPLETED, {"zone_s": {"tempo": 4000, "sweet_spot": 1080}}, "reached 18 of its"),
    ],
)
def test_anything_less_holds_the_dose(status, done, why):
    key = next_key(settle(FIRST, KEY, status, **done))
    assert work_seconds(key.ride) == work_seconds(KEY.ride)
    assert why in key.reasons[1]


def test_two_misses_step_back():
    second = planned(do_as_planned(settle(FIRST, KEY, Status.SKIPPED), SUN), MON + WEEK)
    key = next_key(settle(second, on(second, TUE + WEEK), Status.PARTIAL), MON + 2 * WEEK)
    assert work_seconds(key.ride) < work_seconds(KEY.ride)
    assert "steps back" in key.reasons[1]


def test_a_break_steps_back():
    away = given(FIRST, entries=[entry("holiday", MON + WEEK, SUN + 2 * WEEK)])
    key = next_key(away, MON + 3 * WEEK)
    assert work_seconds(key.ride) < work_seconds(KEY.ride)
    assert "break" in key.reasons[1]


def test_a_strava_ride_whose_load_shows_in_ctl_earns_the_step():
    after = Fitness(MON, 45, 45).after(KEY.tss)
    rows = [wellness(MON, ctl=45, atl=45), wellness(TUE, ctl=after.ctl, atl=after.atl)]
    key = next_key(given(settle(FIRST, KEY, Status.UNKNOWN), wellness=rows))
    assert work_seconds(key.ride) > work_seconds(KEY.ride)


def with_ftp(ftp):
    thresholds = FIRST.profile.thresholds.but(ftp=ftp)
    return replace(FIRST, profile=FIRST.profile.but(thresholds=thresholds))


def test_the_more_ftp_rises_the_less_time_is_spent_in_the_zone():
    small, big = next_key(with_ftp(265)), next_key(with_ftp(290))
    assert work_seconds(big.ride) < work_seconds(small.ride) < work_seconds(KEY.ride)
    assert "new FTP of 265 W" in small.reasons[1]


def test_a_lower_ftp_holds_the_dose():
    key = next_key(with_ftp(235))
    assert work_seconds(key.ride) == work_seconds(KEY.ride)
    assert "from 250 to 235 W" in key.reasons[1]


def test_a_ride_rated_2_earns_a_bigger_step_than_one_rated_6():
    easy, usual = (next_key(settle(FIRST, KEY, rpe=rpe)) for rpe in (2, 6))
    assert step_faults(KEY.ride, usual.ride) == []
    assert work_seconds(easy.ride) > work_seconds(usual.ride)
    assert "a bigger step" in easy.reasons[1]
    assert "rated it only 2" in easy.reasons[1]


def test_a_failed_ride_steps_back():
    key = next_key(settle(FIRST, KEY, zone_s={"tempo": 4000, "sweet_spot": 300}))
    assert work_seconds(key.ride) < work_seconds(KEY.ride)
    assert "reached 5 of its" in key.reasons[1]


def test_an_unplanned_ride_in_the_zone_stands_in_for_a_missed_one():
    group_ride = workout(TUE + DAY, duration_s=5400, tss=80, zone_s={"sweet_spot": 3000})
    key = next_key(given(settle(FIRST, KEY, Status.SKIPPED), workouts=[group_ride]))
    assert work_seconds(key.ride) > work_seconds(KEY.ride)
    assert "did the work" in key.reasons[1]


def test_unplanned_rides_start_a_progression_higher():
    group_ride = workout(MON - 5 * DAY, duration_s=7200, tss=110, zone_s={"sweet_spot": 5400})
    week = planned(given(athlete(), workouts=[group_ride]))
    key = next(p for p in week.plans if p.ride and p.ride.zone is KEY.ride.zone)
    assert work_seconds(key.ride) > work_seconds(KEY.ride)


def test_over_unders_ridden_exactly_earn_the_step_though_the_overs_leave_the_zone():
    steps = (
        Step(duration_s=120, from_pct=85, to_pct=89),
        Step(duration_s=60, from_pct=98, to_pct=102),
    )
    key = KEY.but(ride=KEY.ride.but(main=(Block(steps=steps, times=10),), recipe=None))
    week = replace(FIRST, plans=tuple(key if plan is KEY else plan for plan in FIRST.plans))
    done = settle(week, key, zone_s={"tempo": 1200, "sweet_spot": 1200, "threshold": 600})
    assert dose_for(done, Zone.SWEET_SPOT, MON + WEEK).move is Move.ADVANCE


def test_a_dose_holds_after_illness():
    ill = given(do_as_planned(FIRST, SUN), entries=[entry("sick", SUN - DAY, SUN)])
    dose = dose_for(ill, KEY.ride.zone, MON + WEEK)
    assert (dose.move, dose.why) == (Move.HOLD, "you have been ill")
