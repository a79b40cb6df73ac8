"""Says why a week is as it is. What it lacks is put down to the constraints that bound."""

from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter

from engine.athlete.vocabulary import BodyArea, Discipline, Mode, Priority
from engine.planning.curve import has_history
from engine.planning.diary import Diary, DiaryDay
from engine.planning.expected import room_for
from engine.planning.fitness import ctl_left, weekly_tss
from engine.planning.gym_season import mainly_lifts
from engine.planning.method.zones import contradiction, left_out
from engine.planning.season.headlines import BlockOutlook
from engine.planning.season.intensity import has_a_hurt_leg
from engine.planning.season.outlook import last_week_before
from engine.planning.summary import KnownFrom
from engine.planning.week.constraints import Force, Objection, objection
from engine.planning.week.day_constraints import forbidden, lifting_stops
from engine.planning.week.gym_notes import on_eating, weekly_volume
from engine.planning.week.lineup import Lineup, Option
from engine.planning.week.needs import (
    Need,
    commute_days,
    commutes_stand_in,
    ride_days,
    stand_in_rides,
    trains_through_a_race,
)
from engine.planning.week.options import options_for
from engine.planning.week.own_long_ride import carries_efforts
from engine.planning.week.own_notes import own_session_notes
from engine.planning.week.race_plan import race_plans
from engine.planning.week.record import Limit, Phase
from engine.training.dates import WEEK, day_label
from engine.training.session import Role, Session

_LIMITS: dict[str, Limit] = {"form_floor": "form", "ramp_limit": "ramp", "ride_length": "long_ride"}
_NO_ROOM = ("open_day", "day_minutes", "shared_day", "lifts_in_turn")
_HOURS = "your hours are the limit"
_HARD_EFFORTS = (
    "This week has hard efforts. If you are new to them, or have a heart condition or high blood "
    "pressure, ask a doctor first. Stop at any chest pain or dizziness."
)
_MOST_REASONS, _MOST_PROBLEMS = 3, 10
_NEWLY_HEALED = 3 * WEEK

_AS_GOOD_AS_FULL_MINUTES, _SPARE_MINUTES, _UNUSED_TSS = 10, 25, 20
_Stops = Sequence[tuple[Option, Objection]]


def limit_of(week: Lineup, stops: _Stops) -> tuple[Limit, str] | None:
    """What kept a loading week under its aim, or any week under the athlete's own target."""
    diary, target = week.diary, week.brief.target
    enough = target.tss * diary.situation.figures.sizes.on_target_share
    total = week.tss + diary.fixed_tss
    if total >= enough or not (target.phase.is_loading or diary.stated_target):
        return None
    for ride, stop in sorted(stops, key=lambda each: each[1].constraint):
        has_time = diary.day(ride.date).free_minutes - ride.minutes > _AS_GOOD_AS_FULL_MINUTES
        if stop.constraint in ("form_floor", "ramp_limit") and has_time and not ride.is_spin:
            return _LIMITS[stop.constraint], stop.why
    if losses := [loss for day in diary.days for loss in _losses(diary, day)]:
        return "calendar", f"{max(losses, key=itemgetter(0))[1]}, and lost time is not made up"
    if diary.lived:
        return "calendar", "days that are gone are not made up"
    if target.ride_minutes and any(stop.constraint == "week_load" for _, stop in stops):
        return None
    spare = [
        ((diary.day(ride.date).free_minutes - ride.minutes) * ride.tss_per_minute, stop)
        for ride, stop in stops
        if stop.constraint != "day_minutes" and not ride.is_spin
    ]
    bound = max(spare, key=lambda each: each[0])[1] if spare else None
    if bound and total + sum(tss for tss, _ in spare) >= enough:
        return _LIMITS.get(bound.constraint, "calendar"), bound.why
    if bound and bound.force is not Force.AIM:
        return "time", f"{_HOURS}, and {bound.why}"
    if bound and max(tss for tss, _ in spare) > _UNUSED_TSS:
        return "time", bound.why
    if bound and bound.constraint == "ride_length" and max(tss for tss, _ in spare) > 0:
        return "time", f"{_HOURS} on most days, and {bound.why}"
    return "time", _why_full(week)


