"""The rules for the weeks that lead to an event."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from statistics import mean

from engine.athlete.profile import Race
from engine.athlete.vocabulary import EventType, Priority
from engine.simulation.coaching.reading import Pace, Page
from engine.simulation.coaching.record import Ruling, ShownSeason, ShownWeek, ruling
from engine.simulation.trainee import minutes_of
from engine.training.dates import DAY

_SHAPED_WEEKS, _LEAST_RUN_UP_WEEKS = 12, 8
_LONG_EVENT_MINUTES, _LONGEST_RIDE_ASKED = 150, 270
_EVENT_PACE_MINUTES, _LATE_MINUTES = 30, 5
_TAPER_SHARE = 0.4  # Bosquet 2007
_RACE_WEEK_SHARE, _C_RACE_SHARE = 0.15, 0.85
_LEAST_RIDE_MINUTES = 30


def _has_surges(ride: Page) -> bool:
    return ride.has_surges(Pace.SURGE)


def _has_long_efforts(ride: Page) -> bool:
    return ride.minutes_from(Pace.TEMPO) >= 30 and ride.longest_minutes_from(Pace.TEMPO) >= 10


_PREPARES: dict[EventType, Callable[[Page], bool]] = {
    EventType.CRITERIUM: _has_surges,
    EventType.CYCLOCROSS: _has_surges,
    EventType.MOUNTAIN_BIKE: _has_surges,
    EventType.ROAD_RACE: _has_surges,
    EventType.TIME_TRIAL: lambda ride: ride.longest_minutes_from(Pace.SWEET_SPOT) >= 15,
    EventType.HILL_CLIMB: lambda ride: ride.minutes_from(Pace.THRESHOLD) >= 8,
    EventType.GRAN_FONDO: _has_long_efforts,
    EventType.GRAVEL: _has_long_efforts,
}


def shaped_by_the_event(season: ShownSeason) -> Iterator[Ruling]:
    """Two rides of its type, and for a long event one of half its time or a plain warning."""
    for race, weeks in _run_ups(season):
        rides = [ride for week in weeks for ride in week.rides]
        if race.type:
            count, excuse = sum(map(_PREPARES[race.type], rides)), _why_not(season, weeks)
            yield ruling("event_type", race.date, count >= 2, f"{count} for {race.name}", excuse)
        if (minutes := minutes_of(race)) >= _LONG_EVENT_MINUTES:
            own = (one.minutes for week in weeks for one in week.own)
            longest = max([*own, *(ride.minutes for ride in rides)], default=0)
            warned = any(week.says("too few") for week in season.run_up(race))
            kept = warned or longest >= min(minutes / 2, _LONGEST_RIDE_ASKED)
            detail = f"{longest:.0f} minutes for {minutes}"
            yield ruling("event_length", race.date, kept, detail, _why_broken(weeks))


def criterium_surges(season: ShownSeason) -> Iterator[Ruling]:
    """In 6 of the last 8 loading weeks, or as large a share of fewer. A criterium is surges."""
    for race, _ in _run_ups(season, EventType.CRITERIUM):
        weeks = [week for week in season.run_up(race) if week.is_loading][-8:]
        count = sum(
            any(ride.has_surges(Pace.SPRINT) for ride in week.rides)
            or any(one.type is race.type for one in season.races_in(week.monday, week.days[-1]))
            for week in weeks
        )
        kept, detail = count >= 6 * len(weeks) // 8, f"{count} of {len(weeks)} weeks"
        yield ruling("criterium_surges", race.date, kept, detail, _why_not(season, weeks))


def time_trial_efforts(season: ShownSeason) -> Iterator[Ruling]:
    for race, weeks in _run_ups(season, EventType.TIME_TRIAL):
        pace = Pace.THRESHOLD if minutes_of(race) <= 75 else Pace.SWEET_SPOT
        rides = [ride for week in weeks for ride in week.rides if ride.minutes_from(pace) >= 40]
        longest = max((ride.longest_minutes_from(pace) for ride in rides), default=0)
        has_time = any(max(week.free_minutes) >= 60 for week in weeks)
        excuse = _why_not(season, weeks) if has_time else "no time"
        kept, detail = len(rides) >= 2 and longest >= 25, f"{len(rides)} rides, {longest:.0f} min"
        yield ruling("time_trial_efforts", race.date, kept, detail, excuse)


def work_in_long_rides(season: ShownSeason) -> Iterator[Ruling]:
    """In every second one of the build, and growing where the ride itself cannot."""
    for race in season.a_races:
        weeks = [w for w in season.run_up(race) if w.phase in ("build", "peak") and w.long_rides]
        for pair in pairwise(weeks):
            kept = any(_has_event_pace(ride) for week in pair for ride in week.long_rides)
            detail = " and ".join(week.long_rides[0].name for week in pair)
            yield ruling("long_ride_work", pair[1].monday, kept, detail, season.why_gently(*pair))
        capped = [
            ride
            for week in weeks
            for ride in week.long_rides[:1]
            if _has_event_pace(ride) and ride.minutes >= max(week.free_minutes)
        ]
        if len(capped) >= 3:
            first, *later = (ride.minutes_from(Pace.TEMPO) for ride in capped)
            kept = max(later) > first or max(ride.load for ride in capped) > capped[0].load
            detail = f"{first:.0f} minutes of work, then {max(later):.0f}"
            yield ruling("long_ride_progress", race.date, kept, detail, _why_broken(weeks))


def first_taper_week(season: ShownSeason) -> Iterator[Ruling]:
    for race in season.a_races:
        weeks = season.run_up(race)
        if weeks and weeks[-1].phase == "taper" and (usual := season.usual_before(race.date)):
            week, minutes = weeks[-1], mean(one.ride_minutes for one in usual)
            kept = week.ride_minutes >= _TAPER_SHARE * minutes
            detail = f"{week.ride_minutes:.0f} of {minutes:.0f} minutes"
            yield ruling("taper_volume", week.monday, kept, detail, week.upset)
            days = min(one.ride_days for one in usual)
            detail = f"{week.ride_days} of {days} rides"
            yield ruling("taper_frequency", week.monday, week.ride_days >= days, detail, week.upset)


def race_week(season: ShownSeason) -> Iterator[Ruling]:
    """However long the race, the six days before it hold some riding, and end with openers."""
    for race in season.a_races:
        days = [race.date - n * DAY for n in range(1, 7)]
        weeks = {day: week for day in days if (week := season.week_of(day))}
        if len(weeks) < len(days) or not (usual := season.usual_before(race.date)):
            continue
        rides = [ride for day, week in weeks.items() for ride in week.rides if ride.day == day]
        own = [one for day, week in weeks.items() for one in week.own if one.day == day]
        free = [d for d, w in weeks.items() if w.free_minutes[d.weekday()] >= _LEAST_RIDE_MINUTES]
        upset = next((week.upset for week in weeks.values() if week.upset), "")
        minutes = sum(ride.minutes for ride in rides) + sum(one.minutes for one in own)
        normal = mean(week.ride_minutes for week in usual)
        kept = minutes >= _RACE_WEEK_SHARE * normal and len(rides) + len(own) >= min(2, len(free))
        detail = f"{len(rides) + len(own)} rides, {minutes:.0f} of {normal:.0f} minutes"
        yield ruling("race_week_riding", race.date, kept, detail, upset)
        opens = any(r.day in days[:2] and r.efforts_from(Pace.THRESHOLD) for r in rides)
        has_time = not set(free).isdisjoint(days[:2])
        yield ruling("openers", race.date, opens, race.name, upset if has_time else "no time")


def c_race_weeks(season: ShownSeason) -> Iterator[Ruling]:
    for week in season.weeks:
        races, usual = season.races_in(week.monday, week.days[-1]), season.usual_before(week.monday)
        if races and all(race.priority is Priority.C for race in races):
            normal = mean(one.ride_load for one in usual) if usual else 7 * season.weeks[0].ctl
            excuse = week.upset or f"a {week.phase} week" * (not week.is_loading)
            kept = week.ride_load >= _C_RACE_SHARE * normal
            detail = f"{week.ride_load:.0f} of {normal:.0f} TSS"
            yield ruling("c_race_load", week.monday, kept, detail, excuse or _why_broken(usual))


def _run_ups(
    season: ShownSeason, type_: EventType | None = None
) -> Iterator[tuple[Race, list[ShownWeek]]]:
    for race in season.a_races:
        weeks = season.run_up(race)[-_SHAPED_WEEKS:]
        if len(weeks) >= _LEAST_RUN_UP_WEEKS and type_ in (None, race.type):
            yield race, weeks


def _why_not(season: ShownSeason, weeks: list[ShownWeek]) -> str:
    """It takes a third of the weeks to excuse a whole run-up."""
    whys = [why for why in map(season.why_gently, weeks) if why]
    return max(whys, key=whys.count) if whys and 3 * len(whys) >= len(weeks) else ""


def _why_broken(weeks: list[ShownWeek]) -> str:
    missed = sum(not week.was_followed for week in weeks)
    return "sessions were missed" * (missed > 0 and 3 * missed >= len(weeks))


def _has_event_pace(ride: Page) -> bool:
    is_enough = ride.minutes_from(Pace.TEMPO) >= _EVENT_PACE_MINUTES
    return is_enough and ride.late_minutes_from(Pace.TEMPO) >= _LATE_MINUTES
