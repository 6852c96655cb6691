"""The points of a Data as text that spreadsheets, and the reader, take back unchanged."""

import csv
import io
import math
import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from hatspace.lesson.data import Data
from hatspace.maths.arrays import Ints
from hatspace.tables.kinds import guarded
from hatspace.tables.options import Progress

if TYPE_CHECKING:
    from _csv import Writer

_BATCH_ROWS = 5_000
_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def write_text(
    data: Data,
    extra: Mapping[str, ArrayLike] | None = None,
    separator: str = ",",
    rows: Sequence[int] | Ints | None = None,
    progress: Progress = lambda _: None,
) -> str:
    """The x columns, y, the `extra` columns and the label.

    `rows` are the ids to write, by default those of the fitted points. Each extra column has one
    value for each of them; NaN is written as an empty cell.
    """
    ids = data.points().ids if rows is None else np.array(rows, np.intp)
    chosen = (*data.x_columns, data.y_column)
    names = [*data.x_names, data.y_name, *(extra or {})]
    numbers = [data.values(column)[ids] for column in chosen]
    numbers += [np.asarray(values, float) for values in (extra or {}).values()]
    labelled = data.label_column is not None
    if data.label_column is not None:
        names.append(data.table.columns[data.label_column].name)
    text = io.StringIO()
    _writer(text, separator, names).writerow(map(guarded, names))
    for start in range(0, len(ids), _BATCH_ROWS):
        progress(start / len(ids))
        batch = slice(start, start + _BATCH_ROWS)
        columns = [list(map(_number, values[batch].tolist())) for values in numbers]
        labels = [guarded(data.label(row)) for row in ids[batch].tolist()] if labelled else []
        _writer(text, separator, labels).writerows(zip(*columns, *[labels] * labelled, strict=True))
    return text.getvalue()


def _writer(text: io.StringIO, separator: str, texts: list[str]) -> "Writer":
    # A spreadsheet set to another separator would start a new cell, perhaps a formula, inside bare text.
    risky = re.search(r"[,;\t\r']", "".join(texts))
    return csv.writer(
        text, delimiter=separator, lineterminator="\n", quoting=csv.QUOTE_ALL if risky else csv.QUOTE_MINIMAL
    )


def _number(value: float) -> str:
    if not math.isfinite(value):
        return ""
    text = repr(value).removesuffix(".0")
    # 1.234 could be read as a thousand and more; 1.2340 cannot.
    return text + "0" if _LIKE_THOUSANDS.fullmatch(text) else text
