"""What the grammatical dictionary (Morfeusz with SGJP) says about a written form."""

import threading
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

# Morfeusz keeps state between calls, and the page and the ear run on different threads.
_LOCK = threading.Lock()
_NOT_WORDS = frozenset({"ign", "interp", "dig", "romandig", "brev", "sp", "emoticon", "sym"})
# What may be glued to a word without making two of it: robił-by-m, chodź-że, do-ń.
_CLITICS = frozenset({"by", "być", "że", "ż", "on", "li"})
_NOT_EVERYDAY = ("daw.", "przest.", "arch.", "rzad.", "gwar.", "niezal.", "indyw.")
_SURNAME_KINDS = frozenset({"nazwisko", "człon_nazwiska", "człon_nazwiska_(herb)", "nazwisko_(odmężowskie)"})


@dataclass(frozen=True)
class Reading:
    """One way to take a form: `mamy` is a plural of `mama`, and also a form of `mieć`."""

    form: str
    lexeme: str
    """The base form with the mark that tells homonyms apart, such as `zamek:Sm3~a`."""
    tag: str
    kinds: tuple[str, ...]
    labels: str

    @property
    def lemma(self) -> str:
        return self.lexeme.partition(":")[0]

    @property
    def part(self) -> str:
        return self.tag.partition(":")[0]

    @property
    def is_name(self) -> bool:
        return self.lexeme[0].isupper()

    @property
    def is_surname(self) -> bool:
        return bool(self.kinds) and _SURNAME_KINDS.issuperset(self.kinds)

    @property
    def is_vulgar(self) -> bool:
        return "wulg." in self.labels

    @property
    def is_obscure(self) -> bool:
        return any(label in self.labels for label in _NOT_EVERYDAY)

    def has(self, *features: str) -> bool:
        return set(self.tag.replace(".", ":").split(":")).issuperset(features)


@cache
def _morfeusz(generate: bool) -> Any:
    import morfeusz2

    return morfeusz2.Morfeusz(analyse=not generate, generate=generate, praet="composite")


def _reading(raw: tuple[str, str, str, list[str], list[str]]) -> Reading:
    form, lexeme, tag, kinds, labels = raw
    return Reading(form, lexeme, tag, tuple(kinds), ",".join(labels))


@lru_cache(maxsize=4096)
def readings(word: str) -> tuple[Reading, ...]:
    """Every reading of one word in any letter case; none if the dictionary lacks it."""
    if not word.replace("-", "").replace("'", "").isalpha():
        return ()
    with _LOCK:
        graph = _morfeusz(False).analyse(word)
    segments = [(start, end, _reading(raw)) for start, end, raw in graph]
    last = max((end for _, end, _ in segments), default=0)
    heads = [(end, r) for start, end, r in segments if start == 0 and r.part not in _NOT_WORDS]
    if whole := tuple(r for end, r in heads if end == last):
        return whole
    if heads and all(r.lemma in _CLITICS for start, _, r in segments if start > 0):
        return tuple(r for _, r in heads)
    # Morfeusz offers a name for a lower-case word only when it has no other reading, even a useless one.
    return readings(word.capitalize()) if word.islower() and word != word.capitalize() else ()


def forms(lexeme: str) -> tuple[Reading, ...]:
    """The whole inflection of a lexeme, or of every lexeme with this base form."""
    with _LOCK:
        generated = _morfeusz(True).generate(lexeme)
    return tuple(r for r in map(_reading, generated) if r.part not in _NOT_WORDS)


def nominatives(word: str) -> list[str]:
    """The singular and the plural of a noun, and an adjective's genders too: the forms that answers take."""
    own = [r for r in readings(word) if _names_a_thing(r) and not r.is_surname]
    found = (f.form for lexeme in sorted({r.lexeme for r in own}) for f in forms(lexeme) if _names_a_thing(f))
    return list(dict.fromkeys(found))


def _names_a_thing(reading: Reading) -> bool:
    return reading.part in ("subst", "adj") and reading.has("nom") and not reading.is_obscure


def is_base_form(word: str) -> bool:
    """A noun or an adjective in the nominative, an infinitive or an adverb, and never a small word."""
    found = [one for one in readings(word) if not (one.is_obscure or one.is_surname)]
    small = any(one.part in ("prep", "conj", "comp", "part", "interj", "pred") for one in found)
    base = (
        one.part in ("inf", "adv") or (one.part in ("subst", "adj", "ger", "num") and one.has("nom"))
        for one in found
    )
    return not found or (any(base) and not small)
