"""The colour edition from typed lines."""

import pytest

from tests.table import found, names
from tests.tysiac_table import EXAMPLE, TysiacTable

RED_AND_PURPLE = ("czerwone", "fioletowe")


@pytest.fixture
def table():
    return TysiacTable()


@pytest.fixture
def playing(table):
    """Celina plays for 130, having shown the green meld."""
    table.play(*EXAMPLE[:6])
    return table


@pytest.mark.parametrize(
    "lines",
    [
        "|".join(EXAMPLE),
        "|".join(line.split(": ")[1] for line in EXAMPLE),
        "100|110|pas|120|130 zielony|pas|melduje 60|21|24|tak",
        (
            "BARTEK: Stówa!|celina: daję sto dziesiec|Ala: ja pasuję|no to 120|Celina: mam zielony meldunek"
            "|130|Bartek pasuje|Celina melduje zieloną parę|Ala ma 21 punktów, Bartek 24, Celina resztę"
        ),
        (
            "sto|podbijam do stu dziesięciu|pass|120|130 z zielonym meldunkiem|pas|Sędzio, liczymy"
            "|Celina: mam 75 i zielony meldunek|Bartek: 24|Sędzio, mam 21"
        ),
        "100|110|pas|120|pokazuję zielone, 130|pas|meldunek za 60|Ala: 21, Bartek: 24, Celina: 75",
    ],
)
def test_the_example_however_it_is_written(table, lines):
    table.play(*lines.split("|"))
    assert table.state.totals == {"Ala": 21, "Bartek": 24, "Celina": 135}
    assert (table.deal.dealer, table.deal.turn) == ("Bartek", "Celina")


@pytest.mark.parametrize(
    ("before", "line", "reason"),
    [
        (0, "pas", "musi otworzyć"),
        (0, "110", "otwiera się za 100"),
        (0, "Celina: sto", "Teraz licytuje Bartek"),
        (1, "sto", "teraz 110 albo pas"),
        (1, "120", "teraz 110 albo pas"),
        (1, "115", "teraz 110 albo pas"),
        (1, "Bartek: mam 20", "Trwa licytacja"),
        (1, "Zenon: 110", "Nie ma gracza o imieniu Zenon"),
        (1, "nie pasuję", "Nie rozumiem"),
        (3, "Ala: 120", "Po pasie"),
        (4, "130", "trzeba pokazać meldunek"),
        (4, "130, mam pik", "nie ma takiego koloru"),
        (5, "140, mam zielony meldunek", "ma już Celina"),
        (6, "Bartek: 140", "Licytacja jest skończona"),
        (6, "Celina: 140", "Licytacja jest skończona"),
        (6, "Ala: melduję zielone", "ma już Celina"),
        (6, "Ala: melduję", "z kolorem"),
        (6, "Ala: melduję zielone za sto", "Nie rozumiem"),
        (6, "bomba", "klasycznym"),
        (6, "cztery dziewiątki", "nie dają"),
        (6, "Celina: zielona trójka", "włącz podawanie kart"),
        (7, "Celina: melduję zielone", "był już"),
        (7, "Celina: mam 135", "bez meldunków"),
        (7, "Ala: mam -5", "Nie rozumiem"),
        (7, "Ala: mam 12,5", "Nie rozumiem"),
        (7, "Ala: reszta", "gdy Bartek poda"),
    ],
)
def test_a_refusal_gives_its_reason_and_the_deal_goes_on(table, before, line, reason):
    for earlier in EXAMPLE[:before]:
        table.play(earlier)
    assert reason in table.refusal(line)
    table.play(*EXAMPLE[before:])
    assert table.totals == [21, 24, 135]


@pytest.mark.parametrize(
    ("colour", "highest"), [("niebieski", 150), ("zielony", 170), ("fioletowy", 190), ("czerwony", 210)]
)
def test_the_highest_bid_of_each_meld(colour, highest):
    table = TysiacTable(2)
    own, rival = ("Bartek", "Ala") if highest % 20 == 0 else ("Ala", "Bartek")
    table.play(f"{own}: mam {colour} meldunek")
    # Both cannot hold the red meld, so its rival stops where purple does.
    table.play(f"{rival}: mam {'fioletowy' if colour == 'czerwony' else 'czerwony'} meldunek")
    table.play(*map(str, range(100, min(highest, 190) + 10, 10)))
    if colour == "czerwony":
        assert "najwyżej 190" in table.refusal("200")
    else:
        table.play(str(highest + 10))
        assert f"najwyżej {highest}" in table.refusal(str(highest + 20))


