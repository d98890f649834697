"""Picks commands and replies out of the talk at the table."""

from collections import defaultdict

from referee.events.common import Question, Understood
from referee.hearing.ear import Answer, Ear, Slap, Speech
from referee.hearing.engine import Engine, Heard
from referee.host.dialogue import Dialogue, Remark

SURE = 0.85
"""How likely a meaning must be, over all the phrases that have it, for the referee to act."""
ADDRESSED = 0.5
"""How likely it must be that the referee was spoken to, for it to say that it did not understand."""


class Listener:
    def __init__(self, dialogue: Dialogue, ear: Ear, engine: Engine) -> None:
        self.dialogue = dialogue
        self.ear = ear
        self.engine = engine

    @property
    def letter(self) -> str | None:
        """What an open word in a phrase probably starts with."""
        return None

    @property
    def holds_timer(self) -> bool:
        """Whether what is being said may have come in time."""
        return self.dialogue.asking is not None and self.ear.voice_since is not None

    def step(self) -> None:
        """Called after every block of sound."""

    def hear(self, sound: Slap | Speech | Answer) -> None:
        if isinstance(sound, Speech):
            self.hear_talk(sound)

    def believes(self, remark: Remark) -> bool:
        return True

    def hear_talk(self, speech: Speech) -> None:
        dialogue, stage = self.dialogue, self.dialogue.stage
        heard = self.engine.hear_phrase(speech.samples, dialogue.phrases(), self.letter)
        remarks = self._remarks(heard, speech)
        if not remarks:
            return
        best = max(remarks, key=remarks.__getitem__)
        words = next(reading.text for reading in heard.readings if dialogue.understand(reading.text) == best)
        if best.meaning and (remarks[best] >= SURE or (heard.sure and words == heard.text)):
            stage.hush()
            stage.tell(Understood(words))
            dialogue.obey(best)
        elif sum(remarks.values()) >= ADDRESSED:
            if best.is_reply:
                stage.tell(Question("again", "Nie dosłyszałem. Powtórzcie, proszę."))
            else:
                dialogue.obey(Remark(None))

    def _remarks(self, heard: Heard, speech: Speech) -> dict[Remark, float]:
        asking = self.dialogue.asking
        # A cheer that began before the question is no reply to it.
        too_early = asking is not None and speech.start < asking.since
        remarks: dict[Remark, float] = defaultdict(float)
        for reading in heard.readings:
            remark = self.dialogue.understand(reading.text)
            if remark and not (remark.is_reply and too_early) and self.believes(remark):
                remarks[remark] += reading.probability
        return remarks
