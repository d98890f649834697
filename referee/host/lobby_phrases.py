"""How things are said before a game."""

from referee.errors import RefereeError
from referee.games.tysiac.rules import TYSIAC
from referee.games.word.rules import WORD_GAME
from referee.host import any_game, inputs, speech
from referee.host.grammar import Grammar, Patterns
from referee.host.host import AnyHost
from referee.host.inputs import NO, YES, Input, Intent
from referee.host.lobby_intents import (
    CLASSIC,
    COLOUR,
    ChooseCards,
    ChooseGame,
    ChooseNumber,
    Introduce,
    Seat,
    Start,
)
from referee.host.names import find_player, names_in, split_names
from referee.host.questions import WAYS_TO_AGREE
from referee.host.tysiac import house_rules as tysiac_rules
from referee.host.word import house_rules as word_rules
from referee.polish.text import capital

_GAMES: Patterns[Intent] = {
    lambda: ChooseGame(WORD_GAME.name): ("(gra|gramy) w słowa",),
    lambda: ChooseGame(TYSIAC.name): ("(tysiąc|gra w tysiąca|gramy w tysiąca)",),
    lambda: COLOUR: (
        "(tysiąc kolorowy|kolorowy tysiąc|gramy w kolorowego tysiąca|gramy w tysiąca kolorowego)",
    ),
    lambda: CLASSIC: (
        "(tysiąc klasyczny|klasyczny tysiąc|gramy w klasycznego tysiąca|gramy w tysiąca klasycznego)",
    ),
}
COMMANDS: Grammar[Intent] = Grammar(
    {
        Start: ("(start|zaczynamy|gramy|to wszyscy|gotowe)",),
        inputs.Undo: ("cofnij",),
        inputs.Help: (*any_game.COMMANDS[inputs.Help], *any_game.COMMANDS[inputs.Repeat]),
        lambda names: Seat((split_names if "," in names else names_in)(names)): ("grają …",),
        ChooseNumber: ("tematy (numer|z numerem) {count}", "losowe tematy"),
        lambda: ChooseCards(real=True): ("(mamy własne karty|gramy własnymi kartami)",),
        lambda: ChooseCards(real=False): ("(nie mamy kart|ty rozdajesz)",),
    },
    _GAMES,
    word_rules.COMMANDS,
    tysiac_rules.COMMANDS,
    slots={**word_rules.SLOTS, **tysiac_rules.SLOTS, "count": any_game.COUNT},
)
_IN_A_GAME = Grammar(any_game.COMMANDS, slots={"count": any_game.COUNT})
NAME: Grammar[Intent] = Grammar(
    {lambda name: Introduce(capital(name)): ("(jestem|mam na imię|nazywam się) *",)}, _GAMES
)
EDITION: Grammar[Intent] = Grammar(
    {
        lambda: COLOUR: ("(kolorowe|kolorowy|kolorowymi|karty kolorowe)",),
        lambda: CLASSIC: ("(klasyczne|klasyczny|klasycznymi|zwykłe|zwykłymi|zwykła talia)",),
    },
    _GAMES,
)
EXPLAIN: Grammar[Intent] = Grammar(
    {lambda: YES: (*WAYS_TO_AGREE, "poproszę"), lambda: NO: ("(nie|znamy|nie trzeba)",)}
)


def commands(host: AnyHost) -> Grammar[Intent]:
    return COMMANDS


def read(host: AnyHost, line: str, fewest: int) -> Input:
    """`fewest` is the smallest table of the chosen game."""
    if said := speech.understand(host, line):
        return said
    if command := COMMANDS.parse(line):
        return Input(command)
    if host.question and host.question.prompt.options:
        raise RefereeError(f"Odpowiedzcie: {' albo '.join(host.question.prompt.options)}.")
    if _IN_A_GAME.parse(line):
        raise RefereeError("Gra jeszcze się nie zaczęła. Najpierw podajcie imiona graczy.")
    names, seated = names_in(line), host.state.players
    words = tuple(word for name in names for word in name.split())
    # Two words may be one name, such as "babcia Zosia".
    alike = len({word[0].isupper() for word in words}) == 1
    if "," not in line and alike and len(words) >= max(3, fewest):
        names = words
    more = bool(seated) and not any(find_player(name, seated) for name in names)
    return Input(Seat(names, start=True) if len(names) >= fewest and not more else Seat((*seated, *names)))
