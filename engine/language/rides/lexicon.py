"""The words of a ride request: for each meaning, its English and its Spanish phrases.

Phrases are lower case, without accents or apostrophes. Plural and feminine forms, and typos, are
folded into them by `spelling`. Where phrases overlap, the longest wins.
"""

from enum import Enum, auto

from engine.athlete.vocabulary import Level, Mode
from engine.cycling.zones import Zone
from engine.language.rides.reading import Style

_Phrases = tuple[str, str]
Meaning = Zone | Style | Mode | Level | None

_ZONES: dict[Zone, _Phrases] = {
    Zone.RECOVERY: (
        "recovery, active rest, regeneration, z1",
        "recuperacion, recuperatorio, regenerativo, regeneracion, descanso activo, recu",
    ),
    Zone.ENDURANCE: (
        "endurance, aerobic base, base mile, aerobic threshold, z2",
        "fondo, resistencia, base aerobico, umbral aerobico",
    ),
    Zone.TEMPO: ("tempo, z3", "ritmo tempo"),
    Zone.SWEET_SPOT: ("sweet spot, sweetspot, sst", "punto dulce, zona dulce"),
    Zone.THRESHOLD: (
        "threshold, thresh, anaerobic threshold, lactate threshold, lt, z4",
        "umbral, umbral anaerobico, umbral de lactato, umbral funcional",
    ),
    Zone.VO2MAX: (
        "vo2max, aerobic capacity, aerobic power, max aerobic, maximal aerobic, z5",
        "potencia aerobico, potencia aerobico maximo, capacidad aerobico, consumo maximo, pam",
    ),
    Zone.ANAEROBIC: (
        "anaerobic, anaerobic endurance, anaerobic power, anaerobic sprint, lactate tolerance, z6",
        "anaerobico, resistencia anaerobico, potencia anaerobico, sprint anaerobico, "
        "tolerancia al lactato, lactico",
    ),
    Zone.NEUROMUSCULAR: (
        "neuromuscular, neuro, neuromuscular power, sprint, sprinting, sprint power, z7",
        "esprint, esprintar, potencia neuromuscular, arrancada, embalaje",
    ),
}

_HINTS: dict[Zone, _Phrases] = {
    Zone.RECOVERY: (
        "recover, flush, loosen, spin out, spin the legs, shake out, shakeout, legs out",
        "soltar, aflojar, recuperar, descarga, descargar, mover las piernas, estirar las piernas",
    ),
    Zone.ENDURANCE: (
        "aerobic, base, long ride, long slow, long steady, long easy, lsd, conversational, "
        "fat burning, fatmax, all day pace",
        "aerobico, rodaje, tirada larga, salida larga, quemar grasa, conversacional",
    ),
    Zone.SWEET_SPOT: (
        "ss, sub threshold, subthreshold, below threshold, under threshold, below ftp, under ftp",
        "subumbral, sub umbral, debajo del umbral, bajo el umbral",
    ),
    Zone.THRESHOLD: ("ftp, lactate, time trial, tt", "lactato, contrarreloj, crono"),
    Zone.NEUROMUSCULAR: ("explosive, standing start", "explosivo, pique"),
}

_STYLES: dict[Style, _Phrases] = {
    Style.STEADY: ("steady, continuous, constant", "constante, continuo, sin cambios"),
    Style.ON_30_OFF_30: ("30_30", "billat"),
    Style.ON_30_OFF_15: ("30_15", "ronnestad"),
    Style.ON_40_OFF_20: ("40_20", "40_20"),
    Style.ON_20_OFF_40: ("20_40", "20_40"),
    Style.OVER_UNDERS: ("over under, overunder, criss cross, crisscross", "zigzag"),
    Style.MICRO_INTERVALS: (
        "microinterval, micro interval, tabata",
        "microintervalo, micro intervalo",
    ),
    Style.PYRAMID: ("pyramid", "piramide"),
    Style.LADDER: ("ladder", "escalera"),
    Style.SURGES: ("surge, burst", "arreon, cambios de ritmo"),
    Style.HARD_START: ("hard start", "salida fuerte"),
    Style.LOW_CADENCE: (
        "low cadence, big gear, torque, strength endurance, muscular endurance, grinding",
        "cadencia baja, baja cadencia, fuerza resistencia, atrancado",
    ),
    Style.HIGH_CADENCE: ("high cadence, spin up", "cadencia alta, alta cadencia"),
}

