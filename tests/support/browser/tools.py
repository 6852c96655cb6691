"""The programs and npm packages that `run.py test` installs for the tests in browsers."""

import os
import shutil
import sys
from pathlib import Path

import pytest

NPM = Path(sys.prefix) / "npm/node_modules"


def _missing(name):
    # CI must not pass for want of a tool.
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is missing; run python3 run.py test")


def program(name):
    return shutil.which(name) or _missing(name)


def npm_file(name):
    return NPM / name if (NPM / name).exists() else _missing(name)
