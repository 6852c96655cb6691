"""The tests of everything below the renderers load where Qt cannot be imported."""

import subprocess
import sys

from support.folders import TESTS, WITHOUT_QT

_BLOCKED = "import sys; sys.modules['PySide6'] = None; import pytest; sys.exit(pytest.main())"
_NO_PLUGINS = "-p no:pytest-qt -p no:xvfb -p no:cacheprovider -W ignore::pytest.PytestConfigWarning"


def test_their_modules_and_fixtures_need_no_qt():
    folders = [folder for folder in WITHOUT_QT if folder.exists()]
    command = [sys.executable, "-c", _BLOCKED, *_NO_PLUGINS.split(), "--setup-plan", "-q", *folders]
    done = subprocess.run(command, cwd=TESTS.parent, capture_output=True, encoding="utf-8", errors="replace")
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr
