"""One athlete's calendar over the intervals.icu API."""

import datetime as dt
from collections.abc import Sequence
from typing import Any, TypeVar
from urllib.parse import quote

from pydantic import ValidationError

from engine.delivery.events import plan_id_of
from engine.intervals.errors import NotFoundError, UnreadableError
from engine.intervals.lenient import Listing, Reply, Unreadable, faulty_fields
from engine.intervals.threads import Comment, Posted
from engine.intervals.transport import Transport
from engine.intervals.wire import (
    STRENGTH_TYPES,
    Activity,
    ActivityIntervals,
    AthleteRecord,
    Event,
    NewEvent,
    PowerCurves,
    SportSettings,
    WellnessRow,
)
from engine.training.dates import WEEK
from engine.values import digest

M = TypeVar("M", bound=Reply)

# The last two are documented as required. Matching on `uid` never works, since the service
# replaces the one it is sent.
_UPSERT = {"upsert": "true", "upsertOnUid": "false", "updatePlanApplied": "false"}
_CONTENT = frozenset({"category", "type", "name", "description", "indoor"})
_GYM_CONTENT = _CONTENT | {"moving_time", "icu_training_load"}


class IntervalsClient:
    def __init__(self, transport: Transport, athlete_id: str) -> None:
        self._transport = transport
        self._root = f"/athlete/{quote(athlete_id, safe='')}"

    @property
    def address(self) -> str:
        transport = self._transport
        return digest(transport.base_url, self._root, transport.key.get_secret_value())

    def account(self) -> AthleteRecord:
        account = _one(AthleteRecord, self._transport.read(self._root))
        if "sport_settings" in account.model_fields_set:
            return account
        settings = read_list(SportSettings, self._transport.read(f"{self._root}/sport-settings"))
        return account.model_copy(update={"sport_settings": tuple(settings)})

    def events(self, first: dt.date, last: dt.date) -> list[Event]:
        listed = read_list(Event, self._transport.read(f"{self._root}/events", _range(first, last)))
        # One that starts long after the days asked for is misdated, and was not moved there.
        late = {e.id: e.external_id for e in listed if e.day - last > WEEK}
        misdated = (Unreadable(id=str(id_), external_id=name) for id_, name in late.items())
        return Listing((e for e in listed if e.id not in late), (*listed.unreadable, *misdated))

    def event(self, event_id: int) -> Event | None:
        try:
            return _one(Event, self._transport.read(f"{self._root}/events/{event_id}"))
        except NotFoundError:
            return None

    def activities(self, first: dt.date, last: dt.date) -> list[Activity]:
        # A whole activity has some 180 fields, which adds up over a year's backfill.
        query = _whole_days(first, last) | {"fields": ",".join(Activity.model_fields)}
        return read_list(Activity, self._transport.read(f"{self._root}/activities", query))

    def wellness(self, first: dt.date, last: dt.date) -> list[WellnessRow]:
        return read_list(
            WellnessRow, self._transport.read(f"{self._root}/wellness", _range(first, last))
        )

    def power_curves(self, first: dt.date, last: dt.date, secs: Sequence[int]) -> PowerCurves:
        query = _whole_days(first, last) | {"secs": ",".join(map(str, secs))}
        path = f"{self._root}/activity-power-curves"
        return _one(PowerCurves, self._transport.send("GET", path, query))

    def intervals(self, activity_id: str) -> ActivityIntervals:
        path = f"/activity/{quote(activity_id, safe='')}/intervals"
        return _one(ActivityIntervals, self._transport.send("GET", path))

    def comments(self, activity_id: str) -> list[Comment]:
        path = f"/activity/{quote(activity_id, safe='')}/messages"
        return read_list(Comment, self._transport.read(path))

    def comment(self, activity_id: str, text: str) -> int:
        path = f"/activity/{quote(activity_id, safe='')}/messages"
        return _one(Posted, self._transport.send("POST", path, body={"content": text})).id

    def upsert(self, events: Sequence[NewEvent]) -> list[Event]:
        body = [event.model_dump(mode="json", exclude_none=True) for event in events]
        return read_list(
            Event, self._transport.send("POST", f"{self._root}/events/bulk", _UPSERT, body)
        )

    def delete(self, event_ids: Sequence[int]) -> None:
        body = [{"id": event_id} for event_id in event_ids]
        self._transport.send("PUT", f"{self._root}/events/bulk-delete", body=body)

    def set_thresholds(
        self, *, ftp: int | None = None, indoor_ftp: int | None = None, lthr: int | None = None
    ) -> None:
        # Never followed by `/apply`, which would rework the zones of every past activity.
        given = {"ftp": ftp, "indoor_ftp": indoor_ftp, "lthr": lthr}
        if body := {name: value for name, value in given.items() if value is not None}:
            path = f"{self._root}/sport-settings/Ride"
            self._transport.send("PUT", path, {"recalcHrZones": "false"}, body)


def _range(first: dt.date, last: dt.date) -> dict[str, str]:
    return {"oldest": first.isoformat(), "newest": last.isoformat()}


def _whole_days(first: dt.date, last: dt.date) -> dict[str, str]:
    """For activities the service takes a time as well, so say that all the last day is meant."""
    return _range(first, last) | {"newest": f"{last}T23:59:59"}


def read_list(model: type[M], reply: Any) -> Listing[M]:
    if not isinstance(reply, list):
        raise _unreadable(model, "not a list")
    items, unreadable = [], []
    for sent in reply:
        item, lost = _read(model, sent)
        if item:
            items.append(item)
        else:
            fields = sent if isinstance(sent, dict) else {}
            unreadable.append(Unreadable.model_validate(fields | dict.fromkeys(lost)))
    return Listing(items, unreadable)


def _one(model: type[M], reply: Any) -> M:
    item, lost = _read(model, reply)
    if item is None:
        raise _unreadable(model, ", ".join(sorted(lost)) or "not a record")
    return item


def _read(model: type[M], sent: Any) -> tuple[M | None, frozenset[str]]:
    """The item; or else the fields that it cannot do without, and that cannot be read."""
    try:
        item = model.model_validate(sent)
    except ValidationError as error:
        return None, faulty_fields(error)
    lost = item.unread & _indispensable(item) if isinstance(item, Event) else frozenset()
    return None if lost else item, lost


def _indispensable(event: Event) -> frozenset[str]:
    """The fields whose loss would look like the athlete's own edit or deletion."""
    if plan_id_of(event.external_id):
        return _GYM_CONTENT if event.type in STRENGTH_TYPES else _CONTENT
    return frozenset({"category", "external_id"} if event.category == "WORKOUT" else {"category"})


def _unreadable(model: type[Reply], why: str) -> UnreadableError:
    return UnreadableError(
        f"intervals.icu sent {model.__name__.lower()} data that cannot be read ({why}). "
        "Try again later; if it persists, the service has changed and this should be reported."
    )
