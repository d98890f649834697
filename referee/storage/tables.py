"""Finds the header, the columns and the rows in the players' own files."""

import csv
import io
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from referee.errors import RefereeError
from referee.storage.textfiles import MOST_ROWS, line_error, read_lines, too_many_rows

NUMBERING = re.compile(r"^(\d+[.)]( +|(?=[^\d ]))|[-*•–] +)")
_NUMBER_HEADING = re.compile(r'\W*(l\.? ?p|nr)\.?"? *[\t;,|]', re.IGNORECASE)
_NUMBER_AND_COMMA = re.compile(r"^ *\d+\.?, *(?=[^\d ]|$)")
_SHEET_ERROR = re.compile(r"#(N/[AD]\b!?|[A-Z/0]+[!?])(?=[\t;,|]|$)")
_BARE_COMMA = re.compile(r'("[^"]*")|,(?! )')


@dataclass(frozen=True)
class Row:
    path: Path
    line: int
    cells: Mapping[str, str]
    """By column; every column that was asked for is here, empty if the file lacks it."""

    def error(self, problem: str) -> RefereeError:
        return line_error(self.path, self.line, problem)


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    lines: Sequence[str]
    header_line: int = 0
    """0 in a file with no header."""
    delimiter: str = ""
    absent: tuple[str, ...] = ()
    """The columns that the header lacks."""
    unknown: tuple[str, ...] = ()
    """The headings whose columns were skipped."""


def _records(path: Path, lines: Sequence[str], first: int, delimiter: str) -> list[tuple[int, list[str]]]:
    """The rows from line `first` on that are neither blank nor comments, each with its line number."""
    for number, text in enumerate(lines[first - 1 :], first):
        if broken := _SHEET_ERROR.match(text):  # It would pass for a comment, and its row be lost.
            raise line_error(path, number, f"„{broken[0][:40]}” to błąd arkusza. Popraw tę komórkę.")
    kept = ("" if line.lstrip().startswith("#") else line for line in lines[first - 1 :])
    reader = csv.reader(io.StringIO("\n".join(kept)), delimiter=delimiter, skipinitialspace=True)
    records, line = [], first
    try:
        for cells in reader:
            last = first + reader.line_num - 1
            # A lone quotation mark must not swallow the rest of the file.
            if sum(text.count('"') for text in lines[line - 1 : last]) % 2 and last > line:
                raise csv.Error
            if any(cell.strip() for cell in cells):
                records.append((line, [" ".join(cell.split()) for cell in cells]))
            line = last + 1
    except csv.Error:
        raise line_error(path, line, "cudzysłów nie jest zamknięty albo wiersz jest za długi.") from None
    return records


def _heading(cell: str) -> str:
    plain = unicodedata.normalize("NFKD", cell.lower().replace("ł", "l"))
    return "".join(filter(str.isalpha, plain))


def _filled(lines: Sequence[str]) -> list[str]:
    return [line for line in lines if line.strip("\t ;,") and not line.lstrip().startswith("#")]


def _heads_commas(line: str, below: Sequence[str]) -> bool:
    """Tells the header "Nr, temat, autor" from the theme "Szkoła, temat, lekcja" by the rows under it."""
    rows = _filled(below)
    return 2 * sum(row.count(",") >= line.count(",") for row in rows) >= max(len(rows), 1)


def doubtful_header(path: Path, line: int) -> RefereeError:
    return line_error(
        path, line, "nie wiem, czy to nagłówek. Jeśli tak, wstaw nad nim pusty wiersz; jeśli nie, zmień go."
    )


def _find_header(
    path: Path, lines: Sequence[str], column_of: Mapping[str, str], required: Sequence[str]
) -> tuple[int, str, list[str | None]] | None:
    for number, line in enumerate(lines[:50], 1):
        if line.lstrip().startswith("#") and not re.search("[\t;,|]", line):
            continue
        splits = [(mark, [column_of.get(_heading(cell)) for cell in line.split(mark)]) for mark in "\t;,|"]
        delimiter, header = max(splits, key=lambda split: sum(map(bool, split[1])))
        if not all(name in header for name in required):
            continue
        in_prose = delimiter == "," and ", " in line and sum(map(bool, header)) == 1
        if in_prose and not _heads_commas(line, lines[number:]):
            continue
        # Only its word marks such a line as a header, and the lines that lead up to it would be lost.
        if (in_prose or len(header) == 1) and len(_filled(lines[: number - 1][-2:])) == 2:
            raise doubtful_header(path, number)
        return number, delimiter if len(header) > 1 else _delimiter(lines[number:]), header
    return None


