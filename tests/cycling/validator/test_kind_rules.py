import pytest

from engine.cycling.kinds import RideKind
from engine.cycling.request import RideRequest
from engine.cycling.validator.kind_rules import missing_marks
from engine.cycling.validator.rules import validate
from tests.cycling.rides import repeat, ride, step

SPRINT = step(0.2, 180)


@pytest.mark.parametrize(
    ("kind", "main", "rule"),
    [
        ("event_pace", [step(30, 80), step(150, 65)], "nothing_late"),
        ("event_pace", [step(150, 65), step(10, 80)], "too_little_work"),
        ("event_pace", [step(120, 80)], "too_much_work"),
        ("sprints", [repeat(5, step(0.5, 180), step(4, 50))], "sprint_length"),
        ("sprints", [repeat(5, SPRINT, step(1, 50))], "sprints_too_close"),
        ("surges", [repeat(6, SPRINT, step(0.5, 60))], "too_few_surges"),
        ("cyclocross", [repeat(12, SPRINT, step(2, 60))], "surges_too_far_apart"),
        ("time_trial", [repeat(2, step(20, 96), step(5, 50))], "no_long_effort"),
        ("time_trial", [step(30, 96)], "too_little_work"),
        ("criterium", [repeat(20, SPRINT, step(1, 80))], "no_finish"),
        ("hill_climb", [repeat(3, step(4, 112), step(4, 50))], "climbs_too_close"),
        ("climbs", [repeat(4, step(8, 90), step(4, 50))], "no_long_effort"),
        ("mixed", [step(30, 90)], "one_kind_of_work"),
        ("touch", [repeat(6, step(1, 115), step(8, 65))], "more_than_a_touch"),
    ],
)
def test_a_ride_that_lacks_the_mark_of_its_kind_is_rejected(kind, main, rule):
    assert [f.rule for f in missing_marks(ride(*main).but(kind=RideKind(kind)))] == [rule]


def test_plain_intervals_do_not_answer_a_request_for_a_kind():
    errors = validate(ride(), RideRequest(kind=RideKind.TIME_TRIAL)).errors
    assert [error.rule for error in errors] == ["wrong_kind"]
