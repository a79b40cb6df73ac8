"""A block while it is being fitted: exercises done in turn, for some rounds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from engine.strength.exercise import EXPLOSIVE, GENTLE, LEG_LIFTS, Pattern
from engine.strength.generator.dosed_lift import DosedLift
from engine.strength.generator.dosing import SHORT_SESSION_MINUTES, TIGHT_SESSION_MINUTES
from engine.strength.session import PlannedSet
from engine.strength.structure import Rule

# Heavy sets need 3 to 5 minutes (ACSM 2009); cyclists' programmes use 2 to 3. In a superset the
# other exercise is done inside that rest, so each gets half.
_HEAVY_REST_S, _MAIN_REST_S, _JUMPS_REST_S = 180, 120, 90
_BETWEEN_S = {"legs": 60, "superset": 30, "circuit": 20, "gentle": 10}
_HURRIED_REST_S, _HURRIED_LIFTS = 90, 3
_SET_UP_S, _STRIP_THE_BAR_S = 60, 90
_MAIN_ROUNDS_FROM = ((75, 5), (55, 4), (0, 3))  # minutes allowed, rounds
_MOST_ROUNDS = {"main": 5, "other": 4, "gentle": 3}
_MOST_SORE_ROUNDS = 2


@dataclass(frozen=True)
class BlockDraft:
    lifts: tuple[DosedLift, ...]
    between_s: int
    rest_s: int
    after_s: int
    """Before the next block, to clear up and set up."""
    rounds: int = 0
    """None at all, until there proves to be time for it."""
    usual_rounds: int = 1
    most_rounds: int = 1
    filler: DosedLift | None = None
    """One more exercise that it could take."""

    @property
    def main(self) -> bool:
        return any(lift.main for lift in self.lifts)

    @property
    def gentle(self) -> bool:
        return all(lift.exercise.pattern in GENTLE for lift in self.lifts)

    @property
    def explosive(self) -> bool:
        return self.lifts[0].exercise.pattern in EXPLOSIVE

    @property
    def works_the_trunk(self) -> bool:
        return any(lift.exercise.pattern is Pattern.CORE for lift in self.lifts)

    @property
    def last_rounds(self) -> int:
        """What the plan last asked of its leading lifts, or else today's. A new one costs none."""
        leading = (lift for lift in self.lifts if lift.main is self.main)
        return max(lift.last_sets or self.rounds for lift in leading)

    @cached_property
    def leaves_too_sore(self) -> bool:
        return self.rounds > _MOST_SORE_ROUNDS and any(e.exercise.leaves_sore for e in self.lifts)

    @cached_property
    def work_s(self) -> int:
        ramp_up = sum(each.work_s for lift in self.lifts for each in lift.ramp_up)
        one_round = sum(each.work_s for lift in self.lifts for each in lift.round)
        reserve = sum(lift.reserve_s for lift in self.lifts)
        return self.rounds and ramp_up + self.rounds * (one_round + reserve)

    @cached_property
    def seconds(self) -> int:
        if not self.rounds:
            return 0
        ramp_up = sum(each.rest_s for lift in self.lifts for each in lift.ramp_up)
        switches = sum(each.rest_s for lift in self.lifts for each in lift.round)
        within = switches + self.between_s * (len(self.lifts) - 1)
        rests = ramp_up + self.rounds * within + (self.rounds - 1) * self.rest_s + self.after_s
        return self.work_s + rests

    def hurried(self) -> "BlockDraft":
        """With one ramp-up set a lift, and the rests that a very short session can afford."""
        return replace(
            self,
            lifts=tuple(
                replace(lift, ramp_up=lift.ramp_up[-len(lift.round) :])
                for lift in self.lifts[:_HURRIED_LIFTS]
            ),
            between_s=min(self.between_s, _BETWEEN_S["superset"]),
            rest_s=min(self.rest_s, _HURRIED_REST_S if len(self.lifts) == 1 else _SET_UP_S),
            after_s=min(self.after_s, _BETWEEN_S["superset"]),
        )

    def sets(self) -> tuple[PlannedSet, ...]:
        sets = [each for lift in self.lifts for each in lift.ramp_up]
        first: list[PlannedSet] = []
        for number, lift in enumerate(self.lifts, start=1):
            rest_s = self.rest_s if number == len(self.lifts) else self.between_s
            first += [*lift.round[:-1], lift.round[-1].but(rest_s=rest_s)]
        if self.rounds:
            later = [each.but(cue="") if each.cue else each for each in first]
            sets += [*first, *later * (self.rounds - 1)]
            last_rpes = {lift.exercise.id: lift.last_rpe for lift in self.lifts}
            for index in range(-len(first), 0):
                if rpe := last_rpes[sets[index].exercise_id]:
                    sets[index] = sets[index].but(rpe=rpe)
            sets[-1] = sets[-1].but(rest_s=self.after_s)
        return tuple(sets)


def working_group(
    lifts: Sequence[DosedLift], rule: Rule, minutes: int, *, circuit: bool
) -> BlockDraft:
    """The rests and rounds that these exercises call for."""
    rounds = rule.rounds
    if all(lift.exercise.pattern in GENTLE for lift in lifts):
        pause = _BETWEEN_S["gentle"]
        return BlockDraft(tuple(lifts), pause, 2 * pause, 2 * pause, 0, 2, _MOST_ROUNDS["gentle"])
    if any(lift.main for lift in lifts):
        heavy = minutes >= SHORT_SESSION_MINUTES and any(lift.heavy for lift in lifts)
        rest = _HEAVY_REST_S if heavy else _MAIN_REST_S
        between = (
            rest // 2 if heavy or any(lift.heavy for lift in lifts) else _BETWEEN_S["superset"]
        )
        rest = rest if len(lifts) == 1 else max(rest - between, rule.rest_s * (not heavy))
        # From the time allowed, so that a main lift's sets do not change as accessories rotate.
        usual = min(rounds, next(most for least, most in _MAIN_ROUNDS_FROM if minutes >= least))
        most = min(rounds + 1, _MOST_ROUNDS["main"])
        after = _STRIP_THE_BAR_S if minutes >= TIGHT_SESSION_MINUTES else _BETWEEN_S["superset"]
        return BlockDraft(tuple(lifts), between, rest, after, 0, usual, most)
    pairs_legs = sum(lift.exercise.pattern in LEG_LIFTS for lift in lifts) > 1
    between = _BETWEEN_S["circuit" if circuit else "legs" if pairs_legs else "superset"]
    rest = _JUMPS_REST_S if lifts[0].exercise.pattern in EXPLOSIVE else rule.rest_s
    most = min(rounds + 1, _MOST_ROUNDS["other"])
    return BlockDraft(tuple(lifts), between, rest, _SET_UP_S, 0, min(rounds, 3 + circuit), most)


def drills_group(lifts: Sequence[DosedLift], after_s: int) -> BlockDraft:
    """A warm-up or a cool-down."""
    pause = _BETWEEN_S["gentle"]
    return BlockDraft(
        tuple(lifts), pause, pause, after_s, 1 if lifts else 0, 1, _MOST_ROUNDS["gentle"]
    )
