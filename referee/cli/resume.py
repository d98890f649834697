"""`referee resume`: carries on the last unfinished game."""

import argparse
from pathlib import Path

from referee.cli.dealer import Dealer
from referee.cli.games import GAMES, Games, StoredWords
from referee.cli.output import tell
from referee.cli.table import add_table_arguments, open_table
from referee.errors import RefereeError
from referee.storage.journal import last_unfinished


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_table_arguments(parser)
    parser.add_argument("--deck", type=Path, metavar="PLIK", help="własna talia na zmianę tematu i rewanż")


def run(args: argparse.Namespace) -> int:
    saved = last_unfinished(GAMES, tell)
    if saved is None:
        raise RefereeError("Nie ma żadnej niedokończonej gry. Nową zaczyna polecenie „referee”.")
    games = Games(Dealer(args.seed, args.deck), StoredWords())
    with open_table(args) as session:
        games.resume(session, saved)
    return 0
