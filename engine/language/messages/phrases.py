"""How athletes say things, in folded English and Spanish.

A phrase must make up its whole clause, apart from a known kind of tail. So "tired" is heard and
"tired of this wind" is not, and neither is "the dog is tired". `LEN` stands for a length of time,
and `PART` for a part of the body.
"""

import re


def _anywhere(*ways: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(ways)})\b")


def _whole(*ways: str, tail: str = "") -> re.Pattern[str]:
    return re.compile(rf"^(?:{'|'.join(ways)}){tail}$")


ADDRESS = re.compile(
    r"^[\W_]*(?:(?:hey|hi|hello|hola|oye|ok|morning|buenas)[ ,]+)?"
    r"(?:coach|microcycle|entrenadora?)\b(?!['’]s)[^\w\n¿]*",
    re.IGNORECASE | re.MULTILINE,
)
COURTESY = _anywhere(
    "if (?:possible|you can|thats ok(?:ay)?|you could|i can|poss)|"
    "si (?:es posible|puedes|se puede)",
    "please|pls|plz|thanks|thank you|thx|cheers|sorry|por favor|porfa|gracias|lo siento",
)
FILLER = _anywhere(
    "really|very|so|super|totally|completely|absolutely|utterly|pretty|quite|properly|proper",
    "seriously|extremely|still|again|actually|honestly|definitely|unfortunately|sadly|also|now",
    "way|far|much|about|around|roughly|approx|like(?= LEN)|right(?= now)|at all|after all|bloody",
    "tbh|imo|ngl|la verdad",
    "instead(?! of)|ugh|lol|fyi|im afraid|kinda|kind of|already|finally|anymore|as well",
    "(?:in the )?(?:morning|afternoon|evening)|por la (?:manana|tarde|noche)|(?:a|per|each)"
    " day(?! off)",
    "muy|bastante|totalmente|completamente|todavia|aun|sigo(?= con)|otra vez|de nuevo|ya|tambien",
    "mucho|mucha|muchisimo|un[oa]s(?= LEN)|al final|ahora|al dia|por dia|realmente|por fin",
)
OPENING = re.compile(
    r"^(?:(?:ok|okay|well(?= i)|hey|hi|oh|just(?= i| skip| move| give| make| do)|then|note|bueno|"
    r"pues|oye|hola|mejor(?= \w+(?:o|ar|er|ir)\b)|i think|think|looks like|seems|creo que|que|"
    r"(?:can|could|would|will) (?:you|we)|lets|puedes|podrias|podemos) )+"
)
DOUBT = _anywhere(
    "if|unless|in case|whether|maybe|might|perhaps|possibly|hope|hopefully|hoping|wish|"
    "when(?:ever)? im",
    "said|says|told me|asked|asks|thought|dreamt|used to|would have|should have|almost|nearly",
    "tempted|not sure|si(?! que)|quizas?|a lo mejor|tal vez|puede que|ojala|espero|dice|dijo|casi",
)
HEADING = re.compile(
    r"\s*(?!(?:note|nota|update|fyi|training|ride|gym|plan|status|legs|sick|ill|injury|away|"
    r"travel|hotel|work|viaje|entreno)\b)[a-z]+(?: [a-z]+)?:(?!\d)"
)
PAST = _anywhere(
    r"(?:after|since|tras|despues del?|desde el) (?:\w+ )?D\d|from D\d+ ?$",
    "was|were|had|did|raced|rode|went|fue|tuve|hice|estuve",
)
RETRACTION = _anywhere(
    r"(?:but|pero) (?:\w+ ){0,3}(?:fine|ok|okay|good|happy|ready|bien|content[oa]|feliz|list[oa])",
    "vaccin\\w*|jab|vacuna\\w*",
    "anyway|regardless|no (?:need to )?changes?|dont (?:change|touch|move)|keep the plan|jk",
    "(?:just )?kidding|nothing (?:serious|major)|good to go|as usual|worth it|in a good way",
    "(?:all |its |is )?(?:gone|fine|ok|better) now|went away|de todas formas|no cambies|es broma",
    "nada (?:grave|serio)|ya (?:se me )?(?:ha pasado|paso)|como siempre",
)
SOMEONE_ELSE = _anywhere(
    "wife|husband|partner|(?:girl|boy)friend|kids?|sons?|daughters?|baby|toddler|child(?:ren)?",
    "mum|mom|dad|mother|father|brother|sister|gran(?:ny|dma|dad|dpa)?|boss|colleague|mate|friend",
    "dog|cat|he|she|they|his|her|their|hes|shes|everyone|little one|vet|mujer|marido|espos[ao]",
    "novi[ao]|pareja|hij[ao]s?|nin[ao]s?|peques?|bebe|madre|padre|mama|papa|herman[ao]|abuel[ao]",
    "jef[ea]|amig[ao]|perr[ao]|gat[ao]|ella|tiene|(?!(?:it|that|work|weather|week)\\b)"
    "\\w+ (?:has|is off)",
)
RUN_ON = re.compile(
    r"(?<=\w) (?=(?:i )?couldnt (?:finish|complete|hold)|no pude (?:acabar|terminar)|go easy|"
    r"give me more|no training|i (?:can )?only (?:have|do)|solo tengo|cant (?:train|ride)\b)"
)
"""Where a new clause plainly begins, although there is no comma."""
AFTER_ITS_DAY = re.compile(
    r"(.*\bD\d+) (?!D\d|(?:for|to|of|at|in|on|or|until|before|after|according|except|is|was|"
    r"para|de|del|a|en|por|hasta|segun|es)\b)(.+)"
)
MYSELF = re.compile(r"^(?:i|im|ive|my|me|yo|estoy|tengo|he|sigo|ando)\b")
MILD = _anywhere(
    "a (?:little )?bit|a little|slight(?:ly)?|a tad|un poco(?: de)?|un pelin|algo(?: de)?"
)

