"""The next weight and reps for an exercise, from what was lifted: double progression."""

import datetime as dt
from dataclasses import dataclass

from engine.athlete.vocabulary import Equipment, Units
from engine.strength.exercise import Exercise
from engine.strength.history.evidence import Evidence
from engine.strength.history.outings import LiftOuting, one_rep_max_kg
from engine.strength.history.steps import LiftStep, sessions_at_level
from engine.strength.plates import SAME_WEIGHT_KG, Plates, weight_text
from engine.strength.session import Effort

WORKING_RPE = 8.0
"""Two reps in reserve, by convention."""
AFTER_A_BREAK = "Lighter, after time away from it."
_NO_RESERVE_RPE = 9.5
_EASY_RPE = 6.5
_HOLD_STEP_S = 5

# ACSM 2009 adds 2 to 10% once the reps are beaten. Legs take the larger steps, by convention.
_LARGEST_RISE, _UPPER_RISE = 0.10, 0.05
_REPS_BEFORE_A_BIG_STEP = 3
_EXTRA_BODYWEIGHT_STEPS = 5
_WIDE_RANGE_REPS = 5

# Ours: no study was found that sizes a back-off or a deload.
_AFTER_MISSES = _LIGHT_DAY = 0.9
_AFTER_BREAK_DAYS = ((84, 0.7), (42, 0.8), (18, 0.9))
_RUSTY_AFTER_DAYS = 56
_MOST_BODYWEIGHT = {"reps": 30, "seconds": 120}


@dataclass(frozen=True)
class Span:
    """The range that an exercise progresses through, in reps or in seconds."""

    low: int
    high: int
    timed: bool = False

    @property
    def step(self) -> int:
        return _HOLD_STEP_S if self.timed else 1


@dataclass(frozen=True)
class LiftTarget:
    amount: int
    weight_kg: float | None = None
    cue: str = ""
    rpe: float | None = None
    """Where the weight is that of longer sets, and so is easier than the day's effort."""


