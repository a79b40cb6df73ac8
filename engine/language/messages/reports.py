"""What athletes tell of their time, their body and the session that they did."""

from engine.athlete.vocabulary import BodyArea
from engine.language.body import areas_named, with_parts_marked
from engine.language.messages.clauses import Clause
from engine.language.messages.days import DaySpan
from engine.language.messages.moves import is_move
from engine.language.messages.passage import Passage, sport_in
from engine.language.messages.phrases import body, framing, moves, time, trips, verdicts
from engine.language.messages.requests import Ask, Request
from engine.language.messages.run_ons import is_phrase

_MINUTES = range(10, 12 * 60 + 1)
_SHORT_DAY_MINUTES = 45  # for "short of time", with no figure. Ours.


def time_in(passage: Passage, clause: Clause) -> list[Request]:
    earlier = (one.core for one in passage.before(clause))
    theirs = any(framing.ANOTHER_RIDER.match(one) or framing.CHORE.match(one) for one in earlier)
    if passage.is_recalled(clause) or (theirs and not framing.FIRST_PERSON.search(clause.core)):
        return []
    if len(clause.minutes) == 1 and clause.minutes[0] in _MINUTES:
        return _minutes_in(passage, clause, clause.minutes[0])
    if passage.addressed and time.SHORT_OF_TIME.match(clause.core):
        told = any(other.minutes for other in passage.clauses)
        short = {"minutes": _SHORT_DAY_MINUTES, "at_most": True}
        return [] if told else passage.on_days(Ask.TIME, clause, **short)
    return _no_time_in(passage, clause)


def _minutes_in(passage: Passage, clause: Clause, minutes: int) -> list[Request]:
    core, others = clause.core, [one for one in passage.clauses if one is not clause]
    is_plain = (passage.addressed or clause.days or not others) or any(
        body_in(passage, one)
        or (one.days and not one.core)
        or framing.BUSY.search(one.core)
        or time.SHORT_OF_TIME.match(one.core)
        for one in others
    )
    is_bare = core.startswith("LEN") and not core.endswith(("have", "do", "got"))
    is_booked = any(framing.APPOINTMENT.fullmatch(one.core) for one in passage.before(clause))
    is_taken = not is_booked and any(o.days and framing.COMMITMENT.search(o.core) for o in others)
    is_less = time.LESS_TIME.match(core) and (is_plain or is_taken or not is_bare)
    for phrase, sign in ((time.MORE_TIME, 1), (time.FEWER_MINUTES, -1)):
        if passage.addressed and phrase.match(core):
            return passage.on_days(Ask.TIME, clause, minutes=sign * minutes, extra=True)
    if is_less or (is_plain and not is_booked and time.BARE_LESS_TIME.match(core)):
        return passage.on_days(Ask.TIME, clause, minutes=minutes, at_most=True)
    if (is_plain and time.TIME.match(core)) or _asks_for_minutes(passage, clause):
        return passage.on_days(Ask.TIME, clause, minutes=minutes)
    return []


def _no_time_in(passage: Passage, clause: Clause) -> list[Request]:
    core = clause.core
    is_unwell = not clause.days and any(body_in(passage, one) for one in passage.before(clause))
    if not (
        time.NO_TIME.match(core)
        or ((passage.addressed or clause.days or is_unwell) and time.BARE_NO_TIME.match(core))
        or (clause.days and clause is passage.clauses[0] and _is_only_excused(passage))
        or (passage.addressed and clause.days and time.ASKED_NO_TIME.match(core))
    ):
        return []
    if passage.addressed and any(
        _may_move(one) and _is_the_same_session(clause, one)
        for one in passage.clauses
        if one is not clause
    ):
        return []  # the move says what becomes of it
    is_theirs = any(trips.ANOTHERS_STAY.match(one.core) for one in passage.before(clause))
    if trips.NO_BIKE.match(core) and (is_theirs or trips.ANOTHERS_TRIP.search(passage.plain)):
        return []
    if framing.OTHER_SPORT.search(passage.plain) and time.NO_TRAINING.match(core):
        return []  # it may be theirs that is off
    if time.MORNING.search(passage.plain) and time.LATER.search(passage.plain):
        return []  # only a part of the day is taken
    if time.NO_HARD_WORK.search(core):
        return passage.on_days(Ask.TIRED, clause)
    return passage.on_days(Ask.SKIP, clause, sport=sport_in(core))


