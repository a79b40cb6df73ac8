"""Turns an endurance ride into a spin on a day when the legs need one."""

import datetime as dt
from dataclasses import replace

from engine.athlete.profile import Race
from engine.athlete.vocabulary import Priority
from engine.planning.race_room import is_short_b_race, is_very_long
from engine.planning.situation import Situation
from engine.planning.week.constraints import objection
from engine.planning.week.lineup import Lineup, Option
from engine.planning.week.options import easy_option
from engine.planning.week.ride_costs import is_a_spin_day
from engine.training.dates import DAY
from engine.training.session import Role

_DAYS_AFTER_A_VERY_LONG_RACE = 4  # ours


def with_spins(week: Lineup) -> Lineup:
    """It follows the placing, so that no key ride is given up to save a spin's lost load."""
    for ride in week.ours:
        if ride.role is Role.ENDURANCE and not ride.written and _needs_a_spin(week, ride):
            spin = easy_option(week.brief, Role.RECOVERY, week.diary.day(ride.date))
            spin, others = replace(spin, replaces=ride.replaces), week.without(ride)
            week = week if objection(others, spin) else others.plus(spin)
    return week


def _needs_a_spin(week: Lineup, ride: Option) -> bool:
    day = week.diary.day(ride.date)
    races = day.stated.races
    is_near = any(is_too_near(week.diary.situation, race, ride.date) for race in races)
    is_brief = day.free_minutes <= week.diary.situation.figures.sizes.spin_day_minutes
    is_near |= is_brief and any(
        race.priority is Priority.B and race.date == ride.date + 2 * DAY for race in races
    )
    return is_near or is_a_spin_day(week, ride.date)


def is_too_near(situation: Situation, race: Race, day: dt.date) -> bool:
    days = (day - race.date).days
    if race.priority is Priority.A and 0 < days <= _DAYS_AFTER_A_VERY_LONG_RACE:
        return is_very_long(situation, race)
    return race.priority is Priority.B and abs(days) == 2 and not is_short_b_race(situation, race)
