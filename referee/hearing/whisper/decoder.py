"""Scores many texts against one sound.

The hypotheses form a tree of tokens with one cache of keys and values. A mask lets each token see its
ancestors alone, so one step can grow any branches by any number of tokens, and nothing is scored twice.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from referee.hearing.whisper.checkpoint import Floats, Sizes
from referee.hearing.whisper.padding import Padding
from referee.hearing.whisper.runtime import Session
from referee.hearing.whisper.tokens import Tokens

Branch = tuple[int, ...]
"""The tokens that follow the prompt."""


class Decoder:
    def __init__(self, folder: Path, threads: int | None = None, padding: Padding | None = None) -> None:
        self.sizes = Sizes.read(folder)
        self.tokens = Tokens(folder)
        self.padding = padding or Padding.load(folder / "decoder_padding.npz")
        self.embeddings: Floats = np.load(folder / "token_embeddings.npy", mmap_mode="r")
        self.positions: Floats = np.load(folder / "token_positions.npy")
        self.offered: list[int] = np.load(folder / "head_tokens.npy").tolist()
        """The token that each column of the head's scores stands for."""
        self.column = {token: column for column, token in enumerate(self.offered)}
        self.bridge = Session(folder / "bridge.onnx", threads)
        self.body = Session(folder / "decoder.onnx", threads)
        self.head = Session(folder / "head.onnx", threads)
        layers = range(self.sizes.decoder_layers)
        self.cache_names = [f"{part}{layer}" for part in ("keys", "values") for layer in layers]

    def listen(self, state: Floats) -> "Tree":
        """An empty tree for the sound with that last state of the encoder."""
        remembered = self.bridge.run(self.cache_names, {"state": state} | self.padding.as_past())
        sound = {f"sound_{name}": array for name, array in zip(self.cache_names, remembered, strict=True)}
        sound |= {f"sound_bias{layer}": bias for layer, bias in enumerate(self.padding.bias_with(len(state)))}
        return Tree(self, sound)


class Tree:
    def __init__(self, decoder: Decoder, sound: dict[str, Floats]) -> None:
        self.decoder, self.sound = decoder, sound
        self._cache = Padding.none(decoder.sizes, decoder.sizes.decoder_layers).as_past()
        self._size = 0
        self._opening: Floats
        self._lineage: dict[Branch, list[int]] = {}
        self._after: dict[Branch, tuple[Floats, Floats, float]] = {}

    def __len__(self) -> int:
        return self._size

    def grow(self, branches: Iterable[Branch], also: Sequence[str] = ()) -> list[Floats]:
        """Works out what may follow each branch and its beginnings, in one pass of the model.

        Returns the graph's outputs named in `also`.
        """
        new = {b[:length]: None for b in branches for length in range(len(b) + 1)}
        fresh = [branch for branch in new if branch not in self._after]
        if not fresh:
            return []
        tokens: list[int] = []
        lineages: list[list[int]] = []
        for branch in fresh:
            lineage = self._lineage[branch[:-1]] if branch else []
            for token in branch[-1:] or self.decoder.tokens.prompt:
                lineage = [*lineage, self._size + len(tokens)]
                tokens.append(token)
                lineages.append(lineage)
            self._lineage[branch] = lineage
        self._size += len(tokens)
        mask = np.full((len(tokens), self._size), -1e9, np.float32)
        for row, lineage in enumerate(lineages):
            mask[row, lineage] = 0

        decoder = self.decoder
        places = [len(lineage) - 1 for lineage in lineages]
        embedded = decoder.embeddings[tokens] + decoder.positions.take(places, axis=0, mode="clip")
        inputs = {"embedded": embedded, "mask": mask} | self._cache | self.sound
        states, *rest = decoder.body.run(["state", *decoder.cache_names, *also], inputs)
        self._cache = {f"past_{name}": array for name, array in zip(decoder.cache_names, rest, strict=False)}
        if () in fresh:
            self._opening = states[0]
        states = states[-len(fresh) :]
        scores, totals = decoder.head.run(["scores", "total"], {"state": states})
        self._after.update(zip(fresh, zip(scores, states, totals.tolist(), strict=True), strict=True))
        return rest[len(decoder.cache_names) :]

    def speech_odds(self) -> float:
        """Whisper's own log odds that the sound is speech, in any language."""
        self.grow([()])
        tokens = self.decoder.tokens
        logits = (self.decoder.embeddings[[tokens.no_speech, *tokens.languages]] * self._opening).sum(axis=1)
        return float(np.logaddexp.reduce(logits[1:]) - logits[0])

    def next_scores(self, branch: Branch) -> Floats:
        """The log probability of each of the decoder's offered tokens after a grown branch."""
        return self._after[branch][0]

    def next_score(self, branch: Branch, token: int) -> float:
        """The same for any one token, offered or not."""
        scores, state, total = self._after[branch]
        column = self.decoder.column.get(token)
        if column is not None:
            return float(scores[column])
        logit = float((state * self.decoder.embeddings[token]).sum())
        return logit - float(np.logaddexp(total, logit))

    def likeliest_of(self, branch: Branch, tokens: Sequence[int]) -> int:
        """Which of these tokens, offered or not, best follows a grown branch."""
        return tokens[int((self.decoder.embeddings[list(tokens)] @ self._after[branch][1]).argmax())]

    def score(self, branch: Branch) -> float:
        """The log probability of a branch, grown up to its last token."""
        return sum(self.next_score(branch[:place], token) for place, token in enumerate(branch))
