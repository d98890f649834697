"""The classic game and its house rules, and tables that call every card."""

import pytest

from tests.tysiac_table import TysiacTable

ALL = ("pik", "trefl", "karo", "kier")


def classic(players=3, **house_rules):
    return TysiacTable(players, classic=True, **house_rules)


def calling(*lines, **house_rules):
    """Bartek leads, then come Celina and Ala."""
    table = TysiacTable(call_cards=True, **house_rules)
    table.win_bidding()
    for line in lines:
        table.play(line)
    return table


def test_bids_jump_up_to_120_plus_all_melds():
    table = classic()
    table.play("120")
    assert "co najmniej 130" in table.refusal("120")
    assert "co 10" in table.refusal("135")
    assert "meldunek" in table.refusal("160")
    table.play("wino")
    assert "najwyżej 280" in table.type("290, mam żołądź i czerwień")[-1]["reason"]
    table.play("280")
    assert (table.deal.bidder, table.deal.bid) == ("Ala", 280)


def test_the_bidder_raises_after_the_musik_and_scores_the_bid():
    table = classic()
    table.win_bidding()
    assert "skończona" in table.refusal("Ala: gram 120")
    assert "meldunek" in table.refusal("gram 180")
    table.play("mam dzwonek", "melduję osiemdziesiąt")
    assert "przed pierwszą lewą" in table.refusal("gram 200")
    table.play("Bartek 101, Celina 15, Ala 4")
    assert table.totals == [0, 180, 20]


def test_the_bid_is_judged_on_unrounded_points():
    table = classic(2)
    table.quick_deal("Bartek", 96)
    assert table.totals == [20, -100]


@pytest.mark.parametrize(
    ("musik", "points"),
    [("nic", 0), ("dwa asy", 100), ("meldunek kier i as", 150), ("król pik, dama pik, dziewiątka karo", 40)],
)
def test_with_four_the_dealer_scores_the_musik(musik, points):
    table = classic(4)
    table.win_bidding()
    assert "trzy karty" in table.refusal("w musiku dwa asy i meldunek pik")
    table.play(f"w musiku {musik}", "Bartek 100, Celina 20, Darek 0")
    assert table.totals == [points, 100, 20, 0]
    table.play("Sędzio, popraw rozdanie 1: w musiku trzy asy")
    assert table.totals[0] == 150


def test_the_dealers_own_points_and_melds_are_the_musiks():
    table = classic(4)
    table.win_bidding()
    assert "nie gra" in table.refusal("Ala: mam 70")
    assert table.play("Ala: mam 50", "Ala: melduję trefl") == "Ala ma z musika 110."
    assert table.deal.trump is None


def test_with_three_nobody_scores_the_musik():
    table = classic()
    table.win_bidding()
    assert "we czworo" in table.refusal("w musiku as")


@pytest.mark.parametrize(("barrel", "total"), [(800, 800), (900, 900)])
def test_on_the_barrel_only_the_bidder_gains(barrel, total):
    table = classic(2, barrel=barrel)
    for melds in (ALL, ALL, ()):
        table.quick_deal("Bartek")
        changes = f"gra Bartek za 100, Ala melduje {' i '.join(melds)}, Ala 120" if melds else "Ala 100"
        table.play(f"Sędzio, popraw ostatnie rozdanie: {changes}, Bartek resztę")
    assert table.totals[0] == total
    assert table.state.on_barrel == ("Ala",)
    table.quick_deal("Ala")
    assert table.totals[0] == total + 100


def test_each_players_first_bomb_is_free_and_later_ones_cost_the_bid():
    table = classic(2)
    table.win_bidding()
    assert "tylko Bartek" in table.refusal("Ala: bomba")
    table.play("bomba", "sto", "pas", "bomba", "120", "pas", "rzucam bombę")
    assert table.totals == [120, -60]
    table.play("Sędzio, popraw rozdanie 1: Ala 10, Bartek 110")
    assert table.totals == [70, 160]


def test_later_bombs_can_be_forbidden():
    table = classic(2, later_bombs=False)
    table.play("sto", "pas", "bomba", "sto", "110", "pas")
    assert "jedną bombę" in table.refusal("bomba")
    table.play("Sędzio, włącz kolejne bomby", "bomba")


def test_a_bomb_gives_nothing_to_a_dealer_who_sits_out_and_comes_before_the_play():
    table = classic(4)
    table.play("sto", "pas", "pas", "bomba", "sto", "pas", "pas", "Ala: melduję kiery")
    assert table.totals == [0, 0, 60, 60]
    assert "przed pierwszą lewą" in table.refusal("bomba")


