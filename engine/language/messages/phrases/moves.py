"""Moving a session to another day, or swapping two."""

import re

from engine.language.messages.phrases.framing import COMMITMENT, WEATHER
from engine.language.messages.phrases.grammar import (
    AHEAD,
    CANT,
    GYM,
    INSTEAD_OF,
    REASON,
    RIDE,
    SESSION,
    SESSION_WORD,
    WILL,
    amid,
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
    "slide|shunt|shuffle|shove|defer|muevo|paso|movemos|pasamos|cambiamos",
    r"(?:mueve|mover|(?:pasa|cambia|aplaza|retrasa|adelanta|traslada|atrasa)r?)"
    "(?:s|me)?(?:l[oa]s?)?",
)
PUT = anywhere(
    "put|do|doing|stick|have(?= the| my)|pon(?:er|me)?(?:l[oa]s?)?|hacer(?:l[oa]s?)?|hago|hare",
    "dejo|dejamos|deja(?:r|me)?(?:l[oa]s?)?",
)
"""It moves a session only when it is plain which one."""
THAT_ONE = anywhere(r"it|that|them|the|my|lo|la|las|mi|\w+l[oa]s?|el (?!D\d)\w+")
THAT_SESSION = anywhere("the|my|el|la|mi")
THE_LONG_ONE = anywhere("long|big|larg[oa]|tirada")
THE_HARD_ONE = anywhere("intervals?|hard|key|series|intervalos|dur[oa]")
THE_EASY_ONE = anywhere("easy")
NAMED = anywhere(
    *(names.pattern for names in (GYM, RIDE, THE_LONG_ONE, THE_HARD_ONE, THE_EASY_ONE)), "recovery"
)
A_SESSION = anywhere(NAMED.pattern, "sessions?|workouts?|training|entrenos?|entrenamientos?|sesion")
_WHAT = any_run(
    "it|them|one|things|stuff|me|day|off|LEN|back|forward|over|al?|up|out|across|along|onto",
    "everything|whatever|whats|what|is|i|have|got|que|tengo|toca|hay|todo",
    SESSION_WORD,
)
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
    + any_run(
        SESSION_WORD,
        "it|and|with|for|to|days?|over|round|y|por|con|los dias|ones?|orden|places|plans?|two",
    ),
    "(?:can|could) (?:with )?(?:swap|trade|switch|change) (?:places|over|days)",
    tail=REASON,
)
ANY_SWAP = anywhere(SWAP.pattern, "swapped|switched|flipped|(?:the )?other way a?round|al reves")
INTO_ANOTHER = anywhere(rf"D\d+ (?:to|into) {SESSION}$")
"""It is to change its kind, and not its day."""
ENDS_IN_A_DAY = anywhere(r"D\d+(?: instead)?$")
ONLY_A_SWAP = whole(
    amid(ANY_SWAP.pattern, AHEAD, "with|and|y|por|days|round|over|want|need|like|id")
)
CARRY = anywhere(
    SHIFT.pattern, r"moved|pushed|shifted|lleva(?:te|me|r)?|manda|(?:go|be) (?:to|on) D\d+"
)
"""Among any other words, it moves a session that is named along with both of its days."""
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
