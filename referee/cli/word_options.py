"""The word game's flags, which `referee` and `referee play` share."""

import argparse
from pathlib import Path

from referee.app.dealer import Dealer
from referee.app.games import Box
from referee.cli.output import tell
from referee.games.word.deck import THEMES_ON_CARD
from referee.games.word.moves import HouseRules
from referee.games.word.rules import check_house_rules
from referee.host.lobby_plan import Plan
from referee.storage.wordlists import read_word_list


def seconds(text: str) -> float:
    return float(text.replace(",", "."))


def add_word_arguments(parser: argparse.ArgumentParser) -> None:
    usual, add = HouseRules(), parser.add_argument
    add("--letters", metavar="t,k", help="litery kolejnych tur; w razie potrzeby się powtarzają")
    add("--themes", metavar='"a;b"', help="tematy kolejnych rund; w razie potrzeby się powtarzają")
    add("--deck", type=Path, metavar="PLIK", help="własna talia tematów")
    add("--words", type=Path, metavar="PLIK", help="własna lista słów, które się liczą")
    add(
        "--number",
        type=int,
        choices=range(1, THEMES_ON_CARD + 1),
        metavar="1-8",
        help="numer tematu na kartach",
    )
    add("--short", action="store_true", help="krótka gra: trzy rundy zamiast sześciu")
    add("--real-cards", action="store_true", help="tematy i litery podaje stół z własnych kart")
    add(
        "--thinking-time",
        type=seconds,
        default=usual.thinking_time,
        metavar="SEKUNDY",
        help="czas do namysłu (zwykle 30; 0 go wyłącza)",
    )
    add(
        "--together",
        type=seconds,
        default=usual.together,
        metavar="SEKUNDY",
        help="największy odstęp między głosami (zwykle 0,4)",
    )
    add("--merge-diacritics", action="store_true", help="Ł liczy się jak L, Ś jak S i tak dalej")
    add("--ban-repeated-answers", action="store_true", help="haseł też nie wolno powtarzać")
    add("--strict-dictionary", action="store_true", help="nad słowami nowymi i potocznymi stół głosuje")
    add("--no-theme-check", action="store_true", help="sędzia nie sprawdza, czy hasło pasuje do tematu")


def plan_from(args: argparse.Namespace, players: tuple[str, ...] = ()) -> Plan:
    rules = HouseRules(
        args.thinking_time or None,
        args.together,
        args.merge_diacritics,
        args.ban_repeated_answers,
        args.strict_dictionary,
        check_theme=not args.no_theme_check,
    )
    check_house_rules(rules)
    return Plan(players, word_rules=rules, number=args.number, real_cards=args.real_cards, short=args.short)


def box_from(args: argparse.Namespace) -> Box:
    listed = read_word_list(args.words, tell) if args.words else ()
    return Box(Dealer(args.seed, args.deck, args.themes, args.letters, tell), listed)
