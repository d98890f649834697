"""Measures how the word game hears commands and replies, through the ear and the listener of a live game.

The table has the columns path, speaker, kind and text. Replies are spliced from its recordings of names,
and its other clips are talk, which must get no response. Commands are synthesised. Each clip is given the
reverberation of a seat in a living room.
"""

import argparse
import itertools
import random
import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np

from referee.cli.dealer import Dealer
from referee.cli.engines import add_engine_arguments
from referee.events.common import Question
from referee.games.record import Record
from referee.games.word.moves import HouseRules, Setup
from referee.games.word.rules import WORD_GAME
from referee.hearing.ear import Ear
from referee.hearing.engine import Hearing
from referee.host.dialogue import Asking, Remark
from referee.host.grammar import Grammar, words_of
from referee.host.stage import Stage
from referee.host.word import questions
from referee.host.word.corrections import COMMANDS
from referee.host.word.host import WordHost
from referee.host.word.own_words import OwnWords
from referee.host.word.replies import ReplyListener
from referee.provision.hearing import open_hearing
from referee.samples import RATE, Samples
from referee.sound.files import read_audio
from referee.sound.shaping import resample
from referee.voice.narration import narrate
from referee.voice.synthesis import PLAYER_VOICES, Synthesiser
from scripts.measuring.rehearsal.clips import Clips, Seat, trimmed
from scripts.measuring.spoken_numbers import play_to
from scripts.training.chorus.rhvoice import RHVoice

PLAYERS = ("Adam", "Barbara", "Bożena", "Cyprian", "Krzysztof")
WORDS = ("lokomotywa", "tankowiec", "marchewka", "samolot", "biblioteka", "żyrafa", "komputer", "poduszka")
NEAR_CALLS = (
    "Serio, to było trudne", "Siedzę tu od godziny", "Będzie dobrze, gramy dalej", "Wszędzie są okruszki",
    "Sędzia ma zawsze rację", "Zjedz jeszcze ciasto", "Serio, to już było", "Serio, koniec gry?",
    "Zenek, twoja kolej", "Swędzi mnie nos", "Jędrzej, podaj herbatę", "Sedno jest gdzie indziej",
)  # fmt: skip
"""Talk that begins much like "Sędzio"."""
_HISS = 3e-4

Said = tuple[str, Samples]
"""The words, which are empty for talk, and their sound."""


class Witness(WordHost):
    """Has a question open, and notes what it would do instead of doing it."""

    def __init__(self) -> None:
        dealer = Dealer(0)
        setup = Setup(PLAYERS, dealer.deal(None), HouseRules())
        super().__init__(Record(WORD_GAME, setup), Stage(narrate, []), OwnWords(), dealer.redeal)
        self.asking = Asking(
            Question(questions.About.CONFIRM, ""), questions.replies(PLAYERS, False), lambda _: None
        )
        self.responses: list[tuple[Remark, bool]] = []

    def obey(self, remark: Remark) -> None:
        self.responses.append((remark, True))

    def offer(self, command: Remark) -> None:
        self.responses.append((command, False))


class Doubter(ReplyListener):
    def doubt(self, remarks: Sequence[Remark]) -> None:
        self.dialogue.offer(remarks[0] if remarks[0].is_reply else Remark(None))


def verdict(hearing: Hearing, text: str, samples: Samples) -> tuple[str, list[str]]:
    """Also gives the words that were heard."""
    host, ear = Witness(), Ear()
    listener, meant = Doubter(host, ear, hearing), host.understand(text)
    play_to(listener, samples)
    words = [remark.words for remark, _ in host.responses]
    if len(words) > 1 and words_of(" ".join(words)) == words_of(text):
        return "heard in two parts", words
    if any(sure and remark.meaning and remark != meant for remark, sure in host.responses):
        return "sure but wrong", words
    if not host.responses:
        return "ignored", words
    if right := [sure for remark, sure in host.responses if remark == meant]:
        return "sure and right" if right[0] else "asked, right", words
    return "asked to repeat", words


def in_turn(grammar: Grammar, count: int, pick: random.Random) -> Iterator[str]:
    """The intents take turns, so that those with many ways to say them don't crowd out the rest."""
    ways: dict[str, list[str]] = {}
    for phrase in grammar.phrases:
        if "…" not in phrase and (meaning := grammar.parse(phrase.replace("*", "kot"))):
            ways.setdefault(meaning.intent, []).append(phrase)
    for phrases in itertools.islice(itertools.cycle(ways.values()), count):
        yield pick.choice(phrases).replace("*", pick.choice(WORDS))