_I = r"(?:(?:i|im|i am|ive|i have|ill|i will|am|yo) )?"
_AM = (
    rf"{_I}(?:(?:feel|feeling|been|been feeling|woke up|woken up|woke up feeling|getting|too|just|"
    "estoy|sigo|ando|voy|me (?:siento|encuentro|noto|he levantado|levante|he puesto)|demasiado) )*"
)
_HAVE = (
    rf"{_I}(?:(?:have|got|have got|caught|picked up|(?:come |came |coming |gone )?down with|"
    "(?:home |off |in bed |stuck in bed |woke up |woken up |sick |ill |laid up )?with|running|"
    "fighting(?: off)?|getting|tested positive for|positive for|tengo|(?:estoy |sigo |ando )?"
    "(?:en (?:la )?cama )?con|he (?:cogido|pillado)|me he levantado con|(?:he dado )?positivo en)"
    " )*"
)
_WILL = (
    rf"{_I}(?:(?:will|going to|gonna|have to|need to|want to|wanna|id like to|would like to|"
    "id rather|id prefer to|prefer to|can i|could i|gotta|got to|must|be|better|voy a|tengo que|"
    "quiero|necesito|prefiero|me gustaria|quisiera|puedo|toca|me toca|hay que) )*"
)
_CANT = (
    rf"{_I}(?:cant|cannot|can not|wont(?: be able to)?|(?:not able|unable|not going) to|"
    "no (?:voy a poder|puedo|podre|voy a|me da tiempo a))"
)
_DET = r"(?:(?:the|my|this|that|a|an|any|all|el|la|mi|los|las|lo|al|un|una) )?"
GYM = _anywhere("gym|lift(?:ing|s)?|weights|strength|leg day|gimnasio|gimnasia|pesas|fuerza")
RIDE = _anywhere(
    "rides?|riding|bike|cycling|cycle|intervals?|threshold|vo2(?: ?max)?|tempo|sweet ?spot|sprints",
    "endurance|spin|bici|salida|rodaje|rodar|series|intervalos|umbral|fondo|tirada|pedalear",
)
_SESSION = (
    rf"{_DET}(?:(?:long|hard|easy|key|big|planned|recovery|larga|largo|de|del|{GYM.pattern}|"
    rf"{RIDE.pattern}|sessions?|workouts?|training|entreno|entrenamientos?|sesion(?:es)?) ?)+"
)
_TRAIN = (
    "(?:train|ride|cycle|lift|work ?out|exercise|get out|get on the bike|entrenar|rodar|montar|"
    rf"salir(?: en bici| a rodar)?|(?:do|make|make it to|get to|go to|hacer|ir a?) ?{_SESSION}|"
    rf"fit (?:in {_SESSION}|{_SESSION} ?in)|do anything|hacer nada)"
)
_WHY = r"(?: (?:as|with|after|from|before|por|con|tras|despues de|antes de|que|at work) ?.*)?"
_SINCE = (
    r"(?: (?:after|from|since|with|all day|all night|in bed|at home|as hell|af|tras|desde|despues|"
    r"con|del? (?:la )?(?:carrera|trabajo|viaje|marcha|semana)|en (?:la )?cama|(?:to|para)"
    rf" {_TRAIN}).*)?"
)

