"""A dose under a limit holds or sharpens, a zone builds on its neighbour, and a taper cuts."""

from itertools import pairwise

import pytest

from engine.cycling.composer.compose import compose
from engine.cycling.composer.dose import work_seconds
from engine.cycling.composer.drafts import draft
from engine.cycling.composer.harder import changes, falls_back
from engine.cycling.composer.shapes import STEADY
from engine.cycling.kinds import RideKind
from engine.cycling.request import RideRequest
from engine.cycling.workout import Recipe
from engine.cycling.zones import Zone
from engine.model.power.protocols import threshold_test
from engine.planning.doses import Cap, Move, NextDose, dose_for
from engine.planning.progression import key_ride
from engine.planning.rides import cut_down, easy_ride, ride_request, with_work
from engine.training.dates import WEEK
from engine.training.describing import planned_ride
from engine.training.session import Role, Status
from tests.planning.athletes import MON, SUN, THU, TUE, athlete, lived, on, settle, stored

TEMPO = RideRequest(zone=Zone.TEMPO, minutes=90)
CAP = Cap(44, "the gym is heavy on the legs")


def following(last, seed=0, lately=()):
    dose = NextDose(Move.ADVANCE, last, cap=CAP, lately=lately)
    return key_ride(TEMPO.but(seed=seed), dose, first_share=0.2, step_back_share=0.8)


@pytest.mark.parametrize("seed", [0, 3])
def test_a_capped_dose_goes_on_by_other_means_and_never_falls_back(seed):
    rides = [with_work(TEMPO.but(seed=seed), 36)]
    for week in range(12):
        rides.append(following(rides[-1], week, lately=tuple(rides[-3:]))[0])
    assert all(38 * 60 <= work_seconds(ride) <= 60 * CAP.minutes for ride in rides[3:])
    assert sum(bool(changes(*pair)[0]) for pair in pairwise(rides)) >= 3
    assert not any(falls_back(*pair) for pair in pairwise(rides))


def test_a_kind_at_the_top_of_its_ladder_is_repeated():
    request = RideRequest(kind=RideKind.LONG_TEMPO, minutes=120)
    top = with_work(request, 42)
    dose = NextDose(Move.ADVANCE, top, cap=CAP)
    ride, dose = key_ride(request, dose, first_share=0.2, step_back_share=0.8)
    assert work_seconds(ride) == work_seconds(top)
    assert (ride.name, dose.move, dose.why) == (top.name, Move.HOLD, CAP.why)


def test_a_time_trials_pace_is_never_chopped_up_for_variety():
    request = RideRequest(kind=RideKind.EVENT_PACE, minutes=150, pace_pct=96)
    top = with_work(request, 47)
    assert top.name == "Long ride, 35+12 at event pace"
    ride, dose = key_ride(
        request, NextDose(Move.ADVANCE, top), first_share=0.2, step_back_share=0.8
    )
    assert (ride.name, dose.move) == (top.name, Move.HOLD)


def test_a_dose_above_a_new_cap_comes_down_to_it():
    ride, dose = following(with_work(TEMPO, 60))
    assert 36 * 60 <= work_seconds(ride) <= 60 * CAP.minutes
    assert dose.why == CAP.why


def after(level="intermediate", **request):
    situation = athlete(strength=None, cycling={"level": level})
    made = compose(RideRequest(minutes=90, work_minutes=40, **request))
    thresholds = situation.profile.thresholds
    return stored(situation, planned_ride("key", TUE, made, thresholds, role=Role.KEY))


def test_sweet_spot_starts_above_the_threshold_work_that_was_done():
    week = after(zone=Zone.THRESHOLD)
    assert dose_for(week, Zone.SWEET_SPOT, MON + WEEK).work_minutes > 40
    missed = settle(week, on(week, TUE), Status.SKIPPED)
    assert dose_for(missed, Zone.SWEET_SPOT, MON + WEEK).work_minutes is None


@pytest.mark.parametrize(("role", "move"), [(Role.KEY, Move.HOLD), (Role.LONG, Move.ADVANCE)])
def test_four_weeks_apart_is_usual_only_for_the_work_in_a_long_ride(role, move):
    situation, kind = athlete(strength=None), RideKind.EVENT_PACE
    made = compose(RideRequest(kind=kind))
    week = stored(situation, planned_ride("it", TUE, made, situation.profile.thresholds, role=role))
    assert dose_for(week, made.zone, MON + 4 * WEEK, kind=kind, role=role).move is move


def test_a_time_trial_rehearsal_counts_as_threshold_work():
    dose = dose_for(after(kind=RideKind.TIME_TRIAL), Zone.THRESHOLD, MON + WEEK)
    assert dose.work_minutes == 40
    assert "Time trial rehearsal" in dose.why


@pytest.mark.parametrize("kind", [RideKind.SURGES, RideKind.CYCLOCROSS, RideKind.MOUNTAIN_BIKE])
@pytest.mark.parametrize("minutes", [6, 8])
def test_a_taper_never_rounds_its_surges_up(kind, minutes):
    request = RideRequest(kind=kind, minutes=75)
    full = with_work(request, minutes)
    assert work_seconds(cut_down(full, request, 0.6)) <= 0.6 * work_seconds(full)


@pytest.mark.parametrize("seed", range(6))
def test_a_taper_brings_no_new_format(seed):
    request = RideRequest(zone=Zone.SWEET_SPOT, minutes=60, seed=seed)
    assert cut_down(with_work(request, 30), request, 0.6).recipe.shape == STEADY


