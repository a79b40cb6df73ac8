"""How each zone is trained: how much, how hard, in what pieces and with what rest.

Time in zone, interval lengths and rests follow coaching convention (the Section 11 workout
templates, for one). The split by level, the sprints and the heart-rate targets are our own.
"""

from dataclasses import dataclass

import numpy as np

from engine.athlete.vocabulary import Level, Mode
from engine.cycling.zones import Zone, band

LONGEST_RIDE_MINUTES = 720
REST_PCT = {Mode.POWER: 50, Mode.HR: 72}
SPARE_TIME_PCT = {Mode.POWER: 67, Mode.HR: 84}
STRONG = (Level.ADVANCED, Level.ELITE)


@dataclass(frozen=True)
class Dose:
    """What suits one level: minutes in the zone, and the length of one interval."""

    least_minutes: float
    usual_minutes: float
    most_minutes: float
    shortest_rep_s: int
    longest_rep_s: int


@dataclass(frozen=True)
class Prescription:
    doses: tuple[Dose, Dose, Dose, Dose]
    """From beginner to elite."""
    limit_minutes: tuple[float, float]
    """Time in zone outside this is never composed, whatever is asked."""
    rep_lengths_s: tuple[int, ...]
    reps: range
    rests_s: dict[int, tuple[int, int]]
    """The usual and the shortest rest after an interval of up to each length."""
    ftp_pct: dict[int, int]
    """Intensity by interval length, and in proportion between."""
    lthr_pct: int
    half_width_pct: int
    headroom_pct: int
    """How far above its usual power an interval can still be finished."""
    strong_ftp_pct: dict[int, int] | None = None
    """In place of `ftp_pct` for advanced and elite riders, as far as their W′ allows."""

    def dose(self, level: Level) -> Dose:
        return self.doses[list(Level).index(level)]

    def rests_after(self, rep_s: int) -> tuple[int, int]:
        return next(rests for longest_s, rests in self.rests_s.items() if rep_s <= longest_s)


def _minutes(*lengths: float) -> tuple[int, ...]:
    return tuple(sorted({round(length * 60) for length in lengths}))


