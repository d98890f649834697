"""An attempt as far as the referee knows it, and its place among the game's moves."""

from dataclasses import dataclass, replace

from referee.events.word import Match
from referee.games.word import moves
from referee.games.word.moves import CLUE_USED, Foul, Said, Vote
from referee.games.word.state import State
from referee.host.word.notes import WordRecord


@dataclass(frozen=True)
class Attempt:
    """It is saved while a question about it is open, so its fields are part of the journal's format."""

    start: int
    stop: int
    """Its moves are `moves[start:stop]` of the record."""
    clue: Said
    players: tuple[str, ...] = ()
    """The clue giver and, without teams, the guesser, as far as they are known."""
    answered: bool = False
    match: Match | None = None
    """None after an answer means that the referee is unsure."""
    words: tuple[Said, ...] = ()
    used_clue: Foul | None = None
    """Set once it is settled that the clue was used before."""
    clue_cleared: bool = False
    """The table has denied what the referee suspected of the clue."""
    objected: bool = False
    vote: Vote | None = None
    new_word: bool = False
    """A vote on this attempt has taught the referee its word."""

    def with_players(self, before: State, named: tuple[str, ...]) -> "Attempt":
        if before.in_teams:
            return replace(self, players=named[:1])
        if len(named) == 1 and len(self.players) == 1 and named != self.players:
            named = (*self.players, *named)
        return replace(self, players=named[:2])

    def with_word(self, word: str) -> "Attempt":
        """Everyone said `word`."""
        unexamined = replace(self, clue_cleared=False, objected=False, vote=None, new_word=False)
        return replace(unexamined, answered=True, match=Match.SAME, words=(Said(word),))

    def as_miss(self) -> "Attempt":
        words = tuple(replace(word, sure=False) for word in self.words)
        return replace(self, match=Match.DIFFERENT, words=words, objected=False, vote=None)

    def with_used_clue(self) -> "Attempt":
        named = f"Podpowiedź „{self.clue.text}”" if self.clue.sure else "Ta podpowiedź"
        foul = Foul(CLUE_USED, f"{named} już padła w tej grze.")
        return replace(self, used_clue=foul, objected=False, vote=None)


def last_attempt(record: WordRecord, ruled: bool = False) -> Attempt | None:
    """The attempt under way, or else the last one. `ruled` passes over that and any clue that lapsed."""

    def ends_one(at: int) -> bool:
        lapsed = isinstance(record.moves[at], moves.TimeUp) and not record.states[at].settled
        return isinstance(record.moves[at], moves.Answer | moves.CallUsedClue) or (lapsed and not ruled)

    stop = len(record.moves)
    if ruled or record.state.settled:
        while stop and not ends_one(stop - 1):
            stop -= 1
    return attempt_until(record, stop) if stop else None


def attempt_until(record: WordRecord, stop: int) -> Attempt:
    last = record.moves[stop - 1]
    state = record.states[stop - 1 if record.states[stop].settled else stop]
    assert state.clue is not None
    players = state.answering[: 1 if state.in_teams else 2]
    attempt = Attempt(record.last_settled(stop - 1), stop, state.clue, players)
    if isinstance(last, moves.CallUsedClue):
        return replace(attempt, used_clue=Foul(CLUE_USED, last.reason))
    if not isinstance(last, moves.Answer):
        return attempt
    used = next((foul for foul in last.fouls if foul.code == CLUE_USED), None)
    attempt = replace(attempt, answered=True, match=last.match, words=last.words, used_clue=used)
    return replace(attempt, clue_cleared=True, vote=last.vote, new_word=last.new_word)


def is_under_way(attempt: Attempt, record: WordRecord) -> bool:
    return not record.states[attempt.stop].settled
