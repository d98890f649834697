"""All that the page shows of a word game."""

import itertools
from collections.abc import Callable, Iterable
from typing import Literal

from referee.events.common import About
from referee.events.word import Match
from referee.games.word.state import Phase, Side, State
from referee.host.inputs import Intent, Reply, Verdict
from referee.host.word import intents
from referee.host.word.attempt import Attempt, last_attempt
from referee.host.word.notes import WordHost
from referee.host.word.ruling import AboutAttempt, pending
from referee.page.common import Podium, QuestionView, Tools, podium, question_view, tools
from referee.page.controls import Button, Field, Menu, Row, View, row
from referee.page.word import menus
from referee.page.word.history import Entry, history, shown
from referee.polish.text import listed

BUZZER_KEYS = "QPZMTBG"
"""Far apart, so that hands don't collide."""

_MOST_READINGS = 4
_FIELDS: dict[About, tuple[str, Intent, str]] = {
    About.THEME: ("Temat z karty", intents.SetTheme(""), "theme"),
    About.LETTER: ("Litera z karty", intents.SetLetter(""), "letter"),
    About.MISHEARD: ("Inne hasło", intents.CorrectWord(""), "word"),
    About.CONFIRM: ("Inne hasło", Reply(Verdict.WORD), "word"),
    About.WORD: ("Inne hasło", Reply(Verdict.WORD), "word"),
}


class Mark(View):
    letter: str
    kind: Literal["ahead", "now", "won", "lost"]


class AttemptView(View):
    clue: str
    words: list[str]
    players: tuple[str, ...]
    readings: list[Row]
    objection: Button | None
    asked_about: bool
    said_by: tuple[tuple[str, str], ...]


class SideView(View):
    name: str
    players: Side
    points: list[int]
    """One total, unless new sides have put unequal ones together."""
    out: bool
    """It may give no clue on this letter."""
    may_guess: bool
    trying: bool
    key: str
    buzz: Button | None
    more: Button
    less: Button


class WordView(View, tag="word", tag_field="screen"):
    tools: Tools
    podium: Podium | None
    question: QuestionView | None
    phase: Phase
    round: int
    turn: int
    rounds: list[list[Mark]]
    theme: str
    letter: str
    time_limit: float | None
    attempt: AttemptView | None
    verdict: Entry | None
    verdict_is_ruling: bool
    verdict_is_past: bool
    """It was on an earlier letter."""
    deciding: bool
    sides: list[SideView]
    voices: int
    used: list[str]
    history: list[Entry]
    corrections: Menu | None
    menu: Menu


def word_view(host: WordHost) -> WordView:
    state, told = host.state, history(host.record)
    entries = [entry for entries in told for entry in entries]
    attempt = pending(host) or last_attempt(host.record)
    before = host.record.states[attempt.start] if attempt else state
    verdict = next((move[0] for move in reversed(told) if move[0].kind != "points"), None)
    return WordView(
        tools=tools(host),
        podium=podium(host) if state.over else None,
        question=_question(host, attempt, before),
        phase=state.phase,
        round=state.place[0] + 1,
        turn=state.turns_played + 1,
        rounds=_progress(state, {entry.turn for entry in entries if entry.kind == "won"}),
        theme=state.theme.text,
        letter=state.letter,
        time_limit=state.time_limit,
        attempt=_attempt(host, attempt) if attempt else None,
        verdict=verdict,
        verdict_is_ruling=verdict is not None and verdict.kind not in ("lapsed", "discarded"),
        verdict_is_past=verdict is not None and verdict.turn <= state.turns_played,
        deciding=state.deciding,
        sides=[_side(host, seat, side) for seat, side in enumerate(state.sides)],
        voices=state.voices,
        used=list(dict.fromkeys(shown(said) for said in reversed(state.used) if said.text)),
        history=entries[::-1],
        corrections=menus.corrections(attempt, before) if attempt else None,
        menu=menus.table(state),
    )


def _progress(state: State, won: set[int]) -> list[list[Mark]]:
    def mark(turn: int, letter: str) -> Mark:
        if turn == state.turns_played + 1 and not state.over:
            return Mark(letter, "now")
        if turn > state.turns_played:
            return Mark("", "ahead")  # Letters to come stay secret.
        return Mark(letter, "won" if turn in won else "lost")

    turns = itertools.count(1)
    return [[mark(next(turns), letter) for letter in round_.letters] for round_ in state.rounds]


def _attempt(host: WordHost, attempt: Attempt) -> AttemptView:
    words = [*(reading for word in attempt.words for reading in word.readings), *host.notes.readings]
    agreed, clue = attempt.words[0].text if attempt.match is Match.SAME else "", attempt.clue
    rows = [
        _readings(
            "Hasło to", (word for word in words if word.lower() != agreed.lower()), intents.CorrectWord
        ),
        _readings("Podpowiedź to", () if clue.sure else clue.readings, intents.CorrectClue),
    ]
    return AttemptView(
        clue=shown(clue),
        words=[shown(word) for word in attempt.words],
        players=host.state.answering,
        # In a typed game nothing can have been misheard.
        readings=[one for one in rows if one.buttons and host.aloud],
        objection=Button("Sprzeciw", intents.Object()) if attempt.match is Match.SAME else None,
        said_by=host.notes.said_by,
        asked_about=pending(host) is not None and host.questions[-1].prompt.about is not About.END,
    )


def _question(host: WordHost, attempt: Attempt | None, before: State) -> QuestionView | None:
    if (asked := host.question) is None:
        return None
    view = question_view(asked, {side[0]: listed(side) for side in before.sides})
    if view.about is About.MISHEARD and attempt and not attempt.answered:
        view.field = Field("Właściwa podpowiedź", intents.CorrectClue(""), "clue", asked.number)
    elif view.about in _FIELDS:
        view.field = Field(*_FIELDS[view.about], asked.number)
    if isinstance(asked.topic, AboutAttempt) and asked.prompt.due:
        view.way_out = Button("Ta próba się nie liczy", Reply(Verdict.NOBODY), asked.number)
    return view


def _side(host: WordHost, seat: int, side: Side) -> SideView:
    state, name, buzz = host.state, listed(side), host.notes.buzz
    points = [state.points[player] for player in side]
    return SideView(
        name=name,
        players=side,
        points=points[:1] if len(set(points)) == 1 else points,
        out=side[0] in state.out and not state.over,
        may_guess=not state.in_teams,
        trying=any(player in (*state.answering, buzz and buzz.player) for player in side),
        key=BUZZER_KEYS[seat],
        buzz=Button(name, intents.Slap(side[0])) if may_buzz(host, side) else None,
        more=Button(f"Dodaj punkt: {name}", intents.GivePoints(side[:1], 1)),
        less=Button(f"Odejmij punkt: {name}", intents.GivePoints(side[:1], -1)),
    )


def may_buzz(host: WordHost, side: Side) -> bool:
    state = host.state
    if host.paused or host.question or host.notes.counting:
        return False
    if state.phase is Phase.VOLUNTEERING:
        return state.giver not in side
    return state.phase is Phase.THINKING and side in state.sides_in


def _readings(label: str, words: Iterable[str], intent: Callable[[str], Intent]) -> Row:
    distinct: dict[str, str] = {}
    for word in words:
        distinct.setdefault(word.lower(), word)
    return row(label, {word: intent(word) for word in list(distinct.values())[:_MOST_READINGS]})
