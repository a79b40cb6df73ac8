"""Which day each session gets."""

from engine.planning.diary import diary_of
from engine.planning.forecast import forecast
from engine.training.dates import DAY, WEEK
from engine.training.session import Role
from tests.planning.athletes import (
    EVE,
    FRI,
    MON,
    SAT,
    SUN,
    WEEKDAYS,
    athlete,
    notes,
    on,
    planned,
    with_role,
)

SHORT_OF_TIME = {"tue": 80, "wed": 70, "thu": 80, "fri": 40, "sat": 170, "sun": 130}


def racer(*events, **profile):
    usual = {
        "starting_ctl": 62,
        "availability": SHORT_OF_TIME,
        "cycling": {"rides_per_week": 5, "level": "advanced", "goal": "racing"},
        "strength": {"days_per_week": 1, "preferred_workout_duration": 40},
    }
    return athlete(events=events, **usual | profile)


def race(date, priority="C", minutes=45):
    fields = {"priority": priority, "minutes": minutes, "type": "criterium"}
    return {"name": "Town race", "date": date} | fields


def test_a_lifters_split_keeps_its_days_through_a_recovery_week():
    lifter = athlete(
        starting_ctl=20,
        availability=dict.fromkeys(WEEKDAYS, 60) | {"sat": 110},
        cycling={"rides_per_week": 2},
        strength={"days_per_week": 4, "primary_goal": "hypertrophy"},
    )
    for week in forecast(lifter, MON, 6):
        days = {f"{plan.date:%a}": plan.gym.focus if plan.gym else "ride" for plan in week.sessions}
        lifts = {"Mon": "lower", "Tue": "upper", "Thu": "lower", "Fri": "upper"}
        assert days == lifts | {"Wed": "ride", "Sat": "ride"}


def test_a_splits_second_lower_and_upper_days_lead_with_other_lifts():
    week = planned(athlete(cycling=None, strength={"days_per_week": 4}))
    mains = {
        next(each.exercise_id for block in plan.gym.blocks for each in block.sets if each.main)
        for plan in week.plans
    }
    assert len(mains) == 4


def test_the_gym_leaves_the_long_days_to_a_rider_who_is_short_of_time():
    for week in forecast(racer(race(SUN + 9 * WEEK, "A")), MON, 2):
        (gym,) = (plan for plan in week.sessions if plan.gym)
        assert gym.gym.heavy_legs
        assert gym.date.weekday() < SAT.weekday()


def test_no_heavy_legs_or_long_ride_just_before_a_race_that_is_trained_through():
    week = planned(racer(race(SUN), race(SUN + 6 * WEEK, "A")))
    (gym,) = with_role(week, Role.LIFT)
    assert gym.gym.heavy_legs
    assert gym.date < FRI
    assert (on(week, SAT).role, on(week, SAT).minutes) == (Role.ENDURANCE, 135)


def test_a_second_key_ride_is_not_squeezed_into_the_shortest_day():
    hours = {"tue": 140, "wed": 170, "thu": 140, "fri": 60, "sat": 280, "sun": 220}
    events = race(EVE, "B", 180), race(SUN + 7 * WEEK, "A")
    week = planned(racer(*events, availability=hours, starting_ctl=85, strength=None))
    keys = with_role(week, Role.KEY)
    assert keys
    assert all(plan.minutes >= 75 for plan in keys)


def test_a_short_race_on_a_long_day_is_ridden_around_and_the_hours_are_not_blamed():
    said = notes(planned(racer(race(SAT))))
    assert "Take 60 to 70 g of carbohydrate" in said
    assert "Sat 9 Jan, warm up for 30 minutes, race, and ride easily for 90 after it" in said
    assert "your hours are the limit" not in said
    assert "and ride easily" not in notes(planned(racer(race(FRI))))


def test_no_easy_ride_is_longer_than_the_long_ride():
    fondo = {"name": "Fondo", "date": SUN + 8 * WEEK, "type": "gran_fondo", "minutes": 240}
    season = planned(racer(fondo), weeks=3)
    for monday in (MON + n * WEEK for n in range(3)):
        for long_ride in with_role(season, Role.LONG, monday):
            assert long_ride.minutes == max(p.minutes for p in season.plans_in(monday) if p.ride)
    assert sum(plan.role is Role.LONG for plan in season.plans) >= 2


def test_no_lifting_comes_within_two_days_of_a_b_race():
    week = planned(racer(race(EVE, "B", 200), strength={"preferred_days": ["tue"]}))
    assert min(plan.date for plan in with_role(week, Role.LIFT)) >= EVE + 3 * DAY


def test_work_that_is_not_in_the_longest_ride_says_why():
    climb = race(SUN + 9 * WEEK, "A", minutes=10) | {"type": "hill_climb"}
    (long_ride,) = with_role(planned(racer(climb)), Role.LONG)
    assert long_ride.date == SUN
    assert "Saturday's ride is longer, but follows heavy lifting" in long_ride.description


def test_the_season_counts_the_riding_that_is_advised_after_a_race():
    week, later = forecast(racer(race(SAT)), MON, 2)
    (advised,) = (one for one in week.fixed if one.name == "Easy riding after Town race")
    rides = [plan for plan in week.sessions if plan.ride]
    assert (advised.date, advised.minutes) == (SAT, 90)
    assert week.ride_tss == sum(one.tss for one in (*rides, *week.fixed))
    assert later.fitness[0] == week.fitness[-1]
    unadvised = diary_of(planned(racer(race(SAT))), MON, ()).project(())[-1]
    assert week.fitness[-1].ctl > unadvised.ctl + 1
