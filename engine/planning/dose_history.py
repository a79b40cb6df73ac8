"""What was ridden lately, as far as it bears on the next dose."""

import datetime as dt
from collections.abc import Iterator

from engine.athlete.vocabulary import Discipline, Priority
from engine.cycling.kinds import LONG_AND_RACED, RideKind
from engine.cycling.zones import Zone
from engine.planning.fitness import load_between
from engine.planning.season.events import event_of
from engine.planning.situation import Situation
from engine.training.dates import DAY, WEEK
from engine.training.session import Role, Session, Sport, Status

RUSTY, STALE = 3 * WEEK, 6 * WEEK  # a zone left this long holds, or starts a step lower
MISSED = (Status.SKIPPED, Status.PARTIAL)
_SEEN_LOAD_SHARE = 0.85
_RIDDEN_SHARE = 0.8
SUSTAINED = (Zone.SWEET_SPOT, Zone.THRESHOLD)
LATELY = 3  # rides


def weekly_race(situation: Situation, monday: dt.date) -> str | None:
    """The name of one that the planned weeks lately held, for a rider who needs no special care."""
    lately = (week for week in situation.weeks if monday - STALE <= week.date < monday)
    names = [
        one.name
        for week in lately
        for one in week.fixed
        if one.name in situation.weekly_races and one.sport is Discipline.RIDE
    ]
    is_spared = situation.needs_care(monday) or situation.had_a_break(monday - STALE, monday - DAY)
    return names[-1] if len(names) >= LATELY and not is_spared else None


def day_of_the_test(situation: Situation, monday: dt.date) -> dt.date | None:
    tests = (plan for plan in situation.plans_in(monday) if plan.role is Role.TEST)
    return next((plan.date for plan in tests if not plan.status.is_called_off), None)


def days_of_surges(
    situation: Situation, monday: dt.date, kinds: tuple[RideKind, ...] = LONG_AND_RACED
) -> list[dt.date]:
    """Races that surge, and rides of these kinds, keep a rider's jump fresh."""
    raced = (one.date for one in situation.races if event_of(situation, one).demands.needs_power)
    ridden = (
        plan.date
        for plan in situation.plans
        if plan.ride and plan.ride.kind in kinds
        if plan.status not in (*MISSED, Status.CANCELLED)
    )
    return [day for day in (*raced, *ridden) if monday - RUSTY <= day < monday]


def days_of_sustained_work(situation: Situation, monday: dt.date) -> list[dt.date]:
    """A test, or any key ride from sweet spot to VO2max, keeps sustained power fresh."""
    zones = (*SUSTAINED, Zone.VO2MAX)
    return [
        plan.date
        for plan in situation.plans
        if plan.ride and plan.role and plan.role.is_key and monday - RUSTY <= plan.date < monday
        if plan.ride.zone in zones and plan.status not in (*MISSED, Status.CANCELLED)
    ]


def ftp_of(situation: Situation, plan: Session) -> int | None:
    """The one that it was ridden at. A week in which FTP changed remembers only the new one."""
    weeks = (situation.week_of(plan.date), situation.week_of(plan.date - WEEK))
    ftp, ftp_before = (week.inputs.ftp if week else None for week in weeks)
    workout = situation.workout_of.get(plan.id)
    recorded = workout.measured.ftp if workout and workout.measured else None
    return recorded if recorded and recorded == ftp_before else ftp


def full_doses(situation: Situation, role: Role, monday: dt.date) -> list[Session]:
    """The earlier ones. A taper's are shortened, and an easier week's."""
    ours = [
        plan
        for plan in situation.plans
        if plan.role is role
        and plan.date < monday
        and plan.status is not Status.CANCELLED
        and not ((week := situation.week_of(plan.date)) and not week.block_week)
    ]
    if role is not Role.KEY:  # a long ride's work builds up afresh for each A race, camps apart
        raced = (r.date for r in situation.races if r.priority is Priority.A and r.date < monday)
        since = max(raced, default=dt.date.min)
        at_home = (p for p in ours if not any(camp.covers(p.date) for camp in situation.camps))
        return [plan for plan in at_home if plan.date > since]
    return sorted([*ours, *_put_in_by_hand(situation, monday)], key=lambda plan: plan.date)


def _put_in_by_hand(situation: Situation, monday: dt.date) -> Iterator[Session]:
    """Workouts that a coach or the athlete wrote on the calendar, once ridden or while ahead."""
    for entry in situation.own_workouts:
        if entry.ride is None or not monday - 2 * STALE <= entry.date < monday:
            continue
        is_ahead = entry.date >= situation.today
        if is_ahead or any(
            (one.date, one.sport, one.plan_id) == (entry.date, "ride", None)
            and (one.duration_s or 0) >= _RIDDEN_SHARE * entry.ride.duration_s
            for one in situation.workouts
        ):
            yield Session(
                id=entry.id,
                date=entry.date,
                sport=Sport.RIDE,
                name=entry.name,
                duration_s=entry.ride.duration_s,
                tss=round(entry.tss or 0),
                description="",
                ride=entry.ride,
                role=Role.KEY,
                status=Status.COMPLETED,
            )


def load_was_seen(situation: Situation, plan: Session) -> bool:
    """A ride that came through Strava is hidden from us, but its load still moves CTL."""
    ctl = {row.date: row.ctl for row in situation.wellness}
    before, after = ctl.get(plan.date - DAY), ctl.get(plan.date)
    if plan.status is not Status.UNKNOWN or before is None or after is None:
        return False
    return load_between(before, after) >= plan.tss * _SEEN_LOAD_SHARE
