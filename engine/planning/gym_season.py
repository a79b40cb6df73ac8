"""Where a week stands in the gym's season. It carries on from the sessions that were not missed."""

import datetime as dt
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile

from engine.athlete.profile import Race, StrengthPreferences
from engine.athlete.vocabulary import Aim, Discipline, Level, Priority
from engine.planning.season.events import event_of
from engine.planning.situation import Situation
from engine.strength.phases import LONG_SET_PHASES, next_phase, phases_for, weeks_of
from engine.strength.session import Effort, GymPhase, GymSession
from engine.training.calendar import EntryKind
from engine.training.dates import DAY, WEEK, monday_of
from engine.training.session import Origin
from engine.values import seed_from

# Ours.
_LAY_OFF = 5 * WEEK  # longer than a taper and its recovery
_HEAVY_UNTIL_RACE = 16 * WEEK  # too near to climb the ladder again
_POWER_BEFORE_RACE = 12 * WEEK  # so that it is built before upkeep begins
_UPKEEP_BEFORE_A_RACE, _UPKEEP_AFTER_RACE = 5 * WEEK, 5 * DAY
_UPKEEP_STAYS = 8 * WEEK  # before an A race: too near to build again
_BLOCKS_PER_CHOICE = 2  # long enough for a lift's weight to climb
_AGES_FOR_HEAVY = range(16, 65)
_BREAK = 18 * DAY
_WEEKS_MISSED_TO_RUST = 2
_MOST_WEEKS_TO_WAIT = 2  # for a light week, before the next phase
_WEEKS_TO_BUILD = 8  # preparation and two phases
_WEEKS_OF_THEIR_OWN = 3  # in the log, of a lifter who has strength to keep already
_TAPERED_FOR = (Priority.A, Priority.B)
_WEEKS_TO_CLIMB = 4  # a phase, with its light week
# Days off that call for a way back, and the days that it takes: the easy days, and then a week.
_WAY_BACK_DAYS = ((4, 14), (2, 9))

_Dated = tuple[dt.date, GymSession]


@dataclass(frozen=True, slots=True)
class GymWeek:
    phase: GymPhase
    power: bool
    """The event ahead is decided by sprints and surges, and the lifter is ready to train them."""
    seed: int
    """Picks the exercises, so it lasts as long as the phase does."""
    follows_a_break: bool
    """One too short to start the season again."""
    is_held: bool
    """Racing keeps what would be a building week at upkeep."""

    @property
    def is_built(self) -> bool:
        """Whether there is any strength yet for upkeep to keep."""
        return self.phase not in (GymPhase.PREPARATION, GymPhase.FOUNDATION)


