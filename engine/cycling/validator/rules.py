"""The validator that every ride passes, whoever designed it: errors reject, notes inform."""

from collections.abc import Callable, Iterable, Iterator

from engine.athlete.vocabulary import Mode
from engine.cycling.critical_power import lowest_balance
from engine.cycling.efforts import efforts, rides_hard, work_of
from engine.cycling.findings import Finding, finding
from engine.cycling.load import ride_load
from engine.cycling.prescription import LONGEST_RIDE_MINUTES
from engine.cycling.request import RideRequest
from engine.cycling.text.syntax import plain_cue, reads_back
from engine.cycling.validator import section_rules
from engine.cycling.validator.excess_rules import EXCESS_RULES
from engine.cycling.validator.kind_rules import true_to_kind
from engine.cycling.workout import Ride, Step, seconds_of
from engine.cycling.zones import HIGHEST_PCT, LOWEST_PCT, Zone, band, starts_at
from engine.values import Value

Rule = Callable[[Ride, RideRequest], Iterable[Finding]]

# Conventions, all of them.
_STEPS_IN_A_BLOCK = 80
_STEPS_IN_A_RIDE = 800
_CADENCE_RPM = (40, 150)
_CUE_CHARACTERS = 60
_WIDEST_BAND_PCT = 20
_LEAST_SHARE, _PLAIN_SHARE = 0.7, 0.9
_LEAST_SHARE_OF_EASY_RIDE = 0.5
_LONGEST_EFFORT_S = {Zone.VO2MAX: 10 * 60, Zone.ANAEROBIC: 4 * 60}
_SHORT_BY = 0.02
_TSS_OFF_BY, _INTENSITY_OFF_BY = 0.10, 0.05
# The model of W′ is too rough to refuse on (Skiba and Clarke 2021), except far below zero.
_GROSS_BALANCE, _GROSS_GUESSED_BALANCE = -0.5, -1.0


class Verdict(Value):
    errors: tuple[Finding, ...] = ()
    notes: tuple[Finding, ...] = ()
    excesses: tuple[Finding, ...] = ()
    """These reject a designer's ride, but not one whose numbers the rider chose."""


def validate(ride: Ride, request: RideRequest) -> Verdict:
    """Every error at once, and notes on design choices. Nothing is repaired."""
    if malformed := _apply((structure,), ride, request):
        return Verdict(errors=malformed + _apply(_STEP_RULES, ride, request))
    errors = _apply(_STEP_RULES, ride, request) or _apply((round_trip,), ride, request)
    errors += _apply(_RIDE_RULES, ride, request)
    notes = _apply(_NOTE_RULES, ride, request)
    return Verdict(errors=errors, notes=notes, excesses=excesses(ride, request))


def excesses(ride: Ride, request: RideRequest) -> tuple[Finding, ...]:
    """Where a well-formed ride asks more than a coach would of this rider."""
    return _apply(EXCESS_RULES, ride, request)


def _apply(rules: Iterable[Rule], ride: Ride, request: RideRequest) -> tuple[Finding, ...]:
    found = {each.message: each for rule in rules for each in rule(ride, request)}
    return tuple(found.values())


def _written_steps(ride: Ride) -> Iterator[Step]:
    return (step for block in ride.blocks for step in block.steps)


def structure(ride: Ride, request: RideRequest) -> Iterator[Finding]:
    """What must hold before a ride can even be unrolled."""
    if not (ride.warmup and ride.main and ride.cooldown):
        yield finding("missing_section", "A ride needs a warmup, a main set and a cooldown.")
    if any(b.times < 1 or not 1 <= len(b.steps) <= _STEPS_IN_A_BLOCK for b in ride.blocks):
        message = "A block holds 1 to {limit} steps and is ridden at least once."
        yield finding("block_size", message, limit=_STEPS_IN_A_BLOCK)
    if any(step.duration_s <= 0 for step in _written_steps(ride)):
        yield finding("step_length", "Every step must last at least a second.")
    steps = sum(block.times * len(block.steps) for block in ride.blocks)
    if steps > _STEPS_IN_A_RIDE or ride.duration_s > LONGEST_RIDE_MINUTES * 60:
        message = "A ride holds at most {steps} steps and {minutes} minutes."
        yield finding("ride_size", message, steps=_STEPS_IN_A_RIDE, minutes=LONGEST_RIDE_MINUTES)
    if any(max(abs(step.from_pct), abs(step.to_pct)) > 9999 for step in _written_steps(ride)):
        yield finding("not_percentages", "Targets are percentages of threshold.")


