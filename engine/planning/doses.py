"""Each zone's dose: whether this week's key ride advances, holds or steps back."""

import datetime as dt
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from itertools import pairwise

from engine.athlete.vocabulary import Mode
from engine.cycling.composer.dose import work_seconds
from engine.cycling.efforts import hard_steps, mean_pct
from engine.cycling.kinds import LONG_AND_RACED, OFF_ROAD_SURGES, RACED_REHEARSALS, RideKind
from engine.cycling.workout import Ride
from engine.cycling.zones import Zone
from engine.model.grades import Grade
from engine.planning.dose_history import (
    LATELY,
    MISSED,
    RUSTY,
    STALE,
    SUSTAINED,
    day_of_the_test,
    days_of_surges,
    days_of_sustained_work,
    ftp_of,
    full_doses,
    load_was_seen,
    weekly_race,
)
from engine.planning.season.demands import Cap
from engine.planning.situation import Situation
from engine.training.dates import DAY, WEEK, day_label, days_between, monday_of
from engine.training.session import Role, Session, Status

_STALE_TOP_END = 3 * WEEK  # VO2max fades sooner. Ours.
_RUSTY_LONG_WORK = 5 * WEEK  # it comes only every second loading week
_FTP_CHANGE = 1.03  # new watts are a step of their own
_FATIGUE_EXPONENT = 5  # 1% more power is held for about 5% less time. Ours.
_LEAST_RESCALED_SHARE = 0.6
_STANDS_IN_SHARE = 0.6  # of the last dose, for another ride to count in its place
_NEXT_HARDER = {Zone.TEMPO: Zone.SWEET_SPOT, Zone.SWEET_SPOT: Zone.THRESHOLD}
_STEADY_KINDS = (None, RideKind.TIME_TRIAL, RideKind.CLIMBS)
_EARNED_BY_LEVEL = (
    RideKind.SURGES, RideKind.SPRINTS_MIXED, RideKind.TIME_TRIAL, RideKind.OFF_ROAD_RACE,
)  # fmt: skip
_SURGING = (RideKind.SURGES, RideKind.SPRINTS, RideKind.SPRINTS_MIXED)
_PUNCHY = (*LONG_AND_RACED, *_SURGING, *RACED_REHEARSALS, *OFF_ROAD_SURGES)
_LONGER_A_ZONE_LOWER, _THRESHOLD_FROM_SWEET_SPOT = 1.2, 0.8  # ours
_MOST_FIRST_THRESHOLD_MINUTES = 36  # ours
_BIG_MINUTES = {Zone.THRESHOLD: 36, Zone.VO2MAX: 20}  # too much for new watts. Ours.
_AFTER_A_TEST_SHARE = 0.87  # ours
_WORTH_A_NEW_START = 1.25  # times the last dose. With less, its own progression goes on.
_ROOMY_MINUTES = 60  # a shorter day cuts most doses
DAYS_IN_THE_LEGS = 5 * DAY
"""Until then, a long race leaves them unfit for a full dose. Ours."""


class Move(StrEnum):
    START = auto()
    ADVANCE = auto()
    HOLD = auto()
    STEP_BACK = auto()
    VARY = auto()
    """The same dose in another shape, when there is no next step."""


@dataclass(frozen=True, slots=True)
class NextDose:
    move: Move
    last: Ride | None = None
    why: str = ""
    """Completes "..., because"."""
    steps: int = 1
    work_minutes: float | None = None
    """What a start or a step back aims for, where that is known."""
    is_earned: bool = False
    """A start that follows like work, and so need not begin low."""
    is_only_stale: bool = False
    """A step back for a rider who has kept training, so not to below a first dose."""
    cap: Cap | None = None
    lately: tuple[Ride, ...] = ()
    """The progression's latest rides, which end with `last`."""
    is_old: bool = False
    """`last` was over three weeks ago."""
    was_followed: bool = False
    """Since `last` came a cut dose of it, or for a long ride, any other work."""
    follows_a_test: bool = False
    """In the week of an FTP test or the next, when the watts may change anyway."""

    @property
    def was_repeated(self) -> bool:
        """Whether the last ride held the same work as the one before it."""
        doses = [(work_seconds(ride), round(mean_pct(hard_steps(ride)))) for ride in self.lately]
        return len(doses) > 1 and doses[-1] == doses[-2]

    def within(self, cap: Cap | None) -> "NextDose":
        """With the tighter of the two caps."""
        return replace(self, cap=min(filter(None, (self.cap, cap)), default=None))


