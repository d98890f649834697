"""Patterns of speech. One table gives the phrases to listen for, and the parser of what is typed or heard.

In a pattern, `(a|b|)` is a choice, `{slot}` is one of a slot's forms, a last `*` is any word, and a first or
last `…` is any text. Case, punctuation and missing diacritics are ignored.

A pattern also matches by meaning (`matching.py`): in other forms and another order, among fillers, and
through `dictionaries/synonyms.txt`. So a command needs few wordings, of which the first is how it is offered
back. One that begins with `~` matches only by meaning and is not listened for, so it can be mere key words.
One that begins with `+` lists words that may come with the meaning's other patterns, and mean nothing alone.
"""

import itertools
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Generic, TypeVar

from referee.hearing.engine import ANY_REST, ANY_WORD
from referee.host.matching import Fit, Spans, Way, fits
from referee.host.verbatim import OPEN, Matcher, Values
from referee.host.verbatim import Slot as Slot
from referee.polish.senses import GLUE, WORD, Speller, Word, sentence

Meaning = TypeVar("Meaning", covariant=True)

Patterns = Mapping[Callable[..., Meaning | None], Sequence[str]]
"""From what makes a meaning to the ways of saying it. It is given each slot's value, then any open text."""

_KEY_WORDS, _IDLE = "~", "+"
_SLOT = re.compile(r"\{(\w+)\}")
_LONGEST_SENTENCE = 30
"""Words. Anything longer is matched only word for word."""

# The ranks of fits. One by meaning that leaves strays ranks below all of these.
CLOSED, OPEN_WORD, CLEAN, OPEN_TEXT = 400, 300, 200, 100


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """Without case or diacritics."""
    decomposed = unicodedata.normalize("NFKD", text.casefold().replace("ł", "l"))
    return "".join(char for char in decomposed if not unicodedata.combining(char))


def words_of(text: str) -> tuple[str, ...]:
    return tuple(map(fold, WORD.findall(text)))


