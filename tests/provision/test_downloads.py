import errno
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from referee.bundled import MODELS
from referee.errors import RefereeError
from referee.provision.downloads import Download, fetch, making

PIECE = 10_000
CONTENT = bytes(range(256)) * 400


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        asked = int(re.search(r"\d+", self.headers.get("Range", "0"))[0])
        server.requests.append(asked)
        server.headers = self.headers
        if server.status:
            self.send_error(server.status)
            return
        if asked >= len(server.content):
            self.send_error(416)
            return
        start = asked if server.honours_ranges else 0
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(server.content) - start))
        self.end_headers()
        self.wfile.write(server.content[start : server.reaches][: server.each_time])

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    # The client saves ten megabytes at a time, and waits a second before each retry.
    monkeypatch.setattr("huggingface_hub.constants.DOWNLOAD_CHUNK_SIZE", PIECE)
    monkeypatch.setattr("huggingface_hub.file_download.time", SimpleNamespace(sleep=lambda _: None))
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.content, server.requests, server.honours_ranges = CONTENT, [], True
        server.status = server.reaches = server.each_time = None
        url = f"http://127.0.0.1:{server.server_port}/model.bin"
        server.download = Download("model.bin", url, len(CONTENT), hashlib.sha256(CONTENT).hexdigest())
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_a_file_is_fetched_once_with_progress_on_standard_error(server, tmp_path, capsys):
    for _ in range(2):
        assert fetch(server.download, tmp_path).read_bytes() == CONTENT
    assert server.requests == [0]
    out, err = capsys.readouterr()
    assert not out
    assert "Pobieram model.bin" in err


def test_a_connection_that_keeps_dropping_is_resumed(server, tmp_path):
    server.each_time = 20_000
    assert fetch(server.download, tmp_path).read_bytes() == CONTENT
    assert server.requests == list(range(0, len(CONTENT), 20_000))


@pytest.mark.parametrize("honours_ranges", [True, False])
def test_a_lost_connection_leaves_no_model_and_the_next_run_carries_on(server, tmp_path, honours_ranges):
    server.reaches, server.honours_ranges = 30_000, honours_ranges
    with pytest.raises(RefereeError, match="nie ma połączenia"):
        fetch(server.download, tmp_path)
    assert not (tmp_path / "model.bin").exists()
    server.reaches = None
    assert fetch(server.download, tmp_path).read_bytes() == CONTENT
    assert server.requests[-1] == 30_000


@pytest.mark.parametrize("content", [CONTENT[::-1], CONTENT + b"more"], ids=["other", "longer"])
def test_a_damaged_file_is_refused_and_fetched_afresh(server, tmp_path, content):
    server.content = content
    with pytest.raises(RefereeError, match="uszkodzony"):
        fetch(server.download, tmp_path)
    assert not (tmp_path / "model.bin").exists()
    server.content = CONTENT
    assert fetch(server.download, tmp_path).read_bytes() == CONTENT


@pytest.mark.parametrize("stated", [True, False], ids=["its size stated", "its size unknown"])
def test_a_whole_file_that_was_never_renamed_is_kept(server, tmp_path, stated):
    (tmp_path / "model.bin.part").write_bytes(CONTENT)
    download = server.download if stated else Download("model.bin", server.download.url)
    assert fetch(download, tmp_path).read_bytes() == CONTENT
    assert 0 not in server.requests


def test_a_download_sends_no_token_and_writes_only_to_its_folder(server, tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    program = (
        "import sys, pathlib, referee.provision.downloads as d; "
        "d.fetch(d.Download('a', sys.argv[1]), pathlib.Path(sys.argv[2]))"
    )
    others = {name: value for name, value in os.environ.items() if not name.startswith(("HF_", "XDG_"))}
    subprocess.run(
        [sys.executable, "-c", program, server.download.url, tmp_path / "data"],
        env=others | {"HOME": str(home), "USERPROFILE": str(home), "HF_TOKEN": "hf_secret"},
        check=True,
    )
    assert (tmp_path / "data" / "a").read_bytes() == CONTENT
    assert list(home.iterdir()) == []
    assert "hf_secret" not in str(server.headers)


def test_a_refusal_names_its_status(server, tmp_path):
    server.status = 404
    with pytest.raises(RefereeError, match="404"):
        fetch(server.download, tmp_path)


def test_a_full_disk_is_found_before_fetching(server, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
    with pytest.raises(RefereeError, match="brakuje 1 MB"):
        fetch(server.download, tmp_path)
    assert not server.requests


def test_a_folder_that_cannot_be_written_names_the_remedy(server, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(RefereeError, match="REFEREE_DATA"):
        fetch(server.download, tmp_path / "file" / "models")


def test_referees_started_together_fetch_once(server, tmp_path):
    with ThreadPoolExecutor() as pool:
        paths = list(pool.map(lambda _: fetch(server.download, tmp_path), range(3)))
    assert [path.read_bytes() for path in paths] == [CONTENT] * 3
    assert server.requests == [0]


def test_a_folder_appears_whole_or_not_at_all(tmp_path):
    folder = tmp_path / "built"

    def run_out_of_space():
        with making(folder) as draft:
            (draft / "first").touch()
            raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(RefereeError, match="zabrakło miejsca"):
        run_out_of_space()
    assert not [path for path in tmp_path.iterdir() if path.is_dir()]
    with making(folder) as draft:
        (draft / "second").touch()
        assert not folder.exists()
    assert [path.name for path in folder.iterdir()] == ["second"]
    with making(folder) as draft:
        assert draft is None


def test_the_manifest_pins_every_file():
    models = json.loads((MODELS / "manifest.json").read_text(encoding="utf-8"))["models"]
    assert "openai/whisper-small" in models
    for model in models.values():
        assert model["licence"]
        assert re.fullmatch("[0-9a-f]{40}", model["revision"])
        assert all(file["size"] > 0 and len(file["sha256"]) == 64 for file in model["files"])
