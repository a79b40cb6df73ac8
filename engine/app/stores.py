"""Chooses the store: Neo4j when the environment names one, else a SQLite file in the home."""

from pathlib import Path

from engine.app.environment import Environment
from engine.athlete.words import safe_id
from engine.store.protocol import Store
from engine.store.sqlite import SqliteStore


def open_store(environment: Environment) -> Store:
    if not (login := environment.neo4j):
        return SqliteStore(environment.home / "microcycle.db")

    from engine.store.bolt import Bolt
    from engine.store.neo4j import Neo4jStore

    bolt = Bolt(login.uri, login.username, login.password, login.database)
    return Neo4jStore(bolt, backups_folder(environment))


def backups_folder(environment: Environment) -> Path:
    return environment.home / "backups"


def reports_folder(environment: Environment, athlete_id: str) -> Path:
    return environment.home / "reports" / safe_id(athlete_id)
