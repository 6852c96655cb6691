"""Whose points the figure shows: the scene's if they are two classes, or else a stand-in of its own.

The stand-in is a seeded sample of a mixture. Edits to it are kept in the panel, never in the scene's data.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from hatspace.errors import InputError
from hatspace.figures.scenes import with_other_data
from hatspace.figures.settings import Option
from hatspace.figures.shared.results import rows_of
from hatspace.lesson.data import Data, Rows
from hatspace.lesson.scene import SampleEdits, Scene
from hatspace.lesson.table import MAX_MAGNITUDE, Column, Table
from hatspace.maths.arrays import Flags, Floats
from hatspace.maths.classes.mixture import Mixture

NAME = "classes"

MIXTURE = Option(NAME, "mixture", 23, (0, 10**18 - 1))
EACH = Option(NAME, "each", 100)
EDITS = Option(NAME, "edits", SampleEdits())
"""The edits to the stand-in, which have no effect while another sample is on show."""
STATE = MIXTURE, EDITS

_NAMES = "x₁", "x₂", "class"
_MOST_ROWS = 100_000


@dataclass(frozen=True)
class Sample:
    """Points in the plane, each in one of two classes whose values of y are `codes`."""

    data: Data
    codes: tuple[float, float]
    mixture: Mixture | None
    """What the points were drawn from, if that is known."""

    @cached_property
    def rows(self) -> Rows:
        return rows_of(self.data)

    @cached_property
    def second(self) -> Flags:
        return self.rows.y == self.codes[1]

    def without(self, row: int) -> "Sample":
        """The sample less one row: an equal value wherever that row is moved to."""
        edits = tuple(cell for cell in self.data.edits if cell[0] != row or row >= self.data.table.rows)
        edits = tuple((*cell[:2], 0.0) if cell[0] == row else cell for cell in edits)
        return replace(self, data=replace(self.data, edits=edits, removed=self.data.removed | {row}))


def two_values(values: Floats) -> tuple[float, float] | None:
    """The lower and the higher of these values, if there are just two besides missing ones."""
    known = values[np.isfinite(values)]
    if not len(known):
        return None
    low, high = float(known.min()), float(known.max())
    return (low, high) if low < high and ((known == low) | (known == high)).all() else None


@lru_cache(maxsize=4)
def _classes_in(data: Data) -> Sample | None:
    if len(data.x_columns) != 2 or any(map(data.is_text, data.x_columns)):
        return None
    # Removed rows and overwritten cells count, so that a class can be emptied and filled again.
    values = data.values(data.y_column)
    codes = two_values(values) or two_values(
        np.concatenate([values, data.table.columns[data.y_column].values])
    )
    if codes is None:
        return None
    number = data.table.mixture if (*data.x_names, data.y_name) == _NAMES else None
    return Sample(data, codes, None if number is None else _mixture(number))


@lru_cache(maxsize=4)
def _mixture(number: int) -> Mixture:
    return Mixture.numbered(number)


@lru_cache(maxsize=4)
def _drawn(number: int, each: int, seed: int) -> Data:
    points, second = _mixture(number).sample(each, seed)
    columns = (*points.round(4).T.copy(), second.astype(float))
    table = Table(
        tuple(map(Column, _NAMES, columns)), f"Gaussian mixture {number}, sample {seed}", mixture=number
    )
    return Data(table, (0, 1), 2)


def shows_own_data(scene: Scene) -> bool:
    """Whether the points on show are the scene's data."""
    return _classes_in(scene.data) is not None


def _draw_of(scene: Scene) -> tuple[int, int, int]:
    return int(MIXTURE.get(scene)), int(EACH.get(scene)), scene.experiment.seed


def _edits_in_force(scene: Scene) -> SampleEdits | None:
    edits: SampleEdits = EDITS.get(scene)
    return edits if (edits.mixture, edits.each, edits.seed) == _draw_of(scene) else None


def _stand_in(scene: Scene) -> Data:
    data, edits = _drawn(*_draw_of(scene)), _edits_in_force(scene)
    return replace(data, edits=edits.cells, removed=edits.removed) if edits else data


def sample_of(scene: Scene) -> Sample:
    return _classes_in(scene.data) or Sample(_stand_in(scene), (0.0, 1.0), _mixture(_draw_of(scene)[0]))


def edited(scene: Scene, edit: Callable[[Scene], Scene]) -> Scene:
    """Applies an edit of a scene's data to whichever points are on show."""
    if shows_own_data(scene):
        return edit(scene)
    data = edit(replace(scene, data=_stand_in(scene))).data
    return EDITS.set(scene, SampleEdits(*_draw_of(scene), data.edits, data.removed))


def with_mixture_data(scene: Scene) -> Scene:
    """The scene with the stand-in as its data or, if it has two classes already, a new sample."""
    if shows_own_data(scene):
        scene = scene.with_experiment(seed=scene.experiment.seed + 1)
    before, drawn = sample_of(scene), with_other_data(scene, _stand_in(scene))
    same = before.mixture is sample_of(drawn).mixture
    return drawn.with_view(NAME, scene.panel(NAME).view) if same else drawn


def check_state(scene: Scene) -> None:
    """Raises InputError for edits from a file that the figure cannot use."""
    edits: SampleEdits = EDITS.get(scene)
    rows = [row for row, _, _ in edits.cells]
    last = max(2 * EACH.get(scene) - 1, *rows, 0)
    if not (
        all(0 <= row < _MOST_ROWS for row in (*rows, *edits.removed))
        and (not _edits_in_force(scene) or all(row <= last for row in edits.removed))
        and all(
            value in (0, 1) if column == 2 else column in (0, 1) and abs(value) <= MAX_MAGNITUDE
            for _, column, value in edits.cells
        )
    ):
        raise InputError(f"the figure {NAME!r} has a mixture or edits to its points that it cannot use")
