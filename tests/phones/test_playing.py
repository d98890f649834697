"""What phones can do in each game, against the real command."""

import time

from tests.page.tables import wait_until
from tests.phones.tables import HIT, WORD_GAME, Phone


def test_the_earlier_press_wins_though_it_arrives_later(table):
    game = table(*WORD_GAME)
    quick, slow = game.seat("Ala", "Celina")
    quick.tick()
    for count in range(3):
        sent = time.time()
        time.sleep(0.15)
        slow.post("tick", {"time": sent, "first": not count})
        time.sleep(0.15)
    quick.press()
    slow.post("press", {"time": time.time() - 0.15})
    assert game.await_event("buzzed")["player"] == "Celina"
    slow.tap("Podpowiedź", "bale")
    assert game.await_event("clue_given")["player"] == "Celina"
    assert "Podpowiedź" not in quick.controls


def test_a_vote_counts_each_player_once(table):
    game = table(*WORD_GAME)
    ala, bartek, celina, darek = game.seat("Ala", "Bartek", "Celina", "Darek")
    game.type(*HIT)
    celina.tap("Sprzeciw: tratwa")
    for phone in (celina, celina, celina, darek):
        phone.tap("Nie uznaję")
    ala.tap("Uznaję")
    counted = game.await_event("votes_counted", 5)
    assert (counted["ayes"], counted["noes"], len(game.told("ruling"))) == (1, 2, 1)
    bartek.tap("Uznaję")
    assert game.await_event("ruling", 2)["result"] == "void"


def test_tysiac_takes_only_its_own_players_bids_and_count(table):
    game = table("tysiac", "--players", "Ala,Bartek,Celina")
    ala, bartek, celina = game.seat("Ala", "Bartek", "Celina")
    assert (ala.controls, [*bartek.controls]) == ({}, ["100"])
    assert ala.post("use", {"key": bartek.controls["100"]})[0] == 409
    bartek.tap("100")
    celina.tap("Pas")
    ala.tap("Pas")
    bartek.tap("zielony 60")
    assert ala.tap("Moje punkty z kart", "dużo") == (409, "Wpisz liczbę, na przykład 45.")
    ala.tap("Moje punkty z kart", "21")
    celina.tap("Moje punkty z kart", " 24")
    bartek.tap("Tak")
    assert game.await_event("deal_scored")["scores"] == {"Ala": 21, "Bartek": 135, "Celina": 24}
    wait_until(lambda: ala.view["sheet"] == [["", "Ala", "Bartek", "Celina"], ["1", "21", "135", "24"]])


def test_a_name_is_typed_in_the_lobby_and_keeps_its_phone_into_the_game(table):
    game = table()
    (ala,) = game.seat("Ala")
    assert "ma już telefon" in Phone(game.link).post("join", {"name": " ALA "})[1]
    assert "myliłoby się" in Phone(game.link).post("join", {"name": "Pudło"})[1]
    game.type("Bartek, Celina i Darek", "zmień Ali na Ola", "start", "nie")
    wait_until(lambda: ala.view.get("buzzer"))
    assert ala.view["player"] == "Ola"
    assert "nie gra w tej grze" in Phone(game.link).post("join", {"name": "Zenon"})[1]
