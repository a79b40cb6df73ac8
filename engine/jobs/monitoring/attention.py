"""Why a coach should look at an athlete today, from their standing and the clock."""

import datetime as dt
from collections.abc import Iterable, Iterator
from itertools import filterfalse

from engine.app.context import Context
from engine.app.journal import Concern, Gate, Remedy, Standing, Topic
from engine.athlete.profile import Athlete
from engine.jobs.monitoring.delivery import failed_runs, nothing_read, open_gates, unsent_weeks
from engine.jobs.monitoring.findings import STALE_AFTER
from engine.jobs.monitoring.runs import WEEKLY
from engine.jobs.monitoring.standing import failures_of, local_time, standing_of
from engine.logbook.dormancy import dormancy_warning
from engine.training.calendar import Account
from engine.training.dates import DAY, WEEK, monday_of


def concerns(context: Context, athlete: Athlete) -> list[Concern]:
    """The urgent ones first."""
    return concerns_in(standing_of(context, athlete), athlete, context.now)


def concerns_in(standing: Standing, athlete: Athlete, now: dt.datetime) -> list[Concern]:
    now = local_time(standing, now)
    return _urgent_first(
        failed_runs(standing.failures, now.date()),
        _about_the_profile(athlete),
        _about_the_plan(standing, athlete, now.date()),
        () if athlete.example else _about_the_calendar(standing, athlete, now),
        (concern for concern in standing.concerns if concern.holds_at(now)),
    )


def first_concerns(context: Context, athlete: Athlete) -> list[Concern]:
    """Only those that take no time to find: what failed, and what waits for an answer."""
    failures, gates = failures_of(context, athlete.id), context.store.find(Gate, athlete.id)
    now = context.local_now(context.profile(athlete.id)) if failures or gates else context.now
    return _urgent_first(
        failed_runs(failures, now.date()), _about_the_profile(athlete), open_gates(gates, now)
    )


def _urgent_first(*groups: Iterable[Concern]) -> list[Concern]:
    """What a failed run left undone is not told again, as running it again mends both."""
    found = [one for group in groups for one in group]
    reruns = {(r.job, r.week) for one in found if one.topic is Topic.FAILED and (r := one.remedy)}

    def follows_from_a_failure(one: Concern) -> bool:
        run = one.remedy and (one.remedy.job, one.remedy.week)
        return one.topic is not Topic.FAILED and run in reruns

    return sorted(filterfalse(follows_from_a_failure, found), key=lambda one: not one.urgent)


def _about_the_profile(athlete: Athlete) -> Iterator[Concern]:
    if athlete.problem:
        detail = f"{athlete.problem}\nThe last good profile is in force."
        yield Concern(
            what="The profile cannot be read", detail=detail, urgent=True, topic=Topic.STUCK
        )


def _about_the_plan(standing: Standing, athlete: Athlete, today: dt.date) -> Iterator[Concern]:
    # On Sunday, the coming week will do.
    monday = monday_of(today + DAY)
    if not {monday_of(today), monday}.intersection(standing.planned):
        ahead = any(monday <= start <= today + WEEK for start in standing.planned)
        yield Concern(
            what="This week is not planned" if ahead else "Nothing is planned",
            detail=f"Run {WEEKLY} with Week set to {monday}, "
            f"or `microcycle plan --athlete {athlete.id} --week {monday}`.",
            urgent=True,
            topic=Topic.STUCK,
            remedy=Remedy(label="Plan it", job=WEEKLY, week=monday),
            week=monday,
        )


def _about_the_calendar(
    standing: Standing, athlete: Athlete, now: dt.datetime
) -> Iterator[Concern]:
    if not standing.is_connected:
        detail = "`microcycle doctor` says what is missing."
        yield Concern(what="Not connected to intervals.icu", detail=detail)
        return
    if standing.account:
        yield from _about_the_account(standing.account, now.date())
    yield from open_gates(standing.gates, now)
    yield from unsent_weeks(standing, athlete, now)


def _about_the_account(account: Account, today: dt.date) -> Iterator[Concern]:
    if warning := dormancy_warning(account, today):
        what = f"The intervals.icu account {'is' if account.is_dormant else 'will soon be'} dormant"
        yield Concern(
            what=what,
            detail=warning,
            urgent=account.is_dormant,
            topic=Topic.STUCK if account.is_dormant else Topic.OTHER,
        )
    if today - account.date > STALE_AFTER and not account.is_dormant:
        yield nothing_read(account.date)
