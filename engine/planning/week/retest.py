"""A threshold test takes the place of a key ride, when one is due or its zone is at the ceiling."""

import datetime as dt
from dataclasses import replace

from engine.athlete.vocabulary import Aim, Level, Mode, Priority, RidingGoal
from engine.cycling.composer.compose import compose
from engine.cycling.composer.dose import work_seconds
from engine.cycling.composer.next_step import CeilingError
from engine.cycling.prescription import PRESCRIPTIONS
from engine.cycling.zones import Zone
from engine.model.power.decisions import THRESHOLD_RULES
from engine.model.power.protocols import (
    HEALTH_CAUTION,
    HOW_IT_IS_READ,
    ON_THE_ROAD,
    SHORTEST_TEST_MINUTES,
    threshold_test,
)
from engine.planning.doses import Move
from engine.planning.gym_season import mainly_lifts
from engine.planning.readiness import PEDALLING
from engine.planning.rides import ride_request, why_reshape
from engine.planning.season.events import event_of
from engine.planning.season.outlook import is_mostly_lost
from engine.planning.week.constraints import Force, objection
from engine.planning.week.lineup import Lineup, Option
from engine.planning.week.options import ridden_as
from engine.planning.week.race_plan import position_cue, steady_race_after
from engine.planning.week.record import Phase
from engine.training.dates import DAY, WEEK, days_between
from engine.training.session import Role

_BEFORE_A_RACE = {Priority.A: 4 * WEEK, Priority.B: WEEK}  # ours
_KEEPS_ITS_SURGES = 12 * WEEK  # before an A race, no test takes the place of sprints or surges
_NEAR, _AFTER_AN_A_RACE = 6 * WEEK, 2 * WEEK
_FRESH_FORM = -8  # below it, a test waits for the next block: tired legs would set FTP too low
_DAYS_AFTER_A_HARD_DAY = 4  # until then the legs are fit for no test
_FULL_TEST_MINUTES, _LONGEST_TEST_MINUTES = 60, 90
_ROOMY_MINUTES = 150  # so that it is not the clock that stops a progression
_NEAR_THE_MOST = 0.9
_BETWEEN_TESTS = 8 * WEEK
_WHEN_FTP_IS_THE_GOAL, _OTHERWISE = (4, 5 * WEEK), (6, 10 * WEEK)
"""The weeks of training before a first test, and how long a result is then enough."""
_BEGINNERS_WEEKS = 9  # of training, before they can pace one
_OVERDUE_WEEKS = 12  # after these, any block will do
_FOR_SPEED = (RidingGoal.FTP, RidingGoal.RACING)
_SET_BY_FTP = (Zone.SWEET_SPOT, Zone.THRESHOLD, Zone.VO2MAX)


def retest_in_place_of(week: Lineup, option: Option) -> Option | None:
    """`week` does not hold `option`."""
    situation, date = week.diary.situation, option.date
    minutes = min(week.free_minutes(date), _FULL_TEST_MINUTES)
    if minutes < SHORTEST_TEST_MINUTES or not _suits_a_test(week, option):
        return None
    indoor, mode = situation.venue_on(date)
    retest = (
        None if option.rank or _awaits_a_test(week, date) else situation.model.retest(mode, date)
    )
    cause = retest.why if retest and retest.due else _ceiling_ahead(week, option)
    if not (cause := cause or _gone_unchecked(week, option)):
        return None
    result = f"The rides after it are set from its result. {HOW_IT_IS_READ[mode]}"
    why = [f"A test, because {cause}. {result}"]
    if situation.is_beginner:
        why[0] += " Start at the bottom of the target, and go harder from half way if you can."
    if cue := position_cue(situation, steady_race_after(situation, date), date):
        why[0] += f" {cue}"
    is_cautioned = situation.needs_care(date)
    if advice := [ON_THE_ROAD] * (not indoor) + [HEALTH_CAUTION] * is_cautioned:
        why.append(" ".join(advice))
    roomy = min(week.free_minutes(date), option.most_minutes, _LONGEST_TEST_MINUTES) // 5 * 5
    for length in (minutes,) if situation.is_beginner or roomy <= minutes else (roomy, minutes):
        test = replace(option, role=Role.TEST, most_minutes=length, dose=None)
        test = ridden_as(week.brief, test, threshold_test(mode, length, outdoor=not indoor), why)
        if not objection(week, test, Force.CONVENTION):
            return test
    return None


def _gone_unchecked(week: Lineup, option: Option) -> str | None:
    """With no power data, a block that is for speed, a race or threshold begins with a test."""
    situation, target = week.diary.situation, week.brief.target
    cycling, ftp = situation.profile.cycling, situation.profile.thresholds.ftp
    if option.rank or target.block_week != 1 or cycling is None:
        return None
    is_sore = any(one.heavy_legs for n in (1, 2) for one in week.on[option.date - n * DAY])
    is_for_muscle = situation.lifts_for_muscle and not target.race
    gym_leads = is_for_muscle or mainly_lifts(situation, target.race)
    lived = week.diary.weeks_lived
    is_overdue = lived >= _OVERDUE_WEEKS
    if is_sore and gym_leads and cycling.goal not in _FOR_SPEED:
        return None  # it would cost a leg day, which matters more to them
    is_for_threshold = option.zone is Zone.THRESHOLD and not is_sore
    if not (cycling.goal in _FOR_SPEED or target.race or is_for_threshold or is_overdue):
        return None
    is_racing = target.race and event_of(situation, target.race).aim is Aim.COMPETE
    is_worth_it = lived >= _BEGINNERS_WEEKS and (cycling.goal in _FOR_SPEED or is_racing)
    is_too_new = cycling.level is Level.BEGINNER and not is_worth_it
    if situation.venue_on(option.date)[1] is not Mode.POWER or is_too_new:
        return None
    least, unchecked = _WHEN_FTP_IS_THE_GOAL if cycling.goal is RidingGoal.FTP else _OTHERWISE
    since = option.date - unchecked
    weeks = [one for one in situation.weeks if since - WEEK <= one.date < week.diary.monday]
    is_old = len(weeks) >= least and all(one.inputs.ftp == ftp for one in weeks)
    was_checked = any(one.measured and one.date >= since for one in situation.workouts) or any(
        plan.role is Role.TEST and plan.date >= since and plan not in week.brief.stored
        for plan in situation.plans
    )
    if was_checked or not is_old or week.diary.has_race:
        return None
    return "you have trained for a block or more since your FTP was last set"


