"""How Polish spelling is pronounced, and which spellings sound alike."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import combinations, islice

from referee.polish.morphology import readings
from referee.polish.vocabulary import todays_words, zipf

PHONES = "aeiouypbtdkgfwszSZśźhcDCJćQmnńNlrjł"
"""S, Z: sz, ż. C, J: cz, dż. D: dz. Q: dź. N: the nasal of "bank" and "wąs"."""

_VOICED, _VOICELESS = "bdgwzZźDJQ", "ptkfsSścCć"
_DEVOICE, _VOICE = str.maketrans(_VOICED, _VOICELESS), str.maketrans(_VOICELESS, _VOICED)
_SOFT = {"dz": "Q", "c": "ć", "s": "ś", "z": "ź", "n": "ń"}
_SPELLINGS = {
    "ch": "h", "cz": "C", "sz": "S", "rz": "R", "dż": "J", "dź": "Q", "dz": "D",
    "ż": "Z", "ó": "u", "v": "w", "x": "ks", "qu": "kw", "q": "k",
}  # fmt: skip
# The chorus networks were trained on these rules' phones, so a change here needs a new training.
_RULES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    ("(dz|(?<![cs])[cs]|(?<![csr])z|n)i([aąeęoóu]?)", lambda match: _SOFT[match[1]] + (match[2] or "i")),
    ("|".join(_SPELLINGS), lambda match: _SPELLINGS[match[0]]),
    ("i(?=[aąeęou])", "j"),
    ("(?<=[ae])u", "ł"),
    ("ę$", "e"),
    ("([ąę])(?=[pb])", r"\1m"),
    ("([ąę])(?=[tdcDCJ])", r"\1n"),
    ("([ąę])(?=[ćQ])", r"\1ń"),
    ("([ąę])(?![mnńlł])", r"\1N"),
    ("ą", "o"),
    ("ę", "e"),
    ("n(?=[kg])", "N"),
    # Unlike the other consonants, these two follow the voicing of what comes before them.
    (f"(?<=[{_VOICELESS}h])R", "S"),
    (f"(?<=[{_VOICELESS}h])w", "f"),
    ("R", "Z"),
    (r"[^\w\n]|_", ""),
    (f"[{_VOICED}]+(?=[{_VOICELESS}h]|$)", lambda match: match[0].translate(_DEVOICE)),
    (f"[{_VOICELESS}]+(?=[bdgzźDJQ])", lambda match: match[0].translate(_VOICE)),
]
_COMPILED = [(re.compile(pattern, re.MULTILINE), replacement) for pattern, replacement in _RULES]
# Only careful speech tells "ą" from "on" within a word, or "linii" from "lini".
_LOOSE_NASAL = re.compile("N(?=.)|ń(?=[ćQ])")

_RESPELLINGS = [
    ("rz", "ż", "sz"), ("ch", "h"), ("ó", "u"), ("ą", "om", "on", "oń", "o"), ("ę", "em", "en", "eń", "e"),
    ("dż", "cz"), ("dź", "ć"), ("dz", "c"), ("b", "p"), ("d", "t"), ("g", "k"), ("w", "f"), ("z", "s"),
    ("ź", "ś"),
]  # fmt: skip
_ALIKE = {spelling: group for group in _RESPELLINGS for spelling in group}
_PIECE = re.compile("|".join([*sorted(_ALIKE, key=len, reverse=True), "."]))
# Each costs a call to Morfeusz, and a ruling has only milliseconds.
_MOST_RESPELLINGS = 32
_LONGEST_RESPELT = 25


def pronounce_all(words: Sequence[str]) -> list[str]:
    """A character for each phone, by the regular rules alone. Digits and foreign letters stay as they are."""
    text = unicodedata.normalize("NFC", "\n".join(word.replace("\n", "") for word in words)).lower()
    for pattern, replacement in _COMPILED:
        text = pattern.sub(replacement, text)
    return text.split("\n")[: len(words)]


@lru_cache(maxsize=1024)
def pronounce(word: str) -> str:
    return pronounce_all([word])[0]


@lru_cache(maxsize=20_000)
def sound_key(word: str) -> str:
    """Equal for forms that sound alike, such as `morze` and `może`, or `Bóg` and `buk`."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFC", word)))
    return _LOOSE_NASAL.sub("n", pronounce(letters)).replace("ńii", "ńi")


@lru_cache(maxsize=20_000)
def sounds_of(text: str) -> str:
    """The keys of its words, with nothing for the gaps between them."""
    return "".join(map(sound_key, re.findall(r"\w+", text)))


def homophones(word: str) -> tuple[str, ...]:
    """The other words that sound like this one, commonest first. Surnames are left out."""
    word = unicodedata.normalize("NFC", word).lower()
    if not word.isalpha() or len(word) > _LONGEST_RESPELT:
        return ()
    key = sound_key(word)
    pieces = _PIECE.findall(word)

    def respelt(*changes: tuple[int, str]) -> str:
        return "".join(dict(changes).get(at, piece) for at, piece in enumerate(pieces))

    alike = (
        (at, other) for at, piece in enumerate(pieces) for other in _ALIKE.get(piece, ()) if other != piece
    )
    # Voicing spreads over a cluster, so a neighbour's change cannot make a wrong piece right.
    silent = [change for change in alike if sound_key(respelt(change)) == key]
    fewest_first = (changes for count in (1, 2, 3) for changes in combinations(silent, count))
    found = []
    for spelling in {respelt(*changes) for changes in islice(fewest_first, _MOST_RESPELLINGS)}:
        known = [r for r in readings(spelling) if not r.is_surname]
        if (known or spelling in todays_words()) and sound_key(spelling) == key:
            found.append(spelling.capitalize() if known and all(r.is_name for r in known) else spelling)
    return tuple(sorted(set(found), key=lambda other: (-zipf(other), other)))
