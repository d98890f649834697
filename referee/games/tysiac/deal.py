"""One deal, from the bidding to the count."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from referee.events.tysiac import MELD_POINTS, Card, Suit
from referee.games.game import IllegalMoveError
from referee.games.tysiac.cards import PACK_POINTS, strongest
from referee.games.tysiac.moves import HouseRules, Meld, Musik


class Phase(StrEnum):
    BIDDING = "bidding"
    PLAYING = "playing"
    COUNTING = "counting"


@dataclass(frozen=True)
class Trick:
    players: tuple[str, ...]
    """All who play to it, the leader first."""
    cards: tuple[Card, ...]
    trump: Suit | None

    @property
    def taker(self) -> str:
        return self.players[self.cards.index(strongest(self.cards, self.trump))]

    @property
    def points(self) -> int:
        return sum(card.value for card in self.cards)


@dataclass(frozen=True)
class Deal:
    dealer: str
    seats: tuple[str, ...]
    """Those who hold cards, from the dealer's left."""
    rules: HouseRules
    bidder: str = ""
    """The highest so far. Empty before the opening bid."""
    bid: int = 0
    passed: frozenset[str] = frozenset()
    shown: tuple[Meld, ...] = ()
    musik: Musik = field(default_factory=Musik)
    melds: tuple[Meld, ...] = ()
    """Announced in play, in order."""
    cards: tuple[Card, ...] = ()
    """As played, at a table that calls every card."""
    meld_tricks: Mapping[int, Suit] = field(default_factory=dict)
    """At such a table, the meld that each trick was led with, counting tricks from 0."""
    counting: bool = False
    points: Mapping[str, int] = field(default_factory=dict)
    bomb: bool = False
    trickless: frozenset[str] = frozenset()
    """Defenders who say that they took no trick, and so never led."""

    @property
    def phase(self) -> Phase:
        if len(self.passed) < len(self.seats) - 1:
            return Phase.BIDDING
        return Phase.COUNTING if self.counting else Phase.PLAYING

    @property
    def begun(self) -> bool:
        """Whether the referee knows that a card has been led."""
        return bool(self.melds or self.cards or self.counting)

    @property
    def trump(self) -> Suit | None:
        return self.melds[-1].suit if self.melds else None

    @property
    def dealer_scores_musik(self) -> bool:
        return self.rules.classic and self.dealer not in self.seats

    @property
    def turn(self) -> str | None:
        """Who bids, plays a card or reports next, as far as the referee can know."""
        if self.phase is Phase.BIDDING:
            waiting = self.clockwise(self.bidder)[1:] if self.bidder else self.seats
            return next(player for player in waiting if player not in self.passed)
        if self.phase is Phase.COUNTING:
            return next(iter(self.uncounted), None)
        trick = self.tricks[-1]
        return trick.players[len(trick.cards)] if self.rules.call_cards else None

    @property
    def uncounted(self) -> tuple[str, ...]:
        """Those yet to report, from the bidder's left."""
        first, *others = self.clockwise(self.bidder)
        return tuple(player for player in (*others, first) if player not in self.points)

    @property
    def remainder(self) -> int:
        return PACK_POINTS - sum(self.points.values())

    @property
    def trick_count(self) -> int:
        return 8 if len(self.seats) == 3 else 10 if self.rules.classic else 12

    @cached_property
    def tricks(self) -> tuple[Trick, ...]:
        """The last is the one being played, and may be empty."""
        tricks, leader, trump, size = [], self.bidder, None, len(self.seats)
        for index in range(len(self.cards) // size + 1):
            trump = self.meld_tricks.get(index, trump)
            trick = Trick(self.clockwise(leader), self.cards[index * size : (index + 1) * size], trump)
            tricks.append(trick)
            leader = trick.taker if trick.cards else leader
        return tuple(tricks)

    def clockwise(self, first: str) -> tuple[str, ...]:
        at = self.seats.index(first)
        return self.seats[at:] + self.seats[:at]

    def holder(self, suit: Suit) -> str | None:
        """Who showed or announced that meld."""
        return next((meld.player for meld in (*self.melds, *self.shown) if meld.suit == suit), None)

    def meld_points(self, player: str) -> int:
        return sum(MELD_POINTS[meld.suit] for meld in self.melds if meld.player == player)

    def won(self, player: str) -> int:
        return self.points.get(player, 0) + self.meld_points(player)

    def require_seated(self, player: str) -> None:
        if player not in self.seats:
            why = "rozdaje i nie gra w tym rozdaniu" if player == self.dealer else "nie gra przy tym stole"
            raise IllegalMoveError(f"{player} {why}.")

    def require_suit(self, suit: Suit) -> None:
        if suit not in self.rules.suits:
            raise IllegalMoveError("W tej talii nie ma takiego koloru.")

    def require_clear_of_musik(self, *melds: Meld) -> None:
        """The bidder takes the musik and hands each defender one card, which is never a whole meld."""
        for meld in melds:
            if meld.suit == self.musik.meld and meld.player != self.bidder:
                raise IllegalMoveError(
                    f"{meld.player} i musik nie mogą mieć tego samego meldunku, bo musik bierze "
                    f"{self.bidder}. Jeden z nich to pomyłka."
                )

    def require_bidding_over(self) -> None:
        if self.phase is Phase.BIDDING:
            raise IllegalMoveError(f"Trwa licytacja. Teraz mówi {self.turn}.")


def new_deal(players: tuple[str, ...], index: int, rules: HouseRules) -> Deal:
    at = index % len(players)
    clockwise = players[at + 1 :] + players[: at + 1]
    return Deal(players[at], clockwise[:3], rules)
