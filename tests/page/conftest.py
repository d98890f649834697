import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.page.tables import PATIENCE, TypedTable

LAPTOP = {"width": 1366, "height": 650}


# Playwright keeps an event loop running on this thread, which other packages' tests must not inherit.
@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        pytest.skip("Chromium is not on the path")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path) as chromium:
        yield chromium


@pytest.fixture
def page(browser):
    """Fails the test on a script error, a breach of the content policy or a request to another machine."""
    problems = []

    def logged(message):
        # Knocking on a referee that has gone is expected.
        if message.type == "error" and "WebSocket connection" not in message.text:
            problems.append(message.text)

    with browser.new_context(viewport=LAPTOP, reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE * 1000)
        context.on("console", logged)
        context.on("weberror", lambda error: problems.append(error.error))
        context.on(
            "request", lambda sent: sent.url.startswith("http://127.0.0.1:") or problems.append(sent.url)
        )
        yield context.new_page()
    assert problems == []


@pytest.fixture
def typed():
    """Starts `referee` with typed input, on a free port unless another is given."""
    with ExitStack() as stack:
        yield lambda *arguments, port=0: stack.enter_context(TypedTable(*arguments, "--port", str(port)))
