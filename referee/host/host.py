"""What hosting any game involves: making moves, undo, pause, the score, help and the end."""

import re
from abc import abstractmethod
from collections.abc import Mapping
from typing import Generic

from referee.errors import RefereeError
from referee.events.common import (
    Continued,
    Event,
    GameOver,
    GameResumed,
    GameStarted,
    Notice,
    Question,
    Score,
    Undone,
)
from referee.games.game import Move, State
from referee.games.record import Record
from referee.host.dialogue import YES_OR_NO, Asking, Dialogue, Handler
from referee.host.grammar import Meaning, Patterns, Slot
from referee.host.names import find_player
from referee.host.stage import Stage

COMMANDS: Patterns = {
    "undo": (
        "cofnij (|to|ruch|ostatni ruch|próbę|ostatnią próbę)",
        "(cofamy|wycofaj)",
        "cofnij {count} (razy|ruchy|ruchów|kroki|kroków|)",
    ),
    "pause": ("(pauza|stop|przerwa|zaczekaj|poczekaj|czekaj|chwileczkę)", "zatrzymaj (grę|czas)"),
    "go_on": ("(start|dalej|gramy dalej|gramy|wznów|wznów grę|kontynuuj|zaczynamy|koniec przerwy)",),
    "repeat": ("powtórz (|to|pytanie)", "co (powiedziałeś|mówiłeś)"),
    "score": ("(|jaki|jaki jest|jaki mamy|podaj) wynik", "kto (prowadzi|wygrywa)", "ile mamy punktów"),
    "help": ("(pomoc|pomocy|pomóż)", "co (umiesz|potrafisz)", "jakie są (komendy|polecenia)"),
    "rules": ("(|wyjaśnij|przypomnij|jakie są) zasady", "jak się gra"),
    "quiet": ("(cicho|cisza|wystarczy|dość|dziękuję)",),
    "end": ("(koniec|koniec gry|zakończ grę|kończymy|kończymy grę)",),
    "rematch": ("(rewanż|nowa gra|gramy jeszcze raz)",),
}

_COUNTS = ("jeden", "dwa", "trzy", "cztery", "pięć", "sześć", "siedem", "osiem")
COUNT = Slot(
    {word: str(count) for count, word in enumerate(_COUNTS, 1)}, {str(n): str(n) for n in range(1, 100)}
)


class Host(Dialogue, Generic[State, Move]):
    help: str
    rules: str

    def __init__(self, record: Record[State, Move], stage: Stage, resumed: bool = False) -> None:
        super().__init__(stage)
        self.record = record
        self.rematch = False
        self.explain_first = False
        self._resumed = resumed
        self._last_announced = ""

    @property
    def state(self) -> State:
        return self.record.state

    @abstractmethod
    def situation(self) -> list[Event]:
        """What the table must know to play on from the present state."""

    @abstractmethod
    def proceed(self) -> None:
        """Asks what must be asked next, or starts the timer. Called with no question open."""

    @abstractmethod
    def end_move(self) -> Move: ...

    def drop_unfinished(self) -> bool:
        """Forgets what the host holds but the record does not. Says whether that is one step of undo."""
        return False

    @property
    def handlers(self) -> Mapping[str, Handler]:
        return {
            "undo": lambda said: self.undo(int(said.values[0]) if said.values else 1),
            "pause": lambda _: self.pause(),
            "go_on": lambda _: self.go_on(),
            "repeat": lambda _: self._repeat(),
            "score": lambda _: self.stage.tell(Score(self.state.standings)),
            "help": lambda _: self.stage.tell(Notice(self.help)),
            "rules": lambda _: self.explain_rules(),
            "quiet": lambda _: self.stage.hush(),
            "end": lambda _: self._ask_to_end(),
            "rematch": lambda _: self._start_rematch(),
        }

    @property
    def over(self) -> bool:
        return self.state.over

    def close(self) -> None:
        # Programs rely on a finished game's last event being its end.
        if self.over and not isinstance(self.stage.last_event, GameOver):
            self.stage.tell(*self.situation())

    def open(self) -> None:
        opening = GameResumed if self._resumed else GameStarted
        self.stage.tell(opening(self.state.standings, self.record.game.name))
        if self.explain_first:
            self.stage.tell(Notice(self.rules))
        self.announce(*self.situation())

    def play(self, move: Move) -> None:
        self.announce(*self.record.play(move))

    def announce(self, *events: Event) -> None:
        """Tells of a change in the game, and goes on from it."""
        self.asking = None
        self.stage.tell(*events)
        if spoken := [self.stage.narrate(event) for event in events if event.aloud]:
            self._last_announced = " ".join(spoken)
        self.proceed()

    def undo(self, steps: int) -> None:
        dropped = int(self.drop_unfinished())
        if steps > dropped and (self.record.can_undo or not dropped):
            dropped += self.record.undo(steps - dropped)
        self.announce(Undone(self.state.standings, dropped), *self.situation())

    def remind(self) -> None:
        super().remind()
        if not self.asking:
            self.stage.tell(*self.situation())

    def explain_rules(self) -> None:
        self.stage.tell(Notice(self.rules))
        self.remind()

    def require_unpaused(self) -> None:
        if self.paused:
            raise RefereeError("Trwa przerwa. Żeby grać, powiedzcie: „Sędzio, gramy dalej”.")

    def split_speaker(self, line: str) -> tuple[str | None, str]:
        """The player and the rest of a line such as `Ala: tekst`. Any other line has no speaker."""
        for colon in re.finditer(":", line):
            if player := self.player_named(line[: colon.start()]):
                return player, line[colon.end() :].strip()
        return None, line

    def without_speaker(self, line: str) -> str:
        return self.split_speaker(line)[1]

    def player_named(self, name: str) -> str | None:
        return find_player(name, self.state.players)

    def _repeat(self) -> None:
        if self.asking:
            self.ask(self.asking)
        else:
            self.stage.tell(Notice(self._last_announced))

    def _ask_to_end(self) -> None:
        if self.state.over:
            self.finished = True
            return

        def take(reply: Meaning) -> None:
            if reply.intent == "yes":
                self.paused = False
                self.drop_unfinished()
                self.play(self.end_move())
            else:
                play_on()

        def play_on() -> None:
            self.announce(Continued())

        question = Question("end", "Czy na pewno zakończyć grę? Tak czy nie?", ("tak", "nie"))
        self.ask(Asking(question, YES_OR_NO, take, give_up=play_on))

    def _start_rematch(self) -> None:
        if not self.state.over:
            raise RefereeError("Ta gra jeszcze trwa. Żeby ją zakończyć, powiedzcie: „Sędzio, koniec gry”.")
        self.rematch = self.finished = True
