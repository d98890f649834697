"""Samples in, the encoder's hidden states out."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from referee.hearing.whisper.checkpoint import Floats, Sizes
from referee.hearing.whisper.padding import Padding
from referee.hearing.whisper.runtime import Session
from referee.hearing.whisper.spectrogram import HOP, log_mel
from referee.samples import Samples

FRAME = 2 * HOP
"""Samples in one frame of the hidden states: 20 ms."""

TAIL = 10
"""Frames of silence encoded after the samples, by which the decoder knows that speech has ended."""


@dataclass(frozen=True)
class Encoding:
    layers: tuple[Floats, ...]
    """[frame, channel] before the first layer and after each one. The last is normalised."""

    @property
    def state(self) -> Floats:
        return self.layers[-1]


class Encoder:
    def __init__(self, folder: Path, threads: int | None = None, padding: Padding | None = None) -> None:
        self.sizes = Sizes.read(folder)
        self.padding = padding or Padding.load(folder / "encoder_padding.npz")
        self._positions: Floats = np.load(folder / "frame_positions.npy")
        self._session = Session(folder / "encoder.onnx", threads)

    def features(self, samples: Samples) -> Floats:
        """The log-mel spectrogram with its silent tail. The level of the samples makes no difference."""
        frames = min(-(-len(samples) // FRAME) + TAIL, self.sizes.frames)
        window = np.zeros(frames * FRAME, np.float32)
        window[: len(samples)] = samples[: len(window)]
        return log_mel(window, self.sizes.mels)

    def encode(self, samples: Samples) -> Encoding:
        """Takes time in proportion to the length of the samples."""
        return self.encode_features(self.features(samples))

    def encode_features(self, features: Floats) -> Encoding:
        names = [f"hidden{layer}" for layer in range(self.sizes.encoder_layers + 1)]
        return Encoding(tuple(self.run(features, names)))

    def run(self, features: Floats, outputs: Sequence[str]) -> list[Floats]:
        frames = features.shape[1] // 2
        inputs = {"features": features[None], "positions": self._positions[:frames]} | self.padding.as_past()
        inputs |= {f"bias{layer}": bias for layer, bias in enumerate(self.padding.bias_with(frames))}
        return self._session.run(outputs, inputs)
