"""Text that is rewritten, and still knows which of the rider's words each part came from."""

import re
from collections.abc import Callable

Rewrite = tuple[str, str | Callable[[re.Match[str]], str]]


class Traced:
    def __init__(self, text: str) -> None:
        self.text = text
        self.spans = [(index, index + 1) for index in range(len(text))]

    def rewritten(self, *rules: Rewrite) -> "Traced":
        for pattern, new in rules:
            for found in reversed(list(re.finditer(pattern, self.text))):
                words = found.expand(new) if isinstance(new, str) else new(found)
                start, end = found.span()
                source = self.spans[start][0], self.spans[end - 1][1]
                self.spans[start:end] = [source] * len(words)
                self.text = self.text[:start] + words + self.text[end:]
        return self
