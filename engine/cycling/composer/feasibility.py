"""Settles a request before any design, or refuses it with the numbers that would work."""

import math
from bisect import bisect_left

from engine.athlete.vocabulary import Level
from engine.cycling.composer import landing
from engine.cycling.composer.dose import cuts
from engine.cycling.composer.easy_shapes import EASY_SHAPES, OPENERS
from engine.cycling.composer.kind_drafts import settled_kind
from engine.cycling.composer.recipes import fitting_cuts
from engine.cycling.composer.sections import room_s
from engine.cycling.composer.shapes import STEADY, zone_title
from engine.cycling.kinds import RideKind
from engine.cycling.prescription import LONGEST_RIDE_MINUTES, shortest_ride_minutes
from engine.cycling.request import RideRequest, refusal
from engine.cycling.zones import Zone

_LIMITS = {
    "minutes": ("The length in minutes", 1, LONGEST_RIDE_MINUTES),
    "max_minutes": ("The maximum length in minutes", 1, 24 * 60),
    "warmup_minutes": ("The warmup in minutes", 2, 90),
    "cooldown_minutes": ("The cooldown in minutes", 1, 90),
    "work_minutes": ("The time in zone in minutes", 0.1, LONGEST_RIDE_MINUTES),
    "tss": ("TSS", 1, 1000),
    "intensity_factor": ("IF", 0.3, 1.5),
    "pace_pct": ("The pace in percent of FTP", 40, 400),
}
_USUAL_MINUTES = {Zone.RECOVERY: 40, Zone.ENDURANCE: 90, Zone.TEMPO: 75}
_USUAL_INTENSITY = {Zone.RECOVERY: 0.5, Zone.ENDURANCE: 0.65, Zone.TEMPO: 0.75}
_SHORTEST_EASY_SET_S = 300
_LONGEST_OPENERS_MINUTES = 120
_AGREEMENT = 0.05
_WORK_SLACK = 1.15


def settle(request: RideRequest) -> RideRequest:
    """The request with `minutes` filled in, and `tss` when it has a load target."""
    _check_numbers(request)
    if kind := kind_asked(request):
        return settled_kind(kind, request.but(minutes=_stated_minutes(request)))
    request = request.but(minutes=_stated_minutes(request) or _chosen_minutes(request))
    minutes = settled_minutes(request)
    _check_room(request, minutes)
    if request.openers and minutes > _LONGEST_OPENERS_MINUTES:
        message = "Openers keep the legs fresh, so they last {most} min at most."
        raise refusal("openers_too_long", message, most=_LONGEST_OPENERS_MINUTES)
    if request.target_tss is None:
        return request
    _check_load(request, minutes)
    return request.but(tss=request.target_tss)


def kind_asked(request: RideRequest) -> RideKind | None:
    """The next step after a kind of ride is of that kind, unless another zone is asked for."""
    before = None if request.openers else request.follows
    return request.kind or (before.kind if before and before.zone is request.zone else None)


def settled_minutes(request: RideRequest) -> int:
    return request.minutes or settled_minutes(settle(request))


def tss_range(request: RideRequest) -> tuple[int, int]:
    """The least and the most TSS that can be asked of this ride."""
    request = settle(request.but(tss=None, intensity_factor=None))
    return landing.tss_range(request, settled_minutes(request))


def _check_numbers(request: RideRequest) -> None:
    for field, (words, least, most) in _LIMITS.items():
        if (value := getattr(request, field)) is not None and not least <= value <= most:
            message = f"{words} must be from {{least}} to {{most}}."
            raise refusal(f"{field}_out_of_range", message, least=least, most=most)
    if request.openers and (request.kind or not request.zone.is_easy):
        raise refusal("openers_zone", "Openers are an easy ride. Ask for endurance or recovery.")
    if request.minutes and request.max_minutes and request.minutes > request.max_minutes:
        message = "{minutes} min is more than the maximum of {max_minutes}. Change one of them."
        raise refusal(
            "over_maximum", message, minutes=request.minutes, max_minutes=request.max_minutes
        )


def _stated_minutes(request: RideRequest) -> int | None:
    """TSS = hours × IF² × 100, so any two of them give the third."""
    tss, intensity, minutes = request.tss, request.intensity_factor, request.minutes
    if tss is None or intensity is None:
        return minutes
    per_minute = intensity**2 * 100 / 60
    implied, longest = tss / per_minute, _longest_minutes(request)
    numbers = {"tss": tss, "intensity": intensity, "needed_minutes": round(implied)}
    fact = "{tss} TSS at IF {intensity} takes {needed_minutes} min, "
    if minutes and abs(implied - minutes) > _AGREEMENT * minutes:
        message = fact + "not {minutes}. At that IF, {minutes} min gives {possible_tss} TSS."
        possible = round(minutes * per_minute)
        raise refusal(
            "targets_disagree", message, minutes=minutes, possible_tss=possible, **numbers
        )
    if not minutes and round(implied) > longest:
        message = fact + "over the maximum of {minutes}, which gives {possible_tss} TSS."
        possible = round(longest * per_minute)
        raise refusal("needs_more_time", message, minutes=longest, possible_tss=possible, **numbers)
    return minutes or max(1, round(implied))


