"""`referee sheet`: the score sheet of the last game of Tysiąc, as a CSV file."""

import argparse
import errno
import os
from contextlib import suppress
from pathlib import Path

from referee.app.games import RULES
from referee.cli.output import print_json, print_text, tell
from referee.errors import RefereeError
from referee.games.tysiac.sheet import sheet_csv
from referee.games.tysiac.state import State
from referee.storage.disk import is_full
from referee.storage.journal import saved_games


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="PLIK.csv", help="gdzie zapisać tabelę")


def run(args: argparse.Namespace) -> int:
    state = _last_scored()
    try:
        args.file.write_bytes(sheet_csv(state))
    except OSError as error:
        raise RefereeError(f"Nie mogę zapisać pliku {args.file}. {_why(error, args.file)}") from error
    if args.json:
        print_json({"file": str(args.file), "deals": len(state.sheet)})
    else:
        print_text(f"Zapis gry ({', '.join(state.players)}) jest w pliku {args.file}.")
    return 0


def _why(error: OSError, file: Path) -> str:
    """Asks the disk too, since Windows has one error for a folder, a locked file and a lack of rights."""
    if is_full(error):
        return "Zwolnij miejsce na dysku."
    if error.errno in (errno.ENAMETOOLONG, errno.EINVAL):
        return "Nazwa jest za długa albo ma niedozwolone znaki. Podaj inną."
    with suppress(OSError):
        if file.is_dir():
            return f"To jest folder. Podaj nazwę pliku, na przykład {file / 'zapis.csv'}."
        if not file.parent.is_dir():
            return f"Nie ma folderu {file.parent}. Utwórz go albo podaj inny."
        if os.access(file, os.W_OK):
            return "Jeśli jest otwarty w Excelu, zamknij go. Możesz też podać inny."
    return "Sprawdź uprawnienia do pliku i jego folderu albo podaj inny."


def _last_scored() -> State:
    for saved in saved_games(RULES, tell):
        state = saved.record.state
        if isinstance(state, State) and state.sheet:
            return state
    raise RefereeError("Nie ma jeszcze żadnego zapisanego rozdania. Grę zaczyna polecenie „referee tysiac”.")
