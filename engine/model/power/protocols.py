"""Threshold tests: how they are ridden, and what their results say."""

import datetime as dt
from itertools import accumulate
from typing import NamedTuple

from engine.athlete.vocabulary import Mode
from engine.cycling.workout import Block, Ride, Step, seconds_of, singly
from engine.cycling.zones import Zone
from engine.model.estimates import Estimate, Source
from engine.model.limits import typical_best
from engine.training.session import Session
from engine.training.workout import Lap, Measured, Workout

SHORTEST_TEST_MINUTES = 45
ON_THE_ROAD = "Choose a quiet road or a steady climb, with no junction or descent in the effort."
HEALTH_CAUTION = (
    "It is a maximal effort: ask a doctor first if you have a heart condition or high blood "
    "pressure, and stop at any chest pain or dizziness."
)
HOW_IT_IS_READ = {
    Mode.POWER: "Your FTP is about 95% of your mean power over the 20 minutes.",
    Mode.HR: "Your threshold is your mean heart rate over the last 20 minutes of the effort.",
}
_ERG_OFF = ", with ERG mode off"
_TEST_S, _RECOVERY_S = 20 * 60, 5 * 60
_CUT_SHORT_S = (300, 480, 600, 720)
_ALL_OUT_RPE, _SPENT_RPE = 8, 9
_LIKELY_LTHR = (110, 205)
_LEAST_SHARE = {Mode.POWER: 0.8, Mode.HR: 0.9}  # of the threshold held, for a test not rated
_STANDS_OUT = 1.12  # the test over the whole ride's mean


class ThresholdResult(NamedTuple):
    """FTP in watts or LTHR in beats a minute."""

    mode: Mode
    date: dt.date
    value: float
    deviation: float
    """As a share of the value."""
    all_out: bool
    """Otherwise the threshold is at least this, and the test says no more."""
    why: str

    @property
    def estimate(self) -> Estimate:
        margin = 1.28 * self.deviation * self.value
        low, high = round(self.value - margin), round(self.value + margin)
        return Estimate(
            value=round(self.value), low=low, high=high, source=Source.TEST, date=self.date
        )


def is_test(session: Session | None) -> bool:
    return session is not None and str(session.role) == "test"


