"""Phone-sized Chromium pages, beside the table's own."""

import base64
import re
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from referee.demo.actors import Actors
from referee.demo.voices import SyntheticVoices
from referee.sound.room import Acoustics, carry
from scripts.measuring import virtual_device
from scripts.measuring.rehearsal.venues import live_game
from scripts.training.phones import seats
from tests.page.browsing import enter, group, press
from tests.page.tables import PATIENCE
from tests.phones.tables import HIT, WORD_GAME

PLAYERS = ("Natalia", "Barbara", "Celina", "Grzegorz")
# Chromium's own fake microphone starts its one file when it is opened, so this one is played by the test.
# It would also trust plain HTTP on the loopback, as no phone does on a network.
MICROPHONE = """
Object.defineProperty(window, "isSecureContext", { value: location.protocol === "https:" });
navigator.mediaDevices && (navigator.mediaDevices.getUserMedia = async () => {
  const context = new AudioContext(), mouth = context.createMediaStreamDestination();
  window.say = (bytes, at) => {
    const samples = new Float32Array(Uint8Array.from(atob(bytes), (one) => one.charCodeAt(0)).buffer);
    const buffer = context.createBuffer(1, samples.length, 16000);
    buffer.copyToChannel(samples, 0);
    const voice = new AudioBufferSourceNode(context, { buffer });
    voice.connect(mouth);
    voice.start(context.currentTime + Math.max(0, at - Date.now() / 1000));
  };
  return mouth.stream;
});
const direct = fetch, late = () => new Promise((go) => setTimeout(go, DELAY * (0.5 + Math.random())));
window.fetch = async (...request) => (await late(), direct(...request).finally(late));
"""


@pytest.fixture
def open_phone(browser):
    problems = []

    def opening(link, delay_ms=0):
        size = {"width": 390, "height": 780}
        context = stack.enter_context(
            browser.new_context(viewport=size, ignore_https_errors=True, has_touch=True)
        )
        context.set_default_timeout(PATIENCE * 1000)
        context.on("weberror", lambda error: problems.append(error.error))
        context.add_init_script(MICROPHONE.replace("DELAY", str(delay_ms)))
        page = context.new_page()
        page.goto(re.sub(r"//[\d.]+", "//127.0.0.1", link))
        return page

    with ExitStack() as stack:
        yield opening
    assert problems == []


def test_the_table_trusts_and_removes_a_phone_which_keeps_its_seat_until_then(table, browser, open_phone):
    game = table(*WORD_GAME)
    phone = open_phone(game.link)
    press(phone, "Ala")
    expect(phone.get_by_label("Litera")).to_have_text("T")
    game.type(*HIT)
    phone.reload()
    expect(phone.get_by_label("Wynik")).to_have_text(re.compile(r"Ala i Bartek\s*1"))
    expect(phone.get_by_role("button", name="Cofnij")).to_have_count(0)
    with browser.new_page() as screen:
        screen.goto(game.address)
        press(screen, "Telefony: 1")
        press(group(screen, "Poprawki z telefonu"), "tak")
        press(phone, "Cofnij")
        assert game.await_event("undone")["scores"]["Ala+Bartek"] == 0
        press(phone, "Klepnij")
        enter(phone, "Podpowiedź", "<b>bale</b>")
        expect(phone.get_by_role("status")).to_contain_text("<b>bale</b>")
        press(screen, "Usuń telefon: Ala")
        press(phone, "Ala")
        expect(phone.get_by_role("alert")).to_contain_text("kod jest nieaktualny")


@pytest.mark.skipif(bool(virtual_device.missing()), reason="needs PulseAudio and PortAudio")
def test_four_phones_play_turns_with_delay_jitter_and_a_dropped_connection(
    open_phone, synthesiser, monkeypatch
):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")
    chance, voices = np.random.default_rng(0), SyntheticVoices(synthesiser, PLAYERS)
    mouths, places = seats(chance, len(PLAYERS))
    room = Acoustics(chance, microphones=places)
    with live_game(PLAYERS, ["l"], "--phones", "--thinking-time", "0") as game:
        link, actors = game.phones_link.get(timeout=PATIENCE), Actors(game, voices)
        phones = {player: open_phone(link, 10 + 10 * at) for at, player in enumerate(PLAYERS)}
        for player, phone in phones.items():
            press(phone, player)
            press(phone, "Włącz mikrofon")
            phone.get_by_role("link", name="Dalej").click()
            phone.wait_for_url("https://**")
            press(phone, "Włącz mikrofon")
            expect(phone.get_by_role("button", name="Włącz mikrofon")).to_have_count(0)

        def attempt(clue, said, meanwhile=lambda: None):
            yield from actors.let_referee_finish()
            giver, mark = next(iter(said)), len(actors.log)
            press(phones[giver], "Klepnij")
            yield from actors.expect(("buzzed",), mark, PATIENCE)
            yield from actors.say(giver, clue)
            zero = (yield from actors.expect(("countdown",), mark, PATIENCE))["zero_in"] + game.now
            expect(phones[giver].get_by_text("Trzymaj telefon przy ustach")).to_be_visible()
            for player, word in said.items():
                dry = voices.say(player, word)
                heard = dict(
                    zip(PLAYERS, carry(dry, room.response(mouths[PLAYERS.index(player)])), strict=True)
                )
                for name in said:
                    sound = base64.b64encode(heard[name].tobytes()).decode()
                    phones[name].evaluate("(said) => say(...said)", [sound, time.time() + zero - game.now])
                game.sound(dry, zero)
            meanwhile()
            heard = yield from actors.expect(("answer_heard",), mark, PATIENCE)
            answers.append(heard["said_by"])
            yield from actors.expect(("ruling", "question"), mark, PATIENCE)

        def steps():
            yield from actors.expect(("turn_started",), 0, PATIENCE)
            yield from attempt("pociąg", {"Natalia": "lokomotywa", "Barbara": "lekarstwo"})
            game.type("Sędzio, powtórka")
            yield from actors.expect(("replayed",), 0, PATIENCE)
            dropping = phones["Barbara"].context
            said = {"Natalia": "lodówka", "Barbara": "lodówka"}
            yield from attempt("kuchnia", said, lambda: dropping.set_offline(True))
            dropping.set_offline(False)
            mark = len(actors.log)
            game.type("Sędzio, powtórka")
            yield from actors.expect(("replayed",), mark, PATIENCE)
            yield from attempt("szyny", {"Barbara": "lokomotywa", "Natalia": "lokomotywa"})

        answers = []
        game.run(steps(), actors.watch)
        assert answers == [
            [["Natalia", "lokomotywa"], ["Barbara", "lekarstwo"]],
            [],  # The laptop ruled alone.
            [["Barbara", "lokomotywa"], ["Natalia", "lokomotywa"]],
        ], actors.log
        expect(phones["Grzegorz"].get_by_label("Wynik")).to_have_text(re.compile(r"Natalia i Barbara\s*1"))
