#!/usr/bin/env python3
"""Rewrites the pinned lists after a change to pyproject.toml. Pins that still fit stay where they are.

Arguments go to `uv pip compile`: `--upgrade` moves every pin, and `--upgrade-package NAME` one.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parent.parent)

from referee.errors import RefereeError
from scripts.bootstrap import environment, machine
from scripts.bootstrap.machine import Target
from scripts.bootstrap.uv import Uv

# Each target's oldest system, as uv names it. MAC_13 comes before INTEL_MAC, as it needs the older PyAV.
PLATFORMS = {
    machine.LINUX: ("x86_64-manylinux_2_28", ""),
    machine.WINDOWS: ("x86_64-pc-windows-msvc", ""),
    machine.MAC: ("aarch64-apple-darwin", "14.0"),
    machine.MAC_13: ("aarch64-apple-darwin", "13.0"),
    machine.INTEL_MAC: ("x86_64-apple-darwin", "13.0"),
}
HEADER = "# Written by scripts/pin.py. `pyobjc` pins its own parts.\n"


def resolve(uv: Uv, target: Target, python: str, draft: Path, *options: str) -> set[str]:
    """The libraries for one Python, in the versions that `draft` has wherever those have a wheel."""
    platform, os.environ["MACOSX_DEPLOYMENT_TARGET"] = PLATFORMS[target]
    # CI's Linux alone gets the `reference` extra. PyTorch is left out, with the CUDA that it would bring.
    extras = ["--all-extras"] if target == machine.LINUX else ["--extra=test"]
    (draft.parent / "excluded").write_text("torch")
    uv.run(
        *("pip", "compile", "-q", "--directory", draft.parent, environment.ROOT / "pyproject.toml", *extras),
        *("--group", f"{environment.ROOT / 'pyproject.toml'}:setup", "--excludes=excluded"),
        *("--python-platform", platform, "--python-version", python, *environment.WHEELS_ONLY),
        *("--no-header", "--no-annotate", "-o", draft, *options),
    )
    return {line for line in draft.read_text().splitlines() if "==" in line}


def main() -> None:
    uv = environment.open_uv(machine.target(machine.this_machine()))
    for listed in dict.fromkeys(map(environment.pins, PLATFORMS)):
        # One set of versions must serve every Python and processor that shares the list.
        first, *others = [
            (t, python) for t in PLATFORMS if environment.pins(t) == listed for python in t.pythons
        ]
        with tempfile.TemporaryDirectory() as folder:
            draft = Path(shutil.copy(listed, folder))
            lines = resolve(uv, *first, draft, *sys.argv[1:])
            shutil.copy(draft, Path(folder, "chosen"))
            for other in others:
                lines |= resolve(uv, *other, draft, "-c", "chosen")
        kept = sorted(line for line in lines if not line.startswith("pyobjc-"))
        listed.write_bytes((HEADER + "\n".join(kept) + "\n").encode())
        print(f"{listed.name}: {len(kept)} pins")


if __name__ == "__main__":
    try:
        main()
    except RefereeError:
        sys.exit("uv failed, as it says above.")
