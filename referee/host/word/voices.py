"""Learning the players' voices, so that the referee need not ask who gave a clue."""

from referee.errors import RefereeError
from referee.events.common import Notice
from referee.hearing.ear import Speech
from referee.hearing.engine import Hearing
from referee.hearing.voiceprints import MARGIN, WORDS_TO_LEARN, VoiceBook, Voiceprint
from referee.host.word.attempt import last_attempt
from referee.host.word.flow import WordFlow

PATIENCE = 12.0
"""Seconds to wait for each word."""

_WORDS = ("lokomotywa", "czekolada", "samochód", "telewizor", "biblioteka")[:WORDS_TO_LEARN]


class Voices:
    """What it learns lasts for one game, and is never saved."""

    def __init__(self, host: WordFlow, hearing: Hearing) -> None:
        self._host, self._hearing = host, hearing
        self._book = VoiceBook()
        self._lesson: list[tuple[str, str]] = []
        self._asked_at = 0.0
        self._last_clue: tuple[int, Voiceprint] | None = None

    def start_lesson(self) -> None:
        host = self._host
        if self._hearing.speaker_identifier is None:
            raise RefereeError("Ten silnik mowy nie rozróżnia głosów. Uruchomcie mnie bez opcji --engine.")
        if host.asking or not host.state.settled:
            raise RefereeError("Najpierw dokończcie tę próbę.")
        self._book, self._last_clue = VoiceBook(), None
        self._lesson = [(player, word) for player in host.state.players for word in _WORDS]
        host.paused = True
        self._prompt()

    def hear(self, speech: Speech) -> bool:
        """Says whether a lesson took the speech."""
        if not self._lesson:
            return False
        player, word = self._lesson[0]
        # Only the word that was asked for is likely to come from the player who was asked.
        heard = self._hearing.recogniser.hear_phrase(speech.utterance, _WORDS)
        if heard.text != word:
            return False
        if (voice := self._voiceprint(speech)) is None:
            self._end_lesson("Z tym modelem mowy nie rozróżniam głosów.")
            return True
        self._book.learn(player, voice)
        del self._lesson[0]
        if self._lesson:
            self._prompt()
        else:
            self._end_lesson("Dziękuję. Gdy na pewno poznam głos, nie będę pytał, kto próbował.")
        return True

    def step(self) -> None:
        stage = self._host.stage
        if not self._host.paused:
            self._lesson = []  # The table has said "gramy dalej".
        elif self._lesson and stage.now > self._asked_at + PATIENCE:
            self._end_lesson("Nie słyszę tego słowa, więc przerywam naukę głosów.")

    def giver(self, clue: Speech) -> str | None:
        """Who gave the clue, if that is sure."""
        state = self._host.state
        if not self._book.knows(state.players) or (voice := self._voiceprint(clue)) is None:
            return None
        self._learn_from_last_reply()
        player, margin = self._book.nearest(voice, state.sides)
        if margin >= MARGIN and player not in state.out:
            return player
        self._last_clue = len(self._host.record.moves), voice
        return None

    def _learn_from_last_reply(self) -> None:
        """A clue whose voice was unsure has since been claimed by name, which makes it one more lesson."""
        last, self._last_clue = self._last_clue, None
        attempt = last_attempt(self._host.record, ruled=True)
        if last and attempt and attempt.span.start == last[0]:
            side = self._host.record.states[last[0]].side_of(attempt.players[0])
            if self._book.knows(side):
                self._book.learn(self._book.nearest(last[1], [side])[0], last[1])

    def _voiceprint(self, speech: Speech) -> Voiceprint | None:
        identifier = self._hearing.speaker_identifier
        return identifier.voiceprint(speech.utterance) if identifier else None

    def _prompt(self) -> None:
        player, word = self._lesson[0]
        stage = self._host.stage
        stage.hush()
        stage.tell(
            Notice(
                f"Teraz {player}. Powtarzaj za mną: {word}." if word == _WORDS[0] else f"{word.capitalize()}."
            )
        )
        self._asked_at = stage.now

    def _end_lesson(self, message: str) -> None:
        self._lesson = []
        self._host.stage.tell(Notice(message))
        self._host.go_on()
