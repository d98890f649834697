"""Hearing the replies to the word game's questions, and reading back those that are unsure."""

from collections.abc import Sequence
from dataclasses import replace

from referee.hearing.ear import Ear
from referee.hearing.engine import Hearing
from referee.host.dialogue import Asking, Remark
from referee.host.grammar import Meaning
from referee.host.listener import Listener
from referee.host.word.attempt import last_attempt
from referee.host.word.host import WordHost
from referee.host.word.questions import About
from referee.polish.vulgar import is_vulgar

MOST_READ_BACKS = 4
"""For one question. After these the table is sent to the page."""


class ReplyListener(Listener):
    def __init__(self, host: WordHost, ear: Ear, hearing: Hearing) -> None:
        super().__init__(host, ear, hearing)
        self.host = host
        self._read_back: tuple[Asking | None, list[Remark]] = None, []

    @property
    def letter(self) -> str | None:
        """An open word corrects an attempt, whose letter may not be the one in play any more."""
        host = self.host
        attempt = host.pending or last_attempt(host.record, ruled=True)
        return host.record.states[attempt.span.start].letter if attempt else None

    @property
    def _offered(self) -> list[Remark]:
        """The replies that were read back under the open question, and not agreed to."""
        asking, remarks = self._read_back
        return remarks if asking is self.host.about_attempt else []

    def understand(self, words: str) -> Remark | None:
        """Either partner's name means the team, so their probabilities add up."""
        remark, pending = super().understand(words), self.host.pending
        if not (pending and remark and remark.is_reply and remark.meaning and remark.meaning.values):
            return remark
        before = self.host.record.states[pending.span.start]
        if not before.in_teams:
            return remark
        team = before.side_of(remark.meaning.values[0].split(",")[0])
        return replace(remark, meaning=replace(remark.meaning, values=team[:1]))

    def doubt(self, remarks: Sequence[Remark]) -> None:
        host, offered, best = self.host, self._offered, remarks[0]
        about = host.asking.question.about if host.asking else None
        if about not in set(About) or len(offered) >= MOST_READ_BACKS or not _is_worth_reading_back(best):
            super().doubt(remarks)
            return
        # Whoever repeats a reply instead of saying "tak" was probably misheard, so the next guess comes.
        remark = next((one for one in remarks if one not in offered and _is_worth_reading_back(one)), best)
        self._read_back = host.about_attempt, [*offered, remark]
        as_said = host.understand(remark.words)  # With the name that was spoken, not the team's first.
        assert as_said is not None
        assert as_said.meaning is not None
        host.read_back(as_said.meaning)

    def is_risky(self, remark: Remark) -> bool:
        said, asking, pending = remark.meaning, self.host.asking, self.host.pending
        if said is None or (asking and asking.question.about == "misheard"):
            return False  # The word was asked for by itself.
        if said.intent == "names":
            # A name alone gives the point, and may be all that came through of "pudło, Ala" or "Ala, tama".
            unasked = bool(
                asking and asking.question.about == About.CONFIRM and "tak" in asking.question.options
            )
            return unasked or any(one.meaning and one.meaning.intent == "miss" for one in self._offered)
        if said.intent != "word" or self._fits_letter(said):
            return False
        # Garbled speech can pass for a word off the letter, which is a foul. It needs a second witness.
        in_chorus = pending.words[0].text if pending and pending.words else ""
        return not self.host.validator.same_answer(said.text, in_chorus)

    def believes(self, remark: Remark) -> bool:
        """Any one word of table talk could pass for the right word, so alone it must fit the letter."""
        said = remark.meaning
        return not said or said.intent != "bare_word" or self._fits_letter(said)

    def may_go_on(self, remark: Remark) -> bool:
        """A name alone would confirm the referee's guess, so "pudło" or the right word is waited for."""
        asking, said = self.host.asking, remark.meaning
        if not (asking and said and remark.is_reply):
            return False
        return said.intent == "names" and asking.question.about != About.WHO

    def upsets(self, whole: Remark) -> bool:
        said = whole.meaning
        return bool(whole.is_reply and said and (said.text or said.intent == "miss"))

    def _fits_letter(self, said: Meaning) -> bool:
        return said.text.lower().startswith(self.letter or "")


def _is_worth_reading_back(remark: Remark) -> bool:
    """A bare "tak" or "nie" is as easily said again."""
    said = remark.meaning
    if not (remark.is_reply and said) or is_vulgar(said.text):
        return False
    return bool(said.values or said.text) or said.intent == "miss"
