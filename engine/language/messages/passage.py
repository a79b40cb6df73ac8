"""A message's clauses together, and the days that each of them is about."""

import datetime as dt
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from engine.athlete.vocabulary import Units
from engine.errors import InputError
from engine.language.days import Look
from engine.language.messages.clauses import Clause, only_qualifies
from engine.language.messages.days import DaySpan, beside, is_vague, one_day
from engine.language.messages.phrases import body, framing, grammar, time, wishes
from engine.language.messages.requests import Ask, Request
from engine.language.messages.run_ons import is_phrase, is_state
from engine.training.dates import DAY
from engine.training.session import Sport

LASTS = {Ask.ILL: 2 * DAY, Ask.SORE: 6 * DAY}
"""Beyond its first day, when the athlete does not say how long. Ours."""
_LONGEST_CLAUSE = 160
_IN_PLACE_OF_A_DAY = re.compile(rf"\bD\d.* (?:{grammar.INSTEAD_OF}|not) (?:on )?D\d")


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
    today: dt.date = dt.date.max
    """A note may be written on a later day."""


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
        if self.addressed and (wishes.WHY.match(clause.core) or wishes.UNDO.match(clause.core)):
            return False
        is_aside = (clause.question or clause.labelled) and not self.addressed
        if clause.doubtful or is_aside or is_vague(clause.text):
            return True
        vague = [c for c in self.clauses if c.sentence == clause.sentence and is_vague(c.text)]
        vague = [one for one in vague if not framing.NEXT_TIME.search(one.text)]
        if is_state(clause.marked):
            vague = [one for one in vague if one in self.before(clause) or only_qualifies(one.text)]
        return not all(clause.days and framing.PAST_TENSE.search(one.text) for one in vague)

    def before(self, clause: Clause) -> Sequence[Clause]:
        return self.clauses[: self.clauses.index(clause)]

    def is_recalled(self, clause: Clause) -> bool:
        """With no tense or day of its own, it goes on from "was ill on Monday"."""
        earlier = (one for one in self.before(clause) if one.sentence == clause.sentence)
        is_now = self.addressed or clause.days or framing.PRESENT.search(clause.text)
        return not is_now and any(framing.PAST_TENSE.search(one.text) for one in earlier)

    def on_days(self, kind: Ask, clause: Clause, **fields: Any) -> list[Request]:
        """A clause that names no day takes that of the nearest one that is about the same."""
        dated = clause if clause.days else next(self._lenders(kind, clause), None)
        if dated and _IN_PLACE_OF_A_DAY.search(dated.marked):
            return []  # it is about two days, and says what becomes of one
        spans = self.spans(dated, "ahead") if dated else [self.occasion.days]
        return [Request(kind=kind, first=first, last=last, **fields) for first, last in spans]

    def _lenders(self, kind: Ask, clause: Clause) -> Iterator[Clause]:
        """Not the day of a cause, a hope, a return, a race or the next request."""
        before = self.before(clause)
        for one in (*reversed(before), *self.clauses[len(before) + 1 :]):
            if not one.days or one.doubtful or framing.PAST.search(one.marked):
                continue
            if kind is Ask.AWAY or not one.core or any(w.found["until"] for w in one.days):
                yield one
            elif one in before:
                is_over = any(s.last < self.occasion.days.first for s in self.spans(one, "ahead"))
                yield from [one] * (not is_over and not framing.RACE.search(one.text))
            elif one.sentence == clause.sentence and not is_phrase(one.marked):
                yield from [one] * (not (framing.ANOTHER_DAY.search(one.text) or one.minutes))

    def from_now(self, kind: Ask, clause: Clause, **fields: Any) -> list[Request]:
        """How the athlete is now. A past day is its cause after "from", and else makes it news."""
        here = self.occasion.days
        is_cause = framing.CAUSE.search(clause.marked)
        spans = self.spans(clause, "near") if clause.days else [here]
        if is_cause and not any(words.ends for words in clause.days):
            ends = (w.span(here.first, "ahead") for w in clause.days if w.found["until"])
            spans = [next(ends, None) or here]
        if kind is Ask.ILL and any(w.found[0] in ("last night", "anoche") for w in clause.days):
            spans = [here] if is_cause or framing.MYSELF.match(clause.core) else []
        if kind is Ask.SORE and body.JUST_HURT.search(clause.core):
            spans = [here]
        lasts = LASTS.get(kind, 0 * DAY)
        is_onset = any(
            re.search("morning|night|noche|esta manana", w.found[0]) for w in clause.days
        )
        if kind in LASTS and spans and all(one.first != here.first for one in spans):
            if body.ONSET.search(clause.text) and not any(words.ends for words in clause.days):
                spans, is_onset = [here] * self._goes_on(kind, clause), True
            elif not any(one.first <= here.first for one in spans) and not clause.days[0].ends:
                return []  # nobody knows that they will be ill
        if kind is Ask.ILL and (laid_up := self.laid_up()):
            spans = [laid_up] * bool(spans)
        if kind is Ask.ILL and clause.days and not (is_cause or is_onset):
            lasts = 0 * DAY
        return [
            Request(kind=kind, first=first, last=last if last > first else first + lasts, **fields)
            for first, last in spans
            if last >= here.first
        ]

    def _goes_on(self, kind: Ask, clause: Clause) -> bool:
        """What began some days ago lasts for as long as it usually does, or as they say."""
        began = self.spans(clause, "back")
        is_recent = any(one.last + LASTS[kind] >= self.occasion.days.first for one in began)
        return is_recent or bool(framing.STILL.search(self.plain))

    def laid_up(self) -> DaySpan | None:
        """The days of "out until Sunday"."""
        sure = (one for one in self.clauses if not self.is_unsure(one))
        own = (one for one in sure if not framing.SOMEONE_ELSE.search(one.core))
        clauses = (c for c in own if not c.core or body.LAID_UP.search(c.core))
        clauses = (c for c in clauses if not time.NO_TIME.match(c.core))
        spans = [one for clause in clauses for one in self.spans(clause, "ahead")]
        first = last = self.occasion.days.first
        for one in sorted(spans):
            last = max(last, one.last) if one.first <= last + DAY else last
        return DaySpan(first, last) if last > first else None

    def spans(self, clause: Clause, look: Look) -> list[DaySpan]:
        spans = [words.span(self.occasion.days.first, look) for words in clause.days]
        known = [span for span in spans if span]
        if look == "ahead" and len(known) == len(spans):
            for n in range(1, len(known)):
                if known[n].first == known[n].last:
                    day = beside(known[n].first, clause.days[n].found[0], known[n - 1].last)
                    known[n] = DaySpan(day, day)
        if len(known) == 2 and clause.days[1].is_return:
            return [DaySpan(known[0].first, known[1].last)] * (known[0].first <= known[1].last)
        if len(known) == 2 and re.search(
            r"\b(?:between|entre|from|desde|starting) D", clause.marked
        ):
            return [_joined(*known, is_count=[bool(words.found["count"]) for words in clause.days])]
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


def _joined(one: DaySpan, other: DaySpan, *, is_count: list[bool]) -> DaySpan:
    """The stretch of "between Friday and Sunday", or of "for 3 days from Friday"."""
    if not any(is_count):
        return DaySpan(one.first, other.last)
    length, start = (one, other) if is_count[0] else (other, one)
    return DaySpan(start.first, start.first + (length.last - length.first))


def sport_in(words: str) -> Sport | None:
    gym, ride = grammar.GYM.search(words), grammar.RIDE.search(words)
    return None if bool(gym) == bool(ride) else Sport.STRENGTH if gym else Sport.RIDE
