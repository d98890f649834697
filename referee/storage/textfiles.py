"""Reads the players' own files, however Notepad or a spreadsheet saved them."""

import codecs
import re
import unicodedata
from contextlib import suppress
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


def line_error(path: Path, line: int, problem: str) -> RefereeError:
    return RefereeError(f"Plik {path}, wiersz {line}: {problem}")


def too_many_rows(path: Path) -> RefereeError:
    return RefereeError(f"Plik {path} ma ponad {MOST_ROWS // 1000} tysięcy pozycji. Podziel go na mniejsze.")


def _read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except FileNotFoundError:
        raise RefereeError(f"Nie ma pliku {path}. Sprawdź jego nazwę i folder.") from None
    except OSError:
        with suppress(OSError):  # Even asking fails inside a folder that may not be entered.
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
        raise too_many_rows(path)
    for number, line in enumerate(lines, 1):
        if _CONTROL.search(line):
            raise line_error(path, number, "jest tu niewidoczny znak sterujący. Wpisz ten wiersz od nowa.")
        if re.search("\ufffd|Ä[…‡™]|[ÅĹ][‚„›¼Ľºş]|[ÃĂ][³ł]", line):
            raise line_error(path, number, "polskie litery są uszkodzone. Popraw je i zapisz plik w UTF-8.")
    return lines
