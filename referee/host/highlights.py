"""What is worth remembering of a finished game. It is read from the record, so it follows corrections."""

import itertools
from collections.abc import Iterator, Sequence

from referee.events.common import Highlight, Standing
from referee.events.tysiac import Outcome
from referee.events.word import Result, Ruling
from referee.games.game import leaders
from referee.games.record import Record
from referee.games.tysiac import moves as tysiac_moves
from referee.games.tysiac import state as tysiac
from referee.games.word.moves import Answer
from referee.games.word.rules import play
from referee.games.word.state import State
from referee.host.word.notes import WordRecord
from referee.polish.inflection import counted
from referee.polish.text import listed

_SHORTEST_RUN, _CALLED_RUNS = 2, (3, 5, 8)
_CHASE = 2
"""The points that a side must have made up, for that to be called during the game."""
# The least that a winner must have trailed by for a comeback: more than one turn, or one deal, makes up.
_WORD_DEFICIT, _TYSIAC_DEFICIT = 3, 200


def feat(record: WordRecord) -> str:
    """What makes the letter that was just won worth a call, if anything does."""
    state, won = record.state, _won(record)
    *_, (side, run) = ((side, len(list(run))) for side, run in itertools.groupby(_takers(state, won)))
    if not side or state.over:
        return ""

    def lead(standings: tuple[Standing, ...]) -> int:
        own = max((one.points for one in standings if side[0] in one.players), default=0)
        return own - max(one.points for one in standings if side[0] not in one.players)

    leads = [lead(then.standings) for then in record.states]
    trailing = list(itertools.takewhile(lambda ahead: ahead <= 0, reversed(leads[:-1])))
    if trailing and min(trailing) <= -_CHASE and leads[-1] >= 0:
        return "Co za pościg!" if leads[-1] else "Straty odrobione!"
    return f"To już {counted(run, 'litera')} z rzędu!" if run in _CALLED_RUNS else ""


def _won(record: WordRecord) -> dict[int, Ruling]:
    """By turn."""
    return {
        before.turns_played: ruling
        for before, move in zip(record.states, record.moves, strict=False)
        if isinstance(move, Answer)
        for ruling in play(before, move)[1]
        if isinstance(ruling, Ruling) and ruling.result is Result.WON
    }


def _takers(state: State, won: dict[int, Ruling]) -> Iterator[tuple[str, ...]]:
    """For each turn played: a team, a clue giver, or nobody."""
    for turn in range(state.turns_played):
        players = won[turn].players if turn in won else ()
        yield tuple(sorted(players, key=state.known.index)) if state.in_teams else players[:1]


def of_word_game(record: WordRecord) -> list[Highlight]:
    state, won = record.state, _won(record)
    if not won:
        return []
    takers = itertools.groupby(_takers(state, won))
    length, side = max(((len(list(run)), side) for side, run in takers if side), key=lambda run: run[0])
    longest = max(won.values(), key=lambda ruling: len(ruling.words[0]))
    run = Highlight("Najdłuższa seria", f"{listed(side)}, {counted(length, 'litera')} z rzędu")
    return [
        *_comeback([then.standings for then in record.states], _WORD_DEFICIT),
        *([run] if length >= _SHORTEST_RUN else []),
        Highlight("Najdłuższe hasło", f"„{longest.words[0]}”, {listed(longest.players)}"),
        Highlight("Zdobyte litery", f"{len(won)} z {state.turns_played}"),
    ]


def of_tysiac(record: Record[tysiac.State, tysiac_moves.Move]) -> list[Highlight]:
    sheet, players = record.state.sheet, record.state.players
    if not sheet:
        return []
    course = [tuple(Standing((name,), total) for name, total in row.totals.items()) for row in sheet]
    found = _comeback(course, _TYSIAC_DEFICIT)
    for outcome, title in ((Outcome.MADE, "Najwyższa ugrana stawka"), (Outcome.FAILED, "Największa wpadka")):
        if deals := [row.deal for row in sheet if row.outcome is outcome]:
            deal = max(deals, key=lambda deal: deal.bid)
            found.append(Highlight(title, f"{deal.bidder}, {deal.bid}"))
    melds = {player: sum(row.deal.meld_points(player) for row in sheet) for player in players}
    if most := max(melds.values()):
        best = [player for player in players if melds[player] == most]
        found.append(Highlight("Najwięcej z meldunków", f"{listed(best)}, {counted(most, 'punkt')}"))
    return found


def _comeback(course: Sequence[tuple[Standing, ...]], least: int) -> list[Highlight]:
    winner, *others = leaders(course[-1])
    behind = max(
        max(side.points for side in then) - own.points
        for then in course
        for own in then
        if winner[0] in own.players
    )
    detail = f"{listed(winner)}, mimo {counted(behind, 'punkt', 'gen')} straty"
    return [Highlight("Wygrana po pościgu", detail)] if behind >= least and not others else []
