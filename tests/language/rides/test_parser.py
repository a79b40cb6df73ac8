import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.language.rides.lexicon import ENTRIES
from engine.language.rides.parser import parse
from engine.language.rides.reading import Doubt

LINES = (Path(__file__).parent / "sentences.txt").read_text(encoding="utf-8").splitlines()
SENTENCES = [line.split(" | ") for line in LINES if not line.startswith("#")]


def summary(text):
    reading = parse(text)
    if reading.open_question():
        return {"?"}
    rest = reading.model_dump(exclude_defaults=True, exclude={"language", "zone", "minutes"})
    return {reading.zone, str(reading.minutes or "-"), *(f"{k}={v}" for k, v in rest.items())}


@pytest.mark.parametrize(("text", "expected"), SENTENCES)
def test_a_sentence_sets_what_it_says_and_nothing_else(text, expected):
    assert summary(text) == set(expected.split())


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("", Doubt.OFF_TOPIC),
        ("tell me a joke", Doubt.OFF_TOPIC),
        ("an hour on the bike", Doubt.NO_ZONE),
        ("I did 60 min of tempo yesterday", Doubt.NO_ZONE),
        ("tempo or threshold for an hour", Doubt.SEVERAL_ZONES),
        ("tempo", Doubt.NO_LENGTH),
        ("40 km de fondo", Doubt.NO_LENGTH),
        ("tempo 45 or 90 min", Doubt.SEVERAL_LENGTHS),
    ],
)
def test_the_question_is_about_what_is_missing(text, doubt):
    assert parse(text).open_question() is doubt


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("tempo de 50 minutos", "es"),
        ("umbral 1h", "es"),
        ("sweet spot 60 min porfa", "es"),
        ("¿tempo 60?", "es"),
        ("50 minutes of tempo", "en"),
        ("a sweet spot ride, no sprints, 1h", "en"),
        ("vo2max 45'", "en"),
    ],
)
def test_the_language_is_detected(text, language):
    assert parse(text).language == language


PHRASES = [phrase for _, _, both in ENTRIES for phrase in ", ".join(both).split(", ")]
PIECES = st.sampled_from(PHRASES) | st.sampled_from(
    ["0", "1", "45", "1,5", "9" * 40, "h", "min", "'", "x", "%", "tss", "if", "-", ":", "=", ","]
)


@given(st.lists(PIECES, max_size=14).map(" ".join) | st.text(max_size=60))
def test_any_text_gets_a_zone_or_a_question(text):
    reading = parse(text)
    assert reading.zone or reading.open_question()


def test_the_reference_requests_are_understood(cli, reference_data):
    for case in json.loads((reference_data / "ride-requests.json").read_text(encoding="utf-8")):
        result, expected = cli("ride", case["text"], "--json"), case["expect"]
        if expected == "error":
            assert (result.code, result.out) == (2, ""), case["text"]
        else:
            assert expected.items() <= result.json["request"].items(), case["text"]
