"""Gym sessions that are already on the calendar follow the log."""

import pytest

from engine.jobs.logbook.workouts import log_workout
from engine.jobs.week.refresh import refresh_week
from engine.language.log.sets import Lift
from engine.training.dates import WEEK
from engine.training.session import Origin
from tests.jobs.calendar.rig import MON


@pytest.fixture
def lift(sam):
    """One of today's that takes a weight, and that next week has too."""
    sam.deliver(MON + WEEK)
    sam.wake_on(sam.gym.date)
    return next(one for one in sam.gym.gym.lifting if one.main and weights(sam, one))


def later(sam):
    return [plan for plan in sam.plans() if plan.gym and plan.date > sam.gym.date]


def weights(sam, lift):
    sets = (one for plan in later(sam) for one in plan.gym.lifting)
    return {one.weight_kg for one in sets if one.exercise_id == lift.exercise_id}


def outline(sam):
    return [(p.id, p.date, [one.exercise_id for one in p.gym.lifting]) for p in later(sam)]


def test_a_comment_sets_next_weeks_weight_until_it_is_deleted(sam, lift):
    before, calendar = outline(sam), sam.calendar()
    said = f"{lift.exercise_name} 2x{lift.reps + 1} 30kg"
    activity = sam.do(sam.gym)
    comment = sam.me.add_comment(activity, said)
    sam.listen()
    assert (weights(sam, lift), outline(sam)) == ({30}, before)
    assert any("at 30 kg" in text for *_, text in sam.calendar())
    assert "@ 30 kg (was " in sam.replies(activity)[0]
    assert all(plan.minutes <= 60 for plan in later(sam))
    comment["deleted"] = f"{sam.gym.date}T19:00:00"
    sam.listen()
    assert sam.calendar() == calendar


def test_a_moved_session_follows_the_log_and_an_edited_one_does_not(sam, lift):
    target = next(p for p in later(sam) if lift.exercise_name in p.description)
    sam.context.store.commit(sam.id, save=[target.but(origin=Origin.MESSAGE)])
    log_workout(
        sam.context, sam.id, [Lift(exercise=lift.exercise_id, reps=lift.reps + 1, weight_kg=30)]
    )
    assert "The weights follow what you logged." in refresh_week(sam.context, sam.id).adaptations
    assert weights(sam, lift) == {30}

    event = next(e for e in sam.me.ours if e["external_id"] == f"microcycle:{target.id}")
    sam.me.edit(event, description="My own sets")
    sam.tell(f"{lift.exercise_name} 2x{lift.reps + 1} 40kg")
    assert "40 kg" not in sam.plans(target.date)[0].description
    assert sam.me.events[event["id"]]["description"] == "My own sets"


def test_lifting_as_planned_changes_no_later_session(sam, lift):
    before = later(sam)
    assert "done as planned" in sam.tell("gym as planned")
    refresh_week(sam.context, sam.id)
    assert later(sam) == before


def test_a_lift_that_was_eased_for_a_break_is_not_once_there_is_no_break(sam):
    done = [Lift(exercise=name, sets=2, reps=12, weight_kg=40) for name in ("squat", "bench")]
    log_workout(sam.context, sam.id, done, day=MON - 2 * WEEK)
    sam.deliver(MON + WEEK)
    assert any("after time away" in plan.description for plan in later(sam))
    sam.wake_on(sam.gym.date)
    sam.tell("plank 2x30s")
    assert not any("after time away" in p.description for p in later(sam) if p.date >= MON + WEEK)
