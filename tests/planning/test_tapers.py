"""A taper is as deep as the fatigue that it has to shed, and holds nothing new."""

import pytest

from engine.planning.forecast import forecast
from engine.training.dates import DAY, WEEK
from engine.training.session import Role
from tests.planning.athletes import MON, PLENTY, SAT, SUN, athlete, lived

HOURS = {"tue": 90, "wed": 60, "thu": 90, "sat": 150, "sun": 120}


def season(type_, minutes, **profile):
    race = {"name": "The race", "date": SUN + 8 * WEEK, "type": type_, "minutes": minutes}
    usual = {"availability": HOURS, "starting_ctl": 60, "strength": None}
    cycling = {"rides_per_week": 5, "level": "advanced", "goal": "racing"}
    return list(forecast(athlete(**usual | profile, cycling=cycling, events=[race]), MON, 9))


def keys(week):
    return [plan for plan in week.sessions if plan.role is Role.KEY]


def test_a_rider_with_little_fatigue_keeps_more_of_the_first_taper_week():
    fresh, tired = season("time_trial", 58), season("time_trial", 58, availability=PLENTY)
    assert fresh[6].fitness[-1].form > -12 > tired[6].fitness[-1].form
    assert 0.68 <= fresh[7].ride_tss / fresh[6].ride_tss <= 0.8
    assert tired[7].ride_tss / tired[6].ride_tss < 0.68
    assert all(5 <= weeks[8].fitness[6].form <= 25 for weeks in (fresh, tired))


@pytest.mark.parametrize(("type_", "minutes"), [("road_race", 200), ("gravel", 540)])
def test_a_taper_has_only_rides_that_are_known_and_no_more_of_them(type_, minutes):
    *before, first, last = season(type_, minutes, availability=PLENTY)
    known = {(p.ride.zone, kind) for w in before for p in keys(w) for kind in (p.ride.kind, None)}
    assert keys(first)
    assert {(plan.ride.zone, plan.ride.kind) for plan in keys(first) + keys(last)} <= known
    assert len(keys(first)) <= sum(plan.ride.zone.is_hard for plan in before[-1].sessions)


def test_the_key_ride_of_race_week_is_no_longer_than_the_one_before():
    *_, first, last = season("gran_fondo", 360)
    assert keys(last)[0].minutes <= keys(first)[0].minutes


@pytest.mark.parametrize(("minutes", "commutes"), [(360, False), (60, True)])
def test_the_day_after_a_very_long_race_is_off_altogether(minutes, commutes):
    commute = {"name": "Commute", "days": ["mon"], "minutes": 40, "effort": "easy"}
    race = {"name": "The race", "date": MON - DAY, "minutes": minutes}
    (week,) = forecast(athlete(weekly=[commute], events=[race]), MON, 1)
    assert any(one.name == "Commute" for one in week.fixed) is commutes
    assert any(note.startswith("Skip Commute") for note in week.notes) is not commutes


@pytest.mark.parametrize(
    ("days", "is_told"), [(["mon"], False), (["tue", "wed", "thu", "fri"], True)]
)
def test_a_commute_that_spoils_race_form_is_named(days, is_told):
    commute = {"name": "Commute", "days": days, "minutes": 60, "effort": "easy"}
    race = {"name": "The race", "date": SUN, "minutes": 60}
    (week,) = forecast(athlete(starting_ctl=30, weekly=[commute], events=[race]), MON, 1)
    assert (week.fitness[6].form < 5) is is_told
    assert any("shorten or leave out Commute this week" in note for note in week.notes) is is_told


def test_a_small_base_that_is_out_to_finish_keeps_its_rides_to_the_last():
    ride = {"date": SUN + 5 * WEEK, "type": "gran_fondo", "minutes": 180, "aim": "finish"}
    hours, cycling = {"tue": 45, "thu": 45, "sat": 90}, {"level": "beginner", "rides_per_week": 3}
    rider = athlete(
        availability=hours, starting_ctl=18, strength=None, cycling=cycling, events=[ride]
    )
    first, *_, taper, last = forecast(rider, MON, 6)
    assert [plan.minutes for plan in taper.sessions] == [45, 45, 90]
    assert [plan.date.weekday() for plan in last.sessions] == [1, 3, 5]
    assert last.fitness[6].form > 0
    assert any(note.startswith("Your hours") and "too few" in note for note in first.notes)


