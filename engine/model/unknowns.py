"""What history does not show, with what the athlete can do about it."""

from collections.abc import Iterator

from engine.model.estimates import Estimate, Source
from engine.model.power.ftp import PowerRecord
from engine.model.readiness import Advice, Readiness
from engine.training.dates import WEEK, day_label
from engine.training.session import Role

_WEEKS = 12
_HELD = {
    Source.STATED: "Your FTP is the one in your profile, unchecked",
    Source.ACCOUNT: "Your FTP is the one on intervals.icu, unchecked",
    Source.PRIOR: "The FTP shown is only a typical rider's",
}


def unknowns(record: PowerRecord, ftp: Estimate, readiness: Readiness) -> Iterator[str]:
    history = record.history
    first = history.today - _WEEKS * WEEK
    recent = [workout for workout in history.workouts if workout.date >= first]
    rides = [workout for workout in recent if workout.sport == "ride"]
    if hidden := sum(workout.sport == "unknown" for workout in recent):
        yield (
            f"Strava hides {hidden} of your {len(recent)} recent activities, so nothing is learned "
            "from those. Connect your bike computer or Zwift straight to intervals.icu."
        )
    elif not rides:
        yield f"No ride is known from the last {_WEEKS} weeks. Estimates will follow your riding."
    if doubted := [ride for ride in record.doubted if ride.date >= first]:
        days = ", ".join(day_label(ride.date) for ride in doubted[-3:])
        more = f" and {len(doubted) - 3} earlier" if doubted[3:] else ""
        yield (
            f"The watts of {days}{more} are unlike your other rides, and were left out. Zero your "
            "power meter, or if they are right, set your FTP yourself."
        )
    metered = bool(doubted) or any(ride.date >= first for ride in record.rides)
    if rides and not metered:
        yield "No recent ride has power. Without a power meter, ride by heart rate (mode: hr)."
    if not ftp.source.is_inferred:
        because = "no recent ride was hard enough" if metered else "there are no watts to go by"
        yield f"{_HELD[ftp.source]}: {because}."
    keys = [w for w in rides if (s := history.session_behind(w)) and s.role is Role.KEY]
    if len(keys) >= 3 and not any(workout.rpe for workout in keys):
        yield "How hard your key rides feel is not known. Rate them (RPE) on intervals.icu."
    if readiness.advice is Advice.UNKNOWN:
        yield f"Your readiness is not known: {readiness.why}."
