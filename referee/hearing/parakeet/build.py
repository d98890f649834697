"""Turns a checkpoint into the files that the encoder and the decoder load."""

import shutil
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from referee.hearing.parakeet.checkpoint import Sizes
from referee.hearing.parakeet.tokens import Tokens
from referee.hearing.whisper.checkpoint import Weights
from referee.polish.vocabulary import vocabulary

_WORDS_FOR_TOKENS = 30_000


def steps(checkpoint: Path, folder: Path, int8: bool = True) -> Sequence[Callable[[], object]]:
    """The work to do, in order, in pieces that a progress bar can count."""
    from referee.hearing.parakeet import graphs

    weights, sizes = Weights(checkpoint, prefix=""), Sizes.read(checkpoint)

    def write_decoder() -> None:
        for name in ("config.json", "tokenizer.json"):
            shutil.copyfile(checkpoint / name, folder / name)
        words = (word for word, _ in vocabulary()[:_WORDS_FOR_TOKENS])
        offered = [*Tokens(checkpoint).worth_scoring(words), sizes.blank]
        np.save(folder / "head_tokens.npy", offered)
        np.save(folder / "token_embeddings.npy", weights["decoder.embedding.weight"][offered])
        graphs.write_decoder(weights, sizes, offered, folder / "decoder.onnx", int8)

    return (
        write_decoder,
        partial(graphs.write_subsampling, weights, sizes, folder / "subsampling.onnx"),
        *(
            partial(graphs.write_layer, weights, sizes, layer, folder / f"layer{layer}.onnx", int8)
            for layer in range(sizes.layers)
        ),
    )
