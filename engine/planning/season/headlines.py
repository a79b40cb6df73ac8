"""Says what a week is for, where its block leads, and what the hours will not reach."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from engine.athlete.vocabulary import Priority
from engine.planning.curve import fitness_by_day
from engine.planning.diary import Diary
from engine.planning.season.emphasis import weakest_part
from engine.planning.season.events import (
    TargetEvent,
    ctl_needed,
    event_of,
    hours_label,
    long_ride_needed,
)
from engine.planning.season.outline import SeasonWeek
from engine.planning.season.rhythm import Outlook, last_week_before
from engine.planning.situation import Situation
from engine.planning.week import Phase
from engine.training.dates import DAY, WEEK, day_label

_LEAST_GAIN_CTL = 3  # a little over what counts as progress, since a projection is rough
_CLOSE_RACES = 3 * WEEK


def why_this_week(
    diary: Diary, season: Sequence[SeasonWeek], leading: TargetEvent | None
) -> Iterator[str]:
    situation, view = diary.situation, season[0].view
    yield _headline(diary, view)
    if not situation.profile.cycling or situation.is_lead_in(diary.monday):
        return
    if view.block_week:
        yield _block(situation, season)
    if view.phase is Phase.BUILD and not leading and (weakness := weakest_part(situation)):
        length = hours_label(weakness[0] / 60) if weakness[0] >= 60 else f"{weakness[0]} s"
        yield f"Your best {length} lags the rest of your power curve, so this block favours it."
    event = event_of(situation, view.race) if view.race else leading
    before = last_week_before(situation, diary.monday)
    is_news = before is None or view.block_week == 1 or view.phase is not before.phase
    if event and event.is_ridden and view.phase is not Phase.RECOVERY and is_news:
        yield from event.assumed
        yield from warnings(situation, event, season)


def warnings(
    situation: Situation, event: TargetEvent, season: Sequence[SeasonWeek]
) -> Iterator[str]:
    """What no safe plan reaches by an A race."""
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
    lacks = []
    needed, longest = long_ride_needed(event, figures), max(w.reached_minutes for w in weeks)
    if longest < needed * figures.near_share:
        lacks.append(f"a longest ride of {hours_label(longest)} against {hours_label(needed)}")
    if morning.ctl < (ctl := ctl_needed(event, figures)) * figures.near_share:
        lacks.append(f"CTL {morning.ctl:.0f} on race morning against {ctl:.0f}")
    if lacks:
        yield (
            f"Your hours and the weeks left are too few for {race.name}: a safe plan reaches "
            f"{', and '.join(lacks)}. Find more time, or start slowly and aim lower."
        )


def _headline(diary: Diary, view: Outlook) -> str:
    race, form = view.race, diary.start.form
    if view.camp:
        return f"{view.camp.name} is this block's overload: long, steady days between rest."
    if view.overreached:
        return f"Your form starts at {form:.0f}, below the floor, so this week eases off."
    if race and race is view.after_race:
        when = day_label(race.date)
        return f"{race.name} is on {when}, and the rest of the week recovers from it."
    if view.phase is Phase.RECOVERY:
        cause = view.after_race or view.after_camp
        after = cause.name if cause else "the last block"
        lifting = ", and light lifting" if diary.situation.profile.strength else ""
        if view.after_weeks == 1:
            return f"A lighter week, so that the blocks ahead are whole: no intervals{lifting}."
        return f"A recovery week after {after}: less riding, no intervals{lifting}."
    if race and view.phase is Phase.TAPER:
        return f"Tapering for {race.name} on {day_label(race.date)}."
    if diary.situation.is_lead_in(diary.monday):
        return "The end of this week leads in to the next, with no intervals."
    if view.is_easier:
        return f"At form {form:+.0f} you need no recovery week, so an easier one ends the block."
    headline = f"Loading week {view.block_week} of this block"
    if race:
        return f"{headline}, {(race.date - diary.monday) // WEEK} weeks before {race.name}."
    return f"{headline}."


def _block(situation: Situation, season: Sequence[SeasonWeek]) -> str:
    """Its end, against the end of the block before it."""
    view = season[0].view
    last = [season[0], *takewhile(lambda week: week.view.block_week > 1, season[1:])][-1]
    day = view.monday - DAY - (view.block_week - (view.block == 0)) * WEEK
    before, after = fitness_by_day(situation, day, day)[day].ctl, last.load.end.ctl
    if after - before >= _LEAST_GAIN_CTL:
        return f"The block should end near CTL {after:.0f}, up from {before:.0f}."
    if after - before >= 1:
        return f"The block maintains CTL and adds a little: from {before:.0f} to about {after:.0f}."
    if after >= before - _LEAST_GAIN_CTL:
        return f"The block maintains CTL, near {after:.0f}: its progress is in the key rides."
    return f"The block maintains what it can: CTL should end near {after:.0f}, from {before:.0f}."
