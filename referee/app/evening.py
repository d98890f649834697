"""An evening at one table: the lobby, then new or saved games, and their rematches."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Union

import msgspec

from referee.app.games import GAMES, RULES, AnyRecord, Box
from referee.app.session import Save, Session
from referee.errors import RefereeError
from referee.games.record import Record
from referee.host import lobby
from referee.host.host import AnyHost, Begin, Ending, Host, Script
from referee.host.lobby import Plan
from referee.host.questions import Topic
from referee.listening.listener import Listener
from referee.listening.voices import LobbyListener
from referee.page.controls import View
from referee.page.lobby import lobby_view
from referee.storage import journal
from referee.storage.journal import Journal, SavedGame

_SAVED = "Gra jest zapisana. Wrócicie do niej, gdy znów uruchomicie sędziego, albo przez „referee resume”."


class Evening:
    def __init__(self, session: Session, box: Box) -> None:
        self.session = session
        ears = session.ears
        self._box = replace(box, tells_voices=bool(ears and ears.hearing.speaker_identifier))
        self._warn = session.stage.warn

    def ask(self, plan: Plan) -> None:
        """Sets a game up in the lobby, and plays it."""
        saved = self._left_unfinished()
        self.open_lobby(plan, saved.record.state.players if saved else ())
        host = self.session.run()
        if saved and host.ending is Ending.RESUME:
            self.resume(saved)
        elif host.ending is Ending.START:
            self.start(host.state)

    def start(self, plan: Plan | None) -> None:
        while plan:
            entry = GAMES[plan.game]
            with self._hosting(
                journal.create(entry.game, entry.setup(plan, self._box)), Begin(explain=plan.explain)
            ):
                plan = self._rematch(self.session.run(), plan)

    def resume(self, saved: SavedGame) -> None:
        with self.resuming(saved):
            plan = self._rematch(self.session.run(), Plan(game=saved.record.game.name))
        self.start(plan)

    @contextmanager
    def resuming(self, saved: SavedGame) -> Iterator[None]:
        if saved.torn:
            self._warn("Ostatni ruch nie zdążył się zapisać, więc wracam do stanu sprzed niego.")
        listed = getattr(saved.record.setup, "listed_words", ())
        self._box = replace(self._box, listed_words=tuple(dict.fromkeys((*listed, *self._box.listed_words))))
        with self._hosting(saved, Begin(resumed=True, topics=self._open_questions(saved))):
            yield

    def open_lobby(self, plan: Plan, unfinished: tuple[str, ...] = ()) -> None:
        host = Host(lobby.LOBBY, Record.start(lobby.PLANNING, plan), lobby.Notes(RULES, unfinished))
        self._begin(host, LobbyListener, Begin())

    def open_game(self, record: AnyRecord, begin: Begin | None = None, save: Save | None = None) -> None:
        entry = GAMES[record.game.name]
        self._begin(entry.host(record, self._box), entry.listener, begin or Begin(), save)

    def _begin(self, host: AnyHost, listener: type[Listener], begin: Begin, save: Save | None = None) -> None:
        if self.session.ears:
            self.session.ears.attend(listener)
        self.session.begin(host, begin, save)

    @contextmanager
    def _hosting(self, saved: SavedGame, begin: Begin) -> Iterator[None]:
        with journal.carry_on(saved) as kept:
            try:
                self.open_game(saved.record, begin, lambda host: _save(host, kept))
                yield
            finally:
                if not kept.record.state.over:
                    self._warn(_SAVED)

    @staticmethod
    def _rematch(host: AnyHost, plan: Plan) -> Plan | None:
        if host.ending is not Ending.REMATCH:
            return None
        return GAMES[plan.game].rematch(host.record, replace(plan, explain=False))

    def _open_questions(self, saved: SavedGame) -> tuple[Topic, ...]:
        script: Script = GAMES[saved.record.game.name].script
        kinds = Union[script.saved_topics]  # type: ignore[name-defined]  # noqa: UP007
        try:
            return tuple(msgspec.convert(question, kinds) for question in saved.questions)
        except msgspec.ValidationError:
            self._warn("Ostatnie pytanie w zapisie gry jest uszkodzone, więc je pomijam.")
            return ()

    def _left_unfinished(self) -> SavedGame | None:
        """Only the last game played is offered. An older one is left to `referee resume`."""
        try:
            last = next(journal.saved_games(RULES, self._warn), None)
        except RefereeError as error:
            self._warn(str(error))  # A folder that cannot be listed is no reason to refuse a new game.
            return None
        return None if last is None or last.record.state.over else last


def view_of(host: AnyHost) -> View:
    if entry := GAMES.get(host.record.game.name):
        return entry.view(host)
    return lobby_view(host, GAMES[host.state.game].lobby_menu(host.state))


def _save(host: AnyHost, kept: Journal) -> None:
    topics = (asked.topic for asked in host.questions)
    kept.write(host.record, tuple(topic for topic in topics if isinstance(topic, host.script.saved_topics)))
