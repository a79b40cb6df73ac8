"""What a week should hold, before anything is placed: its load and its sessions."""

from dataclasses import dataclass

from engine.athlete.profile import CyclingPreferences
from engine.athlete.vocabulary import BodyArea, Level, Priority, RidingGoal
from engine.cycling.zones import Zone
from engine.planning.fitness import weekly_tss
from engine.planning.frame import Frame
from engine.planning.lifts import effort_in
from engine.planning.rules import most_hard_rides
from engine.planning.season import Outlook
from engine.planning.settings import PlannerSettings
from engine.planning.situation import Situation
from engine.planning.week import Phase
from engine.strength.request import Effort
from engine.training.dates import DAY, WEEK
from engine.training.session import Role, Session, Sport, Status

_TEMPO, _SWEET, _THRESHOLD, _VO2 = Zone.TEMPO, Zone.SWEET_SPOT, Zone.THRESHOLD, Zone.VO2MAX

# Key zones, most important first. Work moves from general to specific as the race nears, and
# build blocks alternate between two emphases. Conventions.
_BASE = (_SWEET, _TEMPO)
_BUILD = {
    RidingGoal.GENERAL_FITNESS: ((_VO2, _SWEET, _TEMPO), (_THRESHOLD, _SWEET, _TEMPO)),
    RidingGoal.FTP: ((_THRESHOLD, _VO2, _TEMPO), (_THRESHOLD, _SWEET, _TEMPO)),
    RidingGoal.LONG_EVENTS: ((_THRESHOLD, _TEMPO), (_SWEET, _THRESHOLD, _TEMPO)),
    RidingGoal.RACING: ((_VO2, _THRESHOLD, _TEMPO), (_THRESHOLD, _VO2, _TEMPO)),
}
_PEAK = {
    RidingGoal.GENERAL_FITNESS: (_THRESHOLD, _VO2),
    RidingGoal.FTP: (_THRESHOLD, _VO2),
    RidingGoal.LONG_EVENTS: (_THRESHOLD, _SWEET),
    RidingGoal.RACING: (_VO2, Zone.ANAEROBIC),
}
_LEG_AREAS = {BodyArea.HIP, BodyArea.HAMSTRING, BodyArea.KNEE, BodyArea.ANKLE}
_LOW_CTL, _BEGINNER_SWEET_SPOT_CTL = 15, 28
_SECOND_KEY_CTL, _THIRD_KEY_CTL = 22, 60
FULL_TAPER_CTL = 40  # below it, a taper has no room for a long ride or a second key ride
_LEAST_RAMP, _LEAST_RAMP_SHARE = 1.0, 0.025  # less would not win back what a recovery week sheds
# Form at the end of a block falls by this much for each point of ramp, by the daily gym load, and
# by a share of CTL that grows as the load comes in fewer, longer rides. Fitted to simulations.
_FORM_PER_RAMP, _GYM_LOAD_PER_MINUTE = 4, 0.75
_LONG_RIDE_FATIGUE, _EVEN_RIDES = 0.6, 4
# Within one week, by the 7-day average: the fatigue that lasts, and the cost of a point of ramp.
_FATIGUE_KEPT, _FORM_PER_RAMP_AT_FIRST = 0.37, 3.1
_LEAST_WEEK_TSS, _BEGINNER_WEEK_TSS, _LEAST_EASY_WEEK_TSS = 150, 100, 40
_TAPER_BASE = 1.2  # a taper is a share of at most this many times the load that holds CTL
_RACE_WEEK_SHARE = 0.75  # of a taper week, before the race itself
_LONGEST_MINUTES, _LONGEST_FOR_LONG_EVENTS = 300, 360
_LONG_RIDE_MEMORY = 6 * WEEK


@dataclass(frozen=True, slots=True)
class Wishes:
    """The counts are of sessions still to place."""

    target_tss: int
    rides: int
    key_zones: tuple[Zone, ...]
    long_ride: bool
    longest_minutes: int
    lifts: int
    effort: Effort
    taper: bool = False


