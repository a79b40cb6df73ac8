"""Moving a session to another day, or swapping two."""

import re

from engine.language.messages.phrases.framing import COMMITMENT, WEATHER
from engine.language.messages.phrases.grammar import (
    CANT,
    GYM,
    INSTEAD_OF,
    REASON,
    RIDE,
    SESSION,
    SESSION_WORD,
    WILL,
    any_run,
    anywhere,
    whole,
)

SWAP = anywhere(
    r"swap|swapping|switch|switching|exchange|flip|trade|intercambia\w*|invierte",
    "cambia(?:r|me|s)?(?=.* (?:por|con|y) )",
)
SHIFT = anywhere(
    "move|moving|push|pushing|shift|shifting|postpone|reschedule|bump|bring|pull|delay|change",
    "slide|shuffle|shove|defer|muevo|paso|movemos|pasamos|cambiamos",
    r"(?:mueve|mover|(?:pasa|cambia|aplaza|retrasa|adelanta|traslada|atrasa)r?)"
    "(?:s|me)?(?:l[oa]s?)?",
)
PUT = anywhere(
    "put|do|doing|stick|have(?= the| my)|pon(?:er|me)?(?:l[oa]s?)?|hacer(?:l[oa]s?)?|hago|hare",
    "dejo|dejamos|deja(?:r|me)?(?:l[oa]s?)?",
)
"""It moves a session only when it is plain which one."""
THAT_ONE = anywhere(r"it|that|them|the|my|lo|la|las|mi|\w+l[oa]s?|el (?!D\d)\w+")
THE_LONG_ONE = anywhere("long|big|larg[oa]|tirada")
THE_HARD_ONE = anywhere("intervals?|hard|key|series|intervalos|dur[oa]")
THE_EASY_ONE = anywhere("easy")
NAMED = anywhere(
    *(names.pattern for names in (GYM, RIDE, THE_LONG_ONE, THE_HARD_ONE, THE_EASY_ONE)), "recovery"
)
_WHAT = any_run("it|them|one|things|stuff|me|day|off|LEN|back|forward|over|al?", SESSION_WORD)
_WHERE = any_run("back|forward|over|to|until|al?|para|not|y no", INSTEAD_OF)
MOVE = whole(
    rf"{WILL}(?:{INSTEAD_OF} )?{WILL}{_WHAT}{_WHERE}(?:{SHIFT.pattern}|{PUT.pattern})(?: |$)"
    rf"{_WHAT}{_WHERE}{_WHAT}",
    rf"{WILL}(?:{SESSION}|ride|lift|train|make it) (?:to|al?|not|{INSTEAD_OF})",
    rf"{INSTEAD_OF} (?:for|para) {SESSION}",
    rf"(?:can |could )?(?:it|that|{SESSION}) (?:go|be|happen|be moved|move|wait)"
    rf"(?: to| until| {INSTEAD_OF})?",
    tail=REASON,
)
SWAPPED = whole(
    rf"{WILL}(?:{SWAP.pattern}|cambia(?:r|me|s|mos)?)(?: |$)"
    + any_run(SESSION_WORD, "it|and|with|for|to|days?|over|round|y|por|con|los dias|ones?|orden"),
    "(?:can|could) (?:with )?(?:swap|trade|switch|change) (?:places|over|days)",
    tail=REASON,
)
HINT = anywhere(SHIFT.pattern, SWAP.pattern, r"instead|do (?:it|that)|it go|l[oa] ha\w+|hacerl[oa]")
TO_A_DAY = anywhere(r"(?:to|until|al?|para|with|for|por|con|on) D\d+")
WITH_A_DAY = anywhere(r"(?:with|for|por|con) (?:el |lo )?(?:del? )?D\d+")
GOES_TO = re.compile(r"\b(?:to|onto|into|al?|para) $")
LEAVES = re.compile(rf"\b(?:from|of|off|del?|not|no|{INSTEAD_OF})(?: on)? $")
OBSTACLE = anywhere(CANT, "no|out|away|sin|imposible|fuera", COMMITMENT.pattern, WEATHER.pattern)
A_DAY_ON = re.compile(
    r" (?:(?:back|forward) )?(?:by )?(?:a|one|1) day(?: later| earlier)?$| un dia$"
)
EARLIER = anywhere(r"forward|earlier|adelanta\w*")
