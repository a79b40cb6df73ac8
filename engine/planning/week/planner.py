"""Plans a week: needs, then days, then lengths, then the sessions themselves."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from engine.planning.rides import Designer
from engine.planning.situation import Situation
from engine.planning.week import gym_writing, notes, reasons, search, writing
from engine.planning.week.constraints import objection
from engine.planning.week.lineup import Brief, Lineup, Option
from engine.planning.week.needs import needs_of
from engine.planning.week.options import without_work, written_option
from engine.planning.week.own_long_ride import riding_after_their_own
from engine.planning.week.race_day import advice_on, needless_tempo, riding_after_a_race
from engine.planning.week.record import FixedSession, Limit
from engine.training.dates import DAY, day_label
from engine.training.describing import planned_gym, planned_ride
from engine.training.session import Role, Session, Sport, new_plan_id


@dataclass(frozen=True)
class PlannedWeek:
    sessions: list[Session]
    limited_by: Limit | None = None
    notes: tuple[str, ...] = ()
    """The week's notes; or after mending, those to add."""
    causes: tuple[str, ...] = ()
    """Why each stored session that a constraint refused had to change."""
    advised: FixedSession | None = None


def plan_sessions(brief: Brief, designer: Designer | None = None) -> PlannedWeek:
    """The week's sessions, as near to the stored ones as the constraints allow."""
    if brief.mending and not (brief.stale or brief.resize) and admits(brief, brief.stored):
        return PlannedWeek(list(brief.stored))
    needs = needs_of(brief)
    week, failures = _dosed(search.place(brief, needs))
    sizing = _sized(week)
    week = writing.write_rides(sizing.week, designer)
    heirs = _heirs(week)
    refused = {old.id: why for old in brief.stored if (why := _why_refused(week, old, heirs))}
    sessions = _named(week, heirs, refused)
    said = {
        old.id: f"{old.name} on {day_label(old.date)}: {refused[old.id]}."
        for old in brief.stored
        if old.id in refused
    }
    if brief.mending:
        dropped = (f"Dropped {cause}" for id_, cause in said.items() if id_ not in heirs)
        return PlannedWeek(sessions, None, (*dropped, *failures), tuple(said.values()))
    limit = notes.limit_of(week, sizing.stops)
    advised = riding_after_a_race(week)
    advice = [advice_on(advised)] if advised else []
    advised = advised or riding_after_their_own(week)
    said_limit = None if advice and limit and limit[0] == "time" else limit
    said_of_week = (
        *notes.week_notes(week, needs, said_limit, advised),
        *advice,
        *failures,
    )
    return PlannedWeek(sessions, limit and limit[0], said_of_week, tuple(said.values()), advised)


def _dosed(placed: Lineup) -> tuple[Lineup, list[str]]:
    """The gym is written again where a key ride has become a test that it would tire."""
    week, failures = gym_writing.write_lifts(placed)
    week = _rested_for_a_test(writing.choose_intervals(week))
    if not gym_writing.tires_a_test(week):
        return week, failures
    rides, lifts = (o for o in week.ours if o.is_ride), (o for o in placed.ours if not o.is_ride)
    return gym_writing.write_lifts(week.brief.lineup([*rides, *lifts]))


def _rested_for_a_test(week: Lineup) -> Lineup:
    """Work in a long ride just before it would make the test read low."""
    sore = [n * DAY for n in range(1, week.diary.situation.figures.legs.sore_days + 1)]
    for ride in week.ours:
        is_worked = ride.role is Role.LONG and ride.intervals and not ride.is_as_stored
        if is_worked and any(o.role is Role.TEST for n in sore for o in week.on[ride.date + n]):
            return week.without(ride).plus(without_work(week.brief, ride))
    return week


def _sized(week: Lineup) -> search.Sizing:
    """Whether the day after a race must have tempo shows only once the rides have their lengths."""
    sizing = search.size(week)
    date = needless_tempo(sizing.week)
    ride = next((one for one in week.ours if one.date == date and one.is_ride), None)
    return search.size(week.without(ride).plus(without_work(week.brief, ride))) if ride else sizing


