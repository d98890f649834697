"""Has each player repeat a few words, so that the listener can learn their voices."""

from referee.errors import RefereeError
from referee.events.common import About, Notice
from referee.host.grammar import Grammar
from referee.host.inputs import CANCEL, YES, Intent, Reply, Verdict
from referee.host.questions import Prompt, Topic
from referee.host.word.notes import WordHost

WORDS = ("lokomotywa", "czekolada", "samochód", "telewizor", "biblioteka")

_REPLIES: Grammar[Intent] = Grammar({lambda: CANCEL: ("gramy dalej",)})


class Lesson(Topic, frozen=True):
    left: tuple[tuple[str, str], ...]
    """Each player with a word. The listener replies "yes" once it has learnt from the first."""

    def ask(self, host: WordHost) -> WordHost:
        player, word = self.left[0]
        message = (
            f"Teraz {player}. Powtarzaj za mną: {word}." if word == WORDS[0] else f"{word.capitalize()}."
        )
        return host.asking(self, Prompt(About.LESSON, message, {}, _REPLIES, word, 1, gives_up=True))

    def take(self, host: WordHost, reply: Reply) -> WordHost:
        if reply != YES:
            why = "Nie słyszę tego słowa, więc przerywam" if reply.verdict is Verdict.SILENCE else "Przerywam"
            return host.telling(Notice(f"{why} naukę głosów."), *host.situation)
        if self.left[1:]:
            return Lesson(self.left[1:]).ask(host)
        thanks = Notice("Dziękuję. Teraz rzadziej będę pytał, kto próbował.")
        return host.telling(thanks, *host.situation)


def start_lesson(host: WordHost) -> WordHost:
    if not host.aloud:
        raise RefereeError("W grze z klawiatury nie słucham głosów.")
    if not host.notes.tells_voices:
        raise RefereeError("Ten model mowy nie rozróżnia głosów. Uruchomcie mnie bez --engine i --model.")
    if host.question or not host.state.settled:
        raise RefereeError("Najpierw dokończcie tę próbę.")
    return Lesson(tuple((player, word) for player in host.state.players for word in WORDS)).ask(host)
