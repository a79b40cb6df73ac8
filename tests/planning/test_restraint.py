"""Weeks in which less is right: easier ones, first ones, and those around a race or a trip."""

from itertools import pairwise

import pytest

from engine.cycling.composer.dose import work_seconds
from engine.planning.rides import loads_the_knee
from engine.training.dates import WEEK
from engine.training.session import Role
from tests.planning.athletes import FRI, MON, SAT, SUN, THU, TUE, WED, lived

FEW_HOURS = {"tue": 60, "thu": 60, "sat": 180}
CLUB_RIDE = {"name": "Club ride", "days": ["sat"], "minutes": 180, "effort": "steady"}
COMMUTE = {"name": "Commute", "days": ["tue", "wed", "thu"], "minutes": 40, "effort": "easy"}


def on_few_hours(weeks, cycling=(), **profile):
    usual = {"availability": FEW_HOURS, "starting_ctl": 36, "strength": None}
    return lived(weeks, cycling={"rides_per_week": 3} | dict(cycling), **usual | profile)


def long_ride(week):
    [ride] = (plan.ride for plan in week.sessions if plan.role is Role.LONG)
    return ride


def rides(week):
    return [plan for plan in week.sessions if plan.ride]


@pytest.mark.parametrize(
    "rider", [{"age": 58}, {"cycling": {"loading_weeks": 2}}, {"cycling": {"level": "beginner"}}]
)
def test_an_easier_week_sheds_its_long_work_for_those_who_need_regular_rest(rider):
    weeks = on_few_hours(8, **rider | {"starting_ctl": 44})
    easier = [week for week in weeks[1:] if "Loading week" not in week.notes[0]]
    assert easier
    for week in easier:
        assert all(plan.ride.zone.is_easy for plan in rides(week) if plan.date.weekday() == 5)


def test_a_beginners_first_long_ride_is_plain():
    first, second = on_few_hours(2, {"level": "beginner"})
    assert long_ride(first).zone.is_easy
    assert not long_ride(second).zone.is_easy


def test_the_long_ride_is_plain_until_a_back_has_healed():
    hurt, well = on_few_hours(2, injuries=[{"area": "lower_back", "until": SUN}])
    assert long_ride(hurt).zone.is_easy
    assert not long_ride(well).zone.is_easy


def test_a_back_that_will_not_heal_soon_is_trained_around():
    [week] = on_few_hours(1, injuries=[{"area": "lower_back"}])
    assert not long_ride(week).zone.is_easy


def test_a_trip_without_a_bike_is_the_rest_that_ends_its_block():
    trip = {"first_day": TUE + 3 * WEEK, "until": SUN + 3 * WEEK, "sports": ["strength"]}
    weeks = lived(5, away=[trip], cycling={"rides_per_week": 4, "loading_weeks": 3})
    assert all(week.phase != "recovery" for week in weeks[:3])
    assert weeks[4].notes[0].startswith("Loading week 1")


def test_a_commute_does_not_cost_the_first_taper_week_its_rides():
    race = {"date": SUN + 3 * WEEK, "type": "gran_fondo", "minutes": 300}
    *_, peak, taper, _ = lived(4, starting_ctl=60, weekly=[COMMUTE], events=[race], strength=None)
    assert taper.phase == "taper"
    assert len(rides(taper)) == len(rides(peak))


def test_a_week_with_a_race_holds_no_rehearsal_of_another():
    goal = {"date": SUN + 4 * WEEK, "type": "time_trial", "minutes": 57}
    club = {"date": SAT + WEEK, "priority": "C", "type": "time_trial", "minutes": 25}
    before, raced = lived(2, starting_ctl=60, events=[club, goal], strength=None)
    assert any("rehearsal" in plan.name for plan in before.sessions)
    assert not any("rehearsal" in plan.name for plan in raced.sessions)


def test_a_recovery_week_with_a_hard_ride_of_their_own_needs_no_touch():
    club = CLUB_RIDE | {"effort": "hard"}
    weeks = on_few_hours(7, weekly=[club], starting_ctl=32, age=58)
    resting = [week for week in weeks if week.phase == "recovery"]
    assert resting
    assert not any("touch" in plan.name for week in resting for plan in week.sessions)


def test_a_week_with_a_race_has_one_heavy_leg_day():
    race = {"date": SUN + WEEK, "priority": "C", "type": "criterium", "minutes": 45}
    hours = dict.fromkeys(("mon", "tue", "wed", "thu", "fri", "sun"), 150)
    rider = {"availability": hours, "two_a_day": True, "strength": {"days_per_week": 2}}
    weeks = lived(2, events=[race], **rider)
    legs = [sum(bool(p.gym and p.gym.heavy_legs) for p in week.sessions) for week in weeks]
    assert legs == [2, 1]


