"""Events that are not ours, as the calendar entries that planning reads."""

from engine.athlete.profile import Thresholds
from engine.athlete.vocabulary import Discipline, Priority
from engine.cycling.load import text_load, text_rides_hard
from engine.delivery.recognition import recognise_ride
from engine.intervals import wire
from engine.intervals.figures import DAY_S, sport_named, within
from engine.intervals.races import race_details
from engine.training.calendar import CalendarEntry, EntryKind, discipline_of
from engine.training.dates import DAY

_LONGEST_RACE = 30 * DAY
_MOST_STEPS_KEPT = 300
_HARD_INTENSITY_PCT = 82  # for a ride without steps; our own convention
_RACES = {"RACE_A": Priority.A, "RACE_B": Priority.B, "RACE_C": Priority.C}
_DAYS_OFF = {"HOLIDAY": EntryKind.HOLIDAY, "SICK": EntryKind.SICK, "INJURED": EntryKind.INJURED}


def entry_of(event: wire.Event, thresholds: Thresholds) -> CalendarEntry | None:
    """What somebody else's event means for planning; None when it means nothing."""
    kind = _kind_of(event)
    if kind is None:
        return None
    entry = CalendarEntry(
        id=f"event-{event.id}", date=event.day, last_day=event.last_day, kind=kind, name=event.name
    )
    if kind is EntryKind.TARGET:
        return _target(entry, event)
    if kind not in (EntryKind.RACE, EntryKind.OWN_WORKOUT):
        return entry.but(available_minutes=_available_minutes(event), sports=_sports(event))
    entry = entry.but(
        activity_type=event.type,
        sport=sport_named(event.type),
        duration_s=within(event.moving_time, 1, 7 * DAY_S),
        tss=within(event.icu_training_load, 1, 3000),
    )
    if kind is EntryKind.RACE:
        last_day = min(event.last_day, event.day + _LONGEST_RACE)
        return entry.but(priority=_RACES[event.category], last_day=last_day, **race_details(event))
    entry = entry.but(last_day=event.day)
    return _own_ride(entry, event, thresholds) if entry.sport == "ride" else entry


def _kind_of(event: wire.Event) -> EntryKind | None:
    if event.category in _RACES:
        return EntryKind.RACE
    if event.category == "WORKOUT":
        return EntryKind.OWN_WORKOUT
    if event.category in _DAYS_OFF:
        return _DAYS_OFF[event.category]
    if event.category == "TARGET":
        return EntryKind.TARGET
    limits = _available_minutes(event) is not None or _sports(event)
    return EntryKind.LIMITED if limits else None


def _target(entry: CalendarEntry, event: wire.Event) -> CalendarEntry | None:
    """A target for another sport, or for distance alone, says nothing about the riding's load."""
    tss, duration_s = within(event.load_target, 1, 3000), within(event.time_target, 600, 3 * DAY_S)
    if (event.type and sport_named(event.type) != "ride") or not (tss or duration_s):
        return None
    return entry.but(sport="ride", tss=tss, duration_s=duration_s, last_day=event.day)


def _sports(event: wire.Event) -> tuple[Discipline, ...] | None:
    """Only a LIMITED event's list is deliberate."""
    if event.training_availability != "LIMITED" or not event.can_train_sports:
        return None
    named = (discipline_of(sport_named(type_), type_) for type_ in event.can_train_sports)
    return tuple(dict.fromkeys(named))


def _available_minutes(event: wire.Event) -> int | None:
    """The unit of `max_training_time` is not documented: seconds, unless that is under 10 min."""
    if event.training_availability == "UNAVAILABLE":
        return 0
    limit = within(event.max_training_time, 0, DAY_S)
    if event.training_availability != "LIMITED" or limit is None:
        return None
    return limit if limit < 600 else limit // 60


def _own_ride(entry: CalendarEntry, event: wire.Event, thresholds: Thresholds) -> CalendarEntry:
    load = text_load(event.description, thresholds)
    if load:
        hard = text_rides_hard(event.description, thresholds)
        ride = recognise_ride(event.name, event.description, thresholds)
        if ride and (ride.zone.is_easy or len(ride.steps) > _MOST_STEPS_KEPT):
            ride = None
        return entry.but(hard=hard, has_steps=True, ride=ride, tss=entry.tss or float(load.tss))
    intensity_pct = within(event.icu_intensity, 1, 200) or 0
    implied = intensity_pct**2 * (entry.duration_s or 0) / 360_000
    return entry.but(hard=intensity_pct >= _HARD_INTENSITY_PCT, tss=entry.tss or implied or None)
