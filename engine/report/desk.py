"""What the person at the page may do, and what became of the last thing that they did."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Notice:
    text: str
    job: str
    run_id: str
    is_going: bool
    """The page reloads itself until this is over."""


@dataclass(frozen=True)
class Desk:
    token: str
    """Every form sends it back. Another site cannot read it."""
    may_run: frozenset[str] = frozenset()
    may_answer: frozenset[str] = frozenset()
    """The jobs whose requests for approval they may answer."""
    notice: Notice | None = None
