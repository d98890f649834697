"""`referee play`: the word game for the players named."""

import argparse

from referee.cli.table import add_table_arguments, open_evening
from referee.cli.word_options import add_word_arguments, box_from, plan_from
from referee.games.word.rules import WORD_GAME
from referee.host.names import check_names, split_names


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--players", required=True, metavar="A,B,C,D", help="od 4 do 9 imion; sąsiedzi na liście grają razem"
    )
    add_table_arguments(parser)
    add_word_arguments(parser)


def run(args: argparse.Namespace) -> int:
    players = split_names(args.players)
    check_names(players)
    WORD_GAME.check_players(players)
    plan = plan_from(args, players)
    with open_evening(args, box_from(args)) as evening:
        evening.start(plan)
    return 0
