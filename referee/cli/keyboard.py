"""Typed or piped lines as text. One that cannot be read for certain is refused, or it could be fouled."""

import codecs
import io
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress

_LONGEST_LINE = 1 << 16
# A pipe from cmd.exe is in the first, and a file from an older editor in one of the others.
_CODE_PAGES = ("cp852", "cp1250", "iso8859-2")
# One line is too short for a statistical guess, but these pages put the Polish letters in different places.
_POLISH = re.compile(r"(?:[\0-\x7f]|[ąćęłńóśźżéü„”–…\xa0]|—(?!\w))*", re.IGNORECASE)
_UNREADABLE = (
    "Pomijam wiersz {}, bo nie umiem odczytać w nim polskich liter. Wpisz go jeszcze raz z klawiatury "
    "albo zapisz plik w kodowaniu UTF-8."
)


def typed_lines(warn: Callable[[str], None]) -> Iterator[str]:
    """Standard input's lines, without their ends. Having no keyboard is the same as its end."""
    # Not `sys.stdin`: a thread that waits on that one would hold its lock when Python exits.
    # `open` reads a Windows console as Unicode, whatever its code page, and hands that on as UTF-8.
    with suppress(OSError, ValueError), open(sys.stdin.fileno(), "rb", closefd=False) as keyboard:
        yield from decoded_lines(keyboard, warn)


def decoded_lines(source: io.BufferedReader, warn: Callable[[str], None]) -> Iterator[str]:
    wide = source.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    # Latin-1 only splits the lines, and gives their bytes back unchanged.
    text = io.TextIOWrapper(source, "utf-16" if wide else "latin-1", errors="replace")
    pages = list(_CODE_PAGES)
    for number, line in enumerate(_lines(text), 1):
        read = line if wide else _decode(line.encode("latin-1"), pages)
        if read is None or _has_lost_letters(read):
            warn(_UNREADABLE.format(number))
        else:
            yield read


def _lines(text: io.TextIOWrapper) -> Iterator[str]:
    while line := text.readline(_LONGEST_LINE):
        yield line.removesuffix("\n")
        # The host refuses so long a line, and its rest must not pass for another.
        while len(line) == _LONGEST_LINE and not line.endswith("\n"):
            line = text.readline(_LONGEST_LINE)


def _decode(line: bytes, pages: list[str]) -> str | None:
    """Narrows `pages` to those that fit, so that earlier lines tell Ć from Ź, which share a byte."""
    readings = {page: line.decode(page, errors="replace") for page in pages}
    fitting = {page: text for page, text in readings.items() if _POLISH.fullmatch(text)}
    if not fitting:
        return line.decode("utf-8-sig", errors="replace")
    pages[:] = fitting
    # Where they differ only in ą and Ą, the small letter is the likelier one, and the greater.
    return max(fitting.values()) if len({text.lower() for text in fitting.values()}) == 1 else None


def _has_lost_letters(line: str) -> bool:
    # Windows PowerShell pipes "śnieg" as "?nieg".
    return bool(re.search(r"\?[a-zA-Z]|\0" if line.isascii() else r"[\0\ufffd]", line))
