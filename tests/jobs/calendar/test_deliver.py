import copy
import html

import pytest

from engine.athlete.profile import CyclingPreferences
from engine.athlete.vocabulary import Mode
from engine.delivery.diff import Diff, diff_lines
from engine.errors import InputError
from engine.jobs.calendar.deliver import StaleDiffError, preview
from engine.jobs.calendar.reconcile import reconcile_athlete
from engine.training.session import Status
from tests.jobs.calendar.rig import FRI, MON, SAT, SUN, THU, TUE, WED, WEEK, gym, ride


def test_a_dry_run_writes_nothing(rig, week):
    assert rig.actions() == ["create"] * 4
    assert not rig.service.writes
    assert {plan.status for plan in rig.plans()} == {Status.DRAFT}


def test_a_dry_run_needs_no_key_and_applying_it_says_how_to_set_one(rig, week):
    del rig.variables["INTERVALS_API_KEY"]
    diff = rig.dry_run()
    assert diff.writes
    with pytest.raises(InputError, match="INTERVALS_API_KEY"):
        rig.apply(diff)
    assert not rig.service.requests


def test_delivery_puts_the_week_on_the_calendar_and_confirms_it(rig, week):
    receipt = rig.deliver()
    assert (receipt.summary, receipt.problems) == ("4 created", ())
    for plan in week:
        event = rig.event(plan)
        assert event["start_date_local"] == f"{plan.date}T00:00:00"
        assert (event["moving_time"], event["icu_training_load"]) == (plan.duration_s, plan.tss)
        assert rig.stored(plan).status is Status.CONFIRMED


def test_only_lifting_states_its_own_time_and_load(rig, week):
    rig.deliver()
    sent_ride, sent_gym, *_ = rig.service.writes[0].body
    assert not sent_ride.keys() & {"moving_time", "icu_training_load", "workout_doc"}
    assert (sent_ride["type"], sent_ride["indoor"]) == ("VirtualRide", True)
    assert (sent_gym["type"], sent_gym["moving_time"]) == ("WeightTraining", 2700)


def test_delivering_an_unchanged_week_twenty_times_writes_nothing(rig, delivered):
    for _ in range(20):
        assert rig.deliver().applied == ()
    assert not rig.service.writes
    assert len(rig.calendar.events) == 4


def test_a_weekly_run_takes_eight_requests_of_which_two_write(rig, delivered):
    tue, _, thu, _ = delivered
    reconcile_athlete(rig.context, "alex")
    rig.plan(ride(TUE, 20), ride(FRI))
    rig.drop(thu)
    receipt = rig.deliver(read_calendar=False)
    assert receipt.summary == "1 created, 1 updated, 1 deleted"
    assert (len(rig.service.requests), len(rig.service.writes)) == (8, 2)
    assert (rig.event(tue)["name"], rig.event(thu)) == ("Threshold 2×20", None)


def test_each_change_has_its_reason(rig, delivered):
    tue, wed, thu, sat = delivered
    rig.plan(rig.stored(tue).but(date=MON), ride(FRI))
    rig.drop(thu)
    rig.calendar.move(rig.event(sat), SUN)
    assert diff_lines(rig.dry_run()) == [
        "update     Mon 4 Jan   Threshold 2×10: moved from Tue 5 Jan",
        "unchanged  Wed 6 Jan   Legs: already on the calendar",
        "delete     Thu 7 Jan   Threshold 2×12: no longer in the plan",
        "create     Fri 8 Jan   Threshold 2×10: not on the calendar yet",
        "kept       Sun 10 Jan  Threshold 2×15: you moved it from Sat 9 Jan",
        "1 to create, 1 to update, 1 to delete, 1 unchanged, 1 kept.",
    ]
    assert rig.event(wed)


def test_riding_outdoors_changes_the_event_type(rig, delivered):
    rig.enrol("alex", cycling=CyclingPreferences(indoor=False))
    assert rig.deliver().applied[0].reason == "now outdoors"
    assert (rig.event(delivered[0])["type"], rig.event(delivered[0])["indoor"]) == ("Ride", False)


