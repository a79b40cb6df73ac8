"""An athlete's habits as the text of a profile, each guess under what it rests on."""

import math
import textwrap
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import yaml

from engine.athlete.routine import WeeklySession
from engine.athlete.vocabulary import Weekday
from engine.model.estimates import Source
from engine.model.habits import Guess, Habits, habits_of
from engine.model.history import History

_WIDTH = 100

_ACCOUNT = """\
units: metric               # or imperial, for weights in pounds
# Your time zone, FTP and heart rates are read from intervals.icu on every run.
"""
_LIFTING = """\
  fitness_level: intermediate   # not known; or beginner, advanced
  primary_goal: strength    # or hypertrophy, endurance, weight_loss, general_fitness
  # A full gym is assumed. List what you have, or write [] for bodyweight only.
  # available_equipment: [barbell, rack, bench, dumbbell]
"""
_EVENTS = """\
# The season is counted back from A races. Races on your intervals.icu calendar count too.
# events:
#   - {name: Spring fondo, date: 2027-04-18, priority: A}
"""


class FirstProfile(NamedTuple):
    text: str
    caveats: tuple[str, ...]
    """Sentences on what the history could not show. The text begins with them."""


def first_profile(history: History) -> FirstProfile:
    """Of `history.profile`, only the id and the account are used."""
    habits, profile = habits_of(history), history.profile
    caveats = tuple(_caveats(history, habits))
    heading = (
        f"Made from your intervals.icu history on {history.today}. These are first guesses: "
        "correct what is wrong. docs/profile.md lists every key."
    )
    sections: list[Iterable[str]] = [
        _comment(" ".join([heading, *caveats])),
        [
            "# This names your history and your calendar events, so keep it once chosen.\n",
            f"id: {_quoted(profile.id)}\n",
            _ACCOUNT,
        ],
        _availability(habits),
        _weekly(habits.weekly),
        _cycling(habits),
        _strength(habits),
        [_EVENTS],
        [
            "intervals:                  # the API key goes in .env, never here\n",
            f"  athlete_id: {profile.intervals.athlete_id:<14}# 0 is the key's owner\n",
            "  delivery: dry_run         # scheduled runs only show changes; or approve, auto\n",
        ],
    ]
    return FirstProfile("\n".join("".join(lines) for lines in sections), caveats)


def _caveats(history: History, habits: Habits) -> Iterator[str]:
    total = len(history.workouts)
    if hidden := sum(workout.sport == "unknown" for workout in history.workouts):
        yield (
            f"Strava hides the sport and length of {hidden} of your {total} activities. Connect "
            "your bike computer or Zwift straight to intervals.icu."
        )
    if habits.availability.source is Source.PRIOR:
        found = "Too little history is known" if total else "The account has no recent history"
        yield f"{found}, so the times are the usual defaults, not yours. Edit them."
    if habits.leave_no_ride_to_plan:
        yield (
            "All your usual rides are listed under `weekly`, as fixed, so no ride will be planned "
            "for you. Delete there each one that the plan may replace."
        )


def _availability(habits: Habits) -> Iterator[str]:
    yield from _comment(f"Time for all training together. {habits.availability.why}")
    yield "availability:\n"
    for day, minutes in habits.availability.value:
        yield f"  {day}: {_time(minutes)}\n"
    yield "two_a_day: false            # true allows a ride and lifting on the same day\n"


def _weekly(guesses: tuple[Guess[WeeklySession], ...]) -> Iterator[str]:
    if not guesses:
        yield "# Nothing was regular enough to plan around. Add what happens anyway, like this:\n"
        yield "# weekly:\n#   - {name: Club ride, days: [sat], minutes: 3h, effort: hard}\n"
        return
    yield "weekly:                     # what happens anyway; the week is planned around it\n"
    for guess in guesses:
        session = guess.value
        yield from _comment(guess.why, "  ")
        yield f"  - name: {_quoted(session.name)}\n"
        yield f"    days: {_listed(session.days)}\n"
        yield f"    sport: {session.sport}\n"
        yield f"    minutes: {_time(session.minutes)}\n"
        yield f"    effort: {session.effort}\n"
        yield f"    tss: {session.tss}\n" if session.tss else ""


def _cycling(habits: Habits) -> Iterator[str]:
    days = habits.indoor_days.value
    indoor = "true" if len(days) == len(Weekday) else _listed(days) if days else "false"
    yield "cycling:                    # delete this section to only lift\n"
    yield from _key("rides_per_week", habits.rides_per_week.value, habits.rides_per_week.why)
    yield from _key("level", habits.level.value, habits.level.why)
    yield from _key("indoor", indoor, habits.indoor_days.why)
    yield from _key("mode", habits.mode.value, habits.mode.why)
    yield "  goal: general_fitness     # or ftp, long_events, racing\n"
    yield "  ftp_updates: suggest      # or auto, off\n"


def _strength(habits: Habits) -> Iterator[str]:
    count, days = habits.gym_days_per_week, habits.gym_days
    if not count.value:
        yield from _comment(f"{count.why} To have lifting planned, add:")
        yield "# strength:\n#   days_per_week: 2\n"
        return
    yield "strength:                   # delete this section to only ride\n"
    yield from _key("days_per_week", count.value, count.why)
    yield from _key("preferred_days", _listed(days.value), days.why)
    yield _LIFTING


def _key(name: str, value: object, why: str) -> list[str]:
    return [*_comment(why, "  "), f"  {name}: {value}\n"]


def _comment(text: str, indent: str = "") -> list[str]:
    lines = textwrap.wrap(_printable(text), _WIDTH - len(indent) - 2)
    return [f"{indent}# {line}\n" for line in lines]


def _quoted(text: str) -> str:
    """Whatever a name holds, it stays one string on one line."""
    dumped = yaml.safe_dump(_printable(text), default_style='"', allow_unicode=True, width=math.inf)
    return dumped.strip()


def _printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)


def _listed(days: Iterable[Weekday]) -> str:
    return f"[{', '.join(days)}]"


def _time(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    if not hours:
        return f"{rest} min" if rest else "rest"
    return f"{hours}h{rest:02}" if rest else f"{hours}h"
