"""`referee judge`: whether the voices in each recording said one word together."""

import argparse
from dataclasses import replace

import numpy as np

from referee.cli.recordings import (
    Finding,
    add_recording_arguments,
    read_letter,
    read_utterance,
    report_each,
    theme_answers,
)
from referee.errors import RefereeError
from referee.hearing.engine import Chorus, Hearing, Outcome
from referee.hearing.utterance import Utterance
from referee.samples import Samples

_VERDICTS = {
    Outcome.SAME: "to samo słowo",
    Outcome.DIFFERENT: "różne słowa",
    Outcome.SOLO: "za mało głosów",
    Outcome.LATE: "ktoś się spóźnił",
    Outcome.SILENCE: "cisza",
    Outcome.UNSURE: "nie mam pewności",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--letter", required=True, metavar="LITERA", help="litera tej tury")
    parser.add_argument("--voices", type=int, choices=[2, 3], help="ile osób odpowiada (zwykle 2)")
    parser.add_argument("--near", action="store_true", help="każdy kanał pliku to telefon jednego gracza")
    add_recording_arguments(parser)


def run(args: argparse.Namespace) -> int:
    letter = read_letter(args.letter)
    likely = theme_answers(args, letter)

    def examine(hearing: Hearing, utterance: Utterance) -> Finding:
        chorus = hearing.chorus_judge.judge(utterance, letter, args.voices or 2, likely=likely)
        return _finding(chorus, utterance.faint)

    def examine_near(hearing: Hearing, channels: list[Samples]) -> Finding:
        from referee.sound.files import is_faint, levelled

        faint = any(map(is_faint, channels))
        if hearing.near_judge and (chorus := hearing.near_judge.judge(channels, letter, likely=likely)):
            return _finding(chorus, faint and chorus.outcome is not Outcome.SOLO)
        # As one microphone, which may refuse but never awards: the file does not say who held which phone.
        mixed = Utterance(levelled(np.mean(channels, axis=0)))
        chorus = hearing.chorus_judge.judge(mixed, letter, len(channels), likely=likely)
        return _finding(chorus, faint or chorus.outcome is Outcome.SAME)

    if args.near:
        return report_each(args, lambda file: _read_phones(file, args.voices), examine_near)
    return report_each(args, read_utterance, examine, second_opinion=True)


def _read_phones(file: str, voices: int | None) -> list[Samples]:
    from referee.sound.files import read_channels

    channels = read_channels(file)
    if len(channels) not in ((voices,) if voices else (2, 3)):
        raise RefereeError(
            f"Liczba kanałów w nagraniu „{file}” to {len(channels)}, a z --near każdy z graczy "
            f"({voices or '2 albo 3'}) musi mieć własny. Popraw nagranie lub --voices albo pomiń --near."
        )
    return channels


def _finding(chorus: Chorus, doubtful: bool) -> Finding:
    if doubtful and chorus.outcome is not Outcome.SILENCE:
        chorus = replace(chorus, outcome=Outcome.UNSURE)
    fields = {"outcome": chorus.outcome.value, "word": chorus.heard.text, "words": list(chorus.words)}
    named = ", ".join(dict.fromkeys(chorus.words)) or chorus.heard.text
    return dict(fields), _VERDICTS[chorus.outcome] + (f" ({named})" if named else "")
