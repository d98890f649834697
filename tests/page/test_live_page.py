"""The page beside a referee that listens: buzzer keys, the countdown, the meter and doubtful words."""

import re

import pytest
from playwright.sync_api import expect

from referee.hearing.engine import Chorus, Outcome
from tests.page.browsing import group, overflowing, press
from tests.page.tables import heard, live_table, wait_until


@pytest.fixture
def table(page):
    with live_table() as table:
        page.goto(table.address)
        expect(group(page, "Litera")).to_have_text("T")
        table.session.stage.voice.hush()
        yield table


def test_a_buzzer_key_names_the_team_and_a_click_picks_the_word(page, table):
    page.keyboard.press("p")
    table.clue(heard("ciężki", "ścieżki"))
    expect(page.get_by_label("Odliczanie")).to_contain_text(re.compile(r"Celina podpowiada\s*ciężki\?"))
    expect(page.get_by_role("button", name="Klepnij: Ala i Bartek")).to_be_disabled()
    # The room's clock stands still, and the page counts on alone.
    expect(page.locator(".count")).to_have_text("Teraz!")

    table.answer(Chorus(Outcome.UNSURE, heard("tankowiec", "kurwa", "Titanic", "tratwa")))
    expect(page.get_by_role("alert")).to_contain_text("Chyba „tankowiec”.")
    expect(group(page, "Hasło to").get_by_role("button")).to_have_text(["tankowiec", "Titanic", "tratwa"])
    assert "kurwa" not in page.content()
    assert overflowing(page) == []
    press(page, "Titanic")
    expect(page.locator(".side .points")).to_have_text(["0", "1"])
    press(page, "tratwa")
    expect(page.locator(".used li")).to_have_text(["tratwa", "ciężki?"])
    press(page, "ścieżki")
    expect(page.locator(".used li")).to_have_text(["tratwa", "ścieżki"])


def test_the_timer_and_the_meter_move_and_a_menu_stops_the_clock(page, table):
    table.wait(4.5)
    expect(page.get_by_role("timer")).to_have_text("26")
    table.speak("halo")
    table.wait(0.2)
    expect(page.locator(".meter")).to_have_attribute("style", re.compile(r"--level: (0\.[5-9]|1)"))
    press(page, "Stół…")
    wait_until(lambda: table.host.paused)
    press(page, "Pomiń literę")
    expect(group(page, "Litera")).to_have_text("K")
    assert not table.host.paused
