"""What can happen in Tysiąc."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from referee.events.common import Event, Scored


class Suit(StrEnum):
    """The colour edition's four colours, then the ordinary pack's suits, each from the cheapest meld."""

    BLUE = "blue"
    GREEN = "green"
    PURPLE = "purple"
    RED = "red"
    SPADES = "spades"
    CLUBS = "clubs"
    DIAMONDS = "diamonds"
    HEARTS = "hearts"


COLOURS = tuple(Suit)[:4]
CLASSIC_SUITS = tuple(Suit)[4:]
MELD_POINTS = dict(zip(Suit, (40, 60, 80, 100) * 2, strict=True))


@dataclass(frozen=True)
class Card:
    suit: Suit
    value: int
    """Both its rank and its points."""


class Why(StrEnum):
    """Why a card takes its trick."""

    HIGHEST = "highest"
    ONLY_OF_SUIT = "only_of_suit"
    ONLY_TRUMP = "only_trump"
    HIGHEST_TRUMP = "highest_trump"


class Duty(StrEnum):
    FOLLOW = "follow"
    BEAT = "beat"
    TRUMP = "trump"


class Outcome(StrEnum):
    MADE = "made"
    FAILED = "failed"
    BOMB = "bomb"


@dataclass(frozen=True)
class DealStarted(Event):
    deal: int
    dealer: str
    sits_out: bool


@dataclass(frozen=True)
class BidAwaited(Event):
    player: str
    opening: bool


@dataclass(frozen=True)
class BidMade(Event):
    player: str
    bid: int


@dataclass(frozen=True)
class Passed(Event):
    player: str


@dataclass(frozen=True)
class MeldShown(Event):
    player: str
    suit: Suit


@dataclass(frozen=True)
class Contract(Event):
    """Who plays for how much: after the bidding, after a raise, and as a reminder."""

    player: str
    bid: int
    trump: Suit | None = None


@dataclass(frozen=True)
class DealRecalled(Event):
    """What still stands in the deal, after an undo or a break."""

    melds: Mapping[str, int]
    musik: int
    points: Mapping[str, int]
    miscounted: bool


@dataclass(frozen=True)
class MusikAwaited(Event):
    dealer: str


@dataclass(frozen=True)
class MusikReported(Event):
    dealer: str
    points: int


@dataclass(frozen=True)
class MeldAnnounced(Event):
    player: str
    suit: Suit
    points: int
    late: bool
    """A forgotten meld, added after its trick."""


@dataclass(frozen=True)
class MeldWithdrawn(Event):
    player: str
    suit: Suit


@dataclass(frozen=True)
class CardAwaited(Event):
    player: str
    leads: bool


@dataclass(frozen=True)
class CardPlayed(Event):
    player: str
    card: Card


@dataclass(frozen=True)
class TrickTaken(Event):
    player: str
    points: int


@dataclass(frozen=True)
class TrickJudged(Event):
    """The answer to a dispute. It changes nothing."""

    card: Card
    position: int
    """From 1, the lead."""
    why: Why
    trump: Suit | None
    player: str | None


@dataclass(frozen=True)
class RevokeRevealed(Event):
    """The card just played should have been played to an earlier trick."""

    player: str
    card: Card
    trick: int
    duty: Duty


@dataclass(frozen=True)
class PointsReported(Event):
    player: str
    points: int


@dataclass(frozen=True)
class DealScored(Scored):
    deal: int
    bidder: str
    bid: int
    outcome: Outcome
    won: int
    """The bidder's cards and melds."""
    gains: Mapping[str, int]
    on_barrel: tuple[str, ...]
    """Those who gain only as the bidder from now on."""


@dataclass(frozen=True)
class DealCorrected(DealScored):
    pass


@dataclass(frozen=True)
class DealAnnulled(Event):
    """Four nines."""


@dataclass(frozen=True)
class TysiacRulesChanged(Event):
    changes: Mapping[str, int | bool]
