"""Who gets less work than their level would allow, and which weeks do."""

import datetime as dt
from calendar import WEDNESDAY
from collections.abc import Sequence

from engine.athlete.profile import CyclingPreferences
from engine.athlete.vocabulary import Aim, BodyArea, Level, Priority, RidingGoal
from engine.cycling.composer.kind_drafts import pace_of
from engine.cycling.kinds import AT_RACE_PACE, RideKind
from engine.cycling.prescription import PRESCRIPTIONS
from engine.cycling.workout import Ride
from engine.cycling.zones import Zone
from engine.planning.diary import Diary
from engine.planning.gym_season import mainly_lifts
from engine.planning.season.demands import Cap, Stimulus, stimulus_of
from engine.planning.season.events import TargetEvent, event_of
from engine.planning.season.outlook import Outlook
from engine.planning.situation import Situation
from engine.planning.week import Phase
from engine.training.dates import WEEK, monday_of
from engine.training.session import Role

_LEG_AREAS = {BodyArea.HIP, BodyArea.HAMSTRING, BodyArea.KNEE, BodyArea.ANKLE}
_STEADY_OR_VO2MAX = (Zone.TEMPO, Zone.SWEET_SPOT, Zone.THRESHOLD, Zone.VO2MAX)
_DOSED_BY_ZONE = (None, RideKind.MIXED, RideKind.CLIMBS)
_HELD_BACK_SHARE = 0.8  # of the most for their level. Ours.
_OF_LATE, _REMEMBERED = 3 * WEEK, 6 * WEEK
_HEALED_WITHIN = 12 * WEEK  # a longer complaint is trained around
_EASY_FIRST_WEEKS = 3  # ours
_MASTERS_SHARE = 0.9  # they add minutes, and no power
_FOR_HEALTH_SHARE = 0.7
_THIRD_RIDE_SHARE = 0.6
_IN_BASE_SHARE = 0.8  # so that it holds 3×5 or 4×4
_SHORT_REHEARSAL_MINUTES, _OF_THE_RACE = 45, 0.9
_LIFTERS_LONG_WORK_MINUTES, _LEAST_LONG_WORK_MINUTES = 42, 30
_BESIDE_THE_GYM_MINUTES = 50
_FOR_A_MASTER = "a moderate dose leaves you recovered for the next ride"
_IN_BASE = "the biggest VO2 max rides are kept for the build"
_FOR_A_LIFTER = "your lifting comes first"
_ON_A_SMALL_BASE = "more work needs a little more fitness under it"
_WORK_MINUTES_A_CTL, _LEAST_WORK_MINUTES = 1.8, 18  # for a small base. Ours.


def restrained(
    work: Stimulus,
    diary: Diary,
    view: Outlook,
    event: TargetEvent | None,
    cycling: CyclingPreferences,
) -> Stimulus:
    if work.kind is RideKind.CLIMBS and (not view.block_week or _has_a_small_base(diary, cycling)):
        return Stimulus(work.zone)  # even the shortest climbs would be no small dose
    if event and work.kind in AT_RACE_PACE:
        return _rehearsal(work, diary, view, event, cycling)
    if work.zone not in _STEADY_OR_VO2MAX or work.kind not in _DOSED_BY_ZONE:
        return work
    if work.zone is not Zone.VO2MAX and _needs_no_jumps(diary, view, event, work):
        work = work._replace(steady=True)
    if _has_a_small_base(diary, cycling):
        minutes = max(_LEAST_WORK_MINUTES, round(diary.start.ctl * _WORK_MINUTES_A_CTL))
        why = _FOR_A_LIFTER if mainly_lifts(diary.situation, view.race) else _ON_A_SMALL_BASE
        work = work.within(Cap(minutes, why))
    if takes_it_steadily(diary, view, cycling):
        share = _FOR_HEALTH_SHARE if rides_for_health(diary, view, cycling) else _MASTERS_SHARE
        return _held_back(work, cycling, _FOR_A_MASTER, share)
    if is_senior(diary) and work.zone is Zone.VO2MAX:
        return _held_back(work, cycling, _FOR_A_MASTER)
    if cycling.level is Level.BEGINNER:
        return _for_a_beginner(work, event)
    if mainly_lifts(diary.situation, view.race):
        return _held_back(work, cycling, _FOR_A_LIFTER)
    is_early = view.phase is Phase.BASE and work[:2] == (Zone.VO2MAX, None)
    return _held_back(work, cycling, _IN_BASE, _IN_BASE_SHARE) if is_early else work


def _has_a_small_base(diary: Diary, cycling: CyclingPreferences) -> bool:
    """It bears little work. A higher level has bigger doses, and so needs more under them."""
    emphasis, is_new = diary.situation.figures.season.emphasis, cycling.level is Level.BEGINNER
    return diary.start.ctl < (emphasis.tempo_only_ctl if is_new else emphasis.second_key_ctl)


