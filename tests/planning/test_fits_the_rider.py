"""The gym, the rhythm and the words suit riders whose weeks are crowded or unusual."""

import math
import re
from itertools import pairwise

import pytest

from engine.cycling.composer.dose import work_seconds
from engine.cycling.kinds import RideKind
from engine.cycling.zones import Zone
from engine.planning.doses import Move, NextDose
from engine.planning.progression import key_ride
from engine.planning.rides import ride_request
from engine.planning.week import Phase
from engine.strength.exercise import Pattern
from engine.strength.exercises.built_in import built_in_catalogue
from engine.training.dates import DAY, WEEK
from engine.training.session import Role
from tests.planning.athletes import PLENTY, SAT, SUN, TUE, WED, athlete, lived

CLUB = {"name": "Club ride", "days": ["sat"], "minutes": 180}
RUN = {"name": "Run", "days": ["mon"], "sport": "run", "minutes": 40}
MIDWEEK = {"mon": 90, "wed": 180, "thu": 60, "fri": 75, "sat": 60}
FREE = {"tue": 180, "wed": 120, "thu": 180, "fri": 120, "sat": 360, "sun": 240}


def gym(week):
    return [plan for plan in week.sessions if plan.gym]


def worked(week):
    return [plan for plan in week.sessions if plan.ride and not plan.ride.zone.is_easy]


def test_only_the_first_week_is_said_to_start_gently():
    weeks = lived(3, starting_ctl=None)
    assert ["starts gently" in " ".join(week.notes) for week in weeks] == [True, False, False]


def test_a_rider_has_two_heavy_leg_days_at_most_and_never_lifts_three_days_running():
    races = [{"date": SAT + n * WEEK, "type": "criterium", "priority": "C"} for n in (2, 3)]
    weeks = lived(4, availability=FREE, two_a_day=True, strength={"days_per_week": 3}, events=races)
    assert [sum(plan.gym.heavy_legs for plan in gym(week)) for week in weeks[:2]] == [2, 2]
    for week in weeks:
        days = {plan.date for plan in gym(week)}
        assert len(days) >= 2
        assert not any({day + DAY, day + 2 * DAY} <= days for day in days)


def test_a_b_races_week_has_one_gym_session_and_says_why():
    race = {"name": "Tune-up", "date": SUN + WEEK, "priority": "B", "type": "time_trial"}
    week = lived(2, availability=FREE, two_a_day=True, strength={"days_per_week": 3}, events=[race])
    assert len(gym(week[1])) == 1
    assert "The gym has 1 of your 3 days in the week of Tune-up." in week[1].notes


def test_the_only_gym_day_that_fits_keeps_its_lifts_from_week_to_week():
    club = CLUB | {"days": ["wed"]}
    cycling, strength = {"rides_per_week": 7}, {"days_per_week": 3}
    weeks = lived(8, availability=MIDWEEK, weekly=[club], cycling=cycling, strength=strength)
    assert {len(gym(week)) for week in weeks} == {1}
    lifts = [{each.exercise_id for each in gym(w)[0].gym.lifting if each.main} for w in weeks[4:]]
    assert all(mains == lifts[0] for mains in lifts)


def test_a_build_keeps_four_rides_before_a_second_gym_day():
    race = {"date": SUN + 9 * WEEK, "type": "road_race", "minutes": 120}
    rider = {"availability": PLENTY, "weekly": [RUN], "cycling": {"rides_per_week": 6}}
    [week] = lived(1, events=[race], **rider)
    assert (len(gym(week)), len(week.sessions) - len(gym(week))) == (1, 4)


def test_days_that_the_gym_takes_are_not_called_too_few_hours():
    [week] = lived(1, starting_ctl=70, cycling={"rides_per_week": 6})
    said = " ".join(week.notes)
    assert "the days that the gym and rest leave for riding are full" in said
    assert "two_a_day" in said
    assert "hours are the limit" not in said


def test_a_beginner_who_races_has_one_more_ride_with_work():
    races = [{"date": WED + n * WEEK, "type": "criterium", "priority": "C"} for n in range(2)]
    cycling = {"level": "beginner", "rides_per_week": 4}
    weeks = lived(2, starting_ctl=26, availability=MIDWEEK, cycling=cycling, events=races)
    assert [len(worked(week)) for week in weeks] == [1, 1]


