"""Reads the players' own files, however Notepad or a spreadsheet saved them."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from referee.errors import RefereeError

MOST_BYTES = 5_000_000
MOST_ROWS = 100_000
_POLISH_LETTERS = "ąćęłńóśźżĄĆĘŁŃÓŚŹŻ"
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Windows, Unix, and Excel's "CSV (MS-DOS)" and "CSV (Macintosh)".
_LEGACY_ENCODINGS = ("cp1250", "iso8859_2", "cp852", "mac_latin2")
_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f]")
_LINE_END = re.compile("\r{0,2}\n|\r")
_BLANK_ROWS = "\r\n\t ;,"
"""A spreadsheet may end its file with a million of them."""


@dataclass(frozen=True)
class Row:
    path: Path
    line: int
    cells: Mapping[str, str]
    """By column; every column that was asked for is here, empty if the file lacks it."""

    def error(self, problem: str) -> RefereeError:
        return line_error(self.path, self.line, problem)


def line_error(path: Path, line: int, problem: str) -> RefereeError:
    return RefereeError(f"Plik {path}, wiersz {line}: {problem}")


def _too_many_rows(path: Path) -> RefereeError:
    return RefereeError(f"Plik {path} ma ponad {MOST_ROWS // 1000} tysięcy pozycji. Podziel go na mniejsze.")


def _read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except FileNotFoundError:
        raise RefereeError(f"Nie ma pliku {path}. Sprawdź jego nazwę i folder.") from None
    except OSError:
        if path.is_dir():
            raise RefereeError(f"{path} to folder. Podaj plik tekstowy albo CSV.") from None
        raise RefereeError(
            f"Nie mogę odczytać pliku {path}. Zamknij go w innych programach i sprawdź uprawnienia."
        ) from None
    if len(data) > MOST_BYTES:
        raise RefereeError(f"Plik {path} ma ponad {MOST_BYTES // 10**6} MB. Podziel go na mniejsze.")
    return data


def _oddness(text: str) -> int:
    return sum(1 for char in text if not char.isascii() and char not in f"{_POLISH_LETTERS}„”“’–—…\xa0éüöä")


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    if data.count(0) > len(data) // 4:
        little = data[1::2].count(0) > data[::2].count(0)
        return data.decode("utf-16-le" if little else "utf-16-be", errors="replace")
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8-sig")
    lines = data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)
    as_utf8 = [line.decode("utf-8", errors="replace") for line in lines]
    legacy = b"".join(line for line, text in zip(lines, as_utf8, strict=True) if "\ufffd" in text)
    encoding = min(_LEGACY_ENCODINGS, key=lambda name: _oddness(legacy.decode(name, errors="replace")))
    # Line by line, as a file that was added to in two editors holds two encodings.
    return "".join(
        text if line == text.encode() else line.decode(encoding, errors="replace")
        for line, text in zip(lines, as_utf8, strict=True)
    )


def read_lines(path: Path) -> list[str]:
    """The file's lines, with composed accents, plain spaces and no invisible marks."""
    data = _read_bytes(path)
    text = _decode(data)
    if data.startswith(_DOCUMENTS) or len(_CONTROL.findall(text)) > len(text) / 20:
        raise RefereeError(f"Plik {path} nie jest zwykłym tekstem. Zapisz go jako CSV albo TXT.")
    text = re.sub("[\xa0\u202f]", " ", _INVISIBLE.sub("", unicodedata.normalize("NFC", text)))
    lines = _LINE_END.split(text.rstrip(_BLANK_ROWS))
    if len(lines) > MOST_ROWS:
        raise _too_many_rows(path)
    for number, line in enumerate(lines, 1):
        if _CONTROL.search(line):
            raise line_error(path, number, "jest tu niewidoczny znak sterujący. Wpisz ten wiersz od nowa.")
        if re.search("\ufffd|Ä[…‡™]|[ÅĹ][‚„›¼Ľºş]|[ÃĂ][³ł]", line):
            raise line_error(path, number, "polskie litery są uszkodzone. Popraw je i zapisz plik w UTF-8.")
    return lines


def _records(path: Path, lines: Sequence[str], first: int, delimiter: str) -> list[tuple[int, list[str]]]:
    """The rows from line `first` on that are neither blank nor comments, each with its line number."""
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


def _find_header(
    lines: Sequence[str], column_of: Mapping[str, str], required: Sequence[str]
) -> tuple[int, str, list[str | None]] | None:
    for number, line in enumerate(lines[:50], 1):
        if line.lstrip().startswith("#") and not re.search("[\t;,|]", line):
            continue
        splits = [(mark, [column_of.get(_heading(cell)) for cell in line.split(mark)]) for mark in "\t;,|"]
        delimiter, header = max(splits, key=lambda split: sum(map(bool, split[1])))
        if all(name in header for name in required):
            return number, delimiter if len(header) > 1 else _delimiter(lines[number:]), header
    return None


def _delimiter(lines: Sequence[str]) -> str:
    """For a file whose header does not tell. Never a comma, as themes have their own."""
    return "\t" if any("\t" in line.strip() for line in lines) else ";"


def _loose_cells(path: Path, lines: Sequence[str], column: str, blank: Mapping[str, str]) -> list[Row]:
    """A row for each cell, except those that only number the lines."""
    rows = (
        Row(path, line, {**blank, column: cell})
        for line, cells in _records(path, lines, 1, _delimiter(lines))
        for cell in cells
        if not re.fullmatch(r"sep=.?|\d*\.?", cell)
    )
    kept = list(islice(rows, MOST_ROWS + 1))
    if len(kept) > MOST_ROWS:
        raise _too_many_rows(path)
    return kept


def read_table(
    path: Path,
    columns: Mapping[str, Sequence[str]],
    required: Sequence[str],
    *,
    list_column: str | None = None,
) -> tuple[list[Row], bool]:
    """The rows under the header, and whether the file has a header.

    `columns` gives each column's accepted headings. Lines above the header are titles. A file that
    needs only one column may have no header: each of its cells is then a row. Cells beyond the last
    heading are an error, unless that column is `list_column`, which collects them.
    """
    lines = read_lines(path)
    blank = dict.fromkeys(columns, "")
    column_of = {_heading(heading): name for name, headings in columns.items() for heading in headings}
    if (found := _find_header(lines, column_of, required)) is None:
        if len(required) == 1:
            return _loose_cells(path, lines, required[0], blank), False
        line = next((number for number, text in enumerate(lines, 1) if text.strip()), 1)
        names = ", ".join(headings[0] for headings in columns.values())
        raise line_error(path, line, f"brakuje nagłówka. Nad danymi wpisz nazwy kolumn: {names}.")
    start, delimiter, header = found
    if twice := next((name for name in columns if header.count(name) > 1), None):
        raise line_error(path, start, f"kolumna „{columns[twice][0]}” powtarza się. Zostaw jedną.")
    width = len(lines[start - 1].rstrip(f"{delimiter} ").split(delimiter))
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
    return rows, True
