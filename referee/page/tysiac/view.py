"""All that the page shows of a game of Tysiąc."""

from referee.events.tysiac import Card, Outcome
from referee.games.tysiac import state as sheets
from referee.games.tysiac.cards import VALUES
from referee.games.tysiac.deal import Phase
from referee.games.tysiac.sheet import OUTCOMES, sheet_csv
from referee.games.tysiac.state import GOAL, State
from referee.host.inputs import CANCEL
from referee.host.tysiac.asides import Correction, Dispute, TysiacHost
from referee.host.tysiac.calls import Call, Kind
from referee.host.tysiac.commands import is_over
from referee.host.tysiac.flow import RefusedBid
from referee.host.tysiac.intents import OpenCorrection, OpenDispute
from referee.page.common import Podium, QuestionView, Tools, podium, question_view, tools
from referee.page.controls import Button, Menu, Row, View
from referee.page.tysiac import menus
from referee.page.tysiac.menus import Jump, Number
from referee.page.tysiac.suits import CardView, SuitView, card_view, suit_view


class Player(View):
    name: str
    total: int
    turn: bool
    out: bool
    notes: list[str]
    melds: list[SuitView]


class Trick(View):
    """While cards are being named: those on the table, and the pack to pick the next from."""

    cards: list[CardView]
    pack: list[CardView]


class Draft(View):
    deal: int
    numbers: list[Number]
    menu: Menu


class SheetRow(View):
    number: int
    bidder: str
    bid: int
    outcome: Outcome
    told: str
    gains: list[int]
    totals: list[int]
    correct: Button


class TysiacView(View, tag="tysiac", tag_field="screen"):
    tools: Tools
    podium: Podium | None
    question: QuestionView | None
    phase: Phase
    deal: int
    turn: str | None
    bidder: str
    bid: int
    trump: SuitView | None
    players: list[Player]
    calls: list[Button]
    melds: list[Row]
    numbers: list[Number]
    jump: Jump | None
    musik: Menu
    trick: Trick | None
    correction: Draft | None
    dispute: Button
    goal: int
    barrel: int | None
    sheet: list[SheetRow]
    csv: bytes
    menu: Menu


def tysiac_view(host: TysiacHost) -> TysiacView:
    state, deal, refused = host.state, host.state.deal, host.topic(RefusedBid)
    asked = host.question if host.question and host.question.prompt.message else None
    playing = not (state.over or host.paused or host.topic(Dispute) or host.topic(Correction))
    return TysiacView(
        tools=tools(host),
        podium=podium(host) if is_over(host) else None,
        question=question_view(asked) if asked else None,
        phase=deal.phase,
        deal=len(state.sheet) + (not state.over),
        turn=deal.turn,
        bidder=deal.bidder,
        bid=deal.bid,
        trump=suit_view(deal.trump) if deal.trump else None,
        players=[_player(state, player) for player in state.players],
        calls=[*menus.calls(deal, refused), *_way_out(host)] if playing else [],
        melds=menus.melds(deal, refused) if playing else [],
        numbers=menus.card_points(state, deal, deal.points) if deal.phase is Phase.COUNTING else [],
        jump=menus.jump(deal, refused) if playing else None,
        musik=menus.musik(deal, deal.musik),
        trick=_trick(host),
        correction=_draft(host),
        dispute=Button("Kto bierze lewę?", OpenDispute()),
        goal=GOAL,
        barrel=deal.rules.barrel if deal.rules.classic else None,
        sheet=[_row(row) for row in state.sheet],
        csv=sheet_csv(state),
        menu=menus.table(deal),
    )


def _player(state: State, player: str) -> Player:
    deal, bidding = state.deal, state.deal.phase is Phase.BIDDING
    notes = {
        "rozdaje": player == deal.dealer,
        "pas": bidding and player in deal.passed,
        "gra": not bidding and player == deal.bidder,
        "beczka": player in state.on_barrel,
    }
    melds = () if state.over else deal.shown if bidding else deal.melds
    return Player(
        name=player,
        total=state.totals[player],
        turn=player == deal.turn and not state.over,
        out=not state.over and (notes["pas"] or player not in deal.seats),
        notes=[note for note, applies in notes.items() if applies and not state.over],
        melds=[suit_view(meld.suit) for meld in melds if meld.player == player],
    )


def _way_out(host: TysiacHost) -> list[Button]:
    asked = host.question
    wants_meld = asked and isinstance(asked.topic, RefusedBid) and asked.topic.uncovered
    return [Button("Anuluj", CANCEL, asked.number)] if asked and wants_meld else []


def _trick(host: TysiacHost) -> Trick | None:
    asked, deal = host.question, host.state.deal
    if asked and isinstance(asked.topic, Dispute):
        cards, gone, question = asked.topic.cards, asked.topic.cards, asked.number
    elif deal.rules.call_cards and deal.phase is Phase.PLAYING and not (asked and asked.prompt.message):
        cards, gone, question = deal.tricks[-1].cards, deal.cards, None
    else:
        return None
    pack = (Card(suit, value) for suit in deal.rules.suits for value in VALUES)
    return Trick(list(map(card_view, cards)), [card_view(card, question, card in gone) for card in pack])


def _draft(host: TysiacHost) -> Draft | None:
    if not (host.question and isinstance(draft := host.question.topic, Correction)):
        return None
    deal, move = draft.deal_in(host.state), draft.move
    numbers = [
        Number("Stawka", Call(Kind.BID), str(move.bid)),
        *menus.card_points(host.state, deal, move.points),
    ]
    return Draft(move.deal, numbers, menus.correction(deal, move, host.question.number))


def _row(row: sheets.Row) -> SheetRow:
    return SheetRow(
        number=row.number,
        bidder=row.deal.bidder,
        bid=row.deal.bid,
        outcome=row.outcome,
        told=OUTCOMES[row.outcome],
        gains=list(row.gains.values()),
        totals=list(row.totals.values()),
        correct=Button(f"Popraw rozdanie {row.number}", OpenCorrection(row.number)),
    )