def believable_intensity(ride: Ride, request: RideRequest) -> Iterator[Finding]:
    low, high = LOWEST_PCT[ride.mode], HIGHEST_PCT[ride.mode]
    if any(
        not (low <= s.from_pct <= high and low <= s.to_pct <= high) for s in _written_steps(ride)
    ):
        message = "Every target must lie between {low}% and {high}%."
        yield finding("intensity", message, low=low, high=high)


def usable_band(ride: Ride, request: RideRequest) -> Iterator[Finding]:
    """A band as wide as 70-100% would pass for tempo by its midpoint, and prescribes nothing."""
    bands = [step for step in _written_steps(ride) if not step.ramp]
    if any(step.from_pct > step.to_pct for step in bands):
        yield finding("band_order", "A steady step's low end must not be above its high end.")
    if any(s.to_pct - s.from_pct > _WIDEST_BAND_PCT and s.from_pct < 120 for s in bands):
        message = "Below 120%, a steady step's band may be {limit} points wide at most."
        yield finding("band_width", message, limit=_WIDEST_BAND_PCT)


def ramps(ride: Ride, request: RideRequest) -> Iterator[Finding]:
    blocks = ride.blocks if ride.mode is Mode.HR else ride.main
    if any(step.ramp for block in blocks for step in block.steps):
        yield finding("ramp", "Ramps belong only in the warmup and cooldown of a power ride.")


def believable_cadence(ride: Ride, request: RideRequest) -> Iterator[Finding]:
    low, high = _CADENCE_RPM
    cadences = [step.cadence_rpm for step in _written_steps(ride) if step.cadence_rpm]
    if any(not low <= slow <= fast <= high for slow, fast in cadences):
        message = "A cadence runs from slow to fast, between {low} and {high} rpm."
        yield finding("cadence", message, low=low, high=high)


def plain_cues(ride: Ride, request: RideRequest) -> Iterator[Finding]:
    cues = {step.cue for step in _written_steps(ride)}
    if any(len(cue) > _CUE_CHARACTERS or plain_cue(cue) != cue for cue in cues):
        message = "A cue is up to {limit} letters and spaces, with no word of the workout syntax."
        yield finding("cue", message, limit=_CUE_CHARACTERS)


def round_trip(ride: Ride, request: RideRequest) -> Iterator[Finding]:
    """The last gate: our own text, parsed back, is this ride."""
    if not reads_back(ride):
        yield finding("round_trip", "The ride's text does not read back as the same ride.")


def as_requested(ride: Ride, request: RideRequest) -> Iterator[Finding]:
    """A kind has its own rules in place of a zone that was asked for."""
    if ride.mode != request.mode or (ride.zone != request.zone and not request.kind):
        yield finding("wrong_kind", f"The ride must be {request.zone.label}, by {request.mode}.")


def time_budget(ride: Ride, request: RideRequest) -> Iterator[Finding]:
    minutes = ride.duration_s / 60
    budget = min(request.minutes or minutes, request.max_minutes or minutes)
    if minutes > budget:
        message = "The ride lasts {minutes} min, and only {limit} are available."
        yield finding("too_long", message, minutes=minutes, limit=budget)
    if request.minutes and minutes < request.minutes - max(1, _SHORT_BY * request.minutes):
        message = "The ride lasts {minutes} min, and {asked} were asked for."
        yield finding("too_short", message, minutes=minutes, asked=request.minutes)


def zone_share(ride: Ride, request: RideRequest) -> Iterator[Finding]:
    low, high = band(ride.zone, ride.mode)
    if (share := _share(ride)) < _LEAST_SHARE:
        message = "Only {percent}% of the work lies from {low}% to under {high}%. It needs 70%."
        yield finding("zone_share", message, percent=int(share * 100), low=low, high=high)
    elif ride.zone.is_easy:
        share = seconds_of(work_of(ride).in_zone) / seconds_of(ride.main)
        if share < _LEAST_SHARE_OF_EASY_RIDE:
            message = "Only {percent}% of the main set is ridden at {low}% or above. It needs half."
            yield finding("mostly_recovery", message, percent=int(share * 100), low=low)


def stays_easy(ride: Ride, request: RideRequest) -> Iterator[Finding]:
    """A week counts on these rides not being hard days."""
    if not ride.zone.is_hard and rides_hard(ride.steps, ride.mode):
        message = "There is so much work at {pct}% and above that this would be a hard ride."
        yield finding("too_hard", message, pct=starts_at(Zone.SWEET_SPOT, ride.mode))


