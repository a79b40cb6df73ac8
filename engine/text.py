"""Text as editors and spreadsheets really save it."""

import unicodedata

from engine.errors import InputError

START_BYTES = 2**20
"""Enough of a long file to tell what it is, and whether the rest is worth reading."""


def decode_text(data: bytes, filename: str) -> str:
    """The text of a file in any encoding, with `\\n` line ends."""
    import chardet

    encoding = chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True)["encoding"]
    if encoding is None or "\x00" in (text := data.decode(encoding, errors="replace")):
        raise InputError(f"{filename} is not a text file. Save it as plain UTF-8 text.")
    text = text.strip("\ufeff\x1a")  # left by joining files, and by DOS
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def unaccented(text: str) -> str:
    """For matching, never for keeping: `É` is `E`, and `㎏` is `kg`."""
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
