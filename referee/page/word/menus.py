"""The word game's corrections, table business and house rules, as controls."""

from referee.events.word import Match
from referee.games.word.moves import HouseRules
from referee.games.word.state import State
from referee.host.word.attempt import Attempt
from referee.page.common import ANY_GAME, ENDING
from referee.page.controls import Field, Row, choice, command, commands, listed

_THINKING_TIMES = (15.0, 30.0, 45.0, 60.0)
_GAPS = (0.2, 0.3, 0.4, 0.6, 1.0)


def house_rules(rules: HouseRules) -> list[Row]:
    times = sorted({*_THINKING_TIMES, rules.thinking_time or _THINKING_TIMES[0]})
    time_labels: dict[float | None, str] = {time: _seconds(time) for time in times}
    return [
        choice(
            "Czas do namysłu",
            rules.thinking_time,
            time_labels | {None: "bez limitu"},
            lambda time: f"czas do namysłu {time:.0f}" if time else "bez limitu czasu",
        ),
        choice(
            "Odstęp między głosami",
            rules.together,
            {gap: _seconds(gap) for gap in sorted({*_GAPS, rules.together})},
            lambda gap: f"odstęp {round(gap, 1):g}",
        ),
        choice(
            "Ł, Ś, Ż i inne",
            rules.merge_diacritics,
            {False: "osobne litery", True: "jak L, S, Z"},
            lambda merged: f"{_switch(not merged)} ogonki",
        ),
        choice(
            "Powtarzanie haseł",
            rules.ban_repeated_answers,
            {False: "wolno", True: "nie wolno"},
            lambda banned: f"{_switch(not banned)} powtarzanie haseł",
        ),
    ]


def corrections(attempt: Attempt, before: State) -> list[Row | Field]:
    outcome = {"Pudło": "pudło"} if attempt.match in (Match.SAME, None) else {"Trafili": "trafili"}
    answer = outcome | {"Sprzeciw": "sprzeciw"} if attempt.answered else {}
    return [
        *([Field("Właściwe hasło", command("hasło to "))] if attempt.answered else []),
        Field("Właściwa podpowiedź", command("podpowiedź to ")),
        commands(
            "Co się stało?",
            answer
            | {
                "To słowo już było": "to słowo już było",
                "To nie była podpowiedź": "to nie była podpowiedź",
                "Powtórka": "powtórka",
            },
        ),
        commands("Kto podpowiadał?", {listed(side): f"podpowiadał {side[0]}" for side in before.sides_in}),
    ]


def table(state: State) -> list[Row | Field]:
    return [
        commands("Karty", {"Zmień temat": "zmień temat", "Pomiń literę": "pomiń literę"}),
        Field("Własny temat", command("temat to ")),
        Field("Własna litera", command("litera ")),
        commands("Odchodzi", {name: f"odchodzi {name}" for name in state.next_players or state.players}),
        Field("Dołącza", command("dołącza ")),
        *house_rules(state.house_rules),
        ANY_GAME,
        ENDING,
    ]


def _seconds(seconds: float) -> str:
    return f"{seconds:g} s".replace(".", ",")


def _switch(on: bool) -> str:
    return "włącz" if on else "wyłącz"
