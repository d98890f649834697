"""The word game in a real browser, against the real command."""

import re

from playwright.sync_api import expect

from tests.page.browsing import enter, group, overflowing, press
from tests.page.tables import FOUR

CARDS = ("--letters", "t,k", "--themes", "pływa")


def points(page):
    return expect(page.locator(".side .points"))


def attempt(page, giver, clue, **answers):
    page.get_by_label("Kto podpowiada", exact=True).select_option(giver)
    enter(page, "Podpowiedź", clue)
    for player, word in answers.items():
        enter(page, f"{player} mówi", word)


def test_an_evening_from_the_set_up_to_a_rematch_by_mouse(page, typed):
    table = typed(*CARDS)
    page.goto(table.address)
    for name in ("Ala", "Celina", "Zbyszek", "Bartek", "Darek"):
        enter(page, "Imię", name)
    expect(page.locator(".players .name")).to_have_count(5)
    page.get_by_role("button", name="Usuń: Zbyszek").dblclick(delay=150)
    expect(page.locator(".players .name")).to_have_count(4)
    press(page, "Przesuń wyżej: Bartek")
    expect(page.locator(".players .name")).to_have_text(FOUR.split(","))
    press(group(page, "Czas do namysłu"), "45 s")
    expect(group(page, "Czas do namysłu").get_by_role("button", pressed=True)).to_have_text("45 s")
    press(page, "Gramy!")
    press(page, "Nie")

    expect(page.get_by_label("Temat", exact=True)).to_contain_text("pływa")
    expect(group(page, "Litera")).to_have_text("T")
    expect(page.get_by_role("timer")).to_have_text("45")
    attempt(page, "Celina", "ciężki", Celina="tankowiec", Darek="Titanic")
    expect(page.get_by_label("Werdykt")).to_contain_text("Padły różne słowa")
    expect(page.locator(".side.out")).to_contain_text("Celina i Darek")
    expect(page.get_by_role("timer")).to_have_text("10")
    attempt(page, "Bartek", "bale", Bartek="tratwa", Ala="tratwa")
    points(page).to_have_text(["1", "0"])
    expect(page.locator(".used li")).to_have_text(["tratwa", "bale", "Titanic", "tankowiec", "ciężki"])
    press(page, "Czas minął")
    expect(page.locator(".history li")).to_have_count(3)

    press(page, "Stół…")
    press(page, "Zakończ grę")
    press(page, "Tak")
    expect(group(page, "Miejsce 1")).to_contain_text("Ala i Bartek")
    press(page, "Rewanż!")
    points(page).to_have_text(["0", "0"])
    expect(page.locator(".history li")).to_have_count(0)
    expect(page.get_by_role("timer")).to_have_text("45")
    assert table.told("game_over")[0]["scores"] == {"Ala+Bartek": 1, "Celina+Darek": 0}
    assert table.told("refused") == table.told("not_understood") == []


def test_corrections_rewrite_the_history_in_every_tab_and_after_resuming(page, typed):
    table = typed("play", "--players", FOUR, *CARDS)
    table.type("Ala: ! tratwa", "Ala: tratwa + Bartek: tratwa")
    page.goto(table.address)
    other = page.context.new_page()
    other.goto(table.address)
    expect(page.get_by_label("Werdykt")).to_contain_text(re.compile("Faul!.*tratwa › tratwa.*Podpowiedź"))
    press(page, "Popraw…")
    enter(page, "Właściwe hasło", "tankowiec")
    points(other).to_have_text(["1", "0"])
    press(page, "Popraw…")
    press(group(page, "Kto podpowiadał?"), "Celina i Darek")
    points(other).to_have_text(["0", "1"])
    press(page, "Dodaj punkt: Ala i Bartek")
    points(other).to_have_text(["1", "1"])
    page.keyboard.press("Control+z")
    points(other).to_have_text(["0", "1"])
    other.close()

    page.reload()
    expect(page.locator(".history li")).to_have_text([re.compile("tratwa › tankowiec.*Celiny i Darka")])
    status, complaints = table.leave()
    assert status == 0
    assert "Traceback" not in complaints
    expect(page.get_by_role("alert")).to_contain_text("Gra jest zapisana")

    typed("resume", port=table.port)
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(page.locator(".used li")).to_have_text(["tankowiec", "tratwa"])
    press(page, "Sprzeciw")
    press(page, "Remis")
    points(page).to_have_text(["0", "0"])
    expect(page.locator(".history li")).to_have_text([re.compile("Remis w głosowaniu")])


def test_a_full_lobby_fits_a_laptop(page, typed):
    table = typed()
    table.type(f"grają {FOUR},Ewa,Franek,Grażyna,Hubert,Iza")
    page.goto(table.address)
    expect(page.locator(".players .name")).to_have_count(9)
    assert overflowing(page) == []


def test_an_unfinished_game_is_offered_at_the_set_up(page, typed):
    first = typed("play", "--players", FOUR, *CARDS)
    first.type("Sędzio, pomiń literę")
    first.leave()
    page.goto(typed().address)
    expect(page.get_by_role("alert")).to_contain_text("Gra w słowa, dziś: Ala i Bartek 0, Celina i Darek 0")
    press(page, "Tak")
    expect(group(page, "Litera")).to_have_text("K")


