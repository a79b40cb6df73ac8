"""Writes steps as bands around an intensity, so that they can be ridden without ERG mode."""

from dataclasses import dataclass

from engine.athlete.vocabulary import Mode
from engine.cycling.prescription import PRESCRIPTIONS, REST_PCT, notch_pct
from engine.cycling.workout import Step
from engine.cycling.zones import Zone, band, target_range, zone_of

_EASY_HALF_WIDTH = {Mode.POWER: 5, Mode.HR: 4}
_WIDER_ON_THE_ROAD = {Mode.POWER: 3, Mode.HR: 1}


@dataclass(frozen=True)
class Targets:
    """The steps of a ride in one zone and mode."""

    zone: Zone
    mode: Mode
    outdoor: bool = False

    @property
    def notch(self) -> int:
        return notch_pct(self.zone, self.mode)

    @property
    def _least_on_the_road(self) -> int:
        """Nobody holds a narrower band there, so it may cross the edge of its zone."""
        return _WIDER_ON_THE_ROAD[self.mode]

    def step(
        self, seconds: int, pct: float, rpm: tuple[int, int] | None = None, cue: str = ""
    ) -> Step:
        low, high = band(self.zone, self.mode)
        zone = self.zone if low <= pct < high else zone_of(pct, self.mode)
        if zone.is_easy:
            half_width = _EASY_HALF_WIDTH[self.mode]
        else:
            half_width = 2 if self.mode is Mode.HR else PRESCRIPTIONS[zone].half_width_pct
        half_width += _WIDER_ON_THE_ROAD[self.mode] * self.outdoor
        # A step that only passes through a zone may straddle its edge.
        keep_in = zone if zone is self.zone or zone.is_easy else None
        from_pct, to_pct = target_range(pct, half_width, self.mode, keep_in)
        if self.outdoor and not zone.is_easy and to_pct - from_pct < 2 * self._least_on_the_road:
            from_pct, to_pct = target_range(pct, self._least_on_the_road, self.mode, None)
        return Step(duration_s=seconds, from_pct=from_pct, to_pct=to_pct, cadence_rpm=rpm, cue=cue)

    def rest(self, seconds: int) -> Step:
        return self.step(seconds, REST_PCT[self.mode])
