"""A workout as it was done."""

import datetime as dt
from collections.abc import Mapping
from typing import Literal

from engine.cycling.zones import Zone
from engine.strength.logged import LoggedBlock, LoggedSet
from engine.strength.session import Section
from engine.values import Record, Value

GENERIC_TYPE = "Workout"
"""What a watch calls any exercise for which it has no name: lifting, or a morning's stretches."""


class Lap(Value):
    """A stretch of a ride as the service cut it. Nothing says which planned step it was."""

    duration_s: int
    watts: int | None = None
    heart_rate: int | None = None


class Measured(Value):
    """What a ride's sensors recorded. Watts come from a power meter, never from an estimate."""

    ftp: int | None = None
    """What the account held at the time, and so what a device took its targets from."""
    average_watts: int | None = None
    normalised_watts: int | None = None
    average_hr: int | None = None
    decoupling_pct: float | None = None
    best_watts: dict[int, int] = {}
    """The best mean power, by length in seconds."""
    laps: tuple[Lap, ...] | None = None
    """None until they have been read."""
    bests_of: tuple[str, ...] = ()
    laps_of: tuple[str, ...] = ()
    """The activities whose best efforts, and whose laps, these are."""


class Workout(Record):
    stored_as = "Workout"
    sport: Literal["ride", "strength", "other", "unknown"]
    """`unknown` is a Strava stub: something was done, and the service will not say what."""
    activity_type: str = ""
    """The service's word for it, such as `Run` or `Yoga`."""
    name: str = ""
    source: Literal["intervals", "manual", "hevy", "strong", "fitnotes"] = "manual"
    """Reconciling never overwrites or deletes what did not come from `intervals`."""
    started_at: dt.time | None = None
    duration_s: int | None = None
    tss: float | None = None
    rpe: float | None = None
    feel: int | None = None
    """1 is strong and 5 is weak, as on intervals.icu."""
    zone_s: dict[Zone, int] = {}
    """Time in zone. Sweet spot overlaps tempo and threshold."""
    measured: Measured | None = None
    indoor: bool = False
    commute: bool = False
    race: bool = False
    plan_id: str | None = None
    activity_ids: tuple[str, ...] = ()
    hevy_id: str = ""
    """Set when it was read from Hevy's API, whose word on its sets is then the last."""
    blocks: tuple[LoggedBlock, ...] = ()
    as_written: bool = False
    """All its sets, or a ride's load, were copied from the plan on the athlete's word."""
    note: str = ""

    @property
    def sets(self) -> list[LoggedSet]:
        return [logged for block in self.blocks for logged in block.sets]

    @property
    def working_sets(self) -> list[LoggedSet]:
        work = [block for block in self.blocks if block.section is Section.WORK]
        return [logged for block in work for logged in block.sets if logged.kind != "warmup"]


def seconds_at_or_above(zone_s: Mapping[Zone, int], zone: Zone) -> int:
    """Sweet spot overlaps its neighbours, so it is counted only when it is asked for."""
    seconds = sum(zone_s.get(one, 0) for one in zone.and_above if one is not Zone.SWEET_SPOT)
    if zone is not Zone.SWEET_SPOT:
        return seconds
    if zone in zone_s:
        return max(seconds, zone_s[zone])
    return seconds + zone_s.get(Zone.TEMPO, 0)