def _is_only_excused(passage: Passage) -> bool:
    """As in "can't do Saturday, at a wedding", with nobody to tell and nothing to book again."""
    first, *rest = passage.clauses
    is_an_errand = any(framing.CHORE.match(one.core) or one.days for one in rest)
    return bool(time.CANT_DO.match(first.core)) and not is_an_errand


def _may_move(clause: Clause) -> bool:
    """Also in words that cannot be read, where to skip the session would be a guess."""
    is_unread = clause.days and not is_phrase(clause.marked)
    return is_move(clause) or bool(is_unread and moves.HINT.search(clause.text))


def _is_the_same_session(skip: Clause, move: Clause) -> bool:
    """A move that names two other days, or a session of its own, is a second request."""
    if is_move(move) and moves.NAMED.search(move.core) and len(move.days) == 1:
        is_of_a_day = time.NO_TIME.match(skip.core) and not moves.THAT_SESSION.search(skip.core)
        if is_of_a_day and not move.days[0].ends:
            return False
    named = {words.found[0] for words in move.days} | set(move.days[0].ends or ())
    is_whole = len(move.days) > 1 or move.days[0].ends
    return not is_whole or any(w.found[0] in one for w in skip.days for one in named)


def _asks_for_minutes(passage: Passage, clause: Clause) -> bool:
    """A bare length is an appointment's, unless its day or the rest of the message says not."""
    others = [other.core for other in passage.clauses if other is not clause]
    is_explained = any(map(time.SHORT_OF_TIME.match, others)) or bool(
        clause.days and any(time.LESS_TIME.match(o) or time.THAT_IS_ALL.match(o) for o in others)
    )
    if clause.days and time.DAILY.search(clause.text):
        is_explained = is_explained or any(map(framing.BUSY.search, others))
    known = clause.days or all(
        not o or time.SHORT_OF_TIME.match(o) or time.OF_TIME.search(o) for o in others
    )
    return bool(
        (is_explained or (passage.addressed and known)) and time.ASKED_TIME.match(clause.core)
    )


def body_in(passage: Passage, clause: Clause) -> list[Request]:
    core = " ".join(framing.MILD.sub("", clause.core).split())
    marked, areas = with_parts_marked(core), tuple(sorted(areas_named(core)))
    if not is_of_the_athlete(passage, clause, marked):
        return []
    on_activity = passage.occasion.trained_on
    if body.WELL.match(marked) or body.WELL.match(core):
        is_partly = framing.STILL.search(passage.plain) or framing.MILD.search(clause.core)
        is_civility = body.CIVILITY.match(clause.text) and not body.WAS_ILL.search(passage.plain)
        return [] if is_partly or is_civility else passage.from_now(Ask.WELL, clause, areas=areas)
    is_ill = body.ILL.match(core) or (body.SYMPTOM.match(core) and _has_symptoms(passage))
    if is_ill and not body.HARMLESS.search(core):
        is_news = not (
            passage.is_recalled(clause) or (on_activity and body.OF_THE_RIDE.match(core))
        )
        return passage.from_now(Ask.ILL, clause) if is_news else []
    if framing.MILD.search(clause.core) and not passage.addressed and not areas:
        return []
    is_over = "PART was " in marked and not on_activity
    is_hurt = areas and not (is_over or body.HARMLESS.search(core))
    if is_hurt and (body.SORE.match(marked) or body.SORE.match(core)):
        return passage.from_now(Ask.SORE, clause, areas=_first_named(core, areas))
    if body.TIRED.match(core):
        is_now = passage.addressed or framing.NOW.search(clause.text) or not _is_a_story(passage)
        return passage.from_now(Ask.TIRED, clause) if is_now or not on_activity else []
    is_of_a_day = clause.days or " " in core
    is_asked = passage.addressed or (is_of_a_day and framing.PLEA.search(passage.plain))
    wants_ease = is_asked and body.EASIER.match(core)
    return passage.on_days(Ask.TIRED, clause) if wants_ease else []


