"""The gym's season, as the planner lives it."""

import re
from dataclasses import replace
from itertools import groupby, pairwise
from types import SimpleNamespace

import pytest

from engine.planning import lifts
from engine.planning.forecast import forecast
from engine.planning.gym_season import gym_week, rusty_lifts
from engine.planning.week import Phase
from engine.planning.week.gym_notes import purpose
from engine.strength.session import Effort, Focus, GymPhase, Section
from engine.training.dates import DAY, WEEK, monday_of
from engine.training.session import Status
from tests.planning.athletes import MON, PLENTY, SUN, athlete, entry, given, notes, planned, settle
from tests.strength.lifters import lifted, request_for, session_for

ONCE = {"days_per_week": 1}
GROWTH = {"primary_goal": "hypertrophy", "days_per_week": 4, "preferred_workout_duration": 60}
EVERY_DAY = dict.fromkeys(("mon", "tue", "wed", "thu", "fri", "sat", "sun"), 90)


def race(weeks, **fields):
    return {"name": "Race", "date": MON + weeks * WEEK - DAY, "priority": "A"} | fields


def gym(situation):
    return [plan.gym for plan in situation.plans if plan.gym]


def exercises(session):
    blocks = (block for block in session.blocks if block.section is Section.WORK)
    return [s.exercise_id for block in blocks for s in block.sets if s.rpe and not s.ramp_up]


def lifting_since(weeks):
    return [
        lifted(MON - n * WEEK, ("Barbell Back Squat", 80, [6] * 3)) for n in range(weeks, 0, -1)
    ]


@pytest.fixture(scope="module")
def criterium():
    events = [race(20, type="criterium", minutes=60)]
    return planned(athlete(strength=ONCE, events=events), weeks=20)


def test_a_season_prepares_builds_keeps_and_tapers(criterium):
    sessions = gym(criterium)
    assert [phase for phase, _ in groupby(each.phase for each in sessions)] == [
        GymPhase.PREPARATION,
        GymPhase.FOUNDATION,
        GymPhase.STRENGTH,
        GymPhase.HEAVY,
    ]
    efforts = (each.effort for each in sessions if each.effort is not Effort.LIGHT)
    assert [effort for effort, _ in groupby(efforts)] == ["build", "maintain", "taper"]


def test_power_comes_in_the_last_weeks_of_a_criterium_racer(criterium):
    jumping = [plan for plan in criterium.plans if plan.gym and plan.gym.power]
    assert len(jumping) >= 4
    assert jumping[0].date >= MON + 8 * WEEK
    assert sum(plan.gym.effort is Effort.BUILD for plan in jumping) >= 3
    for plan in criterium.plans:
        assert ("jumps" in " ".join(plan.reasons)) == (plan in jumping)


def test_lifts_stay_through_a_phase_and_none_is_new_in_the_taper(criterium):
    seen = {}
    for session in gym(criterium):
        if session.effort is Effort.BUILD and not session.power:
            first = seen.setdefault((session.phase, session.name), session)
            assert list(dict.fromkeys(exercises(session))) == list(dict.fromkeys(exercises(first)))
    *earlier, taper = gym(criterium)
    assert set(exercises(taper)) <= {each for one in earlier for each in exercises(one)}


@pytest.mark.parametrize(
    ("profile", "kind", "jumps"),
    [
        ({}, "criterium", True),
        ({}, "time_trial", False),
        ({"birth_year": 1962}, "criterium", False),
        ({"injuries": [{"area": "ankle"}]}, "criterium", False),
    ],
)
def test_jumps_need_the_event_and_the_body_for_them(profile, kind, jumps):
    situation = athlete(events=[race(8, type=kind, minutes=60)], **profile)
    situation = planned(given(situation, lifting=lifting_since(4)))
    assert {each.phase for each in gym(situation)} == {GymPhase.STRENGTH}
    assert any(each.power for each in gym(situation)) is jumps


