"""The work in a week's long ride: the event's own where the week can bear it, and else tempo."""

import datetime as dt

from engine.athlete.method import Method
from engine.athlete.vocabulary import Aim, BodyArea, Level, Priority, RidingGoal
from engine.cycling.composer.dose import work_seconds
from engine.cycling.composer.kind_sets import LADDERS
from engine.cycling.kinds import KINDS, LONG_AND_RACED, OFF_ROAD_SURGES, RideKind, race_pace_pct
from engine.cycling.workout import Ride
from engine.cycling.zones import Zone
from engine.model.grades import Grade
from engine.planning.diary import Diary
from engine.planning.finishing import LOW_TEMPO_PCT
from engine.planning.gym_season import mainly_lifts
from engine.planning.season.demands import Cap, Stimulus, stimulus_of
from engine.planning.season.events import TargetEvent, event_of
from engine.planning.season.intensity import is_back, is_settled_beginner
from engine.planning.season.outline import (
    has_little_time,
    hours_only_hold_fitness,
    is_long_event,
    keeps_its_work_when_easier,
)
from engine.planning.season.outlook import Outlook, is_mostly_lost, last_week_before, loading_weeks
from engine.planning.season.restraint import (
    for_a_lifter,
    has_a_hurt_leg,
    soon_to_heal,
    within_their_needs,
)
from engine.planning.season.room import longest_day_minutes
from engine.planning.situation import Situation
from engine.planning.week import Phase
from engine.training.dates import DAY, WEEK
from engine.training.session import Role

_BESIDE_A_RACE_MINUTES = (36, 39, 42, 45, 48, 51)  # of work, by the races of late. Ours.
_BESIDE_TWO_KEY_RIDES = Cap(50, "the week has two harder rides")  # ours
_LATE_IN_A_BLOCK = Cap(50, "this late in a block, the key rides are enough")  # ours
_LONG_ENOUGH_MINUTES = 120  # for another ride to have stood in for the long one
_MOST_HARD_MINUTES, _BEFORE_RACE_WEEK_MINUTES = 240, 34  # of a ride, and of its work. Ours.
_NEAR_THE_MOST, _BRIEF_MINUTES, _REHEARSAL_MINUTES = 0.9, 100, 60
_JUMPING = (RideKind.SURGES, RideKind.SPRINTS, RideKind.ROAD_RACE)


def short_race(diary: Diary) -> TargetEvent | None:
    """The week's last race, if all that it has are short ones to train through."""
    hardness = diary.situation.figures.hardness
    races = [(one.race, one.is_long(hardness)) for one in diary.fixed if one.race]
    if not races or any(is_long or race.priority is not Priority.C for race, is_long in races):
        return None
    return event_of(diary.situation, races[-1][0])


def lacks_load(diary: Diary) -> bool:
    """Whether intensity must carry the week: the hours are few, or leave the rider fresh."""
    situation = diary.situation
    is_fresh = diary.start.form >= situation.figures.season.emphasis.third_hard_day_form
    is_held = hours_only_hold_fitness(situation, diary.start.ctl)
    return has_little_time(situation) or (is_fresh and is_held and _has_free_legs(diary))


def _has_free_legs(diary: Diary) -> bool:
    """Neither the gym, age, inexperience nor hard rides of their own have a claim on them."""
    profile = diary.situation.profile
    is_claimed = diary.situation.needs_care(diary.monday) or diary.hard_of_their_own
    return not is_claimed and (profile.two_a_day or not profile.strength)


def long_work(
    diary: Diary, view: Outlook, event: TargetEvent | None, hardest: Zone
) -> Stimulus | None:
    if _is_too_soon(diary, view) or _has_lost_its_day(diary) or not _is_due(diary, view, event):
        return None
    if diary.has_race:
        return _beside_a_race(diary)
    if event is None or view.phase is Phase.BASE:
        work = _for_no_event(diary, view, hardest)
        work = for_a_lifter(work) if lifts_too(diary.situation, view) else work
        return within_their_needs(work, diary, view)
    is_raced = hardest in Zone.VO2MAX.and_above and _may_be_hard(diary, view, event)
    raced = _as_raced(diary, event) if is_raced else None
    if raced and view.weeks_out == 1:
        return raced.within(Cap(_BEFORE_RACE_WEEK_MINUTES, f"{event.race.name} is near"))
    return raced if raced and not _is_spent(diary, raced) else _at_tempo(diary, event)


