"""What makes one ride the next step after another: one variable harder, and none easier."""

from typing import NamedTuple

from engine.cycling.efforts import efforts, hard_steps, mean_pct, rests_s, work_of
from engine.cycling.findings import Finding, finding
from engine.cycling.prescription import notch_pct
from engine.cycling.workout import Ride, seconds_of

# Convention is 20-25% more work a step. A fourth interval after three is a third more.
LARGEST_WORK_STEP = 1.34
_LARGEST_STEP_OF_A_KIND = 2  # a second climb after one
_LARGEST_NOTCHES = 3
_SHORTER_SHARE, _AMPLE_EFFORT_S = 0.85, 20 * 60

_WORDS = {
    "time_in_zone": "Time in zone goes from {before} to {after} min.",
    "recovery": "Recovery goes from {before} to {after} min.",
    "longer_efforts": "The longest effort goes from {before} to {after} min.",
    "intensity": "Average intensity goes from {before}% to {after}%.",
}


class _Measures(NamedTuple):
    work_s: int
    rest_s: int | None
    effort_s: int
    pct: float


def _measure(ride: Ride) -> _Measures:
    if ride.kind:  # its rests and its pace follow from its dose
        return _Measures(seconds_of(hard_steps(ride)), None, 0, 0)
    work = work_of(ride).in_zone
    if ride.zone.is_easy:
        return _Measures(seconds_of(work), None, 0, mean_pct(work))
    longest_s = max(map(seconds_of, efforts(ride)), default=0)
    return _Measures(seconds_of(work), max(rests_s(ride), default=None), longest_s, mean_pct(work))


def changes(before: Ride, after: Ride) -> tuple[list[Finding], list[Finding]]:
    """The variables that got harder, and those that got easier. Each `rule` names a variable."""
    old, new = _measure(before), _measure(after)
    moves: list[tuple[str, float, float, bool]] = []
    if abs(new.work_s - old.work_s) > 0.02 * old.work_s:
        moves.append(("time_in_zone", old.work_s / 60, new.work_s / 60, new.work_s > old.work_s))
    elif abs(new.effort_s - old.effort_s) > 0.1 * old.effort_s:
        longer = new.effort_s > old.effort_s
        moves.append(("longer_efforts", old.effort_s / 60, new.effort_s / 60, longer))
    if old.rest_s and new.rest_s and old.rest_s != new.rest_s:
        moves.append(("recovery", old.rest_s / 60, new.rest_s / 60, new.rest_s < old.rest_s))
    if abs(new.pct - old.pct) >= 0.7 * notch_pct(before.zone, before.mode):
        moves.append(("intensity", round(old.pct), round(new.pct), new.pct > old.pct))
    found = [(_change(variable, a, b), harder) for variable, a, b, harder in moves]
    return [f for f, harder in found if harder], [f for f, harder in found if not harder]


def mean_effort_s(ride: Ride) -> float:
    lengths_s = [seconds_of(effort) for effort in efforts(ride)]
    return sum(lengths_s) / (len(lengths_s) or 1)


def falls_back(before: Ride, after: Ride) -> bool:
    """Clearly shorter efforts or less power. A kind's ladder sees to the length of its own."""
    lost_pct = mean_pct(hard_steps(before)) - mean_pct(hard_steps(after))
    least_s = min(_SHORTER_SHARE * mean_effort_s(before), _AMPLE_EFFORT_S)
    is_chopped = not after.kind and mean_effort_s(after) < least_s
    return is_chopped or round(lost_pct) > notch_pct(after.zone, after.mode)


def _change(variable: str, before: float, after: float) -> Finding:
    """Minutes that are not whole are written as on a clock."""
    words = _WORDS[variable]
    if before % 1 or after % 1:
        old, new = ("{}:{:02}".format(*divmod(round(60 * each), 60)) for each in (before, after))
        words = words.format(before=old, after=new)
    return finding(variable, words, before=before, after=after)


def step_faults(before: Ride, after: Ride) -> list[str]:
    """Why `after` is not the next step after `before`. Empty when it is."""
    if (before.kind or before.zone, before.mode) != (after.kind or after.zone, after.mode):
        return [f"The next step must also be {before.zone.label}, by {before.mode}."]
    harder, easier = changes(before, after)
    faults = [f"{change.message} That is easier: keep it as it was." for change in easier]
    if not harder:
        faults.append("Nothing is harder. Add time in zone, shorten the rests or raise the pace.")
    if len(harder) > 1:
        faults.append(" ".join(change.message for change in harder) + " Change only one of them.")
    for change in harder:
        old, new = change.numbers["before"], change.numbers["after"]
        if before.kind:
            too_big = new > old * _LARGEST_STEP_OF_A_KIND
        elif change.rule == "time_in_zone" and not before.zone.is_easy:
            too_big = new > old * LARGEST_WORK_STEP
        else:
            notch = notch_pct(before.zone, before.mode)
            too_big = change.rule == "intensity" and new - old > _LARGEST_NOTCHES * notch
        if too_big:
            faults.append(f"{change.message} That is too big a step.")
    return faults
