"""Fits blocks to the time allowed, adding the most important work first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.athlete.vocabulary import Muscle
from engine.strength.exercise import Pattern
from engine.strength.generator.blocks import BlockDraft
from engine.strength.generator.dosed_lift import DosedLift
from engine.strength.generator.quota import SetQuota

FULL_ENOUGH = 0.85
"""A session takes from this share of the time allowed to all of it."""

_FEWEST_ROUNDS, _MAIN_ROUNDS, _MOST_ROUNDS_FOR_GROWTH = 2, 3, 4
_REST_STEP_S = 15
_LONGEST_REST_S = {"main": 240, "other": 120, "gentle": 60}
_LONGEST_BETWEEN_S = {"main": 60, "other": 60, "gentle": 40}


class Fit:
    """Blocks, most important first, grown a step at a time. A step that overruns is not taken."""

    def __init__(
        self,
        warm_up: BlockDraft,
        groups: Sequence[BlockDraft],
        cool_down: BlockDraft,
        minutes: int,
        active_ratio: float,
    ) -> None:
        self.warm_up, self._groups, self.cool_down = warm_up, list(groups), cool_down
        self._limit_s = minutes * 60
        self._work_limit_s = self._limit_s * active_ratio

    @property
    def groups(self) -> list[BlockDraft]:
        return [group for group in self._groups if group.rounds]

    @property
    def _short(self) -> bool:
        seconds = sum(group.seconds for group in (self.warm_up, *self._groups, self.cool_down))
        return seconds < FULL_ENOUGH * self._limit_s

    def start(self, blocks: int) -> None:
        """Put in the blocks it cannot do without. Rests give way before a second set does."""
        first, rest = self._groups[:blocks], self._groups[blocks:]
        hurried = [group.hurried() for group in first]
        full, rushed, single = (
            [replace(group, rounds=rounds) for group in groups]
            for groups, rounds in ((first, _FEWEST_ROUNDS), (hurried, _FEWEST_ROUNDS), (hurried, 1))
        )
        apart = [*rushed[:-1], *_third_lift_apart(rushed[-1])]
        for opened in (full, rushed, apart, single):
            if self._fits(self.warm_up, *opened, self.cool_down):
                self._groups = [*opened, *rest]
                return
        if blocks > 1:
            self.start(blocks - 1)
        elif len(first[0].lifts) > 1:
            self._groups[0] = replace(first[0], lifts=first[0].lifts[:-1])
            self.start(1)

    def grow(self, most_blocks: int, essential: int) -> None:
        """The `essential` blocks get in first. After that, depth comes before breadth."""
        for index in range(len(self._groups)):
            if index < essential or self._short:
                self._open(index, most_blocks)
            if index < essential:
                self._open_for_its_hinge(index, most_blocks)
            if index + 1 >= min(essential, len(self._groups)):
                self._deepen(max(group.usual_rounds for group in self._groups))
        self._add_fillers(to_main=False)
        for index, group in self._while_short():
            if group.rounds < group.most_rounds:
                self._try(index, _again(group))
        self._add_fillers(to_main=True)

    def grow_muscle(
        self, most_blocks: int, essential: int, quota: SetQuota, lead_rounds: int
    ) -> None:
        """What was asked for gets in first. Then each step gives the most for its time."""
        for index, group in enumerate(self._groups):
            if group.main or group.explosive or index < essential:
                self._open(index, most_blocks)
        for _ in range(self._groups[0].rounds or lead_rounds, lead_rounds):
            self._try(0, _again(self._groups[0]))
        self._deepen(_FEWEST_ROUNDS + 1)
        while steps := list(self._steps(most_blocks, quota)):
            _, index, changed = max(steps, key=lambda step: step[0])
            self._groups[index] = changed
        for index, group in enumerate(self._groups):  # the trunk, calves and hips
            if self._short and not any(lift.worth for lift in group.lifts):
                self._open(index, most_blocks)
                if not self._groups[index].rounds and len(self.groups) < most_blocks:
                    self._try(index, replace(group, lifts=group.lifts[:2], rounds=_FEWEST_ROUNDS))
                if self._groups[index].rounds and Muscle.CALVES in group.lifts[0].exercise.muscles:
                    self._try(index, _again(self._groups[index]))

    def keep_main_sets(self) -> None:
        """A main lift that had three sets keeps them. The last accessories make way, one by one."""
        for index, group in self._opened():
            rounds = min(group.last_rounds, group.usual_rounds, _MAIN_ROUNDS)
            if not group.main or group.rounds >= rounds:
                continue
            groups = [*self._groups]
            groups[index] = replace(group, rounds=rounds)
            spare = [n for n, each in self._opened() if not (each.main or each.explosive)]
            while spare and not self._fits(self.warm_up, *groups, self.cool_down):
                last = groups[spare[-1]]
                if len(last.lifts) > 1:
                    groups[spare[-1]] = replace(last, lifts=last.lifts[:-1])
                else:
                    groups[spare.pop()] = replace(last, rounds=0)
            if self._fits(self.warm_up, *groups, self.cool_down):
                self._groups = groups

    def add_trunk(self, most_blocks: int) -> None:
        """Where the session has none, and time is left for it."""
        trunk = [n for n, group in enumerate(self._groups) if group.works_the_trunk]
        if trunk and not any(group.works_the_trunk for group in self.groups):
            self._open(trunk[0], most_blocks)

    def lighten(self, *, is_practice: bool) -> None:
        """Take half of the sets away. A main lift keeps the odd one, and a lone block two.

        So does a main lift that `is_practice`, whose two easy sets leave nothing to rest from.
        """
        working = [(index, group) for index, group in self._opened() if not group.gentle]
        for index, group in working:
            lifts = tuple(map(_with_less_ramp_up, group.lifts))
            rounds = (min(group.rounds, group.last_rounds) + group.main) // 2
            least = min(group.rounds, 2) if len(working) == 1 or (is_practice and group.main) else 1
            self._groups[index] = replace(group, lifts=lifts, rounds=max(rounds, least))

    def raise_one_thing(self, quota: SetQuota | None) -> None:
        """A block that gains a set keeps its weights and reps.

        Where it cannot, the set waits, unless a muscle would then fall short of its `quota`.
        """
        for index, group in self._opened():
            if group.rounds <= group.last_rounds:  # though a lift may be joining its partner's sets
                lifts = tuple(
                    _instead(lift, lift.held) if (lift.last_sets or 0) < group.rounds else lift
                    for lift in group.lifts
                )
                self._try(index, replace(group, lifts=lifts))
                continue
            gaining = [lift for lift in group.lifts if (lift.last_sets or 0) <= group.last_rounds]
            lifts = tuple(
                _instead(lift, lift.held) if lift in gaining else lift for lift in group.lifts
            )
            held = replace(group, lifts=lifts)
            full = list(self._groups)
            self._groups[index] = replace(group, rounds=group.last_rounds)
            if quota and quota.met(self._groups) < quota.met(full):
                self._groups = full
                self._try(index, held)
            elif all(lift.held for lift in gaining):
                self._try(index, replace(held, rounds=group.last_rounds + 1))

    def raise_few(self, most: int) -> None:
        """Only so many lifts gain weight, the most important first. The others wait a week."""
        raised = [
            (index, place)
            for index, group in self._opened()
            for place, lift in enumerate(group.lifts)
            if lift.unraised
        ]
        for index, place in raised[most:]:
            lifts = list(self._groups[index].lifts)
            lifts[place] = _instead(lifts[place], lifts[place].unraised)
            self._try(index, replace(self._groups[index], lifts=tuple(lifts)))

    def keep_under(self, sets: float) -> None:
        """The last blocks drop to one round, until there are fewer sets. The first never does."""
        for index, group in reversed(list(self._opened())[1:]):
            total = sum(each.rounds * len(each.lifts) for each in self.groups if not each.gentle)
            if total >= sets and not (group.gentle or group.explosive):
                self._groups[index] = replace(group, rounds=1)

    def release_reserves(self) -> None:
        """Once the sets are settled, the time kept for later weeks' reps is free for this one."""
        for index, group in self._opened():
            lifts = tuple(replace(lift, reserve_s=0) for lift in group.lifts)
            self._groups[index] = replace(group, lifts=lifts)

    def keep_to(self, rounds: int, *, only_returning: bool = False) -> None:
        for index, group in self._opened():
            is_returning = any(lift.returning for lift in group.lifts)
            if not group.gentle and (is_returning or not only_returning):
                self._groups[index] = replace(group, rounds=min(group.rounds, rounds))

    def keep_legs_to(self, rounds: int, *, mains_too: bool) -> None:
        for index, group in self._opened():
            tiring = [lift for lift in group.lifts if lift.exercise.tires_legs]
            is_main = group.explosive or any(lift.main for lift in tiring)
            if tiring and (mains_too or not is_main):
                self._groups[index] = replace(group, rounds=min(group.rounds, rounds))

    def drop_accessories(self) -> None:
        """A session with no main lift keeps its first block."""
        kept = [group for group in self.groups if group.main or group.explosive or group.gentle]
        self._groups = kept or self.groups[:1]

    def add_mobility(self, mobility: Iterator[BlockDraft], most_blocks: int) -> None:
        while self._short and len(self.groups) < most_blocks and (group := next(mobility, None)):
            self._groups.append(group)
            for rounds in range(1, group.most_rounds + 1):
                if self._short:
                    self._try(len(self._groups) - 1, replace(group, rounds=rounds))

    def repeat_drills(self) -> None:
        """Go through the stretches again, and the warm-up, while time is left."""
        for _ in range(1, self.cool_down.most_rounds):
            if self._short and self._fits(self.warm_up, *self._groups, _again(self.cool_down)):
                self.cool_down = _again(self.cool_down)
            if self._short and self._fits(_again(self.warm_up), *self._groups, self.cool_down):
                self.warm_up = _again(self.warm_up)

    def lengthen_rests(self) -> None:
        for _ in range(_LONGEST_REST_S["main"] // _REST_STEP_S):
            if not self._short:
                return
            for index, group in self._while_short():
                self._try(index, _rested(group))

    def _open(self, index: int, most_blocks: int) -> None:
        group = self._groups[index]
        if not group.rounds and len(self.groups) < most_blocks:
            self._try(index, replace(group, rounds=_FEWEST_ROUNDS))

    def _open_for_its_hinge(self, index: int, most_blocks: int) -> None:
        """Where the whole block has no time."""
        group = self._groups[index]
        hinges = tuple(lift for lift in group.lifts if lift.exercise.pattern is Pattern.HINGE)
        if hinges and not group.rounds and len(self.groups) < most_blocks:
            self._try(index, replace(group, lifts=hinges[:1], rounds=_FEWEST_ROUNDS, filler=None))

    def _steps(self, most_blocks: int, quota: SetQuota) -> Iterator[tuple[float, int, BlockDraft]]:
        """Each block's next round, or its filler, that fits and helps; with its worth a second."""
        worth, has_room = quota.worth(self._groups), len(self.groups) < most_blocks
        for index, group in enumerate(self._groups):
            most_rounds = min(group.most_rounds, _MOST_ROUNDS_FOR_GROWTH)
            changes = (
                [] if group.rounds or not has_room else [replace(group, rounds=_FEWEST_ROUNDS)]
            )
            changes += [_again(group)] if 0 < group.rounds < most_rounds else []
            changes += [_filled(group)] if group.rounds and group.filler and not has_room else []
            for changed in changes:
                groups = [*self._groups[:index], changed, *self._groups[index + 1 :]]
                fits = self._fits(self.warm_up, *groups, self.cool_down)
                if fits and (gain := round(quota.worth(groups) - worth, 6)) > 0:
                    yield gain / (changed.seconds - group.seconds), index, changed

    def _deepen(self, up_to: int) -> None:
        """A round for each block in turn, as far as its usual number."""
        for rounds in range(_FEWEST_ROUNDS, up_to + 1):
            for index, group in self._opened():
                if group.rounds < rounds <= group.usual_rounds:
                    self._try(index, _again(group))

    def _add_fillers(self, *, to_main: bool) -> None:
        for index, group in self._while_short():
            if group.filler and group.main is to_main:
                self._try(index, _filled(group))

    def _opened(self) -> Iterator[tuple[int, BlockDraft]]:
        return ((index, group) for index, group in enumerate(self._groups) if group.rounds)

    def _while_short(self) -> Iterator[tuple[int, BlockDraft]]:
        return (each for each in self._opened() if self._short)

    def _try(self, index: int, changed: BlockDraft) -> None:
        groups = [*self._groups[:index], changed, *self._groups[index + 1 :]]
        if self._fits(self.warm_up, *groups, self.cool_down):
            self._groups = groups

    def _fits(self, *groups: BlockDraft) -> bool:
        if any(group.leaves_too_sore for group in groups):
            return False
        in_time = sum(group.seconds for group in groups) <= self._limit_s
        return in_time and sum(group.work_s for group in groups) <= self._work_limit_s


def _third_lift_apart(group: BlockDraft) -> list[BlockDraft]:
    """It has one set of its own, so that a main pair keeps its two."""
    pair, others = group.lifts[:2], group.lifts[2:]
    if not (group.main and others):
        return [group]
    return [replace(group, lifts=pair), replace(group, lifts=others, rounds=1, filler=None)]


def _again(group: BlockDraft) -> BlockDraft:
    return replace(group, rounds=group.rounds + 1) if group.lifts else group


def _with_less_ramp_up(lift: DosedLift) -> DosedLift:
    """A lighter bar is reached in one step fewer."""
    steps = lift.ramp_up[: -len(lift.round)]
    return replace(lift, ramp_up=steps) if lift.exercise.uses_bar and steps else lift


def _instead(lift: DosedLift, easier: DosedLift | None) -> DosedLift:
    """Its `easier` dose, if it has one, with no more ramp-up sets than it had time for."""
    if easier is None:
        return lift
    ramp_up = easier.ramp_up[-len(lift.ramp_up) :] if lift.ramp_up else ()
    return replace(lift, round=easier.round, ramp_up=ramp_up, unraised=None)


def _filled(group: BlockDraft) -> BlockDraft:
    return (
        replace(group, lifts=(*group.lifts, group.filler), filler=None) if group.filler else group
    )


def _rested(group: BlockDraft) -> BlockDraft:
    kind = "main" if group.main and len(group.lifts) == 1 else "gentle" if group.gentle else "other"

    def longer(seconds: int, longest: int) -> int:
        return max(seconds, min(seconds + _REST_STEP_S, longest))

    return replace(
        group,
        rest_s=longer(group.rest_s, _LONGEST_REST_S[kind]),
        after_s=longer(group.after_s, _LONGEST_REST_S["gentle" if group.gentle else "other"]),
        between_s=longer(group.between_s, _LONGEST_BETWEEN_S[kind]),
    )
