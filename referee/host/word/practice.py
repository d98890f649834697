"""A turn for no points, which teaches the slap and tests the microphone on the game's own listener."""

from dataclasses import dataclass, replace
from typing import Any

from referee.errors import RefereeError
from referee.events.common import Notice, Paused
from referee.games.record import Record
from referee.games.word.deck import TURNS_IN_ROUND, Round, Theme
from referee.games.word.moves import HouseRules, Setup
from referee.games.word.rules import WORD_GAME
from referee.games.word.state import Phase, State
from referee.host import any_game, inputs, speech
from referee.host.grammar import Grammar
from referee.host.host import Begin, Ending, Host, Script
from referee.host.inputs import Input, Intent
from referee.host.lobby_intents import Practised, ToLobby
from referee.host.word import flow, intents
from referee.host.word.notes import Notes
from referee.host.word.proceeding import proceed

_ROUND = Round(Theme("Zwierzęta"), ("k",) * TURNS_IN_ROUND)
_ANYBODY = ("Ktoś", "Jego para", "Ktoś inny", "Druga para")
_PATIENCE = 15.0
_MOST_MISSES = 3
"""Then it ends by itself, since a table whose microphone is dead cannot ask for that."""

_NO_SLAP = "Nie słyszę klepnięcia. Klepnijcie mocniej, otwartą dłonią, bliżej laptopa."
_NO_CLUE = "Nie słyszę podpowiedzi. Trzeba ją powiedzieć od razu po klepnięciu."
_NO_VOLUNTEER = "Nikt się nie zgłosił. Po podpowiedzi druga osoba klepie, bez słowa."
_MISSES = {
    "silence": "Nie słyszę hasła. Powiedzcie je głośno, sekundę po „jeden”.",
    "solo": "Słyszę za mało głosów. Hasło mówi się razem.",
    "late": "Ktoś się spóźnił. Hasło musi paść jednocześnie.",
    "different": "Słyszę różne słowa, a ma paść to samo.",
}
_COMMANDS: Grammar[Intent] = Grammar(
    {
        ToLobby: ("(koniec próby|koniec|wystarczy|pomiń próbę|start|gramy)",),
        inputs.Repeat: (*any_game.COMMANDS[inputs.Repeat], *any_game.COMMANDS[inputs.Help]),
    }
)


@dataclass(frozen=True)
class PracticeNotes(Notes):
    slapped: bool = False
    misses: int = 0


Practice = Host[State, Any, PracticeNotes]


def practice(players: tuple[str, ...], rules: HouseRules) -> Practice:
    """It needs no names, but the table's size decides who answers."""
    table = players if len(players) in WORD_GAME.table_sizes else _ANYBODY
    record = Record.start(WORD_GAME, Setup(table, (_ROUND,), replace(rules, thinking_time=_PATIENCE)))
    return Host(PRACTICE, record, PracticeNotes(lambda _: _ROUND))


def instruction(host: Practice) -> str:
    if not host.notes.slapped:
        return "Niech ktoś klepnie dłonią w stół."
    volunteer = "" if host.state.in_teams else "Potem druga osoba klepie bez słowa. "
    return (
        f"Niech ktoś klepnie i od razu powie podpowiedź „bydło”. {volunteer}Ja odliczę od pięciu, a zamiast "
        f"zera {'trzy' if host.state.voices == 3 else 'dwie'} osoby powiedzą razem hasło „krowa”."
    )


def _obey(host: Any, intent: Intent) -> Any:
    match intent:
        case Begin():
            return host.telling(Notice(f"Próba, bez punktów. {instruction(host)}"))
        case intents.Slap() | intents.Clue() if not host.notes.slapped:
            host = replace(host.noting(slapped=True, misses=0), seconds_left=None)
            return host.telling(Notice(f"Słyszę klepnięcie! Temat: zwierzęta, litera K. {instruction(host)}"))
        case intents.Slap() if host.state.phase is Phase.VOLUNTEERING:
            return flow.slap(host, None)
        case intents.Slap():
            return _missed(host, _NO_CLUE)
        case intents.ClueComing():
            return host.noting(clue_coming=host.notes.slapped and flow.expects(host, Phase.THINKING))
        case intents.NoClue():
            return _missed(host, _NO_CLUE) if host.notes.clue_coming else host
        case intents.Clue():
            return flow.give_clue(host, intent) if flow.expects(host, Phase.THINKING) else host
        case intents.Chorus():
            return _hear(host, intent) if flow.expects(host, Phase.COUNTDOWN) else host
        case inputs.MicrophoneLost():
            return replace(host.rewriting(0, []), paused=True).telling(Paused(intent.reason))
        case inputs.Repeat() | inputs.GoOn():
            return replace(host, paused=False).telling(Notice(instruction(host)))
        case ToLobby():
            return _ending(host, "Koniec próby.")
        case _:
            raise RefereeError("Trwa próba. Żeby ją przerwać, powiedzcie „Sędzio, koniec próby”.")


def _hear(host: Practice, chorus: intents.Chorus) -> Practice:
    if chorus.outcome in _MISSES or not chorus.words:
        return _missed(host, _MISSES.get(chorus.outcome, _MISSES["silence"]))
    word, clue = chorus.words[0], host.state.clue
    heard = f"podpowiedź „{clue.text}” i " if clue and clue.text else ""
    verdict = "To byłby punkt!" if word.sure else "W grze upewniłbym się, czy dobrze słyszę."
    return _ending(host, f"Usłyszałem {heard}hasło „{word.text}”. {verdict} Mikrofon działa.")


def _time_up(host: Practice) -> Practice:
    why = {Phase.VOLUNTEERING: _NO_VOLUNTEER, Phase.COUNTDOWN: _MISSES["silence"]}
    return _missed(host, why.get(host.state.phase, _NO_CLUE if host.notes.slapped else _NO_SLAP))


def _missed(host: Practice, why: str) -> Practice:
    host = host.rewriting(0, []).noting(misses=host.notes.misses + 1, clue_coming=False)
    if host.notes.misses < _MOST_MISSES:
        return host.telling(Notice(f"{why} Jeszcze raz!"))
    return _ending(
        host, f"{why} Kończę próbę. Sprawdźcie, czy mikrofon jest włączony i stoi na środku stołu."
    )


def _ending(host: Practice, report: str) -> Practice:
    return replace(host.rewriting(0, []), ending=Ending.LOBBY, sequel=Practised(report))


def _read(host: Practice, line: str) -> Input:
    return speech.understand(host, line, typed=True) or Input(inputs.Garbled())


PRACTICE = Script(lambda host: _COMMANDS, _read, _obey, proceed, time_up=_time_up)
