"""Questions, refusals, notes and names, in the language of the request."""

import re
from collections.abc import Sequence
from contextlib import suppress

from engine.cycling.findings import Finding, finding
from engine.cycling.request import RideRequest
from engine.cycling.validator.rules import validate
from engine.cycling.workout import Block, Ride
from engine.cycling.zones import Zone
from engine.language.rides import spanish
from engine.language.rides.reading import Detail, Doubt, Language

_EXAMPLE = ('For example: "sweet spot, 1 hour".', 'Por ejemplo: "sweet spot de 1 hora".')
_QUESTIONS = {
    Doubt.OFF_TOPIC: (
        "I can only design bike rides. What kind would you like, and for how long?",
        "Solo sé diseñar sesiones de bici. ¿De qué tipo la quieres, y de cuánto tiempo?",
    ),
    Doubt.NO_ZONE: (
        "What kind of ride would you like: {zones}?",
        "¿Qué tipo de sesión quieres: {zones}?",
    ),
    Doubt.SEVERAL_ZONES: (
        "That names more than one kind of ride. Which one do you want?",
        "Mencionas más de un tipo de sesión. ¿Cuál quieres?",
    ),
    Doubt.NO_LENGTH: (
        "How long should the ride be, in minutes or hours?",
        "¿Cuánto debe durar la sesión, en minutos u horas?",
    ),
    Doubt.SEVERAL_LENGTHS: (
        "That gives more than one length. How long should the whole ride be?",
        "Mencionas más de una duración. ¿Cuánto debe durar la sesión completa?",
    ),
}
_UNMET = {
    Detail.STYLE: (
        "That style of intervals does not fit the rest of the request, so it is left out.",
        "Ese tipo de series no encaja con el resto de la petición, así que queda fuera.",
    ),
    Detail.INTERVALS: (
        "Those exact intervals are left out. A ride takes one set, from tempo up, such as 3x10.",
        "Esas series exactas quedan fuera. Cabe un solo bloque, de tempo en adelante, como 3x10.",
    ),
    Detail.REST: (
        "That length of rest does not fit the rest of the request, so it is left out.",
        "Esa recuperación no encaja con el resto de la petición, así que queda fuera.",
    ),
    Detail.INTENSITY: (
        "That intensity does not fit the zone or the load asked for, so it is left out.",
        "Esa intensidad no encaja con la zona o la carga pedidas, así que queda fuera.",
    ),
    Detail.WATTS: (
        "The watts are left out. They need a ride by power, and `ftp` in athlete.yaml.",
        "Los vatios quedan fuera. Requieren una sesión por potencia y `ftp` en athlete.yaml.",
    ),
    Detail.PULSE: (
        "The beats a minute are left out. They need `lthr` in athlete.yaml.",
        "Las pulsaciones quedan fuera. Requieren `lthr` en athlete.yaml.",
    ),
    Detail.MAX_HR_SHARE: (
        "Targets are shares of threshold heart rate, so the share of the maximum is left out.",
        "Los objetivos usan la FC de umbral, así que el porcentaje de la máxima queda fuera.",
    ),
    Detail.CEILING: (
        "A limit in watts or beats is left out. Check the targets against it.",
        "El límite de vatios o pulsaciones queda fuera. Compáralo con los objetivos.",
    ),
    Detail.TOUCH: (
        "The second zone is left out. Only an endurance ride of 45 min or more takes one.",
        "La segunda zona queda fuera. Solo cabe en una sesión de fondo de 45 min o más.",
    ),
    Detail.MAX_TSS: (
        "The limit on TSS could not be kept.",
        "No se pudo respetar el límite de TSS.",
    ),
    Detail.DISTANCE: (
        "A ride is set by time, so the distance is left out.",
        "Las sesiones van por tiempo, así que la distancia queda fuera.",
    ),
}
_ASK_AGAIN = (
    'I cannot fit {} into one ride. Can you put it like "3x10 at 95%, 5 min rest, 1 hour"?',
    'No consigo encajar {} en una sesión. ¿Puedes decirlo como "3x10 al 95%, rec 5 min, 1 hora"?',
)
_ENGLISH_WORDS = re.compile(rf"\b(?:{'|'.join(sorted(spanish.WORDS, key=len, reverse=True))})\b")


def zone_name(zone: Zone, language: Language) -> str:
    return language.pick(zone.label, spanish.ZONES[zone])


def question(doubt: Doubt, language: Language) -> str:
    *most, last = (zone_name(zone, language) for zone in Zone)
    zones = f"{', '.join(most)} {language.pick('or', 'o')} {last}"
    return f"{language.pick(*_QUESTIONS[doubt]).format(zones=zones)} {language.pick(*_EXAMPLE)}"


def unmet(detail: Detail, language: Language) -> str:
    return language.pick(*_UNMET[detail])


def not_used(quotes: Sequence[str], language: Language, *, ask: bool = False) -> str:
    whole = [q for q in quotes if not any(q != other and f" {q}" in other for other in quotes)]
    words = ", ".join(f'"{quote}"' for quote in whole)
    return language.pick(*_ASK_AGAIN if ask else ("Not used: {}.", "No se usó: {}.")).format(words)


def said(found: Finding, zone: Zone, language: Language, otherwise: str | None = None) -> str:
    """The finding's message. One with no translation gives `otherwise`, or stays in English."""
    if language is Language.ENGLISH:
        return found.message
    for wording in spanish.FINDINGS.get(found.rule, ()):
        with suppress(KeyError):
            template = wording.replace("{zone}", spanish.ZONES[zone])
            return finding(found.rule, template, **found.numbers).message
    return otherwise or found.message


def refusal(found: Finding, zone: Zone, language: Language) -> Finding:
    return found.but(message=said(found, zone, language, spanish.ANY_OTHER_REFUSAL))


def translated(ride: Ride, request: RideRequest, language: Language) -> Ride:
    """The same steps, with the composer's name and cues and the validator's notes translated."""
    if language is Language.ENGLISH:
        return ride
    verdict = validate(ride, request)
    notes = {n.message: said(n, ride.zone, language) for n in verdict.excesses + verdict.notes}
    return ride.but(
        name=_words(ride.name),
        notes=tuple(notes.get(note, note) for note in ride.notes),
        warmup=_cued(ride.warmup),
        main=_cued(ride.main),
        cooldown=_cued(ride.cooldown),
    )


def _cued(blocks: tuple[Block, ...]) -> tuple[Block, ...]:
    return tuple(b.but(steps=tuple(s.but(cue=_words(s.cue)) for s in b.steps)) for b in blocks)


def _words(text: str) -> str:
    return _ENGLISH_WORDS.sub(lambda found: spanish.WORDS[found[0]], text)
