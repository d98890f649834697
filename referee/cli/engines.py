"""The flags that choose a speech engine and its model."""

import argparse

from referee.provision.hearing import ENGINES
from referee.provision.whisper import DEFAULT_WHISPER


def add_engine_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--engine",
        choices=ENGINES,
        default="whisper",
        help="silnik rozpoznawania mowy: whisper (zwykły) albo vosk (na wolne laptopy)",
    )
    parser.add_argument(
        "--model", metavar="MODEL", help=f"nazwa lub folder modelu (zwykle {DEFAULT_WHISPER})"
    )
