r"""Scores the offline reader on a labelled file of messages: `python -m benchmarks.messages FILE`.

A heading says where and when the messages below it were typed: in a calendar `note`, a `wellness`
comment, on a `ride` or a `gym` activity of that day, or by `tell`. Each message is one line: its
text, with \n for a line break, then `=>` and the requests that it makes, parted by `;`, or `none`.
A line that starts with # is ignored.

    [note 2027-01-05]
    only 40 min tomorrow, legs dead => time 2027-01-06 40; tired 2027-01-05
    Physio at 4, 30 min => none
    no riding Thu to Sat => skip 2027-01-07..2027-01-09
    coach, move today's ride to Friday => move 2027-01-05 2027-01-08
    [gym 2027-01-06]
    squat 3x5 80kg, too easy => sets; too_easy

A request is a kind, a day or a range of days, and for `time` the minutes of each day. A day is a
date, or a number of days from the heading's with its sign: +1, -1, +2..+4. Left out, it is the
heading's. The kinds:

    time       so many minutes, more or fewer than usual; for "30 min extra", 30
    skip       no training, or none of one sport
    tired      tired, or asks for an easy day
    ill, sore  give only the first day, unless the message says how long
    away       a trip, with word of the bike or the equipment
    too_easy, too_hard, sets, as_planned    the day is that of the session
    move, swap with two days: from and to
    well, indoors, outdoors, ride (a particular one), why, undo

Those of the last two lines, and more time, count only by `tell` or after "coach" or "microcycle".
Label them `none` anywhere else.

A message is wrong if the reader gives a request, a day or minutes that the label lacks, missed
if it gives too little, and otherwise understood. No training on a day of illness is not a
second request, and a `why` that was not asked changes nothing, so it is a miss. In "move the long
ride to Sunday" the plan knows the first day and the reader cannot, so only the second is scored.
Such moves are counted apart.
"""

import datetime as dt
import re
import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from engine.language.messages.days import DaySpan
from engine.language.messages.passage import LASTS, Occasion
from engine.language.messages.reader import read_message
from engine.language.messages.requests import Ask, Request
from engine.strength.exercises.built_in import built_in_catalogue
from engine.training.dates import DAY, days_between
from engine.training.session import Sport

PLACES = {"note": None, "wellness": None, "tell": None, "ride": Sport.RIDE, "gym": Sport.STRENGTH}
LEAST_UNDERSTOOD = 0.85


class Labelled(NamedTuple):
    text: str
    place: str
    day: dt.date
    expected: tuple[Request, ...]


def load(path):
    messages, heading = [], None
    for number, line in enumerate(Path(path).read_text(encoding="utf-8").splitlines(), 1):
        try:
            if found := re.fullmatch(rf"\[({'|'.join(PLACES)}) +(\S+)\]", line.strip()):
                heading = found[1], dt.date.fromisoformat(found[2])
            elif line.strip() and not line.startswith("#"):
                messages.append(_labelled(line, heading))
        except ValueError as error:
            raise SystemExit(
                f"{path}, line {number}: {error}. See --help for the format."
            ) from None
    return messages


def _labelled(line, heading):
    text, arrow, labels = line.rpartition("=>")
    if not (arrow and heading and labels.strip()):
        raise ValueError("a message needs a heading above it, and `=>` with a label after it")
    labels = [] if labels.strip() == "none" else labels.split(";")
    expected = tuple(_request(label.split(), heading[1]) for label in labels if label.strip())
    return Labelled(text.strip().replace("\\n", "\n"), *heading, expected)


def _request(words, typed_on):
    def day(word):
        return typed_on + int(word) * DAY if word[:1] in "+-" else dt.date.fromisoformat(word)

    kind, *rest = words
    kind, minutes, to = Ask(kind), None, None
    if kind is Ask.TIME:
        if not (rest and rest[-1].isdigit()):
            raise ValueError("`time` ends with its minutes")
        minutes = int(rest.pop())
    if kind in (Ask.MOVE, Ask.SWAP):
        if len(rest) != 2:
            raise ValueError(f"`{kind}` takes two days")
        to = day(rest.pop())
    if len(rest) > 1:
        raise ValueError(f"`{kind}` takes one day, or one range")
    ends = [day(end) for end in rest[0].split("..")] if rest else [typed_on]
    return Request(kind=kind, first=ends[0], last=ends[-1], minutes=minutes, to=to)