PRESCRIPTIONS = {
    Zone.TEMPO: Prescription(
        doses=(
            Dose(20, 40, 60, 480, 900),
            Dose(30, 45, 75, 840, 1500),
            Dose(40, 60, 90, 1200, 2700),
            Dose(40, 70, 90, 1800, 3600),
        ),
        limit_minutes=(8, 120),
        rep_lengths_s=_minutes(4, 5, *range(6, 25, 2), *range(15, 51, 5), 60),
        reps=range(1, 6),
        rests_s={360: (120, 120), 720: (180, 120), 960: (240, 180), 3600: (300, 240)},
        ftp_pct={600: 81, 2400: 80},
        lthr_pct=92,
        half_width_pct=3,
        headroom_pct=5,
    ),
    Zone.SWEET_SPOT: Prescription(
        doses=(
            Dose(18, 32, 40, 360, 720),
            Dose(24, 40, 60, 600, 1200),
            Dose(30, 48, 75, 900, 1800),
            Dose(36, 60, 90, 1200, 2700),
        ),
        limit_minutes=(8, 90),
        rep_lengths_s=_minutes(*range(4, 10), *range(10, 25, 2), *range(15, 46, 5)),
        reps=range(1, 6),
        rests_s={360: (120, 120), 540: (180, 120), 720: (240, 180), 3600: (300, 240)},
        ftp_pct={600: 91, 1800: 89},
        lthr_pct=95,
        half_width_pct=3,
        headroom_pct=5,
    ),
    Zone.THRESHOLD: Prescription(
        doses=(
            Dose(15, 30, 32, 300, 540),
            Dose(24, 36, 40, 480, 900),
            Dose(28, 36, 50, 720, 1200),
            Dose(30, 38, 60, 840, 1500),
        ),
        limit_minutes=(8, 60),
        rep_lengths_s=_minutes(4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 18, 20, 22, 25),
        reps=range(1, 7),
        rests_s={
            360: (180, 120), 480: (240, 120), 660: (240, 180), 900: (300, 180), 1080: (300, 240),
            3600: (300, 300),
        },
        ftp_pct={300: 100, 1200: 97, 1500: 96},
        lthr_pct=99,
        half_width_pct=3,
        headroom_pct=6,
    ),
    Zone.VO2MAX: Prescription(
        doses=(
            Dose(8, 12, 15, 120, 180),
            Dose(10, 16, 20, 150, 240),
            Dose(12, 18, 24, 180, 300),
            Dose(14, 19, 25, 240, 360),
        ),
        limit_minutes=(4, 25),
        rep_lengths_s=_minutes(1.5, 2, 2.5, 3, 3.5, 4, 4.5, 5, 6),
        reps=range(3, 9),
        rests_s={
            90: (90, 90), 120: (120, 90), 150: (150, 120), 210: (180, 150), 270: (240, 180),
            3600: (300, 240),
        },
        ftp_pct={30: 122, 40: 118, 120: 116, 240: 112, 360: 108},
        strong_ftp_pct={30: 128, 40: 124, 90: 117, 120: 116, 240: 112, 360: 108},
        lthr_pct=104,
        half_width_pct=3,
        headroom_pct=4,
    ),
    Zone.ANAEROBIC: Prescription(
        doses=(
            Dose(3, 4, 5, 30, 45),
            Dose(3, 5, 6, 30, 60),
            Dose(6, 6, 8, 40, 75),
            Dose(6, 7, 8, 45, 90),
        ),
        limit_minutes=(2, 8),
        rep_lengths_s=(30, 40, 45, 50, 60, 75, 90),
        reps=range(4, 13),
        rests_s={30: (180, 150), 50: (210, 180), 60: (240, 180), 3600: (300, 240)},
        ftp_pct={30: 140, 60: 132, 90: 126},
        strong_ftp_pct={30: 162, 45: 153, 60: 146, 90: 136},
        lthr_pct=108,
        half_width_pct=5,
        headroom_pct=8,
    ),
    Zone.NEUROMUSCULAR: Prescription(
        doses=(
            Dose(0.7, 1, 1.5, 10, 15),
            Dose(1, 1.5, 2, 10, 20),
            Dose(1, 2, 2.5, 15, 20),
            Dose(1, 2, 2.5, 15, 20),
        ),
        limit_minutes=(0.5, 3),
        rep_lengths_s=(10, 12, 15, 20),
        reps=range(3, 11),
        rests_s={12: (240, 180), 3600: (300, 240)},
        ftp_pct={10: 210, 12: 200, 15: 190, 20: 180},
        lthr_pct=110,
        half_width_pct=20,
        headroom_pct=30,
    ),
}  # fmt: skip


def shortest_ride_minutes(zone: Zone) -> int:
    return {Zone.RECOVERY: 10, Zone.ENDURANCE: 15}.get(zone, 20)


def usual_pct(zone: Zone, mode: Mode, rep_s: int, level: Level = Level.INTERMEDIATE) -> int:
    """The intensity at which intervals of this length are normally ridden."""
    prescription = PRESCRIPTIONS[zone]
    if mode is Mode.HR:
        return prescription.lthr_pct
    by_length = (level in STRONG and prescription.strong_ftp_pct) or prescription.ftp_pct
    lengths_s, pcts = zip(*by_length.items(), strict=True)
    return round(float(np.interp(rep_s, lengths_s, pcts)))


def highest_pct(zone: Zone, mode: Mode, rep_s: int, level: Level = Level.INTERMEDIATE) -> int:
    """The most that is ever asked for intervals of this length."""
    headroom = 3 if mode is Mode.HR else PRESCRIPTIONS[zone].headroom_pct
    return min(usual_pct(zone, mode, rep_s, level) + headroom, band(zone, mode, rep_s)[1] - 1)


def easy_pct(zone: Zone, mode: Mode, level: Level, minutes: int) -> int:
    """The pace of an easy ride: lower for a beginner, and lower the longer it is."""
    if zone is Zone.RECOVERY:
        return 50 if mode is Mode.POWER else 72
    if mode is Mode.HR:
        return SPARE_TIME_PCT[mode]
    return (66 if level is Level.BEGINNER else 68) - (minutes >= 210) - 3 * (minutes >= 240)


def notch_pct(zone: Zone, mode: Mode) -> int:
    """The smallest change of intensity that a rider feels."""
    if mode is Mode.HR:
        return 1
    return {Zone.ANAEROBIC: 4, Zone.NEUROMUSCULAR: 10}.get(zone, 2)
