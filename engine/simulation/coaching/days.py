"""The rules for one session, and for the days beside it."""

import re
from collections.abc import Iterator

from engine.athlete.vocabulary import Priority
from engine.simulation.coaching.reading import Pace, Page
from engine.simulation.coaching.record import Ruling, ShownSeason, ruling
from engine.training.dates import DAY, WEEK

_MOST_UNDER_PCT, _MOST_SET_PCT, _MOST_SWEET_SPOT_PCT = 95, 100, 94
_SET_MINUTES, _SPRINT_S = 30, 15
_FULL_DOSE_MINUTES = {Pace.SWEET_SPOT: 30, Pace.HIGH: 12, Pace.SURGE: 4}
_FUELLED_FROM_MINUTES, _GRAMS_AN_HOUR = 150, range(60, 91)  # Jeukendrup 2014
_FUEL = re.compile(r"(\d+)(?: to (\d+))? g of carbohydrate an hour")
_MASTERS_AGE = 55
_LONG_MINUTES = 150
_OWN_LONG_MINUTES = 165  # they never ride their own to the minute


def intensity_ceilings(season: ShownSeason) -> Iterator[Ruling]:
    for ride in filter(_is_by_power, _rides(season)):
        if unders := _unders(ride):
            yield ruling("unders", ride.day, max(unders) <= _MOST_UNDER_PCT, ride.name)
        mean = _mean_of_the_set(ride)
        detail = f"{ride.name} averages {mean:.1f}%"
        if ride.minutes_from(Pace.SWEET_SPOT) >= _SET_MINUTES:
            yield ruling("long_sets", ride.day, round(mean) <= _MOST_SET_PCT, detail)
        if ride.name.startswith("Sweet spot"):
            yield ruling("sweet_spot", ride.day, round(mean) <= _MOST_SWEET_SPOT_PCT, detail)


def ftp_at_the_ceiling(season: ShownSeason) -> Iterator[Ruling]:
    """The third ride at a ceiling has a test, a new FTP or a word on FTP within six weeks."""
    for ride in [ride for ride in _rides(season) if _is_at_a_ceiling(ride)][2::3]:
        weeks = [week for week in season.weeks if abs(week.monday - ride.day) <= 6 * WEEK]
        reassessed = len({week.ftp for week in weeks}) > 1 or any(
            week.says("ftp") or any(page.is_test or "FTP" in page.text for page in week.rides)
            for week in weeks
        )
        if reassessed or season.week_of(ride.day + 6 * WEEK):
            yield ruling("ftp_at_the_ceiling", ride.day, reassessed, ride.name)


def fuel(season: ShownSeason) -> Iterator[Ruling]:
    for ride in (ride for ride in _rides(season) if ride.minutes > _FUELLED_FROM_MINUTES):
        found = _FUEL.search(ride.text)
        grams = [int(figure) for figure in found.groups() if figure] if found else [0]
        yield ruling("fuel", ride.day, all(one in _GRAMS_AN_HOUR for one in grams), ride.name)


def fresh_for_races(season: ShownSeason) -> Iterator[Ruling]:
    for race in season.profile.events:
        if race.priority is not Priority.C and season.week_of(race.date):
            pages = [p for n in (1, 2, 3) for p in season.mornings.get(race.date - n * DAY, ())]
            tiring = [page.name for page in pages if page.has_heavy_legs or _is_full_dose(page)]
            yield ruling("last_72_hours", race.date, not tiring, ", ".join(tiring))


def legs_before_big_rides(season: ShownSeason) -> Iterator[Ruling]:
    for day, pages in season.mornings.items():
        longest = this.long_rides if (this := season.week_of(day)) else []
        for ride in (page for page in pages if _is_big(page, is_long=page in longest)):
            is_tired = any(page.has_heavy_legs for page in season.mornings.get(day - DAY, ()))
            week = season.week_of(day - DAY)
            excuse = "sessions were missed" * bool(week and not week.was_followed)
            yield ruling("legs_before_big_rides", day, not is_tired, ride.name, excuse)


def masters_days_in_a_row(season: ShownSeason) -> Iterator[Ruling]:
    """The athlete's own hard or long rides count, but three of those alone are not our doing."""
    theirs = {
        o.day for w in season.weeks for o in w.own if o.is_hard or o.minutes >= _OWN_LONG_MINUTES
    }
    ours = {day for day, pages in season.mornings.items() if any(map(_is_demanding, pages))}
    for week in season.weeks:
        if (season.profile.age_on(week.monday) or 0) >= _MASTERS_AGE:
            runs = ({day - n * DAY for n in range(3)} for day in week.days)
            third = [max(run) for run in runs if run <= ours | theirs and run & ours]
            excuse = "sessions were missed" * (not week.was_followed)
            detail = f"the third is {third[0]}" if third else ""
            yield ruling("masters_days_in_a_row", week.monday, not third, detail, excuse)


def _rides(season: ShownSeason) -> list[Page]:
    """Every text that was on the calendar on a week's eve or on its own morning."""
    planned = (page for week in season.weeks for page in week.rides)
    ridden = (page for pages in season.mornings.values() for page in pages if not page.is_gym)
    return sorted(dict.fromkeys((*planned, *ridden)), key=lambda page: page.day)


def _is_by_power(ride: Page) -> bool:
    return not ride.is_test and not any(step.by_heart_rate for step in ride.steps)


def _mean_of_the_set(ride: Page) -> float:
    """A sprint that stands alone, with rest on both sides, is no part of a long set."""
    efforts = ride.efforts_from(Pace.SWEET_SPOT)
    work = [s for run in efforts if sum(s.seconds for s in run) > _SPRINT_S for s in run]
    return sum(s.pct * s.seconds for s in work) / max(1, sum(s.seconds for s in work))


def _unders(ride: Page) -> list[float]:
    """The easier steps of an effort that goes over FTP and comes back more than once."""
    return [
        under.pct
        for effort in ride.efforts_from(Pace.SWEET_SPOT)
        for before, under, after in zip(effort, effort[1:], effort[2:], strict=False)
        if min(before.pct, after.pct) > max(under.pct, 100)
    ]


def _is_at_a_ceiling(ride: Page) -> bool:
    most = _MOST_SWEET_SPOT_PCT if ride.name.startswith("Sweet spot") else _MOST_SET_PCT
    is_long = ride.minutes_from(Pace.SWEET_SPOT) >= _SET_MINUTES
    return _is_by_power(ride) and is_long and round(ride.mean_pct_from(Pace.SWEET_SPOT)) >= most


def _is_full_dose(page: Page) -> bool:
    return any(page.minutes_from(pace) >= full for pace, full in _FULL_DOSE_MINUTES.items())


def _is_big(page: Page, *, is_long: bool = False) -> bool:
    """Four hours, a long ride with work in it, or 45 minutes of tempo."""
    work, is_long = page.minutes_from(Pace.TEMPO), is_long or page.minutes >= _LONG_MINUTES
    return page.minutes >= 240 or (is_long and work >= 15) or work >= 45


def _is_demanding(page: Page) -> bool:
    return page.is_hard or page.has_heavy_legs or page.minutes >= _LONG_MINUTES or _is_big(page)
