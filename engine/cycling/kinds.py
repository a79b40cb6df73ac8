"""The rides that prepare for an event, which no single zone describes."""

from enum import StrEnum, auto
from typing import NamedTuple

import numpy as np

from engine.athlete.vocabulary import Mode
from engine.cycling.zones import Zone, zone_of


class RideKind(StrEnum):
    EVENT_PACE = auto()
    """A long ride with blocks at the event's pace, and a harder effort near its end."""
    LONG_TEMPO = auto()
    """The same at tempo, for an event that is raced much harder than that."""
    LONG_SURGES = auto()
    """A long ride with blocks like a fast bunch, the last of them ending in a sprint."""
    LONG_HILLS = auto()
    """A long ride with attacks and hills of a few minutes, the last of them before a finale."""
    SPRINTS = auto()
    SPRINTS_MIXED = auto()
    """Sprints on fresh legs, then sustained work."""
    SURGES = auto()
    """Sets of short jumps with little rest, as out of a criterium's corners."""
    CYCLOCROSS = auto()
    MOUNTAIN_BIKE = auto()
    TIME_TRIAL = auto()
    CRITERIUM = auto()
    ROAD_RACE = auto()
    OFF_ROAD_RACE = auto()
    """A fast start and then laps with little shelter, as in cyclocross and cross-country."""
    HILL_CLIMB = auto()
    CLIMBS = auto()
    MIXED = auto()
    """VO2max on fresh legs, then sustained work."""
    TOUCH = auto()
    """Endurance with too little high intensity to make a hard day."""

    @property
    def label(self) -> str:
        """How its name begins."""
        return KINDS[self].label

    @property
    def ends_late(self) -> bool:
        """Whether some of its work belongs on tired legs, however long the ride."""
        return self in (self.EVENT_PACE, self.LONG_TEMPO, *LONG_AND_RACED, self.ROAD_RACE)


LONG_AND_RACED = (RideKind.LONG_SURGES, RideKind.LONG_HILLS)
"""Long rides that hold the jumps of a bunch race."""
RACED_REHEARSALS = (RideKind.CRITERIUM, RideKind.ROAD_RACE, RideKind.OFF_ROAD_RACE)
"""Those of races against others, which end in a sprint."""
OFF_ROAD_SURGES = (RideKind.CYCLOCROSS, RideKind.MOUNTAIN_BIKE)
FLOATED = (RideKind.SURGES, RideKind.MOUNTAIN_BIKE)
"""Surges that a trained rider joins with low tempo."""
WITH_HILLS = (RideKind.ROAD_RACE, RideKind.LONG_HILLS)
AT_RACE_PACE = (RideKind.TIME_TRIAL, RideKind.HILL_CLIMB)
"""Rehearsals whose pace follows from the length of the event."""


class KindFigures(NamedTuple):
    """Paces are those of the kind's main effort, in percent of FTP. All are our own."""

    label: str
    least_pct: int
    usual_pct: int
    most_pct: int
    usual_minutes: int
    zone: Zone | None = None
    """None where the pace decides."""


KINDS = {
    RideKind.EVENT_PACE: KindFigures("Long ride", 76, 80, 98, 180),
    RideKind.LONG_TEMPO: KindFigures("Long ride with tempo", 76, 82, 86, 150),
    RideKind.LONG_SURGES: KindFigures("Long ride with surges", 140, 155, 180, 150, Zone.SWEET_SPOT),
    RideKind.LONG_HILLS: KindFigures("Long ride with hills", 125, 155, 180, 180, Zone.SWEET_SPOT),
    RideKind.SPRINTS_MIXED: KindFigures("Sprints and", 88, 97, 100, 90),
    RideKind.SPRINTS: KindFigures("All-out sprints", 155, 200, 300, 75, Zone.NEUROMUSCULAR),
    RideKind.SURGES: KindFigures("Repeated surges", 152, 160, 200, 75, Zone.NEUROMUSCULAR),
    RideKind.CYCLOCROSS: KindFigures("Cyclocross surges", 122, 135, 145, 75, Zone.ANAEROBIC),
    RideKind.MOUNTAIN_BIKE: KindFigures("Mountain bike surges", 121, 128, 145, 75, Zone.ANAEROBIC),
    RideKind.TIME_TRIAL: KindFigures("Time trial rehearsal", 86, 96, 100, 90),
    RideKind.CRITERIUM: KindFigures("Criterium rehearsal", 140, 168, 190, 90, Zone.THRESHOLD),
    RideKind.ROAD_RACE: KindFigures("Road race rehearsal", 125, 155, 180, 120, Zone.SWEET_SPOT),
    RideKind.OFF_ROAD_RACE: KindFigures("Off-road rehearsal", 125, 140, 155, 75, Zone.THRESHOLD),
    RideKind.HILL_CLIMB: KindFigures("Hill climb rehearsal", 95, 110, 130, 75),
    RideKind.CLIMBS: KindFigures("Sustained climbs", 78, 90, 100, 90),
    RideKind.MIXED: KindFigures("VO2max and", 86, 90, 98, 90),
    RideKind.TOUCH: KindFigures("Endurance with a touch", 105, 115, 250, 75, Zone.ENDURANCE),
}

# A little under what a rider holds in a race of each length, since a rehearsal is not tapered for.
_RACE_PACE_PCT = {
    2: 130, 3: 119, 4: 115, 6: 110, 9: 104, 15: 100, 25: 97, 60: 96, 120: 88, 240: 80, 480: 76,
}  # fmt: skip
TAPERED_PCT = 2
"""What a rider holds on the day, over that."""


def race_pace_pct(event_minutes: float) -> int:
    """The percent of FTP at which to rehearse an event of this length."""
    return round(
        float(np.interp(event_minutes, list(_RACE_PACE_PCT), list(_RACE_PACE_PCT.values())))
    )


def late_effort_pct(pace_pct: int) -> int:
    """What ends a long ride whose blocks are at this pace."""
    if zone_of(pace_pct, Mode.POWER) is Zone.TEMPO:
        return min(pace_pct + 13, 95)
    return min(pace_pct + 8, 98)


def race_minutes(pct: float) -> float:
    """The length of the event that is rehearsed at this percent of FTP."""
    minutes, pcts = zip(*reversed(_RACE_PACE_PCT.items()), strict=True)
    return float(np.interp(pct, pcts, minutes))


def pace_for(kind: RideKind, asked_pct: float | None) -> int:
    """The nearest pace at which the ride is still of its kind."""
    figures = KINDS[kind]
    return round(min(max(asked_pct or figures.usual_pct, figures.least_pct), figures.most_pct))


def work_from(kind: RideKind | None) -> Zone:
    """The lowest zone that counts as work. The float between repeated surges is none."""
    return Zone.VO2MAX if kind in FLOATED else Zone.TEMPO


def zone_for(kind: RideKind, pct: float, mode: Mode = Mode.POWER) -> Zone:
    """The zone that most of the work is in, when the main effort is ridden at `pct`."""
    return KINDS[kind].zone or zone_of(pct, mode)