def admits(brief: Brief, sessions: Sequence[Session]) -> bool:
    """Whether the sessions can all stand as they are."""
    week = brief.empty
    for option in (written_option(brief, plan) for plan in sessions):
        if objection(week, option):
            return False
        week = week.plus(option)
    return True


def retold(situation: Situation, plan: Session, why: Sequence[str]) -> Session:
    """The same session, with other reasons at the top of its text."""
    profile, kept = situation.profile, {"role": plan.role, "status": plan.status}
    if plan.ride:
        ride = planned_ride(plan.id, plan.date, plan.ride, profile.thresholds, why, **kept)
        return ride.but(indoor=plan.indoor)
    return (
        planned_gym(plan.id, plan.date, plan.gym, profile.units, why, **kept) if plan.gym else plan
    )


def _heirs(week: Lineup) -> dict[str, Option]:
    """What takes over each stored session's id, and so its calendar event."""

    def closeness(option: Option, old: Session) -> tuple[bool, ...]:
        is_it = option.replaces is old
        is_copy = is_it and option.written is not None and option.written.id == old.id
        is_refitted = is_it and old.role is option.role and old.id not in week.brief.stale
        return is_copy, is_refitted, old.date == option.date, is_it, old.role is option.role

    claims = [
        (closeness(option, old), old, option)
        for old in week.brief.stored
        for option in week.ours
        if option.is_ride is (old.sport is Sport.RIDE)
    ]
    heirs: dict[str, Option] = {}
    for close, old, option in sorted(claims, key=lambda claim: claim[0], reverse=True):
        if any(close) and old.id not in heirs and all(option is not o for o in heirs.values()):
            heirs[old.id] = option
    easy = [old for old in week.brief.stored if old.role in (Role.LONG, Role.ENDURANCE)]
    resized = [old for old in easy if old.id in heirs and not heirs[old.id].is_as_stored]
    for one, other in combinations(resized, 2):
        if (heirs[one.id].date, heirs[other.id].date) == (other.date, one.date):
            # Two steady rides that trade only their lengths have not moved.
            heirs[one.id], heirs[other.id] = heirs[other.id], heirs[one.id]
    return heirs


def _why_refused(week: Lineup, old: Session, heirs: dict[str, Option]) -> str | None:
    """The constraint that keeps a stored session out of the week as it now stands."""
    heir = heirs.get(old.id)
    if heir and heir.is_as_stored:
        return None
    option = written_option(week.brief, old)
    refusal = objection(week.brief.empty, option)
    if not (refusal or old.id in week.brief.stale):
        refusal = objection(week.without(heir) if heir else week, option)
    return refusal.why if refusal else None


def _named(week: Lineup, heirs: dict[str, Option], refused: dict[str, str]) -> list[Session]:
    situation = week.diary.situation
    stored = {old.id: old for old in week.brief.stored}
    taken, sessions = {plan.id for plan in situation.plans}, []
    for option in sorted(week.ours, key=lambda one: (one.date, one.sport)):
        assert option.written is not None
        old = next((stored[id_] for id_, heir in heirs.items() if heir is option), None)
        plan = option.written
        if old is None:
            plan = plan.but(id=new_plan_id(situation.profile.id, plan.date, plan.sport, taken))
        elif (plan.date, plan.ride, plan.gym, plan.role) == (old.date, old.ride, old.gym, old.role):
            if old.id not in week.brief.stale:
                said = reasons.still_true(week, option, old.reasons)
                plan = old if said == old.reasons else retold(situation, old, said)
            elif plan.ride and plan.reasons == old.reasons:  # not for its spelling alone
                plan = plan.but(description=old.description)
        elif why := refused.get(old.id):
            plan = retold(situation, plan, _after_change(old, plan, why))
        sessions.append(plan.but(id=old.id, status=old.status) if old else plan)
    return sessions


def _after_change(old: Session, plan: Session, why: str) -> list[str]:
    if old.date != plan.date:
        return [*plan.reasons[:1], f"Moved from {day_label(old.date)}, because {why}."]
    if plan.role is not old.role or plan.gym:
        return [f"{'Changed' if plan.tss > old.tss else 'Eased'} from {old.name}, because {why}."]
    return [*plan.reasons[:1], f"Shortened, because {why}."]
