"""Which of the coach's workouts a ride is. They progress in the order of their difficulty."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace

from engine.cycling.composer.dose import work_seconds
from engine.cycling.difficulty import HARDEST_PRESCRIBED, difficulty
from engine.cycling.request import RideRequest
from engine.cycling.workout import Ride
from engine.planning.doses import Move, NextDose
from engine.planning.rides import loads_the_knee

_LEAST_SHARE_OF_TIME = 0.8  # for an easy workout to stand for the ride that was sized. Ours.
_FIRST_DIFFICULTY = 5.5  # the most for a zone's first ride, unless all are harder. Ours.
_DIFFICULTY_FOR_TWICE_THE_WORK = 2  # on top of its own. Ours.


def key_workouts(
    workouts: Iterable[Ride], request: RideRequest, dose: NextDose
) -> Iterator[tuple[Ride, NextDose]]:
    """The one that the dose calls for, then each easier one, with the dose as it turns out."""
    ladder = sorted(_fitting(workouts, request), key=_rank)
    if not ladder:
        return
    last = dose.last and _rated(dose.last, request)
    if last is None:
        rung = sum((ride.difficulty or 0) <= _FIRST_DIFFICULTY for ride in ladder) // 2
    else:
        below = sum(_rank(ride) <= _rank(last) for ride in ladder) - 1
        is_on_it = below >= 0 and _rank(ladder[below]) == _rank(last)
        climb = {Move.ADVANCE: dose.steps, Move.STEP_BACK: -is_on_it}.get(dose.move, 0)
        rung = max(0, min(below + climb, len(ladder) - 1))
    for ride in ladder[rung::-1]:
        is_harder = last is not None and _rank(ride) > _rank(last)
        if dose.move is Move.ADVANCE and not is_harder:
            why = "your coach has no harder one that fits this week"
            yield ride, replace(dose, move=Move.HOLD, why=why)
        else:
            yield ride, dose


def easy_workout(workouts: Iterable[Ride], request: RideRequest) -> Ride | None:
    """The longest that fits the time, and not one that was ridden lately if there is a choice."""
    least_s, lately = 60 * (request.minutes or 0) * _LEAST_SHARE_OF_TIME, request.recent
    fitting = [ride for ride in _fitting(workouts, request) if ride.duration_s >= least_s]
    names = {ride.name for ride in lately}
    return max(fitting, key=lambda ride: (ride.name not in names, ride.duration_s), default=None)


def _fitting(workouts: Iterable[Ride], request: RideRequest) -> Iterator[Ride]:
    for ride in workouts:
        is_alike = (ride.zone, ride.mode) == (request.zone, request.mode)
        fits = is_alike and ride.duration_s <= 60 * (request.minutes or 0)
        if fits and not (request.spare_knees and loads_the_knee(ride)):
            rated = _rated(ride, request)
            if (rated.difficulty or 0) <= HARDEST_PRESCRIBED:
                yield rated


def _rated(ride: Ride, request: RideRequest) -> Ride:
    return ride.but(difficulty=difficulty(ride, request.rider))


def _rank(ride: Ride) -> tuple[float, int]:
    """Less work is a step up only when it is clearly harder."""
    work = _DIFFICULTY_FOR_TWICE_THE_WORK * math.log2(max(1, work_seconds(ride)))
    return (ride.difficulty or 0) + work, ride.duration_s
