"""Writes scenes of a singular against its plural, and of each in chorus.

The recordings lack such pairs, so RHVoice says them.
"""

import argparse
from pathlib import Path

import numpy as np
import soundfile

from referee.samples import RATE
from scripts.training.chorus.mixing import Table
from scripts.training.chorus.rhvoice import RHVoice
from scripts.training.chorus.rooms import Surroundings
from scripts.training.chorus.synthesise import RHVOICE
from scripts.training.chorus.takes import Take, read_table, trimmed

PAIRS = [
    "kot koty", "dom domy", "nos nosy", "ser sery", "balon balony", "pomidor pomidory", "samolot samoloty",
    "rower rowery", "ptak ptaki", "lampa lampy", "ryba ryby", "kaczka kaczki", "okno okna", "drzewo drzewa",
    "zegar zegary", "koza kozy", "cegła cegły", "widelec widelce", "guzik guziki", "foka foki",
    "banan banany", "statek statki", "pies psy", "koń konie", "lew lwy", "słoń słonie", "krzesło krzesła",
    "jabłko jabłka", "książka książki", "łyżka łyżki", "but buty", "grzyb grzyby", "kwiat kwiaty",
    "motyl motyle", "pociąg pociągi", "samochód samochody", "ząb zęby", "ręka ręce", "noga nogi",
    "chmura chmury",
]  # fmt: skip


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--rhvoice", type=Path, default=Path("/usr/share/RHVoice"), help="its data folder")
    args = parser.parse_args()
    chance, rhvoice = np.random.default_rng(1), RHVoice(args.rhvoice)
    around = Surroundings([row for row in read_table(args.clips) if row["use"] == "measure"], chance, boxes=5)

    def say(word: str, voice: str) -> Take:
        return Take(word, voice, "synthetic", trimmed(rhvoice.say(word, voice, chance.uniform(0.7, 1), 1)))

    table = Table(around, lambda: say("tak", RHVOICE[0]), [], chance)
    args.out.mkdir(parents=True, exist_ok=True)
    lines = ["file\tkind\tletter\twords"]
    agreeing = [f"{word} {word}" for pair in PAIRS for word in pair.split()]
    for pair in PAIRS * 3 + agreeing:
        cast = [
            say(word, voice) for word, voice in zip(pair.split(), chance.permutation(RHVOICE), strict=False)
        ]
        name = f"{len(lines):04}.flac"
        soundfile.write(args.out / name, table.mix(cast, False, set(), variety=0).samples, RATE)
        lines.append("\t".join([name, "same" if pair in agreeing else "forms", pair[0], pair]))
    (args.out / "truth.tsv").write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
