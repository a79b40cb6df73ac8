"""Everything the planner knows about one athlete on one day."""

import datetime as dt
from dataclasses import dataclass, field, replace
from functools import cached_property

from engine.athlete.method import Method
from engine.athlete.profile import (
    CyclingPreferences,
    Profile,
    Race,
    StrengthPreferences,
    Thresholds,
)
from engine.athlete.routine import Away
from engine.athlete.vocabulary import (
    AwayKind,
    BodyArea,
    Discipline,
    Exertion,
    Level,
    LiftingGoal,
    Mode,
    Priority,
)
from engine.cycling.prescription import STRONG
from engine.cycling.workout import Ride
from engine.model.athlete import AthleteModel, estimate
from engine.model.history import History
from engine.model.injuries import InjuryDay, injury_on
from engine.planning.figures import CoachingFigures
from engine.planning.settings import PlannerSettings
from engine.planning.week import FixedSession, Week
from engine.strength.exercises.catalogue import Catalogue
from engine.strength.logged import LiftingDay
from engine.strength.session import Focus
from engine.strength.splits import GymDay, rotation
from engine.training.calendar import CalendarEntry, EntryKind, Wellness
from engine.training.dates import days_between, monday_of
from engine.training.session import Session
from engine.training.workout import Workout
from engine.values import Record

_HEALING = dt.timedelta(days=14)  # ours
_ADULT_AGE = 18
_DAYS_OFF = (EntryKind.SICK, EntryKind.INJURED, EntryKind.HOLIDAY)
_VENUES = (EntryKind.INDOORS, EntryKind.OUTDOORS)
_LEAD_IN_FROM = 4
_MOST_DAYS = 4
_NO_METHOD = Method()


class TimeOverride(Record):
    """The minutes an athlete has on one date, in place of that weekday's."""

    stored_as = "TimeOverride"
    minutes: int


