"""Situations and sessions for the planner's tests."""

import datetime as dt
from dataclasses import replace

from engine.athlete.profile import Profile
from engine.cycling.composer.compose import compose
from engine.cycling.request import RideRequest
from engine.cycling.zones import Zone
from engine.planning.forecast import forecast
from engine.planning.situation import Situation
from engine.planning.week.review import review_week
from engine.strength.exercises.built_in import built_in_catalogue
from engine.strength.generator.generate import generate
from engine.strength.request import GymRequest
from engine.training.calendar import CalendarEntry, Wellness
from engine.training.dates import DAY, WEEK, days_between
from engine.training.describing import planned_gym, planned_ride
from engine.training.session import Role, Status, new_plan_id
from engine.training.workout import Workout

MON = dt.date(2027, 1, 4)
TUE, WED, THU, FRI, SAT, SUN = (MON + n * DAY for n in range(1, 7))
EVE = MON - DAY
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
PLENTY = dict.fromkeys(WEEKDAYS, 150) | {"sat": 300, "sun": 240}
USUAL = {
    "id": "rider",
    "thresholds": {"ftp": 250, "lthr": 165, "max_hr": 185, "resting_hr": 50},
    "starting_ctl": 45,
    "availability": {"tue": 75, "wed": 60, "thu": 75, "fri": 60, "sat": 180, "sun": 120},
    "cycling": {"rides_per_week": 4},
    "strength": {"days_per_week": 2, "preferred_days": ["wed", "fri"]},
}


def athlete(today=EVE, **profile):
    return Situation(Profile(**USUAL | profile), today, built_in_catalogue())


def given(situation, **records):
    """The situation with more records, or on another day."""
    today = records.pop("today", situation.today)
    more = {name: (*getattr(situation, name), *added) for name, added in records.items()}
    return replace(situation, today=today, **more)


def planned(situation, monday=MON, weeks=1, **options):
    for week in range(weeks):
        review = review_week(situation, monday + week * WEEK, **options)
        situation = situation.with_week(review.week, review.sessions)
    return situation


def lived(weeks, **profile):
    """A season in which everything is done as planned."""
    return list(forecast(athlete(**profile), MON, weeks))


def sessions(weeks, role):
    return [plan for week in weeks for plan in week.sessions if plan.role is role]


def said(week):
    return " ".join(week.notes)


def night(situation):
    """The situation after the nightly review, which a second review leaves alone."""
    after = planned(situation, nightly=True)
    assert planned(after, nightly=True).plans == after.plans
    return after


def changed_days(before, after):
    return {plan.date for plan in set(before.plans) ^ set(after.plans)}


def notes(situation, monday=MON):
    return " ".join(situation.week_of(monday).notes)


def ride(day, zone="endurance", minutes=60, **fields):
    made = compose(RideRequest(zone=Zone(zone), minutes=minutes))
    role = Role.KEY if made.zone.is_hard else Role.ENDURANCE
    thresholds = Profile(**USUAL).thresholds
    return planned_ride(f"{day}-{zone}-{minutes}", day, made, thresholds, **{"role": role} | fields)


def lift(day, spare_legs=False, **fields):
    request = GymRequest(date=day, minutes=45, spare_legs=spare_legs)
    session = generate(request, built_in_catalogue())
    return planned_gym(f"{day}-lift", day, session, "metric", role=Role.LIFT, **fields)


def stored(situation, *sessions, monday=MON):
    """The situation with a hand-built week. The planner supplies only the week's record."""
    athlete_id = situation.profile.id
    named = [one.but(id=new_plan_id(athlete_id, one.date, one.sport)) for one in sessions]
    return situation.with_week(review_week(situation, monday).week, named)


def club_week(situation, monday=MON):
    """Two key rides, two gym sessions and a long weekend, within the rules for `USUAL`."""
    _, tue, wed, thu, fri, sat, sun = days_between(monday, monday + 6 * DAY)
    return stored(
        situation,
        ride(tue, "threshold", 70),
        lift(wed, spare_legs=True),
        ride(thu, "sweet_spot", 70),
        lift(fri),
        ride(sat, minutes=150, role=Role.LONG),
        ride(sun, minutes=90),
        monday=monday,
    )


def entry(kind, day, last_day=None, **fields):
    return CalendarEntry(id=f"{kind}{day}", kind=kind, date=day, last_day=last_day or day, **fields)


def wellness(day, **fields):
    return Wellness(id=str(day), date=day, **fields)


def workout(day, **fields):
    return Workout(**{"id": f"done-{day}", "date": day, "sport": "ride"} | fields)


def settle(situation, plan, status=Status.COMPLETED, day=None, **done):
    """The situation once a plan has an outcome, with its workout when it was done."""
    plans = tuple(one.but(status=status) if one.id == plan.id else one for one in situation.plans)
    situation = replace(situation, plans=plans)
    if not status.is_done:
        return situation
    fields = {"sport": plan.sport.value, "duration_s": plan.duration_s, "tss": plan.tss} | done
    return given(
        situation, workouts=[workout(day or plan.date, id=plan.id, plan_id=plan.id, **fields)]
    )


def do_as_planned(situation, until):
    """Every session before `until` is done, and that day has come."""
    for plan in situation.plans:
        if plan.date < until and plan.status.is_open:
            situation = settle(situation, plan)
    return replace(situation, today=until)


def with_role(situation, role, monday=MON):
    return [plan for plan in situation.plans_in(monday) if plan.role is role]


def on(situation, day):
    return next((plan for plan in situation.plans if plan.date == day), None)


def ride_tss(situation, monday=MON):
    return sum(plan.tss for plan in situation.plans_in(monday) if plan.ride)
