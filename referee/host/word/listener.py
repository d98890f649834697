"""The word game by ear: slaps, clues and choruses become moves."""

from dataclasses import replace

from referee.events.word import AnswerHeard, Match
from referee.games.word.moves import Said
from referee.games.word.state import Phase
from referee.hearing.ear import Answer, Ear, Slap, Speech
from referee.hearing.engine import Chorus, Heard, Hearing, Outcome
from referee.hearing.utterance import Utterance
from referee.host.word.attempt import Attempt
from referee.host.word.host import WordHost
from referee.host.word.replies import ReplyListener
from referee.host.word.voices import Voices
from referee.polish.morphology import readings
from referee.polish.translations import translations_of
from referee.polish.validator import Verdict
from referee.polish.vulgar import is_vulgar

CLUE_WAIT = 1.0
"""Seconds after a slap, or a key, in which its clue must begin."""
LONGEST_CLUE = 2.0
"""Seconds. Anything longer is talk that a knock fell into."""
MOST_CLUE_WORDS = 2
"""Two words are a foul. More are talk."""
LIKELY = 0.15
"""A reading below this is not worth a question."""
_NO_ENDING = ("prep", "conj", "comp", "part", "ppron12")


class WordListener(ReplyListener):
    def __init__(self, host: WordHost, ear: Ear, hearing: Hearing) -> None:
        super().__init__(host, ear, hearing)
        self._voices = Voices(host, hearing)
        host.on_buzzer, host.on_lesson = self._buzz, self._voices.start_lesson
        self._last_slap = self._clue_ended = -CLUE_WAIT
        self._awaiting_clue: float | None = None
        self._buzzed: tuple[str | None] | None = None
        self._clue: tuple[Said, Utterance] | None = None
        self._zero: float | None = None

    @property
    def holds_timer(self) -> bool:
        return super().holds_timer or self._awaiting_clue is not None

    def step(self) -> None:
        super().step()
        self._voices.step()
        if self.host.zero != self._zero:
            self._zero = self.host.zero
            self.ear.cancel_answer()
            if self._zero is not None:
                self.ear.await_answer(self._zero)
        slapped = self._awaiting_clue
        if slapped is not None and self.ear.now > slapped + CLUE_WAIT and self.ear.voice_since is None:
            player = self._end_wait()
            if self._expects(Phase.THINKING):
                self.host.slap(player)

    def hear(self, sound: Slap | Speech | Answer) -> None:
        if isinstance(sound, Slap):
            self._hear_slap(sound.at)
        elif isinstance(sound, Answer):
            if self._expects(Phase.COUNTDOWN):
                self._hear_answer(sound)
        elif not (self._voices.hear(sound) or self._hear_clue(sound)):
            self.hear_talk(sound)

    def _expects(self, phase: Phase) -> bool:
        return self.host.state.phase is phase and not self.host.paused and not self.host.asking

    def _buzz(self, player: str | None) -> None:
        if self._buzzed is None:
            self._awaiting_clue, self._buzzed = self.ear.now, (player,)

    def _end_wait(self) -> str | None:
        player = self._buzzed[0] if self._buzzed else None
        self._awaiting_clue = self._buzzed = None
        return player

    def _hear_slap(self, at: float) -> None:
        self._last_slap = at
        if self._expects(Phase.VOLUNTEERING) and at > self._clue_ended:
            self.host.slap(None)
        elif self._expects(Phase.THINKING):
            self._awaiting_clue = at

    def _hear_clue(self, speech: Speech) -> bool:
        """Says whether the speech was a clue."""
        host, waiting = self.host, self._awaiting_clue
        buzzed = self._buzzed is not None and waiting is not None and speech.end > waiting
        if not (speech.slapped or buzzed):
            return False
        giver = self._end_wait()
        if not self._expects(Phase.THINKING) or speech.end - speech.start > LONGEST_CLUE:
            return False
        if host.state.in_teams and not (speech.amid_talk or speech.over_referee):
            host.count_down()  # The table is already counting; recognition can catch up.
        heard = self.hearing.recogniser.hear_word(speech.utterance, hints=host.own_words.words)
        words = (heard.text or "").lower().replace(",", " ").split()
        # A knock in a sentence, or a click of the echo canceller, leaves a scrap that can pass for a word.
        clear = heard.sure if speech.amid_talk else bool(_said(heard).text)
        scrap = (speech.amid_talk or speech.over_referee) and not (clear and len(words) == 1)
        # The echo canceller can chop "Sędzio" down to a knock, which leaves the command as its clue.
        scrap = scrap or (speech.over_referee and self._names_a_command(words[0]))
        if scrap or not words or len(words) > MOST_CLUE_WORDS or words[0] == "sędzio":
            if host.zero is not None:
                host.replay("To nie była podpowiedź.")
            return False
        self._clue, self._clue_ended = (_said(heard), speech.utterance), speech.end
        host.give_clue(self._clue[0], giver or self._voices.giver(speech))
        # A quick volunteer slaps before the clue has been recognised.
        if self._expects(Phase.VOLUNTEERING) and self._last_slap >= speech.end:
            host.slap(None)
        return True

    def _names_a_command(self, word: str) -> bool:
        remark = self.host.understand(f"Sędzio, {word}")
        return bool(remark and remark.meaning)

    def _hear_answer(self, answer: Answer) -> None:
        host, state = self.host, self.host.state
        chorus = self.hearing.chorus_judge.judge(
            answer.utterance, state.letter, state.voices, state.house_rules.together, host.own_words.words
        )
        if chorus.outcome is Outcome.SAME and not _said(chorus.heard).sure:
            chorus = replace(chorus, outcome=Outcome.UNSURE)
        match = None if chorus.outcome is Outcome.UNSURE else Match(chorus.outcome.value)
        words = _words(chorus)
        likely = tuple(reading.text for reading in chorus.heard.readings if not is_vulgar(reading.text))
        host.stage.tell(AnswerHeard(chorus.outcome.value, tuple(word.text for word in words), likely))
        attempt = host.answered(match, words)
        if match in (None, Match.SAME) and words:
            attempt = self._with_clue_heard_again(attempt)
        elif match is Match.SILENCE or (match is Match.SOLO and not attempt.clue.sure):
            # This is also how a stray knock in table talk sounds, so a name must confirm it.
            attempt = replace(attempt, players=())
        host.consider(attempt)

    def _with_clue_heard_again(self, attempt: Attempt) -> Attempt:
        """Once the answer is known, its translations are a short list to compare with the clue's sound."""
        clue, word = attempt.clue, attempt.words[0].text
        if self._clue is None or self._clue[0] != clue:
            return attempt

        def is_fine(reading: str) -> bool:
            return self.host.validator.check_pair(word, reading) == Verdict()

        if clue.sure and not is_fine(clue.text):
            return attempt
        # Even a sure clue is heard again, as a foreign word is often taken for a Polish one.
        again = _said(self.hearing.recogniser.hear_word(self._clue[1], hints=(word, *translations_of(word))))
        suspects = [reading for reading in again.readings if not is_fine(reading)]
        return replace(attempt, clue=_unsure([*clue.readings, *suspects])) if suspects else attempt


