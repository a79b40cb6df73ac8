"""Candidates for the next step after a ride: more work first, then less rest, intensity last."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from engine.athlete.vocabulary import Level, Mode
from engine.cycling.composer.dose import (
    MOST_EFFORT_GROWTH,
    cut_of,
    cuts,
    overdoes_a_drill,
    rep_lengths_s,
    work_seconds,
)
from engine.cycling.composer.drafts import around, draft
from engine.cycling.composer.easy_shapes import EASY_SHAPES
from engine.cycling.composer.harder import LARGEST_WORK_STEP, changes, mean_effort_s, step_faults
from engine.cycling.composer.recipes import recipe_of
from engine.cycling.composer.sections import room_s
from engine.cycling.composer.shapes import SHAPES, STEADY, set_name, zone_title
from engine.cycling.composer.solver import moved
from engine.cycling.efforts import efforts, intervals_of, is_work, mean_pct, work_of
from engine.cycling.prescription import PRESCRIPTIONS, highest_pct, notch_pct, usual_pct
from engine.cycling.request import ImpossibleRideError, RideRequest
from engine.cycling.workout import Block, Recipe, Ride, Step, seconds_of, unrolled
from engine.cycling.zones import Zone, band

_SMALLEST_WORK_STEP, _USUAL_WORK_STEP, _BIGGEST_WORK_STEP = 1.05, 1.15, 1.25
_ALWAYS_A_FAIR_STEP_S = 720
_LONGER_EFFORT = 1.1
_ORDER = ("time_in_zone", "recovery", "longer_efforts", "intensity")
_HARDER_SHAPES = (("over_unders", "long_over_unders", "criss_cross"), ("hard_start", "surges"))
_SETTLES_PCT = 2  # after a hard start, below the recipe's power
_HIGHEST_EASY_PCT = {Mode.POWER: 70, Mode.HR: 85}
_HIGHEST_TEMPO_PCT = 82  # any more would make it a hard day
_BEGINNERS_HIGHEST_SWEET_SPOT_PCT = 90


class CeilingError(ImpossibleRideError):
    """There is no next step within the time, or within what suits the level and the rider.

    Intensity is then as high as it is ever prescribed, so a rider who copes needs a new FTP.
    """


def next_steps(before: Ride, request: RideRequest, minutes: int) -> list[Ride]:
    """Drafts that are one variable harder, the one that a coach would pick first."""
    if (before.zone, before.mode) != (request.zone, request.mode):
        return []
    if before.zone.is_easy:
        drafts = _easy_steps(before, request, minutes)
    elif before.recipe:
        drafts = _recipe_steps(before.recipe, request, minutes)
    else:
        drafts = _edited_steps(before, request, minutes)
    done_s = work_seconds(before)
    aim_s = request.work_minutes * 60 if request.work_minutes else done_s * _USUAL_WORK_STEP

    def variable(ride: Ride) -> str:
        return changes(before, ride)[0][0].rule

    def preference(ride: Ride) -> tuple[int, bool, float, int]:
        old, new = before.recipe, ride.recipe
        regrouped = bool(old and new and old.reps != new.reps and old.rep_s != new.rep_s)
        off_s = abs(work_seconds(ride) - aim_s)
        return _ORDER.index(variable(ride)), regrouped, off_s, new.rep_s if new else 0

    def suits(work_s: int) -> bool:
        """More work must be enough to notice, no leap, and within the level's ceiling."""
        if request.zone.is_easy or work_s <= 1.02 * done_s:
            return True
        most_s = _most_s(request)
        if not request.work_minutes:
            most_s = min(most_s, max(_BIGGEST_WORK_STEP * done_s, done_s + _ALWAYS_A_FAIR_STEP_S))
        return _SMALLEST_WORK_STEP * done_s <= work_s <= most_s

    sound = (ride for ride in drafts if suits(work_seconds(ride)) and not step_faults(before, ride))
    steps = sorted(sound, key=preference)
    return [s for s in steps if not (request.same_rests and variable(s) == "recovery")]


