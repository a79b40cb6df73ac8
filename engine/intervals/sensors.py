"""What a ride's sensors recorded. Watts that were estimated, or disowned, are left out."""

from engine.intervals import wire
from engine.intervals.figures import DAY_S, as_ftp, within
from engine.training.workout import Lap, Measured

BEST_LENGTHS_S = (5, 15, 30, 60, 120, 180, 240, 300, 480, 600, 720, 1200, 1800, 2400, 3600)
_MOST_WATTS = 3000
_MOST_MEAN_WATTS = 1000


def is_metered(activity: wire.Activity) -> bool:
    return bool(activity.device_watts) and not activity.icu_ignore_power


def measured_in(activity: wire.Activity) -> Measured | None:
    """None without a power meter or a heart-rate strap."""
    heart_rate = None if activity.icu_ignore_hr else _heart_rate(activity.average_heartrate)
    if not is_metered(activity):
        return Measured(average_hr=heart_rate) if heart_rate else None
    return Measured(
        ftp=as_ftp(activity.icu_ftp),
        average_watts=within(activity.icu_average_watts, 1, _MOST_MEAN_WATTS),
        normalised_watts=within(activity.icu_weighted_avg_watts, 1, _MOST_MEAN_WATTS),
        average_hr=heart_rate,
        decoupling_pct=None if activity.icu_ignore_hr else within(activity.decoupling, -100, 100),
    )


def bests_by_activity(reply: wire.PowerCurves) -> dict[str, dict[int, int]]:
    """Watts by length in seconds. A curve stops at the length of its ride."""
    found = {
        curve.id: {
            seconds: watts
            for seconds, watts in zip(reply.secs, curve.watts, strict=False)
            if seconds and watts and seconds in BEST_LENGTHS_S and within(watts, 1, _MOST_WATTS)
        }
        for curve in reply.curves
    }
    return {id_: bests for id_, bests in found.items() if bests}


def laps_of(reply: wire.ActivityIntervals, *, metered: bool) -> tuple[Lap, ...] | None:
    """None when the service has yet to analyse the ride."""
    laps = tuple(
        Lap(
            duration_s=seconds,
            watts=within(one.average_watts, 0, _MOST_WATTS) if metered else None,
            heart_rate=_heart_rate(one.average_heartrate),
        )
        for one in reply.icu_intervals
        if (seconds := within(one.moving_time, 1, DAY_S) or within(one.elapsed_time, 1, DAY_S))
    )
    return laps if laps or reply.analyzed else None


def _heart_rate(beats: int | None) -> int | None:
    return within(beats, 30, 240)
