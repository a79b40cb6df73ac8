"""Someone who lifts three days a week for strength, and rides to be fit."""

from collections import Counter

from engine.athlete.vocabulary import Equipment
from engine.strength.exercise import Pattern
from engine.strength.exercises.built_in import built_in_catalogue
from engine.training.dates import WEEK
from engine.training.session import Role
from tests.planning.athletes import SUN, lived, sessions

LIFTER = {
    "availability": {"mon": 75, "tue": 45, "wed": 75, "thu": 45, "fri": 75, "sun": 120},
    "starting_ctl": 26,
    "cycling": {"rides_per_week": 3},
    "strength": {
        "days_per_week": 3,
        "fitness_level": "advanced",
        "primary_goal": "strength",
        "preferred_workout_duration": 70,
        "preferred_days": ["mon", "wed", "fri"],
    },
}


def lifts_of(plan):
    ids = dict.fromkeys(each.exercise_id for each in plan.gym.lifting)
    return [built_in_catalogue().get(id_) for id_ in ids]


def test_they_squat_and_hinge_with_a_bar_in_every_loading_week():
    for week in (week for week in lived(8, **LIFTER) if "Loading" in week.notes[0]):
        lifts = [lift for plan in sessions([week], Role.LIFT) for lift in lifts_of(plan)]
        assert {Pattern.SQUAT, Pattern.HINGE} <= {lift.pattern for lift in lifts if lift.uses_bar}
        assert len(sessions([week], Role.KEY)) == 1


def test_a_hurt_shoulder_is_not_made_up_for_with_more_curls():
    for plan in sessions(lived(3, injuries=[{"area": "shoulder"}], **LIFTER), Role.LIFT):
        small = (lift.muscles[0] for lift in lifts_of(plan) if lift.pattern is Pattern.ISOLATION)
        assert max(Counter(small).values(), default=0) <= 1


def test_a_shoulder_neither_presses_overhead_nor_hangs_in_its_first_week_back():
    weeks = lived(5, injuries=[{"area": "shoulder", "until": SUN + WEEK}], **LIFTER)

    def goes_overhead(week):
        lifts = (lift for plan in sessions([week], Role.LIFT) for lift in lifts_of(plan))
        return any(
            lift.pattern is Pattern.VERTICAL_PUSH or Equipment.PULL_UP_BAR in lift.equipment
            for lift in lifts
        )

    assert (goes_overhead(weeks[2]), goes_overhead(weeks[4])) == (False, True)
