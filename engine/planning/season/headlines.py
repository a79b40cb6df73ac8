"""Says what a week is for."""

from collections.abc import Iterator, Sequence

from engine.athlete.vocabulary import Priority
from engine.planning.diary import Diary
from engine.planning.season.emphasis import weakest_part
from engine.planning.season.events import (
    TargetEvent,
    event_of,
    hours_label,
)
from engine.planning.season.loads import has_little_to_shed
from engine.planning.season.outline import SeasonWeek
from engine.planning.season.outlook import follows_a_series, is_cut_short, last_week_before
from engine.planning.season.reach import is_far_ahead, last_warning, warnings
from engine.planning.season.room import usual_ride_minutes
from engine.planning.situation import Situation
from engine.planning.week import Phase
from engine.training.dates import WEEK, day_label, days_between, sunday_of

_MEMORY = 8 * WEEK  # for what is assumed of an event


def why_this_week(
    diary: Diary, season: Sequence[SeasonWeek], leading: TargetEvent | None
) -> Iterator[str]:
    situation, view = diary.situation, season[0].view
    yield _headline(diary, season[0])
    if not situation.profile.cycling or situation.is_lead_in(diary.monday):
        return
    if view.phase is Phase.BUILD and not leading and (weakness := weakest_part(situation)):
        length = hours_label(weakness[0] / 60) if weakness[0] >= 60 else f"{weakness[0]} s"
        yield f"Your best {length} lags the rest of your power curve, so this block favours it."
    if is_far_ahead(situation, diary.monday):
        yield (
            "The weeks before it are not planned, so it assumes no more fitness than you have now. "
            "`microcycle season` shows it with them."
        )
    event = event_of(situation, view.race) if view.race else leading
    before = last_week_before(situation, diary.monday)
    is_news = before is None or view.block_week == 1 or view.phase is not before.phase
    if event and view.phase is not Phase.RECOVERY and is_news:
        assumed = event.assumed if event.is_ridden or not season[0].room.races else ()
        yield from (one for one in assumed if not situation.has_said(one, diary.monday, _MEMORY))
        yield from warnings(situation, event, season) if event.is_ridden else ()
    is_late = view.phase in (Phase.PEAK, Phase.TAPER) and before is not None
    if event and event.is_ridden and event.race is view.race and is_late:
        yield from last_warning(situation, event, season)


def _headline(diary: Diary, week: SeasonWeek) -> str:
    view, race, form = week.view, week.view.race, diary.start.form
    if view.camp:
        return f"{view.camp.name} is this block's overload: long, steady days between rest."
    if view.overreached:
        return f"Your form starts at {form:.0f}, below the floor, so this week eases off."
    if race and race is view.after_race:
        when = day_label(race.date)
        return f"{race.name} is on {when}, and the rest of the week recovers from it."
    if view.phase is Phase.RECOVERY:
        return _recovery(diary.situation, week)
    if race and view.phase is Phase.TAPER:
        is_fresh = form >= diary.situation.figures.steps.fresh_form
        if (
            view.weeks_out
            and is_fresh
            and has_little_to_shed(diary.situation, race, diary.start.ctl)
        ):
            return (
                f"Tapering for {race.name} on {day_label(race.date)}. You have little fatigue to "
                "shed, so most of the riding stays, with less hard work."
            )
        after = f", after a few easy days from {view.after_race.name}" if view.after_race else ""
        return f"Tapering for {race.name} on {day_label(race.date)}{after}."
    if diary.situation.is_lead_in(diary.monday):
        return "The end of this week leads in to the next, with no intervals."
    if week.room.is_mostly_lost:
        return "Time away takes the place of this week's usual riding, which is not made up."
    if view.is_easier:
        return _easier(diary.situation, week, form)
    headline = f"Loading week {view.block_week} of this block"
    if race:
        weeks = (race.date - diary.monday) // WEEK
        return f"{headline}, {weeks} week{'s' * (weeks != 1)} before {race.name}."
    return f"{headline}."


def _recovery(situation: Situation, week: SeasonWeek) -> str:
    view = week.view
    cause = view.after_race or view.after_camp
    has_raced = follows_a_series(situation, view.monday)
    after = cause.name if cause else "the races" if has_raced else "the last block"
    lifting = ", and light lifting" if situation.profile.strength else ""
    if lesser := next((r for r in week.room.races if r.priority is Priority.B), None):
        return f"A race week, with {lesser.name}: less riding, no key rides{lifting}."
    if week.room.is_mostly_lost and not cause:
        return "The days without riding are the rest that ends this block."
    if view.after_weeks == 1:
        return f"A lighter week, so that the blocks ahead are whole: no key rides{lifting}."
    if is_cut_short(situation, view) and not (cause or has_raced):
        return f"A shallow recovery week, after a short block: no key rides{lifting}."
    return f"A recovery week after {after}: less riding, no key rides{lifting}."


def _easier(situation: Situation, week: SeasonWeek, form: float) -> str:
    if not week.view.after_weeks:
        return "A week with smaller doses leads in to the loading weeks."
    if race := next((race for race in week.room.races if race.priority is Priority.B), None):
        return f"You need no recovery week: an easier one ends the block, with {race.name}."
    if week.room.races:
        name = week.room.races[0].name
        return (
            f"An easier week ends the block, with less hard work. It keeps most of its riding, "
            f"since you train through {name}."
        )
    what = "less load than a full week" + ", and less hard work" * (not week.room.own_hard_days)
    usual_minutes = usual_ride_minutes(situation) * situation.figures.season.load.ordinary_share
    days = days_between(week.view.monday, sunday_of(week.view.monday))
    is_away = any(map(situation.away_on, days))
    if is_away or week.room.ride_minutes < usual_minutes:
        return "An easier week ends the block: less hard work, in the time that the week has."
    if not week.sheds_hours:
        what = "less hard work, in much the same hours"
    return f"At form {round(form):+d} you need no recovery week, only an easier one: {what}."
