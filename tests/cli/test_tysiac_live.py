"""A whole game of Tysiąc against the real process, which shares only a sound device with the players."""

import os
import sys
from pathlib import Path

import pytest

from referee.provision.whisper import whisper_folder
from scripts.measuring.rehearsal.venues import live
from scripts.measuring.virtual_device import missing
from tests.tysiac_players import FINAL_SCORES, WHOLE_GAME, TysiacActors


@pytest.mark.skipif(bool(missing()), reason=f"needs {missing()}")
def test_a_whole_game_by_voice(synthesiser, monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    whisper_folder()
    with live("tysiac", "--players", "Celina,Bartek") as table:
        # Patience costs time only when a call is missed, and a loaded machine is slow to answer.
        players = TysiacActors(table, synthesiser, patience=5)
        table.run(players.play(WHOLE_GAME), players.watch)
    ending = players.log[-1]
    assert (ending["event"], ending["scores"], ending["winners"]) == ("game_over", FINAL_SCORES, [["Celina"]])
    # Four simulated games needed 1 to 4.
    assert players.repeats <= 10, players.spoken
