"""The ways in which asking Gemini can fail."""

from enum import StrEnum, auto

from engine.cycling.language.reading import Language
from engine.errors import MicrocycleError


class Outcome(StrEnum):
    BLOCKED = auto()
    CUT_OFF = auto()
    MALFORMED = auto()
    REJECTED = auto()
    TIMED_OUT = auto()
    UNAVAILABLE = auto()
    RATE_LIMITED = auto()
    OVER_QUOTA = auto()
    UNKNOWN_MODEL = auto()
    BAD_KEY = auto()
    BAD_REQUEST = auto()
    OVER_BUDGET = auto()

    @property
    def is_refusal(self) -> bool:
        """Nothing was generated or paid for, and asking again at once would change nothing."""
        return self in _REFUSALS

    @property
    def is_outage(self) -> bool:
        return self in (Outcome.TIMED_OUT, Outcome.UNAVAILABLE, Outcome.RATE_LIMITED)


_REFUSALS = {
    Outcome.OVER_QUOTA,
    Outcome.UNKNOWN_MODEL,
    Outcome.BAD_KEY,
    Outcome.BAD_REQUEST,
    Outcome.OVER_BUDGET,
}

_EXPLANATIONS = {
    Outcome.BLOCKED: ("Gemini blocked its reply", "Gemini bloqueó su respuesta"),
    Outcome.CUT_OFF: (
        "Gemini's reply was cut off; try a lower thinking level",
        "la respuesta de Gemini llegó cortada; prueba un nivel de razonamiento más bajo",
    ),
    Outcome.MALFORMED: (
        "Gemini's reply was not the JSON asked for",
        "la respuesta de Gemini no era el JSON pedido",
    ),
    Outcome.REJECTED: (
        "Gemini's proposals broke the rules",
        "las propuestas de Gemini incumplían las reglas",
    ),
    Outcome.TIMED_OUT: (
        "Gemini timed out; WORKOUT_ENGINE_TIMEOUT_S sets the limit",
        "Gemini no respondió a tiempo; WORKOUT_ENGINE_TIMEOUT_S fija el límite",
    ),
    Outcome.UNAVAILABLE: ("Gemini was down or out of reach", "Gemini no estaba disponible"),
    Outcome.RATE_LIMITED: (
        "the Gemini key was over its quota of calls a minute",
        "la clave de Gemini superó su cuota de llamadas por minuto",
    ),
    Outcome.OVER_QUOTA: (
        "the Gemini key is over its quota; a daily one resets at midnight Pacific time",
        "la clave de Gemini agotó su cuota; la diaria se renueva a medianoche del Pacífico",
    ),
    Outcome.UNKNOWN_MODEL: (
        "Gemini does not know the model; set WORKOUT_ENGINE_MODEL to a current one",
        "Gemini no conoce el modelo; indica uno vigente en WORKOUT_ENGINE_MODEL",
    ),
    Outcome.BAD_KEY: (
        "Gemini refused the key; check GEMINI_API_KEY or GOOGLE_API_KEY",
        "Gemini rechazó la clave; revisa GEMINI_API_KEY o GOOGLE_API_KEY",
    ),
    Outcome.BAD_REQUEST: (
        "Gemini refused the request; check that the model has the thinking level set",
        "Gemini rechazó la petición; comprueba que el modelo admite ese nivel de razonamiento",
    ),
    Outcome.OVER_BUDGET: (
        "the budget of Gemini calls is spent; model.calls_per_week sets it",
        "se agotó el presupuesto de llamadas a Gemini; lo fija model.calls_per_week",
    ),
}


class ModelError(MicrocycleError):
    """`detail` is a code, a rule or a model's name: never the service's own text."""

    def __init__(self, outcome: Outcome, detail: str = "", *, pause_s: float = 0) -> None:
        self.outcome = outcome
        self.detail = detail
        self.pause_s = pause_s
        super().__init__(self._why(Language.ENGLISH))

    def ride_note(self, language: Language) -> str:
        lead = language.pick("Composed offline because", "Compuesto sin conexión porque")
        return f"{lead} {self._why(language)}."

    def reading_note(self, language: Language) -> str:
        lead = language.pick("Request read offline because", "Petición leída sin conexión porque")
        return f"{lead} {self._why(language)}."

    def _why(self, language: Language) -> str:
        cause, semicolon, fix = language.pick(*_EXPLANATIONS[self.outcome]).partition(";")
        return cause + (f" ({self.detail})" if self.detail else "") + semicolon + fix
