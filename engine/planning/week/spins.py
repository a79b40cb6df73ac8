"""Turns an endurance ride into a spin on a day when the legs need one."""

from dataclasses import replace

from engine.athlete.vocabulary import Priority
from engine.planning.week.constraints import objection
from engine.planning.week.lineup import Lineup, Option
from engine.planning.week.options import easy_option
from engine.training.dates import DAY
from engine.training.session import Role


def with_spins(week: Lineup) -> Lineup:
    """It follows the placing, so that no key ride is given up to save a spin's lost load."""
    for ride in week.ours:
        if ride.role is Role.ENDURANCE and not ride.written and _needs_a_spin(week, ride):
            spin = easy_option(week.brief, Role.RECOVERY, week.diary.day(ride.date))
            spin, others = replace(spin, replaces=ride.replaces), week.without(ride)
            week = week if objection(others, spin) else others.plus(spin)
    return week


def _needs_a_spin(week: Lineup, ride: Option) -> bool:
    """A short day between hard work and a long ride, or any that is two days from a B race."""
    day, figures = week.diary.day(ride.date), week.diary.situation.figures
    races = (race for race in day.stated.races if race.priority is Priority.B)
    if any(abs(race.date - ride.date) == 2 * DAY for race in races):
        return True
    return day.free_minutes <= figures.sizes.spin_day_minutes and any(
        ((before.is_key or after.hard) and after.role is Role.LONG)
        or (before.is_long(figures.hardness) and after.is_key)
        for before in week.on[ride.date - DAY]
        for after in week.on[ride.date + DAY]
    )