def gym_week(situation: Situation, monday: dt.date, block: int, effort: Effort) -> GymWeek:
    """Only a building week moves on: no new lift or rep range comes in a light week or a taper."""
    preferences = situation.profile.strength or StrengthPreferences()
    is_trained = preferences.fitness_level is not Level.BEGINNER
    if (age := situation.profile.age_on(monday)) is not None and age not in _AGES_FOR_HEAVY:
        preferences = preferences.but(fitness_level=Level.BEGINNER)  # and so a beginner's phases
    earlier, is_building = sessions_before(situation, monday), effort is Effort.BUILD
    is_held = is_building and _is_racing(situation, monday, earlier)
    seed = seed_from(situation.profile.id, block // _BLOCKS_PER_CHOICE)
    lifted = [*(day.date for day in situation.lifting), *(date for date, _ in earlier)]
    follows_a_break = monday - max((d for d in lifted if d < monday), default=monday) >= _BREAK
    if not earlier or monday - earlier[-1][0] > _LAY_OFF:
        phase = _first_phase(situation, monday, preferences)
    else:
        last = earlier[-1][1]
        moves_on = is_building and not (follows_a_break or is_coming_back(situation, monday))
        has_two_weeks = not (is_held or _is_racing(situation, monday + WEEK, earlier))
        moves_on = moves_on and (last.phase is GymPhase.PREPARATION or has_two_weeks)
        phase = _phase_after(situation, monday, earlier, preferences) if moves_on else last.phase
        climbs = GymPhase.GENERAL not in phases_for(preferences)
        if climbs and phase is not last.phase and last.phase is not GymPhase.PREPARATION:
            seed = seed_from(situation.profile.id, monday)
        elif climbs or phase is GymPhase.PREPARATION or is_held or not moves_on:
            seed = last.block_seed or seed
    is_prepared = phase is not GymPhase.PREPARATION
    goal = situation.next_race(monday, Priority.A)
    # A short season may never reach the heavy phases, and its jumps cannot wait for them.
    is_late = is_prepared and goal is not None and goal.date - monday < _UPKEEP_STAYS
    may_begin = is_building and not has_a_race(situation, monday) and (is_late or not is_held)
    has_jumped = any(session.power for date, session in earlier if monday - date <= _LAY_OFF)
    is_strong = is_trained and (is_late or phase not in LONG_SET_PHASES)
    power = is_strong and (may_begin or has_jumped) and _needs_power(situation, monday)
    return GymWeek(phase, power, seed, follows_a_break and is_prepared, is_held)


def mainly_lifts(situation: Situation, race: Race | None = None) -> bool:
    """More often than they ride, or as often for muscle, and with no A race to compete in."""
    strength, cycling = situation.profile.strength, situation.profile.cycling
    if not (strength and cycling):
        return False
    is_more = strength.days_per_week + situation.lifts_for_muscle > cycling.rides_per_week
    if not is_more or race is None:
        return is_more
    event = event_of(situation, race)
    return event.aim is Aim.FINISH or event.sport is Discipline.STRENGTH


def _is_racing(situation: Situation, monday: dt.date, earlier: Sequence[_Dated]) -> bool:
    """A race is in the week or just behind it, or an A race is near. Muscle growth goes on.

    So does a lifter who has little to keep up yet, through C races. A first session is the one
    that leaves legs sorest, so it is held.
    """
    if situation.lifts_for_muscle:
        return False
    goal = situation.next_race(monday, Priority.A)
    if goal and mainly_lifts(situation, goal):
        return has_a_race(situation, monday, _TAPERED_FOR)
    kept_up = (  # for a race, and not for a tired week
        date
        for date, session in earlier
        if session.effort is Effort.MAINTAIN and has_a_race(situation, monday_of(date))
    )
    phases = [(monday_of(d), s.phase) for d, s in earlier if s.effort is Effort.BUILD]
    is_new = len({week for week, phase in phases if phase is phases[-1][1]}) == 1
    is_near = goal is not None and (
        goal.date - monday < _UPKEEP_BEFORE_A_RACE - WEEK * is_new  # a phase has two weeks at least
        or any(goal.date - date < _UPKEEP_STAYS for date in kept_up)
    )
    built = {week for week, _ in phases}
    own = {monday_of(day.date) for day in situation.lifting if not day.prescribed}
    is_new_to_it = len(built) < _WEEKS_TO_BUILD
    is_building = earlier and is_new_to_it and len(own) < _WEEKS_OF_THEIR_OWN
    return is_near or has_a_race(situation, monday, _TAPERED_FOR if is_building else Priority)


def has_a_race(
    situation: Situation, monday: dt.date, priorities: Iterable[Priority] = Priority
) -> bool:
    """In the week, or just behind it."""
    race = situation.next_race(monday - _UPKEEP_AFTER_RACE, *priorities)
    return race is not None and race.date < monday + WEEK


def is_coming_back(situation: Situation, day: dt.date) -> bool:
    """Whether illness, or an injury that stopped all training, ended too lately for a full dose."""
    kinds = (EntryKind.SICK, EntryKind.INJURED)
    entries = [e for e in situation.entries if e.kind in kinds and e.date < day]
    stopped = [e for e in entries if e.kind is EntryKind.SICK or not e.limits_training]
    for last in {entry.last_day for entry in stopped if entry.last_day < day}:
        for days_off, days_back in _WAY_BACK_DAYS:
            off = (last - n * DAY for n in range(days_off))
            is_recent = (day - last).days <= days_back
            if is_recent and all(any(e.covers(one) for e in stopped) for one in off):
                return True
    return False


def sessions_before(situation: Situation, monday: dt.date) -> list[_Dated]:
    """Those that we planned, oldest first. One that is not known to be missed counts as done."""
    sessions = (
        (plan.date, plan.gym)
        for plan in situation.plans
        if plan.gym and plan.gym.block_seed is not None and plan.origin is not Origin.REQUEST
        if plan.date < monday and not plan.status.is_called_off
    )
    return sorted(sessions, key=lambda each: each[0])


def rusty_lifts(situation: Situation, monday: dt.date) -> frozenset[str]:
    """Those that have gone two weeks longer than the rotation takes without a hard session."""
    days = (situation.profile.strength or StrengthPreferences()).days_per_week
    weeks = math.ceil(len(situation.rotation) / max(days, 1)) - 1 + _WEEKS_MISSED_TO_RUST
    since = monday - weeks * WEEK
    hard = [
        (date, {each.exercise_id for each in session.lifting})
        for date, session in sessions_before(situation, monday + WEEK)
        if session.effort is not Effort.LIGHT and date < max(monday, situation.today)
    ]
    own = (day for day in situation.lifting if day.date >= since and not day.prescribed)
    fresh = {each.exercise_id for day in own for block in day.blocks for each in block.sets}
    fresh.update(*(ids for date, ids in hard if date >= since))
    return frozenset(id_ for _, ids in hard for id_ in ids - fresh)


def _first_phase(
    situation: Situation, monday: dt.date, preferences: StrengthPreferences
) -> GymPhase:
    """Someone whose log shows that they are lifting needs no preparation."""
    lately = (day.date for day in situation.lifting if monday - _LAY_OFF <= day.date < monday)
    if len(set(map(monday_of, lately))) < weeks_of(GymPhase.PREPARATION, preferences):
        return GymPhase.PREPARATION
    return next_phase(GymPhase.GENERAL, 0, preferences, race_is_near=False)


def _phase_after(
    situation: Situation,
    monday: dt.date,
    earlier: Sequence[_Dated],
    preferences: StrengthPreferences,
) -> GymPhase:
    phase = earlier[-1][1].phase
    is_preparing = phase is GymPhase.PREPARATION
    built = [
        date
        for date, session in takewhile(lambda each: each[1].phase is phase, reversed(earlier))
        if session.effort is Effort.BUILD or (is_preparing and session.effort is Effort.MAINTAIN)
        if not is_preparing or monday - date <= _LAY_OFF
    ]
    race = situation.next_race(monday, Priority.A)
    race_is_near = bool(race and race.date - monday <= _HEAVY_UNTIL_RACE)
    has_raced = bool(built) and situation.next_race(built[0], Priority.A) is not race
    if has_raced and not (race_is_near or is_preparing):
        return phases_for(preferences)[0]
    weeks_done = len(set(map(monday_of, built)))
    is_mid_block = bool(built) and built[0] >= monday - WEEK
    # A phase does not wait for a light week if upkeep would then come before the heaviest one.
    to_climb = phases_for(preferences)[::-1].index(phase) if phase in phases_for(preferences) else 0
    ahead = (monday + n * WEEK for n in range(to_climb * _WEEKS_TO_CLIMB))
    is_pressed = race_is_near and any(
        has_a_race(situation, week) or _is_racing(situation, week, earlier) for week in ahead
    )
    if is_mid_block and not (is_preparing or is_pressed or has_a_race(situation, monday)):
        weeks_done -= _MOST_WEEKS_TO_WAIT
    if phase is GymPhase.FOUNDATION and weeks_done and _is_the_last_chance(situation, monday):
        weeks_done = weeks_of(phase, preferences)
    return next_phase(phase, weeks_done, preferences, race_is_near=race_is_near)


def _is_the_last_chance(situation: Situation, monday: dt.date) -> bool:
    """Whether only this week and the next are left to build in, before a camp or upkeep."""
    race = situation.next_race(monday, Priority.A)
    if race is None:
        return False
    later = (monday + n * WEEK for n in range(2, (race.date - monday) // WEEK))
    return all(
        race.date - week < _UPKEEP_BEFORE_A_RACE
        or any(monday_of(camp.first_day) == week for camp in situation.camps)
        for week in later
    )


def _needs_power(situation: Situation, monday: dt.date) -> bool:
    """For the next A race, or with none, for the next race of any kind."""
    race = situation.next_race(monday, Priority.A) or situation.next_race(monday, *Priority)
    if race is None or race.date - monday > _POWER_BEFORE_RACE or not situation.profile.cycling:
        return False
    event = event_of(situation, race)
    return event.is_ridden and event.demands.needs_power
