"""Each control does what it shows. `tests/host/test_any_inputs.py` uses them in any order."""

import msgspec
import pytest

from referee.games.tysiac.moves import HouseRules
from referee.host.lobby_plan import Plan
from referee.page.controls import Row
from tests.table import found, lobby, names
from tests.tysiac_table import TysiacTable
from tests.word_table import WordTable

NAMES = ("Aleksander", "Aleksandra", "babcia Zosia", "Darek", "Ewa")


def choose_each(table, rows_of):
    """Each option of each choice becomes the chosen one."""

    def button(row_label, label):
        rows = (row for row in found(rows_of(table.view), Row) if row.label == row_label)
        return next(each for row in rows for each in row.buttons if each.label == label)

    for row in found(rows_of(table.view), Row):
        for label in [each.label for each in row.buttons] if any(each.chosen for each in row.buttons) else ():
            assert "refused" not in names(table.use(button(row.label, label))), (row.label, label)
            assert button(row.label, label).chosen, (row.label, label)


def test_each_point_button_reaches_its_own_player():
    table = WordTable(NAMES)
    for side in table.view.sides:
        table.use(side.more)
        assert [name for name, points in table.state.points.items() if points] == list(side.players)
        table.use(side.less)


@pytest.mark.parametrize("game", ["word", "tysiac"])
def test_every_choice_at_set_up_takes_effect(game):
    table = lobby(Plan(NAMES[:4], game, tysiac_rules=HouseRules(classic=True)))
    # Backwards, because real cards take the theme number away.
    choose_each(table, lambda view: view.menu[::-1])
    choose_each(table, lambda view: view.games)


def test_every_choice_in_a_correction_takes_effect():
    table = TysiacTable(NAMES[:4], classic=True)
    table.play("100", "pas", "pas", "liczymy", "mam 20", "mam 20", "tak", "Sędzio, popraw rozdanie 1")
    choose_each(table, lambda view: view.correction.menu)


@pytest.mark.parametrize("classic", [False, True])
def test_each_card_of_the_pack_names_itself(classic):
    table = TysiacTable(classic=classic)
    for at in range(24):
        table.play("Sędzio, kto bierze")
        card = table.view.trick.pack[at]
        table.use(card.button)
        assert [(each.suit, each.face) for each in table.view.trick.cards] == [(card.suit, card.face)]
        table.click("Anuluj")


def test_letters_and_themes_to_come_are_not_given_away():
    view = WordTable(letters="t,ż", theme="pierwszy;tajny").view
    assert [mark.letter for marks in view.rounds for mark in marks] == ["t"] + [""] * 17
    assert b"tajny" not in msgspec.json.encode(view)
