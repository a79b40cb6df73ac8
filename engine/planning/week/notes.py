"""A week's notes. Load that it lacks is put down to the constraints that bound."""

from collections.abc import Iterator, Sequence
from operator import itemgetter

from engine.athlete.vocabulary import Discipline, Priority
from engine.planning.diary import Diary, DiaryDay
from engine.planning.fitness import ctl_left, weekly_tss
from engine.planning.gym_season import mainly_lifts
from engine.planning.method.zones import contradiction, left_out
from engine.planning.race_room import room_for
from engine.planning.season.block_outlook import BlockOutlook
from engine.planning.season.events import hours_label
from engine.planning.season.outlook import is_mostly_lost
from engine.planning.week.circumstances import circumstances, first_hard_efforts, unchecked_ftp
from engine.planning.week.constraints import Force, Objection
from engine.planning.week.day_constraints import forbidden
from engine.planning.week.gym_notes import (
    on_balance,
    on_eating,
    on_form,
    on_supervision,
    weekly_volume,
)
from engine.planning.week.lineup import Lineup, Option
from engine.planning.week.needs import Need, days_ridden
from engine.planning.week.own_notes import own_session_notes
from engine.planning.week.race_plan import race_plans
from engine.planning.week.record import FixedSession, Limit
from engine.planning.week.shortfalls import shortfalls
from engine.planning.week.spins import is_too_near
from engine.training.dates import DAY, WEEK, day_label
from engine.training.session import Role

_LIMITS: dict[str, Limit] = {"form_floor": "form", "ramp_limit": "ramp", "ride_length": "long_ride"}
_HOURS = "your hours are the limit"
_A_BLOCK = 5 * WEEK
_TIRED = "You start the week tired, so ride no more than is planned."
_BESIDE_THEIRS = "With the taper a week away, the ride beside your long one is kept short."
_MOST_PROBLEMS = 10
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
    if bound and bound.constraint == "week_load":
        return None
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
    rides = days_ridden(week)
    has_gym_day = any(not one.is_ride and one.date not in rides for one in week.ours)
    is_apart = has_gym_day and not week.diary.situation.profile.two_a_day
    if not is_apart:
        return False
    minutes = {day.date: day.stated.minutes for day in week.diary.days}
    roomiest = max(minutes[one.date] for one in week.ours if one.date not in rides)
    has_more_time = any(roomiest - minutes[date] > _SPARE_MINUTES for date in rides)
    return has_more_time or len(rides) < week.brief.target.rides


def week_notes(
    week: Lineup,
    needs: Sequence[Need],
    limit: tuple[Limit, str] | None,
    advised: FixedSession | None,
) -> list[str]:
    diary, target = week.diary, week.brief.target
    notes = [*target.why, *_one_longer_ride(week), *own_session_notes(week)]
    notes += race_plans(diary, advised.date if advised else None)
    if outlook := _outlook(week):
        end = diary.project(week.ours)[-1]
        more = ctl_left(advised.tss, (end.date - advised.date).days) if advised else 0
        notes[1:1] = outlook.said(end.ctl + more)
    if limit and diary.stated_target:
        notes.append(f"It falls short of your calendar's target, because {limit[1]}.")
    elif limit and target.winds_down and limit[1] == target.why_no_longer:
        is_ours = any(one.role is Role.LONG for one in week.ours)
        notes.append(f"{target.why_no_longer.capitalize()}." if is_ours else _BESIDE_THEIRS)
    elif limit and target.block_week:  # an easier week is short by choice
        notes += _under_the_aim(week, *limit)
    elif target.block_week and diary.situation.figures.steps.is_tired(diary.start):
        notes.append(_TIRED)
    lacking = [*shortfalls(week, needs), *weekly_volume(week), *_method(week)]
    topics = first_hard_efforts, on_eating, on_form, on_balance, on_supervision, unchecked_ftp
    advice = [note for topic in topics for note in topic(week)]
    return [*notes, *lacking, *advice, *circumstances(diary)]


