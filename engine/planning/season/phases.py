"""Which phase a week is in: counted back from the next A race, or in rolling blocks."""

import datetime as dt
from dataclasses import dataclass
from functools import cache

from engine.athlete.profile import Race
from engine.athlete.routine import Away
from engine.athlete.vocabulary import Level, Priority
from engine.planning.season.figures import PhaseLengths
from engine.planning.situation import Situation
from engine.planning.week import Phase, Week
from engine.training.dates import DAY, WEEK, days_between, monday_of
from engine.training.session import Status

_ROLLING_BLOCKS = (Phase.BASE, Phase.BUILD, Phase.BUILD)


@dataclass(frozen=True, slots=True)
class Outlook:
    monday: dt.date
    phase: Phase
    block: int
    block_week: int
    race: Race | None = None
    """The A race being prepared for."""
    after_race: Race | None = None
    overreached: bool = False
    camp: Away | None = None
    """The camp that ends this block."""
    after_camp: Away | None = None

    @property
    def days_to_race(self) -> int | None:
        return (self.race.date - self.monday).days if self.race else None


def outlook(situation: Situation, monday: dt.date, form: float = 0) -> Outlook:
    """The week's place in the season, given the weeks before it and the form it starts with."""
    earlier = [week for week in situation.weeks if week.date < monday]
    earlier = [week for week in earlier if not situation.is_lead_in(week.date)]
    if not earlier:
        return next_outlook(situation, monday, None, form)
    previous = _as_lived(situation, earlier[-1])
    while previous.monday + WEEK < monday:
        gap = previous.monday + WEEK
        missed = Outlook(gap, Phase.RECOVERY, earlier[-1].block, 0)
        previous = (
            missed if gap + WEEK <= situation.today else next_outlook(situation, gap, previous)
        )
    return next_outlook(situation, monday, previous, form)


def next_outlook(
    situation: Situation, monday: dt.date, previous: Outlook | None, form: float = 0
) -> Outlook:
    streak = previous.block_week if previous else 0
    block = previous.block if previous else 0
    lengths, race = situation.figures.season.phases, situation.next_race(monday, Priority.A)
    weeks_out = (_race_week(race) - monday).days // 7 if race else lengths.base_weeks + 1
    if weeks_out > lengths.base_weeks:
        race = None
    if 0 <= weeks_out <= lengths.taper_weeks:
        return Outlook(monday, Phase.TAPER, block, 0, race, _just_raced(situation, monday))
    if weeks_out < 0:  # a race early in the week: the rest of the week recovers from it
        return Outlook(monday, Phase.RECOVERY, block, 0, race, race)
    if raced := _just_raced(situation, monday):
        return Outlook(monday, Phase.RECOVERY, block, 0, race, raced)
    camps = [c for c in situation.camps if _days_of(c) >= lengths.block_camp_days]
    camps.sort(key=lambda camp: camp.first_day)
    ending = next((camp for camp in camps if _camp_week(camp) >= monday), None)
    camp = ending if ending and ending.first_day < monday + 5 * DAY else None
    if not camp and (camped := next((c for c in camps if _camp_week(c) + WEEK == monday), None)):
        return Outlook(monday, Phase.RECOVERY, block, 0, race, after_camp=camped)
    overreached = form <= situation.form_floor
    weeks_left = weeks_out - lengths.taper_weeks if race else None
    if ending:
        to_camp = (_camp_week(ending) - monday) // WEEK + 1
        weeks_left = (
            min(weeks_left or to_camp, to_camp) if to_camp <= lengths.base_weeks else weeks_left
        )
    if not camp and (overreached or _rests_now(streak, _loading_weeks(situation), weeks_left)):
        return Outlook(monday, Phase.RECOVERY, block, 0, race, overreached=overreached)
    if previous and not streak:
        block += 1
        if race is None and _starts_afresh(situation, monday):
            block += -block % len(_ROLLING_BLOCKS)
    phase = _loading_phase(weeks_out, block, lengths)
    return Outlook(monday, phase, block, streak + 1, race, camp=camp)


def _days_of(camp: Away) -> int:
    return (camp.last_day - camp.first_day).days + 1


def _camp_week(camp: Away) -> dt.date:
    """A camp that ends by Wednesday belongs to the week before, and its own week recovers."""
    return monday_of(camp.last_day - 3 * DAY)


def _race_week(race: Race) -> dt.date:
    """A race from Monday to Wednesday is prepared for in the week before it."""
    return monday_of(race.date - 3 * DAY)


def _just_raced(situation: Situation, monday: dt.date) -> Race | None:
    race = situation.next_race(monday - 4 * DAY, Priority.A)
    return race if race and race.date < monday else None


def _starts_afresh(situation: Situation, monday: dt.date) -> bool:
    """After an A race or a break, rolling blocks begin again with base (Friel)."""
    since = monday - 2 * WEEK
    race = situation.next_race(since, Priority.A)
    if race and race.date < monday:
        return True
    return bool(situation.profile.cycling) and situation.had_a_break(since, monday - DAY)


def _loading_weeks(situation: Situation) -> int:
    """Three loading weeks to one easy, or two to one. Convention."""
    cycling, lengths = situation.profile.cycling, situation.figures.season.phases
    if cycling and cycling.loading_weeks:
        return cycling.loading_weeks
    is_beginner = cycling and cycling.level is Level.BEGINNER
    return lengths.beginner_loading_weeks if is_beginner else lengths.loading_weeks


def _loading_phase(weeks_out: int, block: int, lengths: PhaseLengths) -> Phase:
    if weeks_out > lengths.base_weeks:
        return _ROLLING_BLOCKS[block % len(_ROLLING_BLOCKS)]
    if weeks_out <= lengths.peak_weeks:
        return Phase.PEAK
    return Phase.BUILD if weeks_out <= lengths.build_weeks else Phase.BASE


def _rests_now(streak: int, most: int, weeks_left: int | None) -> bool:
    """Rest after a full block, or sooner when that makes the last block end at the taper."""
    if streak >= most:
        return True
    if weeks_left is None:
        return False
    for least in (2, 1):
        if _fits(streak + 1, weeks_left - 1, least, most):
            return False
        if streak >= least and _fits(0, weeks_left - 1, least, most):
            return True
    return False


@cache
def _fits(streak: int, weeks_left: int, least: int, most: int) -> bool:
    """Whether the weeks left divide into blocks of `least` to `most` loading weeks."""
    if weeks_left == 0:
        return streak >= least
    return (streak < most and _fits(streak + 1, weeks_left - 1, least, most)) or (
        streak >= least and _fits(0, weeks_left - 1, least, most)
    )


def _as_lived(situation: Situation, week: Week) -> Outlook:
    """A week that was mostly missed was a rest, whatever was planned."""
    days_off = sum(bool(situation.day_off(d)) for d in days_between(week.date, week.date + 6 * DAY))
    plans = situation.plans_in(week.date)
    missed = sum(plan.status in (Status.SKIPPED, Status.CANCELLED) for plan in plans)
    extra = sum(not w.plan_id and monday_of(w.date) == week.date for w in situation.workouts)
    was_off = days_off >= situation.figures.season.phases.break_days_off
    rested = was_off or missed - extra > len(plans) * 2 / 3
    return Outlook(week.date, week.phase, week.block, 0 if rested else week.block_week)
