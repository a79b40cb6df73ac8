"""What intervals.icu sends and accepts, under its own field names.

Only the fields listed here survive parsing. The athlete record also holds the account's key and
e-mail address, which must never get further than this module.
"""

import datetime as dt
from collections.abc import Iterator
from itertools import islice

from pydantic import Field, OnErrorOmit

from engine.intervals.lenient import Day, EventId, Moment, Number, Reply, TextId, Whole, WholeOrGap
from engine.values import Value

RIDE_TYPES = frozenset(
    {"Ride", "VirtualRide", "GravelRide", "MountainBikeRide", "TrackRide", "Cyclocross"}
)
STRENGTH_TYPES = frozenset({"WeightTraining"})
_LONGEST_EVENT_S = 7 * 24 * 3600
_MOST_LOAD = 3000
_MOST_STEPS = 5000  # repeats multiply, and nobody rides more


class SportSettings(Reply):
    """Its `mmp_model` is left out: that serves `%MMP` steps, and is no measure of CP or W′."""

    types: tuple[OnErrorOmit[str], ...] = ()
    ftp: Whole | None = None
    indoor_ftp: Whole | None = None
    w_prime: Whole | None = None
    lthr: Whole | None = None
    max_hr: Whole | None = None


class AthleteRecord(Reply):
    id: TextId
    timezone: str | None = None
    icu_resting_hr: Whole | None = None
    icu_permission: str | None = None
    """What a coach's key may do here: NONE, READ or WRITE."""
    status: str = ""
    """ACTIVE, DORMANT or ARCHIVED."""
    status_updated: Day | None = None
    plan: str = ""
    """FREE, or the name of a paid one."""
    icu_last_seen: Day | None = None
    """The last visit to the website. Using the key is not one."""
    sport_settings: tuple[OnErrorOmit[SportSettings], ...] = Field((), alias="sportSettings")

    @property
    def cycling(self) -> SportSettings:
        """The settings that apply to rides; empty ones if the athlete has none."""
        return next((s for s in self.sport_settings if "Ride" in s.types), SportSettings())


class StepTarget(Reply):
    """One `value`, or a band or ramp from `start` to `end`, in `units` such as `%ftp`."""

    units: str = ""
    value: Number | None = None
    start: Number | None = None
    end: Number | None = None

    @property
    def middle(self) -> float | None:
        if self.start is None or self.end is None:
            return self.value
        return (self.start + self.end) / 2


class WorkoutStep(Reply):
    """A step, or `reps` rounds of `steps`."""

    duration: Number = 0
    text: str = ""
    intensity: str = ""
    warmup: bool = False
    cooldown: bool = False
    power: StepTarget | None = None
    hr: StepTarget | None = None
    reps: Whole = Field(1, ge=1, le=_MOST_STEPS)
    steps: tuple[OnErrorOmit["WorkoutStep"], ...] = ()

    def unrolled(self) -> Iterator["WorkoutStep"]:
        if not self.steps:
            yield self
        for step in self.steps * self.reps:
            yield from step.unrolled()


class WorkoutDoc(Reply):
    """What the service read out of an event's description."""

    steps: tuple[OnErrorOmit[WorkoutStep], ...] = ()

    def unrolled(self) -> list[WorkoutStep]:
        return list(islice((leaf for step in self.steps for leaf in step.unrolled()), _MOST_STEPS))


class PushError(Reply):
    service: str = ""
    message: str = ""


class NewEvent(Value):
    """An event to upsert. Rides leave time and load out: the service works them out."""

    external_id: str
    start_date_local: dt.datetime
    category: str = "WORKOUT"
    type: str | None
    name: str
    description: str
    indoor: bool = False
    moving_time: int | None = None
    icu_training_load: int | None = None


class Event(Reply):
    id: EventId
    start_date_local: Moment
    end_date_local: Moment | None = None
    category: str = ""
    type: str = ""
    name: str = ""
    description: str = ""
    external_id: str | None = None
    indoor: bool = False
    # One of ours that was edited by hand gives these two to its plan.
    moving_time: Whole | None = Field(None, ge=0, le=_LONGEST_EVENT_S)
    icu_training_load: Number | None = Field(None, ge=0, le=_MOST_LOAD)
    icu_intensity: Number | None = None
    distance: Number | None = None
    workout_doc: WorkoutDoc = Field(default_factory=WorkoutDoc)
    push_errors: tuple[OnErrorOmit[PushError], ...] = ()
    training_availability: str | None = None
    max_training_time: Whole | None = None
    can_train_sports: tuple[OnErrorOmit[str], ...] | None = None
    load_target: Number | None = None
    time_target: Whole | None = None

    @property
    def day(self) -> dt.date:
        return self.start_date_local.date()

    @property
    def last_day(self) -> dt.date:
        """The last day it covers. The service's end is exclusive."""
        end = self.end_date_local or self.start_date_local
        return max(self.day, (end - dt.timedelta(seconds=1)).date())


