"""Runs the trained networks that hear several voices at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from referee.bundled import MODELS
from referee.errors import RefereeError
from referee.hearing.chorus.search import Floats
from referee.hearing.chorus.spectrum import FRAME, spectrum
from referee.samples import RATE, Samples

LAYERS = (5, 8)
"""The layers of whisper-small's encoder that the larger network reads."""

FORMAT = "1"

_OUTPUTS = ["seats", "onsets", "count", "same"]
_SHORTEST = 6 * FRAME
"""No word is this short."""


@dataclass(frozen=True)
class Estimates:
    """What a network makes of an answer. It has three seats, each of which holds one voice or silence."""

    seats: Floats
    """[frame, seat, state]: probabilities. A voice may change its seat from frame to frame."""
    onsets: Floats
    """[frame, 2]: the probability that the first voice starts here, and that the last one does."""
    count: Floats
    """The probabilities of no voice, one, two and three."""
    same: float
    """The log odds that all said one word."""

    def apart(self, seconds: float) -> float:
        """The probability that the first and the last onset are further apart than this."""
        gaps = np.correlate(self.onsets[:, 1], self.onsets[:, 0], "full")
        frames = np.abs(np.arange(len(gaps)) - (len(self.onsets) - 1))
        return float(gaps[frames * FRAME / RATE > seconds].sum())


class Network:
    def __init__(self, path: Path) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        options.enable_mem_pattern = False
        try:
            self._session = onnxruntime.InferenceSession(path.read_bytes(), options, ["CPUExecutionProvider"])
            usable = self._session.get_modelmeta().custom_metadata_map.get("format") == FORMAT
        except Exception:  # ONNX Runtime's errors share no narrower base.
            usable = False
        if not usable:
            raise RefereeError(f"Plik {path} jest uszkodzony albo go brakuje. Zainstaluj program ponownie.")

    def listen(self, samples: Samples, layers: Sequence[Floats] = ()) -> Estimates:
        frames = len(samples) // FRAME
        states = [layers[layer][:frames] for layer in LAYERS] if layers else []
        features = np.hstack([spectrum(samples, frames), *states])
        seats, onsets, count, same = self._session.run(_OUTPUTS, {"features": features[None]})
        return Estimates(np.exp(seats[0]), np.exp(onsets[0]), np.exp(count[0]), float(same[0]))


@cache
def shipped_network(name: str) -> Network:
    return Network(MODELS / f"{name}.onnx")


def is_empty(samples: Samples) -> bool:
    """Whether there is too little for a network to listen to."""
    return len(samples) < _SHORTEST or not samples.any()