def is_left_to_their_own(diary: Diary, event: TargetEvent | None, longest_minutes: int) -> bool:
    """A steady ride of theirs stays the long one, and is asked for no efforts.

    Work that was meant for it would never be ridden, so it must not cost the week a key ride.
    """
    hardness = diary.situation.figures.hardness
    if event and is_long_event(diary.situation, event) and not event.is_decided_by_surges:
        return False
    usable = min(longest_minutes, max(day.free_minutes for day in diary.days))
    steady = (one for one in diary.fixed if not (one.hard or one.race or one.role))
    return any(o.is_long(hardness) and not o.can_be_outridden(usable, hardness) for o in steady)


def lifts_too(situation: Situation, view: Outlook) -> bool:
    """Mainly, or as often as they ride when that is only to be fit."""
    cycling, strength = situation.profile.cycling, situation.profile.strength
    if cycling and strength and cycling.goal is RidingGoal.GENERAL_FITNESS and not view.race:
        return strength.days_per_week >= cycling.rides_per_week
    return mainly_lifts(situation, view.race)


def camp_work(diary: Diary, view: Outlook) -> Stimulus | None:
    """The hours are hard enough, so it is never above tempo."""
    situation = diary.situation
    if diary.start.ctl < situation.figures.season.emphasis.second_key_ctl or diary.has_race:
        return None
    event = event_of(situation, view.race) if view.race else None
    return (
        _at_tempo(diary, event) if event and event.is_ridden else stimulus_of(RideKind.LONG_TEMPO)
    )


def beside_a_hard_long_ride(keys: list[Stimulus], long_ride: Stimulus) -> Stimulus:
    """The long ride is the week's second hard day, so the first trains what it does not."""
    main, second = keys[0], keys[-1]
    if long_ride.kind in LONG_AND_RACED and main.kind in OFF_ROAD_SURGES:
        return second
    if long_ride.kind in LONG_AND_RACED and main.kind in _JUMPING:
        return stimulus_of(RideKind.SPRINTS_MIXED) if second.zone is Zone.THRESHOLD else second
    return second if main[:2] in ((long_ride.zone, None), long_ride[:2]) else main


def _for_no_event(diary: Diary, view: Outlook, hardest: Zone) -> Stimulus:
    """On few hours it is ridden every week, so each kind gives way to the next at its ceiling.

    Sweet spot makes a third hard day, and so never comes two weeks running.
    """
    situation, sizes = diary.situation, diary.situation.figures.sizes
    turns = [*[Stimulus(Zone.TEMPO)] * _is_brief(diary), stimulus_of(RideKind.LONG_TEMPO)]
    turns += [Stimulus(Zone.TEMPO)] * (lifts_too(situation, view) and len(turns) == 1)
    last = last_full_work(diary)
    if view.is_easier:  # which has no late effort
        return Stimulus(Zone.TEMPO)
    if last is None or not has_little_time(situation):
        return turns[0]
    is_fit = diary.start.ctl >= sizes.small_key_ctl and hardest in Zone.VO2MAX.and_above
    is_open = view.phase is Phase.BUILD and situation.method == Method()
    if is_open and view.block_week > loading_weeks(situation) + 1:
        return Stimulus(Zone.TEMPO).within(_LATE_IN_A_BLOCK)
    if is_fit and is_open and _has_free_legs(diary):
        turns.append(Stimulus(Zone.SWEET_SPOT).within(_BESIDE_TWO_KEY_RIDES))
    turn = next((n for n, one in enumerate(turns) if one[:2] == (last.zone, last.kind)), 0)
    most_s = min(sizes.long_work_share * last.duration_s, 60 * sizes.most_long_tempo_minutes)
    has_stalled = last.name == _long_work_before(diary, last) and not turns[-1].zone.is_hard
    is_full = has_stalled or work_seconds(last) >= _NEAR_THE_MOST * most_s
    if last.zone.is_hard:
        return stimulus_of(RideKind.LONG_TEMPO)
    return turns[(turn + is_full) % len(turns)]


