import datetime as dt

import pytest

from engine.cycling.zones import Zone
from engine.errors import TransientError
from engine.jobs.athletes.roster import resolve_athlete
from engine.jobs.calendar.reconcile import reconcile_athlete
from engine.strength.logged import LoggedBlock, LoggedSet
from engine.training.calendar import Account, CalendarEntry, Wellness
from engine.training.session import Status
from engine.training.workout import Workout

MON, TUE, WED, THU, FRI, SAT, SUN = (dt.date(2027, 1, day) for day in range(4, 11))
SQUATS = (LoggedBlock(sets=(LoggedSet(exercise_id=None, exercise_name="Squat", reps=5),)),)


def test_events_that_all_vanish_are_warned_of_and_then_reported_as_cancelled_once(sam):
    for day in (TUE, THU):
        sam.plan(day)
    for event in sam.me.ours:
        sam.me.remove(event)

    doubted, believed, later = (sam.reconcile(MON, at) for at in ("08:00", "10:00", "12:00"))

    assert (doubted.outcomes, "left out 2" in doubted.warnings[0]) == ((), True)
    assert (believed.summary, believed.warnings, later.outcomes) == ("2 cancelled", (), ())


def test_without_a_key_nothing_is_read(context, project):
    (project / "athlete.yaml").write_text("id: sam")
    assert not reconcile_athlete(context, resolve_athlete(context, None)).connected


def test_it_makes_four_requests_writes_nothing_there_and_then_finds_nothing_new(sam):
    sam.plan(TUE)
    sam.me.add_activity(TUE)
    sam.me.add_event(SAT, "RACE_B")
    requests, writes = len(sam.service.requests), len(sam.service.writes)
    assert sam.reconcile().summary == "1 completed"
    assert (len(sam.service.requests) - requests, len(sam.service.writes) - writes) == (4, 0)
    assert sam.reconcile().records_written == 0


def test_a_ride_keeps_its_effort_feel_and_time_in_zone(sam):
    plan = sam.plan(TUE)
    zones = [{"id": "Z2", "secs": 2400}, {"id": "Z4", "secs": 1200}, {"id": "SS", "secs": 300}]
    sam.me.add_activity(TUE, load=64, icu_rpe=8, feel=4, icu_zone_times=zones)
    sam.reconcile()
    (ride,) = sam.all(Workout)
    assert (ride.plan_id, ride.tss, ride.rpe, ride.feel) == (plan.id, 64, 8, 4)
    assert ride.zone_s == {Zone.ENDURANCE: 2400, Zone.THRESHOLD: 1200, Zone.SWEET_SPOT: 300}


def test_a_session_is_skipped_only_after_the_grace_period_in_the_athletes_time_zone(sam):
    sam.me.timezone = "America/New_York"
    sam.plan(MON)
    sam.reconcile(on=WED, at="04:59")
    assert sam.statuses() == ["confirmed"]
    sam.reconcile(on=WED, at="05:00")
    assert sam.statuses() == ["skipped"]


def test_a_plan_that_was_never_delivered_can_be_done_but_not_skipped(sam):
    sam.plan(TUE, deliver=False)
    sam.plan(FRI, deliver=False)
    sam.me.add_activity(FRI)
    sam.reconcile()
    assert sam.statuses() == ["draft", "completed"]


def test_a_late_upload_and_a_deleted_activity_each_correct_the_outcome(sam):
    sam.plan(TUE)
    sam.reconcile()
    assert sam.statuses() == ["skipped"]
    sam.me.add_activity(TUE)
    sam.reconcile()
    assert sam.statuses() == ["completed"]
    sam.me.activities.clear()
    assert sam.reconcile().summary == "1 skipped, 1 removed"
    assert sam.all(Workout) == []


def test_an_activity_deleted_within_the_grace_period_opens_the_plan_again(sam):
    plan = sam.plan(TUE)
    sam.me.add_activity(TUE)
    sam.reconcile(on=TUE)
    sam.me.activities.clear()
    sam.reconcile(on=TUE)
    assert sam.stored(plan) == plan.but(status=Status.CONFIRMED)


def test_the_athletes_own_verdict_is_never_corrected(sam):
    said = sam.stored(sam.plan(TUE)).changed_by_athlete(Status.SKIPPED, "Only commuted")
    sam.context.store.commit(sam.id, save=[said])
    sam.me.add_activity(TUE)
    sam.reconcile()
    assert sam.stored(said) == said


def test_an_empty_reply_erases_no_workout_or_outcome_and_skips_nothing(sam):
    for day in (MON, WED, FRI):
        sam.plan(day)
    sam.me.add_activity(MON)
    sam.me.add_activity(WED)
    sam.reconcile(on=WED)
    history = sam.all(Workout)
    sam.me.activities.clear()
    assert "left out 2 of the 2 workouts" in sam.reconcile().warnings[0]
    assert (sam.all(Workout), sam.statuses()) == (history, ["completed", "completed", "confirmed"])
    sam.reconcile(force=True)
    assert (sam.all(Workout), sam.statuses()) == ([], ["skipped"] * 3)


def test_an_empty_reply_does_not_erase_a_lone_workout_that_fatigue_still_counts(sam, monkeypatch):
    sam.plan(TUE)
    monkeypatch.setenv("MICROCYCLE_NOW", f"{SUN}T12:00:00Z")
    sam.me.add_activity(TUE)
    sam.reconcile()
    sam.service.fail("empty", on="GET /activities")
    assert sam.reconcile().warnings
    assert (len(sam.all(Workout)), sam.statuses()) == (1, ["completed"])


