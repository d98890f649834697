"""`referee hear`: the word in each recording."""

import argparse
from dataclasses import replace

from referee.cli.recordings import (
    Finding,
    add_recording_arguments,
    read_letter,
    read_utterance,
    report_each,
    theme_answers,
)
from referee.hearing.engine import Heard, Hearing
from referee.hearing.utterance import Utterance


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--letter", metavar="LITERA", help="litera, na którą słowo powinno się zaczynać")
    add_recording_arguments(parser)


def run(args: argparse.Namespace) -> int:
    letter = None if args.letter is None else read_letter(args.letter)
    hints = tuple(theme_answers(args, letter))

    def examine(hearing: Hearing, utterance: Utterance) -> Finding:
        heard = (hearing.slow_recogniser or hearing.recogniser).hear_word(utterance, letter, hints=hints)
        heard = replace(heard, sure=False) if utterance.faint else heard
        alternatives = [reading.text for reading in heard.readings[1:]]
        return {"word": heard.text, "sure": heard.sure, "alternatives": alternatives}, _describe(heard)

    return report_each(args, read_utterance, examine, second_opinion=True)


def _describe(heard: Heard) -> str:
    if heard.text is None:
        return "nie słyszę żadnego słowa"
    if heard.sure:
        return heard.text
    others = ", ".join(reading.text for reading in heard.readings[1:4])
    return f"chyba {heard.text}" + (f" (albo: {others})" if others else "")
