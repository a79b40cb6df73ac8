"""Brings a week up to date: plans it, plans it again, mends it or leaves it alone."""

import datetime as dt
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from engine.delivery.events import adopted_week
from engine.planning import lifts
from engine.planning.checker import WeekRefusedError, check_week
from engine.planning.diary import Diary, DiaryDay, diary_of
from engine.planning.fixed import fixed_sessions
from engine.planning.rides import Designer
from engine.planning.season.target import week_target
from engine.planning.situation import Situation
from engine.planning.week.adaptation import follow_readiness, reoffer_missed_key
from engine.planning.week.inputs import brief_for, inputs_of
from engine.planning.week.lineup import Brief
from engine.planning.week.planner import PlannedWeek, plan_sessions
from engine.planning.week.record import Inputs, TakenDay, Week
from engine.planning.week.weights import FOLLOWS_THE_LOG, follow_log, surprises_for
from engine.training.dates import DAY, day_label
from engine.training.session import Session, Status

_ADOPTED = "This week was already on your calendar, so it is kept as it stands."


class Prompt(Enum):
    """A review that answers a message leaves the athlete's history to the scheduled ones."""

    MESSAGE = auto()
    EASING = auto()
    """One that may take work away or move it, and never add any."""


@dataclass(frozen=True)
class Review:
    week: Week
    sessions: list[Session]
    """They replace the plans of that week that the planner may change."""
    causes: list[str]
    placed: list[Session] = field(default_factory=list)
    """Gym sessions that stay where a message put them, and have new weights."""


def review_week(
    situation: Situation,
    monday: dt.date,
    *,
    nightly: bool = False,
    prompt: Prompt | None = None,
    designer: Designer | None = None,
) -> Review:
    """The week as it should now stand, checked against the rules.

    A week follows the athlete's history until it begins, and is only mended after that. `nightly`
    leaves next week's catching up to the weekly run, and may move a missed key ride.
    """
    week = situation.week_of(monday)
    reweighed = follow_log(situation, week)[1] if week else []
    situation = situation.with_plans(reweighed)
    diary = diary_of(situation, monday)
    target = week_target(diary)
    inputs = inputs_of(diary, target)
    catch_up = not week or (not prompt and _follows_history(week, situation, nightly))
    if week:
        brief, cause = brief_for(diary, target, week, inputs, catch_up=catch_up)
    else:
        stored = tuple(situation.changeable_in(monday))
        stale = frozenset(plan.id for plan in stored)
        brief, cause = Brief(diary=diary, target=target, stored=stored, stale=stale), "First plan."
    causes = [*filter(None, [cause]), *[FOLLOWS_THE_LOG] * bool(reweighed)]
    if cause or week is None:
        planned = _adopted(brief) or plan_sessions(brief, designer)
        if week and prompt is Prompt.EASING and _adds_work(brief.stored, planned.sessions):
            planned = _only_eased(brief, week)
        week = _record(brief, planned, inputs, week, catch_up)
        brief, causes = _to_mend(brief, planned.sessions), [*causes, *planned.causes]
    else:
        week = _reviewed(week, inputs, situation.today if catch_up else None)
    brief, week, restored = follow_readiness(brief, week)
    mended = plan_sessions(brief)
    sessions, causes = mended.sessions, [*causes, *restored, *mended.causes]
    if nightly and not (cause or prompt):
        offered, why = reoffer_missed_key(_to_mend(brief, sessions), week)
        sessions, causes = list(offered), [*causes, *why]
    if violations := check_week(diary, sessions):
        raise WeekRefusedError(monday, violations)
    fixed = tuple(o for day in diary.days for o in fixed_sessions(day.stated.expected, day.missed))
    stays = [p for p in situation.plans_in(monday) if not p.is_ours_to_change(situation.today)]
    week = week.but(
        notes=(*week.notes, *mended.notes),
        taken=_taken(diary),
        fixed=fixed,
        surprises=surprises_for(situation, [*stays, *sessions]),
    )
    return Review(week, sessions, causes, [plan for plan in reweighed if plan in stays])


def mend_week(situation: Situation, monday: dt.date) -> list[Session]:
    """The week's changeable sessions, brought within the rules by the smallest change."""
    diary = diary_of(situation, monday)
    brief = Brief(diary=diary, target=week_target(diary))
    return plan_sessions(_to_mend(brief, situation.changeable_in(monday))).sessions


