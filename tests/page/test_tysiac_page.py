"""Tysiąc in a real browser, against the real command."""

import csv
import re

from playwright.sync_api import expect

from tests.page.browsing import enter, group, overflowing, press


def totals(page):
    return expect(page.locator(".side .points"))


def test_a_deal_by_mouse_then_its_correction_and_the_sheet_for_excel(page, typed):
    table = typed()
    page.goto(table.address)
    press(page, "Tysiąc")
    for name in ("Ala", "Bartek", "Celina"):
        enter(page, "Imię", name)
    expect(page.locator(".players .name")).to_have_count(3)
    press(page, "Gramy!")
    press(page, "Nie")
    for player, call in (("Bartek", "100"), ("Celina", "110"), ("Ala", "Pas"), ("Bartek", "120")):
        expect(page.get_by_label("Ruch")).to_contain_text(f"Licytuje {player}")
        press(page, call)
    press(page, "zielony")
    expect(page.get_by_label("Stawka")).to_contain_text(re.compile(r"130\s*Celina"))
    press(page, "Pas")
    press(page, "zielony 60")
    expect(page.get_by_label("Atut")).to_contain_text("zielony")
    press(page, "Liczymy")
    enter(page, "Ala", "21")
    enter(page, "Bartek", "24")
    press(page, "Tak")
    totals(page).to_have_text(["21", "24", "135"])

    press(page, "Popraw rozdanie 1")
    draft = page.get_by_label("Poprawka")
    draft.get_by_label("Ala", exact=True).fill("31")
    draft.get_by_label("Celina", exact=True).fill("65")
    press(page, "Gotowe")
    totals(page).to_have_text(["31", "24", "-130"])
    expect(page.locator("tbody small")).to_have_text(["+31", "+24", "−130 za 130"])
    ends = [float(dot.get_attribute("cy")) for dot in page.locator(".chart circle").all()]
    assert ends[0] < ends[1] < ends[2]
    assert table.told("refused") == table.told("not_understood") == []

    table.leave()
    with page.expect_download() as download:
        page.get_by_role("alert").get_by_role("link").click()
    saved = download.value.path().read_bytes()
    assert saved.startswith(b"\xef\xbb\xbf")
    _, row = csv.reader(saved.decode("utf-8-sig").splitlines(), delimiter=";")
    assert (row[2], row[3], row[-1]) == ("Celina", "130", "-130")


def test_the_classic_game_for_four_settles_a_trick_and_ends_on_the_podium(page, typed):
    table = typed("tysiac", "--players", "Ala,Bartek,Małgorzata,Darek", "--rules", "classic")
    page.goto(table.address)
    table.type("100", "pas", "pas", "Bartek: melduję kier")
    press(group(page, "Asy w musiku"), "2")
    press(page, "Kto bierze lewę?")
    press(page, "pik as")
    press(page, "kier 9")
    expect(group(page, "Lewa")).to_have_text(re.compile(r"A♠\s*9♥"))
    assert overflowing(page) == []
    press(page, "pik 10")
    expect(page.get_by_role("status")).to_contain_text("dziewiątka kier", ignore_case=True)
    table.type("Bartek: mam 80", "Darek: mam 20")
    expect(page.get_by_role("alert")).to_contain_text("zostaje 20")
    assert overflowing(page) == []
    press(page, "Tak")
    totals(page).to_have_text(["100", "100", "20", "20"])
    press(page, "Popraw rozdanie 1")
    press(group(page, "Asy w musiku"), "1")
    assert overflowing(page) == []
    press(page, "Gotowe")
    totals(page).to_have_text(["50", "100", "20", "20"])
    table.type("Sędzio, koniec gry", "tak")
    expect(group(page, "Miejsce 1")).to_contain_text("Bartek")
    expect(group(page, "Miejsce 3")).to_contain_text(re.compile(r"Małgorzata\s*Darek"))


def test_a_count_is_sent_only_when_the_table_says_so(page, typed):
    table = typed("tysiac", "--players", "Ala,Bartek,Celina")
    table.type("100", "pas", "pas", "Celina: mam 5", "Ala: mam 10")
    page.goto(table.address)
    expect(page.get_by_role("alert")).to_contain_text("zostaje 105")
    page.keyboard.press("Escape")
    page.keyboard.type("105")
    press(page, "zielony 60")
    press(page, "Bartek")
    expect(page.get_by_label("Bartek", exact=True)).to_have_value("105")
    assert table.told("deal_scored") == []
    press(page, "Zapisz")
    totals(page).to_have_text(["10", "165", "5"])

    press(page, "Popraw rozdanie 1")
    page.get_by_label("Poprawka").get_by_label("Ala", exact=True).fill("200")
    press(page, "Gotowe")
    expect(page.get_by_role("status")).to_contain_text("Nie można mieć 200")
    expect(page.get_by_label("Poprawka")).to_be_visible()
    assert table.told("deal_corrected") == []
