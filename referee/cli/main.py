"""The `referee` command. Each subcommand is a module with `add_arguments(parser)` and `run(args)`."""

import importlib
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from referee.cli.output import tell
from referee.cli.parser import PolishParser
from referee.errors import RefereeError
from referee.polish.text import capital
from referee.storage.disk import is_full

COMMANDS = {
    "play": "gra w słowa dla podanych graczy",
    "tysiac": "Tysiąc dla podanych graczy",
    "sheet": "zapis ostatniej gry w Tysiąca jako plik CSV",
    "resume": "powrót do ostatniej niedokończonej gry",
    "history": "lista zapisanych gier z wynikami",
    "demo": "pokazowa gra syntetycznych graczy",
    "hear": "słowo z każdego nagrania",
    "judge": "ocena chóru z każdego nagrania",
    "check": "sprawdzenie hasła i podpowiedzi",
    "setup": "pobranie wszystkiego do gry bez internetu",
    "settings": "wybór mikrofonu, głośnika, głosu i tempa mowy",
    "doctor": "sprawdzenie mikrofonu, głośnika i modelu",
}
_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    _open_closed_streams()
    for stream in (sys.stdout, sys.stderr):
        # A pipe on Windows would otherwise use a code page, and JSON must be UTF-8.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        return _run(list(sys.argv[1:] if arguments is None else arguments))
    except RefereeError as error:
        tell(str(error))
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        _drop_output()  # Whoever read it has gone.
        return 1
    except OSError as error:
        tell(_in_words(error))
        if is_full(error):
            _drop_output()
        return 1


def _open_closed_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115


def _drop_output() -> None:
    """Keeps the last flush from failing too."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _in_words(error: OSError) -> str:
    if is_full(error):
        return "Na dysku zabrakło miejsca. Zwolnij je i spróbuj jeszcze raz."
    if error.filename:
        return f"Nie mam dostępu do „{error.filename}”. Sprawdź tę ścieżkę i uprawnienia do niej."
    return f"System odmówił ({error}). Spróbuj jeszcze raz, a jeśli to nie pomoże, uruchom „referee doctor”."


def _run(arguments: list[str]) -> int:
    # Only the chosen command is imported, so that each starts without the others' libraries.
    name = next((word for word in arguments[:2] if word != "--json"), None)
    if name in COMMANDS:
        arguments.remove(name)
        parser = PolishParser(f"referee {name}", f"{capital(COMMANDS[name])}.")
    else:
        listing = "\n".join(f"  {command:10}{purpose}" for command, purpose in COMMANDS.items())
        parser = PolishParser("referee", "Pyta, kto gra, i sędziuje grę.", f"inne polecenia:\n{listing}")
        if name and not name.startswith("-"):
            parser.error(f"nie ma polecenia „{name}”; są: {', '.join(COMMANDS)}")
        name = "evening"
    command = importlib.import_module(f"referee.cli.{name}")
    parser.add_argument("--json", action="store_true", help="jeden obiekt JSON w każdym wierszu")
    command.add_arguments(parser)
    return int(command.run(parser.parse(arguments)))
