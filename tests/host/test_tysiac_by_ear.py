"""Tysiąc by ear: what is listened for, what is done with it, and real recognition in a simulated room."""

from pathlib import Path

import pytest

from referee.demo.simulation import Simulation
from referee.games.record import Record
from referee.games.tysiac.moves import Setup
from referee.games.tysiac.rules import TYSIAC
from referee.host.tysiac.commands import calls_in
from referee.listening.tysiac import TysiacListener
from referee.listening.tysiac_phrases import spoken_calls
from referee.provision.whisper import open_whisper
from referee.sound.simulated import SimulatedRoom
from scripts.measuring.spoken_numbers import COUNTING, PLAYING, as_recorded
from scripts.measuring.trials import Trials
from scripts.training.recordings import read_clip, read_table
from tests.scripted_ears import ScriptedEars
from tests.tysiac_players import FINAL_SCORES, WHOLE_GAME, TysiacActors
from tests.tysiac_table import EXAMPLE, TysiacTable

CLIPS = Path(__file__).resolve().parents[3] / "shared" / "speech" / "clips" / "clips.tsv"


class ScriptedEar(TysiacTable):
    """Stands in for the recogniser, to put exact likelihoods before the listener."""

    def __init__(self, typed=0, **house_rules):
        super().__init__(**house_rules)
        self.ears = ScriptedEars(self, TysiacListener)
        for line in EXAMPLE[:typed]:
            self.play(line)

    def hear(self, *utterances, pause=1):
        """Returns the reply to the last."""
        for said in utterances:
            events = self.ears.hear(said, pause)
            assert {*([said] if isinstance(said, str) else said)} <= {*self.ears.phrases}
        return " ".join(event["text"] for event in events if event["event"] != "understood")


@pytest.fixture(scope="module")
def whisper():
    return open_whisper()


def recordings(kind, every):
    if not CLIPS.exists():
        pytest.skip("needs the real recordings in ../shared/speech")
    chosen = [row for row in read_table(CLIPS) if row["kind"] == kind][::every]
    return [(row["text"], as_recorded(read_clip(row))) for row in chosen]


@pytest.mark.parametrize("classic", [False, True])
def test_every_phrase_listened_for_is_understood(classic):
    host = TysiacTable(classic=classic).host
    assert [
        phrase for phrase in spoken_calls(host.state.players, classic) if not calls_in(host, phrase)
    ] == []


def test_each_bid_is_echoed_with_whose_turn_it_is():
    assert ScriptedEar(1).hear("sto dziesięć") == "Celina daje 110. Teraz Ala."


def test_an_illegal_bid_is_refused_and_not_bent_into_the_legal_one():
    table = ScriptedEar(1)
    assert "Nie można dać 150" in table.hear({"sto pięćdziesiąt": 0.95, "sto dziesięć": 0.05})
    assert table.deal.bid == 100


def test_an_unsure_number_is_asked_about():
    table = ScriptedEar(3)
    unsure = {"sto dwadzieścia": 0.6, "sto dwanaście": 0.3}
    assert table.hear(unsure) == "Czy sto dwadzieścia?"
    table.hear("nie")
    assert table.deal.bid == 110
    assert table.hear(unsure, "tak") == "Bartek daje 120. Teraz Celina."


def test_ways_of_saying_one_number_add_up():
    assert "Bartek daje 100" in ScriptedEar().hear({"sto": 0.4, "stówa": 0.3, "daję sto": 0.29})


def test_a_meld_after_a_pause_completes_the_bid():
    assert "Celina daje 130" in ScriptedEar(4).hear("sto trzydzieści", "zielony")


def test_a_meld_that_no_bid_needs_could_be_anyones():
    assert ScriptedEar(2).hear("mam zielony meldunek") == "Kto ma zielony meldunek?"
    assert "Celina pokazuje" in ScriptedEar(4).hear("mam zielony meldunek")


def test_asks_who_has_counted_first_and_then_calls_the_others():
    table = ScriptedEar(7)
    assert table.hear("mam dwadzieścia cztery") == "Kto ma 24?"
    assert table.hear("Bartek") == "Bartek ma 24. Ala, ile masz?"
    assert table.hear("dwadzieścia jeden") == "Ala ma 21. Celina, zostaje 75. Tyle masz?"
    table.hear({"siedem": 0.5}, "nie", "tak")
    assert table.totals == [21, 24, 135]


def test_a_number_with_a_breath_in_it_is_one_number():
    table = ScriptedEar(8)
    assert table.hear("dwadzieścia", pause=0) == ""
    assert "Bartek ma 24" in table.hear("dwadzieścia cztery")


def test_an_unsure_ending_is_asked_about_and_not_dropped():
    table = ScriptedEar(8)
    table.hear("dwadzieścia", pause=0)
    assert table.hear({"dwadzieścia cztery": 0.6}) == "Czy dwadzieścia cztery?"


def test_the_tail_of_an_unsure_number_is_not_a_number_of_its_own():
    table = ScriptedEar(8)
    assert table.hear({"dwadzieścia dwa": 0.5}, pause=0) == "Czy dwadzieścia dwa?"
    assert "Bartek ma 24" in table.hear("dwadzieścia cztery")
    assert table.ears.length == 2


@pytest.mark.parametrize("talk", ["dwadzieścia jeden", "sto", "mam czerwone", "zielona dziesiątka", "pas"])
def test_the_games_own_words_are_talk_during_play(talk):
    table = ScriptedEar(7)
    assert table.hear(talk) == ""


def test_a_bomb_is_confirmed_first():
    table = ScriptedEar(classic=True)
    assert table.hear("sto", "pas", "pas", "bomba") == "Czy bomba?"
    table.hear("tak")
    assert table.totals == [60, 0, 60]


def test_a_dispute_and_a_correction_by_ear():
    table = ScriptedEar(10)
    verdict = table.hear("Sędzio, kto bierze", "zielone zero", "czerwona dziesiątka", "dwójka zielona")
    assert "trzecia karta" in verdict
    table.hear("Sędzio, popraw rozdanie pierwsze", {"Ala ma trzydzieści jeden": 0.6}, "tak")
    table.hear("Bartek czternaście", "gotowe")
    assert table.totals == [31, 14, 135]


def test_a_whole_game_in_a_room_where_the_referee_hears_itself(whisper, synthesiser):
    game = Record.start(TYSIAC, Setup(("Celina", "Bartek")))
    table = Simulation(game, SimulatedRoom(echo=0.6), whisper, synthesiser)
    players = TysiacActors(table, synthesiser, patience=2)
    table.run(players.play(WHOLE_GAME), players.watch)
    ending = players.log[-1]
    assert (ending["event"], ending["scores"], ending["winners"]) == (
        "game_over",
        FINAL_SCORES,
        (("Celina",),),
    )
    # Four games needed 1 to 4.
    assert players.repeats <= 10, players.spoken


def test_real_voices_saying_numbers(whisper, synthesiser):
    trials = Trials(whisper, synthesiser)
    verdicts = [trials.verdict(COUNTING, *clip)[0] for clip in recordings("number", every=14)]
    assert sum(verdict.endswith("right") for verdict in verdicts) >= len(verdicts) - 1
    assert "sure, wrong" not in verdicts


def test_real_talk_changes_nothing(whisper, synthesiser):
    trials = Trials(whisper, synthesiser)
    verdicts = [trials.verdict(PLAYING, "", samples)[0] for _, samples in recordings("sentence", every=40)]
    assert "changed the game" not in verdicts