def _needs_no_jumps(diary: Diary, view: Outlook, event: TargetEvent | None, work: Stimulus) -> bool:
    """Hard starts, surges and over-unders are for racing, and not against the clock."""
    if has_a_hurt_leg(diary):
        return True
    goal = event or (view.race and event_of(diary.situation, view.race))
    if not goal:
        return False
    return goal.aim is Aim.FINISH or (goal.demands.is_tucked and work.zone is Zone.THRESHOLD)


def for_a_lifter(long_work: Stimulus) -> Stimulus:
    return long_work.within(Cap(_LIFTERS_LONG_WORK_MINUTES, _FOR_A_LIFTER))


def within_their_needs(long_work: Stimulus, diary: Diary, view: Outlook) -> Stimulus:
    """Half an hour of tempo is all that health asks of a long ride. A lifter has more."""
    cycling = diary.situation.profile.cycling
    if cycling and rides_for_health(diary, view, cycling):
        return long_work.within(Cap(_LEAST_LONG_WORK_MINUTES, _FOR_A_MASTER))
    has_begun = diary.weeks_lived >= _EASY_FIRST_WEEKS  # or it would start at the cap
    if has_begun and lifts_for_no_race(diary, view):
        return long_work.within(Cap(_BESIDE_THE_GYM_MINUTES, "that is enough beside your lifting"))
    return long_work


def lifts_for_no_race(diary: Diary, view: Outlook) -> bool:
    """Someone whose legs share few hours with the gym, or who rides only to be fit."""
    cycling, strength = diary.situation.profile.cycling, diary.situation.profile.strength
    if not (cycling and strength) or view.race:
        return False
    is_shared = strength.days_per_week > 1 and cycling.rides_per_week <= strength.days_per_week + 1
    return is_shared or cycling.goal is RidingGoal.GENERAL_FITNESS


def familiar(wanted: Sequence[Stimulus], diary: Diary) -> list[Stimulus]:
    """A taper holds nothing new, and no more hard rides than the week before it.

    Each hard ride of the athlete's own will take the place of one of the last.
    """
    ridden = {(ride.zone, ride.kind) for ride in _key_rides_of(diary, _REMEMBERED)}
    ridden |= {(Zone.THRESHOLD, None) for _, kind in ridden if kind is RideKind.TIME_TRIAL}
    ridden |= {(zone, None) for zone, _ in ridden}
    last_week = diary.situation.plans_in(diary.monday - WEEK)
    hard = sum(bool(plan.ride and plan.ride.zone.is_hard) for plan in last_week)
    hard += any(monday_of(race.date) == diary.monday - WEEK for race in diary.situation.races)
    known = [work for work in wanted if work[:2] in ridden][: max(1, hard)] or list(wanted[:1])
    theirs = len(diary.own_hard_rides)
    return [*known, *[work for work in wanted if work not in known][:theirs]]


def beside_two_hard_rides(cycling: CyclingPreferences) -> Stimulus:
    why = "the week has two harder rides"
    return _held_back(Stimulus(Zone.SWEET_SPOT), cycling, why, _THIRD_RIDE_SHARE)


def takes_it_steadily(diary: Diary, view: Outlook, cycling: CyclingPreferences) -> bool:
    situation = diary.situation
    if not situation.is_master(diary.monday):
        return False
    if view.race:
        return event_of(situation, view.race).aim is Aim.FINISH
    return cycling.goal in (RidingGoal.GENERAL_FITNESS, RidingGoal.LONG_EVENTS)


def rides_for_health(diary: Diary, view: Outlook, cycling: CyclingPreferences) -> bool:
    return cycling.goal is RidingGoal.GENERAL_FITNESS and view.race is None and is_senior(diary)


def finds_their_legs(diary: Diary) -> bool:
    """An older beginner with hardly any base rides only easily at first.

    So does any beginner until a week after a leg has healed, unless it is not expected to.
    """
    situation, monday = diary.situation, diary.monday
    is_frail = diary.start.ctl < situation.figures.season.emphasis.tempo_only_ctl
    is_healing = any(has_a_leg_to_heal(situation, day) for day in (monday, monday - WEEK))
    if situation.is_beginner and is_healing:
        return True
    return is_starting_out(diary) and is_frail and situation.is_master(monday)


def soon_to_heal(situation: Situation, day: dt.date) -> frozenset[BodyArea]:
    return frozenset(situation.tender_areas(day) - situation.tender_areas(day + _HEALED_WITHIN))


def has_a_leg_to_heal(situation: Situation, day: dt.date) -> bool:
    return not _LEG_AREAS.isdisjoint(soon_to_heal(situation, day))


def has_a_hurt_leg(diary: Diary) -> bool:
    """On any day of the week, or still healing in the middle of it."""
    situation = diary.situation
    areas = [situation.tender_areas(day.date) for day in diary.days]
    return not _LEG_AREAS.isdisjoint(
        situation.healing_areas(diary.days[WEDNESDAY].date).union(*areas)
    )


def is_senior(diary: Diary) -> bool:
    age = diary.situation.profile.age_on(diary.monday) or 0
    return age >= diary.situation.figures.season.emphasis.senior_age


