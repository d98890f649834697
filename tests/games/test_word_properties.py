import random

from hypothesis import given, settings
from hypothesis import strategies as st

from referee.events.word import LetterDiscarded, Match, Result, Ruling, TurnStarted
from referee.games.game import IllegalMoveError
from referee.games.word import moves as m
from referee.games.word.rules import WORD_GAME
from referee.storage import journal
from referee.voice.narration import narrate
from tests.table import Playing
from tests.word_table import NAMES, setup

SETUPS = {players: setup(players) for players in range(4, 10)}


def games(test):
    return settings(max_examples=25)(given(st.integers(4, 9), st.integers(0, 2**32))(test))


def any_move(rng, state):
    """Legal or not."""
    player = rng.choice(state.players)
    said = m.Said(rng.choice(["kot", "łódź", "tort"]), rng.random() < 0.8)
    fouls = rng.choice([(), (), (m.Foul("clue_used", "Było."),), (m.Foul("wrong_letter", "Litera."),)])
    match = rng.choice([Match.SAME, rng.choice(list(Match))])
    answer = m.Answer(match, (m.Said("tama"),), fouls, rng.choice([None, None, *m.Vote]))
    rare = [m.TimeUp(), m.SkipLetter(), m.Replay("Szum."), m.CallUsedClue("Było."), m.SlapAlone(player)]
    rare += [m.SeatPlayers(tuple(rng.sample(NAMES, rng.randint(3, 10))))]
    return rng.choice([m.GiveClue(said, player), m.Volunteer(player), answer] * 2 + [rng.choice(rare)])


def random_game(record, seed):
    """Yields each accepted move's events, with the state before it."""
    rng = random.Random(seed)
    for _ in range(5000):
        before = record.state
        if before.over:
            return
        try:
            yield before, record.play(any_move(rng, before))
        except IllegalMoveError:
            assert record.state is before
    raise AssertionError("the game never ended")


@games
def test_every_game_has_18_turns_and_can_be_told(players, seed):
    events = [
        event for _, caused in random_game(Playing(WORD_GAME, SETUPS[players]), seed) for event in caused
    ]
    won = [event for event in events if isinstance(event, Ruling) and event.result is Result.WON]
    assert len(won) + sum(isinstance(event, LetterDiscarded) for event in events) == 18
    assert [event.turn for event in events if isinstance(event, TurnStarted)] == list(range(2, 19))
    assert events[-1].as_record()["event"] == "game_over"
    assert events[-1].turns == 18
    assert all(narrate(event) for event in events)


@games
def test_points_come_only_from_won_turns(players, seed):
    record = Playing(WORD_GAME, SETUPS[players])
    for before, events in random_game(record, seed):
        gains = [points - before.points.get(player, 0) for player, points in record.state.points.items()]
        won = any(isinstance(event, Ruling) and event.result is Result.WON for event in events)
        prize = {4: [1, 1], 6: [1, 1], 8: [1, 1], 9: [1, 1, 1], 5: [1, 2], 7: [1, 2]}[len(before.players)]
        assert sorted(filter(None, gains)) == (prize if won else [])


@games
def test_undo_restores_every_earlier_state(players, seed):
    record = Playing(WORD_GAME, SETUPS[players])
    rests = [before for before, _ in random_game(record, seed) if before.settled and before != record.state]
    for expected in reversed(rests):
        record.undo()
        assert record.state == expected
    assert record.moves == ()


@games
def test_replaying_the_journal_equals_playing(players, seed):
    rng = random.Random(seed)
    with journal.carry_on(journal.create(WORD_GAME, SETUPS[players])) as kept:
        record = Playing(WORD_GAME, SETUPS[players], kept)
        for _ in zip(range(25), random_game(record, seed), strict=False):
            if record.moves and rng.random() < 0.2:
                record.undo(rng.randint(1, 2))
    saved = journal.read_game(max(journal.games_folder().glob("*.jsonl")), {"word": WORD_GAME})
    assert saved.record == record.record
