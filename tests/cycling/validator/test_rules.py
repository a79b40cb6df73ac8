import pytest

from engine.athlete.profile import Thresholds
from engine.cycling.request import RideRequest
from engine.cycling.validator.rules import validate
from engine.cycling.workout import singly
from engine.cycling.zones import Zone
from tests.cycling.rides import hr_ride, ramp, repeat, ride, step

PAUSE = step(1, 50)


def verdict(example, **asked):
    return validate(example, RideRequest(**{"zone": example.zone, "mode": example.mode} | asked))


def rules(findings):
    return [finding.rule for finding in findings]


def warmed(*steps):
    return ride().but(warmup=singly(*steps))


def tempo(*main):
    return ride(*main, zone=Zone.TEMPO, arrival=75)


SOUND = {
    "plain": ride(),
    "over-unders": ride(repeat(4, step(2, 88), step(1, 108))),
    "sprints in an easy ride": ride(
        step(20, 65), repeat(5, step(0.75, 90), step(0.25, 200, 20), step(5, 60)),
        zone=Zone.NEUROMUSCULAR,
    ),
    "micro-intervals": ride(repeat(13, step(0.5, 117), step(0.25, 55)), zone=Zone.VO2MAX),
    "openers that end easy": ride().but(
        warmup=(*singly(ramp(8, 50, 70)), repeat(3, step(0.5, 105), step(0.5, 50)), *singly(PAUSE))
    ),
    "heart rate": hr_ride(repeat(3, step(11, 97), step(4, 72))),
}  # fmt: skip

BROKEN = {
    "missing_section": ride().but(cooldown=()),
    "block_size": ride(repeat(0, step(10, 97))),
    "step_length": ride(step(0, 97)),
    "ride_size": ride(repeat(10**9, step(1, 97))),
    "intensity": ride(repeat(3, step(10, 97), step(4, 40))),
    "band_order": ride(step(10, 97, -2)),
    "band_width": tempo(step(30, 85, 15)),
    "ramp": ride(ramp(10, 92, 102)),
    "cadence": ride(step(10, 97, cadence_rpm=(100, 90))),
    "cue": ride(step(10, 97, cue="Hold 90% for 60s")),
    "zone_share": tempo(step(8, 78), step(8, 82), step(8, 90)),
    "mostly_recovery": ride(step(10, 65), step(40, 50), zone=Zone.ENDURANCE, arrival=65),
    "too_hard": ride(step(90, 65), step(20, 100), zone=Zone.ENDURANCE, arrival=65),
    "effort_length": ride(step(11, 106), zone=Zone.VO2MAX),
    "w_prime_exhausted": ride(repeat(8, step(2, 145), step(1, 50)), zone=Zone.ANAEROBIC),
    "warmup_too_long": warmed(ramp(25, 50, 90), PAUSE),
    "warmup_start": warmed(ramp(9, 70, 90), PAUSE),
    "warmup_build": warmed(ramp(9, 50, 100), step(1, 85), PAUSE),
    "warmup_openers": ride().but(
        warmup=(*singly(ramp(8, 50, 90)), repeat(4, step(1, 115), PAUSE), *singly(PAUSE))
    ),
    "preparation": warmed(ramp(10, 50, 90)),
    "hand_over": warmed(ramp(9, 50, 70), PAUSE),
    "cooldown_too_hard": ride().but(cooldown=singly(ramp(5, 80, 50))),
    "cooldown_rises": ride().but(cooldown=singly(ramp(5, 45, 65))),
}


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_ride_passes(name):
    assert verdict(SOUND[name]).errors == ()


@pytest.mark.parametrize("rule", BROKEN)
def test_each_fault_is_named_by_its_own_rule(rule):
    assert rules(verdict(BROKEN[rule]).errors) == [rule]


@pytest.mark.parametrize(
    ("asked", "rule"),
    [
        ({"minutes": 59}, "too_long"),
        ({"max_minutes": 59}, "too_long"),
        ({"minutes": 65}, "too_short"),
        ({"zone": Zone.TEMPO}, "wrong_kind"),
        ({"warmup_minutes": 12}, "warmup_length"),
        ({"cooldown_minutes": 4}, "cooldown_length"),
        ({"tss": 95}, "tss_target"),
        ({"intensity_factor": 0.75}, "intensity_target"),
    ],
)
def test_a_ride_must_be_the_one_asked_for(asked, rule):
    assert rules(verdict(ride(), **asked).errors) == [rule]


def test_a_maximum_is_not_a_target():
    assert verdict(ride(), max_minutes=180).errors == ()


def test_a_recovery_at_tempo_is_judged_as_work():
    example = ride(repeat(4, step(3, 110), step(3, 85)), zone=Zone.VO2MAX)
    assert "zone_share" in rules(verdict(example).errors)


def test_a_heart_rate_warmup_never_steps_down():
    steps = singly(step(3, 72), step(3, 90), step(3, 87), step(1, 66))
    assert rules(verdict(SOUND["heart rate"].but(warmup=steps)).errors) == ["warmup_build"]


def test_all_faults_are_reported_together():
    example = BROKEN["cadence"].but(cooldown=BROKEN["cooldown_rises"].cooldown)
    assert rules(verdict(example, minutes=60).errors) == ["cadence", "too_short", "cooldown_rises"]


def test_design_choices_are_notes():
    result = verdict(tempo(step(32, 84, 4), step(8, 90)))
    assert (result.errors, rules(result.notes)) == ((), ["mixed_zones", "leaves_zone"])
    assert result.notes[0].numbers == {"percent": 20}


def test_w_prime_warns_first_and_refuses_sooner_when_it_was_measured():
    example = ride(repeat(4, step(6, 119, 1), step(2, 50)), zone=Zone.VO2MAX)
    guessed = verdict(example)
    assert (guessed.errors, rules(guessed.notes)) == ((), ["w_prime_low"])
    measured = Thresholds(ftp=250, cp=250, w_prime=12_000)
    assert rules(verdict(example, thresholds=measured).errors) == ["w_prime_exhausted"]
