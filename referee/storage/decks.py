"""Theme decks in text or CSV files: the built-in one and the players' own."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from referee.bundled import DICTIONARIES
from referee.errors import RefereeError
from referee.games.word.deck import PLAYABLE, Deck, Theme
from referee.storage.lists import NUMBERING, entries, no_such_column
from referee.storage.tables import Header, Row, find_header, is_filled, rows_under
from referee.storage.textfiles import TextFile, read_text_file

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
_LIST_COMMA = re.compile(
    r",(?!\d| *(?:\w+ )?któr"
    r"| *(?:co|czego|czym|kto|kogo|kim|gdzie|gdy|kiedy|że|żeby|by|bo|a|ale|jak|jeśli)\b)"
)
"""Not one that opens a clause, as in "Rzeczy, które pływają"."""
_ANY_LETTER = re.compile(r"(wszystkie|dowoln[ae]|każda|obojętn[ae]|all|any)( liter[ay]| letters?)?\.?")
_LAST_CONJUNCTION = re.compile(r"^((?:\w, *)+\w) i (?=\w$)")
_DIGRAPHS = ("ch", "cz", "dz", "dź", "dż", "rz", "sz")
_ALPHABET = "aąbcćdeęfghijklłmnńoópqrsśtuvwxyzźż"


def _refuse_columns(file: TextFile, rows: list[Row]) -> None:
    """With no header, authors and notes would pass for themes. A grid of cards holds nothing else."""
    widths = Counter(row.line for row in rows)
    if len(widths) > 1 and max(widths.values()) not in (1, _CARD_SIZE):
        raise no_such_column(file, next(line for line, width in widths.items() if width > 1), "temat")


def _refuse_doubtful(header: Header, file: TextFile) -> None:
    """Only its word marks such a line as a header, and the themes that lead up to it would be lost."""
    line, above = file.lines[header.line - 1], file.lines[: header.line - 1][-2:]
    may_be_theme = sum(map(bool, header.columns)) == 1 and (not header.unknown or ", " in line)
    if may_be_theme and sum(map(is_filled, above)) == 2:
        raise file.error(
            header.line,
            "nie wiem, czy to nagłówek. Jeśli tak, wstaw nad nim pusty wiersz; jeśli nie, zmień go.",
        )


def _refuse_cut_themes(header: Header, file: TextFile, rows: list[Row]) -> None:
    """A comma with a space after it, under a header that has none, is the theme's own."""
    if header.delimiter != "," or ", " in file.lines[header.line - 1]:
        return
    for row in rows:
        theme, spelling = row.cells["theme"], row.cells["spelling"]
        rest = re.search(rf"(?:^|,) *{re.escape(theme)}, +(\w\w.*)", file.lines[row.line - 1])
        if theme and rest and not (spelling and rest[1].startswith(spelling)):
            raise row.error(
                f"przecinek ucina temat po „{theme[:40]}”. Ujmij cały temat w cudzysłów "
                "albo, jeśli tu się kończy, usuń spację po przecinku."
            )


def _split_at_commas(row: Row) -> list[Row]:
    """A deck's only entry is more likely a list than a theme."""
    text = row.cells["theme"]
    themes = [theme for part in _LIST_COMMA.split(text) if (theme := part.strip(' "'))]
    if len(themes) < 2 or f'"{text}"' in row.file.lines[row.line - 1]:
        return [row]
    if len({theme[0].islower() for theme in themes}) > 1:
        if re.search(r"\b(albo|lub|ani|czy|np)\b", themes[-1]):
            return [row]
        raise row.error(
            "nie wiem, czy przecinki dzielą tu tematy. Wpisz każdy temat w osobnym wierszu, "
            "a jeśli to jeden temat, ujmij go w cudzysłów."
        )
    return [replace(row, cells={**row.cells, "theme": theme}) for theme in themes]


def _theme_rows(path: Path, warn: Callable[[str], None]) -> list[Row]:
    file = read_text_file(path)
    for columns in (_COLUMNS, _COLUMNS | {"theme": _CATEGORY}):
        if header := find_header(file, columns, ["theme"]):
            break
    cells = rows_under(header, file, columns, "examples") if header else entries(file, _COLUMNS, "theme")
    rows = [row for row in cells if not _CARD_HEADING.fullmatch(row.cells["theme"])]
    if header:
        _refuse_doubtful(header, file)
        _refuse_cut_themes(header, file, rows)
    else:
        if len(rows) == len(cells):
            _refuse_columns(file, rows)
        rows = _without_title(rows, warn)
    return _split_at_commas(rows[0]) if len(rows) == 1 and not (header and header.columns[1:]) else rows


def _without_title(rows: list[Row], warn: Callable[[str], None]) -> list[Row]:
    """With no header to go by, a title is a first line that names the deck or stands apart."""
    lines = sorted({row.line for row in rows})
    if len(lines) < 2 or rows[1].line == rows[0].line or NUMBERING.match(text := rows[0].cells["theme"]):
        return rows
    if _TITLE.fullmatch(text):
        return rows[1:]
    gap = rows[0].file.lines[lines[0] : lines[1] - 1]
    if len(lines) > 2 and lines[2] == lines[1] + 1 and not all(line.strip('\t ;,"') for line in gap):
        warn(str(rows[0].error(f"biorę „{text[:40]}” za tytuł. Jeśli to temat, usuń pusty wiersz pod nim.")))
        return rows[1:]
    return rows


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


def _example_phrases(row: Row) -> list[list[str]]:
    """The examples' words, grouped by the commas between them."""
    cell = re.sub(r"\b(np|itd|itp|etc|się)\b", "", row.cells["examples"], flags=re.IGNORECASE)
    return [words for part in re.split("[,;]", cell) if (words := re.findall(r"\w[\w'-]*", part))]


def _examples(row: Row) -> tuple[str, ...]:
    """Between commas, „Nowy Jork” is one example, and no legal answer."""
    phrases = _example_phrases(row)
    words = phrases[0] if len(phrases) == 1 else [phrase[0] for phrase in phrases if len(phrase) == 1]
    return tuple(dict.fromkeys(words))


def _letters(row: Row) -> str:
    """Those that cannot be played, such as the V of Volvo, are left out."""
    if _ANY_LETTER.fullmatch(row.cells["letters"].lower()):
        return ""
    given = _listed_letters(row)
    given += "".join(word[0].lower() for phrase in _example_phrases(row) for word in phrase)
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
    return Theme(text, spelling, "".join(dict.fromkeys(letters)), _examples(row))


def load_deck(
    path: Path | None = None,
    letters_for: Callable[[str], str] | None = None,
    warn: Callable[[str], None] = lambda _: None,
) -> Deck:
    """The deck in a file, or the built-in one.

    `letters_for` takes a spelling rule and gives the letters on which it has answers, or raises
    RefereeError. Pass it with a players' file, so that a faulty rule is reported with its line.
    """
    if path is None:
        path, letters_for = DICTIONARIES / "themes.csv", None
    rows = _theme_rows(path, warn)
    if not rows:
        raise RefereeError(f"W pliku {path} nie ma żadnego tematu. Wpisz tematy, po jednym w wierszu.")
    if len(rows) > MOST_THEMES:
        raise rows[MOST_THEMES].error(f"talia mieści najwyżej {MOST_THEMES} tematów. Podziel ją na mniejsze.")
    return Deck.of([_theme(row, letters_for) for row in rows])
