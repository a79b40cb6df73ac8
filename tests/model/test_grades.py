import json

import pytest

from engine.athlete.profile import Thresholds
from engine.athlete.vocabulary import Mode
from engine.cycling.composer.compose import compose
from engine.cycling.request import RideRequest
from engine.cycling.zones import Zone
from engine.model.credit import zone_credit
from engine.model.grades import Grade, grade_ride
from engine.training.workout import Lap
from tests.model.riders import (
    SWEET_SPOT,
    TODAY,
    VO2MAX,
    ago,
    done,
    intervals,
    laps_of,
    model_of,
    planned,
)

HELD = Thresholds(ftp=250, lthr=160)
WARMUP, REST = laps_of(SWEET_SPOT)[:3], Lap(duration_s=240, watts=135)


def graded(laps, ride=SWEET_SPOT, decoupling=None, **fields):
    measured = {"laps": laps, "decoupling_pct": decoupling}
    return grade_ride(ride, done(TODAY, 70, measured=measured, **fields), HELD)[:2]


def reps(*efforts):
    laps = [Lap(duration_s=60 * minutes, watts=watts) for minutes, watts in efforts]
    return [*WARMUP, *(lap for each in laps for lap in (each, REST))]


AS_SET = reps((12, 225), (12, 225), (12, 225))


@pytest.mark.parametrize(
    ("laps", "grade", "why"),
    [
        (AS_SET, Grade.ON_TARGET, "the efforts averaged 100% of their target"),
        (reps(*[(12, 243)] * 3), Grade.TOO_EASY, "the efforts averaged 108% of their target"),
        (
            reps((12, 228), (12, 225), (12, 200)),
            Grade.HARD,
            "the last effort faded to 89% of its target",
        ),
        (reps(*[(12, 207)] * 3), Grade.SHORT, "the efforts averaged 92% of their target"),
        (reps((12, 225), (12, 225)), Grade.SHORT, "you rode 24 of its 36 minutes of work"),
        (reps((12, 225), (5, 220)), Grade.FAILED, "you rode 17 of its 36 minutes of work"),
        (reps(*[(12, 185)] * 3), Grade.FAILED, "the efforts averaged 82% of their target"),
    ],
)
def test_efforts_are_held_against_their_targets(laps, grade, why):
    assert graded(laps) == (grade, why)


@pytest.mark.parametrize(
    ("felt", "grade"),
    [
        ({"rpe": 2}, Grade.TOO_EASY),
        ({"rpe": 7}, Grade.ON_TARGET),
        ({"rpe": 9}, Grade.HARD),
        ({"feel": 5}, Grade.HARD),
        ({"decoupling": 12}, Grade.HARD),
        ({"rpe": 2, "decoupling": 12}, Grade.ON_TARGET),
    ],
)
def test_the_same_watts_can_be_too_easy_or_hard(felt, grade):
    assert graded(AS_SET, **felt)[0] is grade


def test_nine_out_of_ten_is_what_vo2max_should_feel_like():
    assert graded(laps_of(VO2MAX), VO2MAX, rpe=9)[0] is Grade.ON_TARGET


def test_a_low_rating_does_not_mend_a_ride_cut_short():
    assert graded(reps((12, 225)), rpe=2)[0] is Grade.FAILED


def test_a_long_way_to_the_climb_and_split_laps_change_nothing():
    halves = [Lap(duration_s=seconds, watts=225) for seconds in (500, 222)]
    laps = [Lap(duration_s=720, watts=160), Lap(duration_s=1500, watts=170), *halves, *AS_SET[4:]]
    assert graded(laps) == graded(AS_SET)


def test_an_opener_does_not_stand_in_for_a_missed_effort():
    ride = intervals(Zone.VO2MAX, 5, 1, 118, rest=1)
    assert graded(laps_of(ride)[:-5], ride)[1] == "you rode 3 of its 5 minutes of work"


@pytest.mark.parametrize("zone", [Zone.TEMPO, *Zone.SWEET_SPOT.and_above])
def test_every_composed_ride_ridden_as_set_is_on_target(zone):
    for seed in range(6):
        ride = compose(RideRequest(zone=zone, minutes=75, seed=seed))
        assert graded(laps_of(ride), ride) == graded(AS_SET), ride.name


