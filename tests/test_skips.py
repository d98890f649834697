import os
import subprocess
import sys
from pathlib import Path

SKIPPING = {
    "test_inside.py": "import pytest\ndef test(): pytest.skip('needs Chromium')",
    "test_marked.py": "import pytest\n@pytest.mark.skip(reason='needs ALSA')\ndef test(): pass",
    "test_module.py": "import pytest\npytest.importorskip('no_such_library')",
    "test_expected.py": "import pytest\ndef test(): pytest.skip('needs the moon')",
    "conftest.py": "from tests import skips\nskips.EXPECTED = ['moon']",
}


def test_in_ci_only_an_expected_skip_stays_a_skip(tmp_path):
    for name, source in SKIPPING.items():
        (tmp_path / name).write_text(source)

    def summary(ci):
        command = [sys.executable, "-m", "pytest", "-q", "-ptests.skips", "--continue-on-collection-errors"]
        settings = {
            "CI": ci,
            "PYTHONPATH": str(Path(__file__).parents[1]),
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        }
        done = subprocess.run(
            command, cwd=tmp_path, env=os.environ | settings, capture_output=True, text=True
        )
        return done.returncode, done.stdout.splitlines()[-1].partition(" in ")[0]

    assert summary("") == (0, "4 skipped")
    assert summary("true") == (1, "1 failed, 1 skipped, 2 errors")
