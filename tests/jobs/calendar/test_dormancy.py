import datetime as dt
from dataclasses import replace

import pytest

from engine.jobs.monitoring.attention import concerns
from engine.jobs.monitoring.doctor import check_athlete
from engine.training.calendar import Account
from engine.training.dates import DAY, WEEK
from tests.jobs.calendar.rig import FRI, MON, SAT, SUN, THU, TUE, WED


def told(sam):
    """What reconcile, doctor and the Training page say of the account on Sunday."""
    warnings = sam.reconcile().warnings
    context = replace(sam.context, now=dt.datetime.combine(SUN, dt.time(12), dt.UTC))
    checks = [check.health for check in check_athlete(context, sam.id) if check.name == "account"]
    found = [c for c in concerns(context, context.athlete(sam.id)) if "intervals.icu" in c.what]
    return len(warnings), checks, [(concern.what, concern.urgent) for concern in found]


@pytest.mark.parametrize("status", ["DORMANT", "ARCHIVED"])
def test_a_dormant_account_skips_nothing_and_everyone_is_told(sam, status):
    sam.plan(TUE)
    sam.reconcile(on=MON)
    sam.me.status = status
    sam.me.add_activity(TUE)
    assert told(sam) == (1, ["failed"], [("The intervals.icu account is dormant", True)])
    assert (sam.statuses(), sam.all(Account)[0].date) == (["unknown"], MON)


def test_after_logging_in_the_missed_days_stay_unknown_until_they_are_restored(sam):
    for day in (TUE, THU, SAT):
        sam.plan(day)
    sam.me.status = "DORMANT"
    sam.me.add_activity(TUE)
    sam.reconcile(on=WED)
    sam.me.status = "ACTIVE"
    assert sam.reconcile(on=FRI).warnings == ()
    sam.reconcile(on=SUN + WEEK)
    assert sam.statuses() == ["unknown", "unknown", "skipped"]
    sam.me.activities += sam.me.missed
    sam.reconcile(on=SUN + WEEK)
    assert sam.statuses() == ["completed", "unknown", "skipped"]


@pytest.mark.parametrize(("last_seen", "status"), [(None, "skipped"), (MON - 95 * DAY, "unknown")])
def test_an_earlier_skip_is_taken_back_only_if_the_account_was_dormant_then(sam, last_seen, status):
    sam.plan(MON)
    sam.reconcile(on=FRI)
    sam.me.status, sam.me.last_seen = "DORMANT", last_seen
    sam.reconcile()
    assert sam.statuses() == [status]


@pytest.mark.parametrize("days", [75, 89, 120])
def test_a_free_account_is_warned_from_day_75(sam, days):
    sam.me.last_seen = SUN - days * DAY
    assert told(sam) == (
        1,
        ["warning"],
        [("The intervals.icu account will soon be dormant", False)],
    )
    assert f"for {days} days" in sam.reconcile().warnings[0]


@pytest.mark.parametrize(("plan", "days"), [("FREE", 74), ("SUPPORTER", 200)])
def test_a_recent_visit_or_a_paid_plan_needs_no_warning(sam, plan, days):
    sam.me.plan, sam.me.last_seen = plan, SUN - days * DAY
    assert told(sam) == (0, [], [])
