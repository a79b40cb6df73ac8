"""What each type of event demands, and the rides that prepare for it. A new type is a new row.

Surges and time at each intensity follow the study named in a row, loosely. Rows that name none,
the road surfaces and the choice of rides are our own.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.athlete.vocabulary import Aim, EventType
from engine.cycling.kinds import RideKind, pace_for, zone_for
from engine.cycling.zones import Zone


class Cap(NamedTuple):
    """The most work that suits a rider, or a ride's place in the week."""

    minutes: float
    why: str

    @property
    def first_minutes(self) -> float:
        """Where a progression starts, so that it has room to grow. Ours."""
        return 0.85 * self.minutes


class Stimulus(NamedTuple):
    """What a ride trains: intervals in a zone, or a kind of ride at a pace."""

    zone: Zone
    kind: RideKind | None = None
    pace_pct: int | None = None
    cap: Cap | None = None
    steady: bool = False

    @property
    def is_plain(self) -> bool:
        """Even efforts, for an event that is one, or when the work is capped."""
        return self.steady or self.cap is not None

    def within(self, cap: Cap) -> "Stimulus":
        """The lower cap holds, where it has one already."""
        return self._replace(cap=min(cap, self.cap or cap))


def stimulus_of(kind: RideKind, pace_pct: float | None = None) -> Stimulus:
    pace = pace_for(kind, pace_pct)
    return Stimulus(zone_for(kind, pace), kind, pace)


KeyRides = tuple[Zone | RideKind, ...]
"""One week's, the most important first."""


class Terrain(NamedTuple):
    """What holds a rider back, with the shelter that is usual in such an event."""

    drag_area_m2: float
    rolling: float
    climbing_lost: float = 0.8
    """The share of the climbing's cost that no descent pays back."""
    usual_m_per_km: float = 0
    """Of climbing, where the event states none."""


@dataclass(frozen=True, kw_only=True)
class Demands:
    type: EventType
    from_minutes: int = 0
    """A type may have another row for its longer events."""
    label: str
    words: tuple[str, ...]
    """In an event's name, or as the sport of its calendar entry."""
    terrain: Terrain
    usual_minutes: int | None = None
    usual_aim: Aim | None = Aim.COMPETE
    """None where the rider's goal decides."""
    shares: tuple[float, float, float]
    """Of its time: at tempo, around threshold, and above that. The rest is easy."""
    surges_per_hour: float = 0
    longest_effort_minutes: int | None = None
    """None is the whole event."""
    needs_power: bool = False
    raced_long_ride: RideKind = RideKind.LONG_SURGES
    """Where it has surges, and the week can bear a hard long ride."""
    effort_cue: str = ""
    long_ride_cue: str = ""
    """How to ride sustained efforts, and a long ride with work, so that they rehearse it."""
    is_tucked: bool = False
    """Whether it is ridden low on aero bars."""
    tactics: str = "save your hardest efforts for the moves that matter."
    """For someone who competes in it, where it is decided by surges."""
    skills_cue: str = ""
    """What its off-road rides practise besides the efforts."""
    when_brief: Zone | None = None
    """What takes the place of sustained climbs, where the event is over in a few minutes."""
    early: tuple[KeyRides, ...]
    late: tuple[KeyRides, ...]
    peak: tuple[KeyRides, ...]
    """The two halves of the build, and the peak. A block's weeks take the entries in turn."""
    taper: KeyRides
    """Those of them that the rider knows are taken first."""


_TEMPO, _SWEET, _THRESHOLD, _VO2 = Zone.TEMPO, Zone.SWEET_SPOT, Zone.THRESHOLD, Zone.VO2MAX
_ANAEROBIC, _SURGES, _SPRINTS = Zone.ANAEROBIC, RideKind.SURGES, RideKind.SPRINTS
_GRAVEL, _TRAIL = Terrain(0.4, 0.013, usual_m_per_km=7), Terrain(0.5, 0.03, 0.9)
_ON_GRAVEL = (
    "Ride it on gravel if you can, with your race bike, tyres and kit. Take steep, loose rises "
    "seated and as hard as they need, and settle straight back to your pace."
)
_ON_TRAILS = "Ride it on trails if you can, with your race bike, tyres and kit."
_ON_A_LOOP = "Ride it on a trail loop if you can, and practise its corners and descents."
_IN_LAPS = (
    "go hard to the first corner. Then settle into laps that you can repeat. Ride the course "
    "beforehand, to choose your lines and tyre pressure."
)

BESIDE_A_SURGING_RACE: tuple[KeyRides, ...] = ((RideKind.SPRINTS_MIXED,), (_VO2,))
"""The race has the surges, so its week has what they are made of: the sprint and the engine."""

