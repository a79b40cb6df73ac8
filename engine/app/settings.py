"""config/settings.yaml: schedules, the planner's limits and the model."""

from pathlib import Path
from zoneinfo import ZoneInfo

import yaml
from pydantic import Field, ValidationError, field_validator

from engine.athlete.method import Method
from engine.athlete.reading import read_roster_method
from engine.errors import InputError
from engine.gemini.settings import ModelSettings
from engine.planning.settings import PlannerSettings
from engine.values import Value


class Schedules(Value):
    """Cron expressions, in the settings' time zone."""

    weekly_plan: str = "0 18 * * 0"
    nightly_refresh: str = "30 4 * * *"
    reconcile: str = "15 */6 * * *"


class RunSettings(Value):
    approval_timeout_minutes: float = Field(12 * 60, gt=0)
    late_after_minutes: float = Field(120, gt=0)
    retries: int = Field(3, ge=0)
    retry_delay_s: float = Field(60, ge=0)
    lease_minutes: float = Field(15, gt=0)


class ReconcileSettings(Value):
    grace_hours: float = Field(24, ge=0)
    backfill_days: int = Field(365, ge=7)


class ListeningSettings(Value):
    scheduled: bool = True
    """Whether the `listen` DAG runs by itself."""
    every_minutes: int = Field(10, ge=1, le=720)
    from_hour: int = Field(6, ge=0, le=23)
    until_hour: int = Field(23, ge=0, le=24)
    """The athlete's waking hours, in their own time zone. They may run past midnight."""
    daily_requests: int = Field(5000, ge=1)
    """What intervals.icu allows one key."""
    gemini: bool = False
    """Send Gemini the messages to us that are not understood without it."""


class Settings(Value):
    timezone: str = "UTC"
    """For the schedules, and for an athlete whose own time zone is not known."""
    schedules: Schedules = Schedules()
    runs: RunSettings = RunSettings()
    reconcile: ReconcileSettings = ReconcileSettings()
    listening: ListeningSettings = ListeningSettings()
    planner: PlannerSettings = PlannerSettings()
    model: ModelSettings = ModelSettings()
    method: Method | None = Field(None, exclude=True)
    """For everyone who rides, under what their own profile states."""

    @field_validator("timezone")
    @classmethod
    def _is_known(cls, name: str) -> str:
        try:
            ZoneInfo(name)
        except (KeyError, ValueError, OSError):
            raise ValueError(f"{name!r} is not a time zone such as Europe/Madrid") from None
        return name


def read_settings(project: Path) -> Settings:
    """The project's settings. What its file leaves out keeps the default."""
    path = project / "config" / "settings.yaml"
    if not path.is_file():
        return Settings()
    try:
        given = yaml.safe_load(data := path.read_bytes()) or {}
        if isinstance(given, dict) and given.keys() & {"cycling", "method"}:
            given.pop("cycling", None)
            given["method"] = read_roster_method(data, str(path))
        return Settings.model_validate(given)
    except (OSError, yaml.YAMLError) as error:
        raise InputError(f"{path} cannot be read as YAML: {error}") from None
    except ValidationError as error:
        faults = (f"  {'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        raise InputError(
            "\n".join([f"{path} has faults. Correct each, or delete it for the default:", *faults])
        ) from None
