"""Both games under random inputs from the keyboard, the page, the microphone and the clock."""

import os
import tempfile
from contextlib import ExitStack
from dataclasses import replace
from random import Random
from unittest.mock import patch

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from referee.app.dealer import UNREAD_CARDS
from referee.app.games import RULES, Box
from referee.events.common import About, scores_of
from referee.games.tysiac import moves as tysiac
from referee.games.tysiac.rules import TYSIAC
from referee.games.word.rules import WORD_GAME
from referee.host import inputs
from referee.host.checks import Check, Unsure
from referee.host.inputs import Input, Line, Source
from referee.host.step import step
from referee.host.tysiac.calls import read_calls
from referee.host.tysiac.flow import RefusedBid, check_of
from referee.host.tysiac.intents import MakeCalls
from referee.host.word import intents
from referee.page.controls import Button
from referee.page.tysiac.menus import Number
from referee.storage import journal, wordlists
from tests.table import Table, found, names
from tests.word_table import NAMES, setup, unsure

WORDS = ("tort", "tama", "kot", "Tamiza", "las", "słodki", "tqx", "Trzepogród", "godzina 12:30", "k", "Ola")
CALLS = (
    *("100", "110", "120", "130", "140", "150, mam kier", "130, mam zielony", "pas", "pas", "pas", "kier"),
    *("zielony", "melduję pik", "melduję czerwone", "Bartek melduje trefl i karo", "Ala nie meldowała"),
    *("mam 40", "mam 60", "mam 0", "Ala 20, Bartek 30", "resztę", "resztę", "liczymy", "bomba", "as karo"),
    *("zielona 10", "w musiku as", "gra Ala za 110", "popraw ostatnie rozdanie: Ala 40, Bartek 40"),
)
BURST = 12


class AnyGame(RuleBasedStateMachine):
    """Each rule gives a few inputs, so that a game gets somewhere between Hypothesis's choices."""

    def __init__(self):
        super().__init__()
        self.stack = ExitStack()
        folder = self.stack.enter_context(tempfile.TemporaryDirectory())
        self.stack.enter_context(patch.dict(os.environ, REFEREE_STATE=folder))
        self.stack.enter_context(patch("os.fsync"))
        self.game = self.stack.enter_context(ExitStack())
        self.controls = []
        """Of this view and of earlier ones, which a slow page may still show."""
        self.before_steps = []
        """The state that each undo must bring back."""

    def teardown(self):
        self.stack.close()

    def sit_down(self, saved):
        self.table = Table(box=Box(remembered_words=lambda: wordlists.remembered_words(print)))
        self.game.enter_context(self.table.evening.resuming(saved))

    @rule(seed=st.integers(0, 2**32))
    def play(self, seed):
        self.chance = Random(seed)
        for _ in range(BURST):
            if not self.table.host.ending:
                self.check(
                    self.chance.choices([self.move, self.reply, self.click, self.command], [5, 3, 2, 2])[0]
                )

    @rule()
    def resume(self):
        stopped = self.table.host
        self.game.close()
        self.sit_down(journal.read_game(journal.saved_paths()[0], RULES))
        resumed = self.table.host
        self.controls.clear()
        assert (resumed.record.states, resumed.record.steps) == (stopped.record.states, stopped.record.steps)
        # A check is about a sound from the last sitting. A card is asked for again once it is on top.
        lasting = [
            [
                asked.topic
                for asked in host.questions
                if asked.prompt.about not in (About.THEME, About.LETTER) or not asked.prompt.due
            ]
            for host in (stopped, resumed)
        ]
        assert lasting[1] == [topic for topic in lasting[0] if not isinstance(topic, Check)]

    def check(self, act):
        before, mark = self.table.host, len(self.table.log)
        act()
        after, events = self.table.host, self.table.log[mark:]
        assert self.table.view
        if "refused" in names(events) and "points_reported" not in names(events):
            assert after.record is before.record
            # A bid may still get its meld, and a correction its other half.
            assert after is before or after.topic(RefusedBid) or self.table.about == About.CORRECTION
        self.assert_announced(before.state, after.state, events)
        self.assert_one_step(before, after, events)

    def assert_announced(self, was, now, events):
        told = [event["scores"] for event in events if "scores" in event]
        assert (told or [scores_of(was.standings)])[-1] == scores_of(now.standings)

    def assert_one_step(self, before, after, events):
        if "undone" in names(events):
            for _ in range(len(before.record.steps) - len(after.record.steps)):
                expected = self.before_steps.pop()
            assert after.state == (before.state if after.record is before.record else expected)
            return
        if after.record.moves == before.record.moves:
            return
        # An attempt is one step from its clue to its ruling, so a half of one is never gone back to.
        settled = before.record.states[before.record.last_settled(len(before.record.moves))]
        goes_on = not before.state.settled and settled in after.record.states
        if goes_on:
            settled = self.before_steps.pop()
        elif not before.state.settled and self.before_steps[-1] == settled:
            self.before_steps.pop()
        if len(after.record.steps) > len(self.before_steps):
            self.before_steps.append(settled)
            undone, _ = step(replace(after, questions=()), Input(inputs.Undo()))
            assert undone.state == settled
        else:
            assert (goes_on, after.state) == (True, settled)
        assert len(after.record.steps) == len(self.before_steps)

    def reply(self):
        asked = self.table.host.question
        if not asked:
            return self.move()
        said = self.chance.choice(
            [*asked.prompt.options] * 9 + [*asked.prompt.replies.phrases[:9], "anuluj", "…"]
        )
        source = self.chance.choice([Source.KEYBOARD, Source.PAGE])
        return self.table.take(
            Input(Line(self.filled(said)), source, question=asked.number if source is Source.PAGE else None)
        )

    def command(self):
        grammar = self.table.host.script.commands(self.table.host)
        firsts = {}
        for phrase in self.chance.sample(grammar.phrases, len(grammar.phrases)):
            firsts.setdefault(phrase.split()[0], phrase)
        said = self.filled(self.chance.choice([*firsts.values(), *["cofnij"] * 9]))
        if self.chance.random() < 0.8 or not (intent := grammar.parse(said)):
            return self.table.type(f"Sędzio, {said}" if not self.table.host.paused else "Sędzio, dalej")
        return self.table.hear(Unsure(Check(intent, About.COMMAND, said)))

    def click(self):
        view = self.table.view
        parts = [
            view,
            view.question or view,
            getattr(view, "corrections", None) or getattr(view, "correction", None) or view,
        ]
        self.controls = [
            *self.controls[-3:],
            self.chance.choice(list(found(self.chance.choice(parts))) or [view.tools.undo]),
        ]
        control = self.chance.choice([*self.controls, *self.controls[-1:] * 6])
        before, asked = self.table.host, self.table.host.question
        self.table.use(control, self.chance.choice(WORDS))
        if control.question and control.question != (asked and asked.number):
            assert self.table.host is before

    def filled(self, phrase):
        return phrase.replace("*", "…").replace("…", self.chance.choice(WORDS))