def test_jumps_do_not_start_in_the_weeks_of_upkeep():
    situation = athlete(events=[race(3, type="criterium", minutes=60)])
    sessions = gym(planned(given(situation, lifting=lifting_since(4)), weeks=2))
    assert sessions
    assert not any(each.power for each in sessions)


def test_nothing_builds_in_the_five_weeks_before_an_a_race(criterium):
    building = [p.date for p in criterium.plans if p.gym and p.gym.effort is Effort.BUILD]
    assert MON + 13 * WEEK <= max(building) < MON + 15 * WEEK


def test_a_series_and_the_week_after_it_hold_the_gym_at_upkeep():
    events = [race(week, type="criterium", minutes=50, priority="C") for week in (2, 3)]
    situation = planned(given(athlete(strength=ONCE, events=events), lifting=lifting_since(4)))
    held = [gym_week(situation, MON + n * WEEK, 0, Effort.BUILD).is_held for n in range(5)]
    assert held == [False, True, True, True, False]
    assert gym(planned(situation, MON + WEEK))[-1].effort is Effort.MAINTAIN


@pytest.mark.parametrize(("weeks", "stays"), [(8, True), (12, False)])
def test_upkeep_that_begins_within_eight_weeks_of_an_a_race_stays(weeks, stays):
    events = [race(1, priority="C", minutes=50), race(weeks)]
    situation = planned(given(athlete(strength=ONCE, events=events), lifting=lifting_since(4)))
    assert gym_week(situation, MON + 2 * WEEK, 0, Effort.BUILD).is_held is stays


@pytest.mark.parametrize(
    ("first_race", "doses"), [(1, [(8, 7), (10, 7), (8, 8)]), (2, [(10, 7), (11, 7), (8, 8)])]
)
def test_a_new_lifter_builds_through_c_races_once_the_first_session_is_over(first_race, doses):
    events = [race(week, priority="C", minutes=50) for week in range(first_race, 4)]
    sessions = gym(planned(athlete(strength=ONCE, events=events), weeks=3))
    assert [(each.lifting[0].reps, each.lifting[0].rpe) for each in sessions] == doses


