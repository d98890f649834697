"""Which spellings sound alike in Polish."""

import re
import unicodedata
from itertools import islice, product

from referee.polish.morphology import readings
from referee.polish.vocabulary import todays_words, zipf

# One symbol a sound. Capitals stand for the sounds that Polish spells with two letters.
_SPELLINGS = {
    "dzi": "Ji", "dź": "J", "dż": "G", "dz": "D", "ch": "h", "cz": "C", "sz": "S", "rz": "R",
    "ci": "ći", "si": "śi", "zi": "źi", "ni": "ńi", "ó": "u", "x": "ks", "v": "w", "qu": "kw", "q": "k",
}  # fmt: skip
_SPELLING = re.compile("|".join(_SPELLINGS))
_VOICED, _VOICELESS = "bdgwzźżDJG", "ptkfsśScćC"
_DEVOICE = str.maketrans(_VOICED, _VOICELESS)
_VOICE = str.maketrans(_VOICELESS, _VOICED)
_OBSTRUENTS = f"{_VOICED}{_VOICELESS}hR"
_CLUSTER = re.compile(f"[{_OBSTRUENTS}]{{2,}}|[{_VOICED}R]$")
_GLIDE = re.compile("(?<=[ćśźńJ])i(?=[aąeęiou])")
_NASAL = re.compile("[ąę](.?)")

_RESPELLINGS = [
    ("rz", "ż", "sz"), ("ch", "h"), ("ó", "u"), ("ą", "om", "on", "oń", "o"), ("ę", "em", "en", "eń", "e"),
    ("dż", "cz"), ("dź", "ć"), ("dz", "c"), ("b", "p"), ("d", "t"), ("g", "k"), ("w", "f"), ("z", "s"),
    ("ź", "ś"),
]  # fmt: skip
_ALIKE = {spelling: group for group in _RESPELLINGS for spelling in group}
_PIECE = re.compile("|".join([*sorted(_ALIKE, key=len, reverse=True), "."]))
_MOST_RESPELLINGS = 2000


def _nasal(match: re.Match[str]) -> str:
    vowel, after = "o" if match[0][0] == "ą" else "e", match[1]
    if not after:
        return "e" if vowel == "e" else "ą"
    for consonants, nasal in (("pb", "m"), ("tdcDCGkg", "n"), ("ćJ", "ń"), ("lł", "")):
        if after in consonants:
            return vowel + nasal + after
    return f"{vowel}n{after}"


def _assimilate(match: re.Match[str]) -> str:
    """A cluster takes the voicing of its last consonant, but `w` and `rz` yield to the one before."""
    cluster = match[0]
    leader = cluster.rstrip("wR")[-1:] or "w"
    cluster = cluster.replace("R", "ż")
    if match.end() == len(match.string) or leader not in _VOICED:
        return cluster.translate(_DEVOICE)
    return cluster.translate(_VOICE)


def sound_key(word: str) -> str:
    """Equal for forms that sound alike, such as `morze` and `może`, or `Bóg` and `buk`."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFC", word).lower()))
    sounds = _GLIDE.sub("", _SPELLING.sub(lambda match: _SPELLINGS[match[0]], letters))
    sounds = _CLUSTER.sub(_assimilate, _NASAL.sub(_nasal, sounds))
    return sounds.replace("R", "ż").replace("nć", "ńć").replace("nJ", "ńJ")


def homophones(word: str) -> tuple[str, ...]:
    """The other words that sound like this one, commonest first. Surnames are left out."""
    word = unicodedata.normalize("NFC", word).lower()
    key = sound_key(word)
    pieces = _PIECE.findall(word)
    choices = [
        [
            other
            for other in dict.fromkeys((piece, *_ALIKE.get(piece, ())))
            # Voicing spreads over a cluster, so a neighbour's change cannot make a wrong piece right.
            if sound_key("".join([*pieces[:at], other, *pieces[at + 1 :]])) == key
        ]
        for at, piece in enumerate(pieces)
    ]
    found = []
    for spelling in map("".join, islice(product(*choices), 1, _MOST_RESPELLINGS)):
        known = [r for r in readings(spelling) if not r.is_surname]
        if (known or spelling in todays_words()) and sound_key(spelling) == key:
            found.append(spelling.capitalize() if known and all(r.is_name for r in known) else spelling)
    return tuple(sorted(set(found), key=lambda other: (-zipf(other), other)))
