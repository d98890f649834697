import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.hearing.whisper import build
from referee.hearing.whisper.checkpoint import FILES, Sizes
from referee.hearing.whisper.decoder import Decoder
from referee.hearing.whisper.encoder import FRAME, TAIL, Encoder
from referee.hearing.whisper.graphs import quantise
from referee.hearing.whisper.padding import Padding
from referee.provision.downloads import fetch_checkpoint
from referee.samples import RATE

TINY = "openai/whisper-tiny"
TEXTS = (" Żółta łódź, ciężki tankowiec.", " Żółta woda", " kot")


@pytest.fixture(scope="module")
def exact(tmp_path_factory):
    """The graphs in floats, with no stored padding."""
    folder = tmp_path_factory.mktemp("exact")
    for step in build.steps(fetch_checkpoint(TINY, FILES), folder, int8=False)[:-1]:
        step()
    nothing = Padding.none(Sizes.read(folder), Sizes.read(folder).encoder_layers)
    return Encoder(folder, padding=nothing), Decoder(folder, padding=nothing)


@pytest.fixture(scope="module")
def shipped(tmp_path_factory):
    """Built anew: one from the data folder may have the tokens of an earlier vocabulary."""
    folder = tmp_path_factory.mktemp("shipped")
    for step in build.steps(fetch_checkpoint(TINY, FILES), folder):
        step()
    return Encoder(folder), Decoder(folder)


def next_scores(decoder, state):
    """[token, next token] along each of the texts."""
    tree, branches = decoder.listen(state), [decoder.tokens.encode(text) for text in TEXTS]
    tree.grow(branches)
    return np.array([tree.next_scores(b[:length]) for b in branches for length in range(len(b) + 1)])


def divergence(scores, others):
    return float((np.exp(scores) * (scores - others)).sum(axis=1).mean())


def test_the_graphs_compute_what_transformers_does(exact):
    torch = pytest.importorskip("torch", reason="needs torch and transformers")
    transformers = pytest.importorskip("transformers", reason="needs torch and transformers")
    model = transformers.WhisperForConditionalGeneration.from_pretrained(fetch_checkpoint(TINY, FILES)).eval()
    (encoder, decoder), speech = exact, build.padding_speech()

    features = encoder.features(np.pad(speech, (0, 30 * RATE)))
    theirs = transformers.WhisperFeatureExtractor()(speech, sampling_rate=RATE).input_features[0]
    np.testing.assert_allclose(features - features.max(), theirs - theirs.max(), atol=2e-3)

    with torch.no_grad():
        whole = model.model.encoder(torch.from_numpy(features)[None])
        prompts = [torch.tensor([decoder.tokens.prompt + decoder.tokens.encode(text)]) for text in TEXTS]
        logits = torch.cat([model(encoder_outputs=whole, decoder_input_ids=p).logits[0, 3:] for p in prompts])
    state = encoder.encode_features(features).state
    np.testing.assert_allclose(state, whole.last_hidden_state[0], atol=0.01)
    expected = logits[:, decoder.offered].log_softmax(dim=1)
    np.testing.assert_allclose(next_scores(decoder, state), expected, atol=0.03)


def test_int8_and_pooled_padding_stay_near_the_whole_window_and_a_cut_one_does_not(exact, shipped, say):
    speech = say("Żółta woda", voice=1)
    encoder, decoder = shipped
    bare_encoder, bare_decoder = exact
    whole = next_scores(bare_decoder, bare_encoder.encode(np.pad(speech, (0, 30 * RATE))).state)
    short = divergence(whole, next_scores(decoder, encoder.encode(speech).state))
    cut = divergence(whole, next_scores(bare_decoder, bare_encoder.encode(speech).state))
    assert short < 0.15
    assert cut > 3 * short


def test_a_branch_scores_the_same_alone_step_by_step_and_among_others(shipped):
    encoder, decoder = shipped
    state = encoder.encode(build.padding_speech()).state
    branches = [decoder.tokens.encode(text) for text in TEXTS]
    together, alone = decoder.listen(state), decoder.listen(state)
    together.grow(reversed(branches))
    for length in range(len(branches[1])):
        alone.grow([branches[1][:length]])
    assert alone.score(branches[1]) == pytest.approx(together.score(branches[1]), abs=0.3)


def test_a_token_outside_the_head_is_scored_all_the_same(shipped):
    encoder, decoder = shipped
    tree = decoder.listen(encoder.encode(build.padding_speech()).state)
    tree.grow([()])
    (token,) = decoder.tokens.encode(" kot")
    offered = tree.next_score((), token)
    with pytest.MonkeyPatch.context() as patch:
        patch.delitem(decoder.column, token)
        assert tree.next_score((), token) == pytest.approx(offered, abs=0.5)


@given(st.integers(0, 3 * RATE), st.floats(1e-4, 1))
def test_features_ignore_the_level_and_end_in_the_padding(shipped, length, gain):
    encoder, _ = shipped
    samples = np.random.default_rng(length).uniform(-1, 1, length).astype(np.float32)
    features = encoder.features(samples)
    assert features.shape == (encoder.sizes.mels, 2 * (-(-length // FRAME) + TAIL))
    np.testing.assert_allclose(features[:, -TAIL:], -0.75, atol=1e-5)
    np.testing.assert_allclose(encoder.features(samples * np.float32(gain)), features, atol=1e-3)


@given(st.integers(0, 10**6), st.floats(-1, 1))
def test_quantised_pairs_cannot_overflow_sixteen_bits(seed, offset):
    matrix = (np.random.default_rng(seed).standard_normal((64, 8)) + offset).astype(np.float32)
    whole, scale = quantise(matrix)
    assert (np.abs(whole * scale - matrix) <= 0.501 * scale).all()
    pairs = whole.astype(int).reshape(-1, 2, 8)
    assert 255 * np.maximum(pairs, 0).sum(axis=1).max() < 2**15
    assert 255 * np.minimum(pairs, 0).sum(axis=1).min() >= -(2**15)


@pytest.mark.skipif(sys.platform != "linux", reason="counts threads in /proc")
@pytest.mark.parametrize("program", ["referee.cli.main", "scripts.measuring.benchmark"])
def test_numpy_starts_no_threads_to_spin_against_the_model(program):
    code = (
        f"import os, {program}, numpy; numpy.eye(500) @ numpy.eye(500); print(*os.listdir('/proc/self/task'))"
    )
    unset = {name: value for name, value in os.environ.items() if not name.endswith("_NUM_THREADS")}
    assert len(subprocess.check_output([sys.executable, "-c", code], env=unset).split()) == 1
