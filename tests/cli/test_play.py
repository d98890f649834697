import sys

import pytest

from tests.command import referee

FOUR = ("--players", "Ala,Bartek,Celina,Darek")
PLAY = ("play", *FOUR, "--text", "--json", "--letters", "t", "--themes", "Płynie")
EXAMPLE = """\
Ala: ! ciężki
Ala: tankowiec + Bartek: Titanic
Celina: ! Londyn
Celina: Tamiza + Darek: Tamiza
Ala: ! Titanic
"""


def of_kind(done, event):
    return [record for record in done.events if record["event"] == event]


@pytest.mark.parametrize(
    "typed", [EXAMPLE.encode("utf-8-sig"), EXAMPLE.replace("\n", "\r\n").encode("cp1250")]
)
def test_the_rulebook_example_needs_no_model(typed, tmp_path):
    done = referee(*PLAY, typed=typed, REFEREE_DATA=str(tmp_path / "data"))
    rulings = [(ruling["clue"], ruling["result"], ruling["fouls"]) for ruling in of_kind(done, "ruling")]
    assert rulings == [("ciężki", "failed", []), ("Londyn", "won", []), ("Titanic", "failed", ["clue_used"])]
    assert done.returncode == 0
    assert not (tmp_path / "data").exists()


def test_a_game_is_resumed_even_in_the_middle_of_an_attempt():
    referee(*PLAY, typed=EXAMPLE + "Celina: ! słodki\n")
    done = referee("resume", "--text", "--json", typed="Celina: tort + Darek: tort\n+999\nSędzio, wynik\n")
    assert done.events[0]["scores"] == {"Ala+Bartek": 0, "Celina+Darek": 1}
    last = done.events[-1]
    assert (last["event"], last["turns"], last["scores"]["Celina+Darek"]) == ("game_over", 18, 2)
    assert "Nie ma żadnej" in referee("resume", "--text").stderr


def test_a_resumed_game_keeps_the_players_own_words(tmp_path):
    words = tmp_path / "słowa.txt"
    words.write_text("tuptuptuś", encoding="utf-8")
    referee(*PLAY, "--words", words)
    words.unlink()
    done = referee("resume", "--text", "--json", typed="Ala: ! jeż\nAla: tuptuptuś + Bartek: tuptuptuś\n")
    assert of_kind(done, "ruling")[0]["result"] == "won"


def test_a_used_clue_is_called_on_resuming_if_only_the_clue_was_saved(state_folder):
    referee(*PLAY, typed=EXAMPLE)
    (path,) = state_folder.glob("games/*.jsonl")
    # Version 1 saved the clue and its foul in two lines.
    with path.open("a", encoding="utf-8") as journal:
        journal.write('{"undo":0,"moves":[{"move":"give_clue","clue":{"text":"Londyn"},"giver":"Celina"}]}\n')
    (ruling,) = of_kind(referee("resume", "--text", "--json"), "ruling")
    assert (ruling["result"], ruling["fouls"]) == ("failed", ["clue_used"])


def test_a_seed_fixes_the_deal_of_18_different_letters():
    def dealt(seed):
        done = referee("play", *FOUR, "--text", "--json", "--seed", seed, typed="+999\n")
        return [(turn["theme"], turn["letter"]) for turn in of_kind(done, "turn_started")]

    first = dealt(7)
    assert first == dealt(7) != dealt(8)
    assert [len(set(column)) for column in zip(*first, strict=True)] == [6, 18]


def test_referee_alone_asks_who_plays_and_later_offers_to_carry_on():
    flags = ("--text", "--json", "--letters", "t", "--themes", "Płynie")
    assert of_kind(referee(*flags, typed="Ala, Bartek, Celina, Darek\nnie\n" + EXAMPLE), "ruling")
    assert of_kind(referee(*flags, typed="tak\n"), "game_resumed")[0]["scores"]["Celina+Darek"] == 1


def test_a_damaged_game_is_named_and_the_lobby_goes_on(state_folder):
    (state_folder / "games").mkdir(parents=True)
    (state_folder / "games" / "0.jsonl").write_bytes(b"\xff\n")
    done = referee(
        "--text", "--json", typed="Ala, Bartek, Celina, Darek\nSędzio, Darek nie gra\nSędzio, start\n"
    )
    assert done.stderr.count("uszkodzony") == 1
    # A player was taken off the list after the last question, which must then be dropped.
    assert [asked["about"] for asked in of_kind(done, "question")] == ["players", "explain"]
    assert (done.events[-1]["event"], of_kind(done, "game_started")) == ("refused", [])


