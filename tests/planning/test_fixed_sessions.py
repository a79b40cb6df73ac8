"""What the athlete does anyway is training, and our sessions fill what is missing."""

from dataclasses import replace

import pytest

from engine.athlete.profile import Thresholds
from engine.intervals import wire
from engine.intervals.entries import entry_of
from engine.planning.diary import diary_of
from engine.planning.week.review import review_week
from engine.training.dates import DAY, WEEK, days_between
from engine.training.session import Role
from tests.planning.athletes import (
    EVE,
    FRI,
    MON,
    PLENTY,
    SAT,
    SUN,
    THU,
    TUE,
    WED,
    athlete,
    changed_days,
    club_week,
    do_as_planned,
    entry,
    given,
    night,
    notes,
    on,
    planned,
    ride_tss,
    with_role,
    workout,
)

CLUB = {"name": "Club ride", "days": ["sat"], "minutes": 180, "effort": "hard", "tss": 195}
LEAGUE = {"name": "League", "days": ["tue"], "minutes": 60, "effort": "race"}
COMMUTE = {"name": "Commute", "days": ["mon", "tue", "wed", "thu", "fri"], "effort": "easy"}
HOURS = {"tue": 75, "wed": 60, "thu": 90, "fri": 60, "sat": 180, "sun": 180}


def clubman(*weekly, **profile):
    return athlete(**{"starting_ctl": 60, "availability": HOURS, "weekly": weekly} | profile)


def event(day, category="WORKOUT", days=1, **fields):
    span = {"start_date_local": f"{day}T00:00", "end_date_local": f"{day + days * DAY}T00:00"}
    made = wire.Event(id=day.toordinal(), category=category, **span, **fields)
    return entry_of(made, Thresholds(ftp=250))


def expected(situation, day):
    return diary_of(situation, MON).day(day).stated.expected


def test_a_hard_club_ride_is_a_key_ride_and_the_long_ride():
    week = planned(clubman(CLUB))
    assert on(week, SAT) is None
    assert (len(with_role(week, Role.KEY)), with_role(week, Role.LONG)) == (1, [])
    assert len([plan for plan in week.plans if plan.ride]) == 3
    assert not on(week, FRI).gym.heavy_legs
    assert "Club ride on Sat 9 Jan needs fresh legs" in on(week, FRI).reasons[1]
    assert 60 < on(week, SUN).minutes <= 120
    assert [(one.name, one.tss) for one in week.week_of(MON).fixed] == [("Club ride", 195)]


def test_a_league_race_and_a_club_ride_are_all_the_intensity_of_a_week():
    assert not with_role(planned(clubman(CLUB, LEAGUE)), Role.KEY)


@pytest.mark.parametrize("tss", [170, 195, 230])
def test_riding_the_club_ride_changes_nothing(tss):
    before = do_as_planned(planned(clubman(CLUB)), SUN)
    rode = given(before, workouts=[workout(SAT, duration_s=11000, tss=tss)])
    assert night(replace(rode, reconciled_on=SUN)).plans == before.plans


def test_a_missed_club_ride_makes_sunday_the_long_ride():
    before = replace(do_as_planned(planned(clubman(CLUB)), SUN), reconciled_on=SUN)
    after = night(before)
    assert changed_days(before, after) == {SUN}
    assert on(after, SUN).role is Role.LONG
    assert on(after, SUN).minutes > on(before, SUN).minutes
    assert after.week_of(MON).fixed[0].missed


def test_a_missed_league_race_gives_its_intensity_to_a_later_ride():
    before = replace(do_as_planned(planned(clubman(CLUB, LEAGUE)), WED), reconciled_on=WED)
    after = night(before)
    assert [plan.date for plan in with_role(after, Role.KEY)] == [THU]
    assert [plan.id for plan in after.plans] == [plan.id for plan in before.plans]


def test_a_club_ride_that_nothing_could_have_recorded_is_not_missed():
    before = replace(planned(clubman(CLUB)), today=SUN)
    assert night(before).plans == before.plans


@pytest.mark.parametrize(
    ("day", "fields"),
    [
        (SAT, {"name": "Saturday bunch", "moving_time": 12600}),
        (SAT, {"name": "club  RIDE"}),
        (SUN, {"name": "Club ride", "moving_time": 10800, "icu_training_load": 190}),
    ],
    ids=["by length", "by name", "moved"],
)
def test_a_calendar_entry_and_its_weekly_twin_count_once(day, fields):
    diary = diary_of(given(clubman(CLUB), entries=[event(day, type="Ride", **fields)]), MON)
    assert [(one.date, one.hard) for one in diary.fixed] == [(day, True)]


