"""Decides whether a week is planned, planned again, mended or left alone."""

import datetime as dt
from dataclasses import dataclass

from engine.athlete.vocabulary import Mode
from engine.cycling.zones import Zone
from engine.delivery.events import adopted_week
from engine.errors import InputError
from engine.planning import lifts
from engine.planning.adaptation import follow_readiness, reoffer_missed_key
from engine.planning.doses import dose_for
from engine.planning.frame import Day, Frame, frame_week
from engine.planning.placement import Slot
from engine.planning.planner import Draft, draft_week, lift_plan
from engine.planning.repair import repair
from engine.planning.rides import Designer
from engine.planning.rules import WeekRefusedError, check_week
from engine.planning.season import Outlook, outlook
from engine.planning.situation import Situation
from engine.planning.week import Inputs, TakenDay, Week
from engine.planning.wishes import has_b_race
from engine.strength.logged import LoggedSet
from engine.training.dates import DAY, WEEK, day_label
from engine.training.session import Role, Session, Sport, Status
from engine.values import digest

# Drift that ordinary execution causes, and that is no reason to plan again. Ours.
_CTL_DRIFT, _ATL_DRIFT = 1.5, 8
_LIFTS_WATCHED = 7
_PLANNED_FROM = {"cycling", "strength", "units", "two_a_day", "availability", "starting_ctl"}
_ADOPTED = "This week was already on your calendar, so it is kept as it stands."


@dataclass(frozen=True)
class Review:
    week: Week
    sessions: list[Session]
    """They replace the plans of that week that the planner may change."""
    causes: list[str]


def review_week(
    situation: Situation,
    monday: dt.date,
    *,
    nightly: bool = False,
    designer: Designer | None = None,
) -> Review:
    """The week as it should now stand, checked against the rules.

    A week follows the athlete's history until it begins, and is only mended after that. `nightly`
    leaves next week's catching up to the weekly run, and may move a missed key ride.
    """
    frame = frame_week(situation, monday)
    view = outlook(situation, monday, frame.start.form)
    inputs, week = _inputs(frame, view), situation.week_of(monday)
    catch_up = week is not None and _follows_history(week, situation.today, nightly)
    cause = _why_plan_again(frame, view, week, inputs, catch_up) if week else "First plan."
    if week is None or cause:
        draft = _draft(frame, view, designer)
        week, sessions, causes = _week(frame, view, draft, inputs), draft.sessions, [cause or ""]
    else:
        sessions, causes = situation.changeable_in(monday), []
        if catch_up and inputs.lifts != week.inputs.lifts:
            sessions = _with_new_weights(frame, view, sessions)
            causes = ["You logged lifting since the week was planned."]
        kept = {"minutes": inputs.minutes} | ({"lifts": inputs.lifts} if catch_up else {})
        reviewed_on = situation.today if catch_up else week.reviewed_on
        week = week.but(inputs=week.inputs.but(**kept), reviewed_on=reviewed_on)
    week, sessions, mended = follow_readiness(frame, week, sessions)
    sessions, repaired = repair(frame, sessions)
    mended += repaired
    week = week.but(taken=_taken(frame))
    if cause:
        week = week.but(notes=(*week.notes, *(f"Eased {one}" for one in repaired)))
    elif nightly:
        sessions, moved = reoffer_missed_key(frame, sessions)
        mended += moved
    if violations := check_week(frame, sessions):
        raise WeekRefusedError(monday, violations)
    return Review(week, sessions, causes if cause else causes + mended)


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


def _follows_history(week: Week, today: dt.date, nightly: bool) -> bool:
    """A begun week catches up once if the weekly run on its eve was missed."""
    if today < week.date:
        return not nightly
    return week.reviewed_on < week.date - DAY


def _why_plan_again(
    frame: Frame, view: Outlook, week: Week, now: Inputs, catch_up: bool
) -> str | None:
    then, begun = week.inputs, frame.situation.today >= week.date
    # Targets are shares of FTP, so a begun week follows a new one as it stands.
    if now.ftp != then.ftp and not begun:
        return "Your FTP changed."
    if now.setup != then.setup:
        return "Your profile, your races or the settings changed."
    ahead = list(zip(then.minutes, now.minutes, strict=True))[len(frame.lived) :]
    if any(new > old or (new < old and not begun) for old, new in ahead):
        return "The time you have this week changed."
    if now.own_tss != then.own_tss and not begun:
        return "Your own workouts this week changed."
    if not (catch_up and frame.situation.has_news):
        return None
    if view.phase is not week.phase:
        return f"What you did makes this a {view.phase} week."
    if now.doses != then.doses:
        return "Your last key rides call for a different dose."
    if abs(now.ctl - then.ctl) > _CTL_DRIFT or abs(now.atl - then.atl) > _ATL_DRIFT:
        start = frame.start
        return f"You start the week at CTL {start.ctl:.0f} and form {start.form:+.0f}, off plan."
    return None


