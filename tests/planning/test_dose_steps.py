"""A step is one that a coach would take, and its reason names what changed."""

from itertools import pairwise

import pytest

from engine.athlete.vocabulary import Level
from engine.cycling.composer.compose import compose
from engine.cycling.composer.dose import work_seconds
from engine.cycling.composer.drafts import draft
from engine.cycling.composer.harder import mean_effort_s
from engine.cycling.efforts import efforts, hard_steps, mean_pct, rests_s
from engine.cycling.kinds import RideKind
from engine.cycling.request import RideRequest
from engine.cycling.workout import Recipe, seconds_of
from engine.cycling.zones import Zone
from engine.model.power.protocols import threshold_test
from engine.planning.doses import Cap, Move, NextDose, dose_for
from engine.planning.progression import key_ride
from engine.planning.rides import cut_down, first_of_its_kind, ride_request, with_work
from engine.planning.week.dose_reasons import why_this_dose
from engine.training.dates import WEEK
from engine.training.describing import planned_ride
from engine.training.session import Role
from tests.planning.athletes import MON, TUE, USUAL, athlete, stored

THRESHOLD = RideRequest(zone=Zone.THRESHOLD, minutes=90, same_rests=True, small_drills=True)


def four_by_seven(pct=99):
    return draft(Recipe(shape="steady", pct=pct, reps=4, rep_s=420, rest_s=180), THRESHOLD, 90)


def dosed(request, dose):
    return key_ride(request, dose, first_share=0.2, step_back_share=0.8)[0]


@pytest.mark.parametrize(
    ("move", "pct", "said"),
    [
        (Move.ADVANCE, 99, "It repeats Threshold 4×7."),
        (Move.ADVANCE, 100, "intensity goes from 99% to 100%."),
        (Move.HOLD, 99, "It repeats Threshold 4×7, because"),
        (Move.HOLD, 98, "It eases the pace"),
    ],
)
def test_a_reason_names_the_smallest_change_or_says_that_there_is_none(move, pct, said):
    assert said in why_this_dose(NextDose(move, four_by_seven()), four_by_seven(pct))


@pytest.mark.parametrize("cap", [None, Cap(28, "it is enough")])
def test_efforts_grow_by_half_at_most(cap):
    rides = [four_by_seven()]
    for seed in range(8):
        dose = NextDose(Move.ADVANCE, rides[-1], cap=cap, lately=tuple(rides[-3:]))
        rides.append(dosed(THRESHOLD.but(seed=seed, recent=(rides[-1],)), dose))
    longest_s = [max(map(seconds_of, efforts(ride))) for ride in rides]
    assert all(after <= 1.5 * before for before, after in pairwise(longest_s))


def test_a_dose_near_the_limit_is_never_ridden_at_high_cadence():
    for seed in range(20):
        ride = compose(THRESHOLD.but(work_minutes=36, seed=seed))
        assert not any(step.cadence_rpm for step in hard_steps(ride))


@pytest.mark.parametrize(("level", "minutes"), [("intermediate", 4), ("advanced", 5)])
def test_a_strong_rider_starts_with_more_surges(level, minutes):
    rider = athlete(cycling=USUAL["cycling"] | {"level": level})
    dose = dose_for(rider, Zone.NEUROMUSCULAR, MON, kind=RideKind.SURGES)
    request = RideRequest(kind=RideKind.SURGES, minutes=90, level=level)
    assert work_seconds(dosed(request, dose)) == 60 * minutes


def test_more_hills_keep_the_attacks_power_until_the_dose_holds():
    request = RideRequest(kind=RideKind.LONG_HILLS, minutes=300, level="elite")
    ride = first_of_its_kind(request, 100)
    assert "4×4" in ride.name
    for said, pct in (("16 to 20 minutes", 108), ("20 to 24 minutes", 106), ("near the most", 106)):
        dose = NextDose(Move.ADVANCE, ride)
        ride, dose = key_ride(request, dose, first_share=0.2, step_back_share=0.8)
        attacks = {(s.from_pct, s.to_pct) for s in ride.steps if s.cue == "Follow the attack"}
        assert attacks == {(150, 160)}
        assert {s.mid_pct for s in ride.steps if s.cue == "Over the hill"} == {pct}
        assert said in why_this_dose(dose, ride)


