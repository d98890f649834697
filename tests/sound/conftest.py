import pytest

from referee.voice.synthesis import Synthesiser


@pytest.fixture(scope="session")
def synthesiser():
    with Synthesiser(system_voice=False) as synthesiser:
        yield synthesiser