def dose_for(
    situation: Situation,
    zone: Zone,
    monday: dt.date,
    mode: Mode | None = None,
    *,
    kind: RideKind | None = None,
    role: Role = Role.KEY,
) -> NextDose:
    """It follows the zone's recent rides by `mode`, or any of them when there are none such.

    Each kind of ride has a progression of its own, and so has the work in the long ride.
    """
    ridden = full_doses(situation, role, monday)
    if (zone, kind, role) == (Zone.SWEET_SPOT, None, Role.KEY):  # on few hours, the long ride's too
        ridden = sorted(ridden + full_doses(situation, Role.LONG, monday), key=lambda p: p.date)
    rides = [p for p in ridden if p.ride and (p.ride.zone, p.ride.kind) == (zone, kind)]
    alike = [plan for plan in rides if plan.ride and plan.ride.mode is mode]
    rides = alike if alike and monday - alike[-1].date <= RUSTY else rides
    rides, eased_days = _without_the_eased(situation, rides) if role is Role.KEY else (rides, [])
    is_plain = kind is None and role is Role.KEY
    credits = situation.model.credit(zone, monday - RUSTY, monday - DAY) if is_plain else {}
    has_lapsed = not rides or monday - rides[-1].date > RUSTY
    if (
        is_plain
        and has_lapsed
        and (carried := _carried_over(situation, zone, monday, is_first=not rides))
    ):
        day, dose = carried
        seconds = round(60 * (dose.work_minutes or 0))
        before = (work_seconds(p.ride) * _WORTH_A_NEW_START for p in rides[-1:] if p.ride)
        if seconds > max([*credits.values(), *before], default=0):
            return dose
        credits = {day: seconds} | credits
    if not rides:
        minutes = max(credits.values(), default=0) / 60
        if is_plain and zone is Zone.THRESHOLD and (raced := weekly_race(situation, monday)):
            minutes = max(minutes, _MOST_FIRST_THRESHOLD_MINUTES)
            why = f"{raced} has already made you used to long efforts"
            return NextDose(Move.START, why=why, work_minutes=minutes, is_earned=True)
        is_earned = _has_earned(situation, kind, monday)
        return NextDose(Move.START, work_minutes=minutes or None, is_earned=is_earned)
    last = rides[-1]
    assert last.ride is not None
    least_s = work_seconds(last.ride) * _STANDS_IN_SHARE
    stand_ins = [day for day, seconds in credits.items() if seconds >= least_s]
    stand_ins += days_of_surges(situation, monday) if kind in _SURGING else []
    is_punchy = (is_plain and zone is Zone.ANAEROBIC) or kind in RACED_REHEARSALS
    fresh = days_of_surges(situation, monday, _PUNCHY) if is_punchy else []
    if role is Role.LONG:  # any work as hard in a long ride keeps it fresh
        fresh = [p.date for p in ridden if p.ride and p.ride.zone in zone.and_above]
    if is_plain and zone is Zone.VO2MAX and monday - last.date <= STALE:
        ridden_off_road = (p for p in ridden if p.ride and p.ride.kind in OFF_ROAD_SURGES)
        fresh = [plan.date for plan in ridden_off_road if plan.status not in MISSED]
    if is_plain and zone in SUSTAINED and monday - last.date <= STALE:
        fresh = days_of_sustained_work(situation, monday)
    trained = max([last.date, *stand_ins, *eased_days, *fresh])
    dose = (
        _after_time_away(situation, rides, zone, monday, trained)
        or _after_new_ftp(situation, last, last.ride)
        or _after_result(situation, last, [d for d in stand_ins if d >= monday_of(last.date)])
    )
    if is_plain and is_punchy and monday - last.date > STALE and dose.move is Move.ADVANCE:
        dose = NextDose(Move.HOLD, last.ride, "your last ride of them was weeks ago")
    tested = day_of_the_test(situation, monday - WEEK)
    if tested and last.date < tested and not kind and (dose.move, dose.steps) == (Move.ADVANCE, 1):
        dose = _first_since_a_test(situation, last.ride, role) or dose
    lately = tuple(plan.ride for plan in rides[-LATELY:] if plan.ride)
    was_followed = any(
        (plan.ride.zone, plan.ride.kind) == (zone, kind)
        or (role is Role.LONG and not plan.ride.zone.is_easy)
        for plan in situation.plans
        if plan.ride and plan.role is role
        if last.date < plan.date < monday and not plan.status.is_called_off
    )
    dose = replace(dose, lately=lately, is_old=monday - last.date > RUSTY)
    return replace(dose, was_followed=was_followed, follows_a_test=tested is not None)


