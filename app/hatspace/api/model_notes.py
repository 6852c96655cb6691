"""What the summary of a fit says about its groups, text predictors and weights."""

import numpy as np

from hatspace.lesson.data import Data
from hatspace.lesson.levels import weightless
from hatspace.maths.fit import Fit
from hatspace.tables.wording import listed, rows_named

_LINES = {"one": "one line for all", "parallel": "parallel lines", "separate": "separate lines"}


def model_lines(data: Data, fit: Fit) -> list[str]:
    """A line for the group and one for the weights."""
    columns, lines = data.table.columns, []
    if data.group_column is not None:
        lines.append(f"group: {columns[data.group_column].name}, with {_LINES[fit.layout.lines]}")
    if data.weight_column is not None:
        lines.append(f"weights: {columns[data.weight_column].name}")
    return lines


def model_notes(data: Data, fit: Fit) -> list[str]:
    """Sentences on the reference levels, levels with one row, and rows without weight."""
    notes = []
    for values, (name, levels) in zip(fit.x.T, fit.layout.inputs, strict=True):
        if not levels:
            continue
        first = next(iter(levels.values()))
        if len(levels) == 1:
            notes.append(f"{name} has only the level {first}, so it tells no rows apart.")
        elif f"{name}[{first}]" not in fit.terms:
            notes.append(f"The reference level of {name} is {first}.")
        counts = np.unique(values, return_counts=True)[1]
        if lone := [level for level, count in zip(levels.values(), counts, strict=True) if count == 1]:
            have = "has only one row" if len(lone) == 1 else "each have only one row"
            slope = " and gives no slope" * (fit.layout.lines == "separate")
            notes.append(f"{name}: {listed(lone)} {have}, which is fitted exactly{slope}.")
    if rows := [data.table.file_row(row) for row in weightless(data)]:
        notes.append(f"Not fitted or counted, for a weight of 0: {rows_named(rows)}.")
    return notes
