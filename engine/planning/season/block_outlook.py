"""Says where a block leads: whether it raises fitness or maintains it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from engine.planning.curve import fitness_by_day
from engine.planning.diary import Diary
from engine.planning.fitness import CTL_GAIN, ctl_left
from engine.planning.season.outline import SeasonWeek, usual_tss
from engine.training.dates import DAY, WEEK

_LEAST_GAIN_CTL = 2.6  # a little over what counts as progress, since a projection is rough
_LEAST_GUESSED_GAIN_CTL = 3.5  # and the load of a race or a club ride is only a guess
_LEAST_LOSS_CTL = 2
_ROUGH_CTL = 0.7  # what a projection over a block's later weeks may miss by
_GROWTH = 1.02  # of a block's weeks over the last one's, where the hours stay the same
_NOISE_SHARE = 0.025  # of CTL
_BLOCK_MEMORY = 8 * WEEK


@dataclass(frozen=True, slots=True)
class BlockOutlook:
    """The solver's CTL for a block. It knows no sessions, so the week as planned corrects it."""

    before: float
    """At the end of the block before it."""
    is_first: bool
    start: float
    week_start: float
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
            said = "The block should at least maintain the fitness that you have now."
        elif gain > 0 and after - min(self.start, self.before) >= self.least_gain + _ROUGH_CTL:
            said = "The block should raise your fitness."
        else:
            said = f"The block should {'at least' if gain > 0 else 'about'} maintain your fitness."
        return [said] * self.begins

    def _kept(self, after: float) -> str:
        """Against the end of the block before, where there was one."""
        gain = round(after) - round(max(self.before, self.start))
        has_passed_it = gain < 0 and round(self.week_start) >= round(self.before)
        is_first = self.is_first or has_passed_it or round(self.start) >= round(self.before)
        what = "your fitness" if is_first else f"the {self.before:.0f} that the last block ended on"
        if gain >= 0:
            return f"it {'at least ' * (gain > 0)}maintains {what}"
        if -gain <= max(1, _NOISE_SHARE * after):
            return f"it about maintains {what}"
        said = "it maintains what it can of your fitness"
        return said if is_first else f"{said}, which was {self.before:.0f} after the last block"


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
    is_guessed = week.room.races or week.room.own_hard_days or week.room.has_own_long_ride
    left = [(1 - CTL_GAIN) ** (7 * weeks) for weeks in range(len(block))]
    return BlockOutlook(
        before=fitness_by_day(situation, day, day)[day].ctl,
        is_first=not loaded,
        start=fitness_by_day(situation, first - DAY, first - DAY)[first - DAY].ctl,
        week_start=diary.start.ctl,
        begins=week.view.block_week == 1,
        ends=len(block) == 1,
        week_end=week.load.end.ctl,
        block_end=block[-1].load.end.ctl,
        carried=sum(left) if is_ordinary else left[-1],
        carried_once=left[-1],
        usual_tss=usual_tss(situation, diary.monday),
        least_gain=_LEAST_GUESSED_GAIN_CTL if is_guessed else _LEAST_GAIN_CTL,
    )
