"""The play: melds, and the cards of a table that calls every one."""

from dataclasses import replace

from referee.events.common import Event
from referee.events.tysiac import (
    MELD_POINTS,
    Card,
    CardPlayed,
    Duty,
    MeldAnnounced,
    MeldWithdrawn,
    RevokeRevealed,
    Suit,
    TrickTaken,
)
from referee.games.game import IllegalMoveError
from referee.games.tysiac.bidding import Played, require_own
from referee.games.tysiac.cards import PACK_POINTS, VALUES, broken_duty, meld_cards
from referee.games.tysiac.deal import Deal, Phase
from referee.games.tysiac.moves import Meld, PlayCard

_DUTIES = {Duty.FOLLOW: "dołożyć do koloru", Duty.BEAT: "przebić", Duty.TRUMP: "dać atut"}


def announce(deal: Deal, meld: Meld) -> Played:
    deal.require_bidding_over()
    deal.require_seated(meld.player)
    if any(earlier.suit == meld.suit for earlier in deal.melds):
        raise IllegalMoveError(f"Ten meldunek był już w tym rozdaniu: ma go {deal.holder(meld.suit)}.")
    if meld.player in deal.trickless:
        raise IllegalMoveError(never_led(meld.player))
    require_own(deal, meld)
    deal.require_clear_of_musik(meld)
    late, melds, led = deal.counting, (*deal.melds, meld), dict(deal.meld_tricks)
    if deal.rules.call_cards and not deal.counting:
        index = _trick_of(deal, meld)
        late, led = index < len(deal.tricks) - 1, led | {index: meld.suit}
        order = [led[trick] for trick in sorted(led)]
        melds = tuple(sorted(melds, key=lambda made: order.index(made.suit)))
    after = replace(deal, melds=melds, meld_tricks=led)
    _require_same_takers(deal, after)
    return after, [MeldAnnounced(meld.player, meld.suit, MELD_POINTS[meld.suit], late)]


def never_led(player: str) -> str:
    return f"{player} nie ma żadnej lewy, a melduje się tylko przy wyjściu, więc meldunek się nie liczy."


def withdraw(deal: Deal, suit: Suit) -> Played:
    holder = deal.holder(suit)
    if holder is None:
        raise IllegalMoveError("W tym rozdaniu nie było takiego meldunku.")
    after = replace(
        deal,
        shown=tuple(meld for meld in deal.shown if meld.suit != suit),
        melds=tuple(meld for meld in deal.melds if meld.suit != suit),
        meld_tricks={index: led for index, led in deal.meld_tricks.items() if led != suit},
    )
    _require_same_takers(deal, after)
    return after, [MeldWithdrawn(holder, suit)]


def check_card(deal: Deal, card: Card) -> None:
    if card.suit not in deal.rules.suits or card.value not in VALUES:
        raise IllegalMoveError("W talii nie ma takiej karty.")


def play_card(deal: Deal, move: PlayCard) -> Played:
    """After the last card, the deal has everyone's points."""
    _require_playable(deal, move.player, move.card)
    events: list[Event] = [CardPlayed(move.player, move.card), *_revokes(deal, move.player, move.card)]
    deal = replace(deal, cards=(*deal.cards, move.card))
    *taken, current = deal.tricks
    if current.cards:
        return deal, events
    events.append(TrickTaken(taken[-1].taker, taken[-1].points))
    if len(taken) < deal.trick_count:
        return deal, events
    points = {player: sum(t.points for t in taken if t.taker == player) for player in deal.seats}
    points[taken[-1].taker] += PACK_POINTS - sum(points.values())  # The cards set aside, if any.
    return replace(deal, points=points, counting=True), events