def _delimiter(lines: Sequence[str]) -> str:
    """For a file whose header does not tell. Never a comma, as themes have their own."""
    return "\t" if any("\t" in line.strip() for line in lines) else ";"


def _without_column_commas(lines: Sequence[str]) -> Sequence[str]:
    """Commas do end columns where most lines have one after their number, or at either end."""
    filled = _filled(lines)
    marked = sum(bool(_NUMBER_AND_COMMA.match(line) or re.search("^,|, *$", line)) for line in filled)
    if 2 * marked <= len(filled) or _delimiter(lines) != ";":
        return lines
    return [
        _BARE_COMMA.sub(lambda found: found[1] or ";", _NUMBER_AND_COMMA.sub("", line).rstrip())
        for line in lines
    ]


def _loose_cells(path: Path, lines: Sequence[str], column: str, blank: Mapping[str, str]) -> list[Row]:
    """A row for each cell, except those that only number the lines."""
    lines = _without_column_commas(lines)
    rows = (
        Row(path, line, {**blank, column: cell})
        for line, cells in _records(path, lines, 1, _delimiter(lines))
        for cell in cells
        if not re.fullmatch(r"sep=.?|\d*\.?", cell)
    )
    kept = list(islice(rows, MOST_ROWS + 1))
    if len(kept) > MOST_ROWS:
        raise too_many_rows(path)
    return kept


def read_table(
    path: Path,
    columns: Mapping[str, Sequence[str]],
    required: Sequence[str],
    *,
    list_column: str | None = None,
) -> Table:
    """The rows under the header.

    `columns` gives each column's accepted headings. Lines above the header are titles. A file that
    needs only one column may have no header: each of its cells is then a row. Cells beyond the last
    heading are an error, unless that column is `list_column`, which collects them.
    """
    lines = read_lines(path)
    blank = dict.fromkeys(columns, "")
    column_of = {_heading(heading): name for name, headings in columns.items() for heading in headings}
    if (found := _find_header(path, lines, column_of, required)) is None:
        if len(required) == 1:
            return Table(_loose_cells(path, lines, required[0], blank), lines)
        line = next((number for number, text in enumerate(lines, 1) if text.strip()), 1)
        names = ", ".join(headings[0] for headings in columns.values())
        raise line_error(path, line, f"brakuje nagłówka. Nad danymi wpisz nazwy kolumn: {names}.")
    start, delimiter, header = found
    if twice := next((name for name in columns if header.count(name) > 1), None):
        raise line_error(path, start, f"kolumna „{columns[twice][0]}” powtarza się. Zostaw jedną.")
    headings = lines[start - 1].rstrip(f"{delimiter} ").split(delimiter)
    width = len(headings)
    rows = []
    for line, cells in _records(path, lines, start + 1, delimiter):
        if [column_of.get(_heading(cell)) for cell in cells[:width]] == header[:width]:
            continue
        extra = list(filter(None, cells[width:]))
        if extra and list_column and header[width - 1] == list_column:
            cells = [*cells[: width - 1], ",".join(filter(None, cells[width - 1 :]))]
        elif extra:
            problem = f"„{extra[0][:40]}” stoi poza kolumnami. Usuń to albo ujmij tekst w cudzysłów."
            raise line_error(path, line, problem)
        named = {name: cell for name, cell in zip(header, cells, strict=False) if name}
        rows.append(Row(path, line, blank | named))
    absent = tuple(name for name in columns if name not in header)
    unknown = (heading.strip('" ') for heading, name in zip(headings, header, strict=False) if not name)
    return Table(rows, lines, start, delimiter, absent, tuple(filter(None, unknown)))


def unknown_header(table: Table) -> int | None:
    """The line with "Lp." or "Nr" in a file where no header was found: it heads columns all the same."""
    return next(
        (row.line for row in table.rows[:50] if _NUMBER_HEADING.match(table.lines[row.line - 1])), None
    )
