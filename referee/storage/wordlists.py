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
from referee.storage.lists import NUMBERING, entries, no_such_column
from referee.storage.tables import Header, Row, find_header, is_filled, rows_under
from referee.storage.textfiles import TextFile, read_text_file

VERSION = 1
MOST_WORDS = 10_000
"""The engine weighs each of them in every answer."""
LONGEST_WORD = 60
_MOST_NAMED = 20
_COLUMNS = {"word": ("słowo", "słowa", "wyraz", "wyrazy", "word", "words")}
_WORD = re.compile(r"\w+(?:[-'’]\w+)*(?: się)?")
_TITLE = re.compile(r"\b(słowa|słów|słówka|słownik|wyrazy|wyrazów|lista|words|list)\b", re.IGNORECASE)
_COLUMN_END = re.compile(r'(?<=[^\W\d])"?[,;\t]"?\w')
"""A spreadsheet puts no space after it, as someone who types a list would."""


def _words(text: str) -> list[str]:
    parts = (NUMBERING.sub("", part.strip()) for part in re.split("[,;\t]", text))
    return [word for part in parts if (word := part.strip(' "„”.'))]


def _has_title(rows: list[Row]) -> bool:
    """Several words are not enough to make a title: "Harry Potter" is an entry, to be skipped aloud."""
    if len(rows) < 2 or rows[1].line == rows[0].line:
        return False
    text = rows[0].cells["word"]
    words = _words(text)
    if not words or _WORD.fullmatch(words[0]) or NUMBERING.match(text):
        return False
    stands_apart = rows[1].line > rows[0].line + 1 and (len(rows) == 2 or rows[2].line <= rows[1].line + 1)
    return text.endswith(":") or bool(_TITLE.search(words[0])) or (stands_apart and len(words) == 1)


def _is_entry(header: Header, file: TextFile) -> bool:
    """„Słowo” is one more entry among other words, and in the file's only line."""
    above = [words for line in file.lines[: header.line - 1] if is_filled(line) and (words := _words(line))]
    if header.unknown:
        is_usual = header.columns == ["word", None]
        return not is_usual and not any(map(is_filled, file.lines[header.line :]))
    return any(_WORD.fullmatch(words[0]) and not _TITLE.search(words[0]) for words in above)


def _word_rows(file: TextFile) -> list[Row]:
    header = find_header(file, _COLUMNS, ["word"])
    if header and not _is_entry(header, file):
        return rows_under(header, file, _COLUMNS, "word")
    widths = {number: len(_COLUMN_END.findall(line)) for number, line in enumerate(file.lines, 1)}
    wide = [number for number, width in widths.items() if width]
    if len(wide) > 1 and len({widths[number] for number in wide}) == 1:
        raise no_such_column(file, wide[0], "słowo")
    rows = entries(file, _COLUMNS, "word")
    return rows[1:] if _has_title(rows) else rows


def read_word_list(path: Path, warn: Callable[[str], None]) -> tuple[str, ...]:
    """The words of a text or CSV file, one to a line or split by commas or semicolons."""
    file = read_text_file(path, skipping=True)
    words: list[str] = []
    for row in _word_rows(file):
        for word in _words(row.cells["word"]):
            if not _WORD.fullmatch(word):
                file.skip(row.line, f"„{word[:40]}” nie jest jednym słowem, a hasło musi nim być.")
            elif len(word) > LONGEST_WORD:
                file.skip(row.line, f"słowo ma ponad {LONGEST_WORD} liter. Wpisz każde w osobnym wierszu.")
            else:
                words.append(word)
        if len(words) > MOST_WORDS:
            raise row.error(f"lista mieści najwyżej {MOST_WORDS} słów. Zostaw te, których nie ma w słowniku.")
    skipped = sorted(file.skipped or ())
    for line, problem in skipped[:_MOST_NAMED]:
        warn(f"{file.error(line, problem)} Pomijam to.")
    if rest := list(dict.fromkeys(line for line, _ in skipped[_MOST_NAMED:])):
        listed = ", ".join(map(str, rest[:200])) + "…" * (len(rest) > 200)
        warn(f"Plik {path}: to, czego nie da się użyć, pomijam też w wierszach: {listed}")
    if not words:
        raise RefereeError(f"W pliku {path} nie ma żadnego słowa. Wpisz słowa, po jednym w wierszu.")
    return tuple(dict.fromkeys(words))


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
