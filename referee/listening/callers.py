"""Whose call that was in Tysiąc, by the voices of the evening and of the calls that came in turn."""

from dataclasses import dataclass, replace

from referee.games.tysiac.moves import Bid, Meld, Move, Pass, Report, ShowMelds
from referee.hearing.engine import Hearing
from referee.hearing.utterance import Utterance
from referee.hearing.voicebook import Basis, Prints, VoiceBook
from referee.hearing.voiceprints import Voiceprint
from referee.host.tysiac import meaning
from referee.host.tysiac.asides import Correction, Dispute, TysiacHost
from referee.host.tysiac.calls import Calls, Kind
from referee.host.tysiac.flow import WhoseCall

_OWN = (*meaning.MELDS, Kind.POINTS, Kind.REST)
"""What players say of themselves, in any order."""
_MOST_LESSONS = 32
"""The latest are kept, as a long game would slow each guess down."""


@dataclass(frozen=True, eq=False)
class _Lesson:
    at: int
    move: Move
    player: str
    voice: Voiceprint


def caller(book: VoiceBook, players: tuple[str, ...], voice: Voiceprint) -> str | None:
    """Which of them said that, if it is as sure as a clue giver must be."""
    sides = [(player,) for player in players]
    voices = book.voices(sides)
    if not voices.knows(sides):
        return None
    guess, _ = voices.guesses(sides, Prints(reply=voice), repliers=slice(1))
    return next(iter(voices.who(sides, [replace(guess, basis=Basis.GIVER)])), None)


class Callers:
    """A call teaches the voice of the player whose move it became, for as long as that move stands."""

    def __init__(self, hearing: Hearing, book: VoiceBook) -> None:
        self._identifier, self._book = hearing.speaker_identifier, book
        self._lessons: list[_Lesson] = []
        self._waiting: tuple[int, Voiceprint] | None = None
        """The last call's voice, and where its move will be."""
        self._guessed: tuple[Utterance, str | None] | None = None

    def named(self, host: TysiacHost, calls: Calls, utterance: Utterance) -> Calls:
        """With their speaker, where the referee would otherwise ask whose they are."""
        deal = host.state.deal
        unowned = all(call.kind in _OWN and not meaning.with_player(call, deal, True) for call in calls)
        if not unowned or host.topic(Correction) or host.topic(Dispute):
            return calls
        if self._guessed is None or self._guessed[0] is not utterance:
            voice = self._voiceprint(utterance)
            self._guessed = (
                utterance,
                None if voice is None else caller(self._book, host.state.players, voice),
            )
        player = self._guessed[1]
        return tuple(replace(call, player=player) for call in calls) if player in deal.seats else calls

    def note(self, host: TysiacHost, calls: Calls, utterance: Utterance) -> None:
        """A name may be said by anyone, and a guess must not confirm itself."""
        voice = None if any(call.player for call in calls) else self._voiceprint(utterance)
        self._waiting = None if voice is None else (len(host.record.moves), voice)

    def follow(self, host: TysiacHost) -> None:
        moves = host.record.moves
        lessons = [one for one in self._lessons if one.at < len(moves) and moves[one.at] is one.move]
        if self._waiting and not host.topic(WhoseCall):
            (at, voice), self._waiting = self._waiting, None
            if at < len(moves) and (player := _speaker(moves[at])):
                lessons = [*lessons, _Lesson(at, moves[at], player, voice)][-_MOST_LESSONS:]
        words = self._book.words
        for gone in set(self._lessons).difference(lessons):
            words[gone.player] = [voice for voice in words.get(gone.player, ()) if voice is not gone.voice]
        for new in set(lessons).difference(self._lessons):
            words[new.player] = [*words.get(new.player, ()), new.voice]
        self._lessons = lessons

    def _voiceprint(self, utterance: Utterance) -> Voiceprint | None:
        return self._identifier.voiceprint(utterance) if self._identifier else None


def _speaker(move: Move) -> str | None:
    if isinstance(move, Report):
        return next(iter(move.points)) if len(move.points) == 1 else None
    return move.player if isinstance(move, Bid | Pass | ShowMelds | Meld) else None
