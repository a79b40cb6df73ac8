import pytest

from engine.cycling.composer.compose import compose
from engine.cycling.fuelling import fuelling
from engine.cycling.request import RideRequest
from engine.cycling.text.prose import inert
from engine.cycling.text.syntax import render


def test_under_two_and_a_half_hours_need_no_figure():
    assert "carbohydrate" not in render(compose(RideRequest(minutes=149)))


@pytest.mark.parametrize(
    ("kind", "minutes", "grams"),
    [(None, 150, "60 to 70"), (None, 300, "70 to 80"), ("event_pace", 240, "80 to 90")],
)
def test_longer_and_harder_rides_ask_for_more_in_words_that_hold_no_step(kind, minutes, grams):
    ride = compose(RideRequest(kind=kind, minutes=minutes))
    assert f"{grams} g of carbohydrate an hour" in render(ride).splitlines()[0]
    assert inert(fuelling(ride)) == fuelling(ride)
