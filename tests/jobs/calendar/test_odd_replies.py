"""One odd value costs that value, and an item that cannot be read is not a deletion."""

import pytest

from engine.training.calendar import CalendarEntry
from engine.training.session import Session
from engine.training.workout import Workout
from tests.jobs.calendar.odd_replies import live_through
from tests.jobs.calendar.rig import FRI, MON, SAT, SUN, THU, TUE, WED, ride


def spoil(service, route, id_, **fields):
    """From now on the item is sent with these fields, in a list or by itself."""

    def change(request):
        reply = request.reply if isinstance(request.reply, list) else [request.reply]
        for item in reply if request.route.startswith(route) else ():
            if item and item["id"] == id_:
                item |= fields

    service.after = change


@pytest.mark.parametrize("seed", range(6))
def test_no_job_stops_for_odd_values(rig, seed):
    live_through(rig, seed)


def test_half_an_emoji_a_fraction_and_an_absurd_end_stop_no_command(sam, cli):
    sam.me.resting_hr = 48.5
    sam.me.add_activity("2027-01-02", name="Sunday ride \ud83d")
    sam.me.add_event(SAT, "RACE_C", name="\udc00Hill climb", end_date_local="0001-01-01T00:00:00")
    for command in (["reconcile"], ["plan"], ["deliver", "--apply"], ["refresh"], ["history"]):
        assert cli(*command).code == 0
    (race,) = sam.all(CalendarEntry)
    assert (race.name, race.last_day, sam.all(Workout)[0].name) == (
        "Hill climb",
        SAT,
        "Sunday ride ",
    )
    assert sam.context.profile(sam.id).thresholds.resting_hr == 48


@pytest.mark.parametrize(
    "odd",
    [
        {"id": "abc"},
        {"id": None, "external_id": []},
        {"start_date_local": "0001-01-01T00:00:00"},
        {"start_date_local": "2199-12-31T00:00:00"},
        *({name: {}} for name in ("category", "type", "external_id", "name", "description")),
    ],
)
def test_an_unreadable_event_of_ours_is_neither_deleted_nor_edited_nor_rewritten(
    rig, delivered, odd
):
    tuesday = delivered[0]
    spoil(rig.service, "GET /events", rig.event(tuesday)["id"], **odd)
    changed = rig.stored(tuesday).but(name="Changed")
    rig.plan(changed, ride(SUN))
    rig.wait(hours=2)
    assert [change.date for change in rig.deliver().applied] == [SUN]
    assert (rig.stored(tuesday), rig.event(tuesday)["name"]) == (changed, tuesday.name)
    rig.service.after = lambda request: None
    assert [change.name for change in rig.deliver().applied] == ["Changed"]


def test_a_real_deletion_is_followed_beside_an_unreadable_event(rig, delivered):
    spoil(rig.service, "GET /events", rig.event(delivered[0])["id"], start_date_local=7)
    rig.calendar.remove(rig.event(delivered[2]))
    rig.dry_run()
    assert [plan.date for plan in rig.plans() if plan.status == "cancelled"] == [THU]


@pytest.mark.parametrize("odd", [{"id": -1}, {"start_date_local": "soon"}, {"category": []}])
def test_an_unreadable_race_is_kept(sam, odd):
    race = sam.me.add_event(SAT, "RACE_A")
    sam.me.add_event(FRI, "HOLIDAY")
    sam.reconcile(on=MON)
    known = sam.all(CalendarEntry)
    spoil(sam.service, "GET /events", race["id"], **odd)
    assert "cannot be read" in sam.reconcile(on=MON).warnings[0]
    assert sam.all(CalendarEntry) == known


ODD_ACTIVITIES = [{"id": []}, {"start_date_local": None}, {"start_date_local": "1999-01-01"}]


@pytest.mark.parametrize("odd", [*ODD_ACTIVITIES, {"type": {}}])
def test_an_activity_that_turns_unreadable_keeps_its_workout_and_outcome(sam, odd):
    sam.plan(TUE)
    activity = sam.me.add_activity(TUE)
    sam.reconcile()
    known = sam.all(Workout), sam.all(Session)
    spoil(sam.service, "GET /activities", activity["id"], **odd)
    sam.reconcile()
    assert (sam.all(Workout), sam.all(Session)) == known


@pytest.mark.parametrize("odd", ODD_ACTIVITIES)
def test_a_session_that_an_unreadable_activity_may_be_is_not_skipped(sam, odd):
    sam.plan(TUE)
    sam.plan(FRI)
    spoil(sam.service, "GET /activities", sam.me.add_activity(TUE)["id"], **odd)
    sam.me.add_activity(FRI)
    assert "1 of the activities" in sam.reconcile().warnings[0]
    assert sam.statuses() == ["unknown", "completed"]


def test_a_device_left_running_for_days_swallows_no_other_ride(sam):
    sam.me.add_activity(MON, minutes=120, elapsed_time=500_000)
    sam.me.add_activity(WED)
    sam.reconcile()
    assert [workout.date for workout in sam.all(Workout)] == [MON, WED]


@pytest.mark.parametrize("figure", [-1, 10**9])
def test_an_edited_event_gives_its_plan_no_impossible_size(sam, figure):
    plan = sam.plan(TUE)
    event = sam.me.edit(sam.me.ours[0], description="- 60m 80%")
    spoil(sam.service, "GET /events", event["id"], moving_time=figure, icu_training_load=figure)
    sam.me.add_activity(TUE)
    sam.reconcile()
    stored = sam.stored(plan)
    assert (stored.status, stored.tss, 0 <= stored.duration_s <= 3600) == ("completed", 64, True)
