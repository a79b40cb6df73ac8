"""Decides the dose of one exercise: reps or time, effort, weight and ramp-up."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import takewhile

from engine.athlete.vocabulary import Equipment, Level
from engine.strength.exercise import EXPLOSIVE, GENTLE, LEG_LIFTS, LEG_MUSCLES, Exercise, Pattern
from engine.strength.exercises.safety import LEVEL_RANK, return_share
from engine.strength.exercises.set_up import SET_UP, bends_over, reminder
from engine.strength.generator.dosed_lift import (
    SIDE_SWITCH_S,
    DosedLift,
    drill,
    each_side,
    planned_set,
)
from engine.strength.generator.familiar import growth_accessories
from engine.strength.generator.ranges import Ranges
from engine.strength.history.asked import LiftsAsked, PlannedLift
from engine.strength.history.evidence import Evidence
from engine.strength.history.unlogged import (
    AFTER_A_GAP,
    SAME_WEIGHT,
    Asked,
    next_step,
    sets_a_weight,
    stepped,
)
from engine.strength.history.weights import WORKING_RPE, LiftProgress, LiftTarget, Span
from engine.strength.phases import LONG_SET_PHASES
from engine.strength.plates import Plates
from engine.strength.request import GymRequest
from engine.strength.session import LIGHT_RPE, SECONDS_PER_REP, Effort, GymPhase, PlannedSet
from engine.strength.structure import Rule

SHORT_SESSION_MINUTES, TIGHT_SESSION_MINUTES = 40, 30
_LEAST_RPE, _BRISK_RPE, _LAST_SET_RPE = 2.0, 7.0, 9.0
_WEEKS_AT_A_HEAVY_WEIGHT = 2
_HEAVY_REPS = (6, 10)  # at the bottom of the range, and at the top
_EASED = (Effort.MAINTAIN, Effort.TAPER, Effort.RETURN)

# Share of the working weight, reps, and the effort to go by when that weight is not known.
_RAMP_UPS = {
    1: ((0.6, 5, 5.0),),
    2: ((0.5, 5, 4.0), (0.75, 3, 6.0)),
    3: ((0.45, 5, 3.0), (0.65, 4, 5.0), (0.85, 2, 6.0)),
}
_RAMP_UP_REST_S = 45
_TIME_TO_PRACTISE_MINUTES = 40  # with fewer, one more set would cost a lift
_SOFT_KNEES = "Breathe out as you push, and do not lock your knees."
_FAST = "Lower it under control, and drive up as fast as you can."
_ONE_MORE_SET = "with one more set"
_FIRST_SETS, _LONG_SET_REPS = 2, 12


@dataclass(frozen=True)
class Doser:
    request: GymRequest
    rule: Rule
    evidence: Evidence
    circuit: bool

    @cached_property
    def _asked(self) -> LiftsAsked:
        return LiftsAsked(self.request.planned or (), self.request.this_week)

    @property
    def _is_upkeep(self) -> bool:
        return self.request.effort is Effort.MAINTAIN and not self.circuit

    def lift(
        self, exercise: Exercise, *, main: bool, timed: bool, first: bool, leads: bool
    ) -> DosedLift:
        """`timed` is a wish, which only a circuit's lighter exercises can grant.

        `first` is for each lift of the first block, and `leads` for the first of those.
        """
        if exercise.pattern in GENTLE:
            return drill(exercise, self.rule.duration_s[0])
        can_time = self.circuit and not (main or exercise.low_reps or exercise.pattern in EXPLOSIVE)
        timed = exercise.timed or (timed and can_time)
        span = self._span(exercise, main=main, timed=timed, leads=leads)
        rusty = exercise.id in self.request.rusty and not self.circuit
        aim = partial(self._target, exercise, span, main=main, leads=leads, rusty=rusty)
        is_held = self._is_upkeep or (self.request.effort is Effort.BUILD and exercise.tires_legs)
        target, reserve_s = aim(holds=self.request.holds_weights and is_held)
        lift = self._dosed(exercise, span, target, main=main, first=first)
        last_sets, held = self._last_sets(exercise, main), None
        if last_sets and (same := self._same_again(exercise, span, main=main, leads=leads)):
            held = self._dosed(exercise, span, same, main=main, first=first)
        if self.request.rides_first and self.request.effort is Effort.BUILD:
            waiting, _ = aim(holds=True)
            if waiting != target:
                unraised = self._dosed(exercise, span, waiting, main=main, first=first)
                lift = replace(lift, unraised=unraised)
        last_rpe = _LAST_SET_RPE if self._ends_near_failure(exercise) else None
        return replace(lift, reserve_s=reserve_s, last_sets=last_sets, held=held, last_rpe=last_rpe)

    def _target(
        self,
        exercise: Exercise,
        span: Span,
        *,
        main: bool,
        leads: bool,
        rusty: bool,
        holds: bool = False,
    ) -> tuple[LiftTarget, int]:
        """With the seconds of a set to keep for the reps that later weeks add."""
        request, share, is_easy = self.request, self._share(exercise), self._is_kept_easy(exercise)
        effort = request.effort if is_easy else self._effort(exercise)
        rusty = rusty and not is_easy
        if not self._goes_by_the_plan(exercise, span, main):
            progress = LiftProgress(
                exercise, span, self.evidence, request.units, is_easy, rusty, holds
            )
            return progress.target(request.date, effort, main=main, return_share=share), 0
        climb = stepped(
            exercise,
            span,
            has_time=request.minutes >= SHORT_SESSION_MINUTES,
            slow=self._gains_slowly(exercise),
            short=self._costs_the_rides(exercise, main),
        )
        earlier = self._earlier(exercise, span, main=main, leads=leads, easy=is_easy)
        effort = Effort.RETURN if share < 1 else effort
        due = leads and self._has_led_heavy(exercise) == _WEEKS_AT_A_HEAVY_WEIGHT
        due |= main and self._steps_by_weight(exercise)
        target = next_step(
            exercise, climb, earlier, effort, main=main, rusty=rusty, holds=holds, due=due
        )
        to_come = max(0, climb.high - target.amount) * (1 + exercise.per_side)
        reserve_s = to_come * (1 if span.timed else SECONDS_PER_REP)
        return target, reserve_s * (request.minutes >= TIGHT_SESSION_MINUTES)

    def _steps_by_weight(self, exercise: Exercise) -> bool:
        """A rep more each week is beyond a seasoned lifter's heavy sets. A small plate is not."""
        request = self.request
        is_seasoned = request.preferences.fitness_level in (Level.ADVANCED, Level.ELITE)
        is_heavy = request.phase in (GymPhase.STRENGTH, GymPhase.HEAVY)
        is_for_it = not (request.rides_first or request.is_for_growth)
        return is_seasoned and is_heavy and is_for_it and exercise.uses_bar

    def _has_led_heavy(self, exercise: Exercise) -> int:
        """The times in this strength block, of someone who lifts for muscle."""
        if not self.request.leads_heavy:
            return 0
        latest = reversed(self._asked.of(exercise.id))
        block = takewhile(lambda each: each.phase is GymPhase.STRENGTH, latest)
        return sum(each.leads and each.builds for each in block)

    def _ends_near_failure(self, exercise: Exercise) -> bool:
        """A small lift for muscle growth, with a light week ahead to recover in."""
        is_small = exercise.pattern is Pattern.ISOLATION and not exercise.leaves_sore
        is_full = self._rpe(exercise, main=False) == WORKING_RPE
        return self.request.ends_block and self.request.is_for_growth and is_small and is_full

    def _same_again(
        self, exercise: Exercise, span: Span, *, main: bool, leads: bool
    ) -> LiftTarget | None:
        """Last time's weight and reps, unless the lift is new or its range has left them behind."""
        asked = [each.one_set for each in self._last_week(exercise)]
        if not asked or self.request.effort is not Effort.BUILD:
            return None
        same, _ = self._target(exercise, span, main=main, leads=leads, rusty=True)
        if self._goes_by_the_plan(exercise, span, main):
            amounts = [each.reps or each.duration_s for each in asked]
            is_same = same.amount in amounts or self._is_kept_easy(exercise)
        else:
            is_same = same.amount <= span.high or span.high >= _LONG_SET_REPS
        return replace(same, cue=same.cue.replace(AFTER_A_GAP, _ONE_MORE_SET)) if is_same else None

    def _last_sets(self, exercise: Exercise, main: bool) -> int | None:
        """A lift that is new to a plan under way, or rusty on a rider, has had the fewest.

        A new block's main lift for muscle growth has the sets of the one that it replaces.
        """
        if self.circuit or not self.request.planned:
            return None
        request = self.request
        if exercise.id in request.rusty and request.rides_first:
            return _FIRST_SETS
        is_growing = main and request.is_for_growth
        replaces = is_growing and bool(growth_accessories(request.planned or (), request.phase)[1])
        return max([_FIRST_SETS + replaces, *(each.sets for each in self._last_week(exercise))])

    def _last_week(self, exercise: Exercise) -> list[PlannedLift]:
        days = max(self.request.preferences.days_per_week, 1)
        return self._asked.last_week(exercise.id, days, builds=self.request.effort is Effort.BUILD)

    def _dosed(
        self, exercise: Exercise, span: Span, target: LiftTarget, *, main: bool, first: bool
    ) -> DosedLift:
        rpe = self._rpe(exercise, main)
        planned = planned_set(exercise, target, span.timed, min(rpe, target.rpe or rpe), main=main)
        if self.request.effort is Effort.TAPER and planned.reps:
            planned = self._within_upkeep(planned.but(reps=min(planned.reps, span.low)))
        is_capped = self._is_upkeep and exercise.compound and exercise.loadable
        if (is_capped or exercise.leaves_sore) and planned.reps:
            planned = planned.but(reps=min(planned.reps, span.high))
        if how := self._how_to_lift(exercise, main):
            planned = planned.but(cue=f"{planned.cue} {how}".strip())
        return DosedLift(
            exercise,
            each_side(planned, exercise, SIDE_SWITCH_S["lifting"]),
            self._ramp_up(exercise, planned, span, first),
            heavy=main and span.low <= _HEAVY_REPS[0] and span.high <= _HEAVY_REPS[1],
            returning=self._share(exercise) < 1,
        )

    def _how_to_lift(self, exercise: Exercise, main: bool) -> str | None:
        is_machine = Equipment.MACHINE in exercise.equipment
        if main and self._is_fast(exercise):
            return f"{_FAST} {_SOFT_KNEES}" if is_machine else _FAST
        is_preparing = self.request.phase is GymPhase.PREPARATION
        if (is_preparing or self._is_learning) and is_machine and exercise.pattern is Pattern.SQUAT:
            return _SOFT_KNEES
        cue = reminder(exercise, is_preparing=is_preparing) if self._is_learning else None
        return SET_UP.get(exercise.id, cue)

    @property
    def _is_learning(self) -> bool:
        """A beginner who follows a plan."""
        is_new = self.request.preferences.fitness_level is Level.BEGINNER
        return is_new and self.request.planned is not None and not self.circuit

    def _within_upkeep(self, planned: PlannedSet) -> PlannedSet:
        """A taper keeps the weight of the upkeep before it, so it asks for no more than that."""
        asked = self._asked.of(planned.exercise_id)
        if not asked or asked[-1].builds or not (last := asked[-1].one_set).reps:
            return planned
        planned = planned.but(reps=min(planned.reps or 0, last.reps))
        if (last.rpe or 0) < (planned.rpe or 0) and last.cue.startswith(SAME_WEIGHT):
            return planned.but(rpe=last.rpe, cue=f"{last.cue.partition('.')[0]}.")
        return planned

    def _is_kept_easy(self, exercise: Exercise) -> bool:
        """What is always kept easy, to spare the legs, still climbs from its own easy sets."""
        return self._effort(exercise) is not self.request.effort and self._share(exercise) == 1

    def _costs_the_rides(self, exercise: Exercise, main: bool) -> bool:
        is_big = exercise.pattern in LEG_LIFTS and (main or exercise.uses_bar)
        is_prepared = self.request.phase is not GymPhase.PREPARATION
        return self.request.rides_first and is_big and is_prepared

    def _goes_by_the_plan(self, exercise: Exercise, span: Span, main: bool) -> bool:
        """With nothing logged to go by. A circuit changes each time, so it cannot step on."""
        if self.request.planned is None or self.circuit:
            return False
        recent = self.evidence.recent(exercise, timed=span.timed, main=main)
        return not any(each.logged or each.weight_kg for each in recent)

    def _span(self, exercise: Exercise, *, main: bool, timed: bool, leads: bool) -> Span:
        if timed:
            return Span(*self.rule.duration_s, timed=True)
        logged = sum(each.logged for each in self.evidence.recent(exercise, timed=False))
        times = max(self._asked.times_built[exercise.id], logged)
        times += self.request.effort is Effort.BUILD
        ranges = Ranges(self.request, self.rule)
        phase = self.request.phase
        span = ranges.span(exercise, phase, main=main, leads=leads, times_built=times)
        if not self._is_upkeep:
            return span
        is_new = not (logged or self._asked.of(exercise.id))
        return ranges.for_upkeep(exercise, span, phase, main=main, is_new=is_new)

    def _earlier(
        self, exercise: Exercise, span: Span, *, main: bool, leads: bool, easy: bool
    ) -> list[Asked]:
        """Hard sets step on from the last hard ones, and what is kept `easy` from easy ones."""
        ranges, found = Ranges(self.request, self.rule), list[Asked]()
        if self._asked.is_forgotten(exercise.id, self.request.preferences.days_per_week):
            return found
        for number, lift in enumerate(self._asked.of(exercise.id)):
            one, phase = lift.one_set, lift.phase
            amount = one.duration_s if span.timed else one.reps
            is_light = (one.rpe or 0) <= LIGHT_RPE
            if is_light and not lift.builds and one.cue.startswith(SAME_WEIGHT):
                continue  # a weight that was held, for shorter sets
            if is_light is not easy:
                found = found if easy else []
            elif amount:
                then = ranges.span(
                    exercise, phase, main=one.main, leads=lift.leads, times_built=lift.times_built
                )
                if not lift.builds:
                    then = ranges.for_upkeep(
                        exercise, then, phase, main=one.main, is_new=not number
                    )
                has_ended = phase is GymPhase.PREPARATION and phase is not self.request.phase
                asked = Asked(
                    amount,
                    low=span.low if span.timed else then.low,
                    same_place=(one.main, lift.leads) == (main, main and leads),
                    this_week=lift.this_week,
                    outgrown=has_ended and not easy,
                    is_upkeep=not lift.builds,
                    cue=one.cue,
                    rpe=one.rpe or WORKING_RPE,
                )
                if sets_a_weight(asked, found):
                    found.append(asked)
        return found

    def _gains_slowly(self, exercise: Exercise) -> bool:
        """A pair of dumbbells goes up by more than an advanced lifter gains in three weeks.

        A strength block has no time for the longer sets that would put the step off.
        """
        level = self.request.preferences.fitness_level
        is_strong = LEVEL_RANK[level] >= LEVEL_RANK[Level.ADVANCED] and not self.request.leads_heavy
        return is_strong and exercise.compound and Equipment.DUMBBELL in exercise.equipment

    def _effort(self, exercise: Exercise) -> Effort:
        spared = exercise.tires_legs or set(LEG_MUSCLES).issuperset(exercise.muscles)
        return Effort.LIGHT if self.request.spare_legs and spared else self.request.effort

    def _is_fast(self, exercise: Exercise) -> bool:
        is_hard = self._rpe(exercise, main=True) > LIGHT_RPE
        is_well = not self.request.injuries and self.request.effort is not Effort.RETURN
        is_kept_up = self.request.rides_first and self.request.effort is Effort.MAINTAIN
        is_wanted = self.request.power or (is_kept_up and self.request.phase not in LONG_SET_PHASES)
        return is_wanted and exercise.pattern in LEG_LIFTS and is_hard and is_well

    def _share(self, exercise: Exercise) -> float:
        return return_share(exercise, self.request.returning)

    def _rpe(self, exercise: Exercise, main: bool) -> float:
        """A light effort also keeps the sets from being read later as what the lifter can do."""
        if self._effort(exercise) is Effort.LIGHT or self._share(exercise) < 1:
            return LIGHT_RPE
        brisk = exercise.pattern in EXPLOSIVE or (self.circuit and not main)
        novice = self.request.preferences.fitness_level is Level.BEGINNER
        eased = self.request.phase is GymPhase.PREPARATION or self.request.effort in _EASED
        return _BRISK_RPE if brisk or novice or eased else WORKING_RPE

    def _ramp_up(
        self, exercise: Exercise, work: PlannedSet, span: Span, first: bool
    ) -> tuple[PlannedSet, ...]:
        """For each main lift. One set for a leg lift with a bar, or a heavy or new hinge."""
        is_strong = LEVEL_RANK[self.request.preferences.fitness_level] >= LEVEL_RANK[Level.ADVANCED]
        is_heavy = exercise.uses_bar and exercise.pattern in LEG_LIFTS
        is_new = self._is_learning and self.request.minutes >= _TIME_TO_PRACTISE_MINUTES
        needs_one = is_new or (is_strong and self.request.is_for_growth)
        is_heavy |= needs_one and bends_over(exercise)
        is_taxing = is_heavy and not self.circuit and work.rpe != LIGHT_RPE
        if not (exercise.loadable and (work.main or is_taxing)) or work.reps is None:
            return ()
        if self.request.minutes < TIGHT_SESSION_MINUTES and not (first or exercise.uses_bar):
            return ()
        easier_by = max(_BRISK_RPE - (work.rpe or _BRISK_RPE), 0)
        roomy = self.request.minutes >= SHORT_SESSION_MINUTES and self._share(exercise) == 1
        count = 1 + (first and span.low <= 10) + (roomy and exercise.uses_bar)
        plates = Plates(exercise, self.request.units)
        sets: dict[float, PlannedSet] = {}
        for share, reps, rpe in _RAMP_UPS[count if work.main else 1]:
            light = work.but(reps=reps, ramp_up=True, rest_s=_RAMP_UP_REST_S, cue="")
            if work.weight_kg is None:
                sets[share] = light.but(rpe=max(rpe - easier_by, _LEAST_RPE))
            elif (weight := plates.lighter(work.weight_kg, share)) < work.weight_kg:
                sets.setdefault(weight, light.but(weight_kg=round(weight, 4), rpe=None))
        switch_s = SIDE_SWITCH_S["gentle"]
        return tuple(side for each in sets.values() for side in each_side(each, exercise, switch_s))
