"""A whole file as plain records, and back. Each table and each column is held once, and then referred to.

Nothing here needs pydantic, so a file that has been validated can be decoded without it.
"""

from collections.abc import Iterator

import numpy as np

from hatspace.errors import InputError, require_range
from hatspace.lesson.data import Data
from hatspace.lesson.format.attachments import Store, decode_pages, encode_pages
from hatspace.lesson.format.checks import located
from hatspace.lesson.format.codecs import Plain
from hatspace.lesson.format.migrations import VERSION
from hatspace.lesson.format.schema import COLUMN, DATA, LESSON, RECOVERY, TABLE
from hatspace.lesson.lesson import Document
from hatspace.lesson.table import MAX_MAGNITUDE, MAX_ROWS, Column, Table
from hatspace.maths.arrays import Ints

_MAX_ROWS_IN_ALL = 100 * MAX_ROWS


def encode_document(document: Document) -> Plain:
    """The record of a file of the current version."""
    record: Plain = {"hatspace": VERSION}
    tables = _TableEncoder()
    if document.recovery:
        record["recovery"] = RECOVERY.encode(document.recovery)
    lesson = LESSON.encode(document.lesson)
    for _, scene in scene_records(lesson):
        if "data" in scene:
            data = scene["data"] = DATA.encode(scene["data"])
            data["table"] = tables.index(data["table"])
    pages = encode_pages(scene_records(lesson), with_data=document.recovery is None)
    return record | lesson | {"tables": tables.records} | pages


def decode_document(record: Plain, store: Store | None = None) -> Document:
    """The values in a valid record of the current version, which is used up."""
    tables: list[Table] = []
    rows = 0
    for index, table in enumerate(record["tables"]):
        with located(f"tables[{index}]"):
            tables.append(_decode_table(table, tables))
        rows += tables[-1].rows
        require_range("the number of rows in all tables", rows, 0, _MAX_ROWS_IN_ALL)
    shared: dict[Data, Data] = {}
    for number, scene in scene_records(record):
        if not (data := scene.get("data")):
            continue
        if not 0 <= data["table"] < len(tables):
            raise InputError(f"step {number}: there is no table {data['table']!s:.30}")
        decoded = DATA.decode(data | {"table": tables[data["table"]]})
        scene["data"] = shared.setdefault(decoded, decoded)
    decode_pages(record, scene_records(record), store if "recovery" in record else None)
    recovery = RECOVERY.decode(record["recovery"]) if "recovery" in record else None
    return Document(LESSON.decode(record), recovery)


def scene_records(record: Plain) -> Iterator[tuple[int, Plain]]:
    """The scene of each step and of each click, which may lack any key, with the step's number."""
    for number, step in enumerate(record["steps"], 1):
        for holder in (step, *step.get("clicks", ())):
            yield number, holder.get("scene", {})


class _TableEncoder:
    """Collects the records of a lesson's tables. Tables and columns of equal content count as one."""

    def __init__(self) -> None:
        self.records: list[Plain] = []
        self._indices: dict[object, int] = {}
        self._columns: dict[Column, tuple[Plain, object]] = {}
        self._column_places: dict[object, tuple[int, int]] = {}

    def index(self, table: Table) -> int:
        """Where the table stands in `records`, to which it is added if need be."""
        if table not in self._indices:
            record = TABLE.encode(table)
            if "file_rows" in record:
                record["file_rows"] = _runs(record["file_rows"])
            columns = [self._column(column) for column in record.pop("columns")]
            content = repr(record), *(key for _, key in columns)
            index = self._indices[table] = self._indices.setdefault(content, len(self.records))
            if index == len(self.records):
                placed = [self._placed(*column, (index, k)) for k, column in enumerate(columns)]
                self.records.append(record | {"columns": placed})
        return self._indices[table]

    def _column(self, column: Column) -> tuple[Plain, object]:
        """Its record, and a key that is the same for columns of equal content."""
        if column not in self._columns:
            record = COLUMN.encode(column)
            values = record.pop("values")
            key = repr(record), values.tobytes()
            if "texts" not in record or not np.isnan(values).all():
                record["values"] = values
            self._columns[column] = record, key
        return self._columns[column]

    def _placed(self, record: Plain, key: object, place: tuple[int, int]) -> Plain:
        first = self._column_places.setdefault(key, place)
        return record if first == place else {"same_as": list(first)}


def _decode_table(record: Plain, earlier: list[Table]) -> Table:
    columns: list[Column] = []
    known = [*(table.columns for table in earlier), columns]
    for column in record["columns"]:
        if "same_as" in column:
            table, index = column["same_as"]
            if not (0 <= table < len(known) and 0 <= index < len(known[table])):
                raise InputError("same_as must name a column that comes earlier in the file")
            columns.append(known[table][index])
        else:
            columns.append(_decode_column(column))
    if len({len(column.values) for column in columns}) != 1:
        raise InputError("a table needs one or more columns, all of one length")
    if record.get("file_rows") is not None:
        record["file_rows"] = _rows_in(record["file_rows"], len(columns[0].values))
    decoded: Table = TABLE.decode(record | {"columns": tuple(columns)})
    return decoded


def _decode_column(record: Plain) -> Column:
    if "values" in record:
        record["values"] = np.array(record["values"], dtype=float)
    else:
        record["values"] = np.broadcast_to(np.nan, len(record["texts"]))
    column: Column = COLUMN.decode(record)
    if column.texts is not None and len(column.texts) != len(column.values):
        raise InputError(f"the column {column.name!r:.40} must have as many texts as values")
    if (np.abs(column.values) > MAX_MAGNITUDE).any():
        raise InputError(f"the column {column.name!r:.40} has a value beyond ±{MAX_MAGNITUDE:g}")
    return column


def _runs(rows: Ints) -> Plain:
    """The first and last of each run of consecutive numbers."""
    breaks = np.flatnonzero(np.diff(rows) != 1)
    runs = np.column_stack([rows[np.r_[0, breaks + 1]], rows[np.r_[breaks, -1]]]) if len(rows) else rows
    return runs.tolist()


def _rows_in(runs: Plain, count: int) -> Ints:
    """The `count` numbers that these runs cover."""
    first, last = np.array(runs, dtype=np.intp).reshape(-1, 2).T
    lengths = last - first + 1
    if (lengths < 1).any() or lengths.sum() != count:
        raise InputError("file_rows must cover as many rows as the table has")
    return np.repeat(first - (np.cumsum(lengths) - lengths), lengths) + np.arange(count)
