"""`referee setup`: fetches everything that playing offline needs."""

import argparse
import sys

from referee.cli.choices import remembered
from referee.cli.engines import add_engine_arguments
from referee.cli.output import print_json, tell
from referee.errors import RefereeError
from referee.hearing.engine import Hearing
from referee.provision.hearing import adopt_model, open_hearing
from referee.provision.parakeet import parakeet_folder, prepare_parakeet, takes_second_opinion
from referee.provision.voices import OFFERED_VOICE, is_understood, prepare_voice, sounds_like_a_robot
from referee.storage.settings import change_settings

_OFFER = (
    "Z drugim modelem mowy sędzia lepiej słyszy podpowiedzi. To 2,5 GB do pobrania, 3,2 GB na dysku "
    "i 1 GB pamięci w czasie gry."
)
_VOICE_OFFER = "Sędzia brzmi tu jak robot. Naturalny głos to około 60 MB."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_engine_arguments(parser)
    parser.add_argument(
        "--second-opinion",
        action="store_true",
        help="pobiera też drugi model mowy (2,5 GB), z którym sędzia lepiej słyszy podpowiedzi",
    )


def run(args: argparse.Namespace) -> int:
    hearing = open_hearing(args.engine, args.model)
    suits = takes_second_opinion(hearing)
    if args.second_opinion and not suits:
        raise RefereeError("Drugi model mowy działa tylko ze zwykłym. Pomiń opcje --engine i --model.")
    reminder, asks = "", not args.json and sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()
    if args.model and not adopt_model(args.engine, args.model):
        reminder = " To nie jest zwykły model, więc przy każdej grze podaj tę samą opcję --model."
    if args.second_opinion or (suits and asks and not parakeet_folder().is_dir() and _agrees(_OFFER)):
        prepare_parakeet()
    if voice := remembered().voice:
        prepare_voice(voice)
    elif asks and sounds_like_a_robot(remembered()) and _agrees(_VOICE_OFFER):
        _adopt_voice(hearing)
    if args.json:
        print_json({"engine": args.engine, "ready": True})
    else:
        print(f"Gotowe. Od teraz sędzia działa bez internetu.{reminder}")
    return 0


def _adopt_voice(hearing: Hearing) -> None:
    """A voice that cannot be had is no reason to fail the set-up."""
    try:
        if not is_understood(prepare_voice(OFFERED_VOICE), hearing.recogniser):
            raise RefereeError("Nowy głos mówi niewyraźnie.")
        change_settings(voice=OFFERED_VOICE)
    except RefereeError as error:
        tell(f"{error} Zostaję przy dotychczasowym głosie.")


def _agrees(offer: str) -> bool:
    print(f"{offer} Pobrać go? Wpisz „tak” albo naciśnij Enter, żeby pominąć: ", end="", flush=True)
    return sys.stdin.readline().lower().strip(' \r\n.!„”"') in ("t", "tak")
