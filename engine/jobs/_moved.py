"""Keeps programs working that import from the modules which `engine.jobs` used to have."""

from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

_PREFIX = "engine.jobs."
_PACKAGES = {
    "app": "calendars context environment lease settings stores wiring",
    "jobs.athletes": "backup roster starter",
    "jobs.calendar": "deliver follow links reconcile upload",
    "jobs.logbook": "catalogue imports log.coaching log.exercises log.history log.lookup "
    "log.outcomes log.plans log.recording log.reports log.workouts",
    "jobs.monitoring": "alerts attention doctor outcomes overview trial",
    "jobs.sessions": "design library lift rides",
    "jobs.week": "availability on_demand plan refresh season situation weekly",
}
MOVED: dict[str, tuple[str, ...]] = {
    old: (f"{package}.{old.removeprefix('log.')}",)
    for package, modules in _PACKAGES.items()
    for old in modules.split()
} | {
    "log": (),
    "service_records": (
        "intervals.records",
        "intervals.entries",
        "intervals.account",
        "intervals.zones",
    ),
    "roster": ("jobs.athletes.files", "jobs.athletes.roster"),
}
"""Each former module, and the modules of `engine` that now hold its names."""

_SHARED_VALUES = (
    *("errors", "values", "athlete.profile", "athlete.vocabulary", "app.context"),
    *("training.calendar", "training.session", "training.workout", "strength.exercise"),
    *("delivery.diff", "delivery.events"),
)
"""The former modules imported from these, and so offered their names too."""

RENAMED = {
    "Account": "AthleteRecord",
    "Content": "EventContent",
    "Day": "DayOverview",
    "Outcome": "ModelFailure",
    "Plan": "Session",
    "Session": "SessionOverview",
    "Sighting": "SeenEvent",
    "Slot": "GymDay",
    "State": "DeliveryState",
    "gym_plan": "planned_gym",
    "read_records": "read_rows",
    "reconcile": "reconcile_athlete",
    "refresh": "refresh_week",
    "ride_plan": "planned_ride",
    "season": "season_ahead",
    "sighting_of": "seen_event",
    "sightings": "seen_events",
}
"""A former module offers the old name wherever it finds the new one."""


class MovedModules(MetaPathFinder, Loader):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not fullname.startswith(_PREFIX) or fullname.removeprefix(_PREFIX) not in MOVED:
            return None
        return ModuleSpec(fullname, self, is_package=fullname == _PREFIX + "log")

    def exec_module(self, module: ModuleType) -> None:
        for home in (*_SHARED_VALUES, *MOVED[module.__name__.removeprefix(_PREFIX)]):
            names = vars(import_module(f"engine.{home}"))
            vars(module).update({name: names[name] for name in names if name[0] != "_"})
            vars(module).update({old: names[new] for old, new in RENAMED.items() if new in names})
