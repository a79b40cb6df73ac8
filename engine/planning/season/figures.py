"""The figures behind a season. Each is ours unless it names a source."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.athlete.vocabulary import Aim, Level, RidingGoal
from engine.cycling.kinds import RideKind
from engine.cycling.zones import Zone
from engine.planning.season.demands import KeyRides

_TEMPO, _SWEET, _THRESHOLD, _VO2 = Zone.TEMPO, Zone.SWEET_SPOT, Zone.THRESHOLD, Zone.VO2MAX


@dataclass(frozen=True)
class EventFigures:
    """For an event's time, and for what it takes to be ready for it."""

    weight_kg: float = 75
    bike_kg: float = 9
    watts_per_kg: Mapping[Level, float] = field(
        default_factory=lambda: dict(zip(Level, (2.1, 3, 3.8, 4.6), strict=True))
    )
    """For a rider with no FTP."""
    most_driving_kg: float = 80
    """Weight above this is taken to add no watts."""
    power_share_by_age: tuple[tuple[int, float], ...] = ((40, 1), (80, 0.6))
    """Of those watts: about a tenth is lost in a decade."""
    ftp_share_by_minutes: tuple[tuple[int, float], ...] = (
        (3, 1.25), (20, 1.03), (60, 0.93), (120, 0.78), (240, 0.7), (480, 0.62), (1440, 0.5),
    )  # fmt: skip
    """The mean power that reaches the road in an event of each length."""
    finishing_pace_share: float = 0.9
    beginners_pace_share: float = 0.85
    """For an event's load, as they are told to pace it."""
    running_minutes_per_km: float = 5.5
    hilly_m_per_km: float = 10
    hill_climb_m_per_km: float = 40
    short_minutes: int = 75
    long_minutes: int = 150
    all_day_minutes: int = 270
    long_ride_share: Mapping[Aim, float] = field(
        default_factory=lambda: {Aim.FINISH: 0.7, Aim.COMPETE: 0.75}
    )
    """Of a long event's time, for the longest ride before it. Convention: 60 to 80%."""
    stage_ride_share: float = 0.9
    """Of one day of several, since the next begins tired."""
    rehearsal_share: float = 0.8
    """A rider whose longest day has less of the event's time is asked to free one that has it."""
    most_long_ride_minutes: int = 360
    least_ctl: Mapping[Aim, float] = field(default_factory=lambda: {Aim.FINISH: 0, Aim.COMPETE: 30})
    tss_per_ctl: float = 8
    """The CTL that an event needs is `least_ctl`, and one more for this much of its load."""
    ctl_share_per_day: float = 0.15
    most_days: int = 4
    most_in_one_ride: Mapping[str, int] = field(
        default_factory=lambda: {
            "tempo": 60, "threshold": 36, "vo2max": 16, "surges": 40, "longest_effort": 30,
        }
    )  # fmt: skip
    """Minutes, or for surges a count: no event asks more of a training ride."""
    rehearsed_share: float = 0.6
    """Training reaches this much of a race's work: the taper and the day bring the rest."""
    near_share: float = 0.85
    """A demand is nearly met from here."""


@dataclass(frozen=True)
class PhaseLengths:
    """Weeks before race week, at most. Conventions; the taper is Bosquet's two weeks."""

    taper_weeks: int = 1
    peak_weeks: int = 3
    late_build_weeks: int = 8
    latest_build_weeks: int = 6
    """From here a week is in the late build, though its block began earlier."""
    build_weeks: int = 12
    base_weeks: int = 27
    lesser_race_weeks: int = 5
    """A B or C race this near shapes the key rides, when no A race does."""
    series_races: int = 3
    """So many within that span of a week are a series, which is no time for base."""
    least_horizon_weeks: int = 8
    loading_weeks: int = 3
    short_loading_weeks: int = 2
    """For beginners and masters."""
    untiring_weeks: int = 1
    little_time_weeks: int = 2
    """A block may run this much longer where the hours only hold CTL, and where they are few."""
    rested_by_a_trip_age: int = 50
    """Under it, time away earns the block one week more."""
    longest_raced_weeks: int = 5
    """Where hours are the limit, a block runs on through C races, whose weeks hold less."""
    tiring_series_races: int = 4
    """So many C races in six weeks are followed by a recovery week."""
    break_days_off: int = 4
    """From here on a week no longer counts as training (Friel)."""
    block_camp_days: int = 3
    """A camp this long ends a block, and a recovery week follows it."""


