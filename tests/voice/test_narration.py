import pytest

from referee.events.common import GameOver, Score, Standing
from referee.games.game import leaders
from referee.polish.alphabet import EXAMPLES, LETTER_NAMES, spell
from referee.voice.narration import narrate
from referee.voice.pronunciation import pronounce


@pytest.mark.parametrize(
    ("points", "said"),
    [(1, "1 punkt."), (2, "2 punkty."), (5, "5 punktów."), (12, "12 punktów."), (22, "22 punkty.")],
)
def test_points_agree_with_their_number(points, said):
    standings = (Standing(("Ala", "Bartek"), points), Standing(("Ewa",), 0))
    assert narrate(Score(standings)) == f"Ala i Bartek mają {said} Ewa ma 0 punktów."


@pytest.mark.parametrize(
    ("points", "said"),
    [
        ((3, 1, 1), "Wygrywa Ala!"),
        ((2, 2, 1), "Wspólnie wygrywają Ala i Ola."),
        ((1, 1, 1), "wygrywają wszyscy"),
    ],
)
def test_the_winners_are_named(points, said):
    standings = tuple(
        Standing((name,), total) for name, total in zip(("Ala", "Ola", "Ela"), points, strict=True)
    )
    assert said in narrate(GameOver(standings, leaders(standings)))


def test_every_letter_is_called_by_its_name_with_an_example():
    for letter, name in LETTER_NAMES.items():
        assert EXAMPLES[letter].lower().startswith(letter)
        assert pronounce(f"Litera {spell(letter)}.") == f"Litera {name} jak {EXAMPLES[letter]}."


def test_a_preposition_is_not_taken_for_a_letter():
    assert pronounce("W tej grze nie na literę W.") == "W tej grze nie na literę wu."
