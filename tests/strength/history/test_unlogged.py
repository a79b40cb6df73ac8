"""Progression when nothing is logged."""

import re

import pytest

from engine.strength.exercises.built_in import built_in_catalogue
from engine.strength.history.unlogged import Asked, next_step
from engine.strength.history.weights import Span
from engine.strength.session import Effort
from engine.training.dates import WEEK
from tests.strength.lifters import MONDAY, exercises_in, followed, lifted, session_for, work_sets


def lived(*efforts, **wishes):
    sessions = []
    for effort in efforts:
        sessions.append(session_for(effort=effort, planned=sessions, phase="strength", **wishes))
    return sessions


def firsts(sessions):
    return [work_sets(session)[0] for session in sessions]


def test_reps_climb_past_a_light_week_and_then_the_weight_does():
    squats = firsts(lived("build", "build", "light", "build", "build", "maintain"))
    assert [each.reps for each in squats] == [6, 7, 6, 8, 6, 5]
    assert ["Heavier" in each.cue for each in squats] == [False] * 4 + [True, False]


def test_the_way_back_starts_the_climb_again_and_asks_for_no_more_weight():
    after = firsts(lived("build", "build", "build", "return", "build"))[-1]
    assert (after.reps, after.cue) == (6, "")


@pytest.mark.parametrize("minutes", [30, 45, 60])
@pytest.mark.parametrize("equipment", [None, ["dumbbell"], []])
def test_more_reps_cost_no_set(minutes, equipment):
    sessions = lived(*["build"] * 4, minutes=minutes, available_equipment=equipment)
    assert len({tuple(each.exercise_id for each in work_sets(one)) for one in sessions}) == 1
    assert all(one.duration_s <= minutes * 60 for one in sessions)


def test_a_logged_lift_goes_by_its_log():
    history = [lifted(MONDAY.replace(day=1), ("Barbell Back Squat", 100, [6, 6, 6]))]
    squats = firsts(lived("build", "build", "build", history=history))
    assert {(each.reps, each.weight_kg) for each in squats} == {(7, 100)}


def test_time_off_holds_back_even_the_lifts_that_the_way_back_left_out():
    earlier = [*lived("build", "build", "build"), session_for(focus="upper", effort="return")]
    squat = work_sets(session_for(planned=earlier, phase="strength"))[0]
    assert (squat.reps, squat.cue) == (6, "")


def test_a_small_lift_climbs_further_before_the_next_dumbbell():
    sessions = lived(*["build"] * 6, focus="upper", primary_goal="hypertrophy", minutes=60)
    raises = [next(s for s in work_sets(one) if "lateral" in s.exercise_id) for one in sessions]
    assert [each.reps for each in raises] == [10, 11, 12, 13, 14, 10]


def test_main_lifts_outlast_a_phase_of_strength():
    def mains(session):
        return {each.exercise_id for each in work_sets(session) if each.main}

    before = session_for(variant=1, phase="strength", planned=(), block_seed=0)
    for seed in range(1, 6):
        after = session_for(variant=1, phase="heavy", planned=[before], block_seed=seed)
        assert mains(after) == mains(before)


def test_a_hold_gets_harder_by_bracing_and_never_by_weight_or_going_slower():
    sessions = lived(*["build"] * 6, focus="upper", minutes=75, available_equipment=[])
    cues = {each.cue for one in sessions for each in one.lifting if each.duration_s}
    assert cues == {"", "If that is easy, brace harder, rather than holding for longer."}


@pytest.mark.parametrize("logs", [False, True])
def test_hip_work_that_is_kept_easy_still_climbs(logs):
    sessions, history = [], []
    for week in range(3):
        date = MONDAY + week * WEEK
        session = session_for(date=date, spare_legs=True, planned=sessions, history=history)
        sessions.append(session)
        history += [followed(session, date, 30)] * logs
    for name, reps in (("bridge", [8, 9, 10]), ("abduction", [10, 11, 12])):
        sets = [next(s for s in one.lifting if name in s.exercise_id) for one in sessions]
        assert [(each.reps, each.rpe) for each in sets] == [(n, 6) for n in reps]


def test_a_phase_of_shorter_sets_says_how_much_heavier():
    before = lived(*["build"] * 3)
    squat = work_sets(session_for(planned=before, phase="heavy"))[0]
    assert (firsts(before)[-1].reps, squat.reps) == (8, 4)
    assert squat.cue == "About 10% heavier than your last work sets of 8."


