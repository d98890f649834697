import re

from tests.command import referee, without_network


def test_after_setup_the_demo_plays_a_whole_game_by_ear(state_folder):
    assert referee("setup").returncode == 0
    done = referee("demo", "--json", "--silent", timeout=900, prefix=without_network())
    rulings = [event for event in done.events if event["event"] == "ruling"]
    assert (done.returncode, done.events[-1]["event"], done.events[-1]["turns"]) == (0, "game_over", 18)
    assert {ruling["match"] for ruling in rulings if ruling["result"] == "failed"} >= {"different", "same"}
    assert {foul for ruling in rulings for foul in ruling["fouls"]} >= {"wrong_letter", "clue_used"}
    # The script has 16 wins. The players correct the referee, so nearly all of them must stand.
    assert sum(done.events[-1]["scores"].values()) >= 14
    assert sum(event["event"] == "understood" for event in done.events) >= 10
    repeats, typed = map(int, re.search(r"graczy: (\d+), w tym z klawiatury: (\d+)", done.stderr).groups())
    assert typed == done.stderr.count("(z klawiatury)")
    # Three seeds needed 10 to 13 repeats, of which 2 to 4 were typed.
    assert repeats <= 28
    assert typed <= 8
    assert not state_folder.exists()
