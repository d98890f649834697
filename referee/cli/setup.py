"""`referee setup`: fetches everything that playing offline needs."""

import argparse

from referee.cli.choices import remembered
from referee.cli.engines import add_engine_arguments
from referee.cli.output import print_json
from referee.provision.hearing import adopt_model, open_hearing
from referee.provision.voices import prepare_voice


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_engine_arguments(parser)


def run(args: argparse.Namespace) -> int:
    open_hearing(args.engine, args.model)
    reminder = ""
    if args.model and not adopt_model(args.engine, args.model):
        reminder = " To nie jest zwykły model, więc przy każdej grze podaj tę samą opcję --model."
    if voice := remembered().voice:
        prepare_voice(voice)
    if args.json:
        print_json({"engine": args.engine, "ready": True})
    else:
        print(f"Gotowe. Od teraz sędzia działa bez internetu.{reminder}")
    return 0
