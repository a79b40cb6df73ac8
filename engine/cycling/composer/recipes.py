"""Chooses recipes for a request: varied by seed, suited to the level, and unlike recent rides."""

import math
import random
from collections.abc import Iterator, Sequence

from engine.athlete.vocabulary import Level, Mode
from engine.cycling.composer.dose import (
    MOST_EFFORT_GROWTH,
    Cut,
    cuts,
    overdoes_a_drill,
    usual_work_s,
)
from engine.cycling.composer.easy_shapes import (
    EASY_SHAPES,
    OPENERS,
    OPENING_SHAPES,
    PICKUPS,
    STEADY_OPENERS,
)
from engine.cycling.composer.sections import room_s
from engine.cycling.composer.shapes import BIG_GEAR_SHAPES, SHAPES, STEADY, recipe_name
from engine.cycling.efforts import efforts
from engine.cycling.prescription import PRESCRIPTIONS, easy_pct, notch_pct, usual_pct
from engine.cycling.request import RideRequest
from engine.cycling.workout import Recipe, Ride, seconds_of
from engine.cycling.zones import Zone

_SLACK = 0.12
"""How much worse than the best cut a cut may suit, for variety's sake."""
_SLACK_WITH_A_DOSE = 0.06
_AROUND_OPENERS_PCT = {Mode.POWER: 60, Mode.HR: 82}  # the foot of the endurance zone
_PLAIN_EVERY = 4
"""Plain intervals are a coach's staple, so they come round more often than any other shape."""
ROAD_SHAPES = (STEADY, OPENERS, "progressive", "ladder", "descending", "pyramid", "long_then_short")
"""Shapes of a few long steps, which junctions and hills do not spoil."""
_EASY_ROAD_SHAPES = (STEADY, *OPENING_SHAPES)


def recipes(request: RideRequest, minutes: int) -> list[Recipe]:
    """Recipes that suit, the best choice first. Neighbouring seeds start at different shapes."""
    pool = _easy_recipes(request, minutes) if request.zone.is_easy else _intervals(request, minutes)
    pool = [recipe for recipe in pool if _is_rideable(recipe.shape, request)]
    if request.plain:
        pool = [recipe for recipe in pool if recipe.shape == STEADY] or pool
    pool = [recipe for recipe in pool if recipe.rep_s >= 60 * request.least_effort_minutes] or pool
    start = request.seed % len(pool)
    recent = [ride for ride in request.recent if ride.zone is request.zone]
    shapes = [ride.recipe.shape for ride in recent if ride.recipe]
    names = [ride.name for ride in recent]
    longest_s = _longest_after(recent)

    def misfit(recipe: Recipe) -> tuple[bool, int, int]:
        if request.zone.is_easy:
            return False, 0, shapes.count(recipe.shape)
        is_a_leap = SHAPES[recipe.shape].effort_s(recipe.reps, recipe.rep_s) > longest_s
        return is_a_leap, names.count(recipe_name(recipe, request.zone)), shapes.count(recipe.shape)

    return sorted(pool[start:] + pool[:start], key=misfit)


def _longest_after(rides: Sequence[Ride]) -> float:
    """The seconds of the longest effort that may follow these rides' own."""
    lengths_s = (seconds_of(effort) for ride in rides for effort in efforts(ride))
    return MOST_EFFORT_GROWTH * max(lengths_s, default=math.inf)


def _is_rideable(shape: str, request: RideRequest) -> bool:
    """The road's bands are so wide that an easy ride's stages would all be the same one."""
    if request.spare_knees and shape in BIG_GEAR_SHAPES:
        return False
    return not request.outdoor or shape in (
        _EASY_ROAD_SHAPES if request.zone.is_easy else ROAD_SHAPES
    )


def _easy_recipes(request: RideRequest, minutes: int) -> list[Recipe]:
    pct = easy_pct(request.zone, request.mode, request.level, minutes)
    endurance_by_power = request.zone is Zone.ENDURANCE and request.mode is Mode.POWER
    if request.openers:
        usual = STEADY_OPENERS if request.plain else OPENERS
        shape = PICKUPS if request.gentle else usual
        is_endurance = request.zone is Zone.ENDURANCE
        return [Recipe(shape=shape, pct=_AROUND_OPENERS_PCT[request.mode] if is_endurance else pct)]
    if endurance_by_power:
        pct += random.Random(request.seed).choice((-1, 0, 1))
    return [
        Recipe(shape=name, pct=pct)
        for name, shape in EASY_SHAPES.items()
        if not shape.on_request and shape.shortest_s <= room_s(request, minutes)
        if shape.for_recovery or request.zone is Zone.ENDURANCE
    ]