@dataclass(frozen=True)
class LiftProgress:
    """One exercise, for one lifter."""

    exercise: Exercise
    span: Span
    evidence: Evidence
    units: Units
    kept_easy: bool = False
    """Today's sets are light whatever the week, so they step on only from sets like them."""
    rusty: bool = False
    """Its last hard session is weeks back, so nothing is added to that."""
    holds: bool = False
    """It may gain reps today, but no weight."""

    def target(
        self, today: dt.date, effort: Effort, *, main: bool, return_share: float = 1
    ) -> LiftTarget:
        """With no history there is no weight: the lifter finds one by effort.

        `return_share` is of the usual weight, on the way back from an injury.
        """
        recent = self.evidence.recent(self.exercise, timed=self.span.timed, main=main)
        if not recent:
            return LiftTarget(self.span.low)
        last, before = recent[0], recent[1] if len(recent) > 1 else None
        share = self._share_after_break(last, today)
        if return_share < 1:
            return self._returning(last, min(return_share, share or 1), effort)
        if share:
            return self._eased(last, share, AFTER_A_BREAK)
        if effort in (Effort.LIGHT, Effort.RETURN) or (self.kept_easy and not last.light):
            return self._repeated(last) if last.light else self._eased(last, _LIGHT_DAY, "")
        if self._missed(last):
            return self._after_miss(last, before)
        if not last.logged and not (before and before.logged):
            return self._repeated(
                last, "Log your sets, and this will go up." * bool(last.weight_kg)
            )
        if self.rusty or (last.rpe or 0) >= _NO_RESERVE_RPE:
            return self._repeated(last)
        if effort is not Effort.BUILD:
            return self._kept_up(last) if effort is Effort.MAINTAIN else self._repeated(last)
        step = self._step(last)
        if sessions_at_level(recent) < step.sessions_per_rep and not _had_more(last):
            pace = f"your log shows a rep gained in about {step.sessions_per_rep} sessions"
            return self._repeated(last, f"No more than last time: {pace}.")
        return self._advanced(last, step)

    def _kept_up(self, last: LiftOuting) -> LiftTarget:
        """Much shorter sets need more weight to keep the same strength."""
        weight = last.weight_kg or 0
        is_shorter = last.least >= self.span.high + _REPS_BEFORE_A_BIG_STEP
        can_rise = self.exercise.uses_bar and self._is_whole_load(weight) and not last.light
        if is_shorter and can_rise and not self.holds:
            return self._heavier(last, self._plates.loadable(weight))
        return self._repeated(last)

    def _step(self, last: LiftOuting) -> LiftStep:
        learned = last.logged and self._is_whole_load(last.weight_kg or 0)
        return self.evidence.step(self.exercise) if learned else LiftStep()

    def _returning(self, last: LiftOuting, share: float, effort: Effort) -> LiftTarget:
        if last.light:  # the usual weight is not known, and a share of a share would dwindle
            return self._repeated(last)
        share = min(share, _LIGHT_DAY) if effort in (Effort.LIGHT, Effort.RETURN) else share
        return self._eased(last, share, "Lighter, on the way back from injury.")

    @property
    def _plates(self) -> Plates:
        return Plates(self.exercise, self.units)

    def _is_whole_load(self, weight_kg: float) -> bool:
        """Percentages mean nothing for help, or for a weight that is added to the body's."""
        return self.exercise.weight_is_whole_load and weight_kg > 0 and not self.span.timed

    def _share_after_break(self, last: LiftOuting, today: dt.date) -> float | None:
        days = self.evidence.longest_break(last.date, today)
        rusty = last.weight_kg and (today - last.date).days > _RUSTY_AFTER_DAYS
        shares = (share for least, share in _AFTER_BREAK_DAYS if days >= least)
        return next(shares, _AFTER_MISSES if rusty else None)

    def _missed(self, outing: LiftOuting) -> bool:
        if outing.asked:
            return outing.least < outing.asked
        return outing.least < self.span.low <= outing.best

    def _repeated(self, last: LiftOuting, cue: str = "") -> LiftTarget:
        """What was done, with the weight recalculated if it was for fewer reps than the range."""
        if last.weight_kg is None:
            most = _MOST_BODYWEIGHT["seconds" if self.span.timed else "reps"]
            return LiftTarget(min(last.least, most), None, cue)
        weight = self._plates.loadable(last.weight_kg)
        if last.best < self.span.low and self._is_whole_load(weight):
            share = self._equivalent_kg(last) / weight
            weight = self._plates.lighter(weight, share) if share < 0.99 else weight
        most = max(self.span.high + _REPS_BEFORE_A_BIG_STEP * self.span.step, self._top(weight))
        return LiftTarget(min(max(last.least, self.span.low), most), weight, cue)

    def _eased(self, last: LiftOuting, share: float, cue: str) -> LiftTarget:
        same = self._repeated(last)
        if same.weight_kg is None:
            steps = int(same.amount * share * share / self.span.step)  # reps fall faster than load
            return LiftTarget(max(1, steps) * self.span.step, None, cue)
        return LiftTarget(self.span.low, self._plates.lighter(same.weight_kg, share), cue)

    def _after_miss(self, last: LiftOuting, before: LiftOuting | None) -> LiftTarget:
        if last.weight_kg is None:
            return self._repeated(last)
        weight = self._plates.loadable(last.weight_kg)
        amount = min(max(last.asked or 0, self.span.low), self.span.high)
        if (
            before
            and self._missed(before)
            and (before.weight_kg or 0) <= last.weight_kg + SAME_WEIGHT_KG
        ):
            lighter = self._plates.lighter(weight, _AFTER_MISSES)
            return LiftTarget(amount, lighter, "Lighter after two misses: build back up.")
        if last.best < self.span.low - self.span.step:
            return self._repeated(last, "Lighter: last time's weight was too much for these reps.")
        return LiftTarget(amount, weight, "The same again: last time fell short.")

    def _advanced(self, last: LiftOuting, step: LiftStep) -> LiftTarget:
        same, span = self._repeated(last), self.span
        weight, top = same.weight_kg, self._top(same.weight_kg)
        if weight and last.best < span.low:
            return same
        if last.least < top:
            wide = bool(weight) and not span.timed and span.high - span.low >= _WIDE_RANGE_REPS
            brisk = step.is_fast or (wide and step.sessions_per_rep == 1)
            steps = 1 if self.kept_easy else 1 + (brisk or (last.rpe or WORKING_RPE) <= _EASY_RPE)
            return LiftTarget(min(last.least + steps * span.step, top), weight)
        if weight and not self._is_heaviest_there_is(weight):
            return same if self.holds else self._heavier(last, weight)
        if span.low == span.high:
            return same
        way = way_to_harden(self.exercise, timed=span.timed, is_loaded=bool(weight))
        return self._repeated(last, f"Top of the range: {way}.")

    def _top(self, weight_kg: float | None) -> int:
        """Reps go past the range where there is no next weight, or it is a big jump."""
        if weight_kg is None or self._is_heaviest_there_is(weight_kg):
            room = self.span.high > self.span.low
            return self.span.high + _EXTRA_BODYWEIGHT_STEPS * self.span.step * room
        big = self._is_whole_load(weight_kg) and self._plates.step_kg(weight_kg) > 0.15 * weight_kg
        return self.span.high + _REPS_BEFORE_A_BIG_STEP * big

    def _is_heaviest_there_is(self, weight_kg: float) -> bool:
        most = self.evidence.heaviest(self.exercise)
        return bool(most and most.is_all_they_have and weight_kg > most.weight_kg - SAME_WEIGHT_KG)

    def _heavier(self, last: LiftOuting, weight_kg: float) -> LiftTarget:
        up_to = weight_kg
        if self._is_whole_load(weight_kg):
            large = self.exercise.tires_legs or last.least > self.span.high
            nearest = self._equivalent_kg(last) + self._plates.step_kg(weight_kg) / 2
            up_to = min(nearest, weight_kg * (1 + (_LARGEST_RISE if large else _UPPER_RISE)))
        heavier = self._plates.heavier(weight_kg, up_to)
        if weight_kg < 0:
            return LiftTarget(
                self.span.low,
                heavier if heavier < -SAME_WEIGHT_KG else None,
                "Less help this time.",
            )
        cue = f"Up from {weight_text(weight_kg, self.units)}."
        most = self.evidence.heaviest(self.exercise)
        if most is None or heavier <= most.weight_kg + SAME_WEIGHT_KG:
            return LiftTarget(self.span.low, heavier, cue)
        if most.is_all_they_have:
            return LiftTarget(self.span.low, most.weight_kg, cue)
        held = weight_text(most.weight_kg, self.units)
        cue += (
            f" If your heaviest {most.implement} is {held}, log that, and reps will rise instead."
        )
        return LiftTarget(self.span.low, heavier, cue)

    def _equivalent_kg(self, last: LiftOuting) -> float:
        """The weight for the bottom of the range that matches the last outing's estimated max."""
        best = one_rep_max_kg(last.weight_kg or 0, last.least, last.rpe or WORKING_RPE)
        return best / one_rep_max_kg(1, self.span.low, WORKING_RPE)


def way_to_harden(exercise: Exercise, *, timed: bool, is_loaded: bool = False) -> str:
    """For an exercise that has no next weight. A hold cannot be done more slowly."""
    if exercise.is_pulled_up and exercise.easy:
        is_helped = Equipment.BAND in exercise.equipment
        return "take less help from the band" if is_helped else "lower yourself more slowly"
    if Equipment.BAND in exercise.equipment:
        return "use a stronger band, or stretch it further"
    if timed:
        return "brace harder, rather than holding for longer"
    if exercise.leaves_sore:
        return "lower yourself more slowly, and further"
    if is_loaded:
        return "take three seconds to lower it"
    if exercise.is_pulled_up:
        return "add enough weight for these reps, or take less help from a band"
    pause = "pause for two seconds at the hardest point"
    return f"{pause}, or add a little weight" if exercise.compound else pause


def _had_more(outing: LiftOuting) -> bool:
    """The lifter beat what was asked, or said that it was easy."""
    beaten = outing.asked is not None and outing.least > outing.asked
    return beaten or (outing.rpe or WORKING_RPE) <= _EASY_RPE
