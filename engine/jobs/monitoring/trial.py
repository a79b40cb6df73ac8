"""Tries what delivery assumes about intervals.icu on one marked test event, then deletes it."""

import datetime as dt
from collections.abc import Iterator

from engine.app.context import Context
from engine.athlete.profile import Thresholds
from engine.cycling.load import text_load
from engine.delivery.events import EventContent
from engine.errors import MicrocycleError
from engine.intervals.calendar import Calendar
from engine.intervals.events import new_event, seen_event, steps_of
from engine.intervals.wire import Event
from engine.jobs.calendar.links import required_calendar
from engine.jobs.monitoring.doctor import Check, failed, passed

TEST_EVENT_NAME = "Microcycle test (safe to delete)"
_EXTERNAL_ID = "microcycle-test"
_DAYS_AHEAD = 30
"""Beyond the week or so that the service pushes to devices."""
_TEXT = (
    "# Warmup\n\n- 10m ramp 50-70% [RPE 1-4]\n\n# Main Set\n\n"
    "3x\n- Effort 5m 88-92% 85-95rpm [RPE 5-7]\n- Easy 2m30s 50-60% [RPE 2-4]"
)
_STEPS = ((600, 60), *((300, 90), (150, 55)) * 3)


def trial_day(context: Context, athlete_id: str) -> dt.date:
    return context.today(context.profile(athlete_id)) + dt.timedelta(days=_DAYS_AHEAD)


def try_live(context: Context, athlete_id: str) -> list[Check]:
    """Create, overwrite, read back and delete the test event. Nothing else is touched."""
    calendar, day = required_calendar(context, athlete_id), trial_day(context, athlete_id)
    checks: list[Check] = []
    try:
        for check in _writing(calendar, day):
            checks.append(check)
    except MicrocycleError as error:
        checks.append(failed("live: write", str(error)))
    try:
        checks += _deleting(calendar, day)
    except MicrocycleError as error:
        leftover = f"If “{TEST_EVENT_NAME}” is still on {day}, delete it by hand."
        checks.append(failed("live: delete", f"{error} {leftover}"))
    return [check.but(athlete=athlete_id) for check in checks]


def _writing(calendar: Calendar, day: dt.date) -> Iterator[Check]:
    ride = EventContent(
        date=day, type="VirtualRide", indoor=True, name=TEST_EVENT_NAME, description=_TEXT
    )
    gym = EventContent(
        date=day, type="WeightTraining", name=TEST_EVENT_NAME, description="Squat: 3 × 5 at 60 kg",
        duration_s=2700, tss=30,
    )  # fmt: skip
    calendar.upsert([new_event(_EXTERNAL_ID, gym)])
    events = _test_events(calendar, day)
    yield _check("write", bool(events), "the event was created")
    if not events:
        return
    seen = seen_event(_EXTERNAL_ID, events[0])
    yield _check("gym", seen.content.reads_as(gym), "a gym session keeps its text, time and load")
    calendar.upsert([new_event(_EXTERNAL_ID, ride)])
    events = _test_events(calendar, day)
    yield _check("upsert", len(events) == 1, "sending it again leaves one event")
    if not events:
        return
    seen = seen_event(_EXTERNAL_ID, events[-1])
    cycling = calendar.account().cycling
    load = text_load(_TEXT, Thresholds(ftp=cycling.indoor_ftp or cycling.ftp))
    same_load = load is not None and abs((seen.tss or 0) - load.tss) <= 1
    yield _check("text", seen.content.reads_as(ride), "a ride keeps its day, name and text")
    yield _check(
        "steps", steps_of(events[-1]) == _STEPS, "its ramp, repeat and targets are read as written"
    )
    yield _check(
        "load", same_load, f"its load is ours (theirs {seen.tss}, ours {load and load.tss})"
    )
    yield _check("look-up", calendar.event(seen.event_id) is not None, "it can be found by its id")


def _deleting(calendar: Calendar, day: dt.date) -> list[Check]:
    event_ids = [event.id for event in _test_events(calendar, day)]
    if not event_ids:
        return []
    calendar.delete(event_ids)
    gone = not _test_events(calendar, day) and calendar.event(event_ids[0]) is None
    return [_check("delete", gone, f"the test event on {day} is gone")]


def _test_events(calendar: Calendar, day: dt.date) -> list[Event]:
    return [event for event in calendar.events(day, day) if event.external_id == _EXTERNAL_ID]


def _check(name: str, holds: bool, claim: str) -> Check:
    if holds:
        return passed(f"live: {name}", f"{claim[0].upper()}{claim[1:]}.")
    return failed(
        f"live: {name}",
        f"Expected that {claim}, but that is not so. Keep delivery at dry_run, and report this.",
    )
