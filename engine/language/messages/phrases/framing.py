"""What stands around a request: who is addressed or meant, how surely, and in which language."""

import re

from engine.language.messages.phrases.grammar import anywhere, either, opening

_OF_A_COACH = either(
    "meeting|call|catch[ -]?up|chat|trip|tickets?|station|leaves|departs|arrives|booked|fees?",
    r"invoice|course|said|says|wants|to the|at \d\w*|dice|dijo",
)
"""After these, it is a person or a bus that is spoken of."""
ADDRESS = re.compile(
    r"^[\W_]*(?:(?:hey|hi|hello|yo|hola|oye|ey|ok|(?:good )?morning|buenas|buenos d[ií]as)[ ,!]+)?"
    r"(?:coach+|caoch|coahc|micro ?cycle|microcyle|microciclo|entrenadora?)\b(?!['’]s)"
    rf"(?! (?:{_OF_A_COACH})\b)[^\w\n¿]*",
    re.IGNORECASE | re.MULTILINE,
)
COURTESY = anywhere(
    "if (?:possible|you can|thats ok(?:ay)?|you could|i can|poss|ok|you dont mind|"
    "you (?:want|like)|im lucky|that$)",
    "si (?:es posible|puedes|se puede|puede ser)",
    "please|thanks(?! for)|thank you|cheers|sorry|por favor|gracias|lo siento|perdon|ta$",
)
DOCTORS_ORDERS = anywhere(
    "(?:the |my |el |la )?(?:doc|doctora?|gp|physio|medic[oa]|fisio) (?:has |me ha |me )?"
    "(?:says|said|told me|ordered|dice|dijo|dicho|manda(?:do)?)(?: to| que)?"
    "(?= (?:no|nothing|rest|stay|take|bed|nada|reposo|descans\\w+)\\b)"
)
"""Reported speech that is as good as the athlete's own."""
FILLER = anywhere(
    "really|very|so|super|mega|totally|completely|absolutely|utterly|pretty|quite|properly|proper",
    "seriously|extremely|still|again|actually|honestly|definitely|unfortunately|sadly|also|now",
    "(?<!no )way|far|(?<!too )(?<!not )(?<!have )much|(?<!how )(?<!what )about|around|roughly",
    "approx|(?:(?<!id )(?<!would )like|maybe)(?= LEN)|right(?= now)|at all|whatsoever|after all",
    "bloody|damn|fucking|literally|basically|officially|genuinely|incredibly|insanely|frankly",
    "to be (?:honest|fair)|for (?:sure|once|a change)|at the moment|atm|sinceramente|de momento",
    "(?<=not )nearly|tbh|imo|ngl|tho|though|ish|(?<=LEN )or so",
    "(?<=\\w )(?:too|either|mate|man|then|tampoco|tio)$",
    "instead(?! of)|argh|meh|lol|haha|ffs|ugh+|big time|with a vengeance|fyi|btw|im afraid|kinda|"
    "kind of|already|finally|any ?more",
    r"(?!norm|usu|occas|gener|typic|origin|ide|potent|prob|presum)\w{3,}(?:ally|ately|ously|ably)",
    r"(?!sola|norm|igual|prob|posi|gener|habit|supuest)\w{4,}mente|obvs|obv|defo|deffo|simply",
    "ever$|afterwards?|(?:would|will|could|can) you$|any longer|at last|well and truly|stupidly",
    "as well|(?:in the )?(?:morning|afternoon|evening)|(?<!all )(?<=\\w )night$",
    "(?:a|per|each) day(?! off| later| earlier)",
    "(?:por|a) la (?:manana|tarde|noche)|la verdad|muy|bastante|totalmente|completamente|todavia",
    "aun|sigo(?= con)|otra vez|de nuevo|ya|tambien|(?<!tengo )much[oa]s?|muchisimo|un monton",
    "un[oa]s(?= LEN)|como(?= LEN)|al final|ahora|al dia|por dia|realmente|por fin",
    r"uf+|buf+|jaja\w*|oops|whoops",
)
OPENING = re.compile(
    r"^(?:(?:ok|okay|well(?= i)|hey|hi|oh|yeah|yep|right(?= i)|heads up|then|note|update|"
    r"just(?= i| skip| move| give| make| do| swap)|i think|think|i reckon|looks like|seems|"
    r"(?:can|could|would|will) (?:you|we)|lets|let me|bueno|pues|vale|oye|hola|creo que|"
    r"parece que|que|"
    r"(?:is it|would it be) (?:ok|okay|possible|alright) to|any (?:chance|way) (?:of|to|you can)|"
    r"(?:do you )?mind|(?:id like|i want|i need) you to|turns out|guess|i guess|afraid|"
    r"(?:actually|wait|no wait|wait no)|"
    r"(?:i was )?wondering|(?:seria|es) posible|te importa|estoy que|"
    r"mejor(?= \w+(?:o|ar|er|ir)\b)|(?:me )?(?:puedes|podrias)|podemos) )+"
)
CONDITION = anywhere(
    "if|unless|in case|whether|when(?:ever)? im|told me",
    "(?<!plan )(?<!it )(?<!programme )(?<!program )(?<!sheet )(?<!what i )(?<!forget i )(?:said|"
    "says)",
    "asked|asks|thought|dreamt|rang",
    "texted|messaged|used to|would have|(?<!than it )(?<!than they )should have|"
    "(?<!como )si(?! que)",
    "dice|dijo|cuando (?:estoy|tengo)",
    "^not$",
)
"""It makes its whole sentence unsure."""
HEDGE = anywhere(
    "maybe(?! L\\d)|might|may|perhaps|possibly|hope|hopefully|hoping|wish|almost|(?<!not )nearly",
    "tempted|not sure",
    "(?<!than it )should|fingers crossed|quizas?|a lo mejor|tal vez",
    "puede que|igual|ojala|espero|casi|a ver",
)
"""It makes the rest of its sentence unsure."""
_OF_TRAINING = either(
    "note|nota|update|fyi|training|ride|gym|plan|status|legs|sick|ill|injury|away|time|reminder",
    "heads up|travel|hotel|work|busy|tired|viaje|entreno|aviso|ojo|tiempo",
    "holidays?|trip|half term|vacaciones|semana santa|puente",
)
HEADING = re.compile(rf"\s*(?!{_OF_TRAINING}\b)[a-z]+(?: [a-z]+)?:(?!\d)")
_REMARKS = either(
    r"\w+(?:ed|ing|ache|ado|ada)|cough|cold|rough|awful|terrible|horrible|rubbish|crap|shit|ouch",
    "ow|nope|no|yes|great|good|nice|well|ok|hard|easy|brutal|fun|crash|tos|mocos|fatal|mal|nada|ay",
    "hungover|sore|stiff|sleepy|grim|meh|bueno|pues|vaya|bien|caida|rest|descanso",
)
A_NAME = re.compile(rf"(?!{either(_OF_TRAINING, _REMARKS)}$)[a-z]+$")
"""One word before a symptom, as in "Emma - sick", may be whose it is."""
APPOINTMENT = opening("physio|fisio|osteo|massage|masaje|yoga|pilates|dentist|dentista|doctor|cita")
EXCEPTION = anywhere(r"(?:except|apart from|but not|salvo|excepto|menos) (?:on |for )?D\d+")
PAST_TENSE = anywhere("was|were|had|did|didnt|raced|rode|went|fue|tuve|tenia|hice|estuve|estaba")
PAST = anywhere(
    r"(?:after|since|tras|despues del?|desde el) (?:\w+ )?D\d|from D\d+ ?$", PAST_TENSE.pattern
)
PRESENT = anywhere(
    r"i|im|ive|am|is|are|have|got|cant|can|wont|need|\w+ing(?<!training)(?<!riding)|skip|still|now",
    "tengo|estoy|sigo|puedo|voy|me|necesito",
)
CAUSE = re.compile(r"\b(?:after|from|since|tras|desde|despues de|del?|por|been|llevo)\b.*D\d")
STILL = anywhere("still|sigo|sigue|todavia|aun")
PLEA = anywhere("please|needs?|por favor|necesito")
NOW = anywhere(
    r"is|are|im|am|feel|feeling|now|estoy|vengo|tengo|llego|estan|puedo|he \w+[ai]do|after that"
)
NEXT_TIME = anywhere(r"\w+ next time|\w+ la proxima")
RACE = anywhere("race|racing|crit|sportive|carrera|marcha|compito")
ANOTHER_DAY = anywhere(
    r"will|ill|back|again|instead|fine|ok|normal|better|good|resume|\w+re|vuelvo|bien|mejor",
    RACE.pattern,
)
"""A clause with one of these names a day that its neighbours are not about."""
RETRACTION = anywhere(
    r"(?:but|pero|then|luego) (?:\w+ ){0,3}"
    r"(?:fine|ok|okay|good|happy|ready|great|bien|content[oa]|feliz|list[oa])",
    r"(?:but|pero) (?:\w+ ){0,2}(?:(?:will|ill|can|still|going to) (?:\w+ )?(?:ride|train|do it)|"
    "entreno|entrenare|salgo|saldre)",
    r"vaccin\w*|jab|vacuna\w*|anyway|regardless|no (?:need to )?changes?|keep the plan|jk",
    "dont (?:change|touch|move)|(?:just )?kidding|joking|nothing (?:serious|major)|good to go",
    "as usual|worth it|in a good way|(?:gone|fine|ok|better) now|went away|eased off|loosened up",
    "false alarm|de todas formas|igualmente|no cambies|es broma|nada (?:grave|serio)|como siempre",
    "(?:ya|se me) (?:se me )?(?:ha pasado|paso)|falsa alarma",
)
_FAMILY = either(
    "wife|husband|partner|(?:girl|boy)friend|kids?|sons?|daughters?|baby|toddler|child(?:ren)?",
    "mum|mom|dad|mother|father|brother|sister|gran(?:ny|dma|dad|dpa)?|boss|colleague|dog|cat",
    "little one|everyone|mujer|marido|espos[ao]|novi[ao]|pareja|hij[ao]s?|nin[ao]s?|peques?|bebe",
    "madre|padre|mama|papa|herman[ao]|abuel[ao]|suegr[ao]|jef[ea]|perr[ao]|gat[ao]",
)
ANOTHER_RIDER = re.compile(
    rf"^(?!(?:my |the |mi |el |la )?{_FAMILY}|(?:i|it|that|bike|gym|car|still|feeling|no)\b)"
    r"(?!ive )(?:my |mi )?(?:\w+ (?:is|has|has got|esta|tiene|sigue|anda)|\w+s got) "
    r"(?:a |the |con |de )?"
    r"(?:sick|ill|injured|away|flu|cold|covid|fever|out|hurt|broken|mal[oa]|enferm[oa]|"
    r"lesionad[oa]|fiebre|gripe|viaje)\b"
)
"""After it, "can't ride" is about them. After a child's illness, it is about the parent."""
SOMEONE_ELSE = anywhere(
    _FAMILY,
    "mate|friend|he(?! \\w+[ai]do| hecho| puesto)|she|they|his|her|their|hes|shes|vet|amig[ao]",
    r"ella|tiene|(?!(?:it|that|work|weather|week|hotel|gym|PART|flu|cold|bug|covid|"
    r"\w*virus)\b)\w+ (?:has|is off)",
    ANOTHER_RIDER.pattern,
)
MYSELF = opening("i|im|ive|my|me|yo|estoy|tengo|he|sigo|ando")
FIRST_PERSON = anywhere("i|im|ive|me|my|yo|tengo|puedo|podre|voy|salgo")
MILD = anywhere(
    "(?:a )?(?:little )?bit(?: of)?|a little|slight(?:ly)?|a tad|a touch(?: of)?",
    "un (?:poco|poquito|pelin)(?: de)?|algo(?: de)?(?! (?:mas )?(?:suave|facil|ligero|tranquilo))",
)
BUSY = anywhere(
    "busy|hectic|squeezed|manic|mental|crazy|swamped|slammed|time crunched",
    "(?:long|mad|full|packed|tight|short) day|meetings",
    r"late (?:finish|shift|home)|(?:work\w*|home) late|deadline|overtime|liad[oa]|lio|reuniones",
    "(?:salgo|llego) tarde|dia (?:complicado|largo|de locos)|pillad[oa]|a tope",
    "ando just[oa]|no me da la vida",
    "tight|rammed|flat out|back to back|half term|school holidays|on call|childcare",
)
COMMITMENT = anywhere(
    BUSY.pattern,
    "work|working|shift|wedding|dentist|doctors?|funeral|party|exams?|travel\\w*|flight|visitors",
    "curro|trabajo|turno|guardia|boda|dentista|medico|examen|viaje",
)
CHORE = opening(
    r"(?:re)?book|buy|order|call|ring|text|tell|email|let|check|ask|remind|remember|rearrange",
    "reschedule|comprar|reservar|avisar|llamar",
)
"""An item on a list of things to do."""
OTHER_SPORT = anywhere(
    r"football|soccer|rugby|swim\w*|hockey|netball|judo|karate|puppy|futbol|natacion|baloncesto"
)
WEATHER = anywhere(r"rain\w*|pouring|snow\w*|icy|storm\w*|sunny|weather|llueve|llover|lluvia|nieva")
FRESH_START = opening(
    r"i|im|ive|only have|go easy|give me|(?:can|could) (?:you|we)|move|swap|make (?:it|D\d+)",
    "my PART|(?:solo )?tengo|solo puedo|estoy|me duelen?|no (?:puedo|pude|tengo|podre|voy a)",
    "ponme|dame|mueve|pasa(?:me|l[oa])|cambia(?:me)?|quita(?:me)?",
)
"""A clause plainly begins here, although there is no comma. No word before it is its subject."""
BINDS_WHAT_FOLLOWS = re.compile(
    r"^(?:is|are|was|were|do|does|did|should|what|whats|when|how|why|es|por que|cuando)\b|"
    r"\b(?:not|never|dont|didnt|doesnt|wont|cant|no|nor|to|will|would|can|could|shall|am|is|are|"
    r"do|did|have|has|that|when|while|until|before|after|once|like|than|time|i|im|he|she|they|we|"
    r"you|the|a|my|of|for|nunca|ni|que|cuando|como|se|le|me|el|la|de|para|sin|esta|tiene)$"
)
"""What comes before a phrase, and may deny it, ask about it or give it another subject."""
UNFINISHED = anywhere(
    "(?:on|for|from|of|to|the|an?|my|i|can|is|are|looks?|looking|seems?|sounds?|de|del|para|el|la)$"
)
GOES_ON = opening(
    r"D\d+|from|starting|for|to|of|at|in|on|or|until|before|after|according|except|is|was|with|"
    r"without|outside",
    "instead|rather|outdoors|indoors|inside|para|de|del|a|en|por|con|hasta|segun|es|fuera",
)
SPANISH = anywhere(
    "hoy|manana|ayer|tengo|estoy|solo|puedo|me(?= (?:duele|he|voy))|el|la|las|los|de|del|con|por",
    r"para|que|una|sin|muy|ya|demasiado|hecho|segun|deshaz\w*|deshacer|piernas|\w+ad[oa]s?",
    "enferm[oa]|fiebre|gripe|lunes|martes|miercoles|jueves|viernes|domingo|descanso|rodillo|hola",
    r"sentadillas?|entren\w+|dolor|agujetas|finde|semana",
)
ENGLISH = anywhere(
    "the|i|im|my|is|was|to|and|only|today|tomorrow|have|got|with|for|of|on|too|it|why|as"
)
