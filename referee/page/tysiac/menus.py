"""Tysiąc's house rules, table business and corrections, as controls."""

from collections.abc import Mapping

from referee.events.tysiac import Suit
from referee.games.tysiac.deal import Deal
from referee.games.tysiac.moves import BARRELS, HouseRules, Meld, Musik
from referee.host.tysiac.asides import Correction
from referee.page.common import ANY_GAME, ENDING
from referee.page.controls import Button, Field, Row, choice, switch
from referee.page.tysiac.suits import NAMES

_ACES = range(4)


def house_rules(rules: HouseRules) -> list[Row]:
    calling = switch("Podajemy każdą kartę", rules.call_cards, "podawanie kart")
    if not rules.classic:
        return [calling]
    return [
        calling,
        switch("Przymus atutowy", rules.must_trump, "przymus atutowy"),
        choice("Beczka", rules.barrel, {at: f"od {at}" for at in BARRELS}, lambda at: f"beczka od {at}"),
        switch("Kolejne bomby", rules.later_bombs, "kolejne bomby"),
        switch("Cztery dziewiątki", rules.four_nines, "cztery dziewiątki"),
    ]


def table(deal: Deal) -> list[Row | Field]:
    struck = tuple(Button(NAMES[meld.suit], _without(meld.suit)) for meld in deal.melds)
    nines = deal.rules.classic and deal.rules.four_nines and not deal.begun
    return [
        *([Row("Skreśl meldunek", struck)] if struck else []),
        *([Row("Nowe rozdanie", (Button("Cztery dziewiątki", "cztery dziewiątki"),))] if nines else []),
        *musik(deal, deal.musik),
        *house_rules(deal.rules),
        ANY_GAME,
        ENDING,
    ]


def card_points(deal: Deal, points: Mapping[str, int]) -> list[Field]:
    return [Field(player, f"{player}: mam ", str(points.get(player, ""))) for player in deal.seats]


def musik(deal: Deal, held: Musik) -> list[Row]:
    if not deal.dealer_scores_musik:
        return []

    def button(label: str, found: Musik) -> Button:
        meld = f", meldunek {NAMES[found.meld]}" if found.meld else ", bez meldunku"
        return Button(label, f"w musiku {found.aces} asy{meld}", found == held)

    # Three cards hold a meld and one ace at most.
    aces = (button(str(count), Musik(count, held.meld if count < 2 else None)) for count in _ACES)
    melds = (button(NAMES[suit], Musik(min(held.aces, 1), suit)) for suit in deal.rules.suits)
    return [
        Row("Asy w musiku", tuple(aces)),
        Row("Meldunek w musiku", (button("brak", Musik(held.aces)), *melds)),
    ]


def correction(draft: Correction) -> list[Row | Field]:
    deal, move = draft.deal, draft.move

    def holders(suit: Suit) -> Row:
        nobody = Button("nikt", _without(suit), all(meld.suit != suit for meld in move.melds))
        players = (
            Button(player, f"{player}: melduję {NAMES[suit]}", Meld(player, suit) in move.melds)
            for player in deal.seats
        )
        return Row(f"Meldunek {NAMES[suit]}", (nobody, *players))

    bidders = tuple(Button(name, f"{name}: gram", name == move.bidder) for name in deal.seats)
    bomb = Row("Bomba", (Button("tak", "bomba", move.bomb), Button("nie", "bez bomby", not move.bomb)))
    return [
        Row("Gra", bidders),
        *map(holders, deal.rules.suits),
        *([bomb] if deal.rules.classic else []),
        *musik(deal, move.musik),
    ]


def _without(suit: Suit) -> str:
    return f"bez meldunku {NAMES[suit]}"
