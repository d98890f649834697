"""`referee tysiac`: Tysiąc for the players named."""

import argparse

from referee.app.games import Box
from referee.cli.table import add_table_arguments, open_evening
from referee.errors import RefereeError
from referee.games.tysiac.moves import BARRELS, HouseRules
from referee.games.tysiac.rules import TYSIAC
from referee.host.lobby_plan import Plan
from referee.host.names import check_names, split_names

_CLASSIC_ONLY = ("barrel", "optional_trump", "one_bomb", "no_four_nines")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--players", required=True, metavar="A,B,C", help="od 2 do 4 imion, w lewo od pierwszego rozdającego")
    add(
        "--rules",
        choices=["colour", "classic"],
        default="colour",
        help="colour: karty w czterech barwach (zwykle); classic: zwykła talia, z musikiem",
    )
    add("--call-cards", action="store_true", help="gracze podają każdą kartę, a sędzia liczy punkty")
    add_table_arguments(parser)
    add = parser.add_argument_group("zasady domowe, tylko z --rules classic").add_argument
    add("--barrel", type=int, choices=BARRELS, help="próg beczki (zwykle 800)")
    add("--optional-trump", action="store_true", help="kto nie ma koloru, nie musi dawać atutu")
    add("--one-bomb", action="store_true", help="każdy ma tylko jedną bombę")
    add("--no-four-nines", action="store_true", help="cztery dziewiątki nie dają nowego rozdania")


def run(args: argparse.Namespace) -> int:
    players = split_names(args.players)
    check_names(players)
    TYSIAC.check_players(players)
    if args.rules != "classic" and (given := next(filter(vars(args).get, _CLASSIC_ONLY), None)):
        flag = f"--{given.replace('_', '-')}"
        raise RefereeError(f"Opcja {flag} dotyczy tylko Tysiąca klasycznego. Dodaj --rules classic.")
    rules = HouseRules(
        classic=args.rules == "classic",
        call_cards=args.call_cards,
        must_trump=not args.optional_trump,
        barrel=args.barrel or BARRELS[0],
        later_bombs=not args.one_bomb,
        four_nines=not args.no_four_nines,
    )
    with open_evening(args, Box()) as evening:
        evening.start(Plan(players, TYSIAC.name, tysiac_rules=rules))
    return 0