def test_a_master_with_a_small_base_has_two_rides_with_work():
    rider = {"availability": PLENTY, "cycling": {"rides_per_week": 5}, "strength": None}
    weeks = lived(8, starting_ctl=26, birth_year=1964, **rider)
    assert any(plan.role is Role.LONG for week in weeks for plan in worked(week))
    assert max(len(worked(week)) for week in weeks) == 2


def test_a_block_that_the_calendar_cuts_short_does_not_end_in_recovery_for_little_fatigue():
    race = {"date": SUN + 21 * WEEK, "type": "time_trial", "minutes": 30}
    weeks = lived(13, starting_ctl=57, weekly=[CLUB], events=[race])
    assert all(week.phase is not Phase.RECOVERY for week in weeks[4:])
    assert all(map(worked, weeks[4:]))


def test_a_rehearsal_that_cannot_grow_gives_way_to_intervals():
    race = {"date": SUN + 11 * WEEK, "type": "time_trial", "minutes": 30}
    weeks = lived(8, starting_ctl=57, cycling={"level": "advanced"}, events=[race])
    kinds = [any(plan.ride.kind is RideKind.TIME_TRIAL for plan in worked(w)) for w in weeks]
    assert sum(kinds) >= 2
    assert [True] * 3 not in (kinds[n : n + 3] for n in range(len(kinds)))


def test_the_ride_before_a_key_ride_is_kept_to_two_hours():
    club = CLUB | {"days": ["sun"], "effort": "hard"}
    days = {"wed": 180, "thu": 120, "sun": 180}
    race = {"date": SUN + 3 * WEEK, "type": "criterium"}
    strength = {"days_per_week": 1, "preferred_days": ["tue"]}
    weeks = lived(
        2, starting_ctl=58, availability=days | {"tue": 60}, weekly=[club], events=[race],
        strength=strength,
    )  # fmt: skip
    pairs = [pair for week in weeks for pair in pairwise(week.sessions)]
    eves = [one for one, key in pairs if one.ride and key.role is Role.KEY]
    assert {plan.minutes for plan in eves} == {120}


def test_the_week_after_an_a_races_recovery_gains_less_than_the_next():
    race = {"date": SUN + WEEK, "type": "criterium"}
    weeks = lived(5, starting_ctl=60, availability=PLENTY, strength=None, events=[race])[-2:]
    first, second = (week.fitness[-1].ctl - week.fitness[0].ctl for week in weeks)
    assert [week.phase for week in weeks] == [Phase.BASE, Phase.BASE]
    assert 0 < first < 0.7 * second


@pytest.mark.parametrize(("is_only_stale", "is_less"), [(True, False), (False, True)])
def test_a_zone_left_alone_for_weeks_resumes_no_lower_than_it_starts(is_only_stale, is_less):
    request = ride_request(athlete(), TUE, Zone.THRESHOLD, 75)
    shares = {"first_share": 0.3, "step_back_share": 0.8}
    first, _ = key_ride(request, NextDose(Move.START), **shares)
    again, _ = key_ride(
        request, NextDose(Move.STEP_BACK, first, is_only_stale=is_only_stale), **shares
    )
    assert (work_seconds(again) < 0.9 * work_seconds(first)) is is_less


def test_a_named_indoor_day_is_not_sent_onto_the_grass():
    race = {"date": SUN + 3 * WEEK, "type": "cyclocross"}
    [week] = lived(1, cycling={"indoor": ["tue", "thu"]}, events=[race])
    [rehearsal] = [plan for plan in worked(week) if plan.ride.kind is RideKind.OFF_ROAD_RACE]
    assert rehearsal.indoor
    assert "grass" not in rehearsal.description


def test_vo2max_by_heart_rate_is_led_by_feel():
    race = {"date": SUN + 10 * WEEK, "type": "hill_climb", "minutes": 5}
    [week] = lived(1, cycling={"mode": "hr"}, events=[race])
    [hard] = [plan for plan in worked(week) if plan.ride.zone is Zone.VO2MAX]
    assert "heart rate lags" in hard.description


