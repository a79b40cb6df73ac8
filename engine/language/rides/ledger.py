"""Holds a reading against its sentence, so that no number or negation is dropped unsaid.

It trusts no reader: whatever the reading does not show to be used counts as unused.
"""

from collections.abc import Iterator
from math import isclose, prod

from engine.cycling.workout import Ride
from engine.cycling.zones import Zone, band
from engine.language.rides.lengths import COUNTED, USUAL_COOLDOWN_MINUTES, is_a_range
from engine.language.rides.lexicon import Kind
from engine.language.rides.reading import Reading
from engine.language.rides.tokens import COUNTS, TIMES, Sentence, Stance, Token
from engine.values import Value

_SHAPING = (*COUNTS, Kind.SETS, Kind.SECONDS, Kind.PERCENT)
_ONLY = ("only", "just", "solo", "solamente")


class RequestLedger(Value):
    """Each entry quotes the rider."""

    unused: tuple[str, ...] = ()
    vital: tuple[str, ...] = ()
    """Those of `unused` without which it would be another ride."""
    ceilings: tuple[tuple[str, float], ...] = ()
    """Negations that hold only if the main set stays under a percentage."""

    def unused_by(self, *rides: Ride) -> tuple[str, ...]:
        peak = max(step.mid_pct for ride in rides for block in ride.main for step in block.steps)
        return (*self.unused, *(words for words, pct in self.ceilings if peak >= pct))


def account(text: str, reading: Reading) -> RequestLedger:
    sentence, unused, vital, ceilings = Sentence(text), [], [], []
    numbers = list(_unused_numbers(sentence, reading))
    for token in numbers:
        noun = sentence.after(token, ())
        named = token.kind is Kind.NUMBER and noun.kind is not Kind.BREAK and not noun.numeric
        unused.append(sentence.quote(token, noun if named else token))
        timed = token.kind is Kind.MINUTES and sentence.all(*_SHAPING, Kind.EVERY)
        if (token.kind in _SHAPING or timed) and sentence.still_stands(token):
            vital.append(unused[-1])
    for no in sentence.all(Kind.NOT, Kind.BROKEN):
        targets = sentence.negated_by(no)
        words = sentence.quote(no, *(targets or sentence.clause_of(no)[-1:]))
        limits = [t for t in targets if sentence.before(t).kind is Kind.MORE_THAN]
        defied = any(_is_ridden(t, reading) for t in targets if t not in limits)
        if defied or not targets or set(limits) & set(numbers) or no.text.endswith(_ONLY):
            unused.append(words)
        doubtful = not targets and sentence.may_negate(no, reading.zone)
        overrun = any(limit in numbers and limit.kind in TIMES for limit in limits)
        if doubtful or overrun or (defied and all(t.kind is Kind.ZONE for t in targets)):
            vital.append(words)
        ceilings += [(words, pct) for t in targets if (pct := _ceiling(t, t in limits, reading))]
    return RequestLedger(unused=tuple(unused), vital=tuple(vital), ceilings=tuple(ceilings))


def _ceiling(target: Token, included: bool, reading: Reading) -> float | None:
    if not (isinstance(zone := target.meaning, Zone) and reading.zone and reading.mode):
        return None
    (low, high), own = band(zone, reading.mode), band(reading.zone, reading.mode)
    return high if included else max(low, own[1]) if zone in reading.zone.and_above[1:] else None


def _is_ridden(refused: Token, reading: Reading) -> bool:
    if refused.kind is Kind.STYLE:
        return refused.meaning is not reading.unwanted_style
    if refused.meaning:
        return refused.meaning in (reading.zone, reading.touch, reading.mode, reading.level)
    lengths = {Kind.WARMUP: reading.warmup_minutes, Kind.COOLDOWN: reading.cooldown_minutes}
    return refused.kind in lengths and lengths[refused.kind] != 0


def _unused_numbers(sentence: Sentence, reading: Reading) -> Iterator[Token]:
    """Each figure of the reading answers for one number, and only for one of its own unit."""
    figures = [(kinds, n) for kinds, *values in _figures(reading) for n in values if n is not None]
    weekly = [t for t in sentence.all(Kind.NUMBER) if sentence.after(t).kind in COUNTED]
    if len(weekly) == 2 and prod(token.amount for token in weekly) == reading.sessions:
        figures += [((Kind.NUMBER,), token.amount) for token in weekly]
    for token in sorted(sentence.tokens, key=lambda t: (-t.standing, t.kind is Kind.NUMBER)):
        if not token.numeric or token.meaning in {reading.style, reading.unwanted_style} - {None}:
            continue
        parts = [(token.kind, token.amount)]
        if token.kind is Kind.SETS:
            parts = [(Kind.REPEATS, token.repeats), (Kind.MINUTES, token.amount)]
        found = [
            next((f for f in figures if kind in f[0] and isclose(n, f[1], abs_tol=0.009)), None)
            for kind, n in parts
        ]
        if all(found) and token.standing is not Stance.REFUSED:
            for figure in filter(None, found):
                figures.remove(figure)
        elif not (is_a_range(sentence, token) and sentence.after(token).amount == reading.minutes):
            yield token


def _figures(r: Reading) -> Iterator[tuple[tuple[Kind, ...], *tuple[float | None, ...]]]:
    effort = r.work_minutes / r.repeats if r.repeats and r.work_minutes else r.effort_minutes
    middle = None  # Of "10 min warmup, then 40 of tempo".
    if r.minutes and r.warmup_minutes:
        middle = r.minutes - r.warmup_minutes - (r.cooldown_minutes or USUAL_COOLDOWN_MINUTES)
    times = (*TIMES, Kind.NUMBER)
    yield times, r.minutes, r.max_minutes, r.work_minutes, r.warmup_minutes, r.cooldown_minutes
    yield times, effort, r.rest_minutes, r.set_rest_minutes, r.every_minutes, middle
    yield (*COUNTS, Kind.NUMBER), r.repeats, r.sets, r.sessions
    yield (Kind.TSS, Kind.NUMBER), r.tss, r.max_tss
    yield (Kind.INTENSITY, Kind.NUMBER), r.intensity_factor
    yield (Kind.PERCENT, Kind.NUMBER), r.pct, r.low_pct
    yield (Kind.WATTS, Kind.NUMBER), r.watts
    yield (Kind.BPM, Kind.NUMBER), r.bpm
    yield (Kind.RPM, Kind.NUMBER), r.cadence_rpm
