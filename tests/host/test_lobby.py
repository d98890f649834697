import pytest

from tests.table import lobby, names


@pytest.mark.parametrize(
    ("lines", "players"),
    [
        (["tysiąc", "Ala i Bartek"], ("Ala", "Bartek")),
        (["Ala Bartek Celina i Darek"], ("Ala", "Bartek", "Celina", "Darek")),
        (["Ala, babcia Zosia, Celina i Darek"], ("Ala", "babcia Zosia", "Celina", "Darek")),
        (["Ala i Bartek", "Celina"], ("Ala", "Bartek", "Celina")),
        (
            ["gramy w Tysiąca klasycznego", "Jestem Ala", "beczka od 900", "Bartek", "start"],
            ("Ala", "Bartek"),
        ),
        (["Ala", "pauza", "ciocia Basia i wujek Jan"], ("Ala", "ciocia Basia", "wujek Jan")),
        (["tysiąc", "Ala", "Bartek i Celina"], ("Ala", "Bartek", "Celina")),
        (["tysiąc", "Jestem Ala", "włącz podawanie kart"], ("Ala",)),
    ],
)
def test_only_names_become_players(lines, players):
    table = lobby()
    table.type(*lines)
    assert table.state.players == players


@pytest.mark.parametrize("name", ["Anna Maria Nowak", "Mama i Ala", "start", "Jestem Ala", "Tysiąc"])
def test_a_name_from_the_form_is_one_player_whatever_it_says(name):
    table = lobby()
    table.type("tysiąc", "Ala")
    assert names(table.click("Imię", name)) == ["notice"]
    assert (table.state.players, table.about) == (("Ala", name), "players")


def test_removing_a_player_twice_removes_one():
    table = lobby()
    table.type("Ala, Bartek, Celina")
    remove = table.control("Usuń: Ala")
    table.use(remove)
    table.use(remove)
    assert table.state.players == ("Bartek", "Celina")


@pytest.mark.parametrize("lines", [["Ala, Bartek, Celina, Darek"], ["tysiąc", "Ala, Bartek"]])
def test_there_is_a_way_back_from_the_last_questions(lines):
    table = lobby()
    table.type(*lines)
    plan = table.state
    table.click("Anuluj")
    assert (table.state, table.about, table.host.ending) == (plan, "players", None)
