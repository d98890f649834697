"""The pack, who takes a trick, and what a player must play to it."""

from collections.abc import Collection, Sequence

from referee.events.tysiac import Card, Duty, Suit, Why
from referee.games.tysiac.moves import HouseRules

VALUES = (0, 2, 3, 4, 10, 11)
PACK_POINTS = 4 * sum(VALUES)


def meld_cards(suit: Suit) -> tuple[Card, Card]:
    return Card(suit, 3), Card(suit, 4)


def strongest(cards: Sequence[Card], trump: Suit | None) -> Card:
    return max(cards, key=lambda card: (card.suit == trump, card.suit == cards[0].suit, card.value))


def why_strongest(cards: Sequence[Card], trump: Suit | None) -> Why:
    suit = strongest(cards, trump).suit
    alone = sum(card.suit == suit for card in cards) == 1
    if suit == trump:
        return Why.ONLY_TRUMP if alone else Why.HIGHEST_TRUMP
    return Why.ONLY_OF_SUIT if alone else Why.HIGHEST


def broken_duty(
    card: Card, kept: Collection[Card], before: Sequence[Card], trump: Suit | None, rules: HouseRules
) -> Duty | None:
    """What a player neglects by adding `card` to the cards `before` it while holding those `kept`."""
    if not before:
        return None
    led, held = before[0].suit, {other.suit for other in (card, *kept)}
    if led in held:
        due, duty = led, Duty.FOLLOW
    elif trump is not None and trump in held and rules.classic and rules.must_trump:
        due, duty = trump, Duty.TRUMP
    else:
        return None
    if card.suit != due:
        return duty
    beating = [c for c in (card, *kept) if c.suit == due and strongest([*before, c], trump) == c]
    return Duty.BEAT if rules.classic and beating and card not in beating else None
