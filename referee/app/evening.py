"""An evening at one table: the lobby, new and saved games, and the ways from each to the next."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import replace
from datetime import datetime
from functools import cache, partial
from typing import Union

import msgspec

from referee.app.archive import Archive
from referee.app.games import GAMES, RULES, AnyRecord, Box
from referee.app.session import Save, Session
from referee.errors import RefereeError
from referee.events.common import Refused
from referee.games.record import Record
from referee.host.host import AnyHost, Begin, Ending, Host, Script
from referee.host.inputs import Intent
from referee.host.lobby import LOBBY
from referee.host.lobby_intents import CarryOn
from referee.host.lobby_plan import PLANNING, Notes, Plan
from referee.host.past import PastGame
from referee.host.questions import Topic
from referee.host.word.practice import PRACTICE, practice
from referee.listening.listener import Listener
from referee.listening.voices import LobbyListener
from referee.listening.word import WordListener
from referee.page.controls import View
from referee.page.lobby import lobby_view
from referee.page.word.practice import practice_view
from referee.storage import journal
from referee.storage.journal import Journal, SavedGame

_SAVED = "Gra jest zapisana. Wrócicie do niej, gdy znów uruchomicie sędziego, albo przez „referee resume”."

_Part = Callable[[], "_Part | None"]
"""Hosts one part of the evening, and gives the next."""


class Evening:
    def __init__(self, session: Session, box: Box) -> None:
        self.session = session
        ears = session.ears
        self._box = replace(box, tells_voices=bool(ears and ears.hearing.speaker_identifier))
        self._warn = session.stage.warn
        self._archive = Archive(self._warn)
        self._has_lobby = False

    def ask(self, plan: Plan) -> None:
        """Begins in the lobby."""
        _go_through(partial(self._lobby, plan))

    def start(self, plan: Plan) -> None:
        _go_through(partial(self._new_game, plan))

    def resume(self, saved: SavedGame) -> None:
        _go_through(partial(self._play, Plan(), lambda: self.resuming(saved)))

    def _lobby(self, plan: Plan, back: bool = False, wish: Intent | None = None) -> _Part | None:
        # A table that has been here is having an evening, which no pause between games may end.
        self._has_lobby, self.session.linger = True, math.inf
        self.open_lobby(plan, back, wish)
        host = self.session.run()
        plan = host.state
        match host.ending, host.sequel:
            case Ending.START, _:
                return partial(self._new_game, plan)
            case Ending.RESUME, CarryOn(id_):
                return partial(self._play, plan, lambda: self.resuming(journal.unfinished_game(id_, RULES)))
            case Ending.PRACTISE, _:
                return partial(self._practise, plan)
            case _:
                return None

    def _practise(self, plan: Plan) -> _Part | None:
        self._begin(practice(plan.players, plan.word_rules), WordListener, Begin())
        host = self.session.run()
        return partial(self._lobby, plan, True, host.sequel) if host.ending else None

    def _new_game(self, plan: Plan) -> _Part | None:
        entry, begin = GAMES[plan.game], Begin(explain=plan.explain)
        return self._play(
            plan, lambda: self._hosting(journal.create(entry.game, entry.setup(plan, self._box)), begin)
        )

    def _play(self, plan: Plan, opening: Callable[[], AbstractContextManager[None]]) -> _Part | None:
        with ExitStack() as stack:
            try:
                stack.enter_context(opening())
            except RefereeError as error:
                if not self._has_lobby:
                    raise
                self.session.stage.perform(Refused(str(error)))
                return partial(self._lobby, plan, True)
            host = self.session.run()
        entry = GAMES[host.record.game.name]
        initiated = plan.initiated.union((entry.game.name, player) for player in host.state.players)
        plan = replace(plan, game=entry.game.name, explain=False, initiated=initiated, renamed=())
        plan = entry.replan(host.record, plan)
        if host.ending is Ending.REMATCH:
            return partial(self._new_game, replace(plan, players=entry.rematch_seats(plan.players)))
        return partial(self._lobby, plan, True, host.sequel) if host.ending is Ending.LOBBY else None

    @contextmanager
    def resuming(self, saved: SavedGame) -> Iterator[None]:
        if saved.torn:
            self._warn("Ostatni ruch nie zdążył się zapisać, więc wracam do stanu sprzed niego.")
        listed = getattr(saved.record.setup, "listed_words", ())
        self._box = replace(self._box, listed_words=tuple(dict.fromkeys((*listed, *self._box.listed_words))))
        with self._hosting(saved, Begin(resumed=True, topics=self._open_questions(saved))):
            yield

    def open_lobby(self, plan: Plan, back: bool = False, wish: Intent | None = None) -> None:
        notes = Notes(RULES, datetime.now().astimezone().date(), self._box.dealer.chance, back, wish)
        host = Host(LOBBY, Record.start(PLANNING, plan), notes, past=self._past())
        self._begin(host, LobbyListener, Begin())

    def open_game(
        self, record: AnyRecord, begin: Begin | None = None, save: Save | None = None, id_: str | None = None
    ) -> None:
        """A game that is not saved, and so has no id, stands apart from those that are."""
        entry = GAMES[record.game.name]
        host = replace(entry.host(record, self._box), past=self._past(but=id_) if id_ else tuple)
        self._begin(host, entry.listener, begin or Begin(), save)

    def _past(self, but: str | None = None) -> Callable[[], Sequence[PastGame]]:
        """Read when first needed, which in a game is at its end."""
        return cache(lambda: [game for game in self._archive.games() if game.id != but])

    def _begin(self, host: AnyHost, listener: type[Listener], begin: Begin, save: Save | None = None) -> None:
        if self.session.ears:
            self.session.ears.attend(listener)
        self.session.begin(host, begin, save)

    @contextmanager
    def _hosting(self, saved: SavedGame, begin: Begin) -> Iterator[None]:
        with journal.carry_on(saved) as kept:
            ending = None
            try:
                self.open_game(saved.record, begin, lambda host: _save(host, kept), saved.id)
                yield
                ending = self.session.host.ending
            finally:
                if not (kept.record.state.over or ending):
                    self._warn(_SAVED)

    def _open_questions(self, saved: SavedGame) -> tuple[Topic, ...]:
        script: Script = GAMES[saved.record.game.name].script
        kinds = Union[script.saved_topics]  # type: ignore[name-defined]  # noqa: UP007
        try:
            return tuple(msgspec.convert(question, kinds) for question in saved.questions)
        except msgspec.ValidationError:
            self._warn("Ostatnie pytanie w zapisie gry jest uszkodzone, więc je pomijam.")
            return ()


def _go_through(part: _Part | None) -> None:
    while part:
        part = part()


def view_of(host: AnyHost) -> View:
    if host.script is PRACTICE:
        return practice_view(host)
    if entry := GAMES.get(host.record.game.name):
        return entry.view(host)
    return lobby_view(host, GAMES[host.state.game].lobby_menu(host.state))


def _save(host: AnyHost, kept: Journal) -> None:
    topics = (asked.topic for asked in host.questions)
    kept.write(host.record, tuple(topic for topic in topics if isinstance(topic, host.script.saved_topics)))
