import copy
import datetime as dt

import pytest

from engine.cycling.zones import Zone
from engine.errors import TransientError
from engine.training.session import Origin, Status
from tests.jobs.calendar.rig import FRI, MON, SAT, SUN, THU, TUE, WED, WEEK, gym, ride


def statuses(rig):
    return [plan.status for plan in rig.plans()]


@pytest.mark.parametrize(
    "edit",
    [
        {"name": "Club run"},
        {"description": "- 1h 60%"},
        {"start_date_local": "2027-01-05T18:30:00"},
        {"start_date_local": "2027-01-08T00:00:00"},
        {"type": "GravelRide"},
        {"indoor": False},
    ],
    ids=str,
)
@pytest.mark.parametrize("planner", ["rewrites", "drops"])
def test_a_hand_edit_beats_the_planner(rig, delivered, edit, planner):
    tue = delivered[0]
    edited = copy.deepcopy(rig.calendar.edit(rig.event(tue), **edit))
    rig.plan(ride(TUE, 20)) if planner == "rewrites" else rig.drop(tue)
    rig.deliver()
    assert not rig.service.writes
    plan = rig.stored(tue)
    assert (plan.name, plan.description) == (edited["name"], edited["description"])
    assert (str(plan.date), plan.duration_s) == (
        edited["start_date_local"][:10],
        edited["moving_time"],
    )
    assert not plan.is_ours_to_change(rig.today)


def test_a_note_added_to_a_ride_keeps_the_note_and_the_intervals(rig, delivered):
    tue = delivered[0]
    rig.calendar.edit(rig.event(tue), description=f"Bring a fan\n\n{tue.description}")
    rig.deliver()
    plan = rig.stored(tue)
    assert (plan.ride, plan.reasons, plan.tss) == (tue.ride, tue.reasons, tue.tss)
    assert plan.description.startswith("Bring a fan")


@pytest.mark.parametrize(
    ("text", "zone", "minutes"),
    [
        ("- 45m 50%", Zone.RECOVERY, 45),
        ("- 2h 160w", Zone.ENDURANCE, 120),
        ("- 40m 65%\n- 20m 80%", Zone.TEMPO, 60),
        ("- 20m 60%\n\n5x\n- 3m 115%\n- 3m 50%", Zone.VO2MAX, 50),
        ("- 30m 100% LTHR", Zone.THRESHOLD, 30),
    ],
)
def test_new_steps_give_the_plan_its_new_zone_length_and_load(rig, delivered, text, zone, minutes):
    event = rig.calendar.edit(rig.event(delivered[0]), description=text)
    rig.dry_run()
    plan = rig.stored(delivered[0])
    assert (plan.ride.zone, plan.minutes, plan.tss) == (zone, minutes, event["icu_training_load"])


def test_a_gym_session_made_longer_by_hand_stays_so(rig, delivered):
    rig.calendar.edit(rig.event(delivered[1]), moving_time=3600)
    assert rig.actions()[1] == "kept"
    assert rig.stored(delivered[1]).minutes == 60


@pytest.mark.parametrize("day", [TUE + WEEK, TUE + 20 * WEEK, TUE - WEEK], ids=str)
def test_an_event_moved_to_another_week_is_followed_and_not_sent_again(rig, delivered, day):
    tue = delivered[0]
    rig.calendar.move(rig.event(tue), day)
    assert not rig.dry_run().writes
    assert (rig.stored(tue).date, rig.stored(tue).status) == (day, Status.CONFIRMED)


def test_a_missed_session_dragged_to_a_later_day_is_open_again(rig, delivered):
    tue = delivered[0]
    rig.wake_on(THU)
    rig.plan(rig.stored(tue).but(status=Status.SKIPPED, settled_by="reconcile"))
    rig.calendar.move(rig.event(tue), FRI)
    rig.dry_run()
    assert (rig.stored(tue).date, rig.stored(tue).status) == (FRI, Status.CONFIRMED)


def test_a_deleted_event_cancels_its_plan_and_stays_deleted(rig, delivered):
    rig.calendar.remove(rig.event(delivered[0]))
    rig.deliver()
    assert statuses(rig) == ["cancelled", "confirmed", "confirmed", "confirmed"]
    assert not rig.service.writes


def test_deleting_a_done_session_keeps_its_outcome(rig, delivered):
    rig.plan(rig.stored(delivered[0]).but(status=Status.COMPLETED))
    rig.calendar.remove(rig.event(delivered[0]))
    rig.dry_run()
    assert statuses(rig)[0] is Status.COMPLETED


def test_an_event_that_returns_revives_its_plan(rig, delivered):
    event = rig.event(delivered[0])
    rig.calendar.remove(event)
    rig.dry_run()
    rig.calendar.events[event["id"]] = event
    assert rig.actions() == ["unchanged"] * 4
    assert statuses(rig)[0] is Status.CONFIRMED


