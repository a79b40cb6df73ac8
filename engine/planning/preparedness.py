"""Will I be ready? Each of an event's demands, beside the most that training will have held."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple

from engine.athlete.vocabulary import Aim, Discipline
from engine.cycling.workout import Ride, seconds_of
from engine.cycling.zones import Zone, zone_of
from engine.planning.forecast import WeekAhead
from engine.planning.season.events import (
    TargetEvent,
    ctl_needed,
    event_of,
    hours_label,
    long_ride_needed,
)
from engine.planning.season.figures import EventFigures
from engine.planning.season.room import longest_day_minutes, usual_ride_minutes
from engine.planning.situation import Situation
from engine.training.dates import DAY, WEEK, day_label
from engine.training.workout import seconds_at_or_above

_COUNTED = 12 * WEEK
_LONGEST_SURGE_S = 30
_LONG_DAY_MINUTES = 90
_HOPELESS_SHARE, _USED_SHARE = 0.5, 0.75  # ours

Unit = Literal["minutes", "count", "ctl"]


class Content(NamedTuple):
    """What one ride, or one race, holds. Times are in minutes, each from its zone upward."""

    minutes: float
    tempo: float = 0
    threshold: float = 0
    vo2max: float = 0
    surges: float = 0
    longest_effort: float = 0


@dataclass(frozen=True, slots=True)
class Demand:
    name: str
    unit: Unit
    in_event: float | None
    needed: float
    """What training should reach first."""
    reached: float
    status: Literal["met", "nearly", "short"]

    @property
    def labels(self) -> tuple[str, ...]:
        """The three figures, as they are shown."""
        label = hours_label if self.unit == "minutes" else "{:.0f}".format
        figures = (self.in_event, self.needed, self.reached)
        return tuple("" if figure is None else label(figure) for figure in figures)


@dataclass(frozen=True, slots=True)
class Preparedness:
    event: TargetEvent
    demands: tuple[Demand, ...]
    has_too_few_hours: bool
    verdict: str
    notes: tuple[str, ...]

    @property
    def title(self) -> str:
        event = self.event
        days = f" a day for {event.days} days" if event.days > 1 else ""
        return (
            f"{event.race.name}, {day_label(event.race.date)}: a {event.demands.label} of "
            f"{hours_label(event.minutes)}{days}, to {event.aim}"
        )


def preparedness(
    situation: Situation, event: TargetEvent, weeks: Sequence[WeekAhead]
) -> Preparedness:
    """`weeks` reach the event. The last twelve weeks before it count, ridden or still to ride."""
    figures, date = situation.figures.season.events, event.race.date
    rides = [
        (day, content)
        for day, content in (*_ridden(situation), *_to_ride(situation, weeks))
        if date - _COUNTED <= day < date
    ]
    most = Content(*map(max, zip(Content(0), *(content for _, content in rides), strict=True)))
    ctl = next(day.ctl for week in weeks for day in week.fitness if day.date == date - DAY)
    longest = long_ride_needed(event, figures)
    volume = [
        _demand("Longest ride", "minutes", event.minutes, longest, most.minutes, figures),
        _demand("Fitness (CTL)", "ctl", None, ctl_needed(event, figures), ctl, figures),
    ]
    if event.days > 1 and event.minutes >= _LONG_DAY_MINUTES:
        days = {day for day, content in rides if content.minutes >= _LONG_DAY_MINUTES}
        run = max((1 + (day + DAY in days) for day in days), default=0)
        volume.append(_demand("Long days in a row", "count", event.days, 2, run, figures))
    demands = (*volume, *_intensity(event, most, figures))
    is_lacking = any(one.status == "short" for one in volume)
    notes, verdict = (
        list(event.assumed),
        _verdict(demands, volume, _has_time_left(situation, weeks)),
    )
    if theirs := {one.name for w in weeks for one in w.fixed if one.source != "race" and one.hard}:
        notes.append(
            f"Of {' and '.join(sorted(theirs))}, only the length is counted. "
            "The hard efforts in them may well give you what seems short here."
        )
    return Preparedness(event, demands, is_lacking, verdict, tuple(notes))


def content_of_event(event: TargetEvent) -> Content:
    demands, minutes = event.demands, event.minutes
    tempo, threshold, above = (minutes * share for share in demands.shares)
    effort = min(minutes, demands.longest_effort_minutes or minutes)
    surges = demands.surges_per_hour * minutes / 60
    return Content(minutes, tempo + threshold + above, threshold + above, above, surges, effort)


def content_of_ride(ride: Ride) -> Content:
    steps = [(step, zone_of(step.mid_pct, ride.mode)) for step in ride.steps]

    def minutes_from(least: Zone) -> float:
        return seconds_of(step for step, zone in steps if zone in least.and_above) / 60

    runs = groupby(steps, key=lambda each: not each[1].is_easy)
    efforts = [seconds_of(step for step, _ in run) for is_work, run in runs if is_work]
    surges = (zone for step, zone in steps if step.duration_s <= _LONGEST_SURGE_S)
    return Content(
        minutes=ride.duration_s / 60,
        tempo=minutes_from(Zone.TEMPO),
        threshold=minutes_from(Zone.THRESHOLD),
        vo2max=minutes_from(Zone.VO2MAX),
        surges=sum(zone in Zone.ANAEROBIC.and_above for zone in surges),
        longest_effort=max(efforts, default=0) / 60,
    )


def _intensity(event: TargetEvent, most: Content, figures: EventFigures) -> Iterator[Demand]:
    """Someone who aims to finish can leave a long event's hardest efforts out."""
    asked, limits = content_of_event(event), figures.most_in_one_ride
    names = {"tempo": "Tempo and above", "longest_effort": "Longest effort"}
    if event.aim is Aim.COMPETE or event.minutes < figures.long_minutes:
        names |= {"threshold": "Threshold and above", "vo2max": "VO2max and above"}
        names |= {"surges": "Surges"}
    for part in (part for part in Content._fields if part in names and getattr(asked, part) >= 1):
        unit: Unit = "count" if part == "surges" else "minutes"
        in_event = getattr(asked, part)
        needed = min(in_event * figures.rehearsed_share, limits[part])
        yield _demand(names[part], unit, in_event, needed, getattr(most, part), figures)


