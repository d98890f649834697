"""A beam search over text, steered by a guide but walled in by none.

Hypotheses are compared as lower-case words, so capitals, punctuation and the cut into tokens don't matter.
"""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from referee.hearing.whisper.decoder import Branch, Decoder, Tree

_WORD = re.compile(r"[^\W_]+")
_HESITATION = re.compile(r"y+|e+|a{2,}|[hm]{2,}|[eyu]+[hm]+")
_TOKENS_TRIED = 6
"""For each place in the beam."""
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


class Search:
    def __init__(self, decoder: Decoder) -> None:
        self._tokens = tokens = decoder.tokens
        self._offered = decoder.offered
        self._spellings = [tokens.spelling(token) for token in decoder.offered]
        self._stops = [
            column for column, text in enumerate(self._spellings) if text in (b"", b".", b"!", b"?", b"...")
        ]
        # Numbers are wanted in words: `4` might be `cztery`, `czwarty` or `czwarta`.
        self._barred = np.array([-np.inf if re.search(rb"\d", s) else 0 for s in self._spellings], np.float32)
        self._column_of_end = decoder.column[tokens.end]
        self._barred[self._column_of_end] = -np.inf

    def ending(self, tree: Tree, branch: Branch) -> float:
        """The log probability that the text stops after a grown branch."""
        return float(np.logaddexp.reduce(tree.next_scores(branch)[self._stops]))

    def run(
        self,
        tree: Tree,
        guide: Guide,
        beam: Beam,
        start: Branch = (),
        per_token: float = 0.0,
    ) -> Found:
        """The texts that may follow `start`, with log probabilities that include the ending and the bonus."""
        found: Found = {}
        best = -math.inf
        alive = [(start, 0.0, "")]
        for length in range(beam.tokens):
            bonus = per_token * (length < _TOKENS_REWARDED)
            tree.grow(branch for branch, _, _ in alive)
            for branch, score, text in alive:
                if text:
                    ended = score + self.ending(tree, branch)
                    found.setdefault(text, {})[branch] = ended
                    best = max(best, ended + guide.prior(text))
            ranked = sorted(
                (
                    (score + bonus + guide.promise(text), branch, score + bonus, text)
                    for branch, score, text in self._extensions(tree, alive, beam, len(start))
                ),
                reverse=True,
            )[: beam.width]
            # Once nothing alive can overtake the best, the stragglers are not worth a step.
            if not ranked or ranked[0][0] < best - beam.depth / 2:
                break
            floor = max(best, ranked[0][0]) - beam.depth
            alive = [(branch, score, text) for rank, branch, score, text in ranked if rank > floor]
        return found

    def transcribe(self, tree: Tree, most_tokens: int, hopeless: Callable[[str], bool]) -> tuple[str, Branch]:
        """The likeliest token at each step, up to the last word; nothing, once the text is `hopeless`.

        A beam would do worse: a full stop after the first word outscores any unclear rest.
        """
        branch: Branch = ()
        text, worded = "", branch
        end = self._column_of_end
        while len(branch) < most_tokens:
            tree.grow([branch])
            scores = tree.next_scores(branch)
            column = int((scores + self._barred).argmax())
            if text and scores[end] >= scores.max():
                break
            branch = (*branch, self._offered[column])
            longer = " ".join(words_of(b"".join(map(self._tokens.spelling, branch)).decode(errors="ignore")))
            if longer != text:
                text, worded = longer, branch
                if hopeless(text):
                    return "", ()
        tree.grow([worded])
        return text, worded

    def _extensions(
        self, tree: Tree, alive: list[tuple[Branch, float, str]], beam: Beam, skipped: int
    ) -> Iterable[tuple[Branch, float, str]]:
        for branch, score, text in alive:
            scores = tree.next_scores(branch) + self._barred
            if text:
                scores[self._stops] = -np.inf
            columns = np.flatnonzero(scores > scores.max() - beam.depth - 4)
            # The first token is the least certain, and has the whole beam to itself.
            most = max(_TOKENS_TRIED * beam.width // len(alive), 2 * _TOKENS_TRIED)
            if len(columns) > most:
                columns = columns[np.argpartition(-scores[columns], most)[:most]]
            written = b"".join(map(self._tokens.spelling, branch[skipped:]))
            for column, step in zip(columns.tolist(), scores[columns].tolist(), strict=True):
                longer = (written + self._spellings[column]).decode(errors="ignore")
                yield (*branch, self._offered[column]), score + step, " ".join(words_of(longer))

    def force(self, tree: Tree, texts: Iterable[str], start: Branch = (), per_token: float = 0.0) -> Found:
        """What `run` would give for these spellings, each with a capital and without."""
        branches = {
            text: {(*start, *self._tokens.encode(f" {way}")) for way in (text, text[:1].upper() + text[1:])}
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
