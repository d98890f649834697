"""Tysiąc's host: its flow, with the commands, questions and typed lines that steer it."""

import re
from collections.abc import Mapping
from functools import lru_cache

from referee.errors import RefereeError
from referee.events.common import Notice
from referee.games.tysiac import bidding, moves
from referee.games.tysiac.deal import Phase
from referee.games.tysiac.rules import as_played
from referee.games.tysiac.sheet import sheet_csv
from referee.host import host as any_game
from referee.host.dialogue import Handler, Remark
from referee.host.grammar import Grammar, Meaning, Patterns, Slot, words_of
from referee.host.names import name_slots
from referee.host.stage import Stage
from referee.host.tysiac import house_rules, meaning, texts
from referee.host.tysiac.asides import Correction, Dispute
from referee.host.tysiac.calls import Calls, Kind, read_calls
from referee.host.tysiac.flow import TysiacFlow, TysiacRecord
from referee.polish.cards import SUIT_NAMES, meld_name
from referee.polish.numerals import in_words, ordinal

QUESTIONS: Patterns = {
    "turn": ("czyja (|teraz) kolej", "czyj (|teraz) ruch", "kto (teraz|licytuje|wychodzi)"),
    "trump": ("co jest (|teraz) atutem", "jaki (|jest) atut", "co jest atu"),
    "score": ("(jaki|jaki jest) wynik",),
    "lacking": ("ile (mi|mi jeszcze|nam|) brakuje", "ile brakuje ({whom}|do tysiąca)"),
    "contract": ("(kto gra|za ile gramy|ile gram|jaka stawka)",),
    "dealer": ("kto (rozdaje|rozdawał)",),
}
"""Answered without "Sędzio" too, since they change nothing."""

COMMANDS: Patterns = {
    "dispute": ("(kto bierze|kto bierze lewę|kto wziął lewę|czyja lewa|spór) (|…)",),
    "correct": (
        "popraw (rozdanie {deal}|{deal} rozdanie)",
        "(popraw|popraw rozdanie|popraw rozdanie nr|w rozdaniu) {typed_deal} …",
        "(popraw|w) {typed_deal} (rozdanie|rozdaniu) …",
        "popraw rozdanie nr {typed_deal}",
    ),
    "correct_last": ("popraw (rozdanie|zapis|wynik)",),
    "misheard": ("(źle usłyszałeś|przesłyszałeś się|pomyłka)",),
}

_LAST = "last"
_REPLY_FIRST = re.compile(r"^(?:nie|tak) ?[,.!]", re.IGNORECASE)
"""In "nie, 75" the number is the whole answer."""


def _deal_slots() -> dict[str, Slot]:
    spoken = {form: str(n) for n in range(1, 41) for form in (ordinal(n), f"numer {in_words(n)}")}
    spoken |= {"ostatnie": _LAST, "poprzednie": _LAST}
    written = {form: str(n) for n in range(1000) for form in (str(n), f"numer {n}", in_words(n))}
    written |= {ordinal(n, locative=True): str(n) for n in range(1, 100)} | {"ostatnim": _LAST}
    return {"deal": Slot(spoken, written), "typed_deal": Slot({}, written | spoken)}


@lru_cache(maxsize=2)
def _grammars(players: tuple[str, ...]) -> tuple[Grammar, Grammar]:
    """The commands, and the questions among them."""
    patterns: dict[str, tuple[str, ...]] = {}
    for table in (any_game.COMMANDS, QUESTIONS, COMMANDS, house_rules.COMMANDS):
        patterns |= {intent: (*patterns.get(intent, ()), *ways) for intent, ways in table.items()}
    slots = {**name_slots(players), **house_rules.SLOTS, **_deal_slots(), "count": any_game.COUNT}
    return Grammar(patterns, slots), Grammar(QUESTIONS, name_slots(players))


