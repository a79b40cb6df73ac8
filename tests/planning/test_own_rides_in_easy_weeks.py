"""Where the athlete's own routine does not suit a week, they are told what to do instead."""

from engine.planning.expected import expected_on
from engine.planning.forecast import forecast
from engine.training.dates import DAY, WEEK
from engine.training.session import Role
from tests.planning.athletes import (
    FRI,
    MON,
    PLENTY,
    SUN,
    THU,
    TUE,
    athlete,
    entry,
    given,
    notes,
    on,
    planned,
    ride_tss,
    wellness,
    with_role,
)

CLUB = {"name": "Club ride", "days": ["sat"], "minutes": 180, "effort": "hard", "tss": 195}
RUN = {"name": "Jog", "days": ["fri"], "sport": "run", "minutes": 40, "effort": "easy"}
LEAGUE = {"name": "League", "days": ["tue"], "minutes": 60, "effort": "race"}


def test_an_easy_run_gives_way_just_before_an_a_race_and_only_then():
    situation = athlete(weekly=[RUN], events=[{"name": "Fondo", "date": SUN}])
    assert "Skip Jog on Fri 8 Jan" in notes(planned(situation))
    assert [len(expected_on(situation, FRI + n * WEEK)) for n in (-1, 0, 1)] == [1, 0, 1]


def test_a_weekly_race_gives_way_to_the_rest_after_a_camp():
    camp = {"name": "Hills", "kind": "camp", "first_day": MON - 5 * DAY, "until": MON - DAY}
    situation = athlete(weekly=[LEAGUE], away=[camp | {"minutes": 240}])
    assert "Skip League on Tue 5 Jan: it is too near Hills" in notes(planned(situation))
    assert [len(expected_on(situation, TUE + n * WEEK)) for n in (0, 1)] == [0, 1]


def test_a_club_ride_in_the_taper_is_its_one_long_ride():
    race = {"name": "Fondo", "date": SUN + WEEK, "minutes": 300}
    week = planned(athlete(weekly=[CLUB], events=[race]))
    short = planned(athlete(weekly=[CLUB], events=[race | {"minutes": 60}]))
    assert "Club ride on Sat 9 Jan is the taper's one long ride: sit in the wheels" in notes(week)
    assert "Club ride on Sat 9 Jan is more than the taper needs" in notes(short)
    assert not with_role(week, Role.LONG)


def test_a_club_ride_on_the_way_back_from_illness_has_an_easy_ride_named_in_its_place():
    week = planned(given(athlete(weekly=[CLUB]), entries=[entry("sick", TUE, FRI)]))
    assert "coming back from illness: ride 30 min easy in its place" in notes(week)


def test_the_week_after_a_race_keeps_its_spins_though_the_club_ride_fills_it():
    race = {"name": "Fondo", "date": MON - DAY, "minutes": 360}
    week = planned(athlete(weekly=[CLUB], events=[race], starting_ctl=35))
    assert [plan.role for plan in week.plans if plan.ride] == [Role.RECOVERY] * 2


def test_a_club_ride_that_is_short_for_the_event_says_so():
    def said(minutes):
        fondo = {"name": "Fondo", "date": SUN + 3 * WEEK, "type": "gran_fondo", "minutes": minutes}
        hours = {"tue": 75, "thu": 90, "sat": 180, "sun": 180}
        return notes(
            planned(athlete(weekly=[CLUB], events=[fondo], availability=hours, starting_ctl=75))
        )

    assert "short for your event" in said(400)
    assert "short for your event" not in said(150)


def test_of_two_rides_one_prepares_for_the_event_though_the_other_is_a_hard_club_ride():
    race = {"name": "Marathon", "date": SUN + 7 * WEEK, "type": "mountain_bike", "minutes": 240}
    week = planned(athlete(weekly=[CLUB], events=[race], cycling={"rides_per_week": 2}))
    assert [plan.role for plan in week.plans if plan.ride] == [Role.KEY]


