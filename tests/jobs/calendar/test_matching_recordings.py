import datetime as dt
from random import Random

import pytest

from engine.athlete.profile import Thresholds
from engine.cycling.workout import Block, Ride, Step
from engine.cycling.zones import Zone
from engine.strength.logged import LoggedBlock, LoggedSet
from engine.training.describing import planned_ride
from engine.training.session import Sport
from engine.training.workout import Workout

MON, TUE, WED, THU, FRI, SAT, SUN = (dt.date(2027, 1, day) for day in range(4, 11))
SQUATS = (LoggedBlock(sets=(LoggedSet(exercise_id=None, exercise_name="Squat", reps=5),)),)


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


def test_a_stub_makes_its_days_plans_unknown_and_a_neighbours_too_if_it_has_none(sam):
    sam.plan(MON)
    sam.plan(TUE)
    sam.plan(TUE, Sport.STRENGTH)
    sam.plan(THU)
    sam.me.add_stub(TUE)
    sam.me.add_stub(FRI)
    sam.reconcile()
    assert sam.statuses() == ["skipped", "unknown", "unknown", "unknown"]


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
