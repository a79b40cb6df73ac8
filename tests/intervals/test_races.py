from engine.athlete.profile import Thresholds
from engine.intervals import wire
from engine.intervals.entries import entry_of


def details(**fields):
    event = wire.Event(id=1, start_date_local="2027-05-02T00:00:00", category="RACE_A", **fields)
    entry = entry_of(event, Thresholds())
    return entry.event_type, entry.distance_km, entry.climbing_m, entry.aim


def test_a_races_description_is_read_as_the_profiles_keys():
    text = "Start at 8.\nType: gravel\r\n- climbing: 2,400 m\naim: finish"
    assert details(description=text, distance=150_000) == ("gravel", 150, 2400, "finish")


def test_a_distance_in_the_name_serves_when_there_is_no_other():
    assert details(name="Dales 100 miles")[1] == 160.9
    assert details(name="Dales 100 miles", distance=90_000)[1] == 90


def test_free_text_and_impossible_figures_say_nothing():
    text = 'aim: beat Sam"}], x: [{\ndistance: far'
    assert details(description=text, distance=-5) == (None, None, None, None)