def plain_steps(before: Ride, request: RideRequest) -> Iterator[Ride]:
    """More work in the same shape, at the pace and rests that suit the new efforts, least first.

    Such a step changes more than one variable: 3×4:30 at 112% becomes 3×5 at 110%.
    """
    if not (recipe := before.recipe) or before.kind or before.zone.is_easy:
        return
    minutes, done_s = request.minutes or 0, _efforts_s(before)
    notch, shape = notch_pct(request.zone, request.mode), SHAPES[recipe.shape]
    most_s = min(LARGEST_WORK_STEP * done_s, _most_s(request))
    more = {(r.reps, r.rep_s) for r in _harder_recipes(recipe, request.zone, notch)}
    for cut in cuts(recipe.shape, request.zone, _level_above(request.level)):
        is_a_step = _SMALLEST_WORK_STEP * done_s <= cut.work_s <= most_s
        if not is_a_step or (cut.reps, cut.rep_s) not in more or cut.rep_s < recipe.rep_s:
            continue
        if cut.span_s > room_s(request, minutes) or overdoes_a_drill(recipe.shape, cut, request):
            continue
        pct = min(recipe.pct, recipe_of(recipe.shape, cut, request).pct)
        is_longer = shape.effort_s(cut.reps, cut.rep_s) > shape.effort_s(recipe.reps, recipe.rep_s)
        if recipe.pct - pct <= (2 * notch if is_longer else 0):
            step = recipe.but(pct=pct, reps=cut.reps, rep_s=cut.rep_s, rest_s=cut.rest_s)
            yield draft(step, request, minutes)
            if shape.on_off_s:  # a longer set is as a longer effort
                yield draft(step.but(pct=pct - notch), request, minutes)


def consolidations(before: Ride, request: RideRequest) -> Iterator[Ride]:
    """Even efforts that hold more work, or as much in longer pieces, the smallest step first.

    They keep the power if the rider can, and give up a notch at most: 14-12-10 becomes 2×18.
    """
    minutes, done_s, was_s = request.minutes or 0, _efforts_s(before), mean_effort_s(before)
    was_pct = round(mean_pct(work_of(before).in_zone))
    longest_s = MOST_EFFORT_GROWTH * max(map(seconds_of, efforts(before)), default=was_s)
    most_s = min(LARGEST_WORK_STEP * done_s, max(done_s, _most_s(request)))
    for cut in cuts(STEADY, request.zone, _level_above(request.level)):
        is_more = cut.work_s >= _SMALLEST_WORK_STEP * done_s
        is_longer = cut.rep_s > _LONGER_EFFORT * was_s
        is_near = done_s <= cut.work_s <= most_s and cut.rep_s <= longest_s
        if is_near and (is_more or is_longer) and cut.span_s <= room_s(request, minutes):
            top_pct = min(was_pct, _top_pct(request, cut.rep_s))
            if is_longer and request.zone is Zone.ANAEROBIC:  # its power falls fast with length
                usual = usual_pct(request.zone, request.mode, cut.rep_s, request.level)
                top_pct = min(top_pct, usual)
            lowest_pct = was_pct - notch_pct(request.zone, request.mode) * is_longer
            for pct in range(top_pct, lowest_pct - 1, -1):
                yield draft(recipe_of(STEADY, cut, request).but(pct=pct), request, minutes)


def harder_shapes(before: Ride, request: RideRequest) -> Iterator[Ride]:
    """The same efforts with changes of pace in them, for when they can grow no longer."""
    recipe, zone = before.recipe, request.zone
    is_spared = request.plain or request.gentle or request.level is Level.BEGINNER
    if not recipe or before.kind or is_spared or request.outdoor or SHAPES[recipe.shape].on_off_s:
        return
    done = next((n for n, names in enumerate(_HARDER_SHAPES, 1) if recipe.shape in names), 0)
    is_even = len(set(SHAPES[recipe.shape].lengths_s(recipe.reps, recipe.rep_s))) == 1
    pct = min(recipe.pct, usual_pct(zone, request.mode, recipe.rep_s, request.level))
    for name in chain.from_iterable(_HARDER_SHAPES[done:] if is_even else ()):
        shape = SHAPES[name]
        fits = recipe.rep_s in rep_lengths_s(shape, zone) and recipe.reps in shape.reps
        if fits and shape.suits(zone, request.mode, request.level):
            with suppress(ImpossibleRideError):
                step = recipe.but(shape=name, pct=pct + _SETTLES_PCT * (name == "hard_start"))
                yield draft(step, request, request.minutes or 0)


