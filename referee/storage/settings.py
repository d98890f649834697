"""The table's choice of devices, voice and speed."""

import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Annotated, Any

import msgspec

from referee.errors import RefereeError
from referee.storage.disk import why_unwritten, write_whole
from referee.storage.folders import state_folder

VERSION = 1
SLOWEST, FASTEST = 0.7, 1.5

# What could not be a path or be written again is damage.
_Name = Annotated[str, msgspec.Meta(pattern=r"^[^\x00\ud800-\udfff]+$")]


@dataclass(frozen=True)
class Settings:
    """None leaves the choice to the system."""

    microphone: _Name | None = None
    loudspeaker: _Name | None = None
    voice: _Name | None = None
    """`espeak`, the name of a Piper voice, or the absolute path of its model."""
    speed: Annotated[float, msgspec.Meta(ge=SLOWEST, le=FASTEST)] = 1.0


class _DamagedError(RefereeError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"Plik {path} z ustawieniami jest uszkodzony. Wybierz je od nowa poleceniem „referee settings”."
        )


def _path() -> Path:
    return state_folder() / "settings.json"


def read_settings() -> Settings:
    path = _path()
    try:
        stored = json.loads(path.read_bytes())
        match stored:
            case {"version": int(version)} if version > VERSION:
                raise RefereeError(
                    f"Ustawienia w {path} zapisała nowsza wersja sędziego. Zaktualizuj program."
                )
            case {"version": int()}:
                return msgspec.convert(stored, Settings)
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except OSError:
        raise RefereeError(f"Nie mogę odczytać ustawień z {path}. Sprawdź uprawnienia.") from None
    except (ValueError, RecursionError, msgspec.ValidationError):
        pass
    raise _DamagedError(path)


def change_settings(**changes: Any) -> Settings:
    """Keeps a copy of a damaged file, and refuses to replace a newer or an unreadable one."""
    path = _path()
    try:
        try:
            settings = replace(read_settings(), **changes)
        except _DamagedError:
            write_whole(path.with_suffix(".damaged"), path.read_bytes())
            settings = Settings(**changes)
        text = json.dumps({"version": VERSION, **asdict(settings)}, ensure_ascii=False, indent=1)
        write_whole(path, f"{text}\n".encode())
    except OSError as error:
        raise RefereeError(f"Nie mogę zapamiętać ustawień, bo {why_unwritten(error, path.parent)}") from None
    return settings
