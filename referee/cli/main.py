"""The `referee` command. Each subcommand is a module with `add_arguments(parser)` and `run(args)`."""

import argparse
import importlib
import sys
from collections.abc import Sequence

from referee.cli.output import tell
from referee.errors import RefereeError


def main(arguments: Sequence[str] | None = None) -> int:
    name, *rest = sys.argv[1:] if arguments is None else arguments
    command = importlib.import_module(f"referee.cli.{name}")
    parser = argparse.ArgumentParser(prog=f"referee {name}")
    parser.add_argument("--json", action="store_true", help="jeden obiekt JSON w każdym wierszu")
    command.add_arguments(parser)
    try:
        return int(command.run(parser.parse_args(rest)))
    except RefereeError as error:
        tell(str(error))
        return 1
