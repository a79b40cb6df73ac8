"""The vocabulary in people's own words: `Tuesday`, `dumbbells`, `left knee`, `heart rate`."""

import re
from enum import StrEnum
from functools import cache
from typing import TypeVar

from engine.athlete.vocabulary import (
    Aim,
    AwayKind,
    BodyArea,
    DeliveryMode,
    Discipline,
    Distribution,
    Equipment,
    EventType,
    Exertion,
    FtpUpdates,
    KeyZone,
    Level,
    LiftingGoal,
    Mode,
    Muscle,
    Priority,
    RidingGoal,
    Units,
    Weekday,
    WorkoutType,
)
from engine.athlete.words import closest, key_of, quoted
from engine.errors import InputError

E = TypeVar("E", bound=StrEnum)

# Letter case, spaces, dashes and plurals need no entry.
_SYNONYMS: dict[type[StrEnum], dict[str, str]] = {
    Weekday: {
        "mon": "monday, mo",
        "tue": "tuesday, tu",
        "wed": "wednesday, we",
        "thu": "thursday, thur, th",
        "fri": "friday, fr",
        "sat": "saturday, sa",
        "sun": "sunday, su",
    },
    Level: {"beginner": "novice, new", "advanced": "experienced, expert", "elite": "pro"},
    Mode: {"power": "watts, ftp, power meter", "hr": "heart rate, lthr, pulse, bpm"},
    Distribution: {"polarized": "polarised", "pyramidal": "pyramid", "threshold": "sweet spot"},
    KeyZone: {
        "tempo": "z3, zone 3",
        "sweet_spot": "sst",
        "threshold": "z4, zone 4, ftp",
        "vo2max": "z5, zone 5, vo2",
        "anaerobic": "z6, zone 6",
        "neuromuscular": "z7, zone 7, sprint",
    },
    Units: {"metric": "kg, kilo, kilogram, si", "imperial": "lb, pound, us"},
    RidingGoal: {
        "general_fitness": "general, fitness, health",
        "ftp": "threshold, raise ftp",
        "long_events": "endurance, gran fondo, fondo, sportive, century, audax",
        "racing": "race",
    },
    LiftingGoal: {
        "strength": "max strength, get stronger",
        "hypertrophy": "muscle, muscle gain, muscle building, build muscle, size",
        "endurance": "muscular endurance, strength endurance",
        "weight_loss": "fat loss, lose weight",
        "general_fitness": "general, fitness, health",
    },
    WorkoutType: {
        "traditional_strength": "strength, traditional, weights, traditional strength training",
        "functional_strength": "functional, functional strength training",
        "cross_training": "crossfit, circuit",
        "hiit": "high intensity interval training",
        "core": "core training",
        "flexibility": "mobility, stretching, yoga",
    },
    Muscle: {
        "quads": "quadriceps",
        "hamstrings": "hams",
        "glutes": "gluteus, gluteals",
        "calves": "calf",
        "abs": "abdominals",
        "upper_back": "middle back, mid back, rhomboids",
        "lower_back": "low back, erectors",
        "lats": "latissimus, latissimus dorsi",
        "traps": "trapezius",
        "chest": "pecs, pectorals",
        "shoulders": "delts, deltoids",
        "forearms": "grip",
    },
    Equipment: {
        "barbell": "olympic bar, bb",
        "dumbbell": "db, adjustable dumbbell",
        "kettlebell": "kb",
        "band": "resistance band, mini band, elastic band",
        "bench": "flat bench, adjustable bench, weight bench",
        "rack": "squat rack, power rack, power cage, squat stand",
        "pull_up_bar": "chin up bar",
        "dip_bars": "dip station, parallel bars",
        "cable": "cable machine, pulley",
        "machine": "weight machine",
        "trap_bar": "hex bar",
        "ez_bar": "ez curl bar, curl bar",
        "box": "plyo box, step",
        "medicine_ball": "med ball, slam ball",
        "stability_ball": "swiss ball, exercise ball, gym ball",
        "suspension": "trx, suspension trainer, rings",
        "foam_roller": "foam roll",
        "ab_wheel": "ab roller",
        "jump_rope": "skipping rope",
    },
    BodyArea: {
        "shoulder": "rotator cuff, collarbone",
        "wrist": "hand",
        "upper_back": "thoracic",
        "lower_back": "back, low back, lumbar",
        "hip": "groin, hip flexor",
        "knee": "patella, acl, meniscus",
        "ankle": "achilles, foot, feet",
    },
    Priority: {"A": "a race", "B": "b race", "C": "c race"},
    DeliveryMode: {"dry_run": "dry, preview", "approve": "approval, ask", "auto": "automatic"},
    FtpUpdates: {"suggest": "ask, tell", "auto": "automatic", "off": "no, false, never, none"},
    Discipline: {
        "ride": "bike, cycling, cycle, riding, mtb, gravel",
        "strength": "gym, weights, lifting, lift, weight training, crossfit",
        "run": "running, jog, jogging, trail run",
        "swim": "swimming",
        "walk": "walking, hike, hiking",
        "yoga": "pilates, stretching, mobility",
        "other": "football, soccer, tennis, padel, squash, climbing, rowing, skiing, hockey",
    },
    Exertion: {
        "easy": "light, gentle, recovery, social",
        "steady": "moderate, medium, endurance, tempo",
        "hard": "fast, intense, intervals",
        "race": "racing, all out",
    },
    AwayKind: {"travel": "trip, work, work trip, holiday, vacation", "camp": "training camp"},
    EventType: {
        "criterium": "crit, circuit race",
        "road_race": "road, rr",
        "time_trial": "tt, itt",
        "gran_fondo": "fondo, sportive, century, audax",
        "gravel": "gravel race",
        "mountain_bike": "mtb, xc, xco, cross country",
        "cyclocross": "cx, cross",
    },
    Aim: {"finish": "complete, survive, enjoy", "compete": "race, win, podium"},
}