def test_four_nines_bring_a_new_deal_by_the_same_dealer():
    table = classic()
    table.play("sto", "110", "Ala: mam cztery dziewiątki")
    assert table.state == classic().state
    table.play("Sędzio, wyłącz cztery dziewiątki")
    assert "nie dają" in table.refusal("cztery dziewiątki")


def test_house_rules_of_the_classic_game_are_refused_in_the_other():
    for rule in ("beczka od 900", "beczka od 800", "włącz przymus atutowy"):
        assert "klasycznego" in TysiacTable().refusal(f"Sędzio, {rule}")
    assert "800 albo od 900" in classic().refusal("Sędzio, beczka od 700")


def test_a_called_trick_goes_to_its_taker_who_leads_next():
    table = calling("zielona trójka, melduję", "zielona dziesiątka")
    assert table.play("czerwona 11") == "Czerwona jedenastka. Celina bierze 24. Wychodzi Celina."
    assert "kładzie kartę Celina" in table.refusal("Ala: czerwona 2")
    assert "już padła, w lewie numer 1" in table.refusal("czerwona 11")
    assert "ma w meldunku Bartek" in table.refusal("zielona 4")
    assert "musi dołożyć do koloru" in table.type("zielona 2", "czerwona 2", "czerwona 10")[-1]["reason"]


@pytest.mark.parametrize(
    ("lines", "meld", "reason"),
    [
        (["zielona 11, zielona 3, zielona 0"], "melduję zielone", "padła już w lewie numer 1"),
        (["zielona 11, zielona 2, zielona 0"], "Ala: melduję czerwone", "tylko przy wyjściu"),
        (["zielona 11"], "Bartek: melduję czerwone", "tylko przy wyjściu"),
        (["melduję zielone"], "melduję czerwone", "tylko raz"),
        (["melduję zielone"], "zielona 11", "jedną z dwóch kart"),
        (
            ["zielona 11, czerwona 0, zielona 0", "czerwona 2, czerwona 11, czerwona 10"],
            "melduję zielone",
            "dołożyć do koloru w lewie numer 1",
        ),
        (
            ["zielona 3, zielona 11, zielona 0", "czerwona 2, zielona 2, czerwona 10"],
            "Bartek: melduję zielone",
            "wziąłby ktoś inny",
        ),
    ],
)
def test_a_meld_that_cannot_exist(lines, meld, reason):
    assert reason in calling(*lines).refusal(meld)


def test_a_meld_announced_after_its_trick():
    table = calling("zielona 3, zielona 11, zielona 0", "Bartek: melduję zielone")
    assert "Ala bierze" in table.play("czerwona 11, zielona 2, czerwona 0")


@pytest.mark.parametrize(
    ("rules", "lines", "duty"),
    [
        ({}, ["zielona 11, czerwona 0, zielona 0", "czerwona 11", "zielona 2"], "follow"),
        ({}, ["zielona 10, zielona 2, zielona 0", "czerwona 11", "zielona 11"], None),
        ({"classic": True}, ["10 pik, walet pik, 9 pik", "as kier", "as pik"], "beat"),
        ({"classic": True}, ["as pik, walet pik, 9 pik", "as kier", "10 pik"], None),
    ],
)
def test_a_later_card_reveals_a_revoke(rules, lines, duty):
    events = calling(*lines[:-1], **rules).type(lines[-1])
    assert [event["duty"] for event in events if event["event"] == "revoke_revealed"] == [duty] * bool(duty)


@pytest.mark.parametrize("must_trump", [True, False])
def test_trumping_when_void_is_a_house_rule(must_trump):
    lines = ["król pik, melduję", "9 pik, as pik", "as kier, 9 kier, 9 karo", "10 kier, walet kier"]
    events = calling(*lines, classic=True, must_trump=must_trump).type("walet pik")
    assert [event["duty"] for event in events if event["event"] == "revoke_revealed"] == [
        "trump"
    ] * must_trump


def test_calling_can_stop_at_any_time_but_start_only_before_the_play():
    table = calling("zielona 3, melduję", "Sędzio, wyłącz podawanie kart")
    assert "następnym rozdaniu" in table.refusal("Sędzio, włącz podawanie kart")
    table.play("Bartek 60, Celina 30, Ala 30")
    assert table.totals == [30, 120, 30]


