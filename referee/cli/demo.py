"""`referee demo`: a whole word game by synthesised players, heard by the real recogniser."""

import argparse
from contextlib import ExitStack, closing

from referee.app.table import check_port, open_page
from referee.cli import terminal
from referee.cli.choices import remembered
from referee.cli.output import tell
from referee.cli.table import add_game_arguments
from referee.demo import script
from referee.demo.simulation import Simulation
from referee.demo.voices import SyntheticVoices
from referee.demo.word_actors import WordActors
from referee.games.record import Record
from referee.games.word.moves import Setup
from referee.games.word.rules import WORD_GAME
from referee.provision.hearing import open_hearing
from referee.sound.simulated import SimulatedRoom
from referee.sound.streams import Aloud
from referee.voice.synthesis import Synthesiser


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_arguments(parser)
    parser.add_argument("--silent", action="store_true", help="bez dźwięku, tak szybko, jak się da")


def run(args: argparse.Namespace) -> int:
    seed = abs(args.seed or 0)
    check_port(args.port)
    hearing = open_hearing(args.engine, args.model)
    with ExitStack() as stack:
        # A system voice varies from run to run, and a silent demo should depend on its seed alone.
        synthesiser = stack.enter_context(Synthesiser(system_voice=not args.silent))
        aloud = None if args.silent else Aloud.open(remembered().loudspeaker)
        if aloud:
            stack.enter_context(closing(aloud))
        # Nothing is saved: the demo must not become the game that `referee resume` carries on.
        game = Record.start(WORD_GAME, Setup(script.PLAYERS, script.ROUNDS))
        table = Simulation(game, SimulatedRoom(seed, aloud=aloud), hearing, synthesiser)
        table.session.stage.warn = tell
        table.session.stage.watchers.append(terminal.watcher(args.json))

        def keyboard(line: str) -> None:
            tell(f"  (z klawiatury) {line}")
            table.type(line)

        voices = SyntheticVoices(synthesiser, script.PLAYERS)
        actors = WordActors(table, voices, script.next_scene, seed, keyboard)
        with open_page(table.session, args.port, not (args.no_browser or args.json), args.phones):
            table.run(actors.play(), actors.watch)
    tell(f"Powtórzenia graczy: {actors.repeats}, w tym z klawiatury: {actors.typed}.")
    return 0
