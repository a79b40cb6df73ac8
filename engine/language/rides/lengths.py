"""Decides what each length in a sentence is the length of."""

from engine.language.rides.lexicon import Kind
from engine.language.rides.reading import Doubt, Reading
from engine.language.rides.tokens import COUNTS, TIMES, ZONE_WORDS, Sentence, Stance, Token

_BARE_MINUTES = (15, 420)
"""A number with no unit is the ride's length only within this range."""
_LONGEST_PART_MINUTES = 30
"""Beside "warmup" or "rest", a longer length is the ride's, if the ride has no other."""
_LEAST_DOSE_MINUTES = 6
TEMPO_PCT = 75
USUAL_COOLDOWN_MINUTES = 5
_IN_ALL = ("total", "all", "todo", "altogether", "overall")
_THEN = ("then", "luego", "despues", "+")
_AMOUNTS = (Kind.MINUTES, Kind.NUMBER, Kind.SECONDS)
_PARTS = (Kind.WARMUP, Kind.COOLDOWN, Kind.BETWEEN)
_PIECES = ("interval", "effort", "block", "reps", "serie", "intervalo", "bloque")
_SETS = ("set", "block", "round", "bloque", "serie", "tanda", "ronda")
_AFTER_A_REST = (Kind.BREAK, Kind.EASY, Kind.RIDE, Kind.ROUNDS, Kind.MINUTES, Kind.IN, Kind.AND)
COUNTED = (Kind.SESSION, Kind.WEEK)


def read_lengths(sentence: Sentence, reading: Reading) -> Reading:
    """The reading with its lengths and its number of sessions."""
    free = sentence.all(*_AMOUNTS)
    reading = _read_sessions(sentence, reading, free)
    reading = _read_parts(sentence, reading, free)
    reading = _read_intervals(sentence, reading, free)
    lengths = [token for token in free if _is_length(sentence, token, free)]
    caps = sentence.heard([token for token in lengths if is_cap(sentence, token, lengths)])
    totals = sentence.heard([token for token in lengths if token not in caps])
    if of_the_ride := [cap.amount for cap in caps if cap.amount >= _BARE_MINUTES[0] or not totals]:
        reading = reading.but(max_minutes=round(min(of_the_ride)))
    if len(totals) == 1 and reading.warmup_minutes and _is_the_middle(sentence, totals[0]):
        sections = reading.warmup_minutes + (reading.cooldown_minutes or USUAL_COOLDOWN_MINUTES)
        return reading.but(minutes=round(totals[0].amount) + sections)
    return _read_total(sentence, reading, totals)


def _read_intervals(sentence: Sentence, reading: Reading, free: list[Token]) -> Reading:
    """Beside "4x8" a brief length is the rest, and beside the ride's length it is the effort."""
    sets, counts = (sentence.heard(sentence.all(*kinds)) for kinds in ((Kind.SETS,), COUNTS))
    if len(sets) > 1:
        return reading
    rounds = [count for count in counts if count.kind is Kind.ROUNDS]
    if rounds and (sets or len(counts) > 1):
        counts.remove(rounds[0])
        reading = reading.but(sets=int(rounds[0].amount))
    elif not reading.rest_minutes:
        reading = reading.but(rest_minutes=reading.set_rest_minutes, set_rest_minutes=None)
    repeats = sets[0].repeats if sets else int(counts[0].amount) if counts else None
    effort = sets[0].amount if sets else None
    timed = sentence.heard([token for token in free if token.kind in TIMES])
    for token in (t for t in timed if sentence.before(t).kind is Kind.EVERY):
        free.remove(token)
        if token.amount > (effort or 0):
            reading = reading.but(every_minutes=token.amount)
    brief = [token for token in timed if token in free and token.amount < _BARE_MINUTES[0]]
    could_be_the_ride = brief and len(timed) == len(brief) and brief[0].kind is Kind.MINUTES
    spelt_out = sets or counts or reading.every_minutes or reading.rest_minutes
    if brief and (spelt_out or (not could_be_the_ride and _is_an_effort(sentence, brief[0]))):
        free[:] = [token for token in free if token not in brief]
        effort = brief.pop(0).amount if effort is None else effort
        rests = (token.amount for token in brief if _is_a_rest(sentence, token))
        reading = reading.but(rest_minutes=reading.rest_minutes or next(rests, None))
    if repeats is None or effort is None:
        return reading.but(repeats=repeats, effort_minutes=effort)
    return reading.but(repeats=repeats, work_minutes=repeats * effort)


