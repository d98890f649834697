"""Words that count although the dictionary lacks them: the players' lists, and those accepted by vote."""

import json
import re
import unicodedata
from pathlib import Path

from referee.errors import RefereeError
from referee.storage.folders import state_folder
from referee.storage.textfiles import read_table

VERSION = 1
_COLUMNS = {"word": ("słowo", "słowa", "wyraz", "wyrazy", "word", "words")}
_WORD = re.compile(r"\w+(?:[-'’]\w+)*(?: się)?")


def read_word_list(path: Path) -> tuple[str, ...]:
    """The words of a text or CSV file, one to a line or split by commas or semicolons."""
    rows, has_header = read_table(path, _COLUMNS, ["word"], list_column="word")
    words: list[str] = []
    for row in rows:
        entries = [entry.strip(' "„”.') for entry in re.split("[,;]", row.cells["word"])]
        odd = next((entry for entry in entries if entry and not _WORD.fullmatch(entry)), None)
        if odd is None:
            words += filter(None, entries)
        elif has_header or row is not rows[0] or len(rows) == 1:  # Otherwise it is the list's title.
            raise row.error(f"„{odd[:40]}” nie jest jednym słowem. Wpisz każde słowo w osobnym wierszu.")
    if not words:
        raise RefereeError(f"W pliku {path} nie ma żadnego słowa. Wpisz słowa, po jednym w wierszu.")
    return tuple(dict.fromkeys(words))


def _path() -> Path:
    return state_folder() / "words.json"


def remembered_words() -> tuple[str, ...]:
    """The words that the table has accepted by vote, in any game so far."""
    path = _path()
    try:
        stored = json.loads(path.read_text(encoding="utf-8-sig"))
    except (FileNotFoundError, NotADirectoryError):
        return ()
    except OSError:
        raise RefereeError(f"Nie mogę odczytać zapamiętanych słów z {path}. Sprawdź uprawnienia.") from None
    except ValueError:
        stored = None
    match stored:
        case {"version": int(version)} if version > VERSION:
            raise RefereeError(f"Plik {path} zapisała nowsza wersja sędziego. Zaktualizuj program.")
        case {"version": int(), "words": list(words)} if all(isinstance(word, str) for word in words):
            return tuple(words)
    raise RefereeError(f"Plik {path} z zapamiętanymi słowami jest uszkodzony. Popraw go albo usuń.")


def _store(words: list[str]) -> None:
    path = _path()
    draft = path.with_suffix(".tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        text = json.dumps({"version": VERSION, "words": words}, ensure_ascii=False, indent=1)
        draft.write_text(f"{text}\n", encoding="utf-8")
        draft.replace(path)
    except OSError:
        raise RefereeError(
            f"Nie mogę zapisać słów w {path}. Sprawdź uprawnienia i wolne miejsce na dysku."
        ) from None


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