def test_only_one_meld_counts_and_nothing_beats_210():
    table = TysiacTable(2)
    table.play("Bartek: mam czerwony meldunek", "Ala: mam zielony i fioletowy meldunek")
    table.play(*map(str, range(100, 210, 10)))
    assert "najwyżej 190" in table.refusal("210")


def test_a_meld_on_the_next_line_completes_the_refused_bid(table):
    table.play(*EXAMPLE[:4])
    table.refusal("Celina: sto trzydzieści")
    table.play("Celina: mam zielony meldunek")
    assert (table.deal.bid, table.deal.turn) == (130, "Bartek")


def test_a_meld_shown_with_a_refused_bid_stays_shown(table):
    table.play(*EXAMPLE[:4])
    assert table.type("150, mam zielony meldunek")[-1]["event"] == "refused"
    table.play("130")


def test_a_meld_that_was_only_shown_scores_nothing(playing):
    playing.play(*EXAMPLE[7:])
    assert playing.totals == [21, 24, -130]


def test_a_bid_made_exactly(playing):
    playing.play("melduję zielone", "Ala 25, Bartek 25, Celina 70")
    assert playing.totals == [25, 25, 130]


def test_the_latest_meld_is_the_trump(playing):
    assert "Nie ma atutu" in playing.play("co jest atutem?")
    playing.play("melduję zielone", "Ala: melduję czterdzieści")
    assert "niebieski" in playing.play("Sędzio, co jest atutem")
    playing.play("bez niebieskiego meldunku")
    assert "zielony" in playing.play("co jest atutem")


@pytest.mark.parametrize("reply", ["Bartek", "Bartka", "Bartek: ja", "Bartek: melduję czerwone"])
def test_asks_who_melded(playing, reply):
    assert playing.play("melduję czerwone") == "Kto ma czerwony meldunek?"
    playing.play(reply)
    assert playing.deal.meld_points("Bartek") == 100


def test_says_so_when_a_meld_stays_unclaimed(playing):
    assert "Nie zapisuję meldunku" in playing.play("melduję czerwone", "Ala: mam 21")


def test_a_forgotten_meld_is_added_before_scoring(playing):
    assert "Celina, zostaje 75" in playing.play(*EXAMPLE[7:9])
    assert "Dopisuję" in playing.play("Celina: melduję zielone")
    playing.play("tak")
    assert playing.totals == [21, 24, 135]


@pytest.mark.parametrize(
    ("fix", "totals"),
    [("Ala: mam 23", [23, 24, 133]), ("Celina: 75", [21, 24, 135]), ("Bartek resztę", [21, 26, 133])],
)
def test_a_miscount_is_caught_and_one_correction_settles_it(playing, fix, totals):
    playing.play(*EXAMPLE[6:9], "nie")
    assert "Razem wychodzi 118" in playing.type("Celina: mam 73")[-1]["reason"]
    assert playing.totals == [0, 0, 0]
    playing.play(fix)
    assert playing.totals == totals


def test_a_meld_after_scoring_is_not_taken_for_the_next_deals(table):
    table.play(*EXAMPLE)
    assert "popraw ostatnie rozdanie" in table.refusal("Ala: melduję czerwone")


def test_too_many_points_are_caught_before_the_last_player(playing):
    assert "Razem wychodzi 130" in playing.type("Ala: mam 70", "Bartek: mam 60")[-1]["reason"]
    assert "zostaje 43" in playing.play("Ala: mam 17")


def test_with_four_the_dealer_sits_out_and_the_deal_moves_on():
    table = TysiacTable(4)
    assert "nie gra" in table.refusal("Ala: sto")
    table.quick_deal("Bartek", 110)
    assert table.totals == [0, 110, 10, 0]
    assert (table.deal.dealer, table.deal.seats) == ("Bartek", ("Celina", "Darek", "Ala"))


