"""Reads a ride request without a model. What it cannot tell becomes a doubt, never a guess."""

from itertools import pairwise

from engine.athlete.vocabulary import Level, Mode
from engine.cycling.zones import Zone, zone_of
from engine.language.rides.lengths import TEMPO_PCT, is_cap, is_the_whole, read_lengths
from engine.language.rides.lexicon import Kind
from engine.language.rides.reading import Detail, Doubt, Reading, Style
from engine.language.rides.spelling import detect_language
from engine.language.rides.tokens import COUNTS, TIMES, ZONE_WORDS, Sentence, Stance, Token

_LONGEST_EASY_MINUTES = 60
"""By convention, "easy" means recovery up to an hour, and endurance beyond."""
_SWEET_SPOT_PCT = (88, 94)
_USUAL_ZONES = {
    Style.OVER_UNDERS: Zone.THRESHOLD,
    Style.MICRO_INTERVALS: Zone.VO2MAX,
    Style.ON_30_OFF_30: Zone.VO2MAX,
    Style.ON_30_OFF_15: Zone.VO2MAX,
    Style.ON_40_OFF_20: Zone.VO2MAX,
    Style.ON_20_OFF_40: Zone.ANAEROBIC,
}
_UNUSABLE = {Kind.DISTANCE: Detail.DISTANCE, Kind.PEAKSHARE: Detail.MAX_HR_SHARE}
_BY = ("by", "on", "off", "use", "using", "por", "usando")
_FLAT_OUT_MINUTES = {Zone.NEUROMUSCULAR: 0.34, Zone.ANAEROBIC: 2, Zone.VO2MAX: 8}
"""The zone of a maximal effort of up to each length, by convention."""
_TARGETS = (Kind.TSS, Kind.INTENSITY, Kind.WATTS, Kind.RPM)
_ABOUT_RIDING = (Kind.RIDE, Kind.SESSION, Kind.MODE, Kind.SETS, Kind.STYLE, *_TARGETS, *COUNTS)
_BESIDE_A_ZONE = (Kind.LINK, Kind.TO, Kind.IN, Kind.NUMBER, Kind.SETS, Kind.PLAIN, *TIMES, *COUNTS)


def parse(text: str) -> Reading:
    sentence = Sentence(text)
    styles, rpm = sentence.all(Kind.STYLE), sentence.heard(_wanted(sentence, Kind.RPM))
    lengths = sentence.all(Kind.MINUTES, Kind.NUMBER)
    capped = [token for token in sentence.all(Kind.TSS) if is_cap(sentence, token, lengths)]
    reading = Reading(
        language=detect_language(text),
        mode=_mode(sentence),
        level=_level(sentence),
        style=_style(sentence.heard(styles)),
        unwanted_style=_style([token for token in styles if token.standing is Stance.REFUSED]),
        spare_knees=bool(sentence.all(Kind.KNEE)),
        tss=None if capped else _amount(sentence, Kind.TSS),
        max_tss=capped[-1].amount if capped else None,
        pct=_target(sentence, Kind.PERCENT),
        watts=_target(sentence, Kind.WATTS),
        bpm=_target(sentence, Kind.BPM),
        cadence_rpm=round(rpm[0].amount) if rpm else None,
        unused=_unused(sentence),
        intensity_factor=_amount(sentence, Kind.INTENSITY),
        progression=_is_progression(sentence),
    )
    low = min((t.amount for t in sentence.heard(_wanted(sentence, Kind.PERCENT))), default=0)
    if 0 < low < (reading.pct or 0) and (low < TEMPO_PCT or reading.style is Style.OVER_UNDERS):
        reading = reading.but(low_pct=low)
    return _read_zone(sentence, read_lengths(sentence, reading))


def zone_meant_by(pct: float, mode: Mode) -> Zone:
    sweet = mode is Mode.POWER and _SWEET_SPOT_PCT[0] <= pct <= _SWEET_SPOT_PCT[1]
    return Zone.SWEET_SPOT if sweet else zone_of(pct, mode)


def _is_progression(sentence: Sentence) -> bool:
    hints = {token.text for token in sentence.heard(sentence.all(Kind.GRADUAL))}
    return len(hints) > 1 or bool(sentence.heard(sentence.all(Kind.PROGRESSION)))


def _amount(sentence: Sentence, kind: Kind) -> float | None:
    heard = sentence.heard(sentence.all(kind))
    return heard[-1].amount if heard else None


