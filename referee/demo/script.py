"""The demo's game: what its four players say. How it is ruled is up to the referee."""

from referee.demo.scenes import Scene, Slip
from referee.games.word.deck import TURNS_IN_ROUND, Round, Theme

PLAYERS = ("Natalia", "Bartek", "Celina", "Grzegorz")
_NB, _BN, _CG, _GC = PLAYERS[:2], PLAYERS[1::-1], PLAYERS[2:], PLAYERS[:1:-1]


def _both(players: tuple[str, ...], clue: str, word: str, slip: Slip | None = None) -> Scene:
    return Scene(players, clue, (word, word), slip)


def _apart(players: tuple[str, ...], clue: str, one: str, other: str) -> Scene:
    return Scene(players, clue, (one, other), Slip.DIFFERENT)


_THEMES = (
    "Pływa albo płynie",
    "Mieszka w zoo",
    "Jest w kuchni",
    "Smakuje dzieciom",
    "Zawód",
    "Jest w mieście",
)
_TURNS: dict[str, tuple[Scene, ...]] = {
    "t": (_apart(_NB, "ciężki", "tankowiec", "Titanic"), _both(_CG, "Londyn", "Tamiza")),
    "d": (_both(_BN, "inteligentny", "delfin"),),
    "w": (_both(_GC, "Londyn", "Wisła", Slip.USED_CLUE), _both(_NB, "ogromny", "wieloryb")),
    "h": (_both(_CG, "błoto", "hipopotam"),),
    "ż": (_both(_BN, "szyja", "żyrafa"),),
    "n": (_both(_NB, "zielony", "krokodyl", Slip.ILLEGAL_WORD), _both(_GC, "jaskinia", "nietoperz")),
    "l": (_both(_CG, "zimno", "lodówka"),),
    "g": (Scene(_BN, "zupa", ("garnek",), Slip.SOLO), _apart(_CG, "śniadanie", "grzanka", "grejpfrut")),
    "z": (_both(_NB, "naczynia", "zmywarka"),),
    "c": (_both(_GC, "czekoladowy", "czekolada", Slip.ILLEGAL_CLUE), _both(_BN, "papierek", "cukierek")),
    "j": (_both(_CG, "szarlotka", "jabłko"),),
    "o": (),
    "p": (_both(_NB, "mandat", "policjant"),),
    "k": (_both(_GC, "restauracja", "kelner", Slip.LATE), _both(_BN, "autobus", "kierowca")),
    "a": (_both(_CG, "projekt", "architekt"),),
    "b": (_both(_NB, "książki", "biblioteka"),),
    "f": (_apart(_GC, "woda", "fontanna", "fosa"), _both(_BN, "komin", "fabryka")),
    "s": (_both(_BN, "piłkarze", "stadion"),),
}

SCENES = tuple(scene for scenes in _TURNS.values() for scene in scenes)
ROUNDS = tuple(
    Round(Theme(theme), tuple(_TURNS)[at * TURNS_IN_ROUND : (at + 1) * TURNS_IN_ROUND])
    for at, theme in enumerate(_THEMES)
)


def next_scene(turn: int, letter: str, out: frozenset[str]) -> Scene | None:
    return next((scene for scene in _TURNS[letter] if scene.players[0] not in out), None)
