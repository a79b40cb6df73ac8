"""The rules for a block of riding, with little time and with plenty."""

from collections.abc import Iterator
from itertools import pairwise

from engine.athlete.vocabulary import Priority, Weekday
from engine.simulation.coaching.reading import Pace
from engine.simulation.coaching.record import Ruling, ShownSeason, ShownWeek, ruling
from engine.training.dates import DAY, WEEK

_LITTLE_MINUTES = 360
_FRESH_FORM = 3
_LEAST_GAIN_CTL = 2
_WORK_MINUTES, _TOUCH_MINUTES = 10, 0.4


def has_little_time(day_minutes: list[int], rides: int) -> bool:
    """Six hours or less, on as many days as the athlete rides."""
    return sum(sorted(day_minutes, reverse=True)[:rides]) <= _LITTLE_MINUTES


def little_time(season: ShownSeason) -> Iterator[Ruling]:
    """Recover only when tired, keep intensity every week, and put work in the longest ride."""
    profile = season.profile
    minutes = [getattr(profile.availability, day) for day in Weekday]
    if not (profile.cycling and has_little_time(minutes, profile.cycling.rides_per_week)):
        return
    for week in season.weeks:
        raced = season.races_in(week.monday - WEEK, week.days[-1] + DAY, Priority.A, Priority.B)
        gently = "an A or B race" if raced else season.why_gently(week)
        if week.phase == "recovery":
            kept, excuse = week.form <= _FRESH_FORM, "an A or B race" if raced else week.upset
            yield ruling("recovery_when_tired", week.monday, kept, f"form {week.form:+.0f}", excuse)
        has_intensity = _has_touch(week) or any(ride.is_hard for ride in week.rides)
        yield ruling("weekly_intensity", week.monday, has_intensity, week.phase, gently)
        if week.is_loading and (rides := week.longest_rides):
            kept = any(r.is_hard or r.minutes_from(Pace.TEMPO) >= _WORK_MINUTES for r in rides)
            if not week.says("need no recovery week"):
                yield ruling("longest_ride_work", week.monday, kept, rides[0].name, gently)


def rising_blocks(season: ShownSeason) -> Iterator[Ruling]:
    """Each ends 2 CTL above the one before, or the plan says that it maintains."""
    if not season.profile.cycling:
        return
    before = season.weeks[0].ctl
    for block in season.blocks():
        after = block[-1].end_ctl
        if block[-1] is not season.weeks[-1]:
            kept = after >= before + _LEAST_GAIN_CTL or any(w.says("maintain") for w in block)
            upset = next((week.upset for week in block if week.upset), "")
            excuse = upset or "sessions were missed" * any(not w.was_followed for w in block)
            detail = f"CTL {before:.1f} to {after:.1f}"
            yield ruling("rising_blocks", block[-1].monday, kept, detail, excuse)
        before = after


def intensity_in_base(season: ShownSeason) -> Iterator[Ruling]:
    """Never two base weeks in a row without (Rønnestad 2014)."""
    for pair in pairwise(season.weeks if season.profile.cycling else ()):
        if all(week.phase == "base" for week in pair):
            kept, excuse = any(map(_has_touch, pair)), season.why_gently(*pair)
            yield ruling("intensity_in_base", pair[1].monday, kept, excuse=excuse)


def _has_touch(week: ShownWeek) -> bool:
    ours = (r.is_test or r.minutes_from(Pace.HIGH) >= _TOUCH_MINUTES for r in week.rides)
    return any(ours) or any(one.is_hard for one in week.own)
