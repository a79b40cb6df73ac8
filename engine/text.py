"""Text files as editors and spreadsheets really save them."""

import codecs

from engine.errors import InputError

# UTF-32 first: its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_DOS_END_OF_FILE = "\x1a"


def decode_text(data: bytes, filename: str) -> str:
    """The text of a UTF-8, UTF-16, UTF-32 or Windows-1252 file, with no BOM and `\\n` line ends."""
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\x00" not in text:
            text = text.lstrip("\ufeff").rstrip(_DOS_END_OF_FILE)
            return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    raise InputError(f"{filename} is not a text file. Save it as plain UTF-8 text.")


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    # Without a mark, UTF-16 shows as a zero in every other byte.
    even, odd = data[0:200:2], data[1:200:2]
    if odd.count(0) > len(odd) / 2 > even.count(0) * 4:
        return ("utf-16-le",)
    if even.count(0) > len(even) / 2 > odd.count(0) * 4:
        return ("utf-16-be",)
    return ("utf-8", "cp1252")