def _why_full(week: Lineup) -> str:
    tests = (one for one in week.ours if one.role is Role.TEST)
    if any(week.diary.day(one.date).free_minutes - one.minutes > _SPARE_MINUTES for one in tests):
        return f"{_HOURS}, and the test is kept short"
    if _gym_takes_ride_days(week):
        return "the days that the gym and rest leave for riding are full"
    return f"{_HOURS} on the days that you ride"


def _gym_takes_ride_days(week: Lineup) -> bool:
    rides = ride_days(week.diary) | {one.date for one in week.ours if one.is_ride}
    has_gym_day = any(not one.is_ride and one.date not in rides for one in week.ours)
    is_apart = has_gym_day and not week.diary.situation.profile.two_a_day
    return is_apart and len(rides) < week.brief.target.rides


def week_notes(
    week: Lineup, needs: Sequence[Need], limit: tuple[Limit, str] | None, advised_tss: float
) -> list[str]:
    diary, target = week.diary, week.brief.target
    notes = [*target.why, *own_session_notes(week), *race_plans(diary)]
    if outlook := _outlook(week):
        ctl = diary.project(week.ours)[-1].ctl + ctl_left(advised_tss, 0)
        notes[1:1] = outlook.said(ctl)
    if limit and diary.stated_target:
        notes.append(f"It falls short of your calendar's target, because {limit[1]}.")
    elif limit and target.winds_down and limit[1] == target.why_no_longer:
        notes.append(f"{target.why_no_longer.capitalize()}.")
    elif limit and target.block_week:  # an easier week is short by choice
        notes += _under_the_aim(week, *limit)
    lacking = [*_shortfalls(week, needs), *weekly_volume(week), *_method(week)]
    return [*notes, *lacking, *_first_hard_efforts(week), *on_eating(week), *_circumstances(diary)]


def _outlook(week: Lineup) -> BlockOutlook | None:
    outlook = week.brief.target.outlook
    has_a_test = any(one.role is Role.TEST for one in (*week.ours, *week.diary.fixed))
    tss = week.tss + week.diary.fixed_tss
    return outlook.after_an_odd_week(tss) if outlook and has_a_test else outlook


def _first_hard_efforts(week: Lineup) -> Iterator[str]:
    """A master is cautioned before the first of them, and not only before a test."""
    situation, monday = week.diary.situation, week.diary.monday
    earlier = (plan for plan in situation.plans if plan.date < monday)
    ours = (one.written for one in week.ours if one.written and one.role is not Role.TEST)
    if situation.is_master(monday) and any(map(_goes_hard, ours)):
        yield from [_HARD_EFFORTS] * (not any(map(_goes_hard, earlier)))


def _goes_hard(plan: Session) -> bool:
    ride = plan.ride
    return ride is not None and (not ride.zone.is_easy or ride.kind is not None)


def _losses(diary: Diary, day: DiaryDay) -> Iterator[tuple[int, str]]:
    """The minutes of riding that the calendar or the athlete's state takes from a day, and why."""
    minutes = day.stated.minutes
    for race in (one.race for one in day.fixed if one.race):
        if race.priority is not Priority.C:
            yield minutes, f"the days around {race.name} are kept easy"
    for race in day.stated.races:
        most = room_for(diary.situation, race).minutes.get((race.date - day.date).days, minutes)
        if race.date < diary.monday and most < minutes:
            yield minutes - most, f"the days after {race.name} are kept easy"
    if minutes and diary.situation.day_off(day.date):
        yield minutes, f"{day.label} is {day.stated.blocked}"
    elif minutes and (why := forbidden(diary, day, Discipline.RIDE)):
        yield minutes, why
    elif day.caution and day.caution.minutes < day.free_minutes:
        lost = day.free_minutes - day.caution.minutes
        yield lost, f"{day.label} is kept easy because {day.caution.reason}"


