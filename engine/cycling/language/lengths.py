"""Decides what each length in a sentence is the length of."""

from engine.cycling.language.lexicon import Kind
from engine.cycling.language.reading import Doubt, Reading
from engine.cycling.language.tokens import ZONE_WORDS, Sentence, Standing, Token

_BARE_MINUTES = (15, 420)
"""A number with no unit is the ride's length only within this range."""
_LONGEST_PART_MINUTES = 30
"""Beside "warmup" or "rest", a longer length is the ride's, if the ride has no other."""
_AMOUNTS = (Kind.MINUTES, Kind.NUMBER)
_PARTS = (Kind.WARMUP, Kind.COOLDOWN, Kind.BETWEEN)
_COUNTED = (Kind.SESSION, Kind.WEEK)


def read_lengths(sentence: Sentence, reading: Reading) -> Reading:
    """The reading with its lengths and its number of sessions."""
    free = sentence.all(*_AMOUNTS)
    reading = _read_sessions(sentence, reading, free)
    reading = _read_parts(sentence, reading, free)
    if sets := sentence.heard(sentence.all(Kind.SETS)):
        repeats = sets[0].repeats if len(sets) == 1 else None
        reading = reading.but(repeats=repeats, work_minutes=sum(s.repeats * s.amount for s in sets))
    lengths = [token for token in free if _is_length(sentence, token, free)]
    caps = sentence.heard([token for token in lengths if _is_cap(sentence, token, lengths)])
    if caps:
        reading = reading.but(max_minutes=round(min(cap.amount for cap in caps)))
    totals = sentence.heard([token for token in lengths if token not in caps])
    return _read_total(sentence, reading, totals)


def _read_sessions(sentence: Sentence, reading: Reading, free: list[Token]) -> Reading:
    """ "6 sessions", "4 weeks" of one ride each, or "2 rides a week for 4 weeks"."""
    counts: dict[Kind, int] = {}
    for number in sentence.heard(sentence.all(Kind.NUMBER)):
        noun = sentence.after(number, (Kind.ZONE, Kind.HINT, Kind.PROGRESSION))
        if noun.kind not in _COUNTED or number.amount >= 2 * _BARE_MINUTES[0]:
            continue
        free.remove(number)
        following = sentence.after(noun, ())
        elapsing = sentence.before(number, ()).kind is Kind.IN and not reading.progression
        if following.kind is Kind.WEEKLY:
            counts[Kind.WEEKLY] = int(number.amount)
        elif not elapsing and following.text not in ("off", "sin", "out"):
            counts[noun.kind] = int(number.amount)
    sessions = counts.get(Kind.SESSION) or counts.get(Kind.WEEK, 0) * counts.get(Kind.WEEKLY, 1)
    return reading.but(progression=True, sessions=sessions) if sessions > 1 else reading


def _read_parts(sentence: Sentence, reading: Reading, free: list[Token]) -> Reading:
    lengths: dict[Kind, int] = {}
    for part in sentence.all(*_PARTS):
        joined = sentence.before(part)
        if amount := _length_of_part(sentence, part, free):
            free.remove(amount)
            lengths[part.kind] = round(amount.amount)
        elif part.standing is Standing.REFUSED and sentence.after(part, ()).kind is not Kind.PLAIN:
            lengths[part.kind] = 0
        elif joined.kind is Kind.AND and (twin := sentence.before(joined).kind) in lengths:
            lengths[part.kind] = lengths[twin]
    return reading.but(
        warmup_minutes=lengths.get(Kind.WARMUP), cooldown_minutes=lengths.get(Kind.COOLDOWN)
    )


def _length_of_part(sentence: Sentence, part: Token, free: list[Token]) -> Token | None:
    skipping = (Kind.LINK, Kind.TO, Kind.EASY, Kind.PLAIN)
    before, after = sentence.before(part, skipping), sentence.after(part, skipping)
    beside = [token for token in (before, after) if token in free]
    if len(free) == 1 or part.kind is Kind.BETWEEN:
        said_of_it = part.kind is not Kind.BETWEEN and sentence.before(after, ()).text in (
            "de",
            "of",
        )
        beside = [t for t in beside if t.amount < _LONGEST_PART_MINUTES or said_of_it]
    next_part = sentence.after(after) if after in beside else None
    if next_part and next_part.kind in _PARTS and sentence.after(next_part) not in free:
        beside = [token for token in beside if token is not after] or beside
    return min(beside, key=lambda token: token.amount, default=None)


def _is_length(sentence: Sentence, token: Token, free: list[Token]) -> bool:
    others = [other for other in free if other.kind is Kind.MINUTES and other is not token]
    if token.kind is Kind.MINUTES:
        # "Dinner in 2 hours" is not a length, while "sweet spot in 50 minutes" is.
        soon = sentence.before(token, ()).kind is Kind.IN
        return not (soon and any(o.clause != token.clause for o in others))
    if not _BARE_MINUTES[0] <= token.amount <= _BARE_MINUTES[1]:
        return False
    before = sentence.before(token, (Kind.LINK, Kind.BREAK))
    introduced = before.kind in (Kind.CORRECTION, Kind.TOPS, Kind.AT_MOST, Kind.WISH)
    alone = all(other.standing < token.standing for other in others)
    counts_something = sentence.after(token, ()).kind is Kind.UNKNOWN
    return (introduced or alone or before.text in ("from", "desde")) and not counts_something


def _is_cap(sentence: Sentence, token: Token, lengths: list[Token]) -> bool:
    before = sentence.before(token, (Kind.LINK, Kind.TO, Kind.IN, Kind.HAVE))
    after = sentence.after(token, (Kind.LINK,))
    leads_on = after.kind is Kind.TOPS and sentence.after(after) in lengths
    if before.kind is Kind.MORE_THAN:
        return any(other.kind is Kind.NOT for other in sentence.clause_of(token))
    return before.kind in (Kind.AT_MOST, Kind.TOPS) or (after.kind is Kind.TOPS and not leads_on)


def _read_total(sentence: Sentence, reading: Reading, lengths: list[Token]) -> Reading:
    amounts = sorted({round(token.amount) for token in lengths})
    if len(amounts) < 2:
        return reading.but(minutes=amounts[0] if amounts else None)
    shorter, longer = (f(lengths, key=lambda token: token.amount) for f in (min, max))
    between = {t.kind for t in sentence.tokens[lengths[0].position + 1 : lengths[-1].position]}
    if len(amounts) > 2 or Kind.OR in between:
        return reading.but(doubt=Doubt.SEVERAL_LENGTHS)
    if reading.progression:
        return reading.but(minutes=amounts[0], max_minutes=amounts[1])
    if between == {Kind.TO}:
        return reading.but(minutes=amounts[1])
    if sentence.before(longer).kind is Kind.HAVE and Kind.WITH not in between:
        return reading.but(minutes=amounts[0])
    if sentence.after(shorter).kind in ZONE_WORDS and between & {Kind.WITH, Kind.IN}:
        return reading.but(minutes=amounts[1], work_minutes=shorter.amount)
    if shorter.amount < _BARE_MINUTES[0]:  # An interval, as in "3 minute efforts, 1 hour in all".
        return reading.but(minutes=amounts[1])
    return reading.but(doubt=Doubt.SEVERAL_LENGTHS)
