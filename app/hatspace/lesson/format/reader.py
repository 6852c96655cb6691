"""Reads the JSON of a lesson. Its schema is made from the dataclasses, so that they cannot drift apart."""

from dataclasses import MISSING, fields
from typing import Annotated, Any

import numpy as np
from pydantic import AfterValidator, ConfigDict, FailFast, Field, ValidationError, create_model

from hatspace.errors import InputError, require_range
from hatspace.lesson.data import Data
from hatspace.lesson.format.checks import MAX_STEPS, located
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.scene import Scene
from hatspace.lesson.table import MAX_MAGNITUDE, MAX_ROWS, Column, Problem, Table
from hatspace.maths.arrays import Ints

_CONFIG = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False)
_MAX_ROWS_IN_ALL = 100 * MAX_ROWS


def _list(item: Any, most: int) -> Any:
    return Annotated[list[item], Field(max_length=most), FailFast()]


def _schema(kind: type, **changed: Any) -> Any:
    """A model with the fields of a dataclass, but for those that a file holds in another form."""
    same: dict[str, Any] = {
        field.name: (field.type, ... if field.default is field.default_factory is MISSING else None)
        for field in fields(kind)
    }
    return create_model(kind.__name__, __config__=_CONFIG, **(same | changed))


def _given(record: Any, **changed: Any) -> dict[str, Any]:
    return {name: getattr(record, name) for name in record.model_fields_set} | changed


_Cells = Annotated[list[float | None], Field(max_length=MAX_ROWS), FailFast()]
_Values = Annotated[_Cells, AfterValidator(lambda cells: np.array(cells, dtype=float))]
_FileRow = Annotated[int, Field(ge=0, le=2**31)]
_Column = _schema(
    Column,
    name=(str, None),
    values=(_Values, None),
    texts=(_list(str, MAX_ROWS), None),
    problem=(Problem | str, None),
    remedy=(dict[str, str | int], None),
    same_as=(tuple[int, int], None),
)
_Table = _schema(
    Table, columns=_list(_Column, 20_000), file_rows=(_list(tuple[_FileRow, _FileRow], MAX_ROWS), None)
)
_Step = _schema(Step, scene=_schema(Scene, data=_schema(Data, table=int)))
_Lesson = _schema(Lesson, steps=_list(_Step, MAX_STEPS), tables=_list(_Table, MAX_STEPS))


def read_lesson(text: str, version: int) -> Lesson:
    schema = create_model("File", __base__=_Lesson, hatspace=Annotated[int, Field(ge=1, le=version)])
    try:
        record = _given(schema.model_validate_json(text.encode(errors="replace")))
    except ValidationError as error:
        raise InputError(_explained(error, version)) from None
    del record["hatspace"]
    tables: list[Table] = []
    rows = 0
    for index, table in enumerate(record.pop("tables")):
        with located(f"tables[{index}]"):
            tables.append(_table(_given(table), tables))
        rows += tables[-1].rows
        require_range("the number of rows in all tables", rows, 0, _MAX_ROWS_IN_ALL)
    steps = []
    shared: dict[Data, Data] = {}
    for number, step in enumerate(record.pop("steps"), 1):
        index = step.scene.data.table
        if not 0 <= index < len(tables):
            raise InputError(f"step {number}: there is no table {index!s:.30}")
        data = Data(**_given(step.scene.data, table=tables[index]))
        scene = Scene(**_given(step.scene, data=shared.setdefault(data, data)))
        steps.append(Step(**_given(step, scene=scene)))
    return Lesson(tuple(steps), **record)


def _table(record: dict[str, Any], earlier: list[Table]) -> Table:
    columns: list[Column] = []
    known = [*(table.columns for table in earlier), columns]
    for column in map(_given, record["columns"]):
        if column.keys() == {"same_as"}:
            table, index = column["same_as"]
            if not (0 <= table < len(known) and 0 <= index < len(known[table])):
                raise InputError("same_as must name a column that comes earlier in the file")
            columns.append(known[table][index])
        else:
            columns.append(_column(column))
    if len({len(column.values) for column in columns}) != 1:
        raise InputError("a table needs one or more columns, all of one length")
    if "file_rows" in record:
        record["file_rows"] = _file_rows(record["file_rows"], len(columns[0].values))
    record["columns"] = tuple(columns)
    return Table(**record)


def _column(record: dict[str, Any]) -> Column:
    if "same_as" in record or "name" not in record or not record.keys() & {"values", "texts"}:
        raise InputError("a column needs either a name with values or texts, or same_as alone")
    if "values" not in record:
        record["values"] = np.broadcast_to(np.nan, len(record["texts"]))
    record.pop("remedy", None)  # It can be used only with the file, which a lesson does not hold.
    if isinstance(text := record.get("problem"), str):
        record["problem"] = Problem(text) if text else None
    column = Column(**record)
    if column.texts is not None and len(column.texts) != len(column.values):
        raise InputError(f"the column {column.name!r:.40} must have as many texts as values")
    if (np.abs(column.values) > MAX_MAGNITUDE).any():
        raise InputError(f"the column {column.name!r:.40} has a value beyond ±{MAX_MAGNITUDE:g}")
    return column


def _file_rows(runs: list[tuple[int, int]], rows: int) -> Ints:
    first, last = np.array(runs, dtype=np.intp).reshape(-1, 2).T
    lengths = last - first + 1
    if (lengths < 1).any() or lengths.sum() != rows:
        raise InputError("file_rows must cover as many rows as the table has")
    return np.repeat(first - (np.cumsum(lengths) - lengths), lengths) + np.arange(rows)


def _explained(error: ValidationError, version: int) -> str:
    faults = error.errors(include_url=False, include_input=False)
    if faults[0]["type"] == "json_invalid":
        return f"it is damaged, or is not a lesson ({faults[0]['ctx']['error']})"
    for fault in faults:
        if fault["loc"] == ("hatspace",) and fault["type"] == "less_than_equal":
            return f"it was saved by a newer Hatspace; this one reads version {version}, so please upgrade"
        if fault["loc"] in ((), ("hatspace",)):
            return f'it is not a lesson, which starts with {{"hatspace": {version}'
    place, message = list(faults[0]["loc"]), faults[0]["msg"]
    step = ""
    if place[0] == "steps" and len(place) > 2:
        step, place = f"step {int(place[1]) + 1}: ", place[2:]
    path = "".join(
        f"[{part}]" if isinstance(part, int) else f".{part!r:.42}".replace("'", "") for part in place
    )
    if faults[0]["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
        message = "there is no such field"
    return f"{step}{path[1:]}: {message[0].lower()}{message[1:]}"
