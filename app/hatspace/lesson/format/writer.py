"""Writes a lesson as JSON that a person can read: defaults are left out, and short things share a line."""

import json
import re
from collections.abc import Sequence
from dataclasses import MISSING, Field, fields, is_dataclass
from typing import Any

import numpy as np
from pydantic_core import to_json

from hatspace.errors import InputError
from hatspace.lesson.lesson import Lesson
from hatspace.lesson.table import Column, Table
from hatspace.maths.arrays import Floats, Ints

_WIDTH = 100
_LINE_OF_ITEMS = re.compile(rf"(?s:.{{1,{_WIDTH}}})(?:\n|\Z)|.+\n?")
_SURROGATE = re.compile("[\ud800-\udfff]")

Record = dict[str, Any]


def lesson_text(lesson: Lesson, version: int) -> str:
    encoder = _Encoder()
    record = encoder.record(lesson)
    steps = record.pop("steps", [])
    for step in steps:
        step["scene"] = step.pop("scene")  # after its words, which are what a reader looks for
    return _formatted({"hatspace": version, **record, "steps": steps, "tables": encoder.tables}, "") + "\n"


class _Encoder:
    """Dataclasses as plain records. Each table and each column is written once, and then referred to."""

    def __init__(self) -> None:
        self.tables: list[Record] = []
        self._table_indices: dict[object, int] = {}
        self._column_places: dict[object, tuple[int, int]] = {}
        self._columns: dict[Column, tuple[Record, object]] = {}

    def record(self, value: Any, *omitted: str) -> Record:
        record = {}
        for field in fields(value):
            item = getattr(value, field.name)
            if field.name not in omitted and item != _default(field):
                plain_type = next((kind for kind in (bool, int, float) if field.type is kind), None)
                record[field.name] = plain_type(item) if plain_type else self._encoded(item)
        return record

    def _encoded(self, value: Any) -> Any:
        if isinstance(value, Table):
            return self._table_index(value)
        if is_dataclass(value):
            return self.record(value)
        if isinstance(value, dict):
            return {key: self._encoded(item) for key, item in value.items()}
        if isinstance(value, str):
            return _SURROGATE.sub("\ufffd", value)
        if isinstance(value, Sequence | frozenset):
            return [
                self._encoded(item) for item in (sorted(value) if isinstance(value, frozenset) else value)
            ]
        if isinstance(value, float) and not np.isfinite(value):
            raise InputError(f"the lesson holds {value} where a number should be")
        return value.item() if isinstance(value, np.generic) else value

    def _table_index(self, table: Table) -> int:
        if table not in self._table_indices:
            record = self.record(table, "columns", "file_rows")
            if table.file_rows is not None:
                record["file_rows"] = _runs(table.file_rows)
            columns = [self._column(column) for column in table.columns]
            content = repr(record), *(key for _, key in columns)
            index = self._table_indices[table] = self._table_indices.setdefault(content, len(self.tables))
            if index == len(self.tables):
                placed = [self._placed(*column, (index, k)) for k, column in enumerate(columns)]
                self.tables.append(record | {"columns": placed})
        return self._table_indices[table]

    def _column(self, column: Column) -> tuple[Record, object]:
        """Its record, and a key that is the same for columns of equal content."""
        if column not in self._columns:
            record = self.record(column, "values")
            key = to_json(record), column.values.tobytes()
            if column.texts is None or not np.isnan(column.values).all():
                record["values"] = column.values
            self._columns[column] = record, key
        return self._columns[column]

    def _placed(self, record: Record, key: object, place: tuple[int, int]) -> Record:
        first = self._column_places.setdefault(key, place)
        return record if first == place else {"same_as": list(first)}


def _default(field: Field[Any]) -> Any:
    return field.default if field.default_factory is MISSING else field.default_factory()


def _runs(rows: Ints) -> list[list[int]]:
    """The first and last of each run of consecutive numbers."""
    breaks = np.flatnonzero(np.diff(rows) != 1)
    runs = np.column_stack([rows[np.r_[0, breaks + 1]], rows[np.r_[breaks, -1]]]) if len(rows) else rows
    return list(runs.tolist())


def _numbers(values: Floats) -> list[float | None]:
    whole = (np.abs(values) < 1e15) & (values == np.rint(values)) & ((values != 0) | ~np.signbit(values))
    numbers = values.astype(object)
    numbers[whole] = values[whole].astype(np.int64)
    numbers[~np.isfinite(values)] = None
    return list(numbers)


def _formatted(value: Any, indent: str) -> str:
    inner = indent + "  "
    if isinstance(value, np.ndarray):
        value = _numbers(value)
    if isinstance(value, dict):
        brackets, lines = (
            "{}",
            [f"{json.dumps(key)}: {_formatted(item, inner)}" for key, item in value.items()],
        )
    elif not isinstance(value, list):
        return json.dumps(value, ensure_ascii=False)
    elif value and isinstance(value[0], dict | list):
        brackets, lines = "[]", [_formatted(item, inner) for item in value]
    else:
        one_to_a_line = to_json(value, indent=0).decode()[1:-1].strip("\n")
        brackets = "[]"
        lines = [line.rstrip(",\n").replace("\n", " ") for line in _LINE_OF_ITEMS.findall(one_to_a_line)]
    if sum(map(len, lines)) + 2 * len(lines) <= _WIDTH - len(indent) and not any("\n" in x for x in lines):
        return brackets[0] + ", ".join(lines) + brackets[1]
    return f"{brackets[0]}\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}{brackets[1]}"