_LEGS = (Muscle.QUADS, Muscle.HAMSTRINGS, Muscle.GLUTES, Muscle.CALVES)
_BACK = (Muscle.UPPER_BACK, Muscle.LATS)
_ARMS = (Muscle.BICEPS, Muscle.TRICEPS)
_CORE = (Muscle.ABS, Muscle.OBLIQUES, Muscle.LOWER_BACK)
_UPPER_BODY = (Muscle.CHEST, Muscle.SHOULDERS, *_BACK, *_ARMS)
_MUSCLE_GROUPS = {
    "leg": _LEGS,
    "lowerbody": _LEGS,
    "back": _BACK,
    "arm": _ARMS,
    "core": _CORE,
    "hip": (Muscle.GLUTES, Muscle.HIP_FLEXORS, Muscle.ABDUCTORS, Muscle.ADDUCTORS),
    "posteriorchain": (Muscle.HAMSTRINGS, Muscle.GLUTES, Muscle.LOWER_BACK),
    "upperbody": _UPPER_BODY,
    "fullbody": (*_LEGS, *_UPPER_BODY, *_CORE),
}
_WEEK = tuple(Weekday)
_DAY_GROUPS = {"weekday": _WEEK[:5], "weekend": _WEEK[5:], "daily": _WEEK, "everyday": _WEEK}
_NEEDS_NOTHING = ("bodyweight", "bodyweightonly", "bodyonly", "none", "nothing", "mat", "yogamat")
_EVERYTHING = ("all", "everything", "gym", "fullgym")
_SIDE_OR_COMPLAINT = re.compile(r"\b(left|right|both|sore|bad|pain|injury)\b", re.IGNORECASE)


def read_choice(kind: type[E], text: str) -> E:
    """The member of `kind` that the text names. Raises InputError with the nearest word."""
    words = _words_of(kind)
    name = _SIDE_OR_COMPLAINT.sub("", text) if issubclass(kind, BodyArea) else text
    typed = key_of(name)
    for spelling in (typed, typed.removesuffix("s"), typed.removesuffix("es"), typed + "s"):
        if spelling in words:
            return kind(words[spelling])
    near = closest(name, words)
    fix = f"Did you mean {words[near]}?" if near else f"Choose from {', '.join(kind)}."
    raise InputError(f"{quoted(text)} is not known. {fix}")


def read_muscles(text: str) -> tuple[Muscle, ...]:
    """One muscle, or a group such as `legs`."""
    return _MUSCLE_GROUPS.get(key_of(text).removesuffix("s")) or (read_choice(Muscle, text),)


def read_weekdays(text: str) -> tuple[Weekday, ...]:
    """One day, `weekdays`, `weekend`, `daily`, `mon-fri`, or `tue and thu`."""
    if group := _DAY_GROUPS.get(key_of(text).removesuffix("s")):
        return group
    if span := re.fullmatch(r"(\w+)(?: ?[-–] ?| to )(\w+)", text):
        first, last = (_WEEK.index(read_choice(Weekday, end)) for end in span.groups())
        return (_WEEK * 2)[first : first + (last - first) % 7 + 1]
    return tuple(read_choice(Weekday, day) for day in re.split(r" and | ?[&/+] ?| ", text))


def read_equipment(text: str) -> tuple[Equipment, ...]:
    """One item; nothing for `bodyweight`; everything for `full gym`."""
    if key_of(text) in _NEEDS_NOTHING:
        return ()
    return tuple(Equipment) if key_of(text) in _EVERYTHING else (read_choice(Equipment, text),)


@cache
def _words_of(kind: type[StrEnum]) -> dict[str, str]:
    synonyms = _SYNONYMS.get(kind, {}).items()
    others = {key_of(word): value for value, words in synonyms for word in words.split(",")}
    return others | {key_of(member): member.value for member in kind}