def test_a_beginners_test_follows_a_plain_long_ride_and_no_block_has_one_week():
    camp = {"name": "Camp", "kind": "camp", "first_day": WED + 11 * WEEK, "until": SUN + 11 * WEEK}
    cycling = {"rides_per_week": 2, "level": "beginner", "goal": "ftp"}
    rider = {"availability": MIDWEEK, "weekly": [RUN], "strength": {"days_per_week": 1}}
    weeks = lived(14, starting_ctl=20, cycling=cycling, away=[camp], **rider)
    [tested] = [week for week in weeks if any(plan.role is Role.TEST for plan in week.sessions)]
    assert [plan.role for plan in worked(tested)] == [Role.TEST]
    loading = "".join("L" if "Loading week" in week.notes[0] else "-" for week in weeks[:10])
    assert "-L-" not in loading


def patterns(plan):
    catalogue = built_in_catalogue()
    return {catalogue.get(each.exercise_id).pattern for each in plan.gym.lifting}


@pytest.mark.parametrize("minutes", [30, 45])
def test_a_riders_only_leg_day_has_a_hinge_as_well_as_a_squat(minutes):
    strength = {"days_per_week": 2, "preferred_days": ["wed", "fri"]}
    weeks = lived(7, strength=strength | {"preferred_workout_duration": minutes})
    leg_days = [plan for week in weeks for plan in gym(week) if plan.gym.heavy_legs]
    assert len(leg_days) >= 6
    assert all({Pattern.SQUAT, Pattern.HINGE} <= patterns(plan) for plan in leg_days)
    assert all(Pattern.HORIZONTAL_PUSH in set().union(*map(patterns, gym(w))) for w in weeks)


def test_a_hurt_hip_does_not_leave_two_calf_raises_in_one_superset():
    strength = {"days_per_week": 3, "fitness_level": "beginner", "preferred_workout_duration": 60}
    strength["available_equipment"] = ["dumbbell", "bench"]
    [week] = lived(1, strength=strength, injuries=[{"area": "hip"}], two_a_day=True)
    blocks = [block for plan in gym(week) for block in plan.gym.blocks]
    calves = [{s.exercise_id for s in block.sets if "calf-r" in s.exercise_id} for block in blocks]
    assert max(map(len, calves)) == 1


def test_nobody_over_sixty_presses_with_their_feet_above_their_head():
    strength = {"days_per_week": 3, "fitness_level": "advanced", "available_equipment": []}
    young, old = (
        " ".join(p.description for w in lived(7, age=age, strength=strength) for p in gym(w))
        for age in (40, 65)
    )
    head_down = re.compile("Feet-Elevated Pike|Handstand")
    assert head_down.search(young)
    assert not head_down.search(old)


@pytest.mark.parametrize(("until", "is_kept"), [(None, True), (SUN + 5 * WEEK + DAY, False)])
def test_only_an_event_of_several_days_gets_two_long_days_in_a_row(until, is_kept):
    race = {"date": SUN + 5 * WEEK, "until": until, "type": "road_race", "minutes": 120}
    days = {"tue": 60, "thu": 60, "sat": 300, "sun": 300}
    [week] = lived(1, starting_ctl=55, availability=days, strength=None, events=[race])
    shorter = min(plan.minutes for plan in week.sessions if plan.date >= SAT)
    assert (shorter == 120) is is_kept


def test_a_master_who_is_fresh_on_a_hard_club_ride_has_a_key_ride_too():
    club = CLUB | {"days": ["wed"], "effort": "hard"}
    weeks = lived(2, age=58, availability=MIDWEEK, weekly=[club], strength=None)
    assert [len(worked(week)) for week in weeks] == [1, 1]


def test_a_beginner_rehearses_a_time_trial_only_in_the_peak_and_without_padding():
    race = {"date": SUN + 11 * WEEK, "type": "time_trial", "minutes": 30}
    cycling = {"rides_per_week": 3, "level": "beginner"}
    weeks = lived(10, availability=PLENTY, cycling=cycling, strength=None, events=[race])
    rehearsed = {w.phase for w in weeks for p in worked(w) if p.ride.kind is RideKind.TIME_TRIAL}
    assert rehearsed == {Phase.PEAK}
    assert max(p.minutes for week in weeks for p in worked(week) if p.role is Role.KEY) <= 110
    assert all(any(p.ride.kind is None and p.ride.zone.is_easy for p in w.sessions) for w in weeks)


def test_a_sprint_by_heart_rate_has_no_word_of_erg():
    race = {"date": SUN + 7 * WEEK, "type": "criterium"}
    weeks = lived(3, cycling={"mode": "hr"}, events=[race])
    said = " ".join(plan.description for week in weeks for plan in week.sessions)
    assert "ignore your heart rate" in said
    assert "ERG" not in said


