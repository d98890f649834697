"""Measures how Tysiąc hears numbers, through the ear, the listener and the vocabulary of a live game.

The table has the columns path, speaker, kind and text. Clips of the kind `number` are heard as they are and
spliced into bids and counts; those of the kinds `sentence` and `word` are talk, which must change nothing.
The simulated table needs pyroomacoustics and scipy.
"""

import argparse
import csv
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from referee.cli.engines import add_engine_arguments
from referee.games.record import Record
from referee.games.tysiac.moves import Setup
from referee.games.tysiac.rules import TYSIAC
from referee.hearing.ear import Ear
from referee.hearing.engine import Hearing
from referee.host.listener import Listener
from referee.host.stage import Stage
from referee.host.tysiac.calls import Calls
from referee.host.tysiac.host import TysiacHost
from referee.host.tysiac.listener import TysiacListener
from referee.polish.numerals import in_words, read_number
from referee.provision.hearing import open_hearing
from referee.samples import RATE, Samples
from referee.sound.files import read_audio
from referee.sound.shaping import trim
from referee.voice.narration import narrate

# The typed lines that lead to each moment of a deal.
BIDDING = ("sto",)
PLAYING = (*BIDDING, "pas", "pas")
COUNTING = (*PLAYING, "liczymy")

_HISS = 3e-4
_ROOMS = 20

Place = Callable[[Samples, np.random.Generator], Samples]


@dataclass(frozen=True)
class Clip:
    name: str
    number: int | None
    samples: Samples


class Witness(TysiacHost):
    """Notes the calls that reach the game by ear, and those that it asks about."""

    def __init__(self, moment: tuple[str, ...]) -> None:
        super().__init__(Record(TYSIAC, Setup(("Ala", "Bartek", "Celina"))), Stage(narrate, []))
        self.heard: list[tuple[Calls, bool]] = []
        self.open()
        for line in moment:
            self.read(line)

    def take(self, calls: Calls, by_ear: bool = False) -> None:
        if by_ear:
            self.heard.append((calls, True))
        super().take(calls, by_ear)

    def confirm(self, calls: Calls) -> None:
        self.heard.append((calls, False))