def test_longer_sets_say_how_much_lighter():
    before = []
    for _ in range(3):
        before.append(session_for(planned=before, phase="heavy"))
    squat = work_sets(session_for(planned=before, phase="foundation"))[0]
    assert (squat.reps, squat.cue) == (8, "About 10% lighter than your last work sets of 6.")


def test_a_lift_that_comes_twice_in_a_week_changes_once():
    before = lived(*["build"] * 3)
    first = session_for(planned=before, phase="heavy")
    second = work_sets(session_for(planned=before, this_week=[first], phase="heavy"))[0]
    assert (second.reps, second.cue) == (4, "The same weight as earlier this week.")


@pytest.mark.parametrize(
    ("wishes", "reps", "change"),
    [
        ({}, 5, "About 10% heavier than your last work sets of 10."),
        ({"rusty": {"barbell-back-squat"}}, 5, "About 5% heavier than your last work sets of 10."),
        ({"available_equipment": ["dumbbell"]}, 8, ""),
        ({"fitness_level": "beginner"}, 8, ""),
    ],
)
def test_upkeep_after_long_sets_is_two_short_ones_and_its_weight_then_stays(wishes, reps, change):
    level = {key: value for key, value in wishes.items() if key != "rusty"}
    sessions = []
    for effort in ["build"] * (3 + 2 * ("fitness_level" in level)):
        sessions.append(session_for(effort=effort, planned=sessions, phase="foundation", **level))
    for cue in (change, ""):
        one = session_for(effort="maintain", planned=sessions, phase="foundation", **wishes)
        first, second, third, *_ = work_sets(one)
        assert (first.reps, first.rpe, first.cue.partition("Breathe")[0]) == (reps, 7, cue)
        assert first.exercise_id == second.exercise_id != third.exercise_id
        sessions.append(one)


def test_logged_upkeep_trades_reps_for_weight():
    history = [lifted(MONDAY.replace(day=1), ("Barbell Back Squat", 100, [10, 10, 10]))]
    squat = work_sets(session_for(effort="maintain", phase="foundation", history=history))[0]
    assert (squat.reps, squat.weight_kg) == (5, 110)


def test_a_lift_gains_nothing_after_a_gap():
    wishes = {"phase": "strength", "rusty": {"barbell-back-squat"}}
    squat = work_sets(session_for(planned=lived(*["build"] * 3), **wishes))[0]
    assert (squat.reps, squat.cue) == (
        8,
        "The same weight as your last full session, after the gap.",
    )
    history = [lifted(MONDAY.replace(day=1), ("Barbell Back Squat", 100, [8, 8, 8]))]
    squat = work_sets(session_for(history=history, **wishes))[0]
    assert (squat.reps, squat.weight_kg) == (8, 100)


def test_an_advanced_lifter_never_repeats_a_week_nor_lifts_two_weights_for_the_same_reps():
    wishes = {"primary_goal": "hypertrophy", "fitness_level": "advanced", "days_per_week": 4}
    wishes |= {"available_equipment": ["dumbbell"], "minutes": 60, "focus": "lower"}
    sessions, hinges = [], []
    for phase in ["preparation"] * 2 + ["general"] * 3 + ["strength"] * 3:
        week = []
        for variant in (0, 2):
            one = session_for(
                phase=phase, variant=variant, planned=sessions, this_week=week, **wishes
            )
            week.append(one)
            assert not any("lighter" in each.cue.lower() for each in one.lifting)
        hinges.append(
            [next(s.reps for s in w.lifting if "romanian" in s.exercise_id) for w in week]
        )
        sessions += week
    assert hinges[2:] == [[8, 8], [9, 9], [10, 10], [8, 5], [9, 5], [10, 5]]


def test_an_advanced_lifter_can_follow_every_instruction_for_a_season():
    wishes = {"primary_goal": "hypertrophy", "fitness_level": "advanced", "days_per_week": 4}
    wishes |= {"available_equipment": ["dumbbell"], "minutes": 60, "focus": "lower"}
    sessions, weights_kg, last_kg = [], {}, 30
    for phase in (["general"] * 3 + ["strength"] * 3) * 2:
        week = []
        for variant in (0, 2):
            week.append(
                session_for(
                    phase=phase, variant=variant, planned=sessions, this_week=week, **wishes
                )
            )
            squat = next((s for s in week[-1].lifting if "front-squat" in s.exercise_id), None)
            if squat is None:  # a new block has changed the accessory
                continue
            if told := re.search(r"last work sets of (\d+)", squat.cue):
                last_kg = weights_kg[int(told[1])]
            if told := re.search(r"(\d+)% heavier", squat.cue):
                last_kg *= 1 + int(told[1]) / 100
            last_kg += 2 * bool(re.search("step heavier|Heavier", squat.cue))
            weights_kg[squat.reps] = last_kg
        sessions += week
    assert 32 <= weights_kg[10] <= 34


