"""Whether a word that the dictionary lacks is a known word written wrongly, or a word of its own."""

import math
import re
from functools import lru_cache

from rapidfuzz.distance import OSA

from referee.polish.letters import are_neighbours, surprise
from referee.polish.morphology import readings
from referee.polish.sounds import sound_key
from referee.polish.suggestions import near_words
from referee.polish.text import solid, without_accents
from referee.polish.vocabulary import bare, todays_words, zipf

# A short new word often sounds like a rare old one by chance; a long one does not.
_LONG = 7
_KNOWN_ZIPF, _COMMON_ZIPF = 2.0, 2.5
# How much likelier a typing slip must be than a new word, in powers of ten. Set so that about 2% of
# today's words would be fouled if no table had them.
_TYPO_ODDS = 2.0
_NAME_ODDS = 1.5
_TODAYS_ZIPF = 2.5
# Each kind's share of typing slips, and between how many letters it is divided.
_SWAPPED, _LOST, _DOUBLED, _NEAR_KEY, _ANY_KEY = 0.15, 0.3, 0.1, 0.3 / 5, 0.15 / 30
_CONFUSED = {"ó": "u", "rz": "ż", "ź": "ż", "ch": "h", "om": "ą", "on": "ą", "em": "ę", "en": "ę", "j": "i"}
_FOREIGN_LETTER = re.compile("[^a-pr-uwyząćęłńóśźż]")
_SUFFIX = re.compile(
    "(?:owy|owa|owe|owo|ować|owanie|owiec|ówka|ownia|arnia|arz|arka|ara|[eiyau]k|[ck]a|[ck]o|[eiy]cz(?:ek|ka|ko)"
    "|usz(?:ek|ka|ko)|uś|u[sn]i[ao]|[iy]sko|ość|ny|ski|er|erka|ista|izm|ing)$"
)


def _commonness(word: str) -> float:
    """A rare form is as easily meant as its base form, but for one step."""
    bases = (zipf(reading.lemma) - 1 for reading in readings(word) if not reading.is_obscure)
    return max(zipf(word), *bases, _TODAYS_ZIPF * (word.lower() in todays_words()))


def _by_ear(word: str) -> str:
    for spelling, sound in _CONFUSED.items():
        word = word.replace(spelling, sound)
    return word


def _is_respelt(word: str, meant: str) -> bool:
    """With diacritics left out, or by ear. Nobody adds a diacritic or a foreign letter by mistake."""
    if len(word) == len(meant) and all(
        a in (b, without_accents(b)) for a, b in zip(word, meant, strict=True)
    ):
        return True
    # Poles may spell a foreign word as they say it: `Netfliks`.
    if not readings(meant) or _FOREIGN_LETTER.search(word):
        return False
    return _by_ear(word) == _by_ear(meant) or sound_key(word) == sound_key(meant)


def _is_likely_meant(word: str, meant: str) -> bool:
    if word[0].isupper() and meant[0].islower():
        # A name often sounds like some form of a word: `Dre`, `Musiala`.
        return zipf(meant) >= _KNOWN_ZIPF and any(r.lemma == meant or r.has("nom") for r in readings(meant))
    return _commonness(meant) >= _KNOWN_ZIPF or (len(word) >= _LONG and not _is_derived(word.lower()))


def _chance_of_slip(word: str, meant: str) -> float:
    """Of typing this for that, given that one slip was made."""
    at = next(
        (at for at, (a, b) in enumerate(zip(word, meant, strict=False)) if a != b), min(len(word), len(meant))
    )
    if len(word) < len(meant):
        share = _LOST
    elif len(word) > len(meant):
        beside = word[max(at - 1, 0) : at] + word[at + 1 : at + 2]
        is_near = any(are_neighbours(word[at], other) for other in beside)
        share = _DOUBLED if word[at] in beside else _NEAR_KEY / 2 if is_near else _ANY_KEY
    elif word[at + 1 :] != meant[at + 1 :]:
        share = _SWAPPED
    else:
        share = _NEAR_KEY if are_neighbours(word[at], meant[at]) else _ANY_KEY
    return share / len(meant)


def _is_derived(word: str) -> bool:
    """Whether it is a known word with a living suffix, as `loftowy` is."""
    stems = (word[:at] for at in range(3, len(word)) if _SUFFIX.match(word, at))
    return any(zipf(stem + end) or stem + end in todays_words() for stem in stems for end in ("", "a", "o"))


def _typo_odds(word: str, meant: str) -> float:
    """How many powers of ten likelier it is that `meant` was mistyped than that `word` is a new word."""
    typed, right = without_accents(word), without_accents(meant)
    # A foreign word has more endings than any table lists: `cupcakes`.
    if OSA.distance(typed, right) != 1 or (not readings(meant) and typed[:-1] in (right, right[:-1])):
        return -math.inf
    odds = _commonness(meant) - 9 + math.log10(_chance_of_slip(typed, right)) + surprise(word.lower())
    return odds - _NAME_ODDS * (word[0].isupper() and meant[0].islower())


@lru_cache(maxsize=256)
def _respelt_word(word: str) -> str | None:
    """The word that this one is with a mistake of spelling: `ksiazka`, `rzaba`."""
    low = word.lower()
    respelt = (meant for meant in near_words(low) if _is_respelt(low, meant.lower()))
    return next((meant for meant in respelt if _is_likely_meant(word, meant)), None)


def hides_misspelling(word: str) -> bool:
    """Whether a rare word is spelt as a far commoner one often is by mistake: the surname `Gura`."""
    meant = _respelt_word(word)
    return meant is not None and _commonness(meant) >= max(_COMMON_ZIPF, zipf(word) + 1)


def _best_odds(word: str) -> float:
    return max((_typo_odds(word, meant) for meant in near_words(word.lower())), default=-math.inf)


def may_be_misspelt(word: str) -> bool:
    """Whether a mistake explains it at least as well as a new word does."""
    return _respelt_word(word) is not None or _best_odds(word) > 0


def is_misspelt(word: str) -> bool:
    """Whether it is plainly a mistake of spelling or a slip of the finger."""
    if _respelt_word(word):
        return True
    # No slip types a foreign accent.
    return bare(word) == solid(word) and _best_odds(word) > _TYPO_ODDS and not _is_derived(word.lower())
