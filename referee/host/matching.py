"""Matching by meaning: a pattern fits if its words' senses are all there, in any order.

What else was said decides how far the fit can be trusted. Fillers count for nothing, a denial or a question
word undoes it, and each other word of its clause is a stray, of which a meaning allows as many as its leeway.
"""

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Generic, TypeVar

from referee.polish.senses import NOT, Word

Meaning = TypeVar("Meaning", covariant=True)

Spans = Mapping[str, Sequence[tuple[object, range]]]
"""For each slot, the values that were said, each with its words."""

# What a fit is worth, where a word that it explains is worth 1. A near miss that explains a word more is
# worth a question, even beside a sure fit.
_FILLER_WORTH, _IDLE_WORTH, _SURE_WORTH, _STRAY_COST = 0.3, 0.2, 0.5, 0.1
_REASON_WORTH = 0.4
"""In "coś krótkiego, bo mały idzie spać" the request is what comes first."""
_MOST_STRAYS = 3
"""With more beyond its leeway, a fit is not even worth a question."""
_MOST_FILLINGS = 50
_TELLING = frozenset({"past", "third"})


class Leeway(IntEnum):
    """A meaning's attribute `leeway`: the less harm a wrong guess does, the more strays it allows."""

    NONE = 0
    """It changes the score or the players."""
    LITTLE = 1
    SOME = 2
    """Up to here, a question, a guessed word or a rival meaning makes a fit unsure."""
    MUCH = 3
    ANY = 6
    """It only asks for something to be told, so not even a denial undoes it: "nie pamiętam tematu"."""


@dataclass(frozen=True)
class Fit(Generic[Meaning]):
    meaning: Meaning
    rank: float
    sure: bool = True
    strays: int = 0
    """The words that it leaves unexplained, in the whole sentence."""
    wording: str = ""
    """How to offer it back."""
    open_text: str = ""


@dataclass(frozen=True)
class Way(Generic[Meaning]):
    """One pattern without choices."""

    make: Callable[..., Meaning | None]
    words: tuple[Word, ...]
    slots: tuple[str, ...]
    idle: frozenset[str]
    """The senses of words that may come with it."""


@dataclass(frozen=True)
class _Cover(Generic[Meaning]):
    way: Way[Meaning]
    meaning: Meaning
    values: tuple[object, ...]
    places: frozenset[int]
    likeness: float
    doubtful: bool


Wording = Callable[[Way[Meaning], tuple[object, ...]], str]


def fits(
    ways: Sequence[Way[Meaning]], said: Sequence[Word], spans: Spans, wording: Wording[Meaning]
) -> list[Fit[Meaning]]:
    """One for each meaning, the best first."""
    senses = frozenset().union(*(word.senses for word in said))
    possible = (way for way in ways if all(not senses.isdisjoint(word.wanted) for word in way.words))
    groups: list[list[_Cover[Meaning]]] = []
    for cover in (cover for way in possible for cover in _covers(way, said, spans)):
        if same := next((group for group in groups if group[0].meaning == cover.meaning), None):
            same.append(cover)
        else:
            groups.append([cover])
    found = [judged for group in groups if (judged := _judged(group, said, wording))]
    found.sort(key=lambda pair: -pair[0].rank)
    return [replace(fit, sure=fit.sure and not _has_rival(fit, places, found)) for fit, places in found]


def leeway(meaning: object) -> Leeway:
    return getattr(meaning, "leeway", Leeway.NONE)


def _covers(way: Way[Meaning], said: Sequence[Word], spans: Spans) -> Iterator[_Cover[Meaning]]:
    fillings = itertools.product(*(spans.get(slot, ()) for slot in way.slots))
    for filling in itertools.islice(fillings, _MOST_FILLINGS):
        places = [at for _, span in filling for at in span]
        starts = [(slot, span.start) for (_, span), slot in zip(filling, way.slots, strict=True)]
        in_order = all(a[1] < b[1] for a, b in itertools.combinations(starts, 2) if a[0] == b[0])
        if len(set(places)) < len(places) or not in_order:
            continue
        likeness, doubtful = 0.0, any(said[at].guessed for at in places)
        # "Nie" comes last, so that it can be the one that stands before the pattern's other words.
        for wanted in sorted(way.words, key=lambda word: (NOT in word.wanted, word.filler)):
            if (at := _place_of(wanted, said, places)) is None:
                break
            # "Powiedzieliśmy kot" names a word, and "mów wolno" does not.
            if "*" in way.slots and wanted.moods == {"past"} and "past" not in said[at].moods:
                break
            places.append(at)
            likeness += _likeness(wanted, said[at]) / len(way.words)
            tells = said[at].moods <= _TELLING and said[at].moods.isdisjoint(wanted.moods)
            doubtful = doubtful or tells or said[at].guessed
        else:
            values = tuple(value for value, _ in filling)
            if (meaning := way.make(*values)) is not None:
                yield _Cover(way, meaning, values, frozenset(places), likeness, doubtful)


