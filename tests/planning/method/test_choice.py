"""The coach's own workouts are ridden as written, from the easier to the harder."""

from dataclasses import replace

import pytest

from engine.athlete.profile import Thresholds
from engine.cycling.composer.compose import compose
from engine.cycling.composer.dose import work_seconds
from engine.cycling.request import RideRequest
from engine.cycling.text.zwo import from_zwo, to_zwo
from engine.cycling.zones import Zone
from engine.errors import InputError
from engine.planning.doses import Move, NextDose
from engine.planning.method.choice import key_workouts
from engine.planning.method.workouts import CoachWorkout, coach_ride
from engine.training.dates import DAY, WEEK
from engine.training.session import Status
from tests.planning.athletes import (
    MON,
    SUN,
    USUAL,
    athlete,
    do_as_planned,
    entry,
    given,
    night,
    planned,
    settle,
    workout,
)


def ride_of(text, name="Mine"):
    return coach_ride(CoachWorkout(name=name, text=text, source=name), Thresholds(ftp=250))


def sweet_spot(minutes, times=3):
    text = f"- 10m ramp 50-70%\n\n{times}x\n- Seated {minutes}m 90% 85rpm\n- 3m 55%\n\n- 5m 50%"
    return ride_of(text, f"SS {times}x{minutes}")


LADDER = (sweet_spot(12), sweet_spot(8), sweet_spot(60), sweet_spot(10))
COACHED = replace(athlete(cycling={**USUAL["cycling"], "method": {}}), coach_rides=LADDER)


def in_the_zone(situation):
    return [p for p in situation.plans if p.ride and p.ride.zone is Zone.SWEET_SPOT]


def test_a_workout_keeps_its_repeats_cues_and_cadence():
    ride = sweet_spot(10)
    (block,) = ride.main
    assert (ride.zone, block.times, len(ride.warmup), len(ride.cooldown)) == ("sweet_spot", 3, 1, 1)
    assert (block.steps[0].cue, block.steps[0].cadence_rpm) == ("Seated", (85, 85))


@pytest.mark.parametrize("zone", [zone for zone in Zone if zone is not Zone.NEUROMUSCULAR])
def test_a_zwo_file_is_read_as_the_ride_that_it_was_written_from(zone):
    written = compose(RideRequest(zone=zone, minutes=60))
    name, text = from_zwo(to_zwo(written))
    read = ride_of(text, name)
    assert (read.name, read.zone, read.duration_s) == (written.name, zone, written.duration_s)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Ride hard", "no steps"),
        ("- 10m 60%\n- 20m 95% LTHR", "mixes power and heart-rate"),
        ("- 10m 60%\n- 10km 90%", "distance"),
    ],
)
def test_a_workout_that_would_be_misread_is_refused(text, why):
    with pytest.raises(InputError, match=why):
        ride_of(text)


def test_the_weeks_climb_through_those_that_fit_and_compose_the_other_zones():
    weeks = planned(COACHED, weeks=3)
    names = [plan.name for plan in in_the_zone(weeks)]
    assert names == sorted(names, key=lambda name: int(name.split("x")[1]))
    assert names[0] != names[-1] == "SS 3x12"
    assert any(plan.ride.designer == "composer" for plan in weeks.plans if plan.role == "key")
    assert night(weeks).plans == weeks.plans


def test_a_missed_one_is_repeated():
    first = planned(COACHED)
    missed = do_as_planned(settle(first, in_the_zone(first)[0], Status.SKIPPED), SUN)
    one, two = in_the_zone(planned(missed, MON + WEEK))
    assert one.name == two.name


def test_a_session_put_in_by_hand_is_where_the_progression_goes_on_from():
    day, ride = MON - 5 * DAY, sweet_spot(14)
    by_hand = entry("own_workout", day, sport="ride", ride=ride, name=ride.name)
    ridden = workout(day, duration_s=ride.duration_s, tss=70)
    (usual,) = in_the_zone(planned(given(athlete(), entries=[by_hand])))
    (after,) = in_the_zone(planned(given(athlete(), entries=[by_hand], workouts=[ridden])))
    assert work_seconds(usual.ride) < work_seconds(ride) <= work_seconds(after.ride)


def test_a_little_more_power_for_less_time_is_no_step_up():
    def threshold(minutes, pct, rest):
        text = f"- 10m 60%\n\n3x\n- {minutes}m {pct}%\n- {rest}m 55%\n\n- 5m 50%"
        return ride_of(text, f"3x{minutes}")

    ladder = threshold(9, 98, 5), threshold(8, 99, 4), threshold(12, 98, 5)
    request = RideRequest(zone=Zone.THRESHOLD, minutes=90)
    chosen, _ = next(key_workouts(ladder, request, NextDose(Move.ADVANCE, last=ladder[0])))
    assert chosen.name == "3x12"
