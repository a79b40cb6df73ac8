"""Each rule refuses a week built by hand to break it, and names itself."""

import pytest

from engine.athlete.vocabulary import Priority
from engine.planning.checker import check_week
from engine.planning.diary import diary_of
from engine.training.dates import DAY, days_between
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
    WEEKDAYS,
    athlete,
    entry,
    given,
    lift,
    ride,
    wellness,
    workout,
)

ROOMY = athlete(availability=PLENTY, starting_ctl=70)


def broken(situation, *sessions):
    return {v.rule for v in check_week(diary_of(situation, MON), sessions)}


def test_a_sound_week_passes():
    week = ride(TUE, "threshold"), lift(WED), ride(FRI, "vo2max"), ride(SAT, minutes=180)
    assert broken(ROOMY, *week) == set()


def test_no_day_exceeds_its_minutes():
    assert broken(athlete(), ride(TUE, minutes=75)) == set()
    assert broken(athlete(), ride(TUE, minutes=80)) == {"day_minutes"}
    assert broken(athlete(two_a_day=True), ride(TUE, minutes=45), lift(TUE)) == {"day_minutes"}


def test_one_session_a_day_unless_two_are_allowed():
    assert broken(ROOMY, ride(TUE), lift(TUE)) == {"one_session_a_day"}
    assert broken(athlete(availability=PLENTY, two_a_day=True), ride(TUE), lift(TUE)) == set()


def test_a_week_keeps_a_rest_day():
    week = [ride(day, minutes=30) for day in days_between(MON, SUN)]
    assert broken(ROOMY, *week) == {"rest_day"}
    assert broken(ROOMY, *week[1:]) == set()


@pytest.mark.parametrize("kind", ["holiday", "sick", "injured", "race", "own_workout"])
def test_nothing_goes_on_a_day_that_the_calendar_takes(kind):
    assert "blocked_day" in broken(given(ROOMY, entries=[entry(kind, WED)]), ride(WED))


def test_a_holiday_that_began_earlier_still_blocks():
    away = given(ROOMY, entries=[entry("holiday", MON - 40 * DAY, TUE)])
    assert broken(away, ride(TUE)) == {"blocked_day"}
    assert broken(away, ride(WED)) == set()


def test_hard_rides_are_never_on_consecutive_days():
    assert broken(ROOMY, ride(TUE, "sweet_spot"), ride(WED, "vo2max")) == {"hard_days_apart"}
    assert broken(ROOMY, ride(TUE, "tempo"), ride(WED, "vo2max")) == set()


@pytest.mark.parametrize(("fixed", "added"), [(EVE, MON), (SUN + DAY, SUN)])
def test_nor_across_week_boundaries(fixed, added):
    situation = given(ROOMY, plans=[ride(fixed, "threshold")])
    assert broken(situation, ride(added, "threshold")) == {"hard_days_apart"}


def test_an_unplanned_hard_ride_counts():
    group_ride = workout(EVE, duration_s=5400, tss=90, zone_s={"vo2max": 420})
    assert broken(given(ROOMY, workouts=[group_ride]), ride(MON, "vo2max")) == {"hard_days_apart"}


def test_no_hard_ride_the_day_after_a_race():
    raced = given(ROOMY, entries=[entry("race", EVE, priority="C")])
    assert broken(raced, ride(MON, "threshold")) == {"hard_days_apart"}


def test_three_hard_rides_a_week_and_two_for_beginners():
    hard = [ride(day, "sweet_spot") for day in (MON, WED, FRI, SUN)]
    assert broken(ROOMY, *hard[:3]) == set()
    assert broken(ROOMY, *hard) == {"hard_rides_a_week"}
    beginner = athlete(availability=PLENTY, cycling={"level": "beginner"})
    assert broken(beginner, *hard[:3]) == {"hard_rides_a_week"}


def test_no_heavy_legs_before_a_hard_ride_or_a_race():
    assert broken(ROOMY, lift(WED), ride(THU, "threshold")) == {"fresh_legs_for_hard_rides"}
    assert broken(ROOMY, lift(WED, spare_legs=True), ride(THU, "threshold")) == set()
    racing = given(ROOMY, entries=[entry("race", SUN + DAY)])
    assert broken(racing, lift(SUN)) == {"fresh_legs_for_hard_rides"}


def test_no_heavy_legs_on_consecutive_days():
    assert broken(ROOMY, lift(WED), lift(THU)) == {"heavy_legs_apart"}


