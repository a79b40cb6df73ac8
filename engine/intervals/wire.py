"""What intervals.icu sends and accepts, under its own field names.

Only the fields listed here survive parsing. The athlete record also holds the account's key and
e-mail address, which must never get further than this module.
"""

import datetime as dt
from typing import Any

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    model_validator,
)

RIDE_TYPES = frozenset(
    {"Ride", "VirtualRide", "GravelRide", "MountainBikeRide", "TrackRide", "Cyclocross"}
)
STRENGTH_TYPES = frozenset({"WeightTraining"})


class _Wire(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        defer_build=True,
        validate_by_name=True,
        hide_input_in_errors=True,
        coerce_numbers_to_str=True,
        allow_inf_nan=False,
    )

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, data: Any) -> Any:
        if isinstance(data, dict):
            return {name: value for name, value in data.items() if value is not None}
        return data


class _Listed(_Wire):
    """An item of a list that other apps write to as well. One odd value must not stop a run."""

    @model_validator(mode="wrap")
    @classmethod
    def _unreadable_is_absent(cls, data: Any, read: ValidatorFunctionWrapHandler) -> Any:
        try:
            return read(data)
        except ValidationError as error:
            odd = {fault["loc"][0] for fault in error.errors() if fault["loc"]}
            needed = {f.alias or name for name, f in cls.model_fields.items() if f.is_required()}
            if not odd or odd & needed:
                raise
            return read({name: value for name, value in data.items() if name not in odd})


class ModelledPower(_Wire):
    critical_power: int | None = Field(None, alias="criticalPower")
    w_prime: int | None = Field(None, alias="wPrime")


class SportSettings(_Listed):
    types: tuple[str, ...] = ()
    ftp: int | None = None
    indoor_ftp: int | None = None
    w_prime: int | None = None
    lthr: int | None = None
    max_hr: int | None = None
    mmp_model: ModelledPower | None = None


class AthleteRecord(_Wire):
    id: str
    timezone: str | None = None
    icu_resting_hr: int | None = None
    icu_permission: str | None = None
    """What a coach's key may do here: NONE, READ or WRITE."""
    sport_settings: tuple[SportSettings, ...] = Field((), alias="sportSettings")

    @property
    def cycling(self) -> SportSettings:
        """The settings that apply to rides; empty ones if the athlete has none."""
        return next((s for s in self.sport_settings if "Ride" in s.types), SportSettings())


class StepTarget(_Wire):
    """One `value`, or a band or ramp from `start` to `end`, in `units` such as `%ftp`."""

    units: str = ""
    value: float | None = None
    start: float | None = None
    end: float | None = None

    @property
    def middle(self) -> float | None:
        if self.start is None or self.end is None:
            return self.value
        return (self.start + self.end) / 2


class WorkoutStep(_Wire):
    """A step, or `reps` rounds of `steps`."""

    duration: float = 0
    text: str = ""
    intensity: str = ""
    warmup: bool = False
    cooldown: bool = False
    power: StepTarget | None = None
    hr: StepTarget | None = None
    reps: int = 1
    steps: tuple["WorkoutStep", ...] = ()

    def unrolled(self) -> list["WorkoutStep"]:
        if not self.steps:
            return [self]
        return [leaf for step in self.steps for leaf in step.unrolled()] * self.reps


class WorkoutDoc(_Wire):
    """What the service read out of an event's description."""

    steps: tuple[WorkoutStep, ...] = ()

    def unrolled(self) -> list[WorkoutStep]:
        return [leaf for step in self.steps for leaf in step.unrolled()]


class PushError(_Wire):
    service: str = ""
    message: str = ""


class NewEvent(_Wire):
    """An event to upsert. Rides leave time and load out: the service works them out."""

    external_id: str
    start_date_local: dt.datetime
    category: str = "WORKOUT"
    type: str
    name: str
    description: str
    indoor: bool = False
    moving_time: int | None = None
    icu_training_load: int | None = None


class Event(_Listed):
    id: int
    start_date_local: dt.datetime
    end_date_local: dt.datetime | None = None
    category: str = ""
    type: str = ""
    name: str = ""
    description: str = ""
    external_id: str | None = None
    indoor: bool = False
    moving_time: int | None = None
    icu_training_load: float | None = None
    icu_intensity: float | None = None
    workout_doc: WorkoutDoc = Field(default_factory=WorkoutDoc)
    push_errors: tuple[PushError, ...] = ()
    training_availability: str | None = None
    max_training_time: int | None = None
    can_train_sports: tuple[str, ...] | None = None
    load_target: float | None = None
    time_target: int | None = None

    @property
    def day(self) -> dt.date:
        return self.start_date_local.date()

    @property
    def last_day(self) -> dt.date:
        """The last day it covers. The service's end is exclusive."""
        end = self.end_date_local or self.start_date_local
        return max(self.day, (end - dt.timedelta(seconds=1)).date())


class ZoneTime(_Wire):
    id: str = ""
    """`Z1` to `Z7`, or `SS` for sweet spot, which overlaps Z3 and Z4."""
    secs: int = 0


class Activity(_Listed):
    id: str
    start_date_local: dt.datetime
    source: str = ""
    type: str = ""
    name: str = ""
    moving_time: int | None = None
    elapsed_time: int | None = None
    icu_training_load: float | None = None
    icu_intensity: float | None = None
    paired_event_id: int | None = None
    icu_rpe: float | None = None
    perceived_exertion: float | None = None
    feel: int | None = None
    icu_zone_times: tuple[ZoneTime, ...] = ()
    icu_hr_zone_times: tuple[int, ...] = ()
    device_name: str = ""
    device_watts: bool = False
    commute: bool = False
    race: bool = False

    @property
    def day(self) -> dt.date:
        return self.start_date_local.date()

    @property
    def is_stub(self) -> bool:
        """The service admits that something was done and will not say what, as for Strava."""
        return not self.type


class WellnessRow(_Listed):
    """One day's row. Today's and later rows count planned load as if it were done."""

    day: dt.date = Field(alias="id")
    ctl: float | None = None
    atl: float | None = None
    hrv: float | None = None
    hrv_sdnn: float | None = Field(None, alias="hrvSDNN")
    resting_hr: int | None = Field(None, alias="restingHR")
