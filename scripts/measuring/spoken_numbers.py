"""Measures how a live game of Tysiąc hears numbers.

The table has the columns path, speaker, kind and text. Clips of the kind `number` are heard as they are and
spliced into bids and counts; those of the kinds `sentence` and `word` are talk, which must get no response.
"""

import argparse
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from numpy.random import Generator

from referee.games.record import Record
from referee.games.tysiac.moves import Setup
from referee.games.tysiac.rules import TYSIAC
from referee.polish.numerals import in_words, read_number
from referee.samples import RATE, Samples
from referee.sound.room import Acoustics, carry
from referee.sound.shaping import trim
from scripts.measuring import trials
from scripts.measuring.trials import Moment, Said
from scripts.training.recordings import Row, read_clip, read_table
from scripts.training.sounds import at_level, background, gain


def _after(*lines: str) -> Moment:
    return Moment(Record.start(TYSIAC, Setup(("Ala", "Bartek", "Celina"))), lines)


BIDDING = _after("sto")
PLAYING = _after("sto", "pas", "pas")
COUNTING = _after("sto", "pas", "pas", "liczymy")


def as_recorded(samples: Samples) -> Samples:
    return samples * (0.4 / float(np.abs(samples).max()))


def at_the_table(chance: Generator, samples: Samples) -> Samples:
    """A seat 0.5-1 m from the microphone, RT60 of 0.3-0.5 s, and noise 25 dB below the voice's loudest."""
    seat = Acoustics(chance, decay=chance.uniform(0.3, 0.5)).seat(chance.uniform(0.5, 1))
    voice = at_level(np.pad(carry(samples, seat), (RATE, RATE // 2)), 0)
    return as_recorded(voice + background(chance, len(voice)) * gain(-25)) * chance.uniform(0.5, 2)


def whole_number(text: str) -> int | None:
    found = read_number(text.split())
    return found[0] if found and in_words(found[0]) == text else None


def spliced(numbers: list[Row], wanted: range, one_voice: bool) -> Iterator[Said]:
    """Each number from the clips of its words."""
    takes = defaultdict(list)
    for row in numbers:
        takes[row["text"]].append((row["speaker"], as_recorded(trim(read_clip(row), RATE))))
    for text in map(in_words, wanted):
        head, *tail = text.split()
        for speaker, first in takes[head]:
            if not tail:
                yield text, first
            for other, second in takes[tail[0]] if tail else ():
                if other == speaker or not one_voice:
                    yield text, np.concatenate([first, second])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take every n-th clip")
    trials.add_arguments(parser)
    args = parser.parse_args()
    rows = read_table(args.clips)

    def talk(kind: str) -> list[Said]:
        return [
            ("", read_clip(row)) for row in rows if row["kind"] == kind and whole_number(row["text"]) is None
        ]

    def dry(clips: list[Said]) -> Callable[[Generator], Iterator[Said]]:
        return lambda _: ((text, as_recorded(clip)) for text, clip in clips[:: args.every])

    def seated(clips: list[Said]) -> Callable[[Generator], Iterator[Said]]:
        return lambda chance: ((text, at_the_table(chance, clip)) for text, clip in clips[:: args.every])

    said = [row for row in rows if row["kind"] == "number" and whole_number(row["text"]) is not None]
    numbers, words = [(row["text"], read_clip(row)) for row in said], talk("word")
    bids = list(spliced(said, range(100, 220, 10), one_voice=False))
    counts = list(spliced(said, range(21, 120), one_voice=True))
    sets: trials.Sets = {
        "numbers": (COUNTING, dry(numbers)),
        "numbers at the table": (COUNTING, seated(numbers)),
        "spliced bids": (BIDDING, dry(bids)),
        "spliced bids at the table": (BIDDING, seated(bids * 5)),
        "spliced counts": (COUNTING, dry(counts)),
        "spliced counts at the table": (COUNTING, seated(counts)),
        "talk: sentences during play": (PLAYING, seated(talk("sentence"))),
        "talk: words during the bidding": (BIDDING, seated(words[::4])),
        "talk: words during the count": (COUNTING, seated(words[2::4])),
    }
    trials.measure(sets, args)


if __name__ == "__main__":
    main()