def test_five_players_with_real_cards_by_keyboard_alone(page, typed):
    table = typed("play", "--players", f"{FOUR},Ewa", "--real-cards")
    page.goto(table.address)

    def write(label, text):
        expect(page.get_by_label(label, exact=True)).to_be_focused()
        page.keyboard.type(f"{text}\n")

    write("Temat z karty", "płynie")
    write("Litera z karty", "ł")
    expect(group(page, "Litera")).to_have_text("Ł")
    page.keyboard.press("Space")
    expect(page.locator(".letter")).to_contain_text("Przerwa")
    page.keyboard.press("Space")
    expect(group(page, "Litera")).to_have_text("Ł")
    page.keyboard.press("p")
    write("Podpowiedź", "wiosła")
    expect(page.get_by_text("Kto zgaduje?")).to_be_visible()
    page.keyboard.press("t")
    write("Bartek mówi", "łódka")
    write("Ewa mówi", "łódka")
    points(page).to_have_text(["0", "2", "0", "0", "1"])
    expect(page.get_by_label("Litera z karty")).to_be_focused()
    expect(page.get_by_label("Pytanie sędziego")).to_contain_text("wiosła › łódka")
    page.keyboard.press("Escape")
    page.keyboard.press("/")
    write("Wiersz dla sędziego", "Sędzio, koniec gry")
    page.keyboard.press("Escape")
    expect(page.get_by_role("alert")).to_contain_text("Czy na pewno")
    page.keyboard.press("1")
    expect(group(page, "Miejsce 2")).to_contain_text("Ewa")
    page.get_by_role("button", name="Na dziś koniec").press("Enter")
    assert table.process.wait() == 0
    expect(page.get_by_role("alert")).to_contain_text("Sędzia zakończył pracę")
    expect(group(page, "Miejsce 1")).to_contain_text("Bartek")


def test_names_and_themes_are_text_and_a_full_table_fits_each_screen(page, typed):
    markup = "<img src=x onerror=alert(1)>"
    names = [markup, "<b>Ola</b>", "Małgorzata", "Maksymilian", "Ewa", "Franek", "Grażyna"]
    theme = "<script>alert(1)</script> rzeczy, bez których nie da się przeżyć tygodnia na bezludnej wyspie"
    table = typed("play", "--players", ",".join(names), "--themes", theme, "--letters", "t")
    page.goto(table.address)
    attempt(page, markup, "tratwa")
    press(page, "<b>Ola</b>")
    enter(page, f"{markup} mówi", "tratwa")
    enter(page, "<b>Ola</b> mówi", "tratwa")
    expect(page.locator(".side:has(.stamp) .name")).to_have_text(names[:2])
    expect(page.locator(".stamp")).to_have_text(["może zgadywać"] * 2)
    expect(page.locator(".side.out")).to_have_count(0)
    expect(page.locator(".theme h2")).to_have_text(theme)
    assert page.locator("main img, main script, .name b").count() == 0
    for width, height in ((1280, 720), (1366, 650), (1440, 900), (1920, 1080)):
        page.set_viewport_size({"width": width, "height": height})
        assert overflowing(page) == []


def test_an_evening_of_both_games_by_mouse_with_nine_long_names(page, typed):
    names = [f"Aleksandra Wiśniewska {letter}" for letter in "ABCDEFGHI"]
    table = typed(*CARDS)
    page.set_viewport_size({"width": 1366, "height": 768})
    page.goto(table.address)
    for count, name in enumerate(names[:-1], 1):
        enter(page, "Imię", name)
        expect(page.locator(".players .name")).to_have_count(count)
    page.get_by_label("Imię", exact=True).fill(names[-1])
    press(page, "Gramy!")
    press(page, "Nie")
    attempt(page, names[0], "bale", **dict.fromkeys(names[:3], "tratwa"))
    expect(group(page, "Litera")).to_have_text("K")
    expect(page.get_by_label("Werdykt")).not_to_contain_text("tratwa")
    expect(page.get_by_label("Podpowiedź", exact=True)).to_be_in_viewport(ratio=1)
    press(page, "Stół…")
    press(page, "Zakończ grę")
    press(page, "Tak")
    expect(page.get_by_label("Najlepsze chwile")).to_contain_text("tratwa")
    expect(page.get_by_role("button", name="Inna gra")).to_be_in_viewport(ratio=1)
    assert overflowing(page) == []

    press(page, "Inna gra")
    press(page, "Tysiąc klasyczny")
    for count, name in enumerate(names[3:], 1):
        press(page, f"Usuń: {name}")
        expect(page.locator(".players .name")).to_have_count(9 - count)
    press(page, "Gramy!")
    press(page, "Nie")
    press(page, "100")
    assert table.told("refused") == []
    expect(page.get_by_label("Stawka", exact=True)).to_contain_text(names[1])
