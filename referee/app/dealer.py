"""Deals the word game from a deck, or from the themes and letters given on the command line."""

import random
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from referee.errors import RefereeError
from referee.games.word.deck import (
    LETTERS,
    PLAYABLE,
    ROUNDS,
    TURNS_IN_ROUND,
    Deck,
    Round,
    Theme,
    another_letter,
    deal,
    redeal,
)
from referee.games.word.state import TURNS
from referee.host.word.notes import WordRecord
from referee.polish.spelling import letters_with_answers
from referee.storage.decks import LONGEST_THEME, load_deck

UNREAD_CARDS = (Round(Theme(""), ("",) * TURNS_IN_ROUND),) * ROUNDS


class Dealer:
    def __init__(
        self,
        seed: int | None = None,
        deck: Path | None = None,
        themes: str | None = None,
        letters: str | None = None,
        warn: Callable[[str], None] = lambda message: None,
    ) -> None:
        self._rng = random.Random(seed)
        self.chance = random.Random(seed).getrandbits(32)
        """A seed for whatever else is drawn, which leaves the deals as they are."""
        self._themes = [Theme(text) for text in _given(themes, ";", "--themes")]
        self._letters = [letter.lower() for letter in _given(letters, ",", "--letters")]
        if odd := next((letter for letter in self._letters if letter not in PLAYABLE), None):
            raise RefereeError(
                f"Na „{odd[:20]}” nie da się grać. Podaj litery po przecinku, np. --letters t,k."
            )
        if any(len(theme.text) > LONGEST_THEME or not theme.text.isprintable() for theme in self._themes):
            raise RefereeError(
                f"Temat to najwyżej {LONGEST_THEME} zwykłych znaków. Tematy oddziel średnikami."
            )
        self._own_deck = load_deck(deck, letters_with_answers, warn) if deck else None

    @cached_property
    def _deck(self) -> Deck:
        """The built-in one is read when first dealt from: an evening of Tysiąc never needs it."""
        deck = self._own_deck or load_deck()
        if not self._letters:
            return deck
        # A theme about spelling may have no answer on a letter that it did not choose.
        loose = [theme for theme in deck.themes if not theme.spelling]
        return Deck.of(loose or deck.themes)

    def deal(self, number: int | None) -> tuple[Round, ...]:
        dealt = deal(self._deck, number, self._rng)
        themes = self._themes or [round_.theme for round_ in dealt]
        letters = self._letters or [letter for round_ in dealt for letter in round_.letters]
        if self._themes and not self._letters:
            letters = self._rng.sample(LETTERS, TURNS)
        turns = [letters[turn % len(letters)] for turn in range(TURNS)]
        return tuple(
            Round(themes[at % len(themes)], tuple(turns[at * TURNS_IN_ROUND : (at + 1) * TURNS_IN_ROUND]))
            for at in range(ROUNDS)
        )

    def redeal(self, record: WordRecord) -> Round:
        state = record.state
        swapped = redeal(self._deck, state.rounds, *state.place, _chance(record), record.setup.number)
        return replace(swapped, letters=state.round.letters) if self._letters else swapped

    def another_letter(self, record: WordRecord) -> str:
        state = record.state
        if self._letters:
            return self._letters[state.turns_played % len(self._letters)]
        return another_letter(state.theme, state.letters[: state.turns_played + 1], _chance(record))


def _chance(record: WordRecord) -> random.Random:
    """It follows from the game, so that a resumed one draws as it would have."""
    return random.Random(f"{len(record.moves)} {[round_.letters for round_ in record.state.rounds]}")


def _given(text: str | None, separator: str, flag: str) -> list[str]:
    if text is None:
        return []
    items = [" ".join(item.split()) for item in unicodedata.normalize("NFC", text).split(separator)]
    if not any(items):
        raise RefereeError(f"Po {flag} niczego nie podano. Podaj wartości oddzielone znakiem „{separator}”.")
    return [item for item in items if item]
