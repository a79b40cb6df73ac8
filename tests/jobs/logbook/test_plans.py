import datetime as dt

import pytest

from engine.errors import InputError
from engine.jobs.logbook import coaching, exercises, plans
from engine.jobs.logbook.plans import BlockOrder
from engine.jobs.logbook.workouts import log_workout
from engine.language.log.sets import Lift
from engine.training.calendar import CalendarEntry
from engine.training.dates import DAY
from engine.training.session import IllegalStatusChangeError, Origin, Session, Status
from tests.jobs.logbook.conftest import TODAY, on_one_store


def create(alex, day, *lines):
    return plans.create_workout_plan(*alex, day, [BlockOrder(lifts=[line]) for line in lines])


def test_a_written_plan_is_a_draft_that_reads_back_by_id_and_by_date(alex):
    superset = BlockOrder(lifts=["bench 2x8 60kg", Lift(exercise="barbell-row", sets=2, reps=10)])
    plan = plans.create_workout_plan(*alex, TODAY, [superset], "Upper").plan
    assert (plan.status, plan.origin, plan.name) == (Status.DRAFT, Origin.REQUEST, "Upper")
    assert [each.reps for each in plan.gym.blocks[0].sets] == [8, 10, 8, 10]
    assert (plan.minutes, plan.gym.heavy_legs) == (11, False)  # 36 reps of 4 s, 4 rests of 2 min
    assert plans.get_planned_workout(*alex, plan.id).plan == plan
    assert [report.plan for report in plans.get_plan_for_date(*alex).plans] == [plan]


def test_one_unknown_exercise_refuses_the_whole_plan(alex, stored):
    with pytest.raises(InputError, match=r"'dedlift'. Did you mean: .*Deadlift"):
        create(alex, TODAY, "bench 3x8", "dedlift 3x5")
    assert stored(Session) == []


@on_one_store
def test_asking_twice_makes_one_plan_and_a_cancelled_id_is_never_used_again(alex, plan_gym):
    first = plan_gym()
    assert plan_gym().id == first.id
    plans.cancel_plan(*alex, first.id)
    assert plan_gym().id == f"{first.id}-2"


def test_the_week_that_spans_new_year_can_be_planned_from_either_side(alex):
    for day in (dt.date(2026, 12, 28), dt.date(2026, 12, 31), dt.date(2027, 1, 1)):
        report = create(alex, day, "bench 3x8")
        assert (report.plan.date, report.warnings) == (day, ())


@pytest.mark.parametrize("day", [dt.date(2026, 1, 4), dt.date(2026, 12, 26), dt.date(2072, 1, 4)])
@on_one_store
def test_a_mistyped_year_is_refused(alex, day):
    with pytest.raises(InputError, match="wrong year"):
        create(alex, day, "bench 3x8")


@on_one_store
def test_a_plan_warns_of_an_injury_only_while_it_lasts(alex):
    assert "injured knee" in " ".join(create(alex, TODAY, "squat 3x5").warnings)
    assert "injured knee" in " ".join(coaching.get_coach_briefing(*alex).warnings)
    assert create(alex, dt.date(2027, 2, 2), "squat 3x5").warnings == ()


@on_one_store
def test_a_plan_that_breaks_a_week_rule_is_kept_with_a_warning(alex, stored):
    report = create(alex, TODAY + DAY, "bench 3x8")  # Mondays have no minutes
    assert "rule:" in report.warnings[0]
    assert stored(Session) == [report.plan]


def test_only_a_draft_can_be_confirmed(alex, plan_gym):
    plan = plan_gym()
    assert plans.confirm_plan(*alex, plan.id).plan.status is Status.CONFIRMED
    with pytest.raises(IllegalStatusChangeError, match="is confirmed"):
        plans.confirm_plan(*alex, plan.id)
    with pytest.raises(InputError, match="no plan 'nothing'"):
        plans.confirm_plan(*alex, "nothing")


def test_coverage_gives_each_day_a_state(alex, plan_gym, hold):
    log_workout(*alex, ["plank 60s"])
    tuesday = plan_gym(day=TODAY + 2 * DAY)
    plan_gym(day=TODAY + 9 * DAY)
    hold(CalendarEntry(id="1", kind="holiday", date=TODAY + 3 * DAY, last_day=TODAY + 4 * DAY))
    states = [day.state for day in plans.get_planning_status(*alex, 6).days]
    assert states == ["done", "rest", "planned", "blocked", "blocked", "free"]
    assert [plan.id for plan in plans.get_upcoming_plans(*alex).plans] == [tuesday.id]


def test_the_briefing_holds_what_a_coach_asks_first(alex, plan_gym):
    log_workout(*alex, ["bench 3x10 50kg"], day=TODAY - 5 * DAY)
    missed, coming = plan_gym(day=TODAY - DAY), plan_gym(day=TODAY + 2 * DAY)
    briefing = coaching.get_coach_briefing(*alex)
    assert [injury.area for injury in briefing.injuries] == ["knee"]
    assert [(w.sets, w.volume_kg) for w in briefing.recent_workouts] == [(3, 1500)]
    assert [plan.id for plan in briefing.awaiting_outcome] == [missed.id]
    assert [plan.id for plan in briefing.upcoming_plans] == [coming.id]
    assert briefing.ctl > 0
    assert coaching.get_training_context(*alex).strength.available_equipment == (
        "dumbbell",
        "bench",
    )


def test_exercise_choice_keeps_to_injuries_and_equipment(alex):
    unsafe = coaching.get_active_constraints(*alex).unsafe_exercises
    assert "barbell-back-squat" in unsafe
    check = exercises.check_exercise_safety(*alex, "squat")
    assert (check.safe, check.reasons) == (False, ("Barbell Back Squat loads the injured knee.",))
    suggested = exercises.suggest_exercises(*alex, muscles=["glutes"]).exercises
    swaps = exercises.find_substitutes(*alex, "bench").exercises
    assert suggested
    assert {exercise.pattern for exercise in swaps} == {"horizontal_push"}
    for exercise in (*suggested, *swaps):
        assert exercise.id not in unsafe
        assert set(exercise.equipment) <= {"dumbbell", "bench"}
