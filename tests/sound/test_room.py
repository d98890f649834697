import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.samples import RATE
from referee.sound.room import LAPTOP, Acoustics, carry, mix

metres = st.integers(-150, 150).map(lambda centimetres: centimetres / 100)


def energy(samples):
    return float(np.square(samples).sum())


@given(st.lists(st.tuples(metres, metres), min_size=1, max_size=5))
def test_a_farther_microphone_hears_a_click_later_and_weaker(microphones):
    mouth = (0.205, 0.4)
    responses = Acoustics(np.random.default_rng(0), microphones=microphones).response(mouth)
    distances = np.linalg.norm(np.subtract(microphones, mouth), axis=1)
    arrivals = (responses != 0).argmax(axis=1)
    assert arrivals / RATE * 343 == pytest.approx(distances - distances.min(), abs=0.011)
    assert responses[range(len(microphones)), arrivals] == pytest.approx(distances.min() / distances)


@given(st.floats(0.15, 0.8), st.floats(0.3, 3), st.integers(0, 100))
def test_the_walls_ring_as_long_and_as_loud_as_asked(decay, reach, seed):
    response = Acoustics(np.random.default_rng(seed), decay, reach).seat(reach)
    assert energy(response[1:]) == pytest.approx(response[0] ** 2, rel=0.001)
    _, second, third, _ = map(energy, np.array_split(response, 4))
    # A quarter of the decay is 15 dB for the bass, and the treble dies a third faster.
    assert 12 < 10 * np.log10(second / third) < 20


def test_a_phone_held_up_hears_its_owner_over_the_neighbour_and_the_laptop_does_not():
    chance = np.random.default_rng(0)
    mouths, phones = [(-0.4, 0.7), (0.4, 0.7)], [(-0.4, 0.5), (0.4, 0.5)]
    room, voice = Acoustics(chance, microphones=[LAPTOP, *phones]), chance.standard_normal(RATE, np.float32)
    left, right = (np.square(carry(voice, room.response(mouth))).sum(axis=1) for mouth in mouths)
    laptop, left_phone, right_phone = 10 * np.log10(left / right)
    assert abs(laptop) < 1
    assert min(left_phone, -right_phone) > 8


def test_carrying_is_convolution():
    samples, response = np.random.default_rng(0).standard_normal((2, 300), np.float32)
    assert carry(samples, response[:70]) == pytest.approx(np.convolve(samples, response[:70]), abs=1e-4)


@given(st.lists(st.tuples(st.integers(-30, 30), st.integers(0, 40)), max_size=4))
def test_a_mix_keeps_exactly_what_falls_inside_it(spans):
    parts = [(start / RATE, np.ones((2, length), np.float32)) for start, length in spans]
    sounding = [sum(start <= at < start + length for start, length in spans) for at in range(20)]
    assert (mix(20 / RATE, *parts) == sounding).all()
