"""All that the page shows of the set-up."""

from referee.events.common import About
from referee.games.tysiac.rules import TYSIAC
from referee.games.word.rules import WORD_GAME
from referee.games.word.state import form_sides
from referee.host import lobby, lobby_intents
from referee.host.lobby import Lobby
from referee.host.lobby_intents import ChooseGame
from referee.page.common import QuestionView, question_view
from referee.page.controls import Button, Field, Menu, Row, View, choice

_GAMES = {
    ChooseGame(WORD_GAME.name): "Gra w słowa",
    lobby_intents.COLOUR: "Tysiąc",
    lobby_intents.CLASSIC: "Tysiąc klasyczny",
}
_LINE_UPS = {
    1: "Przy pięciu i siedmiu osobach każdy gra na swoje konto.",
    2: "Sąsiedzi na liście grają w parze.",
    3: "Sąsiedzi na liście grają trójkami.",
}


class Player(View):
    name: str
    seat: int
    up: Button | None
    remove: Button


class LobbyView(View, tag="lobby", tag_field="screen"):
    question: QuestionView | None
    games: Row
    players: list[Player]
    add: Field
    hint: str
    start: Button | None
    menu: Menu


def lobby_view(host: Lobby, menu: Menu) -> LobbyView:
    plan, asked, sizes = host.state, host.question, lobby.table_sizes(host)
    ready, cards = len(plan.players) in sizes, plan.game == TYSIAC.name
    size = len(form_sides(plan.players)[0]) if ready and not cards else 1
    if not ready:
        hint = f"Potrzeba od {min(sizes)} do {max(sizes)} osób. Wpiszcie je tak, jak siedzą."
    else:
        hint = "Kolejność jak wskazówki zegara. Pierwsza osoba rozdaje." if cards else _LINE_UPS[size]
    chosen = ChooseGame(plan.game, plan.tysiac_rules.classic if cards else None)
    return LobbyView(
        question=question_view(asked) if asked and asked.prompt.about is not About.PLAYERS else None,
        games=choice("Gra", chosen, _GAMES, lambda game: game),
        players=[_player(name, at, at // size) for at, name in enumerate(plan.players)],
        add=Field("Imię", lobby_intents.Introduce(""), "name"),
        hint=hint,
        start=Button("Gramy!", lobby_intents.Start()) if ready else None,
        menu=menu,
    )


def _player(name: str, at: int, seat: int) -> Player:
    up = Button(f"Przesuń wyżej: {name}", lobby_intents.MoveUp(name)) if at else None
    return Player(name, seat, up, Button(f"Usuń: {name}", lobby_intents.Unseat(name)))
