"""Two conversations that interrupt the game: settling a trick, and correcting a finished deal."""

from dataclasses import replace

from referee.errors import RefereeError
from referee.events.common import About, Notice, Refused
from referee.events.tysiac import Card, Suit, TrickJudged
from referee.games.tysiac.cards import PACK_POINTS, strongest, why_strongest
from referee.games.tysiac.deal import Deal
from referee.games.tysiac.moves import CorrectDeal, Meld, Move
from referee.games.tysiac.rules import as_played, check_points
from referee.games.tysiac.state import State
from referee.games.tysiac.tricks import check_card
from referee.host.grammar import Grammar
from referee.host.host import Host
from referee.host.inputs import CANCEL, Intent, Reply
from referee.host.questions import Prompt, Topic
from referee.host.tysiac.calls import Call, Calls, Kind
from referee.host.tysiac.intents import SaveCorrection
from referee.host.tysiac.meaning import denied
from referee.polish.cards import card_name, meld_name

TysiacHost = Host[State, Move, None]

_UNCHANGED = Notice("Niczego nie zmieniam.")
_READY: Grammar[Intent] = Grammar({SaveCorrection: ("(gotowe|to wszystko|zapisz)",)})


class Dispute(Topic, frozen=True):
    trump: Suit | None
    cards: tuple[Card, ...] = ()
    players: tuple[str | None, ...] = ()

    def adding(self, calls: Calls, deal: Deal) -> "Dispute":
        cards, players, trump = list(self.cards), list(self.players), self.trump
        for call in calls:
            if call.kind is Kind.TRUMP:
                trump = call.suits[0] if call.suits else None
            for card in call.cards:
                if card in cards:
                    raise RefereeError("Ta karta już jest w tej lewie.")
                cards.append(card)
                players.append(call.player if len(call.cards) == 1 else None)
        if trump:
            deal.require_suit(trump)
        return Dispute(trump, tuple(cards), tuple(players))

    def ask(self, host: TysiacHost) -> TysiacHost:
        """Or gives the verdict, once the trick is whole."""
        cards, size = self.cards, len(host.state.deal.seats)
        for card in cards:
            check_card(host.state.deal, card)
        if len(cards) > size:
            raise RefereeError(f"W lewie są tylko {'dwie' if size == 2 else 'trzy'} karty.")
        if len(cards) == size:
            at = cards.index(strongest(cards, self.trump))
            # One player may have named all the cards, and then the names are not the cards' owners.
            player = self.players[at] if len(set(self.players)) == size else None
            return host.announcing(
                TrickJudged(cards[at], at + 1, why_strongest(cards, self.trump), self.trump, player)
            )
        message = "Podajcie karty po kolei. Jaka była pierwsza?"
        if cards:
            message = f"{card_name(cards[-1].suit, cards[-1].value).capitalize()}. Następna?"
        prompt = Prompt(About.TRICK, message, {"anuluj": CANCEL}, reminders=1, gives_up=True)
        return host.asking(self, prompt, revised=True)

    def take(self, host: TysiacHost, reply: Reply) -> TysiacHost:
        return host.telling(_UNCHANGED)


class Correction(Topic, frozen=True):
    """A draft, which changes nothing until the table says that it is ready."""

    move: CorrectDeal

    def deal_in(self, state: State) -> Deal:
        return state.finished[self.move.deal - 1]

    def adding(self, calls: Calls, state: State) -> "Correction":
        move, deal = self.move, self.deal_in(state)
        for call in calls:
            move = _with(deal, move, call)
        check_points(deal, move.points)
        return Correction(move)

    def ask(self, host: TysiacHost) -> TysiacHost:
        move = self.move
        facts = [f"Gra {move.bidder} za {move.bid}{', bomba' if move.bomb else ''}."]
        if move.points and not move.bomb:
            facts.append(f"Karty: {', '.join(f'{name} {points}' for name, points in move.points.items())}.")
            facts += [f"{meld.player} ma {meld_name(meld.suit)}." for meld in move.melds]
        if move.musik.points:
            facts.append(f"Musik: {move.musik.points}.")
        message = (
            f"Rozdanie numer {move.deal}. {' '.join(facts)} Co zmienić? Na koniec powiedzcie „gotowe”."
            if move == as_played(host.state, move.deal)
            else f"{' '.join(facts)} Coś jeszcze, czy gotowe?"
        )
        options = {"gotowe": SaveCorrection(), "anuluj": CANCEL}
        return host.asking(self, Prompt(About.CORRECTION, message, options, _READY), revised=True)

    def take(self, host: TysiacHost, reply: Reply) -> TysiacHost:
        return host.telling(_UNCHANGED)

    def save(self, host: TysiacHost) -> TysiacHost:
        unchanged = self.move == as_played(host.state, self.move.deal)
        return host.announcing(_UNCHANGED) if unchanged else host.playing(self.move)


def open_dispute(host: TysiacHost, calls: Calls | None) -> TysiacHost:
    require_no_draft(host)
    if calls is None or not names_cards(calls):
        host, calls = host.telling(Notice("Nie zrozumiałem tych kart.")), ()
    return Dispute(host.state.deal.trump).adding(calls, host.state.deal).ask(host)


def open_correction(host: TysiacHost, number: int | None, calls: Calls | None) -> TysiacHost:
    """Changes that come with the command are saved at once. Those that need more are kept in a draft."""
    draft = Correction(as_played(host.state, len(host.state.sheet) if number is None else number))
    try:
        if calls is None:
            raise RefereeError("Nie zrozumiałem tej poprawki.")
        if calls:
            draft = draft.adding(calls, host.state)
            return draft.save(host)
    except RefereeError as error:
        host = host.telling(Refused(str(error)))
    return draft.ask(replace(host, questions=()))


def names_cards(calls: Calls) -> bool:
    return all(call.kind in (Kind.CARDS, Kind.TRUMP) for call in calls)


def require_no_draft(host: TysiacHost) -> None:
    if host.topic(Correction):
        raise RefereeError("Najpierw skończmy poprawkę. Powiedzcie „gotowe” albo „anuluj”.")


def _with(deal: Deal, move: CorrectDeal, call: Call) -> CorrectDeal:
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
        player = deal.seats[0]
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