def _inputs(frame: Frame, view: Outlook) -> Inputs:
    situation, monday = frame.situation, frame.monday
    profile = situation.profile
    thresholds = profile.thresholds
    by_heart_rate = profile.cycling and profile.cycling.mode is Mode.HR
    doses = [dose_for(situation, zone, monday) for zone in Zone]
    nearby = [race for race in situation.races if monday - WEEK <= race.date <= monday + 2 * WEEK]
    return Inputs(
        setup=digest(
            # Without defaults, so that a release that adds a field plans nobody's week again.
            profile.model_dump_json(include=_PLANNED_FROM, exclude_defaults=True),
            situation.settings.model_dump_json(exclude_defaults=True),
            *(by_heart_rate and thresholds.lthr, view.race and view.race.date),
            *((race.date, race.priority.value) for race in nearby),
            *(sorted(profile.injured_areas(day.date)) for day in frame.days),
        ),
        minutes=tuple(0 if day.blocked else day.minutes for day in frame.days),
        own_tss=round(sum(one.tss for one in frame.fixed if one.own)),
        ctl=round(frame.start.ctl, 2),
        atl=round(frame.start.atl, 2),
        ftp=thresholds.ftp,
        doses=digest(
            *(part for dose in doses for part in (dose.move, dose.last and dose.last.name))
        ),
        lifts=digest([(s.exercise_id, s.reps, s.weight_kg, s.rpe) for s in _last_sets(situation)]),
    )


def _last_sets(situation: Situation) -> list[LoggedSet]:
    logged = [day for day in situation.lifting if day.blocks][-_LIFTS_WATCHED:]
    return [one for day in logged for block in day.blocks for one in block.sets]


def _taken(frame: Frame) -> tuple[TakenDay, ...]:
    def what(day: Day) -> str:
        race = next((one.race for one in day.fixed if one.race), None)
        if race:
            return f"{race.name} ({race.priority} race)"
        return (frame.situation.day_off(day.date) or "your own workout").capitalize()

    return tuple(TakenDay(date=day.date, what=what(day)) for day in frame.days if day.blocked)


def _draft(frame: Frame, view: Outlook, designer: Designer | None) -> Draft:
    situation = frame.situation
    if any(adopted_week(plan) == frame.monday for plan in situation.plans):
        sent = [p for p in situation.changeable_in(frame.monday) if p.status is Status.CONFIRMED]
        return Draft(sent, round(sum(one.tss for one in frame.fixed)), None, (_ADOPTED,))
    return draft_week(frame, view, designer)


def _week(frame: Frame, view: Outlook, draft: Draft, inputs: Inputs) -> Week:
    return Week(
        id=frame.monday.isoformat(),
        date=frame.monday,
        phase=view.phase,
        loading=view.phase.is_loading and draft.target_tss > 0 and not has_b_race(frame),
        block=view.block,
        block_week=view.block_week,
        rotation=lifts.rotation_on(frame.situation, frame.monday),
        target_tss=draft.target_tss,
        limited_by=draft.limited_by,
        notes=draft.notes,
        inputs=inputs,
        reviewed_on=frame.situation.today,
        days_missed=frame.situation.days_missed(frame.monday),
    )


def _with_new_weights(frame: Frame, view: Outlook, sessions: list[Session]) -> list[Session]:
    """The gym sessions again, on the same days, from the log as it now stands."""
    situation = frame.situation
    ride_minutes = {plan.date: plan.minutes for plan in sessions if plan.sport is Sport.RIDE}

    def again(plan: Session) -> Session:
        if not (plan.gym and situation.profile.strength):
            return plan
        free = frame.day(plan.date).free_minutes - ride_minutes.get(plan.date, 0)
        minutes = min(free, situation.profile.strength.preferred_workout_duration)
        slot = Slot(plan.date, Role.LIFT, minutes, spare_legs=not plan.gym.heavy_legs)
        turn = lifts.turn_on(situation, plan.date)
        try:
            new = lift_plan(
                frame, view, slot, turn, lifts.effort_in(view.phase), plan.date in ride_minutes
            )
        except InputError:
            return plan
        return new.but(id=plan.id, status=plan.status)

    return [again(plan) for plan in sessions]
