"""Composes toward a TSS: first the dose, then the pace of the spare time, then the intensity."""

from collections.abc import Iterator, Sequence
from functools import cache

from engine.athlete.vocabulary import Mode
from engine.cycling.dose import Cut
from engine.cycling.drafts import draft
from engine.cycling.easy_shapes import EASY_SHAPES, EASY_SPELLS, OPENERS
from engine.cycling.load import ride_load
from engine.cycling.prescription import PRESCRIPTIONS, SPARE_TIME_PCT, highest_pct, notch_pct
from engine.cycling.recipes import fitting_cuts, recipe_of, recipes
from engine.cycling.request import RideRequest
from engine.cycling.sections import room_s
from engine.cycling.shapes import SHAPES, STEADY
from engine.cycling.solver import TOLERANCE_TSS, closest, nearest
from engine.cycling.workout import Recipe, Ride
from engine.cycling.zones import LOWEST_PCT, Zone, band

_SHAPES_TO_TRY = 3
_SPARE_TIME_RANGE_PCT = {Mode.POWER: (56, 72), Mode.HR: (76, 87)}


def tss_range(request: RideRequest, minutes: int) -> tuple[int, int]:
    """The loads of the lightest and the heaviest ride that the composer would write."""
    if request.zone.is_easy:
        low, high = _easy_range(request)
        plain, light = _plain_shapes(request, minutes)[0], _plain_shapes(request, minutes)[-1]
        extremes = Recipe(shape=light, pct=low), Recipe(shape=plain, pct=high)
    else:
        doses = _doses(STEADY, request, minutes, any_dose=True)
        lightest, heaviest = (recipe_of(STEADY, cut, request) for cut in (doses[0], doses[-1]))
        slowest, fastest = _SPARE_TIME_RANGE_PCT[request.mode]
        extremes = (
            lightest.but(pct=_work_range(lightest, request)[0], spare_pct=slowest),
            heaviest.but(pct=_work_range(heaviest, request)[1], spare_pct=fastest),
        )
    loads = [ride_load(draft(r, request, minutes), request.thresholds).tss for r in extremes]
    return min(loads), max(loads)


def landed_rides(
    request: RideRequest, minutes: int, tss: float, keeping: Recipe | None = None
) -> Iterator[Ride]:
    """Drafts within tolerance of the load: varied ones first, and plain ones as a last resort."""
    lander = _Lander(request, minutes, tss)
    varied = [keeping] if keeping else recipes(request, minutes)[:_SHAPES_TO_TRY]
    if request.zone.is_easy:
        plain = [varied[0].but(shape=shape) for shape in _plain_shapes(request, minutes)]
        rides = (lander.easy(r, gently=r in varied and r not in plain) for r in varied + plain)
    else:
        tries = [(recipe.shape, True) for recipe in varied] + [(STEADY, True), (STEADY, False)]
        rides = (ride for shape, gently in tries for ride in lander.intervals(shape, gently))
    return (r for r in rides if abs(ride_load(r, request.thresholds).tss - tss) <= TOLERANCE_TSS)


class _Lander:
    """Going `gently` keeps to the level's doses and near the usual intensities."""

    def __init__(self, request: RideRequest, minutes: int, tss: float) -> None:
        self._request, self._minutes, self._tss = request, minutes, tss
        self._miss = cache(
            lambda recipe: ride_load(draft(recipe, request, minutes), request.thresholds).tss - tss
        )

    def easy(self, recipe: Recipe, *, gently: bool) -> Ride:
        low, high = _easy_range(self._request)
        margin = 0 if not gently else 1 if self._request.mode is Mode.HR else 3
        margin = min(margin, (high - low) // 2)
        recipe = self._tuned(recipe, "pct", low + margin, high - margin)
        ride = draft(recipe, self._request, self._minutes)
        return ride if abs(self._miss(recipe)) <= 1 else nearest(ride, self._request, self._tss)

    def intervals(self, shape: str, gently: bool) -> Iterator[Ride]:
        request = self._request
        doses = _doses(shape, request, self._minutes, any_dose=not gently)
        if not doses:
            return
        best = doses.index(closest(doses, lambda cut: self._miss(recipe_of(shape, cut, request))))
        others = (
            [] if gently else [*doses[best + 1 : best + 3], *doses[:best][-2:], doses[-1], doses[0]]
        )
        for cut in [doses[best], *others]:
            recipe = recipe_of(shape, cut, request)
            (slowest, fastest), (low, high) = self._limits(recipe, gently)
            recipe = self._tuned(recipe, "spare_pct", slowest, fastest)
            yield draft(self._tuned(recipe, "pct", low, high), request, self._minutes)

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
        for per_point, near_enough in ((1, 0.5), (2, 1)):
            if abs(self._miss(recipe)) <= near_enough:
                break
            steps = range(round(low * per_point), round(high * per_point) + 1)
            options = [n / per_point for n in steps]
            value = closest(options, lambda pct: self._miss(recipe.but(**{field: pct})))  # noqa: B023
            recipe = min(recipe, recipe.but(**{field: value}), key=lambda r: abs(self._miss(r)))
        return recipe


def _doses(shape: str, request: RideRequest, minutes: int, *, any_dose: bool) -> Sequence[Cut]:
    """The cut that suits best for each amount of work, from least to most."""
    fitting = fitting_cuts(shape, request, minutes, any_dose=any_dose)
    if not any_dose and fitting:
        least_s = PRESCRIPTIONS[request.zone].dose(request.level).least_minutes * 60
        least_s = min(least_s, 0.5 * fitting[-1].work_s)
        fitting = [cut for cut in fitting if cut.work_s >= least_s and cut.misfit <= 0.15]
    if request.work_minutes and fitting:
        aim_s = request.work_minutes * 60
        slack_s = (
            0.1 * aim_s
            if not any_dose
            else max(0.1 * aim_s, min(abs(c.work_s - aim_s) for c in fitting))
        )
        fitting = [cut for cut in fitting if abs(cut.work_s - aim_s) <= slack_s]
    return list({cut.work_s: cut for cut in reversed(fitting)}.values())[::-1]


def _work_range(recipe: Recipe, request: RideRequest) -> tuple[int, int]:
    effort_s = SHAPES[recipe.shape].effort_s(recipe.reps, recipe.rep_s)
    return band(request.zone, request.mode)[0] + 1, highest_pct(
        request.zone, request.mode, effort_s
    )


def _easy_range(request: RideRequest) -> tuple[int, int]:
    low, high = band(request.zone, request.mode)
    return max(low, LOWEST_PCT[request.mode]) + 1, high - 1


def _plain_shapes(request: RideRequest, minutes: int) -> list[str]:
    if request.openers:
        return [OPENERS]
    fits = room_s(request, minutes) >= EASY_SHAPES[EASY_SPELLS].shortest_s
    return [STEADY, EASY_SPELLS] if fits and request.zone is Zone.ENDURANCE else [STEADY]
