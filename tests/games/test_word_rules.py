import pytest

from referee.events.common import scores_of
from referee.events.word import Discard, Match, Result
from referee.games.game import IllegalMoveError
from referee.games.word import moves as m
from referee.games.word.rules import WORD_GAME
from referee.games.word.state import Phase
from tests.table import Playing
from tests.word_table import NAMES, setup

WIN = m.Answer(Match.SAME, (m.Said("Tamiza"),))
MISS = m.Answer(Match.DIFFERENT, (m.Said("tankowiec"), m.Said("Titanic")))


def game(players, **house_rules):
    return Playing(WORD_GAME, setup(players, **house_rules))


def attempt(record, giver, answer, guesser=None):
    record.play(m.GiveClue(m.Said("ciężki"), giver))
    if guesser:
        record.play(m.Volunteer(guesser))
    return record.play(answer)


def scores(record):
    return scores_of(record.state.standings)


def used(record):
    return [said.text for said in record.state.used]


@pytest.mark.parametrize(("players", "size"), [(4, 2), (5, 1), (6, 2), (7, 1), (8, 2), (9, 3)])
def test_neighbours_form_the_sides(players, size):
    sides = game(players).state.sides
    assert {len(side) for side in sides} == {size}
    assert sum(sides, ()) == NAMES[:players]


@pytest.mark.parametrize("players", [0, 3, 10])
def test_a_table_is_four_to_nine(players):
    with pytest.raises(IllegalMoveError, match="od 4 do 9"):
        game(players)


def test_a_pair_wins_one_point_and_the_turn_ends():
    record = game(4)
    attempt(record, "Bartek", WIN)
    assert scores(record) == {"Ala+Bartek": 1, "Celina+Darek": 0}
    assert record.state.turns_played == 1


def test_a_trio_wins_one_point():
    record = game(9)
    attempt(record, "Ewa", WIN)
    assert list(scores(record).values()) == [0, 1, 0]


def test_alone_the_giver_wins_two_points_and_the_guesser_one():
    record = game(5)
    attempt(record, "Celina", WIN, "Ala")
    assert scores(record) == {"Ala": 1, "Bartek": 0, "Celina": 2, "Darek": 0, "Ewa": 0}


@pytest.mark.parametrize(
    "answer",
    [
        MISS,
        m.Answer(Match.SOLO, (m.Said("tankowiec"),)),
        m.Answer(Match.LATE, (m.Said("tankowiec"),)),
        m.Answer(Match.SAME, (m.Said("tankowiec"),), (m.Foul("wrong_letter", "Zła litera."),)),
        m.Answer(Match.SAME, (m.Said("tankowiec"),), vote=m.Vote.REJECTED),
    ],
)
def test_a_failure_puts_the_team_out_and_uses_its_words(answer):
    record = game(4)
    assert attempt(record, "Ala", answer)[0].result is Result.FAILED
    assert used(record)[:2] == ["ciężki", "tankowiec"]
    assert record.state.time_limit == 10
    with pytest.raises(IllegalMoveError, match="Bartek nie może"):
        record.play(m.GiveClue(m.Said("woda"), "Bartek"))


def test_the_letter_is_discarded_when_nobody_is_left():
    record = game(4)
    attempt(record, "Ala", MISS)
    assert attempt(record, None, MISS)[1].cause is Discard.NOBODY_LEFT
    assert (record.state.turns_played, record.state.out, record.state.time_limit) == (1, set(), 30)


def test_players_who_are_out_may_still_guess():
    record = game(5)
    attempt(record, "Ala", MISS, "Bartek")
    assert record.state.out == {"Ala", "Bartek"}
    attempt(record, "Ewa", WIN, "Ala")
    assert scores(record)["Ala"] == 1


def test_nobody_guesses_their_own_clue():
    with pytest.raises(IllegalMoveError, match="własnej"):
        attempt(game(5), "Ala", WIN, "Ala")


