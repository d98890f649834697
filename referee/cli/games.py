"""Plays a new or a saved game at an open table, and any rematches after it."""

from contextlib import AbstractContextManager
from typing import Any

from referee.cli.dealer import UNREAD_CARDS, Dealer
from referee.cli.output import tell
from referee.games.record import Record
from referee.games.tysiac.moves import Setup as TysiacSetup
from referee.games.tysiac.rules import TYSIAC
from referee.games.word.moves import Setup
from referee.games.word.rules import WORD_GAME
from referee.host.host import Host
from referee.host.lobby import Plan
from referee.host.session import Session
from referee.host.tysiac.host import TysiacHost
from referee.host.word.host import WordHost
from referee.host.word.own_words import OwnWords
from referee.storage import journal, wordlists

GAMES: journal.Games = {WORD_GAME.name: WORD_GAME, TYSIAC.name: TYSIAC}


class StoredWords(OwnWords):
    """The words of a players' list, with those accepted by vote in any game."""

    def __init__(self, listed: tuple[str, ...] = ()) -> None:
        super().__init__((*listed, *wordlists.remembered_words(tell)))
        self.listed = listed

    def add_listed(self, listed: tuple[str, ...]) -> None:
        self.listed = tuple(dict.fromkeys((*listed, *self.listed)))
        self.words = tuple(dict.fromkeys((*listed, *self.words)))

    def remember(self, word: str) -> None:
        super().remember(word)
        wordlists.remember_word(word, tell)

    def forget(self, word: str) -> None:
        super().forget(word)
        wordlists.forget_word(word, tell)


class Games:
    def __init__(self, dealer: Dealer | None = None, own_words: StoredWords | None = None) -> None:
        """Only the word game needs a dealer and words."""
        self._dealer = dealer
        self._own_words = own_words

    def start(self, session: Session, plan: Plan | None) -> None:
        while plan:
            with self._new_game(plan) as record:
                plan = self._play(session, record, plan, resumed=False)

    def resume(self, session: Session, saved: journal.SavedGame) -> None:
        with journal.carry_on(saved) as record:
            if saved.torn:
                tell("Ostatni ruch nie zdążył się zapisać, więc wracam do stanu sprzed niego.")
            if isinstance(record.setup, Setup):
                self._own_words = self._own_words or StoredWords()
                self._own_words.add_listed(record.setup.listed_words)
            real_cards = record.game is WORD_GAME and not record.states[0].theme.text
            rematch = self._play(session, record, Plan(real_cards=real_cards), resumed=True)
        self.start(session, rematch)

    def _new_game(self, plan: Plan) -> AbstractContextManager[Record[Any, Any]]:
        if plan.tysiac:
            return journal.new_game(TYSIAC, TysiacSetup(plan.players, plan.tysiac))
        assert self._dealer
        rounds = UNREAD_CARDS if plan.real_cards else self._dealer.deal(plan.number)
        listed = self._own_words.listed if self._own_words else ()
        return journal.new_game(WORD_GAME, Setup(plan.players, rounds, plan.house_rules, listed))

    def _host(self, session: Session, record: Record[Any, Any], resumed: bool) -> Host[Any, Any]:
        if record.game is TYSIAC:
            return TysiacHost(record, session.stage, resumed)
        assert self._dealer
        host = WordHost(record, session.stage, self._own_words or StoredWords(), self._dealer.redeal, resumed)
        host.validator.load()
        return host

    def _play(self, session: Session, record: Record[Any, Any], plan: Plan, resumed: bool) -> Plan | None:
        """Returns the plan of a rematch, if the table asks for one."""
        host = self._host(session, record, resumed)
        host.explain_first = plan.explain
        try:
            session.run(host)
        finally:
            if not host.state.over:
                tell("Gra jest zapisana. Wrócicie do niej poleceniem „referee resume”.")
        state = host.state
        if not host.rematch:
            return None
        if record.game is TYSIAC:
            # The deal moves on from game to game too.
            return Plan((*state.players[1:], state.players[0]), tysiac=state.deal.rules)
        return Plan(state.players, state.house_rules, plan.number, plan.real_cards)
