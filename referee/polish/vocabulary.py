"""The words that players may be expected to say, and how common each is."""

import re
from collections.abc import Container
from functools import cache

from referee.polish.endings import guessed_bases
from referee.polish.tables import table_lines, table_words
from referee.polish.text import without_accents

# Today's words are missing from the corpora or rare in them, but common at a table.
_TODAYS_ZIPF = 3.0
_NOT_POLISH = re.compile("[^a-ząćęłńóśźż0-9]")


def bare(word: str) -> str:
    """Without what nobody hears or types: `Wi-Fi` is `wifi`, and `Beyoncé` is `beyonce`."""
    return _NOT_POLISH.sub(lambda mark: without_accents(mark[0]) if mark[0].isalpha() else "", word.lower())


@cache
def todays_words() -> dict[str, str]:
    """Slang, loanwords, brands and names that the dictionary lacks: each one's spelling, by its bare form."""
    return {bare(word): word for word in table_words("today.txt")}


@cache
def loanwords() -> dict[str, list[str]]:
    """Everyday loanwords, each with the Polish words that it stands for; none means any."""
    entries = (entry.partition(":") for entry in table_words("loanwords.txt"))
    return {word: meanings.split(",") if meanings else [] for word, _, meanings in entries}


def _groups(table: str) -> list[tuple[float, str]]:
    rows = (line.partition(" ") for line in table_lines(table))
    return [(float(zipf), f" {words} ") for zipf, _, words in rows]


@cache
def groups() -> list[tuple[float, str]]:
    """The dictionary's words as stored, commonest first: a Zipf frequency and its words, between spaces."""
    return _groups("vocabulary.txt.gz")


def _as_heard(word: str) -> str:
    """The ear spells with Polish letters alone: `Spider-Man` is `Spiderman`."""
    if word.lower() == bare(word):
        return word
    return bare(word).capitalize() if word[0].isupper() else bare(word)


def vocabulary() -> list[tuple[str, float]]:
    """Base forms, plurals, common other forms and the words in use beyond the dictionary, commonest first.

    Each comes once, a name with its capital, with its Zipf frequency: 0 is unknown, 3 is once in a
    million words, and 7 is `się`.
    """
    missing = {low: _as_heard(word) for low, word in todays_words().items() if low.isalpha()}
    # Those at 0 are mere cases, or hardly in the corpora, and not worth the ear's time to load them.
    written = [(zipf, group) for zipf, group in _groups("written.txt.gz") if zipf]
    words = []
    for zipf, group in (*groups(), *written):
        for word in group.split():
            is_todays = missing.pop(word.lower(), None) is not None
            words.append((word, max(zipf, _TODAYS_ZIPF) if is_todays else zipf))
    words += [(word, _TODAYS_ZIPF) for word in missing.values()]
    return sorted(words, key=lambda entry: -entry[1])


@cache
def common_words() -> dict[str, float]:
    """Zipf frequencies by lower-case form, without the long tail, so that it loads at once."""
    words: dict[str, float] = {}
    for zipf, group in groups():
        if zipf >= 2:
            words.update(dict.fromkeys(group.lower().split(), zipf))
    return words


def zipf(word: str) -> float:
    """How common a form is; 0 for one that is rarer than once in ten million words."""
    return common_words().get(word.lower(), 0.0)


@cache
def _written() -> dict[str, str]:
    text = "".join(group for _, group in _groups("written.txt.gz"))
    return dict(zip(text.lower().split(), text.split(), strict=True))


@cache
def _listed() -> frozenset[str]:
    return frozenset((*todays_words(), *map(bare, loanwords())))


def is_in_use(word: str) -> bool:
    """Whether a table has this very form as one that Poles write."""
    return bare(word) in _listed() or bare(word) in _written()


def _base_among(word: str, known: Container[str]) -> str | None:
    """The shortest, so that all forms agree on one where a table has several."""
    found = (base for base in (bare(word), *guessed_bases(bare(word))) if base in known)
    return min(found, key=lambda base: (len(base), base), default=None)


def listed_base(word: str) -> str | None:
    """The bare form of today's word or the loanword that this is a form of."""
    return _base_among(word, _listed())


def coined_base(word: str) -> str | None:
    """The bare form of the word in use, listed or from the corpora, that this is a form of."""
    return listed_base(word) or _base_among(word, _written())


def is_new_name(base: str) -> bool:
    """Whether this bare form of a word in use is a name's."""
    return (todays_words().get(base) or _written().get(base, ""))[:1].isupper()
