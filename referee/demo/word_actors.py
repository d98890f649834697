"""Plays scenes of the word game by sound, answering questions and correcting wrong rulings."""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator

from referee.demo.actors import TRIES, Actors, PlayerSounds, Table, Told, Waiting
from referee.demo.scenes import Scene, Slip, Take
from referee.polish.sounds import sound_key

Script = Callable[[int, str, frozenset[str]], Scene | None]
"""From the turn, its letter and who is out to the next scene. None lets the time run out."""

STALL_SECONDS = 20.0
_BEATS = ("pięć", "cztery", "trzy", "dwa", "jeden")
_VERDICTS = ("question", "ruling", "replayed")


class WordActors(Actors):
    def __init__(
        self,
        table: Table,
        voices: PlayerSounds,
        script: Script,
        seed: int,
        keyboard: Callable[[str], None] | None = None,
    ) -> None:
        super().__init__(table, voices, keyboard)
        self.takes: list[Take] = []
        self.over = False
        self.buzz: Callable[[str], None] = lambda player: self.slap()
        self._script = script
        self._rng = random.Random(seed)
        self._turn, self._letter = 0, ""
        self._out: dict[int, set[str]] = defaultdict(set)
        self._in_teams = True
        self._zero = 0.0
        self._command = ""

    def watch(self, told: Told) -> None:
        super().watch(told)
        match told["event"]:
            case "game_started" | "game_resumed":
                self._in_teams = "+" in next(iter(told["scores"]))
            case "turn_started":
                self._turn, self._letter = told["turn"], told["letter"]
            case "countdown":
                self._zero = self.table.now + told["zero_in"]
        if told["event"] in ("game_over", "turn_started", "second_chance"):
            self.over = told["event"] == "game_over"

    @property
    def is_counting(self) -> bool:
        last = next((told for told in reversed(self.log) if told["event"] in ("countdown", *_VERDICTS)), None)
        return last is not None and last["event"] == "countdown"

    def play(self) -> Iterator[None]:
        while not self._turn:
            yield
        while not self.over:
            yield from self.let_referee_finish()
            if scene := self._script(self._turn, self._letter, frozenset(self._out[self._turn])):
                take, repeats = Take(scene), self.repeats
                yield from self._act(take)
                take.repeats = self.repeats - repeats
                self.takes.append(take)
            else:
                yield from self.expect(("turn_started", "game_over"), len(self.log), STALL_SECONDS)
        yield from self.let_referee_finish()

    def _act(self, take: Take) -> Iterator[None]:
        start, scene, turn = len(self.log), take.scene, self._turn
        if scene.talk:
            yield from self.say(scene.players[-1], scene.talk)
            yield from self.let_referee_finish()
        if (yield from self._give_clue(take)):
            yield from self._answer(scene, start)
            ruling = yield from self._see_through(take, start)
            if ruling:
                take.result, take.players = ruling["result"], tuple(ruling["players"])
                take.right = take.result == scene.result and self._names_right(scene, ruling)
                ruling = yield from self._put_right(take, ruling)
                self._out[turn] |= set(ruling["out"])
        take.heard = (self.seen(("answer_heard",), start) or {}).get("outcome")
        take.asked = tuple(told["about"] for told in self.log[start:] if told["event"] == "question")

    def _give_clue(self, take: Take) -> Generator[None, None, bool]:
        scene, turn = take.scene, self._turn
        for tried in range(TRIES):
            mark = len(self.log)
            yield from self.tell(f"{scene.players[0]}: ! {scene.clue}", tried, self._slap_and_say(scene))
            yield from self.expect(("clue_given", "countdown"), mark, 2.0)
            if self.seen(("countdown",), mark):  # It starts before the clue has been made out.
                yield from self.expect(("clue_given", "replayed"), mark, STALL_SECONDS)
            if not self.seen(("clue_given",), mark):
                yield from self.let_referee_finish()
            if self.seen(("clue_given",), mark):
                return True
            if self._turn != turn or self.over:
                return False
        take.stalls += 1
        return False

    def _slap_and_say(self, scene: Scene) -> Iterator[None]:
        self.buzz(scene.players[0])
        yield from self.say(scene.players[0], scene.clue, self._rng.uniform(0, 0.25))

    def _answer(self, scene: Scene, start: int) -> Iterator[None]:
        table, rng = self.table, self._rng
        mark = max(at for at in range(start, len(self.log)) if self.log[at]["event"] == "clue_given")
        for tried in range(0 if self._in_teams else TRIES):
            yield from self.wait(rng.uniform(0.3, 0.9))
            if self.seen(("countdown", *_VERDICTS), mark):
                break
            self.repeats += tried > 0
            self.buzz(scene.players[-1])
            yield from self.expect(("countdown",), mark, 1.0)
        if not self.is_counting:  # A live game tells of the clue a moment before its countdown.
            yield from self.expect(("countdown", *_VERDICTS), mark, 1.0)
        counters = [player for player in scene.players if rng.random() < 0.6]
        for beat, number in zip(range(-len(_BEATS), 0), _BEATS, strict=True):
            yield from self.until(self._zero + beat - 0.3)
            if self.seen(_VERDICTS, mark):
                return
            for player in counters if table.now < self._zero + beat else ():
                table.sound(self.voices.say(player, number), self._zero + beat + rng.uniform(-0.1, 0.1))
        onsets = [self._zero + rng.uniform(0, 0.15) for _ in scene.words]
        onsets[-1] += 0.9 if scene.slip is Slip.LATE else 0
        said = zip(scene.players, scene.words, onsets, strict=False)
        yield from self.until(max(table.sound(self.voices.say(*part), at) for *part, at in said))

    def _see_through(self, take: Take, mark: int) -> Waiting:
        """Replies to each question, and returns the ruling, or None if the attempt was struck out."""
        clues = (at for at in range(mark, len(self.log)) if self.log[at]["event"] == "clue_given")
        mark, question, tried, read_back = max(clues, default=mark), None, 0, ""
        while told := (yield from self.expect(_VERDICTS, mark, STALL_SECONDS)):
            if told["event"] != "question":
                return told if told["event"] == "ruling" else None
            if told["about"] != "again" and told != question:
                question, tried = told, 0
            read_back = (told["subject"] or read_back) if told["about"] == "again" else ""
            yield from self.let_referee_finish()
            if ended := self.seen(("ruling", "replayed"), mark):
                return ended if ended["event"] == "ruling" else None
            mark = len(self.log)
            while question and tried < 2 * TRIES and not self.seen(_VERDICTS, mark):
                reply = self._reply(take.scene, question)
                offered = self._means(read_back, reply, take.scene)
                yield from self._take_turns_saying(take.scene, "tak" if offered else reply, tried)
                yield from self.expect(_VERDICTS, mark, 2.5)
                tried += 1
                if self.seen(("not_understood",), mark) and question["about"] == "command":
                    break
            if question and question["about"] == "command" and not self.seen(_VERDICTS, mark):
                return None  # The wrong command was offered and declined, so no ruling is due.
        take.stalls += 1
        return None

    def _put_right(self, take: Take, ruling: Told) -> Generator[None, None, Told]:
        for tried in range(TRIES + 1):
            command = self._correction(take.scene, ruling)
            if command is None:
                break
            yield from self.let_referee_finish()
            take.corrections += not tried or command != self._command
            mark, self._command = len(self.log), command
            yield from self._take_turns_saying(take.scene, f"Sędzio, {command}", tried)
            if (yield from self.expect(_VERDICTS, mark, 2.5)):
                ruling = (yield from self._see_through(take, mark)) or ruling
        return ruling

    def _who(self, scene: Scene) -> str:
        return scene.players[0] if self._in_teams else " i ".join(scene.players)

    def _names_right(self, scene: Scene, ruling: Told) -> bool:
        named = tuple(ruling["players"])
        return named[0] in scene.players if self._in_teams else named == scene.players[: len(named)]

    def _reply(self, scene: Scene, question: Told) -> str:
        who = self._who(scene)
        match question["about"]:
            case "confirm" | "word" | "misheard" if not scene.in_unison:
                return f"pudło, {who}"
            case "confirm" if _alike(question["subject"], scene.words[0]):
                return who if "tak" not in question["options"] else "tak"
            case "confirm" | "word" | "misheard":
                return f"{who}, {scene.words[0]}"
            case "clue":
                return "tak" if _alike(question["subject"], scene.clue) else "nie"
            case "used":
                return "tak" if scene.slip is Slip.USED_CLUE else "nie"
            case "vote":
                return "odrzucamy" if scene.slip else "uznajemy"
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

    def _correction(self, scene: Scene, ruling: Told) -> str | None:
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

    def _take_turns_saying(self, scene: Scene, text: str, tried: int) -> Iterator[None]:
        yield from self.tell(text, tried, self.say(scene.players[tried % len(scene.players)], text))


def _alike(one: str, other: str) -> bool:
    return sound_key(one.lower()) == sound_key(other.lower())
