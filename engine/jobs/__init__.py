"""Microcycle from Python. The names in `__all__` are the ones that later releases keep.

Open a context, name an athlete, and pass both to a job:

    with open_context() as context:
        week = plan_week(context, resolve_athlete(context, None))

Each name is imported on first use, so a program pays only for what it calls.
"""

import sys
from importlib import import_module
from typing import Any

from engine.jobs._moved import MovedModules

_NAMES_BY_MODULE = {
    "engine.app.wiring": "open_context",
    "engine.app.context": "Context",
    "engine.app.environment": "read_environment",
    "engine.jobs.athletes.roster": "resolve_athlete sync_roster",
    "engine.jobs.athletes.backup": "back_up restore",
    "engine.jobs.athletes.assessment": "assess",
    "engine.jobs.week.plan": "WeekView plan_week stored_week",
    "engine.jobs.week.weekly": "prepare_week",
    "engine.jobs.week.refresh": "refresh_week",
    "engine.jobs.week.season": "season_ahead",
    "engine.jobs.week.availability": "set_time",
    "engine.jobs.week.on_demand": "SessionOrder add_session",
    "engine.jobs.calendar.deliver": "apply_diff dry_run dry_run_withdrawal",
    "engine.jobs.calendar.reconcile": "reconcile_athlete",
    "engine.jobs.sessions.rides": "design_rides read_request",
    "engine.jobs.sessions.lift": "LiftOrder design_lift",
    "engine.jobs.logbook.workouts": "log_workout",
    "engine.jobs.logbook.history": "get_recent_workouts",
    "engine.jobs.logbook.imports": "import_log parse_export",
    "engine.errors": "ConflictError InputError MicrocycleError TransientError",
}
_HOMES = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names.split()}

__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__


sys.meta_path.append(MovedModules())