@pytest.mark.parametrize(
    ("minutes", "said"),
    [(400, "too hard to finish late in a ride of this length"), (110, "not fit in the time")],
)
def test_hills_that_hold_give_the_true_cause(minutes, said):
    request = RideRequest(kind=RideKind.LONG_HILLS, minutes=minutes, level="elite")
    ride = compose(request.but(work_minutes=40))
    for _ in range(4):
        dose = NextDose(Move.ADVANCE, ride)
        ride, dose = key_ride(request, dose, first_share=0.2, step_back_share=0.8)
    assert said in dose.why


@pytest.mark.parametrize(("cap", "name"), [(None, "4×4"), (Cap(15, "it is enough"), "3×5")])
def test_the_plain_next_step_comes_before_a_new_shape(cap, name):
    request = THRESHOLD.but(zone=Zone.VO2MAX, minutes=60)
    last = draft(Recipe(shape="steady", pct=112, reps=3, rep_s=270, rest_s=240), request, 60)
    assert dosed(request, NextDose(Move.ADVANCE, last, cap=cap)).name == f"VO2max {name}"


@pytest.mark.parametrize(
    ("zone", "minutes", "recipe", "said"),
    [
        ("sweet_spot", 60, (93, 3, 720, 180), "and the time you have"),
        ("threshold", 90, (99, 3, 780, 300), "the most that suits your level"),
    ],
)
def test_a_repeat_names_what_stopped_the_last(zone, minutes, recipe, said):
    request = THRESHOLD.but(zone=Zone(zone), minutes=minutes, full_sections=True)
    numbers = dict(zip(("pct", "reps", "rep_s", "rest_s"), recipe, strict=True))
    ride = draft(Recipe(shape="steady", **numbers), request, minutes)
    for _ in range(6):
        dose = NextDose(Move.ADVANCE, ride)
        ride, dose = key_ride(request, dose, first_share=0.2, step_back_share=0.8)
    assert said in dose.why


def season_of(request, weeks=12):
    rides = [dosed(request, NextDose(Move.START))]
    for seed in range(weeks):
        dose = NextDose(Move.ADVANCE, rides[-1], lately=tuple(rides[-3:]))
        rides.append(dosed(request.but(seed=seed), dose))
    return rides


@pytest.mark.parametrize(
    ("zone", "level", "minutes", "most"),
    [
        ("tempo", "advanced", 90, 82),
        ("tempo", "beginner", 45, 82),
        ("sweet_spot", "beginner", 45, 90),
    ],
)
def test_intensity_does_not_creep(zone, level, minutes, most):
    rides = season_of(ride_request(athlete(), TUE, Zone(zone), minutes).but(level=Level(level)))
    assert max(ride.recipe.pct for ride in rides) <= most


@pytest.mark.parametrize("zone", [Zone.TEMPO, Zone.SWEET_SPOT, Zone.THRESHOLD, Zone.VO2MAX])
@pytest.mark.parametrize(("level", "minutes"), [("intermediate", 60), ("advanced", 90)])
def test_a_progression_gets_harder_until_it_repeats_and_says_which(zone, level, minutes):
    request = ride_request(athlete(), TUE, zone, minutes).but(level=Level(level))
    ride, dose = dosed(request, NextDose(Move.START)), NextDose(Move.ADVANCE)
    for _ in range(40):
        if dose.move is not Move.ADVANCE:
            break
        last, dose = ride, NextDose(Move.ADVANCE, ride)
        ride, dose = key_ride(request, dose, first_share=0.2, step_back_share=0.8)
        assert mean_effort_s(ride) >= min(0.85 * mean_effort_s(last), 20 * 60)
        assert round(mean_pct(hard_steps(last)) - mean_pct(hard_steps(ride))) <= 2
        moves_on = any(one in why_this_dose(dose, ride) for one in ("next step", ", now with "))
        assert moves_on is (ride.main != last.main)
    assert why_this_dose(dose, ride).startswith(f"It repeats {last.name}, because")


def test_work_that_cannot_grow_is_joined_into_longer_efforts():
    request = ride_request(athlete(), TUE, Zone.THRESHOLD, 60)
    last = draft(Recipe(shape="descending", pct=98, reps=3, rep_s=720, rest_s=180), request, 60)
    assert dosed(request, NextDose(Move.ADVANCE, last)).name == "Threshold 2×18"


