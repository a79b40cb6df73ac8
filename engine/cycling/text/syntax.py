"""Workout text in the language of intervals.icu: writing ours, and reading anyone's."""

import re
from dataclasses import dataclass, field
from itertools import groupby

from engine.athlete.vocabulary import Mode
from engine.cycling.findings import Finding, finding
from engine.cycling.text.steps import WrittenStep, read_step
from engine.cycling.workout import Block, Ride, Step
from engine.cycling.zones import rpe
from engine.errors import InputError

MAX_CHARACTERS = 100_000
_MAX_STEPS = 10_000
_MAX_HOURS = 48

_HEADINGS = {"warmup": "# Warmup", "main": "# Main Set", "cooldown": "# Cooldown"}
_SECTION = re.compile(r"[#*\s]*(?:(warm[ -]?up)|(cool[ -]?down)|main\b)", re.IGNORECASE)
_REPEAT = re.compile(r"(?:^|\s)(\d+)x$|^(\d+)x\s", re.IGNORECASE)
_KEYWORDS = {"ramp", "freeride", "lthr", "hr", "ftp", "pace", "rpe", "press", "lap"}


@dataclass(frozen=True)
class WrittenBlock:
    section: str
    times: int
    steps: list[WrittenStep] = field(default_factory=list)


@dataclass(frozen=True)
class Script:
    """The steps in a text, and the lines that the service would not read as they were meant."""

    blocks: tuple[WrittenBlock, ...]
    findings: tuple[Finding, ...]

    @property
    def steps(self) -> tuple[WrittenStep, ...]:
        """Every step in riding order, with repeats unrolled."""
        return tuple(step for block in self.blocks for step in block.steps * block.times)

    @property
    def duration_s(self) -> int:
        return sum(b.times * step.duration_s for b in self.blocks for step in b.steps)


def render(ride: Ride) -> str:
    """The text to upload. A repeat stands between blank lines, or the service loses it."""
    paragraphs = []
    for section, heading in _HEADINGS.items():
        paragraphs.append(heading)
        for times, blocks in groupby(getattr(ride, section), key=lambda block: block.times):
            texts = ["\n".join(_line(step, ride.mode) for step in b.steps) for b in blocks]
            paragraphs += ["\n".join(texts)] if times == 1 else [f"{times}x\n{t}" for t in texts]
    return "\n\n".join(paragraphs)


def duration_text(seconds: int) -> str:
    """Such as `1h5m` or `4m30s`."""
    parts = zip((seconds // 3600, seconds // 60 % 60, seconds % 60), "hms", strict=True)
    return "".join(f"{count}{unit}" for count, unit in parts if count) or "0s"


def plain_cue(cue: str) -> str:
    """The cue without anything that the service would read as a length or a target."""
    words = (word for word in re.findall(r"[\w,]+", cue) if word.rstrip(",").isalpha())
    return " ".join(word for word in words if word.rstrip(",").lower() not in _KEYWORDS)


def _line(step: Step, mode: Mode) -> str:
    single = step.from_pct == step.to_pct
    parts = [
        "-",
        plain_cue(step.cue),
        duration_text(step.duration_s),
        "ramp" if step.ramp and not single else "",
        f"{step.from_pct}%" if single else f"{step.from_pct}-{step.to_pct}%",
        "LTHR" if mode is Mode.HR else "",
        "{}-{}rpm".format(*step.cadence_rpm) if step.cadence_rpm else "",
        "[RPE {}-{}]".format(*rpe(step.from_pct, step.to_pct, mode, step.ramp)),
    ]
    return " ".join(part for part in parts if part)


def parse(text: str) -> Script:
    """Read any workout text. Prose is skipped, as the service skips it; only size is refused."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"A workout can hold {MAX_CHARACTERS:,} characters. Shorten the text.")
    reader = _Reader()
    for number, line in enumerate(text.removeprefix("\ufeff").splitlines(), start=1):
        reader.read(number, line.strip())
    reader.close_repeat()
    script = Script(tuple(b for b in reader.blocks if b.steps and b.times), tuple(reader.findings))
    too_many = sum(block.times * len(block.steps) for block in script.blocks) > _MAX_STEPS
    if too_many or script.duration_s > _MAX_HOURS * 3600:
        raise InputError(
            f"A workout can hold {_MAX_STEPS:,} steps and last {_MAX_HOURS} hours. "
            "Check its repeats and lengths."
        )
    return script


def reads_back(ride: Ride) -> bool:
    """Whether the ride's text, parsed again, is the same ride and nothing else."""
    script = parse(render(ride))
    unit = "lthr" if ride.mode is Mode.HR else "ftp"
    written = [(b.section, s) for b in script.blocks for s in b.steps * b.times]
    meant = [
        (section, step)
        for section in _HEADINGS
        for block in getattr(ride, section)
        for step in _as_written(block, unit) * block.times
    ]
    return written == meant and not script.findings


def _as_written(block: Block, unit: str) -> list[WrittenStep]:
    return [
        WrittenStep(
            s.duration_s, unit, s.from_pct, s.to_pct, s.ramp and s.from_pct != s.to_pct,
            s.cadence_rpm, plain_cue(s.cue),
        )
        for s in block.steps
    ]  # fmt: skip


class _Reader:
    def __init__(self) -> None:
        self.blocks: list[WrittenBlock] = []
        self.findings: list[Finding] = []
        self._section = "main"
        self._repeat_line: int | None = None
        self._after_step = False

    def read(self, number: int, line: str) -> None:
        if line.startswith("-") and line.strip("- "):
            self._step(number, line[1:])
        elif not line:
            self.close_repeat()
        else:
            self._prose(number, line)
        self._after_step = line.startswith("-")

    def close_repeat(self) -> None:
        if self._repeat_line and not (self.blocks[-1].steps and self.blocks[-1].times):
            message = "Line {line}: nothing is repeated. Put the steps directly under a count."
            self.findings.append(finding("empty_repeat", message, line=self._repeat_line))
        self._repeat_line = None

    def _step(self, number: int, text: str) -> None:
        step, findings = read_step(text, number)
        self.findings += findings
        if step is None:
            return
        if not self._repeat_line:
            self.blocks.append(WrittenBlock(self._section, 1))
        self.blocks[-1].steps.append(step)

    def _prose(self, number: int, line: str) -> None:
        if section := _SECTION.match(line):
            self.close_repeat()
            self._section = "warmup" if section[1] else "cooldown" if section[2] else "main"
        if repeat := _REPEAT.search(line):
            if self._repeat_line or self._after_step:
                message = "Line {line}: a repeat needs a blank line before it, and cannot nest."
                self.findings.append(finding("crowded_repeat", message, line=number))
            digits = (repeat[1] or repeat[2]).lstrip("0")[:9]
            self.blocks.append(WrittenBlock(self._section, int(digits or 0)))
            self._repeat_line = number
        elif line[0] in "–—•" and read_step(line[1:], number)[0]:
            message = "Line {line} is not a step, because it does not start with a plain hyphen."
            self.findings.append(finding("wrong_dash", message, line=number))
