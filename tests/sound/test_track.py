import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from referee.sound.track import Track

SOUNDS = st.lists(st.tuples(st.integers(0, 500), st.integers(0, 300)), max_size=6)


@given(SOUNDS, st.integers(1, 200))
def test_reading_in_any_pieces_gives_the_mix(sounds, piece):
    track, expected = Track(), np.zeros(1000)
    for start, length in sounds:
        track.add(np.arange(length, dtype=np.float32), start)
        expected[start : start + length] += np.arange(length)
    read = np.concatenate([track.read(piece) for _ in range(800 // piece + 1)])
    assert np.array_equal(read[:800], expected[:800])


def test_appended_sounds_follow_one_another_and_never_start_in_the_past():
    track, sound = Track(), np.ones(100, dtype=np.float32)
    assert [track.append(sound), track.append(sound)] == [0, 100]
    track.read(500)
    assert track.append(sound) == 500


def test_a_cut_fades_out_and_drops_the_queue():
    track = Track()
    track.append(np.ones(2000, dtype=np.float32))
    track.append(np.ones(2000, dtype=np.float32))
    track.cut(1000)
    mix = track.read(4000)
    assert (mix[:1000] == 1).all()
    assert np.abs(np.diff(mix)).max() < 0.01
    assert not mix[1200:].any()
