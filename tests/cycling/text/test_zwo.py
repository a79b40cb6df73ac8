from xml.etree.ElementTree import fromstring

import pytest

from engine.cycling.composer.compose import compose
from engine.cycling.request import RideRequest
from engine.cycling.text.zwo import to_zwo
from engine.cycling.zones import Zone
from engine.errors import InputError
from tests.cycling.rides import hr_ride, ride


def test_a_ride_becomes_zwift_elements_and_its_name_stays_text():
    root = fromstring(to_zwo(ride().but(name="<b>3×11</b> & more\x00")))
    assert root.findtext("name") == "<b>3×11</b> & more"
    assert [(element.tag, *element.attrib.values()) for element in root.find("workout")] == [
        ("Warmup", "540", "0.5", "0.9"),
        ("SteadyState", "60", "0.5"),
        ("IntervalsT", "3", "660", "240", "0.97", "0.5"),
        ("Cooldown", "300", "0.6", "0.45"),
    ]


@pytest.mark.parametrize("zone", Zone)
def test_the_file_lasts_as_long_as_the_ride(zone):
    workout = fromstring(to_zwo(compose(RideRequest(zone=zone, minutes=75, seed=1)))).find(
        "workout"
    )
    seconds = (
        int(element.get("Repeat", 1)) * int(value)
        for element in workout
        for name, value in element.items()
        if name.endswith("Duration")
    )
    assert sum(seconds) == 75 * 60


def test_heart_rate_is_not_converted_to_power():
    with pytest.raises(InputError, match="only power"):
        to_zwo(hr_ride())
