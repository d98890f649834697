"""From an attempt, through any question about it, to the ruling."""

import math
from dataclasses import replace

from referee.errors import RefereeError
from referee.events.common import Notice
from referee.events.word import Match
from referee.games.word import moves
from referee.games.word.attempts import require_in, require_seated
from referee.games.word.moves import Foul, Move, Vote
from referee.games.word.turns import situation
from referee.host.any_game import play_on
from referee.host.inputs import Reply, Verdict
from referee.host.questions import Topic
from referee.host.word.amending import amending
from referee.host.word.attempt import Attempt, attempt_until, is_under_way, last_attempt
from referee.host.word.findings import examine
from referee.host.word.notes import WordHost, validator_of
from referee.host.word.questions import WE, next_question, take_reply
from referee.polish.validator import Code


class AboutAttempt(Topic, frozen=True):
    attempt: Attempt

    def ask(self, host: WordHost) -> WordHost:
        attempt = self.attempt
        recent = (last_attempt(host.record), last_attempt(host.record, ruled=True))
        placed = (attempt.start, attempt.stop) in [(one.start, one.stop) for one in recent if one]
        whole = attempt.words or attempt.match is not Match.SAME
        if not (placed and whole and (attempt.answered or attempt.used_clue)):
            raise RefereeError("Nie ma takiej próby.")
        return consider(host, attempt)

    def take(self, host: WordHost, reply: Reply) -> WordHost:
        attempt, under_way = self.attempt, is_under_way(self.attempt, host.record)
        if reply.verdict is Verdict.SILENCE and under_way:
            return strike_out(host, "Nikt nie odpowiada, więc ta próba się nie liczy.", attempt)
        if reply.verdict in (Verdict.SILENCE, Verdict.CANCEL) and not under_way:
            return play_on(host)
        if reply.verdict in (Verdict.NOBODY, Verdict.CANCEL):
            return strike_out(host, "Ta próba się nie liczy.", attempt)
        if reply == WE:
            host = host.telling(Notice("Nie poznaję po głosie, więc podajcie imię."))
        before = host.record.states[attempt.start]
        ruled = attempt_until(host.record, attempt.stop)
        if reply.verdict is Verdict.MISS and ruled.match not in (None, Match.SAME):
            attempt = ruled  # It was a miss after all, with the words that it had.
        findings = examine(attempt, before, validator_of(host))
        if asked := next_question(self.attempt, before, findings):
            attempt = take_reply(attempt, before, findings, asked.about, reply)
        return consider(host, attempt)


def pending(host: WordHost) -> Attempt | None:
    """The attempt that the referee is asking about."""
    topic = host.topic(AboutAttempt)
    return topic.attempt if topic else None


def consider(host: WordHost, attempt: Attempt) -> WordHost:
    """Rules on the attempt, or asks what stands in the way."""
    before = host.record.states[attempt.start]
    require_in(before, next(iter(attempt.players), None))
    for player in attempt.players:
        require_seated(before, player)
    findings = examine(attempt, before, validator_of(host))
    if prompt := next_question(attempt, before, findings):
        due = is_under_way(attempt, host.record)
        return replace(host, questions=()).asking(AboutAttempt(attempt), replace(prompt, due=due))
    return amending(host, attempt, _moves_of(host, attempt, findings.fouls)).noting(ruled_at=host.now)


def strike_out(host: WordHost, reason: str, attempt: Attempt | None = None) -> WordHost:
    """With no penalty. Without an attempt there is nothing to take back, and the time starts afresh."""
    host, replay = host.noting(ruled_at=-math.inf, readings=(), said_by=()), moves.Replay(reason)
    if attempt and not is_under_way(attempt, host.record):
        return amending(host, attempt, [replay])
    host = host.rewriting(host.record.last_settled(len(host.record.moves)), [replay])
    return host.telling(*situation(host.state, with_theme=False))


def _moves_of(host: WordHost, attempt: Attempt, fouls: tuple[Foul, ...]) -> list[Move]:
    before = host.record.states[attempt.start]
    giver, guesser = (*attempt.players, None, None)[:2]
    made: list[Move] = [moves.GiveClue(attempt.clue, giver)]
    if attempt.used_clue and not attempt.answered:
        return [*made, moves.CallUsedClue(attempt.used_clue.reason)]
    if not before.in_teams:
        made.append(moves.Volunteer(guesser))
    accepted = attempt.vote is Vote.ACCEPTED and attempt.match is Match.SAME
    new_word = accepted and (attempt.new_word or _is_unknown(host, attempt.words[0].text))
    return [
        *made,
        moves.Answer(attempt.match or Match.DIFFERENT, attempt.words, fouls, attempt.vote, new_word),
    ]


def _is_unknown(host: WordHost, word: str) -> bool:
    verdict = validator_of(host).check_word(word, word[:1])
    return any(found.code is Code.NOT_IN_DICTIONARY for found in (*verdict.fouls, *verdict.doubts))
