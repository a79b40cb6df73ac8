"""How Gemini is called."""

from engine.values import Value


class ModelSettings(Value):
    name: str = "gemini-3.8-flash"
