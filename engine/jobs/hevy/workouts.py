"""Brings finished, edited and deleted workouts back from Hevy. It only reads there."""

import datetime as dt
from collections.abc import Iterable, Mapping, Sequence
from zoneinfo import ZoneInfo

from engine.app.context import Context
from engine.delivery.routines import HeardWorkout, HevyLink, RoutineUse
from engine.errors import MicrocycleError
from engine.hevy.client import HevyClient, News, NewsPage
from engine.hevy.routines import facts_of
from engine.hevy.wire import HevyWorkout
from engine.hevy.workouts import workout_of
from engine.imports.exports.merging import find_held, merge
from engine.jobs.hevy.links import open_account
from engine.jobs.logbook.catalogue import load_catalogue
from engine.jobs.logbook.names import load_matcher
from engine.jobs.logbook.recording import new_workout_id, record
from engine.jobs.logbook.workouts import keep_only
from engine.jobs.messages.relogging import log_again
from engine.logbook.reported import awaits_outcome, without
from engine.strength.logged import LoggedBlock
from engine.training.dates import DAY, WEEK
from engine.training.session import Session
from engine.training.workout import Workout
from engine.values import Value, digest

_OVERLAP = dt.timedelta(minutes=10)  # changes need not be listed in the order of their stamps
_EVER = dt.datetime(2000, 1, 1, tzinfo=dt.UTC)
_NAMES_SHOWN = 3


class Pulled(Value):
    connected: bool = False
    added: int = 0
    edited: int = 0
    removed: int = 0
    sessions: tuple[Session, ...] = ()
    """Those that were settled, or are open again."""
    warnings: tuple[str, ...] = ()

    @property
    def changed(self) -> bool:
        return bool(self.added or self.edited or self.removed)

    @property
    def summary(self) -> str:
        counts = {"new": self.added, "edited": self.edited, "deleted": self.removed}
        found = ", ".join(f"{count} {what}" for what, count in counts.items() if count)
        return f"workouts in Hevy: {found or 'nothing new'}" if self.connected else ""


def pull_workouts(context: Context, athlete_id: str) -> Pulled:
    """Read what changed, or the whole history at first. Hevy's failures become warnings."""
    with context.lease(athlete_id):
        context.unanswered.discard(athlete_id)
        pull = _Pull(context, athlete_id)
        try:
            if account := open_account(context, athlete_id):
                pull.run(*account)
        except MicrocycleError as error:
            context.unanswered.add(athlete_id)
            pull.warn(f"Hevy was not read, and its routines are left as they are. {error}")
        return pull.pulled


