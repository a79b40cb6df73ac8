"""An intervals.icu account in memory, with its own arithmetic for fitness."""

import datetime as dt
import math
from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any, NamedTuple

from engine.athlete.profile import Thresholds
from engine.cycling.load import text_load
from engine.intervals import wire
from engine.simulation.analysis import best_watts, eftp_shown_by, laps
from engine.simulation.rider.mornings import Morning
from engine.simulation.rider.outings import Outing
from engine.simulation.steps import RiddenStep, read_efforts
from engine.training.dates import DAY, days_between

GYM = "WeightTraining"
_EFTP_KEPT_A_DAY = 0.9993
Work = wire.Activity | wire.Event


class Overwrite(NamedTuple):
    """A job changed or deleted `event` on `day`."""

    day: dt.date
    event: wire.Event
    was_the_athletes: bool


class Curve(NamedTuple):
    """Fitness and fatigue at the end of a day."""

    ctl: float
    atl: float

    @property
    def form(self) -> float:
        return self.ctl - self.atl

    def after(self, day: Iterable[Work]) -> "Curve":
        """Lifting counts toward fatigue only."""
        loads = [(work.icu_training_load or 0, work.type == GYM) for work in day]
        riding = sum(load for load, lifted in loads if not lifted)
        return Curve(
            riding + (self.ctl - riding) * math.exp(-1 / 42),
            (total := sum(load for load, _ in loads)) + (self.atl - total) * math.exp(-1 / 7),
        )


