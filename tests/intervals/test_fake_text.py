"""The fake reads workout text as the service was recorded to."""

import json

from tests.fakes.intervals_text import planned_load, read_workout

HEART = {"lthr": 165, "max_hr": 185, "resting_hr": 50}


def test_it_gives_the_recorded_steps_field_for_field(reference_data):
    events = json.loads((reference_data / "intervals-recorded/events-parsed-text.json").read_text())
    assert len(events) == 5
    for event in events:
        assert read_workout(event["description"]) == event["workout_doc"]["steps"]


def test_it_gives_the_loads_of_two_further_accounts(reference_data):
    cases = json.loads((reference_data / "planned-loads-more.json").read_text())
    loads = [planned_load(read_workout(case["text"]), ftp=case["ftp"], **HEART) for case in cases]
    assert loads == [case["load"] for case in cases]


def test_only_steps_right_under_a_bare_heading_are_flagged():
    text = "# Warmup\n- 1m 50%\n\nWarmup\n- 2m 50%\n\n- 3m 50%\n\nCooldown\n\n- 4m 50%"
    flagged = [s["duration"] for s in read_workout(text) if s.keys() & {"warmup", "cooldown"}]
    assert flagged == [120]


def test_the_last_length_and_target_win_and_later_words_are_dropped():
    assert read_workout("- Spin 30s 50% then 2m 180w [RPE 3-4] intensity=rest") == [
        {
            "text": "Spin",
            "duration": 120,
            "power": {"value": 180, "units": "w"},
            "intensity": "rest",
        }
    ]