@pytest.mark.parametrize(
    ("line", "melded", "counted"),
    [
        ("czterdzieści pik", 40, None),
        ("trefl sześćdziesiąt", 60, None),
        ("mam czterdzieści w pikach", 40, None),
        ("sto kier", 100, None),
        ("osiemdziesiąt, karo", 80, None),
        ("80 melduję", 80, None),
        ("80 melduję karo", 80, None),
        ("pik 40 i trefl 60", 100, None),
        ("mam 40 i meldunek pik", 40, 40),
        ("mam 40 i pik 40", 40, 40),
        ("75, sto kier", 100, 75),
    ],
)
def test_a_melds_worth_is_not_also_a_count(line, melded, counted):
    table = classic()
    table.win_bidding()
    table.play(f"Bartek: {line}")
    assert (table.deal.meld_points("Bartek"), table.deal.points.get("Bartek")) == (melded, counted)


def test_sto_kier_is_a_bid_in_the_bidding_and_a_meld_in_a_correction():
    table = classic()
    table.play("sto kier", "220, mam 40 i 60", "pas", "pas")
    assert (table.deal.bid, [meld.player for meld in table.deal.shown]) == (220, ["Bartek", *["Celina"] * 2])
    table.play("Ala 10, Bartek 10, Celina 100", "popraw rozdanie 1: Bartek sto kier")
    assert table.totals == [10, 110, -220]


@pytest.mark.parametrize(
    ("lines", "points"),
    [
        ("w musiku as|w musiku meldunek kier", 150),
        ("w musiku meldunek kier|w musiku as", 150),
        ("w musiku as, w musiku meldunek kier", 150),
        ("w musiku as|w musiku król pik, dama pik", 90),
        ("w musiku as|w musiku król pik, dama pik, walet pik", 40),
        ("w musiku meldunek pik|Ala: mam 50", 90),
        ("w musiku meldunek kier i as|w musiku nic", 0),
        ("w musiku meldunek kier i as|musik pusty", 0),
        ("w musiku meldunek kier i as|w musiku nie ma nic", 0),
        ("w musiku meldunek kier i as|w musiku nie ma asów", 100),
        ("w musiku meldunek kier i as|w musiku nie ma meldunku", 50),
        ("w musiku meldunek kier|w musiku 2 asy, bez meldunku", 100),
    ],
)
def test_a_musik_report_changes_only_what_it_names(lines, points):
    table = classic(4)
    table.win_bidding()
    table.play(*lines.split("|"), "Bartek 100, Celina 10, Darek 10")
    assert table.totals == [points, 100, 10, 10]


def test_a_correction_of_the_musik_keeps_its_other_part():
    table = classic(4)
    table.win_bidding()
    table.play("w musiku meldunek kier", "Bartek 100, Celina 10, Darek 10", "popraw rozdanie 1: w musiku as")
    assert table.totals[0] == 150


@pytest.mark.parametrize(
    ("lines", "refused"),
    [
        ("100|pas|pas|w musiku meldunek kier", "Celina melduje kier"),
        ("100|pas|pas|Celina melduje kier", "w musiku meldunek kier"),
        ("100|Celina: mam meldunek kier|pas|pas", "w musiku meldunek kier"),
        (
            "100|pas|pas|w musiku meldunek kier|Bartek 100, Celina 10, Darek 10",
            "popraw rozdanie 1: Celina melduje kier",
        ),
    ],
)
def test_a_defender_cannot_hold_the_musiks_meld(lines, refused):
    table = classic(4)
    table.play(*lines.split("|"))
    assert "Celina i musik nie mogą mieć tego samego meldunku" in table.refusal(refused)


def test_the_bidder_may_announce_the_musiks_meld():
    table = classic(4)
    table.win_bidding()
    table.play("w musiku meldunek kier", "Bartek melduje kier", "Bartek 20, Celina 50, Darek 50")
    assert table.totals == [100, 100, 50, 50]


@pytest.mark.parametrize(
    ("name", "line", "melded", "counted"),
    [
        ("Kara", "Kara ma 30", 0, 30),
        ("Kara", "Ola 20 Kara 80", 0, 80),
        ("Kara", "Kara, 30", 0, 30),
        ("Kara", "Kara melduje pik", 40, None),
        ("Kara", "Kara melduje kara", 80, None),
        ("Karo", "Karo: melduję pik i karo", 120, None),
        ("Karo", "Karo: osiemdziesiąt karo", 80, None),
        ("Król", "Król ma 30", 0, 30),
    ],
)
def test_a_name_wins_over_a_suit_or_a_card(name, line, melded, counted):
    table = classic(("Ala", name, "Ola"))
    table.win_bidding()
    table.play(line)
    assert (table.deal.meld_points(name), table.deal.points.get(name)) == (melded, counted)
    assert all(meld.player == name for meld in table.deal.melds)


def test_cards_are_still_cards_beside_such_names():
    table = classic(("Karo", "Król", "Ola"))
    table.win_bidding()
    assert "trzecia karta: as karo" in table.play("kto bierze: król karo, 10 karo, karo as")