_MODES: dict[Mode, _Phrases] = {
    Mode.POWER: (
        "power, power meter, powermeter, watt, wattage, erg",
        "potencia, potenciometro, medidor de potencia, vatio, watio",
    ),
    Mode.HR: (
        "hr, hrm, heart rate, heartrate, heart, pulse, bpm, lthr, strap, threshold heart rate",
        "fc, frecuencia cardiaco, frecuencia, cardiaco, pulso, pulsacion, pulsometro, ppm, "
        "corazon, latido",
    ),
}

_LEVELS: dict[Level, _Phrases] = {
    Level.BEGINNER: (
        "beginner, novice, newbie, noob, rookie, new to, im new, am new, new rider, new cyclist, "
        "just starting, just started, starting out, getting started, basic, entry level, "
        "first time, inexperienced, never trained",
        "principiante, novato, basico, iniciacion, iniciante, nivel inicial, nivel bajo, "
        "soy nuevo, nuevo en, recien empiezo, recien empezando, estoy empezando, "
        "recien empieza, recien arranco, recien arranca, esta empezando, "
        "llevo poco tiempo, acabo de empezar, primera vez, "
        "poca experiencia, sin experiencia",
    ),
    Level.INTERMEDIATE: ("intermediate, average rider", "intermedio, nivel medio"),
    Level.ADVANCED: (
        "advanced, experienced, expert, seasoned, well trained",
        "avanzado, experto, experimentado, nivel alto, mucha experiencia",
    ),
    Level.ELITE: ("elite, professional, pro", "profesional"),
}