@pytest.mark.parametrize(
    "laps", [None, [Lap(duration_s=4200, watts=190)], [Lap(duration_s=700, watts=195)] * 6]
)
def test_without_laps_cut_at_the_efforts_time_in_zone_decides(laps):
    zone_s = {Zone.TEMPO: 1300, Zone.THRESHOLD: 900, Zone.SWEET_SPOT: 2000}
    assert graded(laps, zone_s=zone_s)[0] is Grade.ON_TARGET


def test_too_little_time_in_zone_fails():
    zone_s = {Zone.TEMPO: 2400, Zone.SWEET_SPOT: 600}
    assert graded(None, zone_s=zone_s) == (
        Grade.FAILED,
        "you reached 10 of its 37 minutes in the zone",
    )


@pytest.mark.parametrize(("beats", "grade"), [(151, Grade.ON_TARGET), (141, Grade.SHORT)])
def test_a_heart_is_given_time_to_rise(beats, grade):
    ride = intervals(Zone.THRESHOLD, 3, 10, 98, mode=Mode.HR)
    laps = [
        Lap(duration_s=step.duration_s, heart_rate=beats if step.mid_pct == 98 else 130)
        for step in ride.steps
    ]
    assert graded(laps, ride)[0] is grade


def test_a_ride_that_nothing_is_known_of_has_no_grade():
    session = planned(ago(1), SWEET_SPOT)
    stub = done(ago(1), None, sport="unknown", plan_id=session.id)
    assert model_of([stub]).grade(session) is None
    assert model_of().grade(session) is None


def test_a_meter_that_read_half_fails_nobody():
    session = planned(ago(1), SWEET_SPOT)
    rides = [done(ago(n), measured={"average_watts": 180, "average_hr": 140}) for n in range(2, 9)]
    halved = {"average_watts": 95, "average_hr": 145}
    rides.append(done(ago(1), measured=halved, zone_s={Zone.RECOVERY: 3600}, plan_id=session.id))
    assert model_of(rides).grade(session) is None


def test_a_recorded_ride_whose_laps_are_all_called_work(reference_data):
    path = reference_data / "intervals-recorded/activity-intervals-with-event.json"
    activity = json.loads(path.read_text())["activity"]
    laps = [
        Lap(duration_s=lap["moving_time"], watts=lap["average_watts"])
        for lap in activity["icu_intervals"]
    ]
    workout = done(TODAY, measured={"laps": laps, "ftp": activity["icu_ftp"]})
    result = grade_ride(SWEET_SPOT, workout, HELD)
    assert result.grade is Grade.ON_TARGET
    assert [each.ridden_s for each in result.attempts] == [lap.duration_s for lap in laps[1:6:2]]


def test_an_unplanned_ride_earns_the_zones_that_it_held():
    zone_s = {Zone.TEMPO: 900, Zone.THRESHOLD: 1200, Zone.VO2MAX: 480}
    measured = {"ftp": 250, "best_watts": {120: 255, 300: 245}}
    club = done(ago(2), zone_s=zone_s, measured=measured)
    assert zone_credit(club) == {Zone.THRESHOLD: 600}
    assert zone_credit(club.but(race=True)) == {Zone.THRESHOLD: 900, Zone.VO2MAX: 360}
    rides = [club, club.but(date=ago(3), plan_id="ours"), club.but(date=ago(9))]
    assert model_of(rides).credit(Zone.THRESHOLD, ago(7), TODAY) == {ago(2): 600}


@pytest.mark.parametrize(("rpe", "grade"), [(8, Grade.ON_TARGET), (9, Grade.HARD)])
def test_eight_out_of_ten_is_no_alarm_after_five_hours_with_work_in_them(rpe, grade):
    ride = compose(RideRequest(kind="event_pace", pace_pct=78, minutes=300))
    assert grade_ride(ride, done(TODAY, 300, rpe=rpe), HELD).grade is grade
