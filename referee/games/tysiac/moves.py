"""The set-up and the moves."""

from dataclasses import asdict, dataclass

from referee.events.tysiac import CLASSIC_SUITS, COLOURS, MELD_POINTS, Card, Suit

BARRELS = (800, 900)
ACE_IN_MUSIK = 50
MUSIK_CARDS = 3


@dataclass(frozen=True)
class HouseRules:
    classic: bool = False
    call_cards: bool = False
    # The rest matter only in the classic game.
    must_trump: bool = True
    barrel: int = BARRELS[0]
    later_bombs: bool = True
    """Whether a player may give up a second deal, at the cost of its bid."""
    four_nines: bool = True

    @property
    def suits(self) -> tuple[Suit, ...]:
        return CLASSIC_SUITS if self.classic else COLOURS

    def changes_from(self, before: "HouseRules") -> dict[str, int | bool]:
        return {name: value for name, value in asdict(self).items() if value != getattr(before, name)}


@dataclass(frozen=True)
class Setup:
    players: tuple[str, ...]
    """Clockwise, from the first dealer."""
    house_rules: HouseRules = HouseRules()


@dataclass(frozen=True)
class Bid:
    """In the classic game, also the bidder's raise after the musik."""

    player: str
    bid: int
    shown: tuple[Suit, ...] = ()


@dataclass(frozen=True)
class Pass:
    player: str


@dataclass(frozen=True)
class ShowMelds:
    player: str
    suits: tuple[Suit, ...]


@dataclass(frozen=True)
class Musik:
    """What a dealer who sits out scores for."""

    aces: int = 0
    meld: Suit | None = None

    @property
    def points(self) -> int:
        return ACE_IN_MUSIK * self.aces + (MELD_POINTS[self.meld] if self.meld else 0)


@dataclass(frozen=True)
class Meld:
    player: str
    suit: Suit


@dataclass(frozen=True)
class WithdrawMeld:
    suit: Suit


@dataclass(frozen=True)
class PlayCard:
    player: str
    card: Card


@dataclass(frozen=True)
class StartCounting:
    pass


@dataclass(frozen=True)
class Report:
    points: dict[str, int]
    """Card points, without melds. A player's later report replaces the earlier."""
    trickless: tuple[str, ...] = ()
    """Those who say that they took no trick."""


@dataclass(frozen=True)
class Bomb:
    player: str


@dataclass(frozen=True)
class FourNines:
    pass


@dataclass(frozen=True)
class CorrectDeal:
    """All that a finished deal's score follows from."""

    deal: int
    """From 1."""
    bidder: str
    bid: int
    melds: tuple[Meld, ...]
    points: dict[str, int]
    musik: Musik = Musik()
    bomb: bool = False


@dataclass(frozen=True)
class SetHouseRules:
    house_rules: HouseRules


@dataclass(frozen=True)
class EndGame:
    pass


Move = (
    Bid
    | Pass
    | ShowMelds
    | Musik
    | Meld
    | WithdrawMeld
    | PlayCard
    | StartCounting
    | Report
    | Bomb
    | FourNines
    | CorrectDeal
    | SetHouseRules
    | EndGame
)

MOVES: dict[str, type[Move]] = {
    "bid": Bid,
    "pass": Pass,
    "show_melds": ShowMelds,
    "musik": Musik,
    "meld": Meld,
    "withdraw_meld": WithdrawMeld,
    "play_card": PlayCard,
    "start_counting": StartCounting,
    "report": Report,
    "bomb": Bomb,
    "four_nines": FourNines,
    "correct_deal": CorrectDeal,
    "set_house_rules": SetHouseRules,
    "end_game": EndGame,
}
