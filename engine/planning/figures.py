"""Coaching figures that are not settings. Each is ours unless it names a source."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from engine.athlete.vocabulary import Exertion, Level, Mode, Priority
from engine.cycling.zones import Zone
from engine.planning.fitness import Fitness
from engine.planning.search_weights import Weights
from engine.planning.season.figures import SeasonFigures
from engine.training.session import Role


@dataclass(frozen=True)
class Hardness:
    """What makes a session hard, easy or long, and the load of one that states none."""

    seconds_from: tuple[tuple[Zone, int], ...] = (
        (Zone.SWEET_SPOT, 1800),
        (Zone.THRESHOLD, 600),
        (Zone.VO2MAX, 300),
        (Zone.ANAEROBIC, 120),
    )
    """Recorded time at or above a zone that makes a ride hard. Convention (Section 11)."""
    hard_if_by_minutes: tuple[tuple[int, float], ...] = ((90, 0.82), (180, 0.76))
    """Without steps or zones, the IF from which a session of each length is hard."""
    least_hard_tss: float = 40
    background_minutes: int = 60
    background_if: float = 0.8
    gentle_if: float = 0.62
    """Up to here a long ride of their own is a social one, and is given no efforts."""
    slight_tss: float = 30
    """A session under this load is easy however brisk it was."""
    slight_gym_minutes: int = 20
    long_minutes: int = 150
    clearly_longer_minutes: int = 15
    about_as_long_share: float = 0.8
    tiring_minutes: int = 120
    """A ride of this length wants fresh legs, and leaves tired ones."""
    tiring_run_tss: float = 80
    """On foot, this load costs the legs as much as heavy lifting."""
    long_tempo_minutes: int = 45
    very_long_minutes: int = 240
    as_expected_share: float = 1.3
    """A recording within this share of the expected load is taken for what was expected."""
    twin_share: float = 2.5
    """Two sessions of one day and sport are the same one unless their lengths differ by this."""
    unstated_minutes: int = 60
    if_by_effort: Mapping[Exertion, float] = field(
        default_factory=lambda: {
            Exertion.EASY: 0.6,
            Exertion.STEADY: 0.7,
            Exertion.HARD: 0.82,
            Exertion.RACE: 0.95,
        }
    )
    unstated_if: float = 0.65
    race_if_by_minutes: tuple[tuple[int, float], ...] = (
        (60, 0.95), (120, 0.8), (480, 0.7), (600, 0.7), (900, 0.62), (1440, 0.56),
    )  # fmt: skip
    """Convention: a criterium 0.95, a road race 0.8, eight hours 0.7 (enduroco.in); then ours."""
    warm_up_tss_by_minutes: tuple[tuple[int, float], ...] = ((60, 18), (120, 0))
    """A short race is warmed up for, with half an hour of easy riding."""
    off_bike_share: float = 0.3
    """Of the load that the same time would give on a bike, for yoga and walking."""
    gym_load_per_hour: float = 35


@dataclass(frozen=True)
class LegBudget:
    """One budget over bike, gym and running."""

    hard_rides: int = 3
    beginner_hard_rides: int = 2
    """Convention: one to three a week, and two at most for a beginner."""
    masters_age: int = 55
    masters_days_in_a_row: int = 2
    days_in_a_row: int = 3
    """Demanding days. Only for masters is the figure a rule."""
    riders_leg_days: int = 2
    """Heavy ones in a week, for someone who rides more often than they lift (Rønnestad 2010)."""
    days_without_rest: int = 8
    """Of any training, where the rest day moves from one week to the next."""
    race_days: int = 3
    """The 72 hours before an A or B race hold no heavy legs and no full dose. Convention."""
    sore_days: int = 2
    """After heavy leg work. A C race is kept out of them where the week allows."""
    taper_key_minutes: int = 60
    days_after_camp: int = 2
    days_before_camp: int = 3
    """The last of them that is free of the athlete's own sessions is a day off."""
    beside_big_day_minutes: tuple[tuple[float, int], ...] = (
        (2.6, 180),
        (3, 120),
        (3.7, 120),
        (4, 60),
    )
    """The longest ride next to a hard, long one, by how many times CTL its load is."""
    before_big_day_minutes: int = 120
    tiring_days: int = 2
    """How long before an overload of the athlete's own our sessions must be easy."""

    def most_hard_rides(self, level: Level) -> int:
        return self.beginner_hard_rides if level is Level.BEGINNER else self.hard_rides

    def minutes_beside(self, tss: float, ctl: float, *, is_before: bool) -> int:
        shares, minutes = zip(*self.beside_big_day_minutes, strict=True)
        most = 15 * round(np.interp(tss / max(1, ctl), shares, minutes) / 15)
        return min(most, self.before_big_day_minutes) if is_before else most

    def is_master(self, age: int | None) -> bool:
        return age is not None and age >= self.masters_age