def threshold_test(mode: Mode, minutes: int = 60, *, outdoor: bool = False) -> Ride:
    """Allen and Coggan's 20 minutes, less their 5-minute effort, or Friel's 30 by heart rate.

    It takes the minutes given, from 45. The warm-up and cool-down share what is spare in an hour,
    and any more is easy riding after the effort.
    """
    spare_s = 60 * (min(max(minutes, SHORTEST_TEST_MINUTES), 60) - SHORTEST_TEST_MINUTES)
    after = _afterwards(mode, 60 * max(0, minutes - 60))
    later_s = spare_s // 180 * 60
    build_s = spare_s - later_s
    if mode is Mode.HR:
        return Ride(
            name="Threshold heart rate test",
            zone=Zone.THRESHOLD,
            mode=mode,
            warmup=singly(
                _step(300 + build_s // 2, 68, 76),
                _step(240 + build_s // 2, 80, 88),
                _step(60, 68, 76),
            ),
            main=singly(
                _step(600, 92, 100, "All out but start steadily"),
                _step(_TEST_S, 97, 105, "All out to the end"),
                *after,
            ),
            cooldown=singly(_step(300 + later_s, 65, 75)),
            notes=(
                "Ride alone, as hard as you can hold for the whole half hour. The target is only "
                "a guide.",
            ),
        )
    build = [_step(720 + build_s // 2, 50, 75, ramp=True)]
    if outdoor:
        build = [_step(420 + build_s // 2, 50, 65), _step(300, 66, 80)]
    ready, how = ("Roll to the start", "") if outdoor else ("Switch ERG mode off", _ERG_OFF)
    return Ride(
        name="FTP test",
        zone=Zone.THRESHOLD,
        mode=mode,
        warmup=(
            *singly(*build),
            Block(steps=(_step(60, 95, 105, "Fast legs"), _step(60, 50, 60)), times=3),
            *singly(_step(120, 50, 60, ready)),
        ),
        main=singly(_step(_TEST_S, 98, 110, "All out and evenly paced"), *after),
        cooldown=singly(_step(300 + later_s + build_s // 2, 45, 55)),
        notes=(
            f"Ride as hard as you can hold to the end{how}. The target is only a "
            "guide: go above it if you can, and under it if you must. Rate the ride afterwards.",
        ),
    )


def _afterwards(mode: Mode, seconds: int) -> list[Step]:
    rest, endurance = ((45, 55), (58, 68)) if mode is Mode.POWER else ((68, 76), (79, 87))
    if seconds < 2 * _RECOVERY_S:
        return [_step(seconds, *rest)] if seconds else []
    return [_step(_RECOVERY_S, *rest), _step(seconds - _RECOVERY_S, *endurance)]


def _step(seconds: int, low: int, high: int, cue: str = "", *, ramp: bool = False) -> Step:
    return Step(duration_s=seconds, from_pct=low, to_pct=high, cue=cue, ramp=ramp)


def read_test(ride: Ride, workout: Workout, held: int | None = None) -> ThresholdResult | None:
    """What a ridden test says. `held` is the FTP or LTHR in use. None when it cannot be read."""
    if not workout.measured:
        return None
    read = _by_power if ride.mode is Mode.POWER else _by_heart
    result = read(ride, workout, workout.measured)
    if result and workout.rpe and workout.rpe < _ALL_OUT_RPE:
        return result._replace(all_out=False, why=f"{result.why}, rated only {workout.rpe:g}")
    if result and not workout.rpe and held and result.value < _LEAST_SHARE[ride.mode] * held:
        return result._replace(all_out=False, why=f"{result.why}, which does not look all out")
    return result


def _by_power(ride: Ride, workout: Workout, measured: Measured) -> ThresholdResult | None:
    bests = {s: watts for s in (*_CUT_SHORT_S, _TEST_S) if (watts := measured.best_watts.get(s))}
    if _TEST_S not in bests and (laps := [x.watts for x in _test_laps(measured) if x.watts]):
        bests[_TEST_S] = max(laps)
    if not bests:
        return None
    # A shorter stretch speaks only where it is clearly the better: the rider stopped or blew up.
    seconds = max(bests, key=lambda s: bests[s] / typical_best(s)[0] * (1 - typical_best(s)[1]))
    multiple, deviation = typical_best(seconds)
    stands_out = bests[seconds] >= _STANDS_OUT * (measured.average_watts or 0)
    finished = seconds == _TEST_S and (stands_out or bool(workout.rpe))
    all_out = finished or (workout.rpe or 0) >= _SPENT_RPE
    why = f"{bests[seconds]} W for {seconds // 60} minutes"
    return ThresholdResult(
        ride.mode, workout.date, bests[seconds] / multiple, deviation, all_out, why
    )


def _by_heart(ride: Ride, workout: Workout, measured: Measured) -> ThresholdResult | None:
    """The lap of the last 20 minutes, or else whatever laps lay within them."""
    beats = max((lap.heart_rate or 0 for lap in _test_laps(measured)), default=0)
    deviation = 0.015
    if not beats:
        ends_s = zip(ride.steps, accumulate(step.duration_s for step in ride.steps), strict=True)
        last_s = ride.duration_s - seconds_of(ride.cooldown)
        end_s = max((at_s for step, at_s in ends_s if step.is_all_out), default=last_s)
        beats, deviation = _mean_heart_rate(measured.laps or (), end_s - _TEST_S, end_s), 0.025
    if not _LIKELY_LTHR[0] <= beats <= _LIKELY_LTHR[1]:
        return None
    why = f"{beats} bpm over the last 20 minutes"
    return ThresholdResult(ride.mode, workout.date, beats, deviation, True, why)


def _test_laps(measured: Measured) -> list[Lap]:
    return [lap for lap in measured.laps or () if abs(lap.duration_s - _TEST_S) <= 0.05 * _TEST_S]


def _mean_heart_rate(laps: tuple[Lap, ...], from_s: int, to_s: int) -> int:
    """Of the laps that lie mostly in the stretch, if they cover three quarters of it. Or 0."""
    covered = []
    for lap, end_s in zip(laps, accumulate(lap.duration_s for lap in laps), strict=True):
        inside_s = min(end_s, to_s) - max(end_s - lap.duration_s, from_s)
        if lap.heart_rate and inside_s >= 0.6 * lap.duration_s:
            covered.append((inside_s, lap.heart_rate))
    total_s = sum(seconds for seconds, _ in covered)
    if total_s < 0.75 * (to_s - from_s):
        return 0
    return round(sum(seconds * beats for seconds, beats in covered) / total_s)
