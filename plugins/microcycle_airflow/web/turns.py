"""On SQLite, requests that write to Airflow's database take turns.

Airflow logs a user's action from its event loop. If another request holds SQLite's one write lock
just then, it needs that loop to commit, and the whole server stands still until SQLite gives up.
"""

from asyncio import Lock
from collections.abc import Awaitable, Callable
from typing import Any

from airflow.configuration import conf

_AIRFLOWS_OWN = ("/api/v2/", "/execution/")  # not the page's forms, which call these


class WritersTakeTurns:
    def __init__(self, app: Callable[..., Awaitable[None]]) -> None:
        self._app, self._turn = app, Lock()
        address = conf.get_mandatory_value("database", "sql_alchemy_conn")
        self._paths = _AIRFLOWS_OWN if address.startswith("sqlite") else ()

    async def __call__(self, scope: dict[str, Any], *channels: Any) -> None:
        writes = scope.get("method", "GET") not in ("GET", "HEAD")
        if writes and any(path in scope["path"] for path in self._paths):
            async with self._turn:
                await self._app(scope, *channels)
        else:
            await self._app(scope, *channels)
