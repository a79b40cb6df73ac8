"""Every way to meet a need: a stored session where it is or elsewhere, or a new one on any day."""

import datetime as dt
from calendar import FRIDAY
from collections.abc import Iterator, Sequence
from dataclasses import fields, replace

from engine.athlete.vocabulary import Discipline, Mode, Priority
from engine.cycling.workout import Ride
from engine.cycling.zones import Zone
from engine.planning.diary import DiaryDay
from engine.planning.finishing import is_out_to_finish
from engine.planning.race_room import is_short_b_race
from engine.planning.season.outline import is_long_event
from engine.planning.situation import Situation
from engine.planning.summary import KnownFrom, SessionSummary, load_at, summary_of
from engine.planning.week.lineup import Brief, Option
from engine.planning.week.needs import Need
from engine.planning.week.record import Phase
from engine.strength.request import Effort
from engine.training.dates import DAY, WEEK
from engine.training.describing import planned_ride
from engine.training.session import Role, Session, Sport, new_plan_id

_MOST_GYM_LOAD_PER_MINUTE = {True: 0.8, False: 0.5}  # by whether it is heavy on the legs
_SHARED_MINUTES = 30
_LATE_IN_A_CAMP = 3 * DAY
_BESIDE_A_RUN_MINUTES = 20  # the least for which the gym is cut to what the run leaves
_ROOM_FOR_WORK = 2 / 3  # of the longest that the week's long ride could be


def options_for(brief: Brief, need: Need) -> list[Option]:
    """Fatigue and illness follow the athlete, so a session that meets them eases where it is."""
    diary, situation, old = brief.diary, brief.diary.situation, need.stored
    stays = old and (diary.day(old.date).caution or situation.day_off(old.date) == "injured")
    only = old.date if old and (stays or old.role is Role.OPENERS) else need.date
    stored = [old] if old else [plan for plan in brief.stored if _meets(plan, need)]
    closed = _declined(situation)
    days = [day for day in diary.ahead if only in (None, day.date)]
    options = [one for plan in stored for one in _as_written(brief, need, plan, days)]
    for day in days:
        options += _lifts(brief, need, day) if need.role is Role.LIFT else _rides(brief, need, day)
        if _may_be_tempo(brief, need):
            options += _rides(brief, replace(need, zone=Zone.TEMPO), day)
    return [one for one in options if one.is_as_stored or (one.date, one.sport) not in closed]


def written_option(brief: Brief, plan: Session, like: Option | None = None) -> Option:
    """A session whose content, and so its load, is known."""
    summary = summary_of(plan, brief.diary.situation.figures.hardness)
    figures = {field.name: getattr(summary, field.name) for field in fields(SessionSummary)}
    if like:
        return replace(like, **figures, written=plan)
    return Option(**figures, most_minutes=plan.minutes, replaces=plan, written=plan)


def ridden_as(brief: Brief, option: Option, ride: Ride, why: Sequence[str]) -> Option:
    """The option with this ride written into it."""
    situation = brief.diary.situation
    stated = {"role": option.role, "indoor": situation.venue_on(option.date)[0]}
    plan = planned_ride("", option.date, ride, situation.profile.thresholds, why, **stated)
    return written_option(brief, plan, option)


def _may_be_tempo(brief: Brief, need: Need) -> bool:
    """Tempo will do for a missed hard ride, if the legs allow no more."""
    if need.role is not Role.KEY or need.zone is Zone.TEMPO or need.stored:
        return False
    return any(one.hard and one.is_ride for day in brief.diary.days for one in day.missed)


def _meets(plan: Session, need: Need) -> bool:
    if plan.role is Role.TEST:
        return need.role is Role.KEY and need.rank == 0
    if plan.role is Role.KEY:
        return bool(plan.ride and plan.ride.zone is need.zone)
    is_easy = plan.role in (Role.ENDURANCE, Role.RECOVERY)
    return plan.role is need.role or (is_easy and need.role is not Role.LIFT)


def _as_written(brief: Brief, need: Need, plan: Session, days: list[DiaryDay]) -> Iterator[Option]:
    """It moves unchanged only between days that would ask for the same thing."""
    situation = brief.diary.situation
    is_open = plan.id in brief.stale or (plan.ride and plan.date in brief.resize)
    if is_open and plan.role is not Role.TEST:
        return
    kept = written_option(brief, plan)
    kept = replace(kept, rank=need.rank, spares_legs=need.works_legs and not kept.heavy_legs)
    for day in days:
        if day.date == plan.date:
            room = day.free_minutes if kept.role is Role.LONG else plan.minutes
            yield replace(kept, most_minutes=min(room, max(plan.minutes, _longest(brief, day))))
        elif _setting(situation, day.date, plan.sport) == _setting(
            situation, plan.date, plan.sport
        ):
            yield replace(kept, date=day.date, written=plan.but(date=day.date))


