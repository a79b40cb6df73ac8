"""From what the athlete wrote to a dry run of what follows from it."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from engine.app.context import Context
from engine.delivery.diff import Diff
from engine.delivery.events import DeliveryState
from engine.delivery.notes import Note, note_changes
from engine.delivery.replies import quote
from engine.errors import InputError
from engine.gemini import messages as gemini_messages
from engine.gemini.outcomes import ModelError
from engine.jobs.calendar.deliver import dry_run, preview
from engine.jobs.calendar.reconcile import reconcile_athlete
from engine.jobs.calendar.replies import replies_owed
from engine.jobs.messages import acting, rewinding
from engine.jobs.messages.log import exercise_finder
from engine.jobs.sessions.design import connect_model, model_settings
from engine.jobs.week.weights import follow_the_log
from engine.language.messages.days import DaySpan
from engine.language.messages.passage import Occasion
from engine.language.messages.reader import MOST_CHARACTERS, read_message
from engine.language.messages.requests import Ask, Understanding
from engine.planning.messages import Channel, Message, Outbox
from engine.training.session import Sport
from engine.values import Value, digest

_ANSWER_NOTE = "answer-"


@dataclass(frozen=True)
class Written:
    """One text as it now stands. It is empty when the athlete has deleted it."""

    id: str
    channel: Channel
    days: DaySpan
    text: str
    activity_id: str | None = None
    comment_id: int | None = None
    sport: Sport | None = None
    written_on: dt.date | None = None
    """For a comment, whose "today" is not its activity's day."""
    meaning: Understanding | None = None
    """For what is not prose."""


class Listened(Value):
    heard: tuple[Message, ...] = ()
    taken_back: tuple[Message, ...] = ()
    diff: Diff | None = None
    """None when nothing is owed to the calendar."""
    warnings: tuple[str, ...] = ()

    @property
    def lines(self) -> list[str]:
        answered = (f"{quote(one.text)}\n{one.answer}".strip() for one in self.heard)
        return [*(f"Taken back: {quote(one.text)}" for one in self.taken_back), *answered]

    def as_json(self) -> dict[str, Any]:
        def shown(message: Message) -> dict[str, Any]:
            requests = [r.model_dump(mode="json", exclude_defaults=True) for r in message.requests]
            fields = message.model_dump(mode="json", include={"channel", "date", "text", "answer"})
            return fields | {"requests": requests}

        return {"heard": [*map(shown, self.heard)], "taken_back": [*map(shown, self.taken_back)]}


def tell(
    context: Context, athlete_id: str, text: str, *, sent_as: str = "", uploads: bool = False
) -> Listened:
    """Act on one message, with a dry run if it changed the plan. Twice in a row counts once.

    A second undo does count, unless it is `sent_as` the first was, which makes it a retry, or the
    caller `uploads` and the first has yet to reach the calendar.
    """
    text = text.encode(errors="ignore").decode().strip()
    if not 0 < len(text) <= MOST_CHARACTERS:
        raise InputError(
            f'A message has 1 to {MOST_CHARACTERS} characters, such as "only 40 min today".'
        )
    with context.lease(athlete_id):
        warnings = reconcile_athlete(context, athlete_id).warnings
        today, earlier = (
            context.today(context.profile(athlete_id)),
            acting.messages_of(context, athlete_id),
        )
        id_ = f"told-{today}-{earlier[-1].serial + 1 if earlier else 1}"
        id_ = f"told-{digest(sent_as, text)}" if sent_as else id_
        known = next((one for one in earlier if one.id == id_), None)
        is_retried, before = known is not None, _state(context, athlete_id)
        owed = context.store.get(Outbox, athlete_id, "outbox")
        if earlier and not known and _is_repeated(context, athlete_id, earlier[-1], text, uploads):
            known = earlier[-1]
        if known and known.answer is not None and (is_retried or _had_effect(known)):
            acting.owe_delivery(context, athlete_id, known.last_day)
            listened = Listened(heard=(known,))
        else:
            written = Written(known.id if known else id_, Channel.TOLD, DaySpan(today, today), text)
            listened = take_in(context, athlete_id, [written])
        listened = listened.but(warnings=(*warnings, *listened.warnings))
        if any(one.rewind for one in listened.heard) or _state(context, athlete_id) != before:
            return listened.but(diff=owed_diff(context, athlete_id))
        _owe_only(context, athlete_id, owed)
        return listened


