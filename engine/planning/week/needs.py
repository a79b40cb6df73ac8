"""The sessions that a week still lacks, once what is fixed, done or missed has been counted."""

import datetime as dt
from dataclasses import dataclass

from engine.athlete.vocabulary import Discipline, Priority
from engine.cycling.zones import Zone
from engine.planning import lifts
from engine.planning.diary import Diary
from engine.planning.expected import spared_for_a_camp
from engine.planning.race_room import is_short_b_race, is_very_long
from engine.planning.season.events import event_of
from engine.planning.summary import SessionSummary
from engine.planning.week.key_zones import key_zones
from engine.planning.week.lineup import Brief, Lineup
from engine.planning.week.precedence import (
    FEW_RIDES,
    FEWEST_RIDES,
    rehearses_stages,
    trains_through_a_race,
)
from engine.planning.week.record import Phase
from engine.strength.request import Effort
from engine.training.dates import DAY, WEEK
from engine.training.session import Role, Session, Sport

_FAR_LONGER_MINUTES = 60
_MENDED_FIRST = (Role.OPENERS, Role.KEY, Role.LONG, Role.LIFT)


@dataclass(frozen=True, slots=True)
class Need:
    """A key or long ride that fits nowhere may still be an easy one."""

    role: Role
    zone: Zone | None = None
    rank: int = 0
    works_legs: bool = False
    is_owed: bool = False
    """A gym session or a key ride that is worth more than all else, as the week has none."""
    is_scarce: bool = False
    """An easy ride without which a rider's week would have under three."""
    is_plain: bool = False
    """A long ride that holds no work, whatever the week asks for."""
    date: dt.date | None = None
    """Its only day, if it has one."""
    stored: Session | None = None
    """When mending, the session that it is."""


def needs_of(brief: Brief) -> list[Need]:
    """The most important first."""
    if brief.mending:
        ranked = sorted(brief.stored, key=_importance)
        return [_need_for(plan, ranked[:index]) for index, plan in enumerate(ranked)]
    pinned = [*_openers(brief), *_camp_rides(brief)]
    rides, gym = _rides(brief, len(pinned)), _lifts(brief)
    main = [need for need in rides if need.role is not Role.ENDURANCE]
    if brief.diary.situation.profile.two_a_day:  # lifting may share a day, so it is fitted in last
        return [*pinned, *rides, *gym]
    return [*pinned, *main[:2], *gym[:1], *main[2:], *gym[1:], *rides[len(main) :]]


def ride_days(diary: Diary) -> set[dt.date]:
    """The days with a ride that counts toward `rides_per_week`, apart from ours to plan."""
    return {one.date for one in diary.fixed if one.is_ride and not one.background}


def days_ridden(week: Lineup) -> set[dt.date]:
    """The same, with ours."""
    return ride_days(week.diary) | {one.date for one in week.ours if one.is_ride}


def commute_days(diary: Diary) -> set[dt.date]:
    return {one.date for one in diary.fixed if one.is_ride and one.background}


def stand_in_rides(brief: Brief) -> int:
    """Commutes are short, so two days of them stand in for a ride."""
    return (len(commute_days(brief.diary)) + 1) // 2 * commutes_stand_in(brief)


def commutes_stand_in(brief: Brief) -> bool:
    """For easy rides, in a week that needs neither their load nor a taper's frequency."""
    target = brief.target
    is_first_taper = target.phase is Phase.TAPER and target.long_ride
    keeps_its_rides = target.block_week or target.keeps_its_hours or is_first_taper
    return not (keeps_its_rides or trains_through_a_race(brief))


def _importance(plan: Session) -> tuple[int, dt.date]:
    """The search may have no room left for what comes last, so that must be what matters least."""
    role = Role.KEY if plan.role is Role.TEST else plan.role
    return _MENDED_FIRST.index(role) if role in _MENDED_FIRST else len(_MENDED_FIRST), plan.date


def _need_for(plan: Session, earlier: list[Session]) -> Need:
    role = plan.role or (Role.LIFT if plan.sport is Sport.STRENGTH else Role.ENDURANCE)
    return Need(
        role,
        zone=plan.ride.zone if plan.ride and role.is_key else None,
        rank=sum(other.role is role for other in earlier),
        works_legs=bool(plan.gym and plan.gym.heavy_legs),
        stored=plan,
    )


