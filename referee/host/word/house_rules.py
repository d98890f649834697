"""The commands that change house rules, before a game or during it."""

from dataclasses import replace

from referee.games.word.moves import HouseRules
from referee.games.word.rules import check_house_rules
from referee.host.grammar import Meaning, Patterns, Slot

COMMANDS: Patterns = {
    "thinking_time": ("czas do namysłu {seconds} (sekund|)", "{seconds} sekund do namysłu"),
    "no_thinking_time": ("(bez limitu czasu|wyłącz czas do namysłu)",),
    "together": ("odstęp {gap} (sekundy|)",),
    "merge_diacritics": ("{switch} ogonki",),
    "repeated_answers": ("{switch} powtarzanie haseł",),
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
    "seconds": Slot({said: str(n) for said, n in _SECONDS.items()}, {str(n): str(n) for n in range(1000)}),
    "gap": Slot(
        {said: str(gap) for said, gap in _GAPS.items()}, {f"{n / 10:g}": str(n / 10) for n in range(11)}
    ),
    "switch": Slot({"włącz": "on", "wyłącz": "off"}),
}


def changed(rules: HouseRules, said: Meaning) -> HouseRules:
    match said.intent:
        case "thinking_time":
            rules = replace(rules, thinking_time=float(said.values[0]))
        case "no_thinking_time":
            rules = replace(rules, thinking_time=None)
        case "together":
            rules = replace(rules, together=float(said.values[0]))
        case "merge_diacritics":
            rules = replace(rules, merge_diacritics=said.values[0] == "off")
        case _:
            rules = replace(rules, ban_repeated_answers=said.values[0] == "off")
    check_house_rules(rules)
    return rules
