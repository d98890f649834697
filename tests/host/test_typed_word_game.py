import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.app.dealer import UNREAD_CARDS
from referee.games.word.deck import Round, Theme
from tests.table import names
from tests.word_table import THEME, WordTable

WIN = ("Celina: ! Londyn", "Celina: Tamiza + Darek: Tamiza")
MISS = ("Ala: ! ciężki", "Ala: tankowiec + Bartek: Titanic")


def test_the_rulebook_example():
    table = WordTable()
    assert table.type(*MISS)[0]["result"] == "failed"
    assert table.type(*WIN)[0]["scores"] == {"Ala+Bartek": 0, "Celina+Darek": 1}
    events = table.type("Ala: ! Titanic")
    assert table.last("ruling")["fouls"] == ("clue_used",)
    assert "countdown" not in names(events)


@pytest.mark.parametrize(
    ("clue", "word", "foul"),
    [
        ("mruczy", "kot", "wrong_letter"),
        ("ciasto", "tort bezowy", "not_single_word"),
        ("ciasto", "trzgłąpf", "not_in_dictionary"),
        ("bardzo słodki", "tort", "clue_not_single_word"),
        ("torty", "tort", "clue_is_word"),
        ("tancerka", "taniec", "clue_same_stem"),
        ("grass", "trawa", "clue_is_translation"),
    ],
)
def test_a_foul_fails_the_attempt_and_is_explained(clue, word, foul):
    table = WordTable()
    ruling = table.type(f"Ala: ! {clue}", f"Ala: {word} + Bartek: {word}")[0]
    assert (ruling["result"], table.points) == ("failed", [0, 0])
    assert foul in ruling["fouls"]
    assert ruling["reasons"][0] in ruling["text"]


@pytest.mark.parametrize(
    ("answers", "match"),
    [
        ("Ala: morze + Bartek: może", "same"),
        ("ala: MORZE + bartek: yyy morze!", "same"),
        ("Ala: morze + Bartek: morza", "different"),
        ("Ala: morze", "solo"),
        ("Ala: morze + Bartek: yyy", "solo"),
        ("+7", "silence"),
    ],
)
def test_how_answers_compare(answers, match):
    assert WordTable(letters="m").type("Ala: ! fale", answers)[0]["match"] == match


def test_a_trio_needs_all_three():
    table = WordTable(9)
    assert table.type("Ala: ! słodki", "Ala: tort + Bartek: tort")[0]["match"] == "solo"
    table.type("Ewa: ! urodziny", "Darek: tort + Ewa: tort + Franek: tort")
    assert table.points == [0, 1, 0]


def test_everyone_for_themselves():
    table = WordTable(5)
    assert "countdown" not in names(table.type("Ala: ! słodki"))
    assert names(table.type("Ewa: !")) == ["volunteered", "countdown"]
    assert names(table.type("Ala: tort + Bartek: tort")) == ["refused"]
    table.type("Ewa: tort + Ala: tort")
    assert table.points == [2, 0, 0, 0, 1]


@pytest.mark.parametrize(
    "lines",
    [
        ["Ala: tort + Bartek: tort"],
        ["Zenon: ! ciężki"],
        ["Ala: ! ciężki", "Celina: ! woda"],
        ["Ala: ! ciężki", "Celina: tort + Darek: tort"],
        ["Ala: ! ciężki", "Ala: tort + Ala: tort"],
        ["Ala: ! ciężki", "Ala: tort + Zenon: tort"],
        [*MISS, "Bartek: ! woda"],
        ["Sędzio, cofnij"],
        ["Sędzio, sprzeciw"],
        ["Sędzio, zabierz punkt Ali"],
        ["Sędzio, Ala odchodzi"],
        ["Sędzio, dołącza ALA"],
        ["Sędzio, pauza", "Ala: ! ciężki"],
        ["x" * 5000],
    ],
)
def test_a_forbidden_line_is_refused_and_changes_nothing(lines):
    table = WordTable()
    table.type("", *lines[:-1])
    before = table.state
    (event,) = table.type(lines[-1])
    assert (event["event"], table.state) == ("refused", before)
    assert event["reason"]


