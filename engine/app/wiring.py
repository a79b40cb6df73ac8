"""The one place where jobs are connected to real adapters."""

import datetime as dt
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial

from engine.app.calendars import connect_calendar
from engine.app.context import Context
from engine.app.environment import Environment, read_environment
from engine.app.settings import read_settings
from engine.app.stores import open_store


@contextmanager
def open_context(environment: Environment | None = None) -> Iterator[Context]:
    """A context on the store and the keys that the environment names."""
    environment = environment or read_environment()
    settings = read_settings(environment.project)
    with closing(open_store(environment)) as store:
        yield Context(
            store=store,
            settings=settings,
            environment=environment,
            now=environment.fixed_now or dt.datetime.now(dt.UTC),
            connect=partial(connect_calendar, environment),
        )
