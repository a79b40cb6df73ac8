"""Moves and swaps: which day a session leaves, and which it goes to."""

import datetime as dt
import re

from engine.language.messages.clauses import Clause
from engine.language.messages.days import is_weekday
from engine.language.messages.passage import Passage, sport_in
from engine.language.messages.phrases import framing, gist, moves
from engine.language.messages.requests import Ask, Request
from engine.language.messages.run_ons import core_of
from engine.training.dates import DAY, WEEK, monday_of


def is_move(clause: Clause) -> bool:
    return bool(clause.days and (moves.MOVE.match(clause.core) or moves.SWAPPED.match(clause.core)))


def move_in(passage: Passage, clause: Clause) -> list[Request]:
    if moves.A_DAY_ON.search(clause.text):
        return _by_a_day(passage, clause)
    days, name = passage.single_days(clause), ""
    if not (is_move(clause) or (len(days) == 2 and _has_the_gist(clause))):
        return []
    if moves.INTO_ANOTHER.search(clause.marked):
        return []
    says_swap = moves.SWAPPED.match(clause.core) or moves.ANY_SWAP.search(clause.core)
    is_swap = says_swap and not re.search(r"\b(?:to|al?) D\d", clause.marked)
    if is_swap and len(days) == 1 and not moves.WITH_A_DAY.search(clause.marked):
        return []
    if len(days) == 1 and _names_its_goal(clause):
        name = clause.text if moves.NAMED.search(clause.core) else ""
        days = [*_day_left(passage, clause, days[0], is_named=bool(name)), *days]
    elif len(days) == 2 and not (is_swap or clause.days[0].ends):
        days = _in_order(clause, *days)
    if len(days) != 2 or (days[0] == days[1] and not name):
        return []
    kind, sport = (Ask.SWAP, None) if is_swap else (Ask.MOVE, sport_in(clause.core))
    to = _nearer(passage, clause, *days)
    return [Request(kind=kind, first=days[0], last=days[0], to=to, sport=sport, text=name)]


def _nearer(passage: Passage, clause: Clause, left: dt.date, goal: dt.date) -> dt.date:
    """In a note on a coming Thursday, "Wednesday" is the day before it."""
    earlier, words = goal - WEEK, clause.days[-1]
    is_open = earlier >= max(monday_of(left), passage.occasion.today)
    is_nearer = DAY <= left - earlier < goal - left
    is_bare = is_weekday(words.ends[1] if words.ends else words.found[0])
    return earlier if is_open and is_nearer and is_bare else goal


def _has_the_gist(clause: Clause) -> bool:
    """Two days and a verb that moves, and nothing that makes them news, a query or a range."""
    core = clause.core
    if any(words.search(core) for words in (gist.DENIAL, framing.PAST_TENSE, gist.NO_MOVE)):
        return False
    if framing.SOMEONE_ELSE.search(core) or gist.QUERY.match(core):
        return False
    is_named = moves.A_SESSION.search(core) or clause.days[0].is_possessive
    if moves.ANY_SWAP.search(core):
        return bool(is_named or moves.ONLY_A_SWAP.match(core))
    return bool(
        is_named and all(w.search(clause.marked) for w in (moves.CARRY, moves.ENDS_IN_A_DAY))
    )


def _directions(clause: Clause) -> list[int]:
    """For each of its days: -1 if the session leaves it, 1 if it goes there, 0 if no word says."""
    leads = re.split(r"\bD\d+\b", clause.marked)
    return [
        -1 if words.is_possessive or moves.LEAVES.search(lead) else bool(moves.GOES_TO.search(lead))
        for lead, words in zip(leads, clause.days, strict=False)
    ]


def _in_order(clause: Clause, one: dt.date, other: dt.date) -> list[dt.date]:
    first, second = _directions(clause)
    if first == second and (first or not moves.SHIFT.search(clause.core)):
        return []
    return [one, other] if first <= second else [other, one]


def _names_its_goal(clause: Clause) -> bool:
    """In "do Friday's ride" and "do a ride on Friday", nothing goes to Friday."""
    if moves.PUT.search(clause.core):
        return bool(moves.THAT_ONE.search(clause.core)) and _directions(clause)[0] >= 0
    return bool(moves.TO_A_DAY.search(clause.marked))


def _day_left(passage: Passage, clause: Clause, goal: dt.date, *, is_named: bool) -> list[dt.date]:
    """That of the obstacle. With none, it is today, or the plan finds the session by its name."""
    here, earlier = passage.occasion.days.first, passage.before(clause)
    dated = [one for one in passage.clauses if one.days and one is not clause]
    dated = [one for one in dated if passage.single_days(one) != [goal] and not is_move(one)]
    dated = [one for one in dated if not framing.PAST.search(one.marked)]
    obstacles = [one for one in dated if one in earlier][-1:]
    obstacles = obstacles or [one for one in dated if moves.OBSTACLE.search(one.core)]
    days = [day for one in obstacles for day in passage.single_days(one)]
    if len(days) == 1:
        return days
    return [here] if is_named or not dated else []


def _by_a_day(passage: Passage, clause: Clause) -> list[Request]:
    """As in "push Thursday's ride back a day"."""
    days = passage.single_days(clause)
    if len(days) != 1 or not moves.MOVE.match(core_of(moves.A_DAY_ON.sub("", clause.text))):
        return []
    to = days[0] + (-DAY if moves.EARLIER.search(clause.text) else DAY)
    return [Request(kind=Ask.MOVE, first=days[0], last=days[0], to=to, sport=sport_in(clause.core))]
