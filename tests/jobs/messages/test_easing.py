"""A note only eases the plan, and deleting it gives the week back."""

import pytest

from engine.training.dates import WEEK
from tests.jobs.calendar.rig import MON, SAT, SUN, TUE


@pytest.mark.parametrize("text", ["only 1h today", "legs dead", "sore shoulder"])
def test_a_note_adds_no_work_after_the_long_ride_was_edited_by_hand(sam, text):
    sam.wake_on(SAT)
    [long], [before] = sam.plans(SAT), sam.plans(SUN)
    event = next(e for e in sam.me.ours if e["external_id"] == f"microcycle:{long.id}")
    sam.me.edit(event, name="With Jo", description="- 180m 65%")
    sam.note(SUN, text)
    assert sam.listen().heard
    [after] = sam.plans(SUN)
    assert (after.ride.zone, after.ride.kind) == (before.ride.zone, before.ride.kind)
    assert after.tss <= before.tss


def test_the_time_that_a_note_takes_from_one_day_is_not_added_to_another(sam):
    sam.wake_on(TUE)
    before = {plan.id: plan.tss for plan in sam.plans() if plan.ride}
    sam.note(SAT, "only 45 min")
    sam.listen()
    assert all(plan.minutes <= 45 for plan in sam.plans(SAT))
    assert all(plan.tss <= before[plan.id] for plan in sam.plans() if plan.ride)


def test_deleting_a_note_gives_back_a_week_that_has_yet_to_catch_up_with_history(sam):
    monday = MON + WEEK
    sam.deliver(monday)  # and none of this week is ridden
    sam.wake_on(monday)
    before, note = sam.calendar(), sam.note(monday, "sore knee")
    sam.listen()
    assert sam.calendar() != before
    sam.me.remove(note)
    sam.listen()
    assert sam.calendar() == before
