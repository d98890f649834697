"""All that the page shows of the set-up."""

from referee.events.common import About
from referee.games.tysiac.rules import TYSIAC
from referee.games.word.rules import WORD_GAME
from referee.host import inputs
from referee.host import lobby_intents as intents
from referee.host.lobby_intents import ChooseGame
from referee.host.lobby_plan import Lobby, last_table, table_sizes, unfinished
from referee.host.lobby_seats import sides
from referee.host.past import PastGame
from referee.page.common import QuestionView, question_view
from referee.page.controls import Button, Field, Menu, Row, View, choice
from referee.polish.text import listed
from referee.voice.wording import score_line

_GAMES = {
    ChooseGame(WORD_GAME.name): "Gra w słowa",
    intents.COLOUR: "Tysiąc",
    intents.CLASSIC: "Tysiąc klasyczny",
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
    rename: Field
    remove: Button


class Unfinished(View):
    title: str
    when: str
    score: str
    button: Button


class LobbyView(View, tag="lobby", tag_field="screen"):
    question: QuestionView | None
    games: Row
    players: list[Player]
    add: Field
    last_table: Button | None
    shuffle: Button | None
    hint: str
    ready: bool
    start: Button
    practise: Button | None
    unfinished: list[Unfinished]
    back: Button | None
    leave: Button
    menu: Menu


def lobby_view(host: Lobby, menu: Menu) -> LobbyView:
    plan, asked, sizes, last = host.state, host.question, table_sizes(host), last_table(host)
    ready, cards = len(plan.players) in sizes, plan.game == TYSIAC.name
    size = len(sides(plan)[0]) if ready else 1
    if len(plan.players) > max(sizes):
        hint = f"Grać może najwyżej {max(sizes)} graczy. Usuńcie tych, którzy odpoczywają."
    elif not ready:
        hint = f"Potrzeba od {min(sizes)} do {max(sizes)} osób. Wpiszcie je tak, jak siedzą."
    else:
        hint = "Kolejność jak wskazówki zegara. Pierwsza osoba rozdaje." if cards else _LINE_UPS[size]
    chosen = ChooseGame(plan.game, plan.tysiac_rules.classic if cards else None)
    lacks_some = set(last) > set(plan.players)
    return LobbyView(
        question=question_view(asked) if asked and asked.prompt.about is not About.PLAYERS else None,
        games=choice("Gra", chosen, _GAMES, lambda game: game),
        players=[_player(name, at, at // size) for at, name in enumerate(plan.players)],
        add=Field("Imię", intents.Introduce(""), "name"),
        last_table=Button(f"Jak ostatnio: {listed(last)}", intents.SeatLastTable())
        if lacks_some and not ready
        else None,
        shuffle=Button("Losuj drużyny" if size > 1 else "Losuj kolejność", intents.Shuffle())
        if ready
        else None,
        hint=hint,
        ready=ready,
        start=Button("Gramy!", intents.Start()),
        practise=Button("Próba", intents.Practise()) if host.aloud and not cards else None,
        unfinished=[_unfinished(host, game) for game in unfinished(host)],
        back=Button("Cofnij", inputs.Undo()) if host.record.steps else None,
        leave=Button("Na dziś koniec", inputs.End()),
        menu=menu,
    )


def _player(name: str, at: int, seat: int) -> Player:
    up = Button(f"Przesuń wyżej: {name}", intents.MoveUp(name)) if at else None
    rename = Field(f"Zmień imię: {name}", intents.Rename(name, ""), "to")
    return Player(name, seat, up, rename, Button(f"Usuń: {name}", intents.Unseat(name)))


def _unfinished(host: Lobby, game: PastGame) -> Unfinished:
    when = f"{game.day(host.notes.today)}, {game.played:%H:%M}"
    return Unfinished(
        game.title, when, score_line(game.standings), Button("Dokończ", intents.CarryOn(game.id))
    )