def test_a_weekly_race_on_the_eve_of_a_camp_is_left_out_and_still_allowed_for():
    camp = {"name": "Hills", "kind": "camp", "first_day": TUE + DAY, "until": SUN, "minutes": 240}
    situation = athlete(weekly=[LEAGUE], away=[camp])
    week, without = planned(situation), planned(athlete(away=[camp]))
    assert "Skip League on Tue 5 Jan: it is too near Hills" in notes(week)
    assert not expected_on(situation, TUE)
    assert ride_tss(week) < ride_tss(without)


def test_a_club_rider_with_an_empty_account_starts_from_what_the_club_ride_holds():
    rider = athlete(weekly=[CLUB], starting_ctl=None, strength=None)
    rider = given(rider, wellness=[wellness(MON - 2 * DAY, ctl=0, atl=0)])
    weeks = list(forecast(rider, MON, 4))
    assert round(weeks[0].fitness[0].ctl) == round(195 / 7)
    assert all(week.sessions for week in weeks)


def test_a_fit_rider_has_a_longer_ride_in_race_week_but_not_beside_a_commute():
    def thursday_minutes(*weekly):
        race = {"date": SUN, "minutes": 200}
        days = {"tue": 120, "thu": 180, "sat": 180}
        rider = athlete(availability=days, starting_ctl=90, weekly=weekly, events=[race])
        return on(planned(rider), THU).minutes

    commute = {"name": "Commute", "days": ["thu"], "minutes": 50, "effort": "easy"}
    assert (thursday_minutes(), thursday_minutes(commute)) == (90, 60)


def test_no_spin_is_added_to_a_commute():
    commute = {"name": "Commute", "days": ["tue", "thu"], "minutes": 50, "effort": "easy"}
    week = planned(athlete(weekly=[CLUB, commute], events=[{"date": MON - DAY, "minutes": 360}]))
    assert {TUE, THU}.isdisjoint(plan.date for plan in week.plans if plan.role == "recovery")


def test_the_day_after_a_club_ride_grows_with_fitness_by_small_steps():
    hours = {"tue": 75, "thu": 90, "sat": 180, "sun": 180}
    riders = (athlete(availability=hours, weekly=[CLUB], starting_ctl=ctl) for ctl in (65, 69, 72))
    assert [on(planned(rider), SUN).minutes for rider in riders] == [120, 150, 165]


def test_in_the_peak_a_club_ride_is_made_a_rehearsal():
    fondo = {"name": "Fondo", "date": SUN + 2 * WEEK, "type": "gran_fondo", "minutes": 360}
    assert "Make it a rehearsal of Fondo" in notes(planned(athlete(weekly=[CLUB], events=[fondo])))


def test_a_commuter_has_a_day_with_nothing_in_a_recovery_week_and_is_told_to_take_one_in_a_block():
    commute = {"name": "Commute", "days": ["mon", "thu"], "minutes": 50, "effort": "easy"}
    rider = athlete(availability=PLENTY, age=60, starting_ctl=68, weekly=[CLUB, RUN, commute])
    weeks = list(forecast(rider, MON, 3))
    busy = [{one.date for one in (*week.sessions, *week.fixed)} for week in weeks]
    assert (weeks[2].phase, len(busy[1])) == ("recovery", 7)
    assert len(busy[2]) < 7
    assert any("is your rest day: if you can, leave out" in note for note in weeks[1].notes)


def test_an_easy_week_puts_no_ride_on_top_of_a_run_that_fills_the_day():
    run = {"name": "Run", "days": ["fri"], "sport": "run", "minutes": 40, "effort": "easy"}
    rider = athlete(strength=None, cycling={"rides_per_week": 6, "loading_weeks": 2}, weekly=[run])
    *_, loading, easy = forecast(rider, MON, 3)
    assert any(plan.date.weekday() == 4 for plan in loading.sessions)
    assert all(plan.minutes <= 20 for plan in easy.sessions if plan.date.weekday() == 4)