@dataclass(frozen=True)
class Spacing:
    """The room that a race or a camp is given, in days. Conventions."""

    before: Mapping[Role, int]
    """The last day before it that may hold each role."""
    after: Mapping[Role, int]
    minutes: Mapping[int, int]
    """The longest ride, by the days to go. Days after it are negative."""
    skip_days: int = 0
    """The athlete's own hard weekly sessions are left out this close to it."""
    usual_ctl: float = 50
    most_share: float = 1
    """Of `minutes` before it. A fitter rider stays fresh on more, and goes stale on less."""

    def longest_minutes(self, days_to_go: int, ctl: float) -> int | None:
        share = min(self.most_share, max(1, ctl / self.usual_ctl)) if days_to_go > 0 else 1
        minutes = self.minutes.get(days_to_go)
        return minutes and round(minutes * share / 15) * 15


_KEY, _LONG, _EASY, _SPIN, _LIFT = Role.KEY, Role.LONG, Role.ENDURANCE, Role.RECOVERY, Role.LIFT
_RACE_SPACING = {
    Priority.A: Spacing(
        before={_KEY: 3, _LONG: 6, _EASY: 3, _SPIN: 3},
        after={_KEY: 5, _LONG: 5, _EASY: 3, _LIFT: 4},
        minutes={5: 120, 4: 90, 3: 60, -2: 60, -3: 60},
        skip_days=2,
        most_share=1.5,
    ),
    Priority.B: Spacing(
        before={_KEY: 4, _LONG: 4, _EASY: 2, _LIFT: 3},
        after={_KEY: 3, _LONG: 3, _EASY: 2, _LIFT: 3},
        minutes={3: 90, 2: 60, -2: 90},
        skip_days=1,
    ),
    Priority.C: Spacing(
        before={_KEY: 2, _LONG: 2, _LIFT: 2},
        after={_KEY: 2},
        minutes={1: 90},
        usual_ctl=42,
        most_share=1.5,
    ),
}
_SHORT_B_RACE_SPACING = replace(
    _RACE_SPACING[Priority.B], after={_KEY: 3, _LIFT: 2}, minutes={3: 90, 2: 60}
)
_LONG_B_RACE_SPACING = replace(
    _RACE_SPACING[Priority.B], after={_KEY: 4, _LONG: 3, _EASY: 2, _LIFT: 4}
)
_LONG_RACE_SPACING = Spacing(
    before={_KEY: 3, _LONG: 3, _LIFT: 3},
    after={_KEY: 3, _LONG: 3, _EASY: 2, _LIFT: 3},
    minutes={2: 90, 1: 60, -2: 90},
    skip_days=1,
)
_EMPTYING_RACE_SPACING = replace(
    _RACE_SPACING[Priority.B],
    after={_KEY: 6, _LONG: 6, _EASY: 3, _LIFT: 5},
    minutes={3: 90, 2: 60, 1: 60, -2: 60, -3: 60, -4: 90},
)
_CAMP_SPACING = Spacing(
    before={_KEY: 3, _LONG: 3, _EASY: 2, _LIFT: 3},
    after={_KEY: 5, _LONG: 5, _EASY: 3, _LIFT: 3},
    minutes={3: 150, 2: 120, -3: 75},
)


