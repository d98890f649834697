import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.polish.inflection import counted, genitive, name_forms


@pytest.mark.parametrize(
    ("noun", "case", "expected"),
    [
        ("punkt", "nom", "0 punktów,1 punkt,2 punkty,5 punktów,12 punktów,21 punktów,22 punkty,112 punktów"),
        ("punkt", "nom", "-1 punkt,-3 punkty,-120 punktów"),
        ("punkt", "gen", "1 punktu,2 punktów,5 punktów"),
        ("sekunda", "acc", "1 sekundę,3 sekundy,10 sekund"),
        ("lekcja", "nom", "5 lekcji"),
    ],
)
def test_counted(noun, case, expected):
    for phrase in expected.split(","):
        assert counted(int(phrase.split()[0]), noun, case) == phrase


@pytest.mark.parametrize(
    "pair",
    [
        "Ania/Ani", "Bartek/Bartka", "Kuba/Kuby", "Maja/Mai", "Paweł/Pawła", "Jerzy/Jerzego", "Mama/Mamy",
        "Gruby/Grubego", "Ruda/Rudej", "Xena/Xeny", "Zbyniutek/Zbyniutka", "babcia Zosia/babci Zosi",
        "OLA/OLI", "Nicole/Nicole", "Miriam/Miriam", "R2D2/R2D2", "A/A", "Ala z Radomia/Ali z Radomia",
    ],
)  # fmt: skip
def test_genitive(pair):
    name, expected = pair.split("/")
    assert genitive(name) == expected


def test_name_forms():
    assert name_forms("Kuba") == ("Kuba", "Kuby", "Kubie", "Kubę", "Kubą", "Kubo")
    assert "Xenie" in name_forms("Xena")


@given(st.text(max_size=12))
def test_any_name_has_forms(name):
    assert name_forms(name)[0] == name
    assert genitive(name) in name_forms(name)
