"""What `hear` and `judge` share: a letter, files, and a line for each file."""

import argparse
import time
import unicodedata
from collections.abc import Callable
from typing import TypeVar

from referee.app.themes import Themes
from referee.cli.engines import add_engine_arguments
from referee.cli.output import print_json, print_text, tell
from referee.cli.theme import add_theme_arguments
from referee.errors import RefereeError
from referee.hearing.engine import Hearing
from referee.hearing.utterance import Utterance
from referee.listening.likely import answer_chances
from referee.provision.hearing import open_hearing
from referee.provision.parakeet import with_second_opinion

Sound = TypeVar("Sound")
Finding = tuple[dict[str, object], str]
"""The fields for a program, and the words for a person."""


def add_recording_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="PLIK", help="nagranie, najwyżej minuta")
    add_theme_arguments(parser)
    add_engine_arguments(parser)


def read_letter(text: str) -> str:
    letter = unicodedata.normalize("NFC", text.strip()).lower()
    if len(letter) != 1 or letter not in "aąbcćdeęfghijklłmnńoópqrsśtuvwxyzźż":
        raise RefereeError(f"„{text}” to nie jest jedna polska litera. Podaj ją tak: --letter t")
    return letter


def theme_answers(args: argparse.Namespace, letter: str | None) -> dict[str, float]:
    return answer_chances(Themes(args.deck, tell).find(args.theme), letter)


def read_utterance(file: str) -> Utterance:
    from referee.sound.files import is_faint, levelled, read_audio

    samples = read_audio(file)
    if faint := is_faint(samples):
        tell(f"Nagranie „{file}” jest tak ciche, że mogły z niego zniknąć głoski. Nagraj je głośniej.")
    return Utterance(levelled(samples), faint=faint)


def report_each(
    args: argparse.Namespace,
    read: Callable[[str], Sound],
    examine: Callable[[Hearing, Sound], Finding],
    second_opinion: bool = False,
) -> int:
    """An unreadable file is named and shows in the exit status, but doesn't stop the rest."""
    hearing, status = None, 0
    for file in args.files:
        try:
            sound = read(file)
        except RefereeError as error:
            tell(str(error))
            status = 1
            continue
        # Only now, so that a mistyped name doesn't cost a download.
        if hearing is None:
            hearing = open_hearing(args.engine, args.model)
            hearing = with_second_opinion(hearing, tell, wait=True) if second_opinion else hearing
        started = time.perf_counter()
        fields, sentence = examine(hearing, sound)
        if args.json:
            print_json({"file": file, **fields, "seconds": round(time.perf_counter() - started, 3)})
        else:
            print_text(f"{file}: {sentence}")
    return status
