import pytest

from referee.host.lobby import Lobby, Plan
from referee.host.stage import Stage
from referee.voice.narration import narrate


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
    lobby = Lobby(Stage(narrate, []), Plan())
    lobby.open()
    for line in lines:
        lobby.read(line)
    assert lobby.plan.players == players
