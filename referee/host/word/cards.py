"""Themes and letters that the table reads out from real cards."""

from collections.abc import Callable
from dataclasses import replace

from referee.errors import RefereeError
from referee.events.common import Question
from referee.games.word.deck import Theme
from referee.games.word.moves import SetRound
from referee.games.word.state import State
from referee.host.dialogue import Asking
from referee.host.grammar import Grammar, Meaning, Patterns, Slot
from referee.polish.alphabet import LETTER_NAMES, spell

LONGEST_THEME = 200

COMMANDS: Patterns = {"theme": ("temat (|to) …",), "letter": ("litera {letter}", "litera {letter} jak *")}
LETTER = Slot(
    {form: letter for letter, name in LETTER_NAMES.items() for form in (name, letter.upper(), spell(letter))},
    # So that these are refused, and not taken for their plain letters.
    {letter: letter for letter in "ąęń"},
)

_THEME_REPLIES = Grammar({"theme": (*COMMANDS["theme"], "…")})
_LETTER_REPLIES = Grammar({"letter": (*COMMANDS["letter"], "{letter} jak *", "{letter}")}, {"letter": LETTER})


def ask_for_card(state: State, play: Callable[[SetRound], None]) -> Asking:
    def take(reply: Meaning) -> None:
        play(read_card(state, reply))

    if not state.theme.text:
        question = Question("theme", "Jaki jest temat? Zacznijcie od słowa „temat”.")
        return Asking(question, _THEME_REPLIES, take, reminders=0)
    return Asking(Question("letter", "Jaka litera?"), _LETTER_REPLIES, take, reminders=0)


def read_card(state: State, said: Meaning) -> SetRound:
    if said.intent == "theme":
        if len(said.text) > LONGEST_THEME:
            raise RefereeError(f"Temat może mieć najwyżej {LONGEST_THEME} znaków. Podajcie krótszy.")
        return SetRound(replace(state.round, theme=Theme(said.text)))
    # The example is far easier to hear than the letter's name.
    letter = said.text[:1].lower() or said.values[0]
    if letter not in LETTER_NAMES:
        raise RefereeError("Nie znam takiej litery. Powiedzcie na przykład: „litera T jak Tomek”.")
    letters = list(state.round.letters)
    letters[state.place[1]] = letter
    return SetRound(replace(state.round, letters=tuple(letters)))
