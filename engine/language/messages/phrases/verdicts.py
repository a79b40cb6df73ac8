"""How a session went: too easy, too hard, or as planned."""

from engine.language.messages.phrases.grammar import (
    SELF,
    SESSION,
    SESSION_WORD,
    THE,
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
_IT = any_run(
    "that|this|it|its|thats|those|these|eso|esto|i found|found|everything|all|todo",
    f"{_EFFORTS}|{SESSION_WORD}|squats?|deadlifts?|bench|sentadillas?",
    "was|were|is|are|felt|feels|seemed|just|fue|fueron|es|eran?|han? (?:sido|estado)|estuvo|estaba",
    "se me (?:ha hecho|han hecho|hizo|hicieron)|me (?:ha parecido|parecio|resulto|ha resultado)",
)
_FOR_ME = (
    r"(?: (?:for(?: me)?|para mi|to finish|to hold|to complete|this time|from the start|"
    rf"at the end|(?:on|in|for|en) {_EFFORTS}|th(?:at|is) one|{_EFFORTS}|{SESSION}|"
    r"by (?:far|a mile|miles)|for (?:my|the|these) legs|(?:for|at) th(?:is|at) \w+|"
    rf"for {SESSION}))?"
)
TOO_EASY = whole(
    rf"{_IT}(?:too (?:easy|light|low)|not (?:hard|heavy|challenging) enough|"
    r"demasiado (?:facil(?:es)?|suaves?|liger[oa]s?|floj[oa]s?)|facilisim[oa]|(?:chupad|tirad)[oa]|"
    r"se (?:me )?(?:han? quedado|quedo|queda) cort[oa]s?|a piece of cake|"
    r"a walk in the park|a doddle)",
    rf"{SELF}could have (?:done (?:a lot |loads )?more|gone (?:harder|heavier|longer)|"
    r"(?:done|gone|managed) (?:another|\w+ more) \w+(?: \w+)?)",
    rf"{_IT}(?:easier|lighter) than (?:it|they) should (?:be|have been)",
    r"me (?:he quedado|quede) con ganas de mas|(?:podria|podia) haber hecho mas|me sobraban? \w+",
    tail=_FOR_ME,
)
VERY_EASY = whole("(?:(?:se )?me (?:hizo|ha hecho|parecio) |fue |ha sido )?muy facil(?:es)?")
"""In Spanish, "very" does duty for "too". Said of a named ride, it only describes it."""
TOO_HARD = whole(
    rf"{_IT}(?:too (?:hard|heavy|tough|intense|difficult)|(?<=\w )impossible|"
    r"demasiado (?:dur[oa]s?|pesad[oa]s?|dificil(?:es)?|intens[oa]s?|fuertes?|peso|exigente))",
    rf"{SELF}(?:just )?(?:couldnt|could not|failed to) (?:even )?"
    rf"(?:finish|complete|hold|hit|get through)(?: (?:it|{SESSION}|{_EFFORTS}))?",
    rf"(?=\w+ .*(?:too much|demasiado)|too much for me){_IT}(?:too much|demasiado)",
    rf"{SELF}(?:failed|blew up (?:on|in)|cracked (?:on|in)) {_EFFORTS}(?: \d)?",
    rf"{_IT}(?:beyond me|(?:a lot )?(?:more|harder) than i could (?:handle|manage|do|hold))",
    rf"{THE}(?:targets?|watts|power|numbers) (?:was|were|is|are) too high",
    rf"no (?:llegaba|llegue|he llegado) a {_EFFORTS}(?: ni de broma)?",
    rf"{SELF}(?:had to )?(?:bail(?:ed)?|quit|g[ai]ve up|abandon(?:ed)?) (?:on|after|in) {_EFFORTS}",
    r"(?:no (?:pude|he podido|consegui|fui capaz de)|imposible) "
    r"(?:terminar|acabar|completar|aguantar|mantener|con)"
    rf"(?:l[oa]s?| {SESSION}| {_EFFORTS})?",
    tail=_FOR_ME,
)
_ALL_OF_IT = any_run(
    "did|done|completed?|finished|all|everything|it|went|sets|reps|the|exactly|rest|else|otherwise",
    "lot|whole|thing|got|through|nailed|ticked off|cumplido|realizad[oa]|terminad[oa]",
    "hech[oa]s?|hice|he|completad[oa]|todo|lo|el resto|demas|just",
    SESSION_WORD,
)
_THE_PLAN = either(
    "as (?:planned|written|prescribed|programmed|scheduled|per (?:the )?(?:plan|programm?e?))",
    "(?:according )?to (?:the )?plan|per (?:the )?plan|tal cual",
    "(?:with )?no changes (?:from|to) the plan|by the book|as is|que (?:tocaba|ponia)",
    "(?:segun (?:lo |el )?|(?:tal )?(?:y )?como (?:estaba |lo |en el )?|tal cual (?:el |estaba )?)"
    "(?:en el )?"
    "(?:plan|previsto|planeado|planificado|programado|escrito|pautado|tocaba|ponia|marcaba)",
)
AS_PLANNED = whole(
    rf"{SELF}{_ALL_OF_IT}{_THE_PLAN}",
    r"(?:did |completed |hit |got )?(?:all|every) (?:the |my )?(?:sets?|reps?|numbers)"
    r"(?: done| completed)?",
    r"did (?:exactly )?what (?:it|the plan) said",
    r"(?:followed|stuck to) the (?:plan|programm?e?)(?: exactly| to the letter)?|plan cumplido|"
    r"todas las series (?:hechas|completadas)",
    tail="(?: (?:except|apart from|salvo|excepto|menos))?",
)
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
