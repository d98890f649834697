"""Fetches models: checked, resumable, and never left half done under their own name."""

import hashlib
import http.client
import json
import os
import shutil
import ssl
import sys
import urllib.error
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout
from tqdm import tqdm

from referee.bundled import MODELS
from referee.errors import RefereeError
from referee.storage.disk import is_full
from referee.storage.folders import data_folder, flat

_CHUNK = 1 << 18
_TRIES = 3
_PATIENCE = 30.0
_OFFLINE = (
    "Nie mogę pobrać modelu mowy, bo nie ma połączenia z internetem. Połącz się i spróbuj jeszcze raz: "
    "pobieranie ruszy od miejsca, w którym stanęło. Potem internet nie będzie już potrzebny."
)


@dataclass(frozen=True)
class Download:
    name: str
    url: str
    size: int
    sha256: str | None
    """None only where the publisher states none."""

    def matches(self, path: Path) -> bool:
        if not path.is_file() or path.stat().st_size != self.size:
            return False
        with path.open("rb") as file:
            return self.sha256 is None or hashlib.file_digest(file, "sha256").hexdigest() == self.sha256


def fetch_checkpoint(name: str, files: Sequence[str]) -> Path:
    """The folder with those files of a model on the Hugging Face hub."""
    from huggingface_hub import constants, hf_hub_url

    listed = json.loads((MODELS / "manifest.json").read_text(encoding="utf-8"))["models"].get(name)
    if listed:
        downloads = [
            Download(url=hf_hub_url(name, file["name"], revision=listed["revision"]), **file)
            for file in listed["files"]
        ]
        # Another program may have fetched the same gigabyte already.
        cached = Path(constants.HF_HUB_CACHE, f"models--{flat(name)}", "snapshots", listed["revision"])
        if all(download.matches(cached / download.name) for download in downloads):
            return cached
    else:
        downloads = [_described_by_hub(name, file) for file in files]
    folder = data_folder() / "downloads" / flat(name)
    for download in downloads:
        fetch(download, folder)
    return folder


def _described_by_hub(name: str, file: str) -> Download:
    from huggingface_hub import get_hf_file_metadata, hf_hub_url
    from huggingface_hub.errors import HfHubHTTPError, HFValidationError

    try:
        described = get_hf_file_metadata(hf_hub_url(name, file), token=False, timeout=_patience())
    except (HfHubHTTPError, HFValidationError):
        raise RefereeError(
            f"Nie ma takiego folderu ani modelu do pobrania: „{name}”. Popraw albo pomiń opcję --model."
        ) from None
    except Exception:  # Each version of the client raises its own HTTP library's errors.
        raise RefereeError(_OFFLINE) from None
    # The hub tags large files with their SHA-256, and small ones with a hash of another kind.
    checksum = described.etag if len(described.etag or "") == 64 else None
    url = hf_hub_url(name, file, revision=described.commit_hash)
    return Download(file, url, described.size or 0, checksum)


def fetch(download: Download, folder: Path) -> Path:
    path = folder / download.name
    part = folder / f"{download.name}.part"
    with _alone(path):
        if download.matches(path):
            return path
        if _size(part) > download.size:
            part.unlink()
        require_space(folder, download.size - _size(part))
        failures = 0
        while (before := _size(part)) < download.size:
            _continue(download, part)
            failures = 0 if _size(part) > before else failures + 1
            if failures == _TRIES:
                raise RefereeError(_OFFLINE)
        if not download.matches(part):
            part.unlink(missing_ok=True)
            raise RefereeError(
                f"Pobrany plik „{download.name}” jest uszkodzony. Spróbuj znowu, najlepiej w innej sieci."
            )
        part.replace(path)
    return path


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _continue(download: Download, part: Path) -> None:
    """Appends what one connection delivers."""
    import certifi

    # Python on macOS comes without the system's certificates.
    trust = ssl.create_default_context()
    trust.load_verify_locations(certifi.where())
    headers = {"User-Agent": "referee"} | ({"Range": f"bytes={_size(part)}-"} if _size(part) else {})
    try:
        response = urllib.request.urlopen(
            urllib.request.Request(download.url, headers=headers), timeout=_patience(), context=trust
        )
    except urllib.error.HTTPError as error:
        error.close()
        raise RefereeError(
            f"Serwer nie wydał pliku „{download.name}” (błąd {error.code}). Spróbuj później albo wskaż "
            "folder z modelem opcją --model."
        ) from None
    except (OSError, http.client.HTTPException):
        return
    # A server that ignores the range sends the file from its start.
    have = _size(part) if response.status == http.client.PARTIAL_CONTENT else 0
    bar = tqdm(
        desc=f"Pobieram {download.name}",
        total=download.size,
        initial=have,
        unit="B",
        unit_scale=True,
        file=sys.stderr,
        mininterval=0.2 if sys.stderr.isatty() else 5,
    )
    with response, bar, part.open("ab" if have else "wb") as file:
        while have <= download.size:
            try:
                chunk = response.read1(_CHUNK)
            except (OSError, http.client.HTTPException):
                return
            if not chunk:
                return
            have += file.write(chunk)
            bar.update(len(chunk))


def _patience() -> float:
    """Seconds to wait for a silent server. A mirror that fetches on demand asks for more."""
    asked = os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT", "")
    return float(asked) if asked.isdecimal() else _PATIENCE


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
