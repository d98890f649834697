"""The parts of a view that every game has: the open question, the podium and the main commands."""

from collections.abc import Mapping

from referee.events.common import About, Highlight, Rank
from referee.host import inputs
from referee.host.finale import ranking_of
from referee.host.host import AnyHost
from referee.host.inputs import CANCEL, Reply, Verdict
from referee.host.lobby_intents import ToLobby
from referee.host.questions import OpenQuestion
from referee.host.word.intents import Decide
from referee.host.word.questions import VERDICT_WORDS
from referee.page.controls import Button, Field, Row, View, row
from referee.polish.text import capital, listed

ANY_GAME = row(
    "Sędzia",
    {
        "Powtórz": inputs.Repeat(),
        "Podaj wynik": inputs.TellScore(),
        "Zasady": inputs.TellRules(),
        "Polecenia": inputs.Help(),
    },
)
ENDING = row("Ta gra", {"Odłóż i wybierz inną grę": ToLobby(), "Zakończ grę": inputs.End()})

_LOOKS = {Verdict.YES: "good", Verdict.NO: "bad", Verdict.MISS: "bad"}


class QuestionView(View):
    number: int
    about: About
    message: str
    rows: list[Row]
    field: Field | None
    way_out: Button | None


class Place(View):
    name: str
    points: int
    place: int
    seat: int


class Podium(View):
    places: list[Place]
    highlights: list[Highlight]
    ranking: tuple[Rank, ...]
    sequels: list[Button]


class Tools(View):
    paused: bool
    pause: Button
    go_on: Button
    undo: Button


def tools(host: AnyHost) -> Tools:
    pause, go_on = Button("Pauza", inputs.Pause()), Button("Gramy dalej", inputs.GoOn())
    return Tools(host.paused, pause, go_on, Button("Cofnij", inputs.Undo()))


def question_view(asked: OpenQuestion, teams: Mapping[str, str] = {}) -> QuestionView:
    """`teams` goes from a player to their label. Replies that differ only in the player share a row."""
    prompt, rows = asked.prompt, dict[str, list[Button]]()
    for words, intent in prompt.options.items():
        heading, button = "", Button(capital(words), intent, asked.number)
        if isinstance(intent, Reply):
            button.look = _LOOKS.get(intent.verdict, "")
            for player in intent.players:
                heading, button.label = VERDICT_WORDS.get(intent.verdict, ""), teams.get(player, player)
        rows.setdefault(capital(heading), []).append(button)
    has_way_out = prompt.due or CANCEL in prompt.options.values()
    return QuestionView(
        asked.number,
        prompt.about,
        prompt.message,
        [Row(heading, buttons) for heading, buttons in rows.items()],
        None,
        None if has_way_out else Button("Anuluj", CANCEL, asked.number),
    )


def podium(host: AnyHost) -> Podium:
    standings = host.state.standings
    places = [
        Place(
            listed(side.players),
            side.points,
            1 + sum(other.points > side.points for other in standings),
            seat,
        )
        for seat, side in sorted(enumerate(standings), key=lambda seated: -seated[1].points)
    ]
    sequels = [
        *([Button("Dogrywka!", Decide(), look="good")] if host.script.can_break_tie(host.state) else []),
        Button("Rewanż!", inputs.Rematch(), look="main"),
        Button("Inna gra", ToLobby()),
        Button("Na dziś koniec", inputs.End()),
    ]
    return Podium(places, host.script.highlights(host.record), ranking_of(host), sequels)
