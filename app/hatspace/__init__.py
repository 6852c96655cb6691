"""Hatspace: least squares, live.

Each function imports what it needs when called, so that importing the package loads neither Qt nor numpy.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from hatspace.api import arguments
from hatspace.errors import InputError

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from os import PathLike
    from pathlib import Path

    from numpy.typing import ArrayLike

    from hatspace.api.summary import Summary

__all__ = ["InputError", "export", "fit", "show"]


def fit(
    x: ArrayLike,
    y: ArrayLike,
    degree: int = 1,
    intercept: bool = True,
    *,
    rbf_width: float | None = None,
    ridge: float = 0.0,
    group: ArrayLike | None = None,
    lines: str | None = None,
    weights: ArrayLike | None = None,
    log: str | Sequence[str] = (),
) -> Summary:
    """The least-squares fit of y on x, which are lists, arrays or pandas columns.

    For several predictors x is a DataFrame or has shape (N, p). Rows with a missing value are left out and
    counted. The result prints as a table, and has `coefficients` (intercept first), `std_errors`,
    `t_values`, `p_values`, `r_squared`, `fitted`, `residuals`, `leverage`, `predict(x)` and more; whatever
    the data leave undefined is None.

    A column of x may hold text or pandas categories. `group` is a column of levels, whose `lines` are "one",
    "parallel" (the default) or "separate". `weights` are precisions. `log` names columns, or "x" or "y", to
    take logs of.
    """
    from hatspace.api.from_arrays import data_and_predictors, read_lines
    from hatspace.api.summary import Summary

    data, predictors = data_and_predictors(x, y, group, weights, log)
    return Summary(
        data,
        data.table.notes,
        predictors=predictors,
        lines=read_lines(lines, data),
        degree=arguments.whole_number("degree", degree),
        intercept=arguments.flag("intercept", intercept),
        rbf_width=None if rbf_width is None else arguments.real_number("rbf_width", rbf_width),
        ridge=arguments.real_number("ridge", ridge),
    )


def show(
    x: ArrayLike,
    y: ArrayLike,
    degree: int = 1,
    intercept: bool = True,
    *,
    figures: str | Sequence[str] = (),
    group: ArrayLike | None = None,
    lines: str | None = None,
    weights: ArrayLike | None = None,
    log: str | Sequence[str] = (),
    set: Mapping[str, Any] | str | Sequence[str] = (),
) -> None:
    """Opens the window on a copy of x and y, and returns when it is closed.

    In IPython with `%gui qt` it returns at once, and the window stays live beside the prompt. `set` gives
    the figures' options, as in `export`.
    """
    from hatspace.api.from_arrays import scene_from
    from hatspace.api.show import show

    scene = scene_from(x, y, degree, intercept, lines, group=group, weights=weights, log=log)
    show(scene, arguments.names("figures", figures), arguments.assignments("set", set))


def export(
    x: ArrayLike,
    y: ArrayLike,
    path: str | PathLike[str],
    degree: int = 1,
    intercept: bool = True,
    *,
    title: str = "",
    caption: str = "",
    figures: str | Sequence[str] = (),
    group: ArrayLike | None = None,
    lines: str | None = None,
    weights: ArrayLike | None = None,
    log: str | Sequence[str] = (),
    set: Mapping[str, Any] | str | Sequence[str] = (),
    **options: Any,
) -> Path:
    """Saves the figures of y against x as .png, .svg, .pdf, .pptx, .mp4, .gif or .html; returns the path.

    It needs no display. The options are those of `hatspace export`: `size=(width, height)`, `theme`,
    `notation`, `transparent`, `half_slide`, `text_size`, `clicks`, `animation`, `embed_video` and
    `shared_runtime`. `notes` is the text of a deck's speaker notes, and `step_numbers` the number to print in
    the corner; True is 1. `set` gives the figures' options, such as `{"data.pairs": False}`;
    `hatspace export --help` lists them.
    """
    from hatspace.api import export as api
    from hatspace.api.from_arrays import scene_from

    scene = scene_from(x, y, degree, intercept, lines, group=group, weights=weights, log=log)
    return api.export(scene, path, title, caption, set, figures=figures, **options)