def _wanted(sentence: Sentence, *kinds: Kind) -> list[Token]:
    return [token for token in sentence.all(*kinds) if token.standing is Stance.WANTED]


def _unused(sentence: Sentence) -> Detail | None:
    if any(is_cap(sentence, token, []) for token in sentence.all(Kind.WATTS, Kind.BPM)):
        return Detail.CEILING
    return next((_UNUSABLE[token.kind] for token in _wanted(sentence, *_UNUSABLE)), None)


def _target(sentence: Sentence, kind: Kind) -> float | None:
    """Of several, the highest is the work's."""
    heard = sentence.heard(_wanted(sentence, kind))
    return max((token.amount for token in heard if not is_cap(sentence, token, [])), default=None)


def _level(sentence: Sentence) -> Level | None:
    levels = [t.meaning for t in sentence.all(Kind.LEVEL) if t.standing is not Stance.REFUSED]
    return next((level for level in reversed(levels) if isinstance(level, Level)), None)


def _mode(sentence: Sentence) -> Mode | None:
    """Ruling one out asks for the other."""
    mentions = sentence.all(Kind.MODE)
    if not mentions and _wanted(sentence, Kind.WATTS):
        return Mode.POWER
    refused = {token.meaning for token in mentions if token.standing is Stance.REFUSED}
    if len(refused) == 1:
        return Mode.HR if Mode.POWER in refused else Mode.POWER
    heard = sentence.heard(mentions)
    chosen = [token for token in heard if sentence.before(token, ()).text in _BY]
    modes = [token.meaning for token in chosen or heard]
    return next((mode for mode in reversed(modes) if isinstance(mode, Mode)), None)


def _style(mentions: list[Token]) -> Style | None:
    styles = (token.meaning for token in mentions)
    return next((style for style in styles if isinstance(style, Style)), None)


def _read_zone(sentence: Sentence, reading: Reading) -> Reading:
    mentions = _zone_mentions(sentence)
    only_easy = all(token.kind is Kind.EASY for token in mentions)
    if reading.style is Style.OVER_UNDERS and reading.low_pct and reading.pct:
        sweet = (reading.low_pct * 2 + reading.pct) / 3 < _SWEET_SPOT_PCT[1]
        return reading.but(zone=Zone.SWEET_SPOT if sweet else Zone.THRESHOLD)
    if reading.style in _USUAL_ZONES and only_easy:
        return reading.but(zone=_USUAL_ZONES[reading.style])
    if not mentions or (only_easy and reading.repeats):
        on_topic = sentence.all(*_ABOUT_RIDING, Kind.MINUTES, Kind.ZONE, Kind.LEVEL, Kind.WISH)
        return reading.but(doubt=Doubt.NO_ZONE if on_topic else Doubt.OFF_TOPIC)
    if _is_off_topic(sentence, mentions):
        return reading.but(doubt=Doubt.OFF_TOPIC)
    if _offers_a_choice(sentence, reading):
        return reading.but(doubt=Doubt.SEVERAL_ZONES)
    if any(token.kind is Kind.OPENERS for token in mentions):
        return reading.but(zone=Zone.ENDURANCE, openers=True)
    return _among_zones(sentence, reading, mentions)


def _among_zones(sentence: Sentence, reading: Reading, mentions: list[Token]) -> Reading:
    spelt_out = reading.work_minutes or reading.repeats or reading.effort_minutes
    if spelt_out and len(mentions) > 1 and _zone(mentions[-1], reading) is Zone.ENDURANCE:
        length = sentence.before(mentions[-1], (Kind.LINK, Kind.EASY))
        for token in (length, sentence.after(mentions[-1], (Kind.LINK,))):
            if token.amount == reading.minutes and not is_the_whole(sentence, token):
                return reading.but(doubt=Doubt.SEVERAL_LENGTHS)
        mentions = mentions[:-1]  # Spare time is ridden as endurance.
    zone = _only_zone([t for t in mentions if not _is_a_touch(sentence, t, mentions)], reading)
    if zone is None:
        return reading.but(doubt=Doubt.SEVERAL_ZONES)
    touches = (_zone(t, reading) for t in mentions if _is_a_touch(sentence, t, mentions))
    touch = next((other for other in touches if other is not zone and not other.is_easy), None)
    if zone is Zone.ENDURANCE and (spelt_out or reading.every_minutes):
        harder = (reading.pct or 0) > TEMPO_PCT and reading.mode is not Mode.HR
        meant = zone_meant_by(reading.pct or 0, Mode.POWER) if harder else zone
        return reading.but(zone=touch or meant)
    if touch is None:
        return reading.but(zone=zone)
    untimed = dict.fromkeys(("work_minutes", "repeats", "effort_minutes", "rest_minutes"))
    return reading.but(zone=zone, touch=touch, **untimed)