def _chosen_minutes(request: RideRequest) -> int:
    """The zone's usual length, or the nearest that meets the target. A maximum is only a cap."""
    longest = _longest_minutes(request)
    usual = (
        request.follows.duration_s // 60
        if request.follows
        else _USUAL_MINUTES.get(request.zone, 60)
    )
    if request.openers:
        usual = _USUAL_MINUTES[Zone.RECOVERY]
    if request.tss:
        usual = round(request.tss * 0.6 / _USUAL_INTENSITY.get(request.zone, 0.83) ** 2 / 5) * 5
    shortest = _needed_minutes(request)
    usual = min(max(usual, shortest), longest)
    if request.tss is None and request.intensity_factor is None:
        return usual
    lengths = [m for m in range(shortest, min(longest, 2 * usual + 30) + 1) if m % 5 == 0 or m < 40]
    lengths.sort(key=lambda minutes: (minutes % 5 > 0, abs(minutes - usual)))
    return next((minutes for minutes in lengths if _reaches(request, minutes)), usual)


def _longest_minutes(request: RideRequest) -> int:
    return min(request.max_minutes or LONGEST_RIDE_MINUTES, LONGEST_RIDE_MINUTES)


def _has_room(request: RideRequest, minutes: int) -> bool:
    if minutes < shortest_ride_minutes(request.zone):
        return False
    if request.zone.is_easy:
        least_s = EASY_SHAPES[OPENERS].shortest_s if request.openers else _SHORTEST_EASY_SET_S
        return room_s(request, minutes) >= least_s
    fitting = fitting_cuts(STEADY, request, minutes, any_dose=True)
    return bool(fitting) and _wanted_work_s(request) <= fitting[-1].work_s * _WORK_SLACK


def _wanted_work_s(request: RideRequest) -> float:
    """In a progression the dose is only an aim."""
    return 0 if request.follows else (request.work_minutes or 0) * 60


def _needed_minutes(request: RideRequest) -> int:
    if not request.zone.is_easy:
        most_s = cuts(STEADY, request.zone, Level.ELITE)[-1].work_s
        if _wanted_work_s(request) > most_s * _WORK_SLACK:
            message = "One ride holds at most {most_minutes} min in that zone."
            raise refusal("too_much_work", message, most_minutes=most_s / 60)
    return next(m for m in range(1, LONGEST_RIDE_MINUTES) if _has_room(request, m))


def _check_room(request: RideRequest, minutes: int) -> None:
    if _has_room(request, minutes):
        return
    needed = max(_needed_minutes(request), minutes)
    needed = next(m for m in range(needed, LONGEST_RIDE_MINUTES) if _has_room(request, m))
    wishes = request.warmup_minutes or request.cooldown_minutes or request.work_minutes
    message = (
        f"{zone_title(request.zone)} needs at least {{needed_minutes}} min"
        f"{' with the lengths asked for' if wishes else ''}, and this ride has {{minutes}}."
    )
    raise refusal("too_little_time", message, minutes=minutes, needed_minutes=needed)


def _reaches(request: RideRequest, minutes: int) -> bool:
    if not _has_room(request, minutes):
        return False
    least, most = landing.tss_range(request, minutes)
    return least - 1 <= (request.but(minutes=minutes).target_tss or 0) <= most + 1


def _check_load(request: RideRequest, minutes: int) -> None:
    if _reaches(request, minutes):
        return
    least, most = landing.tss_range(request, minutes)
    lowest = math.ceil(math.sqrt(least * 0.6 / minutes) * 100) / 100
    highest = math.floor(math.sqrt(most * 0.6 / minutes) * 100) / 100
    numbers = {"minutes": minutes, "least_tss": least, "most_tss": most}
    message = (
        f"{zone_title(request.zone)} for {{minutes}} min gives {{least_tss}} to {{most_tss}} TSS "
        "(IF {least_intensity} to {most_intensity}), not "
    )
    extra: dict[str, float] = {"least_intensity": lowest, "most_intensity": max(lowest, highest)}
    if request.tss is None or request.intensity_factor is not None:
        message += "IF {intensity}. Choose an IF in that range, or another zone."
        intensity = request.intensity_factor or 0
        raise refusal("intensity_out_of_reach", message, intensity=intensity, **numbers, **extra)
    message += "{tss} TSS. Choose a TSS in that range, or "
    if needed := _minutes_for(request, minutes, longer=request.tss > most):
        message, extra["needed_minutes"] = message + "ride {needed_minutes} min.", needed
    else:
        message += "another zone."
    raise refusal("tss_out_of_reach", message, tss=request.tss, **numbers, **extra)


def _minutes_for(request: RideRequest, minutes: int, *, longer: bool) -> int | None:
    """The nearest length at which the request's TSS can be met."""
    lengths = range(minutes, LONGEST_RIDE_MINUTES + 1) if longer else range(minutes, 0, -1)
    tss = request.tss or 0

    def far_enough(length: int) -> bool:
        if not _has_room(request, length):
            return not longer
        least, most = landing.tss_range(request, length)
        return tss <= most if longer else tss >= least

    start = bisect_left(lengths, True, key=far_enough)
    return next(
        (length for length in lengths[start : start + 5] if _reaches(request, length)), None
    )
