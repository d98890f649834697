"""Reads the players' own files, however Notepad or a spreadsheet saved them."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import chardet

from referee.errors import RefereeError

MOST_BYTES = 5_000_000
MOST_ROWS = 100_000
_ENCODINGS = (
    *("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "iso8859-2", "cp852", "mac-latin2"),  # Windows, Unix, and Excel's MS-DOS and Macintosh.
)
_FOREIGN = re.compile("[^\t\n\r -~ąćęłńóśźżĄĆĘŁŃÓŚŹŻ„”“’–—…•\xa0éüöä]")
_DAMAGED = re.compile("\ufffd|Ä[…‡™]|[ÅĹ][‚„›¼Ľºş]|[ÃĂ][³ł]")
_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f]")
_LINE_END = re.compile("\r{0,2}\n|\r")
_BLANK_ROWS = "\r\n\t ;,"
"""A spreadsheet may end its file with a million of them."""


@dataclass(frozen=True)
class TextFile:
    path: Path
    lines: list[str]
    """With composed accents, plain spaces and no invisible marks."""
    skipped: list[tuple[int, str]] | None
    """The unusable lines, each with its fault. None for a file that must be usable as a whole."""

    def error(self, line: int, problem: str) -> RefereeError:
        return RefereeError(f"Plik {self.path}, wiersz {line}: {problem}")

    def skip(self, line: int, problem: str) -> None:
        if self.skipped is None:
            raise self.error(line, problem)
        self.skipped.append((line, problem))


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


def _decode(data: bytes) -> str:
    # A file that two editors wrote to has lines in UTF-8 and in a code page. UTF-16 cannot be cut up so.
    parts = [data] if b"\0" in data else data.removesuffix(b"\x1a").splitlines(keepends=True)
    other = dict.fromkeys(
        part for part in parts if b"\0" in part or part.decode(errors="ignore").encode() != part
    )
    # Without the space, chardet takes a list that starts with "BMW" for a picture.
    sample = b" " * (b"\0" not in data) + b"".join(other)
    guesses = chardet.detect_all(
        sample,
        ignore_threshold=True,
        compat_names=False,
        include_encodings=_ENCODINGS,
        no_match_encoding="utf-8",
    )
    # It cannot be told the language, and finds "magiš" as likely as "magią".
    names = [*filter(None, (guess["encoding"] for guess in guesses)), "utf-8"]
    name = min(names, key=lambda name: len(_FOREIGN.findall(sample.decode(name, "replace"))))
    return "".join(part.decode(name if part in other else "utf-8", "replace") for part in parts)


def read_text_file(path: Path, *, skipping: bool = False) -> TextFile:
    data = _read_bytes(path)
    text = _decode(data)
    if data.startswith(_DOCUMENTS) or len(_CONTROL.findall(text)) > max(1, len(text) / 20):
        raise RefereeError(f"Plik {path} nie jest zwykłym tekstem. Zapisz go jako CSV albo TXT.")
    text = re.sub("[\xa0\u202f]", " ", _INVISIBLE.sub("", unicodedata.normalize("NFC", text)))
    blank_rows = _LINE_END.search(text, len(text.rstrip(_BLANK_ROWS)))
    lines = _LINE_END.split(text[: blank_rows.start()] if blank_rows else text)
    file = TextFile(path, lines, [] if skipping else None)
    if len(file.lines) > MOST_ROWS:
        raise too_many_rows(path)
    for at, line in enumerate(file.lines):
        if _CONTROL.search(line):
            file.skip(at + 1, "jest tu niewidoczny znak sterujący. Wpisz ten wiersz od nowa.")
        elif _DAMAGED.search(line):
            file.skip(at + 1, "polskie litery są uszkodzone. Popraw je i zapisz plik w UTF-8.")
        else:
            continue
        file.lines[at] = ""
    return file
