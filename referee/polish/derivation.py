"""Takes a word apart: prefixes, a stem with its alternations, suffixes, and the halves of a compound.

It finds what a word could come from. Whether it does is a matter of meaning, so every split has a cost:
low for a long stem with living affixes, high for a split that is often an accident (`bar-an`).
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache


def _costs(*groups: tuple[float, str]) -> dict[str, float]:
    return {affix: cost for cost, affixes in groups for affix in affixes.split()}


_PREFIXES = _costs(
    (0.6, "nie współ między przeciw ponad samo wszech wielo kilku pół ćwierć dwu trzy trój czworo"),
    (0.6, "super anty mikro mini makro mega hiper ultra pseudo wice eks arcy multi neo post kontr kontra"),
    (0.6, "cyber euro elektro foto auto bio eko"),
    (1.0, "bez do na nad nade ob obe od ode po pod pode prze przed przy roz roze wy za ze we"),
    (1.0, "śród poza niedo"),
    (1.5, "o u w s ś z wz ws wes pra re de dez tele inter sub trans hydro termo geo neuro aero wideo"),
    (2.2, "a in im ir dys pro pre ko są su pa ku"),
)
# Without endings, and with a soft last consonant written hard: `-ość` is `ośc`.
_SUFFIXES = _costs(
    (0.5, "ośc ow yw iw eczk eczek iczk yczk owsk owat ówk yczn iczn acj acyjn ując ąc"),
    (0.8, "k ek n sk ck ik yk nik nic nicz nictw stw ctw arz ark arsk arstw arn own owc owiec"),
    (0.8, "aln ator liw isk ysk acz ciel iciel yciel anin ank ańsk iz yz ając olog ologiczn"),
    (0.8, "izm yzm ist yst utk uteńk eńk uśk usieńk uszk uszek ątk"),
    (1.2, "an en on ec c ak in yn aw ast us un unek unk izn yzn idł ydł adł ał ł t ic yc ant er ysz"),
    (1.2, "ijn yjn j ij yj eln iln yln ońk aszek aszk czyk czyn ońsk eńsk ińsk yńsk ijsk yjsk ejsk ewsk ew"),
    (1.8, "at ot b ul uch och ol or ent enc encj ancj aż ur ad ę ęt ęc aj ar yt it al el ut ach icz owicz"),
    (1.8, "ac ycj icj cj ywn ion jon yfik ifik ment ess is ys erj esk oid onom w dł l iel yl"),
)
_ENDING = re.compile(r"(?:ować|i?eć|nąć|i?ać|[iy]ć|i?um|i?[aeo]|[yi]|ć)$")
_SHORT_VERB = re.compile(r"[^aąeęioóuy]*i?[aąeiuy]ć")
_HARD = str.maketrans("ćńśź", "cnsz")
# A derived word's stem may end in the left-hand consonants where its base has the right-hand ones.
_CONSONANTS = {
    "szcz": ("st", "sk"), "śc": ("st",), "żdż": ("zd", "zg"), "źdz": ("zd",), "śl": ("sł",),
    "śn": ("sn",), "źn": ("zn",), "cz": ("k", "c"), "sz": ("ch", "s"), "rz": ("r",), "dz": ("d", "g"),
    "ż": ("g", "z", "dz"), "c": ("t", "k"), "l": ("ł",), "ł": ("l",), "s": ("ch",), "t": ("c",), "d": ("dz",),
    "r": ("rz",), "yj": ("j",), "ij": ("j",), "z": ("ż",),
}  # fmt: skip
_VOWELS = {
    "o": ("ó",), "ó": ("o",), "ą": ("ę",), "ę": ("ą",), "ie": ("ia", "io", ""), "ia": ("ie",), "io": ("ie",),
    "e": ("",),
}  # fmt: skip
# Imperfective verbs change the root's vowel further: `zarabiać`, `zamykać`, `wycinać`.
_VERB_VOWELS = {"a": ("o", "ó"), "y": ("",), "i": ("",)}
_LAST_VOWEL = re.compile(r"(i?[aąeęoóuy]|i)([^aąeęioóuy]+)$")
_SHORTNESS = {2: 2.6, 3: 1.3, 4: 0.6, 5: 0.2}
_MOST_COST = 5.0
# With no linking vowel such a split may be chance, so it costs enough to be a doubt.
_COMMAND_COST = 2.0


@dataclass(frozen=True, order=True)
class Split:
    cost: float
    bases: tuple[str, ...]
    """The word that this one would come from; two words for a compound."""


def _hardened(stem: str) -> str:
    stem = stem.removesuffix("i") if len(stem) > 3 else stem
    return stem[:-1] + stem[-1:].translate(_HARD)


def stem_of(lemma: str, *, is_verb: bool) -> str:
    """A base form without its ending: `wod`, `pis`, `bi`."""
    if is_verb and _SHORT_VERB.fullmatch(lemma):
        return lemma[:-1]
    stem = lemma if lemma.endswith("ć") and not is_verb else _ENDING.sub("", lemma)
    return _hardened(stem if len(stem) > 1 else lemma)


def looks_like_verb(lemma: str) -> bool:
    return bool(re.search("[aąeiuy]ć$", lemma))


def _alternations(stem: str, *, is_verb: bool = False) -> Iterator[tuple[str, float]]:
    endings = [(stem, 0.0)]
    for end, others in _CONSONANTS.items():
        if stem.endswith(end):
            endings += [(_hardened(stem[: -len(end)] + other), 0.4) for other in others]
    for variant, cost in endings:
        yield variant, cost
        if match := _LAST_VOWEL.search(variant):
            vowel, start = match[1], variant[: match.start()]
            others = _VOWELS.get(vowel, ()) + (_VERB_VOWELS.get(vowel, ()) if is_verb else ())
            yield from ((start + other + match[2], cost + 0.5) for other in others)
            if is_verb and vowel == "ia":
                yield f"{start}io{match[2]}", cost + 0.5


def is_heard_in(stem: str, word: str) -> bool:
    """Whether the word has the stem, with one sound changed at most: `śnieg` in `śnieżka`."""
    parts = (word[at : at + len(stem) + more] for at in range(len(word)) for more in (-1, 0, 1, 2))
    return stem in word or any(
        variant == _hardened(stem) and cost <= 0.5
        for part in parts
        if part[:1] == stem[0]
        for variant, cost in _alternations(_hardened(part))
    )


@lru_cache(maxsize=4096)
def cores(stem: str, depth: int = 3) -> dict[str, float]:
    """What is left of a stem without its suffixes, in every way, with the cost of each."""
    found = {stem: 0.0}
    # A diminutive of a diminutive: `kanapeczka` is a small `kanapka`.
    if stem.endswith(("eczk", "eczek")):
        found[f"{stem[: stem.rindex('ecz')]}k"] = 0.4
    for length in range(1, min(7, len(stem) - 1) if depth else 0):
        if (cost := _SUFFIXES.get(stem[-length:])) is not None:
            for core, more in cores(_hardened(stem[:-length]), depth - 1).items():
                found[core] = min(cost + more, found.get(core, _MOST_COST))
    return found


def unprefixed(word: str, depth: int = 2) -> Iterator[tuple[str, float]]:
    yield word, 0.0
    for length in range(1, min(8, len(word) - 1) if depth else 0):
        if (cost := _PREFIXES.get(word[:length])) is not None:
            yield from ((rest, cost + more) for rest, more in unprefixed(word[length:], depth - 1))


class Bases:
    """Words that others may come from, found by their stems."""

    def __init__(self, lemmas: Iterable[str]) -> None:
        self._lemmas = set(lemmas)
        self._by_stem: defaultdict[str, list[str]] = defaultdict(list)
        for lemma in sorted(self._lemmas):
            stem = stem_of(lemma, is_verb=looks_like_verb(lemma))
            self._by_stem[stem].append(lemma)
            if lemma.endswith(("ek", "ec", "eń", "eł", "er", "en", "ew", "eb", "el")):
                self._by_stem[_hardened(stem[:-2]) + stem[-1]].append(lemma)

    def splits(self, lemma: str, *, is_verb: bool) -> list[Split]:
        """Every way in which the word could come from the known ones, cheapest first."""
        found: dict[tuple[str, ...], float] = {}
        for cost, bases in (
            *self._simple(lemma, is_verb),
            *self._compounds(lemma, is_verb),
            *self._commands(lemma),
        ):
            if lemma not in bases and cost < found.get(bases, _MOST_COST):
                found[bases] = cost
        return sorted(Split(round(cost, 2), bases) for bases, cost in found.items())

    def _simple(self, lemma: str, is_verb: bool) -> Iterator[tuple[float, tuple[str, ...]]]:
        for rest, prefixes in unprefixed(lemma):
            if rest != lemma and rest in self._lemmas:
                yield (
                    prefixes + (-0.3 if is_verb and len(rest) > 3 else _SHORTNESS.get(len(rest) - 1, 0)),
                    (rest,),
                )
            for core, suffixes in cores(stem_of(rest, is_verb=is_verb)).items():
                for stem, changes in _alternations(core, is_verb=is_verb):
                    cost = prefixes + suffixes + changes + _SHORTNESS.get(len(stem), 0)
                    for base in self._by_stem.get(stem, ()) if len(stem) > 1 else ():
                        # Two nouns that differ only by their endings are seldom related: `bar`, `baro`.
                        is_bare = not (suffixes or is_verb or looks_like_verb(base) or base[-1] in "yi")
                        yield cost + 0.2 + 0.8 * is_bare, (base,)

    def _compounds(self, lemma: str, is_verb: bool) -> Iterator[tuple[float, tuple[str, ...]]]:
        for at in range(3, len(lemma) - 3):
            if lemma[at] not in "ou-":
                continue
            heads = [
                (cost + _SHORTNESS.get(len(stem), 0) / 2, base)
                for stem, cost in _alternations(_hardened(lemma[:at].removesuffix("o" * (lemma[at] == "-"))))
                for base in self._by_stem.get(stem, ())
            ]
            if heads:
                cost, head = min(heads, key=lambda found: (found[0], looks_like_verb(found[1])))
                tail = lemma[at + 1 :]
                tails = [(0.0, (tail,))] if tail in self._lemmas else self._simple(tail, is_verb)
                yield from ((1.0 + cost + more, (head, *bases)) for more, bases in tails)

    def _commands(self, lemma: str) -> Iterator[tuple[float, tuple[str, ...]]]:
        """Compounds of a verb and its object, with no vowel to link them: `moczy-morda`, `łami-strajk`."""
        for at in range(4, len(lemma) - 3):
            head, tail = lemma[:at], lemma[at:]
            if head.endswith(("i", "y", "aj")) and tail in self._lemmas and not looks_like_verb(tail):
                for verb in (f"{head.removesuffix('j')}ć", f"{head[:-1]}ać"):
                    if verb in self._lemmas:
                        yield _COMMAND_COST, (verb, tail)
