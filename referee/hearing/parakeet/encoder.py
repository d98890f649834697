"""Samples in, a frame for every 80 ms out."""

from pathlib import Path

import numpy as np

from referee.hearing.parakeet.checkpoint import MOST_FRAMES, Sizes
from referee.hearing.whisper.checkpoint import Floats
from referee.hearing.whisper.runtime import Session
from referee.hearing.whisper.spectrogram import HOP, mel_filters
from referee.samples import Samples

FRAME = 8 * HOP

_WINDOW, _TRANSFORM = 400, 512
_EMPHASIS = 0.97


def features(samples: Samples, mels: int) -> Floats:
    """The log-mel spectrogram as [step, band], each band standardised, as the model was trained."""
    emphasised = np.pad(np.append(samples[:1], samples[1:] - _EMPHASIS * samples[:-1]), _WINDOW // 2)
    windows = np.lib.stride_tricks.sliding_window_view(emphasised, _WINDOW)[::HOP][: len(samples) // HOP]
    power = (np.abs(np.fft.rfft(windows * np.hanning(_WINDOW), _TRANSFORM)) ** 2).astype(np.float32)
    bands = np.log(np.einsum("bf,sf->sb", mel_filters(mels, _TRANSFORM), power) + 2**-24)
    return np.asarray((bands - bands.mean(axis=0)) / (bands.std(axis=0, ddof=1) + 1e-5), np.float32)


class Encoder:
    def __init__(self, folder: Path, threads: int | None = None) -> None:
        self._sizes = Sizes.read(folder)
        self._subsampling = Session(folder / "subsampling.onnx", threads)
        # Loading a graph holds Python's lock and a second copy of its weights, so each layer is a graph.
        self._layers = [Session(folder / f"layer{n}.onnx", threads) for n in range(self._sizes.layers)]

    def encode(self, samples: Samples) -> Floats:
        heard = features(samples[: MOST_FRAMES * FRAME], self._sizes.mels)
        (frames,) = self._subsampling.run(["next"], {"features": heard})
        places = np.arange(len(frames), dtype=np.float32)
        distances = np.tile(places[:, None] - places + (MOST_FRAMES - 1), (self._sizes.heads, 1, 1))
        for layer in self._layers:
            (frames,) = layer.run(["next"], {"frames": frames, "distances": distances})
        return frames
