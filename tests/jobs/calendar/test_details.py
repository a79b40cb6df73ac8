"""Power, best efforts and laps: what is read, how seldom, and what a failure costs."""

import pytest

from engine.jobs.week.weekly import prepare_week
from engine.training.calendar import Account, Wellness
from engine.training.dates import DAY, WEEK
from engine.training.session import Role, Session
from engine.training.workout import Lap, Workout
from tests.jobs.calendar.rig import FRI, MON, SAT, SUN, THU, TUE, WED

BESTS = {5: 800, 60: 400, 1200: 250}
LAPS = [(600, 150, 120), (1200, 250, 160)]
CURVES, INTERVALS = "GET /activity-power-curves", "GET /intervals"


def asked(sam, route):
    return [request for request in sam.service.requests if request.route == route]


def measured(sam):
    (workout,) = sam.all(Workout)
    return workout.measured


def lap_watts(sam):
    return [lap.watts for lap in measured(sam).laps]


def test_a_key_ride_keeps_what_its_sensors_measured_and_is_read_once(sam):
    sam.plan(TUE, role=Role.KEY)
    figures = {"icu_average_watts": 200, "icu_weighted_avg_watts": 221, "average_heartrate": 141}
    sam.me.add_activity(TUE, bests=BESTS, laps=LAPS, decoupling=4.5, type="VirtualRide", **figures)
    sam.reconcile()
    assert sam.reconcile().records_written == 0
    ride, got = sam.all(Workout)[0], measured(sam)
    assert (ride.activity_type, ride.indoor, ride.commute, ride.race) == ("VirtualRide", 1, 0, 0)
    assert (got.ftp, got.average_watts, got.normalised_watts) == (250, 200, 221)
    assert (got.average_hr, got.decoupling_pct, got.best_watts) == (141, 4.5, BESTS)
    assert got.laps[1] == Lap(duration_s=1200, watts=250, heart_rate=160)
    assert (len(asked(sam, CURVES)), len(asked(sam, INTERVALS))) == (1, 1)


def test_best_efforts_are_asked_only_for_the_days_that_lack_them(sam):
    sam.me.add_activity(MON, bests=BESTS)
    sam.reconcile(on=MON)
    sam.me.add_activity(TUE, commute=True)
    sam.me.add_activity(WED, bests=BESTS, race=True)
    sam.me.add_activity(FRI, bests=BESTS)
    sam.me.add_activity(SAT, type="Run", bests=BESTS)
    sam.reconcile()
    query = asked(sam, CURVES)[-1].query
    assert (query["oldest"], query["newest"]) == (str(WED), f"{FRI}T23:59:59")
    flags = [(one.commute, one.race, bool(one.measured)) for one in sam.all(Workout)]
    assert flags == [(0, 0, 1), (1, 0, 0), (0, 1, 1), (0, 0, 1), (0, 0, 0)]


@pytest.mark.parametrize("doubt", [{"device_watts": False}, {"icu_ignore_power": True}])
@pytest.mark.parametrize("believed_at_first", [False, True])
def test_estimated_or_disowned_power_is_never_kept(sam, doubt, believed_at_first):
    sam.plan(TUE, role=Role.KEY)
    figures = {"icu_average_watts": 200, "average_heartrate": 141, "decoupling": 3}
    zones = [{"id": "Z4", "secs": 900}]
    activity = sam.me.add_activity(TUE, bests=BESTS, laps=LAPS, icu_zone_times=zones, **figures)
    if believed_at_first:
        sam.reconcile()
    activity |= doubt
    sam.reconcile()
    got = measured(sam)
    assert (got.average_watts, got.decoupling_pct, got.best_watts) == (None, None, {})
    assert [(lap.watts, lap.heart_rate) for lap in got.laps] == [(None, 120), (None, 160)]
    assert (sam.all(Workout)[0].zone_s, len(asked(sam, CURVES))) == ({}, believed_at_first)


def test_laps_are_read_for_three_key_rides_a_run_the_latest_first(sam):
    for day in (MON, TUE, WED, THU, FRI):
        sam.plan(day, role=Role.ENDURANCE if day == FRI else Role.KEY)
        sam.me.add_activity(day, bests=BESTS, laps=LAPS)
    for days in ([TUE, WED, THU], [MON, TUE, WED, THU]):
        sam.reconcile()
        assert [one.date for one in sam.all(Workout) if one.measured.laps] == days


def test_nothing_is_asked_about_a_stub_nor_laps_of_an_old_ride(sam):
    sam.plan(TUE, role=Role.KEY)
    sam.plan(THU, role=Role.KEY)
    sam.me.add_stub(THU)
    sam.reconcile()
    assert asked(sam, CURVES) == []
    sam.me.add_activity(TUE, bests=BESTS, laps=LAPS)
    sam.reconcile(on=SUN + 3 * WEEK)
    assert (sam.statuses(), asked(sam, INTERVALS)) == (["completed", "unknown"], [])


def test_laps_wait_for_the_services_analysis(sam):
    sam.plan(TUE, role=Role.KEY)
    activity = sam.me.add_activity(TUE, bests=BESTS, analyzed=None)
    sam.reconcile()
    assert measured(sam).laps is None
    sam.me.laps[activity["id"]] = LAPS
    sam.reconcile()
    assert lap_watts(sam) == [150, 250]


