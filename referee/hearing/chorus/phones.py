"""Polish spelling into phones, one character each, and phones into the states that the network names."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

# S, Z: sz, ż. C, J: cz, dż. D: dz. Q: dź. N: the nasal of "bank" and "wąs".
PHONES = "aeiouypbtdkgfwszSZśźhcDCJćQmnńNlrjł"
SILENCE = 0
STATES = 1 + 2 * len(PHONES)
"""Silence, then the first and the second half of each phone."""

_VOICED, _VOICELESS = "bdgwzZźDJQ", "ptkfsSścCć"
_DEVOICE, _VOICE = str.maketrans(_VOICED, _VOICELESS), str.maketrans(_VOICELESS, _VOICED)
_SOFT = {"dz": "Q", "c": "ć", "s": "ś", "z": "ź", "n": "ń"}
_SPELLINGS = {
    "ch": "h", "cz": "C", "sz": "S", "rz": "R", "dż": "J", "dź": "Q", "dz": "D",
    "ż": "Z", "ó": "u", "v": "w", "x": "ks", "qu": "kw", "q": "k",
}  # fmt: skip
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
    (f"[^{PHONES}\n]", ""),
    (f"[{_VOICED}]+(?=[{_VOICELESS}h]|$)", lambda match: match[0].translate(_DEVOICE)),
    (f"[{_VOICELESS}]+(?=[bdgzźDJQ])", lambda match: match[0].translate(_VOICE)),
]


def pronounce_all(words: Sequence[str]) -> list[str]:
    """By the regular rules alone, so a foreign spelling comes out only roughly."""
    text = "\n".join(word.replace("\n", "") for word in words).lower()
    for pattern, replacement in _RULES:
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    return text.split("\n")[: len(words)]


@lru_cache(maxsize=1024)
def pronounce(word: str) -> str:
    return pronounce_all([word])[0]


def states_of(phones: str) -> list[int]:
    return [1 + 2 * PHONES.index(phone) + half for phone in phones for half in (0, 1)]
