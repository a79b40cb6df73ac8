"""How a session went: too easy, too hard, or as planned."""

from engine.language.messages.phrases.grammar import (
    SELF,
    SESSION,
    SESSION_WORD,
    THE,
    amid,
    any_run,
    anywhere,
    either,
    whole,
)

_EFFORTS = (
    rf"{THE}(?:(?:last|final|first|second|third|fourth|\d(?:st|nd|rd|th)|ultim[oa]s?) )?"
    r"(?:(?:\d|two|few|dos) )?(?:two|intervals?|reps?|sets?|efforts?|blocks?|ones?|power|"
    r"watts|targets?|weights?|loads?|numbers|series?|intervalos?|bloques?|vatios|pesos?|cargas?)"
)
_LIFTS = "(?:squats?|deadlifts?|bench|rdls?|press|rows?|lunges|sentadillas?|peso muerto|banca)"
_IT = any_run(
    "that|this|it|its|thats|those|these|eso|esto|i found|found|everything|all|todo",
    f"{_EFFORTS}|{SESSION_WORD}s?|{_LIFTS}",
    r"whole|thing|lot|of|both|one|main|top|work|working|prescribed|miles|a lot|\d+s?|\d+x\d+|LEN",
    "vo2s|ftp|pace|erg|se|me|han?|hecho|hizo|hicieron|parecido|parecio|result(?:ad)?o",
    "was|were|is|are|felt|feels|seemed|just|fue|fueron|es|eran?|sido|estado|estuvo|estaba",
)
_FOR_ME = (
    r"(?: (?:(?:after|from|with|given|considering|even|by|throughout|at|tras|con|"
    r"desde) (?!.* for ).*|"
    r"para (?:mi|lo que) .*|for (?:where|what|how|my|a|an|this|these) .*|"
    r"all (?:round|over|through)|"
    r"for(?: me)?|para mi|to finish|to hold|to complete|this time|"
    rf"(?:on|in|for|en) (?:{_EFFORTS}|{SESSION}|{THE}{_LIFTS}|everything|every \w+)|"
    rf"th(?:at|is) one|{_EFFORTS}|for the legs|(?:for )?{SESSION}))?"
)
TOO_EASY = whole(
    rf"{_IT}(?:too (?:easy|light|low|gentle|soft|comfortable)|"
    r"not (?:hard|heavy|challenging) enough|"
    r"demasiado (?:facil(?:es)?|sencill[oa]s?|suaves?|liger[oa]s?|floj[oa]s?)|facilisim[oa]|"
    r"(?:chupad|tirad)[oa]|"
    r"se (?:me )?(?:han? quedado|quedo|queda) cort[oa]s?|(?:a )?piece of cake|"
    r"a walk in the park|a doddle)",
    rf"{SELF}could have (?:done (?:a lot |loads )?more|"
    r"(?:gone|pushed|lifted) (?:a lot |loads )?(?:harder|heavier|longer)|"
    r"(?:done|gone|managed|added) (?:another|\w+ more|double|twice)(?: \w+){0,2})",
    rf"{SELF}(?:barely|hardly|didnt) (?:even )?(?:broke|break) a sweat|ni (?:he sudado|sude)",
    rf"{_IT}(?:easier|lighter) than (?:it|they) (?:should|ought to) (?:be|have been)",
    r"me (?:he quedado|quede) con ganas de mas|(?:podria|podia) haber hecho mas|me sobraban? \w+",
    tail=_FOR_ME,
)
VERY_EASY = whole(
    "(?:(?:se )?me (?:hizo|ha hecho|parecio) |fue |ha sido |quedo )?muy (?:facil(?:es)?|"
    "liger[oa]s?)(?: todo)?"
)
"""In Spanish, "very" does duty for "too". Said of a named ride, it only describes it."""
TOO_HARD = whole(
    rf"{_IT}(?:too (?:hard|heavy|tough|intense|difficult|demanding|ambitious)|(?<=\w )impossible|"
    r"demasiado (?:dur[oa]s?|pesad[oa]s?|dificil(?:es)?|intens[oa]s?|fuertes?|peso|exigente))",
    rf"{SELF}(?:just )?(?:couldnt|could not|failed to) (?:even )?"
    rf"(?:finish|complete|hold|hit|get through)(?: (?:it|{SESSION}|{_EFFORTS}))?",
    rf"(?=\w+ .*(?:too much|demasiado)|too much for me|demasiado para mi){_IT}(?:too much|"
    r"demasiado)",
    rf"{SELF}(?:failed|blew up (?:on|in)|cracked (?:on|in)) {_EFFORTS}(?: \d)?",
    rf"{_IT}(?:(?:costo|costaron|costado) demasiado|supero|superado|pudo conmigo)",
    rf"{_IT}(?:beyond me|(?:a lot )?(?:more|harder) than i could (?:handle|manage|do|hold))",
    rf"{THE}(?:targets?|watts|power|numbers) (?:was|were|is|are) too high",
    rf"no (?:llegaba|llegue|he llegado) a {_EFFORTS}(?: ni de broma)?",
    rf"{SELF}(?:had to )?(?:bail(?:ed)?|quit|g[ai]ve up|abandon(?:ed)?) (?:on|after|in) {_EFFORTS}",
    rf"no (?:aguante|aguantaba|he aguantado) {_EFFORTS}|no (?:pude|he podido) con la ultima",
    r"(?:no (?:pude|he podido|consegui|fui capaz de)|imposible) "
    r"(?:terminar|acabar|completar|aguantar|mantener|con)"
    rf"(?:l[oa]s?| {SESSION}| {_EFFORTS})?",
    tail=_FOR_ME,
)
_ALL_OF_IT = any_run(
    "did|done|completed?|finished|all|everything|it|went|sets|reps|the|exactly|rest|else|otherwise",
    "same|lot|whole|thing|got|through|nailed|ticked off|cumplido|realizad[oa]|terminad[oa]",
    "hech[oa]s?|hice|he|completad[oa]|todo|lo|el resto|demas|just",
    SESSION_WORD,
)
_THE_PLAN = either(
    "as (?:planned|written|prescribed|programmed|scheduled|per (?:the )?(?:plan|programm?e?))",
    "(?:according )?to (?:the )?plan|per (?:the )?plan|tal cual",
    "(?:with )?no changes (?:from|to) the plan|by the book|as is|que (?:tocaba|ponia)",
    "(?:segun (?:lo |el )?|(?:tal )?(?:y )?como (?:estaba |lo |en el )?|tal cual (?:el |estaba )?)"
    "(?:en el )?"
    "(?:plan|(?:previst|planead|planificad|programad|escrit|pautad)[oa]|tocaba|ponia|marcaba)",
)
_DID = either(
    "did|done|completed?|finished|followed|stuck|hit|nailed",
    "hech[oa]|hice|(?:cumplid|seguid|completad|clavad|complet)[oa]|segui|cumpli",
)
AS_PLANNED = whole(
    rf"{SELF}{_ALL_OF_IT}{_THE_PLAN}",
    r"(?:did |completed |hit |got )?(?:all|every) (?:the |my )?(?:sets?|reps?|numbers)"
    r"(?: done| completed)?",
    amid(
        rf"{_THE_PLAN}|plan|programm?e?|prescribed|written|planned|sheet|(?<=what )(?:it|you) said|"
        "previsto|planificado|pautado|programado|marcado|rutina",
        _DID,
        "i|ive|it|its|the|my|all|every|everything|what|whats|was|is|on|in|to|with|as|exactly|said",
        "numbers|says|asked|for|wanted|letter|sets?|reps|weights|and|full|whole|he|lo|la|el|todo|"
        "toda|que|ponia|decia|en|del?",
        "al pie de la letra|a rajatabla|enter[oa]|con|sin cambios|no changes",
        SESSION_WORD,
        needs=_DID,
    ),
    tail="(?: (?:except|apart from|salvo|excepto|menos))?",
)
DEPARTURE = anywhere(
    r"skip\w*|missed|dropped|ditched|binned|left out|swapped|subbed|replaced|instead|cut|ran out",
    r"didnt|couldnt|failed|only|lighter|heavier|fewer|less|minus|extra|added|\d+ ?(?:kg|lbs?|x\d+)",
    "(?:no|not|without|sin)(?! (?:changes?|problems?|issues?|pain|bad|cambios|problemas?|dolor))",
    "salt(?:e|ado)|quite|cambie|falt\\w+|solo|en (?:vez|lugar)",
)
"""Beside "as planned", it says that a part was not."""
EXCEPT = anywhere("except|apart from|other than|bar the|salvo|excepto|menos")
MISHAP = anywhere(
    r"punctur\w+|flat tyre|mechanical|chain|crash\w*|dark|(?:out of|lost the) (?:light|time)|rain",
    "storm|ice|phone|call|meeting|closed|closing|battery|dropouts?|crashed|late|woke up|no time",
    "pinchazo|pinche|averia|cadena|caida|lluvia|noche|llamada|cerraban|sin tiempo",
)
"""With one of these, a session that ended early says nothing of how hard it was."""
OUTRIGHT = anywhere("too|demasiado")
DONE = anywhere("done|did|went|completed|finished|hech[oa]s?|hice|completad[oa]")
NOT_YET_DONE = anywhere(
    "try|goal|target|aim|want|will|should|going to|next|tomorrow|to ?do|idea|programme|program",
    "daily|physio|fisio|homework|probar|intentar|objetivo|quiero|voy a|manana|proxim[ao]|record",
    "pb was|last (?:week|year|time)",
)
