import re
from pathlib import Path

import pytest

from engine import cycling
from engine.cycling.composer.compose import compose
from engine.cycling.composer.easy_shapes import EASY_SHAPES, OPENERS
from engine.cycling.composer.shapes import SHAPES
from engine.cycling.request import ImpossibleRideError, RideRequest
from engine.cycling.validator.rules import validate
from engine.cycling.zones import Zone
from engine.language.rides import spanish
from engine.language.rides.answers import refusal, translated
from engine.language.rides.reading import Language

SAME_IN_SPANISH = {"", "over-unders", "Sprint"}


@pytest.mark.parametrize(
    "fields",
    [
        {"minutes": 5},
        {"minutes": 9000},
        {"minutes": 90, "max_minutes": 60},
        {"minutes": 60, "warmup_minutes": 0},
        {"minutes": 60, "cooldown_minutes": 55},
        {"minutes": 60, "tss": 200},
        {"minutes": 600, "tss": 999},
        {"minutes": 60, "intensity_factor": 1.2},
        {"minutes": 60, "tss": 90, "intensity_factor": 0.7},
        {"max_minutes": 60, "tss": 90, "intensity_factor": 0.7},
        {"minutes": 400, "work_minutes": 300},
        {"minutes": 60, "openers": True},
    ],
)
def test_a_spanish_refusal_gives_the_same_numbers(fields):
    with pytest.raises(ImpossibleRideError) as refused:
        compose(RideRequest(zone=Zone.TEMPO, **fields))
    english = refused.value.finding
    message = refusal(english, Zone.TEMPO, Language.SPANISH).message
    assert message not in (english.message, spanish.ANY_OTHER_REFUSAL)
    assert set(re.findall(r"\d+", message)) == set(re.findall(r"\d+", english.message))


def test_every_shape_and_cue_of_the_composer_has_a_translation():
    shapes = [*SHAPES.values(), *(shape for name, shape in EASY_SHAPES.items() if name != OPENERS)]
    labels = {shape.label for shape in shapes if not re.search(r"\d", shape.label)}
    source = "".join(path.read_text() for path in Path(cycling.__file__).parent.rglob("*.py"))
    cues = set(re.findall(r'cue ?= ?"([^"]+)"', source))
    assert (labels | cues) - SAME_IN_SPANISH <= spanish.WORDS.keys()


@pytest.mark.parametrize("zone", Zone)
def test_a_translated_ride_is_still_sound(zone):
    for seed in range(8):
        request = RideRequest(zone=zone, minutes=60, seed=seed)
        assert not validate(translated(compose(request), request, Language.SPANISH), request).errors
