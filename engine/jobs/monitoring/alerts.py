"""Optional notifications, sent through Apprise to wherever the user reads them."""

import logging
from collections import Counter
from collections.abc import Sequence
from typing import Literal

from engine.app.environment import Environment
from engine.jobs.monitoring.outcomes import Outcome, Result, RunReport
from engine.values import Value

ALERT_URLS = "MICROCYCLE_ALERT_URLS"
_MOST_LINES = 40

_log = logging.getLogger(__name__)


class Alert(Value):
    kind: Literal["info", "success", "warning", "failure"]
    title: str
    lines: tuple[str, ...]


def failure_alert(job: str, failures: Sequence[str], link: str) -> Alert:
    """Each failure names who, why and the fix."""
    closing = f"Once that is fixed, run {job} again. Logs: {link}"
    return Alert(kind="failure", title=f"{job} failed", lines=(*_first(failures), closing))


def approval_alert(waiting: Sequence[Outcome], timeout_minutes: float, link: str) -> Alert:
    who = waiting[0].athlete_id if len(waiting) == 1 else f"{len(waiting)} athletes"
    lines = _first([f"{outcome.athlete_id}: {outcome.summary}" for outcome in waiting])
    closing = f"Answer within {_span(timeout_minutes)}, or nothing is uploaded: {link}"
    return Alert(kind="info", title=f"approval waiting for {who}", lines=(*lines, closing))


def late_alert(minutes: float, link: str) -> Alert:
    line = (
        f"weekly_plan has not finished after {_span(minutes)}. "
        f"Look for an approval that is waiting or a task that is retrying: {link}"
    )
    return Alert(kind="warning", title="the week is late", lines=(line,))


def summary_alert(report: RunReport) -> Alert:
    """Those who need attention come first, so that a long roster cannot push them out."""
    settled = (Result.DONE, Result.UPLOADED, Result.DRY_RUN)
    outcomes = sorted(report.outcomes, key=lambda o: o.result in settled and not o.problems)
    lines = _first([*report.errors, *(outcome.line for outcome in outcomes), *report.warnings])
    if len(outcomes) > 1:
        tally = Counter(outcome.result.replace("_", " ") for outcome in outcomes)
        lines = (", ".join(f"{count} {result}" for result, count in tally.items()), *lines)
    kind: Literal["warning", "success"] = "warning" if report.failures else "success"
    return Alert(kind=kind, title="weekly summary", lines=lines)


def alert_urls(environment: Environment) -> list[str]:
    return (environment.get(ALERT_URLS) or "").split()


def send_alert(environment: Environment, alert: Alert) -> None:
    """Send it to every address. One that fails is logged, and never fails the job."""
    urls = alert_urls(environment)
    if not urls:
        return
    import apprise

    # Apprise logs addresses and replies, and an address holds its token.
    logging.getLogger("apprise").disabled = True
    for position, url in enumerate(urls, start=1):
        sender = apprise.Apprise()
        if not sender.add(url):
            _log.warning("Address %d of %s is not an Apprise URL.", position, ALERT_URLS)
        elif not sender.notify(
            title=f"Microcycle: {alert.title}",
            body="\n".join(alert.lines),
            notify_type=apprise.NotifyType(alert.kind),
            body_format=apprise.NotifyFormat.TEXT,
        ):
            _log.warning("Address %d of %s did not take the alert.", position, ALERT_URLS)


def _first(lines: Sequence[str]) -> tuple[str, ...]:
    rest = len(lines) - _MOST_LINES
    return (*lines[:_MOST_LINES], f"and {rest} more") if rest > 0 else tuple(lines)


def _span(minutes: float) -> str:
    return f"{minutes / 60:.3g} hours" if minutes >= 120 else f"{minutes:g} min"
