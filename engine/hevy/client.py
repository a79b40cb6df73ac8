"""The calls that Microcycle makes to Hevy. It never writes a workout."""

import datetime as dt
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple, TypeVar

from pydantic import ValidationError

from engine.delivery.routines import Routine, ShownRoutine, Template
from engine.hevy import wire
from engine.hevy.templates import custom_template
from engine.hevy.transport import HevyTransport
from engine.intervals.errors import NotFoundError, RefusedError, UnreadableError
from engine.intervals.lenient import Reply
from engine.strength.exercise import Exercise

R = TypeVar("R", bound=Reply)

_PAGE, _TEMPLATES_PAGE = 10, 100  # the most that Hevy allows
_MOST_PAGES = 2000
_ROUTINE_NOTES = "Planned by Microcycle. If you edit this routine, it stays as you leave it."

News = wire.HevyWorkout | wire.HevyDeletion


class NewsPage(NamedTuple):
    news: list[News]
    """Newest first."""
    unreadable: int


class HevyClient:
    def __init__(self, transport: HevyTransport) -> None:
        self._transport = transport

    def user(self) -> wire.HevyUser:
        return _read(wire.HevyUser, _field(self._transport.read("/user/info"), "data"))

    def templates(self) -> list[Template]:
        found = self._all(wire.HevyTemplate, "exercise_templates", _TEMPLATES_PAGE)
        if not found:
            raise _unreadable()
        return [Template(**each.model_dump()) for each in found]

    def folders(self) -> list[wire.HevyFolder]:
        return self._all(wire.HevyFolder, "routine_folders", _PAGE)

    def routines(self) -> list[ShownRoutine]:
        found = self._all(wire.HevyRoutine, "routines", _PAGE)
        return list({each.id: each.shown for each in found}.values())

    def routine(self, routine_id: str) -> ShownRoutine | None:
        try:
            reply = self._transport.read(f"/routines/{routine_id}")
        except (NotFoundError, RefusedError):  # the description says 400, and clients report 404
            return None
        return _read(wire.HevyRoutine, _field(reply, "routine")).shown

    def history(self, first_page: int) -> Iterator[NewsPage]:
        for items in self._pages("/workouts", "workouts", _PAGE, first_page):
            yield _news([{"workout": item} for item in items])

    def changes(self, since: dt.datetime) -> Iterator[NewsPage]:
        moment = f"{since.astimezone(dt.UTC):%Y-%m-%dT%H:%M:%SZ}"
        return map(_news, self._pages("/workouts/events", "events", _PAGE, since=moment))

    def create_folder(self, title: str) -> None:
        self._transport.send("POST", "/routine_folders", body={"routine_folder": {"title": title}})

    def create_template(self, exercise: Exercise) -> None:
        body = {"exercise": custom_template(exercise)}
        self._transport.send("POST", "/exercise_templates", body=body)

    def create_routine(self, routine: Routine, folder_id: int) -> None:
        body = {"routine": _body(routine) | {"folder_id": folder_id}}
        self._transport.send("POST", "/routines", body=body)

    def replace_routine(self, routine_id: str, routine: Routine) -> None:
        self._transport.send("PUT", f"/routines/{routine_id}", body={"routine": _body(routine)})

    def _all(self, kind: type[R], name: str, size: int) -> list[R]:
        return [_read(kind, item) for page in self._pages(f"/{name}", name, size) for item in page]

    def _pages(
        self, path: str, name: str, size: int, first: int = 1, **query: str
    ) -> Iterator[list[Any]]:
        for page in count(first):
            try:
                paging = {"page": str(page), "pageSize": str(size)}
                reply = self._transport.read(path, paging | query)
            except NotFoundError:
                if page > first:  # it was promised, so the list has changed under us
                    raise _unreadable() from None
                self.user()  # past the end, unless nothing is found there at all
                return
            # An empty page of events has `workouts: []` in their place.
            items = [] if _field(reply, "workouts") == [] else _field(reply, name)
            last = _field(reply, "page_count")
            if not isinstance(items, list) or not isinstance(last, int) or page > _MOST_PAGES:
                raise _unreadable()
            yield items
            if page >= last or not items:
                return


def _body(routine: Routine) -> dict[str, Any]:
    return routine.model_dump(mode="json") | {"notes": _ROUTINE_NOTES}


def _news(events: list[Any]) -> NewsPage:
    news: list[News] = []
    for event in events:
        with suppress(ValidationError):
            if _field(event, "type") == "deleted":
                news.append(wire.HevyDeletion.model_validate(event))
            else:
                news.append(wire.HevyWorkout.model_validate(_field(event, "workout")))
    return NewsPage(news, len(events) - len(news))


def _field(reply: Any, name: str) -> Any:
    return reply.get(name) if isinstance(reply, dict) else None


def _read(kind: type[R], data: Any) -> R:
    try:
        return kind.model_validate(data)
    except ValidationError:
        raise _unreadable() from None


def _unreadable() -> UnreadableError:
    return UnreadableError("Hevy's answer is not what was asked for. Try again later.")
