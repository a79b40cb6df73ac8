"""An event's build keeps sustained power and the event's own work, however a week is filled."""

from itertools import pairwise

import pytest

from engine.cycling.composer.dose import work_seconds
from engine.cycling.efforts import hard_steps
from engine.cycling.workout import unrolled
from engine.cycling.zones import Zone
from engine.planning.doses import dose_for
from engine.planning.progression import key_ride
from engine.planning.rides import ride_request
from engine.training.dates import WEEK
from engine.training.session import Role
from tests.planning.athletes import FRI, MON, PLENTY, SUN, TUE, athlete, lived, planned, said

TWO_RIDES = {"rides_per_week": 2, "goal": "racing"}
ROOMY = {"mon": 60, "tue": 90, "wed": 75, "thu": 90, "fri": 60, "sat": 180, "sun": 210}
ONE_HOUR_DAYS = {"tue": 60, "thu": 60, "sat": 120, "sun": 90}


def event(type_, minutes, aim="compete", weeks=13):
    date = SUN + weeks * WEEK
    return {"name": "Goal", "date": date, "type": type_, "minutes": minutes, "aim": aim}


def loading(weeks):
    return [week for week in weeks if week.phase != "base" and "Loading week" in said(week)]


def keys(week):
    return [plan for plan in week.sessions if plan.role in (Role.KEY, Role.TEST)]


def is_sustained(plan):
    return plan.name.startswith(("Threshold", "VO2max", "Sprints and threshold", "FTP test"))


@pytest.mark.parametrize(
    ("type_", "minutes"),
    [("cyclocross", 45), ("mountain_bike", 90), ("criterium", 60), ("gran_fondo", 300)],
)
def test_with_one_key_ride_no_two_weeks_of_the_build_lack_sustained_work(type_, minutes):
    weeks = loading(lived(14, events=[event(type_, minutes)], cycling=TWO_RIDES, strength=None))
    names = [keys(week)[0].name for week in weeks]
    assert len(names) >= 7
    for earlier, later in pairwise(keys(week)[0] for week in weeks):
        assert is_sustained(earlier) or is_sustained(later) or "rehearsal" in later.name, names


@pytest.mark.parametrize("type_", ["gravel", "gran_fondo"])
@pytest.mark.parametrize("aim", ["compete", "finish"])
def test_before_a_long_event_only_a_competitor_trains_vo2max(type_, aim):
    weeks = loading(lived(14, events=[event(type_, 330, aim)]))
    has_any = any(plan.name.startswith("VO2max") for week in weeks for plan in keys(week))
    assert has_any is (aim == "compete")


def test_a_steady_club_ride_that_stays_the_long_ride_costs_a_racer_no_key_ride():
    weeks = lived(
        12,
        starting_ctl=58,
        availability=ROOMY,
        cycling={"rides_per_week": 5, "level": "advanced", "goal": "racing"},
        strength={"days_per_week": 1},
        weekly=[{"name": "Club run", "days": ["sun"], "minutes": 180, "effort": "steady"}],
        events=[event("road_race", 165)],
    )
    assert {len(keys(week)) for week in loading(weeks)} == {2}
    assert any("rehearsal" in plan.name for week in weeks for plan in keys(week))


@pytest.fixture(scope="module")
def time_triallist():
    race = event("time_trial", 66, weeks=12)
    return lived(12, starting_ctl=42, availability=ONE_HOUR_DAYS, strength=None, events=[race])


def test_a_time_triallist_with_short_weekdays_gets_a_long_effort_at_the_weekend(time_triallist):
    rides = [plan.ride for week in time_triallist for plan in week.sessions]
    at_pace = [ride for ride in rides if ride.kind == "event_pace"]
    assert max(step.duration_s for ride in at_pace for step in hard_steps(ride)) >= 30 * 60


def test_their_threshold_efforts_last_ten_minutes_or_more(time_triallist):
    plans = [plan for week in loading(time_triallist) for plan in keys(week)]
    plain = [plan.ride for plan in plans if plan.name.startswith("Threshold")]
    assert min(step.duration_s for ride in plain for step in hard_steps(ride)) >= 10 * 60


@pytest.mark.parametrize(("level", "floats"), [("beginner", False), ("intermediate", True)])
def test_a_trained_mountain_biker_holds_tempo_between_the_surges(level, floats):
    cycling = {"rides_per_week": 4, "level": level, "goal": "racing"}
    weeks = lived(12, events=[event("mountain_bike", 90)], cycling=cycling)
    ride = next(p.ride for week in weeks for p in keys(week) if p.ride.kind == "mountain_bike")
    between = {step.mid_pct for step in unrolled(ride.main) if step.duration_s == 25}
    assert {pct >= 75 for pct in between} == {floats}


