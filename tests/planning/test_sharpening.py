"""The pace of endurance through a block, and the sustained work that lasts into the taper."""

from itertools import pairwise

import pytest

from engine.cycling.composer.harder import mean_effort_s
from engine.cycling.efforts import hard_steps
from engine.cycling.request import RideRequest
from engine.cycling.zones import Zone
from engine.planning.doses import dose_for
from engine.planning.progression import key_ride
from engine.planning.rides import in_shape
from engine.training.dates import WEEK
from engine.training.describing import planned_ride
from engine.training.session import Role
from tests.planning.athletes import MON, PLENTY, SUN, THU, athlete, lived, sessions, stored

NOVICE = {
    "starting_ctl": 28,
    "availability": {"tue": 60, "thu": 75, "sat": 150},
    "cycling": {"level": "beginner", "rides_per_week": 3},
    "strength": None,
}


def race(type_, minutes, weeks, aim="compete"):
    return {"date": SUN + (weeks - 1) * WEEK, "type": type_, "minutes": minutes, "aim": aim}


def easy_intensities(week):
    plain = (p for p in sessions([week], Role.ENDURANCE) if not p.ride.kind)
    return [(plan.tss / plan.minutes * 0.6) ** 0.5 for plan in plain]


def test_endurance_is_brisker_in_a_loading_week_even_with_hours_to_spare():
    weeks = lived(4, availability=PLENTY, cycling={"rides_per_week": 5}, strength=None)
    assert max(easy_intensities(weeks[0])) == pytest.approx(0.68, abs=0.01)
    assert max(easy_intensities(weeks[3])) == pytest.approx(0.65, abs=0.01)


def test_a_finishers_race_week_has_short_efforts_at_threshold():
    weeks = lived(14, events=[race("gran_fondo", 300, 14, "finish")], strength=None)
    (key,) = sessions(weeks[-1:], Role.KEY)
    assert key.ride.zone is Zone.THRESHOLD
    assert mean_effort_s(key.ride) <= 10 * 60


@pytest.mark.parametrize("type_", ["criterium", "cyclocross"])
def test_a_taper_after_rehearsals_starts_with_sustained_work_and_ends_with_the_races(type_):
    weeks = lived(12, events=[race(type_, 60, 12)], **NOVICE)
    peak, first, last = (plan.ride for plan in sessions(weeks[-3:], Role.KEY))
    assert "rehearsal" in peak.name
    assert (first.zone, first.kind) == (Zone.THRESHOLD, None)
    assert last.kind is not None


def test_a_beginners_race_work_does_not_wait_for_the_tempo_in_their_long_ride():
    weeks = lived(7, events=[race("cyclocross", 60, 12)], **NOVICE)
    loading = [week for week in weeks if "Loading" in week.notes[0]]
    surges = [len(hard_steps(p.ride)) for p in sessions(loading, Role.KEY) if p.ride.kind]
    assert surges == sorted(set(surges))
    assert len(surges) == 3


def test_the_peak_for_a_hill_climb_keeps_the_top_end():
    weeks = lived(10, events=[race("hill_climb", 12, 10)], strength=None)
    peak = [week for week in weeks if week.phase == "peak"]
    assert {plan.ride.zone for plan in sessions(peak, Role.KEY)} == {Zone.THRESHOLD, Zone.VO2MAX}


def test_few_hours_have_one_key_ride_in_the_easier_week_after_a_long_block():
    hours = {"tue": 60, "thu": 60, "sat": 90, "sun": 60}
    *_, easier = lived(6, availability=hours, strength=None, starting_ctl=45)
    assert "easier" in easier.notes[0]
    assert len(sessions([easier], Role.KEY)) == 1


def test_a_week_with_two_key_rides_and_long_work_keeps_its_other_rides_easy():
    hours = {"tue": 90, "wed": 60, "thu": 90, "sat": 150, "sun": 120}
    rider = {"cycling": {"rides_per_week": 5, "level": "advanced"}, "strength": None}
    week = lived(2, availability=hours, starting_ctl=58, **rider)[-1]
    assert [plan.ride.zone.is_easy for plan in week.sessions] == [False, True, False, False, True]
    assert "touch" not in week.sessions[1].name


def test_jumps_come_with_how_to_land():
    race = {"date": SUN + 14 * WEEK, "type": "criterium", "minutes": 60}
    lifts = sessions(lived(10, events=[race], starting_ctl=60), Role.LIFT)
    assert {"land softly" in plan.description for plan in lifts if plan.gym.power} == {True}


def test_a_time_triallists_vo2max_never_lapses_through_the_build_and_peak():
    hours = {"mon": 45, "tue": 90, "wed": 60, "thu": 90, "sat": 150, "sun": 120}
    race = {"date": SUN + 19 * WEEK, "type": "time_trial", "minutes": 58}
    rider = {"cycling": {"rides_per_week": 5, "level": "advanced", "goal": "ftp"}, "strength": None}
    weeks = lived(18, availability=hours, starting_ctl=58, events=[race], **rider)
    rides = [plan for plan in sessions(weeks, Role.KEY) if plan.ride.zone is Zone.VO2MAX]
    assert len(rides) >= 5
    assert all(b.date - a.date <= 3 * WEEK for a, b in pairwise(rides))


def test_vo2max_steps_back_to_fewer_of_its_efforts_after_more_than_three_weeks_without():
    situation, request = athlete(strength=None), RideRequest(zone=Zone.VO2MAX, minutes=75)
    last = in_shape("steady", request, 20, reps=5)
    plan = planned_ride("last", THU, last, situation.profile.thresholds, role=Role.KEY)
    dose = dose_for(stored(situation, plan), Zone.VO2MAX, MON + 4 * WEEK)
    back, _ = key_ride(request, dose, first_share=0.2, step_back_share=0.8)
    assert (last.name, back.name) == ("VO2max 5×4", "VO2max 4×4")


def test_a_ride_with_hills_is_counted_in_minutes_of_hills_from_the_first():
    race = {"date": SUN + 9 * WEEK, "type": "road_race", "minutes": 220, "aim": "compete"}
    rider = {"cycling": {"rides_per_week": 6, "level": "elite"}, "strength": None}
    weeks = lived(8, availability=PLENTY, starting_ctl=90, events=[race], **rider)
    hilly = [plan for plan in sessions(weeks, Role.LONG) if "hills" in plan.name]
    assert {"minutes of hills" in plan.description for plan in hilly} == {True}