def test_no_phase_begins_a_week_before_upkeep(criterium):
    first = next(p.date for p in criterium.plans if p.gym and p.gym.phase is GymPhase.HEAVY)
    events = [race((first - MON).days // 7 + 6)]
    sooner = replace(criterium, profile=athlete(strength=ONCE, events=events).profile)
    week = gym_week(sooner, monday_of(first), 0, Effort.BUILD)
    assert (week.phase, week.is_held) == (GymPhase.STRENGTH, False)


def test_five_days_after_a_criterium_the_legs_lift_lightly(criterium):
    (after,) = (p for p in planned(criterium, MON + 20 * WEEK).plans_in(MON + 20 * WEEK) if p.gym)
    assert (after.gym.effort, after.gym.focus) == (Effort.LIGHT, Focus.FULL_BODY)


def test_the_week_after_a_long_a_race_leaves_the_legs_alone():
    situation = planned(athlete(strength=ONCE, events=[race(2, minutes=300)]), weeks=3)
    (after,) = (plan.gym for plan in situation.plans_in(MON + 2 * WEEK) if plan.gym)
    assert (after.effort, after.focus) == (Effort.LIGHT, Focus.UPPER)


@pytest.mark.parametrize(("minutes", "days"), [(60, 3), (180, 5), (540, 7)])
def test_the_legs_wait_longer_after_a_longer_race(minutes, days):
    situation = athlete(strength=ONCE, events=[race(0, minutes=minutes)])
    assert sum(bool(lifts.race_just_ridden(situation, MON + n * DAY)) for n in range(10)) == days


def test_a_race_week_adds_no_weight():
    events = [race(2, priority="B", minutes=60)]
    _, raced = gym(planned(athlete(strength=ONCE, events=events), weeks=2))
    assert raced.effort is Effort.MAINTAIN
    assert not any("heavier" in each.cue.lower() for each in raced.lifting)


def test_in_a_series_the_weights_come_to_suit_the_few_reps():
    events = [race(week, priority="C", minutes=60) for week in (2, 3, 4)]
    sessions = gym(planned(athlete(strength=ONCE, events=events), weeks=3))
    assert any("heavier" in each.cue.lower() for each in sessions[-1].lifting)


def test_small_lifts_for_muscle_end_at_rpe_9_only_before_a_light_week():
    situation = planned(given(athlete(strength=GROWTH), lifting=lifting_since(4)), weeks=4)
    hardest = [
        max(s.rpe for plan in situation.plans_in(week.date) if plan.gym for s in plan.gym.lifting)
        for week in situation.weeks
    ]
    assert hardest == [8, 8, 9, 6]
    for session in gym(situation):
        sets = [each for each in session.lifting if each.side != "right"]
        last = {each.exercise_id: each for each in sets}
        for each in (each for each in sets if each.rpe == 9):
            assert each is last[each.exercise_id]
            assert situation.catalogue.get(each.exercise_id).pattern == "isolation"


def test_one_gym_day_has_the_same_main_lift_every_week(criterium):
    mains = (next(s for s in each.lifting if s.main).exercise_id for each in gym(criterium))
    assert set(mains) == {"barbell-back-squat"}


def test_a_phase_opens_after_a_light_week(criterium):
    changes = [a for a, b in pairwise(gym(criterium)) if a.phase is not b.phase]
    assert {each.effort for each in changes[1:]} == {Effort.LIGHT}


def test_a_lift_is_rusty_three_weeks_after_its_last_hard_session():
    situation = planned(athlete(strength=ONCE))
    rusty = ["barbell-back-squat" in rusty_lifts(situation, MON + n * WEEK) for n in (1, 2, 3)]
    assert rusty == [False, False, True]


def test_no_planned_lifting_is_padded_with_mobility(criterium):
    assert not any("Mobility" in block.name for each in gym(criterium) for block in each.blocks)


def test_a_master_rests_on_one_weekday_and_lifts_for_the_legs_away_from_the_long_ride():
    days = dict(zip(EVERY_DAY, (60, 90, 60, 90, 60, 210, 120), strict=True))
    profile = {"birth_year": 1964, "availability": days, "cycling": {"rides_per_week": 4}}
    plans = planned(athlete(strength={"days_per_week": 2}, **profile), weeks=4).plans
    assert len({plan.date.weekday() for plan in plans}) == 6
    assert {plan.date.weekday() for plan in plans if plan.gym and plan.gym.heavy_legs} == {2}


def test_growth_has_a_day_for_the_legs_alone_once_another_spares_them():
    days = {MON: True, MON + 2 * DAY: False, MON + 4 * DAY: True}
    week = [lifts.in_its_week(request_for(date=d, primary_goal="hypertrophy"), days) for d in days]
    assert [week[0].focus, week[2].focus] == [Focus.FULL_BODY, Focus.LOWER]


def test_a_riders_only_leg_day_always_has_the_squat():
    days = {MON: True, MON + 4 * DAY: False}
    week = [lifts.in_its_week(request_for(date=d, variant=1, rides_first=True), days) for d in days]
    assert [each.variant for each in week] == [0, 2]


def test_preparation_waits_for_sessions_that_were_skipped():
    situation = planned(athlete(strength=ONCE), weeks=2)
    third = MON + 2 * WEEK
    assert gym(planned(situation, third))[-1].phase is GymPhase.FOUNDATION
    last = [plan for plan in situation.plans if plan.gym][-1]
    skipped = settle(situation, last, Status.SKIPPED)
    assert gym(planned(skipped, third))[-1].phase is GymPhase.PREPARATION


def test_a_long_lay_off_starts_with_preparation_again():
    back = MON + 10 * WEEK
    situation = given(athlete(), entries=[entry("holiday", MON + 3 * WEEK, back - DAY)])
    plans = planned(situation, weeks=11).plans
    assert {p.gym.phase for p in plans if p.gym and monday_of(p.date) == back} == {"preparation"}


def test_with_nothing_logged_a_lift_gains_reps_and_then_weight_and_loses_no_set(criterium):
    firsts = {}
    for session in gym(criterium):
        sets = [s for b in session.blocks for s in b.sets if s.main and not s.ramp_up]
        if session.effort is Effort.BUILD and session.phase is not GymPhase.PREPARATION:
            own = [each for each in sets if each.exercise_id == sets[0].exercise_id]
            firsts.setdefault(own[0].exercise_id, []).append(own)
    squats = firsts["barbell-back-squat"]
    assert len(squats) > 3
    assert [len(sets) for sets in squats] == [2] + [3] * (len(squats) - 1)
    for before, after in pairwise(squats):
        gains = (len(after) > len(before), after[0].reps == before[0].reps + 1)
        assert sum((*gains, "heavier" in after[0].cue.lower())) == 1


def efforts_after(kind, days_off, **fields):
    """Of the three weeks that follow time off, which ends on a Sunday."""
    off = entry(kind, MON - days_off * DAY, MON - DAY, **fields)
    situation = given(athlete(cycling=None, strength=ONCE, availability={"fri": 60}), entries=[off])
    sessions = gym(planned(given(situation, lifting=lifting_since(4)), weeks=3))
    return [each.effort for each in sessions]


@pytest.mark.parametrize(
    ("kind", "days_off", "efforts"),
    [
        ("sick", 1, ["build", "build", "build"]),
        ("sick", 3, ["return", "build", "build"]),
        ("sick", 7, ["light", "return", "build"]),
        ("injured", 4, ["return", "return", "build"]),
    ],
)
def test_lifting_comes_back_by_steps_after_time_off(kind, days_off, efforts):
    assert efforts_after(kind, days_off) == efforts


def test_three_weeks_away_are_followed_by_an_easier_week_in_the_same_phase():
    situation = athlete(cycling=None, strength=ONCE, availability={"fri": 60})
    away = entry("holiday", MON + WEEK, MON + 4 * WEEK - DAY)
    situation = given(situation, lifting=lifting_since(4), entries=[away])
    before, back, after = gym(planned(situation, weeks=6))
    assert [each.effort for each in (before, back, after)] == ["build", "return", "build"]
    assert back.phase is before.phase


@pytest.mark.parametrize(("days_since", "share"), [(0, None), (1, 0.6), (11, 0.79), (22, None)])
def test_an_injury_in_the_profile_has_a_way_back_too(days_since, share):
    situation = athlete(injuries=[{"area": "knee", "until": MON - days_since * DAY}])
    assert lifts.gym_request(situation, MON, 45, 0, 0).returning.get("knee") == share


def test_growth_gives_the_only_leg_day_to_the_legs_and_varies_the_other_two():
    days = {MON: True, MON + 2 * DAY: False, MON + 4 * DAY: False}
    week = [lifts.in_its_week(request_for(date=d, primary_goal="hypertrophy"), days) for d in days]
    assert week[0].focus is Focus.LOWER
    assert week[1].variant != week[2].variant
    assert lifts.in_its_week(request_for(date=MON), days).focus is Focus.LOWER
    del days[MON + 4 * DAY]
    assert lifts.in_its_week(request_for(date=MON), days).focus is Focus.FULL_BODY


@pytest.mark.parametrize(("age", "phase"), [(15, "foundation"), (40, "heavy"), (70, "foundation")])
def test_heavy_fours_are_not_for_the_very_young_or_the_old(criterium, age, phase):
    first = next(p.date for p in criterium.plans if p.gym and p.gym.phase is GymPhase.HEAVY)
    profile = criterium.profile.but(birth_year=first.year - age, events=())
    week = gym_week(replace(criterium, profile=profile), monday_of(first), 0, Effort.BUILD)
    assert week.phase == phase


def growth_notes(**changes):
    profile = {"cycling": None, "availability": EVERY_DAY, "strength": GROWTH} | changes
    return notes(planned(given(athlete(**profile), lifting=lifting_since(4))))


def test_a_lifter_with_the_time_gets_the_sets():
    assert "every large muscle has them" in growth_notes()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        (
            {"strength": GROWTH | {"days_per_week": 2, "preferred_workout_duration": 30}},
            "minutes of lifting cannot hold more",
        ),
        ({"availability": {"tue": 60}}, "fewer full gym days than you asked for"),
        ({"injuries": [{"area": "elbow"}]}, "injuries, equipment or exclusions"),
    ],
)
def test_too_few_sets_are_named_with_their_cause(changes, cause):
    said = growth_notes(**changes)
    assert "This week has fewer (" in said
    assert cause in said