def test_the_first_taper_week_has_a_second_key_ride_that_the_rider_knows():
    days = {"mon": 60, "tue": 75, "wed": 60, "thu": 75, "fri": 60, "sat": 150, "sun": 120}
    races = [event("mountain_bike", 75, weeks=10) | {"priority": "C"}]
    races.append(event("mountain_bike", 90, weeks=14))
    weeks = lived(14, availability=days, events=races, strength={"days_per_week": 2})
    assert [plan.ride.zone for plan in keys(weeks[-1])] == ["anaerobic", "threshold"]


def test_with_no_easy_ride_the_key_rides_keep_the_first_taper_weeks_hours():
    days = {"tue": 180, "thu": 180, "sat": 360, "sun": 240}
    *_, peak, taper = lived(
        7,
        starting_ctl=58,
        availability=days,
        cycling={"rides_per_week": 3},
        strength=None,
        events=[event("hill_climb", 12, weeks=7)],
    )
    assert 0.6 <= taper.ride_minutes / peak.ride_minutes <= 0.8


def test_the_gym_takes_back_no_day_from_the_riding_in_the_peak():
    weeks = lived(
        8,
        starting_ctl=70,
        availability=PLENTY,
        cycling={"rides_per_week": 6, "level": "advanced", "goal": "racing"},
        strength={"days_per_week": 4, "preferred_days": ["tue", "fri"]},
        weekly=[{"name": "Run", "days": ["mon"], "sport": "run", "minutes": 40}],
        events=[event("gran_fondo", 180, "finish", weeks=8)],
    )
    lifts = [(week.phase, sum(bool(plan.gym) for plan in week.sessions)) for week in loading(weeks)]
    assert set(lifts) == {("build", 1), ("peak", 1)}


def test_a_first_c_race_has_a_plan_and_the_next_of_a_series_none():
    def race(weeks):
        return event("mountain_bike", 75, weeks=weeks) | {"name": f"XC {weeks}", "priority": "C"}

    first, second = lived(2, events=[race(0), race(1)], availability=ONE_HOUR_DAYS, strength=None)
    assert "For XC 0: warm up for 25 minutes" in said(first)
    assert "40 to 60 g of carbohydrate" in said(first)
    assert "For XC 1" not in said(second)


@pytest.mark.parametrize(("aim", "grams"), [("compete", "70 to 80"), ("finish", "60 to 70")])
def test_a_road_race_is_fuelled_as_a_hard_ride_for_someone_who_races_it(aim, grams):
    [week] = lived(1, events=[event("road_race", 165, aim, weeks=0)])
    assert f"take {grams} g of carbohydrate and a salted bottle" in said(week)


def test_a_mountain_bikers_week_has_surges_in_the_long_ride_or_a_key_ride_but_not_both():
    cycling = {"rides_per_week": 5, "level": "advanced", "goal": "racing"}
    race = event("mountain_bike", 90, weeks=10)
    rider = {"starting_ctl": 65, "availability": PLENTY, "cycling": cycling, "strength": None}
    kinds = [{p.ride.kind for p in week.sessions} for week in lived(10, events=[race], **rider)]
    assert any("long_surges" in week for week in kinds)
    assert not any({"long_surges", "mountain_bike"} <= week for week in kinds)


def test_a_finisher_is_paced_for_all_the_days_of_a_tour():
    day = event("gran_fondo", 240, "finish", weeks=0) | {"date": FRI}
    [one], [three] = (lived(1, events=[race]) for race in (day, day | {"until": SUN}))
    assert "hold about 68 to 74% of FTP" in said(one)
    assert "hold about 61 to 67% of FTP" in said(three)


def test_a_hill_climb_is_rehearsed_uphill():
    weeks = lived(8, starting_ctl=55, strength=None, events=[event("hill_climb", 12, weeks=8)])
    rehearsal = next(p for week in weeks for p in keys(week) if p.ride.kind == "hill_climb")
    assert "uphill, or indoors with its front raised" in rehearsal.description


def test_heavy_legs_do_not_follow_three_hours_with_work_even_on_a_preferred_day():
    days = {"mon": 60, "tue": 75, "wed": 60, "thu": 75, "sat": 200, "sun": 60}
    gym = {"days_per_week": 1, "preferred_days": ["sun"]}
    race = event("gran_fondo", 300, "finish", weeks=10)
    for week in lived(2, starting_ctl=48, availability=days, events=[race], strength=gym):
        assert [f"{p.date:%a}" for p in week.sessions if p.gym and p.gym.heavy_legs] == ["Wed"]