@pytest.mark.parametrize(
    ("minutes", "pct", "share", "name"), [(5, 110, 0.75, "3×5"), (4, 112, 0.6, "2×4")]
)
def test_a_taper_has_fewer_of_the_same_efforts(minutes, pct, share, name):
    request = RideRequest(zone=Zone.VO2MAX, minutes=75, level="advanced")
    recipe = Recipe(shape=STEADY, pct=pct, reps=4, rep_s=60 * minutes, rest_s=240)
    cut = cut_down(draft(recipe, request, 75), request, share)
    assert (cut.name, cut.recipe.pct) == (f"VO2max {name}", pct)


@pytest.mark.parametrize("minutes", [55, 70, 100, 130])
def test_a_late_effort_does_not_make_a_hard_day_of_a_long_ride(minutes):
    ride = compose(RideRequest(kind=RideKind.EVENT_PACE, minutes=300, work_minutes=minutes))
    assert 0 < sum(step.duration_s for step in ride.steps if step.mid_pct >= 88) < 600


def test_part_of_a_minute_is_written_as_on_a_clock():
    def resting(seconds):
        ride = with_work(TEMPO.but(plain=True), 40)
        easy = min((step for block in ride.main for step in block.steps), key=lambda s: s.mid_pct)
        work = max(ride.steps, key=lambda step: step.mid_pct)
        block = ride.main[0].but(steps=(work, easy.but(duration_s=seconds)), times=2)
        return ride.but(main=(block,))

    assert (
        changes(resting(320), resting(260))[0][0].message == "Recovery goes from 5:20 to 4:20 min."
    )


def dosed(request, dose):
    return key_ride(request, dose, first_share=0.2, step_back_share=0.8)[0]


def test_a_dose_at_its_ceiling_does_not_just_shave_its_rests():
    request = ride_request(athlete(), TUE, Zone.TEMPO, 90).but(plain=True)
    rides = [with_work(request, 60)]
    for _ in range(6):
        rides.append(dosed(request, NextDose(Move.ADVANCE, rides[-1])))
    for one, other in pairwise(rides):
        assert [change.rule for each in changes(one, other) for change in each] != ["recovery"]


def test_a_progression_resumes_from_the_full_dose_before_a_test_week():
    situation, request = athlete(strength=None), RideRequest(zone=Zone.VO2MAX, minutes=60)
    full, thresholds = with_work(request, 15), situation.profile.thresholds
    situation = stored(situation, planned_ride("full", THU, full, thresholds, role=Role.KEY))
    test = planned_ride("test", TUE + WEEK, threshold_test(full.mode), thresholds, role=Role.TEST)
    cut = planned_ride("cut", THU + WEEK, with_work(request, 9), thresholds, role=Role.KEY)
    dose = dose_for(stored(situation, test, cut, monday=MON + WEEK), Zone.VO2MAX, MON + 2 * WEEK)
    assert (dose.move, dose.last) == (Move.ADVANCE, full)


@pytest.mark.parametrize(("level", "minutes"), [("elite", 32), ("intermediate", None)])
def test_a_strong_riders_threshold_starts_from_their_sweet_spot(level, minutes):
    week = after(level, zone=Zone.SWEET_SPOT, plain=True)
    assert dose_for(week, Zone.THRESHOLD, MON + WEEK).work_minutes == minutes


def test_that_start_follows_the_most_sweet_spot_of_late_and_not_the_last():
    week = after("elite", zone=Zone.SWEET_SPOT, plain=True)
    mixed = compose(RideRequest(kind=RideKind.MIXED, work_minutes=26))
    later = planned_ride("mixed", TUE + WEEK, mixed, week.profile.thresholds, role=Role.KEY)
    week = stored(week, later, monday=MON + WEEK)
    assert dose_for(week, Zone.THRESHOLD, MON + 2 * WEEK).work_minutes == 32


def test_a_rider_who_is_used_to_surges_starts_with_a_longer_rehearsal():
    week, kind = after(kind=RideKind.LONG_SURGES), RideKind.CRITERIUM
    dose = dose_for(week, Zone.THRESHOLD, MON + WEEK, kind=kind)
    assert dosed(RideRequest(kind=kind, minutes=75, level="advanced"), dose).name.endswith("2×20")


@pytest.mark.parametrize("minutes", [21, 25, 31, 37])
def test_an_easier_week_cuts_both_the_sprints_and_the_threshold(minutes):
    request = RideRequest(kind=RideKind.SPRINTS_MIXED, minutes=90)
    full = with_work(request, minutes)
    cut = cut_down(full, request, 0.6)
    before, now = (sum(step.cue != "" for step in ride.steps) for ride in (full, cut))
    assert now <= 0.7 * before
    assert work_seconds(cut) <= 0.6 * work_seconds(full)


def test_a_steady_ride_is_not_split_to_meet_its_load():
    request = RideRequest(minutes=150, outdoor=True, intensity_factor=0.68)
    assert len(easy_ride(request).main) == 1


def test_a_time_trial_is_never_rehearsed_whole():
    race = {"date": SUN + 12 * WEEK, "type": "time_trial", "minutes": 58}
    days = {"tue": 105, "thu": 105, "sat": 150, "sun": 120}
    cycling = {"rides_per_week": 4, "level": "advanced"}
    weeks = lived(11, starting_ctl=60, availability=days, cycling=cycling, events=[race])
    rehearsals = [p for week in weeks for p in week.sessions if p.name.startswith("Time trial")]
    assert max(work_seconds(plan.ride) for plan in rehearsals) == 50 * 60
    assert "Try out your race meal" in rehearsals[-1].description