def _efforts_s(ride: Ride) -> int:
    """With the surges that leave its zone, as a cut counts them."""
    return sum(map(seconds_of, efforts(ride)))


def _most_s(request: RideRequest) -> float:
    return PRESCRIPTIONS[request.zone].dose(request.level).most_minutes * 60


def easy_recipe(ride: Ride, request: RideRequest, minutes: int) -> Recipe:
    """The recipe that carries an easy ride's shape and pace to another length."""
    low, high = band(ride.zone, ride.mode)
    pct = min(max(round(mean_pct(work_of(ride).in_zone)), low + 1), high - 1)
    recipe = ride.recipe or Recipe(shape=STEADY, pct=pct)
    fits = EASY_SHAPES[recipe.shape].shortest_s <= room_s(request, minutes)
    return recipe if fits else recipe.but(shape=STEADY)


def _easy_steps(before: Ride, request: RideRequest, minutes: int) -> Iterator[Ride]:
    recipe = easy_recipe(before, request, minutes)
    yield draft(recipe, request, minutes)
    faster = recipe.pct + notch_pct(request.zone, request.mode)
    if request.zone is Zone.ENDURANCE and faster <= _HIGHEST_EASY_PCT[request.mode]:
        yield draft(recipe.but(pct=faster), request, minutes)


def _recipe_steps(recipe: Recipe, request: RideRequest, minutes: int) -> Iterator[Ride]:
    zone, shape, notch = request.zone, SHAPES[recipe.shape], notch_pct(request.zone, request.mode)
    for harder in _harder_recipes(recipe, zone, notch):
        cut = cut_of(recipe.shape, zone, request.level, harder.reps, harder.rep_s, harder.rest_s)
        if not cut or cut.span_s > room_s(request, minutes):
            continue
        if overdoes_a_drill(recipe.shape, cut, request):
            continue
        effort_s = shape.effort_s(harder.reps, harder.rep_s)
        top_pct = _top_pct(request, effort_s)
        if harder.rep_s > recipe.rep_s and zone not in (Zone.TEMPO, Zone.SWEET_SPOT):
            top_pct = min(top_pct, usual_pct(zone, request.mode, effort_s, request.level) + notch)
        if effort_s <= _longest_effort_s(request) and harder.pct <= top_pct:
            yield draft(harder, request, minutes)


