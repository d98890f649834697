"""uv, which installs many times faster than pip, and finds or fetches another Python."""

from __future__ import annotations

import os
import re
import subprocess
import sys
from pathlib import Path

from referee.errors import RefereeError
from scripts.bootstrap import installers, system_packages
from scripts.bootstrap.machine import Target


def program(venv: Path, name: str) -> Path:
    return venv / "Scripts" / f"{name}.exe" if os.name == "nt" else venv / "bin" / name


def output_of(*command: object) -> str:
    """Empty if it fails, or cannot be run at all."""
    try:
        done = subprocess.run(list(map(str, command)), stdin=subprocess.DEVNULL, capture_output=True)
    except OSError:
        return ""
    return "" if done.returncode else done.stdout.decode(errors="replace").strip()


class Uv:
    """Installs itself into `folder` with pip, unless it is there in the version that `pins` asks for."""

    def __init__(self, folder: Path, pins: Path) -> None:
        self._program = program(folder, "uv")
        pip = [program(folder, "python"), "-m", "pip", "--disable-pip-version-check"]
        (version,) = re.findall(r"(?m)^uv==(\S+)", pins.read_text("utf-8"))
        if output_of(self._program, "--version").split()[1:2] != [version]:
            system_packages.install(["venv"])
            installers.run([sys.executable, "-m", "venv", "--clear", folder])
            installers.run([*pip, "install", "-q", "--retries=2", "--only-binary=uv", f"uv=={version}"])
        # An antivirus that reads HTTPS is known only to the system's certificates.
        settings = {"UV_SYSTEM_CERTS": "1"}
        if os.name == "nt":
            settings["UV_LINK_MODE"] = "copy"  # OneDrive, which often holds the desktop, refuses hard links.
        # Whoever has given pip a mirror may reach nothing else.
        mirrors = re.findall(r"\.index-url='(.+)'", output_of(*pip, "config", "list"))
        if mirrors and "UV_INDEX_URL" not in os.environ:
            settings["UV_DEFAULT_INDEX"] = os.environ.get("PIP_INDEX_URL") or mirrors[-1]
        self._settings = {name: value for name, value in settings.items() if name not in os.environ}

    def run(self, *arguments: object) -> None:
        installers.run([self._program, *arguments], self._settings)

    def find_python(self, target: Target) -> str:
        """An installed one, or else a fetched one. Raises `RefereeError` with the version to install."""
        for build in target.builds():
            if found := self._find(build):
                return found
        oldest, newest = target.pythons[0], target.pythons[-1]
        installers.say(f"Ten Python się nie nada, więc pobieram dla sędziego Pythona {newest}.")
        try:
            # For us alone: the user's own `python` stays what it was.
            self.run("python", "install", "--no-bin", "--no-registry", target.builds()[0])
        except installers.InstallerError as error:
            if str(error) == installers.DISK:
                raise
        if found := self._find(target.builds()[0]):
            return found
        kind = ", w wersji „64-bit” (nie „ARM64”)," if os.name == "nt" else ""
        raise RefereeError(
            f"Sędzia działa ze zwykłym Pythonem od {oldest} do {newest}. Tu jest {sys.version.split()[0]}, "
            f"a innego nie udało mi się pobrać. Zainstaluj obok Pythona {newest}{kind} ze strony "
            "https://www.python.org/downloads/ i uruchom mnie tak samo jak teraz."
        )

    def _find(self, build: str) -> str:
        return output_of(self._program, "python", "find", "--system", "--no-project", build)
