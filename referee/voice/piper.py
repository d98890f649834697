"""A Piper voice, run on ONNX Runtime with eSpeak's Polish phonemes, so that Piper itself is not needed."""

import json
import re
import unicodedata
from pathlib import Path

import numpy as np

from referee.samples import Samples
from referee.voice.espeak import Espeak

_CLAUSE_END = re.compile(r"([.,:;?!])[.,:;?!]*(?: |$)")


class Piper:
    """`model` is an absolute path, with the voice's description beside it as `<model>.json`."""

    def __init__(self, model: Path) -> None:
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # More threads go on spinning after a sentence, and take cores from the recogniser.
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])
        self._description = json.loads(Path(f"{model}.json").read_bytes())
        self._espeak = Espeak()

    def render(self, text: str, speed: float, **_: object) -> tuple[Samples, int]:
        numbers, usual = self._description["phoneme_id_map"], self._description["inference"]
        known = [sign for sign in phonemes(self._espeak, text) if sign in numbers]
        # Piper's marks for the start and the end, and its padding between all signs.
        sequence = [number for sign in "_".join(["^", *known, "$"]) for number in numbers[sign]]
        scales = [usual["noise_scale"], usual["length_scale"] / speed, usual["noise_w"]]
        feed = {
            "input": np.array([sequence], np.int64),
            "input_lengths": np.array([len(sequence)], np.int64),
            "scales": np.array(scales, np.float32),
        }
        if self._description["num_speakers"] > 1:
            feed["sid"] = np.zeros(1, np.int64)
        return self._session.run(None, feed)[0].ravel(), self._description["audio"]["sample_rate"]


def phonemes(espeak: Espeak, text: str) -> str:
    """As Piper's voices were trained: each clause keeps its closing mark, and accents stand alone."""
    parts = [*_CLAUSE_END.split(text), ""]
    clauses = (espeak.phonemes(clause) + mark for clause, mark in zip(parts[::2], parts[1::2], strict=True))
    return unicodedata.normalize("NFD", " ".join(clauses).strip())