def _require_playable(deal: Deal, player: str, card: Card) -> None:
    if not deal.rules.call_cards:
        raise IllegalMoveError("Nie śledzę kart. Włącza to polecenie „Sędzio, włącz podawanie kart”.")
    deal.require_bidding_over()
    deal.require_seated(player)
    check_card(deal, card)
    if deal.phase is Phase.COUNTING:
        raise IllegalMoveError("Liczymy już punkty.")
    if player != deal.turn:
        raise IllegalMoveError(f"Teraz kładzie kartę {deal.turn}, a nie {player}.")
    if card in deal.cards:
        raise IllegalMoveError(f"Ta karta już padła, w lewie numer {_played(deal, card)[0] + 1}.")
    for other in deal.seats:
        if other != player and card in _known_cards(deal, other):
            raise IllegalMoveError(f"Tę kartę ma w meldunku {other}. Albo karta, albo meldunek to pomyłka.")
    trick, melded = deal.tricks[-1], deal.meld_tricks.get(len(deal.tricks) - 1)
    if melded and not trick.cards and card not in meld_cards(melded):
        raise IllegalMoveError("Kto melduje, wychodzi jedną z dwóch kart meldunku.")
    if duty := broken_duty(card, _known_cards(deal, player) - {card}, trick.cards, trick.trump, deal.rules):
        raise IllegalMoveError(f"{player} ma jeszcze kartę z meldunku, więc musi {_DUTIES[duty]}.")


def _known_cards(deal: Deal, player: str) -> set[Card]:
    # A classic bidder may have handed over a card of a meld that was only shown.
    shown = () if deal.rules.classic and player == deal.bidder else deal.shown
    melds = (meld for meld in (*deal.melds, *shown) if meld.player == player)
    return {card for meld in melds for card in meld_cards(meld.suit)} - set(deal.cards)


def _played(deal: Deal, card: Card) -> tuple[int, str]:
    """In which trick, and by whom."""
    index, position = divmod(deal.cards.index(card), len(deal.seats))
    return index, deal.tricks[index].players[position]


def _revokes(deal: Deal, player: str, card: Card) -> list[RevokeRevealed]:
    """The first earlier trick at which holding this card made the player's own play wrong."""
    for number, trick in enumerate(deal.tricks[:-1], 1):
        at = trick.players.index(player)
        if duty := broken_duty(trick.cards[at], [card], trick.cards[:at], trick.trump, deal.rules):
            return [RevokeRevealed(player, card, number, duty)]
    return []


def _trick_of(deal: Deal, meld: Meld) -> int:
    """The trick that the meld is led to, or was."""
    gone = sorted(_played(deal, card) for card in meld_cards(meld.suit) if card in deal.cards)
    index = gone[0][0] if gone else len(deal.tricks) - 1
    trick = deal.tricks[index]
    if gone and (trick.cards[0] not in meld_cards(meld.suit) or any(by != meld.player for _, by in gone)):
        at = next((at for at, by in gone if by != meld.player), index)
        raise IllegalMoveError(f"Tego meldunku nie może być: jego karta padła już w lewie numer {at + 1}.")
    if trick.players[0] != meld.player or (trick.cards and not gone):
        raise IllegalMoveError("Melduje się tylko przy wyjściu, jedną z dwóch kart meldunku.")
    if index == deal.trick_count - 1:
        raise IllegalMoveError("Tego meldunku nie może być: w ręce została jedna karta.")
    revokes = [found for card in meld_cards(meld.suit) for found in _revokes(deal, meld.player, card)]
    if revokes and not gone:
        raise IllegalMoveError(
            f"Tego meldunku nie może być: z jego kartą w ręce trzeba było {_DUTIES[revokes[0].duty]} "
            f"w lewie numer {revokes[0].trick}."
        )
    if index in deal.meld_tricks:
        raise IllegalMoveError("Przy jednym wyjściu można zameldować tylko raz.")
    return index


def _require_same_takers(deal: Deal, after: Deal) -> None:
    if deal.cards and [t.players for t in deal.tricks] != [t.players for t in after.tricks]:
        raise IllegalMoveError(
            "Z innym atutem rozegrane lewy wziąłby ktoś inny. Cofnijcie karty do tamtego wyjścia."
        )
