"""Putting rulings right, and taking that back."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.host.test_typed_word_game import MISS, WIN
from tests.table import names
from tests.word_table import WordTable

CORRECTIONS = ["to było pudło", "powtórka", "to było tama", "próbowała Ala", "to słowo już było"]


@pytest.mark.parametrize("correction", CORRECTIONS)
def test_undo_takes_back_a_correction_and_then_the_attempt(correction):
    table = WordTable()
    start, _ = table.state, table.type(*WIN)
    ruled = table.state
    table.type(f"Sędzio, {correction}")
    assert table.state != ruled
    table.type("Sędzio, cofnij")
    assert table.state == ruled
    table.type("Sędzio, cofnij")
    assert table.state == start


@settings(max_examples=15)
@given(st.integers(0, 2**32))
def test_undo_retraces_any_run_of_attempts_and_corrections(seed):
    table, pick = WordTable(letters="t"), random.Random(seed)
    seen = [()]
    for clue in ("las", "góra", "rzeka", "dom", "niebo", "lampa"):
        steps = [[f"Celina: ! {clue}", WIN[1]], *([f"Sędzio, {c}"] for c in pick.sample(CORRECTIONS, 2))]
        for lines in steps:
            table.type(*lines)
            if table.host.question:
                table.type("tak")
            if table.host.record.moves != seen[-1]:
                seen.append(table.host.record.moves)
    while len(seen) > 1:
        count = pick.randint(1, min(3, len(seen) - 1))
        table.type(f"Sędzio, cofnij {count}")
        del seen[-count:]
        assert table.host.record.moves == seen[-1]


def test_striking_out_a_won_attempt_tells_the_new_score():
    events = WordTable().type(*WIN, "Sędzio, powtórka")
    assert {"Ala+Bartek": 0, "Celina+Darek": 0} in [event.get("scores") for event in events]


def test_no_clue_after_a_boo_is_about_the_slap():
    table = WordTable()
    assert names(table.type(*WIN, "Ala: !", "Sędzio, to nie była podpowiedź"))[0] == "replayed"
    assert table.points == [0, 1]


@pytest.mark.parametrize(("reply", "points"), [("nie", [0, 1]), ("tak", [0, 0])])
def test_an_old_attempt_is_struck_out_only_once_confirmed(reply, points):
    table = WordTable()
    assert "na literę T" in table.type(*WIN, "+90", "Sędzio, fałszywy alarm")[0]["message"]
    table.type(reply)
    assert table.points == points


@pytest.mark.parametrize(
    ("complaint", "about"),
    [
        ("to była pomyłka", "misheard"),
        ("hasło nie pasuje do tematu", "vote"),
        ("podpowiedź jest pokrewna", "vote"),
        ("nie ma takiego słowa", "vote"),
    ],
)
def test_a_complaint_is_not_the_corrected_word(complaint, about):
    table = WordTable()
    assert table.type(*WIN, f"Sędzio, {complaint}")[0]["about"] == about
    assert table.points == [0, 1]


def test_too_late_is_a_miss_and_no_foul():
    ruling = WordTable().type(*WIN, "Sędzio, to było za późno")[0]
    assert (ruling["result"], ruling["fouls"]) == ("failed", ())


@pytest.mark.parametrize(
    ("command", "points"), [("próbowali Ewa i Celina", [0, 0, 1, 0, 2]), ("zgadywała Ewa", [2, 0, 0, 0, 1])]
)
def test_both_players_of_an_attempt_can_be_corrected(command, points):
    table = WordTable(5)
    table.type("Ala: ! słodki", "Bartek: !", "Ala: tort + Bartek: tort", f"Sędzio, {command}")
    assert table.points == points


def test_a_corrected_clue_keeps_a_point_given_since():
    table = WordTable()
    table.type(*MISS, "Celina: ! Titanic", "Sędzio, punkt dla Ali", "Sędzio, podpowiedź to Londyn", WIN[1])
    assert table.points == [1, 1]


def test_a_word_is_forgotten_when_its_vote_is_undone():
    table = WordTable()
    table.type("Ala: ! gra", "Ala: txyz + Bartek: txyz", "Sędzio, sprzeciw", "tak")
    assert table.host.notes.own_words == ("txyz",)
    table.type("Sędzio, cofnij")
    assert table.host.notes.own_words == ()


def test_a_word_voted_down_is_blamed_on_the_vote():
    ruling = WordTable(letters="n").type("Ala: ! seriale", "Ala: Nudnogród + Bartek: Nudnogród", "nie")[0]
    assert ruling["reasons"] == ("Stół nie uznał hasła „Nudnogród”.",)


WIN_OF_TWO = ("Ala: ! bale", "Ewa: !", "Ala: tratwa + Ewa: tratwa")


def test_who_tried_is_corrected_in_the_attempt_under_way():
    table = WordTable(letters="t")
    table.type(*WIN, "Celina: ! słodki", "Sędzio, próbowała Ala", "Ala: tort + Bartek: tort")
    assert table.points == [1, 1]
    table = WordTable(5, letters="t")
    table.type(*WIN_OF_TWO, "Celina: ! słodki", "Darek: !", "Sędzio, zgadywał Bartek")
    table.type("Celina: tort + Bartek: tort")
    assert table.points == [2, 1, 2, 0, 1]


@pytest.mark.parametrize(
    "lines",
    [
        ["Celina: ! wiosło", "+10", "Sędzio, to nie była podpowiedź", "tak"],
        ["Celina: ! wiosło", "+10", "Sędzio, to słowo już było"],
        ["Celina: ! wiosło + Ala: ! woda", "Sędzio, powtórka"],
        ["Celina: ! wiosło", "Sędzio, powtórka", "Sędzio, powtórka"],
    ],
)
def test_a_later_clue_shields_an_earlier_point(lines):
    table = WordTable(5)
    table.type(*WIN_OF_TWO, *lines)
    assert table.points == [2, 0, 0, 0, 1]


def test_points_given_under_new_sides_survive_a_correction():
    table = WordTable()
    table.type(*WIN, "Sędzio, dołącza Ewa", "Sędzio, punkt dla Ewy i Ali", "Sędzio, to było pudło", "+10")
    assert table.points == [1, 0, 0, 0, 1]


def test_a_point_for_two_sides_is_one_step():
    table = WordTable()
    table.type("Sędzio, punkt dla Ali i Celiny")
    assert table.points == [1, 1]
    table.type("Sędzio, cofnij")
    assert table.points == [0, 0]


def test_a_correction_does_not_reopen_a_game_that_was_ended():
    ending = WordTable().type(*WIN, "Sędzio, koniec gry", "tak", "Sędzio, to było pudło")[-1]
    assert (ending["event"], ending["scores"]["Celina+Darek"]) == ("game_over", 0)


def test_a_correction_keeps_a_swapped_theme_and_announces_the_second_chance():
    table = WordTable()
    theme = table.type(*WIN, "Sędzio, zmień temat")[0]["theme"]
    assert names(table.type("Sędzio, to było pudło"))[-1] == "second_chance"
    assert (table.state.theme.text, table.state.out) == (theme, {"Celina", "Darek"})


def test_misheard_after_a_used_clue_asks_for_the_clue():
    table = WordTable(letters="t")
    table.type(*WIN, "Ala: ! Londyn", "Sędzio, źle usłyszałeś", "słodki", "Ala: tort + Bartek: tort")
    assert table.points == [1, 1]


@pytest.mark.parametrize("reply", ["nie", "nikt", "tak"])
def test_a_bare_reply_is_not_the_misheard_word(reply):
    table = WordTable()
    assert names(table.type(*WIN, "Sędzio, źle usłyszałeś", reply)) == ["continued"]
    assert table.points == [0, 1]
