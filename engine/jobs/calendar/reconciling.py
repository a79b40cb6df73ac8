"""What the steps of one reconcile share."""

import datetime as dt
from collections.abc import Iterable, Sized
from dataclasses import dataclass, field

from engine.app.context import Context
from engine.athlete.profile import Profile
from engine.training.calendar import Account
from engine.training.session import Status
from engine.values import Record


@dataclass
class Reconciling:
    """One reconcile: the days it reads, and what it will write in a single commit."""

    context: Context
    profile: Profile
    account: Account
    first: dt.date
    judged_from: dt.date
    """Earlier days are read only to fill gaps: no workout is erased there."""
    today: dt.date
    force: bool
    save: list[Record] = field(default_factory=list)
    delete: list[Record] = field(default_factory=list)
    expect: dict[str, Status | None] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    def reads(self, day: dt.date) -> bool:
        return self.first <= day <= self.today

    def replace(self, stored: Iterable[Record], wanted: Iterable[Record]) -> None:
        """Write only the difference."""
        before = {record.id: record for record in stored}
        self.save += [record for record in wanted if before.pop(record.id, None) != record]
        self.delete += before.values()

    def doubt(self, cause: str) -> None:
        self.warnings.append(
            f"{cause}, so nothing was erased. If that is right, run `microcycle reconcile --force`."
        )

    def pass_over(self, unreadable: Sized, what: str) -> None:
        if unreadable:
            self.warnings.append(
                f"{len(unreadable)} of the {what} on intervals.icu cannot be read. What was known "
                "of them is kept. Saving them again there may mend them."
            )
