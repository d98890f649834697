"""One loaded Whisper, which the recogniser, the chorus judge and the speaker identifier share."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np

from referee.hearing.chorus.network import Estimates, shipped_network
from referee.hearing.utterance import Utterance
from referee.hearing.whisper.decoder import Decoder, Tree
from referee.hearing.whisper.encoder import Encoder, Encoding
from referee.hearing.whisper.lexicon import Lexicon
from referee.hearing.whisper.search import Search
from referee.hearing.whisper.words import Searched, WordFinder
from referee.hearing.window import Window, speech_window
from referee.polish.vocabulary import vocabulary

_SMALL_FINGERPRINT = "c10bc44f2bd94bdf"


def is_whisper_small(folder: Path) -> bool:
    """Our networks read whisper-small's states, and not even those of a model tuned from it."""
    positions = np.load(folder / "token_positions.npy")
    return hashlib.sha256(positions.tobytes()).hexdigest().startswith(_SMALL_FINGERPRINT)


@dataclass(frozen=True)
class Encoded:
    window: Window
    encoding: Encoding
    tree: Tree
    searches: dict[str | None, Searched] = field(default_factory=dict)
    """By letter. A clue is heard again with other hints while the table waits for its verdict."""

    @cached_property
    def estimates(self) -> Estimates:
        """For whisper-small only."""
        return shipped_network("chorus").listen(self.window.samples, self.encoding.layers)


class WhisperModel:
    def __init__(self, folder: Path, threads: int | None = None) -> None:
        self.encoder, self._decoder = Encoder(folder, threads), Decoder(folder, threads)
        self.lexicon = Lexicon(vocabulary())
        self.search = Search(self._decoder)
        self.words = WordFinder(self.search, self.lexicon)

    def listen(self, utterance: Utterance) -> Encoded | None:
        """None without speech."""
        return utterance.encoded(self._encode)

    def encode(self, window: Window) -> Encoded:
        encoding = self.encoder.encode(window.samples)
        return Encoded(window, encoding, self._decoder.listen(encoding.state))

    def _encode(self, utterance: Utterance) -> Encoded | None:
        window = speech_window(utterance)
        return self.encode(window) if window else None