@pytest.mark.parametrize(("level", "most"), [("beginner", 180), ("intermediate", 240)])
def test_a_short_event_is_no_reason_for_an_all_day_ride(level, most):
    race = {"date": SUN + 9 * WEEK, "type": "hill_climb", "minutes": 12}
    cycling = {"level": level, "rides_per_week": 2}
    weeks = forecast(athlete(availability=PLENTY, cycling=cycling, events=[race]), MON, 8)
    assert max(plan.minutes for week in weeks for plan in week.sessions) == most


def test_no_key_ride_steps_up_just_after_a_long_race():
    race = {"name": "Classic", "date": SUN + 2 * WEEK, "minutes": 170, "priority": "B"}
    cycling = {"level": "elite", "rides_per_week": 6, "goal": "racing"}
    rider = athlete(
        availability=PLENTY, starting_ctl=90, strength=None, cycling=cycling, events=[race]
    )
    after = list(forecast(rider, MON, 4))[3]
    soon = [plan for plan in keys(after) if (plan.date - race["date"]).days < 4]
    assert soon
    assert not any("next step" in plan.description for plan in soon)
    assert not any("hours are the limit" in note for note in after.notes)


def test_easy_rides_do_not_grow_again_in_race_week():
    race = {"date": MON + 7 * WEEK - DAY, "type": "criterium", "minutes": 60}
    club = {"name": "Club ride", "days": ["sat"], "minutes": 180, "effort": "hard"}
    cycling = {"rides_per_week": 6}
    rider = athlete(
        availability=PLENTY, starting_ctl=65, cycling=cycling, weekly=[club], events=[race]
    )
    *_, first, last = forecast(rider, MON, 7)
    before = {plan.date + WEEK: plan.minutes for plan in first.sessions if plan.ride}
    easy = [plan for plan in last.sessions if plan.role == "endurance" and plan.date in before]
    assert easy
    assert all(plan.minutes <= max(60, before[plan.date]) for plan in easy)


def test_a_short_race_gives_up_less_of_its_first_taper_week_than_a_long_one():
    def kept(**event):
        events = [{"date": MON + 7 * WEEK - DAY, **event}]
        *_, peak, taper, _ = forecast(
            athlete(starting_ctl=55, strength=None, events=events), MON, 7
        )
        return taper.ride_tss / peak.ride_tss

    assert kept(type="criterium", minutes=60) > kept(type="road_race", minutes=120)


def test_a_rider_who_has_just_recovered_from_one_a_race_trains_before_the_next():
    races = [{"date": SUN + n * WEEK, "type": "road_race", "minutes": 120} for n in (2, 5)]
    weeks = lived(6, starting_ctl=55, availability=PLENTY, events=races)
    assert [week.phase for week in weeks[2:]] == ["taper", "recovery", "peak", "taper"]
    assert "1 week before" in weeks[4].notes[0]


def test_a_strong_time_triallist_has_brisk_efforts_between_the_last_key_ride_and_the_openers():
    race = {"date": SUN, "type": "time_trial", "minutes": 58}
    days = {"tue": 90, "wed": 60, "thu": 90, "sat": 150, "sun": 120}
    cycling = {"rides_per_week": 5, "level": "advanced"}
    [week] = lived(1, starting_ctl=60, availability=days, cycling=cycling, events=[race])
    assert [f"{p.date:%a}" for p in week.sessions if "touch" in p.name] == ["Thu"]


def test_a_short_race_three_weeks_after_a_b_race_has_one_taper_week_and_no_step_before_it():
    lesser = {"date": SUN + 7 * WEEK, "priority": "B", "type": "criterium", "minutes": 60}
    goal = {"name": "State", "date": SUN + 10 * WEEK, "type": "criterium", "minutes": 60}
    cycling = {"rides_per_week": 5, "level": "advanced", "goal": "racing"}
    *_, last, taper = lived(11, starting_ctl=62, cycling=cycling, events=[lesser, goal])
    assert (last.phase, taper.phase) == ("peak", "taper")
    [key] = [plan for plan in last.sessions if plan.role is Role.KEY]
    assert "next step" not in key.description


def test_the_last_rehearsal_of_an_all_day_event_is_as_easy_between_its_efforts_as_the_longest():
    race = {"date": SAT + 11 * WEEK, "type": "gravel", "minutes": 540}
    days = {"tue": 75, "thu": 75, "sat": 360, "sun": 180}
    weeks = lived(11, starting_ctl=70, availability=days, events=[race], strength=None)
    rides = [p.ride for week in weeks for p in week.sessions if p.name.startswith("Long ride,")]
    assert rides[-1].duration_s < 4 * 3600 <= rides[-2].duration_s
    assert rides[-1].main[0].steps[0].mid_pct == rides[-2].main[0].steps[0].mid_pct
