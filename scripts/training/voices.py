"""Fits models/voices.npz, and measures how often a clue's side can be named from the voice alone.

The weights are a linear discriminant, fitted on the speakers marked `train`. Tables are then seated from
Polish speakers of one set, whom it has not met. Each teaches it a few words, and gives another under a slap.
"""

import argparse
import random
from collections import defaultdict
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from referee.games.word.state import form_sides
from referee.hearing import voiceprints
from referee.hearing.utterance import Utterance
from referee.hearing.whisper.encoder import Encoder
from referee.hearing.window import speech_window
from referee.provision.whisper import whisper_folder
from referee.samples import RATE, Samples
from referee.sound.files import read_audio
from referee.sound.room import Acoustics
from scripts.measuring.rehearsal.clips import from_seat
from scripts.training.recordings import clips_of, read_table, trimmed
from scripts.training.sounds import pick

Vectors = NDArray[np.float32]

DIRECTIONS = 50
TAKES = 14
TABLES = 300
MARGINS = (0.15, 0.2, 0.25, 0.3)


class Room:
    def __init__(self, slaps: list[Samples]) -> None:
        self._encoder = Encoder(whisper_folder())
        self._slaps = slaps
        self._chance = np.random.default_rng(0)

    def describe(self, path: Path, slapped: bool) -> Vectors:
        """From a new seat each time, so that the room cannot stand in for the voice."""
        room = Acoustics(self._chance)
        said = from_seat(trimmed(read_audio(path)), room.seat())
        if slapped:
            slap = from_seat(pick(self._chance, self._slaps), room.seat())[: len(said)]
            said[: len(slap)] += slap
        said += self._chance.standard_normal(len(said), np.float32) * 0.003
        speech = speech_window(Utterance(said))
        return voiceprints.timbre(self._encoder.encode(speech.samples if speech else said).layers)


def discriminant(speakers: list[Vectors]) -> tuple[Vectors, Vectors]:
    """The centre, and the directions in which speakers differ most for how little each one varies."""
    takes = np.concatenate(speakers)
    centre, scale = takes.mean(axis=0), takes.std(axis=0) + 1e-6
    basis = np.linalg.svd((takes - centre) / scale, full_matrices=False)[2][:400].T / scale[:, None]
    within = np.cov(np.concatenate([(one - one.mean(axis=0)) @ basis for one in speakers]).T)
    spreads, axes = np.linalg.eigh(within)
    white = basis @ axes / np.sqrt(spreads + 0.1 * spreads.mean())
    means = np.array([(one.mean(axis=0) - centre) @ white for one in speakers])
    return centre, white @ np.linalg.svd(means, full_matrices=False)[2][:DIRECTIONS].T


def trial(speakers: list[tuple[list[Vectors], list[Vectors]]], players: int) -> list[tuple[float, bool]]:
    """For each clue: the margin, and whether the side is right."""
    rng, guesses = random.Random(0), []
    sides = form_sides(tuple(map(str, range(players))))
    for _ in range(TABLES):
        book, clues = voiceprints.VoiceBook(), {}
        for player, (plain, slapped) in enumerate(rng.sample(speakers, players)):
            *learnt, clue = rng.sample(range(len(plain)), voiceprints.WORDS_TO_LEARN + 1)
            clues[str(player)] = slapped[clue]
            for at in learnt:
                book.learn(str(player), plain[at])
        for giver, heard in clues.items():
            named, margin = book.nearest(heard, sides)
            guesses.append((margin, any(named in side and giver in side for side in sides)))
    return guesses


def report(title: str, guesses: list[tuple[float, bool]]) -> None:
    cells = [f"nearest right {np.mean([right for _, right in guesses]):.0%}"]
    for least in MARGINS:
        named = [right for margin, right in guesses if margin >= least]
        share, wrong = len(named) / len(guesses), named.count(False) / len(guesses)
        cells.append(f"margin {least}: {share:.0%} named, {wrong:.1%} wrong")
    print(f"{title}: {'; '.join(cells)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", type=Path, help="columns: path, set, speaker, kind, text, use")
    rows = read_table(parser.parse_args().clips)
    slaps = [trimmed(clip)[: RATE // 3] for clip in clips_of(rows, "slap")]
    takes: dict[tuple[str, str, str], dict[str, Path]] = defaultdict(dict)
    for row in rows:
        if row["kind"] in ("word", "number") or (row["kind"], row["use"]) == ("foreign", "train"):
            takes[row["use"], row["set"], row["speaker"]].setdefault(row["text"], Path(row["path"]))
    room = Room(slaps)
    paths = {speaker: list(said.values())[:TAKES] for speaker, said in takes.items() if len(said) >= 4}
    centre, projection = discriminant(
        [
            np.array([room.describe(path, slapped=at % 2 == 1) for at, path in enumerate(said)])
            for (use, _, _), said in paths.items()
            if use == "train"
        ]
    )
    # Scaled up to where half floats are precise. A voiceprint is normalised, so its scale is free.
    np.savez(
        voiceprints.WEIGHTS, centre=centre, projection=(projection / projection.std()).astype(np.float16)
    )
    sets: dict[str, list[tuple[list[Vectors], list[Vectors]]]] = defaultdict(list)
    for (use, name, _), said in paths.items():
        if use == "measure" and len(said) > voiceprints.WORDS_TO_LEARN:
            plain, slapped = (
                [voiceprints.voiceprint(room.describe(path, slap)) for path in said] for slap in (False, True)
            )
            sets[name].append((plain, slapped))
    for name, speakers in sets.items():
        for players in (count for count in (4, 5, 9) if count <= len(speakers)):
            report(f"{name} ({len(speakers)} speakers), {players} players", trial(speakers, players))


if __name__ == "__main__":
    main()