def _one_longer_ride(week: Lineup) -> Iterator[str]:
    ride = max(
        (one for one in week.ours if one.is_ride),
        key=lambda one: (one.minutes, one.role is Role.LONG),
        default=None,
    )
    more = week.brief.target.longer_ride_minutes - round(ride.minutes) if ride else 0
    if ride and 0 < more <= ride.minutes:
        morrow = (one for one in week.on[ride.date + DAY] if one.role is Role.ENDURANCE)
        least = week.diary.situation.figures.sizes.shortest_minutes
        has_slack = any(one.minutes - more >= least for one in morrow)
        is_tired = week.diary.situation.figures.steps.is_tired(week.diary.start)
        in_return = " You start tired, so leave out another ride for it." * is_tired
        is_new = week.diary.situation.is_beginner and ride.is_long_with_work
        in_return += " If you do, leave out one of its efforts." * is_new
        yield (
            "One longer ride would help most now. If you can free "
            f"{hours_label(ride.minutes + more)} on {day_label(ride.date)}, add the extra {more} "
            f"minutes at an easy pace, and keep eating."
            f"{' Take them off the next ride.' if has_slack else in_return}"
        )


def _outlook(week: Lineup) -> BlockOutlook | None:
    outlook = week.brief.target.outlook
    has_a_test = any(one.role is Role.TEST for one in (*week.ours, *week.diary.fixed))
    tss = week.tss + week.diary.fixed_tss
    return outlook.after_an_odd_week(tss) if outlook and has_a_test else outlook


def _losses(diary: Diary, day: DiaryDay) -> Iterator[tuple[int, str]]:
    """The minutes of riding that the calendar or the athlete's state takes from a day, and why."""
    minutes = day.stated.minutes
    for race in (one.race for one in day.fixed if one.race):
        if race.priority is not Priority.C:
            yield minutes, f"the days around {race.name} are kept easy"
    for race in day.stated.races:
        most = room_for(diary.situation, race).minutes.get((race.date - day.date).days, minutes)
        if is_too_near(diary.situation, race, day.date):
            most = min(most, diary.situation.figures.sizes.spin_minutes)
        if race.date < diary.monday and most < minutes:
            yield minutes - most, f"the days after {race.name} are kept easy"
    for camp in day.stated.camps:
        to_go, spacing = (camp.first_day - day.date).days, diary.situation.figures.camps
        if 0 < to_go < spacing.before[Role.LONG] and minutes and not diary.camp_days:
            yield minutes, f"the days before {camp.name} are kept easy"
    if day.trip and (lost := diary.lost_to_a_trip(day)):
        yield lost, f"{day.trip.name} takes time from the week"
    if minutes and diary.situation.day_off(day.date):
        yield minutes, f"{day.label} is {day.stated.blocked}"
    elif minutes and (why := forbidden(diary, day, Discipline.RIDE)):
        usual = diary.situation.profile.availability.minutes_on(day.date)
        yield from [(usual, why)] * bool(usual)
    elif day.caution and day.caution.minutes < day.free_minutes:
        lost = day.free_minutes - day.caution.minutes
        yield lost, f"{day.label} is kept easy because {day.caution.reason}"


def _under_the_aim(week: Lineup, limit: Limit, why: str) -> Iterator[str]:
    """A load that the hours never hold is no aim, so it is named only once a block."""
    diary, target, situation = week.diary, week.brief.target, week.diary.situation
    is_tired = diary.situation.figures.steps.is_tired
    if limit == "long_ride" and is_tired(diary.start):
        yield _TIRED
        return
    if limit == "long_ride" and is_tired(diary.project(week.ours)[-1]):
        yield "The week will tire you enough, so ride no more than is planned."
        return
    if limit == "time" and diary.camp_days:  # its easy days are short by choice
        return
    if is_mostly_lost(diary.situation, diary.monday):  # its headline says so
        return
    if limit not in ("time", "long_ride"):
        yield f"Your fitness would bear about {target.tss} TSS, but {why}."
        return
    # A figure would invite riding that the long ride's steps, the gym or age leave no room for.
    invites_more = limit == "long_ride" or mainly_lifts(situation, target.race)
    invites_more |= situation.is_master(diary.monday)
    if target.block_week == 1 and not invites_more:
        could_double = _gym_takes_ride_days(week) and not situation.is_junior(situation.today)
        could_double &= len(days_ridden(week)) < target.rides
        advice = " If you can lift on a riding day, set two_a_day." * could_double
        yield f"Your fitness would bear about {target.tss} TSS a week, but {why}.{advice}"
    elif not situation.has_said(why[1:], diary.monday, _A_BLOCK):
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