def _setting(situation: Situation, date: dt.date, sport: Sport) -> tuple[object, ...]:
    venue = situation.venue_on(date) if sport is Sport.RIDE else None
    return venue, situation.away_on(date), situation.injured_areas(date), situation.injury_on(date)


def _rides(brief: Brief, need: Need, day: DiaryDay) -> Iterator[Option]:
    """In its own role, and in each easier one."""
    old, easy = need.stored, [Role.ENDURANCE, Role.RECOVERY]
    roles = {Role.KEY: [Role.KEY, *easy], Role.LONG: [Role.LONG, *easy], Role.ENDURANCE: easy}
    for role in roles.get(need.role, easy if need.role is Role.TEST else [need.role]):
        if old and role is not old.role and day.date != old.date:
            continue
        option = _key(brief, need, day) if role is Role.KEY else easy_option(brief, role, day)
        replaces = old or _replaced(brief, need, option)
        most = min(option.most_minutes, old.minutes) if old else option.most_minutes
        option = replace(option, replaces=replaces, most_minutes=most)
        yield _at_most(option, min(most, day.free_minutes), brief)
        if role is Role.LONG and (worked := _with_work(brief, need, option)):
            yield worked
        if role is Role.KEY and brief.diary.situation.profile.two_a_day:
            yield _at_most(option, _SHARED_MINUTES + 15, brief)


def _with_work(brief: Brief, need: Need, long_ride: Option) -> Option | None:
    """One that is being mended gains none."""
    work, situation = brief.target.long_work, brief.diary.situation
    if (
        work is None
        or need.is_plain
        or (need.stored and need.stored.ride and need.stored.ride.zone.is_easy)
    ):
        return None
    roomy = brief.longest_ride * _ROOM_FOR_WORK
    if brief.diary.day(long_ride.date).free_minutes < roomy:
        return None
    mode = situation.venue_on(long_ride.date)[1]
    worked = replace(
        long_ride,
        zone=work.zone,
        hard=work.zone.is_hard,
        long_tempo=True,
        intensity_factor=None,
        tss_per_minute=load_at(situation.figures.sizes.around_work_if_in(mode), 1),
        stimulus=work,
        dose=brief.dose_for(work.zone, mode=mode, kind=work.kind, role=Role.LONG),
    )
    return replace(worked, replaces=need.stored or _replaced(brief, need, worked))


def without_work(brief: Brief, long_ride: Option) -> Option:
    plain = easy_option(brief, Role.LONG, brief.diary.day(long_ride.date))
    return replace(plain, replaces=long_ride.replaces, most_minutes=long_ride.most_minutes)


def _at_most(option: Option, minutes: int, brief: Brief) -> Option:
    """Shorter, for a day with little time, but never less than is worth changing for."""
    sizes = brief.diary.situation.figures.sizes
    is_easy = option.role in (Role.ENDURANCE, Role.RECOVERY, Role.OPENERS)
    least = sizes.shortest_minutes if is_easy else sizes.least_minutes[option.role or Role.KEY]
    minutes = int(min(option.minutes, max(minutes, least)))
    return replace(option, minutes=minutes, tss=option.tss * minutes / option.minutes)


def _replaced(brief: Brief, need: Need, option: Option) -> Session | None:
    """The stored ride with its purpose, or else the one on its day."""
    rides = [plan for plan in brief.stored if plan.ride]
    if option.role in (Role.KEY, Role.LONG, Role.OPENERS) and not need.date:
        for plan in rides:
            if plan.role is option.role and plan.ride and plan.ride.zone is option.zone:
                return plan
    return next((plan for plan in rides if plan.date == option.date), None)