def test_other_goals_hear_nothing_of_sets():
    assert "hard sets" not in growth_notes(strength=GROWTH | {"primary_goal": "strength"})


def test_a_light_day_ends_early_rather_than_being_padded(criterium):
    light = [each for each in gym(criterium) if each.effort in (Effort.LIGHT, Effort.TAPER)]
    assert light
    for session in light:
        assert session.duration_s < 36 * 60
        assert not any("Mobility" in block.name for block in session.blocks)


def test_a_tired_week_starts_no_lasting_upkeep():
    situation = planned(given(athlete(strength=ONCE, events=[race(7)]), lifting=lifting_since(4)))
    plans = [p.but(gym=p.gym.but(effort=Effort.MAINTAIN)) for p in situation.plans if p.gym]
    tired = replace(situation, plans=tuple(plans))
    held = [gym_week(tired, MON + n * WEEK, 0, Effort.BUILD).is_held for n in (1, 2)]
    assert held == [False, True]


@pytest.mark.parametrize(
    ("phase", "effort", "words"),
    [
        (Phase.BASE, Effort.MAINTAIN, "the riding has tired you"),
        (Phase.BUILD, Effort.BUILD, "Upkeep in the gym"),
        (Phase.PEAK, Effort.MAINTAIN, "Upkeep in the gym"),
    ],
)
def test_upkeep_blames_tiredness_only_in_a_tired_week(phase, effort, words):
    week = SimpleNamespace(
        brief=SimpleNamespace(target=SimpleNamespace(phase=phase, effort=effort)),
        diary=SimpleNamespace(situation=athlete(), camp_days=[]),
    )
    assert words in purpose(week, session_for(effort="maintain", phase="strength"))


