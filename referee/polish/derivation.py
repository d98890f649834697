"""Takes a word apart: prefixes, a stem with its alternations, suffixes, and the halves of a compound.

It finds what a word could come from. Whether it does is a matter of meaning, so every split has a cost:
low for a long stem with living affixes, high for a split that is often an accident (`bar-an`).
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from referee.polish.vocabulary import zipf


def _costs(*groups: tuple[float, str]) -> dict[str, float]:
    return {affix: cost for cost, affixes in groups for affix in affixes.split()}


_PREFIXES = _costs(
    (0.6, "nie współ między przeciw ponad samo wszech wielo kilku pół ćwierć dwu trzy trój czworo"),
    (0.6, "super anty mikro mini makro mega hiper ultra pseudo wice eks arcy multi neo post kontr kontra"),
    (0.6, "cyber euro elektro foto auto bio eko"),
    (1.0, "astro audio etno hetero homo kosmo krypto mili mono nano poli psycho radio sado wewnątrz"),
    (1.0, "bez do na nad nade ob obe od ode po pod pode prze przed przy roz roze wy za ze we"),
    (1.0, "śród poza niedo"),
    (1.5, "o u w s ś z wz ws wes pra re de dez tele inter sub trans hydro termo geo neuro aero wideo"),
    (2.2, "a in im ir dys pro pre ko są su pa ku"),
)
# Without endings, and with a soft last consonant written hard: `-ość` is `ośc`.
_SUFFIXES = _costs(
    (0.1, "eczk eczek uszk uszek ątk isk ysk uteńk usieńk"),
    (0.5, "ośc ow yw iw owsk owat ówk yczn iczn acj acyjn ując ąc"),
    (0.5, "ik yk iczk yczk iczek yczek niczk utk eńk uśk un us uńc"),
    (0.8, "k ek onk n sk ck nik nic nicz nictw stw ctw arz ark arsk arstw arn own owc owiec"),
    (0.8, "aln ator liw acz ciel iciel yciel anin ank ańsk iz yz ając olog ologiczn"),
    (0.8, "izm yzm ist yst ast at aszek aszk uch ul ulek ulk ic yc ak"),
    (1.2, "an en on ec c in yn aw unek unk izn yzn idł ydł adł ał ł t ant er ysz ę"),
    (1.2, "ijn yjn j ij yj eln iln yln ońk czyk czyn ońsk eńsk ińsk yńsk ijsk yjsk ejsk ewsk ew"),
    (1.8, "ot b och ol or ent enc encj ancj aż ur ad ęt ęc aj ar yt it al el ut ach icz owicz"),
    (1.8, "ac ycj icj cj ywn ion jon yfik ifik ment ess is ys erj esk oid onom w dł l iel yl"),
)
_PLACES = ("na", "nad", "pod", "za", "przed", "przy", "między", "śród")
_PLACED = ("ek", "nik", "ny", "owy")
_PLACED_SAVING = 1.0
_ENDING = re.compile(r"(?:ować|i?eć|nąć|i?ać|[iy]ć|i?um|i?[aeo]|[yi]|ć)$")
_TWICE_SMALL = re.compile(r"(?:e|(?<=[aiy]))cze?k$")
_SHORT_VERB = re.compile(r"[^aąeęioóuy]*i?[aąeiuy]ć")
_SOFT = ("i", "ć", "ś", "ź")
_HARD = dict(zip("ćńśź", "cnsz", strict=True))
# A derived word's stem may end in the left-hand consonants where its base has the right-hand ones.
_CONSONANTS = {
    "szcz": ("st", "sk"), "śc": ("st",), "żdż": ("zd", "zg"), "źdz": ("zd",), "śl": ("sł",),
    "śn": ("sn",), "źn": ("zn",), "cz": ("k", "c"), "sz": ("ch", "s"), "rz": ("r",), "dz": ("d", "g"),
    "ż": ("g", "z", "dz"), "c": ("t", "k"), "l": ("ł",), "ł": ("l",), "s": ("ch",), "t": ("c",), "d": ("dz",),
    "r": ("rz",), "yj": ("j",), "ij": ("j",), "z": ("ż",),
}  # fmt: skip
# These change only where an `i` softens them: `kociak` is of `kot` and `mnisi` of `mnich`, but `kocyk` is
# of `koc` and `masarz` is not of `machać`.
_SOFTENED = {"c": "t", "dz": "d", "s": "ch"}
_VOWELS = {
    "o": ("ó",), "ó": ("o",), "ą": ("ę",), "ę": ("ą",), "ie": ("ia", "io", ""), "ia": ("ie",), "io": ("ie",),
    "e": ("",),
}  # fmt: skip
# Imperfective verbs change the root's vowel further: `zarabiać`, `zamykać`, `wycinać`.
_VERB_VOWELS = {"a": ("o", "ó"), "y": ("",), "i": ("",)}
_LAST_VOWEL = re.compile(r"(i?[aąeęoóuy]|i)([^aąeęioóuy]+)$")
_SHORTNESS = {2: 2.6, 3: 1.3, 4: 0.6, 5: 0.2}
# The cost up to which a suffix makes new words freely.
_LIVING = 0.5
_RARE_ZIPF = 2.5
_RARE_COST = 0.3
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
    return stem[:-1] + _HARD[stem[-1]] if stem[-1:] in _HARD else stem


def is_short_verb(lemma: str) -> bool:
    """Of one syllable, like `bić`."""
    return bool(_SHORT_VERB.fullmatch(lemma))


def stem_of(lemma: str, *, is_verb: bool) -> str:
    """A base form without its ending: `wod`, `pis`, `bi`."""
    if is_verb and is_short_verb(lemma):
        return lemma[:-1]
    ending = None if lemma.endswith("ć") and not is_verb else _ENDING.search(lemma, max(0, len(lemma) - 4))
    stem = lemma[: ending.start()] if ending else lemma
    return _hardened(stem if len(stem) > 1 else lemma)


def looks_like_verb(lemma: str) -> bool:
    return lemma.endswith(("ać", "ąć", "eć", "ić", "uć", "yć"))


def _alternations(stem: str, *, is_verb: bool = False, is_soft: bool = False) -> Iterator[tuple[str, float]]:
    endings = [(stem, 0.3 * (is_soft and stem.endswith("c")))]
    for end, others in _CONSONANTS.items():
        for other in others if stem.endswith(end) else ():
            cost = 0.3 if _SOFTENED.get(end) != other else 0.2 if is_soft else 1.2
            endings.append((_hardened(stem[: -len(end)] + other), cost))
    for variant, cost in endings:
        yield variant, cost
        if match := _LAST_VOWEL.search(variant):
            vowel, start = match[1], variant[: match.start()]
            others = _VOWELS.get(vowel, ()) + (_VERB_VOWELS.get(vowel, ()) if is_verb else ())
            yield from ((start + other + match[2], cost + 0.4) for other in others)
            if is_verb and vowel == "ia":
                yield f"{start}io{match[2]}", cost + 0.5


def is_heard_in(stem: str, word: str) -> bool:
    """Whether the word has the stem, with one sound changed at most: `śnieg` in `śnieżka`."""
    parts = (word[at : at + len(stem) + more] for at in range(len(word)) for more in (-1, 0, 1, 2))
    return stem in word or any(
        variant == _hardened(stem) and cost < 0.5
        for part in parts
        if part[:1] == stem[0]
        for variant, cost in _alternations(_hardened(part), is_soft=part.endswith(_SOFT))
    )


@lru_cache(maxsize=4096)
def cores(stem: str, depth: int = 3) -> dict[str, float]:
    """What is left of a stem without its suffixes, in every way, with the cost of each."""
    found = {stem: 0.0}
    # A diminutive of a word in `k`: `szyneczka` is a small `szynka`, and `staniczek` a small `stanik`.
    if (smaller := _TWICE_SMALL.sub("k", stem)) != stem:
        found[smaller] = 0.05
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
        self._by_stem: defaultdict[str, tuple[str, ...]] = defaultdict(tuple)
        for lemma in sorted(self._lemmas):
            stem = stem_of(lemma, is_verb=looks_like_verb(lemma))
            self._by_stem[stem] += (lemma,)
            # An `e` that drops out before an ending: `cukier` and `cukru`, `pies` and `psa`.
            if lemma.endswith(("ek", "ec", "eń", "eł", "er", "en", "ew", "eb", "el", "ies")):
                self._by_stem[stem[:-2].removesuffix("i") + stem[-1]] += (lemma,)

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

    @staticmethod
    def _rarity(base: str) -> float:
        """Words are mostly made from common ones."""
        return _RARE_COST * (zipf(base) < _RARE_ZIPF)

    def _simple(self, lemma: str, is_verb: bool) -> Iterator[tuple[float, tuple[str, ...]]]:
        for rest, prefixes in unprefixed(lemma):
            if rest != lemma and rest in self._lemmas:
                # Nearly any verb takes any prefix, so this beats a look-alike: `pod-jeść` and `podjechać`.
                yield prefixes / 3 if is_verb else prefixes + _SHORTNESS.get(len(rest) - 1, 0), (rest,)
            for core, suffixes in cores(stem_of(rest, is_verb=is_verb)).items():
                # One pattern, not two affixes, names a thing by its place: `zapiętek`, `naplecznik`.
                is_placed = lemma.removesuffix(rest) in _PLACES and rest[len(core) :] in _PLACED
                affixes = prefixes + suffixes - _PLACED_SAVING * is_placed
                is_soft = rest[len(core) - 1 :].startswith(_SOFT) or rest[len(core) :].startswith("i")
                for stem, changes in _alternations(core, is_verb=is_verb, is_soft=is_soft):
                    # A short stem is often an accident, but hardly under a living suffix: `bucisko`.
                    is_plain = not prefixes and 0 < suffixes <= _LIVING
                    cost = affixes + changes + _SHORTNESS.get(len(stem), 0) / (1 + is_plain)
                    for base in self._by_stem.get(stem, ()) if len(stem) > 1 else ():
                        # Two nouns that differ only by their endings are seldom related: `bar`, `baro`.
                        is_bare = not (suffixes or is_verb or looks_like_verb(base) or base[-1] in "yi")
                        yield cost + 0.2 + 0.8 * is_bare + self._rarity(base), (base,)

    def _compounds(self, lemma: str, is_verb: bool) -> Iterator[tuple[float, tuple[str, ...]]]:
        for at in range(3, len(lemma) - 3):
            # `sportowiec` is no `sport` and `wiec`, nor `polifonia` any `pole`.
            if (
                lemma[at] not in "ou-"
                or lemma[: at + 1] in _PREFIXES
                or lemma[at:].rstrip("aiy") in _SUFFIXES
            ):
                continue
            heads = [
                (cost + _SHORTNESS.get(len(stem), 0) / 2 + self._rarity(base), base)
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