def _is_brief(diary: Diary) -> bool:
    """Whether even the longest day is too short for its work to come late."""
    return max(day.free_minutes for day in diary.days) < _BRIEF_MINUTES


def last_full_work(diary: Diary) -> Ride | None:
    """The latest long ride with work, of the loading weeks just gone."""
    weeks = (w.date for w in diary.situation.weeks if w.block_week)
    lately = (monday for monday in weeks if 0 < (diary.monday - monday).days <= 21)
    rides = (_long_work_in(diary.situation, monday) for monday in sorted(lately, reverse=True))
    return next(filter(None, rides), None)


def _is_too_soon(diary: Diary, view: Outlook) -> bool:
    """For a beginner's first long ride, and one after days away.

    With no race to build for, also on a hurt leg and while a back heals.
    """
    situation, monday = diary.situation, diary.monday
    is_first = situation.is_beginner and not last_week_before(situation, monday)
    is_sore = BodyArea.LOWER_BACK in soon_to_heal(situation, monday) and view.phase is Phase.BASE
    is_sore |= has_a_hurt_leg(diary) and (view.phase is Phase.BASE or not view.race)
    is_just_back = is_back(diary) and is_mostly_lost(situation, monday - WEEK)
    return is_first or is_sore or is_just_back or is_mostly_lost(situation, monday)


def _has_lost_its_day(diary: Diary) -> bool:
    """A trip has taken the long days, and what is left is a weekday's ride."""
    is_away = any(day.trip for day in diary.days)
    longest = max(day.stated.minutes for day in diary.days)
    return is_away and longest < min(_BRIEF_MINUTES, longest_day_minutes(diary.situation) / 2)


def _is_due(diary: Diary, view: Outlook, event: TargetEvent | None) -> bool:
    """In every second long ride from the build on, and in each one when time is short."""
    situation, emphasis = diary.situation, diary.situation.figures.season.emphasis
    has_a_base = diary.start.ctl >= emphasis.second_key_ctl
    has_a_base |= is_settled_beginner(diary) and view.race is not None
    is_owed = view.phase in (Phase.BUILD, Phase.PEAK) and last_was_plain(diary)
    carries_on = keeps_its_work_when_easier(situation) or diary.has_race or not view.after_weeks
    carries_on &= view.is_easier
    is_short = has_a_base and has_little_time(situation) and (view.block_week or carries_on)
    if diary.has_race:  # it makes up some of the load that the race's day loses
        return has_a_base and bool(view.block_week or is_short or (is_owed and event))
    lifts = mainly_lifts(situation, view.race)
    if is_short and not (lifts and diary.start.ctl < emphasis.lifters_base_ctl):
        return True
    if lifts:
        is_mid_base = view.phase is Phase.BASE and view.block and view.block_week == 2
        return bool(view.race and (is_mid_base or (is_owed and view.block_week)))
    if (is_owed and (view.block_week or event)) or (view.block_week and _rides_back_to_back(diary)):
        return True
    if view.phase is Phase.TAPER:  # the last long ride keeps a little of the event's pace
        return event is not None and is_long_event(situation, event) and not situation.is_beginner
    if not view.block_week:
        return False
    if view.phase is Phase.BASE:  # not in the block's first week, which may have a test
        return has_a_base and lacks_load(diary) and not _is_its_turn(diary, view)
    return _is_its_turn(diary, view) or _is_wanted_out_of_turn(diary, view, event)


def _rides_back_to_back(diary: Diary) -> bool:
    """With only two days running to ride on, the long ride may have to hold all the work."""
    days = [day.date for day in diary.days if day.stated.minutes]
    return len(days) == 2 and days[1] - days[0] == DAY


