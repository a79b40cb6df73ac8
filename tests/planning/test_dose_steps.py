"""A step is one that a coach would take, and its reason names what changed."""

from itertools import pairwise

import pytest

from engine.cycling.composer.compose import compose
from engine.cycling.composer.dose import work_seconds
from engine.cycling.composer.drafts import draft
from engine.cycling.efforts import efforts, hard_steps
from engine.cycling.kinds import RideKind
from engine.cycling.request import RideRequest
from engine.cycling.workout import Recipe, seconds_of
from engine.cycling.zones import Zone
from engine.planning.doses import Cap, Move, NextDose, dose_for
from engine.planning.rides import key_ride
from engine.planning.week.dose_reasons import why_this_dose
from tests.planning.athletes import MON, USUAL, athlete

THRESHOLD = RideRequest(zone=Zone.THRESHOLD, minutes=90, same_rests=True, small_drills=True)


def four_by_seven(pct=99):
    return draft(Recipe(shape="steady", pct=pct, reps=4, rep_s=420, rest_s=180), THRESHOLD, 90)


def dosed(request, dose):
    return key_ride(request, dose, first_share=0.2, step_back_share=0.8)[0]


@pytest.mark.parametrize(
    ("move", "pct", "said"),
    [
        (Move.ADVANCE, 99, "It repeats Threshold 4×7."),
        (Move.ADVANCE, 100, "intensity goes from 99% to 100%."),
        (Move.HOLD, 99, "It repeats Threshold 4×7, because"),
        (Move.HOLD, 98, "It eases the pace"),
    ],
)
def test_a_reason_names_the_smallest_change_or_says_that_there_is_none(move, pct, said):
    assert said in why_this_dose(NextDose(move, four_by_seven()), four_by_seven(pct))


@pytest.mark.parametrize("cap", [None, Cap(28, "it is enough")])
def test_efforts_grow_by_half_at_most(cap):
    rides = [four_by_seven()]
    for seed in range(8):
        dose = NextDose(Move.ADVANCE, rides[-1], cap=cap, lately=tuple(rides[-3:]))
        rides.append(dosed(THRESHOLD.but(seed=seed, recent=(rides[-1],)), dose))
    longest_s = [max(map(seconds_of, efforts(ride))) for ride in rides]
    assert all(after <= 1.5 * before for before, after in pairwise(longest_s))


def test_a_dose_near_the_limit_is_never_ridden_at_high_cadence():
    for seed in range(20):
        ride = compose(THRESHOLD.but(work_minutes=36, seed=seed))
        assert not any(step.cadence_rpm for step in hard_steps(ride))


@pytest.mark.parametrize(("level", "minutes"), [("intermediate", 4), ("advanced", 6)])
def test_a_strong_rider_starts_with_more_surges(level, minutes):
    rider = athlete(cycling=USUAL["cycling"] | {"level": level})
    dose = dose_for(rider, Zone.NEUROMUSCULAR, MON, kind=RideKind.SURGES)
    request = RideRequest(kind=RideKind.SURGES, minutes=90, level=level)
    assert work_seconds(dosed(request, dose)) == 60 * minutes
