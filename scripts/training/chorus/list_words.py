"""Writes the words that the chorus's own search goes through: those that players are likeliest to say."""

import argparse
import gzip
from itertools import groupby

from referee.hearing.chorus.search import WORDS
from referee.hearing.whisper.expectation import word_prior
from referee.polish.sounds import pronounce_all
from referee.polish.vocabulary import vocabulary

MOST = 5000
"""Words on one letter."""


def _line(letter: str, prior: float, words: list[str]) -> str:
    spelled, said = " ".join(words), " ".join(pronounce_all(words))
    return f"{letter} {prior} {spelled}\t{said}\n"


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    priors = {
        word: round(word_prior(word, zipf), 1) for word, zipf in vocabulary() if zipf >= 1.3 and len(word) > 2
    }
    ranked = sorted(
        (w for w in priors if w.isalpha() and priors[w] >= 0.8), key=lambda w: (w[0].lower(), -priors[w], w)
    )
    lines = [
        _line(letter, prior, list(words))
        for letter, group in groupby(ranked, key=lambda word: word[0].lower())
        for prior, words in groupby(list(group)[:MOST], key=priors.__getitem__)
    ]
    WORDS.write_bytes(gzip.compress("".join(["# format 2\n", *lines]).encode(), mtime=0))


if __name__ == "__main__":
    main()
