"""A ride whose main set the rider spelt out: "2x20 at 95% with 5 min rest", or "over-unders"."""

import math
from collections.abc import Iterator

from engine.athlete.vocabulary import Level, Mode
from engine.cycling.composer.compose import compose
from engine.cycling.composer.dose import cuts, usual_work_s
from engine.cycling.composer.drafts import around, draft
from engine.cycling.composer.easy_shapes import EASY_SHAPES, touch_shape
from engine.cycling.composer.feasibility import settle, settled_minutes
from engine.cycling.composer.grouping import SET_REST_S, in_sets, swinging, with_rests_at
from engine.cycling.composer.sections import room_s
from engine.cycling.composer.shapes import (
    BIG_GEAR_SHAPES,
    SHAPES,
    STEADY,
    interval_blocks,
    recipe_name,
)
from engine.cycling.composer.solver import TOLERANCE_TSS, solve
from engine.cycling.composer.targets import Targets
from engine.cycling.efforts import rests_s, work_of
from engine.cycling.load import ride_load
from engine.cycling.prescription import (
    LONGEST_RIDE_MINUTES,
    PRESCRIPTIONS,
    SPARE_TIME_PCT,
    usual_pct,
)
from engine.cycling.request import ImpossibleRideError, RideRequest, refusal
from engine.cycling.validator.rules import validate
from engine.cycling.workout import Block, Recipe, Ride, seconds_of
from engine.cycling.zones import LOWEST_PCT, Zone, band
from engine.language.rides.reading import Detail, MainSet, Reading, Style

_SEEDS_TO_TRY = 32
_MOST_REPEATS = 60
_SHORTEST_STEP_S = 5
_SHORTEST_STYLED_S = 120
_SECTIONS_MINUTES = 20
_CADENCE_HALF_WIDTH_RPM = 5
_SHAPES = {
    Style.OVER_UNDERS: ("over_unders", "long_over_unders", "criss_cross"),
    Style.MICRO_INTERVALS: ("30_30", "30_15", "40_20", "20_40"),
    Style.HIGH_CADENCE: ("high_cadence", "leg_speed", "spin_ups"),
    Style.LOW_CADENCE: BIG_GEAR_SHAPES,
}


class Layout(MainSet):
    effort_s: int | None = None
    rest_s: int | None = None
    set_rest_s: int | None = None
    every_s: int | None = None

    def unmet_by(self, ride: Ride) -> Iterator[Detail]:
        recipe = ride.recipe or Recipe(shape=STEADY, pct=0)
        if not _has_style(self, recipe.shape):
            yield Detail.STYLE
        efforts = self.repeats and self.repeats * (self.sets or 1)
        if efforts not in (None, recipe.reps) or self.effort_s not in (None, recipe.rep_s):
            yield Detail.INTERVALS
        spaced = self.every_s in (None, recipe.rep_s + recipe.rest_s)
        rested = self.rest_s in (None, recipe.rest_s) and self.set_rest_s in (None, *rests_s(ride))
        if not (spaced and rested):
            yield Detail.REST
        ridden = [step.mid_pct for block in ride.main for step in block.steps]
        asked = [pct for pct in (self.pct, self.low_pct) if pct is not None]
        if any(all(abs(pct - got) > 1 for got in (recipe.pct, *ridden)) for pct in asked):
            yield Detail.INTENSITY
        if self.touch and recipe.shape != touch_shape(self.touch):
            yield Detail.TOUCH


def layout_of(reading: Reading, request: RideRequest) -> tuple[Layout | None, list[Detail]]:
    """What the reading spells out, if anything, and the details that cannot be used."""
    unused, pct = [reading.unused] if reading.unused else [], reading.pct
    for detail, mode, amount, threshold in (
        (Detail.WATTS, Mode.POWER, reading.watts, request.thresholds.ftp),
        (Detail.PULSE, Mode.HR, reading.bpm, request.thresholds.lthr),
    ):
        if amount is not None and threshold and mode is request.mode:
            pct = pct or 100 * amount / threshold
            unused += [Detail.INTENSITY] * (abs(pct - 100 * amount / threshold) > 1)
        elif amount is not None:
            unused.append(detail)
    effort_minutes = reading.effort_minutes
    if reading.repeats and reading.work_minutes:
        effort_minutes = reading.work_minutes / reading.repeats
    layout = Layout(
        **reading.model_dump(include=set(MainSet.model_fields) - {"pct"}),
        effort_s=_seconds(effort_minutes),
        rest_s=_seconds(reading.rest_minutes),
        set_rest_s=_seconds(reading.set_rest_minutes),
        every_s=_seconds(reading.every_minutes),
        pct=pct,
    )
    return None if layout == Layout() else layout, unused


def _seconds(minutes: float | None) -> int | None:
    return None if minutes is None else round(minutes * 60)


