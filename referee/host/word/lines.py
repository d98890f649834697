"""Typed lines of the word game: `Ala: ! ciężki`, `Bartek: !` and `Ala: tankowiec + Bartek: Titanic`."""

import re
from dataclasses import dataclass, replace

from referee.errors import RefereeError
from referee.games.word.state import Phase
from referee.host.inputs import Input, Intent
from referee.host.names import LONGEST_NAME
from referee.host.speech import split_speaker, understand
from referee.host.word import intents
from referee.host.word.flow import require_ready
from referee.host.word.notes import WordHost
from referee.polish.text import words_in

_HOW = "Podpowiedź wpisz jak „{0}: ! ciężki”, odpowiedzi jak „{0}: kot + {1}: kot”, a polecenie po „Sędzio”."
_PLUS = re.compile(rf"\+(?=(.{{,{LONGEST_NAME + 2}}}:))")
"""With as much of what follows as could be a name between spaces."""


@dataclass(frozen=True)
class _Part:
    """What one player does in a line."""

    player: str | None
    slap: bool
    text: str


def read(host: WordHost, line: str) -> Input | None:
    parts = _split(line, host.state.players)
    first = parts[0]
    # "Ala: pas" is her answer, even if it comes at the wrong time.
    answers = first.player and (host.state.phase is Phase.COUNTDOWN or len(first.text.split()) == 1)
    typed = not (answers or ":" in first.text)
    if len(parts) == 1 and not first.slap and (said := understand(host, first.text, typed)):
        return replace(said, player=first.player)
    if host.state.over:
        return None
    for part in parts:
        # A colon between digits, as in "12:30", follows nobody's name.
        stranger = re.search(r"([^+:]+):(?!(?<=\d:)\d)", part.text)
        if stranger or not (part.player or part.slap):
            require_ready(host)
            unknown = f"Nie ma gracza o imieniu {stranger[1].strip()}." if stranger else "Nie rozumiem."
            raise RefereeError(f"{unknown} {_HOW.format(*host.state.players)}")
    return Input(_move(parts), player=parts[0].player)


def _split(line: str, players: tuple[str, ...]) -> list[_Part]:
    # A name may itself hold a plus, so the line is cut only where a player's name follows.
    cuts = [plus.start() for plus in _PLUS.finditer(line) if split_speaker(plus[1], players)[0]]
    pieces = (
        line[start + 1 : end].strip() for start, end in zip([-1, *cuts], [*cuts, len(line)], strict=True)
    )
    spoken = [split_speaker(piece, players) for piece in pieces]
    return [_Part(player, text.startswith("!"), text.lstrip("! ")) for player, text in spoken]


def _move(parts: list[_Part]) -> Intent:
    slaps = [part for part in parts if part.slap]
    clues = [part for part in slaps if words_in(part.text)]
    if len(clues) > 1:
        return intents.TwoClues(tuple(clue.player for clue in clues))
    if clues:
        volunteer = next((intents.Slap(part.player) for part in slaps if part is not clues[0]), None)
        return intents.Clue(clues[0].text, clues[0].player, volunteer=volunteer)
    if slaps:
        return intents.Slap(slaps[0].player)
    return intents.Answers(tuple((part.player, part.text) for part in parts if part.player))
