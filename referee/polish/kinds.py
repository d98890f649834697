"""What kinds of thing a word can name: `żuraw` is a bird and a machine."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from referee.polish.lexemes import lemmas
from referee.polish.morphology import forms, readings
from referee.polish.stems import shared_stem
from referee.polish.tables import table_lines
from referee.polish.text import solid

# A diminutive's ending, and those that its base may have. Women's professions are formed alike.
_DIMINUTIVES = {
    "eczek": "ek,", "eczka": "ka,a,ew", "eczko": "ko,o,e", "uszek": ",uch", "uszka": "a,ucha", "uszko": "o,e",
    "czek": "k,c", "czka": "ka,ca,k,cz", "czko": "ko,ce", "szek": "ch", "szka": "cha", "szko": "cho",
    "żek": "g", "żka": "ga", "czyk": ",k,c,ec", "cik": "t", "dzik": "d", "lik": "ł", "rzyk": "r", "rka": "rz",
    "ńka": "nia", "nka": "nia", "ek": "", "ik": "", "yk": "", "ka": "a,", "ko": "o,e",
    "unia": "a,ka", "usia": "a,ka", "unio": ",ek", "uś": ",ek,a",
}  # fmt: skip
_VOWELS = {"ó": "o", "o": "ó", "ą": "ę", "ę": "ą"}
_SOFT = {"n": "ń", "s": "ś", "c": "ć", "dz": "dź"}
# The dictionary's labels of proper names.
_NAMES = {"imię": "name.first", "nazwisko": "name.famous", "nazwa_geograficzna": "name.geo"}


def long_lines(name: str) -> list[str]:
    """A table's lines, each with the indented ones that carry it on."""
    return "\n".join(table_lines(name)).replace("\n  ", " ").splitlines()


@cache
def _rows() -> list[list[str]]:
    return [line.split() for line in long_lines("themes/kinds.txt")]


@cache
def kinds() -> dict[str, list[str]]:
    """Each kind's words, those that a player thinks of soonest first."""
    return {name[:-1]: words for name, *words in _rows() if name.endswith(":")}


@cache
def kinds_under(group: str) -> tuple[str, ...]:
    """`animal` holds `animal.bird.wild` and the like, `all` every kind, and `a = b c` both `b` and `c`."""
    if parts := next((row[2:] for row in _rows() if row[:2] == [group, "="]), None):
        return tuple(kind for part in parts for kind in kinds_under(part))
    return tuple(kind for kind in kinds() if group == "all" or f"{kind}.".startswith(f"{group}."))


@cache
def listed_words() -> dict[str, None]:
    return dict.fromkeys(word for words in kinds().values() for word in words)


@cache
def _kinds_by_word() -> dict[str, list[str]]:
    found = defaultdict(list)
    for kind, words in kinds().items():
        for word in solid(" ".join(words)).split():
            found[word].append(kind)
    return dict(found)


def kinds_of(form: str) -> frozenset[str]:
    return frozenset(_kinds_by_word().get(form, ()))


def named_as(word: str) -> frozenset[str]:
    """With a capital, `Sowa` may be a surname or a village that the table lacks."""
    if not word.istitle() or word in listed_words():
        return frozenset()
    groups = {_NAMES[label] for reading in readings(word) for label in reading.kinds if label in _NAMES}
    return frozenset(kind for group in groups for kind in kinds_under(group))


def senses(word: str) -> tuple[set[str], set[str]]:
    """The tables' words that this one is surely meant as, and those that it can be argued to be.

    The first is empty if one of its likely meanings is unknown.
    """
    found = lemmas(word)
    arguable = {solid(word)}.union(*map(_spellings, found.possible))
    meant = [_known(lemma) or _known(solid(word)) for lemma in found.likely]
    for lemma in found.possible:
        own = kinds_of(lemma)
        # `Ołówek` has a kind of its own that `ołów` lacks, so it is no small piece of lead.
        arguable |= {base for base in _bases(lemma) if not own or own & kinds_of(base)}
    return set().union(*meant) if all(meant) else set(), arguable.union(*meant)


def _spellings(lemma: str) -> set[str]:
    """The tables may have a noun in the plural, and an action as a verb or as its noun."""
    named = (f.form for f in forms(lemma) if f.part in ("subst", "ger") and f.has("nom") and not f.has("neg"))
    verbs = (r.lemma for r in readings(lemma) if r.part == "ger")
    return set(map(solid, (lemma, *named, *verbs)))


def _known(lemma: str) -> set[str]:
    if kinds_of(lemma):
        return {lemma}
    if spellings := set(filter(kinds_of, _spellings(lemma))):
        return spellings
    kin = ((base, shared_stem(lemma, base)) for base in _bases(lemma) if kinds_of(base))
    return {base for base, shared in kin if shared and shared.sure}


def _bases(lemma: str) -> Iterator[str]:
    """Whatever the word could be a diminutive of, real or not."""
    for ending, others in _DIMINUTIVES.items():
        if lemma.endswith(ending) and len(stem := lemma.removesuffix(ending)) > 1:
            stems = {stem}
            stems |= {a + _VOWELS[v] + b for v in _VOWELS if v in stem for a, _, b in [stem.rpartition(v)]}
            stems |= {s.removesuffix(end) + _SOFT[end] for s in stems for end in _SOFT if s.endswith(end)}
            yield from (s + other for s in stems for other in others.split(","))
