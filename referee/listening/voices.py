"""Learning the players' voices from what they say anyway, so that the referee need not ask who tried."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from referee.games.word.moves import Answer as Answered
from referee.games.word.moves import CallUsedClue, Said
from referee.games.word.state import State
from referee.hearing.ear import Answer, Ear, Speech
from referee.hearing.engine import Hearing, Outcome
from referee.hearing.utterance import Utterance
from referee.hearing.voicebook import Guess, KnownVoices, Lineup, Prints, Settled, VoiceBook
from referee.hearing.voiceprints import Voiceprint
from referee.host.inputs import Input
from referee.host.lobby_intents import Introduce
from referee.host.lobby_plan import Lobby
from referee.host.word.attempt import Attempt
from referee.host.word.lesson import WORDS, Lesson
from referee.host.word.notes import WordHost, WordRecord
from referee.listening.listener import Listener

LONGEST_ANSWER = 2.0
"""Seconds. Anything longer may be talk that went on through the countdown."""

_Place = tuple[int, int, str]
"""An attempt's turn, the words used before it and its clue. Corrections move it about in the record."""


class LobbyListener(Listener):
    def __init__(self, ear: Ear, hearing: Hearing, voices: VoiceBook) -> None:
        super().__init__(ear, hearing, voices)
        self._introduced: set[str] = set()

    def note(self, host: Lobby, remark: Input, speech: Speech) -> None:
        said = remark.intent
        if not isinstance(said, Introduce) or said.name in host.state.players:
            return
        if (voice := _voiceprint(self.hearing, speech.utterance)) is not None:
            self.voices.words[said.name] = [voice]
            self._introduced.add(said.name)

    def wait(self, host: Lobby) -> Iterator[Input]:
        for name in self._introduced.difference(host.state.players):
            self._introduced.remove(name)
            voice = self.voices.words.pop(name)
            if (renamed := dict(host.state.renamed).get(name)) in host.state.players:
                self.voices.words[renamed] = voice
                self._introduced.add(renamed)
        yield from super().wait(host)


class AttemptVoices:
    """Keeps the prints of one game's attempts. The record says whose they were, so a correction teaches."""

    def __init__(self, hearing: Hearing, book: VoiceBook) -> None:
        self._hearing, self._book = hearing, book
        self._prints: dict[_Place, Prints] = {}
        self._guesses: dict[_Place, list[Guess]] = {}
        self._settled: list[Settled] = []
        book.games.append(self._settled)
        self._record: WordRecord | None = None
        self._voices: tuple[Sequence[Lineup], KnownVoices] | None = None
        self._guess: str | None = None
        """The giver of the last clue, if only its voice says so."""
        self._amid_talk = False

    def learn(self, lesson: Lesson, speech: Speech) -> bool:
        """Only the word that was asked for is likely to come from the player who was asked."""
        player, word = lesson.left[0]
        if self._hearing.recogniser.hear_phrase(speech.utterance, WORDS).text != word:
            return False
        if (voice := _voiceprint(self._hearing, speech.utterance)) is not None:
            self._book.words.setdefault(player, []).append(voice)
            self._voices = None
        return voice is not None

    def follow(self, record: WordRecord) -> None:
        if record is self._record:
            return
        self._record = record
        settled = [
            Settled(self._prints[place], state.answering, not state.in_teams, self._guesses.get(place, ()))
            for move, state in zip(record.moves, record.states, strict=False)
            if isinstance(move, Answered | CallUsedClue)
            and state.clue
            and (place := _place(state, state.clue)) in self._prints
        ]
        if settled != self._settled:
            self._settled[:], self._voices = settled, None

    def giver(self, host: WordHost, clue: Said, speech: Speech) -> str | None:
        """Who gave the clue, if that is sure."""
        state, buzz, place = host.state, host.notes.buzz, _place(host.state, clue)
        self.follow(host.record)
        self._prints[place] = Prints(_voiceprint(self._hearing, speech.utterance))
        self._guesses[place], named = self._weigh(state, self._prints[place])
        self._guess, self._amid_talk = None, speech.amid_talk
        if buzz and buzz.player:
            return buzz.player
        if named and len(state.sides_in) > 1 and not speech.amid_talk:
            self._guess = named[0]
        return self._guess

    def players(self, host: WordHost, answer: Answer, outcome: Outcome) -> Lineup | None:
        """Who tried, by the clue and the chorus together. None leaves them as they are."""
        state = host.state
        if state.clue is None or (place := _place(state, state.clue)) not in self._prints:
            return None  # The clue was typed or corrected.
        guessed = state.giver == self._guess and not state.guesser
        known = () if guessed else state.answering[: 1 if state.in_teams else 2]
        named: Lineup = ()
        if outcome not in (Outcome.SILENCE, Outcome.SOLO):
            chorus = _voiceprint(self._hearing, answer.utterance)
            prints = self._prints[place] = replace(self._prints[place], chorus=chorus)
            self._guesses[place], named = self._weigh(state, prints, () if state.in_teams else known[:1])
        if len(known) == (1 if state.in_teams else 2):
            return None
        # A stray knock in table talk ends in such a miss, and must not put anyone out.
        like_talk = self._amid_talk or answer.end - answer.start > LONGEST_ANSWER
        return known if like_talk and outcome is not Outcome.SAME else named or known

    def replier(self, host: WordHost, attempt: Attempt, reply: Utterance) -> Lineup:
        """Those who tried, if "my" or "ja" from one of them adds to what is known."""
        before = host.record.states[attempt.start]
        if (voice := _voiceprint(self._hearing, reply)) is None:
            return ()
        prints = replace(self._prints.get(_place(before, attempt.clue), Prints()), reply=voice)
        giver_alone = attempt.used_clue and not before.in_teams
        repliers = slice(1) if giver_alone else slice(len(attempt.players), None)
        _, named = self._weigh(before, prints, attempt.players, repliers)
        return named if len(named) > len(attempt.players) else ()

    def _weigh(
        self, state: State, prints: Prints, known: Lineup = (), repliers: slice = slice(None)
    ) -> tuple[list[Guess], Lineup]:
        """The guesses, and as much of them as is sure."""
        if self._hearing.speaker_identifier is None or len(known) >= (1 if state.in_teams else 2):
            return [], ()
        if self._voices is None or self._voices[0] != state.sides:
            self._voices = state.sides, self._book.voices(state.sides)
        sides, voices = self._voices
        guesses = voices.guesses(sides, prints, known, repliers)
        named = voices.who(sides, guesses)
        return guesses, () if state.out.intersection(named[:1]) else named


def _place(state: State, clue: Said) -> _Place:
    return state.turns_played, len(state.used), clue.text


def _voiceprint(hearing: Hearing, utterance: Utterance) -> Voiceprint | None:
    return hearing.speaker_identifier.voiceprint(utterance) if hearing.speaker_identifier else None
