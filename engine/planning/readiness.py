"""Signs that a day must be easy. They only ever ease, and missing data is no sign."""

import datetime as dt
from dataclasses import dataclass

from engine.athlete.vocabulary import BodyArea
from engine.model.readiness import Advice
from engine.planning.situation import Situation
from engine.training.calendar import EntryKind
from engine.training.dates import DAY, day_label

_RETURN_MINUTES = (30, 45, 60, 60, 75, 75, 90)  # convention: restart with 30 easy minutes
_BIG_RIDE_TSS = 60  # less than this is never big, however low the fitness
_EASED_MINUTES, _INJURED_MINUTES, _BACK_FROM_INJURY_MINUTES = 75, 45, 120  # ours
_BACK_FROM_A_BREAK_MINUTES = (60, 90, 90)  # ours
_BACK_FROM_A_TRIP_MINUTES = 135  # ours
_LEAST_TRIP_DAYS = (5, 7)  # for the first day back to be easy, and for the second. Ours.
_FULL_TRAINING_SHARE = 0.8  # of the usual load, from which hard and long rides are back
PEDALLING = {BodyArea.LOWER_BACK, BodyArea.HIP, BodyArea.HAMSTRING, BodyArea.KNEE, BodyArea.ANKLE}


@dataclass(frozen=True, slots=True)
class Caution:
    """No key ride, long ride or heavy leg work, and at most `minutes`."""

    reason: str
    minutes: int


def caution_on(situation: Situation, day: dt.date, extra_tss: float, ctl: float) -> Caution | None:
    """`extra_tss` is what the day before held beyond what was planned or expected."""
    cautions = (
        _unwell(situation, day),
        _returning_from_sickness(situation, day),
        _returning_from_injury(situation, day),
        _returning_from_a_break(situation, day),
        _returning_from_a_trip(situation, day),
        _after_big_ride(situation, day, extra_tss, ctl),
        _this_morning(situation, day),
        _as_asked(situation, day),
    )
    return min(filter(None, cautions), key=lambda caution: caution.minutes, default=None)


def _unwell(situation: Situation, day: dt.date) -> Caution | None:
    """For an athlete who is ill, and says that they can train all the same."""
    return Caution("you are ill", _RETURN_MINUTES[0]) if situation.is_ill(day) else None


def _returning_from_sickness(situation: Situation, day: dt.date) -> Caution | None:
    """One easy day for each sick day, at least two and at most seven. A folk rule."""

    def was_sick(days_ago: int) -> bool:
        return situation.is_ill(day - days_ago * DAY)

    since = next((ago for ago in range(1, len(_RETURN_MINUTES) + 1) if was_sick(ago)), None)
    if since is None:
        return None
    length = next((n for n in range(1, len(_RETURN_MINUTES)) if not was_sick(since + n)), None)
    if since > max(2, length or len(_RETURN_MINUTES)):
        return None
    return Caution("you are coming back from illness", _RETURN_MINUTES[since - 1])


def _returning_from_a_break(situation: Situation, day: dt.date) -> Caution | None:
    """The first days after a long time in which they could not ride."""

    def was_off(days_ago: int) -> bool:
        date = day - days_ago * DAY
        return situation.cannot_ride(date) and all(
            (one.date, one.sport) != (date, "ride") for one in situation.workouts
        )

    if not situation.profile.cycling or situation.cannot_ride(day):
        return None
    for since, minutes in enumerate(_BACK_FROM_A_BREAK_MINUTES, start=1):
        if all(was_off(since + n) for n in range(situation.settings.break_days)):
            return Caution("you are just back on the bike after a break", minutes)
    return None


def _returning_from_a_trip(situation: Situation, day: dt.date) -> Caution | None:
    """Days away with no time to train are seldom rest, as on skis or with small children."""
    if not situation.profile.cycling or situation.away_on(day):
        return None
    for since, least_days in enumerate(_LEAST_TRIP_DAYS, start=1):
        trip = situation.away_on(day - since * DAY)
        if trip and trip.minutes == 0 and trip.covers(day - (since + least_days - 1) * DAY):
            return Caution(f"you are just back from {trip.name}", _BACK_FROM_A_TRIP_MINUTES)
    return None


def _after_big_ride(situation: Situation, day: dt.date, extra: float, ctl: float) -> Caution | None:
    if extra < max(_BIG_RIDE_TSS, situation.settings.big_ride_share * ctl):
        return None
    return Caution(f"you did {extra:.0f} TSS more than planned on {day_label(day - DAY)}", 60)


def _returning_from_injury(situation: Situation, day: dt.date) -> Caution | None:
    """One that names only the arms, shoulders or neck leaves the riding alone."""
    injury = situation.injury_on(day)
    if not injury or injury.load_share >= _FULL_TRAINING_SHARE:
        return None
    if injury.areas and not injury.areas & PEDALLING:
        return None
    if not injury.is_returning:
        return Caution("you are injured", _INJURED_MINUTES)
    minutes = round(_BACK_FROM_INJURY_MINUTES * injury.load_share / 5) * 5
    return Caution("you are coming back from injury", minutes)


def _as_asked(situation: Situation, day: dt.date) -> Caution | None:
    asked = (e for e in situation.entries if e.kind is EntryKind.EASY and e.covers(day))
    return next((Caution(entry.name, _EASED_MINUTES) for entry in asked), None)


def is_measured(situation: Situation) -> bool:
    """Whether this morning's readings, or the last's, give a verdict."""
    return situation.model.readiness.advice is not Advice.UNKNOWN


def poor_recovery(situation: Situation) -> Caution | None:
    """This morning's verdict. Everything that reads the athlete's body does so through here."""
    readiness = situation.model.readiness
    return Caution(readiness.why, _EASED_MINUTES) if readiness.eases else None


def _this_morning(situation: Situation, day: dt.date) -> Caution | None:
    """Its readings speak for today and tomorrow, and call for rest on their own day only."""
    readiness = situation.model.readiness
    if readiness.advice is Advice.REST and day == readiness.date:
        return Caution(readiness.why, 0)
    return poor_recovery(situation) if day - situation.today <= DAY else None