def test_a_nordic_curl_is_two_short_sets_with_its_set_up_and_never_a_weight():
    wishes = {"fitness_level": "advanced", "available_equipment": ["dumbbell"], "minutes": 90}
    sessions = lived(*["build"] * 5, focus="lower", **wishes)
    curls = [[s for s in one.lifting if "nordic-ham" in s.exercise_id] for one in sessions]
    assert [[each.reps for each in sets] for sets in curls] == [[n, n] for n in (4, 5, 6, 6, 6)]
    assert all("Anchor your feet" in sets[0].cue for sets in curls)
    assert curls[-1][0].cue.startswith("If that is easy, lower yourself more slowly, and further.")


def test_a_nordic_curl_is_never_the_third_lift_for_the_hamstrings():
    wishes = {"fitness_level": "advanced", "available_equipment": ["dumbbell"], "minutes": 75}
    session = session_for(focus="lower", primary_goal="hypertrophy", **wishes)
    ids = {each.exercise_id for each in session.lifting}
    assert {"dumbbell-romanian-deadlift", "sliding-leg-curl"} <= ids
    assert "nordic-hamstring-curl" not in ids


def test_each_harder_step_is_new_and_the_weeks_between_recall_it():
    sessions = lived(*["build"] * 10, minutes=30, available_equipment=[], fitness_level="advanced")
    rows = [next(s for s in one.lifting if s.exercise_id == "table-row") for one in sessions]
    assert all("sturdy table" in each.cue for each in rows)
    assert [each.cue.partition(".")[0] for each in rows[3:]] == [
        "Harder this week: pause for two seconds at the hardest point",
        *["Keep the two-second pause"] * 2,
        "Harder this week: take three seconds to lower, and still pause",
        *["Keep the pause and the slow lowering"] * 2,
        "Harder this week: add a little weight, and still go slowly",
    ]


def test_trunk_work_is_slowed_and_never_lowered():
    wishes = {"available_equipment": [], "excluded_exercises": ["side plank", "star side plank"]}
    sessions = lived(*["build"] * 16, minutes=45, focus="upper", **wishes)
    lifts = {(each.exercise_id, each.cue) for one in sessions for each in one.lifting}
    cues = [cue for id_, cue in lifts if built_in_catalogue().get(id_).pattern == "core"]
    assert any("move at half the speed" in cue for cue in cues)
    assert not any("to lower" in cue or "lowering" in cue for cue in cues)


@pytest.mark.parametrize("logs", [False, True])
def test_weight_sets_and_reps_rise_one_at_a_time(logs):
    sessions, history, doses = [], [], []
    for week, phase in enumerate(["preparation"] * 2 + ["foundation"] * 3):
        date = MONDAY + week * WEEK
        sessions.append(session_for(date=date, phase=phase, planned=sessions, history=history))
        history += [followed(sessions[-1], date)] * logs
        squats = [each for each in sessions[-1].lifting if "back-squat" in each.exercise_id]
        doses.append((len(squats), squats[0].reps, squats[0].weight_kg))
    assert [dose[:2] for dose in doses] == [(2, 10), (2, 11), (2, 8), (3, 8), (3, 9)]
    assert doses[2][2] == doses[3][2]


def test_a_riders_squat_gains_one_rep_and_then_a_small_step():
    squats = firsts(lived(*["build"] * 3, rides_first=True))
    assert [each.reps for each in squats] == [6, 7, 6]
    assert squats[-1].cue == "Heavier this week."


def test_upkeep_takes_a_rep_off_for_its_lower_effort():
    sessions = lived("build", "build", "build", "maintain", "maintain", fitness_level="advanced")
    rows = [next(s for s in one.lifting if "row" in s.exercise_id) for one in sessions]
    assert [(each.reps, each.rpe) for each in rows[2:]] == [(8, 8), (7, 7), (7, 7)]


def test_a_beginner_learns_a_new_lift_on_long_sets_in_any_phase():
    squats = firsts(lived(*["build"] * 4, fitness_level="beginner"))
    assert [each.reps for each in squats] == [10, 11, 6, 7]


