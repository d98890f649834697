"""Words that count although the dictionary lacks them: the players' lists, and those accepted by vote."""

import json
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path

import msgspec

from referee.errors import RefereeError
from referee.storage.disk import why_unwritten, write_whole
from referee.storage.folders import state_folder
from referee.storage.tables import NUMBERING, Row, Table, doubtful_header, read_table, unknown_header
from referee.storage.textfiles import line_error

VERSION = 1
MOST_WORDS = 10_000
"""The engine weighs each of them in every answer."""
LONGEST_WORD = 60
_COLUMNS = {"word": ("słowo", "słowa", "wyraz", "wyrazy", "word", "words")}
_WORD = re.compile(r"\w+(?:[-'’]\w+)*(?: się)?")
_TITLE = re.compile(r"\b(słowa|słów|słówka|słownik|wyrazy|wyrazów|lista|words|list)\b", re.IGNORECASE)
_COLUMN_END = re.compile(r'(?<=[^\W\d]|")[,;\t](?=[\w"])')
"""A spreadsheet puts no space after it, as someone who types a list would."""


def _entries(row: Row) -> list[str]:
    parts = (NUMBERING.sub("", part.strip()) for part in re.split("[,;]", row.cells["word"]))
    return [entry for part in parts if (entry := part.strip(' "„”.'))]


def _has_title(rows: list[Row]) -> bool:
    """Several words are not enough to make a title: "Harry Potter" is an entry, to be refused aloud."""
    if len(rows) < 2 or rows[1].line == rows[0].line:
        return False
    text, entries = rows[0].cells["word"], _entries(rows[0])
    if not entries or _WORD.fullmatch(entries[0]) or NUMBERING.match(text):
        return False
    stands_apart = rows[1].line > rows[0].line + 1 and (len(rows) == 2 or rows[2].line <= rows[1].line + 1)
    return text.endswith(":") or bool(_TITLE.search(entries[0])) or (stands_apart and len(entries) == 1)


def _word_rows(path: Path) -> list[Row]:
    table = read_table(path, _COLUMNS, ["word"], list_column="word")
    if not table.header_line:
        _refuse_columns(path, table)
        return table.rows[1:] if _has_title(table.rows) else table.rows
    # "Słowo" under another word may be one more entry.
    above = table.lines[table.header_line - 2].strip() if table.header_line > 1 else ""
    if not table.unknown and _WORD.fullmatch(above) and not _TITLE.search(above):
        raise doubtful_header(path, table.header_line)
    return table.rows


def read_word_list(path: Path) -> tuple[str, ...]:
    """The words of a text or CSV file, one to a line or split by commas or semicolons."""
    words: list[str] = []
    for row in _word_rows(path):
        entries = _entries(row)
        if odd := next((entry for entry in entries if not _WORD.fullmatch(entry)), None):
            raise row.error(f"„{odd[:40]}” nie jest jednym słowem. Wpisz każde słowo w osobnym wierszu.")
        if any(len(entry) > LONGEST_WORD for entry in entries):
            raise row.error(f"słowo ma ponad {LONGEST_WORD} liter. Wpisz każde słowo w osobnym wierszu.")
        words += entries
        if len(words) > MOST_WORDS:
            raise row.error(f"lista mieści najwyżej {MOST_WORDS} słów. Zostaw te, których nie ma w słowniku.")
    if not words:
        raise RefereeError(f"W pliku {path} nie ma żadnego słowa. Wpisz słowa, po jednym w wierszu.")
    return tuple(dict.fromkeys(words))


def _refuse_columns(path: Path, table: Table) -> None:
    """In a table whose header is unknown, the headings and the other columns would pass for words."""
    widths = {number: len(_COLUMN_END.findall(line)) for number, line in enumerate(table.lines, 1)}
    wide = [number for number, width in widths.items() if width]
    regular = len(wide) > 1 and len({widths[number] for number in wide}) == 1
    if line := unknown_header(table) or (wide[0] if regular else None):
        problem = "to tabela bez kolumny „słowo”. Dopisz ten nagłówek nad słowami albo usuń inne kolumny."
        raise line_error(path, line, problem)


def _path() -> Path:
    return state_folder() / "words.json"


def _read() -> tuple[str, ...]:
    path = _path()
    try:
        stored = msgspec.json.decode(path.read_text(encoding="utf-8-sig"))
    except (FileNotFoundError, NotADirectoryError):
        return ()
    except OSError:
        raise RefereeError(f"Nie mogę odczytać zapamiętanych słów z {path}. Sprawdź uprawnienia.") from None
    except (ValueError, RecursionError, msgspec.DecodeError):
        stored = None
    match stored:
        case {"version": int(version)} if version > VERSION:
            raise RefereeError(f"Plik {path} zapisała nowsza wersja sędziego. Zaktualizuj program.")
        case {"version": int(), "words": list(words)} if all(isinstance(word, str) for word in words):
            return tuple(words)
    raise RefereeError(f"Plik {path} z zapamiętanymi słowami jest uszkodzony. Popraw go albo usuń.")


def _store(words: list[str]) -> None:
    path = _path()
    text = json.dumps({"version": VERSION, "words": words}, ensure_ascii=False, indent=1)
    try:
        write_whole(path, f"{text}\n".encode())
    except OSError as error:
        raise RefereeError(f"Nie mogę zapisać słów, bo {why_unwritten(error, path.parent)}") from None


def _key(word: str) -> str:
    return unicodedata.normalize("NFC", word).strip().lower()


def _read_or_warn(warn: Callable[[str], None], consequence: str) -> tuple[str, ...] | None:
    try:
        return _read()
    except RefereeError as error:
        warn(f"{error} {consequence}")
        return None


def remembered_words(warn: Callable[[str], None]) -> tuple[str, ...]:
    """The words accepted by vote in any game so far. A file that cannot be read is never written to."""
    return _read_or_warn(warn, "Na razie go pomijam.") or ()


def remember_word(word: str, warn: Callable[[str], None]) -> None:
    words = _read_or_warn(warn, f"Słowo „{word}” pamiętam tylko do końca tego wieczoru.")
    if words is not None and _key(word) not in map(_key, words):
        _store([*words, unicodedata.normalize("NFC", word).strip()])


def forget_word(word: str, warn: Callable[[str], None]) -> None:
    words = remembered_words(warn)
    if _key(word) in map(_key, words):
        _store([other for other in words if _key(other) != _key(word)])
