"""What a check has to say: words for people, and a name and numbers for programs."""

from engine.values import Value


class Finding(Value):
    rule: str
    """Stable, so that a caller can answer in another language."""
    message: str
    numbers: dict[str, float] = {}


def finding(rule: str, message: str, **numbers: float) -> Finding:
    """A finding whose message is a template for its numbers, such as `{minutes} min`."""
    shown = {name: f"{round(number, 2):g}" for name, number in numbers.items()}
    return Finding(rule=rule, message=message.format(**shown), numbers=numbers)
