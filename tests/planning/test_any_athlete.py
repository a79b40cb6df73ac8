"""Whoever the athlete is, their weeks obey the rules, as checked here without the checker."""

import math
from collections import Counter
from itertools import groupby

from hypothesis import Phase, settings
from hypothesis import given as for_any
from hypothesis import strategies as st

from engine.athlete.vocabulary import BodyArea, Discipline, Exertion, Level, Mode, RidingGoal
from engine.training.dates import DAY, WEEK, days_between
from tests.planning.athletes import (
    EVE,
    MON,
    WEEKDAYS,
    athlete,
    do_as_planned,
    entry,
    given,
    notes,
    planned,
    wellness,
    workout,
)

FORTNIGHT = days_between(MON, MON + 13 * DAY)
DAYS = st.sampled_from(FORTNIGHT)
MINUTES = st.sampled_from([0, 15, 20, 25, 30, 45, 47, 60, 75, 90, 120, 180, 360, 900])
SOME_WEEKDAYS = st.lists(st.sampled_from(WEEKDAYS), min_size=1, max_size=3, unique=True)
WEEKLY = st.fixed_dictionaries(
    {
        "days": SOME_WEEKDAYS,
        "sport": st.sampled_from([Discipline.RIDE, *Discipline]),
        "minutes": st.sampled_from([10, 40, 60, 90, 240]),
        "effort": st.sampled_from(Exertion),
    }
)
TRIPS = st.builds(
    lambda first, days, **fields: {"first_day": first, "until": first + days * DAY} | fields,
    DAYS,
    st.integers(0, 8),
    kind=st.sampled_from(["camp", "travel"]),
    minutes=st.none() | MINUTES,
    sports=st.sampled_from([None, None, ["ride"], ["strength"], ["run"]]),
    equipment=st.sampled_from([None, [], ["dumbbell"]]),
)
PROFILES = st.fixed_dictionaries(
    {
        "birth_year": st.sampled_from([None, 1995, 1960]),
        "availability": st.fixed_dictionaries(dict.fromkeys(WEEKDAYS, MINUTES)),
        "two_a_day": st.booleans(),
        "weekly": st.lists(WEEKLY, max_size=2),
        "away": st.lists(TRIPS, max_size=1),
        "cycling": st.fixed_dictionaries(
            {
                "rides_per_week": st.integers(0, 8),
                "level": st.sampled_from(Level),
                "mode": st.sampled_from(Mode),
                "goal": st.sampled_from(RidingGoal),
                "indoor": st.booleans() | SOME_WEEKDAYS,
                "outdoor_mode": st.none() | st.sampled_from(Mode),
            }
        ),
        "strength": st.none()
        | st.fixed_dictionaries(
            {"days_per_week": st.integers(0, 7), "preferred_workout_duration": st.integers(20, 90)}
        ),
        "injuries": st.lists(
            st.fixed_dictionaries({"area": st.sampled_from(BodyArea)}), max_size=1
        ),
        "events": st.lists(
            st.fixed_dictionaries(
                {"date": DAYS, "priority": st.sampled_from("ABC"), "minutes": MINUTES}
            ),
            max_size=2,
        ),
    }
)
DAYS_OFF = st.lists(st.builds(entry, st.sampled_from(["holiday", "sick"]), DAYS), max_size=2)
SURPRISES = st.builds(
    lambda minutes, per_minute, kind: (
        {"duration_s": 60 * minutes, "tss": minutes * per_minute} | kind
    ),
    st.sampled_from([15, 50, 120, 300]),
    st.sampled_from([0.5, 1.4]),
    st.sampled_from([{}, {"sport": "other", "activity_type": "Run"}, {"sport": "strength"}]),
)


@settings(max_examples=60, phases=[Phase.generate])  # shrinking a season takes minutes
@for_any(
    PROFILES, DAYS_OFF, st.integers(1, 120), st.integers(-25, 20), st.integers(1, 5), SURPRISES
)
def test_two_weeks_obey_every_rule(profile, days_off, ctl, form, days_lived, surprise):
    atl = max(0, ctl - form)
    start = given(
        athlete(MON, starting_ctl=None, **profile),
        entries=days_off,
        wellness=[wellness(EVE, ctl=ctl, atl=atl)],
    )
    season = planned(start, weeks=2)
    assert_days_are_respected(season, days_off)
    assert_the_legs_are_spared(season)
    assert_the_load_is_bearable(season, ctl, atl)
    assert planned(season, weeks=2).plans == season.plans

    today = MON + days_lived * DAY
    lived = do_as_planned(season, today)
    assert planned(lived, nightly=True).plans == lived.plans
    mended = planned(given(lived, workouts=[workout(today - DAY, **surprise)]), nightly=True)
    assert {plan.id for plan in mended.plans} <= {plan.id for plan in lived.plans}
    assert planned(mended, nightly=True).plans == mended.plans


