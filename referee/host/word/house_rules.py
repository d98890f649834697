"""The commands that change house rules, before a game or during it."""

from collections.abc import Callable
from functools import partial

from referee.games.word.moves import HouseRules
from referee.games.word.rules import WORD_GAME, check_house_rules
from referee.host.any_game import SWITCH, with_rule
from referee.host.grammar import Patterns, Slot
from referee.host.inputs import Intent, SetRule
from referee.polish.durations import read_duration
from referee.polish.inflection import counted
from referee.polish.numerals import read_number

rule = partial(SetRule, WORD_GAME.name)


def _opposite(name: str) -> Callable[[bool], SetRule]:
    return lambda on: rule(name, not on)


COMMANDS: Patterns[Intent] = {
    partial(rule, "thinking_time"): (
        "czas do namysłu {seconds}",
        "{seconds} do namysłu",
        "~(ustaw|zmień|skróć|limit|czas na|wydłuż czas do|na literę|na odpowiedź|na turę) {duration}",
        "~(ustaw|zmień) czas {seconds}",
        "~{duration} (namysł|każda)",
        "+ czas namysł każda litera ustaw wydłuż cała",
    ),
    partial(rule, "thinking_time", None): (
        "(bez limitu czasu|wyłącz czas do namysłu)",
        "~(bez|wyłącz|nie licz|nie mierz|nie chcemy) (czasu|limitu)",
    ),
    partial(rule, "together"): ("odstęp {gap} (sekundy|)",),
    _opposite("merge_diacritics"): ("{switch} ogonki",),
    _opposite("ban_repeated_answers"): ("{switch} powtarzanie haseł",),
    partial(rule, "strict_dictionary"): ("{switch} ścisły słownik",),
    partial(rule, "check_theme"): ("{switch} sprawdzanie (tematu|tematów)",),
}

_SECONDS = {
    "dziesięć": 10, "piętnaście": 15, "dwadzieścia": 20, "trzydzieści": 30, "czterdzieści": 40,
    "czterdzieści pięć": 45, "pięćdziesiąt": 50, "sześćdziesiąt": 60, "dziewięćdziesiąt": 90,
    "sto dwadzieścia": 120,
}  # fmt: skip
_GAPS = {
    "dwie dziesiąte": 0.2,
    "trzy dziesiąte": 0.3,
    "cztery dziesiąte": 0.4,
    "pół": 0.5,
    "sześć dziesiątych": 0.6,
}


def _in_seconds(seconds: float) -> str:
    return counted(round(seconds), "sekunda")


SLOTS = {
    "seconds": Slot(
        {f"{words} sekund": seconds for words, seconds in _SECONDS.items()},
        read=lambda words: read_duration(words) or read_number(words),
        name=_in_seconds,
    ),
    "duration": Slot({}, read=read_duration, name=_in_seconds),
    "gap": Slot(_GAPS, {f"{n / 10:g}": n / 10 for n in range(11)}, read_duration),
    "switch": SWITCH,
}


def changed(rules: HouseRules, change: SetRule) -> HouseRules:
    return with_rule(rules, change, check_house_rules)
