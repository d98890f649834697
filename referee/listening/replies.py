"""Hearing the replies to the word game's questions, and reading back those that are unsure."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from msgspec import structs

from referee.events.common import About
from referee.hearing.ear import Ear, Speech
from referee.hearing.engine import Hearing
from referee.hearing.voicebook import VoiceBook
from referee.host import speech
from referee.host.checks import Check, Unsure
from referee.host.inputs import Input, Reply, Verdict
from referee.host.questions import OpenQuestion
from referee.host.word.attempt import last_attempt
from referee.host.word.intents import CorrectWord
from referee.host.word.notes import WordHost, validator_of
from referee.host.word.questions import WE, in_words
from referee.host.word.ruling import AboutAttempt, pending
from referee.listening.listener import Listener, heard
from referee.listening.voices import AttemptVoices
from referee.polish.vulgar import is_vulgar

MOST_READ_BACKS = 4
"""For one question. After these the table is sent to the page."""


class ReplyListener(Listener):
    def __init__(self, ear: Ear, hearing: Hearing, voices: VoiceBook) -> None:
        super().__init__(ear, hearing, voices)
        self._read_back: tuple[int, list[Reply]] = 0, []
        """A question's number, and the replies to it that were read back and not agreed to."""
        self.tried = AttemptVoices(hearing, voices)

    def letter(self, host: WordHost) -> str | None:
        """An open word corrects an attempt, whose letter may not be the one in play any more."""
        attempt = pending(host) or last_attempt(host.record, ruled=True)
        return host.record.states[attempt.start].letter if attempt else None

    def understand(self, host: WordHost, words: str) -> Input | None:
        remark, attempt = super().understand(host, words), pending(host)
        if not (attempt and remark and isinstance(reply := remark.intent, Reply)):
            return remark
        if reply.verdict is Verdict.BARE_WORD and not self._fits_letter(host, reply.word):
            return None  # Any one word of table talk could pass for the right word.
        before = host.record.states[attempt.start]
        if not (reply.players and before.in_teams):
            return remark
        # Either partner's name means the team, so their probabilities add up.
        return replace(remark, intent=structs.replace(reply, players=before.side_of(reply.players[0])[:1]))

    def with_speaker(self, host: WordHost, remark: Input, speech: Speech) -> Input:
        attempt = pending(host)
        if remark.intent != WE or attempt is None:
            return remark
        players = self.tried.replier(host, attempt, speech.utterance)
        return replace(remark, intent=structs.replace(WE, players=players))

    def doubt(self, host: WordHost, remarks: Sequence[Input]) -> Iterator[Input]:
        asked, offered = _about_attempt(host), self._offered(host)
        worth = [remark for remark in remarks if _is_worth_reading_back(remark)]
        if not asked or len(offered) >= MOST_READ_BACKS or remarks[0] not in worth:
            yield from super().doubt(host, remarks)
            return
        # Whoever repeats a reply instead of saying "tak" was probably misheard, so the next guess comes.
        remark = next((one for one in worth if one.intent not in offered), worth[0])
        # With the name that was spoken, not the team's first.
        as_said = speech.understand(host, remark.words)
        as_said = remark if as_said and as_said.intent == WE else as_said
        if as_said and isinstance(reply := as_said.intent, Reply) and isinstance(remark.intent, Reply):
            self._read_back = asked.number, [*offered, remark.intent]
            # A name alone would be agreed to even by those who said "pudło" before it.
            claims = (asked.prompt.about, reply.verdict) == (About.CONFIRM, Verdict.NAMES)
            said = in_words(structs.replace(reply, verdict=Verdict.POINT) if claims else reply)
            yield heard(Unsure(Check(reply, About.AGAIN, said)), question=remark.question)

    def is_risky(self, host: WordHost, remark: Input) -> bool:
        said, asked = remark.intent, host.question
        if isinstance(said, Reply) and said.verdict is Verdict.NAMES:
            # A name alone gives the point, and may be all that came through of "pudło, Ala" or "Ala, tama".
            unasked = bool(asked and asked.prompt.about is About.CONFIRM and "tak" in asked.prompt.options)
            return unasked or any(reply.verdict is Verdict.MISS for reply in self._offered(host))
        if not isinstance(said, Reply | CorrectWord) or (asked and asked.prompt.about is About.MISHEARD):
            return False  # Or the word was asked for by itself.
        if not said.word or self._fits_letter(host, said.word):
            return False
        # Garbled speech can pass for a word off the letter, which is a foul. It needs a second witness.
        attempt = pending(host)
        in_chorus = attempt.words[0].text if attempt and attempt.words else ""
        return not validator_of(host).same_answer(said.word, in_chorus)

    def may_go_on(self, host: WordHost, remark: Input) -> bool:
        """A name alone would confirm the referee's guess, so "pudło" or the right word is waited for."""
        names = isinstance(remark.intent, Reply) and remark.intent.verdict is Verdict.NAMES
        return names and host.question is not None and host.question.prompt.about is not About.WHO

    def contradicts_beginning(self, whole: Input) -> bool:
        said = whole.intent
        return isinstance(said, Reply) and (bool(said.word) or said.verdict is Verdict.MISS)

    def _offered(self, host: WordHost) -> list[Reply]:
        asked, (number, replies) = _about_attempt(host), self._read_back
        return replies if asked and asked.number == number else []

    def _fits_letter(self, host: WordHost, word: str) -> bool:
        return word.lower().startswith(self.letter(host) or "")


def _about_attempt(host: WordHost) -> OpenQuestion | None:
    """The question about an attempt, if that or a read-back under it is what is being asked."""
    asked = next((one for one in reversed(host.questions) if one.prompt.about is not About.AGAIN), None)
    return asked if asked and isinstance(asked.topic, AboutAttempt) else None


def _is_worth_reading_back(remark: Input) -> bool:
    """A bare "tak" or "nie" is as easily said again."""
    said = remark.intent
    if not isinstance(said, Reply) or is_vulgar(said.word):
        return False
    return bool(said.players or said.word) or said.verdict is Verdict.MISS
