"""One call to a model, apart from how it is sent."""

from collections.abc import Callable
from typing import Any

from pydantic import BaseModel

from engine.gemini.settings import Thinking
from engine.values import Value

# Google does not list `default`, and may answer 400 to nested `maxItems`. Replies are checked
# against the whole model either way.
_UNSENT_KEYWORDS = ("default", "maxItems", "maxLength", "minLength", "title")


class Question(Value):
    instruction: str
    prompt: str
    thinking: Thinking
    reply_schema: dict[str, Any] | None = None
    search: bool = False
    research: str = ""
    """Notes from a search. Google's terms allow resubmitting them, not keeping them."""


Ask = Callable[[Question], str]
"""Gives the text of a complete reply, or raises ModelError."""


def schema_of(model: type[BaseModel]) -> dict[str, Any]:
    """The model's JSON schema, in the keywords that Gemini supports."""
    schema: dict[str, Any] = _supported(model.model_json_schema())
    return schema


def _supported(node: Any) -> Any:
    if isinstance(node, list):
        return [_supported(item) for item in node]
    if isinstance(node, dict):
        return {key: _supported(item) for key, item in node.items() if key not in _UNSENT_KEYWORDS}
    return node
