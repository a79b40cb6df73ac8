"""What key rides say of FTP: a rating tells how near the limit known watts were. Figures ours."""

import datetime as dt
import math
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from engine.athlete.profile import Thresholds
from engine.athlete.vocabulary import Mode
from engine.cycling.efforts import efforts
from engine.cycling.workout import Ride, seconds_of
from engine.model.estimates import Source
from engine.model.grades import Grade, GradedRide, grade_efforts, planned_limit_pct, usual_rest_s
from engine.model.limits import least_ftp, share_of_limit
from engine.model.power.clues import Clue
from engine.training.dates import WEEK
from engine.training.workout import Workout

_SHORTEST_EFFORT_S = 120  # shorter ones tell of W′, not of FTP
_SPENT_RPE = 8
_GAVE_OUT_AT = 0.93  # of the FTP that the whole ride needed, at the least
_ODD_ONE_OUT = 0.12


class Rating(NamedTuple):
    date: dt.date
    ftp: float
    deviation: float
    """About half is the day's, and half the rider's own way of rating, which never averages out."""
    fell_short: bool


def rating_of(ride: Ride, workout: Workout, thresholds: Thresholds) -> Rating | None:
    held = (workout.measured and workout.measured.ftp) or thresholds.ftp
    if not held or ride.mode is not Mode.POWER or not ride.zone.is_hard:
        return None
    if min(map(seconds_of, efforts(ride)), default=0) < _SHORTEST_EFFORT_S:
        return None
    graded = grade_efforts(ride, workout, thresholds)
    if not graded:
        return None
    done = [(each.ridden_s, each.ridden_pct) for each in graded.attempts if each.ridden_s]
    ridden = least_ftp(done, usual_rest_s(ride)) * held / 100
    if graded.grade in (Grade.SHORT, Grade.FAILED):
        if not _gave_out(graded, workout):
            return None
        planned = planned_limit_pct(ride) * held / 100
        ftp = max(_GAVE_OUT_AT * planned, min(ridden / share_of_limit(9), planned))
        return Rating(workout.date, ftp, 0.04 if workout.rpe else 0.06, fell_short=True)
    if not workout.rpe:
        return None
    deviation = 0.03 + 0.008 * (10 - min(workout.rpe, 10)) + (0 if done else 0.01)
    ridden = ridden or planned_limit_pct(ride) * held / 100
    return Rating(workout.date, ridden / share_of_limit(workout.rpe), deviation, fell_short=False)


def _gave_out(graded: GradedRide, workout: Workout) -> bool:
    """Whether the legs stopped the ride, and not the clock, the mood or a meter that reads low."""
    tried = [each for each in graded.attempts if each.ridden_s]
    if tried and tried[0].ridden_pct < 0.9 * tried[0].target_pct:
        return False
    if workout.rpe:
        worked = any(seconds for zone, seconds in workout.zone_s.items() if zone.is_hard)
        return workout.rpe >= _SPENT_RPE and bool(tried or worked)
    return sum(not each.is_whole or each.ridden_pct < 0.95 * each.target_pct for each in tried) > 1


def pooled(recent: Sequence[Rating], day: dt.date, factor: float = 1) -> Clue | None:
    """The latest ratings, newest first, as one clue."""
    if not recent:
        return None
    middle = median(math.log(each.ftp) for each in recent)
    agreed = [each for each in recent if abs(math.log(each.ftp) - middle) <= _ODD_ONE_OUT]
    if not agreed:
        return None
    weights = [each.deviation**-2 * 0.5 ** ((day - each.date) / (4 * WEEK)) for each in agreed]
    total = sum(weights)
    watts = sum(each.ftp * weight for each, weight in zip(agreed, weights, strict=True)) / total
    habit = sum(each.deviation * w for each, w in zip(agreed, weights, strict=True)) / total
    deviation = math.hypot(0.7 * habit, 0.8 / math.sqrt(total))
    short = sum(each.fell_short for each in agreed)
    why = f"how {len(agreed)} recent key rides went" if agreed[1:] else "your last key ride"
    why += f" ({short} fell short)" if short and agreed[1:] else ""
    # Rides that were finished tell less of how much was left.
    above = deviation * (1 if short else 1.4)
    # One ride may be one bad day.
    doubt = 0.3 / len(agreed) ** 2
    return Clue(Source.HISTORY, agreed[0].date, watts * factor, deviation, above, doubt, why)


def correction(ratings: Sequence[Rating], test: Clue) -> float:
    """The factor for this rider's way of rating, from the rides around a test."""
    if not ratings:
        return 1
    trust = len(ratings) / (len(ratings) + 1)
    return float((test.watts / median(rating.ftp for rating in ratings)) ** trust)
