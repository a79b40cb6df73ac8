import pytest

from engine.athlete.vocabulary import Equipment
from engine.errors import InputError
from engine.jobs.logbook.catalogue import load_catalogue
from engine.jobs.messages.hearing import mark_shown, tell
from engine.jobs.week.plan import check_stored_week
from engine.jobs.week.refresh import refresh_week
from engine.planning.messages import Outbox
from engine.training.dates import DAY, WEEK, days_between
from engine.training.session import Role, Status
from engine.training.workout import Workout
from tests.jobs.calendar.rig import MON, SAT, SUN, THU


def test_less_time_and_dead_legs_ease_the_day_and_planning_again_keeps_that(sam):
    sam.wake_on(sam.key.date)
    answer = sam.tell("only 40 min today, legs dead")
    today = sam.plans(sam.key.date)
    assert all(p.minutes <= 40 and p.role is not Role.KEY for p in today)
    assert "at most 40 min" in answer
    assert f"was {sam.key.name}" in answer
    assert not refresh_week(sam.context, sam.id).diff.changes[0].action.writes
    assert sam.plans(sam.key.date) == today


@pytest.mark.parametrize(
    "text",
    [
        "no time today",
        "I have the flu",
        "swap Saturday and Sunday",
        "today outdoors",
        "1h tempo on Sunday",
    ],
)
def test_undo_puts_the_calendar_back_as_it_was(sam, text):
    sam.wake_on(sam.key.date)
    before = sam.calendar()
    sam.tell(text)
    assert sam.calendar() != before
    assert check_stored_week(sam.context, sam.id, MON) == []
    assert "Taken back" in sam.tell("undo")
    assert sam.calendar() == before


def test_each_undo_goes_one_message_further_back(sam):
    before = sam.calendar()
    sam.tell("no training on Saturday")
    sam.tell("no training on Thursday")
    assert "Thursday”" in sam.tell("undo")
    assert "Saturday”" in sam.tell("undo")
    assert "no message to take back" in sam.tell("undo")
    assert sam.calendar() == before


def test_an_undo_that_is_retried_takes_back_one_message(sam):
    sam.tell("no training on Saturday")
    sam.tell("no training on Thursday")
    for _ in range(2):
        sam.applied(tell(sam.context, sam.id, "undo", sent_as="a run"))
    assert (bool(sam.plans(SAT)), bool(sam.plans(THU))) == (False, True)
    tell(sam.context, sam.id, "undo", sent_as="another run")
    assert sam.plans(SAT)


def test_an_undo_that_is_typed_again_with_apply_is_only_uploaded(sam, cli):
    sam.tell("no training on Saturday")
    sam.tell("no training on Thursday")
    assert "Dry run" in cli("tell", "undo").out
    assert "Dry run" not in cli("tell", "undo", "--apply").out
    assert {day for day, *_ in sam.calendar()} & {str(SAT), str(THU)} == {str(THU)}
    cli("tell", "undo", "--apply")
    assert sam.plans(SAT)


def test_a_move_trades_places_with_the_session_that_was_there(sam):
    sam.wake_on(MON)
    [saturday], [sunday] = sam.plans(SAT), sam.plans(SUN)
    assert "dropped" not in sam.tell("move Saturday to Sunday")
    assert [(p.id, p.ride) for p in sam.plans(SAT)] == [(sunday.id, sunday.ride)]
    assert [(p.id, p.ride) for p in sam.plans(SUN)] == [(saturday.id, saturday.ride)]


def test_a_session_that_a_move_costs_is_named_with_the_reason(sam):
    sam.deliver(MON + WEEK)
    last = [plan for plan in sam.plans() if plan.gym and plan.date <= SUN][-1]
    sam.wake_on(last.date)
    answer = sam.tell(f"move {last.date:%A}'s gym to Monday")
    assert "is dropped, because that week has all its days of lifting" in answer


@pytest.mark.parametrize("name", ["the long ride", "the long one", "la tirada larga"])
def test_a_session_that_is_named_by_its_role_is_moved_from_its_own_day(sam, name):
    long = next(plan for plan in sam.plans() if plan.role is Role.LONG)
    sam.wake_on(sam.key.date)
    sam.tell(f"move {name} to Sunday")
    assert [plan.id for plan in sam.plans(SUN)] == [long.id]
    assert sam.key.id in [plan.id for plan in sam.plans(sam.key.date)]


def test_a_name_that_fits_several_sessions_gets_a_question(sam):
    free = next(day for day in days_between(MON, SAT) if not sam.plans(day))
    sam.wake_on(free)
    before = sam.plans()
    assert "Which day" in sam.tell("move the ride to Sunday")
    assert sam.plans() == before


def test_a_moved_session_stays_there_until_the_athlete_falls_ill(sam):
    long = next(plan for plan in sam.plans() if plan.role is Role.LONG)
    sam.wake_on(MON)
    sam.tell("move the long ride to Sunday")
    sam.deliver(MON)
    assert [(plan.id, plan.minutes) for plan in sam.plans(SUN)] == [(long.id, long.minutes)]
    assert all(plan.role is not Role.LONG for plan in sam.plans(long.date))
    sam.wake_on(SUN)
    sam.tell("I have a fever")
    assert sam.plans(SUN) == []


def test_a_day_without_riding_holds_beside_the_move_of_another_days_ride(sam):
    long = next(plan for plan in sam.plans() if plan.role is Role.LONG)
    today = next(plan.date for plan in sam.plans() if plan.sport is long.sport)
    assert today < long.date
    sam.wake_on(today)
    sam.tell("can't ride today, move the long ride to Sunday")
    assert [plan.id for plan in sam.plans(SUN)] == [long.id]
    assert long.sport not in [plan.sport for plan in sam.plans(today)]


