"""Whether sessions still fit the athlete's days and body, whoever planned them and whenever."""

import datetime as dt
import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from engine.app.context import Context
from engine.athlete.vocabulary import BodyArea
from engine.delivery.diff import Change, Diff, Scope
from engine.delivery.events import Delivery
from engine.delivery.rivals import other_author, rival_warnings
from engine.jobs.week.plan import check_stored_week
from engine.jobs.week.situation import load_situation
from engine.planning.situation import Situation, TimeOverride
from engine.strength.exercise import Exercise
from engine.strength.exercises.catalogue import Catalogue
from engine.strength.exercises.safety import check_safety, spoken
from engine.training.calendar import CalendarEntry, EntryKind
from engine.training.dates import WEEK, day_label, monday_of
from engine.training.session import Origin, Session, Sport
from engine.values import digest

_LONGEST_ABSENCE = 26 * WEEK
_BIG_GEAR_BELOW_RPM = 80
_EXERCISE_IN_TEXT = re.compile(r"^[•\s]*([^:\n]{1,200})", re.MULTILINE)


def circumstances(context: Context, athlete_id: str, scope: Scope) -> str:
    """A digest of what the athlete has said about those days and their neighbours."""
    overrides = context.store.find(TimeOverride, athlete_id, scope.first, scope.last)
    profile = context.athlete(athlete_id).profile
    return digest(profile, *overrides, *_entries_near(context, athlete_id, scope))


def unfit_to_send(context: Context, diff: Diff, changes: Iterable[Change]) -> dict[str, str]:
    """Why each of these creates and updates must not go up now, by session id.

    A person's own session may break the rules, as long as nothing changed since they saw the diff.
    """
    athlete_id = diff.athlete_id
    days = {change.session_id: change.date for change in changes if change.content}
    changed = diff.circumstances != circumstances(context, athlete_id, diff.scope)
    if not changed:
        entries = _entries_near(context, athlete_id, diff.scope)
        limits = [entry for entry in entries if entry.kind is not EntryKind.OWN_WORKOUT]
        days = {id_: day for id_, day in days.items() if any(e.covers(day) for e in limits)}
    if not days:
        return {}
    unfit = {
        violation.plan_id: violation.message
        for monday in sorted(set(map(monday_of, days.values())))
        for violation in reversed(check_stored_week(context, athlete_id, monday))
    }
    if changed:
        situation = load_situation(context, athlete_id)
        for plan in (plan for plan in situation.plans if plan.id in days):
            if found := [*_day_conflicts(situation, plan), *_injury_conflicts(situation, plan)]:
                unfit[plan.id] = found[0]
    return {id_: why for id_, why in unfit.items() if id_ in days}


def calendar_warnings(context: Context, athlete_id: str) -> tuple[str, ...]:
    """What is wrong from today on that planning again cannot mend, each with its way out."""
    return tuple(warning for _, warning in dated_warnings(context, athlete_id))


def dated_warnings(context: Context, athlete_id: str) -> tuple[tuple[dt.date, str], ...]:
    """The same, each with the last day that it is about."""
    today = context.today(context.profile(athlete_id))
    deliveries = context.store.find(Delivery, athlete_id, today)
    # An event that has gone is no longer a conflict, even before its deletion is believed.
    gone = {delivery.id for delivery in deliveries if delivery.missing_since}
    plans = [plan for plan in context.store.find(Session, athlete_id, today) if plan.id not in gone]
    fixed = [plan for plan in plans if plan.status.is_open and not plan.is_ours_to_change(today)]
    last = max((d.date for d in deliveries if other_author(d.id, athlete_id)), default=today)
    return (
        *((last, warning) for warning in rival_warnings(athlete_id, deliveries, today)),
        *(_conflict_warnings(load_situation(context, athlete_id), fixed) if fixed else ()),
    )


def _entries_near(context: Context, athlete_id: str, scope: Scope) -> list[CalendarEntry]:
    first, last = monday_of(scope.first) - WEEK, scope.last + WEEK
    entries = context.store.find(CalendarEntry, athlete_id, first - _LONGEST_ABSENCE, last)
    return [entry for entry in entries if entry.last_day >= first]


def _conflict_warnings(
    situation: Situation, fixed: Sequence[Session]
) -> Iterator[tuple[dt.date, str]]:
    for plan in fixed:
        # Whoever moves a session by hand knows what time they have.
        chosen = plan.hand_edited and plan.origin is not Origin.ADOPTED
        unwell = situation.day_off(plan.date) in (EntryKind.SICK, EntryKind.INJURED)
        found = [*_day_conflicts(situation, plan)] if unwell or not chosen else []
        if found := [*found, *_injury_conflicts(situation, plan)]:
            what = f"{plan.name} on {day_label(plan.date)} {_why_it_stays(plan)}"
            way_out = _way_out(situation.profile.id, plan)
            yield plan.date, f"{what}, but {'; '.join(found)}. {way_out}"


def _why_it_stays(plan: Session) -> str:
    if plan.origin is Origin.ADOPTED:
        return "was found on the calendar and is kept as it stands"
    return "is kept as you changed it" if plan.hand_edited else "is kept as you asked for it"


def _way_out(athlete_id: str, plan: Session) -> str:
    if other_author(plan.id, athlete_id):
        return "Change or delete it on intervals.icu."
    who = f"--athlete {athlete_id}"
    return (
        f"Change or delete it on intervals.icu, or run `microcycle session cancel {plan.id} {who}` "
        f"and then `microcycle deliver --week {plan.date} {who} --apply`."
    )


def _day_conflicts(situation: Situation, plan: Session) -> Iterator[str]:
    minutes = situation.minutes_on(plan.date)
    needed = sum(p.minutes for p in situation.plans if p.date == plan.date and p.status.is_open)
    if kind := situation.day_off(plan.date):
        yield f"that day is marked {kind}"
    elif race := next((race for race in situation.races if race.date == plan.date), None):
        yield f"that is a race day ({race.name})"
    elif needed > minutes:
        yield f"that day has {minutes} minutes available and needs {needed}"


def _injury_conflicts(situation: Situation, plan: Session) -> Iterator[str]:
    injured = situation.injured_areas(plan.date)
    if plan.sport is Sport.STRENGTH and injured:
        yield from _unsafe(_exercises_in(plan, situation.catalogue), injured)
    elif plan.ride and BodyArea.KNEE in injured:
        cadences = [step.cadence_rpm[0] for step in plan.ride.steps if step.cadence_rpm]
        if min(cadences, default=_BIG_GEAR_BELOW_RPM) < _BIG_GEAR_BELOW_RPM:
            yield "its big-gear work loads the injured knee"


def _unsafe(exercises: Collection[Exercise], injured: frozenset[BodyArea]) -> Iterator[str]:
    for area in sorted(injured):
        unsafe = [one.name for one in exercises if not check_safety(one, frozenset([area])).safe]
        if unsafe:
            yield f"it loads the injured {spoken(area)} ({', '.join(unsafe)})"
        elif not exercises:
            yield f"its exercises are not known, so it may load the injured {spoken(area)}"


def _exercises_in(plan: Session, catalogue: Catalogue) -> list[Exercise]:
    """From its text where that is all there is, or where a hand may have changed it."""
    if plan.gym and not plan.hand_edited:
        found = [catalogue.get(one.exercise_id) for block in plan.gym.blocks for one in block.sets]
    else:
        found = [catalogue.find(name) for name in _EXERCISE_IN_TEXT.findall(plan.description)]
    return list({exercise.id: exercise for exercise in found if exercise}.values())
