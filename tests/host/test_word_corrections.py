"""Putting rulings right, and taking that back."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.host.test_typed_word_game import MISS, WIN
from tests.word_table import WordTable, names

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
    saved = []

    def save(undone, moves):
        saved[len(saved) - undone :] = moves

    table.host.record.save, seen = save, [[]]
    for clue in ("las", "góra", "rzeka", "dom", "niebo", "lampa"):
        steps = [[f"Celina: ! {clue}", WIN[1]], *([f"Sędzio, {c}"] for c in pick.sample(CORRECTIONS, 2))]
        for lines in steps:
            table.type(*lines)
            if table.host.asking:
                table.type("tak")
            if table.host.record.moves != seen[-1]:
                seen.append(list(table.host.record.moves))
    while len(seen) > 1:
        count = pick.randint(1, min(3, len(seen) - 1))
        table.type(f"Sędzio, cofnij {count}")
        del seen[-count:]
        assert table.host.record.moves == saved == seen[-1]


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
    assert table.host.own_words.words == ("txyz",)
    table.type("Sędzio, cofnij")
    assert table.host.own_words.words == ()


def test_a_word_voted_down_is_blamed_on_the_vote():
    ruling = WordTable(letters="n").type("Ala: ! seriale", "Ala: Netflix + Bartek: Netflix", "nie")[0]
    assert ruling["reasons"] == ("Stół nie uznał hasła „Netflix”.",)
