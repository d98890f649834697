"""Patterns of speech. One table gives both the phrases to listen for and the parser of typed lines.

In a pattern, `(a|b|)` is a choice, `{slot}` is one of a slot's forms, a last `*` is any word, and a first or
last `…` is any text. Case, punctuation and missing diacritics are ignored.
"""

import itertools
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, TypeVar

from referee.hearing.engine import ANY_REST, ANY_WORD

Meaning = TypeVar("Meaning", covariant=True)

Patterns = Mapping[Callable[..., Meaning | None], Sequence[str]]
"""From what makes a meaning to the ways of saying it. It is given each slot's value, then any open text."""

_WORD = re.compile(r"\w+(?:['’-]\w+)*")
_PART = re.compile(rf"\{{\w+\}}|{re.escape(ANY_WORD)}|{ANY_REST}|{_WORD.pattern}")
_OPEN = (ANY_WORD, ANY_REST)


@dataclass(frozen=True)
class Slot:
    """From each form to its value."""

    spoken: Mapping[str, object]
    written: Mapping[str, object] = field(default_factory=dict)
    """Understood too, but not listened for."""


def fold(text: str) -> str:
    """Without case or diacritics."""
    decomposed = unicodedata.normalize("NFKD", text.casefold().replace("ł", "l"))
    return "".join(char for char in decomposed if not unicodedata.combining(char))


def words_of(text: str, spelling: Callable[[str], str] = fold) -> tuple[str, ...]:
    return tuple(spelling(word) for word in _WORD.findall(text))


class Grammar(Generic[Meaning]):
    def __init__(self, *tables: Patterns[Meaning], slots: Mapping[str, Slot] | None = None) -> None:
        self._slots = slots or {}
        ways = [(make, way) for table in tables for make, ways in table.items() for way in ways]
        self._patterns = [(make, flat) for make, way in ways for flat in _choices(way)]
        flat = [pattern for _, pattern in self._patterns]
        # Exact spelling goes first, so that "Ł" is not taken for "L".
        self._matchers = [_Matcher(flat, self._slots, spelling) for spelling in (str.casefold, fold)]

    @cached_property
    def phrases(self) -> tuple[str, ...]:
        """All that can be listened for. What begins with `…` would match any talk, so it is left out."""
        filled = (phrase for _, pattern in self._patterns for phrase in self._fill(pattern))
        return tuple(dict.fromkeys(phrase for phrase in filled if not phrase.startswith(ANY_REST)))

    def parse(self, text: str, open_ended: bool = True) -> Meaning | None:
        """A closed pattern beats an open one, and of open ones the one that leaves the least open wins."""
        matches = [match for matcher in self._matchers for match in matcher.matches(text)]
        for at, values, left in sorted(matches, key=lambda match: len(match[2])):
            make = self._patterns[at][0]
            meaning = (make(*values, left) if open_ended else None) if left else make(*values)
            if meaning is not None:
                return meaning
        return None

    def _fill(self, pattern: str) -> Iterator[str]:
        pieces = re.split(r"\{(\w+)\}", pattern)
        forms = [self._slots[piece].spoken if at % 2 else (piece,) for at, piece in enumerate(pieces)]
        return ("".join(chosen) for chosen in itertools.product(*forms))


def _choices(pattern: str) -> Iterator[str]:
    pieces = re.split(r"\(([^)]*)\)", pattern)
    options = [piece.split("|") if at % 2 else [piece] for at, piece in enumerate(pieces)]
    return (" ".join("".join(chosen).split()).replace(" ,", ",") for chosen in itertools.product(*options))


_Values = tuple[object, ...]


class _Matcher:
    def __init__(
        self, patterns: Sequence[str], slots: Mapping[str, Slot], spelling: Callable[[str], str]
    ) -> None:
        self._spelling = spelling
        self._patterns = [
            [part if part[0] in "{" + "".join(_OPEN) else spelling(part) for part in _PART.findall(pattern)]
            for pattern in patterns
        ]
        self._slots = {
            f"{{{name}}}": {
                words_of(form, spelling): value
                for form, value in (*slot.written.items(), *slot.spoken.items())
            }
            for name, slot in slots.items()
        }
        self._longest = max((len(form) for forms in self._slots.values() for form in forms), default=0)

    def matches(self, text: str) -> Iterator[tuple[int, _Values, str]]:
        """Each pattern that fits, by its place, with its slots' values and its open text."""
        words, spans = words_of(text, self._spelling), [found.span() for found in _WORD.finditer(text)]
        for at, parts in enumerate(self._patterns):
            if parts[0] == ANY_REST and len(parts) > 1:
                for taken in range(1, len(words)):
                    for values, _ in self._match(parts[1:], words[taken:]):
                        yield at, values, text[spans[0][0] : spans[taken - 1][1]]
                continue
            for values, left in self._match(parts, words):
                yield at, values, text[spans[-left][0] :].rstrip(' .!?”"') if left else ""

    def _match(self, parts: Sequence[str], words: tuple[str, ...]) -> Iterator[tuple[_Values, int]]:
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