def commands(count: int, pick: random.Random) -> Iterator[str]:
    """A quarter correct a word, which is the hardest to hear."""
    corrections = Grammar({intent: COMMANDS[intent] for intent in ("word", "clue")})
    for grammar, share in ((Witness().commands, count - count // 4), (corrections, count // 4)):
        yield from (f"Sędzio, {phrase}" for phrase in in_turn(grammar, share, pick))


def spliced(clips: Clips, text: str, pick: random.Random) -> Samples:
    pieces = []
    for word in text.lower().replace(",", "").split():
        take = trimmed(read_audio(pick.choice(list(clips.takes[word].values()))))
        pieces += [take / np.abs(take).max(), np.zeros(RATE // 12, np.float32)]
    return np.concatenate(pieces)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", type=Path)
    parser.add_argument("--count", type=int, default=60, help="clips in each set")
    parser.add_argument("--only", default="", help="measure the sets whose name contains this")
    parser.add_argument("--rhvoice", type=Path, help="RHVoice's data folder, for more natural voices")
    parser.add_argument("--misses", action="store_true", help="list each clip that went wrong")
    parser.add_argument("--seed", type=int, default=1)
    add_engine_arguments(parser)
    args = parser.parse_args()
    clips, hearing = Clips(args.clips), open_hearing(args.engine, args.model)
    names = [name for name in PLAYERS if name.lower() in clips.takes]
    no_replies = list(itertools.filterfalse(Witness().understand, clips.words()))

    def by_espeak(pick: random.Random) -> Iterator[Said]:
        with Synthesiser(system_voice=False) as synthesiser:
            for text in commands(args.count, pick):
                yield text, resample(*synthesiser.render(text, pick.choice(PLAYER_VOICES)), RATE)

    def by_rhvoice(texts: Iterator[str], pick: random.Random) -> Iterator[Said]:
        speaker = RHVoice(args.rhvoice)
        for text in texts:
            voice = pick.choice(["alicja", "magda", "michal", "natan"])
            yield text, speaker.say(text, voice, pick.uniform(0.8, 1.1), pick.uniform(0.9, 1.2))

    def replies(pick: random.Random) -> Iterator[str]:
        return in_turn(questions.replies(PLAYERS, False), args.count, pick)

    def recorded(texts: list[str], meant: bool, pick: random.Random) -> Iterator[Said]:
        for text in pick.choices(texts, k=args.count):
            whole = clips.takes.get(text)
            samples = read_audio(pick.choice(list(whole.values()))) if whole else spliced(clips, text, pick)
            yield text if meant else "", samples

    pairs = [text for name in names for text in (f"{name}, nie", f"nie, {name}")]
    sets: dict[str, Callable[[random.Random], Iterator[Said]]] = {
        "replies of one word, recorded": lambda pick: recorded([*names, "nie"], True, pick),
        "replies of two words, spliced": lambda pick: recorded(pairs, True, pick),
        "commands by eSpeak NG": by_espeak,
        "talk: sentences": lambda pick: recorded(clips.sentences, False, pick),
        "talk: words": lambda pick: recorded(no_replies, False, pick),
    }
    if args.rhvoice:
        sets["commands by RHVoice"] = lambda pick: by_rhvoice(commands(args.count, pick), pick)
        sets["talk: near calls by RHVoice"] = lambda pick: (
            ("", samples) for _, samples in by_rhvoice(iter(pick.choices(NEAR_CALLS, k=args.count)), pick)
        )
        sets["replies by RHVoice"] = lambda pick: by_rhvoice(replies(pick), pick)
    for name, said in sets.items():
        if args.only not in name:
            continue
        chance, tally, seconds = np.random.default_rng(args.seed), Counter[str](), []
        for text, samples in said(random.Random(args.seed)):
            scene = np.pad(Seat(chance).carry(samples), (RATE // 2, 2 * RATE))
            scene += chance.standard_normal(len(scene), np.float32) * _HISS
            start = time.process_time()
            result, words = verdict(hearing, text, scene)
            seconds.append(time.process_time() - start)
            tally[result] += 1
            if args.misses and result != ("sure and right" if text else "ignored"):
                print(f"  {text or 'talk'}: {result} {words}", flush=True)
        counts = "; ".join(f"{result} {n}" for result, n in tally.most_common())
        print(
            f"{name}, {tally.total()} clips: {counts}; {statistics.median(seconds):.2f} s of CPU", flush=True
        )


if __name__ == "__main__":
    main()
