"""Training zones and perceived effort. Power and heart rate are never converted."""

import math
from enum import StrEnum, auto

from engine.athlete.vocabulary import Mode


class Zone(StrEnum):
    RECOVERY = auto()
    ENDURANCE = auto()
    TEMPO = auto()
    SWEET_SPOT = auto()
    THRESHOLD = auto()
    VO2MAX = auto()
    ANAEROBIC = auto()
    NEUROMUSCULAR = auto()

    @property
    def is_hard(self) -> bool:
        """Sweet spot and above."""
        return self not in (Zone.RECOVERY, Zone.ENDURANCE, Zone.TEMPO)

    @property
    def label(self) -> str:
        return "VO2max" if self is Zone.VO2MAX else self.replace("_", " ")

    @property
    def is_easy(self) -> bool:
        """Ridden continuously, not as intervals."""
        return self in (Zone.RECOVERY, Zone.ENDURANCE)

    @property
    def and_above(self) -> tuple["Zone", ...]:
        """This zone and every harder one."""
        return _IN_ORDER[_IN_ORDER.index(self) :]


_IN_ORDER = tuple(Zone)

LOWEST_PCT = {Mode.POWER: 45, Mode.HR: 60}
HIGHEST_PCT = {Mode.POWER: 400, Mode.HR: 120}

# Coggan's levels for power and Friel's zones for heart rate, each heart-rate zone named after the
# power zone of the same RPE. A row is the band of midpoints that counts as riding in the zone,
# lower bound included; then where the zone starts when overlapping bands must give one answer.
_ZONES = {
    Mode.POWER: {
        Zone.RECOVERY: (0, 55, 0),
        Zone.ENDURANCE: (55, 75, 55),
        Zone.TEMPO: (75, 86, 75),
        Zone.SWEET_SPOT: (84, 97, 86),
        Zone.THRESHOLD: (90, 105, 95),
        Zone.VO2MAX: (105, 120, 105),
        Zone.ANAEROBIC: (120, 150, 120),
        Zone.NEUROMUSCULAR: (150, 400, 150),
    },
    Mode.HR: {
        Zone.RECOVERY: (0, 81, 0),
        Zone.ENDURANCE: (81, 90, 81),
        Zone.TEMPO: (90, 94, 90),
        Zone.SWEET_SPOT: (92, 97, 94),
        Zone.THRESHOLD: (94, 103, 97),
        Zone.VO2MAX: (103, 106, 103),
        Zone.ANAEROBIC: (106, 114, 106),
        Zone.NEUROMUSCULAR: (106, 120, 110),
    },
}

# Borg's CR10 scale, from each percentage upward.
_RPE = {
    Mode.POWER: {
        0: (1, 2), 55: (2, 4), 75: (3, 5), 86: (5, 7), 95: (7, 8), 105: (7, 9), 120: (8, 10),
        175: (9, 10),
    },
    Mode.HR: {0: (1, 2), 81: (2, 4), 90: (3, 5), 94: (5, 7), 97: (7, 8), 103: (7, 9), 106: (8, 10)},
}  # fmt: skip

# A step of up to these seconds still trains its zone at up to this percent of FTP. Ours.
_BRIEF_STEPS = {Zone.VO2MAX: (40, 135), Zone.ANAEROBIC: (75, 175)}


def band(zone: Zone, mode: Mode, step_s: float = math.inf) -> tuple[int, int]:
    """The midpoints that count as riding in the zone: from the first, to under the second."""
    low, high, _ = _ZONES[mode][zone]
    longest_s, brief_high = _BRIEF_STEPS.get(zone, (0, high))
    return low, brief_high if mode is Mode.POWER and step_s <= longest_s else high


def starts_at(zone: Zone, mode: Mode) -> int:
    """The lowest percentage that `zone_of` calls this zone."""
    return _ZONES[mode][zone][2]


def zone_of(pct: float, mode: Mode) -> Zone:
    """The one zone that best names a percentage of FTP or LTHR."""
    return next((z for z in reversed(Zone) if pct >= starts_at(z, mode)), Zone.RECOVERY)


def rpe(from_pct: float, to_pct: float, mode: Mode, ramp: bool = False) -> tuple[int, int]:
    """A steady step feels like its midpoint; a ramp spans the feel of both ends."""
    if ramp:
        low, high = sorted((from_pct, to_pct))
        return _rpe_at(low, mode)[0], _rpe_at(high, mode)[1]
    return _rpe_at((from_pct + to_pct) / 2, mode)


def _rpe_at(pct: float, mode: Mode) -> tuple[int, int]:
    return next((feel for start, feel in reversed(_RPE[mode].items()) if pct >= start), (1, 2))


def target_range(
    centre: float, half_width: float, mode: Mode, zone: Zone | None, step_s: float = math.inf
) -> tuple[int, int]:
    """Whole percentages around `centre`, narrowed to stay in `zone` but never to a single value.

    Endurance may dip under its zone: too easy does no harm, and the road needs a wide band.
    """
    low, high = band(zone, mode, step_s) if zone else (0, HIGHEST_PCT[mode])
    floor = LOWEST_PCT[mode] if zone is Zone.ENDURANCE else max(low, LOWEST_PCT[mode])
    room = min(half_width, centre - floor, high - centre)
    start = math.ceil(centre - max(room, 2 if zone is Zone.ENDURANCE and mode is Mode.POWER else 1))
    return start, round(2 * centre) - start
