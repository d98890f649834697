"""Runs an installer, and reads from its output why it failed."""

from __future__ import annotations

import os
import re
import subprocess
import sys
from collections.abc import Mapping, Sequence

from referee.errors import RefereeError

DISK = "Na dysku zabrakło miejsca. Zwolnij je i uruchom mnie ponownie."
# The first that matches is the cause: a full disk or a bad certificate is reported as a failed download too.
# Windows words its errors in the user's language, so they go by their numbers.
_CAUSES = (
    (r"No space left|quota exceeded|(os error|WinError) 112\b", DISK),
    (
        r"certificate",
        "Nie mogę potwierdzić, że połączenie jest bezpieczne. Sprawdź datę w komputerze, zaloguj się do tej "
        "sieci Wi-Fi w przeglądarce albo użyj innej, i uruchom mnie ponownie.",
    ),
    (
        r"error sending request|Failed to fetch|connection broken|connection (reset|closed)|timed out|"
        r"network timeout|Max retries exceeded|Could not fetch URL",
        "Nie mogę pobrać bibliotek, bo nie ma połączenia z internetem. Połącz się i uruchom mnie ponownie. "
        "Internet jest potrzebny tylko za pierwszym razem.",
    ),
    (
        r"Permission ?(denied|Error)|Read-only file system|Access is denied|(os error|WinError) (5|32)\b",
        "Nie mogę zapisać plików. Zamknij drugiego sędziego, jeśli działa, albo przenieś folder sędziego do "
        "swoich dokumentów, i uruchom mnie ponownie.",
    ),
    (
        r"No solution found|No matching distribution",
        "Jednej z bibliotek, wymienionej wyżej, nie ma do pobrania w wersji dla tego komputera. "
        "Pobierz nowsze wydanie sędziego.",
    ),
    (
        r"ensurepip",
        "Temu Pythonowi brakuje modułu venv. Zainstaluj pakiet python3-venv i uruchom mnie ponownie.",
    ),
)


class InstallerError(RefereeError):
    def __init__(self, output: str) -> None:
        super().__init__(explain(output))


def explain(output: str) -> str:
    for pattern, cause in _CAUSES:
        if re.search(pattern, output, re.IGNORECASE):
            return cause
    last_line = output.strip().rpartition("\n")[2].strip()
    return f"Instalacja się nie udała ({last_line}). Uruchom mnie ponownie."


def run(command: Sequence[object], settings: Mapping[str, str] | None = None) -> None:
    """Raises `InstallerError`. Standard output may be promised to JSON, and standard input to a game."""
    with subprocess.Popen(
        list(map(str, command)),
        env={**os.environ, **(settings or {})},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        output = []
        for line in process.stdout or ():
            output.append(line)
            # uv ends by listing every package, which would push our own words off the screen.
            if not line.startswith((" + ", " - ", " ~ ")):
                say(line.rstrip())
    if process.returncode:
        raise InstallerError("".join(output))


def say(message: str) -> None:
    if sys.stderr:
        print(message, file=sys.stderr, flush=True)
