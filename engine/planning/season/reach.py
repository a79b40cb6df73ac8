"""Says what the hours and the weeks will not reach before an A race, and what would help."""

import datetime as dt
from collections.abc import Iterator, Sequence

from engine.athlete.vocabulary import Aim, Discipline, Exertion, Priority
from engine.planning.diary import Diary
from engine.planning.race_room import long_race_before
from engine.planning.season.events import (
    TargetEvent,
    ctl_needed,
    event_of,
    hours_label,
    long_ride_needed,
)
from engine.planning.season.figures import EventFigures
from engine.planning.season.intensity import is_back
from engine.planning.season.outline import SeasonWeek
from engine.planning.season.outlook import last_week_before
from engine.planning.situation import Situation
from engine.planning.week import Phase
from engine.training.dates import DAY, WEEK, days_between

_WORTH_ASKING = 1.12  # times the longest day
_WITHIN_REACH = 0.4  # of the longest ride that an event asks for. Ours.
_OF_THE_EVENT = 0.2  # the same of its own time, which no training ride is asked to match
_CLOSE_RACES = 3 * WEEK
MOST_ASKED_MINUTES = 60  # on top of a long ride of their own, or a day that ours has filled
_WARNING_MEMORY = 15 * WEEK
_MOST_TRAINING_DAYS = 6


def is_far_ahead(situation: Situation, monday: dt.date) -> bool:
    """Whether a whole week that is still to come before it has no plan."""
    return monday - WEEK > situation.today and not situation.week_of(monday - WEEK)


