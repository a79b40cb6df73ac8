"""The event shapes the rides, as they are written."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import pairwise

import pytest

from engine.athlete.vocabulary import EventType, Priority
from engine.cycling.composer.compose import compose
from engine.cycling.composer.next_step import CeilingError
from engine.cycling.kinds import RideKind
from engine.cycling.zones import Zone
from engine.planning.diary import diary_of
from engine.planning.forecast import forecast
from engine.planning.preparedness import content_of_ride
from engine.planning.rides import ride_request
from engine.planning.season.demands import Stimulus
from engine.planning.season.target import week_target
from engine.planning.summary import summary_of
from engine.planning.week import Phase
from engine.training.dates import DAY, WEEK
from engine.training.describing import planned_ride
from engine.training.session import Role
from engine.training.workout import Measured
from tests.planning.athletes import (
    FRI,
    MON,
    SAT,
    SUN,
    THU,
    TUE,
    WED,
    athlete,
    given,
    notes,
    on,
    planned,
    ride,
    stored,
    with_role,
    workout,
)

HOURS = {"tue": 90, "wed": 60, "thu": 90, "sat": 300, "sun": 150}


def rider(weeks_out, **event):
    race = {"name": "The race", "date": SUN + weeks_out * WEEK} | event
    return athlete(availability=HOURS, starting_ctl=60, strength=None, events=[race])


@cache
def last_weeks(weeks_out=8, **event):
    return list(forecast(rider(weeks_out, **event), MON, weeks_out + 1))


def rides(week, role):
    return [plan.ride for plan in week.sessions if plan.role is role]


def test_a_criterium_has_sprints_or_surges_in_every_loading_week():
    for week in last_weeks(type="criterium"):
        if week.phase.is_loading:
            worked = rides(week, Role.KEY) + rides(week, Role.LONG)
            assert max(content_of_ride(one).surges for one in worked) >= 6


def test_a_time_trial_is_rehearsed_twice_for_forty_minutes_near_race_power():
    keys = [one for week in last_weeks(type="time_trial") for one in rides(week, Role.KEY)]
    rehearsals = [
        one
        for one in keys
        if sum(step.duration_s for step in one.steps if step.mid_pct >= 93) >= 40 * 60
        and content_of_ride(one).longest_effort >= 25
    ]
    assert len(rehearsals) >= 2


def test_every_second_long_ride_has_event_pace_and_it_keeps_growing():
    weeks = [week for week in last_weeks(type="gravel", minutes=540) if week.phase.is_loading]
    longest = [max(week.sessions, key=lambda plan: plan.minutes) for week in weeks]
    work = [content_of_ride(plan.ride).tempo for plan in longest]
    assert all(max(pair) >= 30 for pair in pairwise(work))
    worked = [minutes for minutes in work if minutes >= 30]
    assert worked == sorted(set(worked))
    assert max(plan.minutes for week in weeks for plan in week.sessions) >= 270


def test_a_long_rides_reason_claims_event_pace_only_when_it_is():
    def reason(**event):
        sessions = last_weeks(**event)[0].sessions
        return next(plan.reasons[0] for plan in sessions if plan.role is Role.LONG)

    assert "harder stretches of The race" in reason(type="gravel", minutes=540)
    assert "has the surges of The race" in reason(type="criterium")
    assert "The race" not in reason(type="hill_climb")


@pytest.mark.parametrize("type_", EventType)
def test_every_type_of_event_gets_its_key_rides_in_the_peak(type_):
    situation = rider(3, type=type_, aim="compete")
    asked = week_target(diary_of(situation, MON)).key_rides
    written = [plan.ride for plan in planned(situation).plans if plan.role is Role.KEY]
    assert {(one.zone, one.kind) for one in written} == {(one.zone, one.kind) for one in asked}


def test_the_length_and_the_climbing_of_an_event_change_its_rides():
    def keys(**event):
        return week_target(diary_of(rider(3, **event), MON)).key_rides

    assert keys(type="gravel", minutes=60)[0].kind is RideKind.ROAD_RACE
    assert {key.zone for key in keys(type="gravel", minutes=210, aim="compete")} <= {
        Zone.THRESHOLD,
        Zone.VO2MAX,
    }
    assert keys(type="gravel", minutes=540)[0] == Stimulus(Zone.SWEET_SPOT, steady=True)
    assert keys(type="gran_fondo", distance_km=150, climbing_m=2400)[0].kind is RideKind.CLIMBS


@pytest.mark.parametrize("count", [2, 3])
def test_with_few_rides_a_week_the_openers_do_not_take_the_place_of_one(count):
    race = {"name": "The race", "date": SUN}
    week = planned(athlete(events=[race], cycling={"rides_per_week": count}, strength=None))
    roles = [plan.role for plan in week.plans]
    assert len(roles) == count
    assert {Role.KEY, Role.OPENERS} <= set(roles)


def test_base_keeps_a_touch_of_high_intensity():
    week = planned(rider(20, type="gravel"))
    assert week.week_of(MON).phase is Phase.BASE
    assert [plan.ride.kind for plan in week.plans].count(RideKind.TOUCH) == 1


def test_with_little_time_each_week_has_vo2max_and_work_in_its_longest_ride():
    hours = {"tue": 60, "thu": 60, "sat": 90, "sun": 60}
    week = planned(athlete(availability=hours, strength=None))
    by_day = {plan.date: plan.ride for plan in week.plans}
    assert Zone.VO2MAX in {one.zone for one in by_day.values()}
    assert content_of_ride(by_day[SAT]).tempo >= 30


@pytest.mark.parametrize(
    ("day", "minutes", "priority", "kind"),
    [
        (SAT, 50, Priority.C, RideKind.LONG_TEMPO),
        (SUN, 50, Priority.C, None),
        (SAT, 200, Priority.C, None),
        (SAT, 50, Priority.B, None),
    ],
)
def test_a_race_weeks_long_ride_has_work_only_after_a_short_c_race(day, minutes, priority, kind):
    situation = rider(3, type="gravel", minutes=540)
    crit = situation.profile.events[0].but(
        name="Crit", date=day, minutes=minutes, priority=priority
    )
    profile = situation.profile.but(events=(*situation.profile.events, crit))
    work = week_target(diary_of(replace(situation, profile=profile), MON)).long_work
    assert (work and work.kind) is kind


def test_a_time_trials_long_ride_is_at_its_pace_and_takes_a_key_rides_place():
    week = last_weeks(type="time_trial")[0]
    (long_ride,), keys = rides(week, Role.LONG), rides(week, Role.KEY)
    assert "at event pace" in long_ride.name
    assert sum(step.duration_s for step in long_ride.steps if step.mid_pct >= 93) >= 30 * 60
    assert len(keys) == 1


def test_a_week_with_a_c_criterium_has_sprints_openers_and_no_tempo_ride():
    crit = {"name": "Crit", "date": SAT, "type": "criterium", "priority": "C", "minutes": 50}
    final = {"name": "Final", "date": SUN + 8 * WEEK, "type": "criterium"}
    racer = {"availability": HOURS | {"fri": 45}, "cycling": {"rides_per_week": 6}}
    week = planned(athlete(**racer, starting_ctl=60, strength=None, events=[crit, final]))
    assert [plan.ride.kind for plan in with_role(week, Role.KEY)] == [RideKind.SPRINTS_MIXED]
    assert on(week, FRI).name.startswith("Openers")
    assert "wake the legs for Crit" in on(week, FRI).reasons[0]
    assert on(week, SUN).ride.zone is Zone.ENDURANCE


@pytest.mark.parametrize(("aim", "count", "cap"), [("finish", 1, 36), ("compete", 2, None)])
def test_a_master_who_is_out_to_finish_has_one_modest_key_ride(aim, count, cap):
    fondo = {"date": SUN + 11 * WEEK, "type": "gravel", "minutes": 150, "aim": aim}
    master = athlete(availability=HOURS, birth_year=1964, strength=None, events=[fondo])
    keys = week_target(diary_of(master, MON)).key_rides
    assert (len(keys), keys[0].zone) == (count, Zone.THRESHOLD)
    assert (keys[0].cap and round(keys[0].cap.minutes)) == cap


def test_a_camp_has_event_pace_on_its_second_day_and_after_its_easy_one():
    camp = {"name": "Camp", "kind": "camp", "first_day": WED, "until": SUN, "minutes": 300}
    fondo = {"date": SUN + 6 * WEEK, "type": "gran_fondo", "minutes": 330}
    week = planned(athlete(starting_ctl=68, strength=None, away=[camp], events=[fondo]))
    worked = [plan for plan in week.plans if plan.ride.kind is RideKind.EVENT_PACE]
    assert [plan.date for plan in worked] == [THU, SAT]
    assert worked[0].ride.recipe.pct == worked[1].ride.recipe.pct
    assert worked[0].name != worked[1].name


def test_a_time_trial_rehearsal_fits_an_hour():
    race = {"date": SUN + 3 * WEEK, "type": "time_trial", "minutes": 58}
    week = planned(athlete(availability={"tue": 60, "thu": 60, "sat": 60}, events=[race]))
    assert RideKind.TIME_TRIAL in {plan.ride.kind for plan in with_role(week, Role.KEY)}


@pytest.mark.parametrize("seed", range(4))
def test_a_touch_stays_under_four_minutes(seed):
    request = ride_request(athlete(), TUE, Zone.ENDURANCE, 120).but(kind=RideKind.TOUCH, seed=seed)
    assert 0 < sum(s.duration_s for s in compose(request).steps if s.mid_pct > 105) < 240


def test_a_key_ride_that_is_also_long_needs_fresh_legs():
    hardness, tempo = athlete().figures.hardness, ride(THU, "tempo", 45, role=Role.KEY)
    short = summary_of(tempo, hardness)
    assert not short.needs_fresh_legs(hardness)
    assert replace(short, minutes=150).needs_fresh_legs(hardness)


@pytest.mark.parametrize(("level", "has_a_touch"), [("beginner", False), ("intermediate", True)])
def test_beside_event_pace_a_touch_takes_the_place_of_tempo(level, has_a_touch):
    race = {"date": SUN + 8 * WEEK, "type": "gravel", "minutes": 540, "aim": "finish"}
    cycling = {"rides_per_week": 4, "level": level}
    situation = athlete(availability=HOURS, strength=None, cycling=cycling, events=[race])
    monday = MON + WEEK * (level == "beginner")  # who meets the longer ride first
    target = week_target(diary_of(planned(situation), monday))
    assert (target.long_work.kind, len(target.key_rides)) == (RideKind.EVENT_PACE, 1)
    assert bool(target.touch) is has_a_touch


def test_base_keeps_its_touch_with_two_rides_and_a_small_base():
    week = planned(athlete(starting_ctl=18, cycling={"rides_per_week": 2}, strength=None))
    assert [plan.ride.kind for plan in week.plans] == [None, RideKind.TOUCH]


def test_with_no_event_the_weakest_part_of_the_power_curve_gets_a_key_ride():
    bests = {15: 780, 60: 390, 300: 305, 1200: 263}
    ridden = [
        workout(MON - n * DAY, tss=60, duration_s=3600, measured=Measured(best_watts=bests))
        for n in (2, 4, 6)
    ]
    rider = athlete(strength=None, cycling={"rides_per_week": 4, "loading_weeks": 3})
    situation = given(planned(rider, weeks=4), workouts=ridden)
    build = planned(situation, MON + 4 * WEEK)
    assert Zone.ANAEROBIC in {p.ride.zone for p in with_role(build, Role.KEY, MON + 4 * WEEK)}
    assert "best 1 min lags" in notes(build, MON + 4 * WEEK)


@pytest.mark.parametrize(("steps", "is_tested"), [(1, False), (30, True)])
def test_a_zone_with_no_step_left_calls_for_a_test(steps, is_tested):
    situation = rider(11, type="time_trial")
    request = ride_request(situation, TUE, Zone.THRESHOLD, 150)
    ride = compose(request.but(work_minutes=24))
    with suppress(CeilingError):
        for _ in range(steps):
            ride = compose(request.but(follows=ride))
    key = planned_ride("key", TUE, ride, request.thresholds, role=Role.KEY)
    after = planned(stored(situation, key), MON + WEEK)
    reasons = [plan.reasons[0] for plan in after.plans if plan.role is Role.TEST]
    assert ["all the minutes that suit you at this FTP" in reason for reason in reasons] == [
        True
    ] * is_tested


def test_a_long_road_races_long_ride_has_its_attacks_and_hills():
    (long_ride,) = rides(last_weeks(type="road_race", minutes=260)[0], Role.LONG)
    assert long_ride.kind is RideKind.LONG_HILLS


@pytest.mark.parametrize(
    ("type_", "minutes", "cue"), [("time_trial", 60, "aero position"), ("gravel", 540, "on gravel")]
)
def test_the_last_weeks_are_ridden_as_the_event_will_be(type_, minutes, cue):
    sessions = last_weeks(type=type_, minutes=minutes)[0].sessions
    assert any(cue in plan.description for plan in sessions if plan.role is Role.LONG)


def test_event_pace_above_a_long_days_average_says_so():
    sessions = last_weeks(type="gravel", minutes=540)[0].sessions
    reason = next(plan.reasons[0] for plan in sessions if plan.role is Role.LONG)
    assert "Your pace for the day is about 64% of FTP" in reason


@pytest.mark.parametrize("type_", ["criterium", "road_race"])
def test_a_bunch_racers_build_has_anaerobic_repeats(type_):
    keys = [one for week in last_weeks(type=type_) for one in rides(week, Role.KEY)]
    assert any((one.zone, one.kind) == (Zone.ANAEROBIC, None) for one in keys)
