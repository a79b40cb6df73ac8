"""The Training page and the report file: self-contained HTML that makes no request."""

import datetime as dt
from base64 import b64encode
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from urllib.parse import urlencode

import jinja2

from engine.app.context import Context
from engine.app.stores import reports_folder
from engine.cycling.zones import zone_of
from engine.files import write_whole
from engine.jobs.athletes.assessment import assess
from engine.jobs.monitoring.overview import (
    athlete_overview,
    athletes_in_training,
    pending_diff,
    roster_overview,
)
from engine.jobs.week.season import season_view
from engine.report import charts, estimates, wording
from engine.report.desk import Desk
from engine.training.dates import DAY, WEEK, day_label, monday_of

_THEME_SCRIPT = (files("engine.report") / "templates" / "theme.js").read_text("utf-8")
CONTENT_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; "
    f"script-src 'sha256-{b64encode(sha256(_THEME_SCRIPT.encode()).digest()).decode()}'; "
    "form-action 'self'"
)


def write_report(
    context: Context, athlete_id: str, week_start: dt.date, path: Path | None = None
) -> Path:
    """Write the week as one HTML file, by default under the home."""
    html = _week_page(context, athlete_id, week_start, linked=False)
    private = path is None
    if path is None:
        path = reports_folder(context.environment, athlete_id) / f"{monday_of(week_start)}.html"
        path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, html, private=private)
    return path.resolve()


def training_page(
    context: Context,
    athlete_id: str | None = None,
    day: dt.date | None = None,
    page: int = 0,
    desk: Desk | None = None,
    on_unchecked: Callable[[], None] = lambda: None,
) -> str:
    """An athlete's week, or a page of the roster. Someone who trains alone starts at their week."""
    if athlete_id is None and not page and len(athletes := athletes_in_training(context)) == 1:
        athlete_id = athletes[0].id
    if athlete_id is not None:
        return _week_page(context, athlete_id, day, linked=True, desk=desk)
    roster = roster_overview(context, day, page)
    if roster.unchecked:
        on_unchecked()
    return _render("roster.html", roster=roster, desk=desk)


def problem_page(message: str, login_url: str | None = None) -> str:
    return _render("problem.html", message=message, login_url=login_url, desk=None)


def _week_page(
    context: Context,
    athlete_id: str,
    day: dt.date | None,
    *,
    linked: bool,
    desk: Desk | None = None,
) -> str:
    overview = athlete_overview(context, athlete_id, day)
    is_current = -WEEK < overview.view.week_start - overview.today <= WEEK
    has_event = overview.next_race and overview.profile.cycling and is_current
    return _render(
        "week.html",
        overview=overview,
        diff=pending_diff(context, overview),
        assessment=assess(context, athlete_id),
        season=season_view(context, athlete_id) if has_event else None,
        written_at=context.local_now(overview.profile),
        linked=linked,
        desk=desk,
    )


def _render(template: str, **values: object) -> str:
    return _templates().get_template(template).render(values)


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("engine.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(
        clock=wording.clock, day=day_label, hours=wording.hours, signed=wording.signed
    )
    templates.globals.update(
        CONTENT_POLICY=CONTENT_POLICY,
        THEME_SCRIPT=_THEME_SCRIPT,
        DAY=DAY,
        WEEK=WEEK,
        charts=charts,
        estimates=estimates,
        wording=wording,
        zone_of=zone_of,
        link=lambda **query: "?" + urlencode(query),
    )
    return templates
