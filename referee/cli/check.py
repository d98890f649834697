"""`referee check`: the validator's ruling on a word and its clue, or on a file of them."""

import argparse
import re
from dataclasses import dataclass
from pathlib import Path

from referee.app.themes import Themes
from referee.cli.output import print_json, print_text, tell
from referee.cli.theme import add_theme_arguments
from referee.errors import RefereeError
from referee.games.word.deck import Theme
from referee.host.step import LONGEST_LINE
from referee.polish.text import words_in
from referee.polish.validator import Validator, Verdict
from referee.storage.tables import find_header, rows_under
from referee.storage.textfiles import read_text_file
from referee.storage.wordlists import read_word_list, remembered_words

_UNDECODED = re.compile("[\ud800-\udfff]")
"""What Python makes of an argument's bytes that are not in the system's encoding."""
_COLUMNS = {
    "letter": ("letter", "litera"),
    "word": ("word", "słowo"),
    "clue": ("clue", "podpowiedź"),
    "theme": ("theme", "temat"),
    "used": (
        "used",
        "użyte",
        "used words",
        "użyte słowa",
        "słowa użyte",
        "już użyte",
        "wykorzystane",
        "wykorzystane słowa",
        "zużyte",
        "zużyte słowa",
    ),
}


@dataclass(frozen=True)
class Case:
    letter: str
    word: str
    clue: str
    used: tuple[str, ...]
    theme: Theme


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.description = "Sprawdza słowo i podpowiedź tak samo jak w grze."
    parser.add_argument("--letter", metavar="LITERA", help="litera, na którą ma się zaczynać słowo")
    parser.add_argument("--word", metavar="SŁOWO", help="odpowiedź graczy")
    parser.add_argument("--clue", metavar="PODPOWIEDŹ", help="podpowiedź; bez niej sprawdzam samo słowo")
    parser.add_argument("--used", metavar="A,B", help="słowa, które już padły, po przecinku")
    parser.add_argument(
        "--batch", metavar="PLIK", type=Path, help="plik z kolumnami letter, word, clue, used, theme"
    )
    parser.add_argument("--spelling", metavar="REGUŁA", default="", help="reguła pisowni, np. „koniec ka”")
    parser.add_argument("--words", metavar="PLIK", type=Path, help="własna lista dozwolonych słów")
    add_theme_arguments(parser)


def _case(theme: Theme, letter: str, word: str, clue: str, used: str) -> Case:
    if _UNDECODED.search(letter + word + clue + used):
        raise RefereeError("Polskie litery są uszkodzone. Ustaw w terminalu kodowanie UTF-8.")
    if max(len(word), len(clue)) > LONGEST_LINE:
        raise RefereeError(f"Słowo i podpowiedź mogą mieć najwyżej po {LONGEST_LINE} znaków. Skróć je.")
    single = "".join(words_in(letter)) or letter.strip()
    if len(single) != 1 or not single.isalpha():
        problem = f"„{letter[:20]}” nie jest jedną literą" if letter.strip() else "Brakuje litery"
        raise RefereeError(f"{problem}. Podaj jedną literę, np. k.")
    if not word.strip():
        raise RefereeError("Brakuje słowa. Podaj słowo do sprawdzenia.")
    earlier = tuple(filter(None, map(str.strip, re.split("[,;|]", used))))
    return Case(single.lower(), word.strip(), clue.strip(), earlier, theme)


def _cases(args: argparse.Namespace) -> list[Case]:
    given = (args.letter, args.word, args.clue, args.used)
    themes = Themes(args.deck, tell)
    usual = themes.find(args.theme)
    if args.batch is None:
        if args.letter is None or args.word is None:
            raise RefereeError("Podaj --letter, --word i --clue albo plik z przypadkami: --batch PLIK.")
        return [_case(usual, *(text or "" for text in given))]
    if any(text is not None for text in given):
        raise RefereeError("Podaj albo --batch, albo --letter, --word i --clue, ale nie jedno i drugie.")
    file = read_text_file(args.batch)
    if (header := find_header(file, _COLUMNS, ["letter", "word", "clue"])) is None:
        first = next((number for number, line in enumerate(file.lines, 1) if line.strip()), 1)
        raise file.error(first, "brakuje nagłówka. Nad danymi wpisz nazwy kolumn: letter, word, clue, used.")
    cases = []
    for row in rows_under(header, file, _COLUMNS, "used"):
        cells = dict(row.cells)
        try:
            theme = themes.find(text) if (text := cells.pop("theme")) else usual
            cases.append(_case(theme, **cells))
        except RefereeError as error:
            raise row.error(str(error)) from None
    if not cases:
        raise RefereeError(f"W pliku {args.batch} jest tylko nagłówek. Dopisz pod nim słowa do sprawdzenia.")
    if "used" not in header.columns and header.unknown:
        skipped = ", ".join(f"„{heading[:40]}”" for heading in header.unknown[:10])
        tell(
            f"Plik {args.batch}, wiersz {header.line}: pomijam kolumny, których nie znam: {skipped}. "
            "Jeśli są tam słowa, które już padły, nazwij ich kolumnę „użyte”."
        )
    return cases


def _describe(case: Case, verdict: Verdict) -> str:
    sentences = [f"Faul: {finding.reason}" for finding in verdict.fouls]
    sentences += [f"Do głosowania: {finding.reason}" for finding in verdict.doubts]
    if verdict.suggestions:
        sentences.append(f"Czy chodziło o: {', '.join(verdict.suggestions)}?")
    clue = f", podpowiedź {case.clue}" if case.clue else ""
    return f"{case.letter.upper()}: {case.word}{clue} – {' '.join(sentences) or 'W porządku.'}"


def run(args: argparse.Namespace) -> int:
    cases = _cases(args)
    validator = Validator(
        [*remembered_words(tell), *(read_word_list(args.words, tell) if args.words else ())]
    )
    for case in cases:
        spelling = ", ".join(filter(None, (args.spelling, case.theme.spelling)))
        if case.clue:
            verdict = validator.check(
                letter=case.letter, word=case.word, clue=case.clue, used=case.used, spelling=spelling
            )
        else:
            verdict = validator.check_word(case.word, case.letter, spelling)
        verdict += validator.check_fit(case.word, case.theme.text, case.theme.examples)
        if not args.json:
            print_text(_describe(case, verdict))
            continue
        print_json(
            {
                "letter": case.letter,
                "word": case.word,
                "clue": case.clue,
                "fouls": [finding.code for finding in verdict.fouls],
                "doubts": [finding.code for finding in verdict.doubts],
                "reasons": {finding.code: finding.reason for finding in verdict.fouls + verdict.doubts},
                "suggestions": verdict.suggestions,
            }
        )
    return 0
