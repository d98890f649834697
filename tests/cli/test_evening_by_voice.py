"""Both games in one launch of the real process, which shares only a sound device with the players."""

import sys
from itertools import cycle
from pathlib import Path

import pytest

from referee.demo.scenes import Scene
from referee.demo.voices import SyntheticVoices
from referee.demo.word_actors import WordActors
from referee.provision.whisper import whisper_folder
from scripts.measuring.rehearsal.venues import live
from scripts.measuring.virtual_device import missing
from tests.command import referee
from tests.tysiac_players import WHOLE_GAME, TysiacActors

PLAYERS = ("Celina", "Bartek", "Natalia", "Weronika")


@pytest.mark.skipif(bool(missing()), reason=f"needs {missing()}")
def test_a_word_game_and_then_tysiac_without_touching_the_laptop(synthesiser, monkeypatch, state_folder):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")
    whisper_folder()
    referee("play", "--text", "--players", ",".join(PLAYERS), "--letters", "l", "--themes", "Cokolwiek")
    with live(state=state_folder) as table:
        scene = Scene(PLAYERS[:2], "pociąg", ("lokomotywa", "lokomotywa"))
        words = WordActors(table, SyntheticVoices(synthesiser, PLAYERS), lambda *_: scene, 0)
        cards, speakers, tries = TysiacActors(table, synthesiser, patience=5), cycle(PLAYERS), []

        def watch(told):
            words.watch(told)
            cards.watch(told)

        def get_across(text, shows):
            """Another voice repeats what was missed, and agrees to it if it is offered back."""
            mark = len(words.log)
            while not any(shows in told["text"] for told in words.log[mark:]):
                yield from words.let_referee_finish()
                tries.append(text)
                assert tries.count(text) <= 6, [told["text"] for told in words.log]
                offered, before = words.log[-1].get("about") == "command", len(words.log)
                yield from words.say(next(speakers), "zgadza się" if offered else text)
                yield from words.expect(("understood", "question", "not_understood"), before, 4)
                yield from words.wait(0.3)

        def steps():
            yield from words.expect(("question",), 0, 120)
            yield from get_across("zgadza się", "Wracamy do gry")
            for _ in words.play():
                if words.takes:
                    break
                yield
            yield from get_across("Sędzio, gramy w kolorowego tysiąca.", "kolorowymi kartami")
            for name in PLAYERS[2:]:
                yield from get_across(
                    f"Sędzio, {name} odchodzi.", "Grają: Celina, Bartek" + "." * (name == PLAYERS[3])
                )
            yield from get_across("Sędzio, zaczynamy.", "wyjaśnić zasady")
            yield from get_across("nie trzeba", "Rozdaje")
            yield from cards.play((*WHOLE_GAME[:4], *WHOLE_GAME[7:9]))

        table.run(steps(), watch)
    scores = {told["event"]: told["scores"] for told in words.log if "scores" in told}
    assert scores["ruling"] == {"Celina+Bartek": 1, "Natalia+Weronika": 0}
    assert scores["deal_scored"] == {"Celina": 196, "Bartek": 24}
