"""Reads what is known of the built-in themes. docs/themes.md has the format."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property

from referee.polish.kinds import kinds, kinds_under, long_lines
from referee.polish.tables import table_lines
from referee.polish.text import solid


@dataclass(frozen=True)
class DeckRow:
    spelling: str
    examples: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class LooseTheme:
    name: str
    wordings: list[str]
    """The deck's own first."""
    lines: dict[str, list[str]]
    """By their marks: `+` for likely answers, `~` for arguable ones, `-` for what is ruled out."""

    @property
    def text(self) -> str:
        return self.wordings[0]

    def entries(self, mark: str) -> list[str]:
        return " ".join(self.lines[mark]).split()

    @cached_property
    def answers(self) -> list[str]:
        """Best first; a word may come again further down."""
        first, *others = (_merged(line.split()) for line in self.lines["+"])
        # The deck's examples, one for each letter, beat the rarer half of the first line.
        first[len(first) // 2 : len(first) // 2] = built_in_rows()[self.text].examples
        ranked = (word for tier in (first, *others) for word in tier)
        return [word for word in ranked if word not in self.unfit]

    @cached_property
    def fitting(self) -> frozenset[str]:
        """Words that pass whatever their kinds."""
        entries = self.entries("+") + self.entries("~")
        shared = (word for entry in entries if entry[0] == "&" for word in _lists(entry)[0])
        return frozenset(map(solid, (*_words(entries), *shared, *built_in_rows()[self.text].examples)))

    @cached_property
    def unfit(self) -> frozenset[str]:
        """Words that are ruled out although others of their kind fit: a penguin doesn't fly."""
        return frozenset(_words(self.entries("-")))

    @cached_property
    def fitting_kinds(self) -> frozenset[str]:
        return _kinds(self.entries("+") + self.entries("~"))

    @cached_property
    def ruled_out(self) -> frozenset[str]:
        return _kinds(self.entries("-")) - self.fitting_kinds


def _words(entries: Iterable[str]) -> list[str]:
    return [entry for entry in entries if entry[0] not in "@&"]


def _kinds(entries: Iterable[str]) -> frozenset[str]:
    return frozenset(kind for entry in entries if entry[0] == "@" for kind in kinds_under(entry[1:]))


def _lists(entry: str) -> list[list[str]]:
    """`@food` is each kind of food, and `&winter` the likely answers written out for that theme."""
    if entry[0] == "@":
        return [kinds()[kind] for kind in kinds_under(entry[1:])]
    return [_words(theme.entries("+")) for theme in loose_themes() if theme.name == entry[1:]]


def _merged(entries: list[str]) -> list[str]:
    """A line's own words and the lists that it names, shuffled together so that each keeps its order."""
    lists = [_words(entries), *(words for entry in entries if entry[0] in "@&" for words in _lists(entry))]
    placed = [(place / len(words), word) for words in lists for place, word in enumerate(words)]
    return [word for _, word in sorted(placed, key=lambda pair: pair[0])]


@cache
def loose_themes() -> list[LooseTheme]:
    themes: list[LooseTheme] = []
    for line in long_lines("themes/answers.txt"):
        mark, rest = line.split(" ", 1)
        if mark.endswith(":"):
            themes.append(LooseTheme(mark[:-1], rest.split(" | "), defaultdict(list)))
        else:
            themes[-1].lines[mark].append(rest)
    return themes


@cache
def built_in_rows() -> dict[str, DeckRow]:
    """The built-in deck, by its themes' texts."""
    rows = (line.split(";") for line in table_lines("themes.csv")[1:])
    return {text: DeckRow(spelling, tuple(examples.split())) for text, spelling, _, examples in rows}
