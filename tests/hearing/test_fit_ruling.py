"""The script that fits the chorus's ruling."""

import numpy as np
import pytest

from referee.hearing.chorus.findings import Findings, Signals
from scripts.training.chorus.fit_ruling import logistic, split


def test_the_report_shares_no_speaker_and_no_word_with_the_fit(clips):
    fitting, held_out = split(clips)
    speakers = [{speaker for by in takes.values() for speaker in by} for takes in (fitting, held_out)]
    assert min(len(fitting), len(held_out), *map(len, speakers)) >= 10
    assert not fitting.keys() & held_out.keys()
    assert not speakers[0] & speakers[1]


def test_known_odds_are_recovered():
    chance = np.random.default_rng(0)
    signals = [Signals(*row) for row in chance.normal(size=(4000, 7))]
    examples = [
        (Findings((), True, None, 2, one), chance.logistic() < 1 + 2 * one.same - one.lead) for one in signals
    ]
    fitted = logistic(["base", "same", "lead", "margin"], examples)
    assert fitted == pytest.approx({"base": 1, "same": 2, "lead": -1, "margin": 0}, abs=0.2)
