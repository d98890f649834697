"""How suits and cards look, and the lines that name them."""

from collections.abc import Collection

from referee.events.tysiac import CLASSIC_SUITS, MELD_POINTS, Card, Suit
from referee.games.tysiac.cards import VALUES
from referee.page.controls import Button, View

NAMES = dict(
    zip(Suit, ("niebieski", "zielony", "fioletowy", "czerwony", "pik", "trefl", "karo", "kier"), strict=True)
)

_SIGNS = dict(zip(CLASSIC_SUITS, "♠♣♦♥", strict=True))
_RANKS = dict(zip(VALUES, ("9", "walet", "dama", "król", "10", "as"), strict=True))


def suit_view(suit: Suit) -> View:
    return {"suit": suit, "name": NAMES[suit], "sign": _SIGNS.get(suit, ""), "meld": MELD_POINTS[suit]}


def card_view(card: Card) -> View:
    rank = _RANKS[card.value] if card.suit in CLASSIC_SUITS else str(card.value)
    name = f"{NAMES[card.suit]} {rank}"
    face = (rank if rank.isdigit() else rank[0].upper()) + _SIGNS.get(card.suit, "")
    return {"suit": card.suit, "face": face, "button": Button(name, name)}


def pack_view(suits: tuple[Suit, ...], gone: Collection[Card]) -> list[View]:
    cards = (Card(suit, value) for suit in suits for value in VALUES)
    return [card_view(card) | {"gone": card in gone} for card in cards]
