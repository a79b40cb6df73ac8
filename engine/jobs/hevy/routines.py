"""The routines' share of a dry run and of an upload. A failure here costs only the routines."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.app.context import Context
from engine.delivery.diff import Action, Diff, Receipt
from engine.delivery.routines import FOLDER, HevyLink, HevyTemplates, RoutineChange, Template
from engine.errors import MicrocycleError, TransientError
from engine.hevy.client import HevyClient
from engine.hevy.folder import Folder, followed
from engine.hevy.routines import RoutineWriter
from engine.hevy.templates import TemplateIndex
from engine.intervals.errors import RateLimitError, RefusedError, SilenceError
from engine.jobs.hevy.links import open_account
from engine.jobs.logbook.catalogue import load_catalogue
from engine.jobs.logbook.names import load_matcher
from engine.training.dates import WEEK, day_label
from engine.training.session import Session

_ROUNDS = 3
_CHANGED = "the session or the Hevy account changed after the dry run"


def with_routines(context: Context, diff: Diff) -> Diff:
    """The diff, with what it would change in Hevy. The caller holds the lease."""
    athlete_id, scope = diff.athlete_id, diff.scope
    sessions = _gym_sessions(context, athlete_id)
    unsent = {change.session_id for change in diff.changes if change.action is Action.HELD}
    wanted = {id_ for id_, s in sessions.items() if scope.covers(id_, s.date)} - unsent
    try:
        account = open_account(context, athlete_id)
        if account is None or not (wanted or account[1].routines or scope.withdraw):
            return diff
        folder = _look(context, athlete_id, *account)
        changes = folder.changes(wanted, tidy=scope.only is None, withdraw=scope.withdraw)
    except MicrocycleError as error:
        return diff.but(warnings=(*diff.warnings, f"Hevy's routines are left as they are. {error}"))
    return diff.but(routines=tuple(changes))


def write_routines(context: Context, diff: Diff, receipt: Receipt) -> Receipt:
    """Write the approved routines that still stand as approved, and read them back."""
    approved = [change for change in diff.routines if change.writes]
    upload = _Upload(context, diff, approved)
    try:
        upload.run()
    except MicrocycleError as error:
        upload.failure = str(error)
    problems = [
        f"The Hevy routine for {one.name} on {day_label(one.date)} was not written: {why}."
        for one in approved
        if (why := upload.passed_over.get(_key(one)))
    ]
    if left := [one for one in approved if _key(one) not in {*upload.done, *upload.passed_over}]:
        days = ", ".join(day_label(one.date) for one in left)
        problems.append(
            f"Hevy's routines for {days} could not be confirmed. {upload.failure} The calendar is "
            "not affected, and the next run sends only what is missing."
        )
    written = (one for one in approved if _key(one) in upload.done & upload.sent)
    return receipt.but(routines=tuple(written), problems=(*receipt.problems, *problems))


class _Upload:
    """Looks, writes, and looks again. Nothing is created twice in one upload, whatever the reply.

    A request that got no answer may yet land, and only a later look can tell.
    """

    def __init__(self, context: Context, diff: Diff, approved: Sequence[RoutineChange]) -> None:
        self._context, self._diff = context, diff
        self._approved = {_key(change): change for change in approved}
        self._created: set[object] = set()
        self.sent: set[tuple[str, str]] = set()
        self.done: set[tuple[str, str]] = set()
        self.passed_over: dict[tuple[str, str], str] = {}
        self.failure = "Hevy does not show them as they were sent."

    def run(self) -> None:
        context, athlete_id = self._context, self._diff.athlete_id
        if (account := open_account(context, athlete_id)) is None:
            self.failure = "There is no key for Hevy."
            return
        hevy, link = account
        folder = _look(context, athlete_id, hevy, link)
        for _ in range(_ROUNDS + 1):  # the first may go on the folder and the exercises
            if not (due := self._due(folder)):
                return
            lacking = any(change.new_exercises for change in due)
            if lacking and not self._created:  # never add one on the word of an old list
                folder = _look(context, athlete_id, hevy, folder.link, reread_templates=True)
                due = self._due(folder)
            sent = [self._write(hevy, folder, change) for change in due]
            if not any(sent):
                return
            folder = _look(context, athlete_id, hevy, folder.link, reread_templates=lacking)
        self._due(folder)

    def _due(self, folder: Folder) -> list[RoutineChange]:
        """The writes that are left, having noted what became of the others."""
        wanted = {change.session_id for change in self._diff.routines if change.action != "delete"}
        now = folder.changes(wanted, withdraw=self._diff.scope.withdraw)
        current = {_key(change): change for change in now}
        for_session = {one.session_id: one for one in now if one.action != "delete"}
        due = []
        for key, approved in self._approved.items():
            change, other = current.get(key), for_session.get(approved.session_id)
            if change and set(change.new_exercises) <= set(approved.new_exercises):
                due.append(change)
            elif approved.action == "delete" or (other and other.action == "unchanged"):
                self.done.add(key)
            elif key not in self.sent:
                stands = other is not None and not other.writes
                why = other.reason if other and stands else _CHANGED
                self.passed_over[key] = why
        return due

    def _write(self, hevy: HevyClient, folder: Folder, change: RoutineChange) -> bool:
        """Whether anything was sent."""
        routine, lacking = folder.content(change)
        folder_id, before = folder.link.folder_id, len(self._created)
        try:
            if folder_id is None:
                self._create(FOLDER, lambda: hevy.create_folder(FOLDER))
            for exercise in lacking:
                self._create(exercise, partial(hevy.create_template, exercise))
            if folder_id is None or lacking:
                return len(self._created) > before
            self.sent.add(_key(change))
            if change.routine_id:
                hevy.replace_routine(change.routine_id, routine)
                return True
            self._create(_key(change), partial(hevy.create_routine, routine, folder_id))
        except RefusedError as error:
            self.passed_over[_key(change)] = str(error).rstrip(".")
            del self._approved[_key(change)]
        except TransientError as error:
            self.failure = str(error)
            if isinstance(error, SilenceError):
                raise
            return True
        return len(self._created) > before

    def _create(self, what: object, post: Callable[[], None]) -> None:
        if what not in self._created:
            self._created.add(what)
            try:
                post()
            except RateLimitError:  # turned away, so it has surely not landed
                self._created.remove(what)
                raise


def _key(change: RoutineChange) -> tuple[str, str]:
    return change.session_id, change.basis


def _gym_sessions(context: Context, athlete_id: str) -> dict[str, Session]:
    since = context.now.date() - 2 * WEEK
    return {one.id: one for one in context.store.find(Session, athlete_id, since) if one.gym}


def _look(
    context: Context,
    athlete_id: str,
    hevy: HevyClient,
    stored: HevyLink,
    *,
    reread_templates: bool = False,
) -> Folder:
    """Read the folder, and remember which routine stands for which session."""
    profile, sessions = context.profile(athlete_id), _gym_sessions(context, athlete_id)
    folders = hevy.folders()
    ours = [one.id for one in folders if one.id == stored.folder_id]
    ours += sorted(one.id for one in folders if one.title == FOLDER)
    shown = hevy.routines()
    listed = {routine.id for routine in shown}
    # A routine can slip between two pages, so one that is missed is asked for by name.
    missed = (id_ for id_, use in stored.routines.items() if id_ not in listed and not use.deleted)
    shown += filter(None, map(hevy.routine, missed))
    link = stored.but(folder_id=ours[0] if ours else None)
    link = followed(link, shown, sessions.values(), context.now)
    if link != stored:
        context.store.commit(athlete_id, save=[link])
    catalogue = load_catalogue(context)
    templates = _templates(context, athlete_id, hevy, link, reread=reread_templates)
    index = TemplateIndex(templates, catalogue, load_matcher(context, athlete_id, catalogue))
    writer = RoutineWriter(index, catalogue, profile.units)
    return Folder(link, shown, sessions, writer, context.today(profile))


def _templates(
    context: Context, athlete_id: str, hevy: HevyClient, link: HevyLink, *, reread: bool
) -> Sequence[Template]:
    """They take five requests and seldom change, so they are kept for a week."""
    today, kept = context.now.date(), context.store.get(HevyTemplates, athlete_id, "templates")
    if reread or not kept or kept.account_id != link.account_id or today - kept.date >= WEEK:
        kept = HevyTemplates(date=today, account_id=link.account_id, templates=hevy.templates())
        context.store.commit(athlete_id, save=[kept])
    return kept.templates
