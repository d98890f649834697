"""Finds the header, the columns and the rows in the players' own files."""

import csv
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from referee.errors import RefereeError
from referee.storage.textfiles import TextFile

Columns = Mapping[str, Sequence[str]]
"""The headings that each column may have."""

_COMMENT = re.compile(r"\s*(#|```)")
_SHEET_ERROR = re.compile(r"#(N/[AD]\b!?|[A-Z/0]+[!?])(?=[\t;,|]|$)")


@dataclass(frozen=True)
class Row:
    file: TextFile
    line: int
    cells: Mapping[str, str]
    """By column; every column that was asked for is here, empty if the file lacks it."""

    def error(self, problem: str) -> RefereeError:
        return self.file.error(self.line, problem)


@dataclass(frozen=True)
class Header:
    line: int
    delimiter: str
    columns: list[str | None]
    """None where the heading is unknown."""
    unknown: list[str]


def is_filled(line: str) -> bool:
    return bool(line.strip("\t ;,")) and not _COMMENT.match(line)


def plain_delimiter(lines: Sequence[str]) -> str:
    """For a file whose header does not tell. Never a comma, as themes have their own."""
    return "\t" if any("\t" in line.strip() for line in lines) else ";"


def records(
    file: TextFile, lines: Sequence[str], first: int, delimiter: str
) -> Iterator[tuple[int, list[str]]]:
    """The rows from line `first` on that are neither blank nor comments, each with its line number."""
    kept = ["\n" if _COMMENT.match(line) else f"{line}\n" for line in lines]
    at = first - 1
    while at < len(lines):
        rest = (kept[later] for later in range(at, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True)
        try:
            cells, height = [" ".join(cell.split()) for cell in next(reader)], reader.line_num
            # A lone quotation mark must not swallow the rest of the file.
            if height > 1 and "".join(lines[at : at + height]).count('"') % 2:
                raise csv.Error
        except csv.Error:
            file.skip(at + 1, "cudzysłów nie jest zamknięty albo wiersz jest za długi.")
            cells, height = [], 1
        if broken := _SHEET_ERROR.match(lines[at]):  # It would pass for a comment.
            file.skip(at + 1, f"„{broken[0][:40]}” to błąd arkusza. Popraw tę komórkę.")
        if any(cells):
            yield at + 1, cells
        at += height


def _plain(heading: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", heading.lower().replace("ł", "l"))))


def _column_of(columns: Columns) -> dict[str, str]:
    return {_plain(heading): name for name, headings in columns.items() for heading in headings}


def _named(cells: Sequence[str], column_of: Mapping[str, str]) -> list[str | None]:
    return [column_of.get(_plain(cell)) for cell in cells]


def find_header(file: TextFile, columns: Columns, required: Sequence[str]) -> Header | None:
    """The lines above it are titles."""
    column_of = _column_of(columns)
    for number, line in enumerate(file.lines[:50], 1):
        splits = {mark: next(csv.reader([line[:10_000]], delimiter=mark), []) for mark in "\t;,|"}
        mark = max(
            splits, key=lambda mark: (sum(map(bool, _named(splits[mark], column_of))), len(splits[mark]))
        )
        cells, named = splits[mark], _named(splits[mark], column_of)
        if not set(required) <= set(named) or (len(cells) == 1 and not is_filled(line)):
            continue
        if mark == "," and any(re.match(r" +\S", cell) for cell in cells) and sum(map(bool, named)) == 1:
            # The rows under it tell the header "Nr, temat, autor" from the theme "Szkoła, temat, lekcja".
            fits = [row.count(",") >= line.count(",") for row in file.lines[number:] if is_filled(row)]
            if 2 * sum(fits) < max(len(fits), 1):
                continue
        if twice := next((name for name in columns if named.count(name) > 1), None):
            raise file.error(number, f"kolumna „{columns[twice][0]}” powtarza się. Zostaw jedną.")
        width = max(at for at, cell in enumerate(cells, 1) if cell.strip())
        unknown = [cell.strip() for cell, name in zip(cells, named, strict=True) if cell.strip() and not name]
        return Header(
            number, mark if len(cells) > 1 else plain_delimiter(file.lines[number:]), named[:width], unknown
        )
    return None


def rows_under(header: Header, file: TextFile, columns: Columns, list_column: str) -> list[Row]:
    """Cells beyond the last heading are a fault, unless it is that of `list_column`, which takes them."""
    rows, width, column_of = [], len(header.columns), _column_of(columns)
    for line, cells in records(file, file.lines, header.line + 1, header.delimiter):
        if len(cells) > width and header.columns[-1] == list_column:
            cells[width - 1 :] = [",".join(filter(None, cells[width - 1 :]))]
        if extra := next(filter(None, cells[width:]), None):
            file.skip(line, f"„{extra[:40]}” stoi poza kolumnami. Usuń to albo ujmij tekst w cudzysłów.")
        elif _named(cells[:width], column_of) != header.columns:
            named = {name: cell for name, cell in zip(header.columns, cells, strict=False) if name}
            rows.append(Row(file, line, dict.fromkeys(columns, "") | named))
    return rows
