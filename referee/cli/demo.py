"""`referee demo`: a whole word game by synthesised players, heard by the real recogniser."""

import argparse
import math
from contextlib import ExitStack, closing

from referee.cli import terminal
from referee.cli.choices import remembered
from referee.cli.dealer import Dealer
from referee.cli.output import tell
from referee.cli.page import check_port, open_page
from referee.cli.table import add_game_arguments
from referee.demo import script
from referee.demo.actors import Actors
from referee.demo.stagehands import SimulatedTable, SyntheticVoices, seat
from referee.games.record import Record
from referee.games.word.moves import Setup
from referee.games.word.rules import WORD_GAME
from referee.host.live import LiveSession
from referee.host.stage import Stage
from referee.host.word.host import WordHost
from referee.host.word.own_words import OwnWords
from referee.provision.hearing import open_hearing
from referee.sound.simulated import SimulatedRoom
from referee.sound.streams import Aloud
from referee.voice.narration import narrate
from referee.voice.speaker import Speaker
from referee.voice.synthesis import Synthesiser


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_arguments(parser)
    parser.add_argument("--silent", action="store_true", help="bez dźwięku, tak szybko, jak się da")


def run(args: argparse.Namespace) -> int:
    seed = abs(args.seed or 0)
    check_port(args)
    hearing = open_hearing(args.engine, args.model)
    with ExitStack() as stack:
        synthesiser = stack.enter_context(Synthesiser())
        aloud = None if args.silent else Aloud.open(remembered().loudspeaker)
        if aloud:
            stack.enter_context(closing(aloud))
        room = SimulatedRoom(seed, aloud=aloud)
        stage = Stage(narrate, [terminal.watcher(args.json)], Speaker(room, synthesiser))
        session = LiveSession(stage, math.inf, room, hearing)

        def keyboard(line: str) -> None:
            tell(f"  (z klawiatury) {line}")
            session.lines.put(line)

        voices = SyntheticVoices(synthesiser, script.PLAYERS)
        actors = Actors(SimulatedTable(room, stage), voices, script.next_scene, seed, keyboard)
        seat(actors.play(), actors.watch, session)
        # Nothing is saved: the demo must not become the game that `referee resume` carries on.
        record = Record(WORD_GAME, Setup(script.PLAYERS, script.ROUNDS))
        with open_page(args, session):
            session.run(WordHost(record, stage, OwnWords(), Dealer(seed).redeal))
    return 0