def mark_shown(context: Context, athlete_id: str) -> None:
    """What is owed has been put to the gate, so no poll puts it there again."""
    if owed := context.store.get(Outbox, athlete_id, "outbox"):
        context.store.commit(athlete_id, save=[owed.but(shown=True)])


def _state(context: Context, athlete_id: str) -> object:
    """What the calendar follows: the coming sessions, and which answers still stand."""
    undone = [one.id for one in acting.messages_of(context, athlete_id) if one.undone]
    return rewinding.coming(context, athlete_id), undone


def _owe_only(context: Context, athlete_id: str, owed: Outbox | None) -> None:
    if owed:
        context.store.commit(athlete_id, save=[owed])
    else:
        context.store.commit(athlete_id, delete=context.store.find(Outbox, athlete_id))


def _is_repeated(
    context: Context, athlete_id: str, last: Message, text: str, uploads: bool
) -> bool:
    """An undo goes one further back each time, unless it is only sent again to be uploaded."""
    today = context.today(context.profile(athlete_id))
    if (last.channel, last.date, last.text) != (Channel.TOLD, today, text):
        return False
    if last.answer is None or not _is_an_undo(last):
        return True
    owed = context.store.get(Outbox, athlete_id, "outbox") if uploads else None
    return owed is not None and not _is_delivered(context, athlete_id, today, owed)


def _is_an_undo(message: Message) -> bool:
    return any(request.kind is Ask.UNDO for request in message.requests)


def _had_effect(message: Message) -> bool:
    changed = message.inputs or message.pinned or message.logged or message.rewind
    return bool(changed) or _is_an_undo(message)


def is_news(context: Context, athlete_id: str, written: Written, known: Message | None) -> bool:
    if known is None:
        heard = _read(context, athlete_id, written)
        return bool(heard.addressed or heard.requests)
    return (
        known.answer is None
        or (known.text, known.date) != (written.text, written.days.first)
        or (written.days.last != known.until)
    )


def take_in(context: Context, athlete_id: str, news: Sequence[Written]) -> Listened:
    """Take back what was edited or deleted, and act on what is new. The caller holds the lease."""
    heard, taken_back, warnings, store = [], [], [], context.store
    if news and (reweighed := follow_the_log(context, athlete_id)):  # no message is the cause
        acting.owe_delivery(context, athlete_id, reweighed[-1].date)
    for written in news:
        known = store.get(Message, athlete_id, written.id)
        meaning, doubts = _read_in_full(context, athlete_id, written)
        warnings += doubts
        if (
            known
            and known.answer is not None
            and written.channel is not Channel.TOLD
            and _means_the_same(known, written, meaning)
        ):
            store.commit(athlete_id, save=[known.but(text=written.text, until=written.days.last)])
            continue
        found = rewinding.coming(context, athlete_id)
        if known:
            acting.owe_delivery(context, athlete_id, acting.reach_of(context, athlete_id, known))
            rewinding.take_back(context, athlete_id, known)
            acting.replan(context, athlete_id)
            taken_back += [known] * (known.answer is not None and known.channel is not Channel.TOLD)
        if meaning.addressed or meaning.requests:
            message = _message(context, athlete_id, written, meaning)
            heard.append(acting.act_on(context, athlete_id, message, meaning, found))
    return Listened(heard=tuple(heard), taken_back=tuple(taken_back), warnings=tuple(warnings))


def owed_diff(context: Context, athlete_id: str, *, reconciled: bool = True) -> Diff | None:
    """A dry run of all that messages have changed, with their answers."""
    store, today = context.store, context.today(context.profile(athlete_id))
    if (owed := store.get(Outbox, athlete_id, "outbox")) is None:
        return None
    if not reconciled and _is_delivered(context, athlete_id, today, owed):
        store.commit(athlete_id, delete=[owed])
        return None
    if not reconciled:
        reconcile_athlete(context, athlete_id)
    acting.replan(context, athlete_id)  # in case a crash came between an input and its review
    store.commit(athlete_id, save=[owed.but(reviewed=True)])
    _keep_notes(context, athlete_id, today)
    diff = dry_run(context, athlete_id, today, max(today, owed.date), read_calendar=False)
    if not diff.writes:
        store.commit(athlete_id, delete=[owed])
    return diff


def _is_delivered(context: Context, athlete_id: str, today: dt.date, owed: Outbox) -> bool:
    """By the store alone, so that the poll after an upload is an idle one."""
    _keep_notes(context, athlete_id, today)
    notes = note_changes(context.store.find(Note, athlete_id, today), today, withdraw=False)
    sessions = preview(context, athlete_id, today, max(today, owed.date))
    return owed.reviewed and not (
        sessions.writes or list(notes) or replies_owed(context, athlete_id)
    )