def test_two_clues_at_once_are_replayed_with_no_penalty():
    table = WordTable()
    assert table.type("Ala: ! ciężki + Celina: ! Londyn")[0]["event"] == "replayed"
    assert table.type(*WIN)[0]["result"] == "won"


def test_time_passes_only_when_a_line_says_so():
    table = WordTable()
    assert table.type("+29") == []
    assert names(table.type("Ala: !", "+1")) == ["letter_discarded", "turn_started"]
    assert table.type(*MISS, "+9,5") == []
    assert table.type("Sędzio, pauza", "+100") == []
    assert names(table.type("Sędzio, gramy dalej", "+0.5"))[0] == "letter_discarded"


@pytest.mark.parametrize(
    "command", ["Sędzio, cofnij", "sedzio cofnij!", "Ala: Panie sędzio, proszę, cofnij to"]
)
def test_undo_takes_back_a_whole_attempt(command):
    table = WordTable()
    before = table.state
    assert table.type(*WIN, command)[0]["scores"] == {"Ala+Bartek": 0, "Celina+Darek": 0}
    assert table.state == before


def test_undo_of_several_steps_stops_at_the_start():
    table = WordTable()
    assert table.type(*MISS, *WIN, "Sędzio, cofnij trzy ruchy")[0]["steps"] == 2


@pytest.mark.parametrize(
    ("vote", "result", "out"),
    [("tak", "won", ()), ("nie", "failed", ("Celina", "Darek")), ("remis", "void", ())],
)
def test_an_objection_is_put_to_the_vote(vote, result, out):
    table = WordTable()
    assert table.type(*WIN, "Sędzio, sprzeciw")[0]["about"] == "vote"
    ruling = table.type(vote)[0]
    assert (ruling["result"], ruling["out"]) == (result, out)
    assert table.points == [0, int(result == "won")]


def test_a_doubtful_word_accepted_by_vote_is_not_asked_about_again():
    table = WordTable(letters="n")
    assert table.type("Ala: ! seriale", "Ala: Nudnogród + Bartek: Nudnogród")[0]["about"] == "vote"
    assert names(table.type("Celina: ! woda")) == ["refused"]
    table.type("tak")
    assert table.type("Ala: ! filmy", "Ala: Nudnogród + Bartek: Nudnogród")[0]["result"] == "won"


def test_a_misheard_word_is_ruled_again_even_after_the_letter_has_gone():
    table = WordTable()
    table.type("Ala: ! Londyn", "Ala: kamiza + Bartek: kamiza", "+10", "Sędzio, punkt dla Celiny")
    table.type("Sędzio, źle usłyszałeś, to było Tamiza")
    assert (table.points, table.state.turns_played) == ([1, 1], 1)
    assert [said.text for said in table.state.used] == ["Londyn", "Tamiza"]


def test_the_right_word_alone_does_not_make_a_lone_voice_a_chorus():
    table = WordTable()
    assert table.type("Ala: ! słodki", "Ala: tor", "Sędzio, to było tort")[0]["about"] == "confirm"
    table.type("pudło")
    assert table.points == [0, 0]


@pytest.mark.parametrize(
    ("command", "points", "out"),
    [
        ("to słowo już było", [0, 0], {"Celina", "Darek"}),
        ("to było pudło", [0, 0], {"Celina", "Darek"}),
        ("podpowiedź to Tamizy", [0, 0], {"Celina", "Darek"}),
        ("to nie była podpowiedź", [0, 0], set()),
        ("powtórka", [0, 0], set()),
        ("próbowała Ala", [1, 0], set()),
        ("punkt dla Bartka", [1, 1], set()),
        ("zabierz punkt Darkowi", [0, 0], set()),
    ],
)
def test_corrections_of_a_won_attempt(command, points, out):
    table = WordTable()
    table.type(*WIN, f"Sędzio, {command}")
    assert (table.points, table.state.out) == (points, out)


def test_a_correction_that_goes_back_a_turn_names_its_letter_again():
    assert WordTable().type(*WIN, "Sędzio, pudło")[-2]["letter"] == "t"


def test_a_misheard_clue_that_was_called_as_used_gets_its_countdown():
    table = WordTable()
    assert names(table.type(*MISS, "Celina: ! Titanic", "Sędzio, podpowiedź to Londyn"))[-1] == "countdown"
    assert table.type(WIN[1])[0]["result"] == "won"


