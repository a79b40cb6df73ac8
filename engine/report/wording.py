"""Times, targets and sets, in the words that the page shows."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from engine.athlete.method import Method
from engine.athlete.profile import Thresholds
from engine.athlete.vocabulary import Mode, Units
from engine.cycling.workout import Step
from engine.cycling.zones import Zone
from engine.strength.logged import LoggedSet
from engine.strength.session import GymSession, PlannedSet, Section
from engine.training.dates import sunday_of
from engine.training.gym_text import doses_text, rests_text
from engine.training.workout import Workout


@dataclass(frozen=True)
class LiftRow:
    name: str
    planned: str = ""
    done: str = ""
    cue: str = ""
    ramp_up: str = ""


@dataclass(frozen=True)
class LiftGroup:
    name: str
    lifts: list[LiftRow]
    is_work: bool = True
    rests: str = ""


def method(chosen: Method) -> str:
    """What the coach has stated, in one line."""
    days = ", ".join(day.name[:3].capitalize() for day in chosen.hard_days or ())
    zones = " or ".join(Zone(zone).label.lower() for zone in chosen.excluded_zones or ())
    sources = " and ".join(filter(None, [chosen.workouts, chosen.library]))
    parts = (
        chosen.distribution and chosen.distribution.capitalize(),
        chosen.key_rides is not None
        and f"{chosen.key_rides} key ride{'s' * (chosen.key_rides != 1)}",
        days and f"hard days: {days}",
        zones and f"no {zones}",
        sources and f"workouts from {sources}",
    )
    return " · ".join(part for part in parts if part)


def hours(seconds: float) -> str:
    """`45 min`, `2 h` or `1 h 05`."""
    whole, minutes = divmod(round(seconds / 60), 60)
    if not whole:
        return f"{minutes} min"
    return f"{whole} h {minutes:02}" if minutes else f"{whole} h"


def clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def signed(number: float) -> str:
    return f"{round(number):+}".replace("-", "−") if round(number) else "0"


def week_title(monday: dt.date) -> str:
    sunday = sunday_of(monday)
    if monday.month == sunday.month:
        return f"{monday.day}–{sunday.day} {sunday:%B %Y}"
    return f"{monday.day} {monday:%b} – {sunday.day} {sunday:%b %Y}"


def percent_target(step: Step) -> str:
    return f"{_span(step, step.from_pct, step.to_pct)}%"


def absolute_target(step: Step, mode: Mode, thresholds: Thresholds) -> str:
    """Watts or beats, or nothing when the threshold is not known."""
    threshold, unit = (thresholds.ftp, "W") if mode is Mode.POWER else (thresholds.lthr, "bpm")
    if not threshold:
        return ""
    start, end = (round(threshold * pct / 100) for pct in (step.from_pct, step.to_pct))
    return f"{_span(step, start, end)} {unit}"


def _span(step: Step, start: int, end: int) -> str:
    return str(start) if start == end else f"{start}{'→' if step.ramp else '–'}{end}"


def lift_groups(gym: GymSession | None, workout: Workout | None, units: Units) -> list[LiftGroup]:
    """The planned exercises beside what was logged, then whatever else was done."""
    done = _by_exercise(map(_as_planned, workout.working_sets if workout else ()))
    groups = []
    for block in gym.blocks if gym else ():
        is_work = block.section is Section.WORK
        lifts = [
            LiftRow(
                name=sets[0].exercise_name,
                planned=doses_text([one for one in sets if not one.ramp_up], units),
                ramp_up=doses_text([one for one in sets if one.ramp_up], units, brief=True),
                done=doses_text(done.pop(exercise_id, []), units) if is_work else "",
                cue=next((one.cue for one in sets if one.cue), ""),
            )
            for exercise_id, sets in _by_exercise(block.sets).items()
        ]
        groups.append(LiftGroup(block.name, lifts, is_work, rests_text(block) if is_work else ""))
    extras = [
        LiftRow(sets[0].exercise_name, done=doses_text(sets, units)) for sets in done.values()
    ]
    return [*groups, LiftGroup("Not in the plan" if gym else "", extras)] if extras else groups


def _as_planned(logged: LoggedSet) -> PlannedSet:
    """So that what was done is worded as what was planned is."""
    shared = {"exercise_name", "reps", "duration_s", "weight_kg", "rpe", "side"}
    return PlannedSet(exercise_id=logged.exercise_key, **logged.model_dump(include=shared))


def _by_exercise(sets: Iterable[PlannedSet]) -> dict[str, list[PlannedSet]]:
    grouped = defaultdict(list)
    for one in sets:
        grouped[one.exercise_id].append(one)
    return grouped


def asked_rows(lines: Sequence[str]) -> list[tuple[str, str, str]]:
    """The action, day and text of a request's lines, less its totals and what stays as it is.

    A warning has only text.
    """
    rows = []
    for line in lines[:-1]:
        action, *day, text = re.split(" {2,}", line, maxsplit=2)
        if action != "unchanged":
            rows.append((action, "".join(day), text.removesuffix(": not on the calendar yet")))
    return rows
