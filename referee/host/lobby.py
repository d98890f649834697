"""Setting a game up by asking."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from referee.errors import RefereeError
from referee.events.common import Notice, Question
from referee.events.tysiac import TysiacRulesChanged
from referee.events.word import HouseRulesChanged
from referee.games.tysiac import rules as tysiac
from referee.games.tysiac.moves import HouseRules as TysiacRules
from referee.games.tysiac.state import PLAYERS as TYSIAC_PLAYERS
from referee.games.word.deck import THEMES_ON_CARD
from referee.games.word.moves import HouseRules
from referee.games.word.rules import check_players
from referee.games.word.state import PLAYERS
from referee.host import host as any_game
from referee.host.dialogue import NO, YES, YES_OR_NO, Asking, Dialogue, Handler, Remark
from referee.host.grammar import Grammar, Meaning, Patterns
from referee.host.names import check_names, find_player, names_in, split_names
from referee.host.stage import Stage
from referee.host.tysiac import house_rules as tysiac_rules
from referee.host.word import house_rules
from referee.polish.text import capital

_GAMES: Patterns = {
    "word_game": ("(gra|gramy) w słowa",),
    "tysiac": ("(tysiąc|gra w tysiąca|gramy w tysiąca)",),
    "colour": ("(tysiąc kolorowy|kolorowy tysiąc|gramy w kolorowego tysiąca|gramy w tysiąca kolorowego)",),
    "classic": (
        "(tysiąc klasyczny|klasyczny tysiąc|gramy w klasycznego tysiąca|gramy w tysiąca klasycznego)",
    ),
}
_COMMANDS: Patterns = {
    "start": ("(start|zaczynamy|gramy|to wszyscy|gotowe)",),
    "undo": ("cofnij",),
    "help": (*any_game.COMMANDS["help"], *any_game.COMMANDS["repeat"]),
    "players": ("grają …",),
    "number": ("tematy (numer|z numerem) {count}",),
    "any_number": ("losowe tematy",),
    "real_cards": ("(mamy własne karty|gramy własnymi kartami)",),
    "own_deck": ("(nie mamy kart|ty rozdajesz)",),
    **_GAMES,
    **house_rules.COMMANDS,
    **tysiac_rules.COMMANDS,
}
_GRAMMAR = Grammar(_COMMANDS, {**house_rules.SLOTS, **tysiac_rules.SLOTS, "count": any_game.COUNT})
_IN_A_GAME = Grammar(any_game.COMMANDS, {"count": any_game.COUNT})
_NAME = Grammar({"name": ("(jestem|mam na imię|nazywam się) *",), **_GAMES})
_EDITION = Grammar(
    {
        "colour": (*_GAMES["colour"], "(kolorowe|kolorowy|kolorowymi|karty kolorowe)"),
        "classic": (*_GAMES["classic"], "(klasyczne|klasyczny|klasycznymi|zwykłe|zwykłymi|zwykła talia)"),
    }
)
_EXPLAIN = Grammar({"yes": (*YES, "poproszę"), "no": (*NO, "(znamy|nie trzeba)")})

_WHO_PLAYS = (
    "Kto gra? Przedstawcie się po kolei, na przykład „Jestem Ala”, a na koniec powiedzcie „Sędzio, start”. "
    "Imiona można też wpisać po przecinku. Sąsiedzi na liście grają razem. "
    "Jeśli wolicie karty, powiedzcie „Gramy w Tysiąca”."
)
_WHO_PLAYS_TYSIAC = (
    "Kto gra? Od 2 do 4 osób, zgodnie z ruchem wskazówek zegara. Mówcie na przykład „Jestem Ala”, "
    "a na koniec „Sędzio, start”. Imiona można też wpisać po przecinku."
)


@dataclass(frozen=True)
class Plan:
    players: tuple[str, ...] = ()
    house_rules: HouseRules = field(default_factory=HouseRules)
    number: int | None = None
    """Which theme of each card, from 1."""
    real_cards: bool = False
    explain: bool = False
    resume: bool = False
    tysiac: TysiacRules | None = None
    """None for the word game."""


class Lobby(Dialogue):
    def __init__(self, stage: Stage, plan: Plan, unfinished: tuple[str, ...] = ()) -> None:
        """`unfinished` names the players of a game that could be carried on."""
        super().__init__(stage)
        self.plan = plan
        self._unfinished = unfinished
        self._edition_chosen = False

    @property
    def table_sizes(self) -> range:
        return TYSIAC_PLAYERS if self.plan.tysiac else PLAYERS

    @property
    def commands(self) -> Grammar:
        return _GRAMMAR

    @property
    def handlers(self) -> Mapping[str, Handler]:
        return {
            "start": lambda _: self._start(),
            "undo": lambda _: self._seat(self.plan.players[:-1]),
            "help": lambda _: self.remind(),
            "players": lambda said: self._seat((split_names if "," in said.text else names_in)(said.text)),
            "number": self._choose_number,
            "any_number": lambda _: self._change("Z każdej karty losuję temat.", number=None),
            "real_cards": lambda _: self._change("Tematy i litery podacie z własnych kart.", real_cards=True),
            "own_deck": lambda _: self._change("Tematy i litery wylosuję sam.", real_cards=False),
            **dict.fromkeys(house_rules.COMMANDS, self._change_house_rule),
            **dict.fromkeys(tysiac_rules.COMMANDS, self._change_tysiac_rule),
            **dict.fromkeys(_GAMES, self._choose_game),
        }

    def open(self) -> None:
        if not self._unfinished:
            self._ask_for_players()
            return
        message = f"Mam niedokończoną grę, w której grają: {', '.join(self._unfinished)}. Wracamy do niej?"
        self.ask(Asking(Question("resume", message, ("tak", "nie")), YES_OR_NO, self._take_resume))

    def read_move(self, line: str) -> None:
        if command := self.commands.parse(line):
            self.obey(Remark(command))
            return
        if self.asking and self.asking.question.about != "players":
            raise RefereeError(f"Odpowiedzcie: {' albo '.join(self.asking.question.options)}.")
        if _IN_A_GAME.parse(line):
            raise RefereeError("Gra jeszcze się nie zaczęła. Najpierw podajcie imiona graczy.")
        names, seated = names_in(line), self.plan.players
        words = tuple(word for name in names for word in name.split())
        # Two words may be one name, such as "babcia Zosia".
        alike = len({word[0].isupper() for word in words}) == 1
        if "," not in line and alike and len(words) >= max(3, min(self.table_sizes)):
            names = words
        more = bool(seated) and not any(find_player(name, seated) for name in names)
        whole_table = len(names) >= min(self.table_sizes) and not more
        self._seat(names if whole_table else (*seated, *names))
        if whole_table:
            self._start()

    def _take_resume(self, reply: Meaning) -> None:
        if reply.intent == "yes":
            self.plan, self.finished = replace(self.plan, resume=True), True
        else:
            self._ask_for_players()

    def _ask_for_players(self) -> None:
        def take(said: Meaning) -> None:
            if said.intent in _GAMES:
                self._choose_game(said)
            else:
                self._seat((*self.plan.players, capital(said.text)))

        message = _WHO_PLAYS_TYSIAC if self.plan.tysiac else _WHO_PLAYS
        if self.plan.players:
            message = (
                f"Grają: {', '.join(self.plan.players)}. Dopiszcie kogoś albo powiedzcie „Sędzio, start”."
            )
        self.ask(Asking(Question("players", message), _NAME, take, reminders=0))

    def _choose_game(self, said: Meaning) -> None:
        rules = self.plan.tysiac or TysiacRules()
        if said.intent == "word_game":
            self._change("Gramy w słowa.", tysiac=None)
        elif said.intent == "tysiac":
            self._change("Gramy w Tysiąca.", tysiac=rules)
        elif said.intent == "classic":
            self._change("Gramy w Tysiąca zwykłą talią.", tysiac=replace(rules, classic=True))
        else:
            self._change(
                "Gramy w Tysiąca kolorowymi kartami.", tysiac=TysiacRules(call_cards=rules.call_cards)
            )
        self._edition_chosen = said.intent in ("colour", "classic") or rules.classic
        if self.plan.tysiac and self.asking and self.asking.question.about == "edition":
            self._start()
        else:
            self._ask_for_players()

    def _check_players(self, players: tuple[str, ...]) -> None:
        if self.plan.tysiac:
            tysiac.check_players(players)
        elif len(players) in TYSIAC_PLAYERS and len(players) not in PLAYERS:
            raise RefereeError(
                "Do gry w słowa potrzeba od 4 do 9 osób. Dopiszcie kogoś albo powiedzcie „Gramy w Tysiąca”."
            )
        else:
            check_players(players)

    def _seat(self, players: tuple[str, ...]) -> None:
        check_names(players)
        if len(players) > max(len(self.plan.players), *self.table_sizes):
            self._check_players(players)
        enough = len(players) == min(self.table_sizes)
        ready = " Gdy to już wszyscy, powiedzcie „Sędzio, start”." if enough else ""
        self._change(
            f"Grają: {', '.join(players)}.{ready}" if players else "Lista jest pusta.", players=players
        )
        if self.asking and self.asking.question.about in ("edition", "explain"):
            self._ask_for_players()  # Its reply would start a game for a table that nobody has checked.

    def _choose_number(self, said: Meaning) -> None:
        number = int(said.values[0])
        if number > THEMES_ON_CARD:
            raise RefereeError("Na karcie jest osiem tematów. Wybierzcie numer od 1 do 8.")
        self._change(f"Z każdej karty biorę temat numer {number}.", number=number)

    def _change_house_rule(self, said: Meaning) -> None:
        before, rules = self.plan.house_rules, house_rules.changed(self.plan.house_rules, said)
        self.plan = replace(self.plan, house_rules=rules)
        self.stage.tell(HouseRulesChanged(rules.changes_from(before)))

    def _change_tysiac_rule(self, said: Meaning) -> None:
        before = self.plan.tysiac
        if before is None:
            raise RefereeError("To zasada Tysiąca. Żeby w niego zagrać, powiedzcie „Gramy w Tysiąca”.")
        rules = tysiac_rules.changed(before, said)
        self.plan = replace(self.plan, tysiac=rules)
        self.stage.tell(TysiacRulesChanged(rules.changes_from(before)))

    def _change(self, message: str, **changes: Any) -> None:
        self.plan = replace(self.plan, **changes)
        self.stage.tell(Notice(message))

    def _start(self) -> None:
        self._check_players(self.plan.players)
        if self.plan.tysiac and not self._edition_chosen:
            question = Question("edition", "Jakie macie karty: kolorowe czy zwykłe?", ("kolorowe", "zwykłe"))
            self.ask(Asking(question, _EDITION, self._choose_game))
            return

        def begin(explain: bool) -> None:
            self.plan, self.finished = replace(self.plan, explain=explain), True

        question = Question("explain", "Czy wyjaśnić zasady? Tak czy nie?", ("tak", "nie"))
        self.ask(
            Asking(question, _EXPLAIN, lambda reply: begin(reply.intent == "yes"), lambda: begin(False), 0)
        )
