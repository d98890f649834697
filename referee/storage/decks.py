"""Theme decks in text or CSV files: the built-in one and the players' own."""

import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from referee.bundled import DICTIONARIES
from referee.errors import RefereeError
from referee.games.word.deck import PLAYABLE, Deck, Theme
from referee.storage.tables import NUMBERING, Row, Table, read_table, unknown_header
from referee.storage.textfiles import line_error

MOST_THEMES = 2000
LONGEST_THEME = 120
_COLUMNS = {
    "theme": ("temat", "tematy", "theme", "themes"),
    "letters": ("litery", "litera", "letters", "letter"),
    "spelling": ("pisownia", "spelling"),
    "examples": ("przykłady", "examples"),
}
_TITLE = re.compile(r".*\b(talia|tematy|tematów|deck|themes)\b.*|.*:", re.IGNORECASE)
_CARD_HEADING = re.compile(r"karta( nr)? \d+[.:]?", re.IGNORECASE)
_CATEGORY = ("kategoria", "kategorie", "category")
"""Heads the themes only where nothing else does: next to "temat" it groups them."""
_CARD_SIZE = 8
_ANY_LETTER = re.compile(r"(wszystkie|dowoln[ae]|każda|obojętn[ae]|all|any)( liter[ay]| letters?)?\.?")
_LAST_CONJUNCTION = re.compile(r"^((?:\w, *)+\w) i (?=\w$)")
_DIGRAPHS = ("ch", "cz", "dz", "dź", "dż", "rz", "sz")
_ALPHABET = "aąbcćdeęfghijklłmnńoópqrsśtuvwxyzźż"


def _refuse_columns(path: Path, table: Table) -> None:
    """With no header, authors and notes would pass for themes. A grid of cards holds nothing else."""
    line = unknown_header(table)
    if not line and not any(_CARD_HEADING.fullmatch(row.cells["theme"]) for row in table.rows):
        widths = Counter(row.line for row in table.rows)
        wide = [number for number, width in widths.items() if width > 1]
        if len(widths) > 1 and wide and max(widths.values()) != _CARD_SIZE:
            line = wide[0]
    if line:
        problem = "to tabela bez kolumny „temat”. Dopisz ten nagłówek albo wpisz po jednym temacie w wierszu."
        raise line_error(path, line, problem)


def _refuse_cut_themes(table: Table) -> None:
    """A comma with a space after it, under a header that has none, is the theme's own."""
    if table.delimiter != "," or ", " in table.lines[table.header_line - 1]:
        return
    for row in table.rows:
        theme, spelling = row.cells["theme"], row.cells["spelling"]
        rest = re.search(rf"(?:^|,) *{re.escape(theme)}, +(\w\w.*)", table.lines[row.line - 1])
        if theme and rest and not (spelling and rest[1].startswith(spelling)):
            raise row.error(
                f"przecinek ucina temat po „{theme[:40]}”. Ujmij cały temat w cudzysłów "
                "albo, jeśli tu się kończy, usuń spację po przecinku."
            )


def _theme_rows(path: Path) -> list[Row]:
    table = read_table(path, _COLUMNS, ["theme"], list_column="examples")
    if not table.header_line:
        table = read_table(path, _COLUMNS | {"theme": _CATEGORY}, ["theme"], list_column="examples")
    rows = [row for row in table.rows if not _CARD_HEADING.fullmatch(row.cells["theme"])]
    if table.header_line:
        _refuse_cut_themes(table)
        return rows
    _refuse_columns(path, table)
    return _without_title(rows)


def _without_title(rows: list[Row]) -> list[Row]:
    """With no header to go by, a title is a first line that names the deck or stands apart."""
    lines = sorted({row.line for row in rows})
    if len(lines) < 2 or rows[1].line == rows[0].line:
        return rows
    stands_apart = len(lines) > 2 and lines[1] > lines[0] + 1 and lines[2] == lines[1] + 1
    return rows[1:] if stands_apart or _TITLE.fullmatch(rows[0].cells["theme"]) else rows


def _is_run_of_letters(text: str) -> bool:
    """Such as "bkm" or "abcde". Words have vowels, and hardly ever the alphabet's order."""
    return not re.search("[aąeęioóuy]", text) or text == "".join(sorted(set(text), key=_ALPHABET.find))


def _listed_letters(row: Row) -> str:
    cell = _LAST_CONJUNCTION.sub(r"\1 ", row.cells["letters"].lower())
    parts = re.findall("[^ ,;]+", cell)
    for part in parts:
        # Among other parts, "bez" and "do" are words in spite of their order.
        is_run = _is_run_of_letters(part) and (len(parts) == 1 or part not in ("bez", "do"))
        if part.isalpha() and not is_run:
            raise row.error(
                f"„{part[:40]}” wygląda na słowo, a nie na litery. Rozdziel litery spacjami, np. b k m, "
                "a temat z przecinkiem ujmij w cudzysłów."
            )
    return "".join(part[0] if part in _DIGRAPHS else part for part in parts)


def _letters(row: Row) -> str:
    """Those that cannot be played, such as the V of Volvo, are left out."""
    if _ANY_LETTER.fullmatch(row.cells["letters"].lower()):
        return ""
    given = _listed_letters(row)
    examples = re.sub(r"\b(np|itd|itp|etc)\b", "", row.cells["examples"].lower())
    given += "".join(word[0] for word in re.findall(r"[\w-]+", examples))
    if odd := next((char for char in given if not char.isalpha()), None):
        raise row.error(f"„{odd}” nie jest literą. Wypisz litery, na które temat ma odpowiedzi, np. b k m.")
    letters = "".join(letter for letter in given if letter in PLAYABLE)
    if given and not letters:
        raise row.error(
            f"na „{given[0]}” nie da się grać. Dopisz litery, od których zaczynają się polskie słowa."
        )
    return letters


def _theme(row: Row, letters_for: Callable[[str], str] | None) -> Theme:
    text = NUMBERING.sub("", row.cells["theme"])
    if not any(map(str.isalpha, text)):
        raise row.error("brakuje tematu. Wpisz go albo usuń ten wiersz.")
    if re.fullmatch(r"\w([ ,]+\w)+", text):
        raise row.error(f"„{text[:40]}” to litery, a nie temat. Dopisz na górze nagłówek: temat;litery.")
    if len(text) > LONGEST_THEME:
        raise row.error(f"temat ma ponad {LONGEST_THEME} znaków. Skróć go; każdy temat to osobny wiersz.")
    letters = _letters(row)
    spelling = row.cells["spelling"].lower()
    if spelling and letters_for:
        try:
            with_answers = letters_for(spelling)
        except RefereeError as error:
            raise row.error(str(error)) from None
        letters = letters or with_answers
    return Theme(text, spelling, "".join(dict.fromkeys(letters)))


def load_deck(path: Path | None = None, letters_for: Callable[[str], str] | None = None) -> Deck:
    """The deck in a file, or the built-in one.

    `letters_for` takes a spelling rule and gives the letters on which it has answers, or raises
    RefereeError. Pass it with a players' file, so that a faulty rule is reported with its line.
    """
    if path is None:
        path, letters_for = DICTIONARIES / "themes.csv", None
    rows = _theme_rows(path)
    if not rows:
        raise RefereeError(f"W pliku {path} nie ma żadnego tematu. Wpisz tematy, po jednym w wierszu.")
    if len(rows) > MOST_THEMES:
        raise rows[MOST_THEMES].error(f"talia mieści najwyżej {MOST_THEMES} tematów. Podziel ją na mniejsze.")
    return Deck.of([_theme(row, letters_for) for row in rows])
