"""Bids, passes, and the melds that cover a bid."""

from dataclasses import replace

from referee.events.common import Event
from referee.events.tysiac import MELD_POINTS, BidMade, Contract, MeldShown, Passed, Suit
from referee.games.game import IllegalMoveError
from referee.games.tysiac.cards import PACK_POINTS
from referee.games.tysiac.deal import Deal, Phase
from referee.games.tysiac.moves import Bid, HouseRules, Meld

OPENING = 100
STEP = 10

Played = tuple[Deal, list[Event]]


class UncoveredBidError(IllegalMoveError):
    """The bid would stand if the player showed a meld, or a better one."""


def limit(suits: tuple[Suit, ...], rules: HouseRules) -> int:
    """The highest bid that these melds allow."""
    values = [MELD_POINTS[suit] for suit in suits]
    if rules.classic:
        return PACK_POINTS + sum(values)
    return PACK_POINTS + max(values, default=STEP) - STEP


def check_amount(amount: int, rules: HouseRules) -> None:
    highest = limit(rules.suits, rules)
    if amount % STEP or not OPENING <= amount <= highest:
        raise IllegalMoveError(f"Nie można dać {amount}. Licytuje się co 10, od {OPENING} do {highest}.")


def bid(deal: Deal, move: Bid) -> Played:
    raising = deal.phase is not Phase.BIDDING
    if raising:
        _require_raise(deal, move.player)
    else:
        _require_turn(deal, move.player)
    _require_next_amount(deal, move.bid)
    deal, shown = _show(deal, move.player, move.shown)
    held = tuple(meld.suit for meld in deal.shown if meld.player == move.player)
    if move.bid > (highest := limit(held, deal.rules)):
        raise UncoveredBidError(
            f"Pokazany meldunek pozwala dać najwyżej {highest}, a nie {move.bid}."
            if held
            else f"Żeby dać {move.bid}, trzeba pokazać meldunek. Podaj jego kolor albo spasuj."
            if not raising
            else f"Żeby grać {move.bid}, trzeba mieć meldunek. Podaj jego kolor."
        )
    made = Contract if raising else BidMade
    return replace(deal, bidder=move.player, bid=move.bid), [made(move.player, move.bid), *shown]


def pass_turn(deal: Deal, player: str) -> Played:
    _require_turn(deal, player)
    if not deal.bidder:
        raise IllegalMoveError(f"{player} musi otworzyć licytację i dać {OPENING}.")
    return replace(deal, passed=deal.passed | {player}), [Passed(player)]


def show(deal: Deal, player: str, suits: tuple[Suit, ...]) -> Played:
    _require_in(deal, player)
    return _show(deal, player, suits)


def require_own(deal: Deal, meld: Meld) -> None:
    deal.require_suit(meld.suit)
    if (holder := deal.holder(meld.suit)) not in (None, meld.player):
        raise IllegalMoveError(f"Ten meldunek ma już {holder}, a w talii jest tylko jeden taki.")


def _show(deal: Deal, player: str, suits: tuple[Suit, ...]) -> Played:
    melds = [Meld(player, suit) for suit in dict.fromkeys(suits)]
    for meld in melds:
        require_own(deal, meld)
    shown = tuple(dict.fromkeys((*deal.shown, *melds)))
    return replace(deal, shown=shown), [MeldShown(player, meld.suit) for meld in melds]


def _require_in(deal: Deal, player: str) -> None:
    deal.require_seated(player)
    if deal.phase is not Phase.BIDDING:
        raise IllegalMoveError(f"Licytacja jest skończona: gra {deal.bidder} za {deal.bid}.")
    if player in deal.passed:
        raise IllegalMoveError(f"Po pasie nie wraca się do licytacji. Teraz mówi {deal.turn}.")


def _require_turn(deal: Deal, player: str) -> None:
    _require_in(deal, player)
    if player != deal.turn:
        raise IllegalMoveError(f"Teraz licytuje {deal.turn}, a nie {player}.")


def _require_raise(deal: Deal, player: str) -> None:
    if not deal.rules.classic or player != deal.bidder:
        _require_in(deal, player)
    if deal.begun:
        raise IllegalMoveError("Stawkę można podnieść tylko przed pierwszą lewą.")


def _require_next_amount(deal: Deal, amount: int) -> None:
    least, highest = deal.bid + STEP if deal.bidder else OPENING, limit(deal.rules.suits, deal.rules)
    if least > highest:
        raise IllegalMoveError(f"Nie można dać więcej niż {highest}.")
    if deal.rules.classic:
        check_amount(amount, deal.rules)
        if amount < least:
            raise IllegalMoveError(f"Nie można dać {amount}. Trzeba dać co najmniej {least}.")
    elif amount != least:
        due = (
            f"Podbija się o 10, więc teraz {least} albo pas."
            if deal.bidder
            else f"Licytację otwiera się za {OPENING}."
        )
        raise IllegalMoveError(f"Nie można dać {amount}. {due}")
