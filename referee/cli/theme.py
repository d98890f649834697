"""`--theme` and `--deck`, as `check`, `hear` and `judge` take them."""

import argparse
from pathlib import Path


def add_theme_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--theme", metavar="TEMAT", default="", help="temat tej rundy")
    parser.add_argument("--deck", metavar="PLIK", type=Path, help="własna talia, z której pochodzi temat")
