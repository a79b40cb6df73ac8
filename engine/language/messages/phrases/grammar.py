"""The pieces that phrases are built from: subjects, auxiliaries, and names for a session."""

import re


def either(*ways: str) -> str:
    return f"(?:{'|'.join(ways)})"


def anywhere(*ways: str) -> re.Pattern[str]:
    return re.compile(rf"\b{either(*ways)}\b")


def opening(*ways: str) -> re.Pattern[str]:
    return re.compile(rf"^{either(*ways)}\b")


def whole(*ways: str, tail: str = "") -> re.Pattern[str]:
    return re.compile(rf"^{either(*ways)}{tail}$")


def any_run(*ways: str) -> str:
    """Some of these words, in any order, each with a space after it unless it is last.

    Each word is atomic and the run is bounded, or a long one would take exponential time to fail.
    """
    return rf"(?>{either(*ways)}(?: |$)){{0,8}}"


def amid(key: str, *company: str, needs: str = "") -> str:
    """The key words once, among words that cannot turn their meaning, in any order.

    So a second denial, another subject or a past tense spoils it, and the way it is put does not.
    """
    word, needed = either(*company), rf"(?=.*\b(?:{needs})\b)" * bool(needs)
    return rf"{needed}(?>{word} ){{0,9}}?(?:{key})(?> {word}(?= |$)){{0,9}}"


MINE = either(
    "i|im|ive|me|my|myself|am|is|are|be|being|been|have|has|having|got|get|getting|just|all|a|an",
    "the|some|yo|mi|mis|el|la|los|las|un|una|estoy|estan?|tengo|he|ando|voy|llevo|sigo|con",
)
"""Small words that leave the athlete the subject, and the time the present."""
AHEAD = either(
    MINE,
    "it|its|that|thats|there|theres|will|ill|can|could|able|going|to|for|on|in|of|any|do|doing",
    "es|sera|hay|lo|le|al|de|del|en|para|que|puedo|podre|poder|tendre|tener|hacer|hago|va|ser",
)
"""And those of the days to come."""
SELF = r"(?:(?:i|im|i am|ive|i have|ill|i will|am|yo) )?"
AM = SELF + any_run(
    "feel|feeling|been|woke(?: up)?|woken up|getting|got|gone|too|just|all|home|off|stuck",
    "estoy|sigo|ando|voy|vengo|llego|demasiado|super|amaneci|finished|came home|came back",
    "he (?:amanecido|caido|llegado|acabado|terminado|vuelto)|acabe|termine|llegue|me he quedado",
    "me (?:siento|encuentro|noto|he levantado|levante|he despertado|desperte|he puesto|puse)",
)
HAVE = SELF + any_run(
    "have|got|caught|picked up|come|came|coming|gone|down with|with|running|fighting(?: off)?",
    "home|off|in bed|stuck|woke up|woken up|sick|ill|laid up|getting|feeling|(?:tested )?positive",
    "for(?= covid| flu)|dealing|struggling|out(?= with)|some|just",
    "finished|ended up|acabe|termine|he (?:acabado|terminado|vuelto)|vuelvo|vengo",
    "tengo|noto|estoy|sigo|ando|en (?:la )?cama|en casa|con|he (?:cogido|pillado|amanecido|dado)",
    "pille|cogi|amaneci|me (?:he levantado|levante|he despertado|desperte|ha dado)|positivo en",
)
WILL = SELF + any_run(
    "will|going to|have to|having to|need to|want to|(?:id|would) (?:like|love|prefer) to",
    "id rather|prefer to|can i|could i|got to|must|be|better|just|ok to|any chance (?:i|we) can",
    "voy a|(?:tengo|tendre|tener|hay) que|quiero|necesito|prefiero|me gustaria|quisiera|puedo",
    "(?:me )?toca|me|se puede|mejor",
)
CANT = SELF + either(
    "cant|cannot|can not|wont(?: be able to| get to| manage to)?",
    "(?:not able|unable|not going|not going to be able|no chance|no way) to",
    "no (?:way|chance) (?:i can|i will|ill|im going to)|(?:dont|do not) think (?:i can|i will)",
    "no (?:voy a poder|puedo|podre|voy a|me da (?:tiempo|la vida) (?:a|para))",
)
_ARTICLE = "the|my|this|that|a|an|any|all|el|la|mi|mis|los|las|lo|al|un|una|unas|unos"
THE = rf"(?:(?:{_ARTICLE}) )?"
GYM = anywhere("gym|lift(?:ing|s)?|weights|strength|leg day|gimnasio|gimnasia|pesas|fuerza")
RIDE = anywhere(
    "rides?|riding|bike|cycling|cycle|intervals?|threshold|vo2(?: ?max)?|tempo|sweet ?spot|sprints",
    "endurance|spin|z2|bici|bicicleta|salida|rodaje|rodar|series|intervalos|umbral|fondo|tirada",
    "pedalear|ruta",
)
_SESSION_WORD = either(
    "long|hard|easy|key|big|planned|recovery|larga|largo|de|del|sessions?|workouts?|training",
    r"(?:turbo|zwift)(?= session| workout)|over[ -]unders|\d\d/\d\ds",
    f"{GYM.pattern}|{RIDE.pattern}|entrenos?|entrenamientos?|sesion(?:es)?|exercise",
)
SESSION = rf"{THE}{_SESSION_WORD}(?: {_SESSION_WORD})*"
SESSION_WORD = either(_SESSION_WORD, _ARTICLE)
TRAIN = either(
    "train|ride|cycle|lift|work ?out|exercise|get out(?: on the bike)?|get on the (?:bike|turbo)",
    "entrenar|rodar|montar(?: en bici)?|pedalear|salir(?: en bici| con la bici| a rodar)?",
    rf"(?:do|make|make it to|get to|go to|hit|manage|hacer|ir|ir a|coger) {SESSION}",
    rf"(?:fit|squeeze|get) (?:in {SESSION}|(?:{SESSION}|anything|it) in)|do anything",
    "hacer nada|entrenar nada",
)
INSTEAD_OF = "(?:instead of|rather than|in place of|en (?:vez|lugar)(?: del?)?)"
REASON = (
    r"(?: (?:as|at work|for me|owing to|thanks to|what with|debido a|all day|en todo el dia|que|"
    r"por(?! el| la (?:carretera|calle))|por (?:el|la) (?:trabajo|curro)|"
    r"(?:with|con) (?:this|work|est[ea]|the (?!club|group|lads|girls|team)\w+ \w+)|"
    r"(?:after|tras|despues de) (?:th(?:at|is)|es[ea]))\b.*)?"
)
