"""The word game's host: its flow, with the commands and typed lines that steer it."""

import itertools
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache

from referee.errors import RefereeError
from referee.events.common import Notice
from referee.games.word import moves
from referee.games.word.attempts import require_in
from referee.games.word.deck import Round, Theme
from referee.games.word.state import Phase, State, form_sides
from referee.host import host as any_game
from referee.host.dialogue import Handler, Remark
from referee.host.grammar import Grammar, Meaning, Patterns
from referee.host.names import check_names, looks_like_a_name, name_slots, names_in, newcomer
from referee.host.stage import Stage
from referee.host.word import cards, corrections, house_rules, lines, texts
from referee.host.word.attempt import WordRecord
from referee.host.word.flow import WordFlow
from referee.host.word.own_words import OwnWords

COMMANDS: Patterns = {
    "give_point": (
        "(|daj|dodaj|dolicz) punkt dla {whose}",
        "(daj|dodaj|dolicz) punkt {whom}",
        "plus punkt {who}",
        "jeden punkt dla {whose}",
    ),
    "give_two_points": ("(|daj|dodaj) dwa punkty dla {whose}",),
    "take_point": ("(zabierz|odejmij|odbierz) punkt {whom}", "minus punkt dla {whose}", "minus punkt {who}"),
    "swap_theme": ("(zmień|wymień|inny|nowy) temat", "zmieniamy temat"),
    "skip_letter": ("(pomiń|opuść|zmień) (|tę) literę", "(następna|inna) litera", "pomijamy literę"),
    "leave": ("{who} (odchodzi|odchodzą|wychodzi|rezygnuje|kończy grę)", "(odchodzi|wychodzi) {who}"),
    "join": ("(dołącza|dochodzi|wraca|dodaj gracza|nowy gracz) *", "(dołączają|wracają) …"),
    "situation": (
        "(jaki|jaki jest|przypomnij|powtórz) temat",
        "(jaka|jaka jest) litera",
        "(przypomnij|powtórz) literę",
    ),
    "learn_voices": ("(naucz się głosów|poznaj nasze głosy|zapamiętaj nasze głosy)",),
    "forget": ("zapomnij słowo *",),
}

_JOINS = re.compile(r"s[ęe]dzio\W+(\w.*) (?:dołącza|dołączają|wraca|wracają)\W*$", re.IGNORECASE)

Redeal = Callable[[State], Round]
"""Another theme for the present round."""


@lru_cache(maxsize=2)
def _grammar(players: tuple[str, ...], known: tuple[str, ...]) -> Grammar:
    sides = form_sides(players)
    groups = sides if len(sides[0]) > 1 else ()
    pairs = list(itertools.permutations(players, 2))
    any_order = [*pairs, *(order for side in groups for order in itertools.permutations(side))]
    patterns = (any_game.COMMANDS, COMMANDS, corrections.COMMANDS, cards.COMMANDS, house_rules.COMMANDS)
    slots = {
        **name_slots(known, groups, any_order),
        "pair": name_slots((), () if groups else pairs)["who"],
        **house_rules.SLOTS,
        "letter": cards.LETTER,
        "count": any_game.COUNT,
    }
    return Grammar(dict(itertools.chain.from_iterable(table.items() for table in patterns)), slots)


class WordHost(WordFlow):
    help = texts.HELP

    def __init__(
        self, record: WordRecord, stage: Stage, own_words: OwnWords, redeal: Redeal, resumed: bool = False
    ) -> None:
        super().__init__(record, stage, own_words, resumed)
        self.rules = texts.rules(self.state.in_teams)
        self.on_buzzer: Callable[[str | None], None] | None = None
        """Set in a live game, where a key stands in for the slap and the clue is spoken."""
        self.on_lesson: Callable[[], None] | None = None
        self._redeal = redeal

    @property
    def commands(self) -> Grammar:
        return _grammar(self.state.players, self.state.known)

    @property
    def handlers(self) -> Mapping[str, Handler]:
        return {
            **super().handlers,
            **corrections.Corrections(self).handlers,
            **dict.fromkeys(
                cards.COMMANDS, lambda said: self._between_attempts(cards.read_card(self.state, said))
            ),
            **dict.fromkeys(house_rules.COMMANDS, self._change_house_rule),
            "give_point": lambda said: self._adjust(said, 1),
            "give_two_points": lambda said: self._adjust(said, 2),
            "take_point": lambda said: self._adjust(said, -1),
            "swap_theme": lambda _: self._swap_theme(),
            "skip_letter": lambda _: self._between_attempts(moves.SkipLetter()),
            "leave": self._leave,
            "join": self._join,
            "situation": lambda _: self.remind(),
            "learn_voices": lambda _: self._learn_voices(),
            "forget": self._forget,
        }

    def understand(self, text: str) -> Remark | None:
        # A pattern can be open only at its end, so "Ola dołącza" is turned around.
        joins = _JOINS.match(text)
        if joins and all(map(looks_like_a_name, names_in(joins[1]))):
            text = f"Sędzio, dołącza {joins[1]}"
        return super().understand(text)

    def is_move(self, line: str) -> bool:
        parts = lines.split_line(self, line)
        return len(parts) > 1 or parts[0].slap

    def read_move(self, line: str) -> None:
        parts = lines.split_line(self, line)
        buzzer = parts[0].slap and not parts[0].text
        if self.on_buzzer and buzzer and self.state.phase is Phase.COUNTDOWN:
            return  # The slower team's key.
        if self.on_buzzer and buzzer and self.state.phase is Phase.THINKING:
            self.require_ready()
            require_in(self.state, parts[0].player)
            self.stage.hush()
            self.on_buzzer(parts[0].player)
        else:
            lines.play_line(self, parts)

    def _between_attempts(self, move: moves.Move) -> None:
        if self.pending:
            self.require_ready()
        self.play(move)

    def _swap_theme(self) -> None:
        real_cards = not self.record.states[0].theme.text
        swapped = replace(self.state.round, theme=Theme("")) if real_cards else self._redeal(self.state)
        self._between_attempts(moves.SetRound(swapped))

    def _change_house_rule(self, said: Meaning) -> None:
        self._between_attempts(moves.SetHouseRules(house_rules.changed(self.state.house_rules, said)))

    def _adjust(self, said: Meaning, points: int) -> None:
        state, named = self.state, said.values[0].split(",")
        sides = (state.side_of(name) if name in state.players else (name,) for name in named)
        self._between_attempts(moves.AdjustPoints(tuple(dict.fromkeys(itertools.chain(*sides))), points))

    def _leave(self, said: Meaning) -> None:
        table, leaving = self.state.next_players or self.state.players, said.values[0].split(",")
        self._between_attempts(moves.SeatPlayers(tuple(player for player in table if player not in leaving)))

    def _join(self, said: Meaning) -> None:
        joining = (newcomer(name, list(self.state.points)) for name in names_in(said.text))
        players = (*(self.state.next_players or self.state.players), *joining)
        check_names(players)
        self._between_attempts(moves.SeatPlayers(players))

    def _learn_voices(self) -> None:
        if self.on_lesson is None:
            raise RefereeError("W grze z klawiatury nie słucham głosów.")
        self.on_lesson()

    def _forget(self, said: Meaning) -> None:
        self.own_words.forget(said.text)
        self.stage.tell(Notice(f"Słowa „{said.text}” nie ma już wśród słów uznanych przez stół."))