def test_nor_before_long_tempo_or_a_ride_of_four_hours():
    assert broken(ROOMY, lift(FRI), ride(SAT, minutes=240)) == {"fresh_legs_for_hard_rides"}
    assert broken(ROOMY, lift(FRI), ride(SAT, "tempo", 120)) == {"fresh_legs_for_hard_rides"}
    assert broken(ROOMY, lift(FRI), ride(SAT, minutes=180)) == set()


def test_no_hard_ride_after_a_run_that_tired_the_legs():
    run = workout(EVE, sport="other", activity_type="Run", duration_s=9000, tss=100)
    assert broken(given(ROOMY, workouts=[run]), ride(MON, "vo2max")) == {
        "fresh_legs_for_hard_rides"
    }


def test_from_55_two_demanding_days_in_a_row_are_the_most():
    week = ride(THU, "threshold"), lift(FRI), ride(SAT, minutes=180)
    master = athlete(availability=PLENTY, starting_ctl=70, birth_year=1964)
    assert (broken(master, *week), broken(ROOMY, *week)) == ({"demanding_days_in_a_row"}, set())


@pytest.mark.parametrize("session", [ride(THU, "vo2max", 75), lift(THU)], ids=["ride", "lift"])
def test_the_72_hours_before_an_a_or_b_race_are_for_fresh_legs(session):
    found = [
        broken(given(ROOMY, entries=[entry("race", SUN, priority=p)]), session) for p in Priority
    ]
    assert found == [{"fresh_for_races"}, {"fresh_for_races"}, set()]


def test_a_trip_allows_only_its_own_sports_and_minutes():
    trip = {"first_day": MON, "until": WED, "minutes": 45, "sports": ["strength"]}
    away = athlete(away=[trip])
    assert broken(away, lift(MON)) == set()
    assert broken(away, ride(TUE)) == {"allowed_sport", "day_minutes"}


def test_a_camp_has_limits_of_its_own_and_rest_around_it():
    camp = {"kind": "camp", "first_day": WED, "until": SAT, "minutes": 400}
    away = athlete(availability=PLENTY, starting_ctl=60, away=[camp])
    assert broken(away, *(ride(day, minutes=240) for day in (WED, THU, FRI, SAT))) == set()
    too_much = broken(away, *(ride(day, minutes=360) for day in (WED, THU, FRI, SAT)))
    assert too_much == {"ramp_limit", "form_floor"}
    assert broken(away, ride(TUE, "threshold")) == broken(away, lift(SUN)) == {"rest_around_camps"}


def test_background_takes_neither_the_day_nor_its_minutes_nor_the_rest():
    commuter = athlete(weekly=[{"days": WEEKDAYS, "minutes": 30, "effort": "easy"}])
    assert broken(commuter, *(ride(day, minutes=60) for day in days_between(TUE, SUN))) == set()


def test_a_races_load_is_not_counted_toward_the_ramp():
    racing = athlete(starting_ctl=40, events=[{"date": SUN, "minutes": 600}])
    assert broken(racing, ride(TUE, minutes=75), ride(WED)) == set()


def test_ctl_rises_no_faster_than_the_limit():
    week = [ride(day, minutes=150) for day in (MON, WED, FRI, SUN)]
    assert broken(athlete(availability=PLENTY, starting_ctl=20), *week) == {"ramp_limit"}
    assert broken(ROOMY, *week) == set()


def test_the_athletes_own_load_counts_toward_the_ramp():
    own = [entry("own_workout", day, sport="ride", tss=170) for day in (MON, WED, FRI)]
    situation = given(athlete(availability=PLENTY), entries=own)
    assert broken(situation) == set()
    assert "ramp_limit" in broken(situation, ride(SUN, minutes=90))


def test_form_stays_above_the_floor():
    tired = given(athlete(MON, availability=PLENTY), wellness=[wellness(EVE, ctl=60, atl=91)])
    assert broken(tired, ride(MON, minutes=150)) == {"form_floor"}
    assert broken(tired, ride(WED, minutes=150)) == set()


def test_rules_bind_only_what_is_added():
    spent = given(athlete(MON, availability=PLENTY), wellness=[wellness(EVE, ctl=50, atl=110)])
    assert broken(spent) == set()
    assert broken(spent, ride(MON, "recovery", 30, role=Role.RECOVERY)) == set()
    assert broken(spent, ride(MON)) == {"form_floor"}
