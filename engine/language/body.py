"""The parts of the body, as people name them in English and Spanish."""

import re

from engine.athlete.vocabulary import BodyArea
from engine.text import unaccented

# Without accents. The upper back comes first, as it takes its words away from the lower.
_WORDS = {
    BodyArea.UPPER_BACK: (
        "(upper|mid|middle) back|thoracic|shoulder blade|scapula|rib|espalda alta|"
        "parte alta de la espalda|dorsal|dorsalgia|escapula|omoplato|costilla"
    ),
    BodyArea.LOWER_BACK: (
        # Not "back on the bike" or "came back".
        "(?:(?<=my )|(?<=lower )|(?<=low )|(?<=sore )|(?<=stiff )|(?<=bad ))back"
        "(?= (on|in|at|from|again|after)\\b)|"
        "(?<!came )(?<!come )(?<!coming )(?<!is )(?<!be )(?<!m )"
        "back(?! (on|in|to|from|at|by|of|soon|next|after|again|home)\\b)|backache|"
        "lumbar|lumbago|"
        "sciatica|spine|(slipped|herniated) dis[ck]|espalda|lumbalgia|ciatica|hernia discal"
    ),
    BodyArea.NECK: "neck|whiplash|cervical|cuello|cervicalgia|torticolis",
    BodyArea.SHOULDER: (
        "shoulder|rotator cuff|collar ?bone|clavicle|ac joint|hombro|clavicula|manguito rotador"
    ),
    BodyArea.ELBOW: "elbow|codo|epicondilitis",
    BodyArea.WRIST: "wrist|hand|thumb|finger|scaphoid|muneca|mano|pulgar|escafoides",
    BodyArea.HIP: (
        "hip|groin|glute|adductor|pelvis|piriformis|psoas|cadera|ingle|gluteo|aductor|pubalgia"
    ),
    BodyArea.HAMSTRING: "hamstring|hammy|isquio|isquiotibial|biceps femoral",
    BodyArea.KNEE: (
        "knee|kneecap|patellar?|acl|mcl|meniscus|it ?band|itbs?|rodilla|rotula|rotulian[ao]|"
        "menisco|ligamento cruzado|cintilla"
    ),
    BodyArea.ANKLE: (
        "ankle|achilles|foot|feet|heel|toe|calf|calves|plantar|tobillo|aquiles|pie|talon|gemelo|"
        "soleo|pantorrilla"
    ),
}
_PATTERNS = {area: re.compile(rf"\b(?:{words})(?:e?s)?\b") for area, words in _WORDS.items()}


def areas_named(text: str) -> frozenset[BodyArea]:
    """The body parts in a few words of English or Spanish."""
    plain = re.sub(r"[\W_]+", " ", unaccented(text.casefold()))
    areas = set()
    for area, pattern in _PATTERNS.items():
        plain, found = pattern.subn("", plain)
        if found:
            areas.add(area)
    return frozenset(areas)


def with_parts_marked(folded: str) -> str:
    """Lower-case text without accents, with `PART` for each name of a part."""
    for pattern in _PATTERNS.values():
        folded = pattern.sub("PART", folded)
    return folded
