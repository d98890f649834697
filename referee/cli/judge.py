"""`referee judge`: whether the voices in each recording said one word together."""

import argparse
from dataclasses import replace

from referee.cli.recordings import Finding, add_recording_arguments, read_letter, report_each, theme_hints
from referee.hearing.engine import Hearing, Outcome
from referee.hearing.utterance import Utterance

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
    parser.add_argument("--voices", type=int, choices=[2, 3], default=2, help="ile osób odpowiada (zwykle 2)")
    add_recording_arguments(parser)


def run(args: argparse.Namespace) -> int:
    letter = read_letter(args.letter)
    hints = theme_hints(args, letter)

    def examine(hearing: Hearing, utterance: Utterance) -> Finding:
        chorus = hearing.chorus_judge.judge(utterance, letter, args.voices, hints=hints)
        if utterance.faint and chorus.outcome is not Outcome.SILENCE:
            chorus = replace(chorus, outcome=Outcome.UNSURE)
        fields = {"outcome": chorus.outcome.value, "word": chorus.heard.text, "words": list(chorus.words)}
        named = ", ".join(dict.fromkeys(chorus.words)) or chorus.heard.text
        return dict(fields), _VERDICTS[chorus.outcome] + (f" ({named})" if named else "")

    return report_each(args, examine)
