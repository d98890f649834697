"""Makes a Whisper model ready: fetches its checkpoint once, and builds the graphs that run it."""

import hashlib
import shutil
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from referee.errors import RefereeError
from referee.hearing.engine import Hearing
from referee.storage.folders import data_folder, flat, user_path

DEFAULT_WHISPER = "openai/whisper-small"

_NOT_WHISPER = "„{}” nie jest wielojęzycznym modelem Whisper albo jego pliki są uszkodzone. Wskaż inny model."


def open_whisper(model: str | None = None) -> Hearing:
    from referee.hearing.whisper.hearing import whisper_hearing

    folder = whisper_folder(model)
    try:
        return whisper_hearing(folder)
    except MemoryError:
        raise RefereeError("Brakuje pamięci na model mowy. Zamknij inne programy i spróbuj znowu.") from None
    except Exception as error:  # The runtime's and the tokenizer's errors share no narrower class.
        raise RefereeError(
            f"Nie mogę wczytać modelu mowy ({type(error).__name__}). Usuń folder „{folder}” i uruchom "
            "„referee setup”."
        ) from error


def whisper_folder(model: str | None = None) -> Path:
    """Where the graphs of a model on the hub or in a folder lie. Once they do, the network is left alone."""
    from referee.hearing.whisper import build
    from referee.hearing.whisper.checkpoint import FILES

    model = model or DEFAULT_WHISPER
    source = user_path(model)
    if source.is_dir():
        missing = [name for name in FILES if not (source / name).is_file()]
        if missing:
            raise RefereeError(
                f"W folderze „{source}” brakuje: {', '.join(missing)}. Wskaż folder z modelem."
            )
        weights = (source / "model.safetensors").stat()
        identity = f"{source.resolve()} {weights.st_size} {weights.st_mtime_ns}"
        label = hashlib.sha256(identity.encode(errors="replace")).hexdigest()[:16]
    elif model.count("/") == 1 and all(part[:1].isalnum() for part in model.split("/")):
        label = flat(model)
    else:
        raise RefereeError(
            f"Nie ma folderu „{model}”. Podaj folder modelu albo nazwę, np. {DEFAULT_WHISPER}."
        )
    folder = _built(label)
    if not folder.is_dir():
        from referee.provision.downloads import fetch_checkpoint

        build_once(model, source if source.is_dir() else fetch_checkpoint(model, FILES), folder, build.steps)
        for version in range(build.VERSION):
            shutil.rmtree(folder.with_suffix(f".v{version}"), ignore_errors=True)
    return folder


def adopt_whisper(model: str) -> bool:
    """Makes a copy of the usual model, from a disk, the one used without `--model`. False for any other."""
    from referee.hearing.whisper.model import is_whisper_small
    from referee.provision.downloads import making

    if not is_whisper_small(whisper_folder(model)):
        return False
    with making(_built(flat(DEFAULT_WHISPER))) as draft:
        if draft:
            shutil.copytree(whisper_folder(model), draft, dirs_exist_ok=True)
    return True


def _built(label: str) -> Path:
    from referee.hearing.whisper.build import VERSION

    return data_folder() / "whisper" / f"{label}.v{VERSION}"


def build_once(
    model: str, checkpoint: Path, folder: Path, steps: Callable[[Path, Path], Sequence[Callable[[], object]]]
) -> None:
    from tqdm import tqdm

    from referee.provision.downloads import making, require_space

    with making(folder) as draft:
        if draft is None:
            return
        require_space(draft, (checkpoint / "model.safetensors").stat().st_size // 2)
        shape = "Przygotowuję model mowy (tylko raz): {percentage:3.0f}%|{bar}|"
        try:
            for step in tqdm(steps(checkpoint, draft), bar_format=shape, file=sys.stderr):
                step()
        except OSError:
            raise
        except MemoryError:
            raise RefereeError(
                "Brakuje pamięci na model mowy. Zamknij inne programy i spróbuj znowu."
            ) from None
        except Exception as error:  # Each of four libraries rejects a foreign file in its own way.
            raise RefereeError(_NOT_WHISPER.format(model)) from error
