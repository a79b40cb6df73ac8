"""Says what a week is for, where its block leads, and what the hours will not reach."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from engine.athlete.vocabulary import Aim, Priority
from engine.planning.curve import fitness_by_day
from engine.planning.diary import Diary
from engine.planning.fitness import CTL_GAIN, ctl_left
from engine.planning.season.emphasis import weakest_part
from engine.planning.season.events import (
    TargetEvent,
    ctl_needed,
    event_of,
    hours_label,
    long_ride_needed,
)
from engine.planning.season.figures import EventFigures
from engine.planning.season.outline import SeasonWeek, usual_tss
from engine.planning.season.outlook import follows_a_series, is_cut_short, last_week_before
from engine.planning.season.room import usual_ride_minutes
from engine.planning.situation import Situation
from engine.planning.week import Phase
from engine.training.dates import DAY, WEEK, day_label

_LEAST_GAIN_CTL = 2.6  # a little over what counts as progress, since a projection is rough
_LEAST_GUESSED_GAIN_CTL = 3.5  # and the load of a race or a hard club ride is only a guess
_LEAST_LOSS_CTL = 2
_ROUGH_CTL = 0.7  # what a projection over a block's later weeks may miss by
_GROWTH = 1.02  # of a block's weeks over the last one's, where the hours stay the same
_WORTH_ASKING = 1.12  # times the longest day
_WITHIN_REACH = 0.4  # of the longest ride that an event asks for. Ours.
_CLOSE_RACES = 3 * WEEK
_MOST_ASKED_MINUTES = 60  # on top of a day that the long ride has filled
_BLOCK_MEMORY, _WARNING_MEMORY = 8 * WEEK, 16 * WEEK


@dataclass(frozen=True, slots=True)
class BlockOutlook:
    """The solver's CTL for a block. It knows no sessions, so the week as planned corrects it."""

    before: float
    """At the end of the block before it."""
    is_first: bool
    start: float
    begins: bool
    ends: bool
    week_end: float
    block_end: float
    carried: float
    """The CTL that the block's end loses for each one that this week falls short."""
    carried_once: float
    """The same, if the later weeks do not fall short too."""
    usual_tss: float
    least_gain: float
    """With less, it is only said to maintain."""

    def after_an_odd_week(self, tss: float) -> "BlockOutlook":
        """For a week that a test made lighter than the later ones will be."""
        gained = ctl_left(max(0, self.usual_tss * _GROWTH - tss), 3)
        later = (self.carried - self.carried_once) * gained
        return replace(self, block_end=self.block_end + later)

    def ends_at(self, week_end: float) -> float:
        return self.block_end + self.carried * (week_end - self.week_end)

    def loses(self, week_end: float) -> bool:
        return self.ends_at(week_end) <= self.before - _LEAST_LOSS_CTL

    def said(self, week_end: float) -> list[str]:
        """Its first week gives the direction, and its last the figures, which would only waver."""
        after = self.ends_at(week_end)
        gain, slips = after - self.before, after <= self.start - _LEAST_LOSS_CTL
        if self.ends:
            said = f"The block takes CTL from {self.start:.0f} to about {after:.0f}"
            if round(after) == round(self.start):
                said = f"The block holds CTL at about {after:.0f}"
            return [f"{said}." if gain >= self.least_gain else f"{said}: {self._kept(after)}."]
        if slips:
            said = "The block maintains what it can of your fitness."
        elif self.loses(week_end):
            said = (
                "The block should maintain your fitness or more, and end under the last one's peak."
            )
        elif gain >= self.least_gain + _ROUGH_CTL:
            said = "The block should raise your fitness."
        else:
            said = f"The block should {'at least' if gain > 0 else 'about'} maintain your fitness."
        return [said] * self.begins

    def _kept(self, after: float) -> str:
        """Against the end of the block before, where there was one."""
        gain = round(after) - round(self.before)
        is_first = self.is_first or round(self.start) == round(self.before)
        what = "your fitness" if is_first else f"the {self.before:.0f} that the last one reached"
        if gain < 0 and not is_first and round(after) >= round(self.start):
            return f"it maintains your fitness, and ends {-gain} short of {what}"
        if gain < 0:
            short = f", and ends {-gain} short of {what}" * (not is_first)
            return f"it maintains what it can of your fitness{short}"
        return f"it maintains {what}{', and adds a little' * (gain > 0)}"


