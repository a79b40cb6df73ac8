"""A threshold test takes the place of a week's first key ride, when one is due."""

from dataclasses import replace

from engine.athlete.vocabulary import Priority
from engine.model.power.decisions import THRESHOLD_RULES
from engine.model.power.protocols import SHORTEST_TEST_MINUTES, threshold_test
from engine.planning.week.constraints import Force, objection
from engine.planning.week.lineup import Lineup, Option
from engine.planning.week.options import written_option
from engine.planning.week.record import Phase
from engine.training.dates import DAY, WEEK
from engine.training.describing import planned_ride
from engine.training.session import Role

_BEFORE_A_RACE = {Priority.A: 3 * WEEK, Priority.B: WEEK}  # ours
_FULL_TEST_MINUTES = 60


def retest_in_place_of(week: Lineup, option: Option) -> Option | None:
    """`week` does not hold `option`."""
    situation, date = week.diary.situation, option.date
    ours = sum(one.minutes for one in week.ours if one.date == date)
    minutes = int(min(week.diary.day(date).free_minutes - ours, _FULL_TEST_MINUTES))
    if minutes < SHORTEST_TEST_MINUTES or not _suits_a_test(week, option):
        return None
    indoor, mode = situation.venue_on(date)
    if not (retest := situation.model.retest(mode, date)).due:
        return None
    why = [f"A test, because {retest.why}. The rides after it are set from its result."]
    ride, thresholds = threshold_test(mode, minutes), situation.profile.thresholds
    plan = planned_ride("", date, ride, thresholds, why, role=Role.TEST, indoor=indoor)
    test = replace(written_option(week.brief, plan, option), most_minutes=plan.minutes, dose=None)
    return None if objection(week, test, Force.CONVENTION) else test


def _suits_a_test(week: Lineup, option: Option) -> bool:
    """A key ride that the athlete has been shown in a begun week is not turned into one."""
    situation, date, monday = week.diary.situation, option.date, week.diary.monday
    if option.rank or week.brief.target.phase not in (Phase.BASE, Phase.BUILD):
        return False
    old = option.replaces
    if old and old.role is not Role.TEST and (week.brief.mending or situation.today >= monday):
        return False
    races = (situation.next_race(date, priority) for priority in _BEFORE_A_RACE)
    if any(race and race.date - date <= _BEFORE_A_RACE[race.priority] for race in races):
        return False
    is_waiting = any(
        plan.role is Role.TEST
        and plan.status.is_open
        and plan not in week.brief.stored
        and abs(date - plan.date) < THRESHOLD_RULES.stale_weeks * WEEK
        and plan.date >= situation.today
        for plan in situation.plans
    )
    return not (
        is_waiting
        or week.diary.camp_days
        or situation.tender_areas(date)
        or situation.had_a_break(monday - 3 * WEEK, monday - DAY)
    )