def wishes_for(frame: Frame, outlook: Outlook) -> Wishes:
    situation = frame.situation
    open_ids = {plan.id for plan in situation.changeable_in(frame.monday)}
    settled = [plan for plan in situation.plans_in(frame.monday) if plan.id not in open_ids]
    lifts = max(0, _lifts(situation, outlook) - _spent(frame, settled, Sport.STRENGTH))
    effort = effort_in(outlook.phase)
    cycling = situation.profile.cycling
    if cycling is None:
        return Wishes(0, 0, (), False, 0, lifts, effort)
    rides = max(0, cycling.rides_per_week - _spent(frame, settled, Sport.RIDE))
    full_taper = outlook.phase is Phase.TAPER and frame.start.ctl >= FULL_TAPER_CTL
    long_ride = (outlook.phase.is_loading or full_taper) and cycling.rides_per_week > 1
    return Wishes(
        target_tss=round(_target_tss(frame, outlook, cycling)),
        rides=rides,
        key_zones=_keys_left(frame, settled, _key_zones(frame, outlook, cycling), cycling.level),
        long_ride=long_ride and not any(plan.role is Role.LONG for plan in settled),
        longest_minutes=_longest_minutes(frame, outlook, cycling),
        lifts=lifts,
        effort=effort,
        taper=outlook.phase is Phase.TAPER,
    )


def has_b_race(frame: Frame) -> bool:
    return any(one.race and one.race.priority is Priority.B for one in frame.fixed)


def _aimed_ramp(frame: Frame, cycling: CyclingPreferences) -> float:
    """The least of the usual ramp, what this base can bear, and what keeps form off the floor."""
    settings, strength = frame.situation.settings, frame.situation.profile.strength
    ctl, rides = frame.start.ctl, min(_EVEN_RIDES, max(1, cycling.rides_per_week))
    gym_minutes = strength.days_per_week * strength.preferred_workout_duration if strength else 0
    gym_load = gym_minutes * _GYM_LOAD_PER_MINUTE / 7
    room = -settings.form_floor - settings.form_margin - ctl * _LONG_RIDE_FATIGUE / rides
    for_a_block = min(settings.ramp_share * ctl, (room - gym_load) / _FORM_PER_RAMP)
    carried = _FATIGUE_KEPT * -frame.start.form + (1 - _FATIGUE_KEPT) * gym_load
    for_this_week = (room + settings.form_margin - carried) / _FORM_PER_RAMP_AT_FIRST
    bearable = min(max(for_a_block, _LEAST_RAMP_SHARE * ctl), for_this_week)
    return min(max(bearable, _LEAST_RAMP), _full_ramp(settings))


def _full_ramp(settings: PlannerSettings) -> float:
    return min(settings.loading_ramp, settings.max_ramp * 0.9)


def _key_zones(frame: Frame, outlook: Outlook, cycling: CyclingPreferences) -> tuple[Zone, ...]:
    ctl, rides = frame.start.ctl, cycling.rides_per_week
    if outlook.phase is Phase.RECOVERY or frame.situation.is_lead_in(frame.monday):
        return ()
    zones = {Phase.BASE: _BASE, Phase.BUILD: _BUILD[cycling.goal][outlook.block % 2]}.get(
        outlook.phase, _PEAK[cycling.goal]
    )
    if cycling.level is Level.BEGINNER:
        only_tempo = outlook.phase is Phase.BASE and ctl < _BEGINNER_SWEET_SPOT_CTL
        zones = (_TEMPO,) if only_tempo else (zones[0], _TEMPO)
    hardest = _hardest_zone(frame, outlook, cycling.level)
    zones = tuple(dict.fromkeys(min(zone, hardest, key=tuple(Zone).index) for zone in zones))
    count = 1 if rides <= 2 or ctl < _SECOND_KEY_CTL else 2
    if outlook.phase is Phase.TAPER and ctl < FULL_TAPER_CTL:
        count = 1
    elif rides >= 6 and ctl >= _THIRD_KEY_CTL:
        count = 3
    return zones[:count]


def _hardest_zone(frame: Frame, outlook: Outlook, level: Level) -> Zone:
    """Intensity is earned: a break, a small base, a new rider or a hurt leg caps it. Ours."""
    situation, ctl = frame.situation, frame.start.ctl
    rode_before = any(workout.sport == "ride" for workout in situation.workouts)
    is_back = rode_before and situation.had_a_break(frame.monday - 2 * WEEK, frame.monday - DAY)
    if ctl < _LOW_CTL and outlook.phase is Phase.BASE:
        return _TEMPO
    if is_back or ctl < _SECOND_KEY_CTL:
        return _SWEET
    is_hurt = frame.situation.profile.injured_areas(frame.monday) & _LEG_AREAS
    return _THRESHOLD if level is Level.BEGINNER or is_hurt else Zone.ANAEROBIC


