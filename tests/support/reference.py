"""Data with known answers."""

import os
from pathlib import Path

import pytest

SET_A = [1, 2, 3, 5, 6, 8], [2, 1, 4, 4, 7, 7]
SET_B = [0, 1, 2], [6, 0, 0]

DEGENERATE = {
    "no points": ([], []),
    "one point": ([2], [3]),
    "all x equal": ([2, 2, 2, 2], [1, 3, 4, 8]),
    "all y equal": ([1, 2, 4, 7], [3, 3, 3, 3]),
    "all y zero": ([1, 2, 4, 7], [0, 0, 0, 0]),
    "two points": ([1, 4], [2, 5]),
    "on a line": ([1, 2, 4, 7], [3, 5, 9, 15]),
    "coincident": ([1, 1, 1], [2, 2, 2]),
}

_SHARED = Path(__file__).resolve().parents[3] / "shared"


def shared(name, folder="data"):
    """A file of outside data, which lies beside the project and never in it."""
    if not (_SHARED / folder).is_dir():
        reason = f"the reference data is not at ../shared/{folder}"
        if os.environ.get("CI") == "true":
            pytest.fail(reason)
        pytest.skip(reason)
    return _SHARED / folder / name
