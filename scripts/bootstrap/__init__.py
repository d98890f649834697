"""Makes `.venv` with the project in it, and installs the system packages that it needs.

This package runs on a bare Python as old as 3.8, with the standard library alone. Players read its messages.
"""

from __future__ import annotations

import io
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from referee.errors import RefereeError
from referee.libraries import NO_VISUAL_CPP, lacks_visual_cpp
from scripts.bootstrap import environment, installers, machine, system_packages
from scripts.bootstrap.environment import PYTHON, ROOT
from scripts.bootstrap.system_packages import PLAYING, REHEARSING, TESTING

__all__ = ["PLAYING", "REHEARSING", "ROOT", "TESTING", "prepare", "run_module"]

_INTERRUPTED = 130


def prepare(needs: Sequence[str], extras: Sequence[str] = (), typed: bool = False) -> None:
    """Does nothing, and needs no network, when everything is in place. Exits with the cause if it fails."""
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="replace")
    try:
        target = machine.target(machine.this_machine())
        system_packages.install(needs)
        if not environment.is_ready(target, extras):
            if not typed and lacks_visual_cpp():
                raise RefereeError(NO_VISUAL_CPP)
            environment.install(target, extras)
    except RefereeError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(installers.explain(f"{type(error).__name__}: {error}"))
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)


def run_module(module: str, *arguments: str, folder: Path | None = None) -> int:
    # With -P, no file in the user's folder can shadow a module.
    command = [str(PYTHON), "-P", "-m", module, *arguments]
    # Python ignores a `.pth` file that is marked hidden, as iCloud marks all that lies in `.venv`.
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    if os.name != "nt":
        os.chdir(folder or Path.cwd())
        os.execv(command[0], command)  # Signals then reach the program itself.
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C reaches the program too, which decides.
    return subprocess.call(command, cwd=folder)
