"""What is asked of us outright: a move, a venue, a ride, a reason, an undo."""

import re

from engine.language.messages.phrases.grammar import (
    CANT,
    INSTEAD_OF,
    REASON,
    SELF,
    SESSION,
    SESSION_WORD,
    THE,
    WILL,
    amid,
    any_run,
    anywhere,
    either,
    opening,
    whole,
)
from engine.language.messages.phrases.moves import SHIFT, SWAP

_RIDING = WILL + any_run(
    "ride|riding|train|training|do|doing|go|going|stay|staying|stuck|make|move|put|switch|take",
    "change|get|head|heading|set|keep|use|using|it|its|is|be|will|to|has to|needs to|an?|want",
    "one|plan|for|on|me|back|have|rather|id|prefer|like|hacemos|sera en|quiero|entreno",
    "salgo|salir|saldre|ruedo|rodar|rodare|entrenar|hago|hare|hacer(?:l[oa])?|tiro de|toca|lo|la",
    "(?:pon|pasa|cambia|haz)(?:me)?(?:l[oa])?|al|sera|mejor|voy",
    SESSION_WORD,
)
_THAT_DAY = (
    rf"(?: {SESSION}| one| version| only| day| it is)?"
    rf"(?: (?:instead of|not|rather than|en vez del?) .*)?{REASON}"
)
INSIDE = either(
    "indoors?|inside|(?:on )?(?:the )?(?:turbo(?: trainer)?|trainer|rollers|zwift|kickr)",
    "(?:en )?(?:el )?(?:rodillo|rulo|zwift)|en (?:casa|interior)|dentro",
)
OUTSIDE = either(
    "outdoors?|outside|(?:out )?on the road|(?:por )?a?fuera|al aire libre",
    "(?:(?:en|a|por) )?(?:la )?(?:carretera|calle|exterior)",
)
INDOORS = whole(rf"{_RIDING}{INSIDE}|{CANT} (?:ride|go|get) (?:outside|outdoors)", tail=_THAT_DAY)
OUTDOORS = whole(rf"{_RIDING}{OUTSIDE}", tail=_THAT_DAY)
_KIND = THE + either(
    r"hill (?:reps|repeats)|zon[ea] \d|z\d|\d\d/\d\ds?|coffee|group|club|gravel|steady|some",
    r"cadence|low|high|drills|efforts|openers|anaerobic|suave|regenerativo|recuperacion|\d+ ?x\w*",
)
WANTS_A_RIDE = opening(
    rf"{SELF}(?:give me|want|would like|id (?:like|love|rather|prefer)|fancy|need|feel like|"
    r"(?:can|could) i (?:have|do|get)|make|add|put|plan|schedule|set|do|build|(?:how|what) about|"
    r"(?:in the mood|up|looking|keen) for|keen to|throw in|stick|slot in|chuck in|turn|switch|"
    r"can(?= be)|try|get me|sort me|tengo ganas de|que tal|sustituye|vamos con|quiero probar|"
    r"any chance|replace|change|swap|dame|ponme|pon|quiero|quisiera|hazme|prefiero|preparame|mete|"
    r"meteme|programame|necesito|me (?:apetecen?|gustaria|pones|das|vendria bien)|"
    r"puedo hacer|poner|anade|programa|cambia)",
    r"(?:(?:an?|some|una?) )?(?:LEN|\d+ ?x\w*)",
    rf"(?:{SESSION}|{_KIND})(?> (?:{SESSION}|{_KIND})\b){{0,6}}"
    rf"(?: (?:for |de |of )?LEN)?(?: {INSTEAD_OF} .*| would be (?:great|nice|good))?$",
)
A_DOSE = anywhere(r"less|fewer|menos|(?:add|anade) .* (?:to|al?) (?:D\d+|the|my|la)")
"""More or less of something in a ride, which is not a ride of its own."""
IN_ITS_PLACE = re.compile(
    r"^.*?\b(?:swap|replace|change|switch|turn|cambia\w*|sustituye) .*?\b(?:for|with|to|into|por) "
)
"""What comes before the ride that is wanted, and names the one that is not."""
PLAINER = {
    r"hill (?:reps|repeats|intervals)|(?:series|repeticiones) en (?:cuesta|subida)": "vo2max",
    r"climbing(?: intervals| work)?|subidas": "threshold",
    r"(?:group|club|gravel|social|steady) (?:ride|run)|salida (?:en grupo|con la grupeta)": (
        "endurance"
    ),
    r"cadence (?:drills|work(?:out)?|session)": "endurance, high cadence",
}
"""Rides that are named by where or with whom, and the zone that a coach takes them for."""
ORDER = opening(
    SHIFT.pattern, SWAP.pattern, "make|put|add|give me|skip|cancel|pon(?:me)?|dame|quita"
)
WHY = opening(
    "any reason|why|whys|how come|explain|whats the (?:point|reason|purpose|idea|thinking)",
    r"what (?:is|was) the (?:point|reason|purpose)|(?:tell me|dont (?:get|understand)) why",
    rf"whats? (?:is )?(?:{SESSION} )?for$|por ?que|para que|explica(?:me)?|a que viene",
    "(?:me explicas|no entiendo|dime|quiero saber) por ?que|a que se debe|que sentido|"
    "cual es el (?:motivo|objetivo)",
    "(?:.* )?(?:(?:meant|supposed) to (?:do|achieve)|reason(?:ing)? (?:for|behind))",
)
_WHAT_WAS_SAID = either(
    "that|it|this|the|my|your|last|previous|earlier|changes?|message|msg|request|note|one|thing",
    "move|swap|what|whatever|i|you|just|said|told|sent|asked|for|did|made|bit|eso|el|la|lo|mi|al?",
    "que|te|he|has|acab[oa]s?|del?|hacer|hecho|hiciste|dije|dicho|decir|pedido|ultim[oa]|cambio",
    "anterior|mensaje|antes|peticion",
)
UNDO = whole(
    amid(r"undo|revert|reverse|roll back|deshaz(?:lo)?|deshacer|revierte|revertir", _WHAT_WAS_SAID),
    amid(
        "cancel|scratch|scrap|forget|ignore|disregard|delete|remove|take back|"
        "olvida(?:te)?|anula|cancela|ignora|borra|retira|elimina|no hagas caso",
        _WHAT_WAS_SAID,
        needs="that|last|previous|said|told|sent|message|eso|anterior|ultim[oa]|antes|dije|dicho|mensaje",
    ),
    "never ?mind",
    r"(?:restore|back to) (?:the )?(?:original|previous|old)(?: plan| one)?|retiro lo dicho",
    r"(?:i )?didnt mean (?:that|it|to(?: do that| send that)?)|no queria (?:eso|decir eso)",
    r"(?:put|change|switch|move|set|swap) (?:it|that|everything|things) back"
    r"(?: (?:how|as|the|to how) .*)?",
    r"go back to (?:the original|how it was|the old)(?: plan| before)?",
    "(?:i )?take (?:it|that) back",
    r"olvidalo|(?:dejalo|vuelve a dejarlo|ponlo) como (?:estaba|antes)|vuelve atras",
)
