"""The lessons and tables opened last, newest first."""

import json
from pathlib import Path

from hatspace.ui.storage import preferences

_KEPT = 10


def paths() -> list[Path]:
    try:
        return [Path(each) for each in json.loads(str(preferences().value("recent", "[]")))]
    except (ValueError, TypeError):  # preferences edited by hand
        return []


def add(path: Path) -> None:
    path = path.absolute()
    keep([path, *(each for each in paths() if each != path)][:_KEPT])


def keep(files: list[Path]) -> None:
    preferences().setValue("recent", json.dumps([str(each) for each in files]))
