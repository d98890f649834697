"""Tysiąc's calls, house rules, table business and corrections, as controls."""

from collections.abc import Mapping
from functools import partial

from referee.events.tysiac import MELD_POINTS, Suit
from referee.games.tysiac import bidding
from referee.games.tysiac.deal import Deal, Phase
from referee.games.tysiac.moves import BARRELS, CorrectDeal, HouseRules, Meld, Musik
from referee.games.tysiac.state import State
from referee.host.tysiac.calls import Call, Kind
from referee.host.tysiac.flow import RefusedBid
from referee.host.tysiac.house_rules import rule
from referee.page.common import ANY_GAME, ENDING
from referee.page.controls import Button, Menu, Row, View, choice, switch
from referee.page.tysiac.suits import NAMES, SIGNS, SuitView, calling, suit_view

_ACES = range(4)


class Number(View):
    """A field whose number goes into its call. A form's fields are sent together, and only when asked."""

    label: str
    call: Call
    value: str = ""


class Jump(View):
    """A bid of any size, or a raise after the musik, put together with the melds that it needs."""

    call: Call
    least: int
    most: int
    covered: int
    """As far as it can go without another meld."""
    suits: list[SuitView]


def house_rules(rules: HouseRules) -> list[Row]:
    calling_cards = switch("Podajemy każdą kartę", rules.call_cards, partial(rule, "call_cards"))
    if not rules.classic:
        return [calling_cards]
    return [
        calling_cards,
        switch("Przymus atutowy", rules.must_trump, partial(rule, "must_trump")),
        choice("Beczka", rules.barrel, {at: f"od {at}" for at in BARRELS}, partial(rule, "barrel")),
        switch("Kolejne bomby", rules.later_bombs, partial(rule, "later_bombs")),
        switch("Cztery dziewiątki", rules.four_nines, partial(rule, "four_nines")),
    ]


def table(deal: Deal) -> Menu:
    struck = [calling(NAMES[meld.suit], Call(Kind.WITHDRAW, suits=(meld.suit,))) for meld in deal.melds]
    nines = deal.rules.classic and deal.rules.four_nines and not deal.begun
    return [
        ENDING,
        *([Row("Skreśl meldunek", struck)] if struck else []),
        *([Row("Nowe rozdanie", [calling("Cztery dziewiątki", Call(Kind.NINES))])] if nines else []),
        *musik(deal, deal.musik),
        *house_rules(deal.rules),
        ANY_GAME,
    ]


def calls(deal: Deal, refused: RefusedBid | None) -> list[Button]:
    """Those that need no suit."""
    if deal.phase is Phase.BIDDING:
        amount = _next_bid(deal)
        covered = amount <= bidding.limit(_held(deal, deal.turn, refused), deal.rules)
        bid = [calling(str(amount), Call(Kind.BID, deal.turn, amount))] if covered else []
        return [*bid, calling("Pas", Call(Kind.PASS, deal.turn), look="bad")] if deal.bidder else bid
    bomb = [calling("Bomba", Call(Kind.BOMB), look="bad")] if deal.rules.classic and not deal.begun else []
    return [*bomb, calling("Liczymy", Call(Kind.COUNT))] if deal.phase is Phase.PLAYING else []


def melds(deal: Deal, refused: RefusedBid | None) -> list[Row]:
    """Those that would cover a bid or a raise, and those to announce."""
    rows = []
    if refused and refused.uncovered:
        rows.append(_covering(deal, refused.bid.player, refused.bid.bid, refused))
    elif (
        deal.phase is Phase.BIDDING
        and not deal.rules.classic
        and _next_bid(deal) > bidding.limit(_held(deal, deal.turn, refused), deal.rules)
    ):
        rows.append(_covering(deal, deal.turn, _next_bid(deal), refused))
    if deal.phase is not Phase.BIDDING and not (rows and rows[0].buttons):
        announced = {meld.suit for meld in deal.melds}
        buttons = [
            calling(
                f"{SIGNS[suit]} {NAMES[suit]} {MELD_POINTS[suit]}".strip(),
                Call(Kind.MELD, suits=(suit,)),
                look=suit,
            )
            for suit in deal.rules.suits
            if suit not in announced
        ]
        rows.append(Row("Meldunek", buttons))
    return [row for row in rows if row.buttons]