def _is_its_turn(diary: Diary, view: Outlook) -> bool:
    """A beginner meets a block's longer ride before the work in it."""
    return (view.block_week + diary.situation.is_beginner) % 2 == 1


def _is_wanted_out_of_turn(diary: Diary, view: Outlook, event: TargetEvent | None) -> bool:
    """Before a week without any, and near an event that the long ride rehearses."""
    situation = diary.situation
    b_race = situation.next_race(diary.monday, Priority.B)
    ends_block = view.block_week >= loading_weeks(situation)
    if b_race and b_race.date < diary.monday + (2 + ends_block) * WEEK:
        return True
    if _last_was_long_and_hard(diary):
        return False
    if view.block_week > loading_weeks(situation) or (event and view.eases_next):
        # One effort against the clock gains more from a second key ride.
        return not (event and event.demands.is_tucked and not is_long_event(situation, event))
    is_long = is_long_event(situation, event)
    if view.phase is Phase.PEAK:
        return is_long or bool(event and event.demands.needs_power)
    return bool(is_long and view.race) and _cannot_grow(diary)


def _last_was_long_and_hard(diary: Diary) -> bool:
    last = _long_work_in(diary.situation, diary.monday - WEEK)
    return last is not None and last.zone.is_hard and last.duration_s >= 60 * _MOST_HARD_MINUTES


def _cannot_grow(diary: Diary) -> bool:
    """Whether last week's long ride took all of this week's longest day."""
    room = max(day.free_minutes for day in diary.days)
    return any(plan.minutes >= room for plan in diary.situation.plans_in(diary.monday - WEEK))


def _long_work_in(situation: Situation, monday: dt.date) -> Ride | None:
    plans = situation.plans_in(monday)
    rides = (plan.ride for plan in plans if plan.ride and plan.role is Role.LONG)
    return next((ride for ride in rides if not ride.zone.is_easy), None)


def last_was_plain(diary: Diary) -> bool:
    """Whether the build's last long ride held no work."""
    situation = diary.situation
    for week in reversed(situation.weeks):
        if 0 < (diary.monday - week.date).days <= 21 and week.phase in (Phase.BUILD, Phase.PEAK):
            plans = [plan for plan in situation.plans_in(week.date) if plan.ride]
            if rides := [plan.ride for plan in plans if plan.ride and plan.role is Role.LONG]:
                return all(ride.zone.is_easy or ride.kind is RideKind.TOUCH for ride in rides)
            if any(plan.minutes >= _LONG_ENOUGH_MINUTES for plan in plans):
                return True
    return False


def _beside_a_race(diary: Diary) -> Stimulus | None:
    """It takes the place of a second key ride, which would tire the legs for the race."""
    race, figures = short_race(diary), diary.situation.figures
    if race is None or len({day.date for day in diary.days if day.has_race}) > 1:
        return None
    roomiest = max(day.free_minutes for day in diary.days) * figures.sizes.long_ride_day_share
    is_clear = (
        not 0 <= (race.race.date - day.date).days < figures.legs.race_days
        for day in diary.days
        if day.free_minutes >= figures.sizes.least_minutes[Role.LONG]
        if day.date > race.race.date or day.free_minutes >= roomiest
    )
    if not any(is_clear):
        return None
    raced = sum(0 < (diary.monday - one.date).days <= 42 for one in diary.situation.races)
    most = _BESIDE_A_RACE_MINUTES[: raced + 1][-1]
    tempo = Stimulus(Zone.TEMPO) if _is_brief(diary) else stimulus_of(RideKind.LONG_TEMPO)
    return tempo.within(Cap(most, "the week has a race as well"))


def _at_tempo(diary: Diary, event: TargetEvent) -> Stimulus:
    """It is called event pace only where the event is ridden at it."""
    pace = race_pace_pct(event.minutes)
    most = diary.situation.figures.season.emphasis.most_long_pace_pct
    if event.is_decided_by_surges or pace > most:
        return stimulus_of(RideKind.LONG_TEMPO)
    pace = max(pace, LOW_TEMPO_PCT) if event.aim is Aim.COMPETE else LOW_TEMPO_PCT
    return stimulus_of(RideKind.EVENT_PACE, pace)