def test_a_command_that_is_not_understood_gets_a_reply():
    assert names(WordTable().type("Sędzio, zrób kawę")) == ["not_understood"]


def test_ending_the_game_must_be_confirmed():
    table = WordTable()
    table.type(*WIN, "Sędzio, koniec gry", "nie")
    assert not table.state.over
    assert table.type("Sędzio, koniec gry", "tak")[-1]["turns"] == 1


def test_the_last_ruling_can_be_put_right_after_the_end():
    table = WordTable(letters="t")
    assert table.type("+510", *WIN)[-1]["winners"] == (("Celina", "Darek"),)
    assert table.type("Ala: ! woda") == []
    assert table.type("Sędzio, próbował Bartek")[-1]["winners"] == (("Ala", "Bartek"),)


def test_swapping_the_theme_and_skipping_the_letter():
    table = WordTable()
    assert table.type("Sędzio, zmień temat")[0]["theme"] != THEME
    assert table.type("Sędzio, pomiń literę")[-1]["turn"] == 2


def test_a_player_who_comes_back_has_their_points():
    table = WordTable(5)
    table.type("Ewa: ! słodki", "Ala: !", "Ewa: tort + Ala: tort", "Sędzio, Ewa wychodzi")
    assert table.type("Sędzio, wraca ewa")[0]["scores"]["Ewa"] == 2


def test_those_who_left_with_points_are_in_the_result():
    ending = WordTable(6).type(*WIN, "Sędzio, Darek i Celina odchodzą", "+600")[-1]
    assert ending["scores"] == {"Ala+Bartek": 0, "Ewa+Franek": 0, "Celina": 1, "Darek": 1}


@pytest.mark.parametrize(
    ("command", "joined"),
    [
        ("dołącza Ola i Jan", ("Ola", "Jan")),
        ("dodaj gracza Olę", ("Ola",)),
        ("Ola dołącza", ("Ola",)),
        ("dołączają Ola, Kuba i babcia Zosia", ("Ola", "Kuba", "Babcia Zosia")),
    ],
)
def test_newcomers_are_seated_under_their_own_names(command, joined):
    table = WordTable()
    table.type(f"Sędzio, {command}")
    assert table.state.players[4:] == joined


@pytest.mark.parametrize(
    ("command", "event"),
    [
        ("cofnij, proszę", "undone"),
        ("cofnij ostatnią próbę", "undone"),
        ("jaki mamy wynik?", "score"),
        ("powtórz temat", "round_started"),
        ("pomiń tę literę", "letter_discarded"),
        ("jeden punkt dla Ali", "points_adjusted"),
        ("punkt dla Bartka i Ali", "points_adjusted"),
    ],
)
def test_natural_variants_of_commands(command, event):
    assert names(WordTable().type(*WIN, f"Sędzio, {command}")).count(event) == 1


@pytest.mark.parametrize("talk", ["kto wraca?", "nikt nie dołącza"])
def test_talk_about_joining_seats_nobody(talk):
    assert names(WordTable().type(f"Sędzio, {talk}")) == ["not_understood"]


def test_someone_about_to_join_can_be_named():
    table = WordTable()
    table.type(*MISS, "Sędzio, dołącza Ewa", "Sędzio, Ewa odchodzi", "+10")
    assert len(table.state.players) == 4


def test_naming_the_same_letter_lets_nobody_back_in():
    assert names(WordTable().type(*MISS, "Sędzio, litera t", "Ala: ! woda")) == ["refused"]


def test_a_letter_that_starts_no_word_is_not_taken_for_its_plain_one():
    assert names(WordTable().type("Sędzio, litera Ą")) == ["refused"]


@pytest.mark.parametrize("said", ["litera Ł jak Łukasz", "eł jak łódka", "Ł", "Sędzio, litera ł"])
def test_real_cards_are_read_out(said):
    table = WordTable(rounds=UNREAD_CARDS)
    assert table.type("temat: Zwykle zielone")[-1]["about"] == "letter"
    turn = table.type(said)[-1]
    assert (turn["theme"], turn["letter"]) == ("Zwykle zielone", "ł")
    assert table.type("Ala: ! trawa", "Ala: łąka + Bartek: łąka")[-1]["about"] == "letter"