@pytest.mark.parametrize("edit", [{"category": "RACE_B"}, {"category": "NOTE"}, {"type": "Run"}])
def test_an_event_turned_into_something_else_is_the_athletes(rig, delivered, edit):
    rig.calendar.edit(rig.event(delivered[0]), **edit)
    rig.plan(ride(TUE, 20))
    rig.deliver()
    assert statuses(rig)[0] is Status.CANCELLED
    assert not rig.service.writes


def test_an_event_that_was_copied_is_never_overwritten(rig, delivered):
    original = rig.event(delivered[0])
    rig.calendar.add_event(FRI, external_id=original["external_id"], name="Again")
    rig.plan(ride(TUE, 20))
    assert rig.dry_run().changes[0].reason == "you copied it"
    assert rig.stored(delivered[0]).date == TUE


def test_empty_replies_never_cancel_a_week_however_long_they_last(rig, delivered):
    rig.service.fail("empty", "GET /events", times=99)
    for _ in range(3):
        assert not rig.dry_run().writes
        rig.wait(hours=6)
    assert statuses(rig) == ["confirmed"] * 4
    rig.service.faults.clear()
    assert rig.actions() == ["unchanged"] * 4


def test_an_empty_reply_does_not_cancel_an_only_event(rig):
    rig.plan(ride(TUE))
    rig.deliver()
    rig.service.fail("empty", "GET /events")
    assert not rig.dry_run().writes
    assert statuses(rig) == ["confirmed"]


def test_deleting_an_only_event_cancels_it(rig):
    rig.plan(ride(TUE))
    rig.deliver()
    rig.calendar.events.clear()
    rig.dry_run()
    assert statuses(rig) == ["cancelled"]


def test_deleting_a_whole_week_counts_once_it_has_stayed_away_for_an_hour(rig, delivered):
    rig.calendar.events.clear()
    rig.calendar.add_event(MON, "NOTE")
    rig.deliver()
    assert statuses(rig) == ["confirmed"] * 4
    rig.wait(hours=1)
    rig.deliver()
    assert statuses(rig) == ["cancelled"] * 4
    assert not rig.service.writes


def test_an_only_event_moved_years_away_is_found_by_its_id(rig):
    rig.plan(ride(TUE))
    rig.deliver()
    rig.calendar.move(rig.calendar.ours[0], dt.date(2030, 1, 1))
    rig.dry_run()
    assert [(plan.date.year, plan.status) for plan in rig.plans()] == [(2030, "confirmed")]


def test_an_empty_reply_postpones_an_update_instead_of_refusing_it(rig, delivered):
    rig.plan(ride(TUE, 20))
    diff = rig.dry_run()
    rig.service.fail("empty", "GET /events")
    with pytest.raises(TransientError, match="without events that should be there"):
        rig.apply(diff)
    assert rig.apply(diff).summary == "1 updated"


def test_a_lost_store_adopts_the_events_as_they_stand(rig, delivered):
    tue, wed, _, sat = delivered
    rig.calendar.edit(rig.event(sat), description="- 3h 65%")
    rig.lose_store()
    assert rig.actions() == ["kept"] * 4
    assert {(plan.origin, plan.status) for plan in rig.plans()} == {(Origin.ADOPTED, "confirmed")}
    found = rig.stored(tue)
    assert (found.ride.zone, found.ride.steps[1].duration_s, found.tss) == (
        "threshold",
        600,
        tue.tss,
    )
    assert (len(found.ride.warmup), len(found.ride.cooldown)) == (1, 1)
    assert (rig.stored(wed).sport, rig.stored(wed).minutes) == ("strength", 45)
    assert (rig.stored(sat).ride.zone, rig.stored(sat).minutes) == ("endurance", 180)


def test_a_lost_store_adds_none_of_its_own_drafts_to_an_adopted_week(rig, delivered):
    rig.lose_store()
    rig.plan(ride(TUE, 20), gym(FRI), ride(TUE + WEEK))
    rig.deliver()
    assert [plan.date for plan in rig.plans()] == [TUE, WED, THU, SAT, TUE + WEEK]
    rig.plan(ride(SUN))
    assert rig.actions(read_calendar=False)[-1] == "held"
    assert not rig.service.writes


def test_an_adopted_week_still_takes_a_session_that_was_asked_for(rig, delivered):
    rig.lose_store()
    rig.plan(ride(SUN).but(origin=Origin.REQUEST))
    assert rig.deliver().summary == "1 created"


def test_an_adopted_event_that_was_moved_does_not_close_the_week_it_moved_to(rig, delivered):
    rig.calendar.move(rig.event(delivered[3]), MON + WEEK)
    rig.lose_store()
    rig.plan(ride(THU + WEEK))
    assert rig.deliver(MON + WEEK, SUN + WEEK).summary == "1 created"