def one_longer_ride(diary: Diary, season: Sequence[SeasonWeek]) -> int:
    """The minutes to ask for, if no day has them: in a long event's peak and late blocks."""
    figures, week = diary.situation.figures.season, season[0]
    if not (week.view.race and (event := event_of(diary.situation, week.view.race)).is_ridden):
        return 0
    view, room, events = week.view, week.room, figures.events
    day = max(diary.ahead, key=lambda one: one.free_minutes, default=None)
    hardness = diary.situation.figures.hardness
    has_own = any(one.is_long(hardness) and not one.is_gentle(hardness) for one in diary.fixed)
    is_upset = any(one.trip or one.caution for one in diary.days) or is_back(diary)
    is_upset |= long_race_before(diary.situation, diary.monday) is not None
    is_open = view.block_week and not (room.races or has_own or diary.camp_days or is_upset)
    if not (day and day.free_minutes and is_open) or event.minutes < events.long_minutes:
        return 0
    wanted = min(event.minutes * events.rehearsal_share, events.most_long_ride_minutes)
    more = min(MOST_ASKED_MINUTES, day.free_minutes // 45 * 15) * (view.phase is Phase.PEAK)
    reach = day.free_minutes + more
    is_at_the_limit = week.longest_minutes > day.free_minutes
    minutes = min(round(wanted / 15) * 15, max(week.longest_minutes, reach * is_at_the_limit))
    is_late = view.block_weeks_out <= figures.phases.late_build_weeks
    is_time = view.phase is Phase.PEAK or (is_late and not season[1].view.block_week)
    is_time = is_time and (view.weeks_out or 0) > figures.phases.taper_weeks
    return minutes if is_time and minutes >= day.free_minutes * _WORTH_ASKING else 0


def warnings(
    situation: Situation, event: TargetEvent, season: Sequence[SeasonWeek]
) -> Iterator[str]:
    """What no safe plan reaches by an A race. It is said again only once it may be forgotten."""
    race, figures = event.race, situation.figures.season.events
    later = situation.next_race(race.date + event.days * DAY, Priority.A)
    if later and race.priority is Priority.A and later.date - race.date <= _CLOSE_RACES:
        yield (
            f"{race.name} and {later.name} share one peak, with no time to build between them. "
            "Make the lesser a B race to keep training."
        )
    weeks = [week for week in season if week.view.monday <= race.date]
    if race.priority is not Priority.A or not (morning := weeks[-1].load.race_morning):
        return
    if is_far_ahead(situation, weeks[0].view.monday):  # what is ridden until then is not known
        return
    own_days = _own_long_days(situation, weeks[0].view.monday, race.date)
    if longest := max([*(week.reached_minutes for week in weeks), *own_days]):
        yield from _too_few(situation, event, weeks, longest, morning.ctl)
    elif event.minutes >= figures.long_minutes:
        yield (
            f"No long ride of yours is known, and {race.name} asks for one of "
            f"{hours_label(long_ride_needed(event, figures))}. If you have not ridden that far "
            "lately, start slowly, or choose a shorter route."
        )


def _too_few(
    situation: Situation,
    event: TargetEvent,
    weeks: Sequence[SeasonWeek],
    longest: float,
    race_ctl: float,
) -> Iterator[str]:
    race, figures = event.race, situation.figures.season.events
    needed, lacks = long_ride_needed(event, figures), []
    is_day_full = needed > longest >= max(max(week.room.minutes) for week in weeks)
    if longest < needed * figures.near_share:
        far, enough = hours_label(longest), hours_label(needed)
        lacks.append(f"a longest ride of {far}, where it takes {enough} to be ready")
    view, too_few = weeks[0].view, f"are too few for {race.name}"
    before = last_week_before(situation, view.monday)
    # A taper sheds CTL on purpose, and is too late to hear of a near miss.
    is_tapered = view.phase is Phase.TAPER and before is not None
    near_share = figures.near_share ** (1 + is_tapered)
    if race_ctl < (ctl := ctl_needed(event, figures)) * near_share:
        lacks.append(f"a CTL of about {race_ctl:.0f} on the day, where it asks for {ctl:.0f}")
    is_late = view.phase in (Phase.PEAK, Phase.TAPER)
    if lacks and not situation.has_said(too_few, view.monday, _WARNING_MEMORY):
        is_long = event.minutes >= figures.long_minutes
        how = "start slowly and aim lower" if is_long else "expect a little less than your best"
        can_finish = event.aim is Aim.FINISH and 2 * longest >= event.minutes
        if event.aim is Aim.FINISH:
            how = "plan a short stop every hour or so"
            how = how if can_finish else f"start slowly, {how}, and know the cut-off times"
        more = "Add a ride to your week" if _has_a_day_to_spare(situation) else "Find more time"
        advice = how.capitalize() if is_late else f"{more}, or {how}"
        what = "Your hours" if is_day_full and len(lacks) == 1 else "Your hours and the weeks left"
        if is_day_full and not is_late:
            advice = "A few longer days in the last two months would help most"
        if _is_out_of_reach(event, longest, figures):
            advice = "Choose a shorter route or a later event"
        elif can_finish:
            advice = f"You can still finish it, at an easy pace and with stops. {advice}"
        limit = "they allow" if is_day_full else "a safe plan reaches"
        yield f"{what} {too_few}: {limit} {', and '.join(lacks)}. {advice}."


def _own_long_days(situation: Situation, first: dt.date, last: dt.date) -> Iterator[int]:
    """The time on each day with a long ride of their own, which they are asked to fill."""
    for one in situation.profile.weekly:
        is_long = one.minutes >= situation.figures.hardness.long_minutes
        is_long &= one.sport is Discipline.RIDE and one.effort is not Exertion.EASY
        if is_long and any(map(one.falls_on, days_between(first, last))):
            yield from (
                min(one.minutes + MOST_ASKED_MINUTES, getattr(situation.profile.availability, day))
                for day in one.days
            )


def _has_a_day_to_spare(situation: Situation) -> bool:
    """One with time for a ride, besides those for the rides, the gym and rest."""
    profile, least = situation.profile, situation.figures.sizes.shortest_minutes
    days = sum(minutes >= least for minutes in profile.availability.model_dump().values())
    rides = profile.cycling.rides_per_week if profile.cycling else 0
    lifts = profile.strength.days_per_week if profile.strength and not profile.two_a_day else 0
    others = {day for one in profile.weekly if one.sport is not Discipline.RIDE for day in one.days}
    return rides + lifts + len(others) < min(days, _MOST_TRAINING_DAYS)


def _is_out_of_reach(event: TargetEvent, longest_minutes: float, figures: EventFigures) -> bool:
    is_long = event.minutes >= figures.long_minutes
    least = max(long_ride_needed(event, figures) * _WITHIN_REACH, event.minutes * _OF_THE_EVENT)
    return is_long and longest_minutes < least


def last_warning(
    situation: Situation, event: TargetEvent, season: Sequence[SeasonWeek]
) -> Iterator[str]:
    """In the last weeks, for one who goes all the same."""
    longest = max(week.reached_minutes for week in season if week.view.monday <= event.race.date)
    if longest and _is_out_of_reach(event, longest, situation.figures.season.events):
        yield (
            f"{event.race.name} is far longer than you can train for. Take a shorter route if "
            "there is one. If not, decide now where you can stop and how you will get home."
        )