def test_six_reps_fewer_are_worth_fifteen_percent():
    squat = exercises_in(work_sets(session_for()))[0]
    last = Asked(11, low=8, same_place=True, this_week=False, outgrown=False, is_upkeep=False)
    target = next_step(squat, Span(5, 7), [last], Effort.BUILD, main=True, rusty=False)
    assert target.cue == "About 15% heavier than your last work sets of 11."


def test_three_reps_fewer_are_worth_eight_percent():
    squat = exercises_in(work_sets(session_for()))[0]
    last = Asked(9, low=8, same_place=True, this_week=False, outgrown=False, is_upkeep=False)
    target = next_step(squat, Span(6, 8), [last], Effort.BUILD, main=True, rusty=False)
    assert target.cue == "About 8% heavier than your last work sets of 9."


@pytest.mark.parametrize("level", ["beginner", "intermediate"])
def test_building_carries_on_after_a_week_of_upkeep(level):
    def dose(*efforts):
        last = lived(*efforts, fitness_level=level, days_per_week=1)[-1]
        return [(each.exercise_id, each.reps) for each in work_sets(last) if each.main]

    assert dose(*["build"] * 4, "maintain", "build") == dose(*["build"] * 5)


def test_the_same_weight_after_a_light_week_is_that_of_the_last_hard_sets():
    sessions = [session_for(planned=(), phase="preparation")]
    for effort in ("build", "light", "build"):
        sessions.append(session_for(effort=effort, planned=sessions, phase="foundation"))
    assert (
        firsts(sessions)[-1].cue == "The same weight as your last full session, with one more set."
    )


def test_a_held_week_adds_no_weight_and_is_not_the_measure_of_the_next():
    before = lived("build", "build")
    held = session_for(effort="maintain", holds_weights=True, planned=before, phase="strength")
    assert work_sets(held)[0].cue == "The same weight as your last work sets of 7."
    assert not any("heavier" in each.cue.lower() for each in held.lifting)
    after = work_sets(session_for(planned=[*before, held], phase="heavy"))[0]
    assert after.cue == "About 8% heavier than your last work sets of 7."


@pytest.mark.parametrize(("weeks", "rpe"), [(1, 7), (2, 6), (3, 5)])
def test_a_held_weight_shows_its_lower_effort_and_the_taper_asks_no_more(weeks, rpe):
    sessions = lived(*["build"] * weeks)
    for effort in ("maintain", "maintain", "taper"):
        wishes = {"effort": effort, "holds_weights": True, "phase": "strength"}
        sessions.append(session_for(planned=sessions, **wishes))
    assert [(each.reps, each.rpe) for each in firsts(sessions[weeks:])] == [(5, rpe)] * 3
    assert all(each.heavy_legs for each in sessions)
    assert all(s.rpe < rpe for block in sessions[-1].blocks[1:2] for s in block.sets if s.ramp_up)


def test_a_held_week_adds_no_weight_to_a_logged_lift():
    history = [lifted(MONDAY.replace(day=1), ("Barbell Back Squat", 100, [10, 10, 10]))]
    held = session_for(effort="maintain", holds_weights=True, phase="foundation", history=history)
    assert (work_sets(held)[0].reps, work_sets(held)[0].weight_kg) == (5, 100)


@pytest.mark.parametrize("logs", [False, True])
def test_three_of_a_riders_lifts_gain_weight_at_most_and_each_has_its_turn(logs):
    sessions, history, raised, steps = [], [], [], []
    for week, phase in enumerate(["preparation"] * 2 + ["foundation"] * 3 + ["strength"] * 8):
        wishes = {"date": MONDAY + week * WEEK, "phase": phase, "rides_first": True}
        sessions.append(session_for(planned=sessions, history=history, **wishes))
        history += [followed(sessions[-1], wishes["date"])] * logs
        sets = sessions[-1].lifting
        raised.append({s.exercise_id for s in sets if re.search("[Hh]eavier|Up from", s.cue)})
        steps.append(raised[-1] - {s.exercise_id for s in sets if "% heavier" in s.cue})
    assert max(map(len, steps)) == 3
    big = {e.id for e in exercises_in(work_sets(sessions[-1])) if e.loadable and e.compound}
    assert len(big) > 3
    assert big <= set().union(*raised)