@dataclass(frozen=True)
class RhythmCosts:
    """What speaks for and against ending a block. Only their ratios mean anything."""

    block_of_weeks: tuple[float, ...] = (12, 8, 1)
    """For a block that is cut short, by the loading weeks that it had."""
    last_block_of_weeks: tuple[float, ...] = (18, 4.4, 1.5)
    """The same before a taper or time away. After a B race it costs nothing."""
    long_block: float = 7
    """For a beginner's or a master's third loading week, in place of a block of one."""
    waiting_for_a_rest: float = 1.5
    needless_rest: float = 0.4
    """For each week that a block could have run on, where the hours cannot tire the rider."""
    easy_start: float = 7.5
    """For an easier week before the first block, in place of two blocks of one week."""
    first_block_factor: float = 1.3
    """A new athlete has nothing yet to recover from."""
    c_race: float = 2.5
    after_a_series: float = -3
    b_race: float = -3
    """Its short taper is a rest already, so it ends a rest week where it can (Friel)."""
    beside_a_b_race: float = 4
    """Two light weeks would come together. A long race earns its rest."""
    after_a_trip: float = 4
    before_a_lost_week: float = 9
    """It is a rest already."""
    before_a_short_week: float = 4
    short_of_time: float = -4
    short_of_time_share: float = 0.75
    per_week_ahead: float = 0.002
    """So that short blocks come early, and those near the race are whole."""
    changed_week: float = 2
    """For turning a week that is already planned from loading to rest, or back."""


@dataclass(frozen=True)
class Emphasis:
    """Key rides when no event leads. Blocks take the entries in turn. Conventions."""

    base: tuple[KeyRides, ...] = ((_SWEET, _TEMPO), (RideKind.MIXED, _TEMPO))
    little_time_base: tuple[KeyRides, ...] = ((_SWEET, _VO2), (_THRESHOLD, _SWEET))
    """Intensity keeps fitness when volume cannot (Spiering 2021)."""
    for_health: tuple[KeyRides, ...] = ((_SWEET, _TEMPO), (_THRESHOLD, _TEMPO))
    """For a senior with no race, whose goal is general fitness."""
    senior_age: int = 65
    lifters_base_ctl: float = 25
    """Below it, someone who mainly lifts has long work only for a race, even on few hours."""
    build: Mapping[RidingGoal, tuple[KeyRides, ...]] = field(
        default_factory=lambda: {
            RidingGoal.GENERAL_FITNESS: ((_THRESHOLD, _SWEET), (_VO2, _SWEET)),
            RidingGoal.FTP: ((_THRESHOLD, _SWEET), (_THRESHOLD, _VO2)),
            RidingGoal.LONG_EVENTS: ((_SWEET, _THRESHOLD), (_THRESHOLD, _TEMPO)),
            RidingGoal.RACING: ((_THRESHOLD, _VO2), (_VO2, _THRESHOLD)),
        }
    )
    trained_by: tuple[tuple[int, Zone | RideKind], ...] = (
        (15, RideKind.SPRINTS), (60, Zone.ANAEROBIC), (300, _VO2), (1200, _THRESHOLD),
    )  # fmt: skip
    """Seconds on the power curve, and what raises that part of it."""
    weak_share: float = 0.96
    """Of the rest of the curve, each against what is typical."""
    most_tempo_rides: int = 5
    most_tempo_rides_on_few_hours: int = 3
    tempo_memory_weeks: int = 12
    """After so many tempo rides in so many weeks, the next base block moves on to threshold."""
    tempo_only_ctl: float = 15
    beginner_sweet_spot_ctl: float = 28
    second_key_ctl: float = 22
    settled_weeks: int = 4
    """After these, a small base no longer keeps an experienced rider to sweet spot."""
    beginner_settled_weeks: int = 12
    """And after these, a beginner to tempo in base."""
    masters_third_ctl: float = 45
    """Below it, a master's long ride with work takes the second key ride's place."""
    third_key_ctl: float = 60
    third_key_rides: int = 6
    third_hard_day_rides: int = 5
    third_hard_day_form: float = -10
    """From these on, sweet spot may join a key ride and a hard long ride."""
    most_long_pace_pct: int = 84
    """Any harder, and the long ride would be another hard day."""
    sprint_touch_pct: int = 180


