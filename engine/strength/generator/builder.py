"""Fills one focus's blocks: picks the exercises, doses them, and fits them to the time."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from string import ascii_uppercase

from engine.athlete.vocabulary import BodyArea, Level, Muscle
from engine.strength.exercise import BIG_LIFTS, PULLS, PUSHES, Exercise, Pattern
from engine.strength.exercises.catalogue import Catalogue
from engine.strength.exercises.set_up import HINGE_DRILL, bends_over
from engine.strength.generator import templates
from engine.strength.generator.blocks import BlockDraft, drills_group, working_group
from engine.strength.generator.dosed_lift import DosedLift, drill
from engine.strength.generator.dosing import SHORT_SESSION_MINUTES, Doser
from engine.strength.generator.familiar import recent_lifts, usual_lifts, usual_sets
from engine.strength.generator.fitting import Fit
from engine.strength.generator.layout import ROOMY_MINUTES, GymLayout
from engine.strength.generator.quota import SetQuota
from engine.strength.generator.selection import Picker
from engine.strength.generator.templates import ExerciseSlot
from engine.strength.history.evidence import Evidence
from engine.strength.history.learning import Position, analyze_workouts
from engine.strength.request import GymRequest
from engine.strength.session import (
    Effort,
    Focus,
    GymPhase,
    PlannedBlock,
    Section,
)
from engine.strength.structure import LEVELS, rule_for

_FULL_WARM_UP_MINUTES, _TIGHT_MINUTES = 60, 45
_STAND_IN_TRUNK_MINUTES = 30  # ours
_GENTLE_ROUNDS = 2  # in preparation, at upkeep, in the taper and on the way back
_FOUNDATION_ROUNDS = _HEAVY_LEAD_ROUNDS = 4
_UPKEEP_SHARE = 0.8  # ours: of a building day's sets
_MOST_TIGHT_TARGETS = 2  # with more, a session that is not roomy loses its main lifts
_MOST_NAMED_TARGETS = 6
_MOST_RAISED = 3  # ours: the lifts that gain weight in a rider's session
_NOTHING_NEW = (Effort.LIGHT, Effort.MAINTAIN, Effort.TAPER)


def _are_twins(one: Exercise, other: Exercise) -> bool:
    """In a superset, neither would be a rest from the other."""
    return one.pattern is other.pattern is Pattern.ISOLATION and one.muscles == other.muscles


def _minutes_for(focus: Focus, asked: GymRequest) -> int:
    """Where injuries leave only the trunk to train, it need not fill the time."""
    stands_in = focus is Focus.CORE and asked.focus is not focus and asked.injuries
    is_cut = stands_in and asked.may_end_early
    return min(asked.minutes, _STAND_IN_TRUNK_MINUTES) if is_cut else asked.minutes


class SessionBuilder:
    def __init__(
        self, asked: GymRequest, focus: Focus, catalogue: Catalogue, evidence: Evidence
    ) -> None:
        request = asked.but(focus=focus, minutes=_minutes_for(focus, asked))
        for_leg_day = asked.spare_legs and asked.focus.works_legs and focus is Focus.UPPER
        habits = analyze_workouts(request.history, catalogue)
        self._request, self._catalogue = request, catalogue
        self._order = habits.order
        self._level = LEVELS[request.preferences.fitness_level]
        self._rule = rule_for(request.workout_type, request.preferences, habits.rules)
        self._layout = GymLayout(request, self._rule, for_leg_day)
        self._circuit, self._for_growth = self._layout.circuit, self._layout.for_growth
        self._picker = Picker(request, catalogue, evidence)
        self._doser = Doser(request, self._rule, evidence, self._circuit)
        self._led: set[Pattern | None] = set()  # the patterns that have their main lift
        self._essential = 2 if self._layout.is_brief or self._circuit else 3

    def blocks(self) -> tuple[PlannedBlock, ...]:
        """Empty when the focus cannot be trained."""
        chosen = self._choose()
        if not self._trains_its_focus(chosen):
            return ()
        muscles = [
            m for lifts in chosen[: self._essential] for e in lifts for m in e.exercise.muscles
        ]
        hinges = any(bends_over(lift.exercise) for lifts in chosen for lift in lifts)
        warm_up, cool_down = self._warm_up(muscles, hinges=hinges), self._cool_down(muscles)
        groups = [self._group(lifts, index) for index, lifts in enumerate(chosen)]
        jumps = self._jumps(groups)
        groups[2:2] = jumps
        fit = Fit(warm_up, groups, cool_down, self._request.minutes, self._level.active_ratio)
        # A full-body session that opens with legs alone needs its push and pull as well.
        is_for_targets = (
            self._layout.is_brief and not self._layout.is_in_pairs and len(chosen[0]) > 1
        )
        has_pull = any(lift.exercise.pattern in PULLS for lift in chosen[0])
        opens_with_legs = not (is_for_targets or has_pull or self._circuit) or len(chosen[0]) == 1
        fit.start(2 if self._request.focus is Focus.FULL_BODY and opens_with_legs else 1)
        if self._for_growth:
            # Presses and rows give sets the fastest, and would leave no time for flies.
            is_upper_day = self._request.focus is Focus.UPPER
            essential = self._essential + (is_upper_day and self._request.minutes >= ROOMY_MINUTES)
            is_heavy = self._request.leads_heavy and chosen[0][0].heavy
            quota, lead_rounds = SetQuota.of(self._request), _HEAVY_LEAD_ROUNDS * is_heavy
            fit.grow_muscle(self._rule.supersets, essential, quota, lead_rounds)
        else:
            fit.grow(self._rule.supersets, self._essential + len(jumps))
            self._share_out(fit)
        if not fit.groups:
            return ()
        fit.release_reserves()
        is_eased = self._ease(fit)
        if self._request.rides_first and not (is_eased or self._circuit):
            fit.add_trunk(self._rule.supersets)  # a set that waits a week may have left the time
        if not self._request.may_end_early:
            fit.add_mobility(self._mobility(), self._level.cap or self._rule.supersets + 1)
            if is_eased or self._for_growth:
                fit.repeat_drills()
            fit.lengthen_rests()
        work = fit.groups if self._circuit else sorted(fit.groups, key=self._place_in_session)
        blocks = (
            PlannedBlock(name="Warm-up", section=Section.WARMUP, sets=fit.warm_up.sets()),
            *(self._block(letter, g) for letter, g in zip(ascii_uppercase, work, strict=False)),
            PlannedBlock(name="Cool-down", section=Section.COOLDOWN, sets=fit.cool_down.sets()),
        )
        return tuple(block for block in blocks if block.sets)

    def _share_out(self, fit: Fit) -> None:
        """Time that a rider's legs must not use goes to the main lifts, and then to the trunk."""
        request = self._request
        is_rider = request.rides_first and not self._circuit
        if is_rider:
            fit.keep_legs_to(_GENTLE_ROUNDS, mains_too=False)
        if request.effort is Effort.BUILD:
            fit.keep_main_sets()
        if is_rider:
            is_brief = request.phase is GymPhase.PREPARATION and request.minutes < ROOMY_MINUTES
            if is_brief or request.effort is Effort.MAINTAIN:
                fit.keep_to(_GENTLE_ROUNDS)
            fit.add_trunk(self._rule.supersets)

    def _ease(self, fit: Fit) -> bool:
        """Take away the sets that the day does not call for. False for a full dose."""
        request = self._request
        is_preparing = request.phase is GymPhase.PREPARATION
        if request.phase is GymPhase.FOUNDATION:
            fit.keep_to(_FOUNDATION_ROUNDS)
        if request.effort is Effort.LIGHT:
            fit.lighten(is_practice=request.preferences.fitness_level is Level.BEGINNER)
        fit.keep_to(_GENTLE_ROUNDS, only_returning=True)
        if request.rides_first and not self._circuit:
            fit.keep_legs_to(_GENTLE_ROUNDS, mains_too=request.is_second_leg_day)
        if request.effort in (Effort.MAINTAIN, Effort.TAPER, Effort.RETURN):
            fit.keep_to(_GENTLE_ROUNDS)
        elif is_preparing:  # a trained lifter with many sets to come takes a step toward them
            is_trained = request.preferences.fitness_level is not Level.BEGINNER
            has_begun = any(each.phase is request.phase for each in (request.planned or ())[-1:])
            has_many = self._for_growth or request.minutes >= ROOMY_MINUTES
            fit.keep_to(_GENTLE_ROUNDS + (is_trained and has_begun and has_many))
        if request.effort is Effort.TAPER:
            fit.drop_accessories()
        if request.effort is Effort.BUILD:
            fit.raise_one_thing(SetQuota.of(request) if self._for_growth else None)
            fit.raise_few(_MOST_RAISED)
        elif request.effort in (Effort.MAINTAIN, Effort.TAPER) and not self._circuit:
            fit.keep_under(_UPKEEP_SHARE * usual_sets(request.planned or (), request.focus))
        return is_preparing or bool(request.returning) or request.effort is not Effort.BUILD

    def _choose(self) -> list[list[DosedLift]]:
        request = self._request
        outline = self._layout.outline(outgrows_its_squat=self._picker.outgrows_its_squat())
        blocks: list[list[DosedLift]] = [[] for _ in outline]
        planned = () if self._circuit else request.planned or ()
        # Main lifts choose first, so that no accessory, which rotates, can take one away.
        for places, lifts in zip(outline, blocks, strict=True):
            for place in (place for place in places if place.main):
                self._add(place, lifts, first=lifts is blocks[0])
                if lifts is blocks[0] and len(lifts) == 1 and request.effort in _NOTHING_NEW:
                    first_lift = lifts[0].exercise.id
                    usual = usual_lifts(planned, request.focus, first_lift)
                    self._picker.keep_to(usual and usual | self._trunk_to_keep_up)
        could_fit = min(self._rule.supersets + 1, 2 + request.minutes // 10)
        for number, (places, lifts) in enumerate(zip(outline, blocks, strict=True), start=1):
            for place in places[: self._rule.superset_size]:
                if not place.main and sum(map(bool, blocks[: number - 1])) < could_fit:
                    self._add(place, lifts)
            if number == (2 if self._is_tight else self._essential):
                self._add_targets(blocks[:number])
        return [lifts for lifts in blocks if lifts]

    @property
    def _is_tight(self) -> bool:
        """Whether heavy sets and their rests may leave no time for a third block."""
        return self._request.minutes <= _TIGHT_MINUTES and not self._for_growth

    @property
    def _trunk_to_keep_up(self) -> frozenset[str]:
        """At upkeep a rider may have lost the day that held it."""
        request = self._request
        if request.effort is not Effort.MAINTAIN or not request.rides_first:
            return frozenset()
        lifts = map(self._catalogue.get, recent_lifts(request.planned or ()))
        return frozenset(each.id for each in lifts if each and each.pattern is Pattern.CORE)

    def _jumps(self, groups: Sequence[BlockDraft]) -> list[BlockDraft]:
        """Chosen last, so that they change none of the phase's lifts."""
        request = self._request
        lifts: list[DosedLift] = []
        is_wanted = request.power and request.focus.works_legs and self._layout.may_jump
        if is_wanted and not (self._circuit or any(group.explosive for group in groups)):
            self._add(templates.JUMPS, lifts)
        return [working_group(lifts, self._rule, request.minutes, circuit=False)] if lifts else []

    def _add(self, place: ExerciseSlot, lifts: list[DosedLift], *, first: bool = False) -> None:
        timed = not place.main and self._picker.roll(self._rule.duration_bias)
        if exercise := self._picker.fill(place, [lift.exercise for lift in lifts], timed=timed):
            if not exercise.compound and any(_are_twins(exercise, e.exercise) for e in lifts):
                return
            main = place.main and exercise.compound and exercise.pattern not in self._led
            self._led |= {exercise.pattern} if main else set()
            leads = first and not lifts
            lifts.append(
                self._doser.lift(exercise, main=main, timed=timed, first=first, leads=leads)
            )

    def _add_targets(self, blocks: Sequence[list[DosedLift]]) -> None:
        """Give each target muscle an exercise, in the blocks that there is always time for."""
        bracing = [Muscle.OBLIQUES] * (BodyArea.LOWER_BACK in self._request.injuries)
        targets = list(dict.fromkeys((*self._request.preferences.target_muscle_groups, *bracing)))
        turn = (self._request.seed + self._request.variant) % max(len(targets), 1)
        in_turn = targets[turn:] + targets[:turn]
        trunk = next((muscle for muscle in templates.TRUNK if muscle in targets), None)
        wanted = sorted(in_turn, key=lambda one: one is not trunk)  # which no main lift has
        is_tight, before = self._request.minutes < ROOMY_MINUTES, sum(map(len, blocks))
        if len(wanted) > _MOST_NAMED_TARGETS:  # most of the body, which the rotation trains anyway
            wanted = [trunk] if trunk else []
        for muscle in wanted:
            if any(muscle in lift.exercise.muscles for lifts in blocks for lift in lifts):
                continue
            is_more_trunk = muscle in templates.TRUNK and muscle is not trunk
            if is_tight and (
                is_more_trunk or sum(map(len, blocks)) - before >= _MOST_TIGHT_TARGETS
            ):
                continue
            place = templates.place_for(muscle, self._request.workout_type)
            roomy = [lifts for lifts in blocks if len(lifts) < self._rule.superset_size]
            if roomy:
                self._add(
                    place,
                    roomy[0 if self._layout.is_brief and not self._layout.is_in_pairs else -1],
                )
            else:
                self._swap_in(place, blocks, targets)

    def _swap_in(
        self, place: ExerciseSlot, blocks: Sequence[list[DosedLift]], keep: list[Muscle]
    ) -> None:
        """Put it in the place of the last exercise that is neither a main lift nor for a target."""
        for lifts in reversed(blocks):
            for lift in reversed(lifts):
                if not lift.main and set(keep).isdisjoint(lift.exercise.muscles):
                    self._add(place, lifts)
                    if len(lifts) > self._rule.superset_size:
                        lifts.remove(lift)
                    return

    def _trains_its_focus(self, chosen: Sequence[Sequence[DosedLift]]) -> bool:
        exercises = [lift.exercise for lifts in chosen for lift in lifts]
        if self._request.focus is Focus.CORE:
            return bool(exercises)
        big = BIG_LIFTS if self._request.focus.works_legs else PUSHES | PULLS
        return any(exercise.pattern in big for exercise in exercises)

    def _group(self, lifts: Sequence[DosedLift], index: int) -> BlockDraft:
        # A lighter partner adds to the rest, and a rider's jumps need the time more than a press.
        jumps = self._request.rides_first and self._request.power and self._request.focus.works_legs
        if (self._request.leads_heavy or jumps) and len(lifts) > 1:
            lifts = [replace(lift, heavy=False) for lift in lifts]
        group = working_group(lifts, self._rule, self._request.minutes, circuit=self._circuit)
        with_filler = list(lifts)
        fillers = templates.fillers(self._request.focus, for_growth=self._for_growth)
        if len(lifts) < self._rule.superset_size and not (group.gentle or group.explosive):
            self._add(fillers[index % len(fillers)], with_filler)
        return replace(group, filler=with_filler[-1] if with_filler[len(lifts) :] else None)

    def _warm_up(self, muscles: Sequence[Muscle], *, hinges: bool) -> BlockDraft:
        """A beginner practises a hinge before it is loaded."""
        short = self._request.minutes < SHORT_SESSION_MINUTES
        pulse = self._picker.pulse_raiser()
        lifts = [drill(pulse, 45 if short else 90)] if pulse else []
        is_new = hinges and self._request.preferences.fitness_level is Level.BEGINNER
        if is_new and (practice := self._picker.drill(HINGE_DRILL)):
            lifts.append(drill(practice, 20 if short else 30))
        count = self._share(self._level.warmups) - len(lifts)
        drills = self._picker.loosen(Pattern.MOBILITY, list(dict.fromkeys(muscles)), count)
        lifts += [drill(exercise, 20 if short else 30) for exercise in drills]
        return drills_group(lifts, after_s=30)

    def _cool_down(self, muscles: Sequence[Muscle]) -> BlockDraft:
        worked = [muscle for muscle, _ in Counter(muscles).most_common()]
        worked.insert(1, Muscle.HIP_FLEXORS)  # short in anyone who sits on a bike
        stretches = self._picker.loosen(Pattern.STRETCH, worked, self._share(self._level.cooldowns))
        hold_s = 20 if self._request.minutes < SHORT_SESSION_MINUTES else 30
        return drills_group([drill(exercise, hold_s) for exercise in stretches], after_s=0)

    def _share(self, counts: tuple[int, int]) -> int:
        """The fewest in a short session, and the most in a long one."""
        fewest, most = counts
        minutes = self._request.minutes
        if minutes >= _FULL_WARM_UP_MINUTES:
            return most
        return fewest if minutes < SHORT_SESSION_MINUTES else (fewest + most) // 2

    def _mobility(self) -> Iterator[BlockDraft]:
        for _ in range(4):
            lifts: list[DosedLift] = []
            for _ in range(self._rule.superset_size):
                self._add(templates.MOBILITY, lifts)
            if lifts:
                yield working_group(lifts, self._rule, self._request.minutes, circuit=True)

    def _place_in_session(self, group: BlockDraft) -> tuple[bool, bool, bool, Position]:
        """Jumps and throws while fresh, then the main lifts, then the order the lifter keeps."""
        pattern = group.lifts[0].exercise.pattern or Pattern.ISOLATION
        return not group.explosive, not group.main, group.gentle, self._order[pattern]

    def _block(self, letter: str, group: BlockDraft) -> PlannedBlock:
        if group.gentle:
            kind = "Mobility"
        elif group.explosive:
            kind = "Power"
        elif len(group.lifts) == 1:
            kind = "Main lift" if group.main else "Accessory"
        else:
            kind = "Main superset" if group.main else "Circuit" if self._circuit else "Superset"
        return PlannedBlock(name=f"{letter}. {kind}", sets=group.sets())
