"""Workout text in the language of intervals.icu: writing ours, and reading anyone's."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, repeat

from engine.athlete.vocabulary import Mode
from engine.cycling.efforts import rest_marks
from engine.cycling.feel import step_rpe
from engine.cycling.findings import Finding, finding
from engine.cycling.fuelling import fuelling
from engine.cycling.text.steps import WrittenStep, read_step
from engine.cycling.workout import Block, Ride, Step, StepType
from engine.errors import InputError

MAX_CHARACTERS = 100_000
_MAX_STEPS = 10_000
_MAX_HOURS = 48

_SECTION = re.compile(r"[#*\s]*(?:(warm[ -]?up)|(cool[ -]?down)|main\b)", re.IGNORECASE)
_REPEAT = re.compile(r"(?:^|\s)(\d+)x$|^(\d+)x\s", re.IGNORECASE)
_NUMBERED = re.compile(r"\d+\. ")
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


def render(ride: Ride, ftp: int | None = None) -> str:
    """The text to upload, in the one layout from which the service keeps everything.

    A repeat stands between blank lines. A bare `Warmup` or `Cooldown` flags only the steps right
    under it, so repeats there are written out. Words after a target are dropped, so RPE leads.
    """
    paragraphs = [fuel] if (fuel := fuelling(ride, ftp)) else []
    for section, blocks in groupby(_written(ride), key=lambda block: block.section):
        if section != "main":
            lines = (_line(step) for block in blocks for step in block.steps * block.times)
            paragraphs.append("\n".join((section.title(), *lines)))
            continue
        paragraphs.append("Main Set")
        for times, run in groupby(blocks, key=lambda block: block.times):
            texts = ["\n".join(map(_line, block.steps)) for block in run]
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


def _written(ride: Ride) -> Iterator[WrittenBlock]:
    def block(section: str, of: Block, types: Iterable[StepType | None]) -> WrittenBlock:
        steps = map(_written_step, of.steps, repeat(ride.mode), types)
        return WrittenBlock(section, of.times, list(steps))

    for each in ride.warmup:
        yield block("warmup", each, repeat(StepType.WARMUP))
    for each, rests in zip(ride.main, rest_marks(ride), strict=True):
        yield block("main", each, (StepType.REST if rest else None for rest in rests))
    for each in ride.cooldown:
        yield block("cooldown", each, repeat(StepType.COOLDOWN))


def _written_step(step: Step, mode: Mode, type_: StepType | None) -> WrittenStep:
    low, high = step_rpe(step, mode)
    return WrittenStep(
        duration_s=step.duration_s,
        unit="lthr" if mode is Mode.HR else "ftp",
        start=step.from_pct,
        end=step.to_pct,
        ramp=step.ramp and step.from_pct != step.to_pct,
        cadence_rpm=step.cadence_rpm,
        cue=f"{plain_cue(step.cue)} (RPE {low}-{high})".lstrip(),
        type=type_,
    )


def _line(step: WrittenStep) -> str:
    parts = [
        "-",
        step.cue,
        duration_text(step.duration_s),
        "ramp" if step.ramp else "",
        f"{step.start}%" if step.start == step.end else f"{step.start}-{step.end}%",
        "LTHR" if step.unit == "lthr" else "",
        "{}-{}rpm".format(*step.cadence_rpm) if step.cadence_rpm else "",
        f"intensity={step.type}" if step.type else "",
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
    return _ridden(script.blocks) == _ridden(_written(ride)) and not script.findings


def _ridden(blocks: Iterable[WrittenBlock]) -> list[tuple[str, WrittenStep]]:
    return [(block.section, step) for block in blocks for step in block.steps * block.times]


class _Reader:
    def __init__(self) -> None:
        self.blocks: list[WrittenBlock] = []
        self.findings: list[Finding] = []
        self._section = "main"
        self._repeat_line: int | None = None
        self._repeats_distance = False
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
        if self._repeat_line and not (
            self.blocks[-1].times and (self.blocks[-1].steps or self._repeats_distance)
        ):
            message = "Line {line}: nothing is repeated. Put the steps directly under a count."
            self.findings.append(finding("empty_repeat", message, line=self._repeat_line))
        self._repeat_line = None

    def _step(self, number: int, text: str) -> None:
        step, findings = read_step(text, number)
        self.findings += findings
        if step is None:
            self._repeats_distance |= any(each.rule == "distance_step" for each in findings)
            return
        if not self._repeat_line:
            self.blocks.append(WrittenBlock(self._section, 1))
        self.blocks[-1].steps.append(step)

    def _prose(self, number: int, line: str) -> None:
        if section := _SECTION.match(line):
            self.close_repeat()
            self._section = "warmup" if section[1] else "cooldown" if section[2] else "main"
        if count := _REPEAT.search(line):
            if self._repeat_line or self._after_step:
                message = "Line {line}: a repeat needs a blank line before it, and cannot nest."
                self.findings.append(finding("crowded_repeat", message, line=number))
            digits = (count[1] or count[2]).lstrip("0")[:9]
            self.blocks.append(WrittenBlock(self._section, int(digits or 0)))
            self._repeat_line, self._repeats_distance = number, False
        elif line[0] in "–—•" and read_step(line[1:], number)[0]:
            message = "Line {line} is not a step, because it does not start with a plain hyphen."
            self.findings.append(finding("wrong_dash", message, line=number))
        elif _NUMBERED.match(line) and read_step(line, number)[0]:
            message = (
                "Line {line} is not counted, but intervals.icu may take a numbered line for a "
                "step. Start it with a hyphen, or drop the number."
            )
            self.findings.append(finding("numbered_line", message, line=number))
