"""The places on intervals.icu where an athlete can type. Reading one takes one request."""

import datetime as dt
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from engine.app.context import Context
from engine.delivery.notes import note_id_of
from engine.delivery.replies import is_ours
from engine.intervals.calendar import Calendar
from engine.intervals.figures import sport_named
from engine.intervals.lenient import unreadable_in
from engine.intervals.records import plan_behind, wellness_of
from engine.intervals.threads import Threads
from engine.intervals.wire import Event, WellnessRow
from engine.jobs.calendar.links import stored_link
from engine.jobs.messages.hearing import Written
from engine.language.messages.days import DaySpan
from engine.language.messages.requests import Ask, Request, Understanding
from engine.model.readiness import readiness_on
from engine.planning.messages import Channel, Message, OpenThread
from engine.training.calendar import Wellness
from engine.training.dates import DAY, WEEK
from engine.training.session import Sport

LISTS = ("notes", "wellness", "activities")
"""Any other place is the thread of the activity with that id."""
LOOKS_BACK = 2 * DAY
_LOOKS_AHEAD = 8 * WEEK
_RATINGS = ("fatigue", "soreness", "injury")
_SCORES_COMPARED = 8 * WEEK


@dataclass
class Inbox:
    """What is only missing from a reply is never taken for deleted."""

    context: Context
    athlete_id: str
    calendar: Calendar
    today: dt.date
    known: Mapping[str, Message]
    threads: dict[str, OpenThread] = field(default_factory=dict)

    def read(self, place: str) -> list[Written]:
        readers = {"notes": self._notes, "wellness": self._wellness, "activities": self._activities}
        return list(readers[place]() if place in readers else self._comments(place))

    def _standing(self, channel: Channel) -> list[Message]:
        recent = self.today - LOOKS_BACK
        return [m for m in self.known.values() if m.channel is channel and m.last_day >= recent]

    def _first_day(self, channel: Channel) -> dt.date:
        """As far back as a message that is still in force."""
        return min([self.today - LOOKS_BACK, *(one.date for one in self._standing(channel))])

    def _is_watched(self, written: Written) -> bool:
        return written.id in self.known or written.days.last >= self.today - LOOKS_BACK

    def _notes(self) -> Iterator[Written]:
        events = self.calendar.events(self._first_day(Channel.NOTE), self.today + _LOOKS_AHEAD)
        notes = {note.id: note for note in filter(None, map(_note, events))}
        yield from filter(self._is_watched, notes.values())
        for message in self._standing(Channel.NOTE):
            if message.id not in notes:
                event = self.calendar.event(int(message.id.removeprefix("note-")))
                gone = Written(message.id, Channel.NOTE, DaySpan(message.date, message.until), "")
                yield (event and _note(event)) or gone

    def _wellness(self) -> Iterator[Written]:
        for row in self.calendar.wellness(self._first_day(Channel.WELLNESS), self.today):
            day = DaySpan(row.day, row.day)
            written = Written(f"wellness-{row.day}", Channel.WELLNESS, day, row.comments.strip())
            if self._is_watched(written) and "comments" not in row.unread:
                yield written
            if row.day == self.today and not row.unread:
                yield self._scores(row)

    def _scores(self, row: WellnessRow) -> Written:
        """The ratings are judged as every morning's are, against the athlete's own habit."""
        written = Written(f"scores-{row.day}", Channel.SCORES, DaySpan(row.day, row.day), "")
        morning = wellness_of(row, self.today)
        if not any((getattr(morning, name) or 0) > 2 for name in _RATINGS):
            return written
        store = self.context.store
        earlier = store.find(Wellness, self.athlete_id, row.day - _SCORES_COMPARED, row.day - DAY)
        fields = {"id", "date", *_RATINGS}
        rated = [Wellness(**one.model_dump(include=fields)) for one in (*earlier, morning)]
        verdict = readiness_on(rated, row.day, self.context.settings.planner.mornings)
        if not verdict.eases:
            return written
        tired = Understanding(requests=(Request(kind=Ask.TIRED, first=row.day, last=row.day),))
        return Written(written.id, Channel.SCORES, written.days, verdict.why, meaning=tired)

    def _activities(self) -> Iterator[Written]:
        for activity in self.calendar.activities(self.today - LOOKS_BACK, self.today):
            if activity.is_stub:
                continue
            named = sport_named(activity.type)
            sport = Sport(named) if named in set(Sport) else None
            if activity.icu_chat_id:
                self.threads[activity.id] = OpenThread(date=activity.day, sport=sport)
            if "description" not in activity.unread:
                yield Written(
                    f"description-{activity.id}",
                    Channel.DESCRIPTION,
                    DaySpan(activity.day, activity.day),
                    activity.description.strip(),
                    activity_id=activity.id,
                    sport=sport,
                )

    def _comments(self, activity_id: str) -> Iterator[Written]:
        """Only the athlete's own: a friend's "too easy!" changes nobody's plan."""
        link, thread = stored_link(self.context, self.athlete_id), self.threads[activity_id]
        if not (link and isinstance(self.calendar, Threads)):
            return
        comments = self.calendar.comments(activity_id)
        texts = {
            comment.id: "" if comment.deleted else comment.content.strip()
            for comment in comments
            if comment.athlete_id == link.account_id and not is_ours(comment.content)
            if not comment.unread
        }
        zone = self.context.local_now(self.context.profile(self.athlete_id)).tzinfo
        listed = {c.id: c.created and c.created.astimezone(zone).date() for c in comments}
        is_whole = comments and not unreadable_in(comments)
        for message in self.known.values() if is_whole else ():
            if (
                message.activity_id == activity_id
                and message.comment_id
                and message.comment_id not in listed
            ):
                texts[message.comment_id] = ""
        for comment_id, text in sorted(texts.items()):
            yield Written(
                f"comment-{activity_id}-{comment_id}",
                Channel.COMMENT,
                DaySpan(thread.date, thread.date),
                text,
                activity_id=activity_id,
                comment_id=comment_id,
                sport=thread.sport,
                written_on=listed.get(comment_id) or self.today,
            )


def _note(event: Event) -> Written | None:
    if event.category != "NOTE" or note_id_of(event.external_id) or plan_behind(event):
        return None
    parts = dict.fromkeys(filter(None, (event.name.strip(), event.description.strip())))
    if event.name == "Microcycle" and event.description.startswith("“"):
        return None  # a copy of an answer of ours
    return Written(
        f"note-{event.id}", Channel.NOTE, DaySpan(event.day, event.last_day), "\n".join(parts)
    )
