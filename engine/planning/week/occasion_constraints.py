"""Constraints on the days around a race or a camp."""

from collections.abc import Iterator

from engine.athlete.vocabulary import Discipline, Priority
from engine.planning.expected import expected_on
from engine.planning.figures import Spacing
from engine.planning.race_room import days_off_after, room_for
from engine.planning.season.events import event_of
from engine.planning.week.lineup import Lineup, Option
from engine.training.dates import DAY, day_label, days_between
from engine.training.session import Role


def fresh_for_races(week: Lineup, new: Option) -> str | None:
    legs = week.diary.situation.figures.legs
    for race in week.diary.day(new.date).stated.races if new.hard or new.heavy_legs else ():
        days = (race.date - new.date).days
        tapered = race.priority is Priority.A and new.hard and new.minutes <= legs.taper_key_minutes
        if race.priority is not Priority.C and 0 < days <= legs.race_days - tapered:
            return f"the 72 hours before {race.name} are for fresh legs"
    return None


def rest_after_a_very_long_race(week: Lineup, new: Option) -> str | None:
    for race in week.diary.day(new.date).stated.races:
        if 0 < (new.date - race.date).days <= days_off_after(week.diary.situation, race):
            return f"{day_label(new.date)} is for rest after {race.name}"
    return None


def rest_around_camps(week: Lineup, new: Option) -> str | None:
    figures = week.diary.situation.figures
    for camp in week.diary.day(new.date).stated.camps:
        after = 0 < (new.date - camp.last_day).days <= figures.legs.days_after_camp
        if (after or new.date + DAY == camp.first_day) and new.is_demanding(figures.hardness):
            return f"the days around {camp.name} are for rest"
    return None


def day_off_before_a_camp(week: Lineup, new: Option) -> str | None:
    situation = week.diary.situation
    for camp in week.diary.day(new.date).stated.camps:
        if 0 < (camp.first_day - new.date).days <= situation.figures.legs.days_before_camp:
            between = days_between(new.date + DAY, camp.first_day - DAY)
            theirs = (expected_on(situation, day) for day in between)
            # They are advised to rest in place of a hard session.
            if all(day and not any(one.hard for one in day) for day in theirs):
                return f"{day_label(new.date)} is the last day off before {camp.name}"
    return None


def room_for_races_and_camps(week: Lineup, new: Option) -> str | None:
    role = Role.KEY if new.is_key else new.role
    for name, days, spacing in _occasions(week, new):
        gaps = spacing.before if days > 0 else spacing.after
        commute = sum(o.minutes for o in week.diary.day(new.date).fixed if o.background)
        most = spacing.longest_minutes(days, 0 if commute else week.diary.start.ctl)
        if most and days == 1:  # on a race's eve the commute is part of the riding
            most = max(week.diary.situation.figures.sizes.openers_minutes, most - int(commute))
        too_long = new.is_ride and most and new.minutes > most
        if role is Role.KEY and not too_long and abs(days) < gaps.get(role, 0):
            return f"a key ride would come too {'soon before' if days > 0 else 'soon after'} {name}"
        if too_long and days > 0:
            return f"a ride so soon before {name} stops at {most} minutes"
        if too_long or (role and abs(days) < gaps.get(role, 0)):
            return f"the days {'before' if days > 0 else 'after'} {name} are kept easy"
    return None


def lifting_stops(week: Lineup, new: Option) -> str | None:
    if new.is_ride:
        return None
    day, last_days = week.diary.day(new.date), week.diary.situation.settings.last_lift_days
    if day.is_camp and day.stated.away and day.stated.sports is None:
        return f"{day.stated.away.name} is for riding"
    race = week.diary.situation.next_race(new.date, Priority.A)
    if not race or (days := (race.date - new.date).days) > last_days:
        return None
    if event_of(week.diary.situation, race).sport is Discipline.STRENGTH:
        last_days = week.diary.situation.figures.legs.race_days
    if days <= last_days:
        return f"lifting stops for the last {last_days} days before {race.name}"
    return None


def _occasions(week: Lineup, new: Option) -> Iterator[tuple[str, int, Spacing]]:
    """Each nearby race and camp, with the days to go. Days after it are negative."""
    day, figures = week.diary.day(new.date), week.diary.situation.figures
    for race in day.stated.races:
        yield race.name, (race.date - new.date).days, room_for(week.diary.situation, race)
    for camp in () if day.is_camp else day.stated.camps:
        nearest = camp.first_day if new.date < camp.first_day else camp.last_day
        yield camp.name, (nearest - new.date).days, figures.camps
