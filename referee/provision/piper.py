"""Piper's voices on disk: fetched by name into the data folder, or wherever the players keep a file."""

import re
from contextlib import suppress
from pathlib import Path

from referee.storage.folders import data_folder

_REPOSITORY = "rhasspy/piper-voices"
_NAME = re.compile(
    r"(?P<locale>(?P<language>[a-z]{2,3})_[A-Z]{2})-(?P<speaker>\w{1,50})-(?P<quality>\w{1,9})"
)


def is_voice_name(voice: str) -> bool:
    return bool(_NAME.fullmatch(voice))


def voice_path(voice: str) -> Path:
    """The model of a voice that is given by name or by path. It need not exist."""
    return data_folder() / "voices" / f"{voice}.onnx" if is_voice_name(voice) else Path(voice)


def description_path(model: Path) -> Path:
    return Path(f"{model}.json")


def fetch_voice(name: str) -> None:
    """Mends a damaged copy too. The model comes last, so a voice whose model is there is whole."""
    from referee.provision.downloads import fetch, find_on_hub

    model, folder = voice_path(name), _NAME.sub(r"\g<language>/\g<locale>/\g<speaker>/\g<quality>", name)
    downloads = [
        find_on_hub(
            _REPOSITORY, f"{folder}/{path.name}", f"głosu „{name}”", "podaj plik głosu: --voice PLIK.onnx"
        )
        for path in (description_path(model), model)
    ]
    # The hub states no SHA-256 for so small a file, so an old copy cannot be checked.
    with suppress(OSError):
        description_path(model).unlink()
    for download in downloads:
        fetch(download, model.parent)
