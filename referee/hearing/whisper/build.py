"""Turns a checkpoint into the files that the encoder and the decoder load."""

import shutil
import wave
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from referee.bundled import MODELS
from referee.hearing.whisper.checkpoint import Sizes, Weights
from referee.hearing.whisper.decoder import Decoder
from referee.hearing.whisper.encoder import FRAME, TAIL, Encoder
from referee.hearing.whisper.padding import Padding, pool
from referee.hearing.whisper.tokens import Tokens
from referee.polish.vocabulary import vocabulary
from referee.samples import Samples

VERSION = 2
"""Raised when files built earlier no longer serve. They do after a change of vocabulary, which only picks the
tokens that a search tries first, and a model copied from a disk could not be built again offline."""

_WORDS_FOR_TOKENS = 100_000

_SPOKEN = ("Żółta łódź, ciężki tankowiec.", "żółta łódź", "Kot", "Tamiza!", "Sędzio, cofnij.")
"""What the padding's clip says, then some things that it doesn't: a search tries both kinds."""


def padding_speech() -> Samples:
    with wave.open(str(MODELS / "padding_speech.wav")) as clip:
        return np.asarray(np.frombuffer(clip.readframes(clip.getnframes()), "<i2") / 32768, np.float32)


def steps(checkpoint: Path, folder: Path, int8: bool = True) -> Sequence[Callable[[], object]]:
    """The work to do, in order, in pieces that a progress bar can count."""
    from referee.hearing.whisper import graphs

    weights, sizes = Weights(checkpoint), Sizes.read(checkpoint)
    offered = Tokens(checkpoint).worth_scoring(word for word, _ in vocabulary()[:_WORDS_FOR_TOKENS])

    def write_tables() -> None:
        for name in ("config.json", "tokenizer.json"):
            shutil.copyfile(checkpoint / name, folder / name)
        np.save(folder / "frame_positions.npy", weights["encoder.embed_positions.weight"])
        np.save(folder / "token_positions.npy", weights["decoder.embed_positions.weight"])
        np.save(folder / "token_embeddings.npy", weights["decoder.embed_tokens.weight"].astype(np.float16))
        np.save(folder / "head_tokens.npy", offered)

    return (
        write_tables,
        lambda: graphs.write_encoder(weights, sizes, folder / "encoder.onnx", int8),
        lambda: graphs.write_bridge(weights, sizes, folder / "bridge.onnx", int8),
        lambda: graphs.write_decoder(weights, sizes, folder / "decoder.onnx", int8),
        lambda: graphs.write_head(weights, sizes, offered, folder / "head.onnx", int8),
        lambda: _write_padding(folder, padding_speech()),
    )


def _write_padding(folder: Path, speech: Samples) -> None:
    """Runs the speech through a whole window, as Whisper was trained to, and keeps the silent part."""
    sizes = Sizes.read(folder)
    live = -(-len(speech) // FRAME) + TAIL
    encoder = Encoder(folder, padding=Padding.none(sizes, sizes.encoder_layers))
    features = encoder.features(np.pad(speech, (0, sizes.frames * FRAME)))
    names = [f"{part}{n}" for part in ("queries", "keys", "values") for n in range(sizes.encoder_layers)]
    state, *outputs = encoder.run(features, [f"hidden{sizes.encoder_layers}", *names])
    count = sizes.encoder_layers
    queries = [array[:, :live] for array in outputs[:count]]
    pool(queries, outputs[count:-count], outputs[-count:], live).save(folder / "encoder_padding.npz")
    del encoder, outputs, queries

    decoder = Decoder(folder, padding=Padding.none(sizes, sizes.decoder_layers))
    tree, layers = decoder.listen(state), range(sizes.decoder_layers)
    branches = [decoder.tokens.encode(f" {text}") for text in _SPOKEN]
    queries = tree.grow(branches, also=[f"queries{layer}" for layer in layers])
    keys, values = ([tree.sound[f"sound_{part}{layer}"] for layer in layers] for part in ("keys", "values"))
    pool(queries, keys, values, live).save(folder / "decoder_padding.npz")
