"""Acts on one message, and words its answer. The caller holds the athlete's lease."""

import datetime as dt
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from engine.app.context import Context
from engine.delivery.replies import quote
from engine.errors import InputError
from engine.jobs.logbook.catalogue import load_catalogue
from engine.jobs.logbook.recording import record
from engine.jobs.messages import log, rewinding
from engine.jobs.messages.sessions import DeclinedError, can_be_changed, open_on, place
from engine.jobs.week.plan import HORIZON_WEEKS, revise_week
from engine.jobs.week.situation import load_situation
from engine.language.messages import answers
from engine.language.messages.answers import Remark
from engine.language.messages.requests import Ask, Request, Understanding
from engine.language.rides.reading import Language
from engine.planning.messages import Message, Outbox
from engine.planning.situation import Situation
from engine.planning.told import is_ended_by, standing
from engine.planning.week import Revision
from engine.planning.week.review import Prompt
from engine.training.dates import DAY, WEEK, day_label, days_between, monday_of, sunday_of
from engine.training.session import Origin, Session, Sport
from engine.training.workout import Workout

REMEMBERED = 26 * WEEK
_UNDONE_WITHIN = 7 * DAY


def messages_of(context: Context, athlete_id: str) -> list[Message]:
    """Oldest first."""
    found = context.store.find(Message, athlete_id, context.now.date() - REMEMBERED)
    return sorted(found, key=lambda message: message.serial)


def owe_delivery(context: Context, athlete_id: str, last: dt.date) -> None:
    """Recorded before anything changes, so that a crash leaves the upload owed."""
    owed = context.store.get(Outbox, athlete_id, "outbox")
    last = max(last, context.today(context.profile(athlete_id)), owed.date if owed else last)
    context.store.commit(athlete_id, save=[Outbox(date=sunday_of(last))])


def replan(context: Context, athlete_id: str, prompt: Prompt = Prompt.MESSAGE) -> list[Revision]:
    """Review the weeks that are planned, as far as messages reach. No new week is begun."""
    situation, owed = (
        load_situation(context, athlete_id),
        context.store.get(Outbox, athlete_id, "outbox"),
    )
    revisions = []
    for week in rewinding.coming_weeks(context, athlete_id):
        if owed and week.date <= owed.date:
            situation, revision = revise_week(context, situation, week.date, prompt=prompt)
            revisions += [revision] if revision else []
    return revisions


def reach_of(context: Context, athlete_id: str, message: Message) -> dt.date:
    """Illness is followed by easy days, and sets bear on every week that is planned."""
    if any(one.kind.looks_back and one.sport is not Sport.RIDE for one in message.requests):
        weeks = rewinding.coming_weeks(context, athlete_id)
        return max([message.last_day, *(week.date for week in weeks)])
    was_ill = any(one.kind in (Ask.ILL, Ask.WELL) for one in message.requests)
    return message.last_day + 3 * DAY * was_ill


def act_on(
    context: Context, athlete_id: str, message: Message, heard: Understanding, found: list[Session]
) -> Message:
    """`found` is the coming days before an earlier wording of the message was taken back."""
    today = context.today(context.profile(athlete_id))
    reach = reach_of(context, athlete_id, message)
    owe_delivery(context, athlete_id, min(reach, today + HORIZON_WEEKS * WEEK))
    before, weeks = (
        rewinding.coming(context, athlete_id),
        rewinding.coming_weeks(context, athlete_id),
    )
    acting = _Acting(context, athlete_id, message, heard, today)
    acting.save()
    for request in sorted(message.requests, key=_turn):
        acting.meet(request)
    eases = not heard.addressed or all(map(_only_eases, acting.met))
    prompt = Prompt.EASING if eases else Prompt.MESSAGE
    revisions = replan(context, athlete_id, prompt) if acting.met else []
    after, units = rewinding.coming(context, athlete_id), context.profile(athlete_id).units
    changes = list(answers.changes(found, after, heard.language, units))
    if acting.message.pinned:
        changes += _losses(before, after, revisions, heard.language)
    acting.save(
        rewind=rewinding.rewind_of(before, after, weeks), answer="\n".join(acting.answer(changes))
    )
    return acting.message


def _only_eases(request: Request) -> bool:
    return request.at_most or request.kind in (Ask.TIRED, Ask.ILL, Ask.SORE)