def _key(brief: Brief, need: Need, day: DiaryDay) -> Option:
    situation, ctl, zone = brief.diary.situation, brief.diary.start.ctl, need.zone or Zone.TEMPO
    sizes, (indoor, mode) = situation.figures.sizes, situation.venue_on(day.date)
    minutes = sizes.small_key_minutes if ctl < sizes.small_key_ctl else sizes.key_minutes
    longest = max(sizes.longest_key_minutes, int(sizes.key_minutes_per_ctl * ctl // 15 * 15))
    longest = sizes.key_minutes if brief.target.winds_down else longest
    longest = sizes.beginner_key_minutes if situation.is_beginner else longest
    most = max(dose_minutes(brief), min(brief.target.longest_minutes - 15, longest))
    most = _before_a_race(brief, most)
    ideal, work = sizes.roomy_key_minutes, brief.target.work_in(zone)
    if brief.target.phase is Phase.TAPER:
        minutes = ideal = sizes.taper_key_minutes[ctl >= sizes.small_key_ctl]
        most = _taper_key_minutes(brief, day)
    return Option(
        date=day.date,
        sport=Discipline.RIDE,
        source=KnownFrom.OURS,
        role=Role.KEY,
        zone=zone,
        hard=zone.is_hard,
        indoor=indoor,
        minutes=minutes,
        tss=minutes * sizes.key_tss_per_minute,
        rank=need.rank,
        most_minutes=most,
        ideal_minutes=ideal,
        tss_per_minute=load_at(sizes.around_work_if_in(mode), 1),
        stimulus=work,
        dose=brief.dose_for(zone, mode=mode, kind=work.kind),
    )


def _taper_key_minutes(brief: Brief, day: DiaryDay) -> int:
    """Before race week, a rider with few rides needs the key ones to keep some of the hours."""
    sizes, race = brief.diary.situation.figures.sizes, brief.target.race
    by_fitness = int(brief.diary.start.ctl // 15 * 15)
    most = max(sizes.roomy_key_minutes, min(sizes.taper_easy_minutes, by_fitness))
    if race and race.date - day.date < WEEK:
        return most - sizes.race_week_key_cut_minutes
    has_no_easy_ride = brief.target.rides <= len(brief.target.key_rides) + 1
    usual = _minutes_of_last_weeks_key_rides(brief) * sizes.taper_key_length_share // 15 * 15
    return max(most, int(usual)) if has_no_easy_ride else most


def _minutes_of_last_weeks_key_rides(brief: Brief) -> int:
    plans = brief.diary.situation.plans_in(brief.diary.monday - WEEK)
    return max((plan.minutes for plan in plans if plan.role is Role.KEY), default=0)


def dose_minutes(brief: Brief) -> int:
    """The length of ride that a key ride's dose is chosen for."""
    sizes = brief.diary.situation.figures.sizes
    minutes = sizes.dose_minutes + sizes.dose_minutes_per_ctl * brief.diary.start.ctl
    is_taper = brief.target.phase is Phase.TAPER
    most = sizes.roomy_key_minutes if is_taper else sizes.most_dose_minutes
    return _before_a_race(brief, min(most, round(minutes / 5) * 5))


def _before_a_race(brief: Brief, key_minutes: int) -> int:
    """A key ride is not drawn out in a week that ends with an A or B race."""
    situation, monday = brief.diary.situation, brief.diary.monday
    race = situation.next_race(monday + FRIDAY * DAY, Priority.A, Priority.B)
    is_near = race is not None and race.date <= monday + WEEK
    return (
        min(key_minutes, situation.figures.sizes.race_week_key_minutes) if is_near else key_minutes
    )


def easy_option(brief: Brief, role: Role, day: DiaryDay) -> Option:
    situation, longest = brief.diary.situation, _longest(brief, day)
    sizes, intensity = situation.figures.sizes, None
    least, ideal = min(sizes.least_minutes[role], max(60, longest)), 0.0
    is_fit = brief.diary.start.ctl >= sizes.small_key_ctl and not day.caution
    indoor, mode = situation.venue_on(day.date)
    if role is Role.OPENERS:
        is_calm = is_out_to_finish(situation, day.date)
        ideal = most = sizes.calm_openers_minutes if is_calm else sizes.openers_minutes
        race = situation.next_race(day.date, Priority.A, Priority.B)
        is_strong = brief.diary.start.ctl >= sizes.long_openers_ctl and not (is_calm or day.caution)
        if race and is_strong and is_short_b_race(situation, race):
            ideal = most = sizes.longest_openers_minutes
        per_minute = sizes.openers_tss_per_minute
        least = min(most, sizes.fit_openers_minutes) if is_fit else least
    elif role is Role.RECOVERY:
        ideal = most = sizes.spin_minutes * (2 if day.is_camp else 1)
        per_minute = sizes.spin_tss_per_minute
    else:
        intensity = sizes.easy_if_in(mode)
        per_minute, most, ideal = load_at(intensity, 1), longest, max(longest, 120)
        if role is not Role.LONG:
            most = max(60, longest if day.is_camp else brief.target.longest_other_minutes)
            if brief.target.phase is Phase.TAPER:
                by_fitness = sizes.taper_easy_minutes_per_ctl * brief.diary.start.ctl // 15 * 15
                most = min(most, max(sizes.taper_easy_minutes, int(by_fitness)))
            most = min(most, _as_a_week_ago(brief, day) or most)
            if is_fit:
                least = sizes.fit_easy_minutes
            event = brief.target.event
            share = (
                sizes.second_long_day_share
                if event and event.days > 1
                else sizes.easy_share_of_long
            )
            ideal = min(day.free_minutes, ideal * 1.5) * share + 15
        elif brief.target.phase is Phase.TAPER:
            by_fitness = sizes.taper_long_minutes_per_ctl * brief.diary.start.ctl // 15 * 15
            most = min(most, max(sizes.taper_long_minutes, int(by_fitness)))
        elif day.is_camp and (camp := day.stated.away):
            is_shorter = (day.date - camp.first_day).days % 2 == 0  # so that the days differ
            ideal *= sizes.shorter_camp_day_share if is_shorter else 1
    return Option(
        date=day.date,
        sport=Discipline.RIDE,
        source=KnownFrom.OURS,
        role=role,
        zone=Zone.RECOVERY if role is Role.RECOVERY else Zone.ENDURANCE,
        indoor=indoor,
        minutes=least,
        tss=least * per_minute,
        most_minutes=most,
        ideal_minutes=ideal,
        tss_per_minute=per_minute,
        # By heart rate, a higher figure would leave only the top few beats of the zone.
        intensity_factor=intensity if mode is Mode.POWER else None,
    )


def _as_a_week_ago(brief: Brief, day: DiaryDay) -> int | None:
    """From the last loading week to the race, easy rides of an hour or more do not grow."""
    situation = brief.diary.situation
    before = situation.week_of(day.date - WEEK)
    plans = situation.plans_in(brief.diary.monday - WEEK)
    rides = [plan.minutes for plan in plans if plan.ride and plan.date == day.date - WEEK]
    goes_stale = brief.diary.start.ctl >= situation.figures.sizes.stale_taper_ctl
    is_second = before is not None and before.phase is Phase.TAPER
    is_held = is_second and brief.target.phase is Phase.TAPER and not goes_stale
    return max(60, *rides) if rides and (is_held or brief.target.winds_down) else None


def _longest(brief: Brief, day: DiaryDay) -> int:
    """Before a long event, a long camp builds to its longest ride."""
    sizes, camp = brief.diary.situation.figures.sizes, day.stated.away
    share = sizes.camp_share_of_longest if day.is_camp else 1
    if day.is_camp and camp and is_long_event(brief.diary.situation, brief.target.event):
        late_day = camp.first_day + _LATE_IN_A_CAMP
        if late_day <= camp.last_day:
            share = sizes.building_camp_shares[day.date >= late_day]
    return round(brief.target.longest_minutes * share / 15) * 15


def _lifts(brief: Brief, need: Need, day: DiaryDay) -> Iterator[Option]:
    situation = brief.diary.situation
    strength, shortest = situation.profile.strength, situation.figures.sizes.shortest_minutes
    if strength is None:
        return
    room = min(day.free_minutes, day.caution.minutes) if day.caution else day.free_minutes
    lengths = {max(shortest, min(strength.preferred_workout_duration, room))}
    if situation.profile.two_a_day:
        lengths.add(min(*lengths, _SHARED_MINUTES))
    left = room - sum(one.minutes for one in day.fixed if one.background and not one.is_ride)
    if _BESIDE_A_RUN_MINUTES <= left < max(lengths):
        lengths.add(int(left))
    there = (plan for plan in brief.stored if plan.gym and plan.date == day.date)
    replaces = need.stored or next(there, None)
    can_be_heavy = need.works_legs and brief.target.effort is not Effort.LIGHT
    for minutes in sorted(lengths, reverse=True):
        for heavy in (True, False) if can_be_heavy else (False,):
            yield Option(
                date=day.date,
                sport=Discipline.STRENGTH,
                source=KnownFrom.OURS,
                role=Role.LIFT,
                minutes=minutes,
                gym_load=minutes * _MOST_GYM_LOAD_PER_MINUTE[heavy],
                heavy_legs=heavy,
                rank=need.rank,
                spares_legs=can_be_heavy and not heavy,
                replaces=replaces,
            )


def _declined(situation: Situation) -> set[tuple[dt.date, str]]:
    """A day whose session the athlete deleted, skipped, moved or did early takes nothing new."""
    days = set()
    for plan in situation.plans:
        done = situation.workout_of.get(plan.id)
        if done.date != plan.date if done else plan.status.is_called_off:
            days.add(plan.date)
        if plan.hand_edited:
            days |= _planned_for(situation, plan) - {plan.date}
    held = {(plan.date, plan.sport) for plan in situation.plans if plan.status.is_open}
    return {(day, sport) for day in days for sport in Sport if (day, sport) not in held}


def _planned_for(situation: Situation, plan: Session) -> set[dt.date]:
    """The day that a moved session's id was made for, if that is one of the coming days."""
    days = (situation.today + dt.timedelta(days=n) for n in range(21))
    return {day for day in days if plan.id == new_plan_id(situation.profile.id, day, plan.sport)}