def _openers(brief: Brief) -> list[Need]:
    """On the eve of an A or B race, or the day before that when the eve has no time."""
    diary, situation = brief.diary, brief.diary.situation
    days = set()
    for race in situation.races if brief.target.rides else ():
        eve = race.date - DAY
        is_due = race.priority is not Priority.C and 0 <= (eve - diary.monday).days <= 7
        if is_due and event_of(situation, race).is_ridden:
            has_time = situation.minutes_on(eve) >= situation.figures.sizes.shortest_minutes
            days.add(eve if has_time else eve - DAY)
    return [
        Need(Role.OPENERS, date=day.date)
        for day in diary.ahead
        if day.date in days and not day.has_race
    ]


def _camp_rides(brief: Brief) -> list[Need]:
    """A long ride each day, with easy days spread so that no run of them is too long.

    There is work on the second day, and on the first after each easy one.
    """
    situation, needs = brief.diary.situation, []
    legs = situation.figures.legs
    is_master = situation.is_master(brief.diary.monday)
    most = legs.masters_days_in_a_row if is_master else legs.days_in_a_row
    for day in brief.diary.ahead if brief.target.rides else ():
        if day.is_camp and (camp := day.stated.away):
            length = (camp.last_day - camp.first_day).days + 1
            runs = length // (most + 1) + 1
            easy = {(length + 1) * n // runs - 1 for n in range(1, runs)}
            nth = (day.date - camp.first_day).days
            role = Role.RECOVERY if nth in easy else Role.LONG
            has_work = nth == 1 or nth - 1 in easy
            needs.append(Need(role, is_plain=not has_work, date=day.date))
    return needs


def _rides(brief: Brief, pinned: int) -> list[Need]:
    diary, target, gone = brief.diary, brief.target, _gone(brief, Sport.RIDE)
    spent = _rides_spent(brief, gone, pinned)
    count = _rides_at_home(brief) if diary.camp_days else max(0, target.rides - spent)
    count = max(0, count - (target.rides > FEW_RIDES and _has_raced_all_day(diary)))
    long_ride = [Need(Role.LONG)] * _lacks_long_ride(brief)
    keys = [Need(Role.KEY, zone, rank) for rank, zone in enumerate(key_zones(brief, gone))]
    if trains_through_a_race(brief) and not diary.lived and _needs_its_hours(brief, count):
        keys = []  # the race is the intensity
    if rehearses_stages(brief):
        keys = keys[: max(0, count - len(long_ride) - 1)]  # so that a second long day has a ride
    main = 0 if any(one.is_key for one in diary.fixed) else 1
    wanted = [*keys[:main], *long_ride, *keys[main:]]
    rides_lead = target.rides > target.lifts and not diary.situation.lifts_for_muscle
    scarce = FEW_RIDES - spent - len(wanted) if rides_lead else 0
    easy = [Need(Role.ENDURANCE, rank=rank, is_scarce=rank < scarce) for rank in range(count)]
    rides_daily = len(commute_days(diary)) > target.rides  # so openers may be the second of ours
    least = min(count, max(len(wanted), FEWEST_RIDES - len(_openers(brief)) * rides_daily))
    return [*wanted, *easy][: max(least, count - stand_in_rides(brief))]


def _has_raced_all_day(diary: Diary) -> bool:
    """The week after it has a day more of rest, in place of a third spin."""
    race = lifts.race_just_ridden(diary.situation, diary.monday)
    return race is not None and is_very_long(diary.situation, race)


def _rides_spent(brief: Brief, gone: list[Session], pinned: int) -> int:
    """The week's races count as one ride, and a ride that was missed or lost is not added back."""
    diary, target = brief.diary, brief.target
    raced = {one.date for one in diary.fixed if one.race}
    missed = {
        one.date for day in diary.days for one in day.missed if one.is_ride and not one.background
    }
    is_short = any(is_short_b_race(diary.situation, one.race) for one in diary.fixed if one.race)
    has_enough = diary.situation.is_beginner and ride_days(diary) - raced
    is_sparse = target.rides <= FEW_RIDES and not has_enough
    if raced and (target.phase is Phase.TAPER or is_short) and is_sparse:
        pinned = 0  # or the race and its openers would leave the other days empty
    days = ride_days(diary) | missed | {plan.date for plan in gone}
    return len(days - raced) + bool(raced) + pinned


def _rides_at_home(brief: Brief) -> int:
    """What is left of the usual number, in the days that a camp does not take."""
    diary = brief.diary
    ridden = {date for date in ride_days(diary) if not diary.day(date).is_camp}
    ridden |= {day.date for day in diary.days if spared_for_a_camp(diary.situation, day.date)}
    return max(0, round(brief.target.rides * (7 - len(diary.camp_days)) / 7) - len(ridden))


def _needs_its_hours(brief: Brief, rides: int) -> bool:
    """Whether a key ride would be the only ride, or cost one of two long days its length."""
    first, second, *_ = sorted(brief.diary.days, key=lambda day: -day.free_minutes)
    figures = brief.diary.situation.figures
    is_cut = abs(first.date - second.date) == DAY and first.free_minutes > second.free_minutes
    least = figures.sizes.key_before_long_minutes if is_cut else figures.hardness.long_minutes
    usable = min(second.free_minutes, brief.target.longest_other_minutes)
    return rides == 1 or (rides == 2 and usable >= least)


def _gone(brief: Brief, sport: Sport) -> list[Session]:
    """Missed, called off, or about to be lost to illness."""
    diary, situation = brief.diary, brief.diary.situation
    least = situation.figures.sizes.least_gym_minutes_when_unready

    def is_lost(plan: Session) -> bool:
        caution = diary.day(plan.date).caution
        return situation.is_ill(plan.date) or bool(plan.gym and caution and caution.minutes < least)

    return [
        plan
        for plan in situation.plans_in(diary.monday)
        if plan.sport is sport
        if plan.status.is_called_off or (plan in brief.stored and is_lost(plan))
    ]


def counts_as_the_long_ride(brief: Brief, fixed: SessionSummary) -> bool:
    """It does not if ours has the time to take over, and is to hold work or be far longer."""
    hardness = brief.diary.situation.figures.hardness
    work = brief.target.long_work
    is_longest = fixed.is_tiring(hardness) and fixed.minutes > brief.longest_day and not fixed.race
    is_long = fixed.is_long(hardness) or (is_longest and not (work and work.zone.is_hard))
    is_wanted = work or brief.longest_ride >= fixed.minutes + _FAR_LONGER_MINUTES
    return is_long and not (is_wanted and fixed.can_be_outridden(brief.longest_ride, hardness))


def _lacks_long_ride(brief: Brief) -> bool:
    diary = brief.diary
    offered = [
        plan
        for plan in diary.situation.plans_in(diary.monday)
        if plan.role is Role.LONG and (plan not in brief.stored or diary.day(plan.date).caution)
    ]
    is_ridden = any(counts_as_the_long_ride(brief, one) for one in diary.fixed)
    return brief.target.long_ride and not (offered or is_ridden or diary.camp_days)


def _lifts(brief: Brief) -> list[Need]:
    diary, situation = brief.diary, brief.diary.situation
    done = {o.date for o in diary.fixed if o.sport is Discipline.STRENGTH and not o.background}
    count = brief.target.lifts - len(done | {plan.date for plan in _gone(brief, Sport.STRENGTH)})
    first = first_turn(diary)
    return [
        Need(
            Role.LIFT,
            rank=rank,
            works_legs=brief.target.effort is not Effort.LIGHT
            and lifts.slot_at(situation, first + rank)[1].focus.works_legs,
        )
        for rank in range(count)
    ]


def first_turn(diary: Diary) -> int:
    """Where the lifting rotation stands after the week's sessions that can no longer change."""
    situation, monday = diary.situation, diary.monday
    settled = lifts.turns_before(situation, monday, monday + WEEK, settled=True)
    return lifts.rotation_on(situation, monday) + settled
