"""Whatever is clicked, in any order, the host understands it and the view stays true to the game."""

import random
from dataclasses import replace

import msgspec
import pytest

from referee.cli.dealer import UNREAD_CARDS, Dealer
from referee.events.common import NotUnderstood, Refused
from referee.games.record import Record
from referee.games.tysiac import moves as tysiac
from referee.games.tysiac.rules import TYSIAC
from referee.games.word.moves import Said, Setup
from referee.games.word.rules import WORD_GAME
from referee.games.word.state import Phase
from referee.host.lobby import Lobby, Plan
from referee.host.stage import Stage
from referee.host.tysiac.host import TysiacHost
from referee.host.word.host import WordHost
from referee.host.word.own_words import OwnWords
from referee.page.controls import Button, Field, Row
from referee.page.screen import viewer_of
from referee.voice.narration import narrate

NAMES = ("Aleksander", "Aleksandra", "babcia Zosia", "Darek", "Ewa", "Franek", "Grażyna", "Hubert", "Iza")
TYPED = {"Imię": "Józek", "Dołącza": "Józek", "Własna litera": "k", "Litera z karty": "t"}
WORDS = ("tratwa", "tratewka", "kot", "Tesco", "ciężki")


def found(part, kinds):
    if isinstance(part, kinds):
        yield part
    elif isinstance(part, dict | list | tuple | Row):
        inner = part.values() if isinstance(part, dict) else part.buttons if isinstance(part, Row) else part
        for each in inner:
            yield from found(each, kinds)


class Clicker:
    def __init__(self, dialogue, seed=0):
        self.dialogue, self.rng, self.told = dialogue, random.Random(seed), []
        dialogue.stage.watchers.append(lambda event, _: self.told.append(event))
        self.viewer = viewer_of(dialogue)
        dialogue.open()

    def send(self, line):
        """Says whether the rules allowed it."""
        self.told.clear()
        self.dialogue.read(line)
        refusals = [event.reason for event in self.told if isinstance(event, Refused)]
        assert NotUnderstood() not in self.told, line
        assert not any("rozumie" in reason for reason in refusals), line
        view = self.viewer.build()
        assert view == viewer_of(self.dialogue).build()
        msgspec.json.encode(view)
        return not refusals

    def use_any(self, part):
        control = self.rng.choice(list(found(part, (Button, Field))))
        if isinstance(control, Button):
            return self.send(control.line)
        number = str(self.rng.choice((10, 40, 120)))
        word = TYPED.get(control.label) or self.rng.choice(WORDS)
        return self.send(control.line + (word if control.value is None else number))

    def choose_each(self, rows_of):
        """Each option of each choice becomes the chosen one."""
        for row in found(rows_of(self.viewer.build()), Row):
            for button in row.buttons if any(button.chosen for button in row.buttons) else ():
                self.refresh_and_choose(rows_of, row.label, button.label)

    def refresh_and_choose(self, rows_of, row_label, label):
        def button():
            rows = (row for row in found(rows_of(self.viewer.build()), Row) if row.label == row_label)
            return next((each for row in rows for each in row.buttons if each.label == label), None)

        assert self.send(button().line), (row_label, label)
        assert button().chosen, (row_label, label)


def word_host(players, real_cards=False):
    dealer = Dealer(0, None, "pływa", "t")
    record = Record(WORD_GAME, Setup(NAMES[:players], UNREAD_CARDS if real_cards else dealer.deal(None)))
    return WordHost(record, Stage(narrate, []), OwnWords(), dealer.redeal)


def tysiac_host(players, **rules):
    return TysiacHost(
        Record(TYSIAC, tysiac.Setup(NAMES[:players], tysiac.HouseRules(**rules))), Stage(narrate, [])
    )


@pytest.mark.parametrize(
    ("players", "real_cards"), [(4, False), (5, False), (6, True), (7, True), (9, False)]
)
def test_any_clicks_in_the_word_game(players, real_cards):
    for seed in range(2):
        host = word_host(players, real_cards)
        table = Clicker(host, seed)
        rng = table.rng
        for _ in range(100):
            view, phase = table.viewer.build(), host.state.phase
            if host.finished:
                break
            if host.paused:
                table.use_any(view["goOn"])
            elif host.asking and rng.random() < 0.8:
                table.use_any(view["question"])
            elif host.asking or host.over or rng.random() < 0.4:
                table.use_any(rng.choice([view, *filter(None, (view["corrections"], view["undo"]))]))
            elif phase is Phase.THINKING:
                host.give_clue(Said(rng.choice(WORDS), False, ("bale",)), None)
            elif phase is Phase.VOLUNTEERING:
                assert table.send(rng.choice([side["buzz"] for side in view["sides"] if side["buzz"]]))
            else:
                host.consider(host.answered(None, (Said(rng.choice(WORDS), False, ("tama",)),)))


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("rules", [{}, {"classic": True}, {"call_cards": True}])
def test_any_clicks_in_tysiac(players, rules):
    host = tysiac_host(players, **rules)
    table = Clicker(host, players)
    for _ in range(120):
        view = table.viewer.build()
        if host.finished:
            break
        parts = [view[part] for part in ("question", "offers", "fields", "trick", "correction", "sheet")]
        usable = [part for part in parts if any(found(part, (Button, Field)))]
        table.use_any(table.rng.choice(usable) if usable and table.rng.random() < 0.85 else view)


def test_each_point_button_reaches_its_own_player():
    host = word_host(5)
    table = Clicker(host)
    for side in table.viewer.build()["sides"]:
        table.send(side["more"].line)
        assert [name for name, points in host.state.points.items() if points] == list(side["players"])
        table.send(side["less"].line)


@pytest.mark.parametrize("plan", [Plan(), Plan(tysiac=tysiac.HouseRules(classic=True))])
def test_every_choice_at_set_up_takes_effect(plan):
    table = Clicker(Lobby(Stage(narrate, []), replace(plan, players=NAMES[:4])))
    # Backwards, because real cards take the theme number away.
    table.choose_each(lambda view: view["menu"][::-1])
    table.choose_each(lambda view: view["games"])


def test_every_choice_in_a_correction_takes_effect():
    table = Clicker(tysiac_host(4, classic=True))
    for line in ("100", "pas", "pas", "liczymy", "mam 20", "mam 20", "tak", "Sędzio, popraw rozdanie 1"):
        assert table.send(line)
    table.choose_each(lambda view: view["correction"]["menu"])


@pytest.mark.parametrize("classic", [False, True])
def test_each_card_of_the_pack_names_itself(classic):
    table = Clicker(tysiac_host(3, classic=classic))
    table.send("Sędzio, kto bierze")
    for card in table.viewer.build()["trick"]["pack"]:
        table.send(card["button"].line)
        assert [each["button"] for each in table.viewer.build()["trick"]["cards"]] == [card["button"]]
        table.send("anuluj")
        table.send("Sędzio, kto bierze")


def test_letters_and_themes_to_come_are_not_given_away():
    dealer = Dealer(0, None, "pierwszy;tajny", "t,ż")
    record = Record(WORD_GAME, Setup(NAMES[:4], dealer.deal(None)))
    view = Clicker(WordHost(record, Stage(narrate, []), OwnWords(), dealer.redeal)).viewer.build()
    assert [mark["letter"] for marks in view["rounds"] for mark in marks] == ["t"] + [""] * 17
    assert b"tajny" not in msgspec.json.encode(view)
