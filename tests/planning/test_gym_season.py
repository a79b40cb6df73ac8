"""The gym's season, as the planner lives it."""

from itertools import groupby

import pytest

from engine.strength.session import Effort, GymPhase, Section
from engine.training.dates import DAY, WEEK, monday_of
from engine.training.session import Status
from tests.planning.athletes import MON, athlete, entry, given, notes, planned, settle
from tests.strength.lifters import lifted

ONCE = {"days_per_week": 1}
GROWTH = {"primary_goal": "hypertrophy", "days_per_week": 4, "preferred_workout_duration": 60}
EVERY_DAY = dict.fromkeys(("mon", "tue", "wed", "thu", "fri", "sat", "sun"), 90)


def race(weeks, **fields):
    return {"name": "Race", "date": MON + weeks * WEEK - DAY, "priority": "A"} | fields


def gym(situation):
    return [plan.gym for plan in situation.plans if plan.gym]


def exercises(session):
    blocks = (block for block in session.blocks if block.section is Section.WORK)
    return [s.exercise_id for block in blocks for s in block.sets if s.rpe and not s.ramp_up]


def lifting_since(weeks):
    return [
        lifted(MON - n * WEEK, ("Barbell Back Squat", 80, [6] * 3)) for n in range(weeks, 0, -1)
    ]


@pytest.fixture(scope="module")
def criterium():
    events = [race(20, type="criterium", minutes=60)]
    return planned(athlete(strength=ONCE, events=events), weeks=20)


def test_a_season_prepares_builds_keeps_and_tapers(criterium):
    sessions = gym(criterium)
    assert [phase for phase, _ in groupby(each.phase for each in sessions)] == [
        GymPhase.PREPARATION,
        GymPhase.FOUNDATION,
        GymPhase.STRENGTH,
        GymPhase.HEAVY,
    ]
    efforts = (each.effort for each in sessions if each.effort is not Effort.LIGHT)
    assert [effort for effort, _ in groupby(efforts)] == ["build", "maintain", "taper"]


def test_power_comes_in_the_last_weeks_of_a_criterium_racer(criterium):
    jumping = [plan for plan in criterium.plans if plan.gym and plan.gym.power]
    assert len(jumping) >= 4
    assert jumping[0].date >= MON + 10 * WEEK
    for plan in criterium.plans:
        assert ("jumps" in " ".join(plan.reasons)) == (plan in jumping)


def test_lifts_stay_through_a_phase_and_none_is_new_in_the_taper(criterium):
    seen = {}
    for session in gym(criterium):
        if session.effort is Effort.BUILD and not session.power:
            first = seen.setdefault((session.phase, session.name), session)
            assert list(dict.fromkeys(exercises(session))) == list(dict.fromkeys(exercises(first)))
    *earlier, taper = gym(criterium)
    assert set(exercises(taper)) <= {each for one in earlier for each in exercises(one)}


@pytest.mark.parametrize(
    ("profile", "kind", "jumps"),
    [
        ({}, "criterium", True),
        ({}, "time_trial", False),
        ({"birth_year": 1962}, "criterium", False),
        ({"injuries": [{"area": "ankle"}]}, "criterium", False),
    ],
)
def test_jumps_need_the_event_and_the_body_for_them(profile, kind, jumps):
    situation = athlete(events=[race(8, type=kind, minutes=60)], **profile)
    situation = planned(given(situation, lifting=lifting_since(4)))
    assert {each.phase for each in gym(situation)} == {GymPhase.STRENGTH}
    assert any(each.power for each in gym(situation)) is jumps


def test_jumps_do_not_start_in_the_weeks_of_upkeep():
    situation = athlete(events=[race(3, type="criterium", minutes=60)])
    sessions = gym(planned(given(situation, lifting=lifting_since(4)), weeks=2))
    assert sessions
    assert not any(each.power for each in sessions)


def test_preparation_waits_for_sessions_that_were_skipped():
    situation = planned(athlete(strength=ONCE), weeks=2)
    third = MON + 2 * WEEK
    assert gym(planned(situation, third))[-1].phase is GymPhase.FOUNDATION
    last = [plan for plan in situation.plans if plan.gym][-1]
    skipped = settle(situation, last, Status.SKIPPED)
    assert gym(planned(skipped, third))[-1].phase is GymPhase.PREPARATION


def test_a_long_lay_off_starts_with_preparation_again():
    back = MON + 10 * WEEK
    situation = given(athlete(), entries=[entry("holiday", MON + 3 * WEEK, back - DAY)])
    plans = planned(situation, weeks=11).plans
    assert {p.gym.phase for p in plans if p.gym and monday_of(p.date) == back} == {"preparation"}


def growth_notes(**changes):
    profile = {"cycling": None, "availability": EVERY_DAY, "strength": GROWTH} | changes
    return notes(planned(given(athlete(**profile), lifting=lifting_since(4))))


def test_a_lifter_with_the_time_gets_the_sets():
    assert "every large muscle has them" in growth_notes()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        (
            {"strength": GROWTH | {"days_per_week": 2, "preferred_workout_duration": 30}},
            "minutes of lifting cannot hold more",
        ),
        ({"availability": {"tue": 60}}, "fewer full gym days than you asked for"),
        ({"injuries": [{"area": "elbow"}]}, "injuries, equipment or exclusions"),
    ],
)
def test_too_few_sets_are_named_with_their_cause(changes, cause):
    said = growth_notes(**changes)
    assert "This week has fewer (" in said
    assert cause in said


def test_other_goals_hear_nothing_of_sets():
    assert "hard sets" not in growth_notes(strength=GROWTH | {"primary_goal": "strength"})
