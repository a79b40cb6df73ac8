"""Plans, checks and stores weeks. Nothing here talks to the calendar."""

import datetime as dt
from typing import Any

from engine.app.collector import collector_paused
from engine.app.context import Context
from engine.athlete.vocabulary import Discipline
from engine.errors import InputError
from engine.jobs.athletes.method import with_method
from engine.jobs.sessions.design import week_designer
from engine.jobs.week.situation import load_situation
from engine.planning.checker import Violation, check_week
from engine.planning.diary import diary_of
from engine.planning.situation import Situation
from engine.planning.week import FixedSession, Revision, Week
from engine.planning.week.review import Prompt, describe_changes, review_week
from engine.training.dates import WEEK, monday_of, sunday_of
from engine.training.describing import session_json
from engine.training.session import Session, Sport, Status
from engine.values import Record, Value, digest

HORIZON_WEEKS = 53


class WeekView(Value):
    athlete_id: str
    week_start: dt.date
    week: Week | None
    """None when it has not been planned."""
    plans: tuple[Session, ...]

    @property
    def taken(self) -> dict[dt.date, str]:
        """The days that races, trips, days off and the athlete's own sessions took."""
        return {day.date: day.what for day in self.week.taken} if self.week else {}

    @property
    def fixed(self) -> tuple[FixedSession, ...]:
        """The sessions that are not ours."""
        return self.week.fixed if self.week else ()

    @property
    def fixed_tss(self) -> int:
        """Their load, but for lifting and for those that were missed."""
        counted = (one for one in self.fixed if one.sport is not Discipline.STRENGTH)
        return sum(one.tss for one in counted if not one.missed)

    @property
    def ride_tss(self) -> int:
        return self._total(Sport.RIDE)

    @property
    def gym_tss(self) -> int:
        return self._total(Sport.STRENGTH)

    def _total(self, sport: Sport) -> int:
        return sum(
            p.tss for p in self.plans if p.sport is sport and p.status is not Status.CANCELLED
        )

    def as_json(self) -> dict[str, Any]:
        week = self.week
        return {
            "athlete": self.athlete_id,
            "week_start": self.week_start.isoformat(),
            "phase": week and week.phase,
            "target_tss": week and week.target_tss,
            "limited_by": week and week.limited_by,
            "ride_tss": self.ride_tss,
            "gym_tss": self.gym_tss,
            "fixed_tss": self.fixed_tss,
            "fixed": [one.model_dump(mode="json") for one in self.fixed],
            "notes": list(week.notes) if week else [],
            "sessions": [session_json(plan) for plan in self.plans],
        }


def week_start(context: Context, athlete_id: str, day: dt.date | None) -> dt.date:
    """The Monday of the week that holds `day`; by default, of the coming week."""
    return monday_of(day or context.today(context.profile(athlete_id)) + WEEK)


def stored_week(context: Context, athlete_id: str, day: dt.date | None = None) -> WeekView:
    monday = week_start(context, athlete_id, day)
    return WeekView(
        athlete_id=athlete_id,
        week_start=monday,
        week=context.store.get(Week, athlete_id, monday.isoformat()),
        plans=tuple(context.store.find(Session, athlete_id, monday, sunday_of(monday))),
    )


@collector_paused()
def plan_week(context: Context, athlete_id: str, day: dt.date | None = None) -> WeekView:
    """Plan the week, or bring it up to date. With the same inputs, nothing changes."""
    monday = week_start(context, athlete_id, day)
    with context.lease(athlete_id):
        situation = load_situation(context, athlete_id)
        if monday < monday_of(situation.today):
            return _past_week(context, athlete_id, monday)
        if monday > situation.today + HORIZON_WEEKS * WEEK:
            raise InputError(f"The week of {monday} is over a year away. Choose a nearer week.")
        revise_week(context, situation, monday)
    return stored_week(context, athlete_id, monday)


def revise_week(
    context: Context,
    situation: Situation,
    monday: dt.date,
    *,
    nightly: bool = False,
    prompt: Prompt | None = None,
) -> tuple[Situation, Revision | None]:
    """Review one week and store what changed. The caller holds the athlete's lease."""
    designer = week_designer(context, situation.profile.id, monday)
    review = review_week(situation, monday, nightly=nightly, prompt=prompt, designer=designer)
    placed = {plan.id: plan for plan in review.placed}
    before = [*situation.changeable_in(monday), *(p for p in situation.plans if p.id in placed)]
    after, why = [*review.sessions, *review.placed], " ".join(review.causes)
    week = review.week.but(profile=profile_digest(context, situation.profile.id))
    revision = store_week(context, situation, week, before, after, why)
    return situation.with_plans(review.placed).with_week(week, review.sessions), revision


def profile_digest(context: Context, athlete_id: str) -> str:
    """Of what shapes a week. Targets are shares of the thresholds, and so follow them anyway."""
    profile = with_method(context, context.athlete(athlete_id).profile)
    apart = {"intervals", "thresholds", "timezone"}
    return digest(profile.model_dump_json(exclude=apart, exclude_defaults=True))


def store_week(
    context: Context,
    situation: Situation,
    week: Week,
    old: list[Session],
    new: list[Session],
    why: str,
) -> Revision | None:
    """Put the `new` sessions in place of the `old`, in one commit with the week's record."""
    athlete_id, monday, before = situation.profile.id, week.date, {plan.id: plan for plan in old}
    changed = [plan for plan in new if plan != before.get(plan.id)]
    dropped = [before[id_] for id_ in sorted(before.keys() - {p.id for p in new})]
    save: list[Record] = [*changed]
    if week != situation.week_of(monday):
        save.append(week)
    revision = None
    if changed or dropped:
        number = len(context.store.find(Revision, athlete_id, monday, monday)) + 1
        revision = Revision(
            id=f"{monday}-{number:04}",
            date=monday,
            made_at=context.now,
            why=why,
            changes=describe_changes(old, new),
            inputs=week.inputs,
        )
        save.append(revision)
    if save or dropped:
        expect = {p.id: before[p.id].status if p.id in before else None for p in changed + dropped}
        context.store.commit(athlete_id, save=save, delete=dropped, expect=expect)
    return revision


def check_stored_week(context: Context, athlete_id: str, day: dt.date) -> list[Violation]:
    """The breaches among the sessions that the planner still answers for."""
    situation, monday = load_situation(context, athlete_id), monday_of(day)
    sessions = situation.changeable_in(monday)
    return check_week(diary_of(situation, monday), sessions) if sessions else []


def revisions(context: Context, athlete_id: str, day: dt.date | None = None) -> list[Revision]:
    monday = week_start(context, athlete_id, day)
    return context.store.find(Revision, athlete_id, monday, monday)


def _past_week(context: Context, athlete_id: str, monday: dt.date) -> WeekView:
    view = stored_week(context, athlete_id, monday)
    if view.week is None and not view.plans:
        raise InputError(
            f"The week of {monday} is over, and the past is never planned. "
            "Choose this week or a later one."
        )
    return view
