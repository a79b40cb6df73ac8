"""Posts answers in activities' threads. A thread is read before each try, so none is doubled."""

from engine.app.context import Context
from engine.delivery.diff import Diff, Receipt
from engine.delivery.replies import ThreadReply, quote
from engine.errors import MicrocycleError, TransientError
from engine.intervals.calendar import Calendar
from engine.intervals.lenient import unreadable_in
from engine.intervals.threads import Threads
from engine.planning.messages import Message, Outbox
from engine.training.dates import WEEK

_ATTEMPTS = 3
_WORTH_SENDING_FOR = 2 * WEEK


def replies_owed(context: Context, athlete_id: str) -> tuple[ThreadReply, ...]:
    return tuple(
        ThreadReply(
            message_id=message.id,
            date=message.date,
            activity_id=message.activity_id,
            after_id=message.comment_id,
            quote=quote(message.text),
            answer=message.answer,
        )
        for message in _recent(context, athlete_id)
        if message.activity_id and message.answer and not (message.reply_id or message.answer_on)
    )


def post_replies(context: Context, calendar: Calendar, diff: Diff, receipt: Receipt) -> Receipt:
    """Those of the diff that are still owed. A failure is a problem to report, and no more."""
    if not (diff.replies and isinstance(calendar, Threads)):
        return receipt
    athlete_id = diff.athlete_id
    for reply in (one for one in replies_owed(context, athlete_id) if one in diff.replies):
        try:
            _post(context, athlete_id, calendar, calendar, reply)
        except MicrocycleError as error:
            then = "The next run sends it."
            if not isinstance(error, TransientError):
                then = "The next run puts it in a note."
                _answer_by_note(context, athlete_id, reply)
            problem = f"The reply to {reply.quote} was not posted. {error} {then}"
            receipt = receipt.but(problems=(*receipt.problems, problem))
        else:
            receipt = receipt.but(replies=(*receipt.replies, reply))
    return receipt


def _recent(context: Context, athlete_id: str) -> list[Message]:
    found = context.store.find(Message, athlete_id, context.now.date() - _WORTH_SENDING_FOR)
    return sorted(found, key=lambda message: message.serial)


def _post(
    context: Context, athlete_id: str, calendar: Calendar, threads: Threads, reply: ThreadReply
) -> None:
    messages = {message.id: message for message in _recent(context, athlete_id)}
    message, claimed = messages[reply.message_id], {one.reply_id for one in messages.values()}
    for tries_left in reversed(range(_ATTEMPTS)):
        comments = threads.comments(reply.activity_id)
        if unreadable_in(comments) or (not comments and _has_comments(calendar, reply, message)):
            raise TransientError("intervals.icu left comments out of the thread.")
        ours = (c.id for c in comments if c.id not in claimed and reply.is_in(c.id, c.content))
        if (reply_id := min(ours, default=None)) is None:
            message = message.but(posting=True)
            context.store.commit(athlete_id, save=[message])
            try:
                reply_id = threads.comment(reply.activity_id, reply.text)
            except TransientError:
                if tries_left:
                    continue
                raise
        context.store.commit(athlete_id, save=[message.but(reply_id=reply_id)])
        return


def _has_comments(calendar: Calendar, reply: ThreadReply, message: Message) -> bool:
    """Whether an empty thread is not to be believed."""
    if reply.after_id or not message.posting:
        return bool(reply.after_id)
    listed = [
        one for one in calendar.activities(reply.date, reply.date) if one.id == reply.activity_id
    ]
    return not listed or listed[0].icu_chat_id is not None


def _answer_by_note(context: Context, athlete_id: str, reply: ThreadReply) -> None:
    store, today = context.store, context.today(context.profile(athlete_id))
    if message := store.get(Message, athlete_id, reply.message_id):
        owed = store.get(Outbox, athlete_id, "outbox") or Outbox(date=today)
        store.commit(athlete_id, save=[message.but(answer_on=today), owed.but(shown=False)])