def test_answers_the_tables_questions(playing):
    playing.play(*EXAMPLE[6:])
    assert playing.play("czyja kolej") == "Licytuje Celina."
    assert "Celina ma 135 punktów" in playing.play("jaki wynik?")
    assert playing.play("Ala: ile mi brakuje") == "Do tysiąca brakuje: Ala 979."
    playing.win_bidding()
    playing.play("Celina: melduję niebieskie")
    assert "Celina 865. Celina potrzebuje do stawki 60" in playing.play("ile mi brakuje")


@pytest.mark.parametrize(
    ("cards", "verdict"),
    [
        (
            "niebieska 2, niebieska dziesiątka, czerwona jedenastka",
            "druga karta: niebieska dziesiątka. Jest naj",
        ),
        ("czerwone zero, niebieska 11, fioletowa 11", "pierwsza karta: czerwone zero. Nikt nie dołożył"),
        ("czerwona 11, czerwona 10, zielone 0", "trzecia karta: zielone zero. To jedyny atut"),
        (
            "Ala czerwona 11, Bartek dwójka zielona, Celina zielona 10",
            "Celina: zielona dziesiątka. To najstar",
        ),
        ("czerwona 11, zielona 2, czerwona 3, bez atutu", "pierwsza karta: czerwona jedenastka"),
    ],
)
def test_settles_a_trick(playing, cards, verdict):
    playing.play("melduję zielone")
    before = playing.state
    assert verdict in playing.play(f"Sędzio, kto bierze: {cards}")
    assert playing.state == before


def test_takes_a_disputed_trick_card_by_card(playing):
    playing.play("Sędzio, kto bierze?", "zielona czwórka")
    assert "już jest" in playing.refusal("zielona czwórka")
    assert "nie ma takiej karty" in playing.refusal("zielona piątka")
    assert "Bierze trzecia karta" in playing.play("czerwona jedenastka", "zielona dziesiątka")


@pytest.mark.parametrize("command", ["Sędzio, popraw rozdanie 1:", "w pierwszym rozdaniu", "popraw 1:"])
def test_later_totals_follow_a_correction(table, command):
    table.play(*EXAMPLE)
    table.quick_deal("Ala", 115)
    table.play("sto")
    events = table.type(f"{command} Ala 31, Celina 65")
    assert events[0]["scores"] == {"Ala": 146, "Bartek": 29, "Celina": -130}
    assert table.deal.bid == 100
    table.play("Sędzio, cofnij")
    assert table.totals == [136, 29, 135]


def test_a_correction_step_by_step(table):
    table.play(*EXAMPLE)
    assert "Nie ma takiego rozdania" in table.refusal("Sędzio, popraw rozdanie drugie")
    table.play("Sędzio, popraw rozdanie pierwsze", "Ala ma 31")
    assert "Razem wychodzi 130" in table.refusal("gotowe")
    assert "Poprawiam rozdanie" in table.refusal("pas")
    table.play("Bartek 14", "Ala melduje czerwone", "bez zielonego meldunku", "gra Ala za 120", "gotowe")
    assert table.totals == [131, 14, 75]


@pytest.mark.parametrize("leaving", ["anuluj", "Sędzio, cofnij"])
def test_a_correction_can_be_abandoned(table, leaving):
    table.play(*EXAMPLE, "Sędzio, popraw ostatnie rozdanie", "Ala melduje czerwone", leaving, "sto")
    assert table.totals == [21, 24, 135]


def test_typed_commands_need_no_call_after_the_end_either():
    table = TysiacTable(2)
    table.quick_deal("Ala")
    table.play("koniec gry", "tak")
    assert table.type("sto") == []
    assert table.type("cofnij")[0]["event"] == "undone"
    assert not table.state.over


def test_a_correction_ends_and_reopens_the_game():
    table = TysiacTable(2)
    for _ in range(3):
        table.quick_deal("Ala", melds=RED_AND_PURPLE)
    table.quick_deal("Bartek")
    ending = table.type("Sędzio, popraw rozdanie 2: Ala melduje zielony i niebieski")[-1]
    assert (ending["event"], ending["scores"]) == ("game_over", {"Ala": 1000, "Bartek": 0})
    table.play("Sędzio, popraw rozdanie 2", "bez niebieskiego meldunku", "gotowe", "sto")
    assert table.totals == [960, 120]


