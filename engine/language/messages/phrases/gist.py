"""Key words that give the gist of a clause which is no known phrase, and words that forbid it."""

from engine.language.messages.phrases.body import HARM, ILLNESS
from engine.language.messages.phrases.grammar import anywhere, opening
from engine.language.messages.phrases.wishes import INSIDE, OUTSIDE

DENIAL = anywhere(
    "no|not|never|without|zero|less|nothing|nor|free|stopped|hardly|barely|hate|avoid\\w*",
    "(?:do|does|did|is|was|are|were|has|have|had|wo|ca|could|would)nt|sin|ni|nada|nunca|menos|odio",
)
QUERY = opening(
    "is|are|was|do i|does|did|am i|should|shall|what|whats|when|where|which|how|que|cuando|como|es"
)
TOPIC = anywhere(
    "for(?! the last| a few| days| LEN)|about|prevent\\w*|article|book|video|podcast|read|reading",
    "stretch\\w*|exercises?|clinic|physio|appointment|buy|order|rehab|scan|insurance|history|risk",
    "jab|shot|vaccin\\w*|booster|tests?|tablets|medicine|season|hay|dodg(?:ed|ing)|worr\\w+|scared",
    "people|around|surrounded|office|house|gente|rodead[oa]|oficina|casa",
    "para|contra|ejercicios|cita|fisio|comprar|vacun\\w*|miedo|evitar|prevenir|libro|pastillas",
)
"""The complaint is only spoken of."""
OVER = anywhere(
    "better|fine|ok|gone|over (?:the|my|that)|fixed|cured|healed|eas(?:ed|ing)|settl\\w+",
    r"improv\w+|recover\w*|clear\w*|good|great|old|at first|to start|start of|early on|briefly",
    r"mejor\w*|bien|curad[oa]|pasad[oa]|paso|quit\w+|dejado|recuper\w+|al principio|antes",
)
PAIN = anywhere(
    HARM,
    r"hurts|hurting|aches|throbbing|flar\w+|duelen?|dol(?:or|id|ien)\w*|molest\w+|inflamad\w+",
    r"hinchad\w+|tiron|contractur\w+|esguince|lesion\w*",
)
_ITSELF = (
    r"PARTs?(?=$| (?:is|are|has|have|was|feels?|keeps|hurts?|aches?|\w+ing|on|in|at|after|"
    r"from|when|since|during|izquierd[oa]|derech[oa]|\w+ad[oa]s?|al|tras|desde|en|tod[oa])\b)"
)
"""Not the back of "back tyre"."""
MY_PART = anywhere(
    rf"my (?:\w+ )?{_ITSELF}",
    rf"^(?:(?:an?|left|right|both|lower|{HARM}) )+{_ITSELF}|^PARTs? (?:is|has|feels?)",
    rf"^(?:me|tengo|ando|llevo|noto|sigo|estoy)\b.* (?:el|la|los|las|de|del) {_ITSELF}",
)
MY_ILLNESS = anywhere(
    rf"^(?:i|im|ive|woke|got|caught|tengo|estoy|sigo|ando|llevo|menud[oa]|vaya|he \w+[ai]do)\b"
    rf".*\b{ILLNESS}(?=$| (?:llevo|tengo|encima|from|since|off|at|desde|que|de|del)\b)"
)
NO_MOVE = anywhere(
    INSIDE, OUTSIDE, r"LEN|eas(?:y|ier)$|\w+er than|shorter|longer|harder|holiday|away|why|race"
)
"""With these, something other than its day is to change."""
INDOORS, OUTDOORS = anywhere(INSIDE), anywhere(OUTSIDE)
OF_THE_VENUE = anywhere(
    "brok\\w+|new|sell|sold|bought|fix\\w*|setup|calibrat\\w+|cold|hot|wet|icy|dark|windy|freezing",
    r"rain\w*|snow\w*|degrees|nice|lovely|roto|nuevo|estoy|estare|voy a estar|frio|calor|race",
    r"\w{2,}[^e]ed|being|thanks|love|great|good|fun|boring|genial",
    "work\\w*|trabaj\\w+|stuck|(?:sick|tired|bored) of|hart[oa]",
)
"""With these, a clause tells of the trainer or the weather, and asks for neither."""
