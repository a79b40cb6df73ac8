import pytest

from engine.athlete.vocabulary import EventType
from engine.planning.season.demands import DEMANDS, demands_of
from engine.planning.season.events import event_of
from tests.planning.athletes import SUN, athlete, entry, given


def event(rider=None, **race):
    situation = athlete(events=[{"date": SUN} | race], **rider or {})
    return event_of(situation, situation.races[0])


@pytest.mark.parametrize("type_", EventType)
def test_every_type_has_a_row_for_its_shortest_events(type_):
    assert demands_of(type_, 1).type is type_


def test_no_row_gives_out_more_than_the_whole_of_an_event():
    assert all(0 < sum(row.shares) <= 1 for row in DEMANDS)


@pytest.mark.parametrize(
    ("race", "least", "most"),
    [
        ({"type": "time_trial", "distance_km": 40}, 58, 66),
        (
            {"type": "gran_fondo", "distance_km": 150, "climbing_m": 2400, "aim": "compete"},
            330,
            390,
        ),
        ({"type": "gravel", "distance_km": 200, "climbing_m": 2000}, 520, 680),
        ({"type": "hill_climb", "distance_km": 2, "climbing_m": 180}, 8, 11),
    ],
)
def test_the_time_follows_from_distance_and_climbing(race, least, most):
    made = event(**race)
    assert least <= made.minutes <= most
    assert "should take you about" in made.assumed[0]


def test_a_heavier_or_weaker_rider_takes_longer():
    race = {"type": "gran_fondo", "distance_km": 120, "climbing_m": 2000}
    usual = event(**race).minutes
    assert event({"weight_kg": 95}, **race).minutes > usual
    assert event({"thresholds": {"ftp": 180}}, **race).minutes > usual


def test_a_rider_with_no_ftp_is_taken_to_be_slower_with_age():
    race = {"type": "gran_fondo", "distance_km": 100, "climbing_m": 800}
    young, old = (event({"thresholds": {}, "age": age}, **race).minutes for age in (35, 66))
    assert old >= young + 30


def test_what_is_stated_is_taken_with_no_remark():
    made = event(type="gravel", minutes=300, distance_km=40)
    assert (made.minutes, made.assumed) == (300, ())


@pytest.mark.parametrize(
    ("race", "goal", "type_"),
    [
        ({"name": "Tuesday Crit #3"}, "ftp", "criterium"),
        ({"name": "Cross-country cup"}, "ftp", "mountain_bike"),
        ({"name": "Critical mass", "minutes": 200}, "ftp", "gran_fondo"),
        ({"minutes": 50}, "racing", "criterium"),
        ({"minutes": 50}, "ftp", "time_trial"),
        ({"minutes": 180}, "racing", "road_race"),
        ({"distance_km": 5, "climbing_m": 400}, "racing", "hill_climb"),
    ],
)
def test_a_missing_type_is_inferred_and_said(race, goal, type_):
    made = event({"cycling": {"goal": goal}}, **race)
    assert made.demands.type == type_
    assert f"is taken for a {made.demands.label}" in made.assumed[0]


def test_an_event_of_several_days_shares_out_its_distance():
    made = event(type="gran_fondo", distance_km=300, date=SUN.replace(day=8), until=SUN)
    assert (made.days, made.minutes) == (3, event(type="gran_fondo", distance_km=100).minutes)


def test_a_running_race_shapes_no_ride():
    situation = given(athlete(), entries=[entry("race", SUN, sport="other", activity_type="Run")])
    assert not event_of(situation, situation.races[0]).is_ridden