class Grammar(Generic[Meaning]):
    def __init__(self, *tables: Patterns[Meaning], slots: Mapping[str, Slot] | None = None) -> None:
        self._slots = slots or {}
        self._table = [(make, way) for table in tables for make, ways in table.items() for way in ways]
        self._patterns = [
            (make, flat)
            for make, way in self._table
            if not way.startswith((_KEY_WORDS, _IDLE))
            for flat in _choices(way)
        ]
        self.fits = lru_cache(maxsize=64)(self._fits)

    @cached_property
    def phrases(self) -> tuple[str, ...]:
        """All that can be listened for. What begins with `…` would match any talk, so it is left out."""
        filled = (phrase for _, pattern in self._patterns for phrase in self._fill(pattern))
        return tuple(dict.fromkeys(phrase for phrase in filled if not phrase.startswith(ANY_REST)))

    def parse(self, text: str) -> Meaning | None:
        """Word for word. A closed pattern beats an open one, and of those the one with least open wins."""
        return next((fit.meaning for fit in self._word_for_word(text)), None)

    def _fits(self, text: str) -> tuple[Fit[Meaning], ...]:
        """All that the text may mean, the best first."""
        found = list(self._word_for_word(text))
        if found and not found[0].open_text:
            return (found[0],)
        if self._table and 0 < len(WORD.findall(text)) <= _LONGEST_SENTENCE:
            found += self._by_meaning(sentence(text))
        return tuple(sorted(found, key=lambda fit: -fit.rank))

    def _word_for_word(self, text: str) -> Iterator[Fit[Meaning]]:
        matches = [match for matcher in self._matchers for match in matcher.matches(text)]
        for at, values, left in sorted(matches, key=lambda match: len(match[2])):
            make = self._patterns[at][0]
            if (meaning := make(*values, left) if left else make(*values)) is not None:
                plain = len(left.split()) == 1 or ":" in text
                rank = CLOSED if not left else OPEN_WORD if plain else OPEN_TEXT
                yield Fit(meaning, rank, wording=text.strip(" .!?"), open_text=left)

    def _by_meaning(self, said: Sequence[Word]) -> list[Fit[Meaning]]:
        said = [self._mended(word) for word in said]
        spans = {name: list(self._spans(name, said)) for name in self._used_slots}
        in_slots = {at for found in spans.values() for _, span in found for at in span}
        said = [replace(word, in_slot=at in in_slots) for at, word in enumerate(said)]
        last = (at for at, word in enumerate(said) if word.closes and not (word.filler or word.conjugated))
        open_words: Spans = {ANY_WORD: [(said[at].text, range(at, at + 1)) for at in last]}
        return [
            replace(fit, rank=fit.rank + CLEAN) if fit.sure and not fit.strays else fit
            for fit in fits(self._ways, said, {**spans, **open_words}, self._wording)
        ]

    def _mended(self, word: Word) -> Word:
        listed = word.known or word.plain in self._slot_words
        return word if listed else self._speller.mended(word)

    def _spans(self, slot: str, said: Sequence[Word]) -> Iterator[tuple[object, range]]:
        texts, reach = [word.meant for word in said], 0
        for at, word in enumerate(said):
            # "Mamy" is a name in "dla mamy", and "ale" is not "Alę".
            if word.filler and not word.closes:
                continue
            exact, folded = (matcher.values(slot, texts[at:]) for matcher in self._matchers)
            found = max(exact[:1] + folded[:1], key=lambda one: one[1], default=None)
            # The tail of "dwadzieścia pięć" is not "pięć".
            if found and at + found[1] > reach:
                reach = at + found[1]
                yield found[0], range(at, reach)

    def _wording(self, way: Way[Meaning], values: Values) -> str:
        """The meaning's first pattern that takes as many values, filled in."""
        for make, flat in self._flat:
            names = _slots_in(flat)
            if (
                make is way.make
                and len(names) == len(values)
                and (ANY_WORD in names) == (ANY_WORD in way.slots)
            ):
                for name, value in zip(names, values, strict=True):
                    form = str(value) if name == ANY_WORD else self._slots[name].form(value)
                    flat = flat.replace(name if name == ANY_WORD else f"{{{name}}}", form, 1)
                return flat
        raise AssertionError("the way's own pattern always fits")

    def _fill(self, pattern: str) -> Iterator[str]:
        pieces = _SLOT.split(pattern)
        forms = [self._slots[piece].spoken if at % 2 else (piece,) for at, piece in enumerate(pieces)]
        return ("".join(chosen) for chosen in itertools.product(*forms))

    @cached_property
    def _matchers(self) -> list[Matcher]:
        flat = [pattern for _, pattern in self._patterns]
        # Exact spelling goes first, so that "Ł" is not taken for "L".
        return [Matcher(flat, self._slots, spelling) for spelling in (str.casefold, fold)]

    @cached_property
    def _flat(self) -> list[tuple[Callable[..., Meaning | None], str]]:
        """The patterns that match by meaning."""
        ways = ((make, way.lstrip(_KEY_WORDS)) for make, way in self._table if not way.startswith(_IDLE))
        flats = ((make, flat) for make, way in ways for flat in _choices(way))
        return [(make, flat) for make, flat in flats if flat and ANY_REST not in flat and flat not in OPEN]

    @cached_property
    def _ways(self) -> list[Way[Meaning]]:
        idle = {make: frozenset[str]() for make, _ in self._table}
        for make, way in self._table:
            if way.startswith(_IDLE):
                idle[make] = idle[make].union(*(word.wanted for word in _words_in(way)))
        ways = (Way(make, _needed(flat), _slots_in(flat), idle[make]) for make, flat in self._flat)
        # An open word needs a word of the pattern's to show that it is one.
        return [way for way in ways if ANY_WORD not in way.slots or way.words]

    @cached_property
    def _used_slots(self) -> list[str]:
        return list(dict.fromkeys(slot for way in self._ways for slot in way.slots if slot != ANY_WORD))

    @cached_property
    def _slot_words(self) -> dict[str, str]:
        slots = (self._slots[name] for name in self._used_slots)
        forms = (form for slot in slots for form in (*slot.spoken, *slot.written))
        return {fold(word): word for form in forms for word in WORD.findall(form)}

    @cached_property
    def _speller(self) -> Speller:
        return Speller(
            frozenset(w.text for way in self._ways for w in way.words).union(self._slot_words.values())
        )


def _slots_in(pattern: str) -> tuple[str, ...]:
    return (*_SLOT.findall(pattern), *([ANY_WORD] if pattern.endswith(ANY_WORD) else ()))


def _words_in(pattern: str) -> list[Word]:
    # A slot leaves a word behind, so that a "nie" before it still denies something.
    return [word for word in sentence(_SLOT.sub("_", pattern), as_typed=False) if word.text != "_"]


@lru_cache(maxsize=8192)
def _needed(pattern: str) -> tuple[Word, ...]:
    """Its words without the glue, unless that would leave only fillers."""
    words = _words_in(pattern)
    needed = [word for word in words if word.plain not in GLUE]
    return tuple(needed if _SLOT.search(pattern) or any(not word.filler for word in needed) else words)


@lru_cache(maxsize=2048)
def _choices(pattern: str) -> tuple[str, ...]:
    pieces = re.split(r"\(([^)]*)\)", pattern)
    options = [piece.split("|") if at % 2 else [piece] for at, piece in enumerate(pieces)]
    chosen = itertools.product(*options)
    return tuple(" ".join("".join(parts).split()).replace(" ,", ",") for parts in chosen)
