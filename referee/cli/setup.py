"""`referee setup`: fetches everything that playing offline needs."""

import argparse

from referee.cli.choices import remembered
from referee.cli.engines import add_engine_arguments, adopt_whisper, open_engine
from referee.cli.output import print_json
from referee.cli.voices import prepare_voice
from referee.cli.vosk_models import adopt_vosk


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_engine_arguments(parser)


def run(args: argparse.Namespace) -> int:
    engine, reminder = open_engine(args), ""
    if args.engine == "vosk" and args.model:
        adopt_vosk(args.model)
    elif args.model and not adopt_whisper(args.model, engine):
        reminder = " To nie jest zwykły model, więc przy każdej grze podaj tę samą opcję --model."
    if voice := remembered().voice:
        prepare_voice(voice)
    if args.json:
        print_json({"engine": args.engine, "ready": True})
    else:
        print(f"Gotowe. Od teraz sędzia działa bez internetu.{reminder}")
    return 0