def effort_length(ride: Ride, request: RideRequest) -> Iterator[Finding]:
    runs = efforts(ride)
    for zone, longest_s in _LONGEST_EFFORT_S.items():
        pct = starts_at(zone, ride.mode)
        if any(step.duration_s > longest_s and step.mid_pct >= pct for run in runs for step in run):
            message = "Nobody holds {pct}% or more for over {minutes} min. Break the effort up."
            yield finding("effort_length", message, pct=pct, minutes=longest_s / 60)


def load_target(ride: Ride, request: RideRequest) -> Iterator[Finding]:
    tss, intensity = request.tss, request.intensity_factor
    if tss is None and intensity is None:
        return
    load = ride_load(ride, request.thresholds)
    if tss is not None and abs(load.tss - tss) > max(2, _TSS_OFF_BY * tss):
        message = "The ride gives {tss} TSS, and {asked} were asked for."
        yield finding("tss_target", message, tss=load.tss, asked=tss)
    if (
        intensity is not None
        and abs(load.intensity_factor - intensity) > _INTENSITY_OFF_BY * intensity
    ):
        message = "The ride's IF is {intensity}, and {asked} was asked for."
        yield finding("intensity_target", message, intensity=load.intensity_factor, asked=intensity)


def finishable(ride: Ride, request: RideRequest) -> Iterator[Finding]:
    measured = request.thresholds.cp and request.thresholds.w_prime
    if (balance := _balance(ride, request)) < (
        _GROSS_BALANCE if measured else _GROSS_GUESSED_BALANCE
    ):
        message = "The ride needs {percent}% of the rider's W′. Ease the efforts or rest longer."
        yield finding("w_prime_exhausted", message, percent=round(100 * (1 - balance)))


def hard_to_finish(ride: Ride, request: RideRequest) -> Iterator[Finding]:
    if (balance := _balance(ride, request)) < 0:
        whose = "your" if request.thresholds.w_prime else "a typical"
        message = f"You may not finish every effort: the ride needs {{percent}}% of {whose} W′."
        yield finding("w_prime_low", message, percent=round(100 * (1 - balance)))


def mixed_zones(ride: Ride, request: RideRequest) -> Iterator[Finding]:
    if _LEAST_SHARE <= (share := _share(ride)) < _PLAIN_SHARE and not (
        request.openers or ride.kind
    ):
        message = "{percent}% of the work is in other zones."
        yield finding("mixed_zones", message, percent=round(100 * (1 - share)))


def leaves_zone(ride: Ride, request: RideRequest) -> Iterator[Finding]:
    low, high = band(ride.zone, ride.mode)
    steps = (step for block in ride.main for step in block.steps if low <= step.mid_pct < high)
    strays = (
        (step.from_pct < low and not ride.zone.is_easy)
        or step.to_pct > band(ride.zone, ride.mode, step.duration_s)[1]
        for step in steps
    )
    if not (ride.kind or request.outdoor) and any(strays):
        message = "Some targets reach outside the zone's {low}-{high}%."
        yield finding("leaves_zone", message, low=low, high=high)


def heart_rate_lags(ride: Ride, request: RideRequest) -> Iterator[Finding]:
    top_pct = starts_at(Zone.VO2MAX, ride.mode)
    jumps = ride.kind and any(step.mid_pct >= top_pct for step in _written_steps(ride))
    if ride.mode is Mode.HR and (jumps or ride.zone in Zone.VO2MAX.and_above):
        message = "Heart rate lags short efforts. Pace them by RPE, and do not chase the number."
        yield finding("heart_rate_lags", message)


def _share(ride: Ride) -> float:
    work = work_of(ride)
    return seconds_of(work.in_zone) / (seconds_of(work.in_zone + work.elsewhere) or 1)


def _balance(ride: Ride, request: RideRequest) -> float:
    return lowest_balance(ride.steps, request.thresholds) if ride.mode is Mode.POWER else 1


_STEP_RULES = (believable_intensity, usable_band, ramps, believable_cadence, plain_cues)
_RIDE_RULES = (
    as_requested,
    true_to_kind,
    time_budget,
    zone_share,
    stays_easy,
    effort_length,
    section_rules.section_length,
    section_rules.warmup_start,
    section_rules.warmup_build,
    section_rules.warmup_openers,
    section_rules.preparation,
    section_rules.hand_over,
    section_rules.cooldown_is_easy,
    section_rules.cooldown_descends,
    load_target,
    finishable,
)
_NOTE_RULES = (mixed_zones, leaves_zone, hard_to_finish, heart_rate_lags)
