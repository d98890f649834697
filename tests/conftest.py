import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def state_folder(tmp_path, monkeypatch):
    """Keeps tests away from the user's saved games."""
    folder = tmp_path / "state"
    monkeypatch.setenv("REFEREE_STATE", str(folder))
    return folder