def _only_zone(mentions: list[Token], reading: Reading) -> Zone | None:
    zones = {_zone(token, reading) for token in mentions}
    if mentions[0].kind is Kind.HINT and zones == {Zone.RECOVERY, Zone.ENDURANCE}:
        return Zone.RECOVERY
    if Zone.SWEET_SPOT in zones:  # It straddles zones 3 and 4.
        zones -= {_zone(token, reading) for token in mentions if token.text in ("z3", "z4")}
    return zones.pop() if len(zones) == 1 else None


def _zone_mentions(sentence: Sentence) -> list[Token]:
    """The named zones; failing those, a percentage; failing that, the hints. A wish wins a tie."""
    candidates = [
        token for token in sentence.all(*ZONE_WORDS) if not _describes_a_part(sentence, token)
    ]
    heard = sentence.heard(candidates)
    for kinds in ((Kind.ZONE, Kind.OPENERS), (Kind.PERCENT,), (Kind.HINT,), (Kind.EASY,)):
        if found := [token for token in heard if token.kind in kinds]:
            wished = {token.clause for token in sentence.all(Kind.WISH)}
            return [token for token in found if token.clause in wished] or found
    return []


def _zone(token: Token, reading: Reading) -> Zone:
    if token.kind is Kind.PERCENT:
        return zone_meant_by(token.amount, reading.mode or Mode.POWER)
    if isinstance(token.meaning, Zone):
        return token.meaning
    if token.kind is Kind.HINT:
        minutes = reading.effort_minutes or (reading.work_minutes or 0) / (reading.repeats or 1)
        return next((z for z, most in _FLAT_OUT_MINUTES.items() if minutes <= most), Zone.THRESHOLD)
    long = (reading.minutes or reading.max_minutes or 0) > _LONGEST_EASY_MINUTES
    return Zone.ENDURANCE if long else Zone.RECOVERY


def _describes_a_part(sentence: Sentence, token: Token) -> bool:
    """ "The rest in z2" and "an easy warmup" say nothing of the main set."""
    if token.kind is Kind.PERCENT:
        return token.amount < TEMPO_PCT < (_target(sentence, Kind.PERCENT) or 0)
    if token.kind is not Kind.EASY and token.meaning not in (Zone.RECOVERY, Zone.ENDURANCE):
        return False
    parts = (Kind.BETWEEN, Kind.WARMUP, Kind.COOLDOWN)
    beside = (sentence.before(token).kind, sentence.after(token, ()).kind)
    others = [t for t in sentence.all(*ZONE_WORDS) if t.meaning is not token.meaning]
    return bool(others) and any(kind in parts for kind in beside)


def _is_a_touch(sentence: Sentence, token: Token, mentions: list[Token]) -> bool:
    """The sprints of "endurance with a few sprints"."""
    skipping = (*_BESIDE_A_ZONE, Kind.UNKNOWN, Kind.RIDE)
    return token is not mentions[0] and sentence.before(token, skipping).kind is Kind.WITH


def _offers_a_choice(sentence: Sentence, reading: Reading) -> bool:
    heard = sentence.heard(sentence.all(*ZONE_WORDS))
    return any(
        _zone(first, reading) is not _zone(second, reading)
        and sentence.before(second, _BESIDE_A_ZONE).kind is Kind.OR
        and sentence.before(second, _BESIDE_A_ZONE).text != "/"
        for first, second in pairwise(heard)
    )


def _is_off_topic(sentence: Sentence, mentions: list[Token]) -> bool:
    """ "Easy", "base" and "tempo" are everyday words: a 30-minute easy dinner is not a ride."""
    clause = {token.kind for mention in mentions for token in sentence.clause_of(mention)}
    if Kind.OTHER_SPORT in clause and Kind.RIDE not in clause:
        beside = {
            f(t, (Kind.LINK,)).kind for t in mentions for f in (sentence.before, sentence.after)
        }
        if Kind.OTHER_SPORT in beside or not clause & {Kind.ELSEWHEN, *_ABOUT_RIDING}:
            return True
    if sentence.all(*_ABOUT_RIDING):
        return False
    hinted = mentions[0].kind in (Kind.HINT, Kind.EASY, Kind.PERCENT)
    return Kind.ASKING in clause or (hinted and Kind.UNKNOWN in clause)
