"""Being away, and what there is to train with."""

from engine.language.messages.phrases.grammar import AM, THE, any_run, anywhere, opening

_GOING = AM + any_run("be|will|going|heading|on|at|in|en|staying|estare|me voy|salgo|de")
AWAY = opening(
    rf"{_GOING}{THE}(?:away|travell?ing|out of town|(?:work|business|family|ski) (?:trip|travel)|"
    r"trip|travel|holidays?|vacation|hotel|conference|abroad|off to|flying to|visiting|"
    r"(?<=in )\w+(?: \w+)? for (?:work|a conference)|(?<=en )\w+ por (?:trabajo|curro)|"
    r"viaje|viajo|viajando|vacaciones|congreso|(?<=e |y )fuera|fuera (?:de casa|por trabajo))"
)
SOMEWHERE = opening(rf"{_GOING}(?:in|at|to|en|a) \w+")
"""A trip, if it lasts some days and there is word of the bike or the equipment."""
ANOTHERS_TRIP = anywhere(r"(?!(?:im|am|be|estoy|estare|voy)\b)\w+ (?:is )?(?:away|de viaje)")
ONLY = anywhere("only|just|solo")
NO_BIKE = anywhere(
    "no (?:bike|riding|access to a bike)|without (?:a |my |the )?bike",
    "(?:wont|dont) have (?:a|my|the) bike|(?:not (?:taking|bringing)|cant (?:take|bring)|leaving) "
    "(?:a|my|the) bike",
    "sin (?:la )?bici(?:cleta)?|ni bici|no (?:tengo|tendre|me llevo|llevo|hay) (?:la )?bici",
)
WITH_BIKE = anywhere(
    r"(?:with|taking|bringing|have|has|got|and) (?:a |an |my |the )?(?:\w+ )?bike",
    "(?:con|llevo|tengo|hay|y) (?:la |una |mi )?bici",
)
NO_KIT = anywhere(
    "no (?:equipment|kit|weights|gear)|body ?weight|sin (?:material|pesas|equipo)|peso corporal"
)
NO_GYM = anywhere("(?:no|or|without|sin|ni) (?:a )?(?:gym|gimnasio)")
SPANISH_KIT = {
    "mancuernas?": "dumbbell",
    "gomas?|bandas?": "band",
    "pesas? rusas?": "kettlebell",
    "barra de dominadas": "pull up bar",
    "banco": "bench",
    "maquinas": "machine",
    "(?:gimnasio|gym) completo": "full gym",
}
