"""Whether the threshold in use should move, and whether a test is due."""

import datetime as dt
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from engine.athlete.vocabulary import FtpUpdates, Mode
from engine.model.estimates import Source
from engine.model.history import History
from engine.model.injuries import injury_on
from engine.model.power.ftp import FtpEstimate
from engine.model.power.protocols import ThresholdResult, is_test
from engine.model.power.rides import has_watts
from engine.training.dates import DAY, WEEK, day_label


@dataclass(frozen=True, slots=True)
class ThresholdRules:
    """Gaps and steps are shares of the FTP in use. Ours, unless a source is given."""

    least_gap: float = 0.03
    least_gap_tested: float = 0.015
    most_step: float = 0.07
    most_step_tested: float = 0.15
    fresh_test_days: int = 28
    settle_days: int = 14
    """Between two changes, unless a test came between."""
    reverse_days: int = 42
    """The same, for a change that would undo the last."""
    least_beats: int = 3
    wide: float = 0.04
    """Half the range, above which a test is worth a key ride."""
    stale_weeks: int = 10
    """Convention: test every 6 to 12 weeks."""
    surprise: float = 0.05
    """A test that moved FTP so far was paced from a wrong target, and is repeated sooner."""
    heart_stale_weeks: int = 24
    between_tests_weeks: int = 6
    after_miss_weeks: int = 2
    after_illness_days: int = 14
    """Convention."""
    least_rides: int = 4
    """In the last three weeks: nobody is tested straight off the sofa."""


THRESHOLD_RULES = ThresholdRules()
_OFF = "your profile has ftp_updates off"


class Update(StrEnum):
    KEEP = auto()
    MOVE = auto()
    QUESTION = auto()
    """It should move, but the profile states it, and only the athlete changes that."""


class ThresholdVerdict(NamedTuple):
    update: Update
    in_use: int | None
    to: int | None
    """Watts or beats a minute. None with `KEEP`."""
    why: str
    """A whole sentence."""


class FtpChange(NamedTuple):
    date: dt.date
    before: int
    after: int


class Retest(NamedTuple):
    due: bool
    why: str
    """A clause, for either answer."""


def ftp_verdict(
    history: History,
    ftp: FtpEstimate,
    change: FtpChange | None,
    rules: ThresholdRules = THRESHOLD_RULES,
) -> ThresholdVerdict:
    """`change` is the last one made to the FTP in use."""
    in_use, estimate = history.thresholds.ftp, ftp.estimate
    if _is_off(history):
        return ThresholdVerdict(Update.KEEP, in_use, None, f"{_OFF.capitalize()}.")
    if not estimate.source.is_inferred:
        why = "No ride says what your FTP is." if not in_use else "No ride speaks against your FTP."
        return ThresholdVerdict(Update.KEEP, in_use, None, why)
    found = (
        f"Your FTP looks like {estimate.value:.0f} W ({estimate.low:.0f} to {estimate.high:.0f}), "
        f"from {' and '.join(ftp.rests_on[:2])}"
    )
    if not in_use:
        return ThresholdVerdict(Update.MOVE, None, round(estimate.value), f"{found}.")
    # A test is acted on once: by a change on a later day, it has been.
    fresh = ftp.tested is not None and (history.today - ftp.tested).days <= rules.fresh_test_days
    tested = fresh and estimate.source is Source.TEST
    tested = tested and not (change and ftp.tested and change.date > ftp.tested)
    if but := _why_keep(history, ftp, in_use, change, rules, tested=tested):
        return ThresholdVerdict(Update.KEEP, in_use, None, f"{found}, {but}.")
    step = in_use * (rules.most_step_tested if tested else rules.most_step)
    to = round(min(max(estimate.value, in_use - step), in_use + step))
    why = f"{found}." if to == estimate.value else f"{found}; {to} W is a first step."
    stated = history.profile.thresholds.ftp
    return ThresholdVerdict(Update.QUESTION if stated else Update.MOVE, in_use, to, why)


def _why_keep(
    history: History,
    ftp: FtpEstimate,
    in_use: int,
    change: FtpChange | None,
    rules: ThresholdRules,
    *,
    tested: bool,
) -> str | None:
    estimate = ftp.estimate
    gap = estimate.value / in_use - 1
    if abs(gap) < (rules.least_gap_tested if tested else rules.least_gap):
        return f"so {in_use} W is near enough"
    if tested:
        return None
    if estimate.low <= in_use <= estimate.high:
        return f"so {in_use} W may still be right"
    if gap > 0 and history.was_unwell(history.today, rules.after_illness_days):
        return "but it is not raised so soon after illness or injury"
    if change:
        undoes = (gap > 0) != (change.after > change.before)
        if (history.today - change.date).days < (
            rules.reverse_days if undoes else rules.settle_days
        ):
            return f"but it changed around {day_label(change.date)}, and is left to settle"
    return None


