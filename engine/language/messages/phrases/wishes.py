"""What is asked of us outright: a move, a venue, a ride, a reason, an undo."""

import re

from engine.language.messages.phrases.grammar import (
    CANT,
    REASON,
    SELF,
    SESSION,
    SESSION_WORD,
    WILL,
    any_run,
    anywhere,
    either,
    opening,
    whole,
)

SWAP = anywhere(
    r"swap|swapping|switch|exchange|flip|trade|intercambia\w*",
    "cambia(?:r|me|s)?(?=.* (?:por|con|y) )",
)
_WHAT = any_run("it|one|things|me", SESSION_WORD)
_SHIFT = either(
    "move|moving|push|shift|postpone|reschedule|bump|bring|pull|delay|change",
    r"(?:mueve|mover|pasa|pasar|cambia|cambiar|aplaza|aplazar|retrasa|retrasar|adelanta|adelantar)"
    "(?:s|me)?(?:l[oa]s?)?|muevo|paso|movemos|pasamos",
)
PUT = anywhere("put|do|doing|pon(?:me)?(?:l[oa])?|hacer(?:l[oa])?|hago|hare|dejo|deja(?:l[oa])?")
"""It moves a session only when it is plain which one."""
THAT_ONE = anywhere(r"it|that|the|my|lo|la|las|mi|\w+l[oa]|el (?!D\d)\w+")
MOVE = whole(
    rf"{WILL}{_WHAT}(?:{_SHIFT}|{PUT.pattern})(?: |$){_WHAT}"
    + any_run("back|forward|over|to|until|al?|para|instead of|en (?:vez|lugar)|not"),
    rf"{WILL}{SESSION} (?:to|al?|instead of|en (?:vez|lugar))",
    tail=REASON,
)
TO_A_DAY = anywhere(r"(?:to|until|al?|para|with|for|por|con|on) D\d+")
A_DAY_ON = re.compile(
    r" (?:(?:back|forward) )?(?:by )?(?:a|one|1) day(?: later| earlier)?$| un dia$"
)
EARLIER = anywhere(r"forward|earlier|adelanta\w*")
SWAPPED = whole(
    rf"{WILL}(?:{SWAP.pattern}|cambia(?:r|me|s)?)(?: |$)"
    + any_run(
        SESSION_WORD, "it|and|with|for|to|days|over|round|y|por|con|el|la|lo|los dias|de|ones?"
    ),
)
_RIDING = WILL + any_run(
    "ride|riding|train|training|do|doing|go|going|stay|staying|stuck|make|move|put|switch|take",
    "change|get|head|heading|set|keep|use|using|it|its|is|be|will|to|has to|needs to|an?|want",
    "salgo|salir|saldre|ruedo|rodar|rodare|entrenar|hago|hare|hacer(?:l[oa])?|tiro de|toca|lo|la",
    "(?:pon|pasa|cambia|haz)(?:me)?(?:l[oa])?|al|sera|mejor|voy",
    SESSION_WORD,
)
_THAT_DAY = (
    rf"(?: {SESSION}| one| version| only| day| it is)?"
    rf"(?: (?:instead of|not|rather than|en vez del?) .*)?{REASON}"
)
_INSIDE = either(
    "indoors?|inside|(?:on )?(?:the )?(?:turbo(?: trainer)?|trainer|rollers|zwift|kickr)",
    "(?:en )?(?:el )?(?:rodillo|rulo|zwift)|en (?:casa|interior)|dentro",
)
_OUTSIDE = either(
    "outdoors?|outside|(?:out )?on the road|(?:por )?a?fuera|al aire libre",
    "(?:(?:en|a|por) )?(?:la )?(?:carretera|calle|exterior)",
)
INDOORS = whole(rf"{_RIDING}{_INSIDE}|{CANT} (?:ride|go|get) (?:outside|outdoors)", tail=_THAT_DAY)
OUTDOORS = whole(rf"{_RIDING}{_OUTSIDE}", tail=_THAT_DAY)
WANTS_A_RIDE = opening(
    rf"{SELF}(?:give me|want|would like|id (?:like|love|rather|prefer)|fancy|need|feel like|"
    r"(?:can|could) i (?:have|do|get)|make|add|put|plan|schedule|set|do|build|(?:how|what) about|"
    r"any chance|replace|change|swap|dame|ponme|pon|quiero|quisiera|hazme|prefiero|preparame|mete|"
    r"meteme|me (?:apetecen?|gustaria|pones|das)|puedo hacer|poner|anade|programa|cambia)",
    r"(?:(?:an?|some|una?) )?(?:LEN|\d+ ?x\w*)",
    rf"(?:{SESSION}|over[ -]unders?|hill (?:reps|repeats)|zon[ea] \d)(?: (?:for )?LEN)?$",
)
ORDER = opening(_SHIFT, SWAP.pattern, "make|put|add|give me|skip|cancel|pon(?:me)?|dame|quita")
WHY = opening(
    "why|whys|how come|explain|whats the (?:point|reason|purpose|idea|thinking)",
    r"what is the (?:point|reason|purpose)|(?:tell me|dont (?:get|understand)) why",
    rf"whats? (?:is )?(?:{SESSION} )?for$|por ?que|para que|explica(?:me)?|a que viene",
    "(?:me explicas|no entiendo) por ?que",
)
UNDO = whole(
    r"(?:undo|revert|reverse|roll back|deshaz(?:lo)?|deshacer|revierte|revertir)(?: |$)"
    + any_run(
        "that|it|this|the|my|your|last|previous|changes?|message|one|thing|move|swap|what i said",
        "eso|el|lo que (?:acabas de hacer|has hecho|hiciste)|lo|ultimo|cambio|anterior|mensaje",
        "de antes|what you (?:just )?did",
    ),
    r"(?:cancel|scratch|scrap|forget|ignore|disregard|take back) "
    r"(?:that|(?:my|the|that) (?:last|previous)(?: \w+)?|what i (?:just )?said)|never ?mind",
    r"(?:put|change|switch|move) (?:it|that|everything|things) back"
    r"(?: (?:how|as|the|to how) .*)?",
    r"go back to (?:the original|how it was|the old)(?: plan| before)?|i take (?:it|that) back",
    r"(?:olvida|anula|cancela|ignora) (?:eso|lo (?:anterior|ultimo|de antes|que (?:te )?dije)|"
    r"el ultimo \w+)|olvidalo|(?:dejalo|vuelve a dejarlo|ponlo) como (?:estaba|antes)|vuelve atras",
)
