"""Words that count although the dictionary lacks them: the players' lists, and those accepted by vote."""

import json
import re
import unicodedata
from pathlib import Path

import msgspec

from referee.errors import RefereeError
from referee.storage.disk import why_unwritten, write_whole
from referee.storage.folders import state_folder
from referee.storage.textfiles import line_error, read_lines, read_table

VERSION = 1
MOST_WORDS = 10_000
"""The engine weighs each of them in every answer."""
LONGEST_WORD = 60
_COLUMNS = {"word": ("słowo", "słowa", "wyraz", "wyrazy", "word", "words")}
_WORD = re.compile(r"\w+(?:[-'’]\w+)*(?: się)?")
_COLUMN_END = re.compile(r'(?<=[^\W\d]|")[,;\t](?=[\w"])')
"""A spreadsheet puts no space after it, as someone who types a list would."""


def read_word_list(path: Path) -> tuple[str, ...]:
    """The words of a text or CSV file, one to a line or split by commas or semicolons."""
    rows, has_header = read_table(path, _COLUMNS, ["word"], list_column="word")
    if not has_header:
        _refuse_columns(path)
    words: list[str] = []
    for row in rows:
        entries = [entry.strip(' "„”.') for entry in re.split("[,;]", row.cells["word"])]
        odd = next((entry for entry in entries if entry and not _WORD.fullmatch(entry)), None)
        if odd is None:
            words += filter(None, entries)
        elif has_header or row is not rows[0] or len(rows) == 1:  # Otherwise it is the list's title.
            raise row.error(f"„{odd[:40]}” nie jest jednym słowem. Wpisz każde słowo w osobnym wierszu.")
        if any(len(entry) > LONGEST_WORD for entry in entries if odd is None):
            raise row.error(f"słowo ma ponad {LONGEST_WORD} liter. Wpisz każde słowo w osobnym wierszu.")
        if len(words) > MOST_WORDS:
            raise row.error(f"lista mieści najwyżej {MOST_WORDS} słów. Zostaw te, których nie ma w słowniku.")
    if not words:
        raise RefereeError(f"W pliku {path} nie ma żadnego słowa. Wpisz słowa, po jednym w wierszu.")
    return tuple(dict.fromkeys(words))


def _refuse_columns(path: Path) -> None:
    """In a table whose header is unknown, the headings and the other columns would pass for words."""
    widths = {number: len(_COLUMN_END.findall(line)) for number, line in enumerate(read_lines(path), 1)}
    wide = [number for number, width in widths.items() if width]
    if len(wide) > 1 and len({widths[number] for number in wide}) == 1:
        problem = "to tabela bez kolumny „słowo”. Dopisz ten nagłówek nad słowami albo usuń inne kolumny."
        raise line_error(path, wide[0], problem)


def _path() -> Path:
    return state_folder() / "words.json"


def remembered_words() -> tuple[str, ...]:
    """The words that the table has accepted by vote, in any game so far."""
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


def remember_word(word: str) -> None:
    words = remembered_words()
    if _key(word) not in map(_key, words):
        _store([*words, unicodedata.normalize("NFC", word).strip()])


def forget_word(word: str) -> None:
    words = remembered_words()
    if _key(word) in map(_key, words):
        _store([other for other in words if _key(other) != _key(word)])