def _read(context: Context, athlete_id: str, written: Written) -> Understanding:
    if written.meaning or not written.text:
        return written.meaning or Understanding()
    return read_message(written.text, _occasion(context, athlete_id, written))


def _read_in_full(
    context: Context, athlete_id: str, written: Written
) -> tuple[Understanding, list[str]]:
    """With any warning. Gemini sees only a message to us that could not be read without it."""
    heard = _read(context, athlete_id, written)
    is_unclear = heard.addressed and (heard.unread or not heard.requests)
    if (
        not (is_unclear and context.settings.listening.gemini)
        or len(written.text) > MOST_CHARACTERS
    ):
        return heard, []
    if (ask := connect_model(context)) is None:
        return heard, []
    occasion = _occasion(context, athlete_id, written)
    try:
        requests = gemini_messages.read(written.text, occasion, ask, model_settings(context))
    except ModelError as error:
        return heard, [error.reading_note(heard.language)]
    return heard.but(requests=requests, unread=()) if requests else heard, []


def _occasion(context: Context, athlete_id: str, written: Written) -> Occasion:
    find = exercise_finder(context, athlete_id, written.days.first)
    profile = context.athlete(athlete_id).profile
    return Occasion(
        DaySpan(written.written_on, written.written_on) if written.written_on else written.days,
        addressed=written.channel is Channel.TOLD,
        trained_on=written.days.first if written.activity_id else None,
        sport=written.sport,
        units=profile.units,
        is_exercise=lambda name: find(name) is not None,
        today=context.today(profile),
    )


def _means_the_same(known: Message, written: Written, meaning: Understanding) -> bool:
    """A corrected spelling is not a new message."""
    is_same_day = known.date == written.days.first
    return bool(meaning.requests) and meaning.requests == known.requests and is_same_day


def _message(
    context: Context, athlete_id: str, written: Written, meaning: Understanding
) -> Message:
    earlier, today = (
        acting.messages_of(context, athlete_id),
        context.today(context.profile(athlete_id)),
    )
    by_note = written.channel in (Channel.NOTE, Channel.WELLNESS, Channel.SCORES)
    # What can no longer be taken back exactly is not worth its room.
    spent = [one.but(rewind=None) for one in earlier if one.rewind and one.last_day < today]
    if spent:
        context.store.commit(athlete_id, save=spent)
    return Message(
        id=written.id,
        date=written.days.first,
        until=written.days.last,
        channel=written.channel,
        text=written.text,
        heard_at=context.now,
        serial=earlier[-1].serial + 1 if earlier else 1,
        requests=meaning.requests,
        activity_id=written.activity_id,
        comment_id=written.comment_id,
        answer_on=max(today, written.days.first) if by_note else None,
    )


def _keep_notes(context: Context, athlete_id: str, today: dt.date) -> None:
    """One note a day holds that day's answers, less any that the athlete has already put away."""
    stored = context.store.find(Note, athlete_id, today)
    notes = {note.id: note for note in stored if note.id.startswith(_ANSWER_NOTE)}
    put_away = {
        n.id for n in notes.values() if n.kept or n.state is DeliveryState.DELETED_BY_ATHLETE
    }
    from_a_lost_store = [(n.date, n.text) for n in notes.values() if n.kept and n.seen is None]
    messages = [
        one
        for one in acting.messages_of(context, athlete_id)
        if one.answer and one.answer_on and one.answer_on >= today
        if not one.undone and one.note_id not in put_away
        if not any(one.answer_on == on and quote(one.text) in t for on, t in from_a_lost_store)
    ]
    wanted = {id_: note.but(wanted=False) for id_, note in notes.items()}
    answered: list[Message] = []
    messages.sort(key=lambda one: one.answer_on or today)
    for day, group in groupby(messages, key=lambda one: one.answer_on or today):
        those = list(group)
        said = ((one.id, one.requests or one.text, one.answer) for one in those)
        id_ = f"{_ANSWER_NOTE}{day}-{digest(*said)}"
        text = "\n\n".join(f"{quote(one.text)}\n{one.answer}" for one in those)
        note = notes.get(id_) or Note(id=id_, date=day, name="Microcycle", text=text)
        wanted[id_] = note.but(wanted=True)
        answered += [one.but(note_id=id_) for one in those if one.note_id != id_]
    if changed := [*(n for n in wanted.values() if n != notes.get(n.id)), *answered]:
        context.store.commit(athlete_id, save=changed)
