"""Says how a ride's work follows from the last of its kind."""

from engine.cycling.composer.dose import work_seconds
from engine.cycling.composer.harder import changes, mean_effort_s
from engine.cycling.composer.kind_sets import HILL_CUES
from engine.cycling.composer.shapes import SHAPES, STEADY
from engine.cycling.efforts import hard_steps, mean_pct
from engine.cycling.kinds import OFF_ROAD_SURGES, WITH_HILLS, RideKind
from engine.cycling.workout import Ride, Step, seconds_of
from engine.cycling.zones import Zone
from engine.planning.doses import Move, NextDose
from engine.planning.method.workouts import COACH

_ABOUT_AS_MUCH = 0.89
_MOST_CHANGES = 2
_NO_FURTHER = " and goes no further"
_COUNTED = (RideKind.SPRINTS, RideKind.SURGES, *OFF_ROAD_SURGES)


def why_this_dose(dose: NextDose | None, made: Ride, *, follows_a_cut: bool = False) -> str:
    work, of = work_minutes(made), "of work" if made.kind else "in the zone"
    if dose is None:
        return f"It has {work} minutes {of}."
    if made.designer == COACH:
        return _of_the_coach(dose)
    if dose.last is None:
        return _first(dose, made)
    if dose.move is Move.ADVANCE:
        return _step_on(dose, dose.last, made)
    if follows_a_cut and made.kind not in _COUNTED and _is_the_same(dose.last, made):
        return f"It returns to {made.name}, and goes no further because {dose.why}."
    if made.kind in _COUNTED:
        what = "steps back to" if work_seconds(made) < work_seconds(dose.last) else "stays at"
        return f"It {what} {_jumps(made)}, because {dose.why}."
    is_recut = dose.move is Move.VARY and made.name != dose.last.name
    if is_recut and _is_in_sets(made) is not _is_in_sets(dose.last):
        what = f"changes the form of the efforts, and has {work} minutes {of}"
    elif work_seconds(made) < work_seconds(dose.last):
        what = f"steps back from {_full(dose)}{_from_and_to(dose.last, made, of)}"
    elif not made.kind and _is_the_same(dose.last, made):
        what = f"returns to {made.name}{_NO_FURTHER}" if _is_back(dose) else f"repeats {made.name}"
    elif dose.move is Move.HOLD or (made.kind and not is_recut):
        what = _holds(dose, dose.last, made)
    elif work_seconds(made) > work_seconds(dose.last):
        what = f"goes from {work_minutes(dose.last)} to {work} minutes {of}, in a new shape"
    else:
        what = f"has about as much work in a new shape, {work} minutes"
    return f"It {what}, because {dose.why}."


def _from_and_to(last: Ride, made: Ride, of: str) -> str:
    if made.kind in WITH_HILLS and made.recipe and _hill_minutes(last) != _hill_minutes(made):
        return f"{_hill_minutes(last)} to {how_much(made)}"
    return f"{work_minutes(last)} to {work_minutes(made)} minutes {of}"


def _step_on(dose: NextDose, last: Ride, made: Ride) -> str:
    work = work_minutes(made)
    step = "the next step" if dose.steps == 1 else "a bigger step"
    because = f", because {dose.why}" if dose.why else ""
    if made.kind and work_seconds(made) <= work_seconds(last):
        return f"It has {work} minutes of work."
    if made.kind in _COUNTED:
        before, now = (_jumps(one) for one in (last, made))
        return f"It is {step}{because}: from {before} to {now}."
    if made.kind in WITH_HILLS and made.recipe and last.recipe:
        before, now = (_hill_minutes(one) for one in (last, made))
        gentler = ", at a little less power" * (_hill_pct(made) < _hill_pct(last))
        return f"It is {step}{because}: from {before} to {now} minutes of hills{gentler}."
    if made.kind:
        before = f"{_full(dose)}{work_minutes(last)}"
        return f"It is {step}{because}: from {before} to {work} minutes of work."
    harder = [change.message for change in changes(last, made)[0]]
    if made.recipe and _is_in_a_harder_shape(last, made):
        label = SHAPES[made.recipe.shape].label.removeprefix("with ")
        return f"It keeps the minutes of {_full(dose)}{last.name}{because}, now with {label}."
    if not harder and _pct(made) > _pct(last):
        harder = [f"Average intensity goes from {_pct(last)}% to {_pct(made)}%."]
    if not harder and mean_effort_s(made) > mean_effort_s(last):
        harder = ["The same work comes in longer efforts."]
    if harder:
        said = (f"{one[0].lower()}{one[1:]}".removesuffix(".") for one in harder[:_MOST_CHANGES])
        return f"It is {step} from {_full(dose)}{last.name}{because}: {', and '.join(said)}."
    if _is_the_same(last, made):
        return f"It repeats {last.name}."
    return f"It has {work} minutes in the zone."