def fitting_cuts(shape: str, request: RideRequest, minutes: int, *, any_dose: bool) -> list[Cut]:
    """From least work to most. Only an explicit wish takes the dose past the level's most."""
    room = room_s(request, minutes)
    fitting = [cut for cut in cuts(shape, request.zone, request.level) if cut.span_s <= room]
    fitting = [cut for cut in fitting if not overdoes_a_drill(shape, cut, request)]
    if not any_dose:
        most_s = PRESCRIPTIONS[request.zone].dose(request.level).most_minutes * 60
        return [cut for cut in fitting if cut.work_s <= most_s]
    most_s = fitting[-1].work_s if fitting else 0
    longer = cuts(shape, request.zone, Level.ELITE)
    longer = tuple(cut for cut in longer if not overdoes_a_drill(shape, cut, request))
    return fitting + [cut for cut in longer if cut.span_s <= room and cut.work_s > most_s]


def recipe_of(shape: str, cut: Cut, request: RideRequest) -> Recipe:
    effort_s = SHAPES[shape].effort_s(cut.reps, cut.rep_s)
    pct = usual_pct(request.zone, request.mode, effort_s, request.level)
    if request.level is Level.BEGINNER and request.mode is Mode.POWER and request.zone.is_hard:
        pct -= notch_pct(request.zone, request.mode)
    return Recipe(shape=shape, pct=pct, reps=cut.reps, rep_s=cut.rep_s, rest_s=cut.rest_s)


def _intervals(request: RideRequest, minutes: int) -> list[Recipe]:
    rng = random.Random(request.seed)
    good = _good_cuts(request, minutes)
    # The order of the plain cuts must not depend on the seed, or two seeds could meet on one.
    plain = iter(good.pop(STEADY))
    pool = []
    for index, (shape, suitable) in enumerate(good.items()):
        if index % (_PLAIN_EVERY - 1) == 0 and (cut := next(plain, None)):
            pool.append(recipe_of(STEADY, cut, request))
        pool.append(recipe_of(shape, rng.choice(suitable), request))
    pool += [recipe_of(STEADY, cut, request) for cut in plain if len(pool) < 12][:3]
    if request.mode is Mode.HR or request.work_minutes:
        return pool
    nudge = notch_pct(request.zone, request.mode) // 2
    return [recipe.but(pct=recipe.pct + rng.choice((-nudge, 0, 0, nudge))) for recipe in pool]


def _good_cuts(request: RideRequest, minutes: int) -> dict[str, list[Cut]]:
    """For each shape, its cuts that suit nearly as well as the best plain one, the best first."""
    asked = request.work_minutes
    aim_s = asked * 60 if asked else usual_work_s(request, minutes)
    beyond_level = aim_s > 1.1 * fitting_cuts(STEADY, request, minutes, any_dose=False)[-1].work_s

    def cost(cut: Cut) -> float:
        return abs(cut.work_s / aim_s - 1) + cut.misfit * (0.4 if asked else 1)

    fitting = {
        shape: fitting_cuts(shape, request, minutes, any_dose=beyond_level)
        for shape in _shapes(request)
        if not SHAPES[shape].in_reserve
    }
    worst = min(map(cost, fitting[STEADY])) + (_SLACK_WITH_A_DOSE if asked else _SLACK)
    good: dict[str, dict[tuple[int, int], Cut]] = {}
    for shape, each in fitting.items():
        for cut in sorted((cut for cut in each if cost(cut) <= worst), key=cost):
            good.setdefault(shape, {}).setdefault((cut.reps, cut.rep_s), cut)  # the longer rest
    return {shape: list(each.values()) for shape, each in good.items()}


def _shapes(request: RideRequest) -> Iterator[str]:
    """An elite's dose of VO2max is more than sets of half-minute efforts should hold."""
    return (
        name
        for name, shape in SHAPES.items()
        if shape.suits(request.zone, request.mode, request.level)
        if not (shape.on_off_s and (request.zone, request.level) == (Zone.VO2MAX, Level.ELITE))
    )
