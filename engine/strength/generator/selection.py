"""Choosing exercises for the places in a session."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from itertools import takewhile
from random import Random

from engine.athlete.profile import StrengthPreferences
from engine.athlete.vocabulary import BodyArea, Equipment, Level, Muscle, WorkoutType
from engine.strength.exercise import (
    BIG_LIFTS,
    EXPLOSIVE,
    GENTLE,
    LEG_LIFTS,
    PULLS,
    Exercise,
    Pattern,
)
from engine.strength.exercises.catalogue import Catalogue
from engine.strength.exercises.names import Words
from engine.strength.exercises.safety import LEVEL_RANK, allowed, has_a_weak_shoulder
from engine.strength.generator.dosing import TIGHT_SESSION_MINUTES
from engine.strength.generator.familiar import growth_accessories
from engine.strength.generator.merits import (
    LONGER_RANGE,
    comes_later,
    goes_sideways,
    hangs,
    is_bent_over,
    loads_back,
    needs_nothing,
    standing_of,
)
from engine.strength.generator.pool import movement, pool_for
from engine.strength.generator.templates import JUMPS, WORTH_LOOSENING, ExerciseSlot, is_circuit
from engine.strength.history.evidence import Evidence
from engine.strength.history.learning import is_own, working_sets
from engine.strength.phases import LONG_SET_PHASES, MAIN_REPS, phases_for
from engine.strength.request import GymRequest
from engine.strength.session import Effort, GymPhase
from engine.values import seed_from

_PREFERRED_WEIGHT = 3
_MOST_OF_A_PATTERN = {"lifts": 2, "circuits": 3}
_MOST_BEFORE_A_SORE_LIFT = 1  # lifts for the same muscle
_NEW_ACCESSORIES = 3  # of a session, in a new block for muscle growth
_MASTERED_REPS = {"low": 8, "usual": 15}

_Test = Callable[[Exercise], bool]


def suggest(
    catalogue: Catalogue,
    preferences: StrengthPreferences,
    injuries: frozenset[BodyArea],
    *,
    pattern: Pattern | None = None,
    muscles: Collection[Muscle] = (),
) -> list[Exercise]:
    """Allowed exercises of that pattern that work any of those muscles, the most useful first."""
    wanted = set(muscles)
    found = (
        exercise
        for exercise in allowed(catalogue, preferences, injuries)
        if pattern in (None, exercise.pattern) and (not wanted or wanted & set(exercise.muscles))
    )
    return sorted(
        found,
        key=lambda each: (
            each.pattern in GENTLE or each.pattern is None,
            -len(wanted & set(each.muscles)),
            standing_of(each, preferences.fitness_level),
        ),
    )


def weighted_pick(exercises: Sequence[Exercise], preferred: _Test, random: Random) -> Exercise:
    """One at random, a preferred one being three times as likely as any other."""
    weights = [_PREFERRED_WEIGHT if preferred(each) else 1 for each in exercises]
    return random.choices(exercises, weights)[0]


class Picker:
    """Fills the places of one session, never with the same movement twice."""

    def __init__(self, request: GymRequest, catalogue: Catalogue, evidence: Evidence) -> None:
        self._request, self._catalogue = request, catalogue
        self._level = request.preferences.fitness_level
        self._is_strong = LEVEL_RANK[self._level] >= LEVEL_RANK[Level.ADVANCED]
        self._circuit = is_circuit(request.focus, request.workout_type)
        self._random = Random(seed_from(request.seed, request.variant, request.focus))
        self._has_hinge_days = request.planned is not None and not self._circuit
        self._taken: set[Words] = set()
        self._only: frozenset[str] = frozenset()
        self._patterns: Counter[Pattern | None] = Counter()
        self._muscles: Counter[Muscle] = Counter()
        self._isolated: set[Muscle] = set()
        is_eased = request.phase is GymPhase.PREPARATION or request.effort is Effort.RETURN
        self._may_get_sore = not is_eased
        recovering = frozenset(area for area, share in request.returning.items() if share < 1)
        self._pool = pool_for(
            catalogue,
            request.preferences,
            request.injuries,
            recovering,
            request.spare_legs,
            stays_low=has_a_weak_shoulder(request.returning),
        )
        # Choices rest on what came before this block, so that following the plan cannot change it.
        settled = list(
            takewhile(
                lambda day: not day.prescribed or day.prescribed.block_seed != request.block_seed,
                request.history,
            )
        )
        is_whole = len(settled) == len(request.history)
        self._evidence = evidence if is_whole else Evidence(settled, catalogue)
        own = (day for day in settled if is_own(day))
        self._own = {each.exercise_id for day in own for each in working_sets(day)}
        at_home = (day for day in settled if day.date not in request.away_days)
        plans = [day.prescribed for day in at_home if day.prescribed]
        # Strength is specific, so its lifts outlast a phase.
        if request.phase in MAIN_REPS and not request.leads_heavy:
            plans += takewhile(lambda s: s.block_seed != request.block_seed, request.planned or ())
        sets = [each for plan in plans for each in plan.lifting]
        self._mains = {each.exercise_id for each in sets if each.main}
        # A new leg lift leaves a rider sore.
        self._usual = {each.exercise_id for each in sets if request.rides_first}
        before = takewhile(lambda s: s.block_seed != request.block_seed, request.planned or ())
        self._before = {each.exercise_id for plan in before for each in plan.lifting}
        rotates = request.is_for_growth and self._level is not Level.BEGINNER and not self._circuit
        earlier = (request.planned or ()) if rotates else ()
        self._last, self._stale = growth_accessories(earlier, request.phase)
        self._to_change = _NEW_ACCESSORIES if self._stale else 0

    def keep_to(self, ids: frozenset[str]) -> None:
        """Pick no other lift, unless an injury or a trip has ruled some of these out."""
        request = self._request
        pool = pool_for(self._catalogue, request.preferences, request.injuries, frozenset(), False)
        if ids <= pool.ids:
            self._only = ids
            self._may_get_sore &= request.effort is not Effort.LIGHT

    def outgrows_its_squat(self) -> bool:
        """In a heavy phase, the arms give out under a hand-held weight before two legs do."""
        is_heavy = self._request.phase in (GymPhase.STRENGTH, GymPhase.HEAVY)
        if self._level is Level.BEGINNER or not is_heavy:
            return False
        squats, lunges = (
            [each for each in self._free(pattern, ()) if each.main and each.loadable]
            for pattern in (Pattern.SQUAT, Pattern.LUNGE)
        )
        is_borne = any(each.uses_bar or Equipment.MACHINE in each.equipment for each in squats)
        return bool(squats and lunges) and not is_borne

    def roll(self, chance: float) -> bool:
        return self._random.random() < chance

    def fill(
        self, place: ExerciseSlot, beside: Sequence[Exercise] = (), *, timed: bool = False
    ) -> Exercise | None:
        """An exercise to share a block with those `beside` it. Only muscles are ever widened."""
        for muscles in (place.muscles, place.wider) if place.wider else (place.muscles,):
            for pattern in self._in_order(place, muscles):
                if free := self._free(pattern, muscles):
                    bar_taken = any(other.uses_bar for other in beside)
                    if place.main and pattern in BIG_LIFTS:
                        choice = self._main_lift(free, place, bar_taken)
                    else:
                        choice = self._accessory(free, place, bar_taken, timed)
                        self._to_change -= self._to_change > 0 and choice.id not in self._stale
                    return self._take(self._outgrown(choice, free))
        return None

    def _in_order(self, place: ExerciseSlot, muscles: Collection[Muscle]) -> Sequence[Pattern]:
        """A row is a better main lift than a pullover, and a small lift should take a weight."""
        first = place.patterns[0]
        is_small = first is Pattern.ISOLATION and self._request.is_for_growth
        if len(place.patterns) == 1 or not (first in PULLS if place.main else is_small):
            return place.patterns

        def suits(each: Exercise) -> bool:
            return each.main or each.id in self._own if place.main else each.loadable

        return sorted(place.patterns, key=lambda p: not any(map(suits, self._free(p, muscles))))

    def pulse_raiser(self) -> Exercise | None:
        easy = [each for each in self._free(Pattern.CONDITIONING, ()) if each.easy]
        if self._request.spare_legs:
            easy = [each for each in easy if Muscle.CALVES not in each.muscles] or easy
        return self._take(self._random.choice(easy)) if easy else None

    def drill(self, exercise_id: str) -> Exercise | None:
        free = (each for each in self._free(Pattern.MOBILITY, ()) if each.id == exercise_id)
        return next(map(self._take, free), None)

    def loosen(self, pattern: Pattern, muscles: Sequence[Muscle], count: int) -> list[Exercise]:
        """Drills or stretches: one for each muscle in turn, then a second, and then for any."""
        chosen: list[Exercise] = []
        turns = [(wanted, [muscle]) for wanted in (1, 2) for muscle in muscles]
        turns += [(count, list(WORTH_LOOSENING))] * count + [(count, list(Muscle))] * count
        for wanted, group in turns:
            covered = sum(not set(group).isdisjoint(each.muscles) for each in chosen)
            if len(chosen) < count and covered < wanted and (free := self._free(pattern, group)):
                known = _narrowed(free, [lambda each: each.joint_stress is not None])
                chosen.append(self._take(weighted_pick(known, needs_nothing, self._random)))
        return chosen

    def _free(self, pattern: Pattern, muscles: Collection[Muscle]) -> list[Exercise]:
        most = _MOST_OF_A_PATTERN["circuits" if self._circuit else "lifts"]
        if pattern in BIG_LIFTS and self._patterns[pattern] >= most:
            return []
        found = self._pool.working(pattern, frozenset(muscles))
        free = [each for each, its_movement in found if its_movement not in self._taken]
        if self._only and pattern not in GENTLE | EXPLOSIVE | {Pattern.CONDITIONING}:
            free = [each for each in free if each.id in self._only]
        if pattern is Pattern.ISOLATION:
            free = [each for each in free if not self._would_be_padding(each)]
            return [each for each in free if not each.leaves_sore or self._has_room_for(each)]
        return free

    def _would_be_padding(self, small: Exercise) -> bool:
        """A second small lift for one muscle, only because an injury has closed the big ones."""
        request = self._request
        has_one = not self._isolated.isdisjoint(small.muscles[:1])
        return has_one and bool(request.injuries) and request.may_end_early

    def _has_room_for(self, sore: Exercise) -> bool:
        lifts = max((self._muscles[muscle] for muscle in sore.muscles), default=0)
        return self._may_get_sore and lifts <= _MOST_BEFORE_A_SORE_LIFT

    def _suits_the_block(self, exercise: Exercise) -> bool:
        """Lifting for muscle keeps its accessories, but for the few that a new block changes."""
        if not self._to_change:
            return exercise.id in self._last
        can_climb = exercise.loadable or hangs(exercise) or exercise.pattern is Pattern.CORE
        return exercise.id not in self._stale and can_climb and not self._is_makeshift(exercise)

    def _take(self, exercise: Exercise) -> Exercise:
        self._taken.add(movement(exercise))
        self._patterns[exercise.pattern] += 1
        self._muscles.update(exercise.muscles)
        self._isolated.update(exercise.muscles[: exercise.pattern is Pattern.ISOLATION])
        self._may_get_sore = self._may_get_sore and not exercise.leaves_sore  # one a session
        return exercise

    def _main_lift(
        self, free: Sequence[Exercise], place: ExerciseSlot, bar_taken: bool
    ) -> Exercise:
        """The lifter's own lift if they have one, else the best there is; the block breaks ties."""
        best = min(standing_of(each, self._level)[0] for each in free)
        tired_back = self._patterns[Pattern.HINGE] + self._patterns[Pattern.HORIZONTAL_PULL] > 0

        def rank(each: Exercise) -> tuple[int, ...]:
            # After a hinge or a row, the back has had enough without holding a bent-over row.
            tiring = tired_back and each.pattern in PULLS and loads_back(each)
            bent = self._has_hinge_days and is_bent_over(each)
            awkward = bent or tiring or (bar_taken and each.uses_bar)
            standing = standing_of(each, self._level, awkward=awkward)
            own = each.id in self._own and (each.loadable or standing[0] == best)
            lot = _lot(self._request.block_seed, each.id)
            unfavoured = each.id not in self._request.favoured
            merit = (standing[0] > 1, self._is_wrong_for_reps(each), *standing)
            unsteady = each.pattern is Pattern.LUNGE and "split-squat" not in each.id
            ties = (bent, self._is_makeshift(each), each.id not in self._mains, unfavoured)
            return each.timed, not own, *merit, *ties, unsteady, comes_later(each), lot

        first, *others = sorted(free, key=rank)
        longer = next((each for each in free if each.id == LONGER_RANGE.get(first.id)), None)
        lifted = (each.exercise_id for plan in self._request.planned or () for each in plan.lifting)
        is_learned = longer and longer.pattern is Pattern.LUNGE and longer.id in lifted
        if (self._stale or is_learned) and first.id not in self._own and not place.second_choice:
            return longer or first
        if first.pattern is Pattern.SQUAT:  # dumbbells are too light for someone who has a bar
            others = [each for each in others if each.uses_bar or not first.uses_bar]
        # One side at a time takes twice as long, which is too much to pay for variety.
        second = next((each for each in others if first.per_side or not each.per_side), first)
        return second if place.second_choice and second.loadable == first.loadable else first

    def _is_wrong_for_reps(self, exercise: Exercise) -> bool:
        """Heavy hinges come off the floor, long sets do not, and few can do ten chin-ups."""
        request = self._request
        if exercise.pattern is Pattern.HINGE and self._level is not Level.BEGINNER:
            is_heavy = request.phase in (GymPhase.STRENGTH, GymPhase.HEAVY)
            if request.is_for_growth:
                return exercise.low_reps
            return is_heavy and not exercise.low_reps
        is_long = request.phase in LONG_SET_PHASES or request.is_for_growth or exercise.easy
        return exercise.low_reps and is_long and not self._is_strong

    def _is_makeshift(self, exercise: Exercise) -> bool:
        """The floor cuts a press short, and a weight held at the chest is soon outgrown.

        A beginner with heavier phases ahead learns the lifts that those will use.
        """
        if not exercise.loadable:
            return False
        request = self._request
        stays_light = GymPhase.GENERAL in (request.phase, *phases_for(request.preferences))
        is_learning = self._level is Level.BEGINNER and stays_light
        is_light = Equipment.KETTLEBELL in exercise.equipment or exercise.is_goblet
        return "floor" in exercise.id or (is_light and not is_learning)

    def _accessory(
        self, free: Sequence[Exercise], place: ExerciseSlot, bar_taken: bool, timed: bool
    ) -> Exercise:
        pattern = free[0].pattern
        moving = self._circuit or self._request.workout_type is WorkoutType.FUNCTIONAL_STRENGTH
        wishes: list[_Test] = [
            lambda each: not (each.low_reps and (each.loadable or self._circuit)),
            lambda each: not (each.uses_bar and (bar_taken or self._circuit)),
            lambda each: not each.easy or self._may_be_easy(each),
            lambda each: not (moving and Equipment.MACHINE in each.equipment),
        ]
        if self._request.is_for_growth and pattern is Pattern.ISOLATION:
            wishes += [lambda each: not each.low_reps]
        if pattern is Pattern.CORE and not self._circuit:  # brace the spine, and do not bend it
            wishes += [lambda each: not loads_back(each)]
            wishes += [lambda each: not set(each.muscles[:1]).isdisjoint(place.muscles)]
            wishes += [lambda each: Equipment.BAND not in each.equipment]  # it takes no weight
        if pattern in EXPLOSIVE:
            wishes += [lambda each: each.joint_stress is not None]
            if place is JUMPS:  # a rider's legs are not used to landings
                wishes += [lambda each: each.level is Level.INTERMEDIATE and not each.per_side]
                wishes += [lambda each: not loads_back(each)]
                wishes += [lambda each: Equipment.BOX in each.equipment]  # the softest landing
        elif pattern in BIG_LIFTS:
            wishes += self._second_lift_wishes(pattern, place)
        elif pattern is Pattern.CARRY or (pattern is Pattern.ISOLATION and not self._circuit):
            wishes += [
                lambda each: each.loadable or each.low_reps,
                lambda each: bool(each.equipment),
                lambda each: Muscle.CHEST not in each.secondary_muscles,  # presses do that part
                lambda each: Muscle.TRAPS not in each.muscles or Muscle.TRAPS in place.muscles,
            ]
        if not self._circuit and any(each.loadable and each.id in self._before for each in free):
            wishes += [lambda each: each.loadable or hangs(each)]  # never back to no weight
        if not moving:
            wishes += [lambda each: not self._is_makeshift(each)]
        if self._request.minutes < TIGHT_SESSION_MINUTES or self._request.is_for_growth:
            wishes += [lambda each: not each.per_side]
        wishes += [self._suits_the_block, lambda each: each.id in self._request.favoured]
        wishes += [lambda each: each.timed == timed]
        return weighted_pick(_narrowed(free, wishes), self._is_preferred, self._random)

    def _may_be_easy(self, exercise: Exercise) -> bool:
        """Easy trunk work cannot reach the effort that a plan's sets ask for."""
        is_too_easy = exercise.pattern is Pattern.CORE and self._has_hinge_days
        return self._level is Level.BEGINNER and not is_too_easy

    def _second_lift_wishes(self, pattern: Pattern, place: ExerciseSlot) -> list[_Test]:
        """A compound lift is drawn from a few good ones, so that it comes round often enough."""
        bodyweight_will_do = self._circuit and pattern not in PULLS
        second_hinge = pattern is Pattern.HINGE and self._patterns[pattern] > 0
        needs_its_range = self._request.is_for_growth and not self._stale  # else the main has it
        spares_back = pattern is Pattern.HORIZONTAL_PULL and self._has_hinge_days
        return [
            lambda each: not each.timed,
            lambda each: self._level is not Level.BEGINNER or not each.low_reps,
            lambda each: not spares_back or (each.main and not is_bent_over(each)),
            lambda each: bodyweight_will_do or each.loadable or hangs(each),
            lambda each: bodyweight_will_do or bool(each.equipment),
            lambda each: self._is_strong or not each.low_reps,
            lambda each: pattern is Pattern.HINGE or not each.uses_bar,  # it would need a ramp-up
            lambda each: not (second_hinge and loads_back(each)),
            lambda each: set(each.muscles) <= set(place.muscles),
            lambda each: not (needs_its_range and "floor" in each.id),
            lambda each: self._circuit or not (goes_sideways(each) or comes_later(each)),
            lambda each: pattern is not Pattern.HINGE and self._suits_the_block(each),
            lambda each: each.main or each.id in self._own,
            lambda each: bool(self._stale) and each.muscles[:2] == (Muscle.QUADS, Muscle.GLUTES),
            lambda each: pattern in LEG_LIFTS and each.id in self._usual,
        ]

    def _is_preferred(self, exercise: Exercise) -> bool:
        """One with a history to progress from, or a fully described one that suits the lifter."""
        if self._evidence.knows(exercise):
            return True
        multi_joint = exercise.compound or bool(exercise.secondary_muscles)
        return exercise.joint_stress is not None and (multi_joint or not self._is_strong)

    def _outgrown(self, exercise: Exercise, free: Sequence[Exercise]) -> Exercise:
        """The variation that the lifter has reached, for an exercise that takes no weight."""
        ladder = [exercise]
        while wanted := ladder[-1].harder:
            harder = next((each for each in free if each.id == wanted), None)
            if harder is None or harder in ladder:
                break
            ladder.append(harder)
        if len(ladder) == 1:
            return exercise
        reached = max((n for n, each in enumerate(ladder) if each.id in self._mains), default=0)
        if self._is_strong and exercise.pattern is Pattern.CORE and not self._circuit:
            reached = max(reached, 1)
        return next((each for each in ladder[reached:] if not self._mastered(each)), ladder[-1])

    def _mastered(self, exercise: Exercise) -> bool:
        recent = self._evidence.recent(exercise, timed=False)
        enough = _MASTERED_REPS["low" if exercise.low_reps else "usual"]
        return bool(recent) and recent[0].logged and recent[0].least >= enough


@lru_cache(maxsize=4096)
def _lot(block_seed: int, exercise_id: str) -> int:
    return seed_from(block_seed, exercise_id)


def _narrowed(exercises: Sequence[Exercise], wishes: Sequence[_Test]) -> Sequence[Exercise]:
    """Those that meet the wishes, in order, passing over any wish that none could meet."""
    for wish in wishes:
        if len(exercises) > 1:
            exercises = list(filter(wish, exercises)) or exercises
    return exercises
