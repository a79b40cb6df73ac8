"""A workout as it was done."""

import datetime as dt
from typing import Literal

from engine.cycling.zones import Zone
from engine.strength.logged import LoggedBlock, LoggedSet
from engine.strength.session import Section
from engine.values import Record


class Workout(Record):
    stored_as = "Workout"
    sport: Literal["ride", "strength", "other", "unknown"]
    """`unknown` is a Strava stub: something was done, and the service will not say what."""
    name: str = ""
    source: Literal["intervals", "manual", "hevy", "strong"] = "manual"
    """Reconciling never overwrites or deletes what did not come from `intervals`."""
    started_at: dt.time | None = None
    duration_s: int | None = None
    tss: float | None = None
    rpe: float | None = None
    feel: int | None = None
    """1 is strong and 5 is weak, as on intervals.icu."""
    zone_s: dict[Zone, int] = {}
    """Time in zone. Sweet spot overlaps tempo and threshold."""
    plan_id: str | None = None
    activity_ids: tuple[str, ...] = ()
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
