"""Theme decks in text or CSV files: the built-in one and the players' own."""

import re
from collections.abc import Callable
from pathlib import Path

from referee.bundled import DICTIONARIES
from referee.errors import RefereeError
from referee.games.word.deck import PLAYABLE, Deck, Theme
from referee.storage.textfiles import Row, read_table

MOST_THEMES = 2000
LONGEST_THEME = 120
_COLUMNS = {
    "theme": ("temat", "tematy", "theme", "themes"),
    "letters": ("litery", "letters"),
    "spelling": ("pisownia", "spelling"),
    "examples": ("przykłady", "examples"),
}
_TITLE = re.compile(r".*\b(talia|tematy|tematów|deck|themes)\b.*|.*:", re.IGNORECASE)
_CARD_HEADING = re.compile(r"karta( nr)? \d+[.:]?", re.IGNORECASE)
_NUMBERING = re.compile(r"^(\d+[.)]|[-*•–]) +")


def _without_title(rows: list[Row]) -> list[Row]:
    """With no header to go by, a title is a first line that names the deck or stands apart."""
    lines = sorted({row.line for row in rows})
    if len(lines) < 2 or rows[1].line == rows[0].line:
        return rows
    stands_apart = len(lines) > 2 and lines[1] > lines[0] + 1 and lines[2] == lines[1] + 1
    return rows[1:] if stands_apart or _TITLE.fullmatch(rows[0].cells["theme"]) else rows


def _letters(row: Row) -> str:
    """Those that cannot be played, such as the V of Volvo, are left out."""
    given = re.sub("[ ,;]", "", row.cells["letters"].lower())
    given += "".join(word[0] for word in re.findall(r"[\w-]+", row.cells["examples"].lower()))
    if odd := next((char for char in given if not char.isalpha()), None):
        raise row.error(f"„{odd}” nie jest literą. Wypisz litery, na które temat ma odpowiedzi, np. b k m.")
    letters = "".join(letter for letter in given if letter in PLAYABLE)
    if given and not letters:
        raise row.error(
            f"na „{given[0]}” nie da się grać. Dopisz litery, od których zaczynają się polskie słowa."
        )
    return letters


def _theme(row: Row, letters_for: Callable[[str], str] | None) -> Theme:
    text = _NUMBERING.sub("", row.cells["theme"])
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
    rows, has_header = read_table(path, _COLUMNS, ["theme"], list_column="examples")
    rows = [row for row in rows if not _CARD_HEADING.fullmatch(row.cells["theme"])]
    rows = rows if has_header else _without_title(rows)
    if not rows:
        raise RefereeError(f"W pliku {path} nie ma żadnego tematu. Wpisz tematy, po jednym w wierszu.")
    if len(rows) > MOST_THEMES:
        raise rows[MOST_THEMES].error(f"talia mieści najwyżej {MOST_THEMES} tematów. Podziel ją na mniejsze.")
    return Deck.of([_theme(row, letters_for) for row in rows])
