"""The loop of a game that is refereed by ear."""

from typing import Protocol

from referee.errors import MicrophoneLostError
from referee.events.common import Notice
from referee.hearing.ear import Ear
from referee.hearing.engine import Hearing
from referee.host.dialogue import Dialogue
from referee.host.listener import Listener
from referee.host.session import Session
from referee.host.stage import Stage
from referee.host.tysiac.host import TysiacHost
from referee.host.tysiac.listener import TysiacListener
from referee.host.word.host import WordHost
from referee.host.word.listener import WordListener
from referee.samples import Samples


class Block(Protocol):
    @property
    def samples(self) -> Samples: ...

    @property
    def own_voice(self) -> bool: ...


class Microphone(Protocol):
    def listen(self) -> Block:
        """Raises `MicrophoneLostError`."""

    def reopen(self) -> bool: ...


class LiveSession(Session):
    def __init__(self, stage: Stage, linger: float, microphone: Microphone, hearing: Hearing) -> None:
        super().__init__(stage, linger)
        self.ear = Ear()
        self._microphone = microphone
        self._hearing = hearing
        self._listener: Listener | None = None
        self._deaf = False
        self._paused_by_table = False

    def run(self, dialogue: Dialogue) -> None:
        if isinstance(dialogue, WordHost):
            self._listener = WordListener(dialogue, self.ear, self._hearing)
        elif isinstance(dialogue, TysiacHost):
            self._listener = TysiacListener(dialogue, self.ear, self._hearing)
        else:
            self._listener = Listener(dialogue, self.ear, self._hearing)
        super().run(dialogue)

    def step(self, dialogue: Dialogue) -> float:
        while not self.lines.empty():
            # The keyboard is optional here, so its end is not the game's.
            if line := self.lines.get():
                dialogue.read(line)
        if self._deaf:
            self._recover(dialogue)
            return 0.0
        try:
            block = self._microphone.listen()
        except MicrophoneLostError as error:
            self._deaf, self._paused_by_table = True, dialogue.paused
            with dialogue.refusing():
                dialogue.pause(str(error))
            return 0.0
        return self._hear(dialogue, block)

    def _hear(self, dialogue: Dialogue, block: Block) -> float:
        assert self._listener is not None
        sounds = self.ear.feed(block.samples, block.own_voice)
        seconds, self.stage.now = self.ear.now - self.stage.now, self.ear.now
        for sound in sounds:
            with dialogue.refusing():
                self._listener.hear(sound)
        with dialogue.refusing():
            self._listener.step()
        if not self.stage.speaking and not self._listener.holds_timer:
            dialogue.pass_time(seconds)
        return seconds

    def _recover(self, dialogue: Dialogue) -> None:
        if self._microphone.reopen():
            self._deaf = False
            self.stage.hush()  # The clock stood still, so the voice still counts as busy.
            self.stage.tell(Notice("Znów was słyszę."))
            if not self._paused_by_table:
                dialogue.go_on()
