"""What a week's usual sessions leave undone, another of them takes on."""

from engine.cycling.kinds import RideKind
from engine.planning.forecast import forecast
from engine.training.dates import DAY, WEEK
from engine.training.session import Role
from tests.planning.athletes import (
    MON,
    PLENTY,
    SAT,
    SUN,
    WED,
    athlete,
    given,
    notes,
    on,
    planned,
    ride,
    wellness,
    with_role,
)

FOUR_DAYS = {"tue": 90, "thu": 90, "sat": 210, "sun": 150}


def crit(day):
    return {"name": "Crit", "date": day, "priority": "C", "minutes": 45}


def test_base_with_no_easy_ride_has_its_high_intensity_in_a_key_ride():
    club = {"name": "Club ride", "days": ["sat"], "minutes": 180}
    rider = athlete(
        availability=FOUR_DAYS, weekly=[club], strength=None, cycling={"rides_per_week": 3}
    )
    assert RideKind.MIXED in [plan.ride.kind for plan in planned(rider).plans]


def test_a_split_with_room_for_one_session_trains_the_legs_each_week():
    rider = athlete(
        availability=FOUR_DAYS, strength={"days_per_week": 4}, cycling={"rides_per_week": 6}
    )
    season = planned(rider, weeks=2)
    for monday in (MON, MON + WEEK):
        (gym,) = with_role(season, Role.LIFT, monday)
        assert gym.gym.focus.works_legs


def test_a_c_race_is_the_key_ride_of_someone_who_rides_twice_a_week():
    week = planned(athlete(events=[crit(WED)], strength=None, cycling={"rides_per_week": 2}))
    assert [(plan.date, plan.role) for plan in week.plans] == [(SAT, Role.LONG)]
    assert not on(week, SAT).ride.zone.is_easy


def test_a_c_race_on_the_only_long_day_is_ridden_on_from():
    hours = {"tue": 60, "thu": 60, "sat": 300}
    racer = {"starting_ctl": 90, "strength": None, "cycling": {"level": "advanced"}}
    week = planned(athlete(availability=hours, events=[crit(SAT)], **racer))
    assert "ride easily for 180 after it" in notes(week)


def test_a_second_gym_session_gives_way_to_riding_in_a_crowded_race_week():
    week = planned(athlete(events=[crit(SAT)], starting_ctl=60, cycling={"rides_per_week": 5}))
    assert len(with_role(week, Role.LIFT)) == 1
    assert sum(bool(plan.ride) for plan in week.plans) == 4


def test_two_long_rides_of_a_build_are_never_both_plain():
    race = {"date": SUN + 11 * WEEK, "type": "gran_fondo", "minutes": 300}
    lesser = {"date": SUN + 2 * WEEK, "priority": "B", "minutes": 180}
    weeks = forecast(athlete(events=[lesser, race], strength=None), MON, 6)
    rides = [p.ride for w in weeks for p in w.sessions if p.role is Role.LONG]
    plain = "".join(".w"[ride.kind is RideKind.EVENT_PACE] for ride in rides)
    assert len(plain) >= 4
    assert ".." not in plain


def test_a_hard_club_ride_takes_the_place_of_the_long_work_and_leaves_a_key_ride():
    club = {"name": "Club ride", "days": ["sat"], "minutes": 180, "effort": "hard"}
    fondo = {"date": SUN + 9 * WEEK, "type": "gran_fondo", "minutes": 180, "aim": "finish"}
    (key,) = with_role(planned(athlete(weekly=[club], events=[fondo])), Role.KEY)
    assert key.ride.zone == "sweet_spot"


def test_a_race_and_a_club_ride_leave_the_gym_one_day():
    club = {"name": "Club ride", "days": ["wed"], "minutes": 180}
    hours = {"wed": 180, "thu": 60, "fri": 75, "sat": 60}
    rider = athlete(
        availability=hours, weekly=[club], events=[crit(SAT)], strength={"days_per_week": 4}
    )
    (gym,) = with_role(planned(rider), Role.LIFT)
    assert gym.gym.focus.works_legs


def test_five_hours_before_a_short_race_hold_tempo_and_no_harder_work():
    race = {"date": SUN + 9 * WEEK, "type": "time_trial", "minutes": 58, "aim": "compete"}
    rider = athlete(availability=PLENTY, starting_ctl=85, events=[race], strength=None)
    went_far = given(rider, plans=[ride(SAT - WEEK, minutes=300, role=Role.LONG)])
    assert on(planned(rider), SAT).ride.zone.is_hard
    assert on(planned(went_far), SAT).ride.kind is RideKind.LONG_TEMPO


def test_base_whose_only_easy_ride_is_a_spin_has_its_high_intensity_in_a_key_ride():
    hours = {"wed": 180, "thu": 60, "fri": 75, "sat": 60}
    rider = athlete(availability=hours, birth_year=1975, strength={"days_per_week": 1})
    rider = given(rider, wellness=[wellness(MON - 2 * DAY, ctl=45, atl=56)])
    rides = [plan.ride for plan in planned(rider).plans if plan.ride]
    assert [ride.zone.value for ride in rides][1] == "recovery"
    assert rides[2].kind is RideKind.MIXED


def test_with_little_time_every_long_ride_of_a_series_has_work():
    hours = {"mon": 90, "wed": 180, "fri": 75}
    cycling = {"rides_per_week": 3, "loading_weeks": 2}
    races = [crit(WED + n * WEEK) for n in range(5)]
    rider = athlete(availability=hours, cycling=cycling, strength=None, events=races)
    weeks = list(forecast(rider, MON, 5))
    assert any("easier week" in week.notes[0] for week in weeks)
    long_rides = [plan for week in weeks for plan in week.sessions if plan.role is Role.LONG]
    assert [plan.ride.zone.value for plan in long_rides] == ["tempo"] * 5
