"""The registry: all that the rest of the referee knows of each game."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from referee.app.dealer import UNREAD_CARDS, Dealer
from referee.games.game import Game
from referee.games.record import Record
from referee.games.tysiac import moves as tysiac
from referee.games.tysiac.rules import TYSIAC
from referee.games.word import moves as word
from referee.games.word.deck import ROUNDS, SHORT_ROUNDS
from referee.games.word.rules import WORD_GAME
from referee.host.host import AnyHost, Host, Script
from referee.host.lobby_plan import Plan
from referee.host.tysiac.script import TYSIAC_SCRIPT
from referee.host.word.notes import Notes, WordRecord, has_real_cards
from referee.host.word.script import WORD_SCRIPT
from referee.listening.listener import Listener
from referee.listening.tysiac import TysiacListener
from referee.listening.word import WordListener
from referee.page.controls import Menu, View
from referee.page.tysiac import menus as tysiac_menus
from referee.page.tysiac.view import tysiac_view
from referee.page.word import menus as word_menus
from referee.page.word.view import word_view
from referee.polish.validator import Validator

AnyRecord = Record[Any, Any]


@dataclass(frozen=True)
class Box:
    """What the table has brought for the evening."""

    dealer: Dealer = field(default_factory=Dealer)
    listed_words: tuple[str, ...] = ()
    remembered_words: Callable[[], tuple[str, ...]] = tuple
    tells_voices: bool = False


@dataclass(frozen=True)
class Entry:
    game: Game[Any, Any]
    title: str
    script: Script
    listener: type[Listener]
    view: Callable[[AnyHost], View]
    lobby_menu: Callable[[Plan], Menu]
    setup: Callable[[Plan, Box], object]
    notes: Callable[[AnyRecord, Box], object]
    replan: Callable[[AnyRecord, Plan], Plan]
    """The plan with the players and the choices that a game was left with."""
    rematch_seats: Callable[[tuple[str, ...]], tuple[str, ...]] = tuple

    def host(self, record: AnyRecord, box: Box) -> AnyHost:
        return Host(self.script, record, self.notes(record, box))


def _word_setup(plan: Plan, box: Box) -> word.Setup:
    rounds = UNREAD_CARDS if plan.real_cards else box.dealer.deal(plan.number)
    length = SHORT_ROUNDS if plan.short else ROUNDS
    return word.Setup(plan.players, rounds[:length], plan.word_rules, box.listed_words, plan.number)


def _word_notes(record: WordRecord, box: Box) -> Notes:
    Validator().load()
    words = (*record.setup.listed_words, *box.listed_words, *box.remembered_words())
    return Notes(box.dealer.redeal, box.dealer.another_letter, tuple(dict.fromkeys(words)), box.tells_voices)


def _word_plan(record: WordRecord, plan: Plan) -> Plan:
    return replace(
        plan,
        players=record.state.table,
        word_rules=record.state.house_rules,
        number=record.setup.number,
        real_cards=has_real_cards(record),
        short=len(record.setup.rounds) < ROUNDS,
    )


def _tysiac_plan(record: AnyRecord, plan: Plan) -> Plan:
    state = record.state
    return replace(plan, players=state.players, tysiac_rules=state.deal.rules, edition_chosen=True)


_WORD_GAME = Entry(
    WORD_GAME,
    "Gra w słowa",
    WORD_SCRIPT,
    WordListener,
    word_view,
    word_menus.planning,
    _word_setup,
    _word_notes,
    _word_plan,
)
_TYSIAC = Entry(
    TYSIAC,
    "Tysiąc",
    TYSIAC_SCRIPT,
    TysiacListener,
    tysiac_view,
    lambda plan: tysiac_menus.house_rules(plan.tysiac_rules),
    lambda plan, box: tysiac.Setup(plan.players, plan.tysiac_rules),
    lambda record, box: None,
    _tysiac_plan,
    lambda players: (*players[1:], players[0]),  # The deal moves on from game to game too.
)

GAMES = {entry.game.name: entry for entry in (_WORD_GAME, _TYSIAC)}
RULES = {name: entry.game for name, entry in GAMES.items()}
