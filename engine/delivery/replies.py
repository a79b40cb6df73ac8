"""Our answers in the comments of an activity."""

import datetime as dt

from engine.values import Value

MARK = "[Microcycle]"
"""With the athlete's own key a reply bears their name, so this is what tells it from theirs."""


class ThreadReply(Value):
    message_id: str
    date: dt.date
    activity_id: str
    after_id: int | None
    """The comment that it answers. None for the activity's description."""
    quote: str
    answer: str

    @property
    def text(self) -> str:
        return f"{MARK} {self.quote}\n{self.answer}"

    @property
    def in_one_line(self) -> str:
        return " ".join(self.answer.split())

    def is_in(self, comment_id: int, content: str) -> bool:
        """By its opening, since a store that was lost may have worded the rest otherwise."""
        opening = "".join(filter(str.isalnum, f"{MARK} {self.quote}"))
        is_later = comment_id > (self.after_id or 0) and is_ours(content)
        return is_later and "".join(filter(str.isalnum, content)).startswith(opening)


def is_ours(content: str) -> bool:
    return content.lstrip().startswith(MARK)


def quote(text: str, most_characters: int = 60) -> str:
    words = " ".join(text.split())
    return f"“{words[:most_characters]}{'…' * (len(words) > most_characters)}”"
