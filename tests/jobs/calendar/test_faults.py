import pytest

from engine.delivery.events import Delivery, DeliveryState
from engine.errors import TransientError
from engine.intervals.errors import NoAccessError, RefusedError
from engine.training.session import Status
from tests.jobs.calendar.rig import FRI, TUE, ride


def go_down_at_the_first_write(rig, kind):
    """The write fails in this way, and nothing answers after it."""

    def outage(request):
        if request.method != "GET":
            rig.service.fail(503, times=99)

    rig.service.fail(kind, "POST")
    rig.service.fail(kind, "PUT")
    rig.service.after = outage
    with pytest.raises(TransientError):
        rig.deliver()
    rig.service.after = lambda request: None
    rig.service.faults.clear()
    rig.service.requests.clear()


@pytest.mark.parametrize("route", ["POST", "PUT", "GET /events"])
@pytest.mark.parametrize("kind", [429, 502, "firewall", "garbage", "drop", "lost", "partial"])
def test_one_fault_anywhere_is_ridden_out(rig, delivered, route, kind):
    rig.plan(ride(TUE, 20), ride(FRI))
    rig.drop(delivered[1])
    rig.drop(delivered[2])
    rig.service.fail(kind, route, skip=2 * (route == "GET /events"))
    receipt = rig.deliver()
    assert (receipt.summary, receipt.problems) == ("1 created, 1 updated, 2 deleted", ())
    assert rig.service.faults[0].times == 0
    assert [e["description"] for e in rig.calendar.ours] == [p.description for p in rig.plans()]


def test_the_intent_is_on_record_before_the_write_leaves(rig, week):
    recorded = []
    rig.service.before = lambda request: recorded.append(
        (request.method, [d.state for d in rig.store.find(Delivery, "alex")])
    )
    rig.deliver()
    assert ("POST", [DeliveryState.SENDING] * 4) in recorded


def test_a_terse_reply_to_an_upload_is_not_taken_for_the_athletes_edit(rig, week):
    rig.service.left_out["POST /events/bulk"] = ["description", "moving_time", "indoor"]
    receipt = rig.deliver()
    assert (receipt.summary, receipt.problems) == ("4 created", ())
    rig.plan(ride(TUE, 20))
    assert rig.deliver().summary == "1 updated"


def test_a_lost_reply_is_not_sent_again(rig, week):
    rig.service.fail("lost", "POST")
    assert rig.deliver().summary == "4 created"
    assert len(rig.service.writes) == 1


@pytest.mark.parametrize("kind", ["partial", "short"])
def test_only_the_missing_part_of_a_bulk_write_is_sent_again(rig, week, kind):
    rig.service.fail(kind, "POST")
    rig.deliver()
    again = [event["external_id"] for event in rig.service.writes[1].body]
    assert again == [f"microcycle:{plan.id}" for plan in week[2:]]


def test_a_write_that_never_landed_is_not_the_athletes_deletion(rig, week):
    go_down_at_the_first_write(rig, "drop")
    assert {change.reason for change in rig.deliver().applied} == {
        "an earlier upload did not arrive"
    }
    assert {plan.status for plan in rig.plans()} == {Status.CONFIRMED}


def test_an_update_whose_reply_was_lost_is_not_the_athletes_edit(rig, delivered):
    rig.plan(ride(TUE, 20))
    go_down_at_the_first_write(rig, "lost")
    rig.plan(ride(TUE, 25))
    assert rig.deliver().applied[0].reason == "replaces Threshold 2×20"


def test_a_deletion_whose_reply_was_lost_is_not_the_athletes(rig, delivered):
    rig.drop(delivered[0])
    go_down_at_the_first_write(rig, "lost")
    rig.plan(delivered[0])
    assert rig.deliver().summary == "1 created"


def test_an_edit_made_after_a_lost_reply_survives(rig, week):
    go_down_at_the_first_write(rig, "lost")
    rig.calendar.edit(rig.event(week[0]), name="Mine")
    assert rig.actions() == ["kept", "unchanged", "unchanged", "unchanged"]


def test_an_edit_made_while_we_wait_to_retry_survives(rig, delivered):
    def edit(request):
        if request.method == "POST":
            rig.calendar.edit(rig.event(delivered[0]), name="Mine")

    rig.plan(ride(TUE, 20), ride(FRI))
    rig.service.fail(429, "POST")
    rig.service.after = edit
    receipt = rig.deliver()
    assert (receipt.summary, rig.event(delivered[0])["name"]) == ("1 created", "Mine")
    assert "changed during the upload" in receipt.problems[0]


def test_an_empty_read_back_neither_cancels_nor_repeats_the_upload(rig, week):
    rig.service.fail("empty", "GET /events", skip=2)
    assert rig.deliver().summary == "4 created"
    assert len(rig.service.writes) == 1


def test_events_that_are_accepted_and_never_appear_are_a_failure(rig, week):
    rig.service.after = lambda request: rig.calendar.events.clear()
    with pytest.raises(TransientError, match=r"4 of the changes .* does not show them"):
        rig.deliver()
    assert {plan.status for plan in rig.plans()} == {Status.DRAFT}


def test_a_long_retry_after_is_handed_to_the_caller(rig, week):
    diff = rig.dry_run()
    rig.service.fail(429, "POST", retry_after=900)
    with pytest.raises(TransientError) as caught:
        rig.apply(diff)
    assert caught.value.retry_after_s == 900
    assert rig.service.requests[-1].method == "POST"
    assert rig.apply(diff).summary == "4 created"


@pytest.mark.parametrize(("status", "error"), [(422, RefusedError), (403, NoAccessError)])
def test_a_refused_write_fails_at_once(rig, week, status, error):
    rig.service.fail(status, "POST", times=9)
    with pytest.raises(error):
        rig.deliver()
    assert len(rig.service.writes) == 1
