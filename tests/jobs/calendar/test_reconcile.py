import datetime as dt
from random import Random

import pytest

from engine.athlete.profile import Thresholds
from engine.cycling.workout import Block, Ride, Step
from engine.cycling.zones import Zone
from engine.errors import TransientError
from engine.jobs.athletes.roster import resolve_athlete
from engine.jobs.calendar.reconcile import reconcile_athlete
from engine.strength.logged import LoggedBlock, LoggedSet
from engine.training.calendar import Account, CalendarEntry, Wellness
from engine.training.describing import planned_ride
from engine.training.session import Sport, Status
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


@pytest.mark.parametrize(
    ("load", "status"), [(200, "completed"), (48, "completed"), (30, "partial"), (10, "skipped")]
)
def test_the_outcome_follows_the_share_of_the_load(sam, load, status):
    sam.plan(TUE)
    sam.me.add_activity(TUE, minutes=load, load=load)
    result = sam.reconcile()
    assert sam.statuses() == [status]
    assert len(result.unplanned) == (status == "skipped")


def test_the_services_pairing_comes_before_day_and_size(sam):
    sam.plan(TUE)
    sam.plan(FRI)
    sam.me.add_activity(TUE, paired=sam.me.ours[1])
    sam.reconcile()
    assert sam.statuses() == ["skipped", "completed"]


def test_of_two_rides_in_a_day_the_nearer_in_size_is_the_plan(sam):
    plan = sam.plan(TUE)
    sam.me.add_activity(f"{TUE}T07:00:00", minutes=30, load=20)
    sam.me.add_activity(f"{TUE}T18:00:00", minutes=65, load=62)
    sam.reconcile()
    assert {w.tss: w.plan_id for w in sam.all(Workout)} == {20: None, 62: plan.id}


def test_one_activity_settles_one_plan(sam):
    sam.plan(TUE)
    sam.plan(WED)
    sam.me.add_activity(WED)
    sam.reconcile()
    assert sam.statuses() == ["skipped", "completed"]


@pytest.mark.parametrize("day", [TUE, THU])
def test_a_ride_a_day_early_or_late_counts_and_the_plan_keeps_its_date(sam, day):
    plan = sam.plan(WED)
    sam.me.add_activity(day)
    sam.reconcile()
    assert (sam.stored(plan).status, sam.stored(plan).date) == ("completed", WED)
    assert sam.all(Workout)[0].date == day


def test_an_easy_ride_still_to_come_stays_open_beside_an_extra_one(sam):
    easy = (Block(steps=(Step(duration_s=3600, from_pct=65, to_pct=69),)),)
    ride = Ride(name="Easy", zone=Zone.ENDURANCE, mode="power", warmup=(), main=easy, cooldown=())
    plan = sam.add(planned_ride("sam-easy", WED, ride, Thresholds(ftp=250)))
    sam.me.add_activity(TUE, load=plan.tss)
    sam.reconcile(on=WED)
    assert sam.stored(plan).status.is_open
    sam.reconcile(on=THU)
    assert sam.stored(plan).status == "completed"


def test_an_easy_ride_is_not_taken_for_tomorrows_intervals(sam):
    effort = (Block(steps=(Step(duration_s=2400, from_pct=95, to_pct=99),)),)
    ride = Ride(name="Key", zone=Zone.THRESHOLD, mode="power", warmup=(), main=effort, cooldown=())
    plan = sam.add(planned_ride("sam-key", WED, ride, Thresholds(ftp=250)))
    zones = [{"id": "Z2", "secs": 5400}]
    sam.me.add_activity(TUE, minutes=90, load=plan.tss, icu_zone_times=zones)
    sam.reconcile(on=TUE)
    assert sam.statuses() == ["confirmed"]


def test_a_run_or_the_athletes_own_workout_is_not_our_ride(sam):
    sam.plan(TUE)
    sam.me.add_activity(TUE, type="Run")
    sam.me.add_event(WED)
    sam.me.add_activity(WED)
    sam.me.add_activity(f"{TUE}T18:00:00", paired=sam.me.add_event(TUE))
    assert len(sam.reconcile().unplanned) == 3
    assert sam.statuses() == ["skipped"]