@pytest.mark.parametrize("focus", ["upper", "lower"])
def test_a_strength_blocks_lead_lift_stays_short_and_gains_weight_once(focus):
    wishes = {"primary_goal": "hypertrophy", "fitness_level": "advanced", "days_per_week": 2}
    wishes |= {"available_equipment": ["dumbbell"], "minutes": 60, "focus": focus}
    sessions = []
    for phase in ["general"] * 3 + ["strength"] * 3:
        first = session_for(phase=phase, planned=sessions, **wishes)
        second = session_for(phase=phase, planned=sessions, this_week=[first], variant=2, **wishes)
        sessions += [first, second]
    for block in (sessions[6::2], sessions[7::2]):
        leads = firsts(block)
        assert all(4 <= each.reps <= 6 for each in leads)
        assert ["heavier" in each.cue.lower() for each in leads[1:]] == [False, True]
        sets = [sum(s.exercise_id == leads[0].exercise_id for s in work_sets(b)) for b in block]
        assert sets[1] == sets[0] or leads[1].reps == leads[0].reps
        assert any("Dumbbells too light" in note for note in block[0].notes)


def test_a_day_that_spares_the_legs_spares_the_calves():
    for seed in range(4):
        session = session_for(
            spare_legs=True, minutes=75, seed=seed, target_muscle_groups=["calves"]
        )
        assert not any("calf" in each.exercise_id for each in session.lifting)


def test_a_bodyweight_lift_loses_no_reps_when_preparation_ends():
    sessions = []
    for phase in ("preparation", "preparation", "foundation", "foundation"):
        sessions.append(session_for(planned=sessions, phase=phase, available_equipment=()))
    assert [each.reps for each in firsts(sessions)] == [10, 11, 11, 12]  # the third gains a set


def test_a_riders_other_leg_lifts_are_no_heavier_than_the_squat_in_the_foundation():
    session = session_for(planned=(), phase="foundation", rides_first=True)
    legs = {one.id for one in exercises_in(work_sets(session)) if one.tires_legs and one.compound}
    assert len(legs) > 1
    assert {each.reps for each in work_sets(session) if each.exercise_id in legs} == {8}


@pytest.mark.parametrize(("sessions_without", "is_recalled"), [(6, True), (14, False)])
def test_a_lift_that_was_long_left_out_starts_afresh(sessions_without, is_recalled):
    before = lived("build", "build")
    others = lived(*["build"] * sessions_without, available_equipment=[])
    squat = work_sets(session_for(planned=before + others, phase="strength"))[0]
    assert squat.exercise_id == firsts(before)[0].exercise_id
    assert bool(squat.cue) is is_recalled


@pytest.mark.parametrize(
    ("lift", "last_reps", "cue"),
    [
        ("one-arm-dumbbell-row", 12, "About 10% heavier this week."),
        ("one-arm-dumbbell-row", 10, "Heavier this week."),
        ("dumbbell-lateral-raise", 12, "Heavier this week."),
    ],
)
def test_a_big_lift_that_drops_four_reps_gains_more_than_a_small_step(lift, last_reps, cue):
    flags = {"same_place": True, "this_week": False, "outgrown": False, "is_upkeep": False}
    earlier, exercise = [Asked(last_reps, low=8, **flags)], built_in_catalogue().get(lift)
    target = next_step(exercise, Span(8, 10), earlier, Effort.BUILD, main=True, rusty=False)
    assert (target.amount, target.cue) == (8, cue)


@pytest.mark.parametrize(
    ("reps", "rpe", "cue"),
    [
        (6, 8, "The same weight as your last work sets of 6."),
        (5, 7, "The same weight as your last work sets of 5."),
        (5, 8, "About 5% lighter than your last work sets of 5."),
    ],
)
def test_sets_of_six_are_no_lighter_than_a_weight_that_was_good_for_six(reps, rpe, cue):
    flags = {"same_place": True, "this_week": False, "outgrown": False, "is_upkeep": False}
    earlier = [Asked(reps, low=4, rpe=rpe, **flags)]
    squat = built_in_catalogue().get("barbell-back-squat")
    assert next_step(squat, Span(6, 8), earlier, Effort.BUILD, main=True, rusty=False).cue == cue


def test_a_kettlebell_lift_is_told_its_weight_when_its_reps_fall():
    row, span = built_in_catalogue().get("kettlebell-row"), Span(8, 10)
    earlier = [Asked(11, 10, True, False, False, False, rpe=7)]
    held = next_step(row, span, earlier, Effort.MAINTAIN, main=True, rusty=False, holds=True)
    assert (held.cue, held.rpe) == ("The same weight as your last work sets of 11.", 5)
    back = next_step(row, span, earlier, Effort.BUILD, main=True, rusty=True)
    assert back.cue == "The same weight as your last full session, after the gap."
