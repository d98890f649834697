"""Whatever is fed to a parser gives a usable result or a message. `REFEREE_FUZZ=5000` makes a long run."""

import argparse
import json
import os
import random
from contextlib import suppress
from pathlib import Path

import msgspec
import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from referee.app.dealer import UNREAD_CARDS, Dealer
from referee.app.games import GAMES, RULES, Box
from referee.cli import check
from referee.errors import RefereeError
from referee.games.tysiac import moves as tysiac
from referee.games.tysiac.rules import TYSIAC
from referee.games.word.moves import Setup
from referee.games.word.rules import WORD_GAME
from referee.host.grammar import Grammar
from referee.host.names import check_names, split_names
from referee.page.messages import read_message
from referee.polish.numerals import in_words, read_number
from referee.polish.validator import Validator
from referee.storage import journal, wordlists
from referee.voice.pronunciation import pronounce
from tests.table import Table, found, lobby
from tests.word_table import NAMES

fuzzed = settings(
    max_examples=int(os.environ.get("REFEREE_FUZZ", 15)), suppress_health_check=list(HealthCheck)
)

SAMPLES = Path(__file__).parent / "samples"
WORDS = ("tort", "Tamiza", "słodki", "Londyn", "tqx", "Netflix", "kot", "bać się", "tort kot", "yyy")
ODD = ("", "İ", "ß", "ǅ", "²", "٣", "½", "\u0301", "ﬁ", "_", "'", "-", "…", "*", "{who}", "(", "😀", "9" * 12)
MARKS = (" ", " ", ",", ";", ":", "+", "!", '"', ".", "\t")


def jumbles(*pieces, size=6):
    return st.lists(st.sampled_from([*pieces, *ODD]) | st.text(max_size=3), max_size=size).map("".join)


words = st.sampled_from(WORDS) | jumbles(*WORDS, *MARKS, size=3)
names = jumbles(*NAMES[:3], "Ól", "ek", "ia", "sto", "pas", " ", " i ", ":", "+", "!", size=3)


def watch(event, caption):
    """Captions must be fit to print and to speak."""
    assert json.dumps([event.as_record(), pronounce(caption)], ensure_ascii=False, allow_nan=False).encode()


def type_anything(table, data, moves, count):
    chance = random.Random(data.draw(st.integers()))
    table.stage.watchers.append(watch)
    for _ in range(count):
        host, draw = table.host, chance.random()
        if host.ending:
            return
        if host.question and draw < 0.5:
            line = chance.choice([*host.question.prompt.options, *host.question.prompt.replies.phrases, "…"])
        elif draw < 0.7:
            line = chance.choice(moves).format(*chance.sample([*host.state.players, "", ""], 2))
        elif draw < 0.85:
            line = f"Sędzio, {chance.choice(host.script.commands(host).phrases)}"
        else:
            line = data.draw(jumbles(*NAMES[:3], *MARKS, "Sędzio", "10") | st.text())
        if draw > 0.93:
            send_changed(table, chance.choice(list(found(table.view))), data)
        else:
            table.type(
                line.replace("*", "…").replace("…", data.draw(words)) if {"*", "…"} & {*line} else line
            )
        assert msgspec.json.encode(table.view)


def send_changed(table, control, data):
    """Any program on the computer can send the page's messages."""
    message = json.loads(msgspec.json.encode({"intent": control.intent, "question": control.question}))
    container, key = data.draw(st.sampled_from(list(places(message))))
    container[key] = data.draw(json_values | words)
    if given := read_message(json.dumps(message)):
        table.take(given)


MOVES = {
    "word": ("{0}: ! …", "{0}: ! …", "! …", "{0}: !", "+11", "{0}: ! … + {1}: !", "{0}: … + {1}: …"),
    "tysiac": (
        "pas",
        "pas",
        "sto",
        "110",
        "{0}: mam 40",
        "mam 60",
        "reszta",
        "melduję kier",
        "as karo",
        "mam …",
    ),
}


def play_saved(saved, data, count):
    table = Table()
    with table.evening.resuming(saved):
        assert table.log[0]["event"] == "game_resumed"
        type_anything(table, data, MOVES[saved.record.game.name], count)
    assert journal.read_game(saved.path, RULES).record == table.host.record


def seated(given, count):
    players = split_names(",".join([*given, *NAMES[3:]]))[:count]
    with suppress(RefereeError):
        check_names(players)
        if len(players) == count:
            return players
    return NAMES[:count]


@fuzzed
@given(st.data(), st.lists(names, max_size=2), st.sampled_from([4, 5, 9]), st.booleans())
def test_typed_lines_of_the_word_game(data, given_names, count, real_cards):
    rounds = UNREAD_CARDS if real_cards else Dealer(0, letters="t").deal(None)
    play_saved(journal.create(WORD_GAME, Setup(seated(given_names, count), rounds)), data, 30)


@fuzzed
@given(st.data(), st.lists(names, max_size=2), st.integers(2, 4), st.booleans(), st.booleans())
def test_typed_lines_of_tysiac(data, given_names, count, classic, call_cards):
    setup = tysiac.Setup(seated(given_names, count), tysiac.HouseRules(classic, call_cards))
    play_saved(journal.create(TYSIAC, setup), data, 40)


@fuzzed
@given(st.data())
def test_the_lobby_ends_only_in_a_game_that_can_start(data):
    table = lobby()
    type_anything(table, data, ["…", "…, Ola", "Ala, Jan, …, Ewa", "Sędzio, start"], 15)
    plan, entry = table.state, GAMES[table.state.game]
    check_names(plan.players)
    assert not table.host.ending or Table(entry.game, entry.setup(plan, Box())).state.players == plan.players


