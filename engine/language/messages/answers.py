"""What we say back, in the athlete's language."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum

from babel.dates import format_date

from engine.athlete.vocabulary import Units
from engine.language.messages.requests import Ask, Request
from engine.language.rides.reading import Language
from engine.strength.plates import weight_text
from engine.training.dates import day_label
from engine.training.session import Session, Sport

_UNDERSTOOD = {
    Ask.TIME: ("{days}: {minutes} min to train.", "{days}: {minutes} min para entrenar."),
    Ask.TIRED: ("{days}: nothing hard or long.", "{days}: nada duro ni largo."),
    Ask.ILL: (
        '{days}: ill, so no training, and easy days after. Write "coach, I am well" to end it.',
        '{days}: enfermedad, sin entrenar, y después días suaves. Escribe "coach, estoy bien" '
        "para terminar antes.",
    ),
    Ask.SORE: (
        "{days}: sparing your {areas}. If the pain is sharp or lasts, have it seen.",
        "{days}: cuidamos {areas}. Si el dolor es agudo o dura, que te lo miren.",
    ),
    Ask.WELL: ("Well again from {days}.", "Bien otra vez desde el {days}."),
    Ask.TOO_EASY: (
        "{days}: too easy. It counts as a low effort when the next one is planned.",
        "{days}: demasiado fácil. Cuenta como esfuerzo bajo al planificar la siguiente.",
    ),
    Ask.TOO_HARD: (
        "{days}: too hard. It counts as 10 out of 10, so the next one that is planned is no "
        "harder.",
        "{days}: demasiado duro. Cuenta como 10 de 10, y la siguiente que se planifique no sube.",
    ),
    Ask.MOVE: ("Moving {days} to {to}.", "Paso el {days} al {to}."),
    Ask.SWAP: ("Swapping {days} and {to}.", "Intercambio el {days} y el {to}."),
    Ask.SKIP: ("{days}: no {sport}.", "{days}: sin {sport}."),
    Ask.INDOORS: ("{days}: indoors.", "{days}: en rodillo."),
    Ask.OUTDOORS: ("{days}: outdoors.", "{days}: en la calle."),
    Ask.RIDE: ("{days}: the ride that you asked for.", "{days}: la sesión que pides."),
    Ask.AWAY: ("{days}: away, with {kit}.", "{days}: de viaje, con {kit}."),
    Ask.SETS: ("{days}: logged {lifts}.", "{days}: apuntado {lifts}."),
    Ask.AS_PLANNED: ("{days}: done as planned.", "{days}: hecho según el plan."),
}
_SPORTS = {
    None: ("training", "entrenar"),
    Sport.RIDE: ("riding", "bici"),
    Sport.STRENGTH: ("lifting", "gimnasio"),
}
_IN_SPANISH = {
    **{"neck": "el cuello", "shoulder": "el hombro", "elbow": "el codo", "wrist": "la muñeca"},
    **{"upper_back": "la espalda alta", "lower_back": "la zona lumbar", "hip": "la cadera"},
    **{"hamstring": "los isquios", "knee": "la rodilla", "ankle": "el tobillo"},
    **{"barbell": "barra", "dumbbell": "mancuernas", "band": "gomas", "bench": "banco"},
    **{"pull_up_bar": "barra de dominadas", "cable": "poleas", "machine": "máquinas"},
}
_PLURALS = {"dumbbell": "dumbbells", "band": "bands", "machine": "machines", "cable": "cables"}


class Remark(Enum):
    """Each is English, then Spanish."""

    NOT_UNDERSTOOD = (
        'I did not understand that, so nothing changed. You can say: "only 40 min tomorrow", '
        '"tired", "ill", "sore knee", "well again", "too hard", "move Tuesday to Wednesday", '
        '"skip today", "indoors today", "1h sweet spot on Friday", "away Mon to Wed with '
        'dumbbells", "squat 3x5 80kg", "as planned", "why" or "undo".',
        'No lo he entendido, y no he cambiado nada. Puedes decir: "solo 40 min mañana", "estoy '
        'cansado", "tengo fiebre", "me duele la rodilla", "ya estoy bien", "demasiado duro", '
        '"mueve el martes al miércoles", "hoy descanso", "hoy en rodillo", "1h de sweet spot el '
        'viernes", "de viaje de lunes a miércoles con mancuernas", "sentadilla 3x5 80kg", "según '
        'el plan", "por qué" o "deshacer".',
    )
    NOT_USED = ("Not used: {what}.", "No he usado: {what}.")
    NO_CHANGE = ("The plan needed no change.", "El plan no necesita cambios.")
    NOT_PLANNED = (
        "It is kept for when that week is planned.",
        "Queda para cuando planifique esa semana.",
    )
    PAST = ("{days} has passed, and stays as it was.", "El {days} ya pasó, y se queda como estaba.")
    TOO_FAR = ("{days} is too far ahead.", "El {days} queda demasiado lejos.")
    NO_SESSION = ("{days} has no such session.", "El {days} no tiene esa sesión.")
    WHICH_DAY = (
        'Which day is that session on? Say both days, as in "move Saturday to Sunday".',
        '¿De qué día es esa sesión? Di los dos días, como en "mueve el sábado al domingo".',
    )
    WHICH_SESSION = (
        '{days} has no finished session, or two. Say which, as in "the ride on Monday was too '
        'hard".',
        'El {days} no tiene sesión hecha, o tiene dos. Di cuál, como en "la salida de ayer '
        'fue demasiado dura".',
    )
    YOURS = (
        "{what} on {days} stays, because you placed or edited it yourself.",
        "{what} del {days} se queda, porque la pusiste o la cambiaste tú.",
    )
    REFUSED = ("That was not done: {what}.", "No lo he hecho: {what}.")
    ALREADY_LOGGED = (
        "{days} already has its sets from your lifting app, so nothing was added.",
        "El {days} ya tiene sus series de tu aplicación, y no he añadido nada.",
    )
    DOUBTED = (
        "{what}, so no weight will follow it. If it is a slip, send that lift again.",
        "Dudo de este peso, y no lo usaré ({what}). Si es un error, envía otra vez el ejercicio.",
    )
    NEEDS_SETS = (
        'Add your sets, or "as planned", and the weights will follow.',
        'Añade tus series, o "según el plan", y los pesos seguirán.',
    )
    NOT_UNWELL = (
        "Good. No message of yours was holding the plan back. Illness or an injury on the "
        "calendar ends when you shorten it there.",
        "Bien. Ningún mensaje tuyo frenaba el plan. Una enfermedad o lesión del calendario "
        "termina cuando la acortas allí.",
    )
    UNDONE = ("Taken back: {what}", "Deshecho: {what}")
    NOTHING_TO_UNDO = ("There is no message to take back.", "No hay ningún mensaje que deshacer.")
    REST = ("{days} has no session of ours. {what}", "El {days} no tiene sesión nuestra. {what}")

    def said(self, language: Language, day: dt.date | None = None, what: str = "") -> str:
        days = _day(day, language) if day else ""
        return language.pick(*self.value).format(days=days, what=what).strip()


def understood(request: Request, language: Language) -> str:
    days = " – ".join(dict.fromkeys(_day(day, language) for day in (request.first, request.last)))
    kit = [language.pick("a bike", "bici")] * request.bike + _spoken(
        request.equipment or (), language
    )
    kit += [language.pick("bodyweight work", "peso corporal")] * (request.equipment == ())
    limit = language.pick("at most ", "como mucho ") * request.at_most
    line = language.pick(*_UNDERSTOOD[request.kind]).format(
        days=days,
        to=request.to and _day(request.to, language),
        minutes=f"{request.minutes:+}" if request.extra else f"{limit}{request.minutes}",
        areas=", ".join(_spoken(request.areas, language)),
        sport=language.pick(*_SPORTS[request.sport]),
        kit=", ".join(kit) or language.pick("no training", "descanso"),
        lifts=request.text,
    )
    return _capital(line)


def changes(
    before: Sequence[Session], after: Sequence[Session], language: Language, units: Units
) -> Iterator[str]:
    """A line for each day that differs."""

    def named(sessions: Sequence[Session]) -> str:
        names = (f"{one.name} ({one.minutes} min)" for one in sessions)
        return " + ".join(names) or language.pick("rest", "descanso")

    for day in sorted({session.date for session in (*before, *after)}):
        old, new = ([one for one in each if one.date == day] for each in (before, after))
        label = _capital(_day(day, language))
        if [one.name for one in old] == [one.name for one in new]:
            for was, now in zip(old, new, strict=True):
                if details := "; ".join(_details(was, now, language, units)):
                    yield f"{label}, {named([now])}: {details}."
        else:
            is_now, was_ = language.pick("is now", "ahora es"), language.pick("was", "antes")
            yield f"{label} {is_now} {named(new)}; {was_} {named(old)}."


def dropped(session: Session, rule: str | None, language: Language, *, is_full: bool) -> str:
    """`is_full` when its week has as many sessions of its sport without it."""
    if is_full:
        sport = language.pick(*_SPORTS[session.sport])
        why = language.pick(
            f"that week has all its days of {sport} without it",
            f"esa semana ya tiene todos sus días de {sport}",
        )
    else:
        why = language.pick("no other day can take it", "no cabe en otro día")
        why = f"{rule}, {language.pick('and', 'y')} {why}" if rule else why
    line = language.pick("{} on {} is dropped, because {}.", "Quito {} del {}, porque {}.")
    return line.format(session.name, _day(session.date, language), why)


def _details(old: Session, new: Session, language: Language, units: Units) -> Iterator[str]:
    """How two sessions of one name differ."""
    before, after, was = _doses(old, units), _doses(new, units), language.pick("was", "antes")
    for name, dose in after.items():
        if name not in before:
            yield f"{name} {dose} ({language.pick('new', 'nuevo')})"
        elif dose != before[name]:
            yield f"{name} {dose} ({was} {before[name]})"
    if gone := [name for name in before if name not in after]:
        yield f"{language.pick('no', 'sin')} {', '.join(gone)}"
    if before == after and old.minutes != new.minutes:
        same = language.pick("the same lifts, ", "los mismos ejercicios, ") * bool(after)
        yield f"{same}{was} {old.minutes} min"
    if new.indoor is not None and old.indoor != new.indoor:
        where = ("indoors", "en rodillo") if new.indoor else ("outdoors", "en la calle")
        yield language.pick(*where)
    if old.ride != new.ride:
        load = f", {new.tss} TSS ({was} {old.tss})" * (old.tss != new.tss)
        yield language.pick("new steps", "pasos nuevos") + load


def _doses(session: Session, units: Units) -> dict[str, str]:
    sets = [one for one in session.gym.lifting if one.side != "right"] if session.gym else []
    counts = Counter(one.exercise_name for one in sets)
    return {
        one.exercise_name: f"{counts[one.exercise_name]}×{one.reps or f'{one.duration_s}s'} @ "
        + (weight_text(one.weight_kg, units) if one.weight_kg else f"RPE {one.rpe:g}")
        for one in sets
    }


def reasons(session: Session, language: Language) -> str:
    return " ".join([f"{_day(session.date, language)}, {session.name}:", *session.reasons])


def _capital(line: str) -> str:
    return line[0].upper() + line[1:]


def _day(day: dt.date, language: Language) -> str:
    return language.pick(day_label(day), format_date(day, "EEE d MMM", locale="es"))


def _spoken(names: Iterable[str], language: Language) -> list[str]:
    words = _IN_SPANISH if language is Language.SPANISH else _PLURALS
    return [words.get(name, name.replace("_", " ")) for name in names]
