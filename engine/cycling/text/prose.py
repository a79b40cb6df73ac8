"""Makes free text safe beside workout steps.

intervals.icu reads steps out of any description: a dashed line, a line that ends in `3x`, or a
number that touches a unit (`37"`, `40m`) can each change an event's length and load.
"""

import re

_WORDS = {
    "s": "sec",
    '"': "inch",
    "m": "metres",
    "h": "hours",
    "'": "min",
    "%": "percent",
    "w": "watts",
}
_HOURS_AND_MINUTES = re.compile(r"(?<=\d)h ?(\d\d?)(?:m(?:in)?\b|\b)", re.IGNORECASE)
_LONE_UNIT = re.compile(r"""(?<=\d) ?([smhw](?![^\W\d])|['"%])""", re.IGNORECASE)
_TOUCHING_UNIT = re.compile(r"(?<=\d)(?=[smhw]|rpm|km|bpm)", re.IGNORECASE)
_BULLET = re.compile(r"^[\s\-‐-―*#]+")
_REPEAT = re.compile(r"(?<=\d)\s*x(?!\w)", re.IGNORECASE)
_SECTION = re.compile(r"^(warmup|cooldown)$", re.IGNORECASE)
_SPACES = re.compile(r"[\s\x00-\x1f\x7f]+")


def inert(text: str) -> str:
    """The same words, in a form from which the service reads no step, repeat or section."""
    return "\n".join(_inert_line(line) for line in text.splitlines())


def _inert_line(line: str) -> str:
    line = _HOURS_AND_MINUTES.sub(r" hr \1 min", line)
    line = _LONE_UNIT.sub(lambda unit: f" {_WORDS[unit[1].lower()]} ", line)
    line = _TOUCHING_UNIT.sub(" ", line)
    line = _REPEAT.sub("×", line)
    line = _BULLET.sub("", _SPACES.sub(" ", line)).strip()
    return _SECTION.sub(r"\1:", re.sub(r" (?=[.,;:)])", "", line))
