"""The parts of a view that every game has: the open question, the podium and the main commands."""

from collections.abc import Mapping
from typing import Any

from referee.events.common import Question, Standing
from referee.host.host import Host
from referee.page.controls import Button, Field, Row, View, command, commands, listed
from referee.polish.text import capital

ANY_GAME = commands(
    "Sędzia",
    {"Powtórz": "powtórz", "Podaj wynik": "wynik", "Zasady": "zasady", "Polecenia": "pomoc"},
)
ENDING = commands("Koniec", {"Zakończ grę": "koniec gry"})


def game_view(host: Host[Any, Any]) -> View:
    return {
        "paused": host.paused,
        "pause": Button("Pauza", command("pauza")),
        "goOn": Button("Gramy dalej", command("gramy dalej")),
        "undo": Button("Cofnij", command("cofnij")),
        "podium": _podium(host.state.standings) if host.over else None,
    }


def question_view(question: Question, field: Field | None = None, names: Mapping[str, str] = {}) -> View:
    """`names` goes from each name that a reply may end with to its label. Such replies share a row."""
    rows: dict[str, list[Button]] = {}
    for option in question.options:
        verdict, _, name = option.rpartition(", ")
        if name in names:
            rows.setdefault(verdict, []).append(Button(names[name], option))
        else:
            rows.setdefault("", []).append(Button(capital(option), option))
    return {
        "about": question.about,
        "message": question.message,
        "rows": [Row(capital(verdict), tuple(buttons)) for verdict, buttons in rows.items()],
        "field": field,
    }


def _podium(standings: tuple[Standing, ...]) -> View:
    places = [
        {
            "name": listed(standing.players),
            "points": standing.points,
            "place": 1 + sum(other.points > standing.points for other in standings),
            "seat": seat,
        }
        for seat, standing in sorted(enumerate(standings), key=lambda seated: -seated[1].points)
    ]
    return {
        "places": places,
        "rematch": Button("Rewanż!", command("rewanż")),
        "leave": Button("Na dziś koniec", command("koniec")),
    }