_FOR_TRAINING = (
    r"(?: (?:max|maximum|tops|at most|only|free|available|spare|to spare|to play with|of time|"
    rf"(?:to|para) {_TRAIN}|(?:for|para|de) {_SESSION}|on the (?:bike|trainer|turbo)|"
    r"at lunch(?:time)?|"
    "(?:before|after) work|como (?:maximo|mucho)?|maximo|libres?|disponibles?|de tiempo|nada mas|"
    "a mediodia|or|each|cada uno))*"
)
_ONLY = (
    "(?:only|just|max|maximum|at most|no more than|barely|solo|solamente|maximo|como maximo|apenas)"
)
_GOT = (
    "(?:(?:have|got|have got|has)(?: time for)?|time for|can (?:only )?(?:do|manage|ride|train|"
    "spare|fit in|fit|squeeze in|give it)(?: for)?|(?:tengo|tendre|voy a tener)(?: tiempo para)?|"
    "dispongo de|"
    "(?:puedo|podre)(?: hacer| entrenar| rodar| sacar| salir)?|me da para|cuento con)"
)
_CAP = (
    r"(?:keep|cap|limit|cut|shorten|reduce|trim|acorta|recorta|deja|limita)"
    rf"(?:l[oa]| it| {_SESSION})?"
    r" ?(?:down )?(?:to|at|under|a|en)? ?LEN"
)
LESS_TIME = _whole(
    rf"{_I}(?:(?:will|can) )?{_ONLY} (?:(?:going to|gonna) )?{_GOT} LEN",
    rf"{_I}(?:will )?{_GOT} {_ONLY} LEN",
    rf"{_I}can only \w+(?: in| for)? LEN",
    rf"(?:{_CANT} \w+|no tengo|{_I}dont have) (?:more than|mas de) LEN",
    rf"(?:{_I}{_GOT} )?LEN (?:max|maximum|tops|at most|como(?: maximo)?|maximo|"
    r"is all i (?:have|can do)|is all ive got)",
    rf"{_I}(?:limited|down) to LEN|time limit LEN|{_CAP}",
    tail=_FOR_TRAINING + _WHY,
)
BARE_LESS_TIME = _whole(rf"{_ONLY} LEN|LEN (?:only|solo|nada mas)", tail=_FOR_TRAINING + _WHY)
TIME = _whole(
    rf"{_I}(?:will )?{_GOT} (?:up to |a full |a good |hasta )?LEN",
    "LEN(?= (?:free|available|libres?|disponibles?))|(?:free|available) for LEN",
    tail=_FOR_TRAINING,
)
ASKED_TIME = _whole(r"(?:make(?: it)? |more time |mas tiempo )?LEN", tail=_FOR_TRAINING)
MORE_TIME = _whole(
    rf"(?:{_I}{_GOT} |add )?(?:(?:an? )?(?:extra|another) LEN|LEN (?:more|extra|longer|mas))",
    tail=_FOR_TRAINING,
)
FEWER_MINUTES = _whole(rf"(?:{_I}{_GOT} )?LEN (?:less|shorter|menos)", tail=_FOR_TRAINING)
SHORT_OF_TIME = _whole(
    rf"{_AM}(?:short (?:on|of)|pressed for|tight (?:on|for)) time|"
    rf"(?:{_I}{_GOT} )?(?:less time|poco tiempo)"
)
NO_TIME = _whole(
    rf"(?:{_I}(?:will )?(?:have|got|have got) )?(?:no|zero) time(?: to {_TRAIN}| for {_SESSION})?",
    rf"{_I}(?:dont|wont|do not) have (?:any |the )?time(?: to {_TRAIN}| for {_SESSION})?",
    rf"(?:no (?:tengo|tendre|voy a tener|hay|me da)(?: nada de)?|sin) tiempo"
    rf"(?: (?:para|de) (?:{_TRAIN}|{_SESSION}|nada))?",
    rf"(?:{_CANT}|imposible) {_TRAIN}",
    rf"(?:no|nada de|sin) (?:{_SESSION}|entrenar|salgo|ruedo)(?: for me| possible)?",
    rf"{_I}(?:not|wont be) (?:training|riding|lifting|going to the gym)|no voy al (?:gym|gimnasio)",
    rf"{_WILL}(?:skip|skipping|cancel|drop|scrap|miss|bin|ditch|remove|me salto|saltarme|saltar|"
    r"salta|"
    rf"saltate|quita|quitame|cancela|cancelo|anula|elimina|borra) {_SESSION}",
    rf"{_WILL}(?:(?:take|taking|need|having|make(?: it)?|give me) )?an? (?:full )?rest day",
    rf"{_I}need a day off(?: training| the bike)?",
    rf"{_WILL}(?:(?:taking|full) )?rest day|(?:me tomo |necesito |ponme )?(?:un )?dia de descanso",
    tail=_WHY,
)
BARE_NO_TIME = _whole(
    rf"{_WILL}(?:skip|skipping|cancel|clear|rest|resting|descanso(?: total)?|descansar|"
    r"me lo salto)(?: it)?",
)
ASKED_NO_TIME = _whole(
    rf"{_WILL}(?:(?:take|taking|need|give me) )?{_DET}(?:days? )?off|"
    rf"{_CANT}(?: do(?: it)?| make it)?",
    rf"{_AM}(?:busy|unavailable|not available|out)(?: all day)?|"
    r"(?:dame |me tomo )?(?:el )?dia libre|nothing|nada",
)

