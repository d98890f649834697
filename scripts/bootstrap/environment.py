"""`.venv`: a Python that the libraries support, their pinned versions, and this checkout."""

from __future__ import annotations

import contextlib
import hashlib
import os
import shutil
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from referee.errors import RefereeError
from scripts.bootstrap import installers
from scripts.bootstrap.machine import Target
from scripts.bootstrap.uv import Uv, output_of, program

ROOT = Path(__file__).resolve().parents[2]
VENV = ROOT / ".venv"
PYTHON = program(VENV, "python")
TOOLS = ROOT / ".tools"
# A wheel cannot fail to compile. Vosk's `srt` has none, but is pure Python.
WHEELS_ONLY = ("--only-binary", ":all:", "--no-binary", "srt")

# The first line is what was installed, and each further one an extra.
_STAMP = VENV / "installed"
_SPACE = 900 * 10**6  # `.venv` takes about 450 MB, and uv's cache as much again.
# Prints a Python's build as uv names it. On Windows the processor may not be the one that it was built for.
_BUILD = """
import os, sys, sysconfig
processor = sysconfig.get_platform()[4:] if os.name == "nt" else os.uname().machine
processor = {"amd64": "x86_64", "arm64": "aarch64"}.get(processor, processor)
system = {"win32": "windows-%s-none", "darwin": "macos-%s-none"}.get(sys.platform, "linux-%s-gnu")
version = "%d.%d" % sys.version_info[:2] + "t" * bool(sysconfig.get_config_var("Py_GIL_DISABLED"))
print(sys.implementation.name, version, system % processor, sep="-")
"""


def pins(target: Target) -> Path:
    return Path(__file__).with_name("pins") / f"{target.pins}.txt"


def build_of(python: Path | str) -> str:
    """Empty if it does not run, as when the Python behind a `.venv` has been removed."""
    return output_of(python, "-I", "-S", "-c", _BUILD)


def is_ready(target: Target, extras: Sequence[str]) -> bool:
    return _STAMP.exists() and set(_STAMP.read_text("utf-8").split()) >= {_fingerprint(target), *extras}


def _fingerprint(target: Target) -> str:
    """Without the folder's path, so that a folder that was moved still starts with no network."""
    wanted = (ROOT / "pyproject.toml").read_bytes() + pins(target).read_bytes()
    return hashlib.sha256(wanted + build_of(PYTHON).encode()).hexdigest()


def install(target: Target, extras: Sequence[str]) -> None:
    with _alone():
        if is_ready(target, extras):
            return
        reusable = build_of(PYTHON) in target.builds()
        if not reusable:
            _require_space()
        installers.say("Instaluję sędziego w folderze .venv. To potrwa około minuty, ale tylko raz.")
        uv = open_uv(target)
        if not reusable:
            python = sys.executable if build_of(sys.executable) in target.builds() else uv.find_python(target)
            uv.run("venv", "-q", "--no-project", "--clear", "--force", "--relocatable", "-p", python, VENV)
        _STAMP.unlink(missing_ok=True)
        _install_libraries(uv, target, extras)
        _STAMP.write_text("\n".join([_fingerprint(target), *extras]), "utf-8")


def open_uv(target: Target) -> Uv:
    return Uv(TOOLS / "uv", pins(target))


def _require_space() -> None:
    missing = _SPACE - shutil.disk_usage(ROOT).free
    if missing > 0:
        raise RefereeError(
            f"Na dysku brakuje {missing // 10**6 + 1} MB na biblioteki, a model mowy zajmie jeszcze 1,3 GB. "
            "Zwolnij miejsce i uruchom mnie ponownie."
        )


def _install_libraries(uv: Uv, target: Target, extras: Sequence[str]) -> None:
    # pip installs the extras beyond `test`: only it knows of a local PyTorch, where uv would fetch 3 GB.
    others = [extra for extra in extras if extra != "test"]
    # By relative paths, since uv would cut a constraint's path at its first space.
    listed = pins(target).relative_to(ROOT)
    pinned = ("--directory", ROOT, "-p", PYTHON, "-c", listed, "-b", listed, *WHEELS_ONLY)
    try:
        uv.run(
            "pip", "install", *pinned, "-e", ".[test]" if "test" in extras else ".", *["pip"] * bool(others)
        )
        if others:
            project = f"{ROOT}[{','.join(others)}]"
            installers.run(
                [PYTHON, "-m", "pip", "install", "-q", "--no-compile", "-c", pins(target), "-e", project]
            )
    finally:
        _point_at_the_checkout()


def _point_at_the_checkout() -> None:
    """By a relative path. Python 3.11 on Windows reads this file in a code page, and dies of a Ł in it."""
    for pattern in ("Lib", "lib/*"):
        for path in VENV.glob(f"{pattern}/site-packages/*referee.pth"):
            path.unlink()  # It may be a hard link into uv's cache.
            path.write_text(os.path.relpath(ROOT, path.parent), "ascii")


@contextlib.contextmanager
def _alone() -> Iterator[None]:
    """A launcher may be clicked twice. The system frees the lock when its process ends, however it ends."""
    TOOLS.mkdir(exist_ok=True)
    with (TOOLS / "lock").open("ab") as file:
        if not _lock(file.fileno()):
            installers.say("Sędzia instaluje się już w innym oknie. Czekam…")
            while not _lock(file.fileno()):
                time.sleep(1)
        yield


def _lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:
        pass  # A network drive may have no locks.
    return True
