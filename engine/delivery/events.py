"""What we sent to a calendar, and what we last saw there."""

import datetime as dt
import html
import re
import unicodedata
from enum import StrEnum, auto
from typing import NamedTuple

from engine.training.dates import monday_of
from engine.training.session import Origin, Session, Sport
from engine.values import Record, Value

_PREFIX = "microcycle:"
_PLAN_ID = re.compile(r"(.+)-(\d{4}-\d\d-\d\d)")
_UNANSWERED_KEPT = 5


def external_id_for(plan_id: str) -> str:
    return _PREFIX + plan_id


def plan_id_of(external_id: str | None) -> str | None:
    """The plan behind one of our events; None for anybody else's."""
    if external_id and external_id.startswith(_PREFIX):
        return external_id.removeprefix(_PREFIX) or None
    return None


def is_ours(external_id: str | None) -> bool:
    return plan_id_of(external_id) is not None


class MadeFor(NamedTuple):
    athlete_id: str
    monday: dt.date


def made_for(plan_id: str) -> MadeFor | None:
    """The athlete and the week that a plan's id names, wherever its event has moved since."""
    match = _PLAN_ID.match(plan_id)
    try:
        return MadeFor(match[1], monday_of(dt.date.fromisoformat(match[2]))) if match else None
    except (ValueError, OverflowError):
        return None


class EventContent(Value):
    """The parts of an event that we write, and that the athlete can therefore edit."""

    date: dt.date
    time: str = "00:00"
    type: str
    indoor: bool = False
    name: str
    description: str
    duration_s: int | None = None
    tss: int | None = None
    """Time and load are set only for lifting. A ride's follow from its text."""

    def reads_as(self, other: "EventContent") -> bool:
        """Equal, apart from what a server or an editor does to text when it saves it."""
        return self == other or self._tidied() == other._tidied()

    def _tidied(self) -> "EventContent":
        return self.but(name=tidy(self.name), description=tidy(self.description))


def tidy(text: str) -> str:
    """One spelling of line ends, spaces, accents and HTML entities."""
    lines = unicodedata.normalize("NFC", html.unescape(text)).splitlines()
    return re.sub(r"\n{3,}", "\n\n", "\n".join(" ".join(line.split()) for line in lines)).strip()


def content_of(plan: Session, *, indoor: bool) -> EventContent:
    """The event that a plan asks for. `indoor` is for a ride that does not say."""
    event = EventContent(date=plan.date, type="Ride", name=plan.name, description=plan.description)
    if plan.sport is Sport.STRENGTH:
        return event.but(type="WeightTraining", duration_s=plan.duration_s, tss=plan.tss)
    indoor = indoor if plan.indoor is None else plan.indoor
    # Nobody knows which of the two selects the indoor FTP, so both are sent.
    return event.but(type="VirtualRide", indoor=True) if indoor else event


class SeenEvent(Value):
    """One of our events, as a reply from the calendar showed it."""

    plan_id: str
    event_id: int
    content: EventContent
    sport: Sport | None
    """None when the athlete turned it into a note, a race or another sport."""
    duration_s: int | None = None
    tss: int | None = None
    push_errors: tuple[str, ...] = ()
    copied: bool = False
    """Another event has the same external id, so an upsert could hit either."""


class DeliveryState(StrEnum):
    SENDING = auto()
    """We set out to create the event and have not seen it yet."""
    LIVE = auto()
    REMOVING = auto()
    """We set out to delete the event and have not seen it gone yet."""
    REMOVED = auto()
    DELETED_BY_ATHLETE = auto()
    RIVAL = auto()
    """Another install's event in a week that was ours first. It has no plan here."""


class Delivery(Record):
    """One plan's event. It has the plan's id and the event's date, and outlives both."""

    stored_as = "Delivery"
    state: DeliveryState = DeliveryState.SENDING
    event_id: int | None = None
    sent: EventContent | None = None
    """The last thing we asked for that is known to have landed."""
    seen: EventContent | None = None
    """How the calendar last spelled it. Any difference from this is the athlete's edit."""
    unanswered: tuple[EventContent, ...] = ()
    """Writes that may or may not have landed, oldest first. Recorded before each is sent."""
    kept_because: str = ""
    """Why the event is no longer ours to rewrite."""
    missing_since: dt.datetime | None = None
    """When a reply that we did not trust first left it out."""
    unreadable: bool = False
    """The last reply held it in a form that cannot be read, so it is neither lost nor rewritten."""
    push_errors: tuple[str, ...] = ()

    @property
    def on_calendar(self) -> bool:
        return self.state in (DeliveryState.LIVE, DeliveryState.REMOVING)

    @property
    def delivered(self) -> bool:
        """The athlete was shown it, and we have not taken it back."""
        return self.on_calendar or self.state is DeliveryState.DELETED_BY_ATHLETE

    def about_to_send(self, content: EventContent) -> "Delivery":
        earlier = [other for other in self.unanswered if other != content]
        intent = self.but(unanswered=(*earlier, content)[-_UNANSWERED_KEPT:])
        if self.on_calendar:
            return intent
        return intent.but(state=DeliveryState.SENDING, date=content.date, kept_because="")

    def holding(self, sighting: SeenEvent, *, sent: EventContent | None) -> "Delivery":
        """The record once the calendar is known to hold `sighting` as its form of `sent`."""
        return self.but(
            state=DeliveryState.LIVE,
            date=sighting.content.date,
            event_id=sighting.event_id,
            sent=sent,
            seen=sighting.content,
            unanswered=tuple(other for other in self.unanswered if other != sent),
            missing_since=None,
            push_errors=sighting.push_errors,
        )


class CalendarLink(Record):
    """Which intervals.icu account an athlete's deliveries went to."""

    stored_as = "CalendarLink"
    id: str = "link"
    account_id: str
    address: str
    """How that account was reached. While it is unchanged, nobody has to ask whose it is."""


def adopted_week(plan: Session) -> dt.date | None:
    """The Monday of the week that an adopted plan was made for, wherever it has moved since.

    That week was planned once already, by a store that is gone, so nothing is added to it.
    """
    if plan.origin is not Origin.ADOPTED:
        return None
    made = made_for(plan.id)
    return made.monday if made else monday_of(plan.date)
