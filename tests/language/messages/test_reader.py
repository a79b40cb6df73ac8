import datetime as dt
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import messages as scoring
from engine.language.messages.days import DaySpan
from engine.language.messages.passage import Occasion
from engine.language.messages.reader import read_message
from engine.strength.exercises.built_in import built_in_catalogue
from engine.training.session import Sport

TUESDAY = dt.date(2027, 1, 5)
LINES = Path(__file__).with_name("messages.txt").read_text().splitlines()
CASES = [tuple(map(str.strip, line.split("=>"))) for line in LINES if not line.startswith("#")]
WORDS = sorted({word for text, _ in CASES for word in text.split()})


def read(text, last=TUESDAY):
    sport = {"[ride]": Sport.RIDE, "[gym]": Sport.STRENGTH}.get(text.split(" ")[0])
    occasion = Occasion(
        DaySpan(TUESDAY, last),
        trained_on=TUESDAY if sport else None,
        sport=sport,
        is_exercise=lambda name: built_in_catalogue().find(name) is not None,
    )
    return read_message(text.partition(" ")[2] if sport else text, occasion)


def brief(request):
    days = "-".join(dict.fromkeys(str(day.day) for day in (request.first, request.last)))
    parts = [request.kind, days, request.to and request.to.day, request.minutes, request.sport]
    parts += [*request.areas, *(request.equipment or ()), *(one.exercise for one in request.lifts)]
    return " ".join(str(part) for part in parts if part)


@pytest.mark.parametrize(("text", "expected"), CASES, ids=[text for text, _ in CASES])
def test_a_message_is_read_as_its_writer_meant_it(text, expected):
    assert "; ".join(map(brief, read(text).requests)) == expected


def test_slips_run_ons_and_notes_about_others_are_read_as_labelled():
    misread = {
        one.text: scoring.shown(got)
        for one in scoring.load(Path(__file__).with_name("as_typed.txt"))
        if scoring.verdict(one.expected, got := scoring.heard(one)) != "understood"
    }
    assert misread == {}


def test_a_note_of_several_days_speaks_for_all_of_them():
    [request] = read("Work trip\nonly have 30 min", last=TUESDAY + dt.timedelta(days=2)).requests
    assert brief(request) == "time 5-7 30"


def test_time_that_nobody_asked_us_about_can_only_be_taken_away():
    assert read("I have 3 hours today").requests[0].at_most
    assert not read("coach, I have 3 hours today").requests[0].at_most


@pytest.mark.parametrize("text", ["Coach meeting at school 5pm", "coach to the match leaves at 9"])
def test_another_kind_of_coach_is_not_us(text):
    assert not read(text).addressed


def test_a_number_that_was_not_used_is_reported():
    assert read("[gym] squat 3x5 80kg\nzorblax 3x8 20kg").unread == ("zorblax 3x8 20kg",)


def test_an_order_that_was_not_understood_is_reported_beside_one_that_was():
    heard = read("coach skip Friday and move the other thing somewhere")
    assert (len(heard.requests), heard.unread) == (1, ("move the other thing somewhere",))


@settings(max_examples=60)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=12).map(" ".join))
def test_whatever_is_not_addressed_to_us_only_eases_or_records(text):
    heard = read(text)
    assert heard.addressed or all(r.kind.eases or r.kind.looks_back for r in heard.requests)


@pytest.mark.parametrize(
    ("text", "bike"),
    [
        ("away Thu to Sun, no bike but the hotel has a spin bike", True),
        ("de viaje de jueves a domingo, hay bici estática", True),
        ("away Thu to Sun, no bike, not even an exercise bike", False),
    ],
)
def test_a_hotels_bike_is_one_to_train_on(text, bike):
    [trip] = read(text).requests
    assert (brief(trip), trip.bike) == ("away 7-10", bike)


def test_a_ride_in_place_of_another_is_asked_for_alone():
    [ride] = read("coach swap tomorrow's vo2 for an endurance ride").requests
    assert ride.text == "an endurance ride"


@pytest.mark.parametrize(
    ("words", "today", "to"),
    [("Wednesday", 1, 6), ("Wednesday", 7, 13), ("next Wednesday", 1, 13), ("Sunday", 1, 10)],
)
def test_a_note_on_a_coming_day_moves_its_ride_to_the_nearer_weekday(words, today, to):
    thursday = dt.date(2027, 1, 7)
    occasion = Occasion(DaySpan(thursday, thursday), today=dt.date(2027, 1, today))
    (move,) = read_message(f"coach, move this ride to {words}", occasion).requests
    assert (move.first, move.to.day) == (thursday, to)
