import pytest
from hypothesis import HealthCheck, settings

from referee.voice.synthesis import Synthesiser
from tests.skips import pytest_make_collect_report, pytest_runtest_makereport  # noqa: F401

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def state_folder(tmp_path, monkeypatch):
    """Keeps tests away from the user's saved games."""
    folder = tmp_path / "state"
    monkeypatch.setenv("REFEREE_STATE", str(folder))
    return folder


@pytest.fixture
def synthesiser():
    """New for each test: how eSpeak says a thing depends on all that it has said before."""
    with Synthesiser(system_voice=False) as opened:
        yield opened
