"""Each zone's dose: whether this week's key ride advances, holds or steps back."""

import datetime as dt
from collections import Counter
from dataclasses import dataclass
from enum import StrEnum, auto

from engine.athlete.vocabulary import Mode
from engine.cycling.workout import Ride
from engine.cycling.zones import Zone
from engine.planning.fitness import load_between
from engine.planning.situation import Situation
from engine.planning.week import Phase
from engine.training.dates import DAY, WEEK, day_label, days_between
from engine.training.session import Role, Session, Status
from engine.training.workout import Workout, seconds_at_or_above

_RUSTY, _STALE = 3 * WEEK, 6 * WEEK  # a zone left this long holds, or starts a step lower
_MISSED = (Status.SKIPPED, Status.PARTIAL)
_FTP_RISE = 1.03  # new watts are a step of their own
_SEEN_LOAD_SHARE = 0.85
_WEAKEST_FEEL = 5
_SERVICE_BANDS = {  # the default power zones of intervals.icu, in % FTP
    Zone.TEMPO: (75, 90),
    Zone.SWEET_SPOT: (84, 97),
    Zone.THRESHOLD: (90, 105),
    Zone.VO2MAX: (105, 120),
    Zone.ANAEROBIC: (120, 1000),
}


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


def dose_for(
    situation: Situation, zone: Zone, monday: dt.date, mode: Mode | None = None
) -> NextDose:
    """It follows the zone's recent rides by `mode`, or any of them when there are none such."""
    rides = _key_rides(situation, zone, monday)
    alike = [plan for plan in rides if plan.ride and plan.ride.mode is mode]
    rides = alike if alike and monday - alike[-1].date <= _RUSTY else rides
    if not rides:
        return NextDose(Move.START)
    last = rides[-1]
    if situation.had_a_break(last.date + DAY, monday - DAY):
        return NextDose(Move.STEP_BACK, last.ride, "you have had a break from riding")
    if monday - last.date > _STALE:
        return NextDose(Move.STEP_BACK, last.ride, f"your last {zone.label} ride was weeks ago")
    if len(rides) > 1 and all(plan.status in _MISSED for plan in rides[-2:]):
        return NextDose(Move.STEP_BACK, last.ride, "the last two were missed or cut short")
    if monday - last.date > _RUSTY:
        return NextDose(Move.HOLD, last.ride, f"your last {zone.label} ride was weeks ago")
    if any(situation.is_ill(day) for day in days_between(last.date, monday)):
        return NextDose(Move.HOLD, last.ride, "you have been ill")
    if why := _why_hold(situation, last, zone):
        return NextDose(Move.HOLD, last.ride, why)
    return NextDose(Move.ADVANCE, last.ride)


def _key_rides(situation: Situation, zone: Zone, monday: dt.date) -> list[Session]:
    """Earlier full doses. A taper's are shortened."""
    return [
        plan
        for plan in situation.plans
        if plan.role is Role.KEY
        and plan.date < monday
        and plan.status is not Status.CANCELLED
        and plan.ride
        and plan.ride.zone is zone
        and not ((week := situation.week_of(plan.date)) and week.phase is Phase.TAPER)
    ]


def _why_hold(situation: Situation, last: Session, zone: Zone) -> str | None:
    when = day_label(last.date)
    week, ftp = situation.week_of(last.date), situation.profile.thresholds.ftp
    by_power = last.ride and last.ride.mode is Mode.POWER
    if by_power and ftp and week and week.inputs.ftp and ftp >= week.inputs.ftp * _FTP_RISE:
        return "your new FTP already makes it harder"
    if last.status in _MISSED:
        return f"{when} was {'missed' if last.status is Status.SKIPPED else 'cut short'}"
    if last.status is Status.COMPLETED:
        workout = situation.workout_of.get(last.id)
        return _fell_short(situation, last, workout, zone) if workout else None
    if (last.status.is_open and last.date >= situation.today) or _load_was_seen(situation, last):
        return None
    return f"no result is known for {when}"


def _fell_short(situation: Situation, plan: Session, workout: Workout, zone: Zone) -> str | None:
    when = day_label(plan.date)
    very_hard_rpe = 9 if zone in (Zone.TEMPO, Zone.SWEET_SPOT, Zone.THRESHOLD) else 10
    if (workout.rpe or 0) >= very_hard_rpe or workout.feel == _WEAKEST_FEEL:
        return f"{when} felt very hard"
    # Heart rate lags too far behind for its time in zone to judge intervals.
    if plan.ride and plan.ride.mode is Mode.POWER and workout.zone_s:
        done_s = seconds_at_or_above(workout.zone_s, zone)
        planned_s = seconds_at_or_above(_zone_seconds(plan.ride), zone)
        if done_s < planned_s * situation.settings.time_in_zone_share:
            return f"{when} reached {done_s // 60} of its {planned_s // 60} minutes in the zone"
    return None


def _zone_seconds(ride: Ride) -> Counter[Zone]:
    """What the service would report of a perfect ride: the overs of sweet spot are not in it."""
    seconds: Counter[Zone] = Counter()
    for step in ride.steps:
        for zone, (over, up_to) in _SERVICE_BANDS.items():
            if over < step.mid_pct <= up_to:
                seconds[zone] += step.duration_s
    return seconds


def _load_was_seen(situation: Situation, plan: Session) -> bool:
    """A ride that came through Strava is hidden from us, but its load still moves CTL."""
    ctl = {row.date: row.ctl for row in situation.wellness}
    before, after = ctl.get(plan.date - DAY), ctl.get(plan.date)
    if plan.status is not Status.UNKNOWN or before is None or after is None:
        return False
    return load_between(before, after) >= plan.tss * _SEEN_LOAD_SHARE
