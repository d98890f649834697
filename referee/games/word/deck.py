"""Theme cards, and dealing a game's themes and letters from them."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from referee.errors import RefereeError

ROUNDS = 6
SHORT_ROUNDS = 3
TURNS_IN_ROUND = 3
THEMES_ON_CARD = 8
LETTERS = "abcdfghjklmnoprstuwz"
"""The letter deck: those that start many everyday Polish words."""
PLAYABLE = frozenset("abcćdefghijklłmnoóprsśtuwzźż")
"""Those that start Polish words at all, and so may be dealt from a players' deck or read from a card."""
_DRAWS = 200


@dataclass(frozen=True)
class Theme:
    text: str
    spelling: str = ""
    """The rule that a word must meet; empty for a loose theme, on which the table votes."""
    letters: str = ""
    """The letters on which the theme has answers; empty for the whole letter deck."""
    examples: tuple[str, ...] = ()
    """Likely answers. They never make another word wrong."""


@dataclass(frozen=True)
class Deck:
    cards: tuple[tuple[Theme, ...], ...]

    @classmethod
    def of(cls, themes: Sequence[Theme]) -> "Deck":
        """Each eight themes in a row make a card; the last card may be shorter."""
        starts = range(0, len(themes), THEMES_ON_CARD)
        return cls(tuple(tuple(themes[start : start + THEMES_ON_CARD]) for start in starts))

    @property
    def themes(self) -> tuple[Theme, ...]:
        return tuple(theme for card in self.cards for theme in card)


@dataclass(frozen=True)
class Round:
    theme: Theme
    letters: tuple[str, ...]


def _letters_of(theme: Theme, rng: random.Random) -> list[str]:
    letters = list(dict.fromkeys(theme.letters or LETTERS))
    rng.shuffle(letters)
    return letters


def _different_letters(themes: Sequence[Theme], rng: random.Random) -> tuple[Round, ...] | None:
    """Matches turns to letters by augmenting paths, so it fails only when no such deal exists."""
    options = [_letters_of(theme, rng) for theme in themes for _ in range(TURNS_IN_ROUND)]
    turn_of: dict[str, int] = {}

    def place(turn: int, tried: set[str]) -> bool:
        for letter in options[turn]:
            if letter not in tried:
                tried.add(letter)
                if letter not in turn_of or place(turn_of[letter], tried):
                    turn_of[letter] = turn
                    return True
        return False

    if not all(place(turn, set()) for turn in rng.sample(range(len(options)), len(options))):
        return None
    letters = sorted(turn_of, key=turn_of.__getitem__)
    return tuple(
        Round(theme, tuple(letters[at * TURNS_IN_ROUND : (at + 1) * TURNS_IN_ROUND]))
        for at, theme in enumerate(themes)
    )


def _freshest(theme: Theme, taken: Sequence[str], count: int, rng: random.Random) -> tuple[str, ...]:
    """Letters with answers, repeating a taken one only when the theme has no other."""
    letters = sorted(_letters_of(theme, rng), key=taken.count)
    return tuple(letters[turn % len(letters)] for turn in range(count))


def another_letter(theme: Theme, taken: Sequence[str], rng: random.Random) -> str:
    return _freshest(theme, taken, 1, rng)[0]


def _numbered(card: Sequence[Theme], number: int) -> Theme:
    return card[(number - 1) % len(card)]


def _draw(deck: Deck, number: int | None, rng: random.Random) -> list[Theme]:
    if len(deck.cards) < ROUNDS:
        themes = rng.sample(deck.themes, len(deck.themes))
        return [themes[at % len(themes)] for at in range(ROUNDS)]
    cards = rng.sample(deck.cards, ROUNDS)
    return [rng.choice(card) if number is None else _numbered(card, number) for card in cards]


def deal(deck: Deck, number: int | None, rng: random.Random) -> tuple[Round, ...]:
    """Six rounds on 18 different letters, each with answers for its theme.

    `number` selects the theme on every card; None takes any. A deck of under six cards is shuffled as
    single themes. Letters repeat only when the deck's themes leave no other way.
    """
    if number is not None and not 1 <= number <= THEMES_ON_CARD:
        raise RefereeError(f"Na karcie nie ma tematu numer {number}. Wybierz numer od 1 do {THEMES_ON_CARD}.")
    if not deck.themes:
        raise RefereeError("W talii nie ma żadnego tematu. Wpisz do niej tematy, po jednym w wierszu.")
    for _ in range(_DRAWS):
        if dealt := _different_letters(_draw(deck, number, rng), rng):
            return dealt
    rounds: list[Round] = []
    for theme in _draw(deck, number, rng):
        taken = [letter for round_ in rounds for letter in round_.letters]
        rounds.append(Round(theme, _freshest(theme, taken, TURNS_IN_ROUND, rng)))
    return tuple(rounds)


def redeal(
    deck: Deck,
    rounds: Sequence[Round],
    index: int,
    played: int,
    rng: random.Random,
    number: int | None = None,
) -> Round:
    """Another theme for round `index`, whose first `played` letters stay as they were.

    With a `number` it is that theme of another card, while there is one.
    """
    kept = rounds[index].letters[:played]
    taken = [*kept, *(letter for at, other in enumerate(rounds) if at != index for letter in other.letters)]
    dealt = {round_.theme.text for round_ in rounds}
    numbered = [_numbered(card, number) for card in deck.cards] if number else []
    themes = (
        [theme for theme in numbered if theme.text not in dealt]
        or [theme for theme in deck.themes if theme.text not in dealt]
        or [theme for theme in deck.themes if theme.text != rounds[index].theme.text]
        or [rounds[index].theme]
    )
    offers = [
        Round(theme, kept + _freshest(theme, taken, len(rounds[index].letters) - len(kept), rng))
        for theme in rng.sample(themes, len(themes))
    ]
    return min(offers, key=lambda offer: -len({*taken, *offer.letters}))