@pytest.mark.parametrize(("points", "winners"), [(60, (("Ala",), ("Bartek",))), (62, (("Ala",),))])
def test_of_several_at_1000_the_highest_wins_and_a_tie_is_shared(points, winners):
    table = TysiacTable(2)
    for last in [60] * 4 + [points]:
        table.win_bidding()
        table.play("Ala melduje czerwony i niebieski, Bartek melduje zielony i fioletowy")
        table.play(f"Ala {last}, Bartek resztę")
    assert table.log[-1]["winners"] == winners


def test_undo_retraces_every_step(table):
    states = []
    for line in EXAMPLE:
        states.append(table.state)
        table.play(line)
    for state in reversed(states):
        table.play("cofnij")
        assert table.state == state


def test_every_offer_is_accepted(table):
    for line in EXAMPLE:
        for offer in found([table.view.calls, table.view.melds]):
            assert "refused" not in names(table.use(offer))
            table.play("Sędzio, cofnij")
        table.play(line)


def test_names_that_are_also_the_games_words():
    table = TysiacTable(("Karo", "babcia Zosia"), classic=True)
    table.play("babcia Zosia daje sto", "Karo: pas", "Karo: melduję karo", "Karo: 20", "babcia zosia ma 100")
    assert table.totals == [100, 100]


def test_a_pause_holds_the_game(table):
    table.play("Sędzio, pauza")
    assert "przerwa" in table.refusal("sto")
    table.play("Sędzio, gramy dalej", "sto")


def test_a_bidder_with_no_points(playing):
    assert "Celina nie ma ani punktu i traci 130." in playing.play("Ala 60, Bartek 60, Celina 0")


@pytest.mark.parametrize(
    ("at", "lines"),
    [
        (4, "130, mam sześćdziesiąt"),
        (4, "mam 60, daję 130"),
        (4, "130, mam 60 zielone"),
        (4, "130|mam sześćdziesiąt"),
        (6, "sześćdziesiąt zielone"),
        (6, "60 melduję"),
        (9, "nie, 75"),
        (9, "Celina: Nie, mam 75"),
        (9, "reszta moja"),
    ],
)
def test_other_ways_to_say_a_line_of_the_example(table, at, lines):
    table.type(*EXAMPLE[:at], *lines.split("|"), *EXAMPLE[at + 1 :])
    assert table.totals == [21, 24, 135]


@pytest.mark.parametrize(
    "line",
    [
        "nie wzięłam nic",
        "nie mam żadnej lewy",
        "bez lewy",
        "Ala nic nie wzięła",
        "ani jednej lewy",
        "mam zero punktów",
        "mam zero lew",
    ],
)
def test_ways_to_have_no_points(playing, line):
    playing.play(line)
    assert playing.deal.points == {"Ala": 0}


def test_a_players_melds_are_struck_out_by_name(playing):
    playing.play("melduję zielone", "Ala melduje niebieskie", "Bartek melduje czerwone i fioletowe")
    assert "takiego meldunku" in playing.refusal("Ala nie meldowała zielonego")
    playing.play("Ala nie meldowała", *EXAMPLE[7:])
    assert playing.totals == [21, 204, 135]
    playing.play("popraw ostatnie rozdanie: Bartek nie meldował")
    assert playing.totals == [21, 24, 135]


def test_undo_says_what_still_stands(playing):
    playing.play("melduję zielone", "Ala melduje czerwone", "Ala: mam 21", "Bartek: mam 24")
    assert "czerwony. Meldunki: Celina 60, Ala 100. Karty: Ala 21. Bartek, ile" in playing.play("cofnij")
    assert playing.play("cofnij 2").endswith("Atutem jest zielony. Meldunki: Celina 60.")
    assert playing.play("cofnij").endswith("Nie ma meldunków ani atutu.")
    playing.type("Ala 20, Bartek 20, Celina 20", "Celina 80")
    assert "Punkty się nie zgadzają" in playing.play("cofnij")
