"""Writing that survives a kill or a power cut, and the disk's failures in words."""

import errno
import os
import secrets
from contextlib import suppress
from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    """The file is then either as it was or complete. Raises `OSError`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # Named apart, as two referees may write at once.
    draft = path.with_name(f"{path.name}.{secrets.token_hex(4)}.part")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
    # The new name must reach the disk too. Windows cannot open a folder, and some disks won't sync one.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def is_full(error: OSError) -> bool:
    return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def why_unwritten(error: OSError, folder: Path) -> str:
    """The cause and the remedy for a file in the state folder, to follow "Nie mogę zapisać …, bo"."""
    if is_full(error):
        return "na dysku zabrakło miejsca. Zwolnij miejsce i spróbuj jeszcze raz."
    return (
        f"do folderu {folder} nie da się pisać. Sprawdź uprawnienia albo wskaż inny folder "
        "w zmiennej REFEREE_STATE."
    )
