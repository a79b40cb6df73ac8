"""Reads one step of workout text: a cue, a length, a target and a cadence, in any order."""

import re
from dataclasses import dataclass

from engine.cycling.findings import Finding, finding

_N = r"\d{1,9}(?:\.\d{1,9})?"
_TOKEN = re.compile(
    rf"""(?<![^\s(@,])(?:
      (?P<cadence>(?P<rpm_from>\d{{1,3}})(?:[-–](?P<rpm_to>\d{{1,3}}))?\ ?rpm)
    | (?P<distance>{_N}(?:km|mtr|mi|yd))
    | (?P<target>(?P<low>{_N})(?:(?:%|w|bpm)?\ ?[-–]\ ?(?P<high>{_N}))?
        (?:(?P<unit>w|bpm)|%(?:\ ?(?P<of>ftp|lthr|hr|pace|mmp))?))
    | (?P<zone>z(?P<zone_from>[1-7])(?:[-–]z?(?P<zone_to>[1-7]))?(?:\ (?P<zone_of>hr|pace))?)
    | (?P<length>(?=\d)(?:(?P<h>{_N})h(?:rs?)?)?(?:(?P<m>{_N})(?:m(?:ins?)?|['’′]))?
        (?:(?P<s>{_N})(?:s(?:ecs?)?|["”″]|'')|(?<=[hm'’′])(?P<rest>\d{{1,2}}))?)
    | (?P<ramp>ramp)
    | (?P<free>freeride)
    )(?![^\s),.;])""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)

# The service's default zones. It starts the first near 80% of its top.
_ZONE_EDGES = {
    "ftp": (44, 55, 75, 90, 105, 120, 150, 200),
    "lthr": (65, 81, 90, 94, 100, 103, 106, 114),
}


@dataclass(frozen=True)
class WrittenStep:
    duration_s: int
    unit: str | None
    """Percent of `ftp`, `lthr` or maximum `hr`; `w`; `bpm`; or None without a usable target."""
    start: float = 0
    end: float = 0
    ramp: bool = False
    cadence_rpm: tuple[int, int] | None = None
    cue: str = ""


def read_step(text: str, line: int) -> tuple[WrittenStep | None, list[Finding]]:
    """The step after a line's dash, unless the service would drop it, and what is amiss."""
    text = " ".join(text.split())
    tokens: dict[str | None, list[re.Match[str]]] = {}
    for token in _TOKEN.finditer(text):
        if token[0]:
            tokens.setdefault(token.lastgroup, []).append(token)
    lengths = tokens.get("length", [])
    if not lengths or not (seconds := _seconds(lengths[0])):
        return None, [_dropped(text, line, by_distance="distance" in tokens)]
    targets = tokens.get("target", []) + tokens.get("zone", [])
    unit, start, end = _target(targets[0]) if targets else (None, 0, 0)
    cue_end = min(t.start() for kind, found in tokens.items() if kind != "ramp" for t in found)
    ramps = [t for t in tokens.get("ramp", []) if t.end() + 1 >= cue_end]
    cadence = next(
        (
            (int(t["rpm_from"]), int(t["rpm_to"] or t["rpm_from"]))
            for t in tokens.get("cadence", [])
        ),
        None,
    )
    cue = text[:cue_end].strip(" (@")
    step = WrittenStep(seconds, unit, start, end, bool(ramps) and start != end, cadence, cue)
    findings = []
    if len(lengths) > 1 or len(targets) > 1:
        message = "Line {line} has two lengths or targets. Keep numbers and zones out of the cue."
        findings.append(finding("ambiguous_step", message, line=line))
    if unit is None:
        message = "Line {line} has no power or heart-rate target, so its load is a guess."
        findings.append(finding("no_target", message, line=line))
    elif "target" not in tokens:
        message = "Line {line} names a zone, so its load depends on your zone settings."
        findings.append(finding("zone_target", message, line=line))
    return step, findings


def _dropped(text: str, line: int, *, by_distance: bool) -> Finding:
    if by_distance:
        message = "Line {line} gives a distance, so its time and load are not counted."
        return finding("distance_step", message, line=line)
    if re.search(r"\dx$", text, re.IGNORECASE):
        message = "Line {line}: a repeat takes no dash. As written, its steps are ridden once."
        return finding("dashed_repeat", message, line=line)
    message = "Line {line} has no length such as 10m or 30s, so intervals.icu drops it."
    return finding("no_length", message, line=line)


def _seconds(length: re.Match[str]) -> int:
    hours, minutes, seconds, rest = (float(length[part] or 0) for part in ("h", "m", "s", "rest"))
    return round(hours * 3600 + minutes * 60 + seconds + rest * (1 if length["m"] else 60))


def _target(token: re.Match[str]) -> tuple[str | None, float, float]:
    unit = (token["unit"] or token["of"] or token["zone_of"] or "ftp").lower()
    if unit in ("pace", "mmp"):
        return None, 0, 0
    if token["target"]:
        return unit, float(token["low"]), float(token["high"] or token["low"])
    unit = "lthr" if unit == "hr" else unit
    first, last = sorted((int(token["zone_from"]), int(token["zone_to"] or token["zone_from"])))
    return unit, _ZONE_EDGES[unit][first - 1], _ZONE_EDGES[unit][last]
