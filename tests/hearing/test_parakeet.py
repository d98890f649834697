"""The second opinion. All but the last test run on a tiny model with random weights."""

import io
import shutil
import threading
import time
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from referee.cli.main import main
from referee.hearing.ear import Ear, Speech
from referee.hearing.engine import Heard, Reading
from referee.hearing.parakeet import build
from referee.hearing.parakeet.decoder import Decoder, Lattice
from referee.hearing.parakeet.encoder import Encoder, features
from referee.hearing.parakeet.engine import TwoJudges
from referee.hearing.parakeet.model import Parakeet
from referee.hearing.utterance import Utterance
from referee.hearing.voicebook import VoiceBook
from referee.hearing.whisper.build import padding_speech
from referee.hearing.whisper.expectation import Expectation
from referee.hearing.whisper.guesses import Guess
from referee.hearing.whisper.lexicon import Lexicon
from referee.hearing.whisper.weighing import Opinions
from referee.host.word.intents import Clue
from referee.listening.word import WordListener
from referee.provision.parakeet import parakeet_folder, with_second_opinion
from referee.samples import RATE
from referee.sound.room import mix
from referee.voice.effects import slap
from tests.hearing.parakeet_model import write_checkpoint
from tests.word_table import WordTable


@pytest.fixture(scope="module")
def checkpoint(tmp_path_factory):
    folder = tmp_path_factory.mktemp("checkpoint")
    write_checkpoint(folder)
    return folder


@pytest.fixture(scope="module")
def built(checkpoint, tmp_path_factory):
    """The folders of the graphs in floats and in int8."""
    folders = tmp_path_factory.mktemp("floats"), tmp_path_factory.mktemp("int8")
    for folder, int8 in zip(folders, (False, True), strict=True):
        for step in build.steps(checkpoint, folder, int8):
            step()
    return folders


@pytest.fixture
def data(whisper, tmp_path, monkeypatch):
    """A data folder without Parakeet, and a set-up that need not load Whisper again."""
    monkeypatch.setenv("REFEREE_DATA", str(tmp_path))
    monkeypatch.setattr("referee.cli.setup.open_hearing", lambda *_: whisper)


def chances_along(decoder, frames, branch):
    """After each beginning of the branch, those of the tokens and the durations at each frame."""
    openings = [decoder.having_read(branch[:length]) for length in range(len(branch) + 1)]
    return decoder.step([last for last, _ in openings], [memory for _, memory in openings], frames)[:2]


def test_the_graphs_compute_what_transformers_does(checkpoint, built):
    torch = pytest.importorskip("torch", reason="needs torch and transformers")
    transformers = pytest.importorskip("transformers", reason="needs torch and transformers")
    model, decoder = transformers.ParakeetForTDT.from_pretrained(checkpoint).eval(), Decoder(built[0])
    speech, branch = padding_speech(), decoder.spell("kot ma")
    heard = features(speech, decoder.sizes.mels)
    extractor = transformers.ParakeetFeatureExtractor(feature_size=decoder.sizes.mels)
    theirs = extractor(speech, sampling_rate=RATE, return_tensors="pt").input_features[0]
    np.testing.assert_allclose(heard, theirs[: len(heard)], atol=2e-3)

    offered = np.load(built[0] / "head_tokens.npy")
    with torch.no_grad():
        frames = model.encoder_projector(model.encoder(torch.from_numpy(heard)[None]).last_hidden_state)
        states = model.decoder(torch.from_numpy(offered[[decoder.blank, *branch]])[None])
        logits = model.joint.head(torch.relu(states[0, :, None] + frames))
    tokens, durations = chances_along(decoder, Encoder(built[0]).encode(speech), branch)
    np.testing.assert_allclose(tokens, logits[..., offered].softmax(dim=-1), rtol=1e-3)
    np.testing.assert_allclose(durations, logits[..., offered[-1] + 1 :].softmax(dim=-1), rtol=1e-3)


