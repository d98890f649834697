"""All that the page shows of the set-up."""

from referee.events.common import Event
from referee.games.word.deck import THEMES_ON_CARD
from referee.games.word.state import form_sides
from referee.host.lobby import Lobby, Plan
from referee.page.common import question_view
from referee.page.controls import Button, Field, Row, View, choice, command
from referee.page.tysiac import menus as tysiac
from referee.page.word import menus as word

_GAMES = {"gra w słowa": "Gra w słowa", "tysiąc kolorowy": "Tysiąc", "tysiąc klasyczny": "Tysiąc klasyczny"}
_LINE_UPS = {
    1: "Przy pięciu i siedmiu osobach każdy gra na swoje konto.",
    2: "Sąsiedzi na liście grają w parze.",
    3: "Sąsiedzi na liście grają trójkami.",
}


class LobbyView:
    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby

    def note(self, event: Event) -> None:
        """The plan says everything."""

    def build(self) -> View:
        plan, asking, sizes = self._lobby.plan, self._lobby.asking, self._lobby.table_sizes
        players = plan.players
        ready = len(players) in sizes
        size = len(form_sides(players)[0]) if ready and not plan.tysiac else 1
        asked = asking.question if asking and asking.question.about != "players" else None
        if not ready:
            hint = f"Potrzeba od {min(sizes)} do {max(sizes)} osób. Wpiszcie je tak, jak siedzą."
        elif plan.tysiac:
            hint = "Kolejność jak wskazówki zegara. Pierwsza osoba rozdaje."
        else:
            hint = _LINE_UPS[size]
        return {
            "screen": "lobby",
            "question": question_view(asked) if asked else None,
            "games": choice("Gra", _game(plan), _GAMES, str),
            "players": [_player(players, at) | {"seat": at // size} for at in range(len(players))],
            "add": Field("Imię", ""),
            "hint": hint,
            "start": Button("Gramy!", command("start")) if ready else None,
            "menu": tysiac.house_rules(plan.tysiac) if plan.tysiac else _word_rules(plan),
        }


def _game(plan: Plan) -> str:
    words, colour, classic = _GAMES
    return words if plan.tysiac is None else classic if plan.tysiac.classic else colour


def _word_rules(plan: Plan) -> list[Row]:
    source = choice(
        "Tematy i litery",
        plan.real_cards,
        {False: "losuje sędzia", True: "z własnych kart"},
        lambda real: "mamy własne karty" if real else "ty rozdajesz",
    )
    numbers: dict[int | None, str] = {number: str(number) for number in range(1, THEMES_ON_CARD + 1)}
    number = choice(
        "Numer tematu",
        plan.number,
        {None: "losowy"} | numbers,
        lambda number: f"tematy numer {number}" if number else "losowe tematy",
    )
    return [source, *([] if plan.real_cards else [number]), *word.house_rules(plan.house_rules)]


def _player(players: tuple[str, ...], at: int) -> View:
    name, before, after = players[at], players[:at], players[at + 1 :]
    moved = (*before[:-1], name, before[-1], *after) if before else None
    return {
        "name": name,
        "up": Button(f"Przesuń wyżej: {name}", _seating(moved)) if moved else None,
        "remove": Button(f"Usuń: {name}", _seating((*before, *after))),
    }


def _seating(players: tuple[str, ...]) -> str:
    return command(f"grają {', '.join(players)}" if players else "cofnij")