def test_the_heavy_phase_is_reached_before_an_early_upkeep():
    events = [race(14, priority="B", minutes=60), race(20, type="criterium", minutes=60)]
    sessions = gym(planned(athlete(strength=ONCE, events=events), weeks=13))
    assert sum(s.phase is GymPhase.HEAVY and s.effort is Effort.BUILD for s in sessions) >= 2


def assert_fewer_reps_at_a_weight_are_easier(sessions):
    efforts = {}
    for session in sessions:
        for one in (each for each in session.lifting if each.reps and each.side != "right"):
            told = re.match(r"The same weight as your last work sets of (\d+)", one.cue)
            if told and one.reps <= int(told[1]) - 2:
                assert one.rpe < efforts[one.exercise_id, int(told[1])], one
            elif session.effort is not Effort.LIGHT:
                efforts[one.exercise_id, one.reps] = one.rpe


def test_the_same_weight_for_fewer_reps_is_a_lower_effort_all_season(criterium):
    fondo = planned(athlete(strength={"days_per_week": 2}, events=[race(12)]), weeks=12)
    for season in (criterium, fondo):
        assert_fewer_reps_at_a_weight_are_easier(gym(season))


def test_upkeep_in_the_peak_is_heavy_enough_to_keep_strength():
    season = planned(athlete(strength=ONCE, events=[race(8, minutes=300)]), weeks=7)
    peak = [week.date for week in season.weeks if week.phase == "peak"]
    plans = [plan for monday in peak for plan in season.plans_in(monday) if plan.gym]
    assert {each.rpe for plan in plans for each in plan.gym.lifting if each.main} == {7}


