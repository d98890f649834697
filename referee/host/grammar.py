"""Patterns of speech. One table gives both the phrases to listen for and the parser of typed lines.

In a pattern, `(a|b|)` is a choice, `{slot}` is one of a slot's forms, a last `*` is any word and a last
`…` is any text. Case, punctuation and missing diacritics are ignored.
"""

import itertools
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from referee.hearing.engine import ANY_REST, ANY_WORD

Patterns = Mapping[str, Sequence[str]]
"""From each intent to the ways of saying it."""

_WORD = re.compile(r"\w+(?:['’-]\w+)*")
_PART = re.compile(rf"\{{\w+\}}|{re.escape(ANY_WORD)}|{ANY_REST}|{_WORD.pattern}")
_OPEN = (ANY_WORD, ANY_REST)


@dataclass(frozen=True)
class Slot:
    """From each form to its value."""

    spoken: Mapping[str, str]
    written: Mapping[str, str] = field(default_factory=dict)
    """Understood too, but not listened for."""


@dataclass(frozen=True)
class Meaning:
    intent: str
    values: tuple[str, ...] = ()
    """One for each slot."""
    text: str = ""
    """What stood for `*` or `…`."""


def fold(text: str) -> str:
    """Without case or diacritics."""
    decomposed = unicodedata.normalize("NFKD", text.casefold().replace("ł", "l"))
    return "".join(char for char in decomposed if not unicodedata.combining(char))


def words_of(text: str, spelling: Callable[[str], str] = fold) -> tuple[str, ...]:
    return tuple(spelling(word) for word in _WORD.findall(text))


class Grammar:
    def __init__(self, patterns: Patterns, slots: Mapping[str, Slot] | None = None) -> None:
        self._slots = slots or {}
        self._patterns = [
            (intent, flat) for intent, ways in patterns.items() for way in ways for flat in _choices(way)
        ]
        # Exact spelling goes first, so that "Ł" is not taken for "L".
        self._matchers = [
            _Matcher(self._patterns, self._slots, spelling) for spelling in (str.casefold, fold)
        ]

    @cached_property
    def phrases(self) -> tuple[str, ...]:
        """All that can be said. A bare `…` would match any talk, so it is for typing only."""
        filled = (phrase for _, pattern in self._patterns for phrase in self._fill(pattern))
        return tuple(dict.fromkeys(phrase for phrase in filled if phrase != ANY_REST))

    def parse(self, text: str, open_ended: bool = True) -> Meaning | None:
        """A closed pattern beats an open one, and of open ones the one that leaves the least open wins."""
        meanings = [meaning for matcher in self._matchers for meaning in matcher.meanings(text)]
        allowed = [meaning for meaning in meanings if open_ended or not meaning.text]
        return min(allowed, key=lambda meaning: len(meaning.text), default=None)

    def _fill(self, pattern: str) -> Iterator[str]:
        pieces = re.split(r"\{(\w+)\}", pattern)
        forms = [self._slots[piece].spoken if at % 2 else (piece,) for at, piece in enumerate(pieces)]
        return ("".join(chosen) for chosen in itertools.product(*forms))


def _choices(pattern: str) -> Iterator[str]:
    pieces = re.split(r"\(([^)]*)\)", pattern)
    options = [piece.split("|") if at % 2 else [piece] for at, piece in enumerate(pieces)]
    return (" ".join("".join(chosen).split()).replace(" ,", ",") for chosen in itertools.product(*options))


class _Matcher:
    def __init__(
        self, patterns: Sequence[tuple[str, str]], slots: Mapping[str, Slot], spelling: Callable[[str], str]
    ) -> None:
        self._spelling = spelling
        self._patterns = [
            (intent, [part if part[0] in "{" + "".join(_OPEN) else spelling(part) for part in parts])
            for intent, pattern in patterns
            for parts in [_PART.findall(pattern)]
        ]
        self._slots = {
            f"{{{name}}}": {
                words_of(form, spelling): value
                for form, value in (*slot.written.items(), *slot.spoken.items())
            }
            for name, slot in slots.items()
        }
        self._longest = max((len(form) for forms in self._slots.values() for form in forms), default=0)

    def meanings(self, text: str) -> Iterator[Meaning]:
        words = words_of(text, self._spelling)
        starts = [found.start() for found in _WORD.finditer(text)]
        for intent, parts in self._patterns:
            for values, left in self._match(parts, words):
                yield Meaning(intent, values, text[starts[-left] :].rstrip(' .!?”"') if left else "")

    def _match(self, parts: Sequence[str], words: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], int]]:
        """Each way to match: the slots' values, and how many words the open end takes."""
        if not parts or not words:
            if not parts and not words:
                yield (), 0
        elif parts[0] in _OPEN:
            yield (), len(words)
        elif (forms := self._slots.get(parts[0])) is not None:
            for length in range(min(self._longest, len(words)), 0, -1):
                if (value := forms.get(words[:length])) is not None:
                    for values, left in self._match(parts[1:], words[length:]):
                        yield (value, *values), left
        elif parts[0] == words[0]:
            yield from self._match(parts[1:], words[1:])