def _demand(
    name: str,
    unit: Unit,
    in_event: float | None,
    needed: float,
    reached: float,
    figures: EventFigures,
) -> Demand:
    needed, reached = round(needed), round(reached)
    is_near = reached >= needed * figures.near_share
    status: Literal["met", "nearly", "short"] = (
        "met" if reached >= needed else "nearly" if is_near else "short"
    )
    return Demand(name, unit, in_event and round(in_event), needed, reached, status)


def _has_time_left(situation: Situation, weeks: Sequence[WeekAhead]) -> bool:
    """Whether even the biggest week leaves much riding time unused, on the longest day too."""
    most = max(week.training_minutes for week in weeks)
    longest = max((plan.minutes for week in weeks for plan in week.sessions), default=0)
    has_a_day = longest < longest_day_minutes(situation)
    return has_a_day and most < _USED_SHARE * usual_ride_minutes(situation)


def _verdict(demands: Sequence[Demand], volume: Sequence[Demand], has_time_left: bool) -> str:
    short = ", ".join(one.name for one in demands if one.status == "short")
    if any(one.status == "short" for one in volume):
        is_hopeless = any(one.reached < _HOPELESS_SHARE * one.needed for one in volume[:2])
        what = "the weeks left are too few, and more hours would not help"
        what = what if has_time_left else "your hours and the weeks left are too few"
        advice = f"{'Start' if has_time_left else 'Find more time, or start'} slowly and aim lower."
        if is_hopeless:
            advice = "Choose a shorter event, or a later one."
        return (
            f"{'No' if is_hopeless else 'Not fully'}: {what}. Short on: {short}. "
            f"This is the most that is safe. {advice}"
        )
    if short:
        return f"Mostly: you will have the endurance, but be short on: {short}."
    is_met = all(one.status == "met" for one in demands)
    return f"Yes, if you do the plan: every demand is met{'' if is_met else ', or nearly'}."


def _ridden(situation: Situation) -> Iterator[tuple[dt.date, Content]]:
    """A recording's time in zone, and the shape of the ride that it carried out."""
    plans = {plan.id: plan.ride for plan in situation.plans if plan.ride and plan.status.is_done}
    zones = (Zone.TEMPO, Zone.THRESHOLD, Zone.VO2MAX)
    for workout in (one for one in situation.workouts if one.sport == "ride"):
        ride = plans.get(workout.plan_id or "")
        content = content_of_ride(ride) if ride else Content(0)
        if workout.zone_s:
            tempo, threshold, vo2max = (seconds_at_or_above(workout.zone_s, z) / 60 for z in zones)
            content = content._replace(tempo=tempo, threshold=threshold, vo2max=vo2max)
        yield workout.date, content._replace(minutes=(workout.duration_s or 0) / 60)


def _to_ride(situation: Situation, weeks: Sequence[WeekAhead]) -> Iterator[tuple[dt.date, Content]]:
    for week in weeks:
        for plan in week.sessions:
            if plan.ride and plan.status.is_open and plan.date >= situation.today:
                yield plan.date, content_of_ride(plan.ride)
        for race in week.races:
            if (event := event_of(situation, race)).is_ridden:
                yield race.date, content_of_event(event)
        for own in week.fixed:
            if own.sport is Discipline.RIDE and own.source != "race":
                yield own.date, Content(own.minutes)
