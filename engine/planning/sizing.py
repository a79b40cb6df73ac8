"""Shares a week's load among its rides, by giving each a length."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.planning.commitments import Commitment
from engine.planning.frame import Frame
from engine.planning.season import Outlook
from engine.planning.week import Limit, Phase
from engine.planning.wishes import FULL_TAPER_CTL
from engine.training.dates import DAY, WEEK, days_between
from engine.training.session import Sport

_RAMP_MARGIN = 0.25  # for the difference between estimated and composed load
_ON_TARGET, _NEARLY = 0.95, 0.98
_EARLY_DAYS = 4
_OVERFULL = 1.05
_TOO_FRESH = 6  # form this far past the aim means that the taper is giving fitness away
_TOO_TIRED = 3
_TAPER_RIDES = 3  # a taper cuts volume and keeps frequency
_RACE_WEEK_LOAD = 0.55  # of CTL, expected on each day between this week and the race
_EVE_TSS = {2: 0, 1: 20}  # but for the rest day and the openers


@dataclass(frozen=True, slots=True)
class RideLength:
    """A ride whose length is still open."""

    date: dt.date
    least: int
    most: int
    ideal: int
    """Rides grow in proportion to this."""
    least_tss: float
    tss_per_minute: float
    free: int
    """The minutes that its day has, which may be more than `most`."""

    def at(self, minutes: int) -> Commitment:
        tss = self.least_tss + (minutes - self.least) * self.tss_per_minute
        return Commitment(self.date, Sport.RIDE, minutes, tss)

    def spare_tss(self, minutes: int) -> float:
        return (self.free - minutes) * self.tss_per_minute

    def longer(self, minutes: int) -> int:
        """Rides of two hours and more grow by quarter hours."""
        step = 15 if minutes >= 120 else 5
        return min(self.most, (minutes // step + 1) * step)


@dataclass(frozen=True)
class Budget:
    frame: Frame
    outlook: Outlook
    target_tss: float
    lifts: Sequence[Commitment]

    @property
    def tss(self) -> float:
        """What is left of the target. Days that are gone or lost are never made up."""
        frame = self.frame
        usable = sum(d.minutes for d in frame.ahead if not frame.situation.day_off(d.date))
        share = usable / max(1, sum(day.minutes for day in frame.days))
        return min(self.target_tss - sum(one.tss for one in frame.fixed), self.target_tss * share)

    def is_overfull(self, rides: Sequence[RideLength]) -> bool:
        """Whether the rides are too much even at their shortest."""
        shortest = [ride.at(ride.least) for ride in rides]
        freshness = self._freshness(shortest)
        if freshness is not None and self.outlook.phase is Phase.TAPER:
            fewest = _TAPER_RIDES - (self.frame.start.ctl < FULL_TAPER_CTL)
            return freshness < -_TOO_TIRED and len(rides) > fewest
        return sum(one.tss for one in shortest) > self.tss * _OVERFULL

    def is_out_of_reach(self, rides: Sequence[RideLength]) -> bool:
        """Whether the rides are too little even at their longest."""
        return sum(ride.at(ride.most).tss for ride in rides) < self.tss * _NEARLY

    def share_out(self, rides: Sequence[RideLength]) -> tuple[list[int], set[Limit]]:
        """The minutes of each ride, and the rules that stopped any from growing."""
        minutes, met = self._grow(rides)
        if "form" not in met:
            return minutes, met
        # Form is lowest after the weekend, so load that is ridden before it costs less.
        early = self.frame.monday + _EARLY_DAYS * DAY
        return self._grow([replace(r, ideal=2 * r.ideal) if r.date < early else r for r in rides])

    def limit(self, ride_tss: float, spare_tss: float, met: set[Limit]) -> Limit | None:
        """What kept the week under its target. `spare_tss` would fill the ride days' time."""
        total = ride_tss + sum(one.tss for one in self.frame.fixed)
        if total >= self.target_tss * _ON_TARGET or not self.outlook.phase.is_loading:
            return None
        if self.frame.lived or any(d.minutes and (d.blocked or d.caution) for d in self.frame.days):
            return "calendar"
        if met:
            return min(met)
        return "long_ride" if total + spare_tss >= self.target_tss * _ON_TARGET else "time"

    def _grow(self, rides: Sequence[RideLength]) -> tuple[list[int], set[Limit]]:
        minutes = [ride.least for ride in rides]
        growing = set(range(len(rides)))
        limits: set[Limit] = set()
        while growing:
            index = min(growing, key=lambda i: (minutes[i] / rides[i].ideal, i))
            before = [ride.at(length) for ride, length in zip(rides, minutes, strict=True)]
            longer = rides[index].longer(minutes[index])
            after = [*before[:index], rides[index].at(longer), *before[index + 1 :]]
            if longer <= minutes[index] or not self._wants(before, after, rides[index].date):
                growing.remove(index)
            elif limit := self._breaks(after, rides[index].date):
                limits.add(limit)
                growing.remove(index)
            else:
                minutes[index] = longer
        return minutes, limits

    def _wants(self, before: list[Commitment], after: list[Commitment], changed: dt.date) -> bool:
        race, freshness = self.outlook.race, self._freshness(after)
        if race and freshness is not None and changed < race.date:
            if freshness < 0:
                return False
            if freshness > _TOO_FRESH and race.date - changed <= WEEK:
                return True
        return sum(one.tss for one in before + after) / 2 <= self.tss

    def _freshness(self, rides: list[Commitment]) -> float | None:
        """Near an A race, how far form on race morning is above the aim."""
        race, frame = self.outlook.race, self.frame
        is_near = self.outlook.phase is Phase.TAPER or race is self.outlook.after_race
        if not (race and is_near and frame.situation.today < race.date < frame.monday + 2 * WEEK):
            return None
        curve = [frame.start, *frame.project([*rides, *self.lifts])]
        for day in days_between(curve[-1].date + DAY, race.date - DAY):
            usual = frame.start.ctl * _RACE_WEEK_LOAD
            curve.append(curve[-1].after(_EVE_TSS.get((race.date - day).days, usual)))
        morning = next(state for state in curve if state.date == race.date - DAY)
        # Form scales with fitness, so a low CTL cannot reach the full aim without detraining.
        return morning.form - min(frame.situation.settings.race_form, 5 + frame.start.ctl / 6)

    def _breaks(self, rides: list[Commitment], changed: dt.date) -> Limit | None:
        frame, settings = self.frame, self.frame.situation.settings
        curve = frame.project([*rides, *self.lifts])
        if curve[-1].ctl - frame.start.ctl > settings.max_ramp - _RAMP_MARGIN:
            return "ramp"
        for day, state in zip(frame.days, curve, strict=True):
            if day.date < changed:
                continue
            if any(one.race for one in day.fixed):
                break
            if state.form <= settings.form_floor + settings.form_margin:
                return "form"
        return None