def _has_earned(situation: Situation, kind: RideKind | None, monday: dt.date) -> bool:
    """A start well up this kind's ladder, by their level or by the like work of late."""
    if kind in RACED_REHEARSALS:
        like = _PUNCHY if situation.is_strong else LONG_AND_RACED
        if days_of_surges(situation, monday, like):
            return True
    if kind is RideKind.MIXED and not situation.needs_care(monday):
        lately = (p for p in full_doses(situation, Role.KEY, monday) if monday - p.date <= STALE)
        return any(plan.ride and plan.ride.zone is Zone.VO2MAX for plan in lately)
    return kind in _EARNED_BY_LEVEL and situation.is_strong


def _first_since_a_test(situation: Situation, last: Ride, role: Role) -> NextDose | None:
    """Threshold and a hard long ride wait for the new watts, and a big dose is cut for them."""
    why, minutes = "it is the first full one since your test", work_seconds(last) / 60
    is_used_to_it = last.zone is Zone.VO2MAX and situation.is_strong
    if minutes >= _BIG_MINUTES.get(last.zone, math.inf) and not is_used_to_it:
        return NextDose(Move.STEP_BACK, last, why, work_minutes=_AFTER_A_TEST_SHARE * minutes)
    waits = last.zone is Zone.THRESHOLD or (role is Role.LONG and last.zone.is_hard)
    return NextDose(Move.HOLD, last, why) if waits else None


def _without_the_eased(
    situation: Situation, rides: list[Session]
) -> tuple[list[Session], list[dt.date]]:
    """The rides but for those that were cut and went well, and the days of those.

    A ride is cut after a test or a race, and on a day that is short of time.
    """
    tests = [plan.date for plan in situation.plans if plan.role is Role.TEST]
    raced = {r.date + n * DAY for r in situation.races for n in range(1, DAYS_IN_THE_LEGS.days)}
    usual = situation.profile.availability.minutes_on
    cut = raced | {p.date for p in rides if situation.minutes_on(p.date) < usual(p.date)}
    eased = [
        plan.date
        for before, plan in pairwise(rides)
        if plan.date in cut
        or usual(plan.date) < min(before.minutes, _ROOMY_MINUTES)
        or any(monday_of(plan.date) <= day < plan.date for day in tests)
        if plan.date - before.date <= _STALE_TOP_END
        if plan.ride and before.ride and work_seconds(plan.ride) < work_seconds(before.ride)
        if _after_result(situation, plan, []).move is Move.ADVANCE
    ]
    return [plan for plan in rides if plan.date not in eased], eased


def _carried_over(
    situation: Situation, zone: Zone, monday: dt.date, *, is_first: bool
) -> tuple[dt.date, NextDose] | None:
    """The start that the latest steady ride in this zone, or the next harder, has earned.

    A strong rider's first threshold ride may also build on their most sweet spot of late.
    """
    shares = {_NEXT_HARDER.get(zone): _LONGER_A_ZONE_LOWER, zone: 1}
    kinds: tuple[RideKind | None, ...] = _STEADY_KINDS
    if is_first and zone is Zone.THRESHOLD and situation.is_strong:
        shares[Zone.SWEET_SPOT], kinds = _THRESHOLD_FROM_SWEET_SPOT, (*kinds, RideKind.MIXED)
    alike = [
        (plan, plan.ride)
        for plan in full_doses(situation, Role.KEY, monday)
        if plan.ride and plan.ride.kind in kinds and monday - plan.date <= RUSTY
        if plan.ride.zone in shares
    ]
    if not alike:
        return None
    plan, ride = alike[-1]
    if (
        _after_time_away(situation, [plan], ride.zone, monday, plan.date)
        or _after_new_ftp(situation, plan, ride)
        or _after_result(situation, plan, []).move is not Move.ADVANCE
    ):
        return None
    most_minutes = math.inf
    if (ride.zone, zone) == (Zone.SWEET_SPOT, Zone.THRESHOLD):
        plan, ride = max([(plan, ride), *_sweet_spot_ridden(situation, monday)], key=_work_s)
        most_minutes = _MOST_FIRST_THRESHOLD_MINUTES
    minutes = min(work_seconds(ride) / 60 * shares[ride.zone], most_minutes)
    why = f"it builds on your {ride.name}"
    return plan.date, NextDose(Move.START, why=why, work_minutes=minutes, is_earned=True)


