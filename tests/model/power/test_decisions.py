import random

import pytest

from engine.athlete.profile import CyclingPreferences, Profile, Thresholds
from engine.athlete.vocabulary import FtpUpdates, Mode
from engine.model.power.decisions import FtpChange, Update
from engine.model.power.protocols import threshold_test
from engine.training.calendar import EntryKind
from engine.training.session import Status
from engine.training.workout import Lap
from tests.model.riders import TODAY, Rider, ago, done, effort, entry, model_of, planned, with_test

RIDING = [effort(ago(days), 180) for days in (1, 4, 8, 11, 15)]
STRONG = [effort(ago(2), 310)]


def test_without_a_test_it_moves_in_bounded_steps():
    verdict = model_of(STRONG).ftp_verdict()
    assert verdict[:3] == (Update.MOVE, 250, 268)
    assert verdict.why.endswith("from 310 W for 20 minutes on Sat 27 Feb; 268 W is a first step.")


def test_a_test_is_followed_at_once_even_after_a_change():
    assert model_of(**with_test(292)).ftp_verdict(FtpChange(ago(6), 260, 250)).to == 276


def test_a_small_gap_is_left_alone():
    assert model_of(**with_test(265)).ftp_verdict().why.endswith("so 250 W is near enough.")


@pytest.mark.parametrize(
    ("days", "before", "update"),
    [(7, 240, Update.KEEP), (15, 240, Update.MOVE), (30, 260, Update.KEEP), (45, 260, Update.MOVE)],
)
def test_a_change_settles_and_is_not_soon_undone(days, before, update):
    assert model_of(STRONG).ftp_verdict(FtpChange(ago(days), before, 250)).update is update


def test_the_last_change_is_read_from_the_rides_and_an_indoor_ftp_is_none():
    assert model_of(STRONG, ftp=268).ftp_verdict().why.endswith("left to settle.")
    indoors = [effort(ago(days), 150, ftp=240, indoor=True) for days in (1, 3)]
    assert model_of(STRONG + indoors).ftp_verdict().update is Update.MOVE


def test_a_stated_ftp_is_only_questioned():
    stated = Profile(thresholds=Thresholds(ftp=240))
    assert model_of(**with_test(285), profile=stated).ftp_verdict()[:2] == (Update.QUESTION, 240)


def test_with_updates_off_nothing_moves_and_nobody_is_tested():
    off = Profile(cycling=CyclingPreferences(ftp_updates=FtpUpdates.OFF))
    model = model_of(RIDING + STRONG, profile=off)
    assert model.ftp_verdict().update is Update.KEEP
    assert not model.retest(Mode.POWER).due


@pytest.mark.parametrize(("days", "due"), [(3, False), (50, False), (72, True)])
def test_a_test_is_due_when_the_last_is_stale(days, due):
    assert model_of(**with_test(263, days, RIDING)).retest(Mode.POWER).due is due


def test_a_test_that_moved_ftp_far_is_repeated_sooner():
    since = [effort(ago(days), 190, ftp=276) for days in range(1, 40, 3)]
    retest = model_of(**with_test(292, 44, since), ftp=276).retest(Mode.POWER)
    assert retest == (True, "your last test moved your FTP a long way")


def test_no_test_for_two_weeks_after_illness():
    model = model_of(RIDING, entries=[entry(EntryKind.SICK, ago(14), ago(12))])
    assert [model.retest(Mode.POWER, ago(-days)).due for days in (2, 3)] == [False, True]


def test_no_test_for_one_who_is_not_riding_or_has_no_meter():
    assert not model_of(RIDING[:2]).retest(Mode.POWER).due
    assert not model_of([done(ride.date) for ride in RIDING]).retest(Mode.POWER).due


@pytest.mark.parametrize(
    ("days", "status", "due"),
    [
        (0, Status.CONFIRMED, True),
        (5, Status.SKIPPED, False),
        (15, Status.SKIPPED, True),
        (15, Status.UNKNOWN, False),
    ],
)
def test_a_planned_test_stays_due_and_a_missed_one_is_not_nagged_about(days, status, due):
    session = planned(ago(days), threshold_test(Mode.POWER), status)
    assert model_of(RIDING, sessions=[session]).retest(Mode.POWER).due is due


def test_a_heart_rate_test_is_set_and_then_followed():
    rides = [done(ride.date, measured={"average_hr": 135}) for ride in RIDING]
    account = Thresholds(lthr=160)
    assert model_of(rides, account=account).retest(Mode.HR).due
    session = planned(ago(2), threshold_test(Mode.HR))
    laps = [Lap(duration_s=600, heart_rate=160), Lap(duration_s=1200, heart_rate=171)]
    rides.append(done(ago(2), measured={"laps": laps}, plan_id=session.id))
    model = model_of(rides, account=account, sessions=[session])
    assert model.lthr_verdict()[:3] == (Update.MOVE, 160, 171)
    assert model.lthr.low < 171 < model.lthr.high
    assert not model.retest(Mode.HR).due


@pytest.mark.parametrize("off", [0.9, 1.1])
def test_riders_who_start_a_tenth_off_are_put_right_in_eight_weeks(off):
    riders = [Rider(random.Random(seed), 260, round(260 * off)) for seed in range(20)]
    for rider in riders:
        rider.train(TODAY, 8)
    assert sum(abs(rider.in_use / 260 - 1) <= 0.03 for rider in riders) >= 18
    assert max(len(rider.changes) for rider in riders) <= 2
