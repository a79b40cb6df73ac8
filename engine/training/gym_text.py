"""A gym session as calendar text, from which intervals.icu can read no workout step."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from engine.athlete.vocabulary import Units
from engine.cycling.text.prose import inert
from engine.strength.plates import weight_text
from engine.strength.session import GymSession, PlannedBlock, PlannedSet, Section


def gym_text(session: GymSession, units: Units) -> str:
    paragraphs = [list(_block_lines(block, units)) for block in session.blocks]
    paragraphs.append(list(session.notes))
    # A name with a line break in it must not start a line of its own.
    return "\n\n".join(
        "\n".join(inert(" ".join(line.split())) for line in lines) for lines in paragraphs if lines
    )


def _block_lines(block: PlannedBlock, units: Units) -> Iterator[str]:
    by_exercise: dict[str, list[PlannedSet]] = {}
    for each in block.sets:
        by_exercise.setdefault(each.exercise_id, []).append(each)
    rests = rests_text(block) if block.section is Section.WORK else ""
    if heading := ", ".join(part for part in (block.name, rests) if part):
        yield heading
    for sets in by_exercise.values():
        work = _work_text([each for each in sets if not each.ramp_up], units)
        cue = next((f". {each.cue}" for each in sets if each.cue), "")
        yield f"• {sets[0].exercise_name}: {work}{cue}" if work else f"• {sets[0].exercise_name}"
        if ramp_up := [each for each in sets if each.ramp_up]:
            how = "" if ramp_up[0].weight_kg else " with lighter weights"
            yield f"Ramp up to it{how}: {doses_text(ramp_up, units, brief=True)}"


def _work_text(sets: Sequence[PlannedSet], units: Units) -> str:
    """A last set that only goes further is counted with the others, so the line opens with all."""
    if len(sets) > 1 and (usual := sets[0].rpe) and (last := sets[-1].rpe) and last > usual:
        alike = doses_text([each.but(rpe=usual) for each in sets], units)
        return f"{alike}, the last set at RPE {last:g}"
    return doses_text(sets, units)


def doses_text(sets: Sequence[PlannedSet], units: Units, *, brief: bool = False) -> str:
    """`3 × 8 each side at 20 kg, RPE 8`, with one such phrase for each run of equal sets."""
    left, right = ([_dose(s, units) for s in sets if s.side == side] for side in ("left", "right"))
    paired = left == right
    phrases = []
    shown = (each for each in sets if not (paired and each.side == "right"))
    for ((amount, load), side), run in groupby(shown, lambda s: (_dose(s, units), s.side)):
        count = len(list(run))
        if count > 1:
            amount = f"{count} × {amount}" if amount else f"{count} sets"
        elif amount.isdigit() and not brief:
            amount += " reps"
        where = "" if not side else "each side" if paired else side
        phrases.append(" ".join(part for part in (amount, where, load) if part))
    return (", " if brief else "; ").join(phrases)


def _dose(planned: PlannedSet, units: Units) -> tuple[str, str]:
    amount = _time(planned.duration_s) if planned.duration_s else str(planned.reps or "")
    load = []
    if planned.weight_kg:
        helped = " of help" if planned.weight_kg < 0 else ""
        load.append(weight_text(abs(planned.weight_kg), units) + helped)
    if planned.rpe:
        load.append(f"RPE {planned.rpe:g}")
    return amount, f"at {', '.join(load)}" if load else ""


def rests_text(block: PlannedBlock) -> str:
    work = [each for each in block.sets if not each.ramp_up]
    steps = [(a, b) for a, b in pairwise(work) if (a.side, b.side) != ("left", "right")]
    first = work[0].exercise_id if work else None
    rounds = next((a.rest_s for a, b in steps if b.exercise_id == first), 0)
    between = next((a.rest_s for a, b in steps if b.exercise_id != first), None)
    if between is None:
        return f"rest {_time(rounds)} between sets" if rounds else ""
    if not (between and rounds) or between == rounds:
        longest = max(between, rounds)
        return f"rest {_time(longest)} after each exercise" if longest else ""
    return f"rest {_time(between)} between exercises and {_time(rounds)} between rounds"


def _time(seconds: int) -> str:
    minutes, rest = divmod(seconds, 60)
    if minutes < 2:
        return f"{seconds} sec"
    return f"{minutes} min {rest} sec" if rest else f"{minutes} min"
