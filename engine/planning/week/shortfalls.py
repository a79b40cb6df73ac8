"""Says which sessions a week lacks, and which constraint kept each out."""

from collections.abc import Iterator, Sequence

from engine.athlete.vocabulary import Discipline, Priority
from engine.planning.diary import Diary
from engine.planning.season.outlook import follows_a_race
from engine.planning.week.constraints import Force, objection
from engine.planning.week.lineup import Lineup
from engine.planning.week.needs import (
    Need,
    commute_days,
    commutes_stand_in,
    days_ridden,
    stand_in_rides,
)
from engine.planning.week.occasion_constraints import lifting_stops
from engine.planning.week.options import options_for
from engine.planning.week.own_long_ride import carries_efforts
from engine.planning.week.precedence import leaves_one_ride, trains_through_a_race
from engine.planning.week.record import Phase
from engine.training.dates import WEEK
from engine.training.session import Role

_NO_ROOM = ("open_day", "day_minutes", "shared_day", "lifts_in_turn")
_MOST_REASONS = 3


def shortfalls(week: Lineup, needs: Sequence[Need]) -> Iterator[str]:
    diary, target = week.diary, week.brief.target
    ridden = days_ridden(week)
    is_over = target.phase is Phase.RECOVERY and _has_just_raced(diary)
    if len(ridden) < target.rides:
        why = "it is for recovery" if is_over else _why_not(week, Need(Role.ENDURANCE))
        is_on_top = commute_days(diary) and not commutes_stand_in(week.brief)
        on_top = " Your commutes come on top." * bool(is_on_top)
        yield f"The week has {len(ridden)} of {target.rides} rides: {why}.{on_top}"
    keys = [need for need in needs if need.role is Role.KEY]
    placed = [one for one in week.ours if one.is_key]
    has_two = any(one.is_long_with_work for one in week.ours)
    has_two = bool(placed) and (has_two or any(carries_efforts(week, one) for one in diary.fixed))
    if len(placed) < len(keys) and not has_two:
        lacking = next(need for need in keys if all(one.zone is not need.zone for one in placed))
        easy = (one for one in week.ours if one.role in (Role.ENDURANCE, Role.RECOVERY))
        why = _why_not(week.without(*easy), lacking)
        theirs = " and ".join(dict.fromkeys(one.name for one in diary.own_hard_rides))
        count = (
            f"Planned {len(placed)} of {len(keys)} key rides{f' besides {theirs}' * bool(theirs)}"
        )
        is_by_choice = not placed and target.phase is Phase.TAPER
        yield f"{'No key ride this week' if is_by_choice else count}: {why}."
    wanted, lifts = sum(n.role is Role.LIFT for n in needs), sum(not o.is_ride for o in week.ours)
    strength = diary.situation.profile.strength
    if strength and 0 < lifts == wanted == target.lifts < strength.days_per_week:
        is_near = target.block_week or target.phase is Phase.TAPER
        why = "as the race nears, which is enough to keep your strength"
        why = "so that the riding has its days" if target.phase is Phase.BUILD else why
        if race := next(
            (o.race for o in diary.fixed if o.race and o.race.priority is Priority.B), None
        ):
            why, is_near = f"in the week of {race.name}", True
        why = why if is_near else "after the race" if is_over else "in this easy week"
        yield f"The gym has {lifts} of your {strength.days_per_week} days {why}."
    if lifts < wanted:
        why = _why_not(week, Need(Role.LIFT, rank=lifts))
        if camp := next((day.stated.away for day in diary.camp_days), None):
            is_ahead = camp.first_day > diary.monday
            why = (
                f"{camp.name} is for riding{', and you should reach it with fresh legs' * is_ahead}"
            )
        elif stopped := _no_day_for_lifting(week):
            why = stopped
        elif leaves_one_ride(week.brief):
            why = "your race needs both days for riding. To lift on one as well, set two_a_day"
        has_none = not lifts and all(one.sport is not Discipline.STRENGTH for one in diary.fixed)
        is_by_choice = has_none and (target.phase is Phase.TAPER or bool(diary.camp_days))
        count = f"Planned {lifts} of {wanted} gym sessions"
        if strength and wanted == target.lifts < strength.days_per_week:
            count += f" (in place of your usual {strength.days_per_week})"
        yield f"{'No gym this week' if is_by_choice else count}: {why}."


def _no_day_for_lifting(week: Lineup) -> str | None:
    """Where a race rules out every day, it is the cause, whatever else those days hold."""
    race = week.brief.target.race
    options = options_for(week.brief, Need(Role.LIFT))
    if race and week.brief.target.phase is Phase.TAPER:
        options = [one for one in options if one.date < race.date]
    whys = [lifting_stops(week, one) for one in options if week.diary.day(one.date).free_minutes]
    return whys[0] if whys and all(whys) else None


def _has_just_raced(diary: Diary) -> bool:
    race = diary.situation.next_race(diary.monday - WEEK, Priority.A)
    is_near = race is not None and race.date < diary.monday + WEEK
    return is_near or follows_a_race(diary.situation, diary.monday) is not None


def _lost_one(diary: Diary) -> bool:
    plans = diary.situation.plans_in(diary.monday)
    is_upset = any(day.missed or diary.situation.is_ill(day.date) for day in diary.days)
    return is_upset or any(plan.status.is_called_off for plan in plans)


def _days_lost(diary: Diary) -> str | None:
    """What leaves a usual training day too little time for any ride."""
    least = diary.situation.figures.sizes.shortest_minutes
    usual = diary.situation.profile.availability.minutes_on
    lost = [d for d in diary.days if d.stated.minutes < min(least, usual(d.date)) and not d.is_camp]
    if trip := next((day.trip for day in lost if day.trip), None):
        return f"{trip.name} leaves too few days"
    return f"you have no time on {' or '.join(day.label for day in lost)}" if lost else None


def _why_not(week: Lineup, need: Need) -> str:
    """The objections to one more such session, on the days that have room for it."""
    diary, by_day = week.diary, {}
    for option in options_for(week.brief, need):
        race = week.brief.target.race
        is_too_late = need.role is Role.KEY and race is not None and option.date > race.date
        if option.role is need.role and not (option.written or is_too_late):
            by_day[option.date] = objection(week, option)
    found = [one for one in by_day.values() if one and one.constraint not in _NO_ROOM]
    if aim := next((one for one in found if one.force is Force.AIM), None):
        return aim.why
    found = [one for one in found if one.constraint != "rest_is_due"] or found  # the least telling
    whys = list({one.constraint: one.why for one in reversed(found)}.values())[::-1][:_MOST_REASONS]
    is_open = None in by_day.values()
    if diary.lived and not (is_open or whys):
        whys.append("no day that is left has room, and days that are gone are not made up")
    elif diary.lived and is_open:
        whys.append("days that are gone are not made up")
    elif (lost := _days_lost(diary)) and (need.role is Role.KEY or not is_open):
        whys = [lost, *whys[:1]]
    elif is_open and need.role is Role.KEY:
        whys = [*whys[:1], "the days that are left suit the other sessions better"]
    elif is_open and need.role is Role.LIFT and trains_through_a_race(week.brief):
        whys = ["the race has taken a day, and the riding needs the rest"]
    elif is_open and need.role is Role.ENDURANCE and stand_in_rides(week.brief):
        whys = ["in an easy week, your commutes stand in for the rest"]
    elif is_open and _lost_one(diary):
        whys.append("sessions that are lost or called off are not made up")
    elif is_open and not whys:
        whys.append("the days that are left are better kept for rest")
    return "; ".join(whys) or "the other days are taken, or have no time"