def _under_the_aim(week: Lineup, limit: Limit, why: str) -> Iterator[str]:
    """A load that the hours never hold is no aim, so it is named only once a block."""
    diary, target = week.diary, week.brief.target
    is_tired = diary.situation.figures.steps.is_tired
    if limit == "long_ride" and is_tired(diary.start):
        yield "You start the week tired, so ride no more than is planned."
        return
    if limit == "long_ride" and is_tired(diary.project(week.ours)[-1]):
        yield "The week will tire you enough, so ride no more than is planned."
        return
    if limit == "time" and diary.camp_days:  # its easy days are short by choice
        return
    if limit == "time" and target.block_week > 1 and mainly_lifts(diary.situation, target.race):
        return  # the gym holds their riding back, more than the hours do
    if limit != "time":
        yield f"Your fitness would bear about {target.tss} TSS, but {why}."
        return
    if target.block_week == 1:
        advice = " If you can lift on a riding day, set two_a_day." * _gym_takes_ride_days(week)
        yield f"Your fitness would bear about {target.tss} TSS a week, but {why}.{advice}"
    else:
        yield f"{why[0].upper()}{why[1:]}."
    holding_tss = weekly_tss(diary.start.ctl, 0)
    is_under = (
        week.tss + diary.fixed_tss < holding_tss * diary.situation.figures.sizes.on_target_share
    )
    outlook = _outlook(week)
    is_lost = not outlook or outlook.loses(diary.project(week.ours)[-1].ctl)
    if is_under and is_lost and target.block_week == 1:
        advice = " A longer day or one more ride would help." * why.startswith(_HOURS)
        yield f"CTL will drift down: holding it takes about {holding_tss:.0f} TSS a week.{advice}"


def _shortfalls(week: Lineup, needs: Sequence[Need]) -> Iterator[str]:
    diary, target = week.diary, week.brief.target
    ridden = ride_days(diary) | {one.date for one in week.ours if one.is_ride}
    is_over = target.phase is Phase.RECOVERY and _has_just_raced(diary)
    if len(ridden) < target.rides:
        why = "it is for recovery" if is_over else _why_not(week, Need(Role.ENDURANCE))
        is_on_top = commute_days(diary) and not commutes_stand_in(week.brief)
        on_top = " Your commutes come on top." * bool(is_on_top)
        yield f"The week has {len(ridden)} of {target.rides} rides: {why}.{on_top}"
    keys = [need for need in needs if need.role is Role.KEY]
    placed = [one for one in week.ours if one.is_key]
    has_two = any(one.hard and one.role is Role.LONG for one in week.ours)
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
        has_none = not lifts and all(one.sport is not Discipline.STRENGTH for one in diary.fixed)
        is_by_choice = has_none and (target.phase is Phase.TAPER or bool(diary.camp_days))
        count = f"Planned {lifts} of {wanted} gym sessions"
        if strength and wanted == target.lifts < strength.days_per_week:
            count += f" (in place of your usual {strength.days_per_week})"
        yield f"{'No gym this week' if is_by_choice else count}: {why}."


def _no_day_for_lifting(week: Lineup) -> str | None:
    """Where a race rules out every day, it is the cause, whatever else those days hold."""
    options = options_for(week.brief, Need(Role.LIFT))
    whys = [lifting_stops(week, one) for one in options if week.diary.day(one.date).free_minutes]
    return whys[0] if whys and all(whys) else None


def _has_just_raced(diary: Diary) -> bool:
    race = diary.situation.next_race(diary.monday - WEEK, Priority.A)
    return race is not None and race.date < diary.monday + WEEK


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
    elif is_open and need.role is Role.KEY:
        whys = [*whys[:1], "the days with fresh legs are needed for the other sessions"]
    elif is_open and need.role is Role.LIFT and trains_through_a_race(week.brief):
        whys = ["the race has taken a day, and the riding needs the rest"]
    elif is_open and need.role is Role.ENDURANCE and stand_in_rides(week.brief):
        whys = ["in an easy week, your commutes stand in for the rest"]
    elif is_open:
        whys.append("sessions that are lost or called off are not made up")
    return "; ".join(whys) or "the other days are taken, or have no time"


