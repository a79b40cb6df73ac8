"""The one CSV reader: any delimiter, a title above the header, and padded cells."""

import csv
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

from engine.errors import InputError

T = TypeVar("T")

_HEADER_WITHIN_LINES = 30
_LONGEST_GAP_CHARACTERS, _LONGEST_GAP_LINES = 200_000, 10_000  # from one record to the next
_EMPTY_ROWS = re.compile(r'[ \t\n,;|"]*+')
_LINE = re.compile(r".*\n|.+")
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\ufeff]")
_KEPT_AS_TEXT = re.compile(r"""="(.*)"|'([\d=+\-@].*)""", re.DOTALL)


@dataclass(frozen=True)
class Table:
    """What lies under one line of a text, if that line is its header."""

    text: str
    header_line: int
    delimiter: str
    header: list[str]

    def columns(self, field_of: Callable[[str], str | None]) -> dict[str, int]:
        """Where each field stands, given the field that a heading names."""
        columns: dict[str, int] = {}
        for index, field in enumerate(map(field_of, self.header)):
            if field and columns.setdefault(field, index) != index:
                raise InputError(f"The header has two columns for {field}. Delete one of them.")
        return columns

    def records(self, read: Callable[[int, list[str]], T | None]) -> Iterator[T]:
        """What `read` makes of each row that is not blank, given the line where it starts.

        They are read on demand, and a long stretch without one ends the reading, so that a
        hopeless file costs little.
        """
        gap_characters = gap_lines = 0

        def lines() -> Iterator[str]:
            nonlocal gap_characters, gap_lines
            for match in islice(_LINE.finditer(self.text), self.header_line, None):
                gap_characters += match.end() - match.start()
                gap_lines += 1
                if gap_characters > _LONGEST_GAP_CHARACTERS or gap_lines > _LONGEST_GAP_LINES:
                    if not _EMPTY_ROWS.fullmatch(self.text, match.start()):
                        raise csv.Error("it goes on too long without a usable row")
                    return  # a spreadsheet may add a million empty rows
                yield match[0]

        reader = csv.reader(lines(), delimiter=self.delimiter, skipinitialspace=True)
        line = self.header_line + 1
        try:
            for raw in reader:
                cells = _cleaned(raw)
                if any(cells) and (record := read(line, cells)) is not None:
                    gap_characters = gap_lines = 0
                    yield record
                line = self.header_line + reader.line_num + 1
        except csv.Error as error:
            raise InputError(f"Line {line} is not CSV ({error}). Save it as CSV again.") from None


def possible_tables(text: str) -> Iterator[Table]:
    """Each of the first lines, split at each delimiter. The caller knows its header by sight."""
    for number, line in enumerate(islice(_LINE.finditer(text), _HEADER_WITHIN_LINES), start=1):
        for delimiter in ",;\t|":
            cells = next(csv.reader([line[0][:2000]], delimiter=delimiter, skipinitialspace=True))
            yield Table(text, number, delimiter, _cleaned(cells))


def _cleaned(cells: list[str]) -> list[str]:
    """Most rows need only their padding taken off, which one look at the whole row shows."""
    row = "".join(cells)
    is_plain = row.isprintable() and "=" not in row and "'" not in row
    return list(map(str.strip if is_plain else _clean, cells))


def _clean(cell: str) -> str:
    """Without padding, and without the marks that make a spreadsheet keep a cell as text."""
    cell = (cell if cell.isprintable() else _INVISIBLE.sub("", cell)).strip()
    marked = cell.startswith(("=", "'")) and _KEPT_AS_TEXT.fullmatch(cell)
    return marked[1] or marked[2] or "" if marked else cell
