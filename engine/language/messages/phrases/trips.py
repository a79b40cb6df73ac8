"""Being away, and what there is to train with."""

from engine.language.messages.phrases.grammar import AM, THE, any_run, anywhere, opening

_GOING = AM + any_run("be|will|going|heading|on|at|in|en|staying|estare|me voy|salgo|de")
AWAY = opening(
    rf"{_GOING}{THE}(?:away|travell?ing|out of town|(?:work|business|family|ski) (?:trip|travel)|"
    r"skiing|camping|overseas|(?:city|weekend) break|stag do|hen do|esquiando|"
    r"trip|travel|holidays?|vacation|hotel|conference(?! call)|abroad|off to|flying to|visiting|"
    r"(?<=in )\w+(?: \w+)? for (?:work|a conference)|(?<=en )\w+ por (?:trabajo|curro)|"
    r"viaje|viajo|viajando|vacaciones|congreso|(?<=e |y )fuera|"
    r"fuera$|fuera (?:de casa|por trabajo))"
)
RIDES_OUT = anywhere("(?:salgo|ruedo|entreno|salir|rodar) fuera$")
"""Outdoors, and not away."""
SOMEWHERE = opening(rf"{_GOING}(?:in|at|to|en|al?) \w+|\w+ (?:for work|trip|por trabajo)")
"""A trip, if it lasts some days and there is word of the bike or the equipment."""
ANOTHERS_TRIP = anywhere(r"(?!(?:im|am|be|estoy|estare|voy)\b)\w+ (?:is )?(?:away|de viaje)")
ANOTHERS_STAY = opening(
    r"(?!(?:im|i|be|we|were|\w+ing|work|meetings|bikes?|course|funeral|week|weekend|family|trip|"
    r"offsite|stuck|over|down|up)\b)\w+ (?:is )?in"
)
HOST = anywhere(
    r"(?:at|to|visiting|with|see|con|casa de|ver a) (?:my |the |mis? |l[oa]s? |el )?\w+"
)
"""In "visiting my sister", it is not the sister who travels."""
PACKING = anywhere(
    "(?:no|without (?:a|my|the)|(?:taking|hiring|renting) (?:a|my|the)) bike(?! \\w)|"
    "sin (?:la )?bici|hotel|airbnb",
    "bringing (?:a|my|the) bike|(?:me )?llevo la bici",
)
AT_HOME = anywhere(
    r"shop|servic\w+|repair\w*|mechanic|broken|closed|shut|rain\w*|snow|storms?|exams?|shifts?",
    "on call|sick|ill|flu|taller|mecanico|revision|rota|cerrado|lluvia|examenes|guardia",
)
"""Other reasons than a trip for some days without a bike."""
ONLY = anywhere("only|just|solo")
NO_BIKE = anywhere(
    "no (?:(?:spin |exercise )?bike|riding|access to a bike)|without (?:a |my |the )?bike",
    "(?:wont|dont) have (?:a|my|the) bike|(?:not (?:taking|bringing)|cant (?:take|bring)|leaving) "
    "(?:a|my|the) bike",
    "bikes? (?:stays|is staying|staying|left) (?:at )?home|bikeless|la bici se queda",
    "sin (?:la )?bici(?:cleta)?|ni bici|no (?:tengo|tendre|me llevo|llevo|hay) (?:la )?bici",
)
WITH_BIKE = anywhere(
    r"(?:with|taking|bringing|hiring|renting|have|has|got|and) (?:a |an |my |the )?(?:\w+ )?bike",
    "(?:con|llevo|tengo|hay|y) (?:la |una |mi )?bici",
)
INDOOR_BIKE = anywhere(
    r"(?<!no )(?<!sin )(?<!ni )(?<!or )(?<!even an )(?<!even a )"
    r"(?:(?:spin(?:ning)?|exercise|stationary|static|gym|hotel|"
    r"watt|indoor|upright) ?bikes?|peloton|bici(?:cleta)?s? (?:estaticas?|de spinning))"
)
"""It is a bike to train on, although the athlete's own stays at home."""
NO_KIT = anywhere(
    "no (?:equipment|kit|weights|gear)|body ?weight|sin (?:material|pesas|equipo)|peso corporal"
)
NO_GYM = anywhere("(?:no|or|without|sin|ni) (?:a )?(?:gym|gimnasio|weights|pesas)")
SPANISH_KIT = {
    "mancuernas?": "dumbbell",
    "gomas?|bandas?": "band",
    "pesas? rusas?": "kettlebell",
    "barra de dominadas": "pull up bar",
    "banco": "bench",
    "maquinas": "machine",
    "(?:gimnasio|gym) completo": "full gym",
}
