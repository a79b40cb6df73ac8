"""Composes toward a TSS: first the dose, then the pace of the spare time, then the intensity."""

import math
from collections.abc import Iterator, Sequence
from functools import cache

from engine.athlete.vocabulary import Level, Mode
from engine.cycling.composer.dose import Cut
from engine.cycling.composer.drafts import draft
from engine.cycling.composer.easy_shapes import EASY_SHAPES, EASY_SPELLS, OPENERS
from engine.cycling.composer.recipes import fitting_cuts, recipe_of, recipes
from engine.cycling.composer.sections import room_s, with_brief_sections
from engine.cycling.composer.shapes import SHAPES, STEADY
from engine.cycling.composer.solver import TOLERANCE_TSS, closest, nearest
from engine.cycling.composer.targets import Targets
from engine.cycling.load import ride_load
from engine.cycling.prescription import PRESCRIPTIONS, SPARE_TIME_PCT, highest_pct, notch_pct
from engine.cycling.request import RideRequest
from engine.cycling.validator.excess_rules import (
    HIGHEST_LONG_SET_PCT,
    HIGHEST_SWEET_SPOT_PCT,
    LONG_SET_S,
)
from engine.cycling.workout import Recipe, Ride, seconds_of, singly
from engine.cycling.zones import Zone, band

_SHAPES_TO_TRY = 3
_WORST_MISFIT = 0.15
_SLOWEST_PCT = {Mode.POWER: 46, Mode.HR: 66}
_SPARE_TIME_RANGE_PCT = {Mode.POWER: (56, 72), Mode.HR: (76, 87)}


def tss_range(request: RideRequest, minutes: int) -> tuple[int, int]:
    """The loads of the lightest and the heaviest ride that the composer would write."""
    least = _extreme_tss(request, minutes, heaviest=False)
    most = _extreme_tss(with_brief_sections(request, minutes), minutes, heaviest=True)
    return min(least, most), max(least, most)


def _extreme_tss(request: RideRequest, minutes: int, *, heaviest: bool) -> int:
    ride = draft(_extreme(request, minutes, heaviest), request, minutes)
    return ride_load(ride, request.thresholds).tss


def _extreme(request: RideRequest, minutes: int, heaviest: bool) -> Recipe:
    if request.zone.is_easy:
        low, high = _easy_range(request)
        plain, light = _plain_shapes(request, minutes)[0], _plain_shapes(request, minutes)[-1]
        return Recipe(shape=plain, pct=high) if heaviest else Recipe(shape=light, pct=low)
    end = -1 if heaviest else 0
    recipe = recipe_of(STEADY, _doses(STEADY, request, minutes, any_dose=True)[end], request)
    spare_pct = _SPARE_TIME_RANGE_PCT[request.mode][end]
    return recipe.but(pct=_work_range(recipe, request)[end], spare_pct=spare_pct)


def landed_rides(
    request: RideRequest, minutes: int, tss: float, keeping: Recipe | None = None
) -> Iterator[Ride]:
    """Drafts within tolerance of the load: varied ones first, and plain ones as a last resort."""
    varied = [keeping] if keeping else recipes(request, minutes)[:_SHAPES_TO_TRY]
    if tss > _extreme_tss(request, minutes, heaviest=True) + 1:
        request = with_brief_sections(request, minutes)
        varied = varied if request.zone.is_easy else []
    lander, near = _Lander(request, minutes, tss), []
    for ride in lander.easy(varied) if request.zone.is_easy else lander.intervals(varied):
        if (off := abs(lander.ride_miss(ride))) <= 1:
            yield ride
        elif off <= TOLERANCE_TSS:
            near.append(ride)
    yield from near