def _said(heard: Heard) -> Said:
    # Two words are a foul, and "zachodnie pomorskie" sounds just like one, so the table is asked.
    if heard.sure and heard.text and " " not in heard.text:
        return Said(heard.text)
    likely = [reading.text for reading in heard.readings if reading.probability >= LIKELY]
    return _unsure([text.replace(" ", "") if _is_one_word_split(text) else text for text in likely])


def _is_one_word_split(text: str) -> bool:
    """An unclear word is often written as two, such as "mara hefka" or "brano na", which would be a foul."""
    parts = [[one for one in readings(word) if not (one.is_name or one.is_obscure)] for word in text.split()]
    return len(parts) > 1 and (not all(parts) or any(one.part in _NO_ENDING for one in parts[-1]))


def _unsure(texts: list[str]) -> Said:
    polite = [text for text in dict.fromkeys(texts) if not is_vulgar(text)] or [""]
    return Said(polite[0], sure=False, others=tuple(polite[1:]))


def _words(chorus: Chorus) -> tuple[Said, ...]:
    if chorus.outcome is Outcome.DIFFERENT:
        words = [_unsure([word]) for word in dict.fromkeys(chorus.words)]
    elif chorus.outcome is Outcome.UNSURE:
        words = [_unsure([*_said(chorus.heard).readings, *chorus.words])]
    else:
        words = [_said(chorus.heard)]
    return tuple(word for word in words if word.text)
