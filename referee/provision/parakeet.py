"""Makes Parakeet ready as a second opinion. It is large, so only `prepare_parakeet` ever fetches it."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from referee.errors import RefereeError
from referee.hearing.engine import Hearing
from referee.provision.whisper import build_once
from referee.storage.folders import data_folder, flat

if TYPE_CHECKING:
    from referee.hearing.parakeet.model import Parakeet

PARAKEET = "nvidia/parakeet-tdt-0.6b-v3"

_VERSION = 1
"""Raised whenever the built files change."""


def parakeet_folder() -> Path:
    """Where its graphs lie, once it has been prepared."""
    return data_folder() / "parakeet" / f"{flat(PARAKEET)}.v{_VERSION}"


def takes_second_opinion(hearing: Hearing) -> bool:
    """The weights were fitted to whisper-small, which alone has this judge."""
    from referee.hearing.whisper.engine import WhisperChorusJudge

    return isinstance(hearing.chorus_judge, WhisperChorusJudge)


def prepare_parakeet() -> None:
    from referee.hearing.parakeet.build import steps
    from referee.hearing.whisper.checkpoint import FILES
    from referee.provision.downloads import fetch_checkpoint

    if not parakeet_folder().is_dir():
        checkpoint = fetch_checkpoint(PARAKEET, FILES, otherwise="graj bez drugiego modelu")
        build_once(PARAKEET, checkpoint, parakeet_folder(), steps)
    _load()


def with_second_opinion(hearing: Hearing, warn: Callable[[str], object], wait: bool = False) -> Hearing:
    """Loads a prepared Parakeet in the background. Until then, or if that fails, Whisper hears alone."""
    if not parakeet_folder().is_dir() or not takes_second_opinion(hearing):
        return hearing
    from referee.hearing.parakeet.engine import TwoJudges, TwoOpinions
    from referee.hearing.whisper.engine import WhisperChorusJudge, WhisperRecogniser

    def load() -> "Parakeet | None":
        try:
            return _load()
        except RefereeError as error:
            warn(f"{error} Na razie słucham bez niego.")
            return None

    background = ThreadPoolExecutor(1)
    loading = background.submit(load)
    background.shutdown(wait=wait)
    assert isinstance(hearing.recogniser, WhisperRecogniser)
    assert isinstance(hearing.chorus_judge, WhisperChorusJudge)

    def loaded() -> "Parakeet | None":
        return loading.result() if loading.done() else None

    return replace(
        hearing,
        slow_recogniser=TwoOpinions(hearing.recogniser, loaded),
        chorus_judge=TwoJudges(hearing.chorus_judge, loaded),
    )


def _load() -> "Parakeet":
    from referee.hearing.parakeet.model import Parakeet

    try:
        return Parakeet(parakeet_folder())
    except MemoryError:
        raise RefereeError("Brakuje pamięci na drugi model mowy. Zamknij inne programy.") from None
    except Exception as error:  # The runtime's and the tokenizer's errors share no narrower class.
        raise RefereeError(
            f"Nie mogę wczytać drugiego modelu mowy ({type(error).__name__}). Usuń folder "
            f"„{parakeet_folder()}” i uruchom „referee setup --second-opinion”."
        ) from error