class Kind(Enum):
    """What a word does in a sentence. Those that have words of their own hold them."""

    ZONE = auto()
    STYLE = auto()
    MODE = auto()
    LEVEL = auto()
    MINUTES = auto()
    NUMBER = auto()
    TSS = auto()
    INTENSITY = auto()
    PERCENT = auto()
    SETS = auto()
    REPEATS = auto()
    ROUNDS = auto()
    ASIDE = auto()
    SECONDS = auto()
    WATTS = auto()
    BPM = auto()
    RPM = auto()
    DISTANCE = auto()
    PEAKSHARE = auto()
    """A percentage of maximum heart rate."""
    UNKNOWN = auto()
    EASY = (
        "easy, gentle, light, chill, relaxed, mellow, coffee ride",
        "suave, suavecito, tranquilo, tranqui, ligero, liviano, facil, relajado, paseo",
    )
    """Recovery or endurance, by the length of the ride."""
    OPENERS = (
        "opener, activation, primer ride, pre race, prerace",
        "activacion, activar, precarrera, pre carrera, precompeticion",
    )
    WARMUP = (
        "warmup, warm up, warming up, wu",
        "calentamiento, calentar, calentando, entrada en calor, entrar en calor",
    )
    COOLDOWN = (
        "cooldown, cool down, cooling down, warm down, warmdown, cd",
        "enfriamiento, enfriar, vuelta a la calma, vuelta en calma",
    )
    BETWEEN = (
        "recoveries, rest, remainder, between, recovery between, recovery interval, "
        "short recovery between, full recovery, long recovery",
        "recuperaciones, entre, recuperando, rec, descanso, resto, pausa, "
        "recuperacion entre, recuperacion completa",
    )
    """The easy riding between efforts."""
    HINT = ("flatout", "flatout")
    """Suggests a zone, and gives way to one that is named."""
    EVERY = ("every", "cada")
    KNEE = ("knee", "rodilla")
    PROGRESSION = (
        "progression, progress, progressing, build up, week by week, harder each, harder every, "
        "progressively harder, increasingly harder",
        "progresion, progresar, progresando, semana a semana, ir subiendo, ir aumentando",
    )
    GRADUAL = (
        "progressive, plan, block, program, programme, start, starting, first day",
        "progresivo, bloque, programa, empezando, empezar, arrancando, primer dia",
    )
    """Two of these mean a progression, while "a progressive ride" is one ride."""
    SESSION = ("session, workout, ride", "sesion, entrenamiento, entreno, rutina, salida")
    WEEK = ("week, wk", "semana")
    WEEKLY = ("a week, per week, each week, weekly", "por semana, a la semana, semanal")
    AT_MOST = (
        "up to, under, less than, within, cap, capped, limit",
        "hasta, menos de, limite",
    )
    MORE_THAN = (
        "more than, longer than, over, exceed, exceeding, beyond, above, harder than",
        "mas de, pase de, pasar de, pasarme de, supere, superar, exceder, encima de",
    )
    TOPS = (
        "max, maximum, tops, at most, at the most, or less, or under",
        "maximo, como mucho, a lo sumo, o menos, tope",
    )
    NOT = (
        "no, not, dont, cant, wont, never, without, nothing, neither, nor, instead of, "
        "than, except, anything but, skip, avoid, hate, sick of, tired of, bored of, "
        "enough, forget, forgot, lost, havent, ignore, not only, not just, cannot, isnt, arent, "
        "doesnt, didnt, shouldnt, wouldnt, couldnt, mustnt, none, non, no need for, rather not, "
        "dont make it, not make it",
        "sin, ni, nada, nunca, que por, antes que, mejor que, "
        "en vez de, en lugar de, excepto, menos, evitar, evita, odio, "
        "harto de, cansado de, olvida, olvide, perdi, basta, no solo, no solamente, tampoco, "
        "ningun, ninguno, jamas",
    )
    BROKEN = (
        "broken, broke, dead, died, not working, isnt working, doesnt work, stopped working, "
        "flaky, faulty, unreliable, acting up, playing up",
        "roto, rompio, averiado, estropeado, estropeo, no funciona, no anda, no va, murio, "
        "falla, fallando, sin bateria, sin pila",
    )
    PAST = (
        "yesterday, did, done, rode, ran, raced, last night, last week, last time, ago, already, "
        "usually, normally, used to",
        "ayer, anoche, anteayer, hice, hicimos, hecho, rode, corri, entrene, meti, semana pasada, "
        "otro dia, suelo, normalmente",
    )
    ELSEWHEN = (
        "tomorrow, after, before, later, next week, was, had, been, earlier, weekend, monday, "
        "tuesday, wednesday, thursday, friday, saturday, sunday, training for, preparing for",
        "manana, despues, tras, antes, luego, fue, tuve, vengo de, finde, lunes, martes, "
        "miercoles, jueves, viernes, sabado, domingo, preparando",
    )
    WISH = (
        "want, wanna, need, give, gimme, make, build, create, design, prefer, fancy, id like, lets",
        "quiero, quisiera, necesito, dame, hazme, haceme, ponme, armame, armas, preparame, "
        "prefiero, toca, apetece, gustaria",
    )
    NOW = ("today, tonight, now, this time", "hoy, ahora, esta vez")
    HAVE = ("have, got, ive", "tengo, dispongo, cuento con, no tengo mas que")
    CORRECTION = (
        "actually, no wait, wait, i mean, scratch that, make it, make that, sorry, second thought",
        "mejor, no mejor, digo, perdon, perdona, espera, quise decir, en realidad",
    )
    BREAK = (
        "but, so, just, only, because, since, though, although, then",
        "pero, asi que, solo, solamente, porque, ya que, aunque, sino, entonces",
    )
    OR = ("or, versus, vs", "o, u")
    AND = ("and", "y, e")
    WITH = ("with, plus, including, w", "con, incluyendo")
    TO = ("to", "a")
    IN = ("in, for the last, for the past", "en, dentro de, hace, llevo")
    RIDE = (
        "bike, cycling, cycle, riding, rider, cyclist, spin, spinning, trainer, turbo, roller, "
        "zwift, interval, pedal, legs, indoor, effort, training, pace, cadence",
        "bici, bicicleta, ciclismo, ciclista, rodillo, rodar, rodada, pedalear, pedaleo, serie, "
        "intervalo, piernas, entrenar, ritmo, cadencia",
    )
    OTHER_SPORT = (
        "run, running, jog, swim, swimming, rowing, yoga, walk, treadmill, hike, gym, squat, "
        "recipe, song, movie, playlist, music, cook, bake, weather",
        "correr, corriendo, trote, trotar, nadar, natacion, remo, caminar, caminata, gimnasio, "
        "pesas, sentadilla, receta, cancion, pelicula, musica, cocinar",
    )
    ASKING = (
        "what is, whats, what does, what are, how does, how long, how many, why is, who, explain",
        "que es, que significa, para que sirve, cuanto, cual es, quien, explica, explicame",
    )
    LINK = (
        "the, an, any, some, my, of, for, at, by, on, off, do, doing, use, using, feel like, "
        "feeling, up for, mood, really, more, another, im, am, be, is, about, around, roughly, "
        "approx, maybe, perhaps, few, own, based, too",
        "el, la, los, las, un, una, unos, unas, de, del, por, para, pa, al, mi, me, se, hacer, "
        "puedo, usando, "
        "usar, uso, ganas, mas, otro, soy, sea, es, esta, aprox, sobre, quizas, tal vez, algunos",
    )
    """A small word that neither ends a negation nor parts a number from its noun."""
    # Everyday words: they tell the languages apart, and must not be taken for typos.
    PLAIN = (
        "i, you, it, this, that, can, could, would, please, pls, thanks, hi, hey, hello, get, go, "
        "something, very, super, nice, good, quick, short, long, hard, time, total, "
        "from, first, day, level, work, morning, evening, lunch, "
        "race, keep, like, little, bit, are, tired, sore, out, all out, take, one, ok, if, "
        "be done, get done, done in, done by, no idea, "
        "why not, not sure, like yesterday, as yesterday, my ftp, ftp is, granfondo, "
        "recovery week, rest day, spring, sport, stop, heard, hurt, short on, "
        "minus, house, eight, might, night, right, tight, least, there, three, seasons, expect, "
        "sure, latter, "
        "process, below, metre, meter, still, under way, east, case, advance, notice, primer, "
        "set, round, repeat, "
        "aerobars, strip, match, watch, weak, weekday, resistance, interview, through",
        "hola, buenas, gracias, favor, porfa, algo, muy, que, lo, le, yo, tiempo, corto, largo, "
        "duro, fuerte, a tope, a fondo, nivel, dia, desde, "
        "puedes, estoy, cansado, carrera, tarde, noche, poco, como, como ayer, mi ftp, "
        "mi umbral, mas o menos, al menos, por lo menos, semana de descarga, ahorita, "
        "semana de recuperacion, bien, bueno, vale, venga, rato, trabajo, media, medio, cuarto, "
        "gran fondo, puerto, punta, pulsa, fonda, salud, serio, sube, templo, pesado, pasado, "
        "tanda, ronda, cada vez, "
        "cuenta, cuando, mayor, hacia, semana que viene, no se, minimo, parque, suelto",
    )


