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

from referee.cli import check
from referee.cli.dealer import UNREAD_CARDS, Dealer
from referee.cli.games import GAMES
from referee.errors import RefereeError
from referee.events.common import GameResumed
from referee.games.record import Record
from referee.games.tysiac import moves as tysiac
from referee.games.tysiac.rules import TYSIAC
from referee.games.word.moves import Setup
from referee.games.word.rules import WORD_GAME
from referee.host.grammar import Grammar
from referee.host.lobby import Lobby, Plan
from referee.host.names import check_names, split_names
from referee.host.session import TypedSession
from referee.host.stage import Stage
from referee.host.tysiac.host import TysiacHost
from referee.host.word.host import WordHost
from referee.host.word.own_words import OwnWords
from referee.page.screen import viewer_of
from referee.polish.numerals import in_words, read_number
from referee.polish.validator import Validator
from referee.storage import journal, wordlists
from referee.voice.narration import narrate
from referee.voice.pronunciation import pronounce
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


class Table:
    """A dialogue whose captions must be fit to print and to speak, and whose page must build."""

    def __init__(self, make):
        self.events = []
        self.stage = Stage(narrate, [self._watch])
        self.dialogue = make(self.stage)
        self._viewer, self._session = viewer_of(self.dialogue), TypedSession(self.stage, 0)
        self.stage.watchers.append(lambda event, _: self._viewer.note(event))
        self.dialogue.open()
        self._draw()

    def _watch(self, event, caption):
        self.events.append(event)
        assert json.dumps(
            [event.as_record(), pronounce(caption)], ensure_ascii=False, allow_nan=False
        ).encode()

    def _draw(self):
        assert msgspec.json.encode(self._viewer.build())

    def type(self, line):
        self._session.lines.put(line)
        self._session.step(self.dialogue)
        self._draw()

    def type_anything(self, data, moves, count):
        """The page sends lines too, so this covers its messages."""
        chance = random.Random(data.draw(st.integers()))
        for _ in range(count):
            if self.dialogue.finished:
                return
            asking, draw = self.dialogue.asking, chance.random()
            if asking and draw < 0.6:
                line = chance.choice([*asking.question.options, *asking.replies.phrases, "…"])
            elif draw < 0.75:
                line = moves(chance)
            elif draw < 0.95:
                line = f"Sędzio, {chance.choice(self.dialogue.commands.phrases)}"
            else:
                line = data.draw(jumbles(*NAMES[:3], *MARKS, "Sędzio", "10") | st.text())
            self.type(line.replace("*", "…").replace("…", data.draw(words)) if {"*", "…"} & {*line} else line)


def host_of(record, resumed=False):
    if record.game is TYSIAC:
        return Table(lambda stage: TysiacHost(record, stage, resumed))
    return Table(lambda stage: WordHost(record, stage, OwnWords(), Dealer(0).redeal, resumed))


def type_word_game(data, record, count):
    def move(chance):
        one, other = chance.sample(record.state.players, 2)
        said = [f"{player}: " for player in record.state.answering or (one, other)]
        if record.state.phase == "countdown":
            return " + ".join(name + chance.choice("…… ") for name in said)
        return chance.choice(
            [f"{one}: ! …", f"{one}: ! …", "! …", f"{one}: !", "!", "+11", f"{one}: ! … + {other}: !"]
        )

    host_of(record).type_anything(data, move, count)


def type_tysiac(data, record, count):
    table = host_of(record)
    calls = (
        "pas",
        "pas",
        "sto",
        "mam 40",
        "mam 60",
        "reszta",
        "melduję czerwone",
        "as karo",
        "bomba",
        "mam …",
    )

    def move(chance):
        speaker = chance.choice(["", "", f"{chance.choice(record.state.players)}: "])
        return speaker + chance.choice([*calls, *table.dialogue.offers()])

    table.type_anything(data, move, count)


