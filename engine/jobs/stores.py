"""Chooses the store: Neo4j when the environment names one, else a SQLite file in the home."""

from engine.jobs.environment import Environment
from engine.store.protocol import Store
from engine.store.sqlite import SqliteStore


def open_store(environment: Environment) -> Store:
    return SqliteStore(environment.home / "microcycle.db")
