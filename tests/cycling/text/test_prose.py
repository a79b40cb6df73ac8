import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.cycling.text.prose import inert
from engine.cycling.text.syntax import parse


@pytest.mark.parametrize(
    ("text", "safe"),
    [
        ('Squat with 37" band', "Squat with 37 inch band"),
        ("Farmer carry 40m", "Farmer carry 40 metres"),
        ("- Plank 30s", "Plank 30 sec"),
        ("Hill repeats 4x", "Hill repeats 4×"),
        ("Fondo, 3h30 at 75%.", "Fondo, 3 hr 30 min at 75 percent."),
        ("Warmup", "Warmup:"),
        ("3 × 8 at 60 kg, 2 hours later", "3 × 8 at 60 kg, 2 hours later"),
    ],
)
def test_words_survive_and_the_syntax_does_not(text, safe):
    assert inert(text) == safe


@given(st.text(alphabet="-– \n\r\t#0159xXsmhwW%'\"rampZ.", max_size=30))
def test_no_text_changes_the_workout_below_it(text):
    script = parse(f"{inert(text)}\n- 10m 70%")
    assert (len(script.steps), script.duration_s) == (1, 600)
