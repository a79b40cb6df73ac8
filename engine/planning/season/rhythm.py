"""Which weeks load, rest and taper. Races and camps fix some, and the cheapest path the others."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace

from engine.athlete.routine import Away
from engine.athlete.vocabulary import Priority
from engine.planning.race_room import is_short
from engine.planning.season.events import event_of
from engine.planning.season.outlook import (
    Outlook,
    b_race_of,
    follows_a_race,
    is_mostly_lost,
    last_week_before,
    lesser_race,
)
from engine.planning.season.rests import Leeway, Rests
from engine.planning.season.room import WeekRoom
from engine.planning.situation import Situation
from engine.planning.week import Phase
from engine.training.dates import DAY, WEEK, days_between, monday_of

_ROLLING_BLOCKS = (Phase.BASE, Phase.BUILD, Phase.BUILD)


def rhythm(
    situation: Situation, rooms: Sequence[WeekRoom], form: float, leeway: Leeway
) -> list[Outlook]:
    """It carries on from the weeks that were lived. `form` is what the first week starts with."""
    block, streak = _so_far(situation, rooms[0].monday)
    views = [_fixed(situation, room.monday) for room in rooms]
    if form <= situation.form_floor and views[0].is_open:
        views[0] = replace(views[0], phase=Phase.RECOVERY, overreached=True)
    rests = Rests(situation, rooms, views, leeway).after(streak or 0)
    for index, (room, view) in enumerate(zip(rooms, views, strict=True)):
        if view.phase.is_loading and not rests[index]:
            if streak == 0:
                block += 1
                if view.race is None and _starts_afresh(situation, view.monday):
                    block += -block % len(_ROLLING_BLOCKS)
            streak = (streak or 0) + 1
            view = replace(view, block_week=streak)
            view = replace(view, phase=_loading_phase(situation, view, block))
        elif rests[index]:
            if_fresh = _loading_phase(situation, replace(view, block_week=(streak or 0) + 1), block)
            view = replace(view, phase=Phase.RECOVERY, if_fresh=if_fresh, after_weeks=streak or 0)
        views[index] = replace(view, block=block)
        streak = 0 if room.is_mostly_lost else view.block_week
    return views


def _fixed(situation: Situation, monday: dt.date) -> Outlook:
    """What races and camps make of a week. One that they leave open comes back as base."""
    lengths = situation.figures.season.phases
    view = Outlook(monday, Phase.BASE, race=situation.next_race(monday, Priority.A))
    if (view.weeks_out or 0) > lengths.base_weeks:
        view = replace(view, race=None)
    raced = follows_a_race(situation, monday)
    weeks_out = lengths.base_weeks if view.weeks_out is None else view.weeks_out
    if weeks_out < 0:  # a race early in the week: the rest of the week recovers from it
        return replace(view, phase=Phase.RECOVERY, after_race=view.race)
    if weeks_out == 0 or (weeks_out <= lengths.taper_weeks and _tapers_early(situation, monday)):
        return replace(view, phase=Phase.TAPER, after_race=raced)
    if raced:
        return replace(view, phase=Phase.RECOVERY, after_race=raced)
    camps = [
        c for c in situation.camps if (c.last_day - c.first_day).days + 1 >= lengths.block_camp_days
    ]
    for camp in camps:
        if camp.first_day < monday + 5 * DAY and _camp_week(camp) >= monday:
            return replace(view, camp=camp)
    camped = next((camp for camp in camps if _camp_week(camp) + WEEK == monday), None)
    return replace(view, phase=Phase.RECOVERY, after_camp=camped) if camped else view


def _tapers_early(situation: Situation, monday: dt.date) -> bool:
    """In the week before race week, unless it is for recovery, or there is nothing to shed.

    A race that was not long is recovered from within days, and the rest of the week sharpens.
    A short one needs no taper from a fortnight out, nor one so soon after a B race's.
    """
    if raced := follows_a_race(situation, monday):
        return event_of(situation, raced).minutes < situation.figures.hardness.long_minutes
    race = situation.next_race(monday, Priority.A)
    is_far_off = race is not None and race.date - monday >= 2 * WEEK
    has_eased = any(b_race_of(situation, monday - n * WEEK) for n in (1, 2))
    if race and is_short(situation, race) and (is_far_off or has_eased):
        return False
    lately = days_between(monday - 3 * WEEK, monday - DAY)
    away = sum(situation.cannot_ride(day) and bool(situation.away_on(day)) for day in lately)
    was_away = away >= situation.settings.break_days or is_mostly_lost(situation, monday - WEEK)
    return not (was_away or follows_a_race(situation, monday - WEEK))


def _camp_week(camp: Away) -> dt.date:
    """A camp that ends by Wednesday belongs to the week before, and its own week recovers."""
    return monday_of(camp.last_day - 3 * DAY)


def _loading_phase(situation: Situation, view: Outlook, block: int) -> Phase:
    lengths = situation.figures.season.phases
    if view.weeks_out is None:
        near = (abs(race.date - view.monday) // WEEK for race in situation.races)
        in_series = (
            sum(weeks <= lengths.lesser_race_weeks for weeks in near) >= lengths.series_races
        )
        is_racing = in_series and lesser_race(situation, view.monday)
        return Phase.BUILD if is_racing else _ROLLING_BLOCKS[block % len(_ROLLING_BLOCKS)]
    if view.weeks_out <= lengths.peak_weeks:
        return Phase.PEAK
    return Phase.BUILD if view.block_weeks_out <= lengths.build_weeks else Phase.BASE


def _starts_afresh(situation: Situation, monday: dt.date) -> bool:
    """After an A race or a break, rolling blocks begin again with base (Friel)."""
    since = monday - 2 * WEEK
    race = situation.next_race(since, Priority.A)
    if race and race.date < monday:
        return True
    return bool(situation.profile.cycling) and situation.had_a_break(since, monday - DAY)


def _so_far(situation: Situation, monday: dt.date) -> tuple[int, int | None]:
    """The block, and its loading weeks. A week mostly missed was a rest, whatever was planned."""
    if (week := last_week_before(situation, monday)) is None:
        return 0, None
    plans = situation.plans_in(week.date)
    missed = sum(plan.status.is_called_off for plan in plans)
    extra = sum(not w.plan_id and monday_of(w.date) == week.date for w in situation.workouts)
    rested = is_mostly_lost(situation, week.date) or missed - extra > len(plans) * 2 / 3
    return week.block, 0 if rested or week.date + WEEK < monday else week.block_week
