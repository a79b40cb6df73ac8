"""Whoever the athlete is, their weeks obey the rules, as checked here without the checker."""

import math
from collections import Counter

from hypothesis import Phase, settings
from hypothesis import given as for_any
from hypothesis import strategies as st

from engine.athlete.vocabulary import BodyArea, Level, Mode, RidingGoal
from engine.training.dates import DAY, WEEK, days_between
from tests.planning.athletes import EVE, MON, WEEKDAYS, athlete, entry, given, planned, wellness

DAYS = st.sampled_from(days_between(MON, MON + 13 * DAY))
MINUTES = st.sampled_from([0, 15, 20, 25, 30, 45, 47, 60, 75, 90, 120, 180, 360, 900])
PROFILES = st.fixed_dictionaries(
    {
        "availability": st.fixed_dictionaries(dict.fromkeys(WEEKDAYS, MINUTES)),
        "two_a_day": st.booleans(),
        "cycling": st.fixed_dictionaries(
            {
                "rides_per_week": st.integers(0, 8),
                "level": st.sampled_from(Level),
                "mode": st.sampled_from(Mode),
                "goal": st.sampled_from(RidingGoal),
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
            st.fixed_dictionaries({"date": DAYS, "priority": st.sampled_from("ABC")}), max_size=2
        ),
    }
)
DAYS_OFF = st.lists(st.builds(entry, st.sampled_from(["holiday", "sick"]), DAYS), max_size=2)


@settings(max_examples=100, phases=[Phase.generate])  # shrinking a season takes minutes
@for_any(PROFILES, DAYS_OFF, st.integers(1, 120), st.integers(-25, 20))
def test_two_weeks_obey_every_rule(profile, days_off, ctl, form):
    atl = max(0, ctl - form)
    start = given(
        athlete(MON, starting_ctl=None, **profile),
        entries=days_off,
        wellness=[wellness(EVE, ctl=ctl, atl=atl)],
    )
    season = planned(start, weeks=2)
    plans, profile = season.plans, season.profile
    races = {race.date for race in profile.events}
    hard = {plan.date for plan in plans if plan.ride and plan.ride.zone.is_hard}
    heavy = {plan.date for plan in plans if plan.gym and plan.gym.heavy_legs}
    sessions = Counter(plan.date for plan in plans)

    assert len({plan.id for plan in plans}) == len(plans)
    assert sessions.keys().isdisjoint(races | {one.date for one in days_off})
    assert max(sessions.values(), default=0) <= 1 + profile.two_a_day
    for day in sessions:
        used_s = sum(plan.duration_s for plan in plans if plan.date == day)
        assert used_s <= 60 * profile.availability.minutes_on(day)
    assert hard.isdisjoint(day + DAY for day in hard | races)
    assert heavy.isdisjoint(day - DAY for day in hard | races | heavy)
    for monday in (MON, MON + WEEK):
        week = set(days_between(monday, monday + 6 * DAY))
        assert week - sessions.keys() - races
        assert len(week & hard) <= (2 if profile.cycling.level is Level.BEGINNER else 3)
        before = ctl
        for day in sorted(week):
            today = [plan for plan in plans if plan.date == day]
            ctl += (sum(p.tss for p in today if p.ride) - ctl) * (1 - math.exp(-1 / 42))
            atl += (sum(p.tss for p in today) - atl) * (1 - math.exp(-1 / 7))
            assert ctl - atl > -30
        assert ctl - before <= 5
    assert planned(season, weeks=2).plans == plans
