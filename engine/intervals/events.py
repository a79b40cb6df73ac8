"""Translates between the service's events and what delivery reasons about."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Mapping

from engine.cycling.workout import StepType
from engine.delivery.events import Delivery, EventContent, SeenEvent, plan_id_of
from engine.delivery.readback import ReadStep, ReadSteps
from engine.intervals.wire import RIDE_TYPES, STRENGTH_TYPES, Event, NewEvent, WorkoutStep
from engine.training.session import Sport


def new_event(external_id: str, content: EventContent) -> NewEvent:
    return NewEvent(
        external_id=external_id,
        start_date_local=dt.datetime.combine(content.date, dt.time.fromisoformat(content.time)),
        type=content.type,
        name=content.name,
        description=content.description,
        indoor=content.indoor,
        moving_time=content.duration_s,
        icu_training_load=content.tss,
    )


def seen_events(events: Iterable[Event], known: Mapping[str, Delivery]) -> dict[str, SeenEvent]:
    """Our events by plan id. Of several copies, the one we know, or else the oldest, stands."""
    copies: defaultdict[str, dict[int, Event]] = defaultdict(dict)
    for event in events:
        if plan_id := plan_id_of(event.external_id):
            copies[plan_id][event.id] = event
    found = {}
    for plan_id, by_id in copies.items():
        known_id = known[plan_id].event_id if plan_id in known else None
        event = by_id.get(known_id or 0) or by_id[min(by_id)]
        found[plan_id] = seen_event(plan_id, event).but(copied=len(by_id) > 1)
    return found


def seen_event(plan_id: str, event: Event) -> SeenEvent:
    sport = sport_of(event)
    tss = None if event.icu_training_load is None else round(event.icu_training_load)
    lifts = sport is Sport.STRENGTH
    return SeenEvent(
        plan_id=plan_id,
        event_id=event.id,
        sport=sport,
        content=EventContent(
            date=event.day,
            time=f"{event.start_date_local:%H:%M}",
            type=event.type,
            indoor=event.indoor,
            name=event.name,
            description=event.description,
            duration_s=event.moving_time if lifts else None,
            tss=tss if lifts else None,
        ),
        duration_s=event.moving_time,
        tss=tss,
        push_errors=tuple(
            f"not sent to {error.service or 'a device'} ({error.message or 'no reason given'})"
            for error in event.push_errors
        ),
    )


def steps_of(event: Event) -> ReadSteps:
    return tuple(
        ReadStep(round(step.duration), _percent(step), _type(step), step.text)
        for step in event.workout_doc.unrolled()
    )


def sport_of(event: Event) -> Sport | None:
    """None for anything but a planned ride or gym session."""
    if event.category != "WORKOUT":
        return None
    if event.type in RIDE_TYPES:
        return Sport.RIDE
    return Sport.STRENGTH if event.type in STRENGTH_TYPES else None


def _type(step: WorkoutStep) -> StepType | None:
    """A step's own word for it, or else the heading that it stands under."""
    heading = "warmup" if step.warmup else "cooldown" if step.cooldown else ""
    return StepType.named(step.intensity or heading)


def _percent(step: WorkoutStep) -> float | None:
    target = step.power or step.hr
    return target.middle if target and target.units in ("%ftp", "%lthr") else None
