"""Someone who has hardly ridden, and wants to get round a charity ride."""

from engine.planning.season.events import event_of
from engine.training.dates import WEEK
from engine.training.session import Role
from tests.planning.athletes import SUN, athlete, lived, said, sessions

RIDE = {"date": SUN + 11 * WEEK, "type": "gran_fondo", "distance_km": 45, "aim": "finish"}
NEWCOMER = {
    "thresholds": {},
    "starting_ctl": 12,
    "availability": {"mon": 30, "wed": 45, "fri": 40, "sun": 120},
    "cycling": {"rides_per_week": 3, "level": "beginner", "mode": "hr"},
    "strength": None,
    "events": [RIDE],
}


def test_they_ride_only_easily_until_a_week_after_a_knee_has_healed():
    weeks = lived(6, injuries=[{"area": "knee", "until": SUN + 3 * WEEK}], **NEWCOMER)
    assert all(plan.ride.zone.is_easy for week in weeks[:5] for plan in week.sessions)
    assert sessions(weeks[5:], Role.KEY)


def test_a_knee_that_will_not_heal_is_trained_around():
    assert sessions(lived(1, injuries=[{"area": "knee"}], **NEWCOMER), Role.KEY)


def test_their_first_efforts_come_with_a_caution():
    first, second = lived(2, **NEWCOMER)
    assert "ask a doctor first" in said(first)
    assert "ask a doctor first" not in said(second)


def test_they_taper_and_start_without_a_racers_warm_up():
    *_, peak, taper, race_week = lived(12, **NEWCOMER)
    assert taper.ride_minutes < 0.9 * peak.ride_minutes
    assert "start gently, and hold about" in said(race_week)
    assert "sprints" not in said(race_week)


def test_more_weight_is_not_taken_for_more_watts():
    light, heavy = (athlete(weight_kg=kg, **NEWCOMER) for kg in (80, 110))
    assert event_of(heavy, heavy.races[0]).minutes > event_of(light, light.races[0]).minutes