def test_a_newcomer_in_race_week_is_not_told_that_their_longest_ride_is_nothing():
    [week] = lived(1, starting_ctl=70, events=[event("gran_fondo", 300, "finish", weeks=0)])
    assert "No long ride of yours is known, and Goal asks for one of 3h30." in said(week)
    assert "too few" not in said(week)


@pytest.mark.parametrize(("until", "is_warned"), [(None, False), (SUN - WEEK, True)])
def test_a_club_ride_that_has_ended_does_not_make_a_rider_ready(until, is_warned):
    club = {"name": "Club run", "days": ["sun"], "minutes": 240, "until": until}
    rider = {"starting_ctl": 20, "availability": PLENTY, "weekly": [club]}
    [week] = lived(1, events=[event("gran_fondo", 300, "finish", weeks=2)], **rider)
    assert ("a longest ride of" in said(week)) is is_warned


def test_sweet_spot_between_two_threshold_rides_keeps_threshold_from_going_stale():
    weeks = lived(11, events=[event("gran_fondo", 300, "finish", weeks=14)], strength=None)
    assert "It is the next step from Threshold 2×18" in keys(weeks[-1])[0].description


def test_a_weekly_race_does_not_keep_the_legs_light_all_season():
    weeks = lived(
        2,
        starting_ctl=55,
        availability={"mon": 45, "tue": 90, "sat": 210, "sun": 180},
        cycling={"rides_per_week": 4, "goal": "racing"},
        strength={"days_per_week": 1},
        weekly=[{"name": "League", "days": ["tue"], "minutes": 60, "effort": "race"}],
    )
    assert all(any(p.gym and p.gym.heavy_legs for p in week.sessions) for week in weeks)


def test_off_road_surges_lead_every_week_of_the_peak():
    rider = {"cycling": TWO_RIDES | {"loading_weeks": 2}, "availability": ONE_HOUR_DAYS}
    weeks = lived(14, events=[event("mountain_bike", 240)], strength=None, **rider)
    peak = [keys(week)[0].name for week in loading(weeks) if week.phase == "peak"]
    assert len(peak) == 2
    assert all(name.startswith("Mountain bike surges") for name in peak), peak


def test_a_key_ride_is_not_padded_in_the_week_of_a_b_race():
    race = event("time_trial", 30, weeks=1) | {"priority": "B"}
    weeks = lived(2, events=[race], availability=PLENTY, cycling={"rides_per_week": 3})
    assert [plan.minutes for plan in keys(weeks[1])] == [90]


def test_a_key_ride_is_not_padded_soon_after_a_long_race():
    race = event("road_race", 170, weeks=1) | {"priority": "B"}
    rider = {"availability": PLENTY, "starting_ctl": 90, "strength": None}
    weeks = lived(3, events=[race], cycling={"rides_per_week": 6, "level": "advanced"}, **rider)
    assert "Goal is still in your legs" in keys(weeks[2])[0].description
    assert keys(weeks[2])[0].minutes == 90


def test_a_novice_keeps_a_short_long_ride_and_is_not_told_that_tempo_is_their_event_pace():
    weeks = lived(
        12,
        starting_ctl=10,
        availability={"tue": 45, "thu": 45, "sat": 90},
        cycling={"rides_per_week": 3, "level": "beginner"},
        strength=None,
        events=[event("gran_fondo", 180, "finish", weeks=15)],
    )
    rides = [p for w in weeks if w.phase == "build" for p in w.sessions if p.role is Role.LONG]
    assert [plan.minutes for plan in rides] == [90] * 8
    cues = {step.cue for plan in rides for step in hard_steps(plan.ride) if "tempo" in plan.name}
    assert cues == {"Tempo"}


@pytest.mark.parametrize(("effort", "minutes"), [("race", 36), ("easy", 27)])
def test_a_weekly_race_starts_the_threshold_progression_higher(effort, minutes):
    league = {"name": "League", "days": ["tue"], "minutes": 60, "effort": effort}
    situation = planned(athlete(starting_ctl=65, weekly=[league]), weeks=3)
    dose = dose_for(situation, Zone.THRESHOLD, MON + 3 * WEEK)
    request = ride_request(situation, TUE + 3 * WEEK, Zone.THRESHOLD, 75)
    ride, _ = key_ride(request, dose, first_share=0.2, step_back_share=0.8)
    assert work_seconds(ride) == 60 * minutes
