"""Tired, ill, sore, and well again."""

from engine.language.messages.phrases.grammar import (
    AM,
    CANT,
    HAVE,
    MINE,
    SELF,
    SESSION,
    THE,
    TRAIN,
    WILL,
    amid,
    any_run,
    anywhere,
    either,
    whole,
)

_SINCE = (
    r"(?: (?:after|from|since|all day|all night|in bed|at home|all over|overnight|toda la noche|"
    r"con tant[oa]s?|thats|which|thanks to|as hell|as anything|af|tras|desde|despues|en casa|"
    r"en (?:la )?cama|"
    r"(?:del?|por) (?:la |el |las |tanto )?(?:guardia|turno|"
    r"carrera|trabajo|curro|viaje|marcha|semana|entreno|"
    rf"salida|gym|gimnasio|series|sentadillas)|(?:to|para) {TRAIN}|for {SESSION})\b.*)?"
)
_SPENT = either(
    "tired|exhausted|knackered|shattered|wrecked|wiped(?: out)?|fatigued|drained|destroyed|zonked",
    "(?:worn|burnt|burned|tired) out|run ?down|dead (?:tired|on my feet)|dog tired|overtrained",
    "cream crackered|done for|whacked|bushed|dragging|sluggish|lethargic",
    "sleep deprived|jet ?lagged|(?:low on|out of) energy|not recovered",
    "(?:cooked|fried|spent|smashed|toast|trashed|beat|dead|done in|pooped|battered|gassed|"
    "buggered|ruined)(?=$| after| from)",
    "(?:cansad|cansadisim|agotad|agotadisim|reventad|fundid|destrozad|molid|fatigad|exhaust|"
    "muert|rot|baldad|petad|frit|machacad|vaci|rendid|derrotad)"
    "(?:[oa]s?|isim[oa]s?)(?: de (?:cansancio|sueno))?",
    "hech[oa]s? (?:polvo|papilla|trizas|pure|mierda|una mierda|un trapo)|ko|para el arrastre",
    "sin (?:fuerzas?|energia|piernas|pilas|chispa)",
)
_LEGS = "(?:legs?|quads|body|piernas|patas|cuerpo|cuadriceps)"
LEGS = anywhere(_LEGS)
_ENERGY = "(?:energy|energias?|fuerzas)"
_HEAVY = either(
    _SPENT,
    "dead|heavy|empty|shot|gone|sore|flat|done|cooked|fried|trashed|smashed|mush|in bits|aching",
    "(?:like )?(?:theyre )?(?:made of )?(?:lead|concrete|cement|jelly|jello|wood|bricks|crap|shit)",
    "awful|terrible|killing me|screaming|wont turn|in pieces|hammered|blown|leaden|not recovered",
    "not there|useless|have nothing(?: left| in them)?|(?:havent|have not) recovered",
    "(?:pesad|cargad|cargadisim|dur)[oa]s?|(?:de|como) (?:plomo|madera|palo|piedras?|troncos)",
    "fatal",
)
_FEELING = either(
    MINE,
    "feel|feels|feeling|woke|woken|up|both|well|and|truly|beyond|plain|flat out|dead|bone|full|on",
    "noto|siento|encuentro|levantado|despertado|amanecido|vengo|encima|medio|bien|tan|vaya|"
    "menud[oa]",
)
TIRED = whole(
    rf"{AM}{_SPENT}|{SELF}feel(?:ing)? (?:flat|empty|heavy|weary)",
    amid(_SPENT, _FEELING, needs="i|im|me|feel|feeling|estoy|ando|voy|vengo|sigo"),
    amid(_HEAVY, _FEELING, f"{_LEGS}s?", needs=f"{_LEGS}s?"),
    amid(
        "no|zero|nothing|low|flat|empty|lacking|struggling for|sin|cero",
        _FEELING,
        _ENERGY,
        "left|in|on|de",
        needs=_ENERGY,
    ),
    rf"{HAVE}(?:(?:no|zero) legs|agujetas|cansancio|"
    r"fatiga|(?:bad |heavy |massive |major |serious |high )?(?:doms|fatigue)"
    r"(?: in (?:the|my) legs)?)",
    amid(
        "nothing|zero|(?:no|zero) (?:gas|power|snap)", MINE, "left|in|tank|legs", needs="tank|legs"
    ),
    rf"{THE}tank is empty",
    rf"{THE}fatigue is (?:high|bad|through the roof)|{AM}the fatigue|me caigo de sueno",
    rf"{THE}legs (?:havent|have not) come back|no me tengo(?: en pie)?",
    r"(?:(?:llevo|tengo|arrastro) )?(?:un )?cansancio(?: encima| acumulado| tremendo| brutal)*",
    rf"{AM}like (?:a zombie|ive been (?:hit|run over) by a \w+)",
    rf"{SELF}(?:can (?:barely|hardly)|cant) keep my eyes open",
    rf"{SELF}running on (?:empty|fumes)",
    "no puedo (?:(?:ni )?con (?:mi alma|las piernas)|ni moverme)",
    "no tengo (?:piernas|fuerzas|energia)(?: para nada)?|no (?:me )?(?:van|responden) las piernas",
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
    rf"{WILL}(?:(?:give me|(?:needs|has) to be|make|tiene que ser|do|have|get|want|ponme|dame|"
    r"pon|hacer) )?"
    rf"(?:(?:something|algo|un dia) {_EASY}|(?:an )?{_EASY} (?:day|one)|dia {_EASY}|{_EASY})",
    r"(?:ease|back) (?:off|up|it)|(?:dial|tone) it (?:back|down)|afloja|baja(?:me)? la intensidad",
    rf"{WILL}(?:tone|dial|ease) {SESSION} (?:back|down|off)|(?:lower|reduce) the intensity",
    rf"{SELF}need to recover|necesito recuperar",
    r"(?:no|less) (?:intensity|hard stuff)|nothing hard|nada (?:duro|de intensidad)|sin intensidad",
    rf"{AM}(?:like )?(?:awful|terrible|rough|rubbish|flat|crap|fatal)",
    rf"{SELF}(?:slept (?:badly|terribly)|(?:he dormido|dormi) (?:mal|fatal|poco))",
)
_BAD = any_run(
    "bad|nasty|heavy|stinking|head|chest|high|mild|horrible|terrible|rotten|awful|massive",
    "full[ -](?:on|blown)|buen|buena|fuerte",
)
ILLNESS = _BAD + either(
    "(?:man )?flu|covid|fever|(?:stomach|tummy|sickness|vomiting) (?:bug|flu|virus)|"
    "food poisoning|gastro",
    "bronchitis|tonsillitis|sinusitis|pneumonia|(?:chest|sinus|throat|ear) infection|sore throat",
    "noro(?:virus)?|rona|rsv|laryngitis|shingles|the runs|hacking cough|(?:chesty |(?<=bad ))cough",
    "amigdalitis|sinusitis|otitis|neumonia|infeccion de \\w+|cagalera|resfriadon|gripon",
    "strep(?: throat)?|diarrh?o?ea|chills|lurgy|gripe|gripa|gripazo|fiebre|febricula",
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
    amid(
        ILLNESS,
        _FEELING,
        "caught|c[ao]me|coming|down|with|hit|by|another|yet|off|work|home",
        "its(?= flu| covid)|ha|pillado|cogido",
    ),
    r"(?:estoy|sigo|ando|me he (?:puesto|levantado)|me puse) mal[oa]",
    r"me (?:he (?:resfriado|constipado|acatarrado)|resfrie|encuentro mal|duele la garganta)",
    rf"{SELF}(?:not feeling|dont feel) well|no me encuentro bien|{HAVE}down with something",
    rf"{HAVE}(?:{THE}|full of )(?:(?:3[89]|40|10[0-4])(?:[.,]\d)? ?[cf]? (?:de )?)?{ILLNESS}"
    r"(?: (?:of |de )?[\d.,]+ ?[cf]?| alta| fuerte| tremend[oa]| de (?:caballo|campeonato|narices)|"
    r" estomacal| symptoms| coming on| from (?:the kids|hell))?",
    rf"{THE}(?:cold|bug|{ILLNESS})s? (?:is |has )?(?:back|struck|(?:got |getting )?worse|"
    r"(?:got|hit|floored|flattened) me(?: hard)?|"
    r"(?:moved|gone|settled) (?:on )?(?:to|on|into) my chest|hanging on)",
    rf"{SELF}(?:caught|got|picked up) (?:whatever|what|the (?:bug|cold|thing)(?: that)?) "
    r"(?:the |my )?\w+ (?:had|has|have|brought home)",
    rf"{SELF}(?:been |was )?up (?:all|half the) night (?:vomiting|throwing up|being sick|coughing)",
    rf"{SELF}been sick all night|{HAVE}{THE}(?:blocked|runny|streaming) nose with {THE}{ILLNESS}",
    rf"(?:vuelvo|vengo|he vuelto|volvi)(?: \w+){{0,3}} con {THE}{ILLNESS}(?: de \w+)?",
    r"(?:he pasado|llevo|pase) (?:toda )?la noche (?:vomitando|tosiendo|con fiebre)",
    rf"{AM}(?:shivery|burning up|coughing my (?:lungs|guts) up|full of snot)",
    rf"{THE}throat (?:is |feels )?(?:on fire|raw|sore|killing me|like razor ?blades)",
    rf"me han? (?:pegado|contagiado|subido|entrado) {THE}{ILLNESS}",
    rf"{SELF}(?:caught|got|picked up) {THE}\w+s (?:\w+ )?(?:cold|flu|bug)",
    rf"{SELF}tested positive|(?:estoy|sigo) (?:en (?:la )?cama )?con (?:3[89]|40)(?:[.,]\d)?",
    r"covid (?:test )?positive|positive covid test|"
    r"temp(?:erature)? (?:of |is )?(?:3[89]|40)(?:[.,]\d)? ?c?",
    tail=rf"(?: (?:with|con) (?!worry|nerves|envy).*|{_SINCE})",
)
SIGNS = anywhere(
    r"cough\w*|(?:blocked|runny|streaming|stuffy) nose|bunged up|snot\w*|sneez\w+|sniffl\w+|throat",
    r"congest\w+|shiver\w+|sweats|head ?ache|(?:aching|achy|aches) all over|body aches|glands|"
    r"nausea",
    r"(?<!so )(?<!is )(?<!its )(?<!the )(?<!too )(?<!freezing )cold(?! (?!and|with|coming)\w)|"
    r"temperature|lemsip|sinuses",
    r"tos|mocos|estornud\w+|garganta|escalofrios|malestar|mal cuerpo|dolor de cabeza|nauseas",
)
SYMPTOM = whole(
    amid(SIGNS.pattern, _FEELING, _BAD + "(?:streaming|scratchy|blocked|chesty|dry|of|de)"),
    tail=_SINCE,
)
NO_BUG = anywhere(r"no|not|sin|hay ?fever|allerg\w+|alergia|pollen|polen|dust|hangover|resaca|gone")
SAID_OF_THINGS = whole(
    r"dead|toast|beat|cooked|fried|spent|smashed|trashed|ruined|battered|destroyed|worn out|"
    r"sluggish|dragging|done for|whacked|"
    r"drained|ko|(?:rot|muert|frit|vaci|fundid|agotad|destrozad|molid|petad)[oa]s?"
)
"""Alone after other words, these may be about a battery or a chain."""
EN_ROUTE = anywhere("at first|to start|at the start|early on|then|but|al principio|luego|pero")
BAD_NIGHT = anywhere("up|awake|night|sleep|slept|noche|dormi\\w*")
OF_THE_RIDE = whole("sick|(?:feel |feeling )?sick (?:after|from) .*")
"""On an activity, this is praise or nausea."""
_SIDE = r"(?:(?:left|right|both|lower|low|upper|l|r|outer|inner|old|bad|dodgy) ){0,2}"
_SPOT = either(
    "(?:outside|inside|front|side|top|bottom|base|PART) of (?:the |my )?",
    r"(?:tendon|zona|parte \w+)(?: de la| del?)? ",
)
_PART = (
    rf"{THE}{_SPOT}?{_SIDE}PART(?: (?:PART|tendon|muscle|flexors?|joint|fasciitis|fascia))?"
    "(?: (?:izquierd[oa]|derech[oa]|baj[oa]|izq|izda|dcha))?"
)
_PAIN = either(
    "pains?|ache|injury|niggle|twinges?|strain|sprain|spasms?|soreness|tend[io]nitis|tendinopathy",
    "tightness|stiffness|discomfort|swelling|tear|bursitis|impingement|(?:pinched|trapped) nerve",
)
_SHARP = any_run("bad|sharp|dull|stabbing|shooting|nagging|nasty|weird|mild|minor|constant|some")
_HURTING = either(
    "sore|painful|swollen|achy|achey|aching|injured|dodgy|stiff|tight|tender|inflamed|niggly",
    "tweaked|tweaky|sprained|twisted|pulled|strained|bruised|irritated|grumpy|angry|cranky|torn",
    "puffy|grumbly|twingy",
)
_DID_HARM = either(
    "tweaked|hurt|sprained|twisted|pulled|strained|rolled|injured|banged(?: up)?|bashed|jarred",
    "wrenched|cricked|broke|broken|fractured|dislocated|tore|torn|bruised|aggravated|pinged",
    "twinged|knackered|buggered|messed up|(?:did|done|pulled|tweaked) something (?:to|in)",
)
HARM = either(_PAIN, _HURTING, _DID_HARM)
_ME_HICE = either(
    "torci(?:do)?|lesion(?:e|ado)|fastidi(?:e|ado)|(?:hecho|hice) (?:dano|polvo)(?: en)?|roto",
    "rompi|cargado|jodi(?:do)?|dobl(?:e|ado)|golpe(?:e|ado)|resenti(?:do)?(?: de)?",
)
COMPLAINT = whole(rf"{_SIDE}PART {_PAIN}|sore PART|dolor de PART")
"""After an appointment, this is what it is for."""
JUST_HURT = anywhere(rf"{_DID_HARM} (?:my|an?|the)|me (?:he )?{_ME_HICE}|me dio|went|out$")
SORE = whole(
    rf"{HAVE}(?:felt |feel )?{THE}{_SHARP}"
    rf"(?:{_HURTING}|{_PAIN} (?:in|on|behind|under|below|around)) {_PART}",
    rf"{SELF}(?:(?:just|have|managed to|slipped|fell|crashed) )?{_DID_HARM} {_PART}",
    rf"{HAVE}{THE}{_SHARP}{_PART} (?:{_PAIN}|trouble|issues?|flare[ -]?up)"
    r"(?: (?:is |has )?(?:back|come back|returned|(?:getting )?worse|kicked in|started|came on|"
    r"flar\w+ up))?",
    rf"(?:(?:my )?{_SIDE})?{_PART}s? "
    + any_run(
        "is|are|was|feels?|feeling|felt|has|have|been|started|starting|began|keeps|got|gone|to",
        "getting|all|more",
    )
    + either(
        _HURTING,
        "hurts?|hurting|aches?|throbbing|(?:killing|bothering|bugging|troubling) me|niggling",
        "(?:playing|acting|flared|flaring|seized|seizing|locked|swelled|tightened|tightening) up",
        "not (?:good|great|happy|right)|unhappy|bad|worse|twing(?:ing|ed)",
        "grumbling|complaining|flaring",
        "in (?:pain|agony|spasm|bits)|agony|giving me (?:trouble|grief|pain|gyp|problems|hell)",
        "gone(?= again|$)|spasming|gave (?:out|way)|"
        "went(?: out)?(?=$| \\w+ing| when| while| on the \\w+ (?:set|rep)| during)",
    ),
    r"(?:my |got a )?bad PART",
    rf"{CANT} (?:put (?:any )?weight on|bend|straighten|turn) my {_SIDE}PART",
    rf"se me han? (?:cargado|hinchado|inflamado|pillado|enganchado|contracturado) {_PART}",
    rf"{SELF}(?:put|threw|thrown|did|done) my {_SIDE}PART (?:out|in)",
    r"(?:me (?:sigue |esta |ha (?:empezado|vuelto) a |(?:empezo|empieza|vuelve) a )?"
    r"(?:duelen?|doler|doliendo|molestan?|molestar|molestando|tira|pincha)|"
    rf"me (?:he )?{_ME_HICE}|duele|(?:me dio |me he hecho |me hice |he notado |note )?"
    rf"{HAVE}{THE}(?:fuerte |pequen[oa] )?(?:dolor(?:cillo|es)?|molestias?|tiron|pinchazos?|"
    r"esguince|sobrecarga|tendinitis|contractura|lesion|rotura|latigazo|inflamacion)"
    rf"(?: fuertes?| agudo)?(?: (?:en|de|del|detras de))?) {_PART}",
    rf"(?:tengo |noto |con |sigo con )?{_PART} (?:me (?:duelen?|molestan?|estan? matando|"
    r"sigue (?:doliendo|molestando))|(?:me )?(?:(?:esta |sigue )?dando|da) (?:guerra|la lata)|"
    r"(?:esta |sigue )?(?:fatal|mal|hech[oa]s? polvo|(?:dolorid|hinchad|inflamad|tocad|cargad|"
    r"fastidiad|contracturad|lesionad|resentid|agarrotad|bloquead|pillad)[oa]s?))",
    rf"{HAVE}(?:backache|lumbago|sciatica|plantar fasciitis|lumbalgia|ciatica|torticolis)",
    tail=r"(?: (?:after|from|since|when|on|\d+ ?(?:k|km|miles)|during|while|in (?:the|my|a)|at|"
    r"doing|over|"
    r"the (?:last|whole)|(?:for |after )?LEN|half ?way|towards?|near|by the|all (?:day|ride)|"
    r"\w+ing|badly|a lot|bad|like (?:hell|mad|crazy)|to (?:walk|touch|the touch|bend|pedal)|"
    r"que no|al|tras|desde|despues|cuando|en|con|\w+ndo)\b.*)?",
)
ONSET = anywhere(r"came down|caught|picked up|started|got|been|pille|cogi|empez\w+|he \w+[ai]do")
HARMLESS = anywhere(
    "(?:from|with|in) (?:the )?cold|(?:del|de|por el) frio|(?:^|an? )pain in the neck$",
    "feet (?:\\w+ )?tight",
)
LAID_UP = anywhere(
    "^(?:i will )?(?:do )?nothing$|^nada$|out|off|bed|home|rest|resting|sidelined|isolating",
    "casa|baja|cama|reposo|descanso|parad[oa]|fuera",
)
"""With some days, and after word of an illness, it says how long that lasts."""
CIVILITY = whole("(?:im|i am|all|estoy) (?:all )?(?:fine|ok|good|great|bien|genial)")
WAS_ILL = anywhere(ILLNESS, r"cold|bug|ill|sick|better|train\w*|recover\w+|entrenar")
_THE_ILLNESS = either(ILLNESS, "cold|bug|virus|illness|infection|symptoms|cough|enfermedad")
WELL = whole(
    amid(
        r"gone|over|cleared|clear|passed|better|recovered|sha?(?:ken|ook)|kicked|beaten|rid|done|"
        r"behind me|(?:pas|super|cur|recuper|quit)ad[oa]",
        MINE,
        _THE_ILLNESS + "s?",
        "that|this|from|of|off|up|with|fully|se|ha|de|del",
        needs=_THE_ILLNESS + "s?",
    ),
    rf"{AM}(?:(?:fully|a lot|loads) )?(?:better|well|recovered|healthy|fit|"
    r"back to (?:normal|100 ?%)|"
    r"back to (?:full )?(?:health|strength|fitness)|back (?:on my feet|in action)|"
    r"all clear|fighting fit|right as rain|symptom free|fever free|"
    r"100 ?%|recuperad[oa]|curad[oa]|mejor|como nuev[oa]|al 100 ?%?|al cien)"
    r"(?: del todo| del? (?:la )?\w+)?",
    r"(?:im|i am|i feel|feel|feeling|all|estoy|me encuentro|me siento) "
    r"(?:all )?(?:fine|ok|good|great|human|normal|bien|genial)(?: after .*)?",
    rf"{AM}(?:no longer|not) (?:sick|ill)|{AM}(?:over|recovered from) (?:it|(?:the|my|that) \w+)",
    r"no (?:estoy (?:enferm|mal)[oa]|tengo fiebre)|me (?:he recuperado|recupere|he curado)",
    rf"{THE}(?:cold|flu|fever|bug|PART pain)s? (?:is |has )?(?:all )?"
    "(?:gone|over|cleared(?: up)?|broke|broken|passed|better)",
    r"se me (?:ha (?:pasado|ido|quitado)|paso|fue|quito) (?:el|la) (?:\w+|dolor de PART)",
    rf"{_PART}s? (?:is |are |feels? |esta |va )?(?:all )?"
    r"(?:fine|better|ok|good|healed|settled(?: down)?|back to normal|100 ?%|"
    r"recovered|sorted|pain free|bien|mejor)",
    rf"{_PART} (?:doesnt hurt|no longer hurts|no me duele)|no me (?:duele|molesta) {_PART}",
    rf"no more pain in {_PART}",
    rf"no more {_PART} pain|{AM}(?:ready|good|fit) to (?:train|go|ride)|list[oa] para entrenar",
)