def test_an_endless_line_is_refused_once():
    done = referee("tysiac", "--players", "Ala,Ola", "--text", "--json", typed="a" * (1 << 17) + " sto\n")
    assert [event["event"] for event in done.events[-2:]] == ["bid_awaited", "refused"]


def test_the_terminal_shows_theme_letter_clue_and_score_as_plain_text():
    done = referee("play", *FOUR, "--text", "--letters", "t", "--themes", "[bold]:smile:", typed=EXAMPLE)
    for shown in ("[bold]:smile:", "T jak Tomek", "podpowiada: Londyn", "Celina i Darek 1"):
        assert shown in done.stdout


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        (("play", "--players", "Ala,Ola,Ela"), "od 4 do 9"),
        (("play", "--players", "Ala,Ola,Ela,ala"), "się powtarza"),
        (("play", *FOUR, "--letters", "t,7"), "--letters t,k"),
        (("play", *FOUR, "--deck", "brak.txt"), "brak.txt"),
        (("play", *FOUR, "--thinking-time", "nan"), "od 5 do 600"),
        (("play", *FOUR, "--seed", "x"), "wymaga liczby"),
        (("play",), "brakuje: --players"),
        (("graj",), "nie ma polecenia"),
    ],
)
def test_bad_input_gets_one_message_with_the_remedy(arguments, remedy):
    done = referee(*arguments)
    assert done.returncode
    assert (done.stdout, done.stderr.count("\n")) == ("", 1)
    assert remedy in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="hides the devices through ALSA")
def test_no_microphone_is_named_before_any_download(tmp_path):
    (tmp_path / "asound.conf").write_text("pcm.!default { type pulse }")
    hidden = {"ALSA_CONFIG_PATH": str(tmp_path / "asound.conf"), "PULSE_SERVER": f"unix:{tmp_path}/none"}
    done = referee("play", *FOUR, REFEREE_DATA=str(tmp_path / "data"), **hidden)
    assert done.returncode == 1
    assert "--text" in done.stderr
    assert not (tmp_path / "data").exists()


def test_history_lists_every_readable_game_and_names_a_damaged_one(state_folder):
    referee(*PLAY, typed=EXAMPLE + "+999\n")
    referee("tysiac", "--players", "Ala,Ola", "--text")
    (state_folder / "games" / "zepsuta.jsonl").write_bytes(b"\xff\n")
    done = referee("history", "--json")
    assert [(game["game"], game["finished"]) for game in done.events] == [("tysiac", False), ("word", True)]
    assert done.events[1]["scores"] == {"Ala+Bartek": 0, "Celina+Darek": 1}
    assert (done.returncode, "zepsuta.jsonl" in done.stderr) == (1, True)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a shell and /dev/full")
@pytest.mark.parametrize(("redirection", "status"), [("<&-", 0), ("2>&-", 0), (">/dev/full", 1)])
def test_closed_or_full_streams_give_no_traceback_and_pure_json(redirection, status):
    done = referee(*PLAY, prefix=["sh", "-c", f'exec "$@" {redirection}', "sh"])
    assert done.returncode == status
    assert done.events[0]["event"] == "game_started" if status == 0 else "miejsca" in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="arguments are bytes only on Linux")
def test_names_in_another_encoding_are_refused_with_the_cause():
    assert "UTF-8" in referee("play", "--text", "--players", "Micha\udcb3,Ala,Ola,Ela").stderr


def test_any_unfinished_game_is_resumed_by_its_id():
    referee(*PLAY, typed=EXAMPLE)
    referee("tysiac", "--players", "Ala,Ola", "--text")
    older = referee("history", "--json").events[1]["id"]
    done = referee("resume", "--game", older, "--text", "--json", typed="+999\n")
    assert done.events[0]["scores"] == {"Ala+Bartek": 0, "Celina+Darek": 1}
    for id_, cause in ((older, "już skończona"), ("../settings", "referee history")):
        refused = referee("resume", "--game", id_, "--text")
        assert (refused.returncode, cause in refused.stderr) == (1, True)