def test_without_teams_the_answer_waits_for_a_volunteer():
    with pytest.raises(IllegalMoveError, match="klepnie"):
        attempt(game(7), "Ala", WIN)


@pytest.mark.parametrize(("players", "out"), [(4, {"Ala", "Bartek"}), (5, {"Ala"})])
def test_a_used_clue_puts_its_giver_out(players, out):
    record = game(players)
    attempt(record, "Ala", m.CallUsedClue("Już było."), "Ewa" if players == 5 else None)
    assert record.state.out == out


def test_a_clue_that_nobody_takes_up_is_used_but_its_giver_stays_in():
    record = game(5)
    record.play(m.GiveClue(m.Said("ciężki"), "Ala"))
    assert record.state.time_limit == 10
    record.play(m.TimeUp())
    assert (used(record), record.state.out, record.state.time_limit) == (["ciężki"], set(), 10)


def test_a_tied_vote_voids_the_attempt():
    record = game(4)
    attempt(record, "Ala", m.Answer(Match.SAME, (m.Said("tort"),), vote=m.Vote.TIED))
    assert (used(record), record.state.out, record.state.turns_played) == (["ciężki", "tort"], set(), 0)
    assert not any(scores(record).values())


def test_a_slap_alone_is_booed_and_not_recorded():
    record = game(4)
    assert [event.as_record()["event"] for event in record.play(m.SlapAlone("Ala"))] == ["booed"]
    assert record.moves == ()


def test_thinking_time_can_be_turned_off_but_the_second_chance_cannot():
    record = game(4, thinking_time=None)
    assert record.state.time_limit is None
    attempt(record, "Ala", MISS)
    assert record.state.time_limit == 10


def test_sides_change_between_turns_and_points_stay_with_the_players():
    record = game(6)
    attempt(record, "Ala", WIN)
    attempt(record, "Celina", MISS)
    record.play(m.SeatPlayers(("Bartek", "Celina", "Darek", "Ewa")))
    assert len(record.state.players) == 6
    record.play(m.TimeUp())
    assert scores(record) == {"Bartek": 1, "Celina": 0, "Darek": 0, "Ewa": 0}
    record.play(m.SeatPlayers(NAMES[:4]))
    assert scores(record) == {"Ala+Bartek": 1, "Celina+Darek": 0}


def test_a_tied_game_is_a_shared_win():
    record = game(6)
    attempt(record, "Ala", WIN)
    attempt(record, "Ewa", WIN)
    while not record.state.over:
        events = record.play(m.TimeUp())
    assert events[-1].winners == (("Ala", "Bartek"), ("Ewa", "Franek"))
    assert record.state.phase is Phase.OVER


def tied_game():
    record = game(6)
    attempt(record, "Ala", WIN)
    attempt(record, "Ewa", WIN)
    record.play(m.EndGame())
    return record


def test_only_the_tied_play_a_deciding_letter_and_a_lost_one_can_be_followed_by_another():
    record = tied_game()
    started, turn = record.play(m.DecidingLetter("w"))
    assert (started.sides, turn.turn, turn.turns, turn.letter) == ((NAMES[:2], NAMES[4:6]), 3, 3, "w")
    with pytest.raises(IllegalMoveError, match="Celina"):
        attempt(record, "Celina", WIN)
    assert len(record.play(m.TimeUp())[-1].winners) == 2
    record.play(m.DecidingLetter("z"))
    over = attempt(record, "Ewa", WIN)[-1]
    assert (over.winners, over.turns) == ((("Ewa", "Franek"),), 4)
    with pytest.raises(IllegalMoveError, match="Nie ma remisu"):
        record.play(m.DecidingLetter("b"))


def test_a_newcomer_in_a_leavers_seat_leaves_the_other_teams_their_scores():
    record = game(6)
    attempt(record, "Ala", WIN)
    attempt(record, "Celina", WIN)
    record.play(m.SeatPlayers(("Gosia", *NAMES[1:6])))
    assert scores(record) == {"Gosia": 0, "Bartek": 1, "Celina+Darek": 1, "Ewa+Franek": 0}