class WordGame(AnyGame):
    @initialize(players=st.sampled_from([4, 5, 6, 9]), real_cards=st.booleans())
    def begin(self, players, real_cards):
        self.sit_down(
            journal.create(
                WORD_GAME, setup(players, rounds=UNREAD_CARDS if real_cards else None, theme="a;b")
            )
        )

    def move(self):
        table, state, pick = self.table, self.table.state, self.chance.choice
        one, other = self.chance.sample(state.players, 2)
        if state.phase == "reading_cards":
            return table.type(pick(["t", "k"]))
        if state.phase == "countdown" and pick([True, False]):
            words = (unsure(pick(WORDS), "tama"), unsure("tort"))[: pick([1, 1, 2])]
            return table.hear(intents.Chorus(pick(["unsure", "different", "solo", "late"]), words))
        if state.phase == "countdown":
            word = pick(WORDS)
            return table.type(
                " + ".join(f"{name}: {pick([word] * 5 + ['kot'])}" for name in state.answering or (one,))
            )
        if pick([True, False, False]):
            return table.hear(intents.Clue(pick(WORDS), None, pick([True, False]), (), intents.Slap()))
        return table.type(
            pick(
                [
                    f"{one}: ! {pick(WORDS)}{pick('aeiouy')}",
                    f"{one}: !",
                    f"{one}: ! las + {other}: !",
                    "+10",
                    "+45",
                ]
            )
        )

    def assert_announced(self, was, now, events):
        super().assert_announced(was, now, events)
        if now.over:
            assert was.over or "game_over" in names(events)
            return
        if now.theme.text not in ("", was.theme.text):
            assert now.theme.text in [
                e["theme"] for e in events if e["event"] in ("round_started", "theme_changed")
            ]
        place = (now.turns_played + 1, now.theme.text, now.letter)
        if all(place) and (was.over or place != (was.turns_played + 1, was.theme.text, was.letter)):
            told = [at for at, event in enumerate(events) if event["event"] == "turn_started"]
            assert tuple(events[told[-1]][field] for field in ("turn", "theme", "letter")) == place
            assert "countdown" not in names(events[: told[-1]])


class Tysiac(AnyGame):
    @initialize(
        players=st.integers(2, 4), classic=st.booleans(), call_cards=st.sampled_from([False, False, True])
    )
    def begin(self, players, classic, call_cards):
        self.sit_down(
            journal.create(TYSIAC, tysiac.Setup(NAMES[:players], tysiac.HouseRules(classic, call_cards)))
        )

    def move(self):
        table, pick, draw = self.table, self.chance.choice, self.chance.random()
        view, state = table.view, table.state
        if draw < 0.35 and (buttons := list(found([view.calls, view.melds, view.trick], Button))):
            return table.use(pick(buttons))
        if draw < 0.6 and (numbers := list(found([view.numbers, view.correction], Number))):
            return table.use(
                Button("", MakeCalls((replace(pick(numbers).call, number=pick([0, 40, 60, 140])),)))
            )
        said = pick(CALLS)
        if draw < 0.85 or not (calls := read_calls(said, state.players, state.deal.rules)):
            return table.type(pick(["", "", f"{pick(state.players)}: "]) + said)
        check = check_of(calls)
        return table.hear(Unsure(check) if check and pick([True, False]) else MakeCalls(calls, by_ear=True))


# A seed does not shrink.
RUNS = settings(
    phases=[Phase.generate], max_examples=int(os.environ.get("REFEREE_FUZZ", 15)), stateful_step_count=20
)
TestWordGame, TestTysiac = WordGame.TestCase, Tysiac.TestCase
TestWordGame.settings = TestTysiac.settings = RUNS
