"""The points of a Data as text that spreadsheets, and the reader, take back unchanged."""

import csv
import io
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from hatspace.lesson.data import Data
from hatspace.lesson.dates import iso_text, on_calendar
from hatspace.maths.arrays import Ints
from hatspace.tables.cells.kinds import escaped_text
from hatspace.tasks.progress import Progress

_BATCH_ROWS = 5_000
_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def text_parts(
    data: Data,
    extra: Mapping[str, ArrayLike] | None = None,
    separator: str = ",",
    rows: Sequence[int] | Ints | None = None,
    progress: Progress = lambda _: None,
) -> Iterator[str]:
    """The model's columns, the `extra` columns and the label, some lines at a time.

    `rows` are the ids to write, by default those of the fitted points. Each extra column has one
    value for each of them; NaN is written as an empty cell.
    """
    ids = data.points().ids if rows is None else np.array(rows, np.intp)
    chosen = (*data.x_columns, data.y_column)
    chosen += tuple(dict.fromkeys(k for k in data.model_columns if k not in chosen))
    own = [data.table.columns[column] for column in chosen]
    names = [*(column.name for column in own), *(extra or {})]
    numbers = [data.values(column)[ids] for column in chosen]
    numbers += [np.asarray(values, float) for values in (extra or {}).values()]
    forms: list[Callable[[float], str]] = [
        partial(_level, column.levels) if column.levels else _date if column.time else _number
        for column in own
    ]
    levels = [level for column in own for level in column.levels]
    forms += [_number] * len(extra or {})
    if data.label_column is not None:
        names.append(data.table.columns[data.label_column].name)
    yield _lines([map(escaped_text, names)], separator, names)
    for start in range(0, len(ids), _BATCH_ROWS):
        progress(start / len(ids))
        batch, labels = slice(start, start + _BATCH_ROWS), []
        columns = [
            list(map(form, values[batch].tolist())) for form, values in zip(forms, numbers, strict=True)
        ]
        if data.label_column is not None:
            labels = [escaped_text(data.label(row)) for row in ids[batch].tolist()]
            columns.append(labels)
        yield _lines(zip(*columns, strict=True), separator, labels + levels)


def _lines(rows: Iterable[Iterable[str]], separator: str, texts: list[str]) -> str:
    # A spreadsheet set to another separator would start a new cell, perhaps a formula, inside bare text.
    quoting: Any = csv.QUOTE_ALL if re.search(r"[,;\t\r']", "".join(texts)) else csv.QUOTE_MINIMAL
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n", quoting=quoting).writerows(rows)
    return text.getvalue()


def _level(levels: Sequence[str], value: float) -> str:
    return "" if math.isnan(value) else escaped_text(levels[int(value)])


def _date(years: float) -> str:
    return iso_text(years) if on_calendar(years) else _number(years)


def _number(value: float) -> str:
    if not math.isfinite(value):
        return ""
    text = repr(value).removesuffix(".0")
    # 1.234 could be read as a thousand and more; 1.2340 cannot.
    return text + "0" if _LIKE_THOUSANDS.fullmatch(text) else text