def test_a_ride_saved_in_two_files_is_added_up(sam):
    sam.plan(SAT, minutes=180, tss=140)
    sam.me.add_activity(f"{SAT}T09:00:00", minutes=90, load=70)
    sam.me.add_activity(f"{SAT}T11:05:00", minutes=90, load=72)
    sam.reconcile()
    assert [(w.tss, w.duration_s) for w in sam.all(Workout)] == [(142, 10_800)]
    assert sam.statuses() == ["completed"]


def test_one_ride_from_two_devices_strava_and_mark_done_counts_once(sam):
    sam.plan(TUE)
    sam.me.add_activity(f"{TUE}T18:00:00", load=55, icu_rpe=7)
    sam.me.add_activity(f"{TUE}T18:01:00", load=61, icu_zone_times=[{"id": "Z2", "secs": 3600}])
    sam.me.add_activity(f"{TUE}T00:00:00", source="MANUAL", paired=sam.me.ours[0])
    sam.me.add_stub(TUE)
    sam.reconcile()
    assert [(w.tss, w.rpe, len(w.activity_ids)) for w in sam.all(Workout)] == [(61, 7, 4)]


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


def test_a_stub_makes_its_days_plans_unknown_and_a_neighbours_too_if_it_has_none(sam):
    sam.plan(MON)
    sam.plan(TUE)
    sam.plan(TUE, Sport.STRENGTH)
    sam.plan(THU)
    sam.me.add_stub(TUE)
    sam.me.add_stub(FRI)
    sam.reconcile()
    assert sam.statuses() == ["skipped", "unknown", "unknown", "unknown"]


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


@pytest.mark.parametrize("source", ["manual", "hevy"])
def test_lifting_that_was_logged_and_recorded_is_one_workout(sam, source):
    plan = sam.plan(WED, Sport.STRENGTH)
    logged = sam.log(WED, "strength", source=source, blocks=SQUATS, rpe=8, duration_s=2000)
    activity = sam.me.add_activity(WED, type="WeightTraining", load=25, icu_rpe=5)
    sam.reconcile()
    joined = logged.but(plan_id=plan.id, tss=25, activity_ids=(activity["id"],))
    assert (sam.all(Workout), sam.statuses()) == ([joined], ["completed"])
    sam.me.activities.clear()
    sam.reconcile()
    assert (sam.all(Workout), sam.statuses()) == ([joined.but(activity_ids=())], ["completed"])


def test_a_workout_that_the_log_took_over_is_not_made_again(sam):
    sam.me.add_activity(WED, type="WeightTraining")
    sam.reconcile()
    taken = sam.all(Workout)[0].but(source="strong", blocks=SQUATS, name="Legs")
    sam.context.store.commit(sam.id, save=[taken])
    assert sam.reconcile().records_written == 0
    assert sam.all(Workout) == [taken]


def test_a_recording_replaces_figures_copied_from_the_plan_but_not_figures_typed(sam):
    sam.log(TUE, "ride", tss=60, duration_s=3600, as_written=True)
    sam.log(THU, "ride", tss=60, duration_s=3600)
    for day in (TUE, THU):
        sam.me.add_activity(day, load=71)
    sam.reconcile()
    assert [workout.tss for workout in sam.all(Workout)] == [71, 60]


def test_a_stub_joins_lifting_logged_at_that_time_and_no_other(sam):
    sam.log(TUE, "strength", started_at=dt.time(18, 5))
    sam.log(THU, "strength", started_at=dt.time(7))
    sam.me.add_stub(TUE)
    sam.me.add_stub(THU)
    sam.reconcile()
    assert sorted(workout.sport for workout in sam.all(Workout)) == ["strength"] * 2 + ["unknown"]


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


