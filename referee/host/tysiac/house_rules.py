"""The commands that change Tysiąc's house rules, before a game or during it."""

from functools import partial

from referee.games.tysiac.moves import BARRELS, HouseRules
from referee.games.tysiac.rules import TYSIAC, check_house_rules, require_classic
from referee.host.any_game import SWITCH, with_rule
from referee.host.grammar import Patterns, Slot
from referee.host.inputs import Intent, SetRule

rule = partial(SetRule, TYSIAC.name)

COMMANDS: Patterns[Intent] = {
    partial(rule, "call_cards"): ("{switch} podawanie kart",),
    partial(rule, "must_trump"): ("{switch} (przymus atutowy|przymus atutu)",),
    partial(rule, "later_bombs"): ("{switch} kolejne bomby",),
    partial(rule, "four_nines"): ("{switch} cztery dziewiątki",),
    partial(rule, "barrel"): ("beczka od {barrel}",),
}

SLOTS = {
    "switch": SWITCH,
    "barrel": Slot(
        dict(zip(("ośmiuset", "dziewięciuset"), BARRELS, strict=True)),
        {str(points): points for points in range(100, 1001, 10)},
    ),
}


def changed(rules: HouseRules, change: SetRule) -> HouseRules:
    if change.name != "call_cards":
        require_classic(rules)  # Even at its default, or the referee would confirm a rule that it ignores.
    return with_rule(rules, change, check_house_rules)
