"""`referee sheet`: the score sheet of the last game of Tysiąc, as a CSV file."""

import argparse
from pathlib import Path

from referee.cli.games import GAMES
from referee.cli.output import print_json
from referee.errors import RefereeError
from referee.games.tysiac.sheet import sheet_csv
from referee.games.tysiac.state import State
from referee.storage.disk import is_full
from referee.storage.journal import read_game, saved_paths


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="PLIK.csv", help="gdzie zapisać tabelę")


def run(args: argparse.Namespace) -> int:
    state = _last_scored()
    try:
        args.file.write_bytes(sheet_csv(state))
    except OSError as error:
        remedy = "Zwolnij miejsce na dysku" if is_full(error) else "Zamknij go w Excelu albo podaj inny"
        raise RefereeError(f"Nie mogę zapisać pliku {args.file}. {remedy}.") from error
    if args.json:
        print_json({"file": str(args.file), "deals": len(state.sheet)})
    else:
        print(f"Zapis gry ({', '.join(state.players)}) jest w pliku {args.file}.")
    return 0


def _last_scored() -> State:
    for path in saved_paths():
        state = read_game(path, GAMES).record.state
        if isinstance(state, State) and state.sheet:
            return state
    raise RefereeError("Nie ma jeszcze żadnego zapisanego rozdania. Grę zaczyna polecenie „referee tysiac”.")