def test_a_diff_can_be_about_one_plan(rig, week):
    rig.deliver(only=[week[1].id])
    assert [event["name"] for event in rig.calendar.ours] == ["Legs"]


def test_a_preview_shows_an_unsaved_plan_and_stores_nothing(rig):
    plan = ride(FRI)
    diff = preview(rig.context, "alex", FRI, FRI, only=[plan.id], extra=[plan])
    assert [change.action for change in diff.changes] == ["create"]
    assert rig.plans() == rig.store.find(Diff, "alex") == rig.service.requests == []


def test_past_days_are_never_written(rig, delivered):
    tue, wed, *_ = delivered
    before = copy.deepcopy(rig.calendar.events)
    rig.plan(ride(MON), ride(TUE, 20))
    rig.drop(wed)
    rig.wake_on(THU)
    rig.deliver()
    assert rig.calendar.events == before
    assert rig.stored(tue).name == tue.name, "the store holds what the athlete was shown"


def test_a_move_that_was_never_uploaded_does_not_drag_a_past_event_along(rig, delivered):
    tue = delivered[0]
    rig.plan(rig.stored(tue).but(date=FRI))
    rig.wake_on(WED)
    assert rig.deliver().applied == ()
    assert rig.stored(tue).date == TUE


def test_a_session_done_today_is_not_rewritten(rig, delivered):
    rig.wake_on(TUE)
    rig.plan(ride(TUE, 20).but(status=Status.COMPLETED))
    assert not rig.dry_run().writes


@pytest.mark.parametrize("dropped", [False, True])
@pytest.mark.parametrize("record", ["paired", "unpaired", "stub"])
def test_a_session_ridden_while_its_diff_waited_is_not_rewritten(rig, delivered, record, dropped):
    tue = delivered[0]
    rig.wake_on(TUE)
    rig.drop(tue) if dropped else rig.plan(ride(TUE, 20))
    diff = rig.dry_run()
    if record == "stub":
        rig.calendar.add_stub(TUE)
    else:
        rig.calendar.add_activity(TUE, paired=rig.event(tue) if record == "paired" else None)
    with pytest.raises(StaleDiffError, match="looks done already"):
        rig.apply(diff)
    assert not rig.dry_run().writes
    assert rig.stored(tue).description == rig.event(tue)["description"] == tue.description


def test_a_short_ride_to_work_does_not_hold_back_todays_change(rig, delivered):
    rig.wake_on(TUE)
    rig.calendar.add_activity(TUE, minutes=15)
    rig.plan(ride(TUE, 20))
    assert rig.deliver().summary == "1 updated"


def test_cancelling_a_session_deletes_its_event(rig, delivered):
    rig.plan(rig.stored(delivered[0]).changed_by_athlete(Status.CANCELLED))
    assert [change.reason for change in rig.deliver().applied] == ["you cancelled it"]
    assert rig.event(delivered[0]) is None
    assert not rig.dry_run().writes


def test_a_session_dropped_and_planned_again_comes_back(rig, delivered):
    rig.drop(delivered[0])
    rig.deliver()
    rig.plan(ride(TUE, 20))
    assert rig.deliver().summary == "1 created"


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda rig, tue: rig.calendar.edit(rig.event(tue), name="Mine"),
        lambda rig, tue: rig.calendar.remove(rig.event(tue)),
        lambda rig, tue: rig.plan(ride(TUE, 25)),
        lambda rig, tue: rig.plan(tue),
        lambda rig, tue: rig.plan(ride(FRI)),
        lambda rig, tue: rig.wake_on(WED),
    ],
    ids=["edited", "deleted", "replanned", "undone", "added", "day passed"],
)
def test_a_stale_diff_is_not_applied(rig, delivered, meanwhile):
    rig.plan(ride(TUE, 20), ride(SAT, 20))
    diff = rig.dry_run()
    meanwhile(rig, delivered[0])
    with pytest.raises(StaleDiffError, match="nothing was written"):
        rig.apply(diff)
    assert not rig.service.writes