class _Lander:
    """Going `gently` keeps to the level's doses and near the usual intensities."""

    def __init__(self, request: RideRequest, minutes: int, tss: float) -> None:
        self._request, self._minutes, self._tss = request, minutes, tss
        self._miss = cache(lambda recipe: self.ride_miss(self._draft(recipe)))

    def ride_miss(self, ride: Ride) -> float:
        return ride_load(ride, self._request.thresholds).tss - self._tss

    def easy(self, varied: list[Recipe]) -> Iterator[Ride]:
        low, high = _easy_range(self._request)
        margin = 1 if self._request.mode is Mode.HR else 3
        for recipe in varied:
            recipe = self._tuned(recipe, "pct", low + margin, high - margin)
            yield self._draft(recipe)
        for shape in _plain_shapes(self._request, self._minutes):
            recipe = self._tuned(varied[0].but(shape=shape), "pct", low, high)
            yield self._draft(recipe)
            if shape == STEADY:
                yield self._two_paces(recipe, low, high)
            else:
                yield nearest(self._draft(recipe), self._request, self._tss)

    def intervals(self, varied: list[Recipe]) -> Iterator[Ride]:
        for shape in dict.fromkeys([*(recipe.shape for recipe in varied), STEADY]):
            yield from self._dosed(shape, gently=True)
        yield from self._dosed(STEADY, gently=False)

    def _draft(self, recipe: Recipe) -> Ride:
        return draft(recipe, self._request, self._minutes)

    def _two_paces(self, recipe: Recipe, low: int, high: int) -> Ride:
        """Over many hours one point of pace is several TSS, so the pace changes part way."""
        ride, request = self._draft(recipe), self._request
        targets = Targets(request.zone, request.mode, request.outdoor)
        slow, fast = max(low, math.ceil(recipe.pct - 1)), min(high, math.floor(recipe.pct + 1))
        main_s = seconds_of(ride.main)

        def split(fast_s: int) -> Ride:
            steps = targets.step(main_s - fast_s, slow), targets.step(fast_s, fast)
            return ride.but(main=singly(*(step for step in steps if step.duration_s)))

        return split(closest(range(0, main_s + 1, 300), lambda s: self.ride_miss(split(s))))

    def _dosed(self, shape: str, *, gently: bool) -> Iterator[Ride]:
        request = self._request
        doses = _doses(shape, request, self._minutes, any_dose=not gently)
        if not doses:
            return
        best = closest(doses, lambda cut: self._miss(recipe_of(shape, cut, request)))
        neighbours = sorted(doses, key=lambda cut: abs(cut.work_s - best.work_s))[:4]
        for cut in [best] if gently else dict.fromkeys([*neighbours, doses[-1], doses[0]]):
            recipe = recipe_of(shape, cut, request)
            spare_range, work_range = self._limits(recipe, gently)
            recipe = self._tuned(recipe, "spare_pct", *spare_range)
            yield self._draft(self._tuned(recipe, "pct", *work_range))

    def _limits(self, recipe: Recipe, gently: bool) -> tuple[tuple[float, float], ...]:
        mode, (low, high) = self._request.mode, _work_range(recipe, self._request)
        if not gently:
            return _SPARE_TIME_RANGE_PCT[mode], (low, high)
        spare, reach = SPARE_TIME_PCT[mode], 4 if mode is Mode.POWER else 1
        notch = notch_pct(self._request.zone, mode)
        work = max(low, recipe.pct - notch), min(high, recipe.pct + notch)
        return (spare - reach, spare + reach), work

    def _tuned(self, recipe: Recipe, field: str, low: float, high: float) -> Recipe:
        """One number changed, by whole points if they will do and by half points if not."""

        def miss(pct: float) -> float:
            return self._miss(recipe.but(**{field: pct}))

        best = recipe
        for per_point, near_enough in ((1, 0.5), (2, 1)):
            if abs(self._miss(best)) <= near_enough:
                break
            steps = range(round(low * per_point), round(high * per_point) + 1)
            pcts, is_light = [n / per_point for n in steps], self._miss(recipe) < 0
            end = pcts[-1] if is_light else pcts[0]
            is_out_of_reach = miss(end) < 0 if is_light else miss(end) > 0
            tuned = recipe.but(**{field: end if is_out_of_reach else closest(pcts, miss)})
            best = min(best, tuned, key=lambda each: abs(self._miss(each)))
        return best


def _doses(shape: str, request: RideRequest, minutes: int, *, any_dose: bool) -> Sequence[Cut]:
    """The cut that suits best for each amount of work, from least to most."""
    fitting = fitting_cuts(shape, request, minutes, any_dose=any_dose)
    if not any_dose:
        fitting = [cut for cut in fitting if cut.misfit <= _WORST_MISFIT]
    if not fitting:
        return []
    if request.work_minutes:
        aim_s = request.work_minutes * 60
        nearest_s = min(abs(cut.work_s - aim_s) for cut in fitting) if any_dose else 0
        fitting = [c for c in fitting if abs(c.work_s - aim_s) <= max(0.1 * aim_s, nearest_s)]
    else:  # a token interval in an easy ride would not be the ride that was asked for
        dose = PRESCRIPTIONS[request.zone].dose(Level.BEGINNER if any_dose else request.level)
        least_s = min(dose.least_minutes * 60, 0.5 * fitting[-1].work_s)
        fitting = [cut for cut in fitting if cut.work_s >= least_s]
    return list({cut.work_s: cut for cut in reversed(fitting)}.values())[::-1]


def _work_range(recipe: Recipe, request: RideRequest) -> tuple[int, int]:
    effort_s = SHAPES[recipe.shape].effort_s(recipe.reps, recipe.rep_s)
    highest = highest_pct(request.zone, request.mode, effort_s, request.level)
    if request.mode is Mode.POWER and request.zone is Zone.SWEET_SPOT:
        highest = min(highest, HIGHEST_SWEET_SPOT_PCT)
    elif request.mode is Mode.POWER and recipe.reps * recipe.rep_s >= LONG_SET_S:
        highest = highest if request.zone is Zone.VO2MAX else min(highest, HIGHEST_LONG_SET_PCT)
    return band(request.zone, request.mode)[0] + 1, highest


def _easy_range(request: RideRequest) -> tuple[int, int]:
    low, high = band(request.zone, request.mode)
    return max(low + 1, _SLOWEST_PCT[request.mode]), high - 1


def _plain_shapes(request: RideRequest, minutes: int) -> list[str]:
    if request.openers:
        return [OPENERS]
    fits = room_s(request, minutes) >= EASY_SHAPES[EASY_SPELLS].shortest_s
    return [STEADY, EASY_SPELLS] if fits and request.zone is Zone.ENDURANCE else [STEADY]
