"""Reads one step of workout text: a cue, a length, a target and a cadence, in any order."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from engine.cycling.findings import Finding, finding
from engine.cycling.workout import StepType

_N = r"\d{1,9}(?:\.\d{1,9})?"
_CURVE_POINT = r"""(?:\d{1,9}(?:[hs"']|m(?:in)?)){1,3}\d{0,2}"""  # the `5m` of `90% MMP 5m`
_TOKEN = re.compile(
    rf"""(?<![^\s(@,])(?:
      (?P<cadence>(?P<rpm_from>\d{{1,3}})(?:[-–](?P<rpm_to>\d{{1,3}}))?\ ?rpm)
    | (?P<distance>{_N}(?:km|mtr|mi|yd))
    | (?P<target>(?P<low>{_N})(?:(?:%|w|bpm)?\ ?[-–]\ ?(?P<high>{_N}))?
        (?:(?P<unit>w|bpm)|%(?:\ ?(?P<of>ftp|lthr|hr|pace)|\ ?(?P<mmp>mmp)(?:\ {_CURVE_POINT})?)?))
    | (?P<zone>z(?P<zone_from>[1-7])(?:[-–]z?(?P<zone_to>[1-7]))?(?:\ (?P<zone_of>hr|pace))?)
    | (?P<length>(?=\d)(?:(?P<h>{_N})h(?:rs?)?)?(?:(?P<m>{_N})(?:m(?:ins?)?|['’′]))?
        (?:(?P<s>{_N})(?:s(?:ecs?)?|["”″]|'')|(?<=[hm'’′])(?P<rest>\d{{1,2}}))?)
    | (?P<ramp>ramp)
    | (?P<free>freeride)
    | (?P<type>intensity=(?P<word>[a-z]+))
    )(?![^\s),.;])""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
# `5x`, `5 x 40s`, `5x40s` or `x5`, but not a name such as `2x20`.
_COUNT = re.compile(
    r"""(?<![^\s(])(?:\d{1,9}\ ?[x×](?![^\W\d]|\d+(?![\dhmsk'"]))|[x×]\ ?\d{1,9}(?![^\s),.;]))""",
    re.IGNORECASE,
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
    """All that stands before the first length or target. The service drops any other words."""
    type: StepType | None = None


def read_step(text: str, line: int) -> tuple[WrittenStep | None, list[Finding]]:
    """The step after a line's dash, unless the service would drop it, and what is amiss.

    Of two lengths, targets or cadences the last counts, as it does for the service.
    """
    text = " ".join(text.split())
    tokens: defaultdict[str | None, list[re.Match[str]]] = defaultdict(list)
    for token in _TOKEN.finditer(text):
        if token[0]:
            tokens["target" if token["zone"] else token.lastgroup].append(token)
    findings = []
    if _COUNT.search(text):
        message = "Line {line}: a repeat takes no dash. As written, its steps are ridden once."
        findings.append(finding("dashed_repeat", message, line=line))
    if not tokens["length"] or not (seconds := _seconds(tokens["length"][-1])):
        if tokens["distance"]:
            message = "Line {line} gives a distance, so its time and load are not counted."
            return None, [*findings, finding("distance_step", message, line=line)]
        message = "Line {line} has no length such as 10m or 30s, so intervals.icu drops it."
        return None, findings or [finding("no_length", message, line=line)]
    target = _deciding(tokens["target"])
    unit, start, end = _target(target) if target else (None, 0, 0)
    cue_end = min(t.start() for kind, found in tokens.items() if kind != "ramp" for t in found)
    step = WrittenStep(
        duration_s=seconds,
        unit=unit,
        start=start,
        end=end,
        ramp=start != end and any(t.end() + 1 >= cue_end for t in tokens["ramp"]),
        cadence_rpm=_cadence(tokens["cadence"][-1]) if tokens["cadence"] else None,
        cue=text[:cue_end].rstrip(" (@"),
        type=StepType.named(tokens["type"][-1]["word"]) if tokens["type"] else None,
    )
    if len(tokens["length"]) > 1 or len(tokens["target"]) > 1:
        message = (
            "Line {line} has two lengths or targets, and intervals.icu takes the last. "
            "Keep numbers and zones out of the cue."
        )
        findings.append(finding("ambiguous_step", message, line=line))
    return step, [*findings, *_inexact(target, line)]


def _deciding(targets: list[re.Match[str]]) -> re.Match[str] | None:
    """The last power target. Heart rate counts only without one, and pace only without either."""
    rank = {"pace": 0, "hr": 1, "lthr": 1, "bpm": 1}
    return max(reversed(targets), key=lambda token: rank.get(_unit(token), 2), default=None)


def _inexact(target: re.Match[str] | None, line: int) -> Iterator[Finding]:
    if target is None or _unit(target) == "pace":
        message = "Line {line} has no power or heart-rate target, so its load is a guess."
        yield finding("no_target", message, line=line)
    elif target["mmp"]:
        message = "Line {line} takes its target from your power curve, so its load is a guess."
        yield finding("no_target", message, line=line)
    elif target["zone"]:
        message = "Line {line} names a zone, so its load depends on your zone settings."
        yield finding("zone_target", message, line=line)


def _cadence(token: re.Match[str]) -> tuple[int, int]:
    return int(token["rpm_from"]), int(token["rpm_to"] or token["rpm_from"])


def _unit(token: re.Match[str]) -> str:
    return (token["unit"] or token["mmp"] or token["of"] or token["zone_of"] or "ftp").lower()


def _seconds(length: re.Match[str]) -> int:
    hours, minutes, seconds, rest = (float(length[part] or 0) for part in ("h", "m", "s", "rest"))
    return round(hours * 3600 + minutes * 60 + seconds + rest * (1 if length["m"] else 60))


def _target(token: re.Match[str]) -> tuple[str | None, float, float]:
    unit = _unit(token)
    if unit in ("pace", "mmp"):
        return None, 0, 0
    if token["target"]:
        return unit, float(token["low"]), float(token["high"] or token["low"])
    unit = "lthr" if unit == "hr" else unit
    first, last = sorted((int(token["zone_from"]), int(token["zone_to"] or token["zone_from"])))
    return unit, _ZONE_EDGES[unit][first - 1], _ZONE_EDGES[unit][last]
