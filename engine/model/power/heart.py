"""Threshold heart rate, for those who ride by it."""

from engine.athlete.vocabulary import Mode
from engine.model.estimates import Estimate, Source
from engine.model.history import History
from engine.model.power.protocols import ThresholdResult, is_test, read_test

_TYPICAL_LTHR, _MAXIMUM_OVER_LTHR = 160, 1.09
_CAUTIOUS_SHARE_OF_MAXIMUM = 0.87  # ours


def last_heart_test(history: History) -> ThresholdResult | None:
    """The latest that was all out, and ridden in health."""
    for workout in reversed(history.workouts):
        session = history.session_behind(workout)
        if is_test(session) and session and session.ride and session.ride.mode is Mode.HR:
            result = read_test(session.ride, workout, history.thresholds.lthr)
            possible = result and result.value < (history.thresholds.max_hr or 220)
            if result and possible and result.all_out and not history.was_unwell(workout.date, 7):
                return result
    return None


def lthr(history: History, test: ThresholdResult | None) -> Estimate:
    if test:
        return test.estimate
    held, maximum = history.thresholds.lthr, history.thresholds.max_hr
    if held:
        stated = history.profile.thresholds.lthr
        value, margin, source = held, 6, Source.STATED if stated else Source.ACCOUNT
    elif maximum:
        value, margin, source = round(maximum / _MAXIMUM_OVER_LTHR), 9, Source.PRIOR
    else:
        value, margin, source = _typical_lthr(history), 16, Source.PRIOR
    return Estimate(value=value, low=value - margin, high=value + margin, source=source)


def _typical_lthr(history: History) -> int:
    """It falls with the maximum, which is about 208 less 0.7 a year of age (Tanaka 2001)."""
    age = history.profile.age_on(history.today) or 0
    return min(_TYPICAL_LTHR, round(_CAUTIOUS_SHARE_OF_MAXIMUM * (208 - 0.7 * age)))
