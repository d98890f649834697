"""`referee setup`: fetches everything that playing offline needs."""

import argparse

from referee.cli.engines import add_engine_arguments, open_engine
from referee.cli.output import print_json


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_engine_arguments(parser)


def run(args: argparse.Namespace) -> int:
    open_engine(args)
    if args.json:
        print_json({"engine": args.engine, "ready": True})
    else:
        print("Gotowe. Od teraz sędzia działa bez internetu.")
    return 0
