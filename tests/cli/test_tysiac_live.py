"""A whole game of Tysiąc against the real process, which shares only a sound device with the players."""

import subprocess
import sys
from contextlib import ExitStack

from referee.provision.whisper import whisper_folder
from referee.samples import RATE
from referee.voice.synthesis import Synthesiser
from scripts.measuring.rehearsal.venues import LiveGame
from tests.tysiac_players import FINAL_SCORES, WHOLE_GAME, Players
from tests.virtual_device import virtual_device


def test_a_whole_game_by_voice():
    whisper_folder()
    with ExitStack() as stack:
        device = stack.enter_context(virtual_device())

        def start(*command, **options):
            process = subprocess.Popen(command, stdout=subprocess.PIPE, env=device.environment, **options)
            stack.callback(process.wait)
            stack.callback(process.kill)
            return process

        shape = ["--format=float32le", "--channels=1", f"--rate={RATE}", "--latency-msec=50"]
        monitor = start("pacat", "--record", "--raw", *shape)
        command = ["-m", "referee", "tysiac", "--players", "Celina,Bartek", "--json", "--no-browser"]
        referee = start(sys.executable, *command, stdin=subprocess.DEVNULL, encoding="utf-8")
        table = LiveGame(device, referee, monitor)
        # Patience costs time only when a call is missed, and a loaded machine is slow to answer.
        players = Players(table, stack.enter_context(Synthesiser(system_voice=False)), patience=5)
        table.run(players.play(WHOLE_GAME), players.log.append)
    ending = players.log[-1]
    assert (ending["event"], ending["scores"], ending["winners"]) == ("game_over", FINAL_SCORES, [["Celina"]])
