import pytest

from engine.cycling.composer.compose import compose
from engine.cycling.fuelling import fuelling
from engine.cycling.request import RideRequest
from engine.cycling.text.prose import inert
from engine.cycling.text.syntax import render


def test_easy_riding_needs_no_figure_under_two_hours_and_then_the_lowest():
    assert "carbohydrate" not in render(compose(RideRequest(minutes=115)))
    for minutes in (120, 149):
        assert "40 to 60 g of carbohydrate" in render(compose(RideRequest(minutes=minutes)))


@pytest.mark.parametrize(
    ("kind", "minutes", "grams"),
    [(None, 150, "60 to 70"), (None, 300, "70 to 80"), ("event_pace", 240, "80 to 90")],
)
def test_longer_and_harder_rides_ask_for_more_in_words_that_hold_no_step(kind, minutes, grams):
    ride = compose(RideRequest(kind=kind, minutes=minutes))
    assert f"{grams} g of carbohydrate an hour" in render(ride, ftp=250).splitlines()[0]
    assert inert(fuelling(ride)) == fuelling(ride)


@pytest.mark.parametrize("minutes", [150, 240])
def test_with_no_ftp_the_figure_stays_at_its_lowest(minutes):
    assert "60 to 70" in fuelling(compose(RideRequest(kind="event_pace", minutes=minutes)))


@pytest.mark.parametrize(("minutes", "is_fuelled"), [(85, False), (90, True), (115, True)])
def test_work_is_fuelled_in_a_ride_of_ninety_minutes_or_more(minutes, is_fuelled):
    text = render(compose(RideRequest(zone="threshold", minutes=minutes)))
    assert text.startswith("Fuel: 40 to 60 g of carbohydrate an hour") is is_fuelled


@pytest.mark.parametrize(
    ("minutes", "work_minutes", "grams"), [(120, 30, "40 to 60"), (105, 50, "60 to 80")]
)
def test_a_shorter_ride_is_fuelled_by_its_work(minutes, work_minutes, grams):
    ride = compose(RideRequest(zone="sweet_spot", minutes=minutes, work_minutes=work_minutes))
    assert grams in fuelling(ride, 250)
    assert "40 to 60" in fuelling(ride)


def test_a_long_ride_gives_fluid_and_salt():
    said = fuelling(compose(RideRequest(minutes=150)))
    assert "500 to 750 ml an hour with about 500 mg of sodium" in said


@pytest.mark.parametrize(
    ("ftp", "grams"), [(190, "60 to 70"), (220, "70 to 80"), (260, "80 to 90")]
)
def test_a_rider_with_fewer_watts_is_given_less(ftp, grams):
    assert grams in fuelling(compose(RideRequest(kind="event_pace", minutes=300)), ftp)
