"""Brings what thumbs type to one spelling: shorthand, pictures, and slips in key words."""

import re
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.text import unaccented

_SHORTHAND = {
    "today": "2day|tdy|tday|tody|2dy|todya|toady|tod",
    "tonight": "tonite|2nite|2night",
    "tomorrow": "tmrw?|tmw|tmrrw|tmoro|tmrow|tomoz|tomoro|tomorow|2moro|2mrw|2morrow|2moz|"
    "(?<!me )tomo(?! el| un)",
    "yesterday": "yday|ystrdy|yest",
    "wednesday": "wensday|wendsday",
    "weekend": "wknd|wkend|w/e",
    "week": "wk",
    "next": "nxt",
    "until": "till?|untill",
    "only": "onyl|olny|ony|onli|oly",
    "have": "hav|hve|ahve|haev",
    "cant": "cnt|cnat",
    "sick": "sik|sicc|sikc",
    "tired": "tierd|tird|tirde",
    "knee": "kne|nee",
    "skip": "skp|skpi|sikp",
    "move": "mvoe|mve",
    "swap": "swp|swop",
    "ride": "rdie",
    "time": "tiem|tme",
    "easy": "ez|esay|eazy",
    "hard": "hrad",
    "the": "teh",
    "you": "u",
    "are": r"(?<=legs )r",
    "please": "pls|plz|plse",
    "thanks": "thx|thnx|ty",
    "because": "bc|cuz|coz|cos|cause|b/c",
    "going to": "gonna",
    "want to": "wanna",
    "got to": "gotta",
    "give me": "gimme",
    "could have": "couldve|could of|coulda",
    "about": "abt",
    "really": "rly|v(?= [a-z])",
    "session": "sesh",
    "dumbbells": "dbs?|dumbells?",
    "kettlebell": "kbs?",
    "never mind": "nvm",
    "fed up": "sick (?:and|n) tired",
    "without": "w/o",
    "with ": "w/|w(?= [a-z])",
    "too": r"(?:to|2)(?= (?:easy|hard|heavy|light|tired)(?:$|[,.!\n]| (?:today|now|for|lol|tbh)))",
    "min": "mn|mns|mim|mnts|minuts",
    "hoy": "oy|hoi",
    "manana": "mnn|mna|mnna|manan|manyana|maniana",
    "porque": "xq|pq|pk|xk|porq",
    "que": "q",
    "por favor": "porfa|porfi|xfa|xfavor|pf",
    "para": "pa|xa",
    "por": r"(?<=[a-z] )x(?= (?:la|el)\b)",
    "de": "(?<=[a-z] )d(?= [a-z])",
    "tambien": "tb|tmb",
    "estoy": "toy|stoy|estoi",
    "tengo": "tngo|tego|tnego",
    "puedo": "pued|pudo(?= entrenar)|puedp",
    "gimnasio": "gim",
    "lunes": "lun",
    "martes": "mar(?= (?:al?|y) (?:mie|jue|vie|sab|dom))",
    "miercoles": "mie|mier|mierc",
    "jueves": "jue",
    "viernes": "vie|vier",
    "sabado": "sab",
    "domingo": "(?<=el |al | y | a )dom",
}
_WRITTEN_OUT = re.compile(rf"\b(?:({')|('.join(_SHORTHAND.values())}))(?:\b|(?<=/))")
_IN_FULL = list(_SHORTHAND)
_OFTEN_MISTYPED = """
tomorrow yesterday tonight monday tuesday wednesday thursday friday saturday sunday weekend
minutes training workout session intervals exhausted knackered shattered fatigued feeling shoulder
hamstring achilles indoors outdoors outside planned prescribed travelling dumbbells skipping
available recovered stomach throat finish manana miercoles jueves viernes sabado domingo minutos
entrenar entreno entrenamiento gimnasio descanso cansado cansada agotado agotada reventado
reventada piernas enfermo enferma fiebre resfriado resfriada rodilla rodillo espalda tobillo
demasiado mancuernas deshacer tiempo
"""
_KEYWORDS = _OFTEN_MISTYPED.split()
_NEIGHBOURS = re.compile(
    r"\w+(?:[oa]s|days|rows|ghts|ends|ings|outs|ions|ers)|"
    r"(?:entren|descans|enferm|recover|finish)\w{0,3}|"
    r"minute|minuto|interval|fatigue|indoor|outdoor|planner|planted|trailing|draining|fueling|"
    r"feeding|felling|shipping|slipping|sipping|skimping|skinning|sundae|sundry|threat|finnish|"
    r"casad[oa]|causad[oa]|cantad[oa]|pierna|tempo|espada|weekday|weakend|shuttered|scattered"
)
"""Words in their own right that are one slip from a keyword."""
_SHORTEST_MENDED = 5
_PICTURES = (
    (r"(?i)\b(no|skip|sin|nada de) ?[🚴🚲🚵]", r"\1 bike "),
    (r"(?i)\b(no|skip|sin|nada de) ?🏋", r"\1 gym "),
    (r"^\W*🤒\W*$", "ill"),
    (r"<-+>|↔", " with "),
    (r"->|→|➡", " to "),
    (r"[\u200d\ufe0f♀♂🏻-🏿]", ""),
    (r"[☀-➿🌀-🫿]+|…|\.{3,}|\s[|/]\s", ", "),
)


def folded(text: str) -> str:
    """Lower case, without accents and apostrophes. A picture parts clauses, as a comma does."""
    for picture, words in _PICTURES:
        text = re.sub(picture, words, text)
    text = re.sub(r"(?<=\d\d)['’′](?!\w)", " min", text.casefold())
    plain = unaccented(re.sub("['’`´]", "", re.sub(r"\bi['’]ll\b", "i will", text)))
    plain = re.sub(r"[^\S\n]+", " ", re.sub(r"[^\w\s.,;:!?()/&+%@—–-]", " ", plain)).strip(", ")
    plain = re.sub(r"\b[a-z]+\b", lambda word: _mended(word[0]), plain)
    plain = _WRITTEN_OUT.sub(lambda found: _IN_FULL[(found.lastindex or 1) - 1], plain)
    return re.sub(" +", " ", plain).strip()


@lru_cache(maxsize=4096)
def _mended(word: str) -> str:
    """One slip is forgiven, though not in the first letter, which people seldom get wrong."""
    word = re.sub(r"^to{3,}$", "too", word)
    word = re.sub(r"(.)\1{2,}", r"\1", word)
    if len(word) < _SHORTEST_MENDED or _NEIGHBOURS.fullmatch(word):
        return word
    candidates = [keyword for keyword in _KEYWORDS if keyword[0] == word[0]]
    found = process.extractOne(word, candidates, scorer=OSA.distance, score_cutoff=1)
    return found[0] if found else word
