"""Plays a live word game with recorded voices, and prints a JSON line for each attempt and a summary."""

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
from scripts.measuring.rehearsal.clips import Clips, RecordedVoices
from scripts.measuring.rehearsal.script import Script
from scripts.measuring.rehearsal.venues import Venue, live_game, simulated_game


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/rehearse", description=__doc__)
    parser.add_argument("clips", type=Path, metavar="CLIPS.tsv", help="columns: path, speaker, kind, text")
    parser.add_argument("--players", type=int, choices=PLAYERS, default=4)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--talk", type=float, metavar="MINUTES", help="only table talk and stray knocks")
    parser.add_argument("--simulated", action="store_true", help="in this process, faster than real time")
    parser.add_argument("--verbose", action="store_true", help="the referee's captions on standard error")
    parser.add_argument("--json", action="store_true", help="the output is always JSON")
    args = parser.parse_args()
    seed = abs(args.seed)
    clips = Clips(args.clips)
    script = Script(clips, args.players, seed)
    with ExitStack() as stack:
        synthesiser = stack.enter_context(Synthesiser())
        voices = RecordedVoices(clips, script.players, SyntheticVoices(synthesiser, script.players), seed)
        venue: Venue
        if args.simulated:
            venue = simulated_game(script.players, script.letters, synthesiser, seed)
        else:
            venue = stack.enter_context(live_game(script.players, script.letters))
        actors = WordActors(venue, voices, script.next_scene, seed)

        def watch(record: Told) -> None:
            actors.watch(record)
            if args.verbose:
                print(record["text"], file=sys.stderr, flush=True)

        if args.talk:
            venue.run(_talk(venue, voices, clips, script, args.talk * 60, actors.log), watch)
            _print(_talk_summary(actors.log))
        else:
            venue.run(_reporting(actors, script.players), watch)
            _print(_summary(actors.takes))


def _print(result: dict[str, object]) -> None:
    print(json.dumps(result, ensure_ascii=False), flush=True)


def _reporting(actors: WordActors, players: tuple[str, ...]) -> Iterator[None]:
    def side(named: tuple[str, ...]) -> str | None:
        team = next(
            (side for side in form_sides(players) if len(side) > 1 and set(named) <= set(side)), named
        )
        return "+".join(team) if named else None

    def report(take: Take) -> None:
        scene = take.scene
        _print(
            {
                "expected": {"result": scene.result, "side": side(scene.players)},
                "ruled": {"result": take.result, "side": side(take.players)},
                "right": take.right,
                "questions": take.questions,
                "stalls": take.stalls,
                "repeats": take.repeats,
                "clue": scene.clue,
                "words": scene.words,
                "slip": scene.slip.name.lower() if scene.slip else None,
            }
        )

    reported = 0
    for _ in actors.play():
        for take in actors.takes[reported:]:
            report(take)
            reported += 1
        yield


def _summary(takes: list[Take]) -> dict[str, object]:
    attempts = max(1, len(takes))
    return {
        "summary": {
            "attempts": len(takes),
            "right_percent": round(100 * sum(take.right for take in takes) / attempts, 1),
            "questions_an_attempt": round(sum(take.questions for take in takes) / attempts, 2),
            "stalls": sum(take.stalls for take in takes),
            "repeats": sum(take.repeats for take in takes),
        }
    }


def _talk(
    venue: Venue, voices: RecordedVoices, clips: Clips, script: Script, seconds: float, log: list[Told]
) -> Iterator[None]:
    """Sentences with short gaps, and a knock at a random moment of every fourth."""
    if not clips.sentences:
        raise RefereeError("The table has no clips of the kind `sentence` to talk with.")
    rng = random.Random(0)
    while not log:
        yield
    end = venue.now + seconds
    while venue.now < end:
        said, start = voices.say(rng.choice(script.players), rng.choice(clips.sentences)), venue.now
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
            "questions": events["question"],
            "boos": events["booed"],
        }
    }


if __name__ == "__main__":
    try:
        main()
    except RefereeError as error:
        sys.exit(str(error))
