"""Matching word for word."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from referee.hearing.engine import ANY_REST, ANY_WORD
from referee.polish.senses import WORD

OPEN = (ANY_WORD, ANY_REST)
_PART = re.compile(rf"\{{\w+\}}|{re.escape(ANY_WORD)}|{ANY_REST}|{WORD.pattern}")

Values = tuple[object, ...]


@dataclass(frozen=True)
class Slot:
    """From each form to its value."""

    spoken: Mapping[str, object]
    written: Mapping[str, object] = field(default_factory=dict)
    """Understood too, but not listened for."""
    read: Callable[[Sequence[str]], tuple[object, int] | None] | None = None
    """For what no list can hold: the value that the words begin with, and how many of them it takes."""
    name: Callable[..., str] = str
    """Such a value in words."""

    def form(self, value: object) -> str:
        forms = (*self.spoken.items(), *self.written.items())
        return next((form for form, meant in forms if meant == value), None) or self.name(value)


class Matcher:
    def __init__(
        self, patterns: Sequence[str], slots: Mapping[str, Slot], spelling: Callable[[str], str]
    ) -> None:
        self._spelling, self._slots = spelling, slots
        self._patterns = [
            [part if part[0] in "{" + "".join(OPEN) else spelling(part) for part in _PART.findall(pattern)]
            for pattern in patterns
        ]
        self._forms = {
            name: {
                self._spelt(WORD.findall(form)): value
                for form, value in (*slot.written.items(), *slot.spoken.items())
            }
            for name, slot in slots.items()
        }
        self._longest = max((len(form) for forms in self._forms.values() for form in forms), default=0)

    def values(self, slot: str, said: Sequence[str]) -> list[tuple[object, int]]:
        """Those that the words begin with, each with how many it takes, the longest first."""
        forms, read, words = self._forms[slot], self._slots[slot].read, self._spelt(said[: self._longest])
        found = [
            (forms[words[:length]], length) for length in range(len(words), 0, -1) if words[:length] in forms
        ]
        other = read(said) if read else None
        return sorted([*found, other], key=lambda one: -one[1]) if other else found

    def matches(self, text: str) -> Iterator[tuple[int, Values, str]]:
        """Each pattern that fits, by its place, with its slots' values and its open text."""
        found = list(WORD.finditer(text))
        said = [one[0] for one in found]
        words = self._spelt(said)

        def match(parts: Sequence[str], at: int) -> Iterator[tuple[Values, int]]:
            """Each way to match from this word on: the slots' values, and where the open end begins."""
            if not parts or at == len(words):
                if not parts and at == len(words):
                    yield (), at
            elif parts[0] in OPEN:
                yield (), at
            elif parts[0][0] == "{":
                for value, length in self.values(parts[0][1:-1], said[at:]):
                    for values, end in match(parts[1:], at + length):
                        yield (value, *values), end
            elif parts[0] == words[at]:
                yield from match(parts[1:], at + 1)

        for place, parts in enumerate(self._patterns):
            if parts[0] == ANY_REST and len(parts) > 1:
                for taken in range(1, len(words)):
                    for values, _ in match(parts[1:], taken):
                        yield place, values, text[found[0].start() : found[taken - 1].end()]
                continue
            for values, end in match(parts, 0):
                yield place, values, text[found[end].start() :].rstrip(' .!?”"') if end < len(words) else ""

    def _spelt(self, words: Sequence[str]) -> tuple[str, ...]:
        return tuple(map(self._spelling, words))