class SimulatedService:
    """A Calendar for the jobs, and the hand of the athlete who owns it."""

    address = "simulation"

    def __init__(self, thresholds: Thresholds, first_day: dt.date, ctl: float) -> None:
        self.thresholds = thresholds
        self.today = first_day
        self.hides_activities = False
        """Everything arrives through Strava, so only stubs are listed."""
        self.mornings: dict[dt.date, Morning] = {}
        self.touched_by_hand: set[int] = set()
        self.overwritten: list[Overwrite] = []
        self._ids = count(1)
        self._events: dict[int, wire.Event] = {}
        self._by_start: list[tuple[dt.datetime, int]] = []
        self._settled_rows: dict[dt.date, wire.WellnessRow] = {}
        self._activities: defaultdict[dt.date, list[wire.Activity]] = defaultdict(list)
        self._outings: dict[str, tuple[wire.Activity, Outing]] = {}
        self._eftp_shown: dict[dt.date, float] = {}
        self._first_day = first_day
        self._curves = {first_day - DAY: Curve(ctl, ctl)}

    def account(self) -> wire.AthleteRecord:
        figures = self.thresholds.model_dump(include={"ftp", "lthr", "max_hr"})
        cycling = wire.SportSettings(types=("Ride", "VirtualRide"), **figures)
        return wire.AthleteRecord(
            id="i1", icu_resting_hr=self.thresholds.resting_hr, sport_settings=(cycling,)
        )

    def events(self, first: dt.date, last: dt.date) -> list[wire.Event]:
        start = bisect_left(self._by_start, (midnight(first),))
        end = bisect_left(self._by_start, (midnight(last + DAY),))
        return [self._events[id_] for id_ in sorted(id_ for _, id_ in self._by_start[start:end])]

    def event(self, event_id: int) -> wire.Event | None:
        return self._events.get(event_id)

    def activities(self, first: dt.date, last: dt.date) -> list[wire.Activity]:
        done = self.done(max(first, self._first_day), last)
        if not self.hides_activities:
            return done
        return [
            wire.Activity(id=one.id, start_date_local=one.start_date_local, source="STRAVA")
            for one in done
        ]

    def wellness(self, first: dt.date, last: dt.date) -> list[wire.WellnessRow]:
        days = days_between(max(first, self._first_day), min(last, self.today))
        return [self._settled_rows.get(day) or self._row(day) for day in days]

    def power_curves(self, first: dt.date, last: dt.date, secs: Sequence[int]) -> wire.PowerCurves:
        metered = (one.id for one in self.activities(first, last) if one.device_watts)
        curves = (
            wire.ActivityCurve(id=id_, watts=tuple(best_watts(self._outings[id_][1].parts, secs)))
            for id_ in metered
        )
        return wire.PowerCurves(secs=tuple(secs), curves=tuple(curves))

    def intervals(self, activity_id: str) -> wire.ActivityIntervals:
        activity, outing = self._outings[activity_id]
        return laps(outing, with_power=bool(activity.device_watts))

    def set_thresholds(
        self, *, ftp: int | None = None, indoor_ftp: int | None = None, lthr: int | None = None
    ) -> None:
        self.thresholds = Thresholds(ftp=indoor_ftp or ftp, lthr=lthr).filled_from(self.thresholds)

    def upsert(self, events: Sequence[wire.NewEvent]) -> list[wire.Event]:
        known = {event.external_id: event for event in self._events.values()}
        saved = []
        for new in events:
            if before := known.get(new.external_id):
                self._overwrite(before)
            saved.append(self._save(before.id if before else next(self._ids), new.model_dump()))
        return saved

    def delete(self, event_ids: Sequence[int]) -> None:
        for event_id in sorted(self._events.keys() & event_ids):
            self._overwrite(self._take(event_id))

    def add_event(self, day: dt.date, category: str, days: int = 1, **fields: Any) -> None:
        id_ = next(self._ids)
        span = {"start_date_local": midnight(day), "end_date_local": midnight(day + days * DAY)}
        self._save(id_, {"category": category, "description": "", **span, **fields})
        self.touched_by_hand.add(id_)

    def move_event(self, event: wire.Event, day: dt.date) -> None:
        self._put(event.model_copy(update={"start_date_local": midnight(day)}))
        self.touched_by_hand.add(event.id)

    def remove_event(self, event: wire.Event) -> None:
        self._take(event.id)

    def upload(self, start: dt.datetime, outing: Outing | None = None, **fields: Any) -> None:
        activity = wire.Activity(id=f"i{next(self._ids)}", start_date_local=start, **fields)
        self._activities[activity.day].append(activity)
        if outing:
            self._outings[activity.id] = activity, outing
        if outing and activity.device_watts:
            shown = eftp_shown_by(outing.parts)
            if shown > (self._eftp(activity.day) or 0):
                self._eftp_shown[activity.day] = shown
        for day in days_between(activity.day, self.today):
            self._curves.pop(day, None)
            self._settled_rows.pop(day, None)

    def done(self, first: dt.date, last: dt.date) -> list[wire.Activity]:
        """What was really done, whatever the service would show of it."""
        return [one for day in days_between(first, last) for one in self._activities.get(day, ())]

    def curve(self, day: dt.date) -> Curve:
        known = day
        while known not in self._curves:
            known -= DAY
        for later in days_between(known + DAY, day):
            self._curves[later] = self._curves[later - DAY].after(self._activities.get(later, ()))
        return self._curves[day]

    def _row(self, day: dt.date) -> wire.WellnessRow:
        """As on the real service, today's counts what is only planned."""
        planned = self.events(day, day) if day == self.today and not self.done(day, day) else ()
        ctl, atl = self.curve(day - DAY).after(planned) if planned else self.curve(day)
        morning = self.mornings[day]._asdict() if day in self.mornings else {}
        riding = (wire.SportInfo(type="Ride", eftp=self._eftp(day)),)
        row = wire.WellnessRow(day=day, ctl=ctl, atl=atl, sport_info=riding, **morning)
        if day < self.today:
            self._settled_rows[day] = row
        return row

    def _eftp(self, day: dt.date) -> float | None:
        """A better effort raises it at once, and it sinks slowly until the next."""
        when = next((one for one in reversed(self._eftp_shown) if one <= day), None)
        return self._eftp_shown[when] * _EFTP_KEPT_A_DAY ** (day - when).days if when else None

    def _overwrite(self, event: wire.Event) -> None:
        self.overwritten.append(Overwrite(self.today, event, event.id in self.touched_by_hand))

    def _save(self, event_id: int, fields: dict[str, Any]) -> wire.Event:
        if efforts := read_efforts(fields["description"]):
            load = text_load(fields["description"], self.thresholds)
            fields["moving_time"] = sum(effort.seconds for effort in efforts)
            fields["icu_training_load"] = load.tss if load else None
            fields["workout_doc"] = {"steps": [_step(effort) for effort in efforts]}
        return self._put(wire.Event(id=event_id, **fields))

    def _put(self, event: wire.Event) -> wire.Event:
        if event.id in self._events:
            self._take(event.id)
        self._events[event.id] = event
        insort(self._by_start, (event.start_date_local, event.id))
        return event

    def _take(self, event_id: int) -> wire.Event:
        event = self._events.pop(event_id)
        self._by_start.remove((event.start_date_local, event_id))
        return event


def midnight(day: dt.date) -> dt.datetime:
    return dt.datetime.combine(day, dt.time())


def _step(step: RiddenStep) -> dict[str, Any]:
    target, units = ("hr", "%lthr") if step.by_heart_rate else ("power", "%ftp")
    words = {"text": step.cue, "intensity": step.intensity}
    return {"duration": step.seconds, target: {"units": units, "value": step.pct}, **words}
