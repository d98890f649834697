"""The computers and Pythons for which every library has a wheel."""

from __future__ import annotations

import platform
import re
import sys
from typing import NamedTuple

from referee.errors import RefereeError

_PYTHONS = ("3.11", "3.12", "3.13", "3.14")  # ONNX Runtime has no wheel for a later one.


class Target(NamedTuple):
    pins: str
    """Its list in `pins/`."""
    build: str
    """The build of Python that it needs, as uv names it."""
    pythons: tuple[str, ...] = _PYTHONS

    def builds(self) -> list[str]:
        """Newest first."""
        return [f"cpython-{version}-{self.build}" for version in reversed(self.pythons)]


LINUX = Target("linux", "linux-x86_64-gnu")
WINDOWS = Target("windows", "windows-x86_64-none")
MAC = Target("macos", "macos-aarch64-none")
# ONNX Runtime left both behind before it had a wheel for Python 3.14.
MAC_13 = Target("older-macos", "macos-aarch64-none", _PYTHONS[:3])
INTEL_MAC = Target("older-macos", "macos-x86_64-none", _PYTHONS[:3])


class Machine(NamedTuple):
    system: str
    processor: str
    version: str
    """Of Windows, of macOS's kernel, or of glibc."""


def this_machine() -> Machine:
    if sys.platform == "linux":
        library, version = platform.libc_ver()
        version = version if library == "glibc" else ""
    else:
        # To a Python built for an old macOS, every later one calls itself 10.16. The kernel doesn't.
        version = platform.version() if sys.platform == "win32" else platform.release()
    return Machine(sys.platform, platform.machine().lower(), version)


def target(machine: Machine) -> Target:
    """Raises `RefereeError` for a computer that the referee cannot run on."""
    system, processor = machine.system, machine.processor
    version = tuple(map(int, re.findall(r"\d+", machine.version)))
    if system == "darwin":
        if version < (22,):
            raise RefereeError("Sędzia potrzebuje systemu macOS 13 lub nowszego. Zaktualizuj system.")
        return INTEL_MAC if processor == "x86_64" else MAC_13 if version < (23,) else MAC
    if system not in ("linux", "win32"):
        raise RefereeError(f"Sędzia działa w systemach Windows, macOS i Linux, a ten to {system}.")
    # Morfeusz has no wheel for ARM on either, but Windows 11 runs programs for x86-64 there.
    emulates = system == "win32" and processor == "arm64" and version >= (10, 0, 22000)
    if processor not in ("x86_64", "amd64") and not emulates:
        raise RefereeError(
            f"Ten system działa na procesorze {processor}, a słownik sędziego wymaga 64-bitowego systemu "
            "i procesora Intel lub AMD. Na procesorze ARM zadziała tylko w Windows 11 i w macOS. "
            "Użyj innego komputera."
        )
    if system == "win32":
        if version < (10,):
            raise RefereeError("Sędzia potrzebuje systemu Windows 10 lub nowszego. Zaktualizuj system.")
        return WINDOWS
    if version < (2, 28):
        raise RefereeError(
            "Sędzia potrzebuje Linuksa z biblioteką glibc 2.28 lub nowszą, takiego jak Debian 10 albo "
            "Ubuntu 20.04. Zaktualizuj system."
        )
    return LINUX