@pytest.mark.parametrize(
    ("minutes", "loading"), [(180, "the day before"), (300, "two days before")]
)
def test_only_a_very_long_race_is_loaded_for_over_two_days(minutes, loading):
    [week] = lived(1, events=[{"date": SUN, "type": "gran_fondo", "minutes": minutes}])
    assert loading in " ".join(week.notes)


def led_in():
    cycling = {"rides_per_week": 3, "loading_weeks": 2}
    race = {"date": SAT + 16 * WEEK, "type": "gran_fondo"}
    profile = {"starting_ctl": 46, "availability": MIDWEEK, "strength": None}
    return lived(3, cycling=cycling, events=[race], **profile)


def test_with_little_time_even_a_week_that_leads_in_has_work_in_its_long_ride():
    first = led_in()[0]
    assert "leads in" in first.notes[0]
    assert [plan.ride.zone for plan in first.sessions if plan.role is Role.LONG] == [Zone.TEMPO]


def test_a_first_block_is_compared_with_no_earlier_one():
    said = "The block holds CTL at about 45: it about maintains your fitness."
    assert said in led_in()[2].notes


def test_a_masters_recovery_week_has_two_days_off_and_opens_easily():
    days = {"mon": 60, "tue": 90, "wed": 60, "thu": 90, "fri": 60, "sat": 210, "sun": 120}
    race = {"date": SUN + 8 * WEEK, "type": "gran_fondo", "minutes": 300, "aim": "finish"}
    weeks = lived(7, age=62, starting_ctl=42, availability=days, events=[race])
    rests = [week for week in weeks if week.phase is Phase.RECOVERY]
    assert {len({plan.date for plan in week.sessions}) for week in rests} == {5}
    touches = [p for w in rests for p in w.sessions if p.ride and p.ride.kind is RideKind.TOUCH]
    assert {plan.date.strftime("%a") for plan in touches} == {"Thu"}


def test_the_club_ride_after_a_very_long_race_is_cut_short():
    race = {"date": SUN, "type": "gran_fondo", "minutes": 375}
    weeks = lived(2, weekly=[CLUB | {"effort": "hard"}], events=[race])
    assert "be home in two hours" in " ".join(weeks[1].notes)


def test_a_lifters_long_ride_stops_at_a_moderate_dose():
    strength = {"days_per_week": 4, "primary_goal": "hypertrophy"}
    days = dict.fromkeys(("mon", "tue", "wed", "thu", "fri"), 75) | {"sat": 120}
    cycling = {"rides_per_week": 2}
    weeks = lived(15, starting_ctl=25, availability=days, cycling=cycling, strength=strength)
    longs = [p.ride for w in weeks for p in w.sessions if p.role is Role.LONG and p.ride.kind]
    assert 36 * 60 <= max(map(work_seconds, longs)) <= 42 * 60


def test_race_week_has_less_work_than_the_taper_week_before_it():
    days = {"mon": 60, "tue": 90, "wed": 60, "thu": 90, "fri": 60, "sat": 210, "sun": 120}
    race = {"date": SUN + 17 * WEEK, "type": "gran_fondo", "minutes": 300, "aim": "finish"}
    weeks = lived(18, age=62, starting_ctl=42, availability=days, events=[race])
    [first], [last] = ([p.ride for p in w.sessions if p.role is Role.KEY] for w in weeks[-2:])
    assert work_seconds(last) <= 0.75 * work_seconds(first)


def test_a_full_dose_after_an_easier_week_is_not_called_a_repeat():
    days = {"tue": 60, "thu": 60, "sat": 90, "sun": 60}
    weeks = lived(8, id="b", availability=days, cycling={"goal": "ftp"}, strength=None)
    returns = 0
    for before, week in pairwise(weeks):
        cut = {p.ride.zone: work_seconds(p.ride) for p in before.sessions if p.role is Role.KEY}
        for plan in (plan for plan in week.sessions if plan.role is Role.KEY):
            if cut.get(plan.ride.zone, math.inf) < work_seconds(plan.ride):
                assert "It repeats" not in plan.description
                returns += "It returns to" in plan.description
    assert returns


def test_a_time_trials_warm_up_is_written_out():
    [week] = lived(1, events=[{"date": SUN, "type": "time_trial", "minutes": 58}])
    assert "8 rising to race effort" in " ".join(week.notes)
