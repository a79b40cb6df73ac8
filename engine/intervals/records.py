"""What intervals.icu sends, as our own records. A figure that cannot be true is left out."""

import datetime as dt
from collections.abc import Iterable, Mapping
from typing import Literal, TypeVar
from zoneinfo import ZoneInfo

from engine.athlete.profile import Thresholds
from engine.athlete.vocabulary import Priority
from engine.cycling.load import text_load, text_rides_hard
from engine.cycling.zones import Zone
from engine.delivery.events import plan_id_of
from engine.intervals import wire
from engine.intervals.events import sport_of
from engine.logbook.recordings import Recording
from engine.planning.fitness import ATL_GAIN
from engine.training.calendar import CalendarEntry, EntryKind, Wellness
from engine.training.dates import DAY
from engine.training.workout import Workout

N = TypeVar("N", int, float)

_DAY_S = 24 * 3600
_LONGEST_RACE = 30 * DAY
_HARD_INTENSITY_PCT = 82  # for a ride without steps; our own convention
_GYM_TYPES = wire.STRENGTH_TYPES | {"Crossfit", "HighIntensityIntervalTraining"}
_RACES = {"RACE_A": Priority.A, "RACE_B": Priority.B, "RACE_C": Priority.C}
_DAYS_OFF = {"HOLIDAY": EntryKind.HOLIDAY, "SICK": EntryKind.SICK, "INJURED": EntryKind.INJURED}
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
    model = cycling.mmp_model or wire.ModelledPower()
    return Thresholds(
        ftp=_within((indoor and cycling.indoor_ftp) or cycling.ftp, 30, 700),
        lthr=_within(cycling.lthr, 80, 220),
        max_hr=_within(cycling.max_hr, 100, 240),
        resting_hr=_resting_hr(account.icu_resting_hr),
        cp=_within(model.critical_power, 30, 700),
        w_prime=_within(cycling.w_prime or model.w_prime, 1000, 60_000),
    )


def wellness_of(row: wire.WellnessRow, today: dt.date) -> Wellness:
    """Today's CTL and ATL count planned load as done, so they are dropped."""
    over = row.day < today
    return Wellness(
        id=row.day.isoformat(),
        date=row.day,
        ctl=_within(row.ctl, 0, 400) if over else None,
        atl=_within(row.atl, 0, 1000) if over else None,
        hrv_rmssd_ms=_within(row.hrv, 1, 400),
        hrv_sdnn_ms=_within(row.hrv_sdnn, 1, 400),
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


def entry_of(event: wire.Event, thresholds: Thresholds) -> CalendarEntry | None:
    """What somebody else's event means for planning; None when it means nothing."""
    kind = _kind_of(event)
    if kind is None:
        return None
    entry = CalendarEntry(
        id=f"event-{event.id}", date=event.day, last_day=event.last_day, kind=kind, name=event.name
    )
    if kind is EntryKind.LIMITED:
        return entry.but(available_minutes=_available_minutes(event))
    if kind not in (EntryKind.RACE, EntryKind.OWN_WORKOUT):
        return entry
    entry = entry.but(
        sport=_sport_named(event.type),
        duration_s=_within(event.moving_time, 1, 7 * _DAY_S),
        tss=_within(event.icu_training_load, 1, 3000),
    )
    if kind is EntryKind.RACE:
        last_day = min(event.last_day, event.day + _LONGEST_RACE)
        return entry.but(priority=_RACES[event.category], last_day=last_day)
    entry = entry.but(last_day=event.day)
    return _own_ride(entry, event, thresholds) if entry.sport == "ride" else entry


def recordings_of(
    activities: Iterable[wire.Activity], events: Iterable[wire.Event], ours: Mapping[int, str]
) -> list[Recording]:
    """`ours` maps the event ids of earlier deliveries to plan ids, in case `events` lacks them."""
    plan_ids = {**ours, **{event.id: plan_behind(event) for event in events}}
    return [_recording(activity, plan_ids) for activity in activities]


def _recording(activity: wire.Activity, plan_ids: Mapping[int, str | None]) -> Recording:
    sport: Literal["ride", "strength", "other", "unknown"] = (
        "unknown" if activity.is_stub else _sport_named(activity.type)
    )
    moving_s, elapsed_s = (
        _within(seconds, 1, 7 * _DAY_S) for seconds in (activity.moving_time, activity.elapsed_time)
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
        tss=_within(activity.icu_training_load, 0, 3000),
        rpe=_within(activity.icu_rpe or activity.perceived_exertion, 1, 10),
        feel=_within(activity.feel, 1, 5),
        zone_s={_POWER_ZONES[z.id]: z.secs for z in zones if z.id in _POWER_ZONES and z.secs > 0},
        typed_in=activity.source == "MANUAL",
        paired_plan_id=plan_ids.get(paired),
        paired_elsewhere=paired in plan_ids and plan_ids[paired] is None,
    )


def _kind_of(event: wire.Event) -> EntryKind | None:
    if event.category in _RACES:
        return EntryKind.RACE
    if event.category == "WORKOUT":
        return EntryKind.OWN_WORKOUT
    if event.category in _DAYS_OFF:
        return _DAYS_OFF[event.category]
    return None if _available_minutes(event) is None else EntryKind.LIMITED


def _available_minutes(event: wire.Event) -> int | None:
    """The unit of `max_training_time` is not documented: seconds, unless that is under 10 min."""
    if event.training_availability == "UNAVAILABLE":
        return 0
    limit = _within(event.max_training_time, 0, _DAY_S)
    if event.training_availability != "LIMITED" or limit is None:
        return None
    return limit if limit < 600 else limit // 60


def _own_ride(entry: CalendarEntry, event: wire.Event, thresholds: Thresholds) -> CalendarEntry:
    load = text_load(event.description, thresholds)
    if load:
        hard = text_rides_hard(event.description, thresholds)
        return entry.but(hard=hard, tss=entry.tss or float(load.tss))
    return entry.but(hard=(event.icu_intensity or 0) >= _HARD_INTENSITY_PCT)


def _sport_named(type_: str) -> Literal["ride", "strength", "other"]:
    if type_ in wire.RIDE_TYPES:
        return "ride"
    return "strength" if type_ in _GYM_TYPES else "other"


def _resting_hr(beats: int | None) -> int | None:
    """The service sometimes takes one above 100 from a ride file."""
    return _within(beats, 25, 100)


def _within(value: N | None, least: int, most: int) -> N | None:
    return value if value is not None and least <= value <= most else None