def describe_changes(before: list[Session], after: list[Session]) -> tuple[str, ...]:
    def named(plan: Session) -> str:
        return f"{plan.name} ({plan.minutes} min)"

    old, new = {plan.id: plan for plan in before}, {plan.id: plan for plan in after}
    changes = [(p.date, f"dropped {named(p)}") for p in before if p.id not in new]
    for plan in after:
        was = old.get(plan.id)
        if was is None:
            changes.append((plan.date, f"added {named(plan)}"))
        elif was.date != plan.date:
            changes.append((plan.date, f"{named(plan)} moved here from {day_label(was.date)}"))
        elif named(was) != named(plan):
            changes.append((plan.date, f"{named(was)} became {named(plan)}"))
        elif was != plan:
            changes.append((plan.date, f"the details of {named(plan)} changed"))
    return tuple(f"{day_label(date)}: {change}" for date, change in sorted(changes))


def _follows_history(week: Week, situation: Situation, nightly: bool) -> bool:
    """A begun week catches up once if the weekly run on its eve was missed."""
    if situation.today < week.date:
        return not nightly
    return week.reviewed_on < week.date - DAY


def _adds_work(before: tuple[Session, ...], after: list[Session]) -> bool:
    """Whether a session is new, or a ride has more load or harder work than it had."""
    old = {plan.id: plan for plan in before}

    def is_more(plan: Session) -> bool:
        if (was := old.get(plan.id)) is None:
            return True
        if not (plan.ride and was.ride):
            return False
        is_harder = was.ride.zone not in plan.ride.zone.and_above
        return plan.tss > was.tss or is_harder or plan.ride.kind not in (None, was.ride.kind)

    return any(map(is_more, after))


def _only_eased(brief: Brief, week: Week) -> PlannedWeek:
    mended = plan_sessions(replace(brief, mending=True, resize=frozenset(), load_changed=False))
    notes = (*week.notes, *mended.notes)
    return replace(mended, limited_by=week.limited_by, notes=notes, advised=week.advised)


def _to_mend(brief: Brief, sessions: list[Session]) -> Brief:
    stored = tuple(sessions)
    return Brief(
        diary=brief.diary, target=brief.target, stored=stored, mending=True, restated=False
    )


def _adopted(brief: Brief) -> PlannedWeek | None:
    if all(adopted_week(plan) != brief.diary.monday for plan in brief.diary.situation.plans):
        return None
    return PlannedWeek([p for p in brief.stored if p.status is Status.CONFIRMED], None, (_ADOPTED,))


def _record(
    brief: Brief, planned: PlannedWeek, inputs: Inputs, before: Week | None, catch_up: bool
) -> Week:
    diary, target, situation = brief.diary, brief.target, brief.diary.situation
    kept = {
        (plan.id, plan.date) for plan in planned.sessions if not (plan.role and plan.role.is_key)
    }
    if before and not catch_up:  # what it has yet to catch up with is still to be noticed
        inputs = inputs.but(**before.inputs.model_dump(include={"ctl", "atl", "doses", "lifts"}))
    is_adopted = planned.notes == (_ADOPTED,)
    return Week(
        id=diary.monday.isoformat(),
        date=diary.monday,
        phase=target.phase,
        loading=target.loading,
        block=target.block,
        block_week=target.block_week,
        rotation=lifts.rotation_on(situation, diary.monday),
        target_tss=round(diary.fixed_tss) if is_adopted else target.tss,
        limited_by=planned.limited_by,
        notes=planned.notes,
        advised=planned.advised,
        held_back=tuple(
            key for key in (before.held_back if before else ()) if (key.id, key.date) in kept
        ),
        inputs=inputs,
        reviewed_on=before.reviewed_on if before and not catch_up else situation.today,
        days_missed=situation.days_missed(diary.monday),
    )


def _reviewed(week: Week, now: Inputs, caught_up_on: dt.date | None) -> Week:
    """The record of a week that nothing gave cause to plan again."""
    then = week.inputs
    inputs = then.but(**now.model_dump(include={"setup", "minutes", "own_tss", "days"}))
    if not then.days:
        inputs = inputs.but(**now.model_dump(include={"aim", "rides", "gym", "missed"}))
    if caught_up_on is None:
        return week.but(inputs=inputs)
    return week.but(inputs=inputs.but(lifts=now.lifts), reviewed_on=caught_up_on)


def _taken(diary: Diary) -> tuple[TakenDay, ...]:
    def what(day: DiaryDay) -> str | None:
        if race := next((one.race for one in day.fixed if one.race), None):
            return f"{race.name} ({race.priority} race)"
        if kind := diary.situation.day_off(day.date):
            return kind.capitalize()
        if day.stated.blocked:
            return ", ".join(one.name for one in day.stated.expected if not one.background)
        return day.stated.away.name if day.stated.away else None

    return tuple(TakenDay(date=day.date, what=name) for day in diary.days if (name := what(day)))
