"""The commands that change house rules, before a game or during it."""

from collections.abc import Callable
from functools import partial

from referee.games.word.moves import HouseRules
from referee.games.word.rules import WORD_GAME, check_house_rules
from referee.host.any_game import SWITCH, with_rule
from referee.host.grammar import Patterns, Slot
from referee.host.inputs import Intent, SetRule

rule = partial(SetRule, WORD_GAME.name)


def _opposite(name: str) -> Callable[[bool], SetRule]:
    return lambda on: rule(name, not on)


COMMANDS: Patterns[Intent] = {
    partial(rule, "thinking_time"): ("czas do namysłu {seconds} (sekund|)", "{seconds} sekund do namysłu"),
    partial(rule, "thinking_time", None): ("(bez limitu czasu|wyłącz czas do namysłu)",),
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

SLOTS = {
    "seconds": Slot(_SECONDS, {str(n): n for n in range(1000)}),
    "gap": Slot(_GAPS, {f"{n / 10:g}": n / 10 for n in range(11)}),
    "switch": SWITCH,
}


def changed(rules: HouseRules, change: SetRule) -> HouseRules:
    return with_rule(rules, change, check_house_rules)
