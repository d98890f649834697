"""Step 2: mark the phone in every frame of every take, cut sentences into words, and multiply the voices.

The shipped spectrogram network does the marking.
"""

import argparse
import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import parselmouth
from numpy.typing import NDArray

from referee.hearing.chorus.network import shipped_network
from referee.hearing.chorus.phones import SILENCE, states_of
from referee.hearing.chorus.search import Floats, unexplained
from referee.polish.sounds import pronounce
from referee.samples import RATE, Samples
from scripts.training.chorus.foreign import pronounce_foreign
from scripts.training.chorus.takes import HOP, Take, load, reserved_words, save
from scripts.training.recordings import read_clip, read_table, trimmed

SOURCES = {
    "word": "polish",
    "number": "polish",
    "sentence": "polish",
    "foreign": "foreign",
    "foreign-sentence": "foreign",
}
VARIANTS = {"polish": 1.5, "synthetic": 0.25, "foreign": 0.15}
"""Altered copies of each take. Every source gets some, so that the alteration tells nothing."""
SHORTENED = 0.15
"""The share of words that also appear without their last vowel."""
VOWELS = "aeiouy"


def heard(samples: Samples) -> Floats:
    """[frame, state], in pieces about as long as the answers that the network knows."""
    frames, seats = len(samples) // HOP, []
    for piece in np.array_split(np.arange(frames), -(-frames // 75)):
        sound = np.pad(samples[piece[0] * HOP : (piece[-1] + 1) * HOP], 5 * HOP)
        hiss = np.random.default_rng(0).normal(0, 1e-3, len(sound)).astype(np.float32)
        seats.append(shipped_network("chorus_spectrum").listen(sound + hiss).seats[5:-5])
    quiet = np.full((1, frames), SILENCE, np.intp)
    return np.asarray(np.maximum(unexplained(np.concatenate(seats), quiet, quiet)[0], -12))


def best_path(scores: Floats, chain: NDArray[np.int64]) -> NDArray[np.int64]:
    """The place in the chain for each frame. Any silence may be skipped."""
    leap = np.where(np.roll(chain, 1) == SILENCE, 0, -np.inf)
    total = np.full((len(scores), len(chain) + 2), -np.inf)
    total[0, 2:4] = scores[0, chain[:2]]
    for frame in range(1, len(scores)):
        last = total[frame - 1]
        total[frame, 2:] = (
            np.maximum(np.maximum(last[2:], last[1:-1]), last[:-2] + leap) + scores[frame, chain]
        )
    path = [len(chain) - 1 - int(total[-1, -2] > total[-1, -1])]
    for row in total[-2::-1]:
        at = path[-1]
        path.append(at - int(np.argmax([row[at + 2], row[at + 1], row[at] + leap[at]])))
    return np.array(path[::-1])


def cut(take: Take, start: int, end: int) -> Take:
    """Those frames, faded in and out."""
    samples = take.samples[start * HOP : end * HOP]
    fade = np.minimum(np.arange(len(samples)) / 200, 1).astype(np.float32)
    return replace(
        take, samples=np.pad(samples * fade * fade[::-1], 3 * HOP), states=np.pad(take.states[start:end], 3)
    )


def aligned_words(take: Take) -> list[Take]:
    words = take.text.split()
    if take.source != "foreign":
        sounds = list(map(pronounce, words))
    elif ":" in take.text:
        words, sounds = [take.text], [pronounce_foreign(take.text)]
    else:
        sounds = [pronounce_foreign(f"en:{word}") for word in words]
    chain = np.array([SILENCE, *(state for phones in sounds for state in [*states_of(phones), SILENCE])])
    if len(take.samples) // HOP < len(chain) or not all(sounds):
        return []
    path = best_path(heard(take.samples), chain)
    take = replace(take, states=chain[path].astype(np.uint8))
    if len(words) == 1:
        return [replace(take, phones=sounds[0])]
    pieces, first = [], 1
    for word, phones in zip(words, sounds, strict=True):
        start, end = np.searchsorted(path, [first, first + 2 * len(phones)])
        # A word squeezed to 50 ms a phone was swallowed, or marked in the wrong place.
        if len(phones) >= 4 and end - start > 2.5 * len(phones):
            pieces.append(replace(cut(take, start, end), text=word, phones=phones))
        first += 2 * len(phones) + 1
    return pieces


def without_last_vowel(take: Take) -> Take:
    """Makes "kot" of "koty", since real voices recorded no such pairs."""
    end = int(np.flatnonzero(take.states == states_of(take.phones[-2])[-1])[-1]) + 1
    return replace(cut(take, 0, end), phones=take.phones[:-1])


def in_another_voice(take: Take, pick: random.Random) -> Take:
    """The take as a man, a woman or a child might say it, with another pace and melody."""
    sound = parselmouth.Sound(take.samples.astype(np.float64), RATE)
    pitch = sound.to_pitch(0.02, 70, 500)
    was = parselmouth.praat.call(pitch, "Get quantile", 0, 0, 0.5, "Hertz")
    if np.isnan(was):
        return take
    hertz = float(np.clip(np.exp(pick.uniform(np.log(95), np.log(380))), was / 2, was * 2.3))
    formants = (hertz / was) ** 0.22 * pick.uniform(0.95, 1.05)
    pace = pick.uniform(0.75, 1.25) * (1.25 if len(take.states) < 4.5 * len(take.phones) + 6 else 1)
    melody = pick.uniform(0.2, 1.3)
    try:
        changed = parselmouth.praat.call([sound, pitch], "Change gender", formants, hertz, melody, pace)
    except parselmouth.PraatError:
        return take  # Praat refuses a melody that would fall below zero.
    samples = changed.values[0].astype(np.float32)
    places = (np.arange(len(samples) // HOP) + 0.5) * len(take.samples) / len(samples)
    states = take.states[places.astype(int).clip(0, len(take.states) - 1)]
    return replace(take, samples=samples, states=states, altered=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", type=Path)
    parser.add_argument("work", type=Path)
    args = parser.parse_args()
    pick, rows = random.Random(1), read_table(args.clips)
    takes = load(args.work / "synthetic.pickle")
    for row in rows:
        if row["use"] == "train" and row["kind"] in SOURCES:
            takes.append(Take(row["text"], row["speaker"], SOURCES[row["kind"]], trimmed(read_clip(row))))
    words = [word for take in takes for word in aligned_words(take)]
    save([take for take in words if take.text == "jeden"], args.work / "countdown.pickle")
    # Every take of such a word is shortened, so that the cut tells nothing about agreement.
    open_ended = sorted(
        {
            t.phones
            for t in words
            if len(t.phones) > 3 and t.phones[-1] in VOWELS and t.phones[-2] not in VOWELS
        }
    )
    shortened = set(pick.sample(open_ended, int(SHORTENED * len(open_ended))))
    words += [without_last_vowel(take) for take in words if take.phones in shortened]
    banned = {pronounce(word) for word in reserved_words(rows)}
    words = [
        take for take in words if take.phones and take.phones not in banned and len(take.samples) < 1.7 * RATE
    ]
    for take in list(words):
        for _ in range(int(VARIANTS[take.source] + pick.random())):
            words.append(in_another_voice(take, pick))
    print({source: sum(take.source == source for take in words) for source in VARIANTS})
    save(words, args.work / "takes.pickle")


if __name__ == "__main__":
    main()
