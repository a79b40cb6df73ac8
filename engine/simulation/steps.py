"""The simulated service's own reading of a ride's text, so that its checks trust no other code."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

_STEP = re.compile(
    r"-(.*?) (?=\d+[hms])(?:(\d+)h)?(?:(\d+)m)?(?:(\d+)s?)? (?:ramp )?(\d+)(?:-(\d+))?%( LTHR)?"
    r"(?:.* intensity=(\w+))?",
    re.IGNORECASE,
)
_REPEAT = re.compile(r"(?:^|\s)(\d+)x$")
_POWER_ZONE_TOPS = {"Z1": 55, "Z2": 75, "Z3": 90, "Z4": 105, "Z5": 120, "Z6": 150, "Z7": 9999}
_SWEET_SPOT = (84, 97)
# A ride is hard with this many seconds from this percentage up: of FTP, or of LTHR.
_HARD_BY_POWER = ((88, 600), (106, 240), (121, 45))
_HARD_BY_HEART_RATE = ((94, 600), (103, 240))


class RiddenStep(NamedTuple):
    seconds: int
    pct: float
    by_heart_rate: bool
    cue: str = ""
    intensity: str = ""


def read_efforts(text: str) -> list[RiddenStep]:
    """Every step in riding order. A repeat runs from its `4x` line to the next blank one."""
    efforts: list[RiddenStep] = []
    for paragraph in text.split("\n\n"):
        lines = paragraph.splitlines()
        counts = [_REPEAT.search(line) for line in lines if not line.startswith("-")]
        times = next((int(count[1]) for count in counts if count), 1)
        efforts += [_effort(step) for line in lines if (step := _STEP.match(line))] * times
    return efforts


def _effort(step: re.Match[str]) -> RiddenStep:
    hours, minutes, seconds = (int(part or 0) for part in step.group(2, 3, 4))
    pct = (int(step[5]) + int(step[6] or step[5])) / 2
    seconds += hours * 3600 + minutes * 60
    return RiddenStep(seconds, pct, bool(step[7]), step[1].strip(), step[8] or "")


def is_hard(efforts: Sequence[RiddenStep]) -> bool:
    """Sweet spot and above."""
    by_heart_rate = any(effort.by_heart_rate for effort in efforts)
    return any(
        sum(effort.seconds for effort in efforts if effort.pct >= pct) >= seconds
        for pct, seconds in (_HARD_BY_HEART_RATE if by_heart_rate else _HARD_BY_POWER)
    )


def power_zone_seconds(efforts: Sequence[RiddenStep]) -> dict[str, int]:
    """Time in the service's zones. Empty without power."""
    zones: Counter[str] = Counter()
    for seconds, pct, by_heart_rate, *_ in efforts:
        ridden = 0 if by_heart_rate else seconds
        zones[next(zone for zone, top in _POWER_ZONE_TOPS.items() if pct <= top)] += ridden
        zones["SS"] += ridden if _SWEET_SPOT[0] <= pct <= _SWEET_SPOT[1] else 0
    return dict(+zones)
