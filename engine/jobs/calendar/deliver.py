"""Dry runs, and uploading exactly what one of them showed."""

import datetime as dt
from collections.abc import Collection, Iterable, Mapping

from engine.app.context import Context
from engine.delivery.diff import Change, Diff, Receipt, Scope, compare, is_in_place, still_to_write
from engine.delivery.following import Ledger
from engine.delivery.notes import Note, note_changes
from engine.delivery.rivals import rival_warnings
from engine.errors import ConflictError, TransientError
from engine.jobs.athletes.advice import threshold_advice
from engine.jobs.calendar.conflicts import calendar_warnings, circumstances, unfit_to_send
from engine.jobs.calendar.follow import calendar_window, load_ledger
from engine.jobs.calendar.links import ensure_linked, required_calendar, stored_link
from engine.jobs.calendar.replies import post_replies, replies_owed
from engine.jobs.calendar.thresholds import (
    keep_suggestions,
    threshold_changes,
    why_stale,
    with_thresholds,
    write_thresholds,
)
from engine.jobs.calendar.upload import Upload
from engine.training.dates import day_label
from engine.training.session import Session
from engine.values import digest

_DIFFS_KEPT = 20
_DIFFS_KEPT_FOR = dt.timedelta(days=14)


class StaleDiffError(ConflictError):
    """The plan or the calendar changed after the dry run, and nothing was written."""


def preview(
    context: Context,
    athlete_id: str,
    first: dt.date,
    last: dt.date,
    *,
    only: Collection[str] | None = None,
    extra: Iterable[Session] = (),
) -> Diff:
    """The diff against the calendar as last seen, with `extra` plans that are not stored.

    It holds only sessions. It makes no request and stores nothing, so it cannot be applied.
    """
    ledger = load_ledger(context, athlete_id, first, last)
    ledger.plans |= {plan.id: plan for plan in extra}
    return _compared(context, athlete_id, _scope(first, last, only), ledger)


def dry_run(
    context: Context,
    athlete_id: str,
    first: dt.date,
    last: dt.date,
    *,
    read_calendar: bool = True,
    only: Collection[str] | None = None,
) -> Diff:
    """Record what delivering those days would change, or just the plans named in `only`.

    Without a key, or without `read_calendar`, it compares with the calendar as last seen.
    """
    return _recorded(context, athlete_id, _scope(first, last, only), read_calendar=read_calendar)


def dry_run_withdrawal(context: Context, athlete_id: str) -> Diff:
    """Record the removal of our untouched events from today on. Their plans become drafts."""
    required_calendar(context, athlete_id)
    today = context.today(context.profile(athlete_id))
    scope = Scope(first=today, last=calendar_window(today)[1], withdraw=True)
    return _recorded(context, athlete_id, scope, read_calendar=True)


def apply_diff(context: Context, athlete_id: str, diff_id: str) -> Receipt:
    """Upload a recorded diff and read it back. After a failure, calling again finishes the job."""
    calendar = required_calendar(context, athlete_id)
    with context.lease(athlete_id):
        diff = context.store.get(Diff, athlete_id, diff_id)
        if diff is None:
            raise _stale(athlete_id, "is no longer on record")
        if not diff.writes:
            return Receipt(diff_id=diff_id)
        ensure_linked(context, athlete_id, calendar)
        upload = Upload(context, athlete_id, calendar, *_days(context, athlete_id, diff.scope))
        upload.read()
        upload.spare_sessions_done_today(diff.changes)
        _refuse_if_stale(context, diff)
        failure = None
        if diff.thresholds:
            if why := why_stale(context, athlete_id, calendar, diff.thresholds):
                raise _stale(athlete_id, f"is out of date ({why})")
            failure = write_thresholds(context, athlete_id, calendar, diff.thresholds)
        receipt = upload.run(diff, lambda: _fit_changes(context, diff))
        receipt = with_thresholds(context, diff, receipt, failure)
        receipt = post_replies(context, calendar, diff, receipt)
        late = _described(receipt.applied, unfit_to_send(context, diff, receipt.applied))
        if any(routine.writes for routine in diff.routines):  # last, so that it holds nothing up
            from engine.jobs.hevy.routines import write_routines

            receipt = write_routines(context, diff, receipt)
    advice = "That changed during the upload. Run `microcycle refresh --apply` to mend the week."
    return receipt.but(problems=(*receipt.problems, *(f"{one}. {advice}" for one in late)))


def _fit_changes(context: Context, diff: Diff) -> list[Change]:
    """What is left to write, less what the calendar has ruled out since the upload began."""
    changes = still_to_write(diff.changes, _diff(context, diff.athlete_id, diff.scope).changes)
    unfit = unfit_to_send(context, diff, changes)
    return [change for change in changes if change.session_id not in unfit]


def _described(changes: Iterable[Change], unfit: Mapping[str, str]) -> list[str]:
    named = (change for change in changes if change.session_id in unfit)
    return [f"{c.name} on {day_label(c.date)}: {unfit[c.session_id]}" for c in named]


def _scope(first: dt.date, last: dt.date, only: Collection[str] | None) -> Scope:
    return Scope(first=first, last=last, only=None if only is None else tuple(sorted(only)))


