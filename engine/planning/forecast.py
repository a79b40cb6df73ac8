"""The season ahead: the real planner, played forward as if every session were done."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass

from engine.athlete.profile import Race
from engine.athlete.vocabulary import Discipline, Priority
from engine.planning.curve import fitness_by_day
from engine.planning.diary import diary_of
from engine.planning.fitness import Fitness
from engine.planning.situation import Situation
from engine.planning.week import FixedSession, Phase
from engine.planning.week.review import review_week
from engine.training.dates import DAY, WEEK, sunday_of
from engine.training.session import Session, Sport


@dataclass(frozen=True, slots=True)
class WeekAhead:
    week_start: dt.date
    phase: Phase
    planned: bool
    """Whether the week is stored already."""
    ride_tss: int
    key_rides: tuple[str, ...]
    races: tuple[Race, ...]
    fitness: tuple[Fitness, ...]
    """At the end of the Sunday before, and of each of its days."""
    sessions: tuple[Session, ...] = ()
    fixed: tuple[FixedSession, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def ride_minutes(self) -> int:
        ours = (plan.minutes for plan in self.sessions if plan.sport is Sport.RIDE)
        return sum(ours) + sum(one.minutes for one in self.fixed if one.sport is Discipline.RIDE)

    @property
    def training_minutes(self) -> int:
        """Of riding, A races apart."""
        days = {race.date for race in self.races if race.priority is Priority.A}
        raced = (one for one in self.fixed if one.source == "race" and one.date in days)
        return self.ride_minutes - sum(one.minutes for one in raced)


def forecast(
    situation: Situation, monday: dt.date, weeks: int, *, review_stored: bool = False
) -> Iterator[WeekAhead]:
    """A stored week is taken as it stands, unless it is to follow a change that is being tried."""
    for _ in range(weeks):
        stored = week = situation.week_of(monday)
        if week is None or review_stored:
            review = review_week(situation, monday)
            week, situation = review.week, situation.with_week(review.week, review.sessions)
        diary, advised = diary_of(situation, monday, open_ids=()), situation.advised_in(monday)
        yield WeekAhead(
            monday,
            week.phase,
            planned=stored is not None,
            ride_tss=round(diary.fixed_tss) + sum(one.tss for one in advised),
            key_rides=tuple(p.name for p in situation.plans_in(monday) if p.role and p.role.is_key),
            races=tuple(one.race for one in diary.fixed if one.race),
            fitness=tuple(fitness_by_day(situation, monday - DAY, sunday_of(monday)).values()),
            sessions=tuple(p for p in situation.plans_in(monday) if not p.status.is_called_off),
            fixed=(*(one for one in week.fixed if not one.missed), *advised),
            notes=week.notes,
        )
        monday += WEEK
