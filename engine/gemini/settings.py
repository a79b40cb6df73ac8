"""How Gemini is called."""

from collections.abc import Callable
from typing import Literal

from pydantic import Field, ValidationError

from engine.errors import InputError
from engine.values import Value

Thinking = Literal["minimal", "low", "medium", "high", "xhigh"]

# Models that are reported to refuse `minimal` and `xhigh`. Others are sent the level as set.
_LOW_TO_HIGH_ONLY = ("gemini-3.8-flash", "gemini-3.7-flash", "gemini-3.1-pro-preview")
_NEAREST: dict[Thinking, Thinking] = {"minimal": "low", "xhigh": "high"}

_VARIABLES = {
    "name": "WORKOUT_ENGINE_MODEL",
    "thinking_research": "WORKOUT_ENGINE_THINKING_RESEARCH",
    "thinking_structure": "WORKOUT_ENGINE_THINKING_STRUCTURE",
    "thinking_parser": "WORKOUT_ENGINE_THINKING_PARSER",
    "search": "WORKOUT_ENGINE_SEARCH",
    "timeout_s": "WORKOUT_ENGINE_TIMEOUT_S",
}


class ModelSettings(Value):
    name: str = Field("gemini-3.8-flash", pattern=r"^(models/)?\w+([.-]\w+)*$")
    thinking_research: Thinking = "medium"
    thinking_structure: Thinking = "high"
    thinking_parser: Thinking = "low"
    search: bool = False
    """Research each ride with Google Search first. Free keys are refused it."""
    timeout_s: float = Field(90, ge=0.1, le=600)
    calls_per_week: int = Field(8, ge=0)
    """For one athlete, every attempt included. A free key has about 20 calls a day."""

    def overridden(self, variable: Callable[[str], str | None]) -> "ModelSettings":
        """These settings under the WORKOUT_ENGINE_* environment variables."""
        given = {field: text.lower() for field, v in _VARIABLES.items() if (text := variable(v))}
        try:
            return ModelSettings.model_validate(self.model_dump() | given)
        except ValidationError as error:
            faults = (f"{_VARIABLES[str(e['loc'][0])]}: {e['msg']}." for e in error.errors())
            raise InputError(f"{' '.join(faults)} Correct it, or unset it.") from None


def thinking_for(model: str, wanted: Thinking) -> Thinking:
    """The level nearest to `wanted` that the model takes."""
    limited = model.removeprefix("models/") in _LOW_TO_HIGH_ONLY
    return _NEAREST.get(wanted, wanted) if limited else wanted
