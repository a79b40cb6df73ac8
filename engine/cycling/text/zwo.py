"""Writes a ride as a Zwift workout file."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from engine.athlete.vocabulary import Mode
from engine.cycling.text.syntax import plain_cue
from engine.cycling.workout import Block, Ride, Step
from engine.errors import InputError


def to_zwo(ride: Ride) -> str:
    """The format has only power targets, so a heart-rate ride is refused and not converted."""
    if ride.mode is not Mode.POWER:
        raise InputError("A .zwo file holds only power targets. Ask for the ride by power.")
    root = Element("workout_file")
    about = {"author": "Microcycle", "name": ride.name, "description": " ".join(ride.notes)}
    for tag, text in (about | {"sportType": "bike"}).items():
        SubElement(root, tag).text = "".join(filter(str.isprintable, text))
    workout = SubElement(root, "workout")
    for ramp_tag, blocks in (
        ("Warmup", ride.warmup),
        ("Ramp", ride.main),
        ("Cooldown", ride.cooldown),
    ):
        for block in blocks:
            workout.extend(_elements(block, ramp_tag))
    indent(root)
    return tostring(root, encoding="unicode") + "\n"


def _elements(block: Block, ramp_tag: str) -> list[Element]:
    if block.times == 1 or len(block.steps) != 2 or any(s.ramp or s.cue for s in block.steps):
        return [_element(step, ramp_tag) for step in block.steps * block.times]
    on, off = block.steps
    attributes = {
        "Repeat": str(block.times),
        "OnDuration": str(on.duration_s),
        "OffDuration": str(off.duration_s),
        "OnPower": _fraction(on.mid_pct),
        "OffPower": _fraction(off.mid_pct),
    }
    return [
        Element(
            "IntervalsT", attributes | _cadence("Cadence", on) | _cadence("CadenceResting", off)
        )
    ]


def _element(step: Step, ramp_tag: str) -> Element:
    attributes = {"Duration": str(step.duration_s)} | _cadence("Cadence", step)
    if step.ramp:  # PowerLow is where a ramp starts, even when it falls
        ends = {"PowerLow": _fraction(step.from_pct), "PowerHigh": _fraction(step.to_pct)}
        element = Element(ramp_tag, attributes | ends)
    else:
        element = Element("SteadyState", attributes | {"Power": _fraction(step.mid_pct)})
    if cue := plain_cue(step.cue):
        SubElement(element, "textevent", timeoffset="0", message=cue)
    return element


def _cadence(name: str, step: Step) -> dict[str, str]:
    return {name: str(sum(step.cadence_rpm) // 2)} if step.cadence_rpm else {}


def _fraction(pct: float) -> str:
    return f"{pct / 100:g}"
