"""A week while it is being filled: the sessions chosen so far, and what they add up to."""

import datetime as dt
import statistics
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, partial

from engine.athlete.vocabulary import Mode
from engine.cycling.workout import Ride
from engine.planning.diary import Diary
from engine.planning.doses import NextDose, dose_for
from engine.planning.expected import expected_on
from engine.planning.fitness import ctl_left, form_left
from engine.planning.season.demands import Stimulus
from engine.planning.season.target import WeekTarget
from engine.planning.summary import SessionSummary, load_at
from engine.planning.week.record import Phase
from engine.training.dates import DAY, WEEK, days_between
from engine.training.session import Role, Session

_TSS_BEFORE_A_RACE = {2: 0, 1: 20}  # by the days to go: a rest day, then openers
_RIDES_IN_A_FULL_RACE_WEEK = 4  # beside the race


@dataclass(frozen=True, slots=True, kw_only=True)
class Option(SessionSummary):
    """A session that we might plan. Until it is `written`, its load is an estimate."""

    rank: int = 0
    """Its place among the week's key rides or gym sessions, the first being 0."""
    spares_legs: bool = False
    """A gym session whose turn it is to work the legs, and which does not."""
    is_shortest: bool = True
    most_minutes: int = 0
    ideal_minutes: float = 60
    """Rides grow in proportion to this."""
    tss_per_minute: float = 0
    intensity_factor: float | None = None
    stimulus: Stimulus | None = None
    """The work that a key ride, or a long or easy one, is to hold."""
    intervals: Ride | None = None
    dose: NextDose | None = None
    replaces: Session | None = None
    """The stored session that it stands for."""
    written: Session | None = None

    @property
    def is_as_stored(self) -> bool:
        return self.written is not None and self.written is self.replaces


@dataclass(frozen=True, kw_only=True)
class Brief:
    """What one search is given. A first plan is a repair of a week that holds nothing."""

    diary: Diary
    target: WeekTarget
    stored: tuple[Session, ...] = ()
    stale: frozenset[str] = frozenset()
    """Stored sessions whose content no longer suits, by id."""
    resize: frozenset[dt.date] = frozenset()
    """Days whose stored ride may no longer be the right length."""
    load_changed: bool = False
    aim_changed: bool = True
    """Until it does, stored key rides keep their zones."""
    mending: bool = False
    """The week keeps its sessions as far as the rules allow, and gains none."""
    restated: bool = True
    """Something stated has changed, so stored sessions answer to conventions as well as rules."""

    @cached_property
    def tss(self) -> float:
        """What is left of the target for our rides. Days that are gone are never made up."""
        return self._left(self.target.tss, self.diary.fixed_tss)

    @cached_property
    def ride_minutes(self) -> float | None:
        if (minutes := self.target.ride_minutes) is None:
            return None
        return self._left(minutes, sum(one.minutes for one in self.diary.fixed if one.is_ride))

    @cached_property
    def unraced_tss(self) -> float:
        return sum(one.tss for one in self.diary.fixed if not one.race)

    @cached_property
    def fixed_rides(self) -> int:
        return sum(one.is_ride and not one.background for one in self.diary.fixed)

    @cached_property
    def longest_day(self) -> int:
        return max(day.free_minutes for day in self.diary.days)

    @cached_property
    def longest_ride(self) -> int:
        """The minutes that both the week's days and the season allow."""
        return min(self.longest_day, self.target.longest_minutes)

    @cached_property
    def has_power(self) -> bool:
        venues = (self.diary.situation.venue_on(d.date) for d in self.diary.days if d.free_minutes)
        return any(mode is Mode.POWER for _, mode in venues)

    @cached_property
    def cramped_days(self) -> set[dt.date]:
        """Short for a key ride, and far shorter than this athlete's other days."""
        sizes = self.diary.situation.figures.sizes
        minutes = {day.date: day.stated.minutes for day in self.diary.days if day.stated.minutes}
        most = statistics.median(minutes.values() or [0]) * sizes.cramped_day_share
        return {d for d, free in minutes.items() if free <= most and free < sizes.roomy_key_minutes}

    @cached_property
    def spare_day_minutes(self) -> int | None:
        """Of the longest day that the rides can do without; `None` unless hours are the limit."""
        sizes, rides = self.diary.situation.figures.sizes, self.target.rides
        days = sorted((d.stated.minutes for d in self.diary.days if d.stated.minutes), reverse=True)
        # An easy week has hours to spare, but perhaps not once the gym has the longest day.
        ridden = days[:rides] if self.target.block_week else days[1 : rides + 1]
        minutes = sum(min(free, self.target.longest_minutes) for free in ridden)
        easy_tss = load_at(sizes.loading_if, minutes)
        is_time_bound = self.target.phase is not Phase.TAPER and 0 < easy_tss < self.target.tss
        return days[min(rides, len(days) - 1)] if is_time_bound else None

    @cached_property
    def dose_for(self) -> Callable[..., NextDose]:
        """As `doses.dose_for`, which a search would ask the same of for every day."""
        return cache(partial(dose_for, self.diary.situation, monday=self.diary.monday))

    @cached_property
    def last_week(self) -> set[tuple[dt.date, Role | None]]:
        """Last week's sessions, each dated a week later."""
        plans = self.diary.situation.plans_in(self.diary.monday - WEEK)
        return {(plan.date + WEEK, plan.role) for plan in plans}

    @cached_property
    def race_day(self) -> dt.date | None:
        """Of the race whose form this week's rides are sized for."""
        race = self.target.race
        is_ahead = race and race.date > self.diary.situation.today
        return race.date if race and is_ahead and self.target.race_form is not None else None

    @cached_property
    def empty(self) -> "Lineup":
        diary = self.diary
        curve = diary.project(())
        raced = sum(ctl_left(one.tss, 6 - one.date.weekday()) for one in diary.fixed if one.race)
        ramp, form = curve[-1].ctl - diary.start.ctl - raced, tuple(day.form for day in curve)
        freshness = 0.0
        if self.race_day:
            usual = diary.start.ctl * diary.situation.figures.sizes.race_week_ctl_share
            usual *= min(1, (self.target.rides - 1) / _RIDES_IN_A_FULL_RACE_WEEK)
            for day in days_between(curve[-1].date + DAY, self.race_day - DAY):
                theirs = expected_on(diary.situation, day)
                is_taken = not all(one.background for one in theirs)
                ours = 0 if is_taken else _TSS_BEFORE_A_RACE.get((self.race_day - day).days, usual)
                curve.append(curve[-1].after(ours + sum(one.tss for one in theirs)))
            eve = next(
                state for state in (diary.start, *curve) if state.date == self.race_day - DAY
            )
            freshness = eve.form - (self.target.race_form or 0)
        return Lineup(self, diary, (), diary.taking, 0, ramp, form, freshness)

    def lineup(self, options: Iterable[Option]) -> "Lineup":
        week = self.empty
        for option in options:
            week = week.plus(option)
        return week

    def _left(self, whole: float, fixed: float) -> float:
        diary = self.diary
        usable = sum(d.stated.minutes for d in diary.ahead if not diary.situation.day_off(d.date))
        share = usable / max(1, sum(day.stated.minutes for day in diary.days))
        return min(whole - fixed, whole * share)