def last_ftp_change(history: History) -> FtpChange | None:
    """As the rides show it, each of which carries the FTP of its day. Indoors may have its own."""
    latest: dict[bool, tuple[dt.date, int]] = {}
    change = None
    for workout in history.workouts:
        if workout.measured and (ftp := workout.measured.ftp):
            if (before := latest.get(workout.indoor)) and before[1] != ftp:
                seen = change and change.after == ftp
                change = change if seen else FtpChange(workout.date, before[1], ftp)
            latest[workout.indoor] = workout.date, ftp
    now = history.account.ftp if history.account else None
    if now and latest and all(ftp != now for _, ftp in latest.values()):
        day, ftp = max(latest.values())
        return FtpChange(day + DAY, ftp, now)
    return change


def lthr_verdict(
    history: History, test: ThresholdResult | None, rules: ThresholdRules = THRESHOLD_RULES
) -> ThresholdVerdict:
    """Only a test moves it, and only while that is fresh."""
    in_use = history.thresholds.lthr
    if _is_off(history):
        return ThresholdVerdict(Update.KEEP, in_use, None, f"{_OFF.capitalize()}.")
    if not test or (history.today - test.date).days > rules.fresh_test_days:
        why = "No recent test says what your threshold heart rate is."
        return ThresholdVerdict(Update.KEEP, in_use, None, why)
    why = f"Your test on {day_label(test.date)} gave {test.why}."
    if in_use and abs(test.value - in_use) < rules.least_beats:
        return ThresholdVerdict(Update.KEEP, in_use, None, why)
    update = Update.QUESTION if history.profile.thresholds.lthr else Update.MOVE
    return ThresholdVerdict(update, in_use, round(test.value), why)


def ftp_retest(
    history: History,
    ftp: FtpEstimate,
    change: FtpChange | None,
    day: dt.date,
    rules: ThresholdRules = THRESHOLD_RULES,
) -> Retest:
    if why := _why_no_test(history, Mode.POWER, day, rules):
        return Retest(False, why)
    estimate = ftp.estimate
    if ftp.tested and day - ftp.tested >= rules.stale_weeks * WEEK:
        return Retest(True, f"your last test was {(day - ftp.tested) // WEEK} weeks ago")
    followed = change and ftp.tested and ftp.tested < change.date <= ftp.tested + 2 * WEEK
    if change and followed and abs(change.after / change.before - 1) > rules.surprise:
        return Retest(True, "your last test moved your FTP a long way")
    if not estimate.source.is_inferred:
        return Retest(True, "no recent ride shows what your FTP is")
    if estimate.spread > rules.wide:
        between = f"{estimate.low:.0f} to {estimate.high:.0f} W"
        return Retest(True, f"your FTP could be anything from {between}")
    return Retest(False, "your FTP is known well enough")


def lthr_retest(
    history: History,
    test: ThresholdResult | None,
    day: dt.date,
    rules: ThresholdRules = THRESHOLD_RULES,
) -> Retest:
    if why := _why_no_test(history, Mode.HR, day, rules):
        return Retest(False, why)
    if history.profile.thresholds.lthr and not test:
        return Retest(False, "your profile states your threshold heart rate")
    if not test or day - test.date >= rules.heart_stale_weeks * WEEK:
        return Retest(True, "no recent test shows your threshold heart rate")
    return Retest(False, f"you tested on {day_label(test.date)}")


def _why_no_test(history: History, mode: Mode, day: dt.date, rules: ThresholdRules) -> str | None:
    """A test that is only planned is no reason, so that planning again gives the same answer."""
    if _is_off(history):
        return _OFF
    if history.was_unwell(day, rules.after_illness_days) or injury_on(history.entries, day):
        return "it is too soon after illness or injury"
    for session in reversed(history.sessions):
        waiting = session.status.is_open and session.date >= history.today
        if is_test(session) and not waiting:
            missed = session.status.is_called_off
            wait = rules.after_miss_weeks if missed else rules.between_tests_weeks
            if day - session.date < wait * WEEK:
                return f"a test was set for {day_label(session.date)}"
    recent = [w for w in history.workouts if w.date >= history.today - 3 * WEEK]
    if sum(w.sport in ("ride", "unknown") for w in recent) < rules.least_rides:
        return "you have ridden too little lately"
    sensors = [w.measured for w in recent if w.sport == "ride" and w.measured]
    if mode is Mode.POWER and not any(map(has_watts, sensors)):
        return "no recent ride shows power, so a test could not be read"
    if mode is Mode.HR and not any(each.average_hr for each in sensors):
        return "no recent ride shows heart rate, so a test could not be read"
    return None


def _is_off(history: History) -> bool:
    cycling = history.profile.cycling
    return cycling is not None and cycling.ftp_updates is FtpUpdates.OFF
