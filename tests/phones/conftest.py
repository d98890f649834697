from contextlib import ExitStack

import pytest

from tests.page.conftest import browser  # noqa: F401
from tests.phones.tables import PhoneTable


@pytest.fixture
def table():
    """Starts a typed game that lets phones in."""
    with ExitStack() as stack:
        yield lambda *arguments: stack.enter_context(PhoneTable(*arguments))