@dataclass(frozen=True, slots=True)
class Lineup:
    brief: Brief
    diary: Diary
    ours: tuple[Option, ...]
    on: Mapping[dt.date, tuple[SessionSummary, ...]]
    """Every session that takes a day, fixed or ours."""
    tss: float
    """Of our rides."""
    ramp: float
    """The CTL that the week gains, races apart."""
    form: tuple[float, ...]
    """At the end of each day."""
    freshness: float
    """How far form on race morning is above its aim."""

    def plus(self, option: Option) -> "Lineup":
        return Lineup(
            self.brief,
            self.diary,
            (*self.ours, option),
            {**self.on, option.date: (*self.on[option.date], option)},
            self.tss + option.tss,
            self.ramp_with(option),
            self.form_with(option),
            self.freshness_with(option),
        )

    def without(self, *options: Option) -> "Lineup":
        return self.brief.lineup(one for one in self.ours if all(one is not o for o in options))

    def has_a_test_before(self, date: dt.date) -> bool:
        """One that is still to be ridden, so that its result is not known."""
        return any(one.role is Role.TEST and one.date < date for one in self.ours)

    def free_minutes(self, date: dt.date) -> int:
        """What the day has left, beside what is fixed and what is ours."""
        ours = sum(one.minutes for one in self.ours if one.date == date)
        return int(self.diary.day(date).free_minutes - ours)

    def ramp_with(self, option: Option) -> float:
        return self.ramp + ctl_left(option.tss, 6 - option.date.weekday())

    def form_with(self, option: Option) -> tuple[float, ...]:
        first, tss, gym_load = option.date.weekday(), option.tss, option.gym_load
        later = (form + form_left(tss, gym_load, n) for n, form in enumerate(self.form[first:]))
        return (*self.form[:first], *later)

    def tss_above_the_floor(self, date: dt.date, margin: float) -> float:
        """The riding on that day that would bring form down to `margin` above its floor."""
        days = list(zip(self.diary.days, self.form, strict=True))[date.weekday() :]
        return min(
            (day.form_floor + margin - form) / form_left(1, 0, n)
            for n, (day, form) in enumerate(days)
        )

    def freshness_with(self, option: Option) -> float:
        race_day = self.brief.race_day
        if race_day is None or option.date >= race_day:
            return self.freshness
        days = (race_day - option.date).days - 1
        return self.freshness + form_left(option.tss, option.gym_load, days)

    def pairs(self, option: Option) -> list[tuple[SessionSummary, SessionSummary]]:
        """The option with each session of the days before and after it, the earlier first."""
        pairs: list[tuple[SessionSummary, SessionSummary]] = []
        for other in self.on[option.date - DAY]:
            pairs.append((other, option))
        for other in self.on[option.date + DAY]:
            pairs.append((option, other))
        return pairs

    def demanding_run(self, option: Option) -> int:
        """How many demanding days in a row the option would be one of."""
        hardness = self.diary.situation.figures.hardness
        if not option.is_demanding(hardness):
            return 0
        run = 1
        for step in (-DAY, DAY):
            date = option.date + step
            while any(one.is_demanding(hardness) for one in self.on.get(date, ())):
                run, date = run + 1, date + step
        return run
