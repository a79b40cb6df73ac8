"""Tries what delivery assumes about intervals.icu on one marked test event, then deletes it."""

import datetime as dt
from collections.abc import Iterator

from engine.app.context import Context
from engine.athlete.profile import Thresholds
from engine.athlete.vocabulary import Mode
from engine.cycling.load import text_load
from engine.cycling.text.syntax import parse, render
from engine.cycling.workout import Block, Ride, Step, singly
from engine.cycling.zones import Zone
from engine.delivery.events import EventContent, tidy
from engine.delivery.readback import ReadSteps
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
_EASY = Step(duration_s=150, from_pct=48, to_pct=52)
_EFFORT = Step(duration_s=300, from_pct=88, to_pct=92, cadence_rpm=(85, 95), cue="Effort")
_RIDE = Ride(
    name=TEST_EVENT_NAME,
    zone=Zone.SWEET_SPOT,
    mode=Mode.POWER,
    warmup=(
        *singly(Step(duration_s=600, from_pct=50, to_pct=70, ramp=True)),
        Block(steps=(Step(duration_s=30, from_pct=100, to_pct=110), _EASY), times=2),
    ),
    main=(Block(steps=(_EFFORT, _EASY), times=3),),
    cooldown=singly(_EASY),
)
_TEXT = render(_RIDE)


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
    yield from _reading(steps_of(events[-1]))
    yield _check(
        "load", same_load, f"its load is ours (theirs {seen.tss}, ours {load and load.tss})"
    )
    yield _check("look-up", calendar.event(seen.event_id) is not None, "it can be found by its id")


def _reading(steps: ReadSteps) -> Iterator[Check]:
    written = parse(_TEXT).steps
    yield _check(
        "steps",
        [(s.duration_s, s.pct) for s in steps] == [(s.duration_s, s.mid_pct) for s in _RIDE.steps],
        "its ramp, repeat and targets are read as written",
    )
    yield _check(
        "step types",
        [step.type for step in steps] == [step.type for step in written],
        "its warmup, rests and cooldown are marked as such for a head unit",
    )
    yield _check(
        "cues",
        [tidy(step.cue) for step in steps] == [step.cue for step in written],
        "each step keeps its cue and RPE",
    )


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
