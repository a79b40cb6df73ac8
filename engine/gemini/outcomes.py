"""The ways in which asking Gemini can fail."""

from enum import StrEnum, auto

from engine.errors import MicrocycleError
from engine.language.rides.reading import Language
from engine.values import Record


class ModelFailure(StrEnum):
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
    BAD_REGION = auto()
    BAD_THINKING = auto()
    NOT_SET_UP = auto()
    BAD_REQUEST = auto()
    OVER_BUDGET = auto()

    @property
    def is_refusal(self) -> bool:
        """Nothing was generated or paid for, and asking again at once would change nothing."""
        return self in _REFUSALS

    @property
    def is_outage(self) -> bool:
        return self in (ModelFailure.TIMED_OUT, ModelFailure.UNAVAILABLE, ModelFailure.RATE_LIMITED)


_REFUSALS = {
    ModelFailure.OVER_QUOTA,
    ModelFailure.UNKNOWN_MODEL,
    ModelFailure.BAD_KEY,
    ModelFailure.BAD_REGION,
    ModelFailure.BAD_THINKING,
    ModelFailure.NOT_SET_UP,
    ModelFailure.BAD_REQUEST,
    ModelFailure.OVER_BUDGET,
}

_EXPLANATIONS = {
    ModelFailure.BLOCKED: ("Gemini blocked its reply", "Gemini bloqueó su respuesta"),
    ModelFailure.CUT_OFF: (
        "Gemini's reply was cut off; try a lower thinking level",
        "la respuesta de Gemini llegó cortada; prueba un nivel de razonamiento más bajo",
    ),
    ModelFailure.MALFORMED: (
        "Gemini's reply was not the JSON asked for",
        "la respuesta de Gemini no era el JSON pedido",
    ),
    ModelFailure.REJECTED: (
        "Gemini's proposals broke the rules",
        "las propuestas de Gemini incumplían las reglas",
    ),
    ModelFailure.TIMED_OUT: (
        "Gemini timed out; WORKOUT_ENGINE_TIMEOUT_S sets the limit",
        "Gemini no respondió a tiempo; WORKOUT_ENGINE_TIMEOUT_S fija el límite",
    ),
    ModelFailure.UNAVAILABLE: ("Gemini was down or out of reach", "Gemini no estaba disponible"),
    ModelFailure.RATE_LIMITED: (
        "the Gemini key was over its quota of calls a minute",
        "la clave de Gemini superó su cuota de llamadas por minuto",
    ),
    ModelFailure.OVER_QUOTA: (
        "the Gemini key is over its quota; a daily one resets at midnight Pacific time",
        "la clave de Gemini agotó su cuota; la diaria se renueva a medianoche del Pacífico",
    ),
    ModelFailure.UNKNOWN_MODEL: (
        "Gemini does not know the model; set WORKOUT_ENGINE_MODEL to a current one",
        "Gemini no conoce el modelo; indica uno vigente en WORKOUT_ENGINE_MODEL",
    ),
    ModelFailure.BAD_KEY: (
        "Gemini refused the key; check GEMINI_API_KEY or GOOGLE_API_KEY",
        "Gemini rechazó la clave; revisa GEMINI_API_KEY o GOOGLE_API_KEY",
    ),
    ModelFailure.BAD_REGION: (
        "Gemini is not offered in this machine's region; unset the key to stop asking it",
        "Gemini no se ofrece en la región de este equipo; quita la clave para no consultarlo",
    ),
    ModelFailure.BAD_THINKING: (
        "the model does not take that thinking level; choose low, medium or high",
        "el modelo no admite ese nivel de razonamiento; elige low, medium o high",
    ),
    ModelFailure.NOT_SET_UP: (
        "the key's Google project is not set up for Gemini; check its billing in AI Studio",
        "el proyecto de la clave no está preparado para Gemini; revisa su facturación en AI Studio",
    ),
    ModelFailure.BAD_REQUEST: (
        "Gemini refused the request; if you changed the model or a thinking level, change it back",
        "Gemini rechazó la petición; si cambiaste el modelo o el razonamiento, deshaz el cambio",
    ),
    ModelFailure.OVER_BUDGET: (
        "the budget of Gemini calls is spent; model.calls_per_week sets it",
        "se agotó el presupuesto de llamadas a Gemini; lo fija model.calls_per_week",
    ),
}


class ModelError(MicrocycleError):
    """`detail` is a code, a rule or a model's name: never the service's own text."""

    def __init__(self, outcome: ModelFailure, detail: str = "", *, pause_s: float = 0) -> None:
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


class ModelCall(Record):
    """A call that may have been paid for, dated with the week whose budget it came from."""

    stored_as = "ModelCall"
    reply: str = ""
    failure: ModelFailure | None = None
    detail: str = ""
