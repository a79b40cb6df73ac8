"""Two installs with different ids, each with its own store, on one calendar."""

from contextlib import closing

import pytest

from engine.athlete.profile import StrengthPreferences
from engine.errors import TransientError
from engine.jobs.calendar.deliver import StaleDiffError
from engine.jobs.logbook.plans import cancel_plan
from engine.jobs.week.refresh import refresh_week
from engine.jobs.week.weekly import prepare_week
from engine.training.dates import DAY, WEEK
from engine.training.session import Origin, Status
from tests.jobs.calendar.rig import MON, Rig, ride


@pytest.fixture(params=[("alex", "bo"), ("bo", "alex"), ("al", "al-2")], ids="+".join)
def installs(request, intervals, tmp_path):
    one, two = (Rig(intervals, tmp_path / name, athlete=name) for name in request.param)
    for rig in (one, two):
        rig.enrol(rig.athlete, strength=StrengthPreferences(), starting_ctl=45)
    with closing(one.store), closing(two.store):
        yield one, two


def weekly(rig):
    return prepare_week(rig.context, rig.athlete, MON).diff


def authors(rig):
    return {e["external_id"].split(":")[1].split("-2027")[0] for e in rig.calendar.ours}


def test_at_the_same_moment_the_second_takes_its_week_back(installs):
    first, second = installs
    diffs = weekly(first), weekly(second)
    second.before_next_upload(lambda: first.apply(diffs[0]))
    receipt = second.apply(diffs[1])
    assert (receipt.applied, authors(first)) == ((), {first.athlete})
    assert f"made for {first.athlete}" in receipt.problems[0]
    assert len(first.calendar.ours) == len(diffs[0].changes)
    assert {plan.origin for plan in second.plans()} == {Origin.ADOPTED}


@pytest.mark.parametrize("order", [1, -1])
def test_two_weeks_that_both_landed_become_one_when_both_refresh_at_once(installs, order):
    first, second = installs
    diffs = weekly(first), weekly(second)

    def other_uploads_and_we_go_blind():
        first.apply(diffs[0])
        first.service.fail(503, "GET /events", times=4)

    second.before_next_upload(other_uploads_and_we_go_blind)
    with pytest.raises(TransientError):
        second.apply(diffs[1])
    assert authors(first) == {first.athlete, second.athlete}
    for rig in installs:
        rig.wake_on(MON)
    refreshed = [(rig, refresh_week(rig.context, rig.athlete).diff) for rig in installs[::order]]
    for rig, diff in refreshed:
        assert "another install" in diff.warnings[0]
        rig.apply(diff)
    assert (authors(first), len(first.calendar.ours)) == ({first.athlete}, len(diffs[0].changes))
    for rig in installs:
        assert not refresh_week(rig.context, rig.athlete).diff.writes
        assert {plan.status for plan in rig.plans()} == {Status.CONFIRMED}
    assert weekly(first).warnings == ()


def test_an_approval_that_comes_second_is_refused_and_says_why(installs):
    first, second = installs
    waiting = weekly(second)
    first.apply(weekly(first))
    with pytest.raises(StaleDiffError, match=f"made for {first.athlete}"):
        second.apply(waiting)
    assert len(first.service.writes) == 1


def test_neither_cancelling_nor_withdrawing_deletes_the_others_events(installs):
    first, second = installs
    first.apply(weekly(first))
    weekly(second)
    cancel_plan(second.context, second.athlete, second.plans()[0].id)
    second.deliver()
    second.withdraw()
    assert len(first.service.writes) == 1


def test_one_session_added_by_the_other_costs_nobody_their_week(installs):
    first, second = installs
    planned = first.apply(weekly(first)).applied
    second.plan(ride(MON, athlete=second.athlete).but(origin=Origin.REQUEST))
    assert second.apply(weekly(second)).summary == "1 created"
    diff = weekly(first)
    assert (diff.writes, len(first.calendar.ours)) == (False, len(planned) + 1)
    assert f"made for {second.athlete}" in diff.warnings[0]


def test_withdrawing_hands_the_week_over_and_clears_the_warning(installs):
    first, second = installs
    first.apply(weekly(first))
    assert f"microcycle withdraw --athlete {first.athlete} --apply" in weekly(second).warnings[0]
    first.withdraw()
    weekly(second)
    second.wait(hours=1)
    diff = weekly(second)
    second.apply(diff)
    assert (diff.warnings, authors(second)) == ((), {second.athlete})


def test_a_session_moved_out_of_a_week_that_is_anothers_is_not_sent(installs):
    first, second = installs
    first.apply(weekly(first))
    second.plan(ride(MON + DAY, athlete=second.athlete).but(date=MON + WEEK))
    second.deliver(MON, MON + WEEK)
    assert authors(first) == {first.athlete}
    assert not second.dry_run(MON, MON + WEEK).writes
