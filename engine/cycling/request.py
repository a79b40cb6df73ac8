"""What a rider, or the planner, asks of a ride."""

from engine.athlete.profile import Thresholds
from engine.athlete.vocabulary import Level, Mode
from engine.cycling.capacity import Capacity, capacity_of
from engine.cycling.findings import Finding, finding
from engine.cycling.kinds import RideKind
from engine.cycling.workout import Ride
from engine.cycling.zones import Zone
from engine.errors import InputError
from engine.values import Value


class ImpossibleRideError(InputError):
    """No sound ride meets the request. `numbers` holds what was asked and what would work."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding)
        self.finding = finding
        self.rule = finding.rule
        self.numbers = finding.numbers

    def __str__(self) -> str:
        return self.finding.message


def refusal(rule: str, message: str, **numbers: float) -> ImpossibleRideError:
    return ImpossibleRideError(finding(rule, message, **numbers))


class RideRequest(Value):
    """Everything a designer needs, so that the same request gives the same ride."""

    zone: Zone = Zone.ENDURANCE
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
    gentle: bool = False
    """For someone who is out to finish: openers stop at threshold, and work gains no power."""
    least_effort_minutes: int = 0
    """For intervals that start afresh, where such efforts fit."""
    same_rests: bool = False
    """A shorter rest alone does not count as a next step."""
    small_drills: bool = False
    """No high cadence in a dose that is near the most for the level."""
    full_sections: bool = False
    """From 45 minutes, hard work is cut before its warmup or its cooldown is."""
    spare_knees: bool = False
    """No big-gear work, for a rider with a sore knee."""
    plain: bool = False
    """Even intervals, with nothing new to learn."""
    outdoor: bool = False
    """For the road: wide bands, few steps and no ramps."""
    follows: Ride | None = None
    """The ride of which this one is the next step."""
    recent: tuple[Ride, ...] = ()
    """Rides not to repeat."""
    thresholds: Thresholds = Thresholds()
    seed: int = 0
    kind: RideKind | None = None
    """It decides the zone, and `work_minutes` is then the least time from tempo upward."""
    pace_pct: int | None = None
    """The kind's main effort, in percent of FTP even for a ride by heart rate."""
    capacity: Capacity | None = None
    """The rider's curve and W′. By default, what the thresholds and the level suggest."""

    @property
    def rider(self) -> Capacity:
        return self.capacity or capacity_of(self.thresholds, self.level)

    @property
    def target_tss(self) -> float | None:
        """The load asked for, directly or as an intensity factor over `minutes`."""
        if self.tss is None and self.intensity_factor is not None and self.minutes:
            return self.minutes / 60 * self.intensity_factor**2 * 100
        return self.tss
