"""What lies behind `hatspace.export`."""

from os import PathLike
from pathlib import Path
from typing import Any

from hatspace.lesson.from_arrays import data_from
from hatspace.lesson.scene import Scene
from hatspace.lesson.summary import Summary
from hatspace.output.process import export_apart
from hatspace.output.request import Exhibit, Options, Request


def export(
    x: Any, y: Any, path: str | PathLike[str], title: str, caption: str, options: Options, **model: Any
) -> Path:
    data = data_from(x, y)
    Summary(data, **model)  # refuses what `hatspace.fit` refuses
    exhibit = Exhibit(Scene(data).with_model(**model), title, caption)
    return export_apart(Request((exhibit,), Path(path).expanduser(), options))[0]