def test_a_long_ride_of_their_own_is_left_out_just_after_a_camp():
    camp = {"name": "Camp", "kind": "camp", "first_day": MON, "until": THU, "minutes": 240}
    [week] = lived(1, starting_ctl=60, weekly=[CLUB_RIDE], away=[camp])
    assert "Skip Club ride on Sat 9 Jan: it is too near Camp." in week.notes


def test_a_weekly_ride_on_a_later_day_of_a_race_is_said_to_be_so():
    race = {"name": "Hilly", "date": FRI, "until": SUN, "priority": "B", "minutes": 120}
    [week] = lived(1, weekly=[CLUB_RIDE], events=[race])
    assert "Skip Club ride on Sat 9 Jan: it is the day of Hilly." in week.notes


def test_new_rides_leave_the_form_floor_a_margin_beside_weekly_sessions():
    hours = {"tue": 120, "wed": 120, "thu": 120, "fri": 60, "sat": 300, "sun": 210}
    rider = {"availability": hours, "cycling": {"rides_per_week": 5, "goal": "long_events"}}
    weeks = lived(11, starting_ctl=68, weekly=[COMMUTE], **rider)
    assert -28 < min(day.form for week in weeks for day in week.fitness) < -22


def keys(weeks):
    return [plan for week in weeks for plan in week.sessions if plan.role is Role.KEY]


def test_steady_work_at_its_ceiling_starts_the_next_block_lower():
    race = {"date": SUN + 18 * WEEK, "minutes": 270, "aim": "finish"}
    ridden = keys(on_few_hours(14, {"mode": "hr"}, age=66, events=[race]))
    ridden = [plan for plan in ridden if "easier week" not in plan.description]
    [at, *_] = (n for n, plan in enumerate(ridden) if "starts lower" in plan.description)
    before, lower, after = (work_seconds(plan.ride) for plan in ridden[at - 1 : at + 2])
    assert lower < before
    assert lower <= after


def test_a_rehearsal_and_a_hard_long_ride_are_hard_days_enough():
    race = {"date": SUN + 7 * WEEK, "type": "time_trial", "minutes": 57}
    hours = {"tue": 90, "wed": 60, "thu": 90, "sat": 150, "sun": 120}
    cycling = {"rides_per_week": 5, "level": "advanced"}
    weeks = lived(
        6, availability=hours, cycling=cycling, starting_ctl=60, events=[race], strength=None
    )
    hard = [[p.name for p in rides(week) if p.ride.zone.is_hard] for week in weeks]
    both = [n for n in hard if n and "rehearsal" in n[0] and "event pace" in n[-1]]
    assert both
    assert {len(names) for names in both} == {2}


def test_no_effort_in_the_aero_position_is_at_low_cadence():
    race = {"date": SUN + 19 * WEEK, "type": "time_trial", "minutes": 57}
    for name in "abcdef":
        ridden = keys(lived(1, id=name, starting_ctl=60, events=[race], strength=None))
        assert ridden
        assert not any(loads_the_knee(plan.ride) for plan in ridden)


def test_a_masters_hurt_knee_gets_light_gears_and_nothing_over_sweet_spot():
    weeks = on_few_hours(6, age=66, injuries=[{"area": "knee"}], starting_ctl=45)
    assert {plan.ride.zone for plan in keys(weeks)} <= {"tempo", "sweet_spot"}
    assert all(any("light gears" in note for note in week.notes) for week in weeks)


def test_a_novice_with_no_event_starts_long_work_low_and_has_no_late_effort():
    hours = {"tue": 45, "thu": 45, "sun": 120}
    weeks = on_few_hours(11, {"level": "beginner"}, availability=hours, starting_ctl=14)
    long_rides = (plan.ride for week in weeks for plan in week.sessions if plan.role is Role.LONG)
    worked = [ride for ride in long_rides if not ride.zone.is_easy]
    assert work_seconds(worked[0]) == 20 * 60
    assert not any("late" in ride.name for ride in worked)


def test_a_week_that_ends_tired_does_not_say_that_more_could_be_borne():
    race = {"date": SAT + 19 * WEEK, "type": "gravel", "minutes": 540}
    hours = {"tue": 75, "wed": 45, "thu": 75, "fri": 45, "sat": 360, "sun": 180}
    weeks = lived(10, availability=hours, starting_ctl=50, events=[race])
    tired = [week for week in weeks if week.fitness[-1].form <= -21]
    assert tired
    assert not any("would bear" in note for week in tired for note in week.notes)