def _harder_recipes(recipe: Recipe, zone: Zone, notch: int) -> Iterator[Recipe]:
    total_s = recipe.reps * recipe.rep_s
    for reps in range(max(1, recipe.reps // 2), recipe.reps + 2):
        for rep_s in rep_lengths_s(SHAPES[recipe.shape], zone):
            close = reps >= recipe.reps - 1 and total_s < reps * rep_s <= 1.5 * total_s
            is_regrouped = reps < recipe.reps and reps * rep_s == total_s
            longer = recipe.but(reps=reps, rep_s=rep_s)
            if (close or is_regrouped) and not _is_a_leap(recipe, longer, zone):
                yield longer
    yield recipe.but(rest_s=recipe.rest_s - 60)
    if recipe.rest_s <= 210:
        yield recipe.but(rest_s=recipe.rest_s - 30)
    yield recipe.but(pct=recipe.pct + notch)


def _is_a_leap(before: Recipe, after: Recipe, zone: Zone) -> bool:
    """A step keeps its rests, so from threshold up they must suit fewer and longer efforts."""
    if SHAPES[after.shape].on_off_s:
        return False
    is_rushed = after.rest_s < PRESCRIPTIONS[zone].rests_after(after.rep_s)[0]
    return after.rep_s > MOST_EFFORT_GROWTH * before.rep_s or (
        is_rushed and after.reps < before.reps and zone in Zone.THRESHOLD.and_above
    )


def _longest_effort_s(request: RideRequest) -> int:
    """A progression may reach the intervals of the level above."""
    return PRESCRIPTIONS[request.zone].dose(_level_above(request.level)).longest_rep_s


def _level_above(level: Level) -> Level:
    levels = list(Level)
    return levels[min(levels.index(level) + 1, len(levels) - 1)]


def _top_pct(request: RideRequest, effort_s: int) -> int:
    zone, mode, level = request.zone, request.mode, request.level
    two_notches_up = usual_pct(zone, mode, effort_s, level) + 2 * notch_pct(zone, mode)
    top_pct = min(two_notches_up, highest_pct(zone, mode, effort_s, level))
    if mode is Mode.POWER and zone is Zone.TEMPO:
        return min(top_pct, _HIGHEST_TEMPO_PCT)
    if mode is Mode.POWER and (zone, level) == (Zone.SWEET_SPOT, Level.BEGINNER):
        return min(top_pct, _BEGINNERS_HIGHEST_SWEET_SPOT_PCT)
    return top_pct


def _edited_steps(before: Ride, request: RideRequest, minutes: int) -> Iterator[Ride]:
    """For a ride from another designer, edit its own intervals."""
    longest_s = max(map(seconds_of, efforts(before)), default=0)
    was_pct = mean_pct(work_of(before).in_zone)
    for intervals in _edits(before):
        with suppress(ImpossibleRideError):
            ride = around(intervals, before.name, request, minutes)
            lengths_s = [seconds_of(effort) for effort in efforts(ride)]
            pct = mean_pct(work_of(ride).in_zone)
            too_long = max(lengths_s) > max(longest_s, _longest_effort_s(request))
            if not too_long and pct <= max(was_pct + 0.5, _top_pct(request, max(lengths_s))):
                listable = len(lengths_s) <= 7 or len(set(lengths_s)) == 1
                summary = f"{zone_title(ride.zone)} {len(lengths_s)} efforts"
                yield ride.but(name=set_name(ride.zone, lengths_s) if listable else summary)


def _edits(ride: Ride) -> Iterator[tuple[Block, ...]]:
    blocks, in_zone = intervals_of(ride), set(work_of(ride).in_zone)
    if not in_zone:
        return
    rests = [step for step in unrolled(blocks) if not is_work(step, ride.zone, ride.mode)]

    def swap(new: dict[Step, Step]) -> tuple[Block, ...]:
        return tuple(b.but(steps=tuple(new.get(step, step) for step in b.steps)) for b in blocks)

    yield tuple(block.but(times=block.times + (block.times > 1)) for block in blocks)
    if rests and is_work(blocks[-1].steps[-1], ride.zone, ride.mode):
        yield (*blocks, Block(steps=(rests[-1], *efforts(ride)[-1])))
    longest_s = max(step.duration_s for step in in_zone)
    lengthened = {step for step in in_zone if step.duration_s > longest_s / 2}
    unit_s = 60 if longest_s >= 300 else 30 if longest_s >= 90 else 5
    for more_s in (unit_s, 2 * unit_s, 3 * unit_s):
        yield swap({step: step.but(duration_s=step.duration_s + more_s) for step in lengthened})
    rest_s = max((step.duration_s for step in rests), default=0)
    shorter_s = rest_s - (60 if rest_s > 180 else 30)
    if shorter_s >= PRESCRIPTIONS[ride.zone].rests_after(max(map(seconds_of, efforts(ride))))[1]:
        yield swap({step: step.but(duration_s=min(step.duration_s, shorter_s)) for step in rests})
    yield swap({step: moved(step, notch_pct(ride.zone, ride.mode), ride) for step in in_zone})
