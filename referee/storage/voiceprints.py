"""The voiceprints that a table asked to keep. They are kept for as long as their file is there."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

import msgspec

from referee.errors import RefereeError
from referee.storage.disk import why_unwritten, write_whole
from referee.storage.folders import state_folder

VERSION = 1
FORGETTING = "referee settings --forget-voices"

_Number = Annotated[float, msgspec.Meta(ge=-1e3, le=1e3)]


@dataclass(frozen=True)
class KeptVoices:
    version: int = VERSION
    method: str = ""
    """A print means nothing to a referee that takes them by another method."""
    voices: dict[str, list[_Number]] = field(default_factory=dict)


def _path() -> Path:
    return state_folder() / "voiceprints.json"


def read_voices() -> KeptVoices | None:
    """None unless the table has asked."""
    path = _path()
    try:
        match stored := msgspec.json.decode(path.read_bytes()):
            case {"version": int(version)} if version > VERSION:
                raise RefereeError(f"Głosy w {path} zapisała nowsza wersja sędziego. Zaktualizuj program.")
            case {"version": int()}:
                return msgspec.convert(stored, KeptVoices)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError:
        raise RefereeError(f"Nie mogę odczytać głosów z {path}. Sprawdź uprawnienia.") from None
    except (ValueError, RecursionError, msgspec.DecodeError):
        pass
    raise RefereeError(f"Plik {path} z głosami jest uszkodzony. Usuń go poleceniem „{FORGETTING}”.")


def write_voices(kept: KeptVoices) -> None:
    try:
        write_whole(_path(), msgspec.json.encode(kept) + b"\n")
    except OSError as error:
        raise RefereeError(f"Nie mogę zapamiętać głosów, bo {why_unwritten(error, state_folder())}") from None


def start_keeping_voices() -> None:
    if read_voices() is None:
        write_voices(KeptVoices())


def forget_voices() -> None:
    try:
        for path in state_folder().glob(f"{_path().name}*"):  # A kill may have left a draft.
            path.unlink()
    except OSError:
        raise RefereeError(f"Nie mogę usunąć pliku {_path()}. Sprawdź uprawnienia.") from None