def seated(given, count):
    players = split_names(",".join([*given, *NAMES[3:]]))[:count]
    with suppress(RefereeError):
        check_names(players)
        if len(players) == count:
            return players
    return NAMES[:count]


def assert_resumes(record):
    assert journal.read_game(max(journal.saved_paths()), GAMES).record.state == record.state


@fuzzed
@given(st.data(), st.lists(names, max_size=2), st.sampled_from([4, 5, 9]), st.booleans())
def test_typed_lines_of_the_word_game(data, given_names, count, real_cards):
    rounds = UNREAD_CARDS if real_cards else Dealer(0, letters="t").deal(None)
    with journal.new_game(WORD_GAME, Setup(seated(given_names, count), rounds)) as record:
        type_word_game(data, record, 30)
    assert_resumes(record)


@fuzzed
@given(st.data(), st.lists(names, max_size=2), st.integers(2, 4), st.booleans(), st.booleans())
def test_typed_lines_of_tysiac(data, given_names, count, classic, call_cards):
    setup = tysiac.Setup(seated(given_names, count), tysiac.HouseRules(classic, call_cards))
    with journal.new_game(TYSIAC, setup) as record:
        type_tysiac(data, record, 40)
    assert_resumes(record)


@fuzzed
@given(st.data())
def test_the_lobby_ends_only_in_a_game_that_can_start(data):
    table = Table(lambda stage: Lobby(stage, Plan()))
    table.type_anything(
        data, lambda chance: chance.choice(["…", "…, Ola", "Ala, Jan, …, Ewa", "Sędzio, start"]), 15
    )
    plan = table.dialogue.plan
    check_names(plan.players)
    if table.dialogue.finished and plan.tysiac:
        host_of(Record(TYSIAC, tysiac.Setup(plan.players, plan.tysiac)))
    elif table.dialogue.finished:
        host_of(Record(WORD_GAME, Setup(plan.players, Dealer(0).deal(plan.number), plan.house_rules)))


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


@pytest.mark.parametrize("game", GAMES)
@fuzzed
@given(data=st.data(), value=json_values, junk=st.binary(max_size=3))
def test_a_changed_journal_is_refused_or_plays_on(tmp_path, game, data, value, junk):
    lines = [json.loads(line) for line in (SAMPLES / f"{game}-journal-v1.jsonl").read_bytes().splitlines()]
    chance = random.Random(data.draw(st.integers()))
    lines = lines[: chance.randint(1, len(lines))]
    container, key = chance.choice(list(places(chance.choice([lines, lines[-1:]])))[1:])
    container[key] = value
    content = "".join(f"{json.dumps(line)}\n" for line in lines).encode()
    at = chance.randrange(10 * len(content))
    (path := tmp_path / "gra.jsonl").write_bytes(content[:at] + junk + content[at:])
    try:
        record = journal.read_game(path, GAMES).record
    except RefereeError:
        return
    assert isinstance(host_of(record, resumed=True).events[0], GameResumed)
    (type_word_game if record.game is WORD_GAME else type_tysiac)(data, record, 6)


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
    table = host_of(Record(WORD_GAME, Setup(NAMES[:4], dealer.deal(None))))
    table.type("+999")
    assert table.dialogue.over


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
    given = dict.fromkeys(("letter", "word", "clue", "used", "batch", "words")) | {"spelling": ""} | arguments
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
    meaning = Grammar({"word": ("to (było|) *",), "any": ("…",)}).parse(line)
    assert meaning is None or (meaning.text and meaning.text in line)


@fuzzed
@given(st.lists(st.integers(0, 9999).map(in_words) | jumbles("sto", "tysiące", "7", size=2), max_size=3))
def test_a_number_does_not_depend_on_the_words_that_it_leaves(pieces):
    said = " ".join(pieces).split()
    found = read_number(said)
    assert found is None or (found[0] >= 0 and read_number(said[: found[1]]) == found)