@pytest.mark.parametrize(
    ("fields", "hard"),
    [
        ({"description": "- 20m 60%\n- 20m 100%\n- 80m 55%", "icu_training_load": 80}, True),
        ({"description": "- 3h 70%", "moving_time": 10800, "icu_training_load": 200}, False),
        ({"moving_time": 10800, "icu_training_load": 195}, True),
        ({"moving_time": 10800, "icu_training_load": 130}, False),
        ({"moving_time": 10800}, False),
    ],
)
def test_hardness_comes_from_steps_and_else_from_load_and_length(fields, hard):
    situation = given(clubman(), entries=[event(SAT, type="Ride", **fields)])
    assert [one.hard for one in expected(situation, SAT)] == [hard]


@pytest.mark.parametrize("recorded_as", ["Chaingang", "Morning Ride"])
def test_or_else_from_how_that_ride_usually_goes(recorded_as):
    earlier = [workout(SAT - n * WEEK, name=recorded_as, duration_s=7200, tss=150) for n in (2, 1)]
    situation = given(
        clubman(), workouts=earlier, entries=[event(SAT, type="Ride", name="Chaingang")]
    )
    assert [(one.hard, one.minutes, one.tss) for one in expected(situation, SAT)] == [
        (True, 120, 150)
    ]


def test_commutes_take_no_day_and_no_ride_but_their_load_counts():
    plain = planned(athlete(availability=PLENTY))
    commuter = planned(athlete(availability=PLENTY, weekly=[COMMUTE | {"minutes": 30}]))
    assert [(p.date, p.role) for p in commuter.plans] == [(p.date, p.role) for p in plain.plans]
    assert ride_tss(plain) - ride_tss(commuter) == pytest.approx(5 * 18, abs=25)


@pytest.mark.parametrize("size", [{"moving_time": 1500}, {"icu_training_load": 20}])
def test_commutes_on_the_calendar_leave_the_week_its_rides(size):
    commutes = [event(day, type="Ride", **size) for day in days_between(MON, FRI)]
    assert len([p for p in planned(given(athlete(), entries=commutes)).plans if p.ride]) == 4


@pytest.mark.parametrize(
    "done",
    [
        workout(MON, duration_s=1200, tss=12),
        workout(MON, duration_s=1200, tss=27),
        workout(TUE, sport="other", activity_type="Yoga", duration_s=600),
        workout(TUE, sport="unknown"),
    ],
    ids=["a commute on the rest day", "a brisk one", "yoga", "hidden by Strava"],
)
def test_unplanned_background_changes_nothing(done):
    before = given(club_week(athlete()), today=TUE, workouts=[done])
    assert night(before).plans == before.plans


def test_intervals_do_not_follow_a_long_run():
    run = workout(MON, sport="other", activity_type="Run", duration_s=9000, tss=170)
    after = night(given(club_week(athlete(starting_ctl=120)), today=TUE, workouts=[run]))
    assert on(after, TUE) is None or not on(after, TUE).ride.zone.is_hard


def test_a_planned_hard_run_is_given_room_like_heavy_lifting():
    run = event(WED, type="Run", moving_time=3600, icu_training_load=95)
    week = planned(given(athlete(availability=PLENTY), entries=[run]))
    for plan in filter(None, (on(week, TUE), on(week, THU))):
        assert not (plan.gym.heavy_legs if plan.gym else plan.ride.zone.is_hard)


def test_own_lifting_is_one_of_the_weeks_gym_days():
    own = {"name": "Gym class", "days": ["mon"], "sport": "strength", "minutes": 45}
    assert len(with_role(planned(athlete(weekly=[own])), Role.LIFT)) == 1


def test_the_club_ride_gives_way_on_the_eve_of_an_a_race():
    week = planned(clubman(CLUB, events=[{"name": "Fondo", "date": SUN}]))
    assert on(week, SAT).role is Role.OPENERS
    assert "Skip Club ride on Sat 9 Jan" in notes(week)


def test_a_recovery_week_that_their_own_rides_fill_says_so():
    weeks = planned(clubman(CLUB, LEAGUE, COMMUTE), weeks=4)
    said = notes(weeks, MON + 3 * WEEK)
    assert "Club ride on Sat 30 Jan is the recovery week's one bigger day" in said
    assert "on Tue 26 Jan would be a second hard day in a recovery week: skip it" in said
    assert "2 of 4 rides: Commute is enough for Thu 28 Jan" in said


def test_a_longer_race_plans_the_week_again():
    short = planned(clubman(events=[{"date": SAT, "priority": "C", "minutes": 45}]))
    longer = short.profile.but(events=(short.profile.events[0].but(minutes=360),))
    after = planned(replace(short, profile=longer))
    assert on(short, SUN).role is Role.LONG
    assert on(after, SUN) is None or on(after, SUN).minutes <= 60
    assert on(after, TUE).role is on(short, TUE).role is Role.KEY
    assert on(after, WED).name == on(short, WED).name


