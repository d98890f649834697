"""What `hear` and `judge` share: a letter, files, and a line for each file."""

import argparse
import time
import unicodedata
from collections.abc import Callable

from referee.cli.engines import add_engine_arguments, open_engine
from referee.cli.output import print_json, print_text, tell
from referee.errors import RefereeError
from referee.hearing.engine import Engine
from referee.samples import Samples

Finding = tuple[dict[str, object], str]
"""The fields for a program, and the words for a person."""


def add_recording_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="PLIK", help="nagranie, najwyżej minuta")
    add_engine_arguments(parser)


def read_letter(text: str) -> str:
    letter = unicodedata.normalize("NFC", text.strip()).lower()
    if len(letter) != 1 or letter not in "aąbcćdeęfghijklłmnńoópqrsśtuvwxyzźż":
        raise RefereeError(f"„{text}” to nie jest jedna polska litera. Podaj ją tak: --letter t")
    return letter


def report_each(args: argparse.Namespace, examine: Callable[[Engine, Samples], Finding]) -> int:
    """An unreadable file is named and shows in the exit status, but doesn't stop the rest."""
    from referee.sound.files import levelled, read_audio

    engine, status = None, 0
    for file in args.files:
        try:
            samples = levelled(read_audio(file))
        except RefereeError as error:
            tell(str(error))
            status = 1
            continue
        # Only now, so that a mistyped name doesn't cost a download.
        engine = engine or open_engine(args)
        started = time.perf_counter()
        fields, sentence = examine(engine, samples)
        if args.json:
            print_json({"file": file, **fields, "seconds": round(time.perf_counter() - started, 3)})
        else:
            print_text(f"{file}: {sentence}")
    return status
