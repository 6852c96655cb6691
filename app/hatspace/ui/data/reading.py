"""Where a table came from, reading it from there, and putting it on show."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from hatspace.controller.data.edits import with_new_data
from hatspace.errors import InputError
from hatspace.lesson.data import Data
from hatspace.lesson.table import Column, Problem, Table
from hatspace.tables.choose import describe_choice, may_be_fitted
from hatspace.tables.options import ReadOptions
from hatspace.tables.problems import problem_of
from hatspace.tables.reader import read_file, read_text, sheet_names
from hatspace.tasks.progress import Progress

if TYPE_CHECKING:
    from hatspace.ui.window import Window


@dataclass(frozen=True)
class Origin:
    source: Path | str
    """A file, or the pasted text itself."""
    options: ReadOptions = ReadOptions()  # noqa: RUF009 (it is frozen)
    sheets: tuple[str, ...] | None = None
    """None until the file has been looked at."""

    @property
    def name(self) -> str:
        return self.source.name if isinstance(self.source, Path) else "the pasted cells"

    def with_sheets(self) -> "Origin":
        """A file that cannot be read has none; reading its table says why."""
        if self.sheets is None and isinstance(self.source, Path):
            with suppress(InputError):
                return replace(self, sheets=tuple(sheet_names(self.source)))
        return self


@dataclass(frozen=True)
class Reading:
    origin: Origin | None
    table: Table | None
    problem: Problem | None = None
    """Why there is no table."""


# A scene holds no path, so that a lesson file gives none away. A table's first column outlives its edits.
_origins: WeakKeyDictionary[Column, Origin] = WeakKeyDictionary()


def origin_of(table: Table) -> Origin | None:
    return _origins.get(table.columns[0])


def table_files() -> list[Path]:
    """Those of every table that is on show, in a step, or can come back by undo."""
    return [origin.source for origin in _origins.values() if isinstance(origin.source, Path)]


def read(origin: Origin, progress: Progress) -> Reading:
    source = origin.source
    try:
        if isinstance(source, str):
            return Reading(origin, read_text(source, origin.options, progress))
        origin = origin.with_sheets()
        return Reading(origin, read_file(source, origin.options, progress))
    except InputError as error:
        return Reading(origin, None, problem_of(error))


def numeric_columns(table: Table) -> int:
    return sum(map(may_be_fitted, table.columns))


def summary(data: Data) -> str:
    return "  ".join([describe_choice(data) + ".", *data.table.notes])


def put_on_show(window: "Window", title: str, data: Data, **model: object) -> bool:
    """One undo step. False if the data could not be shown, which the lecturer has then been told."""
    stage = window.stage
    stage.edit(title, lambda scene: with_new_data(scene, data).with_model(**model))
    if stage.scene.data != data:
        return False
    stage.maximised, stage.hover = "", None
    stage.playback.stop()
    window.banner.hide()
    window.tell(summary(data))
    return True


def announce_opened(window: "Window", origin: Origin, previewed: bool = False) -> None:
    """The scene's table came from `origin`. What was left out shows over the figures, unless `previewed`."""
    data = window.stage.scene.data
    _origins[data.table.columns[0]] = origin
    if isinstance(origin.source, Path):
        window.lessons.remember(origin.source)
    text = summary(data)
    window.tell(text)
    if not previewed:
        more = "  Ctrl+K chooses other columns." if numeric_columns(data.table) > 2 else ""
        window.banner.say(f"Opened {origin.name}.  {text}{more}", problem=False)
