"""Picks commands and replies out of the talk at the table."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from referee.events.common import Notice, Question, Understood
from referee.hearing.ear import Answer, Ear, Slap, Speech
from referee.hearing.engine import Heard, Hearing
from referee.hearing.pace import longest_saying
from referee.host.dialogue import Asking, Dialogue, Remark
from referee.host.grammar import words_of
from referee.polish.vulgar import is_vulgar

SURE = 0.85
"""How likely a meaning must be, over all the phrases that have it, for the referee to act."""
ADDRESSED = 0.5
"""How likely it must be that the referee was spoken to, for it to say that it did not understand."""
OFFERED = 0.03
"""How likely a remark must be for the referee to offer it, when nothing fits better."""
BREATH = 0.8
"""Seconds of a pause within one remark, as in "Ala… pudło"."""
ATTENTION = 6.0
"""Seconds for which a bare "Sędzio" keeps the referee waiting for a command."""


@dataclass
class _Caught:
    speech: Speech
    remarks: Sequence[Remark]
    """What it may have been, the likeliest first."""
    sure: bool
    acknowledged: bool = False

    @property
    def remark(self) -> Remark:
        return self.remarks[0]

    @property
    def is_call(self) -> bool:
        """Just "Sędzio"."""
        return not self.remark.meaning and len(words_of(self.remark.words)) == 1


class Listener:
    def __init__(self, dialogue: Dialogue, ear: Ear, hearing: Hearing) -> None:
        self.dialogue = dialogue
        self.ear = ear
        self.hearing = hearing
        self._held: _Caught | None = None
        self._mumble: Speech | None = None
        self._doubted_reply_to: Asking | None = None

    @property
    def letter(self) -> str | None:
        """What an open word in a phrase probably starts with."""
        return None

    @property
    def holds_timer(self) -> bool:
        """Whether what is being said may have come in time."""
        replying = self.dialogue.asking is not None and self.ear.voice_since is not None
        return replying or self._held is not None

    def step(self) -> None:
        """Called after every block of sound."""
        held = self._held
        if held is None or self.ear.voice_since is not None or self.ear.now < held.speech.end + BREATH:
            return
        if not held.is_call:
            self._held = None
            self._act(held)
        elif not held.acknowledged:
            held.acknowledged = True
            self.dialogue.stage.hush()
            self.dialogue.stage.tell(Notice("Słucham."))
        elif self.ear.now > held.speech.end + ATTENTION:
            self._held = None

    def hear(self, sound: Slap | Speech | Answer) -> None:
        if isinstance(sound, Speech):
            self.hear_talk(sound)

    def phrases(self) -> tuple[str, ...]:
        return self.dialogue.phrases()

    def understand(self, words: str) -> Remark | None:
        return self.dialogue.understand(words)

    def is_addressed(self, best: Remark, remarks: Mapping[Remark, float]) -> bool:
        """Whether an unsure remark deserves a response."""
        return sum(remarks.values()) >= ADDRESSED

    def doubt(self, remarks: Sequence[Remark]) -> None:
        """Responds to what was not heard for sure. The likeliest remark comes first."""
        if remarks[0].is_reply:
            asking, before = self.dialogue.asking, self._doubted_reply_to
            self._doubted_reply_to = asking
            advice = "Wpiszcie odpowiedź na stronie." if asking is before else "Powtórzcie, proszę."
            self.dialogue.stage.tell(Question("again", f"Nie dosłyszałem. {advice}"))
        else:
            self.dialogue.obey(Remark(None))

    def believes(self, remark: Remark) -> bool:
        return True

    def is_risky(self, remark: Remark) -> bool:
        """Whether to check a remark with the table, however sure it sounded."""
        return False

    def may_go_on(self, remark: Remark) -> bool:
        """Whether a few more words, after a breath, could turn the remark's meaning around."""
        return False

    def upsets(self, whole: Remark) -> bool:
        """Whether a remark with its next few words, though unsure, is reason not to act on its beginning."""
        return False

    def hear_talk(self, speech: Speech) -> None:
        held, self._held = self._held, None
        if held:
            joined = held.speech.utterance.followed_by(speech.utterance)
            whole = self._make_out(replace(speech, start=held.speech.start, utterance=joined))
            adds = whole and not whole.is_call and (whole.sure or held.is_call or self.upsets(whole.remark))
            if adds or not held.is_call:
                self._act(whole if whole and adds else held)
                return
        caught = self._make_out(speech)
        if caught is None:
            self._mumble = speech
        elif caught.is_call:
            self._held = caught
        elif not (caught.sure and self.may_go_on(caught.remark)):
            self._act(caught)
        elif self._is_whole(caught):
            self._held = caught
        else:
            self.doubt(caught.remarks)

    def _is_whole(self, caught: _Caught) -> bool:
        """False when more seems to have been said than was made out, in it or just before it."""
        speech, mumble, asking = caught.speech, self._mumble, self.dialogue.asking
        if mumble and asking and mumble.start > asking.since and speech.start < mumble.end + BREATH:
            return False
        return speech.end - speech.start < longest_saying(caught.remark.words)

    def _make_out(self, speech: Speech) -> _Caught | None:
        heard = self.hearing.recogniser.hear_phrase(speech.utterance, self.phrases(), self.letter)
        remarks = self._remarks(heard, speech)
        if not remarks:
            return None
        best, *others = sorted(remarks, key=lambda remark: -remarks[remark])
        clear = remarks[best] >= SURE or (heard.sure and best.words == heard.text)
        likely = [best, *(remark for remark in others if remarks[remark] >= OFFERED)]
        caught = _Caught(speech, likely, clear and not self.is_risky(best))
        if caught.sure or self.is_addressed(best, remarks):
            return caught
        # Waiting in silence for a command costs nothing, so a faint call is enough for that.
        return replace(caught, acknowledged=True) if caught.is_call else None

    def _is_command(self, remark: Remark) -> bool:
        """One that was not understood counts too."""
        return not remark.is_reply and (not remark.meaning or remark.meaning.intent in self.dialogue.handlers)

    def _act(self, caught: _Caught) -> None:
        dialogue, stage = self.dialogue, self.dialogue.stage
        if caught.remark.is_reply and not dialogue.asking:
            return  # Someone has answered on the keyboard meanwhile.
        command = next((r for r in caught.remarks if r.meaning and self._is_command(r)), None)
        if caught.sure and caught.remark.meaning:
            stage.tell(Understood(caught.remark.words))
            dialogue.obey(caught.remark)
        elif command and self._is_command(caught.remark) and not is_vulgar(command.words):
            dialogue.offer(command)
        else:
            self.doubt(caught.remarks)

    def _remarks(self, heard: Heard, speech: Speech) -> dict[Remark, float]:
        asking = self.dialogue.asking
        # A cheer that began before the question is no reply to it.
        too_early = asking is not None and speech.start < asking.since
        remarks: dict[Remark, float] = defaultdict(float)
        for reading in heard.readings:
            remark = self.understand(reading.text)
            if remark and not (remark.is_reply and too_early) and self.believes(remark):
                remarks[replace(remark, words=reading.text)] += reading.probability
        return remarks