_SPENT = (
    "tired|exh[au][au]sted|knackered|shattered|wrecked|wiped(?: out)?|fatigued|drained|cooked|"
    "fried|"
    "spent|"
    "worn out|run down|burnt out|burned out|dead tired|destroyed|smashed|toast|trashed|zonked|"
    "(?:cansad|cansadisim|agotad|reventad|fundid|destrozad|molid|fatigad|exhaust|muert)[oa]s?|"
    "hech[oa]s? (?:polvo|papilla|trizas)|sin (?:fuerzas?|energia|piernas)"
)
_LEGS = "(?:legs?|quads|body|piernas|patas|cuerpo)"
_HEAVY = (
    rf"{_SPENT}|dead|heavy|empty|shot|gone|sore|flat|done|(?:like )?(?:lead|concrete|cement|jelly|"
    r"wood)|"
    "(?:pesad|cargad|vaci)[oa]s?|de (?:plomo|madera|palo)"
)
TIRED = _whole(
    rf"{_AM}(?:{_SPENT})",
    rf"(?:tengo |con )?{_DET}{_LEGS} (?:(?:are|is|feel|feels|feeling|are feeling|estan)"
    rf" )?(?:{_HEAVY})",
    rf"{_HAVE}(?:(?:{_HEAVY}) {_LEGS}|no (?:energy|legs)|zero energy|"
    r"(?:bad |heavy )?(?:doms|fatigue)|"
    "agujetas|cansancio|fatiga)",
    "nothing (?:left )?in the (?:legs|tank)|running on (?:empty|fumes)|"
    "no puedo con (?:mi alma|las piernas)",
    "no tengo (?:piernas|fuerzas|energia)",
    rf"{_I}(?:barely|hardly|didnt) (?:slept|sleep)|no he (?:dormido(?: nada)?|pegado ojo)",
    rf"{_WILL}(?:need|necesito) (?:an easy (?:day|one)|something easier|un dia suave)",
    tail=_SINCE,
)
EASIER = _whole(
    rf"{_WILL}(?:(?:make|keep|take|go)(?: it| {_SESSION})? ?(?:easy|easier|lighter|light)"
    r"(?: on me)?|"
    r"ease (?:off|up|it)|(?:(?:give me|do) )?something (?:easy|easier|lighter)|(?:an )?easy day|"
    r"no (?:intensity|hard stuff)|nothing hard|(?:ponme |dame )?algo (?:mas )?suave|"
    r"(?:hazlo )?mas suave)",
    rf"{_AM}(?:awful|terrible|rough|rubbish|flat|fatal)|{_I}(?:slept (?:badly|terribly)|"
    r"he dormido (?:mal|fatal))",
)
_ILLNESS = (
    r"(?:(?:bad|nasty|heavy|stinking|head|chest|high|mild|horrible|terrible|rotten|buen|fuerte) )*"
    r"(?:(?:man )?flu|covid|fever|(?:stomach|tummy) (?:bug|flu)|food poisoning|bronchitis|"
    r"tonsillitis|"
    r"(?:chest|sinus|throat) infection|sore throat|norovirus|strep|gripe|gripazo|fiebre|catarro|"
    r"resfriado|"
    r"gastroenteritis|anginas|bronquitis|trancazo|dolor de garganta|(?<=[a-z] )"
    r"(?:virus|bug|temperature))"
    r"|(?:(?:bad|nasty|heavy|stinking|head|chest|horrible|terrible|rotten) )*"
    r"(?:(?<=a )|(?<=head )|(?<=chest )|(?<=stinking )|(?<=bad )|(?<=heavy )|(?<=nasty ))cold"
)
ILL = _whole(
    rf"{_AM}(?:(?:off|home) )?(?:sick(?: day| as a dog)?|ill|unwell|poorly|feverish|"
    r"under the weather|"
    "(?:enferm|resfriad|acatarrad|griposo|constipad)[oa]?|vomiting|throwing up|vomitando)",
    r"(?:estoy|sigo|me he puesto) mal(?:it)?[oa]|me (?:he resfriado|encuentro mal|"
    r"duele la garganta)",
    rf"{_I}(?:not feeling|dont feel) well|no me encuentro bien|{_HAVE}(?:coming|come)"
    r" down with something",
    rf"{_HAVE}{_DET}(?:3[89][.,]?\d? de )?(?:{_ILLNESS})(?: (?:of |de )?[\d.,]+ ?[cf]?)?",
    rf"{_DET}(?:cold|flu|fever) (?:is back|(?:is |has )?(?:got |getting )?worse)",
    tail=_SINCE,
)
_SIDE = r"(?:(?:left|right|both|lower|low|upper) )?"
_PART = rf"{_DET}{_SIDE}PART(?: (?:izquierd|derech|baj)[oa])?"
SORE = _whole(
    rf"{_HAVE}{_DET}(?:(?:some|bad|sharp) )?(?:sore|painful|swollen|achy|aching|injured|dodgy|"
    r"tweaked|"
    r"hurt|sprained|twisted|pulled|strained|(?:pain|niggle|twinge|ache|tendinitis) (?:in|on))"
    rf" {_PART}",
    rf"{_HAVE}{_DET}(?:(?:some|bad|sharp) )?{_PART} (?:pain|ache|injury|niggle|strain|sprain|"
    r"tendinitis)",
    rf"{_PART} (?:(?:is|are|feels?|has|has been|been|started|keeps|got) )*(?:sore|hurts?|hurting|"
    r"aches?|aching|achy|"
    "painful|swollen|killing me|(?:playing|acting|flared|flaring) up|bothering me|niggling|niggly|"
    "bugging me|tight|stiff|tweaked|injured|in pain|giving me (?:trouble|grief)|seized up)",
    rf"(?:me (?:sigue |esta )?(?:duelen?|doliendo|molestan?|molestando)|me (?:he )?(?:torci(?:do)?|"
    rf"lesion(?:e|ado)|(?:hecho|hice) dano en)|{_HAVE}{_DET}(?:dolor|molestias?|tiron|pinchazos?|"
    r"esguince|dolor (?:fuerte|agudo)|fuerte dolor|"
    rf"tendinitis|contractura|lesion) (?:en|de|del)) {_PART}",
    rf"(?:tengo )?{_PART} (?:me (?:duele|molesta|esta matando)|(?:dolorid|hinchad|inflamad|tocad)"
    r"[oa]s?)",
    rf"{_HAVE}(?:backache|lumbago|sciatica|lumbalgia|ciatica)",
    tail=r"(?: (?:after|from|since|when|on|during|while|in|at|doing|\w+ing|badly|a lot|bad|al|tras|"
    r"desde|despues|cuando|en|\w+ndo)\b.*)?",
)
WELL = _whole(
    rf"{_AM}(?:(?:all|fully|a lot|loads) )?(?:better|well|recovered|healthy|back to normal|100 ?%|"
    "recuperad[oa]|curad[oa]|mejor)",
    r"(?:im|i am|i feel|feeling|estoy|me encuentro|me siento) (?:fine|ok|good|great|bien)",
    rf"{_AM}(?:no longer|not) (?:sick|ill)|{_AM}over (?:the|my) \w+|"
    r"no (?:estoy enferm[oa]|tengo fiebre)",
    rf"{_DET}(?:cold|flu|fever|bug) (?:is |has )?(?:gone|over|cleared(?: up)?)|me he recuperado",
    rf"{_PART} (?:is |are |feels? |esta )?(?:all )?(?:fine|better|ok|good|healed|recovered|bien|"
    r"mejor)",
    rf"{_PART} (?:doesnt hurt|no longer hurts|no me duele)|no me duele {_PART}|"
    rf"no more {_PART} pain",
    rf"{_AM}(?:ready|good) to (?:train|go)|list[oa] para entrenar",
)

