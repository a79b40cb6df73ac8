"""Asks the cycling engine for the rides that a week needs."""

import datetime as dt
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from engine.athlete.vocabulary import BodyArea, Mode
from engine.cycling.composer.compose import compose, refit
from engine.cycling.composer.dose import work_range, work_seconds
from engine.cycling.load import ride_load
from engine.cycling.request import ImpossibleRideError, RideRequest
from engine.cycling.workout import Ride, Step
from engine.cycling.zones import Zone
from engine.planning.doses import Move, NextDose, dose_for
from engine.planning.frame import Frame
from engine.planning.placement import LONGEST_KEY_MINUTES, Slot
from engine.planning.situation import Situation
from engine.planning.sizing import RideLength
from engine.training.dates import WEEK, monday_of
from engine.training.session import Role
from engine.values import seed_from

Designer = Callable[[RideRequest], Ride]

_FIRST_DOSE = 0.2  # how far up the zone's range a progression starts, leaving room to grow
_TAPER_DOSE = 0.6
_LOW_CADENCE_RPM = 75
_RECENT = 3 * WEEK
# The whole ride's IF. By heart rate the same effort scores higher.
_EASY_INTENSITY = {Mode.POWER: 0.65, Mode.HR: 0.69}
_BRISK = 0.03  # added when the rides cannot be long enough for the week's load
_SPIN_TSS_PER_MINUTE = {Role.RECOVERY: 0.45, Role.OPENERS: 0.7}
_SPIN_MINUTES = {Role.RECOVERY: 45, Role.OPENERS: 40}
_SHORTEST_EASY = 30
_LEAST_MINUTES = {Role.LONG: 60, Role.OPENERS: 20}
_NO_DOSE = NextDose(Move.START)


@dataclass(frozen=True)
class Sketch:
    """A ride whose content is settled and whose length is not."""

    role: Role
    request: RideRequest
    stretch: RideLength
    intervals: Ride | None = None
    dose: NextDose = _NO_DOSE


def ride_request(situation: Situation, date: dt.date, zone: Zone, minutes: int) -> RideRequest:
    profile = situation.profile
    memory = _RECENT if zone.is_hard else WEEK  # easy rides have few shapes
    request = RideRequest(
        zone=zone,
        minutes=minutes,
        thresholds=profile.thresholds,
        spare_knees=BodyArea.KNEE in profile.injured_areas(date),
        seed=seed_from(profile.id, date, zone),
        recent=tuple(
            plan.ride
            for plan in situation.plans
            if plan.ride
            and plan.ride.zone is zone
            and monday_of(date) - memory <= plan.date < monday_of(date)
        ),
    )
    if profile.cycling:
        return request.but(mode=profile.cycling.mode, level=profile.cycling.level)
    return request


def sketch_key(frame: Frame, slot: Slot, zone: Zone, longest: int, taper: bool) -> Sketch:
    """The intervals come first. Any further time is ridden as endurance around them."""
    ctl, dose = frame.start.ctl, dose_for(frame.situation, zone, frame.monday)
    roomy = min(slot.minutes, _round_5(min(135, 55 + 1.1 * ctl)))
    if taper:
        roomy = most = min(roomy, 75)
    else:
        most = max(roomy, min(slot.minutes, longest - 15, LONGEST_KEY_MINUTES))
    request = ride_request(frame.situation, slot.date, zone, roomy)
    if taper:
        full = work_seconds(dose.last) / 60 if dose.last else _first_dose(request)
        ride = _with_work(request, full * _TAPER_DOSE)
    else:
        ride, dose = _next_dose(request, dose, frame.situation.settings.step_back_share)
    at_least = 30 if taper else 40 if ctl < 35 else 60
    ride = _shortest(ride, request, min(roomy, at_least))
    least, tss = ride.duration_s // 60, ride_load(ride, request.thresholds).tss
    per_minute = _tss_per_minute(_EASY_INTENSITY[request.mode])
    stretch = RideLength(slot.date, least, most, 75, tss, per_minute, slot.minutes)
    return Sketch(Role.KEY, request, stretch, ride, dose)