def _ceiling_ahead(week: Lineup, option: Option) -> str | None:
    """The test comes before the week's hard riding, whichever key ride calls for it."""
    before = (
        one for n in range(1, _DAYS_AFTER_A_HARD_DAY) for one in week.on[option.date - n * DAY]
    )
    is_rested = not any(one.hard and one.date >= week.diary.monday - DAY for one in before)
    if not (is_rested and week.brief.target.block_week):  # an easier week begins on tired legs
        return None
    later = [one for one in week.ours if one.role is Role.KEY and one.date > option.date]
    causes = (_at_a_ceiling(week, replace(one, date=option.date)) for one in (option, *later))
    return next(filter(None, causes), None)


def _at_a_ceiling(week: Lineup, option: Option) -> str | None:
    """A rider who copes with all that their level allows needs new watts, not harder ones."""
    situation, dose, date = week.diary.situation, option.dose, option.date
    last = dose.last if dose and dose.move is Move.ADVANCE else None
    if not last or last.kind or last.mode is not Mode.POWER or last.zone not in _SET_BY_FTP:
        return None
    level = situation.profile.cycling.level if situation.profile.cycling else Level.INTERMEDIATE
    most_s = 60 * PRESCRIPTIONS[last.zone].dose(level).most_minutes
    if work_seconds(last) < _NEAR_THE_MOST * most_s or week.diary.has_race:
        return None
    if any(one.minutes > _FULL_TEST_MINUTES for one in week.diary.taking[date - DAY]):
        return None
    since = date - _BETWEEN_TESTS
    ftps = {one.inputs.ftp for one in situation.weeks if since <= one.date < week.diary.monday}
    was_tested = any(
        plan.role is Role.TEST and plan.date >= since and plan not in week.brief.stored
        for plan in situation.plans
    )
    was_ill = any(situation.is_ill(day) for day in days_between(date - 2 * WEEK, date))
    request = ride_request(situation, date, last.zone, _ROOMY_MINUTES)
    if was_tested or was_ill or ftps != {request.thresholds.ftp} or why_reshape(last, request):
        return None
    try:
        compose(request.but(follows=last, capacity=situation.model.capacity))
    except CeilingError:
        return f"your {last.zone.label} rides have nearly all the minutes that suit you at this FTP"
    return None


def _awaits_a_test(week: Lineup, date: dt.date) -> bool:
    """One that is planned in another week will settle whatever makes this one due."""
    situation = week.diary.situation
    return any(
        plan.role is Role.TEST and plan.status.is_open and plan not in week.brief.stored
        for plan in situation.plans
        if plan.date >= situation.today
        if abs(date - plan.date) < THRESHOLD_RULES.stale_weeks * WEEK
    )


def _cannot_be_spared(week: Lineup, option: Option) -> bool:
    """Before an A race: its sprints, and near it the week's only hard ride of ours."""
    race = week.brief.target.race
    if race is None or race.date - week.diary.monday > _KEEPS_ITS_SURGES:
        return False
    is_only = not any(one.hard for one in week.ours)
    return option.zone is Zone.NEUROMUSCULAR or (is_only and race.date - option.date <= _NEAR)


def _suits_a_test(week: Lineup, option: Option) -> bool:
    """A key ride that the athlete has been shown in a begun week is not turned into one."""
    situation, date, monday = week.diary.situation, option.date, week.diary.monday
    has_one = any(one.role is Role.TEST for one in (*week.ours, *week.diary.fixed))
    if has_one or week.brief.target.phase not in (Phase.BASE, Phase.BUILD):
        return False
    if week.brief.target.block_week != 1 and week.diary.start.form < _FRESH_FORM:
        return False
    if any(one.race for n in range(1, _DAYS_AFTER_A_HARD_DAY) for one in week.on[date - n * DAY]):
        return False
    is_before_long_work = any(one.is_long_with_work for one in week.on[date + DAY])
    if _cannot_be_spared(week, option) or (is_before_long_work and situation.needs_care(date)):
        return False
    raced = situation.next_race(date - _AFTER_AN_A_RACE, Priority.A)
    if raced and raced.date < date:
        return False
    old = option.replaces
    if old and old.role is not Role.TEST and (week.brief.mending or situation.today >= monday):
        return False
    races = (situation.next_race(date, priority) for priority in _BEFORE_A_RACE)
    if any(race and race.date - date <= _BEFORE_A_RACE[race.priority] for race in races):
        return False
    return not (
        week.diary.camp_days
        or situation.away_on(date)
        or situation.healing_areas(date) & PEDALLING
        or is_mostly_lost(situation, monday - WEEK)
        or situation.had_a_break(monday - 3 * WEEK, monday - DAY)
    )