class ZoneTime(Reply):
    id: str = ""
    """`Z1` and up, or `SS` for sweet spot, which overlaps them."""
    secs: Whole = 0


class Activity(Reply):
    id: TextId
    start_date_local: Moment
    source: str = ""
    type: str = ""
    name: str = ""
    moving_time: Whole | None = None
    elapsed_time: Whole | None = None
    icu_training_load: Number | None = None
    icu_intensity: Number | None = None
    paired_event_id: EventId | None = None
    icu_rpe: Number | None = None
    perceived_exertion: Number | None = None
    feel: Whole | None = None
    icu_zone_times: tuple[OnErrorOmit[ZoneTime], ...] = ()
    icu_power_zones: tuple[Number, ...] = ()
    """Where each of its zones ends, in percent of FTP."""
    icu_sweet_spot_min: Number | None = None
    icu_sweet_spot_max: Number | None = None
    icu_hr_zone_times: tuple[WholeOrGap, ...] = ()
    device_name: str = ""
    device_watts: bool | None = None
    """False when its watts are an estimate."""
    icu_ignore_power: bool = False
    icu_ignore_hr: bool = False
    icu_ftp: Whole | None = None
    icu_average_watts: Whole | None = None
    icu_weighted_avg_watts: Whole | None = None
    average_heartrate: Whole | None = None
    decoupling: Number | None = None
    trainer: bool = False
    commute: bool = False
    race: bool = False
    sub_type: str = ""
    description: str = ""
    icu_chat_id: EventId | None = None
    """None until somebody comments."""

    @property
    def day(self) -> dt.date:
        return self.start_date_local.date()

    @property
    def is_stub(self) -> bool:
        """The service admits that something was done and will not say what, as for Strava."""
        return not self.type


class ActivityCurve(Reply):
    id: TextId
    watts: tuple[WholeOrGap, ...] = ()


class PowerCurves(Reply):
    """Each activity's best mean `watts`, for the lengths in `secs`."""

    secs: tuple[WholeOrGap, ...] = ()
    curves: tuple[OnErrorOmit[ActivityCurve], ...] = ()


class ActivityInterval(Reply):
    """Its `type` is left out: the service calls warm-ups and rests WORK too."""

    moving_time: Whole | None = None
    elapsed_time: Whole | None = None
    average_watts: Whole | None = None
    average_heartrate: Whole | None = None


class ActivityIntervals(Reply):
    analyzed: str | None = None
    """When the service worked them out. None until it has."""
    icu_intervals: tuple[OnErrorOmit[ActivityInterval], ...] = ()


class SportInfo(Reply):
    """The service's estimate of FTP. Its W′ is measured above that, not above CP."""

    type: str = ""
    eftp: Number | None = None
    w_prime: Number | None = Field(None, alias="wPrime")


class WellnessRow(Reply):
    """One day's row. Today's and later rows count planned load as if it were done."""

    day: Day = Field(alias="id")
    ctl: Number | None = None
    atl: Number | None = None
    hrv: Number | None = None
    hrv_sdnn: Number | None = Field(None, alias="hrvSDNN")
    resting_hr: Whole | None = Field(None, alias="restingHR")
    temp_resting_hr: bool = Field(False, alias="tempRestingHR")
    """This and `temp_weight` mark a stand-in for a figure that was not measured that day."""
    weight: Number | None = None
    temp_weight: bool = Field(False, alias="tempWeight")
    sleep_secs: Whole | None = Field(None, alias="sleepSecs")
    sleep_quality: Whole | None = Field(None, alias="sleepQuality")
    soreness: Whole | None = None
    fatigue: Whole | None = None
    injury: Whole | None = None
    comments: str = ""
    sport_info: tuple[OnErrorOmit[SportInfo], ...] = Field((), alias="sportInfo")

    @property
    def cycling(self) -> SportInfo:
        return next((info for info in self.sport_info if info.type == "Ride"), SportInfo())
