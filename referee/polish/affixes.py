"""Whether a word has a prefix or a suffix. A "no" is a foul, so a word that only seems to have one passes."""

import re
from collections import defaultdict
from functools import cache

from referee.polish.families import branches
from referee.polish.lexemes import lemmas
from referee.polish.morphology import readings

_PREFIXES = (
    "bez do na nad nade naj nie o ob obe od ode po pod pode poza pra prze przeciw przed przy roz roze s ś u "
    "w we ws współ wy wz z za ze między ponad śród pół są pa anty arcy de dez dys eks ekstra hiper inter "
    "kontr mega mikro mini multi post pseudo re sub super trans ultra wice a im in ir"
)
# Suffixes that are plain to hear even where the base is no longer a word.
_SUFFIX = re.compile(
    "[aąeęioóuy].*(?:(?<![aąeęioóuy])(?:k[aoi]|ny|[bcm]a|ło|wo)|[aeiy]k|ec|arz|erz|acz|ciel|tor|[oy]ść|i[ae]"
    "|[iy]zm|[iy](?:sta|zna|na|ca|wo)|[csz]ja|owy|[ai]wy|[ai]sty|aty|ący|[aeo]ny|[ai]ły|[aąeiy]ć)$"
)
# A verb's forms, an adverb and a comparative are all built with suffixes.
_BUILT = frozenset({"inf", "fin", "praet", "impt", "imps", "ger", "pact", "ppas", "pcon", "pant", "adv"})
_ENDING = re.compile("(?:owa|i?[aeiy])ć$|i?[aeo]$|[iy]$")
_VOWEL = re.compile("[aąeęioóuy]")


@cache
def _families() -> dict[int, set[str]]:
    found = defaultdict(set)
    for word, own in branches().items():
        for branch in own:
            found[branch.family].add(word)
    return found


def _relatives(lemma: str) -> list[str]:
    return [other for branch in branches()[lemma] for other in _families()[branch.family] if other != lemma]


def _base_forms(word: str) -> frozenset[str]:
    return frozenset({word}) if word in branches() else lemmas(word).possible


def has_prefix(word: str) -> bool:
    return word.startswith(("nie", "naj")) or any(map(_has_prefix, _base_forms(word)))


def has_suffix(word: str) -> bool:
    bases = _base_forms(word)
    meant = (reading for reading in readings(word) if reading.lemma in bases and not reading.is_obscure)
    return any(map(_has_suffix, bases)) or any(r.part in _BUILT or r.has("com") for r in meant)


def _has_prefix(lemma: str) -> bool:
    """A prefix of one letter needs a relative to show it: `zjazd` has `jazda`, but `stół` has no `tół`."""
    rests = [lemma.removeprefix(prefix) for prefix in _PREFIXES.split() if lemma.startswith(prefix)]
    rests = [rest for rest in rests if len(rest) > 2 and (_VOWEL.search(rest) or rest == "jść")]
    if lemma not in branches() or not rests:
        return bool(rests)
    if bases := [w for w in _relatives(lemma) if lemma.startswith(w) and w not in _PREFIXES.split()]:
        # `Domek` starts as `dom` does, and not with `do`.
        return any(map(_has_prefix, bases))
    if any(len(lemma) - len(rest) > 1 for rest in rests):
        return True
    others = [other for other in _relatives(lemma) if lemma[:3] not in other.replace("ó", "o")]
    return any(other.startswith(rest[:2]) or rest[:3] in other for other in others for rest in rests)


def _has_suffix(lemma: str) -> bool:
    """`Biegun` has one, since it is a syllable longer than the stem of `bieg`."""
    stem = _ENDING.sub("", lemma)
    if lemma not in branches():
        return len(_VOWEL.findall(lemma)) > 1
    bases = [_ENDING.sub("", other) for other in _relatives(lemma) if other[0] == lemma[0]]
    # `Koci` and `psi` are made by their endings alone.
    is_possessive = bool(bases) and lemma.endswith(("i", "czy", "rzy", "io"))
    is_longer = any(
        len(base) > 1 and _VOWEL.search(stem[len(base) :]) and base[:2] == stem[:2] for base in bases
    )
    return bool(_SUFFIX.search(lemma)) or is_possessive or is_longer