def _method(week: Lineup) -> Iterator[str]:
    """What cannot be done of the coach's method, beyond what the days allow."""
    situation, target = week.diary.situation, week.brief.target
    method, planned = situation.method, len(target.key_rides)
    wanted = method.key_rides if method.key_rides is not None else bool(left_out(method))
    yield from filter(None, [contradiction(method)])
    if target.block_week and planned < wanted and not week.diary.camp_days:
        why = "the zones that it leaves open are too few, or too hard for your fitness so far"
        if planned == target.rides:
            why = f"you ride {planned} times a week"
        yield f"Your method has room for {planned} of {wanted:d} key rides: {why}."
    yield from situation.method_problems[:_MOST_PROBLEMS]
    if (more := len(situation.method_problems) - _MOST_PROBLEMS) > 0:
        yield f"{more} more of your coach's workouts are left out."


def _circumstances(diary: Diary) -> Iterator[str]:
    situation, monday = diary.situation, diary.monday
    if situation.profile.cycling and not has_history(situation):
        if any(plan.role is Role.KEY and plan.date < situation.today for plan in situation.plans):
            yield (
                "No rides are known, so load and key rides hold. To progress, "
                "connect intervals.icu or report rides with `microcycle log`."
            )
        elif situation.profile.starting_ctl is None and not last_week_before(situation, monday):
            yield "No rides are known yet, so it starts gently. Set starting_ctl if you are fitter."
    yield from _guessed_pulse(diary)
    rested = zip(diary.days, diary.project(()), strict=True)
    low = next((day for day, state in rested if state.form <= day.form_floor), None)
    if low and any(one.source is not KnownFrom.OURS for one in low.fixed) and not low.has_race:
        yield f"Your own training takes form below the floor on {low.label}, so little is added."
    if diary.camp_days:
        if (camp := diary.camp_days[0].stated.away) and camp.minutes is None:
            yield f"{camp.name} has only your usual time. Set its `minutes` for longer days."
        floor = diary.camp_days[0].form_floor
        yield f"In a camp, CTL may rise by {diary.max_ramp:g} a week and form fall to {floor:g}."
    for race in (one.race for one in diary.fixed if one.race):
        if race.priority is Priority.B:
            yield f"The days before {race.name} on {day_label(race.date)} are a short taper."
    yield from _injuries(diary)


def _guessed_pulse(diary: Diary) -> Iterator[str]:
    """In the first week of a rider who goes by heart rate, and has no threshold for it."""
    situation = diary.situation
    by_pulse = any(situation.venue_on(day.date)[1] is Mode.HR for day in diary.days)
    is_first = situation.profile.cycling and not last_week_before(situation, diary.monday)
    if by_pulse and is_first and not situation.profile.thresholds.lthr:
        lthr, has_maximum = situation.model.lthr, situation.profile.thresholds.max_hr
        bpm = lthr.low if situation.is_beginner and has_maximum else lthr.value
        yield (
            "Targets are shares of LTHR, the heart rate that you could hold for an hour: perhaps "
            f"{bpm:.0f} bpm. Until you know yours, go by breath: full "
            "sentences on easy rides, and short ones at tempo."
        )


def _injuries(diary: Diary) -> Iterator[str]:
    situation = diary.situation
    areas = {area for day in diary.ahead for area in situation.tender_areas(day.date)}
    if not areas and (healed := situation.tender_areas(diary.monday - _NEWLY_HEALED)):
        yield f"Your injury ({_named(healed)}) is newly healed. Stop anything that brings it back."
    if areas:
        yield f"Training works around your injury ({_named(areas)}). Stop anything that hurts."
        raced = (one.name for one in diary.fixed if one.race and situation.tender_areas(one.date))
        for name in dict.fromkeys(raced):
            yield f"Ride {name} only if you are cleared to race."
        if situation.profile.cycling and has_a_hurt_leg(diary):
            yield "Spin light gears at 85 to 95 rpm, stay seated, and keep off steep hills."
        runs = {one.name for one in diary.fixed if one.sport is Discipline.RUN}
        if runs and has_a_hurt_leg(diary):
            yield f"Walk in place of {' and '.join(sorted(runs))}, unless you are cleared to run."


def _named(areas: Iterable[BodyArea]) -> str:
    return ", ".join(sorted(area.replace("_", " ") for area in areas))
