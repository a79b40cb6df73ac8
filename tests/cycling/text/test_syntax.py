import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.athlete.vocabulary import Mode
from engine.cycling.composer.compose import compose
from engine.cycling.request import RideRequest
from engine.cycling.text.syntax import parse, reads_back, render
from engine.cycling.workout import singly
from engine.cycling.zones import Zone
from engine.errors import InputError
from tests.cycling.rides import hr_ride, ramp, repeat, ride, step
from tests.fakes.intervals_text import read_workout, unrolled


def test_a_ride_is_written_in_sections_with_repeats_between_blank_lines():
    main = step(4.5, 65, cadence_rpm=(85, 95)), repeat(3, step(11, 97, cue="Go"), step(4, 50))
    assert render(ride(*main)) == (
        "Warmup\n- (RPE 1-7) 9m ramp 50-90% intensity=warmup\n"
        "- (RPE 1-2) 1m 48-52% intensity=warmup\n\n"
        "Main Set\n\n- (RPE 2-4) 4m30s 63-67% 85-95rpm\n\n"
        "3x\n- Go (RPE 7-8) 11m 95-99%\n- (RPE 1-2) 4m 48-52% intensity=rest\n\n"
        "Cooldown\n- (RPE 1-4) 5m ramp 60-45% intensity=cooldown"
    )


def test_a_heart_rate_ride_has_no_power_target_even_in_a_cue():
    text = render(hr_ride(step(2, 92, cue="Tempo Z3")))
    assert "- Tempo (RPE 3-5) 2m 90-94% LTHR" in text
    assert {written.unit for written in parse(text).steps} == {"lthr"}


def test_the_service_flags_every_step_of_a_warmup_and_cooldown_that_hold_repeats():
    openers = repeat(3, step(0.5, 50), step(0.5, 110))
    example = ride().but(
        warmup=(*singly(ramp(7, 50, 90)), openers, *singly(step(1, 50))),
        cooldown=(repeat(2, step(2, 50)), *singly(step(1, 47))),
    )
    read = unrolled(read_workout(render(example)))
    assert [(s.get("warmup"), s.get("cooldown"), s.get("intensity")) for s in read] == [
        *[(True, None, "warmup")] * 8,
        *[(None, None, None), (None, None, "rest")] * 3,
        *[(None, True, "cooldown")] * 3,
    ]


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("zone", Zone)
def test_the_service_keeps_the_steps_and_the_rpe_of_any_composed_ride(zone, mode):
    composed = compose(RideRequest(zone=zone, mode=mode, minutes=75, seed=1))
    read = unrolled(read_workout(render(composed)))
    assert [s["duration"] for s in read] == [s.duration_s for s in composed.steps]
    assert all(re.search(r"RPE \d-\d", s["text"]) for s in read)
    assert any(s.get("intensity") == "rest" for s in read) is not zone.is_easy


@pytest.mark.parametrize(
    ("zone", "main", "rests"),
    [
        ("threshold", [step(8, 97), step(4, 62), step(8, 97), step(2, 50), step(9, 62)], [1, 3]),
        ("threshold", [step(5, 62), repeat(2, step(8, 97), step(4, 62))], [2, 4]),
        ("threshold", [step(8, 97), step(40, 65), step(8, 97)], []),
        ("sweet_spot", [repeat(2, step(2, 85), step(1, 100))], []),
        ("endurance", [repeat(2, step(9, 62), step(3, 50))], [1, 3]),
        ("recovery", [repeat(2, step(9, 52), step(3, 48))], []),
    ],
)
def test_easy_riding_is_a_rest_only_where_it_is_not_the_point(zone, main, rests):
    written = parse(render(ride(*main, zone=Zone(zone)))).steps[2:-1]
    assert [n for n, each in enumerate(written) if each.type == "rest"] == rests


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


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("- Hold 60s then 5m 90%", (300, "ftp", 90)),
        ("- Cap 95% 10m 200w", (600, "w", 200)),
        ("- 10m 200w Z2", (600, "ftp", 55)),
        ("- Z2 10m 200w", (600, "w", 200)),
        ("- 10m 70% 85% LTHR", (600, "ftp", 70)),
        ("- 4m 90% MMP 5m", (240, None, 0)),
        ("- 90% MMP 1m30s 4m", (240, None, 0)),
    ],
)
def test_the_last_length_and_the_last_power_target_count(line, expected):
    (written,) = parse(line).steps
    assert (written.duration_s, written.unit, written.start) == expected


def test_recorded_texts_are_read_as_the_service_read_them(reference_data):
    events = json.loads((reference_data / "intervals-recorded/events-parsed-text.json").read_text())
    for event in events:
        theirs = [
            (s["duration"], power.get("start", power.get("value", 0)), s.get("text", ""))
            for s in unrolled(event["workout_doc"]["steps"])
            for power in [s.get("power", {})]
        ]
        assert [(s.duration_s, s.start, s.cue) for s in parse(event["description"]).steps] == theirs


def test_a_name_with_a_count_in_it_is_no_repeat():
    assert parse("- First of 2x20 20m 95%").findings == ()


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
        ("- 5x 40s 115%", "dashed_repeat", 1),
        ("- 5x40s 115%", "dashed_repeat", 1),
        ("- Sprints 5 × 40s 115%", "dashed_repeat", 1),
        ("- 40s 115% (x5)", "dashed_repeat", 1),
        ("4x\n- 1km 90%", "distance_step", 2),
        ("- 4m 90% MMP 5m", "no_target", 1),
        ("1. 10m 60%", "numbered_line", 1),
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
