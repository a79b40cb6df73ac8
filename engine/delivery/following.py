"""The store follows the calendar: what the athlete moved, edited or deleted stays so."""

import datetime as dt
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from engine.athlete.profile import Thresholds
from engine.cycling.load import text_load
from engine.delivery.events import (
    Delivery,
    DeliveryState,
    EventContent,
    SeenEvent,
    adopted_week,
    tidy,
)
from engine.delivery.recognition import recognise_ride
from engine.delivery.rivals import latecomers, other_author
from engine.training.dates import day_label, monday_of
from engine.training.session import Origin, Session, Sport, Status

DOUBT = dt.timedelta(hours=1)
"""How long many events must stay away together before they count as deleted."""

_DELETED = "You deleted its event from the calendar."
_REPLACED = "You turned its event into something else."
_ADOPTED = "found on the calendar, and kept as it stands"


@dataclass
class Ledger:
    """An athlete's plans and deliveries by id, which the methods bring into line with a reply."""

    plans: dict[str, Session]
    deliveries: dict[str, Delivery]
    today: dt.date
    thresholds: Thresholds
    athlete_id: str

    def see_all(self, found: Mapping[str, SeenEvent]) -> None:
        """Follow a reply, but for the events that another install added to a week of ours."""
        late = latecomers(self.athlete_id, found.values())
        for delivery in list(self.deliveries.values()):
            if found and delivery.state is DeliveryState.RIVAL:
                self.deliveries[delivery.id] = delivery.but(state=DeliveryState.REMOVED)
        for sighting in found.values():
            plan = self.plans.get(sighting.plan_id)
            if sighting.plan_id not in late or (plan and not plan.status.is_open):
                self.see(sighting)
                continue
            self.plans.pop(sighting.plan_id, None)
            self.deliveries[sighting.plan_id] = Delivery(
                id=sighting.plan_id, date=sighting.content.date, state=DeliveryState.RIVAL
            )

    def see(self, sighting: SeenEvent) -> None:
        """Follow an event of ours that is on the calendar."""
        delivery = self.deliveries.get(sighting.plan_id)
        if sighting.sport is None:
            delivery = delivery or Delivery(id=sighting.plan_id, date=sighting.content.date)
            self._deleted_by_athlete(delivery, _REPLACED)
        elif delivery is None or (self._is_anothers(delivery.id) and delivery.id not in self.plans):
            self._adopt(sighting)
        elif sighting.copied and not delivery.kept_because:
            self.keep(sighting, "you copied it")
        elif sent := _ours_behind(delivery, sighting):
            self.landed(sighting, sent)
        else:
            self.keep(sighting, _what_the_athlete_did(delivery, sighting.content))

    def landed(self, sighting: SeenEvent, sent: EventContent) -> None:
        """The event is known to be the service's spelling of `sent`."""
        delivery = self.deliveries[sighting.plan_id]
        self.deliveries[delivery.id] = delivery.holding(sighting, sent=sent)
        self._as_we_left_it(sighting, sent, delivery)

    def keep(self, sighting: SeenEvent, because: str) -> None:
        """Make the plan what the event says, and never rewrite that event again."""
        before, content = self.deliveries[sighting.plan_id], sighting.content
        held = before.holding(sighting, sent=content)
        self.deliveries[held.id] = held.but(kept_because=because, unanswered=())
        shown = [text.description for text in (before.sent, *before.unanswered) if text]
        plan = self._plan_showing(sighting, shown)
        moved = before.seen is not None and before.seen.date != content.date
        reopens = moved and plan.settled_by == "reconcile" and not plan.status.is_done
        if reopens or plan.status in (Status.DRAFT, Status.CANCELLED):
            plan = _confirmed(plan)
        self.plans[plan.id] = plan.but(hand_edited=True)

    def missing(self, seen: Collection[str], first: dt.date, last: dt.date) -> list[Delivery]:
        """Events that a reply for those days should have held and did not."""
        return [d for d in self._expected(first, last) if d.id not in seen and not d.unreadable]

    def lose(self, delivery: Delivery) -> None:
        """Follow an event of ours that is no longer on the calendar."""
        plan = self.plans.get(delivery.id)
        if plan and delivery.state is not DeliveryState.REMOVING:
            self._deleted_by_athlete(delivery, _DELETED)
            return
        self.take_back(delivery, DeliveryState.REMOVED)

    def take_back(self, delivery: Delivery, state: DeliveryState) -> None:
        """The event is not there, through no doing of the athlete's, so its plan is a draft."""
        self.deliveries[delivery.id] = delivery.but(state=state, missing_since=None)
        plan = self.plans.get(delivery.id)
        if plan and plan.status is Status.CONFIRMED:
            self.plans[plan.id] = plan.but(status=Status.DRAFT)

    def doubt(self, missing: Iterable[Delivery], now: dt.datetime) -> None:
        for delivery in missing:
            self.deliveries[delivery.id] = delivery.but(missing_since=delivery.missing_since or now)

    def is_mass_loss(self, missing: Collection[Delivery], first: dt.date, last: dt.date) -> bool:
        """Whether several events are missing, and most of those to come or most of them all."""
        expected = self._expected(first, last)
        ahead = sum(delivery.date >= self.today for delivery in expected)
        lost_ahead = sum(delivery.date >= self.today for delivery in missing)
        return lost_ahead > max(1, ahead / 2) or len(missing) > max(1, len(expected) / 2)

    def _expected(self, first: dt.date, last: dt.date) -> list[Delivery]:
        return [d for d in self.deliveries.values() if d.on_calendar and first <= d.date <= last]

    def _as_we_left_it(self, sighting: SeenEvent, sent: EventContent, before: Delivery) -> None:
        plan = self.plans.get(before.id)
        if before.kept_because and not (plan and _is_athletes(plan)):
            self.keep(sighting, before.kept_because)
            return
        if plan is None:
            return
        if plan.status is Status.CANCELLED and plan.outcome_note in (_DELETED, _REPLACED):
            plan = _confirmed(plan)
        in_step = sent.reads_as(
            sent.but(date=plan.date, name=plan.name, description=plan.description)
        )
        if plan.status.is_open and not in_step and min(plan.date, sent.date) < self.today:
            # A change that was never uploaded is too late now: the athlete saw the old one.
            plan, in_step = self._plan_showing(sighting.but(content=sent), ()), True
        self.plans[plan.id] = _confirmed(plan) if in_step and plan.status.is_open else plan

    def _deleted_by_athlete(self, delivery: Delivery, note: str) -> None:
        gone = delivery.but(state=DeliveryState.DELETED_BY_ATHLETE, missing_since=None)
        self.deliveries[gone.id] = gone
        plan = self.plans.get(gone.id)
        if plan and plan.status.is_open:
            self.plans[plan.id] = plan.changed_by_athlete(Status.CANCELLED, note)

    def _adopt(self, sighting: SeenEvent) -> None:
        delivery = Delivery(id=sighting.plan_id, date=sighting.content.date, kept_because=_ADOPTED)
        self.deliveries[delivery.id] = delivery.holding(sighting, sent=sighting.content)
        plan = self._plan_showing(sighting, ()).but(origin=Origin.ADOPTED)
        if plan.status in (Status.DRAFT, Status.CANCELLED):
            plan = _confirmed(plan)
        reasons = plan.reasons or ("It was already on your calendar.",)
        self.plans[plan.id] = plan.but(reasons=reasons)

    def drop_drafts_under_adopted_weeks(self) -> None:
        """A store that planned before it first read the calendar has that week twice."""
        weeks = {adopted_week(plan) for plan in self.plans.values()}
        for plan in list(self.plans.values()):
            delivery = self.deliveries.get(plan.id)
            taken_back = delivery is None or delivery.state is DeliveryState.REMOVED
            unsent = plan.status is Status.DRAFT and taken_back
            ours = plan.origin is Origin.PLANNER and not plan.hand_edited
            if unsent and ours and monday_of(plan.date) in weeks:
                del self.plans[plan.id]

    def forget_weeks_that_others_left(self) -> None:
        """When all of another install's events in a week are gone, that week is ours to plan."""
        theirs = [plan for plan in self.plans.values() if self._is_anothers(plan.id)]
        gone = {d.id for d in self.deliveries.values() if not d.on_calendar}
        left = {p.id for p in theirs if p.status is Status.CANCELLED and p.id in gone}
        still_theirs = {adopted_week(plan) for plan in theirs if plan.id not in left}
        for plan in theirs:
            if adopted_week(plan) not in still_theirs:
                del self.plans[plan.id]

    def _is_anothers(self, plan_id: str) -> bool:
        return other_author(plan_id, self.athlete_id) is not None

    def _plan_showing(self, sighting: SeenEvent, earlier_texts: Iterable[str]) -> Session:
        """The plan as the event has it. Sets and reasons survive an edit of the plan's own text."""
        content, plan = sighting.content, self.plans.get(sighting.plan_id)
        sport = sighting.sport or Sport.RIDE
        blank = Session(
            id=sighting.plan_id, date=content.date, sport=sport, name="", duration_s=0, tss=0,
            description="",
        )  # fmt: skip
        plan = plan or blank
        texts = {tidy(text) for text in (content.description, *earlier_texts)}
        if plan.sport is not sport or tidy(plan.description) not in texts:
            plan = plan.but(sport=sport, ride=None, gym=None, role=None, reasons=())
        if sport is Sport.RIDE:
            plan = self._riding(plan, sighting)
        else:
            plan = plan.but(duration_s=sighting.duration_s or 0, tss=sighting.tss or 0)
        return plan.but(date=content.date, name=content.name, description=content.description)

    def _riding(self, plan: Session, sighting: SeenEvent) -> Session:
        name, text = sighting.content.name, sighting.content.description
        kind = plan.ride.kind if plan.ride else None
        ride = recognise_ride(name, text, self.thresholds, kind)
        if plan.ride and ride == recognise_ride(name, plan.description, self.thresholds, kind):
            return plan
        load = text_load(text, self.thresholds)
        return plan.but(
            ride=ride,
            duration_s=sighting.duration_s or (ride.duration_s if ride else 0),
            tss=sighting.tss or (load.tss if load else 0),
        )


def _ours_behind(delivery: Delivery, sighting: SeenEvent) -> EventContent | None:
    """What we sent, if the event is just that and shows no sign of the athlete's hand."""
    for content in delivery.unanswered:
        if content.reads_as(sighting.content):
            return content
    # `seen` may come from the reply to an upload, which need not show all that was stored.
    spellings = (delivery.seen, delivery.sent) if sighting.event_id == delivery.event_id else ()
    if any(known and known.reads_as(sighting.content) for known in spellings):
        return delivery.sent
    return None


def _what_the_athlete_did(delivery: Delivery, now: EventContent) -> str:
    before = delivery.seen or (delivery.unanswered[-1] if delivery.unanswered else now)
    if before.reads_as(now):
        return "you put it back"
    if before.date != now.date and before.but(date=now.date, time=now.time).reads_as(now):
        return f"you moved it from {day_label(before.date)}"
    return "you edited it"


def _is_athletes(plan: Session) -> bool:
    return plan.hand_edited or plan.origin is Origin.ADOPTED


def _confirmed(plan: Session) -> Session:
    return plan.but(status=Status.CONFIRMED, settled_by=None, outcome_note="")
