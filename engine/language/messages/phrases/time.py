"""Less time, more time, or none."""

from engine.language.messages.phrases.grammar import (
    AHEAD,
    AM,
    CANT,
    REASON,
    SELF,
    SESSION,
    THE,
    TRAIN,
    WILL,
    amid,
    anywhere,
    either,
    whole,
)

_SPARE = either(
    "max|maximum|tops|at (?:the )?most|at best|only|free|available|spare|to spare|to play with",
    rf"of time|total|window|slot|gap|in|all in|in total|a day|(?:to|para) {TRAIN}|"
    rf"between \w+|in me|de hueco|entre \w+|(?:for|para) {SESSION}|or|each",
    "on the (?:bike|trainer|turbo)|(?:at|over) lunch(?:time)?|(?:before|after) \\w+",
    "between meetings|como(?: maximo| mucho)?|maximo|libres?|disponibles?|de tiempo|nada mas",
    "al? mediodia|cada uno|(?:antes|despues) del? \\w+|just[oa]s?",
)
_WHEN = r"(?: (?:between|before|after|first thing|early|entre|antes|despues|a primera hora)\b.*)?"
_FOR_TRAINING = rf"(?: {_SPARE})*{_WHEN}"
_TRAINING = either(
    "(?<!the )(?<!a )(?<!no )train|trainings?|rides?|riding|cycle|cycling|bike|gyms?|lift|lifting",
    "weights|workouts?|sessions?|exercise|entren(?:ar|o|os|amiento)|rodar|pedalear|bici|gimnasio",
    "pesas|sesion|salida|deporte|ruedo|(?:salgo|monto) en bici",
)
_OF_TIME = either(
    AHEAD,
    _TRAINING,
    "time|window|slot|gap|spare|free|available|manage|fit|squeeze|find|give|you|quick|short|out",
    "left|at|under|whole|full|good|solid|clear|up|each|both|days|one|tiempo|hueco|ratito|rato|"
    "libres?",
    "disponibles?|sacar|saco|dar?|quedan?|dispongo|cuento|salir|dedicar(?:le)?|cada dia|hasta",
)
_LIMIT = either(
    "only|max|maximum|tops|most|best|limit|limited|cap|capped|lot|barely|no more than|"
    "no longer than",
    "solo|solamente|maximo|como|apenas|tope|just[oa]s|escas[oa]s?|pelad[oa]s?|nada mas|no mas de",
    "all (?:i|ive|im)|squeeze",
)
_OWN = either(
    "i|im|ive|me|have|got|can|tengo|tendre|puedo|podre|dispongo|saco",
    rf"(?:to|for|para) {THE}{_TRAINING}",
)
"""With none of these, "only 40 min" may be how long anything takes."""
_ONLY = either(
    "only|just|max|maximum|at most|no more than|barely|nothing (?:over|longer than|more than)",
    "solo|solamente|nada mas|maximo|como(?: maximo)?|apenas|no mas de",
)
_GOT = either(
    "(?:have|got|have got)(?: time for| room for)?|time for",
    "(?:can|could|able to|be able to) (?:only |just )?"
    "(?:do|manage|ride|train|spare|fit in|fit|squeeze in|squeeze|get in|give it|give you)(?: for)?",
    "(?:tengo|tendre|voy a tener|hay)(?: tiempo (?:para|de)| hueco (?:para|de))?|dispongo de",
    "(?:puedo|podre|voy a poder)(?: hacer| entrenar| rodar| sacar| salir| dedicarle)?",
    "me da(?: el tiempo| tiempo)? (?:para|a)(?: hacer)?|cuento con|saco|me quedan?",
)
_CAP = (
    rf"{WILL}(?:keep|cap|limit|cut|shorten|reduce|trim|drop|acorta|recorta|deja|limita|baja)(?:me)?"
    rf"(?:l[oa]| it| {SESSION})? (?:down )?(?:(?:to|at|under|below|a|en) )?LEN"
)
LESS_TIME = whole(
    rf"(?=.*\b{_OWN}\b)(?!.*my (?:best )?LEN)"
    + amid("LEN", _LIMIT, _OF_TIME, "spin", needs=_LIMIT),
    rf"{SELF}(?:will )?just (?:going to )?{_GOT} (?:an? )?(?:quick |short )?LEN(?: {SESSION})?",
    rf"{SELF}(?:will )?{_GOT} (?:{_ONLY}|less than|under|menos de) LEN",
    rf"{SELF}can only \w+(?: out)?(?: in| for)? LEN(?: in)?",
    rf"(?:{CANT} \w+|no tengo|{SELF}(?:dont|wont) have) (?:for )?(?:more than|over|mas de) LEN",
    rf"(?:{SELF}{_GOT} )?LEN (?:max|maximum|tops|at (?:the )?most|at best|como(?: maximo)?|maximo|"
    r"is (?:all|the (?:most|max)) (?:i have|i get|i can (?:do|manage|spare)|ive got|i got)|"
    r"es (?:todo )?lo (?:maximo )?que (?:tengo|puedo))",
    rf"{WILL}(?:be )?(?:done|finished) (?:in|within|inside) LEN|{SELF}(?:capped at|stuck with) LEN",
    rf"(?:{SELF}{_GOT} )?LEN (?:is (?:it|my (?:limit|max|lot))|or less|cap|limit|de tope)",
    rf"{SELF}(?:limited|down) to LEN|time limit LEN|{_CAP}",
    rf"(?:{SESSION} (?:has to|needs to|must) be|{_ONLY} (?:an? )?(?=LEN {SESSION}))"
    rf" ?(?:under )?LEN(?: {SESSION})?",
    tail=rf"(?: (?:of|de) {SESSION})?{_FOR_TRAINING}{REASON}",
)
BARE_LESS_TIME = whole(
    rf"{_ONLY} (?:an? )?LEN|(?:has|needs) to be under LEN|"
    r"LEN (?:only|solo|nada mas|just[oa]s|escas[oa]s?|pelad[oa]s?)",
    rf"{SELF}only (?:free|available) (?:for )?LEN",
    tail=rf"(?: de {SESSION})?{_FOR_TRAINING}(?: que tengo .*)?",
)
TIME = whole(
    rf"{SELF}(?:will )?{_GOT} (?:up to |a full |a good |a whole |a spare |an? |hasta )?LEN",
    "LEN(?= (?:free|available|to train|libres?|disponibles?|para entrenar))",
    amid("LEN", _OF_TIME, needs="free|available|spare|window|time|hueco|libres?|disponibles?"),
    tail=_FOR_TRAINING,
)
ASKED_TIME = whole(
    rf"(?:(?:make|extend|bump|stretch|alarga|sube)(?:l[oa]| it| {SESSION})?(?: up)?(?: to| a)? |"
    r"more time |mas tiempo |up to |hasta |(?:give me|plan for|plan|dame|ponme) )?LEN"
    r"(?: (?:is|would be) (?:fine|ok|good|great|doable|possible)| works)?",
    amid(
        "LEN", _OF_TIME, _LIMIT, "long|make|plan|want|need|quiero", needs="can|have|got|tengo|puedo"
    ),
    tail=_FOR_TRAINING,
)
_BY = either(_OF_TIME, "long|make|by|than|usual|normal|planned|dame|ponme|habitual|previsto")
MORE_TIME = whole(
    amid(
        "(?:extra|another|additional) LEN|LEN (?:more|extra|longer|mas)|"
        "(?:add|anade(?:me|le)?) LEN|"
        rf"(?:extend|lengthen) (?:it |{SESSION} )?by LEN",
        _BY,
        "add|anade(?:me|le)?",
    ),
    tail=_FOR_TRAINING,
)
FEWER_MINUTES = whole(
    amid(
        "LEN (?:less|shorter|menos)|(?:take|knock|cut|trim|shave) LEN (?:off|from)|"
        "quita(?:me|le)? LEN|"
        rf"(?:shorten|cut|reduce) (?:it |{SESSION} )?by LEN",
        _BY,
    ),
    tail=_FOR_TRAINING,
)
SHORT_OF_TIME = whole(
    rf"{AM}(?:(?:short|low) (?:on|of)|(?:pressed|pushed) for|tight (?:on|for)) time|time is tight",
    rf"{AM}time (?:crunched|poor)|(?:{SESSION} )?(?:got|has|needs) to be (?:a )?(?:short|quick)",
    rf"{SELF}(?:need|can only do) a (?:short|quick) (?:one|{SESSION})",
    rf"{WILL}(?:make|keep|hazlo)(?: it| {SESSION})? (?:short|shorter|mas corto)",
    rf"(?:{SELF}{_GOT} )?(?:(?:less|not much|limited) time|poco tiempo)",
    rf"{AM}(?:just[oa]|justit[oa]|apretad[oa]|tight)|(?:a )?(?:short|tight) (?:day|one)",
    rf"{SELF}dont have much time|{AM}(?:just[oa]|mal|fatal|cort[oa]) de tiempo",
)
_TO_TRAIN = rf"(?: (?:to|para|de|a) {TRAIN}| (?:for|para|a|de) (?:{SESSION}|anything|nada))?"
_DROP = either(
    "skip|skipping|cancel|cancelling|drop|dropping|scrap|scratch|miss|missing|bin|binning|ditch",
    "bail(?:ing)?(?: on)?|call(?:ing)? off|pass(?:ing)? on|sack(?:ing)? off",
    "remove|delete|sit out|salto|saltarme|saltar|salta|saltate|quita|quitame|quitar|cancela",
    "cancelo|cancelar|anula|elimina|borra|paso del?",
)
NO_TIME = whole(
    amid(
        r"(?:no|not(?! (?:the|my) )|cant|cannot|wont|unable|zero|imposs?ible)(?! the train)",
        rf"(?!(?:in|on|for|en|be|is|my|mi) {_TRAINING})(?!just|all|that|it|es la|es el){AHEAD}",
        _TRAINING,
        "chance|way|hope|time|room|make|making|manage|fit|fitting|happening|done|possible|or|nor|"
        "out|go",
        "it|on the bike|for me|ni|tiempo|hueco|ir|salir|nada|posible|da|manera|forma|llego|"
        "alcanzo|sacar|rato|en bici",
        needs=_TRAINING,
    ),
    rf"(?:{SELF}(?:will )?(?:have|got|have got) )?(?:no|zero) time{_TO_TRAIN}",
    rf"{SELF}(?:dont|wont|do not|not going to|havent) (?:have|got) (?:any |the )?time{_TO_TRAIN}",
    rf"(?:no (?:tengo|tendre|voy a tener|hay|saco|me (?:va a dar|da))(?: nada de)?|sin|cero) "
    rf"(?:tiempo|hueco){_TO_TRAIN}",
    rf"(?:{CANT}|(?:lo tengo |me es |va a ser |es )?imposible(?: para)?) "
    rf"{TRAIN}(?: (?:or|ni) (?:{TRAIN}|{SESSION}))?",
    rf"(?:(?:no|zero)(?: chance of)?|nada de|sin|cero|no hay|no hago) (?:{SESSION}|entrenar|rodar)"
    rf"(?: (?:or|ni) {SESSION})?(?: for me| possible)?",
    "no (?:salgo|ruedo|monto|entreno|entrene|entrenare|saldre|(?:toco|cojo) la bici)",
    rf"no cuento con {TRAIN}|ni (?:puedo {TRAIN}|entreno)",
    rf"{SELF}(?:not|wont be|will not be) (?:training|riding|lifting|cycling|going to the gym|"
    rf"doing {SESSION})|no (?:voy|ire|llego) al (?:gym|gimnasio|entreno)",
    rf"{SESSION} (?:is )?(?:not happening|isnt happening|not going to happen|not possible|"
    r"impossible|imposible)",
    rf"(?!{THE}training$){SESSION}s? (?:is |are )?(?:off the table|a no go|a write[ -]?off)",
    rf"{THE}(?:training|riding|gym|ride|workout)(?: is|s) (?:off|out)",
    rf"{SELF}(?:staying |stay )?off the bike",
    rf"{AM}(?:not available|unavailable)(?: to {TRAIN}| for {SESSION})?",
    rf"no (?:estoy|estare) disponible{_TO_TRAIN}|{WILL}giv(?:e|ing) {SESSION} a miss|"
    rf"paso de {TRAIN}",
    rf"{WILL}(?:{_DROP} {SESSION}|take {SESSION} out)|(?:is )?a no go for {SESSION}",
    rf"{WILL}(?:(?:take|taking|need|have|having|make(?: it)?|give me) )?(?:an? )?"
    r"(?:full |complete )?rest days?",
    rf"{SELF}need a day off|{WILL}(?:(?:take|taking|need) )?{THE}(?:days? )?off "
    r"(?:training|the bike)",
    rf"{WILL}(?:(?:tomo|tomar|tomarme|cojo|ponme|dame) )?{THE}(?:dia )?de descanso",
    tail=REASON,
)
CANT_DO = whole(
    rf"{CANT} do|(?:is |are )?(?:out|a no[ -]go)|nothing doing|no puedo|imposible", tail=REASON
)
"""With a day, and nothing before it that it could be about."""
BARE_NO_TIME = whole(
    rf"{WILL}(?:skip|skipping|cancel|scrap|scratch|clear|rest|resting|descanso(?: total)?|"
    r"descansar|"
    r"descansare|lo salto|saltal[oa]|quital[oa])(?: it| this one)?",
    rf"{WILL}giv(?:e|ing) (?:it )?a miss",
    rf"{SELF}taking off|me (?:tomo|cojo) (?:el )?(?:dia )?libre",
    "(?:is )?a (?:total |complete )?write[ -]?off",
)
ASKED_NO_TIME = whole(
    rf"{WILL}(?:(?:take|taking|need|give me) )?{THE}(?:days? )?off|{CANT}(?: do(?: it)?| make it)?",
    rf"{AM}(?:is )?(?:busy|unavailable|not available|out|no good|not possible)(?: all day)?",
    "(?:is )?a no(?: go)?",
    rf"(?:dame |me tomo |dejame )?(?:el )?(?:dia )?libre|nothing|nada|imposible|{WILL}{_DROP}",
    "(?:ponme|dame) descanso|(?:dont|do not) (?:plan|schedule|put) anything|no me pongas nada",
    "(?:count|rule) (?:me )?out|(?:wipe|write) off|nothing (?:for me|doing)|no estoy",
    "(?:block|blank)(?: out| off)?|(?:keep|leave) (?:it )?(?:free|clear|empty)|no cuentes conmigo",
    "(?:doesnt|dont|wont) work|(?:are|is) (?:out|no good|impossible)|(?:deja|dejame) libres?",
)
NO_HARD_WORK = anywhere("^(?:no|sin|nada de) (?:intervals|series|hard)|sprints")
"""Only the efforts go, and the ride stays."""
NO_TRAINING = whole("no training|no hay entren\\w+|sin entren\\w+")
THAT_IS_ALL = whole(
    "(?:thats|that is|its) (?:it|all|my lot|the (?:most|max|limit))(?: i(?:ve)? .*)?",
    "no (?:me da para|tengo|puedo|hay|doy para) mas(?: tiempo)?|(?:nada|no) mas|no more|tops|max",
    "es (?:todo )?lo que (?:hay|tengo)",
)
OF_TIME = anywhere(
    "time|free|busy|dispongo|go long|(?:big|long) one|got all$|longer|shorter|tiempo|libre|"
    "mas (?:larg|cort)[oa]"
)
DAILY = anywhere("(?:a|per|each) day|al dia|por dia")
MORNING = anywhere("mornings?|la manana|esta manana")
LATER = anywhere("evening|afternoon|tonight|later|after work|tarde|noche|luego")
