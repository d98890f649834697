"""Plays a live word game by sound, and prints a JSON line for each attempt and a summary."""

import argparse
import json
import random
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from referee.demo.actors import Told
from referee.demo.scenes import Take
from referee.demo.voices import SyntheticVoices
from referee.demo.word_actors import WordActors
from referee.errors import RefereeError
from referee.games.word.state import PLAYERS, form_sides
from referee.samples import RATE
from referee.voice.synthesis import Synthesiser
from scripts.measuring.rehearsal.clips import Clips
from scripts.measuring.rehearsal.phones import HeldPhones
from scripts.measuring.rehearsal.script import NAMES, Script
from scripts.measuring.rehearsal.venues import LiveGame, Venue, live_game, simulated_game
from scripts.measuring.rehearsal.voices import RHVoices, SeatedVoices
from scripts.measuring.rehearsal.words import Speakers, cast


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/rehearse", description=__doc__)
    parser.add_argument("clips", type=Path, metavar="CLIPS.tsv", help="columns: path, speaker, kind, text")
    parser.add_argument("--players", type=int, choices=PLAYERS, default=4)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--talk", type=float, metavar="MINUTES", help="only table talk and stray knocks")
    parser.add_argument("--synthetic", action="store_true", help="a whole game in synthetic voices")
    parser.add_argument("--rhvoice", type=Path, metavar="DATA", help="RHVoice's data, to use it for eSpeak")
    parser.add_argument("--simulated", action="store_true", help="in this process, faster than real time")
    parser.add_argument("--mute", action="store_true", help="simulated, and faster still: there is no echo")
    parser.add_argument("--phones", action="store_true", help="each player holds one, with its microphone")
    parser.add_argument("--verbose", action="store_true", help="the referee's captions on standard error")
    parser.add_argument("--json", action="store_true", help="the output is always JSON")
    args = parser.parse_args()
    if args.phones and (args.simulated or args.mute or args.talk):
        parser.error("phones play only live games")
    seed, players = abs(args.seed), NAMES[: args.players]
    clips = Clips(args.clips)
    speakers = {} if args.synthetic else cast(clips, players, seed)
    script = Script(clips, players, speakers, seed)
    if not script.scenes_left:  # The speakers' words make no attempt.
        speakers, script = {}, Script(clips, players, {}, seed)
    with ExitStack() as stack:
        synthesiser = stack.enter_context(Synthesiser())
        stand_ins = (
            RHVoices(args.rhvoice, players, seed) if args.rhvoice else SyntheticVoices(synthesiser, players)
        )
        voices = SeatedVoices(clips, players, speakers, stand_ins, seed)
        venue: Venue
        if args.simulated or args.mute:
            voice = None if args.mute else synthesiser
            venue = simulated_game(players, script.letters, voice, seed, script.themes)
        else:
            flags = ["--phones"] * args.phones
            venue = stack.enter_context(live_game(players, script.letters, *flags, themes=script.themes))
        actors = WordActors(venue, voices, script.next_scene, seed)
        if args.phones and isinstance(venue, LiveGame):
            phones = HeldPhones(venue.phones_link.get(timeout=120), players, seed)
            actors.buzz, venue.on_sound = phones.press, lambda at: phones.hear(*voices.last_said, at)

        def watch(record: Told) -> None:
            actors.watch(record)
            if args.verbose:
                print(record["text"], file=sys.stderr, flush=True)

        if args.talk:
            venue.run(_talk(venue, voices, clips, args.talk * 60, actors.log, seed), watch)
            _print(_talk_summary(actors.log))
        else:
            speech: list[float] = []
            venue.run(_timing(_reporting(actors, script), actors, speech), watch)
            _print(_summary(actors.takes, speakers, sum(speech) / len(script.letters)))


def _print(result: dict[str, object]) -> None:
    print(json.dumps(result, ensure_ascii=False), flush=True)


def _timing(steps: Iterator[None], actors: WordActors, speech: list[float]) -> Iterator[None]:
    """Notes the seconds in which the referee is heard outside a countdown."""
    then = actors.table.now
    for _ in steps:
        now = actors.table.now
        if actors.table.referee_speaks and not actors.is_counting:
            speech.append(now - then)
        then = now
        yield


def _reporting(actors: WordActors, script: Script) -> Iterator[None]:
    def side(named: tuple[str, ...]) -> str | None:
        team = next(
            (side for side in form_sides(script.players) if len(side) > 1 and set(named) <= set(side)), named
        )
        return "+".join(team) if named else None

    def report(take: Take) -> None:
        scene = take.scene
        _print(
            {
                "expected": {"result": scene.result, "side": side(scene.players)},
                "ruled": {"result": take.result, "side": side(take.players)},
                "right": take.right,
                "questions": len(take.asked),
                "corrections": take.corrections,
                "stalls": take.stalls,
                "repeats": take.repeats,
                "clue": scene.clue,
                "words": scene.words,
                "slip": scene.slip.name.lower() if scene.slip else None,
                "heard": take.heard,
                "asked": take.asked,
            }
        )

    reported = 0
    for _ in actors.play():
        for take in actors.takes[reported:]:
            report(take)
            reported += 1
            if not script.scenes_left:
                return
        yield


def _summary(takes: list[Take], speakers: Speakers, speech: float) -> dict[str, object]:
    attempts = max(1, len(takes))
    asked = Counter(about for take in takes for about in take.asked)
    corrections = sum(take.corrections for take in takes)
    return {
        "summary": {
            "attempts": len(takes),
            "right_percent": round(100 * sum(take.right for take in takes) / attempts, 1),
            "questions_an_attempt": round(asked.total() / attempts, 2),
            "corrections": corrections,
            "interruptions_an_attempt": round((asked.total() + corrections) / attempts, 2),
            "stalls": sum(take.stalls for take in takes),
            "repeats": sum(take.repeats for take in takes),
            "speech_seconds_a_letter": round(speech, 1),
            "asked": dict(asked.most_common()),
            "speakers": speakers,
        }
    }


def _talk(
    venue: Venue, voices: SeatedVoices, clips: Clips, seconds: float, log: list[Told], seed: int
) -> Iterator[None]:
    """Sentences with short gaps, and a knock at a random moment of every fourth."""
    if not clips.sentences:
        raise RefereeError("The table has no clips of the kind `sentence` to talk with.")
    rng = random.Random(seed)
    while not log:
        yield
    end = venue.now + seconds
    while venue.now < end:
        said, start = voices.say(rng.choice(voices.players), rng.choice(clips.sentences)), venue.now
        pause = rng.uniform(0.2, 2)
        quiet = venue.sound(said, start) + pause
        if rng.random() < 0.25:
            venue.sound(voices.slap(), start + rng.uniform(0, len(said) / RATE + pause))
        while venue.now < quiet:
            yield


def _talk_summary(log: list[Told]) -> dict[str, object]:
    events = Counter(record["event"] for record in log)
    rulings = [record for record in log if record["event"] == "ruling"]
    return {
        "summary": {
            "rulings": len(rulings),
            "fouls": sum(bool(ruling["fouls"]) for ruling in rulings),
            "points": sum(ruling["result"] == "won" for ruling in rulings) + events["points_adjusted"],
            "commands": events["understood"],
            "not_understood": events["not_understood"],
            "false_starts": events["replayed"],
            "countdowns": events["countdown"],
            "questions": events["question"],
            "boos": events["booed"],
        }
    }


if __name__ == "__main__":
    try:
        main()
    except RefereeError as error:
        sys.exit(str(error))
