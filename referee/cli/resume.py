"""`referee resume`: carries on the last unfinished game, or a chosen one."""

import argparse
from pathlib import Path

from referee.app.dealer import Dealer
from referee.app.games import RULES, Box
from referee.cli.output import tell
from referee.cli.table import add_table_arguments, open_evening
from referee.errors import RefereeError
from referee.storage.journal import last_unfinished, unfinished_game


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_table_arguments(parser)
    parser.add_argument("--game", metavar="ID", help="która gra; identyfikatory podaje „referee history”")
    parser.add_argument("--deck", type=Path, metavar="PLIK", help="własna talia na zmianę tematu i rewanż")


def run(args: argparse.Namespace) -> int:
    saved = last_unfinished(RULES, tell) if args.game is None else unfinished_game(args.game, RULES)
    if saved is None:
        raise RefereeError("Nie ma żadnej niedokończonej gry. Nową zaczyna polecenie „referee”.")
    with open_evening(args, Box(Dealer(args.seed, args.deck, warn=tell))) as evening:
        evening.resume(saved)
    return 0
