"""Makes `.venv` with the project in it, and installs the system packages that it needs.

It runs on a bare Python, so it uses the standard library alone. Players read its messages.
"""

import ctypes.util
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

_INSTALLERS = {
    "apt-get": ["install", "-y"],
    "dnf": ["install", "-y"],
    "pacman": ["-S", "--needed", "--noconfirm"],
}
# What each need is called by each installer above.
_PACKAGES = {
    "venv": (f"python3.{sys.version_info.minor}-venv", "python3-pip", "python-pip"),
    "portaudio": ("libportaudio2", "portaudio", "portaudio"),
    "pulseaudio": ("pulseaudio", "pulseaudio", "pulseaudio"),
    "pactl": ("pulseaudio-utils", "pulseaudio-utils", "libpulse"),
    "alsa-pulse": ("libasound2-plugins", "alsa-plugins-pulseaudio", "alsa-plugins"),
    "chromium": ("chromium", "chromium", "chromium"),
    "espeak-ng": ("espeak-ng", "espeak-ng", "espeak-ng"),
}

PLAYING = ("venv", "portaudio")
REHEARSING = (*PLAYING, "pulseaudio", "pactl", "alsa-pulse")
TESTING = (*REHEARSING, "chromium", "espeak-ng")  # The last is the system voice that pyttsx3 finds.


def prepare(needs: Sequence[str], extras: str = "") -> None:
    """Does nothing, and needs no network, when everything is in place."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Sędzia potrzebuje Pythona 3.11 lub nowszego. Pobierz go z python.org.")
    if sys.platform == "linux":
        _install_system_packages([need for need in needs if not _present(need)])
    stamp = VENV / f"installed-{extras}"
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    _say("Instaluję sędziego w folderze .venv. To potrwa kilka minut, ale tylko raz.")
    install = [str(PYTHON), "-m", "pip", "install", "--editable", f".[{extras}]" if extras else "."]
    if not (_run([sys.executable, "-m", "venv", str(VENV)]) and _run(install)):
        sys.exit(
            "Instalacja się nie udała. Sprawdź internet i wolne miejsce na dysku, a potem spróbuj znowu."
        )
    stamp.write_text(wanted)


def run_module(module: str, *arguments: str, folder: Path | None = None) -> int:
    command = [str(PYTHON), "-m", module, *arguments]
    if os.name != "nt":
        os.chdir(folder or Path.cwd())
        os.execv(command[0], command)  # Signals then reach the program itself.
    try:
        return subprocess.call(command, cwd=folder)
    except KeyboardInterrupt:
        return 130


def _present(need: str) -> bool:
    if need == "venv":
        return PYTHON.exists() or importlib.util.find_spec("ensurepip") is not None
    if need == "portaudio":
        return ctypes.util.find_library(need) is not None
    if need == "alsa-pulse":
        return any(any(Path("/usr").glob(f"lib*/{arch}alsa-lib/*pcm_pulse.so")) for arch in ("", "*/"))
    return bool(shutil.which(need) or (need == "chromium" and shutil.which("chromium-browser")))


def _install_system_packages(needs: list[str]) -> None:
    """A failure is not fatal: a typed game needs none of them, and the referee names what it lacks."""
    found = [(at, name) for at, name in enumerate(_INSTALLERS) if shutil.which(name)]
    if not needs or not found:
        return
    at, installer = found[0]
    packages = [_PACKAGES[need][at] for need in needs]
    as_root = [] if os.geteuid() == 0 else ["sudo"]
    _say(f"Instaluję pakiety systemowe: {', '.join(packages)}. System może zapytać o hasło.")
    if installer == "apt-get":
        _run([*as_root, installer, "update"])
    command = [*as_root, installer, *_INSTALLERS[installer], *packages]
    if not _run(command):
        _say(f"Nie udało się. Poproś administratora o wykonanie: {' '.join(command)}")


def _run(command: list[str]) -> bool:
    # Standard output may be promised to JSON, and standard input to a typed game.
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    try:
        done = subprocess.run(command, cwd=ROOT, env=environment, stdin=subprocess.DEVNULL, stdout=sys.stderr)
    except OSError:
        return False
    return done.returncode == 0


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