def _holds(dose: NextDose, last: Ride, made: Ride) -> str:
    work = f"{work_minutes(made)} minutes {'of work' if made.kind else 'in the zone'}"
    if made.kind in WITH_HILLS and made.recipe:
        work = how_much(made)
    if made.mode is last.mode and _pct(made) < _pct(last):
        return f"eases the pace, with {work}"
    if made.mode is last.mode and _pct(made) > _pct(last):
        return f"keeps to {work}"
    return f"returns to your earlier {work}{_NO_FURTHER}" if _is_back(dose) else f"holds at {work}"


def _is_back(dose: NextDose) -> bool:
    return dose.was_followed or dose.is_old


def _full(dose: NextDose) -> str:
    return "your earlier " * dose.was_followed


def _is_in_sets(made: Ride) -> bool:
    return bool(made.recipe and not made.kind and SHAPES[made.recipe.shape].on_off_s)


def _is_in_a_harder_shape(last: Ride, made: Ride) -> bool:
    old, new = last.recipe, made.recipe
    return bool(
        old
        and new
        and new.shape not in (old.shape, STEADY)
        and new.but(shape=old.shape, pct=old.pct) == old
    )


def how_much(made: Ride) -> str:
    if made.kind in WITH_HILLS and made.recipe:
        return f"{_hill_minutes(made)} minutes of hills"
    return _jumps(made) if made.kind in _COUNTED else f"{work_minutes(made)} minutes"


def _is_the_same(last: Ride, made: Ride) -> bool:
    return (made.name, made.mode, _pct(made)) == (last.name, last.mode, _pct(last))


def _pct(ride: Ride) -> int:
    return round(mean_pct(hard_steps(ride)))


def _first(dose: NextDose, made: Ride) -> str:
    work = work_minutes(made)
    if made.kind in _COUNTED or (made.kind in WITH_HILLS and made.recipe):
        return f"It starts at {how_much(made)}."
    if made.kind:
        return f"It starts at {work} minutes of work."
    if dose.why and work_seconds(made) >= 60 * (dose.work_minutes or 0) * _ABOUT_AS_MUCH:
        return f"It has {work} minutes in the zone, because {dose.why}."
    cap = (
        dose.cap if dose.why and dose.cap and dose.cap.minutes < (dose.work_minutes or 0) else None
    )
    if cap and work_seconds(made) >= 60 * cap.first_minutes * _ABOUT_AS_MUCH:
        return f"It has only {work} minutes in the zone, because {cap.why}."
    if dose.why or dose.is_earned or made.zone is Zone.ANAEROBIC:  # which may not come again
        return f"It has {work} minutes in the zone."
    return f"It starts the {made.zone.label} progression at {work} minutes."


def _of_the_coach(dose: NextDose) -> str:
    if dose.last is None:
        return "It is your first of your coach's workouts in this zone."
    moves = {Move.ADVANCE: "a step up from", Move.STEP_BACK: "no harder than"}
    because = f", because {dose.why}" if dose.why else ""
    move = moves.get(dose.move, "the nearest to")
    return f"Of your coach's workouts, it is {move} {dose.last.name}{because}."


def _jumps(made: Ride) -> str:
    """Efforts of a few seconds are counted, since their minutes say little."""
    efforts = hard_steps(made)
    return f"{len(efforts)} efforts of {efforts[0].duration_s} s"


def _hill_minutes(made: Ride) -> str:
    return f"{seconds_of(_hills(made)) / 60:g}"


def _hill_pct(made: Ride) -> int:
    return round(mean_pct(_hills(made)))


def _hills(made: Ride) -> list[Step]:
    return [step for step in hard_steps(made) if step.cue.startswith(HILL_CUES)]


def work_minutes(made: Ride) -> str:
    return f"{round(work_seconds(made) / 30) / 2:g}"
