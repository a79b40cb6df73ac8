"""The long ride gets a rider as near to a far event as their days allow."""

import pytest

from engine.planning.season.events import event_of
from engine.training.dates import DAY, WEEK
from tests.planning.athletes import MON, SAT, athlete, lived, said

CENTURY = {"name": "Century", "date": SAT + 16 * WEEK, "type": "gran_fondo", "minutes": 450}
METRIC = {"name": "Metric", "date": SAT + 12 * WEEK, "priority": "C", "minutes": 270}


def longest(week):
    return max(plan.minutes for plan in week.sessions if plan.ride)


@pytest.fixture(scope="module")
def first_century():
    return lived(
        15,
        starting_ctl=12,
        availability={"tue": 60, "thu": 60, "sat": 300},
        cycling={"rides_per_week": 3, "level": "beginner", "goal": "long_events"},
        strength=None,
        events=[METRIC | {"aim": "finish"}, CENTURY],
    )


def test_a_long_ride_that_is_behind_takes_two_steps_but_not_before_two_hours(first_century):
    most, steps = 60, []
    for week in first_century[:12]:
        steps.append((most, longest(week) - most))
        most = max(most, longest(week))
    assert max(step for before, step in steps if before < 120) == 15
    assert max(step for _, step in steps) == 30


def test_a_lesser_event_that_is_ridden_to_finish_counts_as_a_long_ride(first_century):
    assert longest(first_century[14]) >= 240


def test_an_event_that_states_no_climbing_is_taken_to_roll_and_says_so():
    def event(**climbing):
        rider = athlete(events=[{"date": SAT, "type": "gran_fondo", "distance_km": 160} | climbing])
        return event_of(rider, rider.races[0])

    flat, unstated = event(climbing_m=0), event()
    assert flat.minutes < unstated.minutes < event(climbing_m=2500).minutes
    assert ["rolling" in one.assumed[0] for one in (flat, unstated)] == [False, True]


@pytest.mark.parametrize(("day_minutes", "counted"), [(180, []), (210, [30])])
def test_what_is_added_to_a_club_ride_is_counted_where_its_day_has_the_time(day_minutes, counted):
    club = {"name": "Club", "days": ["sun"], "minutes": 180, "effort": "steady"}
    days = {"tue": 60, "thu": 60, "sun": day_minutes}
    near = CENTURY | {"date": SAT + 6 * WEEK}
    [week] = lived(1, availability=days, strength=None, weekly=[club], events=[near])
    assert [one.minutes for one in week.fixed if one.name == "Easy riding after Club"] == counted
    assert ("add 30 easy minutes if you can" in said(week)) is not bool(counted)


def test_the_week_before_a_monday_camp_keeps_a_saturday_ride_and_blames_no_lack_of_hours():
    camp = {"name": "Camp", "kind": "camp", "first_day": MON + WEEK, "until": SAT + WEEK - DAY}
    [week] = lived(1, away=[camp], cycling={"rides_per_week": 4, "loading_weeks": 3})
    assert [plan.minutes for plan in week.sessions if plan.date == SAT] == [120]
    assert "hours are the limit" not in said(week)


@pytest.fixture(scope="module")
def all_day_gravel():
    race = {"date": SAT + 19 * WEEK, "type": "gravel", "minutes": 540}
    days = {"tue": 75, "wed": 60, "thu": 75, "fri": 60, "sat": 360, "sun": 180}
    strength = {"days_per_week": 2, "primary_goal": "strength", "fitness_level": "intermediate"}
    return lived(18, starting_ctl=50, availability=days, strength=strength, events=[race])


def test_a_tired_rider_has_less_intensity_once_the_biggest_ride_is_done(all_day_gravel):
    [key] = (plan for plan in all_day_gravel[-1].sessions if plan.role == "key")
    assert "steps back" in key.description
    assert "has left you tired" in key.description


def test_a_riders_leg_lifts_gain_no_weight_in_a_week_that_starts_tired(all_day_gravel):
    tired = [week for week in all_day_gravel if week.fitness[0].form <= -21]
    sets = [one for week in tired for p in week.sessions if p.gym for one in p.gym.lifting]
    cues = [one.cue for one in sets if "squat" in one.exercise_id and one.cue]
    assert cues
    assert not any(cue.startswith(("Heavier", "One small step heavier")) for cue in cues)
