"""A Parakeet TDT checkpoint as the model hub publishes it."""

import json
from dataclasses import dataclass
from pathlib import Path

MOST_FRAMES = 128
"""Of 80 ms: enough for the lead-in and the longest window."""


@dataclass(frozen=True)
class Sizes:
    mels: int
    width: int
    heads: int
    layers: int
    decoder_width: int
    decoder_layers: int
    blank: int
    """The last token. The logits of the durations follow it."""
    durations: int
    """A token or a blank moves on by fewer frames than this."""

    @staticmethod
    def read(folder: Path) -> "Sizes":
        config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        encoder = config["encoder_config"]
        return Sizes(
            mels=encoder["num_mel_bins"],
            width=encoder["hidden_size"],
            heads=encoder["num_attention_heads"],
            layers=encoder["num_hidden_layers"],
            decoder_width=config["decoder_hidden_size"],
            decoder_layers=config["num_decoder_layers"],
            blank=config["blank_token_id"],
            durations=len(config["durations"]),
        )
