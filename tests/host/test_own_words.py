"""What people say without the manual."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.polish.numerals import in_words
from scripts.measuring.understanding import host_in, typed, verdict
from tests.table import names
from tests.tysiac_table import TysiacTable
from tests.word_table import WordTable

CASES = {
    "lobby": {
        "Mamy ochotę zagrać w słowa": "gramy w słowa", "Cześć, nazywam się Ania": "jestem Ania",
        "Wujku, podaj ciasto": "remark",
    },
    "seated": {
        "To chyba wszyscy": "start", "Usuń proszę Tomka": "Tomek nie gra", "Pomieszaj nas": "losuj drużyny",
    },
    "turn": {
        "Przypomnij nam, proszę, punktację": "wynik", "Temat poproszę inny": "zmień temat",
        "Za szybko gadasz": "wolniej", "Ustaw czas na półtorej minuty": "czas do namysłu 90 sekund",
        "Mów po malutku": "wolniej",
        "Nie zmieniaj tematu": "remark", "Czy możesz powiedzieć to jeszcze raz?": "powtórz",
    },
    "won": {
        "Sędzio, to było świetne": "remark", "Sędzio, nie cofaj": "remark", "Punkt dla Zenona": "remark",
        "To punkt dla Kaśki": "próbowała Kasia", "Za co ten punkt?": "dlaczego",
        "A już myślałam, że będzie pudło": "remark", "Wiedziałam, że powiesz tankowiec": "remark",
    },
    "who": {"Tomasz był szybszy": "Tomek", "Nie Ania, tylko Kasia": "Kasia"},
    "vote": {"Dwa za, jeden przeciw": "tak", "Nie ma mowy": "nie", "Dwa do dwóch": "remis"},
    "bidding": {"Podbijam o dychę": "110", "Słabe karty, pasuję": "pas"},
    "playing": {
        "Mam czterdziestkę": "melduję niebieskie", "Melduję zielone, mam sześćdziesiąt": "melduję zielone",
        "Po ile kart rozdajemy?": "ile kart rozdać",
    },
}  # fmt: skip


@pytest.mark.parametrize(
    ("context", "line", "meant"),
    [(context, *case) for context, cases in CASES.items() for case in cases.items()],
)
def test_a_line_does_what_was_meant(context, line, meant):
    host = host_in(context)
    assert verdict(host, meant, typed(host, line)) == "understood"


def test_a_near_miss_is_offered_and_changes_nothing_until_it_is_agreed_to():
    table = WordTable()
    table.type("Ala: ! bale", "Ala: tratwa + Bartek: tratwa")
    assert table.type("Sędzio, szczerze, to chyba kiedyś było pudło")[-1]["text"] == "Czy chodzi o „pudło”?"
    assert table.points == [1, 0]
    table.type("no tak")
    assert table.points == [0, 0]


@given(st.integers(5, 600))
def test_any_thinking_time_can_be_said(seconds):
    table = WordTable()
    table.type(f"Sędzio, czas do namysłu {in_words(seconds)} sekund")
    assert table.state.house_rules.thinking_time == seconds


@pytest.mark.parametrize("whose", ["Leonii", "Sewera", "Lubomiły"])
def test_a_rare_name_is_known_in_its_regular_cases(whose):
    table = WordTable(("Leonia", "Sewer", "Lubomiła", "Ala", "Bartek"))
    assert table.type(f"Sędzio, punkt dla {whose}")[0]["players"][0][:4] == whose[:4]


def test_in_play_a_bare_meld_value_is_asked_about_and_the_contract_can_be_repeated():
    table = TysiacTable()
    table.win_bidding()
    assert table.play("gram sto") == "Gra Bartek za 100."
    assert table.play("mam osiemdziesiąt") == "Czy to meldunek za 80?"
    assert not table.deal.points


def test_a_defender_with_no_trick_loses_the_meld_and_a_genitive_is_not_another_name():
    table = TysiacTable(("Kamil", "Bartek", "Kamila"), classic=True)
    table.win_bidding()
    assert "meld_withdrawn" in names(table.type("Kamila melduje trefl", "Kamila bez bitki"))
    table.play("dla Kamila 40")
    assert (table.deal.melds, table.deal.points) == ((), {"Kamila": 0, "Kamil": 40})
