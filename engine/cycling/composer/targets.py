"""Writes steps as bands around an intensity, so that they can be ridden without ERG mode."""

from dataclasses import dataclass
from functools import lru_cache

from engine.athlete.vocabulary import Level, Mode
from engine.cycling.prescription import PRESCRIPTIONS, REST_PCT, notch_pct
from engine.cycling.workout import Step
from engine.cycling.zones import Zone, band, target_range, zone_of

_EASY_HALF_WIDTH = {Mode.POWER: 5, Mode.HR: 4}
_TOP_OF_SWEET_SPOT_PCT = 95  # on the road, where a wide band would reach threshold
_WIDER_ON_THE_ROAD = {Mode.POWER: 3, Mode.HR: 1}


@dataclass(frozen=True)
class Targets:
    """The steps of a ride in one zone and mode."""

    zone: Zone
    mode: Mode
    outdoor: bool = False
    level: Level = Level.INTERMEDIATE

    @property
    def notch(self) -> int:
        return notch_pct(self.zone, self.mode)

    def step(
        self, seconds: int, pct: float, rpm: tuple[int, int] | None = None, cue: str = ""
    ) -> Step:
        return _step(self, seconds, pct, rpm, cue)

    def rest(self, seconds: int) -> Step:
        return self.step(seconds, REST_PCT[self.mode])


@lru_cache(maxsize=4096)  # a search for a load writes the same few steps again and again
def _step(
    targets: Targets, seconds: int, pct: float, rpm: tuple[int, int] | None, cue: str
) -> Step:
    mode, wider = targets.mode, _WIDER_ON_THE_ROAD[targets.mode] * targets.outdoor
    low, high = band(targets.zone, mode, seconds)
    zone = targets.zone if low <= pct < high else zone_of(pct, mode)
    if zone.is_easy:
        half_width = _EASY_HALF_WIDTH[mode]
    else:
        half_width = 2 if mode is Mode.HR else PRESCRIPTIONS[zone].half_width_pct
    if zone is Zone.SWEET_SPOT and mode is Mode.POWER and wider:
        half_width = min(half_width, max(0, _TOP_OF_SWEET_SPOT_PCT - round(pct) - wider))
    # A step that only passes through a zone may straddle its edge.
    keep_in = zone if zone is targets.zone or zone.is_easy else None
    from_pct, to_pct = target_range(pct, half_width + wider, mode, keep_in, seconds)
    # So may one that would be too narrow to hold on a road.
    if not zone.is_easy and to_pct - from_pct < 2 * wider:
        from_pct, to_pct = target_range(pct, wider, mode, None)
    return Step(duration_s=seconds, from_pct=from_pct, to_pct=to_pct, cadence_rpm=rpm, cue=cue)
