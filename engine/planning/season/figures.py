"""The figures behind phases and weekly load. Each is ours unless it names a source."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.athlete.vocabulary import RidingGoal
from engine.cycling.zones import Zone

_TEMPO, _SWEET, _THRESHOLD, _VO2 = Zone.TEMPO, Zone.SWEET_SPOT, Zone.THRESHOLD, Zone.VO2MAX
_Zones = tuple[Zone, ...]


@dataclass(frozen=True)
class PhaseLengths:
    """Weeks before race week, at most. Conventions; the taper is Bosquet's two weeks."""

    taper_weeks: int = 1
    peak_weeks: int = 3
    build_weeks: int = 11
    base_weeks: int = 27
    loading_weeks: int = 3
    beginner_loading_weeks: int = 2
    break_days_off: int = 4
    """From here on a week no longer counts as training (Friel)."""
    block_camp_days: int = 3
    """A camp this long ends a block, and a recovery week follows it."""


@dataclass(frozen=True)
class Emphasis:
    """Key zones, most important first, from general to specific as a race nears. Conventions."""

    base: _Zones = (_SWEET, _TEMPO)
    build: Mapping[RidingGoal, tuple[_Zones, _Zones]] = field(
        default_factory=lambda: {
            RidingGoal.GENERAL_FITNESS: ((_VO2, _SWEET, _TEMPO), (_THRESHOLD, _SWEET, _TEMPO)),
            RidingGoal.FTP: ((_THRESHOLD, _VO2, _TEMPO), (_THRESHOLD, _SWEET, _TEMPO)),
            RidingGoal.LONG_EVENTS: ((_THRESHOLD, _TEMPO), (_SWEET, _THRESHOLD, _TEMPO)),
            RidingGoal.RACING: ((_VO2, _THRESHOLD, _TEMPO), (_THRESHOLD, _VO2, _TEMPO)),
        }
    )
    """Blocks alternate between the two."""
    peak: Mapping[RidingGoal, _Zones] = field(
        default_factory=lambda: {
            RidingGoal.GENERAL_FITNESS: (_THRESHOLD, _VO2),
            RidingGoal.FTP: (_THRESHOLD, _VO2),
            RidingGoal.LONG_EVENTS: (_THRESHOLD, _SWEET),
            RidingGoal.RACING: (_VO2, Zone.ANAEROBIC),
        }
    )
    tempo_only_ctl: float = 15
    beginner_sweet_spot_ctl: float = 28
    second_key_ctl: float = 22
    third_key_ctl: float = 60
    third_key_rides: int = 6


@dataclass(frozen=True)
class WeeklyLoad:
    least_ramp_ctl: float = 1
    least_ramp_share: float = 0.025
    """Less would not win back what a recovery week sheds."""
    form_per_ramp: float = 4
    """Form at the end of a block falls by this for each point of ramp."""
    form_per_ramp_at_first: float = 3.1
    fatigue_kept_share: float = 0.37
    """These two are for one week, and follow from the 7-day average."""
    gym_load_per_minute: float = 0.75
    long_ride_fatigue_share: float = 0.6
    """Of CTL, divided among up to `even_rides`: load in fewer, longer rides costs more form."""
    even_rides: int = 4
    least_tss: float = 150
    beginner_least_tss: float = 100
    least_easy_week_tss: float = 40
    deep_recovery_share: float = 0.8
    """Of a recovery week, after an A race or from below the floor."""
    taper_base_share: float = 1.2
    """A taper is a share of at most this many times the load that holds CTL."""
    race_week_share: float = 0.75
    least_taper_share: float = 0.55
    """Of the usual load, in the first taper week. Volume stays over 40% (Bosquet 2007)."""
    least_race_week_share: float = 0.2
    full_taper_ctl: float = 40
    """Below it, a taper has no room for a long ride or a second key ride."""
    least_race_form: float = 5
    ctl_per_race_form: float = 6
    """Form scales with fitness, so a low CTL cannot reach the full aim without detraining."""
    counted_race_share: float = 0.25
    """The most of a week's load that a B or C race takes from the riding around it."""
    camp_day_ctl_share: float = 2.3
    least_camp_day_tss: float = 80
    tss_per_stated_hour: float = 50
    long_ride_minutes: int = 60
    long_ride_minutes_per_ctl: float = 2.4
    """With four rides a week. The same fitness from fewer rides means longer ones."""
    longest_minutes: int = 300
    longest_for_long_events_minutes: int = 360
    easy_week_long_ride_share: float = 0.7
    long_ride_memory_weeks: int = 6


@dataclass(frozen=True)
class SeasonFigures:
    phases: PhaseLengths = PhaseLengths()
    emphasis: Emphasis = Emphasis()
    load: WeeklyLoad = WeeklyLoad()