def jump(deal: Deal, refused: RefusedBid | None) -> Jump | None:
    if not deal.rules.classic or deal.begun:
        return None
    player = deal.turn if deal.phase is Phase.BIDDING else deal.bidder
    held = _held(deal, player, refused)
    free = tuple(suit for suit in deal.rules.suits if deal.holder(suit) is None and suit not in held)
    least, most = _next_bid(deal), bidding.limit((*held, *free), deal.rules)
    found = Jump(
        Call(Kind.BID, player), least, most, bidding.limit(held, deal.rules), list(map(suit_view, free))
    )
    return found if least <= most else None


def _next_bid(deal: Deal) -> int:
    return deal.bid + bidding.STEP if deal.bidder else bidding.OPENING


def _held(deal: Deal, player: str | None, refused: RefusedBid | None) -> tuple[Suit, ...]:
    shown = (meld.suit for meld in deal.shown if meld.player == player)
    return tuple(dict.fromkeys((*shown, *(refused.bid.shown if refused else ()))))


def _covering(deal: Deal, player: str | None, amount: int, refused: RefusedBid | None) -> Row:
    """After a refusal a suit that is not enough is offered too, since in the classic game melds add up."""
    held, piecemeal = _held(deal, player, refused), bool(refused and deal.rules.classic)
    free = (suit for suit in deal.rules.suits if deal.holder(suit) is None and suit not in held)
    buttons = [
        calling(
            f"{SIGNS[suit]} {NAMES[suit]}".strip(),
            Call(Kind.BID, player, amount, (suit,)),
            look=f"{suit} raise",
        )
        for suit in free
        if piecemeal or amount <= bidding.limit((*held, suit), deal.rules)
    ]
    return Row(f"{amount} z meldunkiem", buttons)


def card_points(state: State, deal: Deal, points: Mapping[str, int]) -> list[Number]:
    """In the order of the sheet's columns."""
    players = (player for player in state.players if player in deal.seats)
    return [Number(player, Call(Kind.POINTS, player), str(points.get(player, ""))) for player in players]


def musik(deal: Deal, held: Musik, question: int | None = None) -> list[Row]:
    if not deal.dealer_scores_musik:
        return []

    def button(label: str, found: Musik) -> Button:
        call = Call(Kind.MUSIK, number=found.aces, suits=(found.meld,) if found.meld else (), no_meld=True)
        return calling(label, call, question, chosen=found == held)

    # Three cards hold a meld and one ace at most.
    aces = [button(str(count), Musik(count, held.meld if count < 2 else None)) for count in _ACES]
    suits = [button(NAMES[suit], Musik(min(held.aces, 1), suit)) for suit in deal.rules.suits]
    return [Row("Asy w musiku", aces), Row("Meldunek w musiku", [button("brak", Musik(held.aces)), *suits])]


def correction(deal: Deal, move: CorrectDeal, question: int) -> Menu:
    def option(label: str, call: Call, chosen: bool) -> Button:
        return calling(label, call, question, chosen)

    def holders(suit: Suit) -> Row:
        unheld = all(meld.suit != suit for meld in move.melds)
        players = (
            option(name, Call(Kind.MELD, name, suits=(suit,)), Meld(name, suit) in move.melds)
            for name in deal.seats
        )
        return Row(
            f"Meldunek {NAMES[suit]}", [option("nikt", Call(Kind.WITHDRAW, suits=(suit,)), unheld), *players]
        )

    bomb = [option("tak", Call(Kind.BOMB), move.bomb), option("nie", Call(Kind.NO_BOMB), not move.bomb)]
    return [
        Row("Gra", [option(name, Call(Kind.BID, name), name == move.bidder) for name in deal.seats]),
        *map(holders, deal.rules.suits),
        *([Row("Bomba", bomb)] if deal.rules.classic else []),
        *musik(deal, move.musik, question),
    ]
