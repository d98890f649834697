"""A beam search over text, steered by a guide but walled in by none.

Hypotheses are compared as lower-case words, so capitals, punctuation and the cut into tokens don't matter.
"""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Protocol

import numpy as np

from referee.hearing.whisper.decoder import Branch, Decoder, Tree
from referee.polish.numerals import in_words
from referee.polish.text import capital

_WORD = re.compile(r"[^\W_]+")
_HESITATION = re.compile(r"y+|e+|a{2,}|[hm]{2,}|[eyu]+[hm]+")
_TOKENS_REWARDED = 6
"""Few words are longer, and a bonus without end would reward loops."""

Found = dict[str, dict[Branch, float]]
"""For each text, the branches that spell it, with their scores."""


def words_of(text: str) -> list[str]:
    """In lower case, without punctuation and hesitations."""
    return [word for word in _WORD.findall(text.lower().replace("-", "")) if not _HESITATION.fullmatch(word)]


class Guide(Protocol):
    def promise(self, text: str) -> float:
        """The best log prior of anything that begins with these words."""

    def prior(self, text: str) -> float:
        """The log prior of exactly these words."""


@dataclass(frozen=True)
class Beam:
    width: int
    depth: float
    """How far below the best, in nats, a hypothesis is still followed."""
    tokens: int
    tried: int = 12
    """Next tokens that are ranked, for each place in the beam."""
    past_stops: bool = False
    """Whether to read on after a full stop. It takes another step, and is seldom needed."""


class _Hypothesis(NamedTuple):
    branch: Branch
    written: bytes
    text: str
    score: float


@lru_cache(maxsize=20_000)
def _text(written: bytes) -> str:
    return " ".join(words_of(written.decode(errors="ignore")))


class Search:
    def __init__(self, decoder: Decoder) -> None:
        self._tokens = tokens = decoder.tokens
        self._offered = decoder.offered
        self._spellings = [tokens.spelling(token) for token in decoder.offered]
        self._stops = [
            column for column, text in enumerate(self._spellings) if text in (b"", b".", b"!", b"?", b"...")
        ]
        self._end = decoder.column[tokens.end]

    def ending(self, tree: Tree, branch: Branch) -> float:
        """The log probability that the text stops after a grown branch."""
        return float(np.logaddexp.reduce(tree.next_scores(branch)[self._stops]))

    def run(self, tree: Tree, guide: Guide, beam: Beam, start: Branch = (), per_token: float = 0.0) -> Found:
        """The texts that may follow `start`, with log probabilities that include the ending and the bonus."""
        found: Found = {}
        best, end = -math.inf, self._tokens.end
        alive = [_Hypothesis(start, b"", "", 0.0)]
        for length in range(beam.tokens):
            tree.grow(hypothesis.branch for hypothesis in alive)
            for branch, _, text, score in alive:
                if text:
                    ending = tree.next_score(branch, end) if beam.past_stops else self.ending(tree, branch)
                    ended = score + ending
                    found.setdefault(text, {})[branch] = ended
                    best = max(best, ended + guide.prior(text))
            longer = self._extend(tree, alive, beam, per_token * (length < _TOKENS_REWARDED))
            ranks = {hypothesis: hypothesis.score + guide.promise(hypothesis.text) for hypothesis in longer}
            leader = max(ranks.values(), default=-math.inf)
            # Each step reads the whole model from memory, which stragglers are not worth.
            if leader < best - beam.depth / 3:
                break
            ranked = sorted(longer, key=lambda hypothesis: -ranks[hypothesis])[: beam.width]
            alive = [
                hypothesis for hypothesis in ranked if ranks[hypothesis] > max(best, leader) - beam.depth
            ]
        return found

    def _extend(self, tree: Tree, alive: list[_Hypothesis], beam: Beam, bonus: float) -> list[_Hypothesis]:
        """The likeliest next tokens. Hypotheses that differ only in capitals become one."""
        scores = np.array([tree.next_scores(hypothesis.branch) for hypothesis in alive])
        for row, hypothesis in zip(scores, alive, strict=True):
            row += hypothesis.score + bonus
            row[self._stops if hypothesis.text and not beam.past_stops else self._end] = -np.inf
        flat = scores.ravel()
        places = np.flatnonzero(flat > flat.max() - 2 * beam.depth)
        if len(places) > (most := beam.tried * beam.width):
            places = places[np.argpartition(-flat[places], most)[:most]]
        longer: dict[str, _Hypothesis] = {}
        for place in places[np.argsort(-flat[places])].tolist():
            parent, column = alive[place // len(self._offered)], place % len(self._offered)
            written, score = parent.written + self._spellings[column], float(flat[place])
            key = written.decode(errors="backslashreplace").lower()
            if twin := longer.get(key):
                longer[key] = twin._replace(score=total([twin.score, score]))
            else:
                longer[key] = _Hypothesis(
                    (*parent.branch, self._offered[column]), written, _text(written), score
                )
        return list(longer.values())

    def transcribe(
        self,
        tree: Tree,
        most_tokens: int,
        hopeless: Callable[[str], bool] = lambda _: False,
        hundreds: bool = False,
        start: Branch = (),
        least_letters: float = 1,
    ) -> tuple[str, Branch]:
        """The likeliest token at each step, up to the last word; nothing, once the text is `hopeless`.

        A beam would do worse: a full stop after the first word outscores any unclear rest. With `hundreds`,
        such a number may come in digits: Whisper is so set on "130" that it has no words left for it.
        The text begins with `start`, and may not end before it has `least_letters`.
        """
        branch, written = start, b"".join(map(self._tokens.spelling, start))
        text, worded = _text(written), branch
        while len(branch) < most_tokens:
            tree.grow([branch])
            scores = tree.next_scores(branch).copy()
            if len(text) < least_letters:
                scores[self._end] = -np.inf
            if (column := int(scores.argmax())) == self._end:
                break
            token, spelling = self._offered[column], self._spellings[column]
            if hundreds:
                digits = tree.likeliest_of(branch, list(self._tokens.numbers))
                number = self._tokens.numbers[digits]
                # After "100" Whisper stops, even where "sto" would have gone on.
                if number > 100 and number % 100 and tree.next_score(branch, digits) > scores[column]:
                    token, spelling = digits, f" {in_words(number)}".encode()
            branch, written = (*branch, token), written + spelling
            if (longer := _text(written)) != text:
                text, worded = longer, branch
                if hopeless(text):
                    return "", ()
        tree.grow([worded])
        return text, worded

    def force(self, tree: Tree, texts: Iterable[str], start: Branch = (), per_token: float = 0.0) -> Found:
        """What `run` would give for these spellings, each with a capital and without."""
        branches = {
            text: {(*start, *self._tokens.encode(f" {way}")) for way in (text, capital(text))}
            for text in texts
        }
        tree.grow(branch for ways in branches.values() for branch in sorted(ways))
        before = tree.score(start) if branches else 0.0

        def score(way: Branch) -> float:
            bonus = per_token * min(len(way) - len(start), _TOKENS_REWARDED)
            return tree.score(way) - before + self.ending(tree, way) + bonus

        return {text: {way: score(way) for way in ways} for text, ways in branches.items()}


def total(scores: Iterable[float]) -> float:
    """The sum of probabilities, all as logarithms."""
    listed = list(scores)
    most = max(listed)
    return most + math.log(sum(math.exp(score - most) for score in listed))