class TysiacHost(TysiacFlow):
    help = texts.HELP

    def __init__(self, record: TysiacRecord, stage: Stage, resumed: bool = False) -> None:
        super().__init__(record, stage, resumed)
        self.rules = texts.rules(self.state.deal.rules)
        self.questions = _grammars(self.state.players)[1]
        self._speaker: str | None = None
        """Of the typed line being read."""

    @property
    def commands(self) -> Grammar:
        return _grammars(self.state.players)[0]

    @property
    def handlers(self) -> Mapping[str, Handler]:
        return {
            **super().handlers,
            **dict.fromkeys(house_rules.COMMANDS, self._change_house_rule),
            "turn": lambda _: self._answer(texts.whose_turn(self.state)),
            "trump": lambda _: self._answer(texts.trump(self.state)),
            "contract": lambda _: self._answer(texts.contract(self.state)),
            "dealer": lambda _: self._answer(f"Rozdaje {self.state.deal.dealer}."),
            "lacking": lambda said: self._answer(
                texts.lacking(self.state, said.values[0] if said.values else self._speaker)
            ),
            "dispute": self._open_dispute,
            "correct": lambda said: self._open_correction(said.values[0], said.text),
            "correct_last": lambda _: self._open_correction(_LAST, ""),
            "misheard": lambda _: self.undo(1),
        }

    @property
    def over(self) -> bool:
        return self.state.over and self.aside is None

    def close(self) -> None:
        self.aside = None
        super().close()

    def sheet_csv(self) -> bytes:
        return sheet_csv(self.state)

    def offers(self) -> tuple[str, ...]:
        """Lines that a screen can offer as buttons now."""
        deal = self.state.deal
        if self.state.over or self.aside or self.paused:
            return ()
        if deal.phase is Phase.BIDDING:
            amount = deal.bid + bidding.STEP if deal.bidder else bidding.OPENING
            held = tuple(meld.suit for meld in deal.shown if meld.player == deal.turn)
            free = [suit for suit in deal.rules.suits if deal.holder(suit) is None]
            if amount <= bidding.limit(held, deal.rules):
                bids = [str(amount)]
            else:
                covering = (suit for suit in free if amount <= bidding.limit((*held, suit), deal.rules))
                bids = [f"{amount}, mam {meld_name(suit)}" for suit in covering]
            return (*bids, "pas") if deal.bidder else tuple(bids)
        announced = {meld.suit for meld in deal.melds}
        melds = (f"melduję {SUIT_NAMES[suit]}" for suit in deal.rules.suits if suit not in announced)
        bomb = ["bomba"] if deal.rules.classic and not deal.begun else []
        return (*melds, *bomb, *(["liczymy"] if deal.phase is Phase.PLAYING else []))

    def calls_in(self, text: str, speaker: str | None = None, correcting: bool = False) -> Calls:
        deal = self.state.deal
        if self.asking and self.asking.question.about in ("remainder", "confirm"):
            text = _REPLY_FIRST.sub("", text)
        bidding = deal.phase is Phase.BIDDING and not (correcting or isinstance(self.aside, Correction))
        return read_calls(text, self.state.players, deal.rules, speaker, bidding)

    def read(self, line: str) -> None:
        self._speaker = self.split_speaker(line)[0]
        try:
            super().read(line)
        finally:
            self._speaker = None

    def understand(self, text: str) -> Remark | None:
        if self._speaker and words_of(text) in (("ja",), ("to", "ja"), ("moj",)):
            text = self._speaker
        remark = super().understand(text)
        return remark or (Remark(asked) if (asked := self.questions.parse(text)) else None)

    def is_move(self, line: str) -> bool:
        """A call may follow "Sędzio" too."""
        text = self.without_speaker(line)
        return self.understand(text) == Remark(None) and bool(self.calls_in(text))

    def is_command(self, line: str) -> bool:
        text = self.without_speaker(line)
        return not self.calls_in(text) and self.commands.parse(text) is not None

    def read_move(self, line: str) -> None:
        speaker, text = self.split_speaker(line)
        if calls := self.calls_in(text, speaker):
            self.take(calls)
        elif command := self.commands.parse(text):
            self.obey(Remark(command))
        elif not speaker and (stranger := re.match(r"([^:\d]+):", text)):
            players = ", ".join(self.state.players)
            raise RefereeError(f"Nie ma gracza o imieniu {stranger[1].strip()}. Grają: {players}.")
        else:
            raise RefereeError(meaning.not_understood(self.state.deal))

    def _answer(self, message: str) -> None:
        self.stage.tell(Notice(message))

    def _change_house_rule(self, said: Meaning) -> None:
        self.play(moves.SetHouseRules(house_rules.changed(self.state.deal.rules, said)))
        self.rules = texts.rules(self.state.deal.rules)

    def _open_dispute(self, said: Meaning) -> None:
        deal, calls = self.state.deal, self.calls_in(said.text)
        if isinstance(self.aside, Correction):
            raise RefereeError("Najpierw skończmy poprawkę. Powiedzcie „gotowe” albo „anuluj”.")
        if said.text and not (calls and all(call.kind in (Kind.CARDS, Kind.TRUMP) for call in calls)):
            self._answer("Nie zrozumiałem tych kart.")
            calls = ()
        self.judge(Dispute(deal, deal.trump).adding(calls))

    def _open_correction(self, number: str, changes: str) -> None:
        move = as_played(self.state, len(self.state.sheet) if number == _LAST else int(number))
        correction = Correction(self.state.finished[move.deal - 1], move)
        calls = self.calls_in(changes, self._speaker, correcting=True)
        with self.refusing():
            if changes and not calls:
                raise RefereeError("Nie zrozumiałem tej poprawki.")
            if calls:
                correction = correction.adding(calls)
                self.finish_correction(correction)
                return
        self.aside = correction
        self.announce()
