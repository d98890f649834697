"""All that the page shows of a game of Tysiąc."""

from referee.events.common import Event
from referee.games.tysiac.deal import Phase
from referee.games.tysiac.sheet import OUTCOMES
from referee.games.tysiac.state import GOAL, Row
from referee.host.tysiac.asides import Correction, Dispute
from referee.host.tysiac.host import TysiacHost
from referee.page.common import game_view, question_view
from referee.page.controls import Button, Field, View, command
from referee.page.tysiac import menus
from referee.page.tysiac.suits import NAMES, card_view, pack_view, suit_view
from referee.polish.text import capital


class TysiacView:
    def __init__(self, host: TysiacHost) -> None:
        self._host = host

    def note(self, event: Event) -> None:
        """The host holds everything that is shown."""

    def build(self) -> View:
        host, state, deal = self._host, self._host.state, self._host.state.deal
        return game_view(host) | {
            "screen": "tysiac",
            "phase": deal.phase,
            "deal": len(state.sheet) + (not state.over),
            "turn": deal.turn,
            "bidder": deal.bidder,
            "bid": deal.bid,
            "trump": suit_view(deal.trump) if deal.trump else None,
            "players": [self._player(player) for player in state.players],
            "question": question_view(host.asking.question) if host.asking else None,
            "offers": [self._offer(line) for line in host.offers()],
            "fields": self._fields(),
            "musik": menus.musik(deal, deal.musik),
            "trick": self._trick(),
            "correction": self._correction(),
            "dispute": Button("Kto bierze lewę?", command("kto bierze")),
            "goal": GOAL,
            "barrel": deal.rules.barrel if deal.rules.classic else None,
            "sheet": [_row(row) for row in state.sheet],
            "csv": host.sheet_csv(),
            "menu": menus.table(deal),
        }

    def _player(self, player: str) -> View:
        state, deal = self._host.state, self._host.state.deal
        bidding = deal.phase is Phase.BIDDING
        notes = {
            "rozdaje": player == deal.dealer,
            "pas": bidding and player in deal.passed,
            "gra": not bidding and player == deal.bidder,
            "beczka": player in state.on_barrel,
        }
        melds = () if state.over else deal.shown if bidding else deal.melds
        return {
            "name": player,
            "total": state.totals[player],
            "turn": player == deal.turn and not state.over,
            "out": not state.over and (notes["pas"] or player not in deal.seats),
            "notes": [note for note, applies in notes.items() if applies and not state.over],
            "melds": [suit_view(meld.suit) for meld in melds if meld.player == player],
        }

    def _offer(self, line: str) -> View:
        suits = self._host.state.deal.rules.suits
        suit = next((suit for suit in suits if NAMES[suit] in line.split()), None)
        return {"button": Button(capital(line), line), "suit": suit_view(suit) if suit else None}

    def _fields(self) -> list[Field]:
        deal = self._host.state.deal
        if deal.phase is Phase.COUNTING:
            return menus.card_points(deal, deal.points)
        # The classic game lets a bid jump, and be raised after the musik.
        return [Field("Inna stawka", "daję ", "")] if deal.rules.classic and not deal.begun else []

    def _trick(self) -> View | None:
        """While cards are being named: those on the table, and the pack to pick the next from."""
        aside, deal = self._host.aside, self._host.state.deal
        if isinstance(aside, Dispute):
            cards = gone = aside.cards
        elif deal.rules.call_cards and deal.phase is Phase.PLAYING and not self._host.asking:
            cards, gone = deal.tricks[-1].cards, deal.cards
        else:
            return None
        return {"cards": [card_view(card) for card in cards], "pack": pack_view(deal.rules.suits, gone)}

    def _correction(self) -> View | None:
        draft, asking = self._host.aside, self._host.asking
        if not (isinstance(draft, Correction) and asking and asking.question.about == "correction"):
            return None
        return {
            "deal": draft.move.deal,
            "fields": [
                Field("Stawka", "gram za ", str(draft.move.bid)),
                *menus.card_points(draft.deal, draft.move.points),
            ],
            "menu": menus.correction(draft),
        }


def _row(row: Row) -> View:
    return {
        "number": row.number,
        "bidder": row.deal.bidder,
        "bid": row.deal.bid,
        "outcome": row.outcome,
        "told": OUTCOMES[row.outcome],
        "gains": list(row.gains.values()),
        "totals": list(row.totals.values()),
        "correct": Button(f"Popraw rozdanie {row.number}", command(f"popraw rozdanie {row.number}")),
    }
