import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.errors import RefereeError
from referee.games.word.deck import Deck, Theme, deal, redeal
from referee.storage.decks import load_deck

DECK = load_deck()
numbers = st.none() | st.integers(1, 8)


def letters_of(rounds):
    return [letter for round_ in rounds for letter in round_.letters]


@given(numbers, st.integers())
def test_a_deal_has_18_different_letters_with_answers(number, seed):
    rounds = deal(DECK, number, random.Random(seed))
    assert rounds == deal(DECK, number, random.Random(seed))
    assert len({round_.theme for round_ in rounds}) == 6
    assert len(set(letters_of(rounds))) == 18
    for round_ in rounds:
        assert set(round_.letters) <= set(round_.theme.letters)
        assert number is None or round_.theme in [card[number - 1] for card in DECK.cards]


@given(st.integers(0, 5), st.integers(0, 2), st.integers())
def test_a_swap_keeps_what_was_played(index, played, seed):
    rng = random.Random(seed)
    rounds = list(deal(DECK, None, rng))
    swapped = redeal(DECK, rounds, index, played, rng)
    assert swapped.theme not in [round_.theme for round_ in rounds]
    assert swapped.letters[:played] == rounds[index].letters[:played]
    assert set(swapped.letters[played:]) <= set(swapped.theme.letters)
    rounds[index] = swapped
    assert len(set(letters_of(rounds))) == 18


@given(st.lists(st.text("abk", max_size=3), min_size=1, max_size=50), numbers)
def test_a_small_or_narrow_deck_still_gives_a_game(letters, number):
    deck = Deck.of([Theme(f"Temat {at}", letters=own) for at, own in enumerate(letters)])
    rounds = deal(deck, number, random.Random(1))
    assert len(letters_of(rounds)) == 18
    assert all(set(r.letters) <= set(r.theme.letters) for r in rounds if r.theme.letters)
    assert len(redeal(deck, rounds, 0, 1, random.Random(1)).letters) == 3


@pytest.mark.parametrize("number", [0, 9])
def test_a_number_that_no_card_has(number):
    with pytest.raises(RefereeError, match="od 1 do 8"):
        deal(DECK, number, random.Random(1))