def test_house_rules():
    table = WordTable(letters="l")
    assert table.type("Ala: ! wiosła", "Ala: łódka + Bartek: łódka")[0]["fouls"] == ("wrong_letter",)
    table.type("Sędzio, wyłącz ogonki", "Celina: ! żagiel", "Celina: łódka + Darek: łódka")
    assert table.points == [0, 1]
    table.type("Sędzio, wyłącz powtarzanie haseł", "Ala: ! jezioro", "Ala: łódki + Bartek: łódki")
    assert table.last("ruling")["fouls"] == ("word_used",)
    assert table.type("+10", "Sędzio, czas do namysłu 60", "+59") == []


@pytest.mark.parametrize("theme", ["Ptak", "ptaki"])
def test_a_word_that_plainly_does_not_fit_is_put_to_the_vote(theme):
    table, cow = WordTable(letters="k", theme=theme), ("Ala: ! mleko", "Ala: krowa + Bartek: krowa")
    assert table.type(*cow)[0]["about"] == "vote"
    assert table.type("nie")[0]["fouls"] == ("off_theme",)
    assert table.type("Sędzio, cofnij", "Sędzio, wyłącz sprawdzanie tematu", *cow)[0]["result"] == "won"


def test_a_lost_letter_gets_a_word_that_nobody_has_said():
    first = WordTable(letters="k", theme="Ptak").type("+30")[0]["example"]
    lost = WordTable(letters="k", theme="Ptak").type("Ala: ! pióra", f"Ala: {first} + Bartek: kot", "+10")[0]
    assert (first[0], lost["example"][0], lost["example"] != first) == ("k", "k", True)
    assert lost["example"] in lost["text"]


def test_the_strict_dictionary_is_a_house_rule():
    table, slang = WordTable(letters="f"), ("Ala: ! obraza", "Ala: foch + Bartek: foch")
    assert table.type(*slang)[0]["result"] == "won"
    assert table.type("Sędzio, cofnij", "Sędzio, włącz ścisły słownik", *slang)[0]["about"] == "vote"


def test_a_spelling_theme_is_checked_by_rule():
    table = WordTable(rounds=(Round(Theme("Kończy się na o", "koniec o"), tuple("ttt")),) * 6)
    assert table.type("Ala: ! słodki", "Ala: tort + Bartek: tort")[0]["fouls"] == ("off_theme",)


def test_names_are_text_whatever_they_hold():
    table = WordTable(("=1+1", "<b>Ala</b>", "Jan Maria", "A: (b|c)"))
    table.type("=1+1: ! słodki", "=1+1: tort + <b>Ala</b>: tort", "Sędzio, punkt dla A: (b|c)")
    assert table.points == [1, 1]


MOVES = "Ala: !;Ewa: !;!;! woda;Ala: ! Titanic;Ala: kot + Ewa: kot;Ala: kot + Bartek: kot;+6;+30"
REPLIES = "tak;nie;remis;pudło;nikt;Ala;Ala i Ewa;punkt dla Ali;Ala, tort;kot"
COMMANDS = (
    "cofnij;sprzeciw;to było tort;podpowiedź to las;źle usłyszałeś;powtórka;już było;pudło;próbowała Ewa;"
    "próbowała Ala;koniec;pauza;dalej;dołącza Ewa;Ewa odchodzi;zmień temat;pomiń literę;"
    "punkt dla Ali;litera k;zgadywała Ewa;punkt dla Ewy"
)
PIECES = [*WIN, *MISS, *f"{MOVES};{REPLIES}".split(";"), *(f"Sędzio, {said}" for said in COMMANDS.split(";"))]


@settings(max_examples=25)
@given(st.sampled_from([4, 5, 9]), st.integers(0, 2**32), st.text(max_size=20))
def test_no_run_of_lines_crashes_the_host_or_leaves_it_stuck(players, seed, noise):
    table = WordTable(players)
    for line in random.Random(seed).choices([*PIECES, noise], k=150):
        table.type(line)
        assert table.host.question or table.host.seconds_left or table.state.over