@dataclass(frozen=True)
class WeeklyLoad:
    least_ramp_ctl: float = 0.5
    """Added to `ramp_share` of CTL, or a very low base would never grow."""
    ramp_limit_share: float = 0.9
    gym_load_per_minute: float = 0.65
    easy_week_gym_share: float = 0.5
    easy_tss_per_minute: float = 0.76
    key_extra_tss: float = 24
    """What intervals add to a ride of an hour or more."""
    least_ride_tss: float = 25
    least_ride_ctl_share: float = 0.9
    """What each other ride keeps before the long ride may grow: the less of this share of CTL,
    and what its day has room for."""
    least_tss: float = 150
    beginner_least_tss: float = 110
    least_easy_week_tss: float = 60
    little_time_minutes: tuple[int, int] = (360, 390)
    """Of riding in a week. Up to the first, and often the second, intensity carries the load."""
    tired_form: float = -15
    tired_ctl_share: float = 0.25
    least_tired_form: float = -8
    """A block ends in recovery only from `tired_form`, or that share of CTL down to this."""
    accustomed_gym_share: float = 0.5
    """Lifting never adds to CTL, so it lowers form for good. This much of that is no fatigue."""
    short_block_form_factor: float = 1.3
    """One that the calendar cut short has less fatigue behind the same form."""
    fresh_form: float = 3
    """Above it not even a series of races is followed by a recovery week."""
    lifter_days: int = 3
    untiring_ramp_ctl: float = 1.5
    """Hours that add no more in a week leave form near -8."""
    easier_share_by_form: tuple[tuple[int, float], ...] = (
        (-16, 0.72),
        (-5, 0.85),
        (0, 0.85),
        (5, 0.95),
    )
    """For a rest that needs no recovery: it is as deep as the fatigue that it has to shed."""
    usual_easier_form: float = -11
    """For one that is still weeks away."""
    untired_form: float = -6
    """From here up, few hours keep all their key rides in the easier week after a usual block."""
    easier_hours_over_load: float = 0.07
    """An easier week's share of the usual hours passes its share of the load by this at most."""
    raced_easier_share: float = 0.85
    """For an easier week that has a race: less intensity, in the same hours."""
    held_recovery_share: float = 0.67
    """The least of a recovery week, on hours that could not win its loss back."""
    deep_recovery_share: float = 0.8
    """Of a recovery week, after an A race that is not short, or from below the floor."""
    rest_after_short_block: tuple[float, float] = (0.5, 0.8)
    """Of what a recovery week sheds, after a block that was cut to one week, and to two."""
    way_back_days: int = 9
    way_back_share: float = 0.85
    """Of a loading week, for one that begins so soon after an A race."""
    race_week_taper: float = 0.8
    first_taper_by_form: tuple[tuple[int, float], ...] = (
        (-22, 1.05),
        (-8, 1.18),
        (-3, 1.4),
        (10, 1.65),
    )
    """Times the setting's share. A rider with little fatigue to shed gives up little fitness."""
    short_first_taper_by_form: tuple[tuple[int, float], ...] = (
        (-22, 1.2),
        (-10, 1.3),
        (0, 1.4),
        (10, 1.65),
    )
    """The same before a short race, which needs sharp legs more than deep rest."""
    least_recovery_riding: float = 0.5
    """Of its riding, so that runs which go on do not leave a recovery week only spins."""
    taper_form_ctl: float = 70
    """Above it, the same form means less fatigue, in proportion."""
    taper_days: tuple[int, int] = (6, 12)
    """From a week's Monday to the race, for each of the two. A week between them has a mix."""
    least_taper_by_days: tuple[tuple[int, float], ...] = ((6, 0.25), (9, 0.3), (10, 0.62))
    """Of the load that holds CTL, by the same days. Volume is kept (Bosquet 2007)."""
    least_race_week_tss: float = 55
    """Openers and one short key ride, whatever else the athlete does."""
    taper_base_share: float = 1.25
    """A taper is a share of at most this many times the load that holds CTL."""
    full_taper_ctl: float = 40
    """Below it, a taper has no room for a second key ride."""
    small_base_ctl: float = 25
    """Below it, someone who is out to finish has next to no fatigue, and needs the riding."""
    small_base_taper_share: float = 0.8
    """Of the load, in their first taper week. Before a long event they keep all of it."""
    least_race_form: float = 5
    race_form_margin: float = 2
    """Above the least, for what a projection misses. Only race week gives up load for more."""
    ctl_per_race_form: float = 8
    """Form scales with fitness, so a low CTL cannot reach the full aim without detraining."""
    counted_race_share: float = 0.25
    """The most of a week's load that a B or C race takes from the riding around it."""
    c_race_week_share: float = 0.85
    easier_c_race_week_share: float = 0.92
    """Of a loading week, in the solver."""
    race_guess_share: float = 0.45
    """Of a race's load, to have in hand: a short one often scores less."""
    camp_day_ctl_share: float = 2.4
    least_camp_day_tss: float = 80
    tss_per_stated_hour: float = 50
    long_ride_minutes: int = 60
    long_ride_minutes_per_ctl: float = 2.4
    beginner_full_ctl: float = 20
    """Under it, a beginner's first long ride is shorter, in proportion to their CTL."""
    even_rides: int = 4
    """The figure above is for this many rides. The same fitness from fewer means longer ones."""
    longest_minutes: Mapping[Level, int] = field(
        default_factory=lambda: dict(zip(Level, (180, 240, 300, 300), strict=True))
    )
    """Of a ride, unless a long event asks for more."""
    juniors_longest_minutes: int = 150
    short_event_weeks: int = 6
    short_event_minutes: int = 210
    """The longest ride in those last weeks before a short event, unless the rider is very fit."""
    double_step_minutes: int = 180
    """From here, a ride that fills the usual longest day may take two steps on a longer one."""
    hurried_step_minutes: int = 120
    """And from here, one that is behind for its event."""
    freed_day_step_share: float = 1 / 3
    """Of the longest so far, on a day that was freed for a long event and will not come again."""
    very_long_minutes: int = 300
    """Up to here, the long ride may grow to the length of the event."""
    longest_event_share: float = 0.7
    """Of a very long event's time, where that is more."""
    last_long_ride_share: float = 0.8
    """Of a ride of `very_long_minutes` or more, for the one two weeks before the race."""
    long_ride_load_share: tuple[float, ...] = (1, 0.6, 0.45, 0.36)
    """The most of a week's load, by the number of rides."""
    long_event_extra_share: float = 0.16
    easy_week_long_ride_share: float = 0.7
    recovery_week_minutes: tuple[int, int] = (180, 90)
    """The longest ride after a block, and after an A race."""
    ordinary_share: float = 0.85
    """Of the usual hours, for an easy week to be sized from that week."""
    usual_memory_weeks: int = 4
    series_memory_weeks: int = 16
    long_ride_memory_weeks: int = 6


@dataclass(frozen=True)
class Priorities:
    """What the solver gains for a point of CTL, and pays for a wish that it must leave unmet.

    Prices are for a point of form, or for 1 TSS, and are far enough apart to act as a ranking.
    """

    weekly_ctl: float = 1
    race_ctl: float = 6
    long_ride_minute: float = 1
    """Before a long event. Else the long ride is worth its load."""
    rising_block: float = 15
    other_rides: float = 3
    race_form: float = 5
    least_race_form: float = 60
    aimed_load: float = 20
    worthwhile_load: float = 40
    form_floor: float = 2000
    least_taper: float = 60
    ramp_limit: float = 1000


@dataclass(frozen=True)
class SeasonFigures:
    events: EventFigures = EventFigures()
    phases: PhaseLengths = PhaseLengths()
    rhythm: RhythmCosts = RhythmCosts()
    emphasis: Emphasis = Emphasis()
    load: WeeklyLoad = WeeklyLoad()
    priorities: Priorities = Priorities()