def _as_raced(diary: Diary, event: TargetEvent) -> Stimulus | None:
    """For a race that surges, or is above tempo. A hill climb's pace cannot be held for long."""
    pace = race_pace_pct(event.minutes)
    most = diary.situation.figures.season.emphasis.most_long_pace_pct
    if event.aim is not Aim.COMPETE or (pace <= most and not event.demands.needs_power):
        return None
    if event.demands.surges_per_hour:
        return stimulus_of(event.demands.raced_long_ride)
    if event.demands.is_tucked and _has_one_day_for_a_rehearsal(diary):
        return stimulus_of(RideKind.TIME_TRIAL, pace)
    is_steady = pace <= KINDS[RideKind.EVENT_PACE].most_pct
    return stimulus_of(RideKind.EVENT_PACE, pace) if is_steady else None


def _has_one_day_for_a_rehearsal(diary: Diary) -> bool:
    """And that one too short for its efforts to lie far apart."""
    second = sorted(day.free_minutes for day in diary.days)[-2]
    return _is_brief(diary) and second < _REHEARSAL_MINUTES


def _is_spent(diary: Diary, work: Stimulus) -> bool:
    """Whether the last long ride took this work as far as it goes. Tempo then takes a turn."""
    situation, last = diary.situation, last_full_work(diary)
    cycling = situation.profile.cycling
    if not (last and cycling and last.kind is work.kind and last.kind in LONG_AND_RACED):
        return False
    most = LADDERS[last.kind].most_minutes[list(Level).index(cycling.level)]
    tests = (plan.date for plan in situation.plans if plan.role is Role.TEST)
    efforts = (*tests, *(race.date for race in situation.races))
    was_held = any(diary.monday - 4 * WEEK < day < diary.monday for day in efforts)
    has_stalled = last.name == _long_work_before(diary, last) and not was_held
    return work_seconds(last) >= 60 * most or has_stalled


def _long_work_before(diary: Diary, last: Ride) -> str:
    """The name of the long ride of this kind that came before the last one."""
    plans = (p for p in diary.situation.plans if p.date < diary.monday and p.role is Role.LONG)
    rides = (plan.ride for plan in plans if plan.ride)
    names = [ride.name for ride in rides if (ride.zone, ride.kind) == (last.zone, last.kind)]
    return names[-2] if len(names) > 1 else ""


def _would_be_too_much(diary: Diary, event: TargetEvent) -> bool:
    """Hard work after far more hours than the event has, or after it last emptied the rider."""
    situation = diary.situation
    for plan in situation.plans:
        if plan.ride and plan.role is Role.LONG and 0 < (diary.monday - plan.date).days <= 35:
            if plan.minutes > max(_MOST_HARD_MINUTES, 2 * event.minutes):
                return True
            is_graded = plan.ride.zone.is_hard and plan.id in situation.workout_of
            graded = situation.model.grade(plan) if is_graded else None
            if graded and graded.grade in (Grade.HARD, Grade.FAILED) and graded.basis != "length":
                return True
    return False


def _may_be_hard(diary: Diary, view: Outlook, event: TargetEvent) -> bool:
    """It takes a key ride's place. So a steady event's comes by turns, or ends a run of them."""
    situation = diary.situation
    if not view.block_week or situation.needs_care(diary.monday) or diary.hard_of_their_own:
        return False
    if diary.camp_days or _last_was_long_and_hard(diary):
        return False
    last = _long_work_in(situation, diary.monday - WEEK)
    if view.eases_next and last and last.zone.is_hard and not _is_its_turn(diary, view):
        return False
    carries_on = last and not has_little_time(situation)
    if not (_is_its_turn(diary, view) or event.demands.needs_power or carries_on):
        return False
    return situation.method == Method() and not _would_be_too_much(diary, event)
