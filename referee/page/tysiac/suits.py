"""How suits and cards look."""

from referee.events.tysiac import CLASSIC_SUITS, MELD_POINTS, Card, Suit
from referee.games.tysiac.cards import VALUES
from referee.host.tysiac.calls import Call, Kind
from referee.host.tysiac.intents import MakeCalls
from referee.page.controls import Button, View

NAMES = dict(
    zip(Suit, ("niebieski", "zielony", "fioletowy", "czerwony", "pik", "trefl", "karo", "kier"), strict=True)
)
SIGNS = dict.fromkeys(Suit, "") | dict(zip(CLASSIC_SUITS, "♠♣♦♥", strict=True))

_RANKS = dict(zip(VALUES, ("9", "walet", "dama", "król", "10", "as"), strict=True))


class SuitView(View):
    suit: Suit
    name: str
    sign: str
    meld: int


class CardView(View):
    suit: Suit
    face: str
    button: Button
    gone: bool


def calling(
    label: str, call: Call, question: int | None = None, chosen: bool = False, look: str = ""
) -> Button:
    return Button(label, MakeCalls((call,)), question, chosen, look)


def suit_view(suit: Suit) -> SuitView:
    return SuitView(suit, NAMES[suit], SIGNS[suit], MELD_POINTS[suit])


def card_view(card: Card, question: int | None = None, gone: bool = False) -> CardView:
    rank = _RANKS[card.value] if card.suit in CLASSIC_SUITS else str(card.value)
    face = (rank if rank.isdigit() else rank[0].upper()) + SIGNS[card.suit]
    button = calling(f"{NAMES[card.suit]} {rank}", Call(Kind.CARDS, cards=(card,)), question)
    return CardView(card.suit, face, button, gone)
