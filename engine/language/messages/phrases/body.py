"""Tired, ill, sore, and well again."""

from engine.language.messages.phrases.grammar import (
    AM,
    HAVE,
    SELF,
    SESSION,
    THE,
    TRAIN,
    WILL,
    any_run,
    anywhere,
    either,
    whole,
)

_SINCE = (
    r"(?: (?:after|from|since|all day|all night|in bed|at home|"
    r"as hell|as anything|af|tras|desde|despues|en casa|en (?:la )?cama|"
    r"(?:del?|por) (?:la |el |las |tanto )?(?:carrera|trabajo|curro|viaje|marcha|semana|entreno|"
    rf"salida|gym|gimnasio|series|sentadillas)|(?:to|para) {TRAIN}|for {SESSION})\b.*)?"
)
_SPENT = either(
    "tired|exhausted|knackered|shattered|wrecked|wiped(?: out)?|fatigued|drained|destroyed|zonked",
    "(?:worn|burnt|burned|tired) out|run ?down|dead (?:tired|on my feet)|dog tired|overtrained",
    "sleep deprived|jet ?lagged|(?:low on|out of) energy|not recovered",
    "(?:cooked|fried|spent|smashed|toast|trashed|beat|dead|done in|pooped|battered|gassed|"
    "buggered|ruined)(?=$| after| from)",
    "(?:cansad|cansadisim|agotad|agotadisim|reventad|fundid|destrozad|molid|fatigad|exhaust|"
    "muert|rot|baldad|petad|frit|machacad|vaci)(?:[oa]s?|isim[oa]s?)(?: de (?:cansancio|sueno))?",
    "hech[oa]s? (?:polvo|papilla|trizas|pure|mierda|una mierda|un trapo)|ko|para el arrastre",
    "sin (?:fuerzas?|energia|piernas|pilas|chispa)",
)
_LEGS = "(?:legs?|quads|body|piernas|patas|cuerpo|cuadriceps)"
LEGS = anywhere(_LEGS)
_HEAVY = either(
    _SPENT,
    "dead|heavy|empty|shot|gone|sore|flat|done|cooked|fried|trashed|smashed|mush|in bits|aching",
    "(?:like )?(?:theyre )?(?:made of )?(?:lead|concrete|cement|jelly|jello|wood|bricks|crap|shit)",
    "awful|terrible|killing me|screaming|wont turn",
    "(?:pesad|cargad|cargadisim|dur)[oa]s?|(?:de|como) (?:plomo|madera|palo|piedras?|troncos)",
    "fatal",
)
TIRED = whole(
    rf"{AM}{_SPENT}",
    rf"(?:tengo |con |noto |llevo )?{THE}{_LEGS} {any_run('are|is|feel|feels|feeling|estan?')}"
    rf"{_HEAVY}",
    rf"{HAVE}(?:{_HEAVY} {_LEGS}|(?:no|zero|low) (?:energy|legs)|cero energia|agujetas|cansancio|"
    r"fatiga|(?:bad |heavy |massive |major |serious |high )?(?:doms|fatigue))",
    "(?:got |ive got |i have )?nothing (?:left )?in (?:the|my) (?:legs|tank)|tank is empty",
    rf"{SELF}running on (?:empty|fumes)|no puedo (?:con (?:mi alma|las piernas)|ni moverme)",
    "no tengo (?:piernas|fuerzas|energia)|no (?:me )?(?:van|responden) las piernas",
    "las piernas no (?:me )?(?:van|responden|tiran)|me pesan las piernas",
    rf"{SELF}(?:barely|hardly|didnt) (?:slept|sleep)|no he (?:dormido(?: nada)?|pegado ojo)",
    rf"{WILL}(?:need|necesito) (?:an easy (?:day|one)|something (?:easier|easy)|"
    r"(?:un dia|algo) (?:mas )?suave)",
    tail=_SINCE,
)
_EASY = "(?:easy|easier|lighter|light|gentle|gentler|(?:mas )?(?:suave|suavecito|facil|tranquilo))"
EASIER = whole(
    rf"{WILL}(?:make|keep|take|go|hazlo|ponlo|ponmelo|dejalo)(?: it| things| {SESSION})?"
    rf" (?:an? )?{_EASY}(?: on me| day| one)?",
    rf"{WILL}(?:(?:give me|do|have|get|want|ponme|dame|pon|hacer) )?"
    rf"(?:(?:something|algo|un dia) {_EASY}|(?:an )?{_EASY} (?:day|one)|{_EASY})",
    r"(?:ease|back) (?:off|up|it)|(?:dial|tone) it (?:back|down)|afloja|baja(?:me)? la intensidad",
    r"(?:no|less) (?:intensity|hard stuff)|nothing hard|nada (?:duro|de intensidad)|sin intensidad",
    rf"{AM}(?:like )?(?:awful|terrible|rough|rubbish|flat|crap|fatal)",
    rf"{SELF}(?:slept (?:badly|terribly)|(?:he dormido|dormi) (?:mal|fatal|poco))",
)
_BAD = any_run(
    "bad|nasty|heavy|stinking|head|chest|high|mild|horrible|terrible|rotten|awful|massive",
    "full[ -](?:on|blown)|buen|buena|fuerte",
)
_ILLNESS = _BAD + either(
    "(?:man )?flu|covid|fever|(?:stomach|tummy|sickness) (?:bug|flu|virus)|food poisoning|gastro",
    "bronchitis|tonsillitis|sinusitis|pneumonia|(?:chest|sinus|throat|ear) infection|sore throat",
    "norovirus|strep(?: throat)?|diarrh?o?ea|chills|lurgy|gripe|gripa|gripazo|fiebre|febricula",
    "decimas|catarr(?:o|azo)|resfriado|constipado|gastroenteritis|anginas|bronquitis|faringitis",
    "virus (?:estomacal|de estomago)",
    "trancazo|diarrea|vomitos|dolor de garganta|(?<=[a-z] )(?:virus|bug|temperature)",
    "(?:(?<=a )|(?<=head )|(?<=chest )|(?<=stinking )|(?<=bad )|(?<=heavy )|(?<=nasty )|"
    "(?<=rotten )|(?<=full of ))cold",
)
ILL = whole(
    rf"{AM}(?:sick(?: day| as a dog)?|ill|unwell|poorly|feverish|under the weather|vomiting|"
    r"throwing up|puking|(?:enferm|resfriad|acatarrad|gripos|agripad|constipad|malit|pachuch)[oa]|"
    r"vomitando)",
    r"(?:estoy|sigo|ando|me he (?:puesto|levantado)|me puse) mal[oa]",
    r"me (?:he (?:resfriado|constipado|acatarrado)|resfrie|encuentro mal|duele la garganta)",
    rf"{SELF}(?:not feeling|dont feel) well|no me encuentro bien|{HAVE}down with something",
    rf"{HAVE}(?:{THE}|full of )(?:(?:3[89]|40)(?:[.,]\d)? ?c? (?:de )?)?{_ILLNESS}"
    r"(?: (?:of |de )?[\d.,]+ ?[cf]?| alta| fuerte| tremend[oa]| de caballo| estomacal| symptoms)?",
    rf"{THE}(?:cold|flu|fever) (?:is back|(?:is |has )?(?:got |getting )?worse|(?:has )?got me)",
    rf"{SELF}(?:caught|got) (?:my|the) \w+s (?:cold|flu|bug)",
    r"covid (?:test )?positive|temp(?:erature)? (?:of |is )?(?:3[89]|40)(?:[.,]\d)? ?c?",
    tail=rf"(?: (?:with|con) (?!worry|nerves|envy).*|{_SINCE})",
)
SAID_OF_THINGS = whole(
    r"dead|toast|beat|cooked|fried|spent|smashed|trashed|ruined|battered|destroyed|worn out|"
    r"drained|ko|(?:rot|muert|frit|vaci|fundid|agotad|destrozad|molid|petad)[oa]s?"
)
"""Alone after other words, these may be about a battery or a chain."""
BAD_NIGHT = anywhere("up|awake|night|sleep|slept|noche|dormi\\w*")
OF_THE_RIDE = whole("sick|(?:feel |feeling )?sick (?:after|from) .*")
"""On an activity, this is praise or nausea."""
_SIDE = r"(?:(?:left|right|both|lower|low|upper|l|r|outer|inner) )?"
_PART = rf"{THE}{_SIDE}PART(?: (?:izquierd[oa]|derech[oa]|baj[oa]|izq|izda|dcha|tendon|muscle))?"
_PAIN = "(?:pain|ache|injury|niggle|twinge|strain|sprain|spasms?|soreness|tendinitis|tendonitis)"
COMPLAINT = whole(rf"{_SIDE}PART {_PAIN}|sore PART|dolor de PART")
"""After an appointment, this is what it is for."""
JUST_HURT = anywhere(
    "tweaked|hurt my|sprained|twisted|pulled|rolled|strained|injured my|torci|lesione|hice dano"
)
SORE = whole(
    rf"{HAVE}{THE}(?:(?:bad|sharp|dull) )?(?:sore|painful|swollen|achy|aching|injured|dodgy|stiff|"
    rf"tweaked|hurt|sprained|twisted|pulled|strained|rolled|niggly|{_PAIN} (?:in|on|behind))"
    rf" {_PART}",
    rf"{HAVE}{THE}(?:(?:bad|sharp) )?{_PART} (?:{_PAIN}|trouble|flare[ -]?up)(?: is back)?",
    rf"{_PART}s? {any_run('is|are|was|feels?|feeling|has|been|started|keeps|got|gone')}"
    r"(?:sore|hurts?|hurting|aches?|aching|achy|painful|swollen|inflamed|tight|stiff|tweaked|"
    r"(?:killing|bothering|bugging) me|(?:playing|acting|flared|flaring|seized|locked) up|niggling|"
    r"(?:not good|bad|worse)|"
    r"niggly|twinging|grumbling|injured|in (?:pain|agony|spasm)|giving me (?:trouble|grief|pain))",
    rf"{SELF}(?:put|threw|thrown) my PART out",
    r"(?:me (?:sigue |esta |ha empezado a )?(?:duelen?|doler|doliendo|molestan?|molestando|tira)|"
    r"me (?:he )?(?:torci(?:do)?|lesion(?:e|ado)|fastidi(?:e|ado)|(?:hecho|hice) dano en)|duele|"
    rf"{HAVE}{THE}(?:fuerte )?(?:dolor(?:cillo)?|molestias?|tiron|pinchazos?|esguince|sobrecarga|"
    rf"tendinitis|contractura|lesion)(?: fuerte| agudo)?(?: (?:en|de|del))?) {_PART}",
    rf"(?:tengo )?{_PART} (?:me (?:duele|molesta|esta matando|sigue doliendo|"
    r"(?:esta dando|da) guerra)|"
    r"fatal|"
    r"(?:dolorid|hinchad|inflamad|tocad|cargad|fastidiad|contracturad|lesionad)[oa]s?)",
    rf"{HAVE}(?:backache|lumbago|sciatica|lumbalgia|ciatica|torticolis)",
    tail=r"(?: (?:after|from|since|when|on|during|while|in (?:the|my)|at|doing|the (?:last|whole)|"
    r"\w+ing|badly|a lot|bad|"
    r"like hell|al|tras|desde|despues|cuando|en|\w+ndo)\b.*)?",
)
WELL = whole(
    rf"{AM}(?:(?:fully|a lot|loads) )?(?:better|well|recovered|healthy|back to (?:normal|100 ?%)|"
    r"back to (?:full )?(?:health|strength)|"
    r"100 ?%|recuperad[oa]|curad[oa]|mejor|como nuev[oa]|al 100 ?%?|al cien)(?: del todo)?",
    r"(?:im|i am|i feel|feel|feeling|all|estoy|me encuentro|me siento) "
    r"(?:all )?(?:fine|ok|good|great|human|normal|bien|genial)",
    rf"{AM}(?:no longer|not) (?:sick|ill)|{AM}(?:over|recovered from) (?:it|(?:the|my|that) \w+)",
    r"no (?:estoy (?:enferm|mal)[oa]|tengo fiebre)|me (?:he recuperado|recupere|he curado)",
    rf"{THE}(?:cold|flu|fever|bug|PART pain)s? (?:is |has )?(?:all )?(?:gone|over|cleared(?: up)?)",
    r"se me (?:ha (?:pasado|ido|quitado)|paso|fue|quito) (?:el|la) (?:\w+|dolor de PART)",
    rf"{_PART}s? (?:is |are |feels? |esta |va )?(?:all )?"
    r"(?:fine|better|ok|good|healed|recovered|sorted|pain free|bien|mejor)",
    rf"{_PART} (?:doesnt hurt|no longer hurts|no me duele)|no me (?:duele|molesta) {_PART}",
    rf"no more pain in {_PART}",
    rf"no more {_PART} pain|{AM}(?:ready|good|fit) to (?:train|go|ride)|list[oa] para entrenar",
)