def _losses(
    before: list[Session], after: list[Session], revisions: list[Revision], language: Language
) -> Iterator[str]:
    """Why each session had to go, to make room for one that the athlete placed."""
    causes = " ".join(revision.why for revision in revisions)
    for lost in (plan for plan in before if plan.id not in {one.id for one in after}):
        named = re.escape(f"{lost.name} on {day_label(lost.date)}: ")
        rule = re.search(rf"{named}(.+?)\.(?: |$)", causes)
        alike = [p for p in after if p.sport is lost.sport]
        week = [p for p in alike if monday_of(p.date) == monday_of(lost.date)]
        had = [p for p in before if p.sport is lost.sport]
        had = [p for p in had if monday_of(p.date) == monday_of(lost.date)]
        yield answers.dropped(lost, rule and rule[1], language, is_full=len(week) >= len(had))


def _turn(request: Request) -> int:
    """A day's time and venue come before its ride, and a session's sets before its verdict."""
    order = [
        Ask.UNDO,
        Ask.MOVE,
        Ask.SWAP,
        None,
        Ask.RIDE,
        Ask.SETS,
        Ask.AS_PLANNED,
        Ask.TOO_EASY,
        Ask.TOO_HARD,
    ]
    return order.index(request.kind if request.kind in order else None)


