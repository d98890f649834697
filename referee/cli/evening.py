"""`referee` alone: sets a game up by asking, then plays it."""

import argparse

from referee.cli.table import add_table_arguments, open_evening
from referee.cli.word_options import add_word_arguments, box_from, plan_from


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_table_arguments(parser)
    add_word_arguments(parser)


def run(args: argparse.Namespace) -> int:
    plan = plan_from(args)
    with open_evening(args, box_from(args)) as evening:
        evening.ask(plan)
    return 0