def test_int8_stays_near_floats(built):
    exact, rounded = (
        np.log(chances_along(Decoder(folder), Encoder(folder).encode(padding_speech()), (3, 9))[0])
        for folder in built
    )
    assert 0 < np.abs(exact - rounded).mean() < exact.std() / 20


@pytest.mark.parametrize("text", ["a", "kot", "koty"])
def test_a_text_scores_the_sum_of_its_alignments(built, text):
    decoder, frames = Decoder(built[0]), Encoder(built[0]).encode(padding_speech())[:4]
    branch = decoder.spell(text)
    tokens, durations = chances_along(decoder, frames, branch)

    def chance(frame, written):
        if frame >= len(frames):
            return float(written == len(branch))
        moves = [(decoder.blank, step, written) for step in range(1, decoder.sizes.durations)]
        if written < len(branch):
            moves += [(branch[written], step, written + 1) for step in range(decoder.sizes.durations)]
        return sum(
            tokens[written, frame, token] * durations[written, frame, step] * chance(frame + step, then)
            for token, step, then in moves
        )

    lattice = Lattice(decoder, frames, decoder.having_read(()))
    lattice.grow([branch])
    assert lattice.next_scores(branch)[-1] == pytest.approx(np.log(chance(0, 0)), abs=1e-4)


def test_the_search_follows_its_guide_and_scores_as_forcing_does(built):
    parakeet = Parakeet(built[1])
    speech = padding_speech()[: RATE // 4]
    found = parakeet.search(parakeet.listen(speech), Expectation(Lexicon([("kot", 4.5)]), "k"))
    forced = parakeet.force(parakeet.listen(speech), [*found, "яя"])
    assert "kot" in found
    assert "яя" not in forced
    both = [(text, branch) for text in found for branch in found[text].keys() & forced[text].keys()]
    assert both
    assert [found[t][b] for t, b in both] == pytest.approx([forced[t][b] for t, b in both], abs=1e-4)


def test_a_second_opinion_settles_a_tie_but_is_never_sure_of_a_non_word():
    def heard(seconds, known=True):
        guesses = [Guess(text, text, known, score=4, sound=1) for text in ("kot", "kod", "koc")]
        return Opinions(guesses, [3, 3, 3], None, seconds).heard()

    settled, tied = heard([-12, -12, 0]), heard([-1, -1, -1])
    assert (settled.text, settled.sure, tied.sure) == ("koc", True, False)
    assert not heard([-12, -12, 0], known=False).sure
    assert all(sum(reading.probability for reading in one.readings) <= 1 for one in (settled, tied))


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("flags", "typed", "offered", "fetched"),
    [
        ([], io.StringIO("tak\n"), False, False),
        ([], Terminal("\n"), True, False),
        ([], Terminal(""), True, False),
        ([], Terminal("Tak\n"), True, True),
        (["--json"], Terminal("tak\n"), False, False),
        (["--second-opinion"], io.StringIO(), False, True),
    ],
)
def test_it_is_fetched_only_when_asked_for(data, built, monkeypatch, flags, typed, offered, fetched):
    shown = Terminal()
    monkeypatch.setattr("sys.stdin", typed)
    monkeypatch.setattr("sys.stdout", shown)
    monkeypatch.setattr("referee.provision.downloads.fetch_checkpoint", lambda *_, **__: built[1])
    monkeypatch.setattr(
        "referee.provision.parakeet.build_once", lambda _, *paths: shutil.copytree(*paths[:2])
    )
    assert main(["setup", *flags]) == 0
    assert ("2,5 GB" in shown.getvalue(), parakeet_folder().is_dir()) == (offered, fetched)