def _place_of(wanted: Word, said: Sequence[Word], taken: Sequence[int]) -> int | None:
    clauses = {said[at].clause for at in taken}
    free = [at for at, word in enumerate(said) if at not in taken and word.senses & wanted.wanted]
    if taken and (NOT in wanted.wanted or wanted.filler):
        free = [at for at in free if said[at].clause in clauses or said[at].corrects]
    if taken and NOT in wanted.wanted:
        free = [at for at in free if at < max(taken)]
    return max(free, key=lambda at: (said[at].clause in clauses, _likeness(wanted, said[at])), default=None)


def _likeness(wanted: Word, word: Word) -> float:
    """Only to settle ties, as between "powtórz" and "powtarzamy"."""
    if word.plain == wanted.plain:
        return 0.08
    return 0.06 if wanted.plain not in wanted.wanted else 0.04 * bool(word.lemmas & wanted.lemmas)


def _judged(
    covers: list[_Cover[Meaning]], said: Sequence[Word], wording: Wording[Meaning]
) -> tuple[Fit[Meaning], frozenset[int]] | None:
    """Patterns of one meaning explain a sentence together, as in "nic nie mamy, pas"."""
    allowed = leeway(covers[0].meaning)
    explained = frozenset().union(*(cover.places for cover in covers))
    covers = [one for one in covers if allowed == Leeway.ANY or not _is_turned_around(one, said, explained)]
    if not covers:
        return None
    explained = frozenset().union(*(cover.places for cover in covers))
    echoes = {said[at].plain for at in explained} - {"nie"}
    rest = [w for at, w in enumerate(said) if not (at in explained or w.filler or w.plain in echoes)]
    left = [word for word in rest if all(word.senses.isdisjoint(cover.way.idle) for cover in covers)]

    def excess(cover: _Cover[Meaning]) -> int:
        if len(cover.places) == 1 and all(said[at].filler and not said[at].opens for at in cover.places):
            return (_MOST_STRAYS + 1) * len(rest)  # "No" is a yes only by itself.
        clauses = {said[at].clause for at in cover.places}
        return max(0, sum(word.clause in clauses for word in left) - allowed)

    def is_sure(cover: _Cover[Meaning]) -> bool:
        words = [said[at] for at in cover.places]
        wary = (
            cover.doubtful
            or any(word.asks for word in words)
            or any(word.in_slot and not word.explains and allowed == Leeway.NONE for word in left)
            or (bool(left) and all(word.opens for word in words))  # "Dobra, głosujmy" is no yes.
        )
        hedged = allowed < Leeway.ANY and any(word.hedges for word in left)
        return not (excess(cover) or hedged) and (allowed > Leeway.SOME or not wary)

    best = max(covers, key=lambda cover: (is_sure(cover), -excess(cover), len(cover.places), cover.likeness))
    if excess(best) > _MOST_STRAYS:
        return None
    worth = sum(_worth(said[at]) for at in explained)
    rank = worth + _SURE_WORTH * is_sure(best) * min(1, worth) + best.likeness
    rank += _IDLE_WORTH * (len(rest) - len(left)) - _STRAY_COST * len(left)
    fit = Fit(best.meaning, rank, is_sure(best), len(left), wording(best.way, best.values))
    if best.way.slots[-1:] == ("*",):
        fit = replace(fit, open_text=str(best.values[-1]))
    return fit, frozenset(at for at in explained if not (said[at].filler or said[at].explains))


def _worth(word: Word) -> float:
    return _FILLER_WORTH if word.filler else _REASON_WORTH if word.explains else 1


def _is_turned_around(cover: _Cover[Meaning], said: Sequence[Word], explained: frozenset[int]) -> bool:
    clauses = {said[at].clause for at in cover.places}
    # "Kasia nie klepnęła" denies Kasia too, but "czekaj nie mamy kart" is two sentences.
    end = len(said) if leeway(cover.meaning) <= Leeway.LITTLE else max(cover.places)
    return any(
        word.turns_around and at not in explained and word.clause in clauses
        for at, word in enumerate(said[:end])
    )


def _has_rival(
    fit: Fit[Meaning], places: frozenset[int], found: Sequence[tuple[Fit[Meaning], frozenset[int]]]
) -> bool:
    """Another weighty meaning, which is as likely or rests on other words."""
    return leeway(fit.meaning) <= Leeway.LITTLE and any(
        (theirs - places and fit.strays) or other.rank == fit.rank
        for other, theirs in found
        if other is not fit and other.sure and not other.open_text and leeway(other.meaning) <= Leeway.LITTLE
    )
