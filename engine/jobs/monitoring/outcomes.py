"""What a run did for each athlete."""

import datetime as dt
from enum import StrEnum, auto
from typing import Any

from engine.values import Value


class Result(StrEnum):
    DONE = auto()
    """There was nothing to upload."""
    DRY_RUN = auto()
    TO_UPLOAD = auto()
    TO_APPROVE = auto()
    ASKED_BEFORE = auto()
    """Another run's request for these very changes is waiting."""
    UPLOADED = auto()
    REJECTED = auto()
    UNANSWERED = auto()
    FAILED = auto()

    @property
    def label(self) -> str:
        return _LABELS.get(self, self.value)


_LABELS = {
    Result.DRY_RUN: "dry run, nothing uploaded",
    Result.TO_UPLOAD: "ready to upload",
    Result.TO_APPROVE: "needs approval, nothing uploaded",
    Result.ASKED_BEFORE: "already waiting for approval",
    Result.REJECTED: "rejected, nothing uploaded",
    Result.UNANSWERED: "no answer in time, nothing uploaded",
}


class Outcome(Value):
    """Where one athlete stands after a stage."""

    athlete_id: str
    result: Result = Result.DONE
    summary: str = ""
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    """What reconciling found doubtful."""
    cause: str = ""
    """Why it failed, and what to do."""
    is_refusal: bool = False
    """The fault is in the order, so the cause answers it, and nothing is left to mend."""
    problems: tuple[str, ...] = ()
    """Where the calendar, read back after an upload, disagrees with the plan."""
    week: dt.date | None = None
    """The Monday of the week that the run is about, if it is about one."""
    ordered: str = ""
    """The id of a session that was added or dropped by hand."""
    displaced: tuple[dict[str, Any], ...] = ()
    """The sessions that made room for it, as they were."""
    displaced_week: dict[str, Any] | None = None
    """Their week's record, as it was."""
    diff_id: str = ""
    goes_to: str = "intervals.icu"
    """The services that the diff writes to."""
    changes: tuple[str, ...] = ()
    """The diff as text, kept only while someone has to approve it."""
    shown: dict[str, Any] = {}
    """What `microcycle run` prints. Empty under the scheduler, to keep XCom small."""

    def failed(self, cause: str) -> "Outcome":
        return self.but(result=Result.FAILED, cause=cause)

    def refused(self, answer: str) -> "Outcome":
        return self.failed(answer).but(is_refusal=True)

    @property
    def line(self) -> str:
        if self.result is Result.FAILED:
            return f"{self.athlete_id}: {self.cause}"
        label = "" if self.result is Result.DONE else f" ({self.result.label})"
        return " ".join([f"{self.athlete_id}: {self.summary}{label}.", *self.problems])


class RunReport(Value):
    outcomes: tuple[Outcome, ...] = ()
    warnings: tuple[str, ...] = ()
    errors: tuple[str, ...] = ()
    """Broken profiles, and failures that belong to no one athlete."""
    bad_input: bool = False
    """Nobody was reached, because the form or the profiles are wrong."""

    @property
    def failures(self) -> tuple[str, ...]:
        return (*self.errors, *(o.line for o in self.outcomes if o.result is Result.FAILED))
