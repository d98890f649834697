"""A Whisper checkpoint as the model hub publishes it."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

FILES = ("config.json", "tokenizer.json", "model.safetensors")

_MULTILINGUAL_TOKENS = 51_865


@dataclass(frozen=True)
class Sizes:
    mels: int
    width: int
    heads: int
    encoder_layers: int
    decoder_layers: int
    frames: int
    """How many frames the model was trained to see at once."""

    @property
    def head_width(self) -> int:
        return self.width // self.heads

    @staticmethod
    def read(folder: Path) -> "Sizes":
        config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        if config["vocab_size"] < _MULTILINGUAL_TOKENS:
            raise ValueError("the model knows only English")
        return Sizes(
            mels=config["num_mel_bins"],
            width=config["d_model"],
            heads=config["encoder_attention_heads"],
            encoder_layers=config["encoder_layers"],
            decoder_layers=config["decoder_layers"],
            frames=config["max_source_positions"],
        )


class Weights:
    """Reads one tensor at a time, so that building never holds the whole model in floats."""

    def __init__(self, folder: Path, prefix: str = "model.") -> None:
        self._path, self._prefix = folder / "model.safetensors", prefix

    def __getitem__(self, name: str) -> Floats:
        from safetensors import safe_open

        with safe_open(self._path, framework="numpy") as tensors:
            return np.asarray(tensors.get_tensor(self._prefix + name), dtype=np.float32)