def block_outlook(diary: Diary, season: Sequence[SeasonWeek]) -> BlockOutlook | None:
    """What an ordinary week lacks, the block's later weeks will lack too."""
    situation, week = diary.situation, season[0]
    if not week.view.block_week or situation.is_lead_in(diary.monday):
        return None
    block = [week, *takewhile(lambda later: later.view.block_week > 1, season[1:])]
    first = diary.monday - (week.view.block_week - 1) * WEEK
    since = first - _BLOCK_MEMORY
    loaded = [w.date for w in situation.weeks if w.block_week and since <= w.date < first]
    began = next((w.date for w in situation.weeks if first - WEEK <= w.date < first), first)
    day = max((monday + WEEK for monday in loaded), default=began) - DAY
    is_odd = week.room.races and not all(one.room.races for one in block)
    is_ordinary = not (is_odd or week.room.days_off or diary.camp_days or diary.lived)
    is_guessed = week.room.races or week.room.own_hard_days
    left = [(1 - CTL_GAIN) ** (7 * weeks) for weeks in range(len(block))]
    return BlockOutlook(
        before=fitness_by_day(situation, day, day)[day].ctl,
        is_first=not loaded,
        start=fitness_by_day(situation, first - DAY, first - DAY)[first - DAY].ctl,
        begins=week.view.block_week == 1,
        ends=len(block) == 1,
        week_end=week.load.end.ctl,
        block_end=block[-1].load.end.ctl,
        carried=sum(left) if is_ordinary else left[-1],
        carried_once=left[-1],
        usual_tss=usual_tss(situation, diary.monday),
        least_gain=_LEAST_GUESSED_GAIN_CTL if is_guessed else _LEAST_GAIN_CTL,
    )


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
    if _is_far_ahead(situation, diary.monday):
        yield (
            "The weeks before it are not planned, so it assumes no more fitness than you have now. "
            "`microcycle season` shows it with them."
        )
    event = event_of(situation, view.race) if view.race else leading
    before = last_week_before(situation, diary.monday)
    is_news = before is None or view.block_week == 1 or view.phase is not before.phase
    if event and view.phase is not Phase.RECOVERY and is_news:
        yield from event.assumed if event.is_ridden or not season[0].room.races else ()
        yield from warnings(situation, event, season) if event.is_ridden else ()
    is_late = view.phase in (Phase.PEAK, Phase.TAPER) and before is not None
    if event and event.is_ridden and event.race is view.race and is_late:
        yield from _last_warning(situation, event, season)


