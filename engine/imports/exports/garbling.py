"""Tells text that was read in the wrong encoding from text that someone changed."""

import unicodedata
from functools import lru_cache
from itertools import product

_SAVED_AS = (
    *("utf-8", "cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
    *("mac-roman", "cp850", "koi8-r", "gb18030", "big5", "cp932", "cp949"),
)
# Only Latin ones, so that garbage can never pass for the original of Russian or Chinese.
_TAKEN_FOR = ("cp1252", "cp1250", "cp1257", "mac-roman")


@lru_cache(maxsize=4096)
def is_garbled(held: str, original: str) -> bool:
    """Whether `held` is what `original` becomes when misread, or with `№` flattened to `No`."""
    if held == original or original.isascii():
        return False
    misread = (
        original.encode(saved, "replace").decode(taken, "replace")
        for saved, taken in product(_SAVED_AS, _TAKEN_FOR)
    )
    return _flat(held) in map(_flat, (original, *misread))


def _flat(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKC", text) if c.isprintable() and c != " ")
