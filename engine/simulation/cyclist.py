"""The simulated rider with a bike computer and a watch: what they ride reaches the service."""

import datetime as dt
from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any

from engine.intervals import wire
from engine.simulation import analysis
from engine.simulation.rider.body import Body
from engine.simulation.rider.legs import Pedalling
from engine.simulation.rider.mornings import Sleeper
from engine.simulation.rider.outings import Outing, follow, roam
from engine.simulation.service import SimulatedService, midnight
from engine.simulation.steps import RiddenStep, is_hard, read_efforts

RIDE_AT = dt.timedelta(hours=7)
_EXTRA_PCT = {False: 70, True: 85}  # by whether it is of heart rate


class Cyclist:
    def __init__(
        self,
        body: Body,
        service: SimulatedService,
        rng: Random,
        *,
        has_meter: bool,
        has_watch: bool,
    ) -> None:
        self.body = body
        self.hard_rides: Counter[dt.date] = Counter()
        self.hard_rides_failed: Counter[dt.date] = Counter()
        """Of the workouts that they followed, those in which they gave an effort up."""
        self._service, self._rng, self._has_meter = service, rng, has_meter
        self._has_watch = has_watch
        self._sleeper = Sleeper(rng, service.thresholds.resting_hr or 55)

    def wake(self, day: dt.date, *, is_ill: bool) -> None:
        self.body.is_ill = is_ill
        self.body.sleep()
        morning = self._sleeper.wake(self.body.tiredness, is_ill=is_ill)
        if morning and self._has_watch:
            self._service.mornings[day] = morning

    def ride_workout(self, event: wire.Event, day: dt.date, share: float, **fields: Any) -> None:
        """`share` of its length: less is cut short, and more is easy riding on top."""
        steps, ftp = read_efforts(event.description), self._device_ftp
        outing = follow(self.body, self._rng, _resized(steps, share), ftp, indoor=event.indoor)
        self.hard_rides[day] += is_hard(steps)
        self.hard_rides_failed[day] += is_hard(steps) and outing.efforts_given_up > 0
        if steps[0].by_heart_rate:
            done = outing.seconds / sum(step.seconds for step in steps)
        else:
            asked = [Pedalling(step.seconds, ftp * step.pct / 100) for step in steps]
            done = analysis.power_load(outing.parts, ftp) / analysis.power_load(asked, ftp)
        load = (event.icu_training_load or 0) * done
        named = {"type": event.type, "name": event.name, "trainer": event.indoor}
        self._upload(midnight(day) + RIDE_AT, outing, load, named | fields)

    def ride_freely(
        self,
        start: dt.datetime,
        minutes: float,
        strain: float,
        load: float | None = None,
        **fields: Any,
    ) -> None:
        outing = roam(self.body, self._rng, round(minutes * 60), strain)
        ftp = self._device_ftp if self._has_meter else self.body.ftp
        load = analysis.power_load(outing.parts, ftp) if load is None else load
        self._upload(start, outing, load, {"type": "Ride"} | fields)

    @property
    def _device_ftp(self) -> int:
        return self._service.thresholds.ftp or round(self.body.ftp)

    def _upload(self, at: dt.datetime, outing: Outing, load: float, fields: dict[str, Any]) -> None:
        if self._has_meter:
            fields |= analysis.power_fields(outing, self._device_ftp)
        self._service.upload(
            at,
            outing,
            moving_time=outing.seconds,
            icu_training_load=round(load),
            average_heartrate=analysis.mean_heart_rate(outing),
            icu_rpe=outing.rpe,
            feel=outing.feel,
            **fields,
        )


def _resized(steps: Sequence[RiddenStep], share: float) -> list[RiddenStep]:
    left_s, kept = round(share * sum(step.seconds for step in steps)), []
    by_heart_rate = steps[0].by_heart_rate
    for step in (*steps, RiddenStep(left_s, _EXTRA_PCT[by_heart_rate], by_heart_rate)):
        kept += [step._replace(seconds=min(step.seconds, left_s))] * (left_s > 0)
        left_s -= step.seconds
    return kept
