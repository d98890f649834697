"""How a theme's likely answers are weighed."""

import pytest

from referee.polish.associations import weigh_answers

ANSWERS = ["krzesło", "kot", "kalafior", "kurtka"]


@pytest.mark.parametrize("clue", ["", "brokuł", "xqzt", "dwa słowa"])
def test_every_answer_keeps_a_chance(clue):
    chances = weigh_answers(ANSWERS, clue)
    assert sum(chances.values()) == pytest.approx(1)
    assert min(chances.values()) > 0.1
    assert weigh_answers([], clue) == {}


@pytest.mark.parametrize(
    ("clue", "answer"), [("", "krzesło"), ("Brokuły", "kalafior"), ("płaszcz", "kurtka")]
)
def test_the_clue_lifts_its_own_kind(clue, answer):
    chances = weigh_answers(ANSWERS, clue)
    assert max(chances, key=chances.get) == answer


def test_a_decks_examples_are_in_no_order():
    assert len(set(weigh_answers(ANSWERS, examples=ANSWERS).values())) == 1
