"""Carries advice on FTP and LTHR to intervals.icu: as a note, or as the setting itself."""

import datetime as dt
import re
from collections.abc import Sequence

from engine.app.context import Context
from engine.delivery.diff import Diff, Receipt
from engine.delivery.notes import Note
from engine.delivery.thresholds import ThresholdChange, changes_to
from engine.errors import MicrocycleError, TransientError
from engine.intervals.calendar import Calendar
from engine.jobs.athletes.advice import ThresholdAdvice, threshold_advice
from engine.jobs.calendar.reconcile import keep_account
from engine.training.calendar import Account, ThresholdKey
from engine.training.dates import DAY, WEEK

_SUGGESTION_ID = re.compile(rf"({'|'.join(ThresholdKey)})-(\d+)-(\d+)-\d{{4}}-\d\d-\d\d")
# Both are ours.
_SAME_SUGGESTION = 0.03
_NOT_REPEATED_FOR = 26 * WEEK
_ATTEMPTS = 3


def keep_suggestions(context: Context, athlete_id: str, advice: Sequence[ThresholdAdvice]) -> None:
    """Store one note for each suggestion, and give up those that no longer hold.

    A new one is for tomorrow, so that it is still ahead when the diff is approved.
    """
    today = context.today(context.profile(athlete_id))
    notes = context.store.find(Note, athlete_id, today - _NOT_REPEATED_FOR)
    notes = [note for note in notes if _SUGGESTION_ID.fullmatch(note.id)]
    missed = [note for note in notes if note.date < today and not note.delivered]
    standing = {note.id: note.but(wanted=False) for note in notes if note not in missed}
    for one in (one for one in advice if not one.automatic):
        same = [note for note in standing.values() if _says(note, one)]
        note = max(same, key=lambda note: note.delivered) if same else _note(one, today + DAY)
        standing[note.id] = note.but(wanted=True)
    changed = [note for note in standing.values() if note not in notes]
    if changed or missed:
        context.store.commit(athlete_id, save=changed, delete=missed)


def threshold_changes(
    context: Context, athlete_id: str, advice: Sequence[ThresholdAdvice]
) -> tuple[ThresholdChange, ...]:
    if (account := context.store.get(Account, athlete_id, "account")) is None:
        return ()
    automatic = (one for one in advice if one.automatic)
    return tuple(c for one in automatic for c in changes_to(account, one.key, one.to, one.why))


def why_stale(
    context: Context, athlete_id: str, calendar: Calendar, approved: Sequence[ThresholdChange]
) -> str | None:
    """Reads the account. What has not landed must start from the same figure, and still be due."""
    account = keep_account(context, athlete_id, calendar.account())
    left = _left(account, approved)
    due = threshold_changes(context, athlete_id, threshold_advice(context, athlete_id))
    for change in left:
        label, now = change.key.label, account.figure(change.key)
        if now != change.before:
            found = f"{now} {change.key.unit}" if now else "empty"
            return f"the {label} was changed on intervals.icu, and is {found} now"
        if not any(one.key is change.key and _rises(one) == _rises(change) for one in due):
            return f"the {label} is no longer due to change"
    return None


def write_thresholds(
    context: Context, athlete_id: str, calendar: Calendar, approved: Sequence[ThresholdChange]
) -> MicrocycleError | None:
    """Write what has not landed, and read it back. Gives the failure, if any is left undone.

    The account must have been read just now. A figure that a hand changes meanwhile is left alone.
    """
    account = context.store.get(Account, athlete_id, "account")
    failure: MicrocycleError | None = None
    try:
        for _ in range(_ATTEMPTS):
            left = _left(account, approved) if account else []
            if not account or not left or any(account.figure(c.key) != c.before for c in left):
                return None
            figures = {change.key: change.after for change in left}
            context.store.commit(athlete_id, save=[account.but(sending=figures)])
            try:
                calendar.set_thresholds(**{key.value: value for key, value in figures.items()})
            except TransientError as error:
                failure = error
            account = keep_account(context, athlete_id, calendar.account())
    except MicrocycleError as error:
        return error
    if account and _left(account, approved):
        return failure or TransientError("intervals.icu accepted it, but does not show it.")
    return None


def with_thresholds(
    context: Context, diff: Diff, receipt: Receipt, failure: MicrocycleError | None
) -> Receipt:
    """The receipt, with what the account was read to hold. A passing failure is raised only now,
    so that it keeps no session from the calendar."""
    account = context.store.get(Account, diff.athlete_id, "account") if diff.thresholds else None
    if account is None:
        return receipt
    left = _left(account, diff.thresholds)
    what = f"The change of {' and '.join(change.name for change in left)}"
    if left and isinstance(failure, TransientError):
        raise TransientError(
            f"{what} for {diff.athlete_id} could not be confirmed. {failure} Running again is "
            "safe, and sends only what is missing.",
            retry_after_s=failure.retry_after_s,
        )
    why = failure or "It was changed on intervals.icu meanwhile, and is left as it is there."
    return receipt.but(
        thresholds=tuple(change for change in diff.thresholds if change not in left),
        problems=(*receipt.problems, *([f"{what} was not made. {why}"] if left else [])),
    )


def _left(account: Account, approved: Sequence[ThresholdChange]) -> list[ThresholdChange]:
    return [change for change in approved if account.figure(change.key) != change.after]


def _rises(change: ThresholdChange) -> bool:
    return change.after > (change.before or 0)


def _note(advice: ThresholdAdvice, day: dt.date) -> Note:
    """Its id holds the figures, so that a store that finds it on the calendar knows them too."""
    return Note(
        id=f"{advice.key}-{advice.in_use or 0}-{advice.to}-{day}",
        date=day,
        name=f"Microcycle: {advice.headline}?",
        text=f"{advice.text}\n\nNothing was changed. If you delete this note, it stays deleted.",
    )


def _says(note: Note, advice: ThresholdAdvice) -> bool:
    """An estimate wanders by a few watts from day to day, and is still the same suggestion."""
    key, *figures = note.id.split("-")[:3]
    in_use, to = map(int, figures)
    same_way = (to > in_use) == (advice.to > in_use)
    near = abs(to - advice.to) < _SAME_SUGGESTION * to
    return (key, in_use) == (advice.key, advice.in_use or 0) and same_way and near
