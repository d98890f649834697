"""Whether two words share a word-formation stem, as a present-day speaker feels it.

The table of families decides for the words that it lists. A rarer word is taken apart, and joins the
family of the listed word that it most plainly comes from.
"""

from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache, lru_cache

from referee.polish.derivation import Bases, cores, is_heard_in, looks_like_verb, stem_of, unprefixed
from referee.polish.families import Branch, branches
from referee.polish.lexemes import lemmas
from referee.polish.morphology import readings

# The costs of a split up to which it is a foul, and a doubt.
_SURE_COST = 1.6
_DOUBTFUL_COST = 2.8
_NEARLY_AS_GOOD = 0.6
_LONG_STEM = 5
# Forms built on another stem than their base form's: how they start, and the word whose stem they have.
_OTHER_STEMS = {
    "człowiek": (("lud",), "ludzie"), "rok": (("lat",), "lato"), "dobry": (("lep", "najlep"), "polepszyć"),
    "dobrze": (("lep", "najlep"), "polepszyć"), "zły": (("gor", "najgor"), "gorszy"),
    "źle": (("gor", "najgor"), "gorszy"), "duży": (("więk", "najwięk"), "większy"),
    "wielki": (("więk", "najwięk"), "większy"), "mały": (("mnie", "najmnie"), "mniej"),
}  # fmt: skip


@dataclass(frozen=True)
class SharedStem:
    stem: str
    """Such as `wod`; empty when none is heard in both words, as in `przyjść` and `wejście`."""
    sure: bool


@dataclass(frozen=True)
class _Link:
    words: tuple[str, ...]
    """The words whose stems might name it."""
    sure: bool


@cache
def _bases() -> Bases:
    return Bases(branches())


def _is_verb(lemma: str) -> bool:
    known = [r for r in readings(lemma) if r.lemma == lemma]
    return any(r.part == "inf" for r in known) if known else looks_like_verb(lemma)


def _is_name(lemma: str) -> bool:
    own = [r for r in readings(lemma.capitalize()) if r.lemma.lower() == lemma]
    return bool(own) and all(r.is_name for r in own)


def _origins(lemma: str, bases: Bases) -> dict[str, bool]:
    """The words that an unlisted one may come from, and whether each is certain."""
    # A name's likeness to a word is mostly chance or history: Barbados, Kotlin, Lena.
    if _is_name(lemma):
        return {}
    splits = bases.splits(lemma, is_verb=_is_verb(lemma))
    found: dict[str, bool] = {}
    for split in splits:
        if split.cost <= min(_DOUBTFUL_COST, splits[0].cost + _NEARLY_AS_GOOD):
            for base in split.bases:
                found.setdefault(base, split.cost == splits[0].cost <= _SURE_COST)
    return found


@lru_cache(maxsize=1024)
def _kin(lemma: str) -> list[tuple[Branch, bool]]:
    if lemma in branches():
        return [(branch, True) for branch in branches()[lemma]]
    found = _origins(lemma, _bases())
    for part in lemma.split("-") if "-" in lemma else ():
        found |= {base: True for base in lemmas(part).likely if base in branches()}
    return [(branch, sure) for base, sure in found.items() for branch in branches()[base]]


def _look_alike(a: str, b: str) -> bool:
    return SequenceMatcher(None, a, b).find_longest_match().size > 3


def _by_table(a: str, b: str) -> _Link | None:
    found = []
    for first, first_is_sure in _kin(a):
        for second, second_is_sure in _kin(b):
            if first is second:
                found.append(_Link(first.words, sure=first_is_sure and second_is_sure))
            # Two branches that have each drifted away are strangers, unless they still look alike.
            elif first.family == second.family and (first.is_main or second.is_main or _look_alike(a, b)):
                found.append(_Link(first.words + second.words, sure=False))
    return max(found, key=lambda shared: shared.sure, default=None)


def _long_cores(lemma: str) -> dict[str, float]:
    found: dict[str, float] = {}
    for rest, prefixes in unprefixed(lemma):
        for core, suffixes in cores(stem_of(rest, is_verb=_is_verb(lemma))).items():
            if len(core) >= _LONG_STEM:
                cost = prefixes + suffixes
                found[core] = min(cost, found.get(core, cost))
    return found


def _by_shape(a: str, b: str) -> _Link | None:
    """For a family that the table lacks: one word comes from the other, or both from one long stem."""
    for word, base in ((a, b), (b, a)):
        if word not in branches() and base not in branches() and (found := _origins(word, Bases([base]))):
            return _Link((base,), sure=found[base])
    first, second = _long_cores(a), _long_cores(b)
    shared = [(first[core] + second[core], core) for core in first.keys() & second.keys()]
    cost, core = min(shared, default=(_DOUBTFUL_COST + 1, ""))
    if cost > _DOUBTFUL_COST:
        return None
    return _Link((core,), cost <= _SURE_COST and not (_is_name(a) and _is_name(b)))


def _between(a: str, b: str) -> _Link | None:
    if a == b:
        return _Link((a,), sure=True)
    listed = _by_table(a, b)
    if (listed and listed.sure) or (a in branches() and b in branches()):
        return listed
    shaped = _by_shape(a, b)
    return shaped if shaped and (shaped.sure or not listed) else listed


def _stem_giver(form: str, lemma: str) -> str:
    starts, other = _OTHER_STEMS.get(lemma, ((), lemma))
    return other if form.lower().startswith(starts) else lemma


def _spoken_stem(lemma: str) -> str:
    # A word with no ending is its own stem, soft last consonant and all; so are `rozum` and `radio`.
    if len(lemma) <= 5 and lemma.endswith(("um", "io")):
        return lemma
    return lemma[: len(stem_of(lemma, is_verb=looks_like_verb(lemma)))]


def _audible_stem(kin: tuple[str, ...], a: str, b: str) -> str:
    """The shortest of the relatives' stems that a listener finds in both forms."""
    heard = [
        stem
        for stem in set(map(_spoken_stem, kin))
        # One that ends in a vowel sounds like a stray syllable (`wia`), unless it is a word (`gra`).
        if len(stem) > 2 and (stem[-1] not in "aąeęioóuy" or stem in kin)
        if (stem in a and is_heard_in(stem, b)) or (stem in b and is_heard_in(stem, a))
    ]
    return min(heard, key=lambda stem: (not (stem in a and stem in b), len(stem), stem), default="")


def shared_stem(a: str, b: str) -> SharedStem | None:
    """The stem that two single words share, in whatever forms they come."""
    first, second = lemmas(a), lemmas(b)
    found = []
    for one in sorted(first.possible):
        for other in sorted(second.possible):
            is_likely = one in first.likely and other in second.likely
            shared = _between(_stem_giver(a, one), _stem_giver(b, other))
            if shared and (is_likely or shared.sure):
                stem = _audible_stem(shared.words, a.lower(), b.lower())
                found.append(SharedStem(stem, shared.sure and is_likely))
    return max(found, key=lambda shared: shared.sure, default=None)


def relatives(word: str) -> list[str]:
    """The listed words that surely share this one's stem."""
    kin = (branch for lemma in sorted(lemmas(word).likely) for branch, sure in _kin(lemma) if sure)
    return [relative for branch in kin for relative in branch.words]
