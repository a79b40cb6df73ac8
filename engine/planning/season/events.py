"""An event as the season sees it: what is stated of it, with the rest inferred and said so."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from engine.athlete.profile import CyclingPreferences, Race
from engine.athlete.vocabulary import Aim, Discipline, EventType, Level, RidingGoal
from engine.planning.season.demands import DEMANDS, Demands, Terrain, demands_of
from engine.planning.season.figures import EventFigures
from engine.planning.situation import Situation
from engine.planning.summary import by_length, load_at
from engine.training.calendar import CalendarEntry, EntryKind
from engine.training.dates import DAY

_AIR_KG_PER_M3, _GRAVITY = 1.2, 9.81
_RIDING_WORDS = ("bike", "ride", "cycle", "cycling")
_OTHER_SPORTS = {  # "run" and "marathon" alone name rides too
    Discipline.RUN: ("running", ("half marathon", "parkrun", "running", "trail run", "fun run")),
    Discipline.SWIM: ("swimming", ("swim", "swimming")),
    Discipline.STRENGTH: ("lifting", ("powerlifting", "weightlifting", "lifting", "strongman")),
}


@dataclass(frozen=True, kw_only=True)
class TargetEvent:
    """Of an event with several days, the figures are for one of them."""

    race: Race
    demands: Demands
    minutes: int
    tss: float
    days: int
    aim: Aim
    is_hilly: bool
    sport: Discipline
    assumed: tuple[str, ...]
    """A sentence for each thing that was not stated."""
    has_stated_tss: bool = field(default=False, repr=False)

    @property
    def is_ridden(self) -> bool:
        """One in another sport is tapered for, but shapes no ride."""
        return self.sport is Discipline.RIDE

    @property
    def is_decided_by_surges(self) -> bool:
        """For this rider: someone who is out to finish lets them go."""
        return self.demands.needs_power and self.aim is Aim.COMPETE


def event_of(situation: Situation, race: Race) -> TargetEvent:
    figures, hardness = situation.figures.season.events, situation.figures.hardness
    cycling = situation.profile.cycling or CyclingPreferences()
    entry = _entry_of(situation, race)
    named = _named_type(f"{race.name} {entry.activity_type if entry else ''}")
    type_ = race.type or named or _likely_type(race, cycling, figures)
    row = demands_of(type_)
    races = cycling.goal is RidingGoal.RACING
    aim = race.aim or row.usual_aim or (Aim.COMPETE if races else Aim.FINISH)
    days, sport = _days(situation, race), _sport_of(race, entry, is_named_a_ride=bool(named))
    is_known = race.minutes or sport is not Discipline.RIDE
    estimate = None if is_known else _estimated_minutes(situation, race, row.terrain, aim)
    if sport is Discipline.RUN and race.distance_km:
        estimate = round(race.distance_km * figures.running_minutes_per_km)
    minutes = race.minutes or estimate or row.usual_minutes or situation.settings.race_minutes
    # To get round a few hours is to ride them as the longest form of the event is ridden.
    is_for_distance = aim is Aim.FINISH and minutes >= figures.long_minutes
    row, assumed = demands_of(type_, math.inf if is_for_distance else minutes), []
    if not race.type:
        basis = "its name" if named else "its figures and your goal"
        assumed.append(f"{race.name} is taken for a {row.label}, from {basis}: set its type.")
    if estimate:
        each = " a day" * (days > 1)
        is_guessed = race.climbing_m is None and row.terrain.usual_m_per_km
        each += ", on rolling roads: set its climbing" * bool(is_guessed)
        assumed.append(f"{race.name} should take you about {hours_label(minutes)}{each}.")
    elif not race.minutes:
        assumed.append(
            f"{race.name} is taken to last {hours_label(minutes)}: set its minutes or distance."
        )
    pace = by_length(minutes, hardness.race_if_by_minutes)
    share = figures.beginners_pace_share if situation.is_beginner else figures.finishing_pace_share
    tss = load_at(pace * (share if is_for_distance else 1), minutes)
    tss += by_length(minutes, hardness.warm_up_tss_by_minutes)
    return TargetEvent(
        race=race,
        demands=row,
        minutes=minutes,
        tss=(entry and entry.tss) or tss,
        days=days,
        aim=aim,
        is_hilly=_climbing_m_per_km(race, minutes) >= figures.hilly_m_per_km,
        sport=sport,
        assumed=tuple(assumed) if sport is Discipline.RIDE else _not_ridden(race, sport, entry),
        has_stated_tss=bool(entry and entry.tss),
    )


def _sport_of(race: Race, entry: CalendarEntry | None, *, is_named_a_ride: bool) -> Discipline:
    if entry and entry.sport:
        return entry.discipline
    return Discipline.RIDE if race.type or is_named_a_ride else _named_sport(race.name)


@lru_cache(maxsize=256)
def _named_sport(name: str) -> Discipline:
    named = (sport for sport, (_, words) in _OTHER_SPORTS.items() if _is_named(name, words))
    return Discipline.RIDE if _is_named(name, _RIDING_WORDS) else next(named, Discipline.RIDE)


def _not_ridden(race: Race, sport: Discipline, entry: CalendarEntry | None) -> tuple[str, ...]:
    said = [f"Training eases before {race.name}, but does not rehearse it."]
    if sport is Discipline.STRENGTH:
        said.append("No lift is peaked to a single, so plan those and your attempts yourself.")
    if not (entry and entry.sport):
        said.append(f"Its name says {_OTHER_SPORTS[sport][0]}: if it is a ride, set its type.")
    return (" ".join(said),)


def long_ride_needed(event: TargetEvent, figures: EventFigures) -> int:
    """The minutes of the longest ride before it: all of a short event, and most of a long one."""
    share = figures.stage_ride_share if event.days > 1 else figures.long_ride_share[event.aim]
    most_of_it = max(event.minutes * share, min(event.minutes, 90))
    step = 5 if most_of_it <= 90 else 15
    return round(min(most_of_it, figures.most_long_ride_minutes) / step) * step


def ctl_needed(event: TargetEvent, figures: EventFigures) -> float:
    days = 1 + figures.ctl_share_per_day * (min(event.days, figures.most_days) - 1)
    return figures.least_ctl[event.aim] + event.tss * days / figures.tss_per_ctl


def hours_label(minutes: float) -> str:
    hours, rest = divmod(round(minutes), 60)
    return f"{hours}h{rest:02}" if hours else f"{rest} min"


@lru_cache(maxsize=256)
def riding_minutes(
    distance_km: float, climbing_m: float, watts: float, mass_kg: float, terrain: Terrain
) -> float:
    """At the speed where air, road and climbing take all of `watts`."""
    slope = terrain.climbing_lost * climbing_m / (1000 * distance_km)
    air = _AIR_KG_PER_M3 * terrain.drag_area_m2 / 2
    roots = np.roots([air, 0, mass_kg * _GRAVITY * (terrain.rolling + slope), -watts])
    return 1000 * distance_km / float(max(roots.real)) / 60


def _estimated_minutes(situation: Situation, race: Race, terrain: Terrain, aim: Aim) -> int | None:
    """Pace depends on the time and the time on the pace, which a few rounds settle."""
    if not race.distance_km:
        return None
    profile, figures = situation.profile, situation.figures.season.events
    weight = profile.weight_kg or figures.weight_kg
    level = profile.cycling.level if profile.cycling else Level.INTERMEDIATE
    driving_kg = min(weight, figures.most_driving_kg)
    by_age = by_length(profile.age_on(race.date) or 0, figures.power_share_by_age)
    ftp = profile.thresholds.ftp or driving_kg * figures.watts_per_kg[level] * by_age
    ftp *= figures.finishing_pace_share if aim is Aim.FINISH else 1
    minutes, usual_m = 2 * race.distance_km, terrain.usual_m_per_km * race.distance_km
    climbing_m = usual_m if race.climbing_m is None else race.climbing_m
    for _ in range(3):
        watts = round(ftp * by_length(minutes, figures.ftp_share_by_minutes))
        mass = weight + figures.bike_kg
        minutes = riding_minutes(race.distance_km, climbing_m, watts, mass, terrain)
    step = 1 if minutes < 60 else 5 if minutes < 180 else 15
    return max(1, round(minutes / step) * step)


@lru_cache(maxsize=256)
def _named_type(name: str) -> EventType | None:
    """The longest word decides, so that cross country is no cyclocross."""
    found = [(len(w), row.type) for row in DEMANDS for w in row.words if _is_named(name, [w])]
    return max(found)[1] if found else None


def _is_named(name: str, words: Iterable[str]) -> bool:
    text = f" {' '.join(re.findall('[a-z]+', name.casefold()))} "
    return any(f" {word} " in text for word in words)


def _likely_type(race: Race, cycling: CyclingPreferences, figures: EventFigures) -> EventType:
    minutes = race.minutes or 2 * (race.distance_km or 0)
    if race.distance_km and _climbing_m_per_km(race, minutes) >= figures.hill_climb_m_per_km:
        return EventType.HILL_CLIMB if minutes <= figures.short_minutes else EventType.GRAN_FONDO
    races = cycling.goal is RidingGoal.RACING or race.aim is Aim.COMPETE
    if 0 < minutes <= figures.short_minutes and race.aim is not Aim.FINISH:
        return EventType.CRITERIUM if cycling.goal is RidingGoal.RACING else EventType.TIME_TRIAL
    if races and race.aim is not Aim.FINISH and minutes < figures.all_day_minutes:
        return EventType.ROAD_RACE
    return EventType.GRAN_FONDO


def _climbing_m_per_km(race: Race, minutes: float) -> float:
    return (race.climbing_m or 0) / (race.distance_km or max(1, minutes / 2))


def _entry_of(situation: Situation, race: Race) -> CalendarEntry | None:
    entries = (e for e in situation.entries if e.kind is EntryKind.RACE and e.date == race.date)
    return next(entries, None)


def _days(situation: Situation, race: Race) -> int:
    """From this day of it on."""
    dates = {one.date for one in situation.races if one.name == race.name}
    return next(n for n in range(1, len(dates) + 2) if race.date + n * DAY not in dates)