def _is_a_rest(sentence: Sentence, length: Token) -> bool:
    """The 3 of "5x3, 3 min off", but not the 30 of "3x10 with a 30 sec sprint"."""
    following = sentence.after(length, (Kind.LINK,))
    easy = following.kind is Kind.PERCENT and following.amount < TEMPO_PCT
    off = sentence.after(length, ()).text == "off" or following.text == "z2"
    of_another = sentence.before(length).kind in (Kind.NUMBER, Kind.UNKNOWN)  # "The last 10 min".
    return easy or off or (following.kind in _AFTER_A_REST and not of_another)


def is_the_whole(sentence: Sentence, length: Token) -> bool:
    inside = sentence.before(length, (Kind.LINK, Kind.TO)).kind in (Kind.IN, Kind.AT_MOST)
    return inside or sentence.after(length).text in _IN_ALL


def is_a_range(sentence: Sentence, length: Token) -> bool:
    return length.kind is Kind.MINUTES and sentence.after(length, ()).kind is Kind.TO


def _is_an_effort(sentence: Sentence, length: Token) -> bool:
    """ "With 4 min VO2 efforts", but not "with 12 min of VO2" or "10 minutes from home"."""
    skipping = (Kind.LINK, *ZONE_WORDS)
    beside = (sentence.before(length, skipping), sentence.after(length, skipping))
    by_a_zone = Kind.ZONE in (sentence.before(length).kind, sentence.after(length).kind)
    brief = length.amount < _LEAST_DOSE_MINUTES
    return any(token.text in _PIECES for token in beside) or (by_a_zone and brief)


def _is_the_middle(sentence: Sentence, length: Token) -> bool:
    """ "10 min warmup, then 40 of tempo" lists the ride's parts in order."""
    earlier, later = sentence.tokens[: length.position], sentence.tokens[length.position :]
    warmups = [token for token in earlier if token.kind is Kind.WARMUP]
    of_a_zone = any(token.kind in ZONE_WORDS for token in sentence.clause_of(length))
    if not (warmups and of_a_zone) or any(token.text in _IN_ALL for token in later):
        return False
    then = any(token.text in _THEN for token in earlier[warmups[-1].position :])
    return then or any(token.kind is Kind.COOLDOWN for token in later)


def _read_sessions(sentence: Sentence, reading: Reading, free: list[Token]) -> Reading:
    """ "6 sessions", "4 weeks" of one ride each, or "2 rides a week for 4 weeks"."""
    counts: dict[Kind, int] = {}
    for number in sentence.heard(sentence.all(Kind.NUMBER)):
        noun = sentence.after(number, (Kind.ZONE, Kind.HINT, Kind.PROGRESSION))
        if noun.kind not in COUNTED or number.amount >= 2 * _BARE_MINUTES[0]:
            continue
        free.remove(number)
        beside = (sentence.before(number), sentence.after(number, ()), sentence.after(noun))
        named = any(t.kind in (Kind.ZONE, Kind.HINT, Kind.STYLE, Kind.GRADUAL) for t in beside)
        alone = all(t.kind in (Kind.BREAK, Kind.WEEKLY, noun.kind) for t in beside)
        ahead = number.standing is Stance.WANTED and sentence.before(number, ()).kind is not Kind.IN
        if sentence.after(noun, ()).kind is Kind.WEEKLY:
            counts[Kind.WEEKLY] = int(number.amount)
        elif sentence.after(noun, ()).text in ("off", "sin", "out"):
            continue
        elif reading.progression or (ahead and (named or alone or Kind.WEEKLY in counts)):
            counts[noun.kind] = int(number.amount)
    sessions = counts.get(Kind.SESSION) or counts.get(Kind.WEEK, 0) * counts.get(Kind.WEEKLY, 1)
    return reading.but(progression=True, sessions=sessions) if sessions > 1 else reading


