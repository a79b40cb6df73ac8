"""Zwift workout files: writing a ride as one, and reading one as workout text."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, SubElement, fromstring, indent, tostring

from engine.athlete.vocabulary import Mode
from engine.cycling.text.syntax import plain_cue
from engine.cycling.workout import Block, Ride, Step
from engine.errors import InputError

_RAMPS = ("warmup", "cooldown", "ramp")
_FREE_PCT = {"freeride": "55-70%", "maxeffort": "150-200%"}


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


def from_zwo(text: str) -> tuple[str, str]:
    """The file's name for the workout, and the workout as text. Zwift ignores letter case."""
    try:
        root = fromstring(text.strip())
    except ParseError as error:
        raise InputError(f"It is not valid XML ({error}). Export it again.") from None
    if (root.findtext("sportType") or "bike").strip().lower() != "bike":
        raise InputError("It is not a bike workout.")
    parts = (part for element in root.iterfind("workout/*") for part in _paragraphs(element))
    try:
        return (root.findtext("name") or "").strip(), "\n\n".join(parts)
    except (KeyError, ValueError, OverflowError) as error:
        raise InputError(f"A step lacks a length or a power ({error}). Correct it.") from None


def _paragraphs(element: Element) -> Iterator[str]:
    tag, given = element.tag.lower(), {k.lower(): value for k, value in element.attrib.items()}
    if tag == "intervalst":
        on = _line(given["onduration"], _band(given, "onpower", "poweron"), given.get("cadence"))
        power = _band(given, "offpower", "poweroff")
        off = _line(given["offduration"], power, given.get("cadenceresting"))
        yield f"{int(given.get('repeat', 1))}x\n{on}\n{off}"
    elif tag != "textevent":
        power = _FREE_PCT.get(tag) or "ramp " * (tag in _RAMPS) + _band(given, "power", "power")
        yield _line(given["duration"], power, given.get("cadence"))


def _band(given: dict[str, str], steady: str, ranged: str) -> str:
    names = [f"{ranged}low", f"{ranged}high"]
    ends = names if steady not in given and given.keys() >= set(names) else [steady]
    return "-".join(str(round(100 * float(given[name]))) for name in ends) + "%"


def _line(seconds: str, power: str, cadence: str | None) -> str:
    rpm = round(float(cadence or 0))
    return f"- {round(float(seconds))}s {power}" + f" {rpm}rpm" * bool(rpm)
