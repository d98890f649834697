"""Plays scenes at a table as people would: by sound, answering questions and correcting wrong rulings.

The actors know of the game only what its JSON events say.
"""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator, Mapping
from typing import Any, Protocol

from referee.demo.scenes import Scene, Slip, Take
from referee.polish.sounds import sound_key
from referee.samples import Samples

Record = Mapping[str, Any]
Waiting = Generator[None, None, Record | None]
Script = Callable[[int, str, frozenset[str]], Scene | None]
"""From the turn, its letter and who is out to the next scene. None lets the time run out."""

STALL_SECONDS = 20.0
_TRIES = 3
_BEATS = ("pięć", "cztery", "trzy", "dwa", "jeden")
_VERDICTS = ("question", "ruling", "replayed")


class Table(Protocol):
    @property
    def now(self) -> float: ...

    @property
    def referee_speaks(self) -> bool: ...

    def sound(self, samples: Samples, at: float) -> float:
        """Returns when it ends."""


class Voices(Protocol):
    def say(self, player: str, text: str) -> Samples: ...

    def slap(self) -> Samples: ...


class Actors:
    def __init__(
        self,
        table: Table,
        voices: Voices,
        script: Script,
        seed: int,
        keyboard: Callable[[str], None] | None = None,
    ) -> None:
        """With a keyboard, the actors type what they have twice failed to get across."""
        self.takes: list[Take] = []
        self.over = False
        self._table, self._voices, self._script, self._keyboard = table, voices, script, keyboard
        self._rng = random.Random(seed)
        self._log: list[Record] = []
        self._turn, self._letter = 0, ""
        self._out: dict[int, set[str]] = defaultdict(set)
        self._in_teams = True
        self._zero = 0.0
        self._command = ""

    def watch(self, record: Record) -> None:
        self._log.append(record)
        match record["event"]:
            case "game_started":
                self._in_teams = "+" in next(iter(record["scores"]))
            case "turn_started":
                self._turn, self._letter = record["turn"], record["letter"]
            case "countdown":
                self._zero = self._table.now + record["zero_in"]
        if record["event"] in ("game_over", "turn_started", "second_chance"):
            self.over = record["event"] == "game_over"

    def play(self) -> Iterator[None]:
        """To be advanced whenever a little time has passed."""
        while not self._turn:
            yield
        while not self.over:
            yield from self._let_referee_finish()
            if scene := self._script(self._turn, self._letter, frozenset(self._out[self._turn])):
                take = Take(scene)
                yield from self._act(take)
                self.takes.append(take)
            else:
                yield from self._await(("turn_started", "game_over"), len(self._log), STALL_SECONDS)

    def _act(self, take: Take) -> Iterator[None]:
        start, scene, turn = len(self._log), take.scene, self._turn
        if scene.talk:
            yield from self._speak(scene.players[-1], scene.talk, self._table.now)
            yield from self._let_referee_finish()
        if (yield from self._give_clue(take)):
            yield from self._answer(scene, start)
            ruling = yield from self._see_through(take, start)
            take.questions = sum(record["event"] == "question" for record in self._log[start:])
            if ruling:
                take.result, take.players = ruling["result"], tuple(ruling["players"])
                take.right = take.result == scene.result and self._names_right(scene, ruling)
                ruling = yield from self._put_right(take, ruling)
                self._out[turn] |= set(ruling["out"])

    def _give_clue(self, take: Take) -> Generator[None, None, bool]:
        scene, turn = take.scene, self._turn
        for tried in range(_TRIES):
            mark, now = len(self._log), self._table.now
            if self._keyboard and tried == _TRIES - 1:
                self._keyboard(f"{scene.players[0]}: ! {scene.clue}")
            else:
                self._table.sound(self._voices.slap(), now)
                yield from self._speak(scene.players[0], scene.clue, now + self._rng.uniform(0, 0.25))
            yield from self._await(("clue_given", "countdown"), mark, 2.0)
            if self._seen(("countdown",), mark):  # It starts before the clue has been made out.
                yield from self._await(("clue_given", "replayed"), mark, STALL_SECONDS)
            if not self._seen(("clue_given",), mark):
                yield from self._let_referee_finish()
            if self._seen(("clue_given",), mark):
                return True
            if self._turn != turn or self.over:
                return False
        take.stalls += 1
        return False

    def _answer(self, scene: Scene, start: int) -> Iterator[None]:
        table, rng = self._table, self._rng
        mark = max(at for at in range(start, len(self._log)) if self._log[at]["event"] == "clue_given")
        for _ in range(0 if self._in_teams else _TRIES):
            yield from self._until(table.now + rng.uniform(0.3, 0.9))
            if self._seen(("countdown", *_VERDICTS), mark):
                break
            table.sound(self._voices.slap(), table.now)
            yield from self._await(("countdown",), mark, 1.0)
        counters = [player for player in scene.players if rng.random() < 0.6]
        for beat, number in zip(range(-len(_BEATS), 0), _BEATS, strict=True):
            yield from self._until(self._zero + beat - 0.3)
            if self._seen(_VERDICTS, mark):
                return
            for player in counters if table.now < self._zero + beat else ():
                table.sound(self._voices.say(player, number), self._zero + beat + rng.uniform(-0.1, 0.1))
        onsets = [self._zero + rng.uniform(0, 0.15) for _ in scene.words]
        onsets[-1] += 0.9 if scene.slip is Slip.LATE else 0
        said = zip(scene.players, scene.words, onsets, strict=False)
        yield from self._until(max(table.sound(self._voices.say(*part), at) for *part, at in said))

    def _see_through(self, take: Take, mark: int) -> Waiting:
        """Replies to each question, and returns the ruling, or None if the attempt was struck out."""
        clues = (at for at in range(mark, len(self._log)) if self._log[at]["event"] == "clue_given")
        mark, question, tried, read_back = max(clues, default=mark), None, 0, ""
        while record := (yield from self._await(_VERDICTS, mark, STALL_SECONDS)):
            if record["event"] != "question":
                return record if record["event"] == "ruling" else None
            if record["about"] != "again" and record != question:
                question, tried = record, 0
            read_back = (record["subject"] or read_back) if record["about"] == "again" else ""
            yield from self._let_referee_finish()
            if ended := self._seen(("ruling", "replayed"), mark):
                return ended if ended["event"] == "ruling" else None
            mark = len(self._log)
            while question and tried < 2 * _TRIES and not self._seen(_VERDICTS, mark):
                reply = self._reply(take.scene, question)
                offered = self._means(read_back, reply, take.scene)
                yield from self._tell(take.scene, "tak" if offered else reply, tried)
                yield from self._await(_VERDICTS, mark, 2.5)
                tried += 1
                if self._seen(("not_understood",), mark) and question["about"] == "command":
                    break
            if question and question["about"] == "command" and not self._seen(_VERDICTS, mark):
                return None  # The wrong command was offered and declined, so no ruling is due.
        take.stalls += 1
        return None

    def _put_right(self, take: Take, ruling: Record) -> Generator[None, None, Record]:
        for tried in range(_TRIES + 1):
            command = self._correction(take.scene, ruling)
            if command is None:
                break
            yield from self._let_referee_finish()
            mark, self._command = len(self._log), command
            yield from self._tell(take.scene, f"Sędzio, {command}", tried)
            if (yield from self._await(_VERDICTS, mark, 2.5)):
                ruling = (yield from self._see_through(take, mark)) or ruling
        return ruling

    def _who(self, scene: Scene) -> str:
        return scene.players[0] if self._in_teams else " i ".join(scene.players)

    def _names_right(self, scene: Scene, ruling: Record) -> bool:
        named = tuple(ruling["players"])
        return named[0] in scene.players if self._in_teams else named == scene.players[: len(named)]

    def _reply(self, scene: Scene, question: Record) -> str:
        who = self._who(scene)
        match question["about"]:
            case "confirm" | "word" | "misheard" if not scene.in_unison:
                return f"pudło, {who}"
            case "confirm" if _alike(question["subject"], scene.words[0]):
                return who if "tak" not in question["options"] else "tak"
            case "confirm" | "word" | "misheard":
                return f"{who}, {scene.words[0]}"
            case "clue":
                return f"{'tak' if _alike(question['subject'], scene.clue) else 'nie'}, {who}"
            case "used":
                return f"{'tak' if scene.slip is Slip.USED_CLUE else 'nie'}, {who}"
            case "vote":
                return f"{'nie' if scene.slip else 'tak'}, {who}"
            case "command":
                offered = re.sub(r"^to (był|była) ", "to było ", question["subject"])
                return "tak" if _alike(offered, self._command) else "nie"
            case "end":
                return "nie"
            case _:
                return who

    def _means(self, offered: str, reply: str, scene: Scene) -> bool:
        """Whether what the referee read back is the reply, with any partner's name for the team's."""
        for partner in scene.players if self._in_teams else ():
            offered = offered.replace(partner, scene.players[0])
        return _alike(offered.removeprefix("punkt, "), reply)

    def _correction(self, scene: Scene, ruling: Record) -> str | None:
        """The command that puts a ruling right, or None if it is right."""
        word_is_right = ruling["match"] == "same" and _alike(ruling["words"][0], scene.words[0])
        if ruling["result"] == scene.result and (scene.slip or word_is_right):
            return None if self._names_right(scene, ruling) else f"próbowali {self._who(scene)}"
        if not scene.in_unison:
            return "to było pudło"
        if scene.slip is Slip.USED_CLUE:
            return "to słowo już było"
        if word_is_right or ruling["match"] is None:
            return f"podpowiedź to {scene.clue}"
        return f"to było {scene.words[0]}" if ruling["match"] == "same" else "powiedzieliśmy to samo"

    def _tell(self, scene: Scene, text: str, tried: int) -> Iterator[None]:
        if self._keyboard and tried >= _TRIES - 1:
            self._keyboard(text)
        else:
            yield from self._speak(scene.players[tried % len(scene.players)], text, self._table.now)

    def _speak(self, player: str, text: str, at: float) -> Iterator[None]:
        yield from self._until(self._table.sound(self._voices.say(player, text), at))

    def _let_referee_finish(self) -> Iterator[None]:
        quiet_since = self._table.now
        while self._table.now < quiet_since + 0.7:
            yield
            if self._table.referee_speaks:
                quiet_since = self._table.now

    def _until(self, time: float) -> Iterator[None]:
        while self._table.now < time:
            yield

    def _seen(self, events: tuple[str, ...], mark: int) -> Record | None:
        return next((record for record in self._log[mark:] if record["event"] in events), None)

    def _await(self, events: tuple[str, ...], mark: int, seconds: float) -> Waiting:
        deadline = self._table.now + seconds
        while not self._seen(events, mark) and self._table.now < deadline:
            yield
        return self._seen(events, mark)


def _alike(one: str, other: str) -> bool:
    return sound_key(one.lower()) == sound_key(other.lower())
