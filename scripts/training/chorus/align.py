"""Step 2: mark the phone in every frame of every take, then multiply the voices.

A small network and the alignment improve each other, starting from phones of equal length.
"""

import argparse
import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import parselmouth
import torch
from numpy.typing import NDArray

from referee.hearing.chorus.phones import SILENCE, STATES, states_of
from referee.hearing.whisper.spectrogram import mel_power
from referee.polish.sounds import pronounce
from referee.samples import RATE, Samples
from scripts.training.chorus.foreign import pronounce_foreign
from scripts.training.chorus.takes import HOP, Take, load, reserved_words, save
from scripts.training.recordings import loud_span, read_clip, read_table, trimmed

ROUNDS = 8
VARIANTS = {"polish": 6.0, "synthetic": 0.4, "foreign": 0.3}
"""Altered copies of each take. Every source gets some, so that the alteration tells nothing."""


def phones_of(take: Take) -> str:
    return (
        pronounce_foreign(take.text)
        if take.source == "foreign"
        else "".join(map(pronounce, take.text.split()))
    )


def context(samples: Samples) -> NDArray[np.float32]:
    power = mel_power(samples, 40)
    level = np.log10(power / power.max() + 1e-6).T
    level = np.pad(level - level.mean(axis=0) * 0.7 + 1, ((3, 4), (0, 0)), mode="edge")
    windows = np.lib.stride_tricks.sliding_window_view(level, 8, axis=0)[::2][: len(samples) // HOP]
    return np.asarray(windows.reshape(len(windows), -1), np.float32)


def even_path(take: Take, chain: NDArray[np.int64]) -> NDArray[np.int64]:
    start, end = (edge / HOP for edge in loud_span(take.samples, 0.05))
    place = (np.arange(len(take.samples) // HOP) + 0.5 - start) / (end - start) * (len(chain) - 2)
    return np.asarray(np.floor(place + 1).clip(0, len(chain) - 1), np.int64)


def best_path(scores: NDArray[np.float32]) -> NDArray[np.int64]:
    """The place in the chain for each frame; the silences at its ends may be skipped."""
    total = np.full((len(scores), scores.shape[1] + 1), -np.inf)
    total[0, 1:3] = scores[0, :2]
    for frame in range(1, len(scores)):
        total[frame, 1:] = np.maximum(total[frame - 1, 1:], total[frame - 1, :-1]) + scores[frame]
    path = [scores.shape[1] - int(total[-1, -2] > total[-1, -1])]
    for row in total[-2::-1]:
        path.append(path[-1] - int(row[path[-1] - 1] > row[path[-1]]))
    return np.array([place - 1 for place in reversed(path)])


def align(takes: list[Take]) -> list[NDArray[np.int64]]:
    """Sets each take's states and returns its path."""
    chains = [np.array([SILENCE, *states_of(phones_of(take)), SILENCE]) for take in takes]
    paths = [even_path(take, chain) for take, chain in zip(takes, chains, strict=True)]
    frames = torch.from_numpy(np.concatenate([context(take.samples) for take in takes])).bfloat16()
    nn = torch.nn
    network = nn.Sequential(
        nn.Linear(320, 256), nn.ReLU(), nn.Linear(256, 256), nn.ReLU(), nn.Linear(256, STATES)
    )
    optimiser = torch.optim.AdamW(network.parameters(), 2e-3, fused=True)
    for _ in range(ROUNDS):
        labels = torch.from_numpy(np.concatenate([c[p] for c, p in zip(chains, paths, strict=True)]))
        with torch.autocast("cpu", cache_enabled=False):
            for batch in torch.randperm(len(frames)).split(1024):
                loss = nn.functional.cross_entropy(network(frames[batch]), labels[batch])
                optimiser.zero_grad()
                loss.backward()
                optimiser.step()
            with torch.no_grad():
                scores = network(frames).float().log_softmax(1)
        print(f"frames right: {(scores.argmax(1) == labels).float().mean():.3f}", flush=True)
        scores -= 0.8 * (labels.bincount(minlength=STATES) + 1).log()
        pieces = scores.split([len(path) for path in paths])
        paths = [best_path(piece.numpy()[:, chain]) for piece, chain in zip(pieces, chains, strict=True)]
    for take, chain, path in zip(takes, chains, paths, strict=True):
        take.states = chain[path].astype(np.uint8)
    return paths


def cut_into_words(sentence: Take, path: NDArray[np.int64]) -> list[Take]:
    words, first = [], 1
    for word in sentence.text.split():
        after = first + 2 * len(pronounce(word))
        start, end = np.searchsorted(path, [first, after])
        if after - first >= 8:
            samples = sentence.samples[start * HOP : end * HOP]
            fade = np.minimum(np.arange(len(samples)) / 200, 1).astype(np.float32)
            samples, states = (
                np.pad(samples * fade * fade[::-1], 3 * HOP),
                np.pad(sentence.states[start:end], 3),
            )
            words.append(replace(sentence, text=word, samples=samples, states=states))
        first = after
    return words


def in_another_voice(take: Take, pick: random.Random) -> Take:
    """The take as a man, a woman or a child might say it, with another pace and melody."""
    sound = parselmouth.Sound(take.samples.astype(np.float64), RATE)
    pitch = sound.to_pitch(0.02, 70, 500)
    was = parselmouth.praat.call(pitch, "Get quantile", 0, 0, 0.5, "Hertz")
    if np.isnan(was):
        return take
    hertz = float(np.clip(np.exp(pick.uniform(np.log(95), np.log(380))), was / 2, was * 2.3))
    formants = (hertz / was) ** 0.22 * pick.uniform(0.95, 1.05)
    pace = pick.uniform(0.75, 1.25) * (1.25 if len(take.states) < 4.5 * len(phones_of(take)) + 6 else 1)
    changed = parselmouth.praat.call(
        [sound, pitch], "Change gender", formants, hertz, pick.uniform(0.2, 1.3), pace
    )
    samples = changed.values[0].astype(np.float32)
    places = (np.arange(len(samples) // HOP) + 0.5) * len(take.samples) / len(samples)
    return replace(
        take, samples=samples, states=take.states[places.astype(int).clip(0, len(take.states) - 1)]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", type=Path)
    parser.add_argument("work", type=Path)
    args = parser.parse_args()
    torch.manual_seed(1)
    pick, rows = random.Random(1), read_table(args.clips)
    takes = load(args.work / "synthetic.pickle")
    sources = {"word": "polish", "number": "polish", "sentence": "polish", "foreign": "foreign"}
    for row in rows:
        if row["use"] == "train" and row["kind"] in sources:
            takes.append(Take(row["text"], row["speaker"], sources[row["kind"]], trimmed(read_clip(row))))
    takes = [take for take in takes if len(take.samples) // HOP >= 2 * len(phones_of(take)) + 2]
    words = []
    for take, path in zip(takes, align(takes), strict=True):
        words += cut_into_words(take, path) if take.source == "polish" and " " in take.text else [take]
    save([take for take in words if take.text == "jeden"], args.work / "countdown.pickle")
    banned = {pronounce(word) for word in reserved_words(rows)}
    words = [take for take in words if phones_of(take) not in banned and len(take.samples) < 1.7 * RATE]
    for take in list(words):
        for _ in range(int(VARIANTS[take.source] + pick.random())):
            try:
                words.append(in_another_voice(take, pick))
            except parselmouth.PraatError:
                break  # Praat refuses a melody that would fall below zero.
    print({source: sum(take.source == source for take in words) for source in VARIANTS})
    save(words, args.work / "takes.pickle")


if __name__ == "__main__":
    main()