def _read_parts(sentence: Sentence, reading: Reading, free: list[Token]) -> Reading:
    lengths: dict[Kind, float] = {}
    for part in sentence.all(*_PARTS):
        joined = sentence.before(part)
        if amount := _length_of_part(sentence, part, free):
            free.remove(amount)
            of = sentence.after(max(part, amount, key=lambda t: t.position), (*_PARTS, Kind.LINK))
            of_sets = part.kind is Kind.BETWEEN and of.text in _SETS
            lengths.setdefault(Kind.SETS if of_sets else part.kind, amount.amount)
        elif part.standing is Stance.REFUSED and sentence.after(part, ()).kind is not Kind.PLAIN:
            lengths[part.kind] = 0
        elif joined.kind is Kind.AND and (twin := sentence.before(joined).kind) in lengths:
            lengths[part.kind] = lengths[twin]
    whole = {kind: round(minutes) for kind, minutes in lengths.items()}
    return reading.but(
        warmup_minutes=whole.get(Kind.WARMUP),
        cooldown_minutes=whole.get(Kind.COOLDOWN),
        rest_minutes=lengths.get(Kind.BETWEEN) or None,
        set_rest_minutes=lengths.get(Kind.SETS),
    )


def _length_of_part(sentence: Sentence, part: Token, free: list[Token]) -> Token | None:
    skipping = (Kind.LINK, Kind.TO, Kind.EASY, Kind.PLAIN)
    before, after = sentence.before(part, skipping), sentence.after(part, skipping)
    beside = [token for token in (before, after) if token in free]
    if len(free) == 1 or part.kind is Kind.BETWEEN:
        of = sentence.before(after, ()).text in ("de", "of")
        said_of_it = of and part.kind is not Kind.BETWEEN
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
    if token.kind is Kind.SECONDS or not _BARE_MINUTES[0] <= token.amount <= _BARE_MINUTES[1]:
        return False
    before = sentence.before(token, (Kind.LINK, Kind.BREAK))
    introduced = before.kind in (Kind.CORRECTION, Kind.TOPS, Kind.AT_MOST, Kind.WISH)
    alone = all(other.standing < token.standing for other in others)
    counts_something = sentence.after(token, ()).kind is Kind.UNKNOWN
    return (introduced or alone or before.text in ("from", "desde")) and not counts_something


def is_cap(sentence: Sentence, token: Token, lengths: list[Token]) -> bool:
    before = sentence.before(token, (Kind.LINK, Kind.TO, Kind.IN, Kind.HAVE))
    after = sentence.after(token, (Kind.LINK,))
    leads_on = after.kind is Kind.TOPS and sentence.after(after) in lengths
    if before.kind is Kind.MORE_THAN:
        return any(other.kind is Kind.NOT for other in sentence.clause_of(token))
    if before.kind is Kind.AT_MOST:  # "No less than" is a floor.
        return sentence.before(before, (Kind.LINK, Kind.PLAIN)).kind is not Kind.NOT
    return before.kind is Kind.TOPS or (after.kind is Kind.TOPS and not leads_on)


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
    if _is_an_effort(sentence, shorter):
        return reading.but(minutes=amounts[1], effort_minutes=shorter.amount)
    if shorter.amount < _BARE_MINUTES[0]:
        return reading.but(minutes=amounts[1])
    return reading.but(doubt=Doubt.SEVERAL_LENGTHS)
