"""Inputs that come late, are refused or reach back, and what they must leave alone."""

import pytest

from referee.app.dealer import UNREAD_CARDS
from referee.events.word import Match
from referee.games.word.moves import Said
from referee.host.inputs import Input, Source
from referee.host.word import intents
from tests.command import referee
from tests.host.test_typed_word_game import MISS, WIN
from tests.table import names
from tests.tysiac_table import EXAMPLE, TysiacTable
from tests.word_table import WordTable, heard

PLAY = ("play", "--players", "Ala,Bartek,Celina,Darek", "--text", "--json", "--letters", "t", "--themes", "a")
USED_CLUE = (*WIN, "Ala: ! Londyn", "+10")


def test_a_corrected_clue_names_the_letter_that_it_goes_back_to():
    events = WordTable().type(*USED_CLUE, "Sędzio, podpowiedź to mruczy")
    assert (names(events), events[0]["letter"]) == (["turn_started", "clue_given", "countdown"], "k")


@pytest.mark.parametrize(("reply", "turn"), [("tak", 1), ("nie", 4), ("anuluj", 4)])
def test_going_back_over_later_letters_is_asked_about_first(reply, turn):
    table = WordTable()
    assert "od nowa zagramy: T, K" in table.type(*USED_CLUE, "+60", "Sędzio, podpowiedź to mruczy")[0]["text"]
    table.type(reply)
    assert table.state.turns_played == turn


def test_a_hit_that_becomes_a_miss_keeps_the_later_letters_and_a_swapped_theme():
    table = WordTable()
    table.type(*WIN, "+60", "Sędzio, zmień temat", "Sędzio, pomiń literę")
    before = table.state
    events = table.type("Sędzio, to było pudło")
    assert (table.state.turns_played, table.state.rounds, table.points) == (4, before.rounds, [0, 0])
    assert (events[-1]["event"], events[-1]["turn"]) == ("turn_started", 5)


def test_a_theme_swapped_in_the_next_round_waits_while_the_second_chance_is_played():
    table = WordTable(letters="t")
    theme = table.type("+60", *WIN, "Sędzio, zmień temat")[0]["theme"]
    assert names(table.type("Sędzio, to było pudło"))[-3:] == [
        "round_started",
        "turn_started",
        "second_chance",
    ]
    assert table.type("+10")[-1]["theme"] == theme


def test_a_miss_that_becomes_a_hit_keeps_them_too():
    table = WordTable()
    table.type(*MISS, "+70", "Sędzio, to było Titanic")
    assert (table.state.turns_played, table.points) == (3, [1, 0])


def test_a_clue_that_a_correction_drops_is_said_to_be():
    events = WordTable().type(*WIN, "Ala: ! mruczy", "Sędzio, to było pudło")
    assert "„mruczy” się nie liczy" in events[1]["text"]


def test_a_rematch_seats_whoever_was_waiting_to_join():
    lines = (*MISS, "Sędzio, dołącza Ewa", "Sędzio, koniec gry", "tak", "Sędzio, rewanż")
    events = referee(*PLAY, typed="\n".join(lines)).events
    assert len([event for event in events if event["event"] == "game_started"][1]["scores"]) == 5


def test_a_late_click_on_the_vote_does_not_end_the_game():
    table = WordTable()
    table.type(*WIN, "Sędzio, sprzeciw")
    yes = table.control("Tak")
    table.type("Sędzio, koniec gry")
    assert (names(table.use(yes)), table.state.over) == (["refused"], False)
    assert table.type("nie")[-1]["about"] == "vote"
    assert table.use(yes)[0]["result"] == "won"


def test_a_clue_spoken_before_the_letter_was_skipped_does_not_count_on_the_next():
    table = WordTable()
    table.type("+5", "Sędzio, pomiń literę")
    assert table.take(Input(intents.Clue("ciężki"), Source.MICROPHONE, at=4.5)) == []


def test_a_refused_correction_with_real_cards_changes_nothing():
    table = WordTable(6, rounds=UNREAD_CARDS)
    table.type("temat: a", "t", *MISS, *WIN)
    before = table.host
    assert names(table.type("Sędzio, próbowała Ala")) == ["refused"]
    assert table.host is before