class _Pull:
    def __init__(self, context: Context, athlete_id: str) -> None:
        self._context, self._store, self._id = context, context.store, athlete_id
        self.pulled = Pulled()

    def warn(self, text: str) -> None:
        self.pulled = self.pulled.but(warnings=(*self.pulled.warnings, text))

    def run(self, hevy: HevyClient, link: HevyLink) -> None:
        is_first = link.history_page == 1
        if link.history_page:
            link = self._read_history(hevy, link, link.history_page)
        if not is_first:
            pages = list(hevy.changes((link.changed_at or _EVER) - _OVERLAP))
            self._take(link.but(changed_at=self._latest(link, pages)), pages, link)
        self.pulled = self.pulled.but(connected=True)

    def _read_history(self, hevy: HevyClient, link: HevyLink, first: int) -> HevyLink:
        """What a failure leaves unread is read next time, from a page earlier in case it moved."""
        pages: list[NewsPage] = []
        next_page: int | None = first
        try:
            for number, page in enumerate(hevy.history(start := max(1, first - 1)), start):
                pages.append(page)
                next_page = number + 1
            next_page = None
        finally:
            changed_at = link.changed_at or self._latest(link, pages)
            link = self._take(link.but(history_page=next_page, changed_at=changed_at), pages, link)
        return link

    def _latest(self, link: HevyLink, pages: Iterable[NewsPage]) -> dt.datetime | None:
        """Never ahead of our own clock, so that one wrong stamp cannot hide later changes."""
        news = (one for page in pages for one in page.news)
        stamps = (n.updated_at if isinstance(n, HevyWorkout) else n.deleted_at for n in news)
        latest = max(filter(None, (link.changed_at, *stamps)), default=None)
        return latest and min(latest, self._context.now)

    def _take(self, link: HevyLink, pages: Sequence[NewsPage], stored: HevyLink) -> HevyLink:
        """The link is saved last. After a crash before that, the same news changes nothing."""
        if unreadable := sum(page.unreadable for page in pages):
            self.warn(
                f"{unreadable} of the workouts in Hevy cannot be read. Saving them again there "
                "may mend them."
            )
        newest = {one.id: one for page in reversed(pages) for one in reversed(page.news)}
        versions = {id_: heard.version for id_, heard in link.workouts.items()}
        if news := [one for one in newest.values() if versions.get(one.id) != _version(one)]:
            link = self._apply(link, news)
        if link != stored:
            self._store.commit(self._id, save=[link])
        return link

    def _apply(self, link: HevyLink, news: Sequence[News]) -> HevyLink:
        context, catalogue = self._context, load_catalogue(self._context)
        matcher = load_matcher(context, self._id, catalogue)
        zone = ZoneInfo(context.profile(self._id).timezone or context.settings.timezone)
        done = {one.id: one for one in news if isinstance(one, HevyWorkout)}
        read = (workout_of(one, zone, catalogue, matcher) for one in done.values())
        now = {workout.hevy_id: workout for workout in read if workout}
        heard = {
            one.id: HeardWorkout(
                date=now[one.id].date if one.id in now else None, version=_version(one)
            )
            for one in news
        }
        known = (link.workouts.get(one.id) for one in news)
        days = [one.date for one in (*heard.values(), *known) if one and one.date]
        before = {w.hevy_id: w for w in self._held(days) if w.hevy_id in heard}
        for id_, old in before.items():
            if id_ not in now or now[id_].date != old.date:
                self._take_back(old)
        routines = {id_: link.routines.get(one.routine_id or "") for id_, one in done.items()}
        # A routine is written over, so it speaks only for workouts that began in its present use.
        uses = {i: u for i, u in routines.items() if u and _began_in(done[i], u, now.get(i))}
        workouts = self._merged(list(now.values()), self._held(days), uses)
        settled = [plan for _, plan in record(context, self._id, workouts, catalogue) if plan]
        was_on = {id_: one.date for id_, one in link.workouts.items() if id_ in heard}
        for day in sorted({on for id_, on in was_on.items() if on and on != heard[id_].date}):
            settled += log_again(context, self._id, day)
        self.pulled = self.pulled.but(
            added=self.pulled.added + len(now.keys() - before.keys()),
            edited=self.pulled.edited + len(now.keys() & before.keys()),
            removed=self.pulled.removed + len(before.keys() - now.keys()),
            sessions=(*self.pulled.sessions, *settled),
        )
        self._warn_of_unmatched(now.values())
        return link.but(
            workouts=link.workouts | heard,
            routines=_with_lifted(link.routines, [done[id_] for id_ in uses]),
        )

    def _held(self, days: Sequence[dt.date]) -> list[Workout]:
        return self._store.find(Workout, self._id, min(days) - DAY, max(days) + DAY) if days else []

    def _take_back(self, old: Workout) -> None:
        """What a watch, a comment or another app said of the session stays."""
        left = old.but(hevy_id="", source="manual" if old.source == "hevy" else old.source)
        removal = keep_only(self._context, self._id, left, _not_from_hevy(old))
        if removal.reopened:
            self.pulled = self.pulled.but(sessions=(*self.pulled.sessions, removal.reopened))

    def _merged(
        self, workouts: Sequence[Workout], held: Sequence[Workout], uses: Mapping[str, RoutineUse]
    ) -> list[Workout]:
        """Each as the workout that is already held for it, or else as a new one."""
        same = {old.hevy_id: old for old in held if old.hevy_id}
        free = [old for old in held if not old.hevy_id]
        new = [one for one in workouts if one.hevy_id not in same]
        same |= {new[index].hevy_id: old for index, old in find_held(new, free).items()}
        taken, claimed = {old.id for old in held}, set[str]()
        merged = []
        for one in sorted(workouts, key=lambda w: (w.date, w.started_at)):
            plan = self._plan_of(one, uses.get(one.hevy_id))
            spare = (w for w in free if plan and w.plan_id == plan.id and w not in same.values())
            told = next((w for w in spare if abs(w.date - one.date) <= DAY), None)
            if old := same.setdefault(one.hevy_id, told) if told else same.get(one.hevy_id):
                one = _over(old, one)
            else:
                one = one.but(id=new_workout_id(one.date, one.sport, taken))
                taken.add(one.id)
            if plan and awaits_outcome(plan) and not one.plan_id and plan.id not in claimed:
                one = one.but(plan_id=plan.id)
                claimed.add(plan.id)
            merged.append(one)
        return merged

    def _plan_of(self, workout: Workout, use: RoutineUse | None) -> Session | None:
        plan = self._store.get(Session, self._id, use.session_id) if use else None
        near = plan and plan.sport == workout.sport and abs(plan.date - workout.date) <= WEEK
        return plan if near else None

    def _warn_of_unmatched(self, workouts: Iterable[Workout]) -> None:
        lifts = (one for workout in workouts for one in workout.working_sets if one.reps)
        names = sorted({one.known_as for one in lifts if not (one.exercise_id or one.mapped)})
        if names:
            more = f" and {len(names) - _NAMES_SHOWN} more" * (len(names) > _NAMES_SHOWN)
            self.warn(
                f"Kept under Hevy's name, and used for no weight: {', '.join(names[:_NAMES_SHOWN])}"
                f"{more}. `microcycle exercises map` says what a name means."
            )


def _version(news: News) -> str:
    return digest(news) if isinstance(news, HevyWorkout) else "deleted"


def _began_in(done: HevyWorkout, use: RoutineUse, workout: Workout | None) -> bool:
    on_its_day = workout is not None and workout.date == use.date
    return on_its_day or done.start_time >= use.since


def _not_from_hevy(workout: Workout) -> tuple[LoggedBlock, ...]:
    theirs = [one for one in workout.sets if one.source == "export" and workout.source == "hevy"]
    return without(workout.blocks, theirs)


def _over(old: Workout, new: Workout) -> Workout:
    """Hevy's word is the last on its own sets, even against a file that it exported."""
    note = "" if old.hevy_id and new.note else old.note
    merged = merge(old.but(blocks=_not_from_hevy(old), note=note), new)
    return merged.but(hevy_id=new.hevy_id, date=new.date, started_at=new.started_at)


def _with_lifted(
    routines: Mapping[str, RoutineUse], workouts: Iterable[HevyWorkout]
) -> dict[str, RoutineUse]:
    routines = dict(routines)
    for workout in workouts:
        use = routines[workout.routine_id or ""]
        lifted = facts_of(workout.content).union(use.lifted)
        routines[workout.routine_id or ""] = use.but(lifted=tuple(sorted(lifted)))
    return routines