def _sweet_spot_ridden(situation: Situation, monday: dt.date) -> Iterator[tuple[Session, Ride]]:
    for plan in full_doses(situation, Role.KEY, monday):
        ride = plan.ride if monday - plan.date <= STALE else None
        if ride and (ride.zone, ride.kind) == (Zone.SWEET_SPOT, None):
            went_well = _after_result(situation, plan, []).move is Move.ADVANCE
            if went_well and not _after_new_ftp(situation, plan, ride):
                yield plan, ride


def _work_s(ridden: tuple[Session, Ride]) -> int:
    return work_seconds(ridden[1])


def _after_time_away(
    situation: Situation, rides: list[Session], zone: Zone, monday: dt.date, trained: dt.date
) -> NextDose | None:
    """`trained` is the day of the last ride, ours or not, that held the zone's work."""
    last = rides[-1]
    is_plain = last.role is Role.KEY and last.ride and not last.ride.kind
    rusty = f"your last full {f'{zone.label} ride' if is_plain else 'dose of it'} was weeks ago"
    if situation.had_a_break(trained + DAY, monday - DAY):
        return NextDose(Move.STEP_BACK, last.ride, "you have had a break from riding")
    if monday - trained > (_STALE_TOP_END if zone is Zone.VO2MAX else STALE):
        return NextDose(Move.STEP_BACK, last.ride, rusty, is_only_stale=True)
    if trained == last.date and len(rides) > 1 and all(p.status in MISSED for p in rides[-2:]):
        return NextDose(Move.STEP_BACK, last.ride, "the last two were missed or cut short")
    if monday - trained > (_RUSTY_LONG_WORK if last.role is Role.LONG else RUSTY):
        return NextDose(Move.HOLD, last.ride, rusty)
    if any(situation.is_ill(day) for day in days_between(trained, monday)):
        return NextDose(Move.HOLD, last.ride, "you have been ill")
    return None


def _after_new_ftp(situation: Situation, last: Session, ride: Ride) -> NextDose | None:
    """More watts are ridden for less time, so that the ride is about as hard as the last."""
    then, now = ftp_of(situation, last), situation.profile.thresholds.ftp
    if ride.mode is not Mode.POWER or not then or not now:
        return None
    if then >= now * _FTP_CHANGE:
        return NextDose(Move.HOLD, ride, f"your FTP went from {then} to {now} W")
    if now < then * _FTP_CHANGE:
        return None
    share = max((then / now) ** _FATIGUE_EXPONENT, _LEAST_RESCALED_SHARE)
    why = f"your new FTP of {now} W makes every minute harder than at {then} W"
    return NextDose(Move.STEP_BACK, ride, why, work_minutes=share * work_seconds(ride) / 60)


def _after_result(situation: Situation, last: Session, stand_ins: list[dt.date]) -> NextDose:
    when = day_label(last.date)
    graded = situation.model.grade(last) if last.id in situation.workout_of else None
    # A ride that is merely shorter may have been stopped by the clock, and not by the legs.
    if graded and graded.grade is Grade.FAILED and graded.basis != "length":
        return NextDose(Move.STEP_BACK, last.ride, f"on {when} {graded.why}")
    if last.status is Status.SKIPPED and stand_ins:
        why = f"your ride on {day_label(max(stand_ins))} did the work of the one on {when}"
        return NextDose(Move.ADVANCE, last.ride, why)
    if last.status in MISSED:
        missed = "missed" if last.status is Status.SKIPPED else "cut short"
        return NextDose(Move.HOLD, last.ride, f"{when} was {missed}")
    if graded and graded.grade is Grade.TOO_EASY:
        return NextDose(Move.ADVANCE, last.ride, f"on {when} {graded.why}", steps=2)
    if graded and graded.grade is not Grade.ON_TARGET:
        return NextDose(Move.HOLD, last.ride, f"on {when} {graded.why}")
    is_ahead = last.status.is_open and last.date >= situation.today
    if last.status is Status.COMPLETED or is_ahead or load_was_seen(situation, last):
        return NextDose(Move.ADVANCE, last.ride)
    return NextDose(Move.HOLD, last.ride, f"no result is known for {when}")
