"""Makes a Vosk model ready: the Polish one from its publisher, or any from a folder or a zip."""

import hashlib
import shutil
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from referee.errors import RefereeError
from referee.hearing.engine import Hearing
from referee.storage.folders import data_folder, user_path

POLISH_MODEL = "https://alphacephei.com/vosk/models/vosk-model-small-pl-0.22.zip"

_MARK = "am/final.mdl"
_LARGEST = 8 * 10**9
_NOT_VOSK = "„{}” nie jest modelem Vosk albo jest uszkodzony. Wskaż folder lub plik ZIP z modelem."


def open_vosk(model: str | None = None) -> Hearing:
    from referee.hearing.vosk.engine import vosk_hearing

    folder = vosk_folder(model)
    try:
        return vosk_hearing(folder)
    except RefereeError:
        raise
    except Exception as error:  # Vosk raises nothing narrower.
        raise RefereeError(
            f"Nie mogę wczytać modelu Vosk z folderu „{folder}”. Pobierz model jeszcze raz i wskaż go "
            "poleceniem „referee setup --engine vosk --model PLIK.zip”."
        ) from error


def vosk_folder(model: str | None = None) -> Path:
    """The given model, or else the one that was set up. The network is used only if there is neither."""
    if model is None:
        if not _usual().is_dir():
            archive = _download(POLISH_MODEL)
            try:
                _unpack(archive, _usual())
            finally:
                archive.unlink(missing_ok=True)
        return _usual()
    source = user_path(model)
    if source.is_dir():
        # Unpacking by hand often puts the model's folder inside another.
        marks = [*source.glob(_MARK), *source.glob(f"*/{_MARK}")]
        if len(marks) != 1:
            raise RefereeError(_NOT_VOSK.format(source))
        return marks[0].parents[1].resolve()
    if not source.is_file():
        raise RefereeError(f"Nie ma „{source}”. Wskaż folder lub plik ZIP z modelem Vosk.")
    source.open("rb").close()  # Or a zip that may not be read would pass for a failure to write.
    identity = f"{source.resolve()} {source.stat().st_size} {source.stat().st_mtime_ns}"
    folder = _usual().with_name(hashlib.sha256(identity.encode(errors="replace")).hexdigest()[:16])
    _unpack(source, folder)
    return folder


def adopt_vosk(model: str) -> None:
    """Makes a model that loads the one that `--engine vosk` uses from now on."""
    from referee.provision.downloads import making

    folder = vosk_folder(model)
    if folder == _usual().resolve():
        return
    staged = _usual().with_name("next")
    shutil.rmtree(staged, ignore_errors=True)
    with making(staged) as draft:
        if draft:
            shutil.copytree(folder, draft, dirs_exist_ok=True)
    shutil.rmtree(_usual(), ignore_errors=True)
    try:
        staged.replace(_usual())
    except OSError:
        raise RefereeError("Nie mogę wymienić modelu Vosk. Zamknij trwającą grę i spróbuj znowu.") from None
    if user_path(model).is_file():
        shutil.rmtree(folder, ignore_errors=True)


def _usual() -> Path:
    return data_folder() / "vosk" / "model"


def _download(url: str) -> Path:
    """The publisher's checksum is not pinned, but a zip checks itself."""
    from referee.provision.downloads import Download, fetch

    otherwise = f"pobierz plik {url} inną drogą i uruchom „referee setup --engine vosk --model PLIK.zip”"
    return fetch(Download(url.rpartition("/")[2], url, otherwise=otherwise), data_folder() / "downloads")


def _unpack(archive: Path, folder: Path) -> None:
    from referee.provision.downloads import making, require_space

    with making(folder) as draft:
        if draft is None:
            return
        try:
            with zipfile.ZipFile(archive) as packed:
                (mark,) = (name for name in packed.namelist() if PurePosixPath(name).match(_MARK))
                top = mark.removesuffix(_MARK)
                members = [m for m in packed.infolist() if m.filename.startswith(top) and not m.is_dir()]
                size = sum(member.file_size for member in members)
                if size > _LARGEST:
                    raise ValueError(size)
                require_space(draft, size)
                for member in members:
                    member.filename = member.filename.removeprefix(top)
                    packed.extract(member, draft)
        except (zipfile.BadZipFile, zlib.error, ValueError, EOFError, RuntimeError):
            raise RefereeError(_NOT_VOSK.format(archive.name)) from None