def test_the_rules_refuse_a_move_onto_a_sick_day(sam):
    sam.me.add_event(SUN, "SICK")
    sam.wake_on(MON)
    sam.deliver(MON)
    before = sam.calendar()
    assert "is a sick day" in sam.tell("move Saturday to Sunday")
    assert sam.calendar() == before


def test_well_again_ends_an_illness_and_the_way_back_is_easy(sam):
    sam.wake_on(sam.key.date)
    sam.tell("sick until Sunday")
    assert sam.plans(SAT) == []
    sam.wake_on(sam.key.date + DAY)
    sam.tell("ya estoy bien")
    assert sam.plans(SAT)
    assert all(plan.minutes <= 45 for plan in sam.plans(sam.key.date + DAY))


def test_a_trip_is_planned_for_its_equipment(sam):
    sam.wake_on(MON)
    sam.tell("away all week, no bike, only dumbbells")
    catalogue, plans = load_catalogue(sam.context), sam.plans()
    assert plans
    assert all(plan.gym for plan in plans)
    sets = [one for plan in plans for block in plan.gym.blocks for one in block.sets]
    assert {e for one in sets for e in catalogue.get(one.exercise_id).equipment} == {
        Equipment.DUMBBELL
    }


def test_sets_are_logged_corrected_and_taken_back(sam):
    def weights():
        return [s.weight_kg for w in sam.context.store.find(Workout, sam.id) for s in w.sets]

    sam.wake_on(sam.gym.date)
    sam.tell("squat 3x5 80kg")
    assert sam.plans(sam.gym.date)[0].status is Status.COMPLETED
    sam.tell("squat 3x5 85kg")
    assert weights() == [85] * 3
    sam.tell("undo")
    assert weights() == [80] * 3
    sam.tell("undo that too")
    assert weights() == []
    assert sam.plans(sam.gym.date)[0].status.is_open


def test_what_is_not_understood_is_answered_in_its_language_and_changes_nothing(sam):
    before = sam.calendar()
    assert "No lo he entendido" in sam.tell("el gato está en la cocina")
    assert sam.key.reasons[0] in sam.tell(f"why {sam.key.date:%A}?")
    assert sam.calendar() == before
    with pytest.raises(InputError, match="1 to 2000 characters"):
        sam.tell("x" * 2001)


def test_an_answer_in_spanish_names_the_body_and_the_kit_in_spanish(sam):
    answer = sam.tell("me duele la rodilla, y de viaje el domingo sin bici, con mancuernas")
    assert "cuidamos la rodilla" in answer
    assert "de viaje, con mancuernas" in answer


def test_the_command_writes_to_the_calendar_only_with_apply(sam, cli):
    before = sam.calendar()
    told = cli("tell", "no training on Saturday", "--json").json
    assert told["heard"][0]["requests"] == [{"kind": "skip", "first": str(SAT), "last": str(SAT)}]
    assert sam.calendar() == before
    assert "Done and read back" in cli("tell", "no training on Saturday", "--apply").out
    assert str(SAT) not in [day for day, *_ in sam.calendar()]


@pytest.mark.parametrize(
    ("text", "sets", "said"),
    [
        ("bench 8,8 @ 65, row 2x6 60. Cut it short", 4, "Bench Press 8/8 @ 65 kg"),
        ("Barbell Bench Press 8/8 @ 65 kg; Pull-Up 7/6", 4, "Pull-Up 7/6"),
        ("pull-ups 8/7/6", 3, "Pull-Up 8/7/6"),
        ("squat 3x5 80kg, bench 8 8 7 65", 3, "Not used: “bench 8 8 7 65”"),
        ("bench 2x8 650kg", 2, "650 kg is too heavy"),
    ],
)
def test_sets_are_logged_or_the_answer_says_what_is_wrong(sam, text, sets, said):
    sam.wake_on(sam.gym.date)
    assert said in sam.tell(text)
    assert sum(len(one.sets) for one in sam.context.store.find(Workout, sam.id)) == sets


@pytest.mark.parametrize("text", ["Great work Sam, see you Saturday", "why", "only 5h on Sunday"])
def test_a_message_that_changes_nothing_brings_up_no_earlier_change(sam, text):
    assert tell(sam.context, sam.id, "only 40 min on Saturday").diff.writes
    mark_shown(sam.context, sam.id)
    owed = sam.context.store.find(Outbox, sam.id)

    assert tell(sam.context, sam.id, text).diff is None
    assert sam.context.store.find(Outbox, sam.id) == owed


def test_shortening_the_long_day_moves_no_ride(intervals, project, cli):
    (project / "athlete.yaml").write_text(
        "thresholds: {ftp: 250}\nstarting_ctl: 60\ncycling: {rides_per_week: 5}\n"
        "availability: {tue: 75, wed: 60, thu: 75, sat: 3h, sun: 2h}\n"
    )
    cli("deliver", "--apply")
    [long_ride] = (s for s in cli("plan", "--json").json["sessions"] if s["minutes"] == 180)
    changes = cli("tell", "only 90 min on Saturday", "--json").json["changes"]

    reasons = {change["date"]: change["reason"] for change in changes}
    assert reasons["2027-01-09"] == f"replaces {long_ride['name']}"
    assert not any("moved" in reason for reason in reasons.values())
