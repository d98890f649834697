"""A vote by phones, in which each player counts once. The table may still call its result itself."""

from referee.errors import RefereeError
from referee.events.common import About
from referee.events.word import VotesCounted
from referee.games.word.attempts import require_seated
from referee.host.inputs import Reply, Verdict
from referee.host.word.intents import Ballot
from referee.host.word.notes import WordHost


def votes(host: WordHost) -> dict[str, Verdict]:
    """On the open question. A player's later vote takes the place of the earlier."""
    number = host.question.number if host.question else None
    return {player: verdict for asked, player, verdict in host.notes.ballots if asked == number}


def cast(host: WordHost, ballot: Ballot) -> WordHost:
    if host.question is None or host.question.prompt.about is not About.VOTE:
        raise RefereeError("Teraz nie głosujemy.")
    require_seated(host.state, ballot.player)
    so_far, seats = votes(host) | {ballot.player: ballot.verdict}, len(host.state.players)
    ayes, noes = (list(so_far.values()).count(verdict) for verdict in (Verdict.YES, Verdict.NO))
    host = host.noting(ballots=tuple((host.question.number, *vote) for vote in so_far.items()))
    host = host.telling(VotesCounted(ayes, noes, seats))
    if 2 * max(ayes, noes) <= seats and len(so_far) < seats:
        return host
    return host.obeying(Reply(Verdict.TIE if ayes == noes else Verdict.YES if ayes > noes else Verdict.NO))