def sized(layout: Layout, request: RideRequest) -> RideRequest:
    """The request with a length that holds the intervals, where it states none."""
    efforts = math.prod(n for n in (layout.repeats, layout.sets) if n is not None)
    work_s = efforts * ((layout.effort_s or 0) + (layout.rest_s or 0))
    if max(work_s, layout.set_rest_s or 0, layout.every_s or 0) > LONGEST_RIDE_MINUTES * 30:
        message = "Intervals and their rests can last {most} min in all."
        raise refusal("intervals_too_long", message, most=LONGEST_RIDE_MINUTES // 2)
    lengths_s = (layout.effort_s, layout.rest_s, layout.set_rest_s, layout.every_s)
    too_short = any(s is not None and s < _SHORTEST_STEP_S for s in lengths_s)
    if too_short or not 1 <= efforts <= _MOST_REPEATS:
        message = "A ride holds 1 to {most} intervals, and no step is under {least} s."
        raise refusal("intervals_too_small", message, most=_MOST_REPEATS, least=_SHORTEST_STEP_S)
    if not (layout.repeats and layout.effort_s):
        return request
    request = request.but(work_minutes=None)  # The rider's own intervals know no usual dose.
    if request.minutes or request.zone.is_easy:
        return request
    recipe = _in_full(layout, request, layout.repeats, layout.effort_s)
    span_s = seconds_of(_blocks(layout, recipe, request))
    minutes = math.ceil((span_s / 60 + _SECTIONS_MINUTES) / 5) * 5
    if request.warmup_minutes and request.cooldown_minutes:
        minutes = math.ceil(span_s / 60) + request.warmup_minutes + request.cooldown_minutes
    while room_s(request, minutes) < span_s and minutes < LONGEST_RIDE_MINUTES:
        minutes += 5
    if request.tss:  # The load may need more time than the intervals do.
        minutes = max(minutes, settled_minutes(request))
    return request.but(minutes=min(minutes, request.max_minutes or minutes))


def dictated(layout: Layout, request: RideRequest) -> Ride:
    """A validated ride. `Layout.unmet_by` tells what the zone, level or time had no room for."""
    ride = compose(request) if request.follows else _first_ride(layout, settle(request))
    if layout.max_tss is not None and ride_load(ride, request.thresholds).tss > layout.max_tss:
        lighter = request.but(tss=layout.max_tss - TOLERANCE_TSS, intensity_factor=None)
        ride = ride if request.follows else _first_ride(layout, settle(lighter))
    if layout.cadence_rpm is not None:
        ride = _at_cadence(ride, layout.cadence_rpm)
    verdict = validate(ride, request.but(minutes=ride.duration_s // 60))
    if verdict.errors:
        raise ImpossibleRideError(verdict.errors[0])
    return ride.but(notes=tuple(note.message for note in verdict.notes))


def _first_ride(layout: Layout, request: RideRequest) -> Ride:
    counted = layout.style is None and (layout.repeats or layout.rest_s or layout.every_s)
    if not request.zone.is_easy and (layout.effort_s or layout.low_pct or counted):
        return _in_equal_intervals(layout, request)
    ride, minutes = _styled(layout.but(touch=None), request), settled_minutes(request)
    if (recipe := ride.recipe) is None:
        return ride
    if layout.touch and request.zone is Zone.ENDURANCE and not request.openers:
        shape = touch_shape(layout.touch)
        if shape in EASY_SHAPES and EASY_SHAPES[shape].shortest_s <= room_s(request, minutes):
            recipe = recipe.but(shape=shape)
    if request.tss is None:
        recipe = recipe.but(pct=_pct(layout, request) or recipe.pct)
    return ride if recipe == ride.recipe else solve(draft(recipe, request, minutes), request)


def _styled(layout: Layout, request: RideRequest) -> Ride:
    """The composed ride that meets most of the layout. One pace or cadence asks for a plain one."""
    if layout.style is None and (layout.pct or layout.cadence_rpm):
        layout = layout.but(style=Style.STEADY)
    seeds = range(request.seed, request.seed + _SEEDS_TO_TRY)
    best, shortfall = compose(request), math.inf
    for ride in (compose(request.but(seed=seed, recent=())) for seed in seeds):
        unmet = list(layout.but(pct=None).unmet_by(ride))
        if not unmet:
            return ride
        if Detail.STYLE not in unmet and len(unmet) < shortfall:
            best, shortfall = ride, len(unmet)
    return best


def _in_equal_intervals(layout: Layout, request: RideRequest) -> Ride:
    """With the rests asked for; otherwise the usual ones or, if time is short, the least."""
    minutes = settled_minutes(request)
    recipe = _in_full(layout, request, *_count_and_length(layout, request, minutes))
    try:
        ride = _draft(layout, recipe, request, minutes)
    except ImpossibleRideError:
        shortest_s = PRESCRIPTIONS[request.zone].rests_after(recipe.rep_s)[1]
        recipe = recipe if layout.rest_s or layout.every_s else recipe.but(rest_s=shortest_s)
        ride = _draft(layout, recipe, request, minutes)
    solved = solve(ride, request)
    return solved if solved == ride else solved.but(recipe=_with_solved_pct(solved, ride))


def _draft(layout: Layout, recipe: Recipe, request: RideRequest, minutes: int) -> Ride:
    name, sets = recipe_name(recipe, request.zone), layout.sets or 1
    name = name.replace(f" {recipe.reps}×", f" {sets}×{recipe.reps}×") if sets > 1 else name
    ride = around(_blocks(layout, recipe, request), name, request, minutes)
    return ride.but(recipe=recipe.but(reps=recipe.reps * sets))


def _blocks(layout: Layout, recipe: Recipe, request: RideRequest) -> tuple[Block, ...]:
    targets = Targets(request.zone, request.mode)
    blocks = interval_blocks(recipe, targets)
    low = layout.low_pct or (layout.every_s and SPARE_TIME_PCT[request.mode])
    if low and layout.pct and recipe.shape in _SHAPES[Style.OVER_UNDERS]:
        blocks = swinging(blocks, low, layout.pct, targets)
    elif low and LOWEST_PCT[request.mode] < low < band(Zone.TEMPO, request.mode)[0]:
        blocks = with_rests_at(blocks, low, targets)
    rest_s = layout.set_rest_s or max(SET_REST_S, 2 * recipe.rest_s)
    return in_sets(blocks, layout.sets, rest_s, targets) if layout.sets else blocks


def _with_solved_pct(solved: Ride, before: Ride) -> Recipe | None:
    shift = work_of(solved).in_zone[0].mid_pct - work_of(before).in_zone[0].mid_pct
    return before.recipe and before.recipe.but(pct=before.recipe.pct + shift)


def _count_and_length(layout: Layout, request: RideRequest, minutes: int) -> tuple[int, int]:
    """What the rider left open comes nearest to the usual time in zone."""
    if layout.repeats and layout.effort_s:
        return layout.repeats, layout.effort_s
    prescription = PRESCRIPTIONS[request.zone]
    if layout.every_s:
        rep_s = layout.effort_s or prescription.dose(request.level).shortest_rep_s
        return layout.repeats or max(
            1, (room_s(request, minutes) - rep_s) // layout.every_s + 1
        ), rep_s
    aim_s = (request.work_minutes or 0) * 60 or usual_work_s(request, minutes)
    suiting = {cut.rep_s for cut in cuts(STEADY, request.zone, request.level)}

    def cost(option: tuple[int, int]) -> tuple[float, float]:
        reps, rep_s = option
        rest_s = layout.rest_s or prescription.rests_after(rep_s)[1]
        over_s = reps * rep_s + (reps - 1) * rest_s - room_s(request, minutes)
        unsuited = rep_s not in suiting or rep_s < prescription.dose(request.level).shortest_rep_s
        return max(0, over_s), abs(reps * rep_s / aim_s - 1) + 0.15 * unsuited

    counts = [layout.repeats] if layout.repeats else range(2, 13)
    lengths_s = [layout.effort_s] if layout.effort_s else prescription.rep_lengths_s
    return min(((reps, rep_s) for reps in counts for rep_s in lengths_s), key=cost)


def _in_full(layout: Layout, request: RideRequest, reps: int, rep_s: int) -> Recipe:
    name = next(
        (
            name
            for name, shape in SHAPES.items()
            if layout.style and _has_style(layout, name) and rep_s % shape.cycle_s == 0
            if shape.suits(request.zone, request.mode, Level.ELITE)
            if rep_s >= _SHORTEST_STYLED_S
            if set(shape.lengths_s(reps, rep_s)) == {rep_s}
        ),
        STEADY,
    )
    effort_s = SHAPES[name].effort_s(reps, rep_s)
    # A strong rider's higher power counts on the usual rests.
    level = Level.INTERMEDIATE if layout.rest_s or layout.every_s else request.level
    pct = _pct(layout, request) or usual_pct(request.zone, request.mode, effort_s, level)
    rest_s = layout.rest_s or PRESCRIPTIONS[request.zone].rests_after(rep_s)[0]
    if layout.every_s and layout.every_s > rep_s and not layout.rest_s:
        rest_s = layout.every_s - rep_s
    return Recipe(shape=name, pct=pct, reps=reps, rep_s=rep_s, rest_s=rest_s)


def _pct(layout: Layout, request: RideRequest) -> int | None:
    """The intensity asked for, if the zone holds it."""
    low, high = band(request.zone, request.mode)
    low = max(low, LOWEST_PCT[request.mode])
    if layout.pct is None or not low <= layout.pct <= high:
        return None
    return min(max(round(layout.pct), low + 1), high - 1)


def _has_style(layout: Layout, shape: str) -> bool:
    def is_of(style: Style) -> bool:
        return shape in _SHAPES.get(style, (style,))

    wanted = layout.style is None or is_of(layout.style)
    return wanted and not (layout.unwanted_style and is_of(layout.unwanted_style))


def _at_cadence(ride: Ride, rpm: int) -> Ride:
    cadence = (rpm - _CADENCE_HALF_WIDTH_RPM, rpm + _CADENCE_HALF_WIDTH_RPM)
    work = set(work_of(ride).in_zone)
    main = (
        block.but(steps=tuple(s.but(cadence_rpm=cadence) if s in work else s for s in block.steps))
        for block in ride.main
    )
    return ride.but(main=tuple(main))