def test_an_edit_to_another_session_leaves_a_diff_fresh(rig, delivered):
    rig.plan(ride(TUE, 20))
    diff = rig.dry_run()
    rig.calendar.edit(rig.event(delivered[3]), name="Club run")
    assert rig.apply(diff).summary == "1 updated"


def test_applying_a_diff_again_writes_nothing(rig, week):
    diff = rig.dry_run()
    rig.apply(diff)
    rig.apply(diff)
    assert len(rig.service.writes) == 1


def test_old_diffs_do_not_pile_up(rig, week):
    oldest = rig.dry_run()
    for minutes in range(11, 36):
        rig.wait(minutes=1)
        rig.plan(ride(TUE, minutes))
        rig.dry_run(read_calendar=False)
    assert len(rig.store.find(Diff, "alex")) == 20
    with pytest.raises(StaleDiffError, match="no longer on record"):
        rig.apply(oldest)
    rig.wait(days=15)
    rig.dry_run(MON + 3 * WEEK, SUN + 3 * WEEK)
    assert len(rig.store.find(Diff, "alex")) == 1


@pytest.mark.parametrize(
    "rewrite",
    [lambda text: html.escape(text).replace("\n", " \r\n"), lambda text: text.replace("×", "x")],
    ids=["escaping", "unforeseen"],
)
def test_the_servers_own_spelling_is_no_hand_edit(rig, week, rewrite):
    rig.calendar.rewrite_text = rewrite
    rig.deliver()
    assert rig.actions() == ["unchanged"] * 4
    rig.plan(ride(TUE, 20))
    assert rig.deliver().summary == "1 updated"


def test_steps_read_out_of_gym_text_are_reported(rig):
    rig.plan(gym(WED, text='1. Squat with 37" band'))
    assert rig.deliver().problems == (
        "Legs on Wed 6 Jan: intervals.icu read workout steps in the text of a gym session.",
        "Legs on Wed 6 Jan: intervals.icu gives it 0:00:37, not 0:45:00.",
        "Legs on Wed 6 Jan: intervals.icu gives it no load, where 30 was expected.",
    )


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [("2x\n", "", "read 4 steps, not 6"), ("98-102%", "88-92%", "read step 2 with another")],
)
def test_a_ride_that_the_service_misreads_is_reported(rig, old, new, problem):
    rig.calendar.rewrite_text = lambda text: text.replace(old, new)
    rig.plan(ride(TUE))
    problems = rig.deliver().problems
    assert problem in problems[0]
    assert "gives it a load of" in problems[-1]


def test_a_heart_rate_ride_reads_back_clean(rig):
    rig.plan(ride(TUE, mode=Mode.HR))
    assert rig.deliver().problems == ()


def test_a_failed_push_to_a_device_is_reported_whenever_it_appears(rig, week):
    def garmin_refuses(request):
        if request.method == "POST":
            rig.event(week[0])["push_errors"] = [{"service": "Garmin", "message": "Too long"}]

    rig.service.after = garmin_refuses
    assert rig.deliver().problems == (
        "Threshold 2×10 on Tue 5 Jan: not sent to Garmin (Too long).",
    )
    assert rig.dry_run().changes[0].warnings == ("not sent to Garmin (Too long)",)


def test_withdrawing_removes_only_our_untouched_events_from_today_on(rig, delivered):
    tue, wed, thu, sat = delivered
    own = rig.calendar.add_event(THU, external_id="another-app:1")
    rig.calendar.edit(rig.event(sat), name="Club run")
    rig.wake_on(WED)
    assert rig.withdraw().summary == "2 deleted"
    assert set(rig.calendar.events) == {own["id"], rig.event(tue)["id"], rig.event(sat)["id"]}
    assert rig.stored(wed).status is rig.stored(thu).status is Status.DRAFT


def test_a_withdrawn_week_is_neither_cancelled_nor_skipped_and_can_return(rig, delivered):
    rig.withdraw()
    rig.wake_on(FRI)
    reconcile_athlete(rig.context, "alex")
    assert not {plan.status for plan in rig.plans()} & {Status.CANCELLED, Status.SKIPPED}
    assert rig.deliver().summary == "1 created"
