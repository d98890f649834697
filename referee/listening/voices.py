"""Learning the players' voices, so that the referee need not ask who gave a clue."""

from referee.hearing.ear import Speech
from referee.hearing.engine import Hearing
from referee.hearing.voiceprints import MARGIN, VoiceBook, Voiceprint
from referee.host.word.attempt import last_attempt
from referee.host.word.lesson import WORDS, Lesson
from referee.host.word.notes import WordHost


class GiverFinder:
    def __init__(self, hearing: Hearing, book: VoiceBook) -> None:
        self._hearing, self._book = hearing, book
        self._last_clue: tuple[int, Voiceprint] | None = None

    def learn(self, lesson: Lesson, speech: Speech) -> bool:
        """Only the word that was asked for is likely to come from the player who was asked."""
        player, word = lesson.left[0]
        if self._hearing.recogniser.hear_phrase(speech.utterance, WORDS).text != word:
            return False
        if (voice := self._voiceprint(speech)) is not None:
            self._book.learn(player, voice)
        return voice is not None

    def giver(self, host: WordHost, clue: Speech) -> str | None:
        """Who gave the clue, if that is sure."""
        state = host.state
        if not self._book.knows(state.players) or (voice := self._voiceprint(clue)) is None:
            return None
        self._learn_from_last_reply(host)
        player, margin = self._book.nearest(voice, state.sides)
        if margin >= MARGIN and player not in state.out:
            return player
        self._last_clue = len(host.record.moves), voice
        return None

    def _learn_from_last_reply(self, host: WordHost) -> None:
        """A clue whose voice was unsure has since been claimed by name, which makes it one more lesson."""
        last, self._last_clue = self._last_clue, None
        attempt = last_attempt(host.record, ruled=True)
        if last and attempt and attempt.start == last[0]:
            side = host.record.states[last[0]].side_of(attempt.players[0])
            if self._book.knows(side):
                self._book.learn(self._book.nearest(last[1], [side])[0], last[1])

    def _voiceprint(self, speech: Speech) -> Voiceprint | None:
        identifier = self._hearing.speaker_identifier
        return identifier.voiceprint(speech.utterance) if identifier else None
