"""A week's place in the season, and what the races and the weeks around it say of it."""

import datetime as dt
from dataclasses import dataclass

from engine.athlete.profile import Race
from engine.athlete.routine import Away
from engine.athlete.vocabulary import Discipline, Level, Priority
from engine.planning.gym_season import mainly_lifts
from engine.planning.race_room import takes_all_day
from engine.planning.situation import Situation
from engine.planning.week import Phase, Week
from engine.training.dates import DAY, WEEK, days_between, monday_of, sunday_of


@dataclass(frozen=True, slots=True)
class Outlook:
    """A week's place in the season."""

    monday: dt.date
    phase: Phase
    block: int = 0
    block_week: int = 0
    race: Race | None = None
    """The A race being prepared for."""
    after_race: Race | None = None
    overreached: bool = False
    starts_tired: bool = False
    camp: Away | None = None
    """The camp that ends this block."""
    after_camp: Away | None = None
    if_fresh: Phase | None = None
    """For a rest between two blocks: its phase if the athlete is too fresh to need recovery."""
    after_weeks: int = 0
    """And the loading weeks before it. With none, it is an easy start to the season."""
    eases_next: bool = False
    """Whether an easier week is expected to follow it."""

    @property
    def is_easier(self) -> bool:
        """It ends a block with less intensity, and keeps its hours."""
        return self.phase is self.if_fresh

    @property
    def is_open(self) -> bool:
        """Whether races and camps leave it free to load or to rest."""
        return self.phase.is_loading and not self.camp

    @property
    def days_to_race(self) -> int:
        return (self.race.date - self.monday).days if self.race else 0

    @property
    def weeks_out(self) -> int | None:
        """Before race week."""
        return (race_week(self.race) - self.monday).days // 7 if self.race else None

    @property
    def block_weeks_out(self) -> int:
        """The same for its block's first week, since a block keeps to one purpose."""
        return (self.weeks_out or 0) + max(0, self.block_week - 1)


def race_week(race: Race) -> dt.date:
    """A race from Monday to Wednesday is prepared for in the week before it."""
    return monday_of(race.date - 3 * DAY)


def lesser_race(situation: Situation, monday: dt.date) -> Race | None:
    """The next B race, or else C race, that is near enough to train for."""
    until = monday + (situation.figures.season.phases.lesser_race_weeks + 1) * WEEK
    races = (situation.next_race(monday, priority) for priority in (Priority.B, Priority.C))
    return next((race for race in races if race and race.date < until), None)


def b_race_of(situation: Situation, monday: dt.date) -> Race | None:
    race = situation.next_race(monday, Priority.B)
    return race if race and race.date < monday + WEEK else None


def follows_a_race(situation: Situation, monday: dt.date) -> Race | None:
    """The A race that this week recovers from, or a lesser one that took all day."""
    lately = [race for race in situation.races if 0 < (monday - race.date).days <= 4]
    goals = (race for race in lately if race.priority is Priority.A)
    return next(goals, None) or next((r for r in lately if takes_all_day(situation, r)), None)


def follows_a_series(situation: Situation, monday: dt.date) -> bool:
    """Whether a series of C races ended last week."""
    races = (race for race in situation.races if race.priority is Priority.C)
    ago = [(monday - monday_of(race.date)) // WEEK for race in races]
    least = situation.figures.season.phases.tiring_series_races
    return 1 in ago and 0 not in ago and -1 not in ago and sum(0 < n <= 6 for n in ago) >= least


def loading_weeks(situation: Situation) -> int:
    """Three loading weeks to one easy, or two for a master or a beginner at their main sport."""
    profile, lengths = situation.profile, situation.figures.season.phases
    if profile.cycling and profile.cycling.loading_weeks:
        return profile.cycling.loading_weeks
    is_new_lifter = profile.strength is None or profile.strength.fitness_level is Level.BEGINNER
    is_new = situation.is_beginner and (is_new_lifter or not mainly_lifts(situation))
    is_short = is_new or situation.is_master(situation.today)
    return lengths.short_loading_weeks if is_short else lengths.loading_weeks


def is_cut_short(situation: Situation, view: Outlook) -> bool:
    """Whether this rest follows a block that the calendar ended before it tired the athlete."""
    is_spent = view.overreached or view.starts_tired
    return 0 < view.after_weeks < loading_weeks(situation) and not is_spent


def is_mostly_lost(situation: Situation, monday: dt.date) -> bool:
    """To days without training, or to a trip without a bike that takes over half of the time."""
    days, usual = days_between(monday, sunday_of(monday)), situation.profile.availability.minutes_on
    least = situation.figures.season.phases.break_days_off
    away = {day for day in days if _is_without_a_bike(situation, day)}
    off = {day for day in away if usual(day) and not situation.minutes_on(day)}
    off |= {day for day in days if situation.day_off(day)}
    if len(off) >= least or len(off | away) < least:
        return len(off) >= least
    return 2 * sum(map(usual, off | away)) > sum(map(usual, days))


def _is_without_a_bike(situation: Situation, day: dt.date) -> bool:
    trip = situation.away_on(day) if situation.profile.cycling else None
    return trip is not None and (
        trip.minutes == 0 or (trip.sports is not None and Discipline.RIDE not in trip.sports)
    )


def last_week_before(situation: Situation, monday: dt.date) -> Week | None:
    earlier = (week for week in reversed(situation.weeks) if week.date < monday)
    return next((week for week in earlier if not situation.is_lead_in(week.date)), None)
