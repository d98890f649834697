"""Plays a new or a saved game at an open table, and any rematches after it."""

from typing import Any

from referee.cli.dealer import UNREAD_CARDS, Dealer
from referee.cli.output import tell
from referee.games.record import Record
from referee.games.word.moves import Setup
from referee.games.word.rules import WORD_GAME
from referee.host.lobby import Plan
from referee.host.session import Session
from referee.host.word.host import WordHost
from referee.host.word.own_words import OwnWords
from referee.storage import journal, wordlists

GAMES: journal.Games = {WORD_GAME.name: WORD_GAME}


class StoredWords(OwnWords):
    """The words of a players' list, with those accepted by vote in any game."""

    def __init__(self, listed: tuple[str, ...] = ()) -> None:
        super().__init__((*listed, *wordlists.remembered_words()))

    def remember(self, word: str) -> None:
        super().remember(word)
        wordlists.remember_word(word)

    def forget(self, word: str) -> None:
        super().forget(word)
        wordlists.forget_word(word)


class Games:
    def __init__(self, dealer: Dealer, own_words: StoredWords) -> None:
        self._dealer = dealer
        self._own_words = own_words

    def start(self, session: Session, plan: Plan) -> None:
        rounds = UNREAD_CARDS if plan.real_cards else self._dealer.deal(plan.number)
        with journal.new_game(WORD_GAME, Setup(plan.players, rounds, plan.house_rules)) as record:
            rematch = self._play(session, record, plan, resumed=False)
        if rematch:
            self.start(session, rematch)

    def resume(self, session: Session, saved: journal.SavedGame) -> None:
        with journal.carry_on(saved) as record:
            if saved.torn:
                tell("Ostatni ruch nie zdążył się zapisać, więc wracam do stanu sprzed niego.")
            rematch = self._play(
                session, record, Plan(real_cards=not record.states[0].theme.text), resumed=True
            )
        if rematch:
            self.start(session, rematch)

    def _play(self, session: Session, record: Record[Any, Any], plan: Plan, resumed: bool) -> Plan | None:
        """Returns the plan of a rematch, if the table asks for one."""
        host = WordHost(record, session.stage, self._own_words, self._dealer.redeal, resumed)
        host.explain_first = plan.explain
        host.validator.load()
        try:
            session.run(host)
        finally:
            if not host.over:
                tell("Gra jest zapisana. Wrócicie do niej poleceniem „referee resume”.")
        state = host.state
        return Plan(state.players, state.house_rules, plan.number, plan.real_cards) if host.rematch else None
