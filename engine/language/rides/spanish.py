"""Spanish for what the cycling engine says in English. A finding is looked up by its rule."""

from engine.cycling.zones import Zone

ZONES = {
    Zone.RECOVERY: "recuperación",
    Zone.ENDURANCE: "fondo",
    Zone.TEMPO: "tempo",
    Zone.SWEET_SPOT: "sweet spot",
    Zone.THRESHOLD: "umbral",
    Zone.VO2MAX: "VO2máx",
    Zone.ANAEROBIC: "anaeróbico",
    Zone.NEUROMUSCULAR: "sprints",
}

_RANGE = "debe estar entre {least} y {most}."
_IMPLIED = "{tss} de TSS con IF {intensity} requieren {needed_minutes} min, "
_REACH = (
    "Una sesión de {zone} de {minutes} min da entre {least_tss} y {most_tss} de TSS "
    "(IF de {least_intensity} a {most_intensity}), no "
)

# Where a rule has several wordings, the first whose numbers are all known is used.
FINDINGS: dict[str, tuple[str, ...]] = {
    "minutes_out_of_range": ("La duración en minutos " + _RANGE,),
    "max_minutes_out_of_range": ("La duración máxima en minutos " + _RANGE,),
    "warmup_minutes_out_of_range": ("El calentamiento, en minutos, " + _RANGE,),
    "cooldown_minutes_out_of_range": ("La vuelta a la calma, en minutos, " + _RANGE,),
    "work_minutes_out_of_range": ("El tiempo en zona, en minutos, " + _RANGE,),
    "tss_out_of_range": ("El TSS " + _RANGE,),
    "intensity_factor_out_of_range": ("El IF " + _RANGE,),
    "sessions_out_of_range": ("El número de sesiones " + _RANGE,),
    "openers_zone": ("La activación es una sesión suave. Pide fondo o recuperación.",),
    "over_maximum": ("{minutes} min supera el máximo de {max_minutes}. Cambia uno de los dos.",),
    "targets_disagree": (
        _IMPLIED + "no {minutes}. Con ese IF, {minutes} min dan {possible_tss} de TSS.",
    ),
    "needs_more_time": (
        _IMPLIED + "más que el máximo de {minutes}, que da {possible_tss} de TSS.",
    ),
    "too_much_work": ("Una sesión admite hasta {most_minutes} min en esa zona.",),
    "too_little_time": (
        "Esa sesión de {zone} necesita al menos {needed_minutes} min, y tiene {minutes}.",
    ),
    "intensity_out_of_reach": (_REACH + "IF {intensity}. Elige un IF de ese rango, u otra zona.",),
    "tss_out_of_reach": (
        _REACH + "{tss}. Elige un TSS de ese rango, o rueda {needed_minutes} min.",
        _REACH + "{tss}. Elige un TSS de ese rango, u otra zona.",
    ),
    "intervals_do_not_fit": (
        "Esas series necesitan {needed_minutes} min con calentamiento y vuelta a la calma, "
        "no {minutes}.",
    ),
    "intervals_too_long": ("Las series y sus descansos pueden sumar hasta {most} min.",),
    "intervals_too_small": (
        "Una sesión admite de 1 a {most} series, y ningún tramo baja de {least} s.",
    ),
    "cadence": ("La cadencia debe quedar entre {low} y {high} rpm.",),
    "openers_too_long": ("Una activación dura como mucho {most} min.",),
    "unreachable_load": ("Dentro de su zona, esas series dan {tss} de TSS, no {asked}.",),
    "effort_length": (
        "Nadie sostiene el {pct}% o más durante más de {minutes} min. Acorta las series.",
    ),
    "w_prime_exhausted": (
        "La sesión exige el {percent}% de tu W′. Acorta o suaviza las series, o descansa más.",
    ),
    "w_prime_low": (
        "Puede que no termines todas las series: la sesión exige el {percent}% del W′ estimado.",
    ),
    "out_of_reach": ("Su dificultad es {score} de 10 para tu W′, y lo prudente es {limit}.",),
    "mixed_zones": ("El {percent}% del trabajo cae en otras zonas.",),
    "leaves_zone": ("Algunos objetivos se salen del {low}-{high}% de la zona.",),
    "heart_rate_lags": (
        "El pulso tarda en responder a los esfuerzos cortos. Guíate por el RPE, no por el número.",
    ),
    "time_in_zone": ("El tiempo en zona pasa de {before} a {after} min.",),
    "recovery": ("La recuperación pasa de {before} a {after} min.",),
    "longer_efforts": ("La serie más larga pasa de {before} a {after} min.",),
    "intensity": ("La intensidad pasa del {before}% al {after}%.",),
    "ceiling": ("El techo a este nivel son {work_minutes} min en zona.",),
    "ceiling_reached": (
        "La progresión toca techo tras {sessions} de {asked} sesiones, con {work_minutes} min en "
        "zona. Después haz una semana suave, y repite el test o cambia de zona.",
        "En {minutes} min y a este nivel no queda ningún paso tras {work_minutes} min en zona. "
        "Amplía el tiempo, mantén la dosis, cambia de zona o repite el test de FTP.",
    ),
}
ANY_OTHER_REFUSAL = "Ninguna sesión sensata cumple todo eso. Relaja alguno de los objetivos."

# The words of the composer's names and cues.
WORDS = {
    "Recovery": "Recuperación",
    "Endurance": "Fondo",
    "Threshold": "Umbral",
    "VO2max": "VO2máx",
    "Anaerobic": "Anaeróbico",
    "Openers": "Activación",
    "efforts": "series",
    "steady": "constante",
    "ladder": "en escalera",
    "pyramid": "en pirámide",
    "descending": "descendente",
    "rising": "creciente",
    "builds": "en progresión",
    "progressive": "en progresión",
    "rolling": "con ondulaciones",
    "criss-cross": "en zigzag",
    "with surges": "con arreones",
    "with spin-ups": "con molinillos",
    "with easy spells": "con tramos suaves",
    "with tempo": "con tempo",
    "with sweet spot": "con sweet spot",
    "with threshold": "con umbral",
    "with VO2max": "con VO2máx",
    "with attacks": "con ataques",
    "with sprints": "con sprints",
    "with lead-outs": "con lanzamiento",
    "with low cadence": "con cadencia baja",
    "with high cadence": "con cadencia alta",
    "low cadence": "con cadencia baja",
    "high cadence": "con cadencia alta",
    "cadence changes": "con cambios de cadencia",
    "hard starts": "con salida fuerte",
    "fast finishes": "con final fuerte",
    "standing starts": "desde parado",
    "leg speed": "de agilidad",
    "Surge": "Arreón",
    "Wind up": "Lanzamiento",
    "Seated sprint": "Sprint sentado",
    "Big gear from a near stop": "Desarrollo duro casi desde parado",
    "Steady, and keep eating": "Constante, y sigue comiendo",
    "Eat and drink": "Come y bebe",
    "Brisk and smooth": "Vivo y fluido",
    "Hard, by feel": "Fuerte, por sensaciones",
    "Race effort by feel": "Ritmo de carrera por sensaciones",
    "Race effort, in position": "Ritmo de carrera, en posición",
}
