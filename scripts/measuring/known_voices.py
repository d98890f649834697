"""Measures naming a call's speaker in Tysiąc, and a word game that starts with voices kept from another room.

The speakers are those that scripts/training/voices reports on. No recording is used twice at a table.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from referee.hearing.voicebook import VoiceBook
from referee.hearing.voiceprints import Voiceprint, shipped_weights, voiceprint
from referee.listening.callers import caller
from scripts.training.voices.fitting import printed
from scripts.training.voices.speakers import Speaker, groups
from scripts.training.voices.studio import Studio
from scripts.training.voices.trials import trials

_TABLES, _DEALS = 12, 3

Naming = tuple[str, bool, bool]
"""A row of the report, whether anyone was named, and whether rightly."""


class CallStudio(Studio):
    def calls(self, name: str, speakers: Sequence[Speaker]) -> dict[str, list[Voiceprint]]:
        """Single words from three players, who keep their seats."""

        def record() -> dict[str, list[Voiceprint]]:
            room, seats, noise = self._room(3)
            said = {}
            for at, seat in zip(self._chance.choice(len(speakers), 3, replace=False), seats, strict=True):
                takes = list(speakers[at].takes().values())
                order = self._chance.permutation(len(takes))[: 2 * _DEALS + 1]
                heard = (self._hear((room, [seat], noise), [takes[take]]) for take in order)
                said[speakers[at].name] = [timbre for timbre in heard if timbre is not None]
            return said

        return {
            one: [voiceprint(timbre) for timbre in said] for one, said in self._kept(name, record).items()
        }


def tysiac(said: dict[str, list[Voiceprint]]) -> Iterator[Naming]:
    """In each deal everyone bids once, which teaches, and then calls once out of turn."""
    for deal in range(1, _DEALS + 1):
        book = VoiceBook({player: voices[::2][:deal] for player, voices in said.items()})
        for player, voices in said.items():
            for voice in voices[1::2][deal - 1 : deal]:
                named = caller(book, tuple(said), voice)
                yield f"Tysiąc, deal {deal}", named is not None, named == player


def second_evening(studio: Studio, name: str, seated: Sequence[Speaker]) -> Iterator[Naming]:
    """In another room and other seats, with other words."""
    first, second = (
        printed(
            studio.game(
                f"{name} {half}", [replace(one, rows=one.rows[half::2]) for one in seated], len(seated)
            ),
            shipped_weights(),
        )
        for half in range(2)
    )
    book = VoiceBook({player: [said] for player, said in first.introductions.items() if said is not None})
    book.games.append([trial.settled for trial in trials(first, shipped_weights(), True)])
    portraits, (newcomer, *_) = book.portraits(), second.introductions
    kept = {player: portraits.get(player) for player in second.introductions}
    starts = {
        "unheard": dict.fromkeys(kept),
        "introduced": second.introductions,
        "kept": kept,
        "kept, and one introduced": kept | {newcomer: second.introductions[newcomer]},
    }
    for start, voices in starts.items():
        for trial in trials(replace(second, introductions=voices), shipped_weights(), start != "unheard"):
            named = trial.voices.who(trial.sides, trial.settled.guesses)
            yield f"Word game, {start}", bool(named), bool(named) and trial.settled.bears_out(named)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", type=Path, help="columns: path, set, speaker, kind, text, use")
    parser.add_argument("cache", type=Path, help="a folder that keeps what has been encoded")
    args = parser.parse_args()
    studio = CallStudio(args.cache, args.clips, "measure")
    speakers, chance = groups(args.clips), np.random.default_rng(0)
    print("Speakers | Case | Of | Named | Wrongly")
    for group in ("Polish", "Polish men", "children"):
        namings: list[Naming] = []
        wordy = [one for one in speakers[group] if len(one.takes()) > 2 * _DEALS]
        for table in range(_TABLES):
            namings += tysiac(studio.calls(f"calls {group} {table}", wordy))
            if group == "Polish":
                seated = [wordy[at] for at in chance.choice(len(wordy), 4, replace=False)]
                namings += second_evening(studio, f"evenings {table}", seated)
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for case, named, right in namings:
            counts[case].update(of=1, named=named, wrongly=named and not right)
        for case, count in counts.items():
            print(f"{group} | {case} | {count['of']} | {count['named']} | {count['wrongly']}", flush=True)


if __name__ == "__main__":
    main()