def test_whisper_hears_alone_without_it_and_until_it_is_loaded(data, built, whisper, say, monkeypatch):
    assert with_second_opinion(whisper, pytest.fail) is whisper

    may_load = threading.Event()
    monkeypatch.setattr("referee.provision.parakeet._load", lambda: may_load.wait(60) and Parakeet(built[1]))
    parakeet_folder().mkdir(parents=True)
    hearing = with_second_opinion(whisper, pytest.fail)
    mumble = Utterance(say("szmurgle"))
    alone = whisper.recogniser.hear_word(mumble)
    assert hearing.slow_recogniser.hear_word(mumble) == alone
    may_load.set()
    deadline = time.monotonic() + 60
    while hearing.slow_recogniser.hear_word(mumble) == alone:
        assert time.monotonic() < deadline
    assert hearing.recogniser is whisper.recogniser


@pytest.mark.parametrize(
    ("words", "asked"),
    [(["szmurgle"] * 2, True), (["lokomotywa"] * 2, False), (["lokomotywa"], False), ([], False)],
)
def test_a_chorus_goes_to_it_only_when_its_word_is_in_doubt(built, whisper, say, words, asked):
    parakeet, calls = Parakeet(built[1]), []
    judge = TwoJudges(whisper.chorus_judge, lambda: calls.append(words) or parakeet)
    answer = Utterance(mix(2, *((0.3 + 0.07 * at, say(word, at) / 2) for at, word in enumerate(words))))
    chorus = judge.judge(answer, "l", 2)
    assert bool(calls) is asked
    assert asked or chorus == whisper.chorus_judge.judge(answer, "l", 2)


def test_a_damaged_model_is_named_and_done_without(data, whisper, say, capsys):
    parakeet_folder().mkdir(parents=True)
    warnings, mumble = [], Utterance(say("szmurgle"))
    hearing = with_second_opinion(whisper, warnings.append, wait=True)
    assert hearing.slow_recogniser.hear_word(mumble) == whisper.recogniser.hear_word(mumble)
    assert main(["setup", "--second-opinion"]) == 1
    assert all(
        f"Usuń folder „{parakeet_folder()}”" in text for text in (warnings[0], capsys.readouterr().err)
    )


@pytest.mark.parametrize(
    ("said", "amid_talk", "lag", "asked"),
    [
        ("lokomotywa", False, 1, True),
        ("lokomotywa", False, 2, False),
        ("lokomotywa", True, 1, False),
        ("Sędzio, powtórz temat", False, 1, False),
    ],
)
def test_a_game_asks_it_about_a_clue_only_with_time_to_spare(whisper, say, said, amid_talk, lag, asked):
    slow = SimpleNamespace(hear_word=lambda *_, **__: Heard((Reading("pociąg", 1),), sure=True))
    listener, table = WordListener(Ear(), replace(whisper, slow_recogniser=slow), VoiceBook()), WordTable()
    table.type("")
    speech = Speech(
        -lag - 1, -lag, Utterance(say(said)), slapped=True, over_referee=False, amid_talk=amid_talk
    )
    clues = [
        given.intent.text for given in listener.hear(table.host, speech) if isinstance(given.intent, Clue)
    ]
    assert ("pociąg" in clues) == asked


def test_the_real_model_hears_more_clues_under_a_slap(request):
    if not parakeet_folder().is_dir():
        pytest.skip("needs referee setup --second-opinion")
    whisper, recordings = map(request.getfixturevalue, ("whisper", "recordings"))
    both, right = with_second_opinion(whisper, pytest.fail, wait=True).slow_recogniser, np.zeros(2)
    for word, samples in recordings(16, speaker="artikulate-m", kind="word"):
        knock, start = slap(), int(np.argmax(np.abs(samples) > np.abs(samples).max() / 10))
        samples[start : start + len(knock)] += knock * (3 * np.abs(samples).max() / np.abs(knock).max())
        clue = Utterance(samples / np.abs(samples).max())
        heard = [recogniser.hear_word(clue) for recogniser in (whisper.recogniser, both)]
        right += [one.sure and one.text.lower() == word.lower() for one in heard]
    assert right[1] > right[0]
