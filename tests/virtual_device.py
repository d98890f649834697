"""The virtual sound device, for tests."""

import pytest

from scripts.measuring.virtual_device import missing, open_device


def virtual_device():
    """A context manager. It skips the test where PulseAudio or PortAudio is missing."""
    if packages := missing():
        pytest.skip(f"needs {packages}")
    return open_device()