@dataclass
class _Acting:
    context: Context
    athlete_id: str
    message: Message
    heard: Understanding
    today: dt.date
    met: list[Request] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    cautions: list[str] = field(default_factory=list)

    def save(self, *sessions: Session, **changes: object) -> None:
        self.message = self.message.but(**changes)
        self.context.store.commit(self.athlete_id, save=[self.message, *sessions])

    def say(self, remark: Remark, day: dt.date | None = None, what: str = "") -> None:
        self.lines.append(remark.said(self.heard.language, day, what))

    def meet(self, request: Request) -> None:
        try:
            self._check_days(request)
            met = self._meet(request)
        except DeclinedError as declined:
            if self.heard.addressed or declined.remark is Remark.ALREADY_LOGGED:
                self.say(declined.remark, declined.day, declined.what)
        except InputError as error:
            self.say(Remark.REFUSED, what=str(error).rstrip("."))
        else:
            if met:
                self.met.append(met)
            if met and met.kind is not Ask.UNDO:
                self.lines.append(answers.understood(met, self.heard.language))

    def answer(self, changes: list[str]) -> list[str]:
        """Somebody who only notes that they are tired on an easy day is not written to."""
        ahead = [one for one in self.met if not one.kind.looks_back]
        only_tired = all(one.kind is Ask.TIRED for one in self.met)
        if (
            not (self.heard.addressed or changes)
            and only_tired
            and len(self.lines) == len(self.met)
        ):
            return []
        situation = load_situation(self.context, self.athlete_id)
        for plan in situation.plans:
            is_meant = any(one.kind.eases and one.covers(plan.date) for one in ahead)
            if is_meant and plan.status.is_open and not can_be_changed(plan):
                self.say(Remark.YOURS, plan.date, plan.name)
        if ahead and not changes:
            is_planned = all(
                situation.week_of(one.last) for one in ahead if one.kind not in (Ask.SORE, Ask.UNDO)
            )
            self.say(Remark.NO_CHANGE if is_planned else Remark.NOT_PLANNED)
        if not self.lines:
            self.say(Remark.NOT_UNDERSTOOD)
        elif self.heard.unread:
            self.say(Remark.NOT_USED, what=", ".join(map(quote, self.heard.unread)))
        return list(dict.fromkeys([*self.lines, *self.cautions, *changes]))

    def _check_days(self, request: Request) -> None:
        if request.kind.looks_back:
            if request.first > self.today:
                raise DeclinedError(Remark.TOO_FAR, request.first)
        elif max(request.last, request.to or request.last) > self.today + HORIZON_WEEKS * WEEK:
            raise DeclinedError(Remark.TOO_FAR, request.to or request.last)
        elif request.kind not in (Ask.ILL, Ask.WHY, Ask.UNDO, Ask.WELL) and (
            (day := min(request.last, request.to or request.last)) < self.today
        ):
            raise DeclinedError(Remark.PAST, day)

    def _meet(self, request: Request) -> Request | None:
        """The request as it was met, or None if there is no more to say of it."""
        if request.kind is Ask.UNDO:
            return self._undo(request)
        if request.kind in (Ask.SETS, Ask.AS_PLANNED):
            return self._log(request)
        if request.kind.looks_back:
            return self._rate(request)
        situation = load_situation(self.context, self.athlete_id)
        if request.kind is Ask.WHY:
            self._explain(situation, request)
            return None
        if request.kind in (Ask.MOVE, Ask.SWAP, Ask.RIDE):
            sessions, inputs = place(self.context, situation, request)
            pinned = (*self.message.pinned, *(session.id for session in sessions))
            self.save(*sessions, inputs=(*self.message.inputs, *inputs), pinned=pinned)
            moved = next((p for p in situation.plans if p.id == sessions[0].id), None)
            return (
                request.but(first=moved.date, last=moved.date)
                if moved and request.kind is Ask.MOVE
                else request
            )
        told = standing(messages_of(self.context, self.athlete_id))
        if request.kind is Ask.WELL and not any(is_ended_by(one, request) for one in told):
            raise DeclinedError(Remark.NOT_UNWELL)
        inputs = _skipped(situation, request) if request.kind is Ask.SKIP else [request]
        self.save(
            *_released(situation, request, self.message), inputs=(*self.message.inputs, *inputs)
        )
        return request

    def _undo(self, request: Request) -> Request:
        earlier = [
            one
            for one in messages_of(self.context, self.athlete_id)
            if one.serial < self.message.serial and (one.inputs or one.pinned or one.logged)
            if self.context.now - one.heard_at <= _UNDONE_WITHIN
        ]
        if not earlier:
            raise DeclinedError(Remark.NOTHING_TO_UNDO)
        who, last = (self.context, self.athlete_id), earlier[-1]
        owe_delivery(*who, reach_of(*who, last))
        self.say(Remark.UNDONE, what=quote(last.text))
        self.message = self.message.but(answer=self.lines[-1])
        rewinding.take_back(*who, last, undo=self.message)
        return request

    def _log(self, request: Request) -> Request:
        if not (found := log.log_entry(self.context, self.athlete_id, request)):
            return request
        workout, entry = found
        self.save(logged=(*self.message.logged, entry))
        catalogue, units = load_catalogue(self.context), self.context.profile(self.athlete_id).units
        record(self.context, self.athlete_id, [workout], catalogue)
        history = load_situation(self.context, self.athlete_id).lifting if request.lifts else ()
        for doubt in log.doubts(entry.added, history, request.first, catalogue, units):
            self.cautions.append(Remark.DOUBTED.said(self.heard.language, what=doubt))
        return request.but(text=log.in_words(entry.added, units))

    def _rate(self, request: Request) -> Request:
        request = request.but(sport=log.sport_meant(self.context, self.athlete_id, request))
        self.save(inputs=(*self.message.inputs, request))
        done = self.context.store.find(Workout, self.athlete_id, request.first, request.first)
        if request.sport is Sport.STRENGTH and not any(workout.sets for workout in done):
            self.say(Remark.NEEDS_SETS)
        return request

    def _explain(self, situation: Situation, request: Request) -> None:
        days = days_between(request.first, min(request.last, request.first + 6 * DAY))
        plans = [p for p in situation.plans if p.date in days and request.sport in (None, p.sport)]
        self.lines += [answers.reasons(plan, self.heard.language) for plan in plans]
        if not plans:
            week = situation.week_of(request.first)
            taken = [f"{day.what}." for day in week.taken if day.date in days] if week else []
            self.say(
                Remark.REST, request.first, " ".join(taken or (week.notes[:2] if week else ()))
            )


def _skipped(situation: Situation, request: Request) -> list[Request]:
    """A day whose only session is skipped is left free, and not filled with the other sport."""
    if request.sport is None or request.first != request.last:
        return [request]
    meant, held = (
        open_on(situation, request.first, request.sport),
        open_on(situation, request.first),
    )
    return [request.but(sport=None) if meant and meant == held else request]


def _released(situation: Situation, request: Request, message: Message) -> list[Session]:
    """A later word about its day hands a session that was asked for back to the planner."""

    def is_overruled(plan: Session) -> bool:
        if request.kind is Ask.TIME:
            minutes = request.minutes or 0
            return minutes < 0 if request.extra else minutes < plan.minutes
        return request.kind is not Ask.WELL and request.sport in (None, plan.sport)

    return [
        plan.but(origin=Origin.PLANNER)
        for plan in situation.plans
        if plan.origin is Origin.MESSAGE and plan.status.is_open and plan.id not in message.pinned
        if monday_of(plan.date) >= monday_of(situation.today) and request.covers(plan.date)
        if is_overruled(plan)
    ]
