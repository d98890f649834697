"""Saves each attempt's clue and answer with its ruling, and follows that through corrections and undo."""

import secrets
import time
from collections.abc import Iterator
from dataclasses import dataclass

from referee.app.session import Session
from referee.app.stage import Warn
from referee.errors import RefereeError
from referee.events.word import Match
from referee.games.word import moves
from referee.games.word.rules import WORD_GAME
from referee.games.word.state import State
from referee.hearing.ear import Answer, Speech
from referee.host.host import AnyHost
from referee.host.inputs import Source
from referee.host.word import intents
from referee.host.word.notes import WordHost, WordRecord
from referee.listening.listener import Sound
from referee.samples import Samples
from referee.storage.recordings import Label, Recordings

_Ending = moves.Answer | moves.CallUsedClue
_Files = dict[str, tuple[Label, Samples]]


@dataclass
class _Take:
    name: str
    clue: Samples | None = None
    answer: Samples | None = None
    asked: bool = False


@dataclass(frozen=True)
class _Ruled:
    move: _Ending
    take: _Take
    condition: str


def record(session: Session, recordings: Recordings) -> None:
    """For the rest of the evening."""
    recorder, ears = Recorder(recordings, session.stage.warn), session.ears
    session.on_input.append(lambda host: recorder.follow(host, ears.sound if ears else None))
    session.stage.warn(f"Nagrywam podpowiedzi i hasła do folderu „{recordings.folder}”. Reszty rozmów nie.")


class Recorder:
    def __init__(self, recordings: Recordings, warn: Warn) -> None:
        self._recordings, self._warn = recordings, warn
        self._evening = f"{time.strftime('%Y%m%d-%H%M%S', time.gmtime())}-{secrets.token_hex(2)}"
        self._takes = 0
        self._record: WordRecord | None = None
        self._take: _Take | None = None
        """Of the attempt under way."""
        self._ruled: dict[int, _Ruled] = {}
        """By the identity of the ruling's move, which an undo brings back."""
        self._standing: dict[int, _Ruled] = {}
        """By where their attempts begin among the record's moves."""
        self._saved: dict[str, Label] = {}
        self._failing = False

    def follow(self, host: AnyHost, sound: Sound | None) -> None:
        """After each input, with the sound that it was heard in."""
        if host.record.game is not WORD_GAME:
            return
        record, before = host.record, self._record
        if before is None or record.setup is not before.setup:
            self._take, self._ruled, self._standing, self._saved = None, {}, {}, {}
        elif record is not before or not record.state.settled:
            self._note(host, sound)
        if record is not before:
            self._record, self._standing = record, dict(self._rulings(record))
            self._save(record)
        if record.state.settled:
            self._take = None

    def _note(self, host: WordHost, sound: Sound | None) -> None:
        said, heard = host.given.intent, host.given.source is Source.MICROPHONE
        if self._take is None:
            self._takes += 1
        take = self._take = self._take or _Take(f"{self._evening}-{self._takes:04}")
        if heard and isinstance(said, intents.Clue) and isinstance(sound, Speech) and take.clue is None:
            take.clue = sound.utterance.samples
        elif heard and isinstance(said, intents.Chorus) and isinstance(sound, Answer) and take.answer is None:
            take.answer = sound.utterance.samples
        take.asked |= host.question is not None

    def _rulings(self, record: WordRecord) -> Iterator[tuple[int, _Ruled]]:
        for at, move in enumerate(record.moves):
            if not isinstance(move, _Ending):
                continue
            start = record.last_settled(at)
            if id(move) not in self._ruled:
                if earlier := self._standing.get(start):
                    self._ruled[id(move)] = _Ruled(move, earlier.take, "corrected")
                else:
                    take = self._take or _Take("")
                    self._ruled[id(move)] = _Ruled(move, take, "asked" if take.asked else "unasked")
            yield start, self._ruled[id(move)]

    def _save(self, record: WordRecord) -> None:
        files: _Files = {}
        for move, state in zip(record.moves, record.states, strict=False):
            if ruled := self._ruled.get(id(move)):
                files |= _files_of(ruled, state)
        changes = {name: file for name, file in files.items() if self._saved.get(name) != file[0]}
        if not changes and files.keys() == self._saved.keys():
            return
        try:
            self._recordings.change(changes | dict.fromkeys(self._saved.keys() - files.keys()))
        except RefereeError as error:
            if not self._failing:
                self._warn(f"{error} Gramy dalej, a nagrania spróbuję zapisać po następnym ruchu.")
            self._failing = True
        else:
            self._saved, self._failing = {name: label for name, (label, _) in files.items()}, False


def _files_of(ruled: _Ruled, state: State) -> _Files:
    """`state` is the game just before the ruling. A word that was only guessed at is left out."""
    take, move, clue, files = ruled.take, ruled.move, state.clue, {}
    players = [player.replace(" ", "_") for player in state.answering]

    def label(kind: str, words: list[str], speakers: list[str]) -> Label:
        said = " ".join(words).lower()
        return Label(kind, state.letter, said, " ".join(speakers), state.theme.text, ruled.condition)

    if take.clue is not None and clue:
        # A ruling names a team, and not which of its members gave the clue.
        giver = [] if state.in_teams else players[:1]
        named = label("clue", [clue.text], giver) if clue.sure else label("unnamed_clue", [], giver)
        files[f"{take.name}-clue.wav"] = named, take.clue
    if take.answer is not None and isinstance(move, moves.Answer):
        words = [word.text for word in move.words] if all(word.sure for word in move.words) else []
        if move.match is Match.SILENCE:
            answer = label("noise", [], [])
        else:
            kind = f"trio_{move.match.value}" if state.voices == 3 else move.match.value
            answer = label(kind, words * state.voices if move.match is Match.SAME else words, players)
        files[f"{take.name}-answer.wav"] = answer, take.answer
    return files
