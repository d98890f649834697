"""Two conversations that interrupt the game: settling a trick, and correcting a finished deal."""

from dataclasses import dataclass, replace

from referee.errors import RefereeError
from referee.events.common import Question
from referee.events.tysiac import Card, Suit, TrickJudged
from referee.games.tysiac.cards import PACK_POINTS, strongest, why_strongest
from referee.games.tysiac.deal import Deal
from referee.games.tysiac.moves import CorrectDeal, Meld
from referee.games.tysiac.rules import check_points
from referee.games.tysiac.tricks import check_card
from referee.host.tysiac.calls import Call, Calls, Kind
from referee.host.tysiac.meaning import denied
from referee.polish.cards import card_name, meld_name


@dataclass(frozen=True)
class Dispute:
    deal: Deal
    trump: Suit | None
    cards: tuple[Card, ...] = ()
    players: tuple[str | None, ...] = ()

    def adding(self, calls: Calls) -> "Dispute":
        cards, players, trump = list(self.cards), list(self.players), self.trump
        for call in calls:
            if call.kind is Kind.TRUMP:
                trump = call.suits[0] if call.suits else None
            for card in call.cards:
                check_card(self.deal, card)
                if card in cards:
                    raise RefereeError("Ta karta już jest w tej lewie.")
                cards.append(card)
                players.append(call.player if len(call.cards) == 1 else None)
        if trump:
            self.deal.require_suit(trump)
        if len(cards) > len(self.deal.seats):
            raise RefereeError(f"W lewie są tylko {'dwie' if len(self.deal.seats) == 2 else 'trzy'} karty.")
        return Dispute(self.deal, trump, tuple(cards), tuple(players))

    @property
    def verdict(self) -> TrickJudged | None:
        if len(self.cards) < len(self.deal.seats):
            return None
        at = self.cards.index(strongest(self.cards, self.trump))
        # One player may have named all the cards, and then the names are not the cards' owners.
        player = self.players[at] if len(set(self.players)) == len(self.players) else None
        return TrickJudged(self.cards[at], at + 1, why_strongest(self.cards, self.trump), self.trump, player)

    @property
    def question(self) -> Question:
        if not self.cards:
            return Question("trick", "Podajcie karty po kolei. Jaka była pierwsza?", ("anuluj",))
        last = card_name(self.cards[-1].suit, self.cards[-1].value)
        return Question("trick", f"{last.capitalize()}. Następna?", ("anuluj",))


@dataclass(frozen=True)
class Correction:
    """A draft, which changes nothing until the table says that it is ready."""

    deal: Deal
    move: CorrectDeal
    changed: bool = False

    def adding(self, calls: Calls) -> "Correction":
        move = self.move
        for call in calls:
            move = self._with(move, call)
        check_points(self.deal, move.points)
        return Correction(self.deal, move, changed=True)

    @property
    def question(self) -> Question:
        move = self.move
        facts = [f"Gra {move.bidder} za {move.bid}{', bomba' if move.bomb else ''}."]
        if move.points and not move.bomb:
            facts.append(f"Karty: {', '.join(f'{name} {points}' for name, points in move.points.items())}.")
            facts += [f"{meld.player} ma {meld_name(meld.suit)}." for meld in move.melds]
        if move.musik.points:
            facts.append(f"Musik: {move.musik.points}.")
        message = (
            f"{' '.join(facts)} Coś jeszcze, czy gotowe?"
            if self.changed
            else f"Rozdanie numer {move.deal}. {' '.join(facts)} Co zmienić? Na koniec powiedzcie „gotowe”."
        )
        return Question("correction", message, ("gotowe", "anuluj"))

    def _with(self, move: CorrectDeal, call: Call) -> CorrectDeal:
        if call.kind is Kind.MUSIK:
            return replace(move, musik=call.musik(move.musik))
        if call.kind is Kind.NOT_MELDED:
            struck = denied(call, move.melds)
            return replace(move, melds=tuple(meld for meld in move.melds if meld not in struck))
        if call.kind in (Kind.BOMB, Kind.NO_BOMB):
            return replace(move, bomb=call.kind is Kind.BOMB)
        if call.kind is Kind.BID:
            bid = move.bid if call.number is None else call.number
            return replace(move, bidder=call.player or move.bidder, bid=bid)
        kept = tuple(meld for meld in move.melds if meld.suit not in call.suits)
        if call.kind is Kind.WITHDRAW:
            return replace(move, melds=kept)
        counts = call.kind in (Kind.NUMBER, Kind.POINTS, Kind.REST)
        if not call.player or not (counts or (call.suits and not call.cards)):
            player = self.deal.seats[0]
            raise RefereeError(
                f"Poprawiam rozdanie numer {move.deal}. Powiedzcie na przykład „{player} ma 30” "
                f"albo „gra {player} za 120”, a na koniec „gotowe” albo „anuluj”."
            )
        move = replace(move, melds=(*kept, *(Meld(call.player, suit) for suit in call.suits)))
        if not counts:
            return move
        others = sum(points for player, points in move.points.items() if player != call.player)
        points = PACK_POINTS - others if call.number is None else call.number
        return replace(move, points={**move.points, call.player: points}, bomb=False)
