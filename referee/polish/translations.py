"""Whether a clue is the word in another language."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from rapidfuzz.distance import Indel

from referee.polish.cyrillic import blurred, in_polish_letters, is_cyrillic
from referee.polish.families import branches
from referee.polish.lexemes import lemmas
from referee.polish.morphology import readings
from referee.polish.stems import relatives
from referee.polish.tables import table_lines
from referee.polish.text import without_accents, words_in
from referee.polish.vocabulary import loanwords, todays_words, zipf
from referee.polish.vulgar import is_vulgar

__all__ = ["Translation", "as_translation", "is_vulgar", "translations_of"]

# In the table's order, as they follow "po": how many of each are hints, and how their words change endings.
# A 2 stands for the last letter again, as in `running`.
_LANGUAGES = {
    "angielsku": (3, (("", "s"), ("", "es"), ("y", "ies"), ("", "ing"), ("e", "ing"), ("", "2ing"))),
    "niemiecku": (2, (("", "e"), ("", "n"), ("", "en"), ("", "er"), ("", "s"))),
    "francusku": (2, (("", "s"), ("", "x"), ("", "e"))),
    "hiszpańsku": (2, (("", "s"), ("", "es"), ("o", "a"))),
    "włosku": (2, (("a", "e"), ("e", "i"), ("o", "i"), ("o", "a"))),
    "rosyjsku": (2, ()),
}
_MOST_KIN = 6
_EVERYDAY_ZIPF = 2.7


@dataclass(frozen=True)
class Translation:
    language: str
    """As it follows `po`: `angielsku`."""
    sure: bool
    also_polish: bool = False


@cache
def _table() -> dict[str, str]:
    return {
        head: rest for head, _, rest in (line.partition("\t") for line in table_lines("translations.txt.gz"))
    }


def _columns(lemma: str) -> Iterator[tuple[str, list[str]]]:
    """Each language with the lemma's translations; a guess starts with a question mark."""
    return zip(_LANGUAGES, map(str.split, _table().get(lemma, "").split("\t")), strict=False)


def _headwords(word: str) -> list[str]:
    """The form itself and its base forms, likeliest first."""
    found = lemmas(word)
    return sorted(found.possible | {word}, key=lambda lemma: (lemma not in found.likely, -zipf(lemma), lemma))


def _nearest_kin(word: str) -> list[str]:
    """Words of the same family that have translations, the most alike first."""
    base = _headwords(word)[0]
    kin = {other for other in relatives(word) if other in _table() and other != base}
    return sorted(kin, key=lambda other: (Indel.distance(base, other), -zipf(other), other))[:_MOST_KIN]


def _is_spelt(clue: str, plain_clue: str, foreign: str, language: str) -> bool:
    """Allowing for accents, plurals and, in Russian, Latin letters."""
    if is_cyrillic(foreign):
        if is_cyrillic(clue):
            return clue.replace("ё", "е") == foreign.replace("ё", "е")
        return clue == in_polish_letters(foreign) or (len(clue) > 3 and blurred(clue) == blurred(foreign))
    plain = without_accents(foreign)
    if plain[0] != plain_clue[0]:
        return False
    umlauts = foreign.replace("ä", "ae").replace("ö", "oe").replace("ü", "ue")
    spellings = {plain, plain.replace("-", ""), umlauts}
    if len(plain) > 2:
        for old, new in _LANGUAGES[language][1]:
            if plain.endswith(old):
                spellings.add(plain.removesuffix(old) + new.replace("2", plain[-1]))
    return plain_clue in spellings


def _is_polish(clue: str) -> bool:
    """A surname or a brand does not count."""
    if clue in loanwords() or clue in branches():
        return True
    if clue in todays_words():
        return todays_words()[clue].islower()
    return any(not r.is_surname and not {"marka", "nazwa_firmy"} & set(r.kinds) for r in readings(clue))


def _is_everyday(clue: str) -> bool:
    """A form may owe its frequency to a name (`luna`), or be another word's case by chance (`person`)."""
    return zipf(clue) >= _EVERYDAY_ZIPF and any(
        not r.is_name and not r.is_obscure and (r.lemma == clue or r.has("nom")) for r in readings(clue)
    )


def _is_loanword(clue: str, word: str) -> bool:
    """Whether the clue is everyday Polish for the same thing, as `auto` is for `samochód`."""
    # Only as a player would give it: `gola` is Italian before it is a case of `gol`.
    forms = {clue, *lemmas(clue).likely} if any(r.has("nom") for r in readings(clue)) else {clue}
    if listed := [loanwords()[form] for form in sorted(forms) if form in loanwords()]:
        return any(not meanings or lemmas(word).possible.intersection(meanings) for meanings in listed)
    if not _is_everyday(clue):
        return False
    own, other = (
        {
            (language, found)
            for head in _headwords(w)
            for language, column in _columns(head)
            for found in column
        }
        for w in (clue, word)
    )
    # Look-alikes prove nothing: Polish `bar` is `bar` in English, and so is `sztabka`.
    shared = (
        language for language, found in own & other if found[0] != "?" and without_accents(found) != clue
    )
    return len(set(shared)) > 1


def _as_foreign(clue: str, heads: Iterable[str], sure_heads: Container[str]) -> Iterator[Translation]:
    plain = without_accents(clue)
    for head in heads:
        for language, column in _columns(head):
            for entry in column:
                if _is_spelt(clue, plain, entry.lstrip("?"), language):
                    yield Translation(language, sure=entry[0] != "?" and head in sure_heads)


def _as_polish(clue: str, word: str) -> Iterator[Translation]:
    for head in _headwords(word):
        for language, column in _columns(head):
            best_known = [in_polish_letters(entry) for entry in column[:2] if is_cyrillic(entry)]
            best_known += [without_accents(entry) for entry in column[:2] if not is_cyrillic(entry)]
            if clue in column or clue in best_known:
                yield Translation(language, sure=False, also_polish=True)


def as_translation(word: str, clue: str) -> Translation | None:
    """How one single word translates another, if it does. An everyday loanword is no translation."""
    word, clue = word.lower(), clue.lower()
    if _is_polish(clue):
        found = next(_as_polish(clue, word), None)
        return None if found is None or _is_loanword(clue, word) else found
    direct = list(_as_foreign(clue, _headwords(word), lemmas(word).likely | {word}))
    if direct:
        return max(direct, key=lambda translation: translation.sure)
    # The dictionaries lack many diminutives, feminine nouns and perfective verbs, but have their kin.
    return next(_as_foreign(clue, _nearest_kin(word), ()), None)


def translations_of(word: str) -> tuple[str, ...]:
    """The word's best-known translations that would be raised as a clue, for the ear to listen for.

    A Russian one comes in Cyrillic and in Polish letters.
    """
    words = words_in(word.lower())
    if len(words) != 1:
        return ()
    hints = []
    heads = [head for head in _headwords(words[0]) if head in _table()]
    for head in heads[:2] or _nearest_kin(words[0])[:1]:
        for language, column in _columns(head):
            for entry in column[: _LANGUAGES[language][0]]:
                foreign = entry.lstrip("?")
                hints += [foreign, in_polish_letters(foreign)] if is_cyrillic(foreign) else [foreign]
    return tuple(
        hint
        for hint in dict.fromkeys(hints)
        if hint not in lemmas(words[0]).possible | {words[0]} and as_translation(words[0], hint)
    )