@pytest.mark.parametrize("today", [EVE, WED])
@pytest.mark.parametrize(
    "edit", [{"weight_kg": 71.0}, {"timezone": "Asia/Tokyo"}, {"birth_year": 1990}]
)
def test_an_edit_that_does_not_matter_moves_nothing(today, edit):
    before = do_as_planned(planned(clubman(CLUB)), today)
    review = review_week(replace(before, profile=before.profile.but(**edit)), MON)
    assert (review.sessions, review.causes) == (before.changeable_in(MON), [])


def test_a_ride_that_loses_its_day_moves_before_it_is_dropped():
    before = planned(athlete(strength=None))
    after = night(given(before, today=MON, entries=[entry("holiday", TUE)]))
    moved = next(plan for plan in after.plans if plan.id == on(before, TUE).id)
    assert (moved.name, moved.date != TUE) == (on(before, TUE).name, True)
    assert moved.reasons[-1] == "Moved from Tue 5 Jan, because Tue 5 Jan is a holiday."
    assert {plan.id for plan in after.plans} == {plan.id for plan in before.plans}


def test_in_a_full_week_the_main_key_ride_moves_and_a_lesser_session_goes():
    before = planned(athlete())
    after = night(given(before, today=MON, entries=[entry("holiday", TUE)]))
    assert on(before, TUE).id in {plan.id for plan in with_role(after, Role.KEY)}
    assert {plan.id for plan in after.plans} < {plan.id for plan in before.plans}


def test_sessions_lost_to_illness_are_not_made_up_and_the_club_ride_gets_a_warning():
    before = planned(clubman(CLUB))
    after = night(given(before, today=TUE, entries=[entry("sick", TUE, WED)]))
    assert on(after, SUN) == on(before, SUN)
    assert "Club ride on Sat 9 Jan comes soon after your illness" in notes(after)


def test_a_limited_holiday_is_a_trip_with_its_own_minutes_and_sports():
    limits = {"max_training_time": 2700, "can_train_sports": ["WeightTraining"]}
    trip = event(MON, "HOLIDAY", 5, name="Lisbon", training_availability="LIMITED", **limits)
    week = planned(given(clubman(LEAGUE), entries=[trip]))
    away = [plan for plan in week.plans if plan.date <= FRI]
    assert [(plan.sport, plan.minutes <= 45) for plan in away] == [("strength", True)] * 2
    assert week.week_of(MON).fixed == ()
    assert "2 of 4 rides: Lisbon allows no riding" in notes(week)


def test_a_holiday_that_says_nothing_more_is_time_off():
    off = event(MON, "HOLIDAY", 7, training_availability="NORMAL", can_train_sports=["Ride"])
    assert planned(given(athlete(), entries=[off])).plans == ()


@pytest.mark.parametrize("tss", [250, 420])
def test_a_weekly_load_target_is_followed(tss):
    target = event(MON, "TARGET", type="Ride", load_target=tss)
    week = planned(given(athlete(availability=PLENTY), entries=[target]))
    assert ride_tss(week) == pytest.approx(tss, rel=0.06)


def test_a_weekly_time_target_is_followed():
    week = planned(
        given(athlete(availability=PLENTY), entries=[event(MON, "TARGET", time_target=21600)])
    )
    assert sum(plan.minutes for plan in week.plans if plan.ride) == pytest.approx(360, abs=15)


def test_a_target_beyond_the_rules_is_followed_as_far_as_they_allow():
    target = event(MON, "TARGET", load_target=1200)
    week = planned(
        given(
            athlete(availability=PLENTY, cycling={"rides_per_week": 6}, strength=None),
            entries=[target],
        )
    )
    assert week.week_of(MON).limited_by in ("form", "ramp")


def test_a_target_for_another_sport_is_not_ours():
    assert event(MON, "TARGET", type="Run", load_target=200) is None


def test_a_short_week_names_what_took_its_time():
    note = {"name": "Run only", "training_availability": "LIMITED", "can_train_sports": ["Run"]}
    week = planned(given(clubman(), entries=[event(SAT, "NOTE", days=2, **note)]))
    assert "but Run only allows no riding, and lost time is not made up" in notes(week)
    week = planned(given(clubman(), entries=[entry("holiday", FRI, SAT)]))
    assert "but Sat 9 Jan is a holiday" in notes(week)


def test_an_easy_day_that_takes_no_time_is_not_blamed_for_a_short_week():
    sunday = workout(EVE, duration_s=9000, tss=130)
    week = planned(given(clubman(starting_ctl=70), workouts=[sunday]))
    assert diary_of(week, MON).day(MON).caution
    assert week.week_of(MON).limited_by == "time"


def test_a_gym_session_stops_sparing_the_legs_for_a_club_ride_that_has_moved():
    before = planned(clubman(CLUB))
    assert "Club ride on Sat 9 Jan" in on(before, FRI).description
    moved = event(SUN, type="Ride", name="Club ride", moving_time=10800, icu_training_load=195)
    after = planned(given(before, entries=[moved]))
    assert on(after, FRI).gym == on(before, FRI).gym
    assert not any("Club ride on Sat 9 Jan" in plan.description for plan in after.plans)