def sketch_easy(frame: Frame, slot: Slot, longest: int, is_longest: bool, brisk: bool) -> Sketch:
    """`is_longest` says that the week has no longer ride than this one."""
    zone = Zone.RECOVERY if slot.role is Role.RECOVERY else Zone.ENDURANCE
    request = ride_request(frame.situation, slot.date, zone, slot.minutes)
    if slot.role in _SPIN_MINUTES:
        request = request.but(openers=slot.role is Role.OPENERS)
        per_minute, cap = _SPIN_TSS_PER_MINUTE[slot.role], _SPIN_MINUTES[slot.role]
        ideal = cap
    else:
        eased = frame.day(slot.date).caution is not None
        intensity = _EASY_INTENSITY[request.mode] + _BRISK * (brisk and not eased)
        request = request.but(intensity_factor=intensity)
        per_minute = _tss_per_minute(intensity)
        cap = longest if is_longest else max(60, longest - 15)
        ideal = max(longest, 120)
        if slot.role is not Role.LONG:
            ideal = round(min(slot.minutes, ideal * 1.5) * 0.4) + 15
    most = min(slot.minutes, cap)
    least = min(most, _LEAST_MINUTES.get(slot.role, _SHORTEST_EASY))
    stretch = RideLength(
        slot.date, least, most, ideal, least * per_minute, per_minute, slot.minutes
    )
    return Sketch(slot.role, request, stretch)


def finish(sketch: Sketch, minutes: int, week: Sequence[Ride], designer: Designer | None) -> Ride:
    """The ride at its final length, unlike the `week` so far. A dose that holds is repeated."""
    alike = (ride for ride in week if ride.zone is sketch.request.zone)
    request = sketch.request.but(minutes=minutes, recent=(*sketch.request.recent, *alike))
    if sketch.intervals:
        ride = refit(sketch.intervals, request)
        follows = sketch.dose.last if sketch.dose.move is Move.ADVANCE else None
        request = request.but(work_minutes=work_seconds(ride) / 60, follows=follows)
    else:
        ride = easy_ride(request)
        request = request.but(intensity_factor=None, tss=ride_load(ride, request.thresholds).tss)
    if designer is None or sketch.dose.move is Move.HOLD or sketch.role in _SPIN_MINUTES:
        return ride
    with suppress(ImpossibleRideError):
        designed = designer(request)
        # When the designer fell back, our ride stands, with the note that says why.
        fell_back = designed.designer == ride.designer
        return ride.but(notes=designed.notes) if fell_back else designed
    return ride


def easy_ride(request: RideRequest) -> Ride:
    """The intensity is a wish: a very short ride is mostly warmup, and may not reach it."""
    with suppress(ImpossibleRideError):
        return compose(request)
    return compose(request.but(intensity_factor=None))


def shortened(ride: Ride, request: RideRequest) -> Ride:
    """The same intervals in less time, or as many of them as fit."""
    with suppress(ImpossibleRideError):
        return refit(ride, request)
    return _with_work(request, work_seconds(ride) / 60)


def _next_dose(request: RideRequest, dose: NextDose, step_back: float) -> tuple[Ride, NextDose]:
    if dose.last is None:
        return _with_work(request, _first_dose(request)), dose
    last_minutes = work_seconds(dose.last) / 60
    if dose.move is Move.STEP_BACK:
        return _with_work(request, last_minutes * step_back), dose
    if request.spare_knees and any(_grinds(step) for step in dose.last.steps):
        why = "low cadence would load your knee"
        return _with_work(request, last_minutes), replace(dose, move=Move.VARY, why=why)
    with suppress(ImpossibleRideError):
        if dose.move is Move.ADVANCE:
            return compose(request.but(follows=dose.last)), dose
        return refit(dose.last, request), dose
    why = "that is as much as suits your level and the time you have"
    return _with_work(request, last_minutes), replace(dose, move=Move.VARY, why=why)


def _grinds(step: Step) -> bool:
    return step.cadence_rpm is not None and step.cadence_rpm[0] < _LOW_CADENCE_RPM


def _range(request: RideRequest) -> tuple[float, float]:
    return work_range(request.zone, request.minutes or 0, request.level) or (0, 0)


def _first_dose(request: RideRequest) -> float:
    least, most = _range(request)
    return least + (most - least) * _FIRST_DOSE


def _with_work(request: RideRequest, work_minutes: float) -> Ride:
    """A dose below the range for this length is composed as a shorter ride, then refitted."""
    shorter = request
    for minutes in range(request.minutes or 0, _SHORTEST_EASY - 1, -5):
        shorter = request.but(minutes=minutes)
        if _range(shorter)[0] <= work_minutes:
            break
    least, most = _range(shorter)
    return refit(compose(shorter.but(work_minutes=min(max(work_minutes, least), most))), request)


def _shortest(ride: Ride, request: RideRequest, at_least: int) -> Ride:
    """The same intervals in the shortest ride that suits them."""
    for minutes in range(at_least, ride.duration_s // 60, 5):
        shorter = request.but(minutes=minutes)
        if _range(shorter)[1] * 60 >= work_seconds(ride):
            with suppress(ImpossibleRideError):
                return refit(ride, shorter)
    return ride


def _tss_per_minute(intensity: float) -> float:
    return intensity**2 * 100 / 60


def _round_5(minutes: float) -> int:
    return round(minutes / 5) * 5