@dataclass(frozen=True)
class RideSizes:
    shortest_minutes: int = 20
    """Of any session."""
    least_minutes: Mapping[Role, int] = field(
        default_factory=lambda: {_KEY: 30, _LONG: 75, _EASY: 30, _SPIN: 30, Role.OPENERS: 20}
    )
    fit_easy_minutes: int = 45
    """The least easy ride from `small_key_ctl` up, where the day has the time."""
    least_taper_long_minutes: int = 120
    """Before a long event, however much load their own rides bring."""
    taper_long_minutes: int = 180
    taper_long_minutes_per_ctl: float = 2.6
    calm_openers_minutes: int = 35
    """For someone who is out to finish."""
    taper_easy_minutes: int = 120
    taper_easy_minutes_per_ctl: float = 1.6
    stale_taper_ctl: float = 80
    """From here a rider is so fresh by race week that its easy rides may grow again."""
    taper_key_minutes: tuple[int, int] = (35, 50)
    """The least, with a proper warm-up: under `small_key_ctl`, and from it up."""
    least_taper_minutes_per_ctl: float = 2.2
    """Of riding in a taper's week, however much load the commutes bring."""
    race_week_key_cut_minutes: int = 15
    taper_key_length_share: float = 0.7
    """Of the week before's, in a first taper week that has no easy ride to hold its hours."""
    taper_key_days: int = 4
    """Before the race, for the last key ride."""
    spin_minutes: int = 45
    spin_day_minutes: int = 60
    """A day with no more time loses little by being a spin."""
    openers_minutes: int = 40
    longest_openers_minutes: int = 60
    """A longer ride on the eve of a C race is endurance, with a touch of intensity."""
    long_openers_ctl: float = 55
    """From here, they are that long before a short B race."""
    fit_openers_minutes: int = 30
    key_minutes: int = 60
    small_key_minutes: int = 40
    small_key_ctl: float = 35
    """A key ride starts from `key_minutes`, or under this CTL from `small_key_minutes`."""
    roomy_key_minutes: int = 75
    stub_key_minutes: tuple[int, int] = (50, 45)
    """In less, the warm-up leaves room for only a token dose; and where a small one will do."""
    longest_key_minutes: int = 180
    key_before_long_minutes: int = 120
    key_minutes_per_ctl: float = 2.3
    key_before_long_minutes_per_ctl: float = 2
    """A very fit rider's key ride may pass both of those."""
    beginner_key_minutes: int = 105
    race_week_key_minutes: int = 90
    """In a week that ends with an A or B race, and soon after any long one."""
    beside_long_minutes: tuple[int, float] = (120, 2.25)
    """The ride next to the long one stops at these, or at so many for each CTL."""
    beside_long_far_minutes: int = 30
    """On top, before a long event."""
    dose_minutes: int = 55
    dose_minutes_per_ctl: float = 1.1
    most_dose_minutes: int = 135
    """The length of ride that a dose is chosen for grows with CTL, up to this."""
    first_dose_share: float = 0.2
    little_time_first_dose_share: float = 0.5
    """How far up the zone's range a progression starts, leaving room to grow."""
    dose_share_by_days: tuple[tuple[int, float], ...] = ((3, 0.3), (4, 0.45), (7, 0.55), (11, 0.7))
    """Of a full dose in a taper, by the days to the A race."""
    easier_week_dose_shares: tuple[float, float] = (0.75, 0.6)
    """For the main key ride; and for a second, a master's threshold, or one after a long block."""
    easy_if: float = 0.65
    easy_if_by_heart_rate: float = 0.7
    """What the same effort scores. It is no target, and only sizes the ride."""
    owed_to_a_race_minutes: tuple[int, int] = (30, 75)
    """The least and most on the day beside the long ride, after a short midweek C race."""
    loading_if: float = 0.68
    """Of endurance in a loading week, on legs that can bear it: 65 to 75% after the warm-up."""
    key_tss_per_minute: float = 1.05
    spin_tss_per_minute: float = 0.45
    openers_tss_per_minute: float = 0.7
    long_ride_day_share: float = 0.6
    """A long ride's day has this share of the time that it could use on the longest day."""
    cramped_day_share: float = 0.5
    """Of the athlete's middling day. A short day with no more than this is cramped."""
    easy_share_of_long: float = 0.4
    second_long_day_share: float = 0.7
    """The same, before an event of several days."""
    first_long_work_minutes: int = 30
    """At event pace, some of it late (durability: Maunder 2021)."""
    first_long_work_share: float = 0.14
    """Or this much of the ride, if that is more."""
    camp_work_shares: tuple[float, float] = (0.18, 0.22)
    """The same on a camp's second day, and later in it."""
    little_time_work_minutes: int = 40
    long_work_share: float = 0.6
    beginner_long_work_share: float = 0.47
    """The most of a long ride that is work."""
    most_long_tempo_minutes: int = 60
    """Where it rehearses no event."""
    long_effort_minutes: int = 10
    """The least of sweet spot at a time, before a long event."""
    least_touch_minutes: int = 45
    camp_share_of_longest: float = 1.2
    building_camp_shares: tuple[float, float] = (1.05, 1.35)
    """The same in its first three days and after them, before a long event."""
    shorter_camp_day_share: float = 0.68
    least_gym_minutes_when_unready: int = 60
    """A day that is kept shorter than this holds no lifting."""
    ramp_margin_ctl: float = 0.25
    """For the difference between an estimated and a composed load."""
    overfull_share: float = 1.05
    on_target_share: float = 0.95
    too_fresh_form: float = 6
    too_tired_form: float = 3
    """Race form this far from its aim adds riding to a taper, or takes a ride away."""
    race_warm_up_minutes: int = 30
    usual_after_a_race_minutes: int = 90
    around_a_race_tss: float = 90
    """The easy riding that a C race's day may hold, and that is never taken for overdoing it."""
    race_week_ctl_share: float = 0.55
    """The load expected on each day between a planned week and its race."""
    same_length_share: float = 0.15
    """A stored ride is not rewritten for a smaller change of length."""

    def easy_if_in(self, mode: Mode) -> float:
        return self.easy_if if mode is Mode.POWER else self.easy_if_by_heart_rate

    def around_work_if_in(self, mode: Mode) -> float:
        """Of the endurance that fills a ride with work in it."""
        return self.loading_if if mode is Mode.POWER else self.easy_if_by_heart_rate


