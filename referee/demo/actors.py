"""What the players of any game do at a table: speak, wait for the referee, and try again.

They know of the game only what its JSON events say. A part is a generator, to be advanced whenever a little
time has passed.
"""

from collections.abc import Callable, Generator, Iterator, Mapping
from typing import Any, Protocol

from referee.samples import Samples

Told = Mapping[str, Any]
"""An event as `--json` prints it, with its caption."""
Waiting = Generator[None, None, Told | None]

TRIES = 3
"""With a keyboard at hand, the last of them is typed."""
_POLITE_PAUSE = 0.7


class Table(Protocol):
    @property
    def now(self) -> float: ...

    @property
    def referee_speaks(self) -> bool: ...

    def sound(self, samples: Samples, at: float) -> float:
        """Returns when it ends."""


class PlayerSounds(Protocol):
    def say(self, player: str, text: str) -> Samples: ...

    def slap(self) -> Samples: ...


class Actors:
    def __init__(
        self, table: Table, voices: PlayerSounds, keyboard: Callable[[str], None] | None = None
    ) -> None:
        self.table, self.voices, self._keyboard = table, voices, keyboard
        self.log: list[Told] = []
        self.repeats = 0
        """Every try after the first to get one thing across, a "tak" to a read-back included."""
        self.typed = 0
        """Those of the repeats that were typed."""

    def watch(self, told: Told) -> None:
        self.log.append(told)

    def say(self, player: str, text: str, delay: float = 0.0) -> Iterator[None]:
        yield from self.until(self.table.sound(self.voices.say(player, text), self.table.now + delay))

    def slap(self) -> None:
        self.table.sound(self.voices.slap(), self.table.now)

    def tell(self, line: str, tried: int, aloud: Iterator[None]) -> Iterator[None]:
        """Acts out `aloud`, or types the line once that has failed often enough."""
        self.repeats += tried > 0
        if self._keyboard and tried >= TRIES - 1:
            self.typed += 1
            self._keyboard(line)
        else:
            yield from aloud

    def until(self, time: float) -> Iterator[None]:
        while self.table.now < time:
            yield

    def wait(self, seconds: float) -> Iterator[None]:
        yield from self.until(self.table.now + seconds)

    def let_referee_finish(self) -> Iterator[None]:
        quiet_since = self.table.now
        while self.table.now < quiet_since + _POLITE_PAUSE:
            yield
            if self.table.referee_speaks:
                quiet_since = self.table.now

    def seen(self, events: tuple[str, ...], mark: int) -> Told | None:
        """The first such event from a place in the log on."""
        return next((told for told in self.log[mark:] if told["event"] in events), None)

    def expect(self, events: tuple[str, ...], mark: int, seconds: float) -> Waiting:
        deadline = self.table.now + seconds
        while not self.seen(events, mark) and self.table.now < deadline:
            yield
        return self.seen(events, mark)