ENTRIES: tuple[tuple[Kind, Meaning, _Phrases], ...] = (
    *((kind, None, kind.value) for kind in Kind if isinstance(kind.value, tuple)),
    *((Kind.ZONE, zone, phrases) for zone, phrases in _ZONES.items()),
    *((Kind.HINT, zone, phrases) for zone, phrases in _HINTS.items()),
    *((Kind.STYLE, style, phrases) for style, phrases in _STYLES.items()),
    *((Kind.MODE, mode, phrases) for mode, phrases in _MODES.items()),
    *((Kind.LEVEL, level, phrases) for level, phrases in _LEVELS.items()),
)

NUMBERS: tuple[dict[str, int], dict[str, int]] = (
    {
        "zero": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7,
        "eight": 8, "nine": 9, "ten": 10, "eleven": 11, "twelve": 12, "thirteen": 13,
        "fourteen": 14, "fifteen": 15, "sixteen": 16, "seventeen": 17, "eighteen": 18,
        "nineteen": 19, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60,
        "seventy": 70, "eighty": 80, "ninety": 90, "hundred": 100,
    },
    {
        "uno": 1, "dos": 2, "tres": 3, "cuatro": 4, "cinco": 5, "seis": 6, "siete": 7, "ocho": 8,
        "nueve": 9, "diez": 10, "doce": 12, "trece": 13, "catorce": 14, "quince": 15,
        "dieciseis": 16, "diecisiete": 17, "dieciocho": 18, "veinte": 20, "veinticinco": 25,
        "treinta": 30, "cuarenta": 40, "cincuenta": 50, "sesenta": 60, "setenta": 70,
        "ochenta": 80, "noventa": 90, "cien": 100, "ciento": 100, "doscientos": 200,
    },
)  # fmt: skip

UNITS: _Phrases = (
    "hour, minute, second, half, quarter, zone, intensity, factor, load, percent, stress",
    "hora, horita, minuto, minutito, segundo, zona, intensidad, carga, punto",
)
