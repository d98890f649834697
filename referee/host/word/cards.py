"""Themes and letters that the table swaps, or reads out from real cards."""

from dataclasses import replace

from referee.errors import RefereeError
from referee.events.common import About
from referee.games.word.attempts import require_phase
from referee.games.word.deck import Theme
from referee.games.word.moves import SetRound
from referee.games.word.state import Phase, State
from referee.host.any_game import play_on
from referee.host.grammar import Grammar, Patterns, Slot
from referee.host.inputs import Intent, Reply
from referee.host.questions import Prompt, Topic
from referee.host.word.intents import SetLetter, SetTheme
from referee.host.word.notes import WordHost
from referee.polish.alphabet import LETTER_NAMES, spell

LONGEST_THEME = 200


def _letter(named: str, example: str = "") -> SetLetter:
    """The example is far easier to hear than the letter's name."""
    return SetLetter(example[:1] or named)


COMMANDS: Patterns[Intent] = {
    SetTheme: ("temat (|to) …",),
    _letter: ("litera {letter}", "litera {letter} jak *"),
}
LETTER = Slot(
    {form: letter for letter, name in LETTER_NAMES.items() for form in (name, letter.upper(), spell(letter))},
    # So that these are refused, and not taken for their plain letters.
    {letter: letter for letter in "ąęń"},
)

_THEME = Prompt(
    About.THEME,
    "Jaki jest temat? Zacznijcie od słowa „temat”.",
    replies=Grammar({SetTheme: (*COMMANDS[SetTheme], "…")}),
)
_LETTER = Prompt(
    About.LETTER,
    "Jaka litera?",
    replies=Grammar({_letter: (*COMMANDS[_letter], "{letter} jak *", "{letter}")}, slots={"letter": LETTER}),
)


class NextCard(Topic, frozen=True):
    def ask(self, host: WordHost) -> WordHost:
        return host.asking(self, replace(_LETTER if host.state.theme.text else _THEME, due=True))


class OtherTheme(Topic, frozen=True):
    def ask(self, host: WordHost) -> WordHost:
        require_phase(host.state, Phase.READING_CARDS, Phase.THINKING)
        return host.asking(self, _THEME)

    def take(self, host: WordHost, reply: Reply) -> WordHost:
        return play_on(host)


def with_theme(state: State, theme: str) -> SetRound:
    if not 0 < len(theme) <= LONGEST_THEME:
        raise RefereeError(f"Temat może mieć najwyżej {LONGEST_THEME} znaków. Podajcie krótszy.")
    return SetRound(replace(state.round, theme=Theme(theme)))


def with_letter(state: State, letter: str) -> SetRound:
    if letter.lower() not in LETTER_NAMES:
        raise RefereeError("Nie znam takiej litery. Powiedzcie na przykład: „litera T jak Tomek”.")
    letters = list(state.round.letters)
    letters[state.place[1]] = letter.lower()
    return SetRound(replace(state.round, letters=tuple(letters)))