def _held_back(
    work: Stimulus, cycling: CyclingPreferences, why: str, share: float = _HELD_BACK_SHARE
) -> Stimulus:
    """Well short of what their level allows."""
    most = PRESCRIPTIONS[work.zone].dose(cycling.level)
    minutes = max(most.least_minutes, most.most_minutes * share)
    return work.within(Cap(minutes, why))


def _rehearsal(
    work: Stimulus, diary: Diary, view: Outlook, event: TargetEvent, cycling: CyclingPreferences
) -> Stimulus:
    """A beginner works up to a long effort in intervals, and a short race needs no long one."""
    is_early = cycling.level is Level.BEGINNER and view.phase is Phase.BUILD
    if work.zone is Zone.THRESHOLD and is_early:
        return Stimulus(work.zone)
    if raced := next((one.race for one in diary.fixed if one.race), None):
        why = f"{raced.name} is the week's rehearsal"
        return _held_back(Stimulus(work.zone, steady=True), cycling, why, _THIRD_RIDE_SHARE)
    is_fresh_in_mind = any(
        diary.monday - WEEK <= one.date < diary.monday and one.priority is Priority.B
        for one in diary.situation.races
        if event_of(diary.situation, one).demands is event.demands
    )
    if is_fresh_in_mind:  # last week's race was the rehearsal
        return Stimulus(work.zone, steady=True)
    is_last = (view.weeks_out or 0) <= diary.situation.figures.season.phases.taper_weeks + 1
    if work.kind is RideKind.TIME_TRIAL and not is_last and _has_stalled(work, diary):
        return Stimulus(work.zone)
    if work.kind is RideKind.TIME_TRIAL and event.minutes < _SHORT_REHEARSAL_MINUTES:
        if _is_all_they_ride(work, diary) and cycling.level is not Level.BEGINNER:
            return restrained(Stimulus(Zone.VO2MAX, steady=True), diary, view, event, cycling)
        why = f"that is already more than {event.race.name} asks"
        return work.within(Cap(_SHORT_REHEARSAL_MINUTES, why))
    if work.kind is RideKind.TIME_TRIAL:
        minutes = max(_SHORT_REHEARSAL_MINUTES, _OF_THE_RACE * event.minutes)
        return work.within(Cap(minutes, "more would be the race itself, on untapered legs"))
    return work


def _has_stalled(work: Stimulus, diary: Diary) -> bool:
    """A rehearsal that can grow no more comes every second week, with intervals between."""
    names = [one.name for one in _key_rides_of(diary, _REMEMBERED) if one.kind is work.kind]
    is_recent = any(one.kind is work.kind for one in _key_rides_of(diary, WEEK))
    return is_recent and len(names) > 1 and names[-1] == names[-2]


def _is_all_they_ride(work: Stimulus, diary: Diary) -> bool:
    """A short race is ridden above FTP, so where one key ride fits, VO2max needs a turn."""
    rides = _key_rides_of(diary, _REMEMBERED)
    is_rehearsed = sum(one.kind is work.kind for one in rides) > 1 and rides[-1].kind is work.kind
    return is_rehearsed and not (has_gone_hard(diary) or has_a_hurt_leg(diary))


def _for_a_beginner(work: Stimulus, event: TargetEvent | None) -> Stimulus:
    """Someone who is out to finish needs only plain efforts."""
    if event and event.aim is Aim.FINISH:
        minutes = round(PRESCRIPTIONS[work.zone].dose(Level.BEGINNER).most_minutes)
        return work.within(Cap(minutes, f"more is not needed to finish {event.race.name}"))
    return work


def as_of_late(work: Stimulus, diary: Diary) -> Stimulus:
    """An easier week is no time to meet new work, so it has less of the block's."""
    rides = _key_rides_of(diary, _OF_LATE)
    if not rides or any((ride.zone, ride.kind) == work[:2] for ride in rides):
        return work
    last = max(
        reversed(rides), key=lambda one: (bool(one.kind and work.kind), one.zone is work.zone)
    )
    if last.kind is None or last.kind in AT_RACE_PACE:  # a rehearsal cannot be cut short
        return Stimulus(last.zone)
    return stimulus_of(last.kind, pace_of(last))


def has_gone_hard(diary: Diary) -> bool:
    """Above threshold, of late. A recovery week is no time for the first such efforts."""
    return any(ride.zone in Zone.VO2MAX.and_above for ride in _key_rides_of(diary, _REMEMBERED))


def is_starting_out(diary: Diary) -> bool:
    """A beginner with a small base, in their first weeks."""
    situation, emphasis = diary.situation, diary.situation.figures.season.emphasis
    is_new = diary.weeks_lived < _EASY_FIRST_WEEKS
    return situation.is_beginner and is_new and diary.start.ctl < emphasis.beginner_sweet_spot_ctl


def _key_rides_of(diary: Diary, last: dt.timedelta) -> list[Ride]:
    plans = (p for p in diary.situation.plans if diary.monday - last <= p.date < diary.monday)
    return [plan.ride for plan in plans if plan.ride and plan.role is Role.KEY]
