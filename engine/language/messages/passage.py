"""A message's clauses together, and the days that each of them is about."""

import datetime as dt
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from engine.athlete.vocabulary import Units
from engine.errors import InputError
from engine.language.days import Look
from engine.language.messages import phrases
from engine.language.messages.clauses import Clause
from engine.language.messages.days import DaySpan, beside, is_vague, one_day
from engine.language.messages.requests import Ask, Request
from engine.training.dates import DAY
from engine.training.session import Sport

LASTS = {Ask.ILL: 2 * DAY, Ask.SORE: 6 * DAY}
"""Beyond its first day, when the athlete does not say how long. Ours."""
_LONGEST_CLAUSE = 160


@dataclass(frozen=True)
class Occasion:
    """Where a message was written, which says what its words leave out."""

    days: DaySpan
    """Those of the note, or the day of writing."""
    addressed: bool = False
    trained_on: dt.date | None = None
    """The day of the activity that it was written on."""
    sport: Sport | None = None
    """Of that activity."""
    units: Units = Units.METRIC
    is_exercise: Callable[[str], bool] = lambda _: False


@dataclass(frozen=True)
class Passage:
    clauses: Sequence[Clause]
    occasion: Occasion
    addressed: bool
    plain: str
    """The whole text, folded."""

    def is_unsure(self, clause: Clause) -> bool:
        if len(clause.core) > _LONGEST_CLAUSE:
            return True
        if self.addressed and (phrases.WHY.match(clause.core) or phrases.UNDO.match(clause.core)):
            return False
        sentence = " ".join(c.text for c in self.clauses if c.sentence == clause.sentence)
        is_aside = (clause.question or clause.labelled) and not self.addressed
        return clause.doubtful or is_aside or is_vague(sentence)

    def on_days(self, kind: Ask, clause: Clause, **fields: Any) -> list[Request]:
        """A clause that names no day takes that of the nearest one that does."""
        place = self.clauses.index(clause)
        before, after = self.clauses[place::-1], self.clauses[place + 1 :]
        near = [*before, *(c for c in after if c.sentence == clause.sentence or not c.core)]
        if kind is not Ask.AWAY:  # "can't ride, will go tomorrow"
            near = [
                c
                for c in near
                if c in before or not re.search(r"will|ill |back|again|re\b|instead", c.text)
            ]
        near = [one for one in near if one is clause or not phrases.PAST.search(one.marked)]
        dated = next((one for one in near if one.days), None)
        spans = self.spans(dated, "ahead") if dated else [self.occasion.days]
        return [Request(kind=kind, first=first, last=last, **fields) for first, last in spans]

    def from_now(self, kind: Ask, clause: Clause, **fields: Any) -> list[Request]:
        """How the athlete is now. A past day is its cause after "from", and else makes it news."""
        here = self.occasion.days
        is_cause = re.search(
            r"\b(?:after|from|since|tras|desde|despues de|del?|por)\b.*D\d", clause.marked
        )
        spans = self.spans(clause, "near") if clause.days else [here]
        if is_cause and not any(span.first < span.last for span in spans):
            spans = [here]
        if kind is Ask.SORE and re.search(
            r"\b(?:tweaked|hurt my|sprained|twisted|pulled|torci|lesione)", clause.core
        ):
            spans = [here]
        lasts = LASTS.get(kind, 0 * DAY)
        is_onset = any(
            re.search("morning|night|noche|esta manana", w.found[0]) for w in clause.days
        )
        if kind is Ask.ILL and clause.days and not (is_cause or is_onset):
            lasts = 0 * DAY
        return [
            Request(kind=kind, first=first, last=last if last > first else first + lasts, **fields)
            for first, last in spans
            if last >= here.first
        ]

    def spans(self, clause: Clause, look: Look) -> list[DaySpan]:
        spans = [words.span(self.occasion.days.first, look) for words in clause.days]
        known = [span for span in spans if span]
        if look == "ahead" and len(known) == len(spans):
            for n in range(1, len(known)):
                if known[n].first == known[n].last:
                    day = beside(known[n].first, clause.days[n].found[0], known[n - 1].last)
                    known[n] = DaySpan(day, day)
        if len(known) == 2 and re.search(
            r"\bbetween|\bentre\b|\b(?:from|desde|starting) D", clause.marked
        ):
            return [
                DaySpan(
                    max(known[0].first, known[1].first)
                    if known[0].first < known[0].last
                    else known[0].first,
                    known[1].last,
                )
            ]
        return known if len(known) == len(spans) else []

    def single_days(self, clause: Clause) -> list[dt.date]:
        here, days = self.occasion.days.first, []
        for words in clause.days:
            span = words.span(here, "ahead")
            try:
                if words.ends:
                    days += [one_day(end, here, "ahead") for end in words.ends]
                elif span and (span.first == span.last or words.found["until"]):
                    days.append(span.last)
                else:
                    return []
            except InputError:
                return []
        if len(days) == 2:
            ends = clause.days[-1].ends
            days[1] = beside(days[1], ends[1] if ends else clause.days[-1].found[0], days[0])
        return days


def sport_in(words: str) -> Sport | None:
    gym, ride = phrases.GYM.search(words), phrases.RIDE.search(words)
    return None if bool(gym) == bool(ride) else Sport.STRENGTH if gym else Sport.RIDE
