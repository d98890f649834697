import pytest

from referee.events.common import GameOver, Score, Standing
from referee.events.word import Ruling
from referee.games.game import leaders
from referee.polish.alphabet import EXAMPLES, LETTER_NAMES, spell
from referee.voice.commentary import Commentary
from referee.voice.effects import Cue
from referee.voice.narration import narrate
from referee.voice.pronunciation import pronounce
from tests.word_table import WordTable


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


@pytest.mark.parametrize(
    ("caption", "said"),
    [
        ("Bartek -100, Ala 21.", "Bartek minus sto, Ala dwadzieścia jeden."),
        ("Macie 2 sekundy, 1 sekundę.", "Macie dwie sekundy, jedną sekundę."),
        ("22 litery i 2 punkty", "dwadzieścia dwie litery i dwa punkty"),
        ("Beczka od 900 punktów.", "Beczka od dziewięciuset punktów."),
        ("3 do 1, 2 z 21, od 5 do 600", "trzy do jednego, dwa z dwudziestu jeden, od pięciu do sześciuset"),
        ("najwyżej 0,4 sekundy", "najwyżej cztery dziesiąte sekundy"),
        ("R2D2 o 12:30", "R2D2 o 12:30"),
    ],
)  # fmt: skip
def test_numbers_are_said_in_their_case_gender_and_sign(caption, said):
    assert pronounce(caption) == said


def test_aloud_the_lines_vary_and_always_name_the_word_and_the_side():
    table, commentary, said = WordTable(letters="t"), Commentary(), []
    table.stage.watchers.append(
        lambda event, _: isinstance(event, Ruling) and said.append(commentary.on(event))
    )
    for clue in ("bale", "rzeka", "flisak", "drewno"):
        table.type(f"Celina: ! {clue}", "Celina: tratwa + Darek: tratwa")
    assert len(set(said)) == 4
    assert all(cue is Cue.POINT and words.startswith("Tratwa!") and "Celin" in words for cue, words in said)
