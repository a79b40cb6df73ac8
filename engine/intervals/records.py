"""Activities and wellness rows, as our own records."""

import datetime as dt
from collections.abc import Iterable, Mapping
from typing import Literal

from engine.delivery.events import plan_id_of
from engine.intervals import wire
from engine.intervals.events import sport_of
from engine.intervals.figures import DAY_S, as_ftp, as_resting_hr, as_w_prime, sport_named, within
from engine.intervals.sensors import is_metered, measured_in
from engine.intervals.zones import zone_seconds
from engine.logbook.recordings import Recording
from engine.planning.fitness import ATL_GAIN
from engine.training.calendar import Wellness
from engine.training.dates import DAY
from engine.training.workout import GENERIC_TYPE, Workout

_LONGEST_PAUSES_S = 6 * 3600  # ours: beyond this, a device was left running


def wellness_of(row: wire.WellnessRow, today: dt.date) -> Wellness:
    """Today's CTL and ATL count planned load as done, so they are dropped. So are stand-ins."""
    over = row.day < today
    return Wellness(
        id=row.day.isoformat(),
        date=row.day,
        ctl=within(row.ctl, 0, 400) if over else None,
        atl=within(row.atl, 0, 1000) if over else None,
        hrv_rmssd_ms=within(row.hrv, 1, 400),
        hrv_sdnn_ms=within(row.hrv_sdnn, 1, 400),
        resting_hr=None if row.temp_resting_hr else as_resting_hr(row.resting_hr),
        eftp=as_ftp(row.cycling.eftp),
        w_prime_j=as_w_prime(row.cycling.w_prime),
        weight_kg=None if row.temp_weight else within(row.weight, 20, 300),
        sleep_s=within(row.sleep_secs, 1, DAY_S),
        sleep_quality=within(row.sleep_quality, 1, 4),
        soreness=within(row.soreness, 1, 4),
        fatigue=within(row.fatigue, 1, 4),
        injury=within(row.injury, 1, 4),
    )


def counts(wellness: Iterable[wire.WellnessRow], workout: Workout) -> bool:
    """Whether the service's ATL moved on the workout's day by just that workout's load."""
    atl = {row.day: row.atl or 0 for row in wellness}
    before, after = atl.get(workout.date - DAY, 0), atl.get(workout.date, 0)
    return bool(
        workout.tss and after and abs(before + (after - before) / ATL_GAIN - workout.tss) < 0.5
    )


def plan_behind(event: wire.Event) -> str | None:
    """None for the athlete's own event, and for one of ours that they made a race or a run."""
    return plan_id_of(event.external_id) if sport_of(event) else None


def recordings_of(
    activities: Iterable[wire.Activity], events: Iterable[wire.Event], ours: Mapping[int, str]
) -> list[Recording]:
    """`ours` maps the event ids of earlier deliveries to plan ids, in case `events` lacks them."""
    plan_ids = {**ours, **{event.id: plan_behind(event) for event in events}}
    return [_recording(activity, plan_ids) for activity in activities]


def _recording(activity: wire.Activity, plan_ids: Mapping[int, str | None]) -> Recording:
    sport: Literal["ride", "strength", "other", "unknown"] = (
        "unknown" if activity.is_stub else sport_named(activity.type)
    )
    moving_s, elapsed_s = (
        within(seconds, 1, 7 * DAY_S) for seconds in (activity.moving_time, activity.elapsed_time)
    )
    if moving_s and elapsed_s and elapsed_s > moving_s + _LONGEST_PAUSES_S:
        elapsed_s = moving_s
    paired = activity.paired_event_id or -1
    in_gym = sport == "strength" or activity.type == GENERIC_TYPE
    ridden = sport == "ride" and activity.source != "MANUAL"
    estimated = activity.device_watts is False or activity.icu_ignore_power
    return Recording(
        id=activity.id,
        start=activity.start_date_local,
        sport=sport,
        activity_type=activity.type,
        name=activity.name,
        # A lifter is at work while resting between sets.
        duration_s=elapsed_s or moving_s if in_gym else moving_s or elapsed_s,
        elapsed_s=elapsed_s,
        tss=within(activity.icu_training_load, 0, 3000),
        rpe=within(activity.icu_rpe, 1, 10) or within(activity.perceived_exertion, 1, 10),
        feel=within(activity.feel, 1, 5),
        zone_s=zone_seconds(activity) if sport == "ride" and not estimated else {},
        measured=measured_in(activity) if ridden else None,
        metered=ridden and is_metered(activity),
        indoor=activity.trainer or activity.type.startswith("Virtual"),
        commute=activity.commute or activity.sub_type == "COMMUTE",
        race=activity.race or activity.sub_type == "RACE",
        typed_in=activity.source == "MANUAL",
        paired_plan_id=plan_ids.get(paired),
        paired_elsewhere=paired in plan_ids and plan_ids[paired] is None,
    )