@dataclass(frozen=True)
class Situation:
    """Records are oldest first, and reach back only as far as a decision needs."""

    profile: Profile
    today: dt.date
    catalogue: Catalogue
    settings: PlannerSettings = field(default_factory=PlannerSettings)
    weeks: tuple[Week, ...] = ()
    plans: tuple[Session, ...] = ()
    workouts: tuple[Workout, ...] = ()
    wellness: tuple[Wellness, ...] = ()
    entries: tuple[CalendarEntry, ...] = ()
    overrides: tuple[TimeOverride, ...] = ()
    lifting: tuple[LiftingDay, ...] = ()
    favoured: frozenset[str] = frozenset()
    """Ids of the exercises that the athlete's lifting app has."""
    reconciled_on: dt.date | None = None
    figures: CoachingFigures = field(default_factory=CoachingFigures)
    stated: Thresholds | None = None
    """Those that the athlete wrote, where `profile` has the rest from their `account`."""
    account: Thresholds | None = None
    coach_rides: tuple[Ride, ...] = ()
    method_problems: tuple[str, ...] = ()
    """One for each of the coach's workouts that cannot be used."""

    @property
    def method(self) -> Method:
        return (self.profile.cycling and self.profile.cycling.method) or _NO_METHOD

    @property
    def is_beginner(self) -> bool:
        """On the bike. The gym has a level of its own."""
        return self.profile.cycling is not None and self.profile.cycling.level is Level.BEGINNER

    @property
    def is_strong(self) -> bool:
        return self.profile.cycling is not None and self.profile.cycling.level in STRONG

    def is_junior(self, day: dt.date) -> bool:
        return (self.profile.age_on(day) or _ADULT_AGE) < _ADULT_AGE

    def is_master(self, day: dt.date) -> bool:
        return self.figures.legs.is_master(self.profile.age_on(day))

    def needs_care(self, day: dt.date) -> bool:
        """A beginner, a junior or a master, who bears less hard work."""
        return self.is_beginner or self.is_junior(day) or self.is_master(day)

    @property
    def lifts_most_days(self) -> bool:
        """So many that the gym days cannot all be a day apart."""
        strength = self.profile.strength
        return strength is not None and strength.days_per_week >= _MOST_DAYS

    @property
    def lifts_for_muscle(self) -> bool:
        strength = self.profile.strength
        return strength is not None and strength.primary_goal is LiftingGoal.HYPERTROPHY

    @cached_property
    def weekly_races(self) -> frozenset[str]:
        """The names of the weekly sessions that are raced."""
        return frozenset(one.name for one in self.profile.weekly if one.effort is Exertion.RACE)

    @cached_property
    def model(self) -> AthleteModel:
        history = History(
            today=self.today,
            profile=self.profile.but(thresholds=self.stated or self.profile.thresholds),
            account=self.account,
            workouts=self.workouts,
            sessions=self.plans,
            wellness=self.wellness,
            entries=self.entries,
            catalogue=self.catalogue,
            mornings=self.settings.mornings,
            marks=self.settings.marks,
        )
        return estimate(history)

    @property
    def form_floor(self) -> float:
        """Form weighs fatigue against cycling fitness, so it cannot judge a pure lifter."""
        return self.settings.form_floor if self.profile.cycling else float("-inf")

    @property
    def has_news(self) -> bool:
        """Whether anything at all is known of what the athlete did."""
        outcomes = (plan for plan in self.plans if not plan.status.is_open)
        return bool(self.reconciled_on or self.workouts or self.wellness or any(outcomes))

    @cached_property
    def races(self) -> tuple[Race, ...]:
        """One a day, from the profile and the calendar. The higher priority wins."""
        on_calendar = [_race_in(entry) for entry in self.entries if entry.kind is EntryKind.RACE]
        stages = [one for race in (*self.profile.events, *on_calendar) for one in _stages(race)]
        by_day: dict[dt.date, Race] = {}
        for race in sorted(stages, key=lambda race: race.priority):
            first = by_day.setdefault(race.date, race)
            by_day[race.date] = race.but(**first.model_dump(exclude_none=True))
        return tuple(by_day[day] for day in sorted(by_day))

    @cached_property
    def camps(self) -> tuple[Away, ...]:
        return tuple(trip for trip in self.profile.away if trip.kind is AwayKind.CAMP)

    @cached_property
    def own_workouts(self) -> tuple[CalendarEntry, ...]:
        return tuple(entry for entry in self.entries if entry.kind is EntryKind.OWN_WORKOUT)

    @cached_property
    def _limits(self) -> tuple[CalendarEntry, ...]:
        return tuple(e for e in self.entries if e.kind in (*_DAYS_OFF, EntryKind.LIMITED))

    @cached_property
    def rotation(self) -> tuple[GymDay, ...]:
        """The gym sessions, in the order that they come round."""
        preferences = self.profile.strength or StrengthPreferences()
        return rotation(preferences, self.lifting, rides=self.profile.cycling is not None)

    @cached_property
    def lifts_a_split(self) -> bool:
        return any(day.focus is not Focus.FULL_BODY for day in self.rotation)

    @cached_property
    def workout_of(self) -> dict[str, Workout]:
        """The workout that carried out each plan, by plan id."""
        return {workout.plan_id: workout for workout in self.workouts if workout.plan_id}

    @cached_property
    def _weeks(self) -> dict[dt.date, Week]:
        return {week.date: week for week in self.weeks}

    def week_of(self, day: dt.date) -> Week | None:
        return self._weeks.get(monday_of(day))

    def advised_in(self, day: dt.date) -> tuple[FixedSession, ...]:
        """What this day's week adds to a race or a ride of theirs, while it is still to come."""
        week = self.week_of(day)
        return (week.advised,) if week and week.advised and week.advised.date >= self.today else ()

    def days_missed(self, monday: dt.date) -> int:
        """The week's days that were over when it was first planned, or are over if it is now."""
        week = self.week_of(monday)
        return week.days_missed if week else max(0, (self.today - monday).days)

    def is_lead_in(self, monday: dt.date) -> bool:
        """A week first planned from Friday on only leads in to the next one."""
        return self.days_missed(monday) >= _LEAD_IN_FROM

    def plans_in(self, monday: dt.date) -> list[Session]:
        return [plan for plan in self.plans if 0 <= (plan.date - monday).days < 7]

    def has_said(self, words: str, monday: dt.date, within: dt.timedelta) -> bool:
        """Whether the notes of an earlier week hold them, so that they would be no news."""
        earlier = (week for week in self.weeks if monday - within <= week.date < monday)
        return any(words in note for week in earlier for note in week.notes)

    def changeable_in(self, monday: dt.date) -> list[Session]:
        return [plan for plan in self.plans_in(monday) if plan.is_ours_to_change(self.today)]

    def next_race(self, day: dt.date, *priorities: Priority) -> Race | None:
        return next((r for r in self.races if r.date >= day and r.priority in priorities), None)

    def has_seen(self, day: dt.date) -> bool:
        """Whether whatever was recorded on that day has been read."""
        return self.reconciled_on is not None and day < self.reconciled_on

    def marked_on(self, day: dt.date) -> list[CalendarEntry]:
        """The entries that take the day off, or limit it."""
        return [entry for entry in self._limits if entry.covers(day)]

    def is_ill(self, day: dt.date) -> bool:
        return any(entry.kind is EntryKind.SICK for entry in self.marked_on(day))

    def injury_on(self, day: dt.date) -> InjuryDay | None:
        """One on the calendar, while it lasts and on the way back from it."""
        return injury_on(self._limits, day)

    def injured_areas(self, day: dt.date) -> frozenset[BodyArea]:
        """What takes no load, by the profile or the calendar."""
        injury = self.injury_on(day)
        return self.profile.injured_areas(day).union(injury.spared if injury else ())

    def tender_areas(self, day: dt.date) -> frozenset[BodyArea]:
        """What is injured, or on its way back."""
        injury = self.injury_on(day)
        return self.profile.injured_areas(day).union(injury.areas if injury else ())

    def healing_areas(self, day: dt.date) -> frozenset[BodyArea]:
        """The same, and what the profile calls healed too lately to be ridden flat out on."""
        return self.tender_areas(day) | self.profile.injured_areas(day - _HEALING)

    def day_off(self, day: dt.date) -> EntryKind | None:
        """Sickness, injury or a holiday, unless the athlete says what they can do in it."""
        kinds = {e.kind for e in self.marked_on(day) if not e.limits_training}
        if any(trip.covers(day) for trip in self.profile.away):
            kinds.discard(EntryKind.HOLIDAY)
        return next((kind for kind in _DAYS_OFF if kind in kinds), None)

    def away_on(self, day: dt.date) -> Away | None:
        """The profile's trip, or time off on the calendar that leaves room for some training."""
        if trip := next((trip for trip in self.profile.away if trip.covers(day)), None):
            return trip
        for entry in self.marked_on(day):
            if entry.kind in _DAYS_OFF and entry.limits_training:
                return Away.model_construct(
                    name=entry.name or entry.kind.capitalize(),
                    first_day=entry.date,
                    until=entry.last_day,
                    minutes=entry.available_minutes if entry.kind is EntryKind.HOLIDAY else None,
                    sports=entry.sports,
                )
        return None

    def sports_on(self, day: dt.date) -> tuple[Discipline, ...] | None:
        """None is any."""
        trip = self.away_on(day)
        lists = [trip.sports if trip else None, *(e.sports for e in self.marked_on(day))]
        stated = [sports for sports in lists if sports is not None]
        return tuple(s for s in stated[0] if all(s in one for one in stated)) if stated else None

    def venue_on(self, day: dt.date) -> tuple[bool, Mode]:
        """Whether a ride is indoors, and what it goes by. A camp is ridden on the road."""
        cycling = self.profile.cycling or CyclingPreferences()
        asked = [e.kind for e in self.entries if e.kind in _VENUES and e.covers(day)]
        if asked and asked[-1] is EntryKind.INDOORS:
            return True, cycling.mode
        if asked or any(camp.covers(day) for camp in self.camps):
            return False, cycling.outdoor_mode or cycling.mode
        return cycling.is_indoor(day), cycling.mode_on(day)

    def cannot_ride(self, day: dt.date) -> bool:
        """By what is stated: it is a day off, or has no time or no bike."""
        sports = self.sports_on(day)
        has_no_bike = sports is not None and Discipline.RIDE not in sports
        return has_no_bike or bool(self.day_off(day)) or not self.minutes_on(day)

    def had_a_break(self, first: dt.date, last: dt.date) -> bool:
        """Whether these days hold a long run that is known to have no riding."""
        ridden = {w.date for w in self.workouts if w.sport in ("ride", "unknown")}
        seen_until = self.reconciled_on or dt.date.min
        run = 0
        for day in days_between(first, last):
            idle = day not in ridden and (day < seen_until or self.cannot_ride(day))
            run = run + 1 if idle else 0
            if run >= self.settings.break_days:
                return True
        return False

    def minutes_on(self, day: dt.date) -> int:
        """A trip replaces the weekday's time, and a stated date both. Notes only take time away."""
        trip, minutes = self.away_on(day), self.profile.availability.minutes_on(day)
        if trip and trip.minutes is not None:
            minutes = trip.minutes
        minutes = self.profile.availability_overrides.get(day, minutes)
        minutes = next((one.minutes for one in self.overrides if one.date == day), minutes)
        limits = (e.available_minutes for e in self.marked_on(day) if not _is_mere_holiday(e))
        return min([minutes, *(limit for limit in limits if limit is not None)])

    def with_plans(self, sessions: list[Session]) -> "Situation":
        """The situation once each of these has replaced the plan of its id, on the same day."""
        new = {plan.id: plan for plan in sessions}
        return replace(self, plans=tuple(new.get(p.id, p) for p in self.plans)) if new else self

    def with_week(self, week: Week, sessions: list[Session]) -> "Situation":
        """The situation once `sessions` have replaced the week's changeable plans."""
        replaced = {plan.id for plan in self.changeable_in(week.date)}
        plans = [plan for plan in self.plans if plan.id not in replaced] + sessions
        weeks = [other for other in self.weeks if other.date != week.date] + [week]
        return replace(
            self,
            plans=tuple(sorted(plans, key=lambda plan: (plan.date, plan.id))),
            weeks=tuple(sorted(weeks, key=lambda week: week.date)),
        )


def _is_mere_holiday(entry: CalendarEntry) -> bool:
    return entry.kind is EntryKind.HOLIDAY and not entry.limits_training


def _race_in(entry: CalendarEntry) -> Race:
    """The entry was checked when it was read."""
    return Race.model_construct(
        name=entry.name or "Race",
        date=entry.date,
        until=entry.last_day,
        priority=entry.priority or Priority.C,
        minutes=round(entry.duration_s / 60) if entry.duration_s else None,
        type=entry.event_type,
        distance_km=entry.distance_km,
        climbing_m=entry.climbing_m,
        aim=entry.aim,
    )


def _stages(race: Race) -> list[Race]:
    """Each day of an event is a race, with an equal share of its distance and climbing."""
    days = days_between(race.date, race.until or race.date)
    stage = race.but(
        until=None,
        distance_km=race.distance_km and race.distance_km / len(days),
        climbing_m=race.climbing_m and race.climbing_m / len(days),
    )
    return [stage.but(date=day) for day in days]
