"""In CI a skip fails unless it is expected, so that a missing package cannot pass for a green test."""

import os
from pathlib import Path

import pytest

_SHARED = Path(__file__).resolve().parents[2] / "shared"
# Words from the reason. Other people's recordings and word lists are no part of the project,
# and the second model is too large to fetch for a test.
EXPECTED = ("--second-opinion", *(() if _SHARED.is_dir() else ("../shared",)))


def _judged(report):
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        reason = report.longrepr[2]
        if not any(words in reason for words in EXPECTED):
            report.outcome, report.longrepr = (
                "failed",
                f"{reason}, which tests/skips.py does not expect in CI",
            )
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _judged((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _judged((yield))
