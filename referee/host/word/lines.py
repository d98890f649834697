"""Typed moves of the word game: `Ala: ! ciężki`, `Bartek: !` and `Ala: tankowiec + Bartek: Titanic`."""

import re
from dataclasses import dataclass, replace

from referee.errors import RefereeError
from referee.events.word import Match
from referee.games.word.attempts import require_in, require_phase
from referee.games.word.moves import Said
from referee.games.word.state import Phase
from referee.host.names import LONGEST_NAME
from referee.host.word.flow import WordFlow
from referee.polish.text import words_in

_HOW = "Podpowiedź wpisz jak „{0}: ! ciężki”, odpowiedzi jak „{0}: kot + {1}: kot”, a polecenie po „Sędzio”."
_PLUS = re.compile(rf"\+(?=(.{{,{LONGEST_NAME + 2}}}:))")
"""With as much of what follows as could be a name between spaces."""


@dataclass(frozen=True)
class Part:
    """What one player does in a line."""

    player: str | None
    slap: bool
    text: str


def split_line(host: WordFlow, line: str) -> list[Part]:
    # A name may itself hold a plus, so the line is cut only where a player's name follows.
    cuts = [plus.start() for plus in _PLUS.finditer(line) if host.split_speaker(plus[1])[0]]
    pieces = (
        line[start + 1 : end].strip() for start, end in zip([-1, *cuts], [*cuts, len(line)], strict=True)
    )
    spoken = [host.split_speaker(piece) for piece in pieces]
    return [Part(player, text.startswith("!"), text.lstrip("! ")) for player, text in spoken]


def play_line(host: WordFlow, parts: list[Part]) -> None:
    host.require_ready()
    for part in parts:
        stranger = re.search(r"([^+:]+):", part.text)
        if stranger or not (part.player or part.slap):
            unknown = f"Nie ma gracza o imieniu {stranger[1].strip()}." if stranger else "Nie rozumiem."
            raise RefereeError(f"{unknown} {_HOW.format(*host.state.players)}")
    if any(part.slap for part in parts):
        _slap(host, [part for part in parts if part.slap])
    else:
        _answer(host, parts)


def _slap(host: WordFlow, slaps: list[Part]) -> None:
    clues = [part for part in slaps if words_in(part.text)]
    if len(clues) > 1:
        require_phase(host.state, Phase.THINKING)
        for clue in clues:
            require_in(host.state, clue.player)
        host.replay("Dwie podpowiedzi naraz. Powtarzamy.")
    elif clues:
        host.give_clue(Said(clues[0].text), clues[0].player)
        others = [part for part in slaps if part is not clues[0]]
        if others and host.state.phase is Phase.VOLUNTEERING:
            host.slap(others[0].player)
    else:
        host.slap(slaps[0].player)


def _answer(host: WordFlow, parts: list[Part]) -> None:
    state, validator = host.state, host.validator
    require_phase(state, Phase.COUNTDOWN)
    speakers = [part.player for part in parts if part.player]
    if len(set(speakers)) < len(speakers):
        raise RefereeError("Każdy podaje tylko jedno hasło.")
    # After an unnamed slap, the answers show who it was.
    known = state.answering or (state.side_of(speakers[0]) if state.in_teams else ())
    answering = tuple(dict.fromkeys((*known, *speakers)))
    if len(answering) > state.voices:
        raise RefereeError(f"{answering[state.voices]} nie odpowiada w tej próbie.")
    words = [part.text for part in parts if words_in(part.text)]
    if len(words) < state.voices:
        match = Match.SOLO if words else Match.SILENCE
    elif all(validator.same_answer(words[0], word) for word in words[1:]):
        # Of spellings that sound alike, the one that serves the players best is taken.
        best = min(
            words, key=lambda word: len(validator.check_word(word, state.letter, state.theme.spelling).fouls)
        )
        match, words = Match.SAME, [best]
    else:
        match = Match.DIFFERENT
    attempt = host.answered(match, tuple(Said(word) for word in words))
    if state.in_teams or state.giver:
        attempt = replace(attempt, players=answering[: 1 if state.in_teams else 2])
    host.consider(attempt)