_SHORT_GRAVEL = Demands(
    type=EventType.GRAVEL,
    label="gravel race",
    words=("gravel", "gravelride"),
    terrain=_GRAVEL,
    usual_aim=None,
    shares=(0.2, 0.2, 0.2),
    raced_long_ride=RideKind.LONG_HILLS,
    long_ride_cue=_ON_GRAVEL,
    surges_per_hour=12,
    longest_effort_minutes=15,
    early=((_THRESHOLD, _VO2),),
    late=((_VO2, _SWEET), (_THRESHOLD, _SURGES)),
    peak=((RideKind.ROAD_RACE, _VO2),),
    taper=(_THRESHOLD, _VO2),
)
DEMANDS = (
    Demands(  # Ebert 2006: about 70 surges, mostly of 6 to 10 s
        type=EventType.CRITERIUM,
        label="criterium",
        words=("crit", "crits", "criterium", "kermesse", "circuit"),
        terrain=Terrain(0.21, 0.005),
        usual_minutes=60,
        shares=(0.2, 0.2, 0.25),
        surges_per_hour=70,
        longest_effort_minutes=5,
        needs_power=True,
        early=((_SURGES, _THRESHOLD), (_SURGES, _THRESHOLD), (_SURGES, _ANAEROBIC)),
        late=((_SURGES, _VO2), (_SPRINTS, _THRESHOLD), *[(_SURGES, _ANAEROBIC)] * 2),
        peak=((RideKind.CRITERIUM, _VO2),),
        taper=(RideKind.CRITERIUM, _VO2, _ANAEROBIC),
    ),
    Demands(
        type=EventType.CYCLOCROSS,
        label="cyclocross race",
        words=("cyclocross", "cx", "cross"),
        terrain=Terrain(0.45, 0.03),
        usual_minutes=45,
        shares=(0.15, 0.25, 0.3),
        surges_per_hour=60,
        longest_effort_minutes=8,
        needs_power=True,
        skills_cue="Ride it on grass if you can, with turns, dismounts and remounts in the rests.",
        long_ride_cue="Ride it on grass or trails if you can, with starts, barriers and carries.",
        tactics=_IN_LAPS,
        early=((_VO2, _THRESHOLD), (RideKind.CYCLOCROSS, _THRESHOLD)),
        late=((RideKind.CYCLOCROSS, _VO2), (RideKind.CYCLOCROSS, _THRESHOLD)),
        peak=((RideKind.OFF_ROAD_RACE, _VO2),),
        taper=(RideKind.CYCLOCROSS, _VO2, _THRESHOLD),
    ),
    Demands(  # Padilla 2000: 80 to 85% of maximum heart rate throughout
        type=EventType.TIME_TRIAL,
        label="time trial",
        words=("tt", "itt", "time trial", "chrono"),
        terrain=Terrain(0.25, 0.004, 0.6),
        usual_minutes=60,
        shares=(0.05, 0.9, 0.05),
        effort_cue="Ride the efforts on your race bike, in your aero position.",
        is_tucked=True,
        early=((_THRESHOLD, _VO2),),
        late=((RideKind.TIME_TRIAL, _VO2),),
        peak=((RideKind.TIME_TRIAL, _VO2),),
        taper=(_THRESHOLD, _VO2),
    ),
    Demands(
        type=EventType.HILL_CLIMB,
        label="hill climb",
        words=("hill climb", "hillclimb", "hc"),
        terrain=Terrain(0.35, 0.005, 1),
        usual_minutes=10,
        shares=(0, 0.3, 0.7),
        effort_cue="Ride the efforts on your race bike: uphill, or indoors with its front raised.",
        when_brief=Zone.ANAEROBIC,
        early=((_VO2, _THRESHOLD),),
        late=((RideKind.HILL_CLIMB, RideKind.CLIMBS), (_VO2, RideKind.CLIMBS)),
        peak=((RideKind.HILL_CLIMB, _VO2, _THRESHOLD),),
        taper=(_VO2, _THRESHOLD),
    ),
    Demands(  # doi 10.3389/fphys.2021.702415: 40% of the time above CP, in bouts of about 8 s
        type=EventType.MOUNTAIN_BIKE,
        label="mountain bike race",
        words=("mtb", "xc", "xco", "xcm", "mountain bike", "cross country", "mountainbikeride"),
        terrain=_TRAIL,
        usual_minutes=90,
        shares=(0.15, 0.15, 0.35),
        long_ride_cue=_ON_TRAILS,
        skills_cue=_ON_A_LOOP,
        tactics=_IN_LAPS,
        surges_per_hour=50,
        longest_effort_minutes=8,
        needs_power=True,
        early=((_VO2, _THRESHOLD), (RideKind.MOUNTAIN_BIKE, _THRESHOLD)),
        late=((RideKind.MOUNTAIN_BIKE, _VO2), (RideKind.MOUNTAIN_BIKE, _THRESHOLD)),
        peak=((RideKind.OFF_ROAD_RACE, _VO2),),
        taper=(RideKind.MOUNTAIN_BIKE, _VO2, _THRESHOLD),
    ),
    Demands(
        type=EventType.MOUNTAIN_BIKE,
        from_minutes=180,
        label="mountain bike marathon",
        words=(),
        terrain=_TRAIL,
        shares=(0.25, 0.15, 0.1),
        long_ride_cue=_ON_TRAILS,
        skills_cue=_ON_A_LOOP,
        surges_per_hour=8,
        longest_effort_minutes=20,
        early=((_THRESHOLD, _TEMPO), (RideKind.MOUNTAIN_BIKE, _SWEET)),
        late=((RideKind.MOUNTAIN_BIKE, RideKind.CLIMBS), (_VO2, RideKind.CLIMBS)),
        peak=((RideKind.MOUNTAIN_BIKE, RideKind.CLIMBS), (RideKind.MOUNTAIN_BIKE, _THRESHOLD)),
        taper=(_THRESHOLD, RideKind.MOUNTAIN_BIKE),
    ),
    _SHORT_GRAVEL,
    replace(  # too long to be raced in a bunch
        _SHORT_GRAVEL,
        from_minutes=150,
        words=(),
        late=((_VO2, _SWEET), (_THRESHOLD, _VO2)),
        peak=((_THRESHOLD, _VO2), (_VO2, _THRESHOLD)),
    ),
    Demands(
        type=EventType.GRAVEL,
        from_minutes=240,
        label="gravel race",
        words=(),
        terrain=_GRAVEL,
        usual_aim=None,
        shares=(0.17, 0.07, 0.02),
        long_ride_cue=_ON_GRAVEL,
        longest_effort_minutes=25,
        early=((_THRESHOLD, _TEMPO), (_VO2, _TEMPO)),
        late=((_SWEET, _TEMPO), (_THRESHOLD, _TEMPO), (RideKind.MIXED, _TEMPO)),
        peak=((_SWEET, _TEMPO), (_THRESHOLD, _TEMPO)),
        taper=(_THRESHOLD, _SWEET),
    ),
    Demands(  # Neumayr 2002: two thirds of the time at 70 to 90% of maximum heart rate
        type=EventType.GRAN_FONDO,
        label="gran fondo",
        words=("fondo", "granfondo", "sportive", "century", "charity", "audax", "brevet", "etape"),
        terrain=Terrain(0.35, 0.005, usual_m_per_km=7),
        usual_aim=None,
        shares=(0.25, 0.08, 0.01),
        long_ride_cue="Use the bike and kit that you will on the day.",
        longest_effort_minutes=25,
        early=((_THRESHOLD, _TEMPO), (_VO2, _TEMPO)),
        late=((_SWEET, _THRESHOLD), (_THRESHOLD, _SWEET), (RideKind.MIXED, _THRESHOLD)),
        peak=((_SWEET, _THRESHOLD), (_THRESHOLD, _SWEET)),
        taper=(_THRESHOLD, _SWEET),
    ),
    Demands(  # Ebert 2006 and Vogt 2006: 20 to 40 surges, and over half of the time easy
        type=EventType.ROAD_RACE,
        label="road race",
        words=("rr", "road race", "gp", "grand prix", "stage race"),
        terrain=Terrain(0.2, 0.005),
        shares=(0.14, 0.12, 0.12),
        raced_long_ride=RideKind.LONG_HILLS,
        surges_per_hour=8,
        longest_effort_minutes=15,
        needs_power=True,
        early=((_VO2, _THRESHOLD), (_THRESHOLD, _ANAEROBIC)),
        late=((_THRESHOLD, _SURGES), (RideKind.ROAD_RACE, _VO2), (RideKind.ROAD_RACE, _ANAEROBIC)),
        peak=((RideKind.ROAD_RACE, _VO2),),
        taper=(_VO2, _SURGES, RideKind.ROAD_RACE, _THRESHOLD),
    ),
)


def demands_of(type_: EventType, minutes: float = 0) -> Demands:
    return [row for row in DEMANDS if row.type is type_ and row.from_minutes <= minutes][-1]
