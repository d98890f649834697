import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.phones.addresses import ranked
from referee.phones.clock import LONGEST_DELAY, PhoneClock, Presses

DELAYS = st.floats(0.001, LONGEST_DELAY / 2)
OFFSETS = st.floats(-1e5, 1e5)


def measured(one_way, offset):
    clock, now = PhoneClock(), 0.0
    for count in range(4):
        clock.tick(now + offset, not count, now + one_way)
        now += 2 * one_way
    return clock


@given(st.lists(st.tuples(DELAYS, OFFSETS), min_size=2, max_size=5), st.randoms())
def test_the_first_press_wins_whatever_the_delays_and_the_clocks(phones, chance):
    times = chance.sample([10 + 0.02 * at for at in range(len(phones))], len(phones))
    clocks, presses, first = [measured(*phone) for phone in phones], Presses(), []
    slowest = max(clock.delay for clock in clocks)
    for arrival, at in sorted((times[at] + phones[at][0], at) for at in range(len(phones))):
        first = first or presses.due(arrival, slowest)
        presses.add(at, clocks[at].when(times[at] + phones[at][1], arrival))
    assert (first or presses.due(11, slowest))[0] == times.index(10)


@given(st.floats(0.001, 5), st.floats(-1e6, 1e6))
def test_no_press_is_believed_further_back_than_its_phones_delay(one_way, claimed):
    earliest = 100 - min(2 * one_way, LONGEST_DELAY)
    assert earliest - 1e-9 <= measured(one_way, 0).when(claimed, 100) <= 100


def test_a_phone_that_was_never_measured_presses_when_its_press_arrives():
    assert PhoneClock().when(1, 100) == 100


@pytest.mark.parametrize("wireless", ["wlp3s0", "en0", "Intel(R) Wi-Fi 6 AX201"])
def test_the_wifi_comes_before_a_vpn_and_the_loopback_is_never_offered(wireless):
    found = [("127.0.0.1", "lo"), ("10.8.0.2", "tun0"), ("172.17.0.1", "docker0"), ("192.168.1.7", wireless)]
    assert ranked(found) == ["192.168.1.7", "10.8.0.2", "172.17.0.1"]