@pytest.mark.parametrize("wish", [{}, {"kind": RideKind.EVENT_PACE, "pace_pct": 96}])
def test_an_advanced_rider_builds_to_fifty_minutes_of_threshold(wish):
    request = THRESHOLD.but(level="advanced", minutes=150, plain=True, **wish)
    top = season_of(request, weeks=8)[-1]
    assert "2×25" in top.name
    assert mean_pct(hard_steps(top)) <= 100


def test_two_by_twenty_has_five_minutes_of_rest():
    ride = compose(THRESHOLD.but(level="elite", work_minutes=40, least_effort_minutes=20))
    assert rests_s(ride) == [300]


def test_a_beginner_starts_with_three_short_efforts():
    request = RideRequest(zone=Zone.TEMPO, minutes=45, level="beginner")
    assert dosed(request, NextDose(Move.START, cap=Cap(18, "it is enough"))).name == "Tempo 3×5"


@pytest.mark.parametrize("zone", [Zone.SWEET_SPOT, Zone.THRESHOLD, Zone.VO2MAX])
@pytest.mark.parametrize("minutes", [45, 60])
def test_an_effort_is_cut_before_the_warmup_or_the_cooldown(zone, minutes):
    for ride in season_of(ride_request(athlete(), TUE, zone, minutes), weeks=6):
        assert seconds_of(ride.warmup) >= 600
        assert seconds_of(ride.cooldown) >= 300


@pytest.mark.parametrize("pace", [148, 151])
def test_a_jump_at_the_edge_of_a_zone_has_a_usable_band(pace):
    ride = compose(RideRequest(kind=RideKind.CRITERIUM, pace_pct=pace))
    assert all(s.to_pct - s.from_pct >= 10 for s in ride.steps if s.mid_pct > 120)


@pytest.mark.parametrize("level", ["advanced", "elite"])
def test_a_strong_rider_starts_with_six_anaerobic_minutes_and_room_to_grow(level):
    request = RideRequest(zone=Zone.ANAEROBIC, minutes=90, level=level)
    assert 6 * 60 <= work_seconds(dosed(request, NextDose(Move.START))) <= 7 * 60


def with_rides(*rides):
    rider = athlete(strength=None)
    for weeks, made, role in rides:
        plan = planned_ride(
            f"{weeks}", TUE + weeks * WEEK, made, rider.profile.thresholds, role=role
        )
        rider = stored(rider, plan, monday=MON + weeks * WEEK)
    return rider


def test_surges_keep_anaerobic_work_fresh():
    key = (0, compose(RideRequest(zone=Zone.ANAEROBIC)), Role.KEY)
    surges = (3, compose(RideRequest(kind=RideKind.SURGES)), Role.KEY)
    assert dose_for(with_rides(key), Zone.ANAEROBIC, MON + 5 * WEEK).move is Move.HOLD
    assert dose_for(with_rides(key, surges), Zone.ANAEROBIC, MON + 5 * WEEK).move is Move.ADVANCE


@pytest.mark.parametrize(("zone", "minutes"), [(Zone.THRESHOLD, 50), (Zone.VO2MAX, 24)])
def test_an_elite_with_time_builds_further(zone, minutes):
    request = THRESHOLD.but(zone=zone, minutes=120, level="elite")
    ride = dosed(request, NextDose(Move.START))
    for _ in range(5):
        ride = dosed(request, NextDose(Move.ADVANCE, ride))
    assert work_seconds(ride) >= 60 * minutes


def test_tempo_keeps_its_power_in_the_week_after_a_test():
    request = THRESHOLD.but(zone=Zone.TEMPO, minutes=120, level="elite")
    last = draft(Recipe(shape="steady", pct=80, reps=2, rep_s=2700, rest_s=300), request, 120)
    rider = with_rides((0, last, Role.KEY), (1, threshold_test(last.mode), Role.TEST))
    assert dosed(request, dose_for(rider, Zone.TEMPO, MON + WEEK)).recipe.pct == 82
    assert dosed(request, dose_for(rider, Zone.TEMPO, MON + 2 * WEEK)).recipe.pct == 80


@pytest.mark.parametrize("seed", range(4))
def test_a_new_shape_is_never_less_work(seed):
    request = THRESHOLD.but(zone=Zone.TEMPO, seed=seed)
    last = draft(Recipe(shape="steady", pct=82, reps=2, rep_s=1500, rest_s=300), request, 90)
    ride = dosed(request, NextDose(Move.ADVANCE, last, cap=Cap(50, "enough"), lately=(last, last)))
    assert work_seconds(ride) == 50 * 60
    assert max(map(seconds_of, efforts(ride))) >= 15 * 60


