import asyncio
import http.client
import json
import queue
import socket
from contextlib import closing
from pathlib import Path

import pytest
from tornado.httpclient import HTTPClientError, HTTPRequest
from tornado.websocket import websocket_connect

from referee.errors import RefereeError
from referee.host.inputs import Input, Source, Undo
from referee.page import server as serving
from referee.page.server import LONGEST_MESSAGE, Server, listen
from tests.page.tables import PATIENCE

STATIC = Path(serving.__file__).parent / "static"


@pytest.fixture
def lines():
    return queue.Queue()


@pytest.fixture
def server(lines):
    with closing(Server(listen(0), lines.put)) as server:
        yield server


def get(server, path="/", method="GET", **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)) as connection:
        connection.request(method, path, headers=headers)
        response = connection.getresponse()
        return response.status, response.headers, response.read()


def link(server, **headers):
    return websocket_connect(HTTPRequest(f"ws://127.0.0.1:{server.port}/link", headers=headers))


def test_the_page_is_polish_and_loads_nothing_from_elsewhere(server):
    status, headers, body = get(server)
    assert (status, headers["Content-Type"]) == (200, "text/html; charset=utf-8")
    assert '<html lang="pl">' in body.decode()
    sources = {
        source for rule in headers["Content-Security-Policy"].split(";") for source in rule.split()[1:]
    }
    assert sources == {"'none'", "'self'"}


@pytest.mark.parametrize(("suffix", "kind"), [("js", "javascript"), ("css", "css"), ("woff2", "woff2")])
def test_every_asset_is_served_with_its_type(server, suffix, kind):
    assets = list(STATIC.rglob(f"*.{suffix}"))
    assert assets
    for asset in assets:
        _, headers, body = get(server, f"/{asset.relative_to(STATIC).as_posix()}")
        assert kind in headers["Content-Type"]
        assert body == asset.read_bytes()


@pytest.mark.parametrize(
    "path", ["/../server.py", "/%2e%2e/server.py", "/js/../../server.py", "/js", "/a.js"]
)
def test_nothing_else_is_served(server, path):
    assert get(server, path)[0] == 404


def test_a_form_cannot_be_posted(server):
    assert get(server, method="POST")[0] == 405


@pytest.mark.parametrize("host", ["example.test:{}", "127.0.0.1.example.test:{}", "localhost", "localhost:1"])
def test_other_hosts_are_refused(server, host):
    status, _, body = get(server, Host=host.format(server.port))
    assert status == 403
    assert server.address in body.decode()


def test_localhost_is_the_same_place(server):
    assert get(server, Host=f"localhost:{server.port}")[0] == 200


@pytest.mark.parametrize(
    "origin", ["http://example.test", "http://127.0.0.1:1", "https://127.0.0.1:{}", "null"]
)
def test_other_origins_are_refused(server, origin):
    origin = origin.format(server.port)

    async def connect():
        await link(server, Origin=origin)

    assert get(server, Origin=origin)[0] == 403
    with pytest.raises(HTTPClientError, match="403"):
        asyncio.run(connect())


def test_a_site_whose_name_points_here_cannot_link(server):
    async def connect():
        await link(server, Host=f"example.test:{server.port}", Origin=f"http://example.test:{server.port}")

    with pytest.raises(HTTPClientError, match="403"):
        asyncio.run(connect())


def test_a_new_page_gets_the_latest_view_and_only_its_controls_intents_reach_the_game(server, lines):
    async def visit():
        with closing(await link(server, Origin=server.address.rstrip("/"))) as page:
            shown = json.loads(await page.read_message())
            await page.write_message(b"\xff", binary=True)
            await page.write_message(" ")
            await page.write_message("Sędzio, cofnij")
            await page.write_message('{"intent": {"intent": "Chorus", "outcome": "same", "words": []}}')
            await page.write_message('{"intent": {"intent": "Undo", "steps": 0}}')
            await page.write_message('{"intent": {"intent": "Undo"}, "question": 3}')
            await page.write_message("a" * (LONGEST_MESSAGE + 1))
            return shown, await page.read_message()

    server.publish("view", b'{"view": 1}')
    server.publish("view", b'{"view": 2}')
    assert asyncio.run(visit()) == ({"view": 2}, None)
    assert list(lines.queue) == [Input(Undo(), Source.PAGE, question=3)]


def test_the_usual_port_gives_way_when_it_is_taken(monkeypatch):
    with listen(0) as taken:
        address, usual = taken.getsockname()
        monkeypatch.setattr(serving, "USUAL_PORT", usual)
        with listen(None) as other:
            assert (address, other.family) == ("127.0.0.1", socket.AF_INET)
            assert other.getsockname()[1] != usual
        with pytest.raises(RefereeError, match=f"port {usual} jest zajęty"):
            listen(usual)
    with listen(None) as again:
        assert again.getsockname()[1] == usual


@pytest.mark.parametrize("port", [-1, 65536, 10**30])
def test_a_port_that_cannot_exist_is_refused(port):
    with pytest.raises(RefereeError, match="Nie ma portu"):
        listen(port)
