"""The gym, a spin or a race does not take the days that a rider's few hours depend on."""

from engine.cycling.composer.dose import work_seconds
from engine.cycling.zones import Zone
from engine.planning.forecast import forecast
from engine.training.dates import DAY, WEEK
from engine.training.session import Role
from tests.planning.athletes import MON, SAT, SUN, athlete, notes, planned, with_role

FOUR_DAYS = {"tue": 90, "thu": 90, "sat": 210, "sun": 150}
ONE_LONG_DAY = {"wed": 180, "thu": 60, "fri": 75, "sat": 60}
RACER = {
    "availability": {"tue": 90, "wed": 75, "thu": 90, "fri": 45, "sat": 180, "sun": 120},
    "starting_ctl": 65,
    "cycling": {"rides_per_week": 5, "level": "advanced", "goal": "racing"},
    "strength": {"days_per_week": 1},
}


def recovery_week(**profile):
    weeks = forecast(athlete(cycling={"loading_weeks": 2}, **profile), MON, 3)
    return list(weeks)[-1]


def test_light_lifting_does_not_take_both_weekdays_of_an_easy_week():
    week = recovery_week(availability=FOUR_DAYS)
    assert [bool(plan.gym) for plan in week.sessions if plan.date.weekday() < 5].count(True) == 1


def test_nor_the_only_long_day_although_it_is_a_preferred_one():
    gym = {"days_per_week": 1, "preferred_days": ["wed"]}
    assert recovery_week(availability=ONE_LONG_DAY, strength=gym).sessions[0].ride


def test_a_fresh_rider_on_few_hours_rides_endurance_between_two_days_of_work():
    week = planned(athlete(availability=ONE_LONG_DAY, strength={"days_per_week": 1}))
    assert with_role(week, Role.ENDURANCE)
    assert not with_role(week, Role.RECOVERY)


def test_a_recovery_week_has_real_rides_beside_a_club_ride_that_fills_it():
    club = {"name": "Club", "days": ["sun"], "minutes": 150, "effort": "hard"}
    week = recovery_week(availability={"tue": 60, "thu": 60, "sat": 90, "sun": 150}, weekly=[club])
    assert sum(plan.tss for plan in week.sessions if plan.ride) >= 55


def test_the_day_after_a_race_is_easy_where_the_week_keeps_its_load_without_tempo():
    crit = {"type": "criterium", "priority": "C", "minutes": 50}
    races = [crit | {"date": SAT + n * WEEK} for n in range(1, 9)]
    usual, *raced = forecast(athlete(events=races, **RACER), MON, 4)
    for week in raced:
        assert week.sessions[-1].ride.zone is Zone.ENDURANCE
        assert week.ride_tss >= 0.85 * usual.ride_tss


def test_race_week_blames_the_race_for_having_no_gym():
    week = planned(athlete(availability=FOUR_DAYS, events=[{"name": "Fondo", "date": SUN}]))
    assert "No gym this week: lifting stops for the last 8 days before Fondo." in notes(week)


def test_a_run_that_shares_a_short_day_says_what_gives_way():
    run = {"name": "Jog", "days": ["wed", "fri"], "sport": "run", "minutes": 45, "effort": "easy"}
    said = notes(planned(athlete(weekly=[run])))
    assert "is on top of Jog. If you have only 60 minutes for both, do only the first" in said


def test_the_gym_is_cut_to_what_a_run_leaves_if_that_is_twenty_minutes():
    run = {"name": "Jog", "days": ["wed", "fri"], "sport": "run", "minutes": 40, "effort": "easy"}
    week = planned(athlete(weekly=[run]))
    shared = [plan for plan in week.plans if plan.gym and f"{plan.date:%a}" in ("Wed", "Fri")]
    assert shared
    assert all(plan.minutes <= 20 for plan in shared)
    assert "on top of Jog" not in notes(week)


def test_before_an_all_day_event_three_rides_keep_both_long_days():
    race = {"date": SUN + 3 * WEEK, "type": "gran_fondo", "minutes": 480, "aim": "compete"}
    hours = {"tue": 90, "wed": 60, "thu": 90, "fri": 60, "sat": 240, "sun": 180}
    rider = athlete(
        availability=hours, starting_ctl=58, cycling={"rides_per_week": 3}, events=[race]
    )
    rides = [plan for plan in planned(rider).plans if plan.ride]
    assert [plan.date.weekday() for plan in rides] == [1, 5, 6]


def test_a_key_ride_that_a_trip_cut_short_does_not_set_its_progression_back():
    trip = {"first_day": MON + WEEK, "until": SAT + WEEK - DAY, "minutes": 40}
    rider = athlete(availability=FOUR_DAYS, starting_ctl=55, strength=None, away=[trip])
    keys = (plan.ride for week in forecast(rider, MON, 3) for plan in week.sessions)
    first, cut, after = (work_seconds(r) for r in keys if r.zone is Zone.SWEET_SPOT)
    assert cut < first < after


def test_a_club_ride_and_two_gym_days_leave_every_loading_week_a_key_ride():
    club = {"name": "Club", "days": ["sat"], "minutes": 180, "effort": "hard"}
    race = {"date": SUN + 12 * WEEK, "type": "gravel", "minutes": 360, "aim": "finish"}
    rider = athlete(availability=FOUR_DAYS, starting_ctl=38, weekly=[club], events=[race])
    weeks = [week for week in forecast(rider, MON, 6) if week.notes[0].startswith("Loading")]
    assert len(weeks) >= 4
    assert all(week.key_rides for week in weeks)


def test_a_beginner_has_two_rides_with_work_however_often_they_ride():
    race = {"date": SUN + 8 * WEEK, "type": "gran_fondo", "minutes": 180, "aim": "compete"}
    cycling = {"level": "beginner", "rides_per_week": 5}
    rider = athlete(starting_ctl=32, strength=None, cycling=cycling, events=[race])
    worked = [sum(not p.ride.zone.is_easy for p in w.sessions) for w in forecast(rider, MON, 7)]
    assert max(worked) == 2


def test_a_hurt_leg_is_no_time_for_their_own_run():
    run = {"name": "Jog", "days": ["mon"], "sport": "run", "minutes": 40}
    said = [notes(planned(athlete(weekly=[run], injuries=[{"area": a}]))) for a in ("hip", "wrist")]
    assert ["Walk in place of Jog" in one for one in said] == [True, False]