_IT = (
    rf"(?:(?:that|this|it|those|these|eso|esto|{_SESSION}|that one|"
    rf"{_DET}(?:weights?|efforts|pesos?)) ?)?"
    r"(?:(?:was|were|is|are|felt|feels|found (?:it|that)|fue|fueron|era|ha sido|han sido|estuvo|"
    r"se me (?:ha hecho|hizo|hicieron)|me (?:ha parecido|parecio|resulto)) )?"
)
_FOR_ME = r"(?: (?:for me|para mi|to finish|to hold|to complete|this time))?"
TOO_EASY = _whole(
    rf"{_IT}(?:too (?:easy|light)|demasiado (?:facil(?:es)?|suaves?|liger[oa]s?|floj[oa]s?))",
    rf"{_IT}not hard enough|{_IT}se (?:me )?(?:ha quedado|quedo) cort[oa]",
    tail=_FOR_ME,
)
TOO_HARD = _whole(
    rf"{_IT}(?:too (?:hard|heavy|tough|intense|difficult)|"
    "demasiado (?:dur[oa]s?|pesad[oa]s?|dificil(?:es)?|intens[oa]s?|fuertes?|peso))",
    rf"{_I}(?:couldnt|could not) (?:finish|complete|hold) (?:it|{_SESSION}|"
    r"the (?:power|watts|last \w+))",
    rf"no (?:pude|he podido) (?:terminar|acabar|completar)(?:l[oa]s?| {_SESSION})?",
    tail=_FOR_ME,
)
AS_PLANNED = _whole(
    rf"{_I}(?:(?:did|done|completed|finished|all|everything|it|went|sets|the sets|exactly|rest|"
    r"the rest|"
    rf"everything else|otherwise|{_SESSION}) ?)*(?:as (?:planned|written|prescribed|programmed|"
    r"per (?:the )?plan)|"
    "(?:according )?to plan|per plan)",
    rf"(?:(?:hech[oa]|hice|he hecho|completad[oa]|todo|lo|el resto|lo demas|{_SESSION})"
    r" ?)*(?:segun (?:lo |el )?"
    r"|(?:tal )?(?:y )?como (?:estaba |lo )?|tal cual (?:el |estaba )?)"
    "(?:plan|previsto|planeado|planificado|programado|escrito)",
    r"(?:did |completed )?all (?:the )?sets(?: done| completed)?|todas las series hechas",
    tail="(?: (?:except|apart from|salvo|excepto|menos))?",
)

