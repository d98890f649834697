"""The commands that change Tysiąc's house rules, before a game or during it."""

from dataclasses import replace

from referee.games.tysiac.moves import BARRELS, HouseRules
from referee.games.tysiac.rules import check_house_rules, require_classic
from referee.host.grammar import Meaning, Patterns, Slot

COMMANDS: Patterns = {
    "call_cards": ("{switch} podawanie kart",),
    "must_trump": ("{switch} (przymus atutowy|przymus atutu)",),
    "later_bombs": ("{switch} kolejne bomby",),
    "four_nines": ("{switch} cztery dziewiątki",),
    "barrel": ("beczka od {barrel}",),
}
"""Each intent is the name of its rule."""

SLOTS = {
    "switch": Slot({"włącz": "on", "wyłącz": "off"}),
    "barrel": Slot(
        dict(zip(("ośmiuset", "dziewięciuset"), map(str, BARRELS), strict=True)),
        {str(points): str(points) for points in range(100, 1001, 10)},
    ),
}


def changed(rules: HouseRules, said: Meaning) -> HouseRules:
    if said.intent != "call_cards":
        require_classic(rules)  # Even at its default, or the referee would confirm a rule that it ignores.
    if said.intent == "barrel":
        rules = replace(rules, barrel=int(said.values[0]))
    else:
        rules = replace(rules, **{said.intent: said.values[0] == "on"})
    check_house_rules(rules)
    return rules