json_values = st.recursive(
    st.sampled_from(
        [None, True, -1, 0, 1, 2, 120, 10**30, 0.5, "", "x", "q", "Ala", "Ewa", "red", "same", "\ud800"]
    ),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["Ala", "version", "words"]), inner)
    ),
    max_leaves=4,
)


def places(value):
    """Every container in a JSON value, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.jsonl")), ids=lambda path: path.stem)
@fuzzed
@given(data=st.data(), value=json_values, junk=st.binary(max_size=3))
def test_a_changed_journal_is_refused_or_plays_on(tmp_path, sample, data, value, junk):
    lines = [json.loads(line) for line in sample.read_bytes().splitlines()]
    chance = random.Random(data.draw(st.integers()))
    lines = lines[: chance.randint(1, len(lines))]
    container, key = chance.choice(list(places(chance.choice([lines, lines[-1:]])))[1:])
    container[key] = value
    content = "".join(f"{json.dumps(line)}\n" for line in lines).encode()
    at = chance.randrange(10 * len(content))
    (path := tmp_path / "gra.jsonl").write_bytes(content[:at] + junk + content[at:])
    try:
        saved = journal.read_game(path, RULES)
    except RefereeError:
        return
    play_saved(saved, data, 6)


def files(headers, *cells):
    rows = st.lists(st.lists(st.sampled_from(cells) | words, max_size=4), max_size=5)
    encodings = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1250"])

    def save(header, rows, mark, end, encoding, junk):
        text = end.join(mark.join(row) for row in [header.split(), *rows])
        return text.encode(encoding, errors="replace") + junk

    marks, ends = st.sampled_from(";,\t|"), st.sampled_from(["\n", "\r\n", "\r"])
    junk = st.just(b"") | st.binary(max_size=20)
    return st.builds(save, st.sampled_from(["", *headers]), rows, marks, ends, encodings, junk)


@fuzzed
@given(
    files(
        ["temat", "temat litery", "temat przykłady pisownia", "litery temat"],
        "Owoc",
        "b k",
        "y",
        "ą v",
        "bez a",
    )
)
@example("temat;przykłady\nAuto;Volvo Yaris Audi".encode())
def test_a_deck_is_refused_or_plays_to_the_end(tmp_path, content):
    (path := tmp_path / "talia.csv").write_bytes(content)
    try:
        dealer = Dealer(0, path)
    except RefereeError:
        return
    table = Table(WORD_GAME, Setup(NAMES[:4], dealer.deal(None)))
    table.type("+999")
    assert table.state.over


@fuzzed
@given(files(["słowo", "kto słowo", "słowo kto"], *WORDS))
def test_a_word_list_is_refused_or_its_words_count(tmp_path, content):
    (path := tmp_path / "słowa.csv").write_bytes(content)
    with suppress(RefereeError):
        listed = wordlists.read_word_list(path, print)
        fouls = [foul.code for word in listed for foul in Validator(listed).check_word(word, word[0]).fouls]
        assert "not_in_dictionary" not in fouls


@fuzzed
@given(json_values.map(lambda words: json.dumps({"version": 1, "words": words}).encode()) | st.binary())
@example(b"[" * 100_000)
@example(rb'{"version": 1, "words": ["\ud800"]}')
def test_remembered_words_are_added_to_or_left_alone(state_folder, content):
    state_folder.mkdir(exist_ok=True)
    (path := state_folder / "words.json").write_bytes(content)
    warnings = []
    wordlists.remember_word("kot", warnings.append)
    if warnings:
        assert path.read_bytes() == content
    else:
        assert "kot" in wordlists.remembered_words(pytest.fail)


def assert_checks(capsys, **arguments):
    given = (
        dict.fromkeys(("letter", "word", "clue", "used", "batch", "words", "deck"))
        | {"spelling": "", "theme": ""}
        | arguments
    )
    capsys.readouterr()
    with suppress(RefereeError):
        assert check.run(argparse.Namespace(**given, json=True)) == 0
        assert all("fouls" in json.loads(line) for line in capsys.readouterr().out.strip().split("\n"))


arguments = words | jumbles(*WORDS, "\udc80", "\n", "\x1b", size=3)
rules = jumbles("koniec ", "liter ", "sylab ", "bez ", "klamra", "a", "5", "/", ",", size=3)


@fuzzed
@given(st.sampled_from("tkłT") | jumbles(size=1), arguments, arguments, arguments, st.just("") | rules)
@example("k", "kot\udc80", "\udc80a", "", "")
def test_the_arguments_of_check(capsys, letter, word, clue, used, spelling):
    assert_checks(capsys, letter=letter, word=word, clue=clue, used=used, spelling=spelling)


@fuzzed
@given(files(["letter word clue used", "litera słowo podpowiedź"], "t", "k", "ł"))
def test_a_batch_for_check(tmp_path, capsys, content):
    (path := tmp_path / "słowa.csv").write_bytes(content)
    assert_checks(capsys, batch=path)


@fuzzed
@given(jumbles("to ", "było ", "TO BYLO ", *WORDS, *MARKS))
def test_the_open_end_of_a_pattern_is_a_piece_of_the_line(line):
    text = Grammar({str: ("to (było|) *", "… było", "…")}).parse(line)
    assert text is None or (text and text in line)


@fuzzed
@given(st.lists(st.integers(0, 9999).map(in_words) | jumbles("sto", "tysiące", "7", size=2), max_size=3))
def test_a_number_does_not_depend_on_the_words_that_it_leaves(pieces):
    said = " ".join(pieces).split()
    found = read_number(said)
    assert found is None or (found[0] >= 0 and read_number(said[: found[1]]) == found)
