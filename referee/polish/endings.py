"""Inflects, by rule, the words that the grammatical dictionary lacks.

A spelling does not tell gender or part of speech, so a base form takes every pattern that its ending allows.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

# A hard stem's end, and what it becomes before the locative's `e`.
_SOFTENED = {
    "b": "bi", "f": "fi", "m": "mi", "n": "ni", "p": "pi", "s": "si", "v": "vi", "w": "wi", "z": "zi",
    "t": "ci", "tt": "ci", "th": "ci", "d": "dzi", "r": "rz", "ł": "l", "x": "ksi", "st": "ści", "zd": "ździ",
    "k": "c", "g": "dz", "ch": "sz",
}  # fmt: skip
_SOFT_ENDS = ("c", "cz", "sz", "rz", "dz", "ż", "l", "j", "h", "q")
_VERB_ENDINGS = {
    "ować": ("uję ujesz uje ujemy ujecie ują uj ujmy ujcie", "ują", "ował", "owal", "owan"),
    "ywać": ("uję ujesz uje ujemy ujecie ują uj ujmy ujcie", "ują", "ywał", "ywal", "ywan"),
    "nąć": ("nę niesz nie niemy niecie ną nij nijmy nijcie nął nąłem nąłeś", "ną", "nęł", "nęl", "nięt"),
    "ać": ("am asz a amy acie ają aj ajmy ajcie", "ają", "ał", "al", "an"),
    "ić": ("ię ę isz i imy icie ią ą ij", "ią", "ił", "il", "ion"),
    "yć": ("ę ysz y ymy ycie ą", "ą", "ył", "yl", "on"),
}
_SHORTEST_BASE = 3

Rules = Iterator[tuple[str, list[str]]]
"""How a base form ends, and how its other forms then do."""


def _joined(stem: str, endings: str) -> list[str]:
    return [stem + ending for ending in endings.split()]


def _nouns() -> Rules:
    for end in (*_SOFTENED, *_SOFT_ENDS):
        i = "i" if end in ("k", "g") else ""
        plural = "i" if end in ("k", "g", "l", "j") else "y"
        locative = _SOFTENED.get(end, end) + "e"
        for stem in (end, "ks") if end == "x" else (end,):
            shared = _joined(stem, f"{plural} om ami ach")
            masculine = [*shared, *_joined(stem, f"a u owi {i}em ów owie")]
            if end not in ("k", "g", "ch"):
                masculine.append(locative)
            yield end, masculine
            yield end + "a", [*shared, *_joined(stem, "ę ą o"), locative, stem]
            yield end + "o", masculine
            # The `e` is silent, and is kept or not: `iPhone'a`, `iPhonie`.
            yield end + "e", masculine
            yield end + plural, _joined(stem, "ów om ami ach")
    for end in ("e", "ay", "ey", "oy"):
        yield end, _joined(end, "a u owi em y e ów om ami ach owie")
    for end in ("io", "ia", "ea", "ua", "oa"):
        yield end, _joined(end[0], "a u owi em i e ę ą o ów om ami ach")
    for soft, before_vowel in zip("ćńśź", ("ci", "ni", "si", "zi"), strict=True):
        yield soft, [before_vowel, *_joined(before_vowel, "a u owi em e ą ów om ami ach")]
    yield "ia", ["i"]
    for fleeting in ("ek", "iek"):
        yield fleeting, _joined("k", "a u owi iem i ów om ami ach owie")
    for fleeting in ("ec", "iec"):
        yield fleeting, _joined("c", "a u owi em y e ów om ami ach")
    for end in ("ka", "ko", "ki"):
        yield end, ["ek"]


def _adjectives() -> Rules:
    for end in ("owy", "ny", "ty", "wy", "ły", "czy"):
        yield end, _joined(end[:-1], "a e ego emu ej ą ym ych ymi i o ie")
    yield "ki", [*_joined("k", "a ie iego iemu iej ą im ich imi o u"), "cy"]
    # Names decline like adjectives: `Messiego`, `Harry'emu`, `Dantem`.
    for end in "iy":
        yield end, _joined(end, "ego emu m")
    yield "e", _joined("e", "go mu m")


def _verbs() -> Rules:
    for end, (present, active, past, past_plural, passive) in _VERB_ENDINGS.items():
        noun = "nięci" if end == "nąć" else passive.replace("on", "en") + "i"
        participle = "y a e ego emu ej ą ym ych ymi"
        yield end, [*present.split(), past, *_joined(past, "em eś a am aś o y yśmy yście by bym aby abym")]
        yield end, [*_joined(past_plural, "i iśmy iście iby"), *_joined(noun, "e a u em")]
        yield end, [f"{active}c", *_joined(f"{active}c", participle), *_joined(passive, f"{participle} i o")]


@cache
def _base_endings() -> dict[str, list[str]]:
    found = defaultdict(list)
    for base, endings in (*_nouns(), *_adjectives(), *_verbs()):
        for ending in endings:
            found[ending].append(base)
    return dict(found)


def guessed_bases(form: str) -> set[str]:
    """What a form in lower case may be an inflection of: `netfliksie` of `netflix`."""
    bases = (form[:at] + base for at in range(1, len(form)) for base in _base_endings().get(form[at:], ()))
    return {base for base in bases if len(base) >= _SHORTEST_BASE and base != form}
