"""The last resort for a clause: its key words, if nothing in it could turn their meaning."""

from engine.language.body import areas_named, with_parts_marked
from engine.language.messages.clauses import Clause
from engine.language.messages.passage import Passage
from engine.language.messages.phrases import body, framing, gist
from engine.language.messages.reports import is_of_the_athlete
from engine.language.messages.requests import Ask, Request


def gist_in(passage: Passage, clause: Clause) -> list[Request]:
    marked = with_parts_marked(" ".join(framing.MILD.sub("", clause.core).split()))
    if gist.DENIAL.search(marked) or gist.QUERY.match(marked) or passage.is_recalled(clause):
        return []
    if any(framing.SOMEONE_ELSE.search(one.core) for one in (*passage.before(clause), clause)):
        return []
    return _complaint(passage, clause, marked) or _venue(passage, clause)


def _complaint(passage: Passage, clause: Clause, marked: str) -> list[Request]:
    if (
        gist.TOPIC.search(marked)
        or gist.OVER.search(passage.plain)
        or body.HARMLESS.search(clause.core)
    ):
        return []
    if not is_of_the_athlete(passage, clause, marked):
        return []
    if framing.PAST_TENSE.search(marked) and not framing.STILL.search(passage.plain):
        return []
    areas = tuple(areas_named(clause.core))
    if len(areas) == 1 and gist.PAIN.search(marked) and gist.MY_PART.search(marked):
        return passage.from_now(Ask.SORE, clause, areas=areas)
    return passage.from_now(Ask.ILL, clause) if gist.MY_ILLNESS.search(marked) else []


def _venue(passage: Passage, clause: Clause) -> list[Request]:
    core = clause.core
    indoors, outdoors = gist.INDOORS.search(core), gist.OUTDOORS.search(core)
    is_a_remark = gist.OF_THE_VENUE.search(core) or framing.PAST_TENSE.search(core)
    is_dated = any(one.days for one in passage.clauses)
    if not (passage.addressed and is_dated) or is_a_remark or bool(indoors) == bool(outdoors):
        return []
    return passage.on_days(Ask.INDOORS if indoors else Ask.OUTDOORS, clause)