def test_heavy_legs_are_held_back_on_the_day_of_a_test():
    hours = {"tue": 150, "wed": 180, "thu": 150, "fri": 60, "sat": 300, "sun": 240}
    cycling = {"rides_per_week": 6, "level": "elite", "goal": "ftp"}
    rider = {"availability": hours, "cycling": cycling, "two_a_day": True, "strength": {}}
    plans = [plan for week in lived(6, starting_ctl=95, **rider) for plan in week.sessions]
    [test] = (plan for plan in plans if plan.role is Role.TEST)
    [lift] = (plan for plan in plans if plan.gym and plan.date == test.date)
    assert "Held back, because the test is the day's hard work" in lift.description


def test_the_last_long_ride_before_a_taper_has_less_work_than_the_biggest():
    race = {"date": SAT + 19 * WEEK, "type": "gravel", "minutes": 540, "aim": "finish"}
    hours = {"tue": 75, "wed": 45, "thu": 75, "fri": 45, "sat": 360, "sun": 180}
    *_, biggest, last = lived(18, availability=hours, starting_ctl=50, events=[race])
    assert work_seconds(long_ride(last)) < 0.8 * work_seconds(long_ride(biggest))
    assert work_seconds(long_ride(biggest)) <= 75 * 60


def test_a_lifter_with_a_small_base_keeps_one_of_two_rides_easy_on_few_hours_too():
    hours = dict.fromkeys(("mon", "tue", "wed", "thu", "fri", "sun"), 60) | {"sat": 120}
    gym = {"days_per_week": 4, "primary_goal": "hypertrophy"}
    rider = {"availability": hours, "strength": gym, "starting_ctl": 19}
    weeks = on_few_hours(13, {"rides_per_week": 2}, **rider)
    assert weeks[-1].fitness[0].ctl > 21
    assert all(any(plan.ride.zone.is_easy for plan in rides(week)) for week in weeks)


def test_a_strong_rider_has_tempo_late_in_one_long_ride_of_a_base_block():
    hours = {"tue": 150, "wed": 180, "thu": 150, "fri": 60, "sat": 300, "sun": 240}
    cycling = {"rides_per_week": 6, "level": "elite", "goal": "racing"}
    weeks = lived(3, availability=hours, cycling=cycling, two_a_day=True, starting_ctl=95)
    assert [long_ride(week).zone for week in weeks] == ["endurance", "tempo", "endurance"]


def test_an_injury_is_still_named_for_three_weeks_after_it_has_healed():
    weeks = lived(5, injuries=[{"area": "knee", "until": SUN}])
    said = [any("newly healed" in note for note in week.notes) for week in weeks]
    assert said == [False, True, True, True, False]


@pytest.mark.parametrize(
    ("goal", "age", "said"),
    [("hypertrophy", 30, 1), ("weight_loss", 30, 1), ("weight_loss", 15, 0), ("strength", 30, 0)],
)
def test_food_is_spoken_of_once_to_an_adult_whose_goal_needs_it(goal, age, said):
    weeks = lived(2, age=age, strength={"primary_goal": goal})
    assert [sum("protein" in note for note in week.notes) for week in weeks] == [said, 0]


def test_someone_who_can_finish_is_told_how_and_not_to_aim_lower():
    race = {"date": SUN + 3 * WEEK, "minutes": 345, "aim": "finish"}
    [said] = (note for note in on_few_hours(1, events=[race])[0].notes if "too few" in note)
    assert said.endswith("Plan a short stop every hour or so.")
    assert "aim lower" not in said


def test_a_step_after_an_easier_week_is_counted_from_the_last_full_dose():
    race = {"date": SUN + 14 * WEEK, "type": "gran_fondo", "minutes": 240, "aim": "compete"}
    weeks = on_few_hours(14, events=[race], starting_ctl=48, availability=FEW_HOURS)
    after = [b for a, b in pairwise(weeks) if "easier" in a.notes[0] and "Loading" in b.notes[0]]
    said = [plan.description for week in after for plan in week.sessions if plan.role is Role.LONG]
    before = [plan for week in weeks[: weeks.index(after[-1])] for plan in week.sessions]
    most = max(work_seconds(plan.ride) for plan in before if plan.name.startswith("Long ride"))
    assert f"your earlier {most // 60} minutes" in said[-1]


def test_a_key_ride_does_not_take_the_long_rides_day():
    hours = {"tue": 60, "wed": 60, "thu": 60, "fri": 45, "sat": 120, "sun": 90}
    crit = {"date": WED, "priority": "C", "type": "criterium", "minutes": 45}
    goal = {"date": SAT + 11 * WEEK, "type": "gravel", "minutes": 400}
    [week] = lived(1, availability=hours, events=[crit, goal], strength=None)
    assert max(rides(week), key=lambda plan: plan.minutes).role is Role.LONG