def _keys_left(
    frame: Frame, settled: list[Session], zones: tuple[Zone, ...], level: Level
) -> tuple[Zone, ...]:
    """A missed key ride is not offered again, and any other hard day takes a key's place."""
    offered = {plan.ride.zone for plan in settled if plan.ride and plan.role is Role.KEY}
    left = tuple(zone for zone in zones if zone not in offered)
    hard_days = {one.date for one in frame.fixed if one.hard}
    others = hard_days - {one.date for one in frame.fixed if one.role is Role.KEY}
    room = min(len(left) - len(others), most_hard_rides(level) - len(hard_days))
    if not offered and len(others) == 1 and any(one.race for one in frame.fixed):
        room = max(room, 1)  # a race week keeps some intensity
    return left[: max(0, room)]


def _spent(frame: Frame, settled: list[Session], sport: Sport) -> int:
    """Sessions that use up the week's count: done, fixed and missed. Its races count as one."""
    days = {one.date for one in frame.fixed if one.sport == sport}
    missed = (Status.SKIPPED, Status.CANCELLED)
    days |= {plan.date for plan in settled if plan.sport is sport and plan.status in missed}
    raced = {one.date for one in frame.fixed if one.race and sport is Sport.RIDE}
    return len(days - raced) + bool(raced)


def _target_tss(frame: Frame, outlook: Outlook, cycling: CyclingPreferences) -> float:
    situation, ctl = frame.situation, frame.start.ctl
    settings = situation.settings
    if outlook.phase.is_loading:
        worthwhile = _BEGINNER_WEEK_TSS if cycling.level is Level.BEGINNER else _LEAST_WEEK_TSS
        least = min(worthwhile, weekly_tss(ctl, _full_ramp(settings)))
        target = max(least, weekly_tss(ctl, _aimed_ramp(frame, cycling)))
        return target * settings.b_race_share if has_b_race(frame) else target
    usual = _usual_tss(frame, cycling)
    race_days = {one.date for one in frame.fixed if one.race}
    raced = sum(one.tss for one in frame.fixed if one.date in race_days)
    if outlook.phase is Phase.RECOVERY:
        share = settings.recovery_share * (0.8 if outlook.after_race or outlook.overreached else 1)
    else:
        days = outlook.days_to_race or 0
        usual = min(usual, weekly_tss(ctl, 0) * _TAPER_BASE)
        share = settings.taper_share * (_RACE_WEEK_SHARE if days <= 9 else 1)
    return max(usual * share, _LEAST_EASY_WEEK_TSS) + raced


def _usual_tss(frame: Frame, cycling: CyclingPreferences) -> float:
    """The TSS of a recent, undisturbed loading week, within what the present fitness supports."""
    situation, ctl = frame.situation, frame.start.ctl
    recent = [w for w in situation.weeks if w.loading and DAY <= frame.monday - w.date <= 4 * WEEK]
    planned = [
        sum(plan.tss for plan in situation.plans_in(week.date) if plan.sport is Sport.RIDE)
        for week in recent
        if week.limited_by != "calendar"
    ]
    if not any(planned):
        return weekly_tss(ctl, 0)
    return min(max(planned), weekly_tss(ctl, _aimed_ramp(frame, cycling)))


def _longest_minutes(frame: Frame, outlook: Outlook, cycling: CyclingPreferences) -> int:
    """A step past the longest recent ride, or what the fitness suggests if that is more. Ours."""
    situation = frame.situation
    since = frame.monday - _LONG_RIDE_MEMORY
    ridden = [
        w.duration_s or 0 for w in situation.workouts if w.sport == "ride" and w.date >= since
    ]
    expected = [
        plan.duration_s
        for plan in situation.plans
        if plan.role is Role.LONG
        and since <= plan.date < frame.monday
        and (
            plan.status is Status.UNKNOWN or (plan.status.is_open and plan.date >= situation.today)
        )
    ]
    recent = max([*ridden, *expected], default=0) / 60
    # The same fitness from fewer rides means longer ones.
    usual = 60 + 2.4 * frame.start.ctl * 4 / min(4, max(2.5, cycling.rides_per_week))
    minutes = max(recent + situation.settings.long_ride_step_minutes, usual)
    for_long_events = cycling.goal is RidingGoal.LONG_EVENTS
    minutes = min(minutes, _LONGEST_FOR_LONG_EVENTS if for_long_events else _LONGEST_MINUTES)
    if not outlook.phase.is_loading:
        minutes = min(minutes, max(recent, 90)) * 0.7
    return max(60, round(minutes / 15) * 15)


def _lifts(situation: Situation, outlook: Outlook) -> int:
    """Once a week keeps strength while racing nears (Rønnestad 2010)."""
    strength = situation.profile.strength
    if strength is None:
        return 0
    if outlook.phase in (Phase.PEAK, Phase.TAPER) or outlook.after_race:
        return min(strength.days_per_week, max(1, strength.days_per_week // 2))
    return strength.days_per_week
