import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.cycling.text.syntax import parse, reads_back, render
from engine.errors import InputError
from tests.cycling.rides import hr_ride, repeat, ride, step


def test_a_ride_is_written_in_sections_with_repeats_between_blank_lines():
    main = step(4.5, 65, cadence_rpm=(85, 95)), repeat(3, step(11, 97, cue="Go"), step(4, 50))
    assert render(ride(*main)) == (
        "# Warmup\n\n- 9m ramp 50-90% [RPE 1-7]\n- 1m 48-52% [RPE 1-2]\n\n"
        "# Main Set\n\n- 4m30s 63-67% 85-95rpm [RPE 2-4]\n\n"
        "3x\n- Go 11m 95-99% [RPE 5-7]\n- 4m 48-52% [RPE 1-2]\n\n"
        "# Cooldown\n\n- 5m ramp 60-45% [RPE 1-4]"
    )


def test_a_heart_rate_ride_has_no_power_target_even_in_a_cue():
    text = render(hr_ride(step(2, 92, cue="Tempo Z3")))
    assert "- Tempo 2m 90-94% LTHR" in text
    assert {written.unit for written in parse(text).steps} == {"lthr"}


@given(st.text(max_size=40) | st.sampled_from(["60s at 90%", "x\n\n4x", "ramp", "Freeride Z2"]))
def test_no_cue_changes_the_workout(cue):
    assert reads_back(ride(step(10, 97, cue=cue)))


@pytest.mark.parametrize(
    ("length", "seconds"),
    [
        ("30s", 30), ("10m", 600), ("1m30", 90), ("1h2m30s", 3750), ("1h30", 5400), ("5'", 300),
        ('30"', 30), ("5'30\"", 330), ("1.5h", 5400), ("10min", 600), ("10M", 600),
    ],
)  # fmt: skip
def test_lengths_are_read_as_people_write_them(length, seconds):
    assert parse(f"- {length} 60%").duration_s == seconds


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("75%", ("ftp", 75, 75)), ("88%-94%", ("ftp", 88, 94)), ("88–94% FTP", ("ftp", 88, 94)),
        ("200-240W", ("w", 200, 240)), ("95% LTHR", ("lthr", 95, 95)), ("70% HR", ("hr", 70, 70)),
        ("Z2", ("ftp", 55, 75)), ("Z2 HR", ("lthr", 81, 90)), ("140bpm", ("bpm", 140, 140)),
        ("freeride", (None, 0, 0)), ("80% Pace", (None, 0, 0)),
    ],
)  # fmt: skip
def test_targets_keep_their_unit(target, expected):
    (written,) = parse(f"- Settle in 10m {target} 90rpm").steps
    assert (written.unit, written.start, written.end) == expected
    assert (written.cue, written.cadence_rpm) == ("Settle in", (90, 90))


def test_only_the_keyword_makes_a_ramp():
    text = "- 10m ramp 50-75%\n- 10m 50-75%\n- Ramp to failure 1m 140-150w"
    assert [written.ramp for written in parse(text).steps] == [True, False, False]


def test_a_repeat_ends_at_a_blank_line():
    text = (
        "\ufeffBring a fan\r\n- 10m 50%\r\n\r\nMain set 3x\r\n- 5m 99%\r\n- 2m 50%\r\n\r\n- 5m 50%"
    )
    script = parse(text)
    assert [written.duration_s for written in script.steps] == [600, *[300, 120] * 3, 300]
    assert script.findings == ()


@pytest.mark.parametrize(
    ("text", "rule", "line"),
    [
        ("- 3x\n- 5m 90%", "dashed_repeat", 1),
        ("- 5m 90%\n- 0s 50%", "no_length", 2),
        ("- 5km 80%", "distance_step", 1),
        ("- 5m 50%\n3x\n- 5m 90%", "crowded_repeat", 2),
        ("2x\n3x\n- 5m 90%", "crowded_repeat", 2),
        ("3x\n\n- 5m 90%", "empty_repeat", 1),
        ("- Hold 60s then 5m 90%", "ambiguous_step", 1),
        ("- Plank 30s", "no_target", 1),
        ("– 5m 90%", "wrong_dash", 1),
    ],
)
def test_a_line_that_would_misfire_is_reported(text, rule, line):
    assert [(f.rule, f.numbers["line"]) for f in parse(text).findings] == [(rule, line)]


@pytest.mark.parametrize(
    "text",
    ["x" * 100_001, "9" * 5000 + "x\n- 1s 50%", "- 49h 50%", "20000x\n- 1s 50%"],
    ids=["characters", "repeats", "hours", "steps"],
)
def test_oversized_text_is_refused(text):
    with pytest.raises(InputError, match="A workout can hold"):
        parse(text)


@given(st.text("-0123456789 \nxmsh%w.'Zrp", max_size=60))
def test_any_text_is_read_or_refused_for_its_size(text):
    try:
        steps = parse(text).steps
    except InputError:
        return
    assert all(written.duration_s > 0 for written in steps)