SWAP = _anywhere(
    "swap|switch|exchange|flip|intercambia(?:r|me)?|cambia(?:r|me)?(?=.* (?:por|con|y) )"
)
MOVE = re.compile(
    rf"^{_WILL}(?:move|moving|push|shift|postpone|reschedule|bump|bring|put|do|mueve(?:me|l[oa])?|"
    r"mover|"
    r"pasa(?:r|me|l[oa])?|cambia(?:r|me|l[oa])?|aplaza(?:r|l[oa])?|retrasa(?:r)?|adelanta(?:r)?|"
    rf"pon|hacer|hago)(?: (?:it|this|that|lo)| {_SESSION})? ?(?:back|forward)? ?(?:to|until|al?|"
    r"instead of|en vez)?$"
)
SWAPPED = re.compile(
    rf"^{_WILL}(?:{SWAP.pattern}|cambia(?:r|me)?)(?: ?(?:{_SESSION}|and|with|for|days|over|round|"
    r"y|por|con|el|la|lo|los dias))*$"
)
_RIDING = (
    rf"{_WILL}(?:(?:ride|riding|train|training|do|doing|go|going|stay|staying|stuck|make|move|put|"
    r"switch|take|"
    r"it|its|be|will be|to|salgo|salir|ruedo|rodar|rodare|entrenar|hago|hare|hacer|hacerl[oa]|"
    r"pon(?:l[oa]|me)?|pasa(?:l[oa])?|"
    rf"lo|la|a|al|sera|{_SESSION}) ?)*"
)
_ONE = rf"(?: {_SESSION}| one| version| only| day)?(?: (?:instead of|en vez del?) .*)?{_WHY}"
INDOORS = _whole(
    rf"{_RIDING}(?:an )?(?:indoors?|inside|(?:on )?(?:the )?(?:turbo|trainer|rollers|zwift)|"
    "(?:en )?(?:el )?rodillo|en (?:casa|interior))",
    tail=_ONE,
)
OUTDOORS = _whole(
    rf"{_RIDING}(?:an )?(?:outdoors?|outside|on the road|(?:por )?fuera|al aire libre|"
    "(?:en|a|por) (?:la )?(?:carretera|calle|exterior))",
    tail=_ONE,
)
WANTS_A_RIDE = re.compile(
    rf"^(?:{_I}(?:give me|want|would like|id like|fancy|need|can i (?:have|do|get)|"
    r"could i (?:have|do|get)|"
    "make|add|put|plan|schedule|set|do|how|what|replace|change|swap|dame|ponme|pon|quiero|hazme|"
    "prefiero|"
    r"me (?:apetece|gustaria|pones|das)|anade|programa|cambia)\b|(?:an? |una? )?(?:LEN|\d+ ?x)|"
    rf"(?:{_SESSION})(?: ?(?:for )?LEN)?$)"
)
AWAY = re.compile(
    rf"^{_AM}(?:(?:be|will be|going|on|at|in|en|staying (?:at|in)|estare|me voy|salgo)"
    rf" )*{_DET}(?:away|travell?ing|"
    r"(?<=in )\w+ for work|(?<=en )\w+ por trabajo|"
    r"out of town|(?:work|business) (?:trip|travel)|trip|travel|holiday|vacation|hotel|conference|"
    r"abroad|"
    r"off to|flying to|(?:de )?viaje|viajo|de vacaciones|en (?:un |el )?hotel|(?<=e |y )fuera|"
    r"fuera de casa)\b"
)
NO_BIKE = _anywhere(
    "no (?:bike|riding)|without (?:a |my |the )?bike|(?:wont|dont) have (?:a|my|the) bike",
    "not (?:taking|bringing) (?:a|my|the) bike|sin (?:la )?bici(?:cleta)?|ni bici",
    "no (?:tengo|tendre|me llevo|llevo) (?:la )?bici",
)
WITH_BIKE = _anywhere(
    r"(?:with|taking|bringing|have|has|got|and) (?:a |an |my |the )?(?:\w+ )?bike",
    "(?:con|llevo|tengo|hay|y) (?:la |una |mi )?bici",
)
NO_KIT = _anywhere(
    "no (?:equipment|kit|weights)|body ?weight|sin (?:material|pesas|equipo)|peso corporal"
)
NO_GYM = _anywhere("(?:no|or|without|sin|ni) (?:a )?(?:gym|gimnasio)")
SPANISH_KIT = {
    "mancuernas?": "dumbbell",
    "gomas?|bandas?": "band",
    "pesas? rusas?": "kettlebell",
    "barra de dominadas": "pull up bar",
    "banco": "bench",
    "maquinas": "machine",
    "(?:gimnasio|gym) completo": "full gym",
}
WHY = re.compile(
    r"^(?:why|how come|explain|whats the (?:point|reason)|por que|para que|explica(?:me)?)\b"
)
UNDO = _whole(
    r"(?:undo|revert|deshaz(?:lo)?|deshacer|revierte)(?: (?:that|it|this|the|my|last|change|"
    r"changes|message|"
    "one|too|eso|el|lo|ultimo|cambio|anterior))*",
    r"(?:cancel|scratch|forget|ignore) (?:that|(?:my|the) last \w+|what i said)|never ?mind",
    r"(?:put|change) (?:it|that|everything) back(?: .*)?|olvida(?:lo| eso)|dejalo como estaba|"
    r"vuelve atras",
)
DONE = _anywhere("done|did|went|completed|finished|hech[oa]s?|hice|completad[oa]")
NOT_YET_DONE = _anywhere(
    "try|goal|target|aim|want|will|should|going to|gonna|next|tomorrow|to ?do|idea|programme|"
    "program",
    "daily|physio|fisio|homework",
    "probar|intentar|objetivo|quiero|voy a|manana|proxim[ao]|record|pb was|last (?:week|year|time)",
)
SPANISH = _anywhere(
    "hoy|manana|ayer|tengo|estoy|solo|puedo|me(?= (?:duele|he|voy))|el|la|las|los|de|del|con|por|"
    "para|que|una",
    r"sin|muy|ya|demasiado|hecho|segun|deshaz\w*|deshacer|piernas|\w+ad[oa]s?|enferm[oa]|fiebre|"
    r"gripe",
    r"lunes|martes|miercoles|jueves|viernes|domingo|descanso|rodillo|hola|sentadillas?|entren\w+",
)
ENGLISH = _anywhere(
    "the|i|im|my|is|was|to|and|only|today|tomorrow|have|got|with|for|of|on|too|it|why|as"
)
