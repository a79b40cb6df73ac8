"""One athlete's calendar over the intervals.icu API."""

import datetime as dt
from collections.abc import Sequence
from typing import Any, TypeVar
from urllib.parse import quote

from pydantic import BaseModel, ValidationError

from engine.intervals.errors import NotFoundError, OutageError
from engine.intervals.transport import Transport
from engine.intervals.wire import (
    Activity,
    AthleteRecord,
    Event,
    NewEvent,
    SportSettings,
    WellnessRow,
)
from engine.values import digest

M = TypeVar("M", bound=BaseModel)

# The last two are documented as required. Matching on `uid` never works, since the service
# replaces the one it is sent.
_UPSERT = {"upsert": "true", "upsertOnUid": "false", "updatePlanApplied": "false"}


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
        settings = _many(SportSettings, self._transport.read(f"{self._root}/sport-settings"))
        return account.model_copy(update={"sport_settings": tuple(settings)})

    def events(self, first: dt.date, last: dt.date) -> list[Event]:
        return _many(Event, self._transport.read(f"{self._root}/events", _range(first, last)))

    def event(self, event_id: int) -> Event | None:
        try:
            return _one(Event, self._transport.read(f"{self._root}/events/{event_id}"))
        except NotFoundError:
            return None

    def activities(self, first: dt.date, last: dt.date) -> list[Activity]:
        # A whole activity has some 180 fields, which adds up over a year's backfill.
        query = _range(first, last) | {"fields": ",".join(Activity.model_fields)}
        # Here the service takes a time as well, so say that the whole last day is meant.
        query["newest"] += "T23:59:59"
        return _many(Activity, self._transport.read(f"{self._root}/activities", query))

    def wellness(self, first: dt.date, last: dt.date) -> list[WellnessRow]:
        return _many(
            WellnessRow, self._transport.read(f"{self._root}/wellness", _range(first, last))
        )

    def upsert(self, events: Sequence[NewEvent]) -> list[Event]:
        body = [event.model_dump(mode="json", exclude_none=True) for event in events]
        return _many(
            Event, self._transport.send("POST", f"{self._root}/events/bulk", _UPSERT, body)
        )

    def delete(self, event_ids: Sequence[int]) -> None:
        body = [{"id": event_id} for event_id in event_ids]
        self._transport.send("PUT", f"{self._root}/events/bulk-delete", body=body)


def _range(first: dt.date, last: dt.date) -> dict[str, str]:
    return {"oldest": first.isoformat(), "newest": last.isoformat()}


def _many(model: type[M], reply: Any) -> list[M]:
    if not isinstance(reply, list):
        raise _unreadable(model, "not a list")
    return [_one(model, item) for item in reply]


def _one(model: type[M], reply: Any) -> M:
    try:
        return model.model_validate(reply)
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"]))
        raise _unreadable(model, f"{where}: {fault['msg']}".lstrip(": ")) from None


def _unreadable(model: type[BaseModel], why: str) -> OutageError:
    return OutageError(
        f"intervals.icu sent {model.__name__.lower()} data that cannot be read ({why}). "
        "Try again later; if it persists, the service has changed and this should be reported."
    )
