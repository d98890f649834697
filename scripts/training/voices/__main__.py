"""Fits models/voices.npz, and measures how often the referee knows who tried.

The projection, the thresholds and the report each have speakers of their own.
"""

import argparse
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

from referee.hearing.voicebook import Basis, Lineup
from referee.hearing.voiceprints import WEIGHTS, Weights
from scripts.training.voices.fitting import discriminant, printed, with_variances
from scripts.training.voices.speakers import Speaker, groups, with_other_words
from scripts.training.voices.studio import Game, Studio
from scripts.training.voices.trials import Trial, trials

TABLES = (4, 5, 9)
WRONG = {Basis.TEAM: 0.01, Basis.GIVER: 0.01, Basis.GUESSER: 0.003, Basis.REPLY: 0.003}
"""The share of attempts that may be named wrongly on the thresholds' speakers. In all, 2% is allowed."""
LEAST = 3.0
"""Log odds of 95%. A real table is harder than these, so no threshold is lower."""


def projection(studio: Studio, speakers: list[Speaker]) -> Weights:
    said = (studio.alone(one) for one in (*speakers, *with_other_words(speakers)))
    heard = ([timbre for timbre in timbres if timbre is not None] for timbres in said)
    return discriminant([np.array(timbres) for timbres in heard if len(timbres) >= 4])


def games_of(studio: Studio, group: str, speakers: list[Speaker], weights: Weights) -> dict[int, list[Game]]:
    """By the size of the table. Polish speakers have fewer words, so they play more games."""
    wordy = [one for one in speakers if len(one.takes()) >= 7]
    return {
        size: [
            printed(studio.game(f"{group} {size} {at}", wordy, size), weights)
            for at in range((8 if "Polish" in group else 4) + (0 if "thresholds" in group else 4))
        ]
        for size in TABLES
        if size <= len(wordy)
    }


def threshold(found: Sequence[Trial], basis: Basis, strangers: bool) -> float:
    """The lowest that names few enough wrongly, at every size of table."""
    wrong: dict[int, list[float]] = defaultdict(list)
    for one in found:
        if one.voices.knows(one.sides) == strangers:
            continue
        for guess in one.by_reply() if basis is Basis.REPLY else (*one.settled.guesses, *one.by_clue):
            if guess.basis is basis:
                misleads = guess.odds >= one.voices.wary and not one.settled.bears_out(guess.named)
                wrong[len(one.sides)].append(guess.odds if misleads else 0)
    return max(
        LEAST, *(float(np.quantile(odds, 1 - WRONG[basis], method="higher")) for odds in wrong.values())
    )


def row(found: Sequence[Trial]) -> str:
    def whole(trial: Trial, named: Lineup) -> bool:
        return len(named) == (2 if trial.settled.giver_known else 1)

    def cells(namings: list[tuple[Trial, Lineup]], in_full: bool = True) -> str:
        named = sum(whole(one, lineup) if in_full else bool(lineup) for one, lineup in namings)
        wrong = sum(bool(lineup) and not one.settled.bears_out(lineup) for one, lineup in namings)
        return f"{named / len(found):.0%} | {wrong / len(found):.1%}"

    unasked = [(one, one.voices.who(one.sides, one.settled.guesses)) for one in found]
    by_clue = [(one, one.voices.who(one.sides, one.by_clue)) for one in found]
    by_reply = [
        (one, one.voices.who(one.sides, one.by_reply(lineup)))
        for one, lineup in unasked
        if not whole(one, lineup)
    ]
    return f"{len(found)} | {cells(unasked)} | {cells(by_clue, in_full=False)} | {cells(by_reply)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", type=Path, help="columns: path, set, speaker, kind, text, use")
    parser.add_argument("cache", type=Path, help="a folder that keeps what has been encoded")
    arguments = parser.parse_args()
    speakers = groups(arguments.clips)
    training, measuring = (Studio(arguments.cache, arguments.clips, use) for use in ("train", "measure"))
    weights = projection(training, speakers.pop("projection"))
    tables = {group: games_of(measuring, group, seated, weights) for group, seated in speakers.items()}
    fitted = [
        game
        for group in tables
        if "thresholds" in group
        for games in tables[group].values()
        for game in games
    ]
    weights = with_variances(weights, fitted[::2])
    found = [
        one for game in fitted for introduced in (True, False) for one in trials(game, weights, introduced)
    ]
    sure = np.array([[threshold(found, basis, strangers) for strangers in (False, True)] for basis in Basis])
    weights = replace(weights, sure=np.maximum.accumulate(sure, axis=1))
    stored = asdict(weights)
    stored["projection"] = weights.projection.astype(np.float16)
    np.savez(WEIGHTS, **stored)
    for basis in Basis:
        known, strangers = weights.sure[basis]
        print(f"{basis.name}: log odds of {known:.1f}, and {strangers:.1f} while someone is unheard")
    print(
        "Speakers | Players | Start | Attempts | Named | Wrongly | By the clue | Wrongly | By „my” | Wrongly"
    )
    for group, by_size in tables.items():
        for size, games in by_size.items() if "thresholds" not in group else ():
            for start, introduced in (("introduced", True), ("unheard", False)):
                found = [one for game in games for one in trials(game, weights, introduced)]
                print(f"{group} ({len(speakers[group])}) | {size} | {start} | {row(found)}")


if __name__ == "__main__":
    main()