def test_the_first_half_of_a_ride_that_arrives_late_joins_what_was_read(sam):
    sam.plan(SAT, tss=100, role=Role.KEY)
    sam.me.add_activity(f"{SAT}T10:10:00", bests=BESTS, laps=LAPS, icu_average_watts=200)
    sam.reconcile()
    early = {"bests": {5: 900, 60: 300}, "laps": [(1800, 110, 100)], "icu_average_watts": 110}
    sam.me.add_activity(f"{SAT}T09:30:00", minutes=30, **early)
    sam.service.fail(503, on=CURVES)
    sam.reconcile()
    assert (measured(sam).best_watts, lap_watts(sam)) == (BESTS, [110, 150, 250])
    sam.reconcile()
    assert (measured(sam).best_watts, measured(sam).average_watts) == (BESTS | {5: 900}, 170)
    assert len(asked(sam, INTERVALS)) == 2


def test_a_second_devices_copy_changes_nothing_that_was_read_until_the_first_is_deleted(sam):
    sam.plan(TUE, role=Role.KEY)
    first = sam.me.add_activity(TUE, bests=BESTS, laps=LAPS)
    sam.reconcile()
    sam.me.add_activity(f"{TUE}T06:59:00", minutes=62, bests={5: 830}, laps=[(3720, 205, 140)])
    sam.reconcile()
    assert (measured(sam).best_watts, lap_watts(sam)) == (BESTS, [150, 250])
    assert (len(asked(sam, CURVES)), len(asked(sam, INTERVALS))) == (1, 1)
    sam.me.activities.remove(first)
    sam.reconcile()
    assert (measured(sam).best_watts, lap_watts(sam)) == ({5: 830}, [205])


def test_of_two_copies_only_the_metered_one_gives_power(sam):
    sam.me.add_activity(TUE, minutes=65, bests={5: 1400}, device_watts=False)
    sam.me.add_activity(TUE, bests=BESTS)
    sam.reconcile()
    assert measured(sam).best_watts == BESTS


def test_a_ride_that_was_logged_too_keeps_its_power(sam):
    sam.log(TUE, "ride", duration_s=3600)
    sam.me.add_activity(TUE, bests=BESTS)
    for _ in range(2):
        sam.reconcile()
    assert (measured(sam).best_watts, len(asked(sam, CURVES))) == (BESTS, 1)


@pytest.mark.parametrize("fault", [403, 429, 500, "drop", "garbage", "empty"])
@pytest.mark.parametrize("route", [CURVES, INTERVALS])
def test_a_failed_read_costs_only_its_feature_and_is_made_up(sam, route, fault):
    sam.plan(TUE, role=Role.KEY)
    sam.me.add_activity(TUE, bests=BESTS, laps=LAPS)
    sam.service.fail(fault, on=route)
    (warning,) = sam.reconcile().warnings
    assert ("were not read" in warning, sam.statuses()) == (True, ["completed"])
    got = measured(sam)
    assert (bool(got.best_watts), bool(got.laps)) == (route != CURVES, route != INTERVALS)
    assert sam.reconcile().warnings == ()
    assert (measured(sam).best_watts, lap_watts(sam)) == (BESTS, [150, 250])


def test_laps_that_are_refused_are_not_asked_for_again(sam):
    sam.plan(TUE, role=Role.KEY)
    sam.me.add_activity(TUE, bests=BESTS, laps=LAPS)
    sam.service.fail(422, on=INTERVALS)
    assert [len(sam.reconcile().warnings) for _ in range(2)] == [1, 0]
    assert (measured(sam).laps, len(asked(sam, INTERVALS))) == ((), 1)


def test_a_store_from_before_power_was_kept_is_backfilled_once_and_loses_nothing(sam):
    long_ago = MON - 300 * DAY
    kept = sam.me.add_activity(long_ago, bests=BESTS)
    sam.me.set_wellness(long_ago, soreness=3)
    old = {"sport": "ride", "source": "intervals"}
    elsewhere = Workout(id="activity-i1", date=long_ago + WEEK, activity_ids=("i1",), **old)
    known = Workout(id=f"activity-{kept['id']}", date=long_ago, activity_ids=(kept["id"],), **old)
    sam.context.store.commit(sam.id, save=[Account(date=MON), known, elsewhere])
    sam.service.fail(503, on=CURVES)
    results = [sam.reconcile() for _ in range(3)]
    assert [result.since for result in results] == [SUN - 365 * DAY] * 2 + [SUN - 3 * WEEK]
    assert {result.summary for result in results} == {"no new workouts or outcomes"}
    filled, other = sam.all(Workout)
    assert (filled.measured.best_watts, other, sam.all(Wellness)[0].soreness) == (
        BESTS,
        elsewhere,
        3,
    )


def test_a_weekly_run_makes_at_most_twelve_requests(rig):
    rig.apply(prepare_week(rig.context, rig.athlete).diff)
    rides = [plan for plan in rig.store.find(Session, rig.athlete) if plan.ride]
    rig.plan(*(plan.but(role=Role.KEY) for plan in rides))
    for plan in rides:
        rig.calendar.add_activity(plan.date, bests=BESTS, laps=LAPS, paired=rig.event(plan))
    rig.wait(weeks=1)
    rig.service.requests.clear()
    assert rig.apply(prepare_week(rig.context, rig.athlete).diff).applied
    routes = [request.route for request in rig.service.requests]
    assert (routes.count(CURVES), routes.count(INTERVALS)) == (1, 3)
    assert len(routes) <= 12