def theirs(season):
    return [one for week in season.weeks for one in week.fixed]


def assert_days_are_respected(season, days_off):
    plans, profile = season.plans, season.profile
    taking = [*plans, *(one for one in theirs(season) if not one.background)]
    assert len({plan.id for plan in plans}) == len(plans)
    for plan in plans:
        trip = next((trip for trip in profile.away if trip.covers(plan.date)), None)
        on_the_day = [one for one in taking if one.date == plan.date]
        usual = profile.availability.minutes_on(plan.date)
        assert all(race.date != plan.date for race in profile.events)
        assert all(e.date != plan.date or (trip and e.kind == "holiday") for e in days_off)
        assert len(on_the_day) <= 1 + profile.two_a_day
        assert sum(one.minutes for one in on_the_day) <= ((trip and trip.minutes) or usual)
        assert not trip or trip.sports is None or plan.sport in trip.sports
        if plan.ride and not (trip and trip.kind == "camp"):
            assert plan.indoor == profile.cycling.is_indoor(plan.date)
            assert plan.ride.mode is profile.cycling.mode_on(plan.date)
        assert not plan.ride or plan.indoor or not any(step.ramp for step in plan.ride.steps)
    for monday in (MON, MON + WEEK):
        week = set(days_between(monday, monday + 6 * DAY))
        by_them = {one.date for one in theirs(season) if not one.background}
        assert week - {one.date for one in taking} or week <= by_them
        rides = {one.date for one in taking if one.sport == "ride"} & week
        if len(rides) < profile.cycling.rides_per_week:
            assert f"of {profile.cycling.rides_per_week} rides: " in notes(season, monday)


def assert_the_legs_are_spared(season):
    plans, profile = season.plans, season.profile
    hard = {plan.date for plan in plans if plan.ride and plan.ride.zone.is_hard}
    heavy = {plan.date for plan in plans if plan.gym and plan.gym.heavy_legs}
    very_long = {plan.date for plan in plans if plan.minutes >= 240}
    their_hard = {one.date for one in theirs(season) if one.hard}
    assert hard.isdisjoint(day + step for day in hard | their_hard for step in (DAY, -DAY))
    assert heavy.isdisjoint(day - DAY for day in hard | their_hard | heavy | very_long)
    for race in (race for race in profile.events if race.priority != "C"):
        assert heavy.isdisjoint(days_between(race.date - 3 * DAY, race.date))
        assert hard.isdisjoint(days_between(race.date - 2 * DAY, race.date))
    most = 2 if profile.cycling.level is Level.BEGINNER else 3
    for week in (set(FORTNIGHT[:7]), set(FORTNIGHT[7:])):
        assert not week & hard or len(week & (hard | their_hard)) <= most
    if profile.birth_year == 1960:
        ours = hard | heavy | very_long
        for is_demanding, days in groupby(FORTNIGHT, (ours | their_hard).__contains__):
            run = set(days)
            assert not (is_demanding and run & ours and len(run) > 2)


def assert_the_load_is_bearable(season, ctl, atl):
    """Our sessions alone, since the athlete's own may break any limit."""
    has_camp = any(trip.kind == "camp" for trip in season.profile.away)
    ramp, floor = (10, -45) if has_camp else (5, -30)
    ridden, lifted = Counter(), Counter()
    for plan in season.plans:
        (ridden if plan.ride else lifted)[plan.date] += plan.tss
    for week in (FORTNIGHT[:7], FORTNIGHT[7:])[: 1 if theirs(season) else 2]:
        before = ctl
        for day in week:
            ctl += (ridden[day] - ctl) * (1 - math.exp(-1 / 42))
            atl += (ridden[day] + lifted[day] - atl) * (1 - math.exp(-1 / 7))
            assert ctl - atl > floor
        assert ctl - before <= ramp