def test_an_empty_calendar_erases_a_race_only_when_it_stays_empty(sam):
    race = sam.me.add_event(dt.date(2027, 6, 6), "RACE_A")
    sam.reconcile(on=MON)
    sam.me.remove(race)
    for day in (TUE, THU):
        assert "empty calendar" in sam.reconcile(on=day).warnings[0]
        assert len(sam.all(CalendarEntry)) == 1
    sam.reconcile(on=FRI)
    assert sam.all(CalendarEntry) == []


def test_an_outage_settles_nothing(sam):
    sam.plan(TUE)
    sam.service.fail(503, on="GET /wellness", times=99)
    with pytest.raises(TransientError):
        sam.reconcile()
    assert sam.statuses() == ["confirmed"]


def test_the_first_run_backfills_and_a_run_after_downtime_catches_up(sam):
    sam.plan(TUE)
    sam.me.add_activity(MON - dt.timedelta(days=300))
    assert sam.reconcile(on=MON).workouts_added == 1
    sam.me.add_activity(TUE)
    sam.reconcile(on=SUN + dt.timedelta(weeks=8))
    assert (len(sam.all(Workout)), sam.statuses()) == (2, ["completed"])


def test_outcomes_stay_as_they_age_out_of_the_days_that_are_read(sam):
    sam.plan(TUE)
    sam.plan(SAT)
    sam.me.add_activity(MON)
    sam.me.add_stub(FRI)
    for weeks in (0, 2):
        sam.reconcile(on=SUN + dt.timedelta(days=1, weeks=weeks))
    for days in range(16, 31):
        assert sam.reconcile(on=SUN + dt.timedelta(days=days)).outcomes == ()
    assert sam.statuses() == ["completed", "unknown"]


def test_the_calendar_gives_races_breaks_limits_and_own_workouts_but_not_our_events(sam):
    sam.plan(MON)
    sam.me.add_event(dt.date(2026, 12, 1), "HOLIDAY", end_date_local="2027-01-06T00:00:00")
    sam.me.add_event(WED, "NOTE")
    sam.me.add_event(THU, "NOTE", training_availability="LIMITED", max_training_time=1800)
    sam.me.add_event(FRI, "SICK")
    sam.me.add_event(SAT, description="- 10m 55%\n- 30m 250w")
    sam.me.add_event(dt.date(2027, 11, 7), "RACE_A", moving_time=14_400)
    sam.reconcile(on=MON)
    holiday, limit, sick, own, race = sam.all(CalendarEntry)
    assert (holiday.kind, holiday.last_day, sick.kind) == ("holiday", TUE, "sick")
    assert (limit.available_minutes, own.hard, own.duration_s) == (30, True, 2400)
    assert (race.priority, race.duration_s) == ("A", 14_400)


def test_an_event_of_ours_that_became_a_race_is_the_athletes_race(sam):
    sam.plan(SAT)
    sam.me.edit(sam.me.ours[0], category="RACE_C")
    sam.reconcile(on=MON)
    assert [entry.kind for entry in sam.all(CalendarEntry)] == ["race"]


def test_wellness_drops_todays_fitness_and_an_impossible_resting_heart_rate(sam):
    sam.me.set_wellness(MON, ctl=50, atl=50, hrv=70, restingHR=131)
    sam.me.set_wellness(TUE, ctl=50.6, atl=53.3, hrvSDNN=55, restingHR=48)
    sam.reconcile(on=TUE)
    monday, tuesday = sam.all(Wellness)
    assert (monday.ctl, monday.hrv_rmssd_ms, monday.resting_hr) == (50, 70, None)
    assert (tuesday.ctl, tuesday.hrv_sdnn_ms, tuesday.resting_hr) == (None, 55, 48)


def test_fitness_that_comes_back_as_zero_is_kept(sam):
    for ctl in (50, 0):
        sam.me.set_wellness(MON, ctl=ctl, atl=ctl)
        sam.reconcile(on=TUE)
    assert sam.all(Wellness)[0].ctl == 50


def test_thresholds_follow_the_account_and_survive_a_reply_without_them(sam):
    sam.me.ftp, sam.me.indoor_ftp = 260, 245
    sam.reconcile()
    assert sam.context.profile(sam.id).thresholds.ftp == 245
    sam.me.ftp = sam.me.indoor_ftp = sam.me.timezone = None
    sam.reconcile()
    (account,) = sam.all(Account)
    assert (account.thresholds.ftp, account.timezone) == (245, "UTC")


def test_the_command_lists_outcomes_and_unplanned_workouts(sam, cli, monkeypatch):
    sam.plan(TUE)
    sam.me.add_activity(TUE, minutes=30, load=30)
    sam.me.add_activity(THU, name="[red]Club run", minutes=150, load=170)
    monkeypatch.setenv("MICROCYCLE_NOW", "2027-01-10T12:00:00Z")
    assert cli("reconcile").out.splitlines()[1:] == [
        "  Tue 5 Jan   partial    Session. 50% of the planned load.",
        "  Thu 7 Jan   unplanned  [red]Club run, 150 min, load 170",
    ]
    assert cli("reconcile", "--json", "--since", "2026-06-01").json["since"] == "2026-06-01"