@pytest.mark.parametrize("way_out", ["Pudło", "Anuluj"])
def test_backing_out_of_a_hit_leaves_the_words_sure(way_out):
    table = WordTable()
    table.type(*MISS)
    before = table.host.record
    table.click("Trafili")
    table.click(way_out)
    assert (table.host.record, table.about) == (before, None)


@pytest.mark.parametrize("way_out", ["anuluj", "Sędzio, cofnij"])
@pytest.mark.parametrize("command", ["koniec gry", "sprzeciw", "źle usłyszałeś", "zmień temat"])
def test_a_question_that_a_command_opened_has_a_way_out(command, way_out):
    table = WordTable(rounds=UNREAD_CARDS)
    table.type("temat: a", "t", *WIN, "k", "+7")
    before = table.host
    assert names(table.type(f"Sędzio, {command}")) == ["question"]
    table.type(way_out)
    assert (table.host.record, table.host.seconds_left, table.about) == (before.record, 23, None)


def test_the_way_out_is_never_taken_for_a_theme_or_a_word():
    table = WordTable(rounds=UNREAD_CARDS)
    assert table.type("anuluj")[-1]["about"] == "theme"
    table.type("temat: a", "t")
    before = table.state
    heard(table, Said("Londyn"), None, Said("tama", sure=False))
    table.type("anuluj")
    assert (table.state, table.about) == (before, None)


def test_resuming_keeps_an_open_vote_and_the_undo_of_a_correction():
    referee(
        *PLAY,
        typed="\n".join(
            [*WIN, "Sędzio, próbowała Ala", "Ala: ! bajka", "Ala: Trzepogród + Bartek: Trzepogród"]
        ),
    )
    lines = ("Ala: tort + Bartek: tort", "nie", "Sędzio, cofnij 2")
    events = referee("resume", "--text", "--json", typed="\n".join(lines)).events
    assert names(events)[3:6] == ["question", "refused", "ruling"]
    assert [event["scores"] for event in events if event["event"] == "undone"] == [
        {"Ala+Bartek": 0, "Celina+Darek": 1}
    ]


@pytest.mark.parametrize("name", ["Oli", "Mama i Ala", "Olę"])
def test_a_newcomers_name_from_the_form_is_kept_as_typed(name):
    table = WordTable()
    table.click("Dołącza", name)
    assert table.state.players[4:] == (name,)


def test_text_from_a_form_is_never_a_command():
    table = WordTable()
    heard(table, Said("Londyn"), Match.SAME, Said("Tamiza"))
    table.type("Ala")
    assert table.click("Właściwa podpowiedź", "pokrewna")[0]["clue"] == "pokrewna"
    assert table.click("Właściwe hasło", "pudło")[0]["words"] == ("pudło",)


def test_a_clue_with_a_colon_in_it_names_no_player():
    assert WordTable().type("Ala: ! godzina 12:30")[0]["clue"] == "godzina 12:30"


def test_one_undo_takes_back_a_whole_call():
    table = TysiacTable(classic=True)
    table.win_bidding()
    table.play("Bartek melduje pik i kier")
    melded = table.state
    table.play("Bartek nie meldował", "cofnij")
    assert table.state == melded
    table.play("cofnij")
    assert table.deal.melds == ()


def test_clicking_the_suit_that_a_raise_asks_for_makes_the_raise():
    table = TysiacTable(classic=True)
    table.win_bidding()
    table.refusal("gram 300")
    table.click("Anuluj")
    assert [row.label for row in table.view.melds] == ["Meldunek"]
    table.refusal("gram 200")
    table.click("♠ pik")
    table.click("♣ trefl")
    assert (table.deal.bid, table.deal.melds) == (200, ())


def test_a_refused_edit_is_not_announced_as_done():
    table = TysiacTable()
    table.play(*EXAMPLE, "popraw rozdanie 1")
    table.refusal("Ala 200")
    assert table.play("gotowe") == "Niczego nie zmieniam."


def test_a_late_edit_of_a_draft_is_no_call_in_the_next_deal():
    table = TysiacTable()
    table.play(*EXAMPLE, "sto", "pas", "pas", "popraw rozdanie 1")
    meld = table.view.correction.menu[1].buttons[1]
    table.play("anuluj")
    assert (names(table.use(meld)), table.deal.melds) == (["refused"], ())