def test_growth_on_two_days_gives_the_legs_one_when_the_other_spares_them():
    strength = {"days_per_week": 2, "primary_goal": "hypertrophy", "preferred_days": ["wed", "fri"]}
    hours = {"tue": 75, "wed": 60, "thu": 75, "fri": 60, "sat": 300, "sun": 120}
    week = gym(planned(athlete(strength=strength, availability=hours, starting_ctl=80)))
    assert {session.focus for session in week} == {Focus.UPPER, Focus.LOWER}


def test_the_lifts_that_stood_in_on_a_trip_do_not_come_home():
    trip = {"first_day": MON + 3 * WEEK, "until": MON + 4 * WEEK, "equipment": ["dumbbell"]}
    home, away = (gym(planned(athlete(away=trips), weeks=7)) for trips in ([], [trip]))
    lifts = [{each.exercise_id for s in one[-4:] for each in s.lifting} for one in (home, away)]
    assert lifts[0] == lifts[1]


def test_someone_who_mainly_lifts_has_three_working_weeks_before_the_first_light_one():
    gym, cycling = {"days_per_week": 4, "primary_goal": "hypertrophy"}, {"rides_per_week": 2}
    weeks = forecast(athlete(availability=PLENTY, strength=gym, cycling=cycling), MON, 6)
    firsts = [next(plan.gym for plan in week.sessions if plan.gym) for week in weeks]
    assert [one.phase == "preparation" for one in firsts] == [True] * 2 + [False] * 4
    assert [one.effort for one in firsts] == ["build"] * 5 + ["light"]


def test_a_rider_keeps_trunk_work_when_the_peak_takes_the_day_that_held_it():
    race = {"date": MON + 14 * WEEK - DAY, "type": "gravel", "minutes": 540}
    hours = {"tue": 75, "wed": 45, "thu": 75, "fri": 45, "sat": 300, "sun": 150}
    gym = {"days_per_week": 2, "primary_goal": "strength", "preferred_workout_duration": 45}
    rider = athlete(availability=hours, cycling={"rides_per_week": 5}, strength=gym, events=[race])
    peak = [week for week in forecast(rider, MON, 12) if week.phase == "peak"]
    assert peak
    for week in peak:
        (session,) = (plan.gym for plan in week.sessions if plan.gym)
        assert "core" in {rider.catalogue.get(one.exercise_id).pattern for one in session.lifting}


def lifter_with_a_race(aim):
    hours = {"mon": 75, "tue": 75, "wed": 60, "thu": 75, "fri": 75, "sun": 120}
    gym = {"days_per_week": 4, "fitness_level": "advanced", "primary_goal": "strength"}
    race = {"date": SUN + 15 * WEEK, "type": "mountain_bike", "minutes": 90, "aim": aim}
    cycling = {"rides_per_week": 2, "level": "beginner"}
    rider = athlete(
        availability=hours, starting_ctl=20, strength=gym, cycling=cycling, events=[race]
    )
    return list(forecast(rider, MON, 14))


@pytest.mark.parametrize(
    ("aim", "days", "effort"), [("finish", 4, "build"), ("compete", 2, "maintain")]
)
def test_someone_who_mainly_lifts_gives_up_the_gym_only_to_compete(aim, days, effort):
    peak = lifter_with_a_race(aim)[-1]
    assert [plan.gym.effort for plan in peak.sessions if plan.gym] == [effort] * days


def test_a_trained_lifter_who_is_new_to_riding_has_the_blocks_of_a_lifter():
    weeks = lifter_with_a_race("finish")
    assert sum(week.phase == "recovery" for week in weeks) == 3
