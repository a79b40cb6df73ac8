"""What a rider, or the planner, asks of a ride."""

from engine.athlete.profile import Thresholds
from engine.athlete.vocabulary import Level, Mode
from engine.cycling.workout import Ride
from engine.cycling.zones import Zone
from engine.values import Value


class RideRequest(Value):
    """Everything a designer needs, so that the same request gives the same ride."""

    zone: Zone
    mode: Mode = Mode.POWER
    minutes: int | None = None
    max_minutes: int | None = None
    tss: float | None = None
    intensity_factor: float | None = None
    level: Level = Level.INTERMEDIATE
    warmup_minutes: int | None = None
    cooldown_minutes: int | None = None
    work_minutes: float | None = None
    """Time in the zone. By default, what suits the level and the length."""
    openers: bool = False
    """An easy ride with a few short efforts, for the day before a race."""
    follows: Ride | None = None
    """The ride of which this one is the next step."""
    recent: tuple[Ride, ...] = ()
    """Rides not to repeat."""
    thresholds: Thresholds = Thresholds()
    seed: int = 0
