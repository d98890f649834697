"""The word game's corrections, table business and house rules, as controls."""

from functools import partial

from referee.events.word import Match
from referee.games.word.deck import THEMES_ON_CARD
from referee.games.word.moves import HouseRules
from referee.games.word.state import State
from referee.host.inputs import Intent
from referee.host.lobby_intents import ChooseCards, ChooseLength, ChooseNumber
from referee.host.lobby_plan import Plan
from referee.host.word import intents
from referee.host.word.attempt import Attempt
from referee.host.word.house_rules import rule
from referee.page.common import ANY_GAME, ENDING
from referee.page.controls import Field, Menu, Pick, Row, choice, row
from referee.polish.text import listed

_THINKING_TIMES = (15.0, 30.0, 45.0, 60.0)
_GAPS = (0.2, 0.3, 0.4, 0.6, 1.0)


def planning(plan: Plan) -> Menu:
    source = choice(
        "Tematy i litery", plan.real_cards, {False: "losuje sędzia", True: "z własnych kart"}, ChooseCards
    )
    numbers: dict[int | None, str] = {number: str(number) for number in range(1, THEMES_ON_CARD + 1)}
    number = choice("Numer tematu", plan.number, {None: "losowy"} | numbers, ChooseNumber)
    length = choice("Długość gry", plan.short, {False: "6 rund", True: "krótka: 3 rundy"}, ChooseLength)
    return [length, source, *([] if plan.real_cards else [number]), *house_rules(plan.word_rules)]


def house_rules(rules: HouseRules) -> list[Row]:
    times = sorted({*_THINKING_TIMES, rules.thinking_time or _THINKING_TIMES[0]})
    options: dict[str, tuple[str, dict[float | None, str]]] = {
        "thinking_time": (
            "Czas do namysłu",
            {**{time: _seconds(time) for time in times}, None: "bez limitu"},
        ),
        "together": (
            "Odstęp między głosami",
            {gap: _seconds(gap) for gap in sorted({*_GAPS, rules.together})},
        ),
        "merge_diacritics": ("Ł, Ś, Ż i inne", {False: "osobne litery", True: "jak L, S, Z"}),
        "ban_repeated_answers": ("Powtarzanie haseł", {False: "wolno", True: "nie wolno"}),
        "strict_dictionary": ("Słowa nowe i potoczne", {False: "liczą się", True: "pod głosowanie"}),
        "check_theme": ("Temat sprawdza", {True: "sędzia", False: "sam stół"}),
    }
    return [
        choice(label, getattr(rules, name), values, partial(rule, name))
        for name, (label, values) in options.items()
    ]


def corrections(attempt: Attempt, before: State) -> Menu:
    happened: dict[str, Intent] = {}
    if attempt.answered:
        hit = attempt.match in (Match.SAME, None)
        happened |= {"Pudło": intents.CallMiss()} if hit else {"Trafili": intents.CallHit()}
        happened["Sprzeciw"] = intents.Object()
    happened |= {
        "To słowo już było": intents.CallUsed(),
        "To nie była podpowiedź": intents.StrikeOut(no_clue=True),
        "Powtórka": intents.StrikeOut(),
    }
    return [
        *([Field("Właściwe hasło", intents.CorrectWord(""), "word")] if attempt.answered else []),
        Field("Właściwa podpowiedź", intents.CorrectClue(""), "clue"),
        row("Co się stało?", happened),
        row("Kto podpowiadał?", {listed(side): intents.CorrectPlayers(side[:1]) for side in before.sides_in}),
    ]


def table(state: State) -> Menu:
    return [
        ENDING,
        row("Karty", {"Zmień temat": intents.SwapTheme(), "Pomiń literę": intents.SkipLetter()}),
        Field("Własny temat", intents.SetTheme(""), "theme"),
        Field("Własna litera", intents.SetLetter(""), "letter"),
        row("Odchodzi", {name: intents.Leave((name,)) for name in state.table}),
        Field("Dołącza", intents.Join(()), "names"),
        Field(
            "Wchodzi za kogoś",
            intents.Substitute(state.table[0], ""),
            "newcomer",
            pick=Pick("Kto odchodzi", "leaver", state.table),
        ),
        *house_rules(state.house_rules),
        ANY_GAME,
    ]


def _seconds(seconds: float) -> str:
    return f"{seconds:g} s".replace(".", ",")