def test_the_least_long_ride_with_hills_has_half_an_hour_of_work():
    ride = compose(RideRequest(kind=RideKind.LONG_HILLS, minutes=180, work_minutes=1))
    assert work_seconds(ride) == 30 * 60


def test_a_ride_that_was_written_by_hand_is_not_handed_back():
    request = RideRequest(zone=Zone.SWEET_SPOT, minutes=90, plain=True)
    top = with_work(request, 60)
    for _ in range(12):
        top = key_ride(request, NextDose(Move.ADVANCE, top), first_share=0, step_back_share=1)[0]
    theirs = top.but(name="Club", recipe=None)
    dose = NextDose(Move.ADVANCE, theirs)
    ride, changed = key_ride(request, dose, first_share=0.2, step_back_share=0.8)
    assert ride.name.startswith("Sweet spot")
    assert changed.why == "it follows Club"
    held = NextDose(Move.HOLD, theirs.but(designer="calendar"))
    ride, _ = key_ride(request, held, first_share=0.2, step_back_share=0.8)
    assert ride.name.startswith("Sweet spot")


def steps_from(last, request, count):
    rides = [last]
    for _ in range(count):
        dose = NextDose(Move.ADVANCE, rides[-1], lately=tuple(rides[-3:]))
        ride, dose = key_ride(request, dose, first_share=0.2, step_back_share=0.8)
        rides.append(ride)
        yield ride.name, why_this_dose(dose, ride)


@pytest.mark.parametrize("wish", [{}, {"plain": True}, {"outdoor": True}, {"gentle": True}])
def test_efforts_that_cannot_grow_gain_changes_of_pace_where_those_suit(wish):
    request = ride_request(athlete(), TUE, Zone.THRESHOLD, 60).but(**wish)
    last = draft(Recipe(shape="steady", pct=97, reps=2, rep_s=1080, rest_s=300), request, 60)
    names, reasons = zip(*steps_from(last, request, 2), strict=True)
    varied = ("Threshold 2×18 over-unders", "Threshold 2×18 hard starts")
    assert names == (("Threshold 2×18",) * 2 if wish else varied)
    assert ("now with over-unders" in reasons[0]) is (not wish)


def test_vo2max_that_was_repeated_at_its_ceiling_goes_on_in_short_efforts_that_can_grow():
    request = ride_request(athlete(), TUE, Zone.VO2MAX, 60)
    last = draft(Recipe(shape="steady", pct=112, reps=5, rep_s=240, rest_s=240), request, 60)
    steps = list(steps_from(last, request, 6))
    name, reason = next(step for step in steps if "30/15" in step[0])
    assert "changes the form of the efforts" in reason
    assert (name, steps[-1][0]) == ("VO2max 3×11×30/15", "VO2max 4×9×30/15")


def test_longer_anaerobic_efforts_are_never_ridden_at_the_power_of_shorter_ones():
    request = RideRequest(zone=Zone.ANAEROBIC, minutes=120, level="elite")
    last = draft(Recipe(shape="pyramid", pct=136, reps=7, rep_s=60, rest_s=300), request, 120)
    ride = dosed(request, NextDose(Move.ADVANCE, last))
    assert all(step.mid_pct <= 140 for step in hard_steps(ride) if step.duration_s >= 90)


@pytest.mark.parametrize("level", ["intermediate", "advanced", "elite"])
def test_a_criterium_rehearsal_keeps_its_jumps_at_150_percent(level):
    ride = compose(RideRequest(kind=RideKind.CRITERIUM, level=level, work_minutes=36))
    assert min(step.mid_pct for step in ride.steps if step.cue.startswith("Jump")) >= 150


@pytest.mark.parametrize("work_minutes", [30, 36, 40, 45])
def test_a_cut_dose_has_no_longer_efforts_than_the_full_one(work_minutes):
    request = RideRequest(zone=Zone.SWEET_SPOT, minutes=75, level="advanced", plain=True)
    for seed in range(6):
        full = compose(request.but(work_minutes=work_minutes, seed=seed))
        cut = cut_down(full, request.but(seed=seed + 1), 0.75)
        assert work_seconds(cut) < work_seconds(full)
        assert mean_effort_s(cut) <= mean_effort_s(full)
