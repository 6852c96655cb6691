"""Which folders of tests need no Qt."""

from pathlib import Path

TESTS = Path(__file__).parents[1]
WITHOUT_QT = [
    TESTS / name for name in ("maths", "tasks", "lesson", "tables", "drawing", "figures", "controller")
]
