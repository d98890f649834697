"""One launch from the lobby through both games, typed."""

import pytest

from referee.games.word.moves import Said
from referee.host.host import Begin
from referee.host.word import intents
from referee.host.word.practice import practice
from tests.command import referee
from tests.table import Table, lobby, names
from tests.word_table import WordTable, setup

FLAGS = ("--text", "--json", "--letters", "t", "--themes", "Pływa")


def win(table, giver, partner, clue):
    return table.type(f"{giver}: ! {clue}", f"{giver}: tratwa + {partner}: tratwa")[0]


def test_the_table_puts_a_game_aside_plays_the_other_and_comes_back():
    lines = (
        "Ala, Bartek, Celina, Darek", "nie", "Ala: ! bale", "Ala: tratwa + Bartek: tratwa",
        "Sędzio, inna gra", "tysiąc kolorowy", "start", "nie", "sto", "Sędzio, inna gra",
        "wracamy do gry w słowa", "koniec gry", "tak", "Sędzio, koniec",
    )  # fmt: skip
    events = referee(*FLAGS, typed="\n".join(lines)).events
    games = [(one["event"], one["game"]) for one in events if "game" in one]
    assert games == [("game_started", "word"), ("game_started", "tysiac"), ("game_resumed", "word")]
    assert {rank["player"]: rank["wins"] for rank in events[-1]["ranking"]}["Bartek"] == 1
    assert "refused" not in names(events)
    later = referee(*FLAGS, typed="ten sam skład\nniedokończone gry\n").events
    assert "Ostatnio grali: Ala, Bartek, Celina, Darek." in later[0]["text"]
    assert "Numer 1. Tysiąc, dziś: Ala 0," in later[-1]["text"]


def test_the_lobby_renames_seats_shuffles_and_takes_each_back():
    table = lobby()
    table.type("Jestem Ala", "Bartek, Celina i Darek", "anuluj", "zmień Ali na Ola", "Ola gra z Darkiem")
    assert table.state.players == ("Ola", "Darek", "Celina", "Bartek")
    table.type("losuj drużyny")
    assert {"Ola", "Darek"} not in ({*table.state.players[:2]}, {*table.state.players[2:]})
    table.type("cofnij trzy razy")
    assert table.state.players == ("Ala", "Bartek", "Celina", "Darek")


@pytest.mark.parametrize("lines", [["Bartek odchodzi, wchodzi Zosia"], ["Bartek odchodzi", "dołącza Zosia"]])
def test_a_newcomer_takes_the_leavers_seat_and_no_other_team_changes(lines):
    table = WordTable(6)
    table.type(*lines)
    assert table.state.sides == (("Ala", "Zosia"), ("Celina", "Darek"), ("Ewa", "Franek"))


def test_a_run_and_a_comeback_are_called_and_a_tie_can_be_decided():
    table = WordTable(letters="t")
    feats = [win(table, "Ala", "Bartek", clue)["feat"] for clue in ("bale", "rzeka", "flisak")]
    feats += [win(table, "Celina", "Darek", clue)["feat"] for clue in ("drewno", "spływ", "rozbitek")]
    assert feats == ["", "", "To już 3 litery z rzędu!", "", "", "Straty odrobione!"]
    assert "dogrywka" in table.type("koniec gry", "tak")[-1]["text"]
    table.type("dogrywka", "litera T")
    win(table, "Celina", "Darek", "kłody")
    assert table.last("game_over")["winners"] == (("Celina", "Darek"),)


def test_a_failed_pair_without_teams_is_told_that_it_may_still_guess():
    table = WordTable(5)
    ruling = table.type("Ala: ! bale", "Ewa: !", "Ala: tratwa + Ewa: tama")[0]
    assert ruling["text"].endswith("Ala i Ewa mogą przy tej literze już tylko zgadywać.")


def test_the_practice_teaches_the_slap_and_reports_on_the_microphone():
    table = Table()
    table.session.begin(practice((), setup().house_rules), Begin())
    assert "Słyszę klepnięcie" in table.hear(intents.Slap())[0]["text"]
    table.hear(intents.Clue("bydło"))
    assert "Jeszcze raz" in table.hear(intents.Chorus("solo", (Said("krowa"),)))[-1]["text"]
    table.hear(intents.Clue("bydło"))
    table.hear(intents.Chorus("same", (Said("krowa"),)))
    assert table.host.sequel.report.endswith("To byłby punkt! Mikrofon działa.")