@dataclass(frozen=True)
class WeeklySteps:
    """How many rides may step up in one week."""

    usual: float = 2
    fresh_form: float = -6
    """From here up, tempo steps up beside them."""
    careful: float = 1.5
    """In a week that starts tired. A beginner has one."""
    tired_form: float = -20
    tired_ctl_share: float = 0.33
    """Form is below both."""
    worn_ctl_share: float = 0.4
    """From here on a rider's lifting holds as well."""
    spent_form: float = -25
    """From here down a worn rider has no step, unless a ride has waited already."""
    of_tempo: float = 0.5
    """What a step in plain tempo counts for."""

    def is_tired(self, start: Fitness) -> bool:
        return start.form <= min(self.tired_form, -self.tired_ctl_share * start.ctl)

    def is_worn(self, start: Fitness) -> bool:
        return self.is_tired(start) and start.form <= -self.worn_ctl_share * start.ctl


@dataclass(frozen=True)
class Drift:
    """What ordinary execution causes, and is no reason to plan again."""

    ctl: float = 1.5
    atl: float = 8
    load_share: float = 0.08


@dataclass(frozen=True)
class CoachingFigures:
    hardness: Hardness = Hardness()
    legs: LegBudget = LegBudget()
    races: Mapping[Priority, Spacing] = field(default_factory=lambda: _RACE_SPACING)
    long_races: Spacing = _LONG_RACE_SPACING
    """For a C race of `very_long_minutes`."""
    emptying_races: Spacing = _EMPTYING_RACE_SPACING
    """For a B or C race that takes all day, or is a long run."""
    short_b_races: Spacing = _SHORT_B_RACE_SPACING
    """One of `short_minutes` leaves little to recover from."""
    long_b_races: Spacing = _LONG_B_RACE_SPACING
    camps: Spacing = _CAMP_SPACING
    sizes: RideSizes = RideSizes()
    steps: WeeklySteps = WeeklySteps()
    weights: Weights = field(default_factory=Weights)
    drift: Drift = Drift()
    season: SeasonFigures = field(default_factory=SeasonFigures)
