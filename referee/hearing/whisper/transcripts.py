"""What a phrase is compared with: Whisper's own transcripts, and whether the speech began with a call."""

import math
from dataclasses import dataclass

from referee.hearing.whisper.decoder import Branch, Tree
from referee.hearing.whisper.phrasebook import PhraseBook, slips, sounds_of
from referee.hearing.whisper.search import Search
from referee.polish.numerals import in_words

# All of these were set by trial on synthesised commands, and on talk that begins like one.
_MOST_TOKENS = 32
_SLOWEST = 7.0
"""Letters a second. A transcript with fewer has probably stopped at a pause."""
_SHORT_SPEECH = 3.0
"""Seconds. A reply or a call in anyone's own words is no longer."""
_FAINT_CALL = -13.0
"""The log probability above which the call may have been said, whatever was written."""
_NATS_A_SLIP = -3.5
"""Turns the cost of dictating the call into wrong sounds."""
# The call's log odds against what was written in its place. "Serio, to już było" is no command.
_POSSIBLE_CALL, _CLEAR_CALL = -10.0, -5.0


@dataclass(frozen=True)
class Transcript:
    text: str
    branch: Branch
    handicap: float = 0.0
    """The slips that its beginning counts for, if that was dictated."""

    @property
    def sounds(self) -> str:
        return sounds_of(self.text)


@dataclass(frozen=True)
class Transcripts:
    free: Transcript
    called: Transcript | None
    """Made to begin with the call. Whisper seldom writes "Sędzio", and a wrong start misleads it."""
    call_odds: float

    @property
    def each(self) -> list[Transcript]:
        return [self.free, self.called] if self.called else [self.free]

    def slips(self, sounds: str) -> float:
        return min(slips(each.sounds, sounds) + each.handicap for each in self.each)

    @property
    def call_is_possible(self) -> bool:
        return self.call_odds > _POSSIBLE_CALL

    @property
    def call_is_clear(self) -> bool:
        return self.call_odds > _CLEAR_CALL


def transcribe(search: Search, tree: Tree, book: PhraseBook, voiced: float) -> Transcripts | None:
    """None for speech that can be no phrase of the book."""
    call = tree.decoder.tokens.opening(book.call)
    tree.grow([call[:-1]])
    likelihood = tree.score(call) if call else -math.inf
    patient = likelihood > _FAINT_CALL
    whole = patient or (book.wants_transcript and voiced <= _SHORT_SPEECH)
    text, branch = search.transcribe(
        tree, _MOST_TOKENS, lambda text: not whole and book.rules_out(text), book.has_numbers
    )
    if not text:
        return None
    odds = likelihood - tree.score(_beginning(tree, branch, len(book.call)))
    heard, least = Transcripts(Transcript(text, branch), None, odds), _SLOWEST * voiced
    if not (patient and heard.call_is_possible) or (branch[: len(call)] == call and len(text) >= least):
        return heard
    called = search.transcribe(tree, _MOST_TOKENS, hundreds=book.has_numbers, start=call, least_letters=least)
    return Transcripts(heard.free, Transcript(*called, likelihood / _NATS_A_SLIP), odds)


def as_written(tree: Tree, transcript: Transcript) -> str:
    """With its capitals and punctuation, and a question mark if that is likeliest to follow."""
    tokens, branch = tree.decoder.tokens, transcript.branch
    written = b"".join(
        f" {in_words(tokens.numbers[token])}".encode() if token in tokens.numbers else tokens.spelling(token)
        for token in branch
    )
    asks, states = (tree.next_score(branch, tokens.encode(mark)[0]) for mark in "?.")
    return written.decode(errors="ignore").strip() + ("?" if asks > states else "")


def _beginning(tree: Tree, branch: Branch, letters: int) -> Branch:
    """The first tokens, which spell about that many letters."""
    written = b""
    for length, token in enumerate(branch, 1):
        written += tree.decoder.tokens.spelling(token)
        if len(written.decode(errors="ignore")) >= letters:
            return branch[:length]
    return branch