def _is_a_story(passage: Passage) -> bool:
    """It tells how the session went, in which "legs dead" is no news of the present."""
    words = (framing.PAST_TENSE, body.EN_ROUTE)
    is_told = any(one.search(passage.plain) for one in words)
    return is_told or any(clause.minutes for clause in passage.clauses)


def _has_symptoms(passage: Passage) -> bool:
    """One may be dust or a late night. Two are an illness, though not just after an effort."""
    told = (one.core for one in passage.clauses if body.SYMPTOM.match(one.core))
    signs = {sign for core in told for sign in body.SIGNS.findall(core)}
    return len(signs) > 1 and not (passage.occasion.trained_on or body.NO_BUG.search(passage.plain))


def is_of_the_athlete(passage: Passage, clause: Clause, marked: str) -> bool:
    """Words with no subject may belong to a person, a thing or an appointment before them."""
    if framing.MYSELF.match(marked) or body.LEGS.search(marked) or body.EASIER.match(marked):
        return True
    if body.TIRED.match(marked) and body.BAD_NIGHT.search(passage.plain):
        return True
    earlier = passage.before(clause)
    if any(framing.SOMEONE_ELSE.search(one.core) for one in earlier):
        return False
    asides = [one for one in earlier if one.core and not is_phrase(one.marked)]
    if passage.addressed or not asides:
        return True
    is_named = asides[0] is earlier[-1] and framing.A_NAME.match(asides[0].text)
    is_booked = framing.APPOINTMENT.match(asides[-1].core) and body.COMPLAINT.match(marked)
    is_theirs = is_named and not (asides[0].days or passage.occasion.trained_on)
    is_a_thing = body.SAID_OF_THINGS.match(marked) and not (
        passage.occasion.trained_on and framing.NOW.search(clause.text)
    )
    return not (is_theirs or is_booked or is_a_thing)


def _first_named(core: str, areas: tuple[BodyArea, ...]) -> tuple[BodyArea, ...]:
    """In "knee hurts after back squats", the back is well."""
    words = core.split()
    starts = (areas_named(" ".join(words[: end + 1])) for end in range(len(words)))
    return tuple(sorted(next(filter(None, starts), areas)))


def verdict_in(passage: Passage, clause: Clause) -> list[Request]:
    core = " ".join(framing.MILD.sub("", clause.core).split())
    kinds = {
        Ask.TOO_EASY: verdicts.TOO_EASY,
        Ask.TOO_HARD: verdicts.TOO_HARD,
        Ask.AS_PLANNED: verdicts.AS_PLANNED,
    }
    kind = next((kind for kind, phrase in kinds.items() if phrase.match(core)), None)
    if passage.occasion.trained_on and verdicts.VERY_EASY.match(clause.text):
        kind = Ask.TOO_EASY
    sport = passage.occasion.sport or sport_in(core)
    is_of_training = (
        passage.addressed or passage.occasion.trained_on or sport or clause is passage.clauses[0]
    )
    if kind is None or not is_of_training:
        return []
    is_hinted = kind is not Ask.AS_PLANNED and not verdicts.OUTRIGHT.search(core)
    if is_hinted and verdicts.MISHAP.search(passage.plain):
        return []
    day = passage.occasion.trained_on or passage.occasion.days.first
    spans = passage.spans(clause, "back") if clause.days else [DaySpan(day, day)]
    return [Request(kind=kind, first=s.first, last=s.first, sport=sport) for s in spans]