def _is_far_ahead(situation: Situation, monday: dt.date) -> bool:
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
    is_open = view.block_week and not (room.races or has_own)
    if not (day and day.free_minutes and is_open) or event.minutes < events.long_minutes:
        return 0
    wanted = min(event.minutes * events.rehearsal_share, events.most_long_ride_minutes)
    more = min(_MOST_ASKED_MINUTES, day.free_minutes // 45 * 15) * (view.phase is Phase.PEAK)
    reach = day.free_minutes + more
    is_at_the_limit = week.longest_minutes > day.free_minutes
    minutes = min(round(wanted / 15) * 15, max(week.longest_minutes, reach * is_at_the_limit))
    is_late = view.block_weeks_out <= figures.phases.late_build_weeks
    is_time = view.phase is Phase.PEAK or (is_late and not season[1].view.block_week)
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
    if _is_far_ahead(situation, weeks[0].view.monday):  # what is ridden until then is not known
        return
    lacks = []
    needed, longest = long_ride_needed(event, figures), max(w.reached_minutes for w in weeks)
    is_day_full = needed > longest >= max(max(week.room.minutes) for week in weeks)
    if longest < needed * figures.near_share:
        far, enough = hours_label(longest), hours_label(needed)
        lacks.append(f"a longest ride of {far}, where it takes {enough} to be ready")
    view, too_few = weeks[0].view, f"are too few for {race.name}"
    before = last_week_before(situation, view.monday)
    # A taper sheds CTL on purpose, and is too late to hear of a near miss.
    is_tapered = view.phase is Phase.TAPER and before is not None
    near_share = figures.near_share ** (1 + is_tapered)
    if morning.ctl < (ctl := ctl_needed(event, figures)) * near_share:
        lacks.append(f"a CTL of about {morning.ctl:.0f} on the day, where it asks for {ctl:.0f}")
    is_late = view.phase in (Phase.PEAK, Phase.TAPER)
    since = view.monday - _WARNING_MEMORY
    earlier = (week for week in situation.weeks if since < week.date < view.monday)
    if lacks and not any(too_few in note for week in earlier for note in week.notes):
        how = "start slowly and aim lower" if event.minutes >= figures.long_minutes else "aim lower"
        can_finish = event.aim is Aim.FINISH and 2 * longest >= event.minutes
        if event.aim is Aim.FINISH:
            how = "plan a short stop every hour or so"
            how = how if can_finish else f"start slowly, {how}, and know the cut-off times"
        advice = how.capitalize() if is_late else f"Find more time, or {how}"
        what = "Your hours" if is_day_full and len(lacks) == 1 else "Your hours and the weeks left"
        if is_day_full and not is_late:
            advice = "A few longer days in the last two months would help most"
        if _is_out_of_reach(event, longest, figures):
            advice = "Choose a shorter route or a later event"
        elif can_finish:
            advice = f"You can still finish it, at an easy pace and with stops. {advice}"
        limit = "they allow" if is_day_full else "a safe plan reaches"
        yield f"{what} {too_few}: {limit} {', and '.join(lacks)}. {advice}."


def _is_out_of_reach(event: TargetEvent, longest_minutes: float, figures: EventFigures) -> bool:
    is_long = event.minutes >= figures.long_minutes
    return is_long and longest_minutes < long_ride_needed(event, figures) * _WITHIN_REACH


def _last_warning(
    situation: Situation, event: TargetEvent, season: Sequence[SeasonWeek]
) -> Iterator[str]:
    """In the last weeks, for one who goes all the same."""
    longest = max(week.reached_minutes for week in season if week.view.monday <= event.race.date)
    if _is_out_of_reach(event, longest, situation.figures.season.events):
        yield (
            f"{event.race.name} is far longer than you can train for. Take a shorter route if "
            "there is one. If not, decide now where you can stop and how you will get home."
        )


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
        return f"Tapering for {race.name} on {day_label(race.date)}."
    if diary.situation.is_lead_in(diary.monday):
        return "The end of this week leads in to the next, with no intervals."
    if week.room.is_mostly_lost:
        return "Most of this week's riding is lost to time away, and is not made up."
    if view.is_easier:
        return _easier(diary.situation, week, form)
    headline = f"Loading week {view.block_week} of this block"
    if race:
        return f"{headline}, {(race.date - diary.monday) // WEEK} weeks before {race.name}."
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
        return "An easier week leads in to the loading weeks."
    if race := next((race for race in week.room.races if race.priority is Priority.B), None):
        return f"You need no recovery week: an easier one ends the block, with {race.name}."
    if week.room.races:
        name = week.room.races[0].name
        return f"An easier week ends the block: less hard work, around {name}."
    what = "less load than a full week" + ", and a smaller key ride" * (not week.room.own_hard_days)
    usual_minutes = usual_ride_minutes(situation) * situation.figures.season.load.ordinary_share
    if week.room.ride_minutes < usual_minutes:
        what = "less hard work, in the time that the week has"
    elif not week.sheds_hours:
        what = "less hard work, in much the same hours"
    return f"At form {round(form):+d} you need no recovery week, only an easier one: {what}."