@pytest.mark.parametrize("seed", range(5))
def test_in_any_muddle_each_activity_and_plan_has_one_workout_and_a_second_run_agrees(sam, seed):
    rng, days = Random(seed), (MON, TUE, WED, THU)
    for day in rng.sample(days, 3):
        sam.plan(day, rng.choice(list(Sport)), tss=rng.choice((40, 90)))
    logged = [
        sam.log(day, rng.choice(("ride", "strength")), duration_s=rng.choice((None, 3600)))
        for day in rng.sample(days, 2)
    ]
    for _ in range(8):
        start = f"{rng.choice(days)}T{rng.choice(('07:00', '07:02', '08:20', '18:00'))}:00"
        sam.me.add_activity(
            start,
            minutes=(minutes := rng.choice((20, 60, 150))),
            load=minutes,
            type=rng.choice(("Ride", "Ride", "WeightTraining", "Run", None)),
            paired=rng.choice((None, None, None, *sam.me.ours)),
        )
        if rng.random() < 0.2:
            sam.me.activities.pop(0)
        sam.reconcile(force=True)
    workouts = sam.all(Workout)
    held = sorted(id_ for workout in workouts for id_ in workout.activity_ids)
    assert held == sorted(activity["id"] for activity in sam.me.activities)
    plan_ids = [workout.plan_id for workout in workouts if workout.plan_id]
    assert len(plan_ids) == len(set(plan_ids))
    assert {workout.id for workout in logged} <= {workout.id for workout in workouts}
    assert sam.reconcile().records_written == 0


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


@pytest.mark.parametrize(
    ("day", "minutes", "status", "sport"),
    [
        (WED, 55, "completed", "strength"),
        (THU, 55, "completed", "strength"),
        (WED, 35, "partial", "strength"),
        (WED, 16, "skipped", "other"),
        (THU, 30, "skipped", "other"),
    ],
)
def test_an_activity_of_no_named_sport_can_be_the_gym_session(sam, day, minutes, status, sport):
    sam.plan(WED, Sport.STRENGTH)
    sam.me.add_activity(day, type="Workout", minutes=minutes, load=10)
    sam.reconcile()
    assert (sam.statuses(), sam.all(Workout)[0].sport) == ([status], sport)
    assert sam.reconcile().records_written == 0


def test_lifting_that_is_named_comes_before_an_activity_that_is_not(sam):
    plan = sam.plan(WED, Sport.STRENGTH)
    sam.plan(FRI)
    sam.me.add_activity(WED, type="Workout")
    sam.me.add_activity(f"{WED}T18:00:00", type="WeightTraining", minutes=20)
    sam.me.add_activity(FRI, type="Workout")
    sam.reconcile()
    assert {w.activity_type: w.plan_id for w in sam.all(Workout) if w.plan_id} == {
        "WeightTraining": plan.id
    }


def test_logged_lifting_joins_an_unnamed_activity_but_not_the_mornings_stretches(sam):
    sam.log(WED, "strength", blocks=SQUATS)
    sam.me.add_activity(WED, type="Workout", minutes=12)
    lifted = sam.me.add_activity(f"{WED}T18:00:00", type="Workout", minutes=50)
    sam.reconcile()
    assert [(w.sport, lifted["id"] in w.activity_ids) for w in sam.all(Workout)] == [
        ("other", False),
        ("strength", True),
    ]


@pytest.mark.parametrize(("held_s", "status"), [(700, "skipped"), (1300, "completed")])
def test_sweet_spot_counts_once_toward_a_ride_done_a_day_late(sam, held_s, status):
    effort = (Block(steps=(Step(duration_s=2400, from_pct=89, to_pct=93),)),)
    ride = Ride(name="Key", zone=Zone.SWEET_SPOT, mode="power", warmup=(), main=effort, cooldown=())
    plan = sam.add(planned_ride("sam-key", WED, ride, Thresholds(ftp=250)))
    zones = [{"id": "Z4", "secs": held_s}, {"id": "SS", "secs": held_s}]
    sam.me.add_activity(THU, load=plan.tss, icu_zone_times=zones)
    sam.reconcile()
    assert sam.statuses() == [status]


def test_a_ride_in_two_files_either_side_of_midnight_is_one(sam):
    sam.me.add_activity(f"{TUE}T22:30:00")
    sam.me.add_activity(f"{WED}T00:15:00")
    sam.reconcile()
    assert [(w.date, w.duration_s) for w in sam.all(Workout)] == [(TUE, 7200)]
