"""Writes scenes of a singular against its plural, and of each in chorus.

The recordings lack such pairs, so RHVoice says them.
"""

import argparse
from pathlib import Path

import numpy as np

from scripts.training.chorus.mixing import Mixture, Table
from scripts.training.chorus.stage import write_scenes
from scripts.training.chorus.takes import Take
from scripts.training.recordings import read_table, trimmed
from scripts.training.rhvoice import RHVOICE, RHVoice
from scripts.training.sounds import Surroundings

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
    around = Surroundings([row for row in read_table(args.clips) if row["use"] == "measure"])

    def say(word: str, voice: str) -> Take:
        return Take(word, voice, "synthetic", trimmed(rhvoice.say(word, voice, chance.uniform(0.7, 1), 1)))

    def together(pair: str) -> Mixture:
        cast = list(map(say, pair.split(), chance.permutation(RHVOICE)))
        return Table(around, lambda: cast[0], [], chance).mix(cast, False, set(), variety=0)

    scenes = [("forms", "", together(pair)) for pair in PAIRS * 3]
    scenes += [("same", "", together(f"{word} {word}")) for pair in PAIRS for word in pair.split()]
    write_scenes(args.out, scenes)


if __name__ == "__main__":
    main()