def heard(message):
    sport = PLACES[message.place]
    occasion = Occasion(
        DaySpan(message.day, message.day),
        addressed=message.place == "tell",
        trained_on=message.day if sport else None,
        sport=sport,
        is_exercise=lambda name: built_in_catalogue().find(name) is not None,
    )
    return read_message(message.text, occasion).requests


def from_the_plan(message, got):
    """A move by name alone leaves the day that its label gives."""
    left = {one.to: one.first for one in message.expected if one.kind is Ask.MOVE}
    return tuple(
        one.but(first=left.get(one.to, one.first))
        if one.kind is Ask.MOVE and one.text and one.first == message.day
        else one
        for one in got
    )


def verdict(expected, got):
    open_ended = {(one.kind, one.first) for one in expected if one.first == one.last}
    begun = [
        one.but(last=one.first)
        if (one.kind, one.first) in open_ended and one.last - one.first == LASTS.get(one.kind)
        else one
        for one in got
    ]
    wanted, given = _effects(expected), _effects(begun)
    ill = {day for kind, day, _ in _effects([*expected, *got]) if kind is Ask.ILL}
    if any(kind is Ask.ILL for kind, *_ in wanted):
        wanted, given = (
            {one for one in effects if one[0] not in (Ask.SKIP, Ask.TIRED) or one[1] not in ill}
            for effects in (wanted, given)
        )
    if any(kind is not Ask.WHY for kind, *_ in given - wanted):
        return "wrong"
    return "understood" if given == wanted else "missed"


def _effects(requests):
    """Day by day, so that "Sat and Sun" is the same as "the weekend"."""
    effects = set()
    for one in requests:
        if one.to:
            days = sorted([one.first, one.to]) if one.kind is Ask.SWAP else (one.first, one.to)
            effects.add((one.kind, *days))
        else:
            minutes = one.minutes and abs(one.minutes)
            effects |= {(one.kind, day, minutes) for day in days_between(one.first, one.last)}
    return effects


def shown(requests):
    def words(one):
        days = "..".join(dict.fromkeys(map(str, (one.first, one.last))))
        return " ".join(str(part) for part in (one.kind, days, one.to, one.minutes) if part)

    return "; ".join(map(words, requests)) or "none"


def main(path):
    counts = Counter()
    for message in load(path):
        got = from_the_plan(message, read := heard(message))
        result = verdict(message.expected, got)
        counts["by name"] += got != read
        counts[bool(message.expected), result] += 1
        if result != "understood":
            print(f"{result}: [{message.place} {message.day:%a %F}] {message.text!r}")
            print(f"    labelled {shown(message.expected)} | read {shown(got)}")
    by_name = counts.pop("by name", 0)
    ours, others = (sum(n for key, n in counts.items() if key[0] is is_) for is_ in (True, False))
    understood, wrong = counts[True, "understood"], counts[True, "wrong"] + counts[False, "wrong"]
    print(
        f"{ours} for us: {understood} understood ({understood / max(ours, 1):.0%}), "
        f"{counts[True, 'missed']} missed, {counts[True, 'wrong']} wrong\n"
        f"{others} not for us: {counts[False, 'wrong']} wrong\n"
        f"{by_name} moves by name were given their label's first day"
    )
    passed = not wrong and understood >= LEAST_UNDERSTOOD * ours
    print(f"target {LEAST_UNDERSTOOD:.0%} and none wrong: {'pass' if passed else 'miss'}")
    return passed


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] in ("-h", "--help"):
        sys.exit(print(__doc__))
    sys.exit(0 if main(sys.argv[1]) else 1)
