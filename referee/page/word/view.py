"""All that the page shows of a word game."""

from collections.abc import Iterable

from referee.events.common import Event, Undone
from referee.events.word import AnswerHeard, ClueGiven, Match, Replayed
from referee.games.word.deck import ROUNDS, TURNS_IN_ROUND
from referee.games.word.state import Phase, Side
from referee.host.word.attempt import Attempt, last_attempt
from referee.host.word.host import WordHost
from referee.host.word.questions import About
from referee.page.common import game_view, question_view
from referee.page.controls import Button, Field, Row, View, command, commands, listed
from referee.page.word import menus
from referee.page.word.history import Entry, History, shown

BUZZER_KEYS = "QPZMTBG"
"""Far apart, so that hands don't collide."""

_MOST_READINGS = 4
_WORD_FIELD = Field("Inne hasło", "hasło ")
_FIELDS = {
    "theme": Field("Temat z karty", "temat to "),
    "letter": Field("Litera z karty", "litera "),
    "misheard": _WORD_FIELD,
    About.CONFIRM: _WORD_FIELD,
    About.WORD: _WORD_FIELD,
}


class WordView:
    def __init__(self, host: WordHost) -> None:
        self._host = host
        self._history = History(host.record, host.stage.narrate)
        self._readings: tuple[str, ...] = ()
        """Of the last answer. The record keeps none for a word that was heard for sure."""

    def note(self, event: Event) -> None:
        if isinstance(event, AnswerHeard):
            self._readings = event.readings
        elif isinstance(event, ClueGiven | Undone | Replayed):
            self._readings = ()

    def build(self) -> View:
        host, state = self._host, self._host.state
        told = self._history.by_move()
        entries = [entry for entries in told for entry in entries]
        attempt = host.pending or last_attempt(host.record)
        before = host.record.states[attempt.span.start] if attempt else state
        verdict = next((move[0] for move in reversed(told) if move[0].kind != "points"), None)
        return game_view(host) | {
            "screen": "word",
            "phase": state.phase,
            "round": state.place[0] + 1,
            "turn": state.turns_played + 1,
            "rounds": self._progress(entries),
            "theme": state.theme.text,
            "letter": state.letter,
            "timeLimit": state.time_limit,
            "secondChance": state.second_chance,
            "attempt": self._attempt(attempt) if attempt else None,
            "verdictIsRuling": verdict is not None and verdict.kind not in ("lapsed", "discarded"),
            "verdict": verdict,
            "question": self._question(),
            "sides": [self._side(seat, side) for seat, side in enumerate(state.sides)],
            "voices": state.voices,
            "used": list(dict.fromkeys(shown(said) for said in reversed(state.used) if said.text)),
            "history": entries[::-1],
            "corrections": menus.corrections(attempt, before) if attempt else None,
            "menu": menus.table(state),
        }

    def _progress(self, entries: list[Entry]) -> list[list[View]]:
        state = self._host.state
        won = {entry.turn for entry in entries if entry.kind == "won"}

        def mark(round_: int, place: int) -> View:
            turn = round_ * TURNS_IN_ROUND + place + 1
            now = turn == state.turns_played + 1 and not state.over
            if turn > state.turns_played and not now:
                return {"letter": "", "kind": "ahead"}  # Letters to come stay secret.
            kind = "now" if now else "won" if turn in won else "lost"
            return {"letter": state.rounds[round_].letters[place], "kind": kind}

        return [[mark(round_, place) for place in range(TURNS_IN_ROUND)] for round_ in range(ROUNDS)]

    def _attempt(self, attempt: Attempt) -> View:
        words = [*(reading for word in attempt.words for reading in word.readings), *self._readings]
        agreed = attempt.words[0].text if attempt.match is Match.SAME else ""
        clue = attempt.clue
        rows = [
            _readings("Hasło to", (word for word in words if word.lower() != agreed.lower()), "hasło to"),
            _readings("Podpowiedź to", () if clue.sure else clue.readings, "podpowiedź to"),
        ]
        return {
            "clue": shown(clue),
            "words": [shown(word) for word in attempt.words],
            "players": self._host.state.answering,
            # In a typed game nothing can have been misheard.
            "readings": [row for row in rows if row.buttons and self._host.stage.voice],
            "object": Button("Sprzeciw", command("sprzeciw")) if attempt.match is Match.SAME else None,
        }

    def _question(self) -> View | None:
        host = self._host
        if host.asking is None:
            return None
        question, pending = host.asking.question, host.pending
        state = host.record.states[pending.span.start] if pending else host.state
        view = question_view(
            question, _FIELDS.get(question.about), {side[0]: listed(side) for side in state.sides}
        )
        if pending and question.about != "end":
            view["escape"] = Button("Ta próba się nie liczy", "powtórka")
        return view

    def _side(self, seat: int, side: Side) -> View:
        state = self._host.state
        points = [state.points[player] for player in side]
        return {
            "name": listed(side),
            "players": side,
            # New sides can put unequal totals together.
            "points": points[:1] if len(set(points)) == 1 else points,
            "out": side[0] in state.out and not state.over,
            "trying": any(player in state.answering for player in side),
            "key": BUZZER_KEYS[seat],
            "buzz": f"{side[0]}: !" if self._may_buzz(side) else None,
            "more": Button(f"Dodaj punkt: {listed(side)}", command(f"plus punkt {side[0]}")),
            "less": Button(f"Odejmij punkt: {listed(side)}", command(f"minus punkt {side[0]}")),
        }

    def _may_buzz(self, side: Side) -> bool:
        host, state = self._host, self._host.state
        if host.paused or host.asking or host.zero is not None:
            return False
        if state.phase is Phase.VOLUNTEERING:
            return state.giver not in side
        return state.phase is Phase.THINKING and side in state.sides_in


def _readings(label: str, words: Iterable[str], lead: str) -> Row:
    distinct: dict[str, str] = {}
    for word in words:
        distinct.setdefault(word.lower(), word)
    return commands(label, {word: f"{lead} {word}" for word in list(distinct.values())[:_MOST_READINGS]})
