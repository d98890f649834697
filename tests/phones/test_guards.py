"""Nobody else gets in, and no phone does more than its own player may."""

import socket
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import pytest

from referee.phones.limits import LONGEST_SOUND
from tests.page.tables import TypedTable, wait_until
from tests.phones.tables import HIT, WORD_GAME, Phone


def listening(process):
    """The addresses of its sockets, as Linux writes them."""
    own = {link.readlink().name for link in Path(f"/proc/{process.pid}/fd").iterdir() if link.is_symlink()}
    rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()[1:]]
    return sorted(row[1][:8] for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in own)


@pytest.mark.skipif(not Path("/proc/net/tcp").exists(), reason="needs Linux")
def test_only_the_switch_opens_a_port_to_the_network_and_it_closes_it_again():
    loopback, anywhere = "0100007F", "00000000"
    with TypedTable("--port", "0") as game:
        wait_until(lambda: game.told("question"))
        assert listening(game.process) == [loopback]
        for count, (line, more) in enumerate(
            (("włącz telefony", [anywhere] * 2), ("wyłącz telefony", [])), 1
        ):
            game.type(line)
            wait_until(lambda count=count: len(game.told("notice")) == count)
            assert listening(game.process) == [*more, loopback]


def test_a_stranger_gets_nothing_and_bad_messages_change_nothing(table):
    game, other = table(*WORD_GAME), table(*WORD_GAME)
    stranger, (ala,) = Phone(game.link), game.seat("Ala")
    elsewhere = Phone(other.link).path
    paths = ("/", "/link", "/js/main.js", elsewhere, f"{elsewhere}events", f"{ala.path}../index.html")
    assert {stranger.get(path) for path in (*paths, f"{ala.path}index.html")} <= {404, 405}
    assert stranger.get(ala.path) == 200
    assert stranger.post("press", {"time": 1})[0] == stranger.post("sound/16000/0", b"\0\0")[0] == 403
    bad = (b"", b"[" * 1000, b"\xff", b'{"time": "now"}', b'{"time": -1}', b'{"time": 1e999}')
    assert {ala.post("press", body)[0] for body in bad} == {400}
    assert ala.post("use", {"key": "x" * 2000})[0] == 413
    assert ala.post("use", {"key": "x", "intent": {"intent": "End", "confirmed": True}})[0] == 409
    assert ala.post("sound/16000/0", b"\0\0") == (409, "Teraz nie słucham.")
    assert ala.post("join", {"name": "Celina"})[0] == 409
    with socket.create_connection(("127.0.0.1", ala.port), 5) as huge:
        huge.sendall(
            f"POST {ala.path}use HTTP/1.1\r\nHost: x\r\nContent-Length: {LONGEST_SOUND + 1}\r\n\r\n".encode()
        )
        assert huge.recv(100).startswith(b"HTTP/1.1 400")
    game.type(*HIT)
    game.await_event("ruling")
    wait_until(lambda: ala.controls)
    assert [*ala.controls] == ["Sprzeciw: tratwa"]
    status, complaints = game.leave()
    assert (status, "Traceback" in complaints) == (0, False)


def test_a_flood_and_a_crowd_of_connections_are_refused_while_the_others_play(table):
    game = table(*WORD_GAME)
    flooder, celina = game.seat("Ala", "Celina")
    statuses = Counter()
    while not statuses[429]:
        statuses[flooder.post("tick", {"time": 1})[0]] += 1
        assert statuses.total() < 2000
    with ExitStack() as stack:
        place = ("127.0.0.1", celina.port)
        crowd = [stack.enter_context(socket.create_connection(place, 3, ("127.0.0.2", 0))) for _ in range(41)]
        assert crowd[-1].recv(1) == b""
        celina.press()
        assert game.await_event("buzzed")["player"] == "Celina"
