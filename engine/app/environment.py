"""Everything that comes from environment variables, read in one place."""

import datetime as dt
import io
import os
from collections.abc import Mapping
from pathlib import Path
from zoneinfo import ZoneInfo

from dotenv import dotenv_values
from pydantic import SecretStr

from engine.errors import InputError
from engine.files import read_start
from engine.text import decode_text
from engine.values import Value

_LARGEST_DOTENV_BYTES = 2**20
_LIKELY_YEARS = range(1970, 2200)
_PACKAGE = Path(__file__).resolve().parent.parent


def bundled(name: str) -> Path:
    """A file that ships with Microcycle, in a wheel or in the checkout."""
    in_wheel = _PACKAGE / "bundled"
    return (in_wheel if in_wheel.is_dir() else _PACKAGE.parent) / name


class Neo4jLogin(Value):
    uri: str
    username: str = "neo4j"
    password: SecretStr = SecretStr("")
    database: str | None = None


class Environment(Value):
    home: Path
    """Holds all state."""
    project: Path
    """Holds athlete.yaml, config/ and .env."""
    fixed_now: dt.datetime | None = None
    intervals_api_key: SecretStr | None = None
    intervals_base_url: str = "https://intervals.icu/api/v1"
    neo4j: Neo4jLogin | None = None
    gemini_api_key: SecretStr | None = None
    variables: Mapping[str, SecretStr] = {}
    """The environment and .env together, for settings that other modules name."""

    def get(self, name: str) -> str | None:
        value = self.variables.get(name)
        return value.get_secret_value() if value else None

    def today_in(self, timezone: str) -> dt.date:
        """For commands that open no store. The others ask their context."""
        return (self.fixed_now or dt.datetime.now(dt.UTC)).astimezone(ZoneInfo(timezone)).date()

    def intervals_key_for(self, athlete_id: str) -> SecretStr | None:
        """The athlete's own key if there is one, else the shared (coach's) key."""
        return self.variables.get(athlete_key_variable(athlete_id)) or self.intervals_api_key


def athlete_key_variable(athlete_id: str) -> str:
    return "INTERVALS_API_KEY_" + athlete_id.upper().replace("-", "_").replace(".", "_")


def read_environment(variables: Mapping[str, str] | None = None) -> Environment:
    """Read `variables` (by default the process's) over the project's .env file."""
    variables = os.environ if variables is None else variables
    project = Path(variables.get("MICROCYCLE_PROJECT") or Path.cwd()).expanduser().resolve()
    merged = _read_dotenv(project / ".env") | dict(variables)
    found = {name: value.strip() for name, value in merged.items() if value and value.strip()}
    secrets = {name: SecretStr(value) for name, value in found.items()}
    environment = Environment(
        home=(project / Path(found.get("MICROCYCLE_HOME", ".microcycle")).expanduser()).resolve(),
        project=project,
        fixed_now=_read_time(found["MICROCYCLE_NOW"]) if "MICROCYCLE_NOW" in found else None,
        intervals_api_key=secrets.get("INTERVALS_API_KEY"),
        neo4j=_read_neo4j(found),
        gemini_api_key=secrets.get("GOOGLE_API_KEY") or secrets.get("GEMINI_API_KEY"),
        variables=secrets,
    )
    if base_url := found.get("INTERVALS_BASE_URL"):
        return environment.but(intervals_base_url=base_url.rstrip("/"))
    return environment


def _read_dotenv(path: Path) -> dict[str, str | None]:
    if not path.is_file():
        return {}
    text = decode_text(read_start(path, _LARGEST_DOTENV_BYTES), str(path))
    return dotenv_values(stream=io.StringIO(text), interpolate=False)


def _read_time(text: str) -> dt.datetime:
    try:
        moment = dt.datetime.fromisoformat(text)
    except ValueError:
        raise InputError(
            f"MICROCYCLE_NOW is {text!r}, which is not an ISO time. "
            "Write it like 2027-01-03T18:00:00+01:00, or unset it."
        ) from None
    if moment.year not in _LIKELY_YEARS:
        raise InputError(f"MICROCYCLE_NOW is {text!r}, in no likely year. Correct it, or unset it.")
    return moment if moment.tzinfo else moment.replace(tzinfo=dt.UTC)


def _read_neo4j(found: Mapping[str, str]) -> Neo4jLogin | None:
    if "NEO4J_URI" not in found:
        return None
    return Neo4jLogin(
        uri=found["NEO4J_URI"],
        username=found.get("NEO4J_USERNAME", "neo4j"),
        password=SecretStr(found.get("NEO4J_PASSWORD", "")),
        database=found.get("NEO4J_DATABASE"),
    )
