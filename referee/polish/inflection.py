"""Nouns after numbers, and players' names in their cases."""

import re
from typing import Literal

from referee.polish.morphology import Reading, forms, readings

Case = Literal["nom", "gen", "dat", "acc", "inst", "loc", "voc"]
_CASES: tuple[Case, ...] = ("nom", "gen", "dat", "acc", "inst", "loc", "voc")
# How a hard stem ends before the -e of the locative: Kuba, Kubie; Robert, Robercie.
_BEFORE_E = {
    "st": "ści", "zd": "ździ", "sł": "śl", "ch": "sz", "t": "ci", "d": "dzi", "r": "rz", "ł": "l", "k": "c",
    "g": "dz", **{consonant: f"{consonant}i" for consonant in "bpfwmnsz"},
}  # fmt: skip
_HARDENED = ("cz", "sz", "rz", "dz", "ż", "c")
_SOFT = {"ś": "si", "ć": "ci", "ń": "ni", "ź": "zi"}
_WOMEN_ON_A_CONSONANT = frozenset({"nicol", "nikol", "karen", "ines", "miriam", "ingrid", "carmen", "megan"})


def _inflect(noun: Reading, number: str, case: Case) -> str | None:
    fitting = [
        form
        for form in forms(noun.lexeme)
        if form.part == "subst"
        and form.has(number, case)
        and form.tag.split(":")[3] == noun.tag.split(":")[3]
    ]
    # `hom.` marks the usual one of two genitive plurals: `lekcji`, not `lekcyj`.
    best = min(fitting, key=lambda form: (form.is_obscure, form.labels not in ("", "hom.")), default=None)
    return best.form if best else None


def _nominatives(word: str) -> list[Reading]:
    return [r for r in readings(word) if r.part == "subst" and r.has("sg", "nom") and not r.is_surname]


def counted(n: int, noun: str, case: Literal["nom", "acc", "gen"] = "nom") -> str:
    """`1 punkt`, `2 punkty`, `5 punktów`; with `acc`, `1 sekundę`; with `gen`, `2 punktów`."""
    nouns = [r for r in _nominatives(noun) if r.lemma == noun]
    if not nouns:
        return f"{n} {noun}"
    reading = min(nouns, key=lambda r: (r.is_obscure, not r.has("m3"), r.labels != ""))
    few = abs(n) % 10 in (2, 3, 4) and abs(n) % 100 not in (12, 13, 14)
    one = abs(n) == 1
    form = _inflect(reading, "sg" if one else "pl", case if one or few else "gen")
    return f"{n} {form or noun}"


def _before_e(stem: str) -> str | None:
    if stem.endswith(_HARDENED):
        return None
    return next((stem[: -len(end)] + soft for end, soft in _BEFORE_E.items() if stem.endswith(end)), None)


def _like_a_woman(name: str) -> tuple[str, ...]:
    stem = name[:-1]
    if stem.endswith("i"):
        gen = stem if re.search("[cnsz]i$", stem) else f"{stem}i"
    elif re.search("[aeiouy]j$", stem):
        gen = f"{stem[:-1]}i"
    else:
        gen = stem + ("i" if stem.endswith(("k", "g", "l", "j")) else "y")
    dat = f"{soft}e" if (soft := _before_e(stem)) else gen
    voc = stem + ("u" if re.search("[cnsz]i$", stem) else "o")
    return name, gen, dat, f"{stem}ę", f"{stem}ą", dat, voc


def _like_a_man(name: str) -> tuple[str, ...]:
    stem = re.sub("(?<=[aeiouyąęó])([^aeiouyąęó]+)ek$", r"\1k", name.removesuffix("o"))
    stem = re.sub("(?<=..)[cnsz]iek$", lambda m: "ćńśź"["cnsz".index(m[0][0])] + "k", stem)
    stem = stem[:-1] + _SOFT.get(stem[-1], stem[-1])
    soft = None if stem.endswith(("k", "g", "h")) else _before_e(stem)
    loc = f"{soft}e" if soft else f"{stem}u"
    inst = stem + ("iem" if stem.endswith(("k", "g")) else "em")
    return name, f"{stem}a", f"{stem}owi", f"{stem}a", inst, loc, loc


def _guessed(name: str) -> tuple[str, ...]:
    if name.endswith("a"):
        return _like_a_woman(name)
    if re.search("([^aeiouyąęó]|[^aeouy]o)$", name) and name.lower() not in _WOMEN_ON_A_CONSONANT:
        return _like_a_man(name)
    return (name,) * len(_CASES)


def _declined(name: str) -> tuple[str, ...]:
    """One word of a name in the seven cases."""
    if len(name) < 3 or not name.isalpha() or not re.search("[aeiouyąęó]", name.lower()):
        return (name,) * len(_CASES)
    if name.isupper():
        return tuple(form.upper() for form in _declined(name.capitalize()))
    nouns = _nominatives(name)
    first_names = [r for r in nouns if "imię" in r.kinds]
    adjective = next((r for r in readings(name) if r.part == "adj" and r.has("sg", "nom", "pos")), None)
    living = [r for r in nouns if not r.is_name and not r.is_obscure and not r.has("m3")]
    found: list[str | None]
    if first_names or (living and not adjective):
        noun = min(first_names or living, key=lambda r: (r.has("gen"), not r.has("m1")))
        found = [_inflect(noun, "sg", case) for case in _CASES]
    elif adjective and not re.search("..(mił|sław)a$", name):
        gender = {"a": "f", "e": "n"}.get(name[-1], "m1")
        table = [form for form in forms(adjective.lexeme) if form.has("adj", "sg", gender, "pos")]
        found = [next((form.form for form in table if form.has(case)), None) for case in _CASES]
    else:
        return _guessed(name)
    return tuple(name[0] + form[1:] if form else name for form in found)


def _in_every_case(name: str) -> list[str]:
    # Nothing declines after a preposition: "babci Zosi z Grudziądza".
    head, *tail = re.split(r" (?=(?:z|ze|od|spod|zza) )", name, maxsplit=1)
    words = [*map(_declined, head.split()), *((rest,) * len(_CASES) for rest in tail)]
    return [" ".join(cases) for cases in zip(*words, strict=True)] or [name] * len(_CASES)


def genitive(name: str) -> str:
    """`Ani`, `Bartka`, `Kuby`, `babci Zosi`; the name itself when it does not decline."""
    return _in_every_case(name)[1]


def instrumental(name: str) -> str:
    return _in_every_case(name)[4]


def name_forms(name: str) -> tuple[str, ...]:
    """The different forms of a name in the singular, the name itself first."""
    # A rare name is often declined like any other, whatever the dictionary says: Sewra and Sewera.
    regular = _guessed(name) if name.isalpha() and name.istitle() and len(name) > 2 else ()
    doubled = [f"{name[:-1]}i"] if name.endswith("nia") and len(name) > 5 else []
    return tuple(dict.fromkeys([name, *_in_every_case(name), *regular, *doubled]))
