"""Whether two words share a word-formation stem, as a present-day speaker feels it.

The table of families decides for the words that it lists. A rarer word is taken apart, and joins the
family of the listed word that it most plainly comes from.
"""

from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache, lru_cache

from referee.polish.derivation import (
    Bases,
    cores,
    is_heard_in,
    is_short_verb,
    looks_like_verb,
    stem_of,
    unprefixed,
)
from referee.polish.families import Branch, branches
from referee.polish.lexemes import lemmas
from referee.polish.morphology import readings
from referee.polish.vocabulary import is_new_name, loanwords

# The costs of a split up to which it is a foul, and a doubt.
_SURE_COST = 1.6
_DOUBTFUL_COST = 2.8
_NEARLY_AS_GOOD = 0.6
_LONG_STEM = 5
_VERB_FORMS = ("ger", "ppas", "pact", "praet")
_DERIVED_PARTS = ("subst", "adj", "adv", "inf")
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
    return all(r.is_name for r in own) if own else is_new_name(lemma)


def _verbs_of(lemma: str) -> list[str]:
    """The grammar knows the verb of a verbal noun or a participle: `wyspany` is not of `wyspa`."""
    is_derived = lemma.endswith(("ie", "y"))
    return sorted({r.lemma for r in readings(lemma) if r.part in _VERB_FORMS and is_derived})


def _is_derivable(lemma: str) -> bool:
    """A name, a loanword or a particle is like a word mostly by chance: Kotlin, `latte`, `jeśli`."""
    own = [r for r in readings(lemma) if r.lemma == lemma]
    if not own and lemma in loanwords():
        return False
    return not _is_name(lemma) and (not own or any(r.part in _DERIVED_PARTS for r in own))


def _origins(lemma: str, bases: Bases) -> dict[str, bool]:
    """The words that an unlisted one may come from, and whether each is certain."""
    if not _is_derivable(lemma):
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
    if verbs := _verbs_of(lemma):
        return [kin for verb in verbs for kin in _kin(verb)]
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
                main, other = (first, second) if first.is_main else (second, first)
                found.append(_Link(main.words + other.words, sure=False))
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
    # A verbal noun or a participle has the kin of its verb.
    one, other = (word if word in branches() else next(iter(_verbs_of(word)), word) for word in (a, b))
    shaped = _by_shape(a, b) if (one, other) == (a, b) else _between(one, other)
    return shaped if shaped and (shaped.sure or not listed) else listed


def _stem_giver(form: str, lemma: str) -> str:
    starts, other = _OTHER_STEMS.get(lemma, ((), lemma))
    return other if form.lower().startswith(starts) else lemma


def _spoken_stem(lemma: str) -> str:
    # A word with no ending is its own stem, soft last consonant and all; so are `rozum` and `radio`.
    if len(lemma) <= 5 and lemma.endswith(("um", "io")):
        return lemma
    # The vowel of `bić` is part of its stem in `zabić` too.
    if any(is_short_verb(rest) and rest in branches() for rest, _ in unprefixed(lemma)):
        return lemma[:-1]
    return lemma[: len(stem_of(lemma, is_verb=looks_like_verb(lemma)))]


def _misleads(stem: str, kin: tuple[str, ...]) -> bool:
    """Whether it sounds like a stray syllable (`wia`) or like another word (`ser` of `seria`)."""
    if stem in kin:
        return False
    # Cut from its `i`, a soft `c` turns hard: `koc` of `kociak`, `gośc` of `gościć`.
    is_cut = stem.endswith("c") and any(word.startswith(f"{stem}i") for word in kin)
    return is_cut or stem[-1] in "aąeęioóuy" or stem in branches()


def _is_variant(stem: str, leader: str) -> bool:
    """`chód` can stand for `chodz`, but not `leśn`, with its suffix, for `las`."""
    has_suffix = any(len(core) > 2 and 0 < cost < 1 for core, cost in cores(stem).items())
    return len(stem) <= len(leader) + 2 and not has_suffix


def _audible_stem(kin: tuple[str, ...], a: str, b: str) -> str:
    """The stem of the family's first word, or a variant of it, if a listener finds it in both forms."""
    leader = _spoken_stem(kin[0])
    heard = [
        stem
        for stem in {_spoken_stem(word) for word in kin if word[0] == leader[0]}
        if len(stem) > 2
        if (stem in a and is_heard_in(stem, b)) or (stem in b and is_heard_in(stem, a))
        if (stem == leader or _is_variant(stem, leader)) and not _misleads(stem, kin)
    ]
    return min(
        heard, key=lambda stem: (stem != leader, not (stem in a and stem in b), len(stem), stem), default=""
    )


def shared_stem(a: str, b: str) -> SharedStem | None:
    """The stem that two single words share, in whatever forms they come."""
    first, second = lemmas(a), lemmas(b)
    found = []
    for one in sorted(first.arguable):
        for other in sorted(second.arguable):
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
