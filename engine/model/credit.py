"""What an unplanned ride or a race is worth as training in each zone. All figures are ours."""

from engine.cycling.zones import Zone
from engine.model.grades import SERVICE_FLOOR_PCT
from engine.training.workout import Workout

# A ride earns a zone with this many seconds in it, and one unbroken effort so long.
_EARNED_FROM_S = {
    Zone.TEMPO: (1800, 600),
    Zone.SWEET_SPOT: (1200, 480),
    Zone.THRESHOLD: (600, 300),
    Zone.VO2MAX: (300, 120),
    Zone.ANAEROBIC: (120, 30),
}


def zone_credit(
    workout: Workout, *, ride_share: float = 0.5, race_share: float = 0.75
) -> dict[Zone, int]:
    """The seconds of intervals that the ride stands for. Sweet spot overlaps its neighbours.

    Time in zone on a road comes in scraps, so only a share of it counts, and none of it where
    the ride's best efforts show that it was never held.
    """
    if workout.sport != "ride":
        return {}
    share = race_share if workout.race else ride_share
    return {
        zone: round(share * seconds)
        for zone, (least_s, effort_s) in _EARNED_FROM_S.items()
        if (seconds := workout.zone_s.get(zone, 0)) >= least_s
        and (workout.race or _may_have_held(workout, zone, effort_s))
    }


def _may_have_held(workout: Workout, zone: Zone, effort_s: int) -> bool:
    measured = workout.measured
    if not measured or not measured.ftp or effort_s not in measured.best_watts:
        return True
    return 100 * measured.best_watts[effort_s] >= SERVICE_FLOOR_PCT[zone] * measured.ftp
