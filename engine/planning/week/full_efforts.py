"""A test or a race holds back the work that comes after it."""

from dataclasses import replace

from engine.cycling.composer.dose import work_seconds
from engine.cycling.zones import Zone
from engine.planning.doses import DAYS_IN_THE_LEGS, Move, NextDose
from engine.planning.race_room import long_race_before
from engine.planning.season.demands import Cap
from engine.planning.week.lineup import Lineup, Option
from engine.training.dates import DAY
from engine.training.session import Role

_EASED_SHARE = 0.8  # of the last dose. Ours.
_FOLLOWS_THE_TEST = "it follows this week's test"


def after_a_full_effort(week: Lineup, ride: Option) -> Option:
    return _after_a_test(week, _after_a_race(week, ride))


def _after_a_race(week: Lineup, ride: Option) -> Option:
    """A long one tires for a week. After a short one, a ride that waited last time goes on."""
    if (dose := ride.dose) is None:
        return ride
    if race := long_race_before(week.diary.situation, ride.date):
        is_soon = ride.date - race.date < DAYS_IN_THE_LEGS
        if not (is_soon and ride.is_key and ride.hard and dose.last):
            why = f"the week after {race.name} is no time for more"
            return replace(ride, dose=_held(dose, why))
        most = min(ride.most_minutes, week.diary.situation.figures.sizes.race_week_key_minutes)
        eased = _eased(dose, f"{race.name} is still in your legs")
        return replace(ride, dose=eased, most_minutes=most)
    lately = (one for n in (1, 2) for one in week.on[ride.date - n * DAY] if one.race)
    if (raced := next(lately, None)) and ride.is_key and not dose.was_repeated:
        return replace(ride, dose=_held(dose, f"it comes soon after {raced.name}"))
    return ride


def _after_a_test(week: Lineup, ride: Option) -> Option:
    """New watts may come with it, and are step enough for its week."""
    tests = (one for one in (*week.ours, *week.diary.fixed) if one.role is Role.TEST)
    if (dose := ride.dose) is None or not any(one.date < ride.date for one in tests):
        return ride
    is_capped = ride.zone is Zone.SWEET_SPOT and ride.stimulus and ride.stimulus.cap and dose.last
    if is_capped or not ride.is_key:
        return replace(ride, dose=_held(dose, _FOLLOWS_THE_TEST))
    if ride.hard or dose.last is None:
        return replace(ride, dose=_eased(dose, _FOLLOWS_THE_TEST))
    return replace(ride, dose=replace(dose, follows_a_test=True))


def _held(dose: NextDose, why: str) -> NextDose:
    return replace(dose, move=Move.HOLD, why=why) if dose.move is Move.ADVANCE else dose


def _eased(dose: NextDose, why: str) -> NextDose:
    """New work starts from less of what earned it."""
    if dose.last:
        return dose.within(Cap(_EASED_SHARE * work_seconds(dose.last) / 60, why))
    return replace(
        dose, work_minutes=dose.work_minutes and dose.work_minutes * _EASED_SHARE, why=""
    )
