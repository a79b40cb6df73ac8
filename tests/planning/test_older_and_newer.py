"""Riders for whom a guess or a first week could do harm: the old, the new and the hurt."""

import pytest

from engine.cycling.composer.dose import work_seconds
from engine.planning.forecast import forecast
from engine.training.dates import WEEK
from engine.training.session import Role
from tests.planning.athletes import FRI, MON, SUN, athlete

RETIRED = {
    "age": 70,
    "thresholds": {},
    "starting_ctl": None,
    "availability": {"mon": 30, "tue": 45, "thu": 30, "sat": 75},
    "cycling": {"rides_per_week": 2, "mode": "hr", "level": "beginner"},
    "strength": {"fitness_level": "beginner", "preferred_workout_duration": 30},
}


def lived(weeks, **profile):
    return list(forecast(athlete(**RETIRED | profile), MON, weeks))


def worked(week):
    return [plan.ride for plan in week.sessions if plan.ride and not plan.ride.zone.is_easy]


def lifts(plan):
    return [athlete().catalogue.get(one.exercise_id) for one in plan.gym.lifting]


@pytest.mark.parametrize(
    ("rider", "bpm"),
    [({}, 138), ({"age": 25}, 160), ({"age": 36, "thresholds": {"max_hr": 186}}, 162)],
)
def test_a_guessed_threshold_heart_rate_falls_with_age_and_is_low_for_a_beginner(rider, bpm):
    assert f"perhaps {bpm} bpm" in " ".join(lived(1, **rider)[0].notes)


def test_an_older_beginner_starts_easy_and_is_cautioned_before_any_work():
    weeks = lived(11)
    assert [len(worked(week)) for week in weeks] == [0] * 3 + [1] * 8
    assert {ride.zone for week in weeks for ride in worked(week)} == {"tempo"}
    assert "ask a doctor" in " ".join(weeks[3].notes)


def test_no_press_puts_an_older_lifters_head_down():
    weeks = lived(4, strength=RETIRED["strength"] | {"available_equipment": []})
    names = {one.name for week in weeks for p in week.sessions if p.gym for one in lifts(p)}
    assert any("Push-Up" in name for name in names)
    assert not any("Pike" in name for name in names)


def test_a_beginners_short_day_has_a_squat_a_hinge_a_press_and_a_pull():
    gym = {"days_per_week": 1, "fitness_level": "beginner", "preferred_workout_duration": 40}
    [week] = lived(1, age=36, strength=gym, availability={"tue": 45, "thu": 45, "sat": 90})
    [day] = (plan for plan in week.sessions if plan.gym)
    wanted = {"squat", "hinge", "horizontal_push", "horizontal_pull"}
    assert wanted <= {one.pattern for one in lifts(day)}


def test_a_bad_back_gets_trunk_work():
    [week] = lived(1, age=57, injuries=[{"area": "lower_back"}])
    assert any(one.pattern == "core" for p in week.sessions if p.gym for one in lifts(p))


def test_an_event_of_several_days_is_spoken_of_by_the_day_and_once():
    tour = {"name": "Tour", "date": FRI + WEEK, "until": SUN + WEEK, "distance_km": 390}
    rider = athlete(events=[tour | {"aim": "finish"}], injuries=[{"area": "lower_back"}])
    said = " ".join(note for week in forecast(rider, MON, 2) for note in week.notes)
    assert " a day, " in said
    assert "g each day, so plan" in said
    assert said.count("cleared to race") == 1


def test_a_senior_who_rides_for_health_has_half_an_hour_of_plain_tempo_at_most():
    days = {"wed": 60, "fri": 60, "sun": 120}
    cycling = {"rides_per_week": 3, "level": "intermediate", "goal": "general_fitness"}
    weeks = lived(11, age=68, starting_ctl=30, availability=days, cycling=cycling, strength=None)
    long_rides = [p.ride for week in weeks for p in week.sessions if p.role is Role.LONG]
    assert max(work_seconds(ride) for ride in long_rides if not ride.zone.is_easy) == 30 * 60
    assert not any("late" in ride.name for ride in long_rides)


def test_a_master_with_two_free_days_keeps_both_gym_days_in_a_recovery_week():
    days = {"mon": 45, "wed": 150, "thu": 45, "fri": 60, "sun": 120}
    cycling, strength = {"rides_per_week": 3}, {"days_per_week": 2}
    weeks = lived(3, age=68, starting_ctl=30, availability=days, cycling=cycling, strength=strength)
    assert [plan.gym.effort for plan in weeks[2].sessions if plan.gym] == ["light", "light"]
