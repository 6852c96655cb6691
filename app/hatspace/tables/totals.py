"""Total rows that give themselves away by adding up: unlabelled at the end, or labelled anywhere."""

from dataclasses import replace

import numpy as np

from hatspace.lesson.table import Column, Table
from hatspace.maths.arrays import Floats, Ints
from hatspace.tables.cells import Cells
from hatspace.tables.kinds import SUM_WORDS, TOTAL
from hatspace.tables.wording import rows_named

# Published totals are rounded, as are their terms.
_ROUNDING = 2e-3
_MOST_CHECKED = 200


def without_totals(table: Table) -> Table:
    numbers = [column.values for column in table.columns if column.numeric][:20]
    labels = next((column.texts for column in table.columns[:2] if isinstance(column.texts, Cells)), None)
    labelled = labels.matching(rf"(?:{SUM_WORDS})\b.*").tolist() if labels else []
    totals: list[int] = []
    kept: list[int] = []
    for row in labelled[:_MOST_CHECKED]:
        since = totals[-1] + 1 if totals else 0
        parts = slice(1, None) if row == 0 else slice(since, row)
        sums = [_adds_up(values[parts], values[row], _ROUNDING) for values in numbers]
        # "Total Recall" is a film unless most of its numbers say otherwise.
        plain = labels and TOTAL.fullmatch(labels.raw(row).strip())
        if any(sums) if plain else 2 * sum(sums) > len(sums):
            totals.append(row)
        elif plain:
            kept.append(row)
    last = table.rows - 1
    if not labelled and np.isnan(table.columns[0].values[last]) and not (labels and labels[last]):
        filled = [values for values in numbers if not np.isnan(values[last])]
        if last > 2 and filled and all(_adds_up(values[:last], values[last], 1e-9) for values in filled):
            totals.append(last)
    notes = [
        f"{what}: {rows_named([table.file_row(row) for row in rows])}."
        for what, rows in (("Left out as a total", totals), ("Labelled as a total, but kept as data", kept))
        if rows
    ]
    table = replace(table, notes=(*table.notes, *notes))
    if not totals or table.file_rows is None:
        return table
    columns = tuple(_without(column, np.array(totals)) for column in table.columns)
    return replace(table, columns=columns, file_rows=np.delete(table.file_rows, totals))


def _adds_up(terms: Floats, total: float, tolerance: float) -> bool:
    return bool(np.count_nonzero(terms) > 1 and abs(np.nansum(terms) - total) < tolerance * abs(total))


def _without(column: Column, rows: Ints) -> Column:
    texts = column.texts.without(rows) if isinstance(column.texts, Cells) else None
    return replace(column, values=np.delete(column.values, rows), texts=texts)