def play_to(listener: Listener, samples: Samples) -> None:
    for block in np.array_split(samples, len(samples) // 320):
        for sound in listener.ear.feed(block):
            listener.hear(sound)
        listener.step()


def hear(hearing: Hearing, samples: Samples, moment: tuple[str, ...]) -> tuple[Witness, bool]:
    """Also says whether the game changed."""
    host, ear = Witness(moment), Ear()
    before, listener = host.state, TysiacListener(host, ear, hearing)
    play_to(listener, samples)
    return host, host.state != before


def as_recorded(samples: Samples, chance: np.random.Generator) -> Samples:
    padded = np.pad(samples * (0.4 / np.abs(samples).max()), (RATE // 2, 3 * RATE // 2))
    return np.asarray(padded + chance.standard_normal(len(padded)) * _HISS, np.float32)


class Table:
    """A seat 0.5-1 m from the microphone, RT60 of 0.3-0.5 s, and a hum 20 dB below the voice."""

    def __init__(self, chance: np.random.Generator) -> None:
        import pyroomacoustics

        self._responses = []
        for _ in range(_ROOMS):
            size = np.append(chance.uniform([4, 3.5], [6, 5]), 2.6)
            absorption, _ = pyroomacoustics.inverse_sabine(chance.uniform(0.3, 0.5), size)
            walls = pyroomacoustics.Material(absorption)
            room = pyroomacoustics.ShoeBox(size, fs=RATE, materials=walls, max_order=25)
            laptop = np.array([*chance.uniform(1.3, size[:2] - 1.3), 0.9])
            seat = chance.uniform(0.5, 1.0) * np.exp(2j * np.pi * chance.random())
            room.add_microphone(laptop)
            room.add_source(laptop + np.array([seat.real, seat.imag, 0.3]))
            room.compute_rir()
            self._responses.append(room.rir[0][0][: RATE // 2])

    def __call__(self, samples: Samples, chance: np.random.Generator) -> Samples:
        from scipy import signal

        voice = signal.fftconvolve(samples, self._responses[chance.integers(_ROOMS)])
        scene = np.pad(voice, (RATE, 3 * RATE // 2))
        hum = signal.lfilter([1], [1, -0.95], chance.standard_normal(len(scene)))
        scene += hum * (0.1 * voice[: len(samples)].std() / hum.std())
        return np.asarray(scene * (chance.uniform(0.2, 0.8) / np.abs(scene).max()), np.float32)


def whole_number(text: str) -> int | None:
    found = read_number(text.split())
    return found[0] if found and in_words(found[0]) == text else None


def spliced(numbers: list[tuple[str, Clip]], wanted: range, one_voice: bool) -> Iterator[Clip]:
    """Each number from the clips of its words. `numbers` pairs a clip with its speaker."""
    takes = defaultdict(list)
    for speaker, clip in numbers:
        takes[clip.number].append((speaker, trim(clip.samples, RATE) / np.abs(clip.samples).max()))
    for number in wanted:
        head, *tail = (whole_number(word) for word in in_words(number).split())
        for speaker, first in takes[head]:
            if not tail:
                yield Clip(speaker, number, first)
            for other, second in takes[tail[0]] if tail else ():
                if other == speaker or not one_voice:
                    yield Clip(f"{speaker}+{other}", number, np.concatenate([first, second]))


def verdict(clip: Clip, host: Witness, changed: bool) -> str:
    if clip.number is None:
        return "changed" if changed else "answered" if host.heard else "ignored"
    if not host.heard:
        return "sure but wrong" if changed else "not heard"
    wrong = [sure for calls, sure in host.heard if calls[0].number != clip.number or calls[0].suits]
    if wrong:
        return "sure but wrong" if any(wrong) else "asked, wrong"
    return "sure and right" if host.heard[0][1] else "asked, right"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", type=Path)
    parser.add_argument("--only", default="", help="measure the sets whose name contains this")
    parser.add_argument("--every", type=int, default=1, help="take every n-th clip")
    parser.add_argument("--misses", action="store_true", help="list each clip that went wrong")
    parser.add_argument("--seed", type=int, default=1)
    add_engine_arguments(parser)
    args = parser.parse_args()
    rows = list(csv.DictReader(args.clips.read_text(encoding="utf-8").splitlines(), delimiter="\t"))

    def clip_of(row: dict[str, str]) -> Clip:
        return Clip(row["path"], whole_number(row["text"]), read_audio(args.clips.parent / row["path"]))

    def talk(kind: str) -> list[Clip]:
        return [clip_of(row) for row in rows if row["kind"] == kind and whole_number(row["text"]) is None]

    voiced = [(row["speaker"], clip_of(row)) for row in rows if row["kind"] == "number"]
    voiced = [(speaker, clip) for speaker, clip in voiced if clip.number is not None]
    numbers = [clip for _, clip in voiced]
    bids, counts = (
        list(spliced(voiced, range(100, 220, 10), False)),
        list(spliced(voiced, range(21, 120), True)),
    )
    sentences, words = talk("sentence"), talk("word")
    table = Table(np.random.default_rng(args.seed))
    sets: dict[str, tuple[list[Clip], tuple[str, ...], Place]] = {
        "numbers": (numbers, COUNTING, as_recorded),
        "numbers at the table": (numbers, COUNTING, table),
        "spliced bids": (bids, BIDDING, as_recorded),
        "spliced bids at the table": (bids * 5, BIDDING, table),
        "spliced counts": (counts, COUNTING, as_recorded),
        "spliced counts at the table": (counts, COUNTING, table),
        "talk: sentences during play": (sentences, PLAYING, table),
        "talk: words during the bidding": (words[::4], BIDDING, table),
        "talk: words during the count": (words[2::4], COUNTING, table),
    }
    hearing = open_hearing(args.engine, args.model)
    for name, (clips, moment, place) in sets.items():
        if args.only not in name or not clips:
            continue
        chance, tally, seconds = np.random.default_rng(args.seed), Counter[str](), []
        for clip in clips[:: args.every]:
            samples, start = place(clip.samples, chance), time.process_time()
            host, changed = hear(hearing, samples, moment)
            seconds.append(time.process_time() - start)
            tally[result := verdict(clip, host, changed)] += 1
            if args.misses and result not in ("sure and right", "ignored"):
                taken = [(calls[0].kind.name, calls[0].number) for calls, _ in host.heard]
                print(f"  {clip.name} {clip.number}: {result} {taken}", flush=True)
        shares = "; ".join(f"{result} {n} ({n / tally.total():.1%})" for result, n in tally.most_common())
        print(
            f"{name}, {tally.total()} clips: {shares}; {statistics.median(seconds):.2f} s of CPU", flush=True
        )


if __name__ == "__main__":
    main()
