"""The account, its activities and its wellness rows, as our own records."""

import datetime as dt
from collections.abc import Iterable, Mapping
from typing import Literal
from zoneinfo import ZoneInfo

from engine.athlete.profile import Thresholds
from engine.cycling.zones import Zone
from engine.delivery.events import plan_id_of
from engine.intervals import wire
from engine.intervals.events import sport_of
from engine.intervals.figures import DAY_S, sport_named, within
from engine.logbook.recordings import Recording
from engine.planning.fitness import ATL_GAIN
from engine.training.calendar import Wellness
from engine.training.dates import DAY
from engine.training.workout import Workout

_POWER_ZONES = {
    "Z1": Zone.RECOVERY,
    "Z2": Zone.ENDURANCE,
    "Z3": Zone.TEMPO,
    "SS": Zone.SWEET_SPOT,
    "Z4": Zone.THRESHOLD,
    "Z5": Zone.VO2MAX,
    "Z6": Zone.ANAEROBIC,
    "Z7": Zone.NEUROMUSCULAR,
}


def timezone_of(account: wire.AthleteRecord) -> str | None:
    try:
        return ZoneInfo(account.timezone).key if account.timezone else None
    except (KeyError, ValueError, OSError):
        return None


def thresholds_of(account: wire.AthleteRecord, *, indoor: bool) -> Thresholds:
    cycling = account.cycling
    return Thresholds(
        ftp=within((indoor and cycling.indoor_ftp) or cycling.ftp, 30, 700),
        lthr=within(cycling.lthr, 80, 220),
        max_hr=within(cycling.max_hr, 100, 240),
        resting_hr=_resting_hr(account.icu_resting_hr),
        w_prime=within(cycling.w_prime, 1000, 60_000),
    )


def wellness_of(row: wire.WellnessRow, today: dt.date) -> Wellness:
    """Today's CTL and ATL count planned load as done, so they are dropped."""
    over = row.day < today
    return Wellness(
        id=row.day.isoformat(),
        date=row.day,
        ctl=within(row.ctl, 0, 400) if over else None,
        atl=within(row.atl, 0, 1000) if over else None,
        hrv_rmssd_ms=within(row.hrv, 1, 400),
        hrv_sdnn_ms=within(row.hrv_sdnn, 1, 400),
        resting_hr=_resting_hr(row.resting_hr),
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
    paired = activity.paired_event_id or -1
    zones = activity.icu_zone_times if sport == "ride" else ()
    return Recording(
        id=activity.id,
        start=activity.start_date_local.replace(tzinfo=None),
        sport=sport,
        name=activity.name,
        # A lifter is at work while resting between sets.
        duration_s=elapsed_s or moving_s if sport == "strength" else moving_s or elapsed_s,
        elapsed_s=elapsed_s,
        tss=within(activity.icu_training_load, 0, 3000),
        rpe=within(activity.icu_rpe or activity.perceived_exertion, 1, 10),
        feel=within(activity.feel, 1, 5),
        zone_s={_POWER_ZONES[z.id]: z.secs for z in zones if z.id in _POWER_ZONES and z.secs > 0},
        typed_in=activity.source == "MANUAL",
        paired_plan_id=plan_ids.get(paired),
        paired_elsewhere=paired in plan_ids and plan_ids[paired] is None,
    )


def _resting_hr(beats: int | None) -> int | None:
    """The service sometimes takes one above 100 from a ride file."""
    return within(beats, 25, 100)
