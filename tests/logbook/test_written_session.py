import datetime as dt

from engine.language.log.sets import Lift
from engine.logbook.written_session import check_plan_date, written_block
from engine.strength.exercises.built_in import built_in_catalogue
from engine.strength.session import Section


def test_a_date_over_a_week_ago_is_warned_of():
    today = dt.date(2027, 3, 20)
    assert check_plan_date(dt.date(2027, 3, 13), today) == []
    assert "8 days ago" in check_plan_date(dt.date(2027, 3, 12), today)[0]


def test_january_can_be_planned_in_december():
    assert check_plan_date(dt.date(2027, 1, 3), dt.date(2026, 12, 28)) == []


def test_a_one_sided_exercise_rests_after_both_sides():
    exercise = built_in_catalogue().find("side plank")
    block = written_block("", Section.WORK, [(Lift(exercise="x", reps=30), exercise)], 45)
    assert [(s.side, s.duration_s, s.rest_s) for s in block.sets] == [
        ("left", 30, 0),
        ("right", 30, 45),
    ]
