"""Fetches models: checked, resumable, and never left half done under their own name."""

import hashlib
import json
import logging
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path, PurePosixPath
from typing import Any

from filelock import FileLock, Timeout
from huggingface_hub import constants, get_hf_file_metadata, hf_hub_url, try_to_load_from_cache
from huggingface_hub.errors import HfHubHTTPError, HFValidationError
from huggingface_hub.file_download import http_get
from tqdm import tqdm

from referee.bundled import MODELS
from referee.errors import RefereeError
from referee.storage.disk import is_full
from referee.storage.folders import data_folder, flat

_FROM_A_FOLDER = "wskaż folder z modelem opcją --model"


@dataclass(frozen=True)
class Download:
    name: str
    url: str
    size: int | None = None
    sha256: str | None = None
    """Each is None only where it is not known."""
    otherwise: str = _FROM_A_FOLDER
    """What a player can do if it cannot be fetched."""

    def matches(self, path: Path) -> bool:
        if not path.is_file() or self.size not in (None, path.stat().st_size):
            return False
        with path.open("rb") as file:
            return self.sha256 is None or hashlib.file_digest(file, "sha256").hexdigest() == self.sha256


def fetch_checkpoint(name: str, files: Sequence[str], otherwise: str = _FROM_A_FOLDER) -> Path:
    """The folder with those files of a model on the Hugging Face hub."""
    if listed := json.loads((MODELS / "manifest.json").read_bytes())["models"].get(name):
        revision = listed["revision"]
        downloads = [
            Download(url=hf_hub_url(name, file["name"], revision=revision), otherwise=otherwise, **file)
            for file in listed["files"]
        ]
        # Another program may have fetched the same gigabyte already.
        cached = try_to_load_from_cache(name, files[0], revision=revision)
        if isinstance(cached, str) and all(
            one.matches(Path(cached).with_name(one.name)) for one in downloads
        ):
            return Path(cached).parent
    else:
        downloads = [find_on_hub(name, file, f"modelu „{name}”", otherwise) for file in files]
    folder = data_folder() / "downloads" / flat(name)
    for download in downloads:
        fetch(download, folder)
    return folder


def find_on_hub(repository: str, path: str, what: str, otherwise: str) -> Download:
    """A file that the manifest does not pin, with the revision and the checksum that the hub states."""
    patience = max(60, constants.HF_HUB_DOWNLOAD_TIMEOUT)  # A mirror that fetches on demand asks for more.
    try:
        found = get_hf_file_metadata(hf_hub_url(repository, path), token=False, timeout=patience)
    except (HfHubHTTPError, HFValidationError):
        raise RefereeError(f"Nie mogę pobrać {what}. Sprawdź jego nazwę albo {otherwise}.") from None
    except Exception:  # Each version of the client raises its own HTTP library's errors.
        raise _offline(what, otherwise) from None
    # The hub tags large files with their SHA-256, and small ones with a hash of another kind.
    checksum = found.etag if len(found.etag or "") == 64 else None
    url = hf_hub_url(repository, path, revision=found.commit_hash)
    return Download(PurePosixPath(path).name, url, found.size, checksum, otherwise)


def fetch(download: Download, folder: Path) -> Path:
    path, part = folder / download.name, folder / f"{download.name}.part"
    with _alone(path):
        if not download.matches(path):
            _complete(download, part)
            if not download.matches(part):
                part.unlink()
                raise RefereeError(
                    f"Pobrany plik „{download.name}” jest uszkodzony. Spróbuj znowu, najlepiej w innej sieci."
                )
            part.replace(path)
    return path


def _complete(download: Download, part: Path) -> None:
    """`hf_hub_download` would throw away what a failed run had fetched, and write to the hub's own cache."""
    what, otherwise = f"pliku „{download.name}”", download.otherwise
    # Or it tells the players of each retry, in English.
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    with part.open("ab") as file:
        have = file.tell()
        require_space(part.parent, (download.size or 0) - have)
        try:
            http_get(
                download.url,
                file,
                resume_size=have,
                expected_size=download.size,
                displayed_filename=download.name,
                tqdm_class=_Bar,
            )
        except HfHubHTTPError as error:
            # With this status there is nothing more to send, and the check tells whether the file is whole.
            if (status := error.response.status_code) != HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
                raise RefereeError(
                    f"Nie mogę pobrać {what}: serwer odmówił (błąd {status}). "
                    f"Spróbuj później albo {otherwise}."
                ) from None
        except Exception as error:  # Each version of the client raises its own HTTP library's errors.
            if type(error) is OSError and error.errno is None:
                return  # The size is wrong, which the check will find too.
            if isinstance(error, OSError) and is_full(error):
                raise
            raise _offline(what, otherwise) from None


def _offline(what: str, otherwise: str) -> RefereeError:
    return RefereeError(
        f"Nie mogę pobrać {what}, bo nie ma połączenia z internetem. Połącz się i spróbuj jeszcze raz "
        f"(pobieranie ruszy od miejsca, w którym stanęło) albo {otherwise}."
    )


class _Bar(tqdm):  # type: ignore[type-arg]  # It is generic only in its stubs.
    """In Polish, and shown even where standard error is no terminal."""

    def __init__(self, *, desc: str, **options: Any) -> None:
        super().__init__(desc=f"Pobieram {desc}", mininterval=0.2 if sys.stderr.isatty() else 5, **options)


def require_space(folder: Path, size: int) -> None:
    missing = size - shutil.disk_usage(folder).free
    if missing > 0:
        raise RefereeError(
            f"Na dysku brakuje {missing // 10**6 + 1} MB na model mowy. Zwolnij miejsce (folder „{folder}”) "
            "i spróbuj jeszcze raz."
        )


@contextmanager
def _alone(path: Path) -> Iterator[None]:
    """Keeps other processes from making the same path, and puts the disk's failures into words."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(f"{path}.lock")
        try:
            lock.acquire(timeout=1)
        except Timeout:
            print("Inny uruchomiony sędzia przygotowuje już ten model. Czekam…", file=sys.stderr, flush=True)
            lock.acquire()
        try:
            yield
        finally:
            lock.release()
    except OSError as error:
        if is_full(error):
            raise RefereeError(
                f"Na dysku zabrakło miejsca na model mowy. Zwolnij je (folder „{path.parent}”) "
                "i spróbuj jeszcze raz."
            ) from None
        raise RefereeError(
            f"Nie mogę zapisać modelu mowy w folderze „{path.parent}”. Sprawdź uprawnienia albo wskaż inny "
            "folder w zmiennej REFEREE_DATA."
        ) from None


@contextmanager
def making(folder: Path) -> Iterator[Path | None]:
    """An empty draft that takes the folder's name once it is filled; None if the folder is there by now."""
    draft = folder.with_name(f"{folder.name}.part")
    with _alone(folder):
        if folder.is_dir():
            yield None
            return
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir()
        try:
            yield draft
            draft.replace(folder)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
