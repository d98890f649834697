"""`referee setup`: fetches everything that playing offline needs."""

import argparse
import sys

from referee.cli.choices import remembered
from referee.cli.engines import add_engine_arguments
from referee.cli.output import print_json
from referee.errors import RefereeError
from referee.provision.hearing import adopt_model, open_hearing
from referee.provision.parakeet import parakeet_folder, prepare_parakeet, takes_second_opinion
from referee.provision.voices import prepare_voice

_OFFER = (
    "Z drugim modelem mowy sędzia lepiej słyszy podpowiedzi. To 2,5 GB do pobrania, 3,2 GB na dysku "
    "i 1 GB pamięci w czasie gry. Pobrać go? Wpisz „tak” albo naciśnij Enter, żeby pominąć: "
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_engine_arguments(parser)
    parser.add_argument(
        "--second-opinion",
        action="store_true",
        help="pobiera też drugi model mowy (2,5 GB), z którym sędzia lepiej słyszy podpowiedzi",
    )


def run(args: argparse.Namespace) -> int:
    suits = takes_second_opinion(open_hearing(args.engine, args.model))
    if args.second_opinion and not suits:
        raise RefereeError("Drugi model mowy działa tylko ze zwykłym. Pomiń opcje --engine i --model.")
    reminder = ""
    if args.model and not adopt_model(args.engine, args.model):
        reminder = " To nie jest zwykły model, więc przy każdej grze podaj tę samą opcję --model."
    if voice := remembered().voice:
        prepare_voice(voice)
    if args.second_opinion or (suits and not args.json and _wants_second_opinion()):
        prepare_parakeet()
    if args.json:
        print_json({"engine": args.engine, "ready": True})
    else:
        print(f"Gotowe. Od teraz sędzia działa bez internetu.{reminder}")
    return 0


def _wants_second_opinion() -> bool:
    if parakeet_folder().is_dir() or not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    print(_OFFER, end="", flush=True)
    return sys.stdin.readline().lower().strip(' \r\n.!„”"') in ("t", "tak")