def _days(context: Context, athlete_id: str, scope: Scope) -> tuple[dt.date, dt.date]:
    first, last = calendar_window(context.today(context.profile(athlete_id)))
    return min(first, scope.first), max(last, scope.last)


def _diff(context: Context, athlete_id: str, scope: Scope) -> Diff:
    ledger = load_ledger(context, athlete_id, *_days(context, athlete_id, scope))
    return _compared(context, athlete_id, scope, ledger)


def _compared(context: Context, athlete_id: str, scope: Scope, ledger: Ledger) -> Diff:
    cycling = context.athlete(athlete_id).profile.cycling
    changes = compare(
        scope,
        ledger.plans,
        ledger.deliveries,
        athlete_id=athlete_id,
        today=ledger.today,
        indoor=bool(cycling and cycling.indoor),
    )
    link = stored_link(context, athlete_id)
    account_id = link.account_id if link else None
    return Diff(
        id=digest(athlete_id, account_id, scope, *changes),
        date=ledger.today,
        made_at=context.now,
        athlete_id=athlete_id,
        account_id=account_id,
        scope=scope,
        changes=changes,
    )


def _recorded(context: Context, athlete_id: str, scope: Scope, *, read_calendar: bool) -> Diff:
    with context.lease(athlete_id):
        if read_calendar and (calendar := context.calendar(athlete_id)):
            ensure_linked(context, athlete_id, calendar)
            Upload(context, athlete_id, calendar, *_days(context, athlete_id, scope)).read()
        diff, basis = _diff(context, athlete_id, scope), circumstances(context, athlete_id, scope)
        diff = diff.but(circumstances=basis, warnings=calendar_warnings(context, athlete_id))
        if scope.only is None and scope.last >= diff.date:
            diff = _with_notes_and_thresholds(context, diff)
        just_failed = not read_calendar and athlete_id in context.unanswered
        if context.uses_hevy(athlete_id) and not just_failed:
            from engine.jobs.hevy.routines import with_routines

            diff = with_routines(context, diff)
        diff = diff.but(
            id=digest(diff.id, basis, *diff.notes, *diff.replies, *diff.thresholds, *diff.routines)
        )
        others = [old for old in context.store.find(Diff, athlete_id) if old.id != diff.id]
        others.sort(key=lambda old: old.made_at, reverse=True)
        expired = [
            old
            for rank, old in enumerate(others, start=1)
            if rank >= _DIFFS_KEPT or context.now - old.made_at > _DIFFS_KEPT_FOR
        ]
        context.store.commit(athlete_id, save=[diff], delete=expired)
    return diff


def _with_notes_and_thresholds(context: Context, diff: Diff) -> Diff:
    """They belong to no week, so any upload of whole days that are still to come carries them."""
    athlete_id, withdraw = diff.athlete_id, diff.scope.withdraw
    if not withdraw:
        advice = threshold_advice(context, athlete_id)
        keep_suggestions(context, athlete_id, advice)
        diff = diff.but(
            replies=replies_owed(context, athlete_id),
            thresholds=threshold_changes(context, athlete_id, advice),
            warnings=(*diff.warnings, *(one.line for one in advice if not one.automatic)),
        )
    notes = context.store.find(Note, athlete_id, diff.date)
    return diff.but(notes=tuple(note_changes(notes, diff.date, withdraw=withdraw)))


def _refuse_if_stale(context: Context, diff: Diff) -> None:
    """What is left to write must be the diff's writes, less those that have landed already."""
    athlete_id = diff.athlete_id
    ledger = load_ledger(context, athlete_id, *_days(context, athlete_id, diff.scope))
    now, deliveries = _compared(context, athlete_id, diff.scope, ledger), ledger.deliveries
    if diff.account_id not in (None, now.account_id):
        raise _stale(athlete_id, f"was made for intervals.icu account {diff.account_id}")
    agreed = {change.session_id for change in still_to_write(diff.changes, now.changes)}
    current = {change.session_id: change for change in now.changes}
    undone = [c for c in diff.changes if not is_in_place(c, deliveries.get(c.session_id))]
    for change in (*undone, *now.changes):
        if not change.action.writes or change.session_id in agreed:
            continue
        delivery = deliveries.get(change.session_id)
        if delivery and delivery.missing_since:
            raise TransientError(
                f"The calendar of {athlete_id} came back without events that should be there, so "
                "nothing was written. Try again later."
            )
        reason = current[change.session_id].reason if change.session_id in current else "dropped"
        rivals = rival_warnings(athlete_id, deliveries.values(), ledger.today)
        why = f"is out of date ({change.name} on {change.date}: {reason})"
        raise _stale(athlete_id, why, *rivals)
    waiting = [change for change in now.changes if change.session_id in agreed]
    if unfit := _described(waiting, unfit_to_send(context, diff, waiting)):
        raise _stale(athlete_id, f"is out of date ({'; '.join(unfit)})")


def _stale(athlete_id: str, why: str, *notes: str) -> StaleDiffError:
    refusal = f"The dry run for {athlete_id} {why}, so nothing was written. Make a new dry run."
    return StaleDiffError(" ".join([refusal, *notes]))
