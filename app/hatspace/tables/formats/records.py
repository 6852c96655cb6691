"""The tables in JSON: lists of records, lists of rows, or an object of columns."""

import json
from collections.abc import Iterator
from typing import Any

from hatspace.errors import InputError
from hatspace.tables.options import check_size
from hatspace.tables.source import Frames, TypedField

_DEEPEST = 6


def json_frames(text: str) -> Frames:
    try:
        return dict(_tables(_parsed(text), "", _DEEPEST))
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(f"it starts like JSON, but is damaged ({error})") from None


def _parsed(text: str) -> Any:
    """One value, or the list of them in a file with a record on each line."""
    text = text.strip()
    value, end = json.JSONDecoder().raw_decode(text)
    return value if end == len(text) else [json.loads(line) for line in text.split("\n") if line.strip()]


def _tables(value: Any, path: str, depth: int) -> Iterator[tuple[str, list[TypedField]]]:
    if fields := _fields(value):
        yield path or "data", fields
    elif depth and isinstance(value, dict | list):
        items = value.items() if isinstance(value, dict) else enumerate(value[:100], 1)
        for key, item in items:
            yield from _tables(item, f"{path}.{key}".lstrip("."), depth - 1)


def _fields(value: Any) -> list[TypedField]:
    """The fields of a value that is itself a table; otherwise none."""
    if isinstance(value, dict):
        return _from_object(value)
    if not isinstance(value, list) or len(value) < 2:
        return []
    check_size(len(value), 1)
    if all(isinstance(item, dict) for item in value):
        fields = _from_records(value)
        return fields if any(map(_has_digits, fields)) else []
    if all(map(_is_flat_list, value)) and len(set(map(len, value))) == 1:
        named = all(isinstance(cell, str) and not cell.replace(".", "").isdecimal() for cell in value[0])
        return _from_rows(value[0], value[1:]) if named else _from_rows([""] * len(value[0]), value)
    return []


def _from_object(value: dict[str, Any]) -> list[TypedField]:
    """The fields of an object of columns, or of either form in which pandas writes a table."""
    names, rows = value.get("columns"), value.get("data")
    if _is_flat_list(names) and isinstance(rows, list) and all(_is_flat_list(row) for row in rows):
        return _from_rows(value["columns"], rows)
    columns = {name: item for name, item in value.items() if _is_flat_list(item)}
    if len(columns) > 1 and len(set(map(len, columns.values()))) == 1:
        return [TypedField(name, cells) for name, cells in columns.items()]
    inner = list(value.values())
    if len(inner) < 2 or not all(
        isinstance(item, dict) and _is_flat_list([*item.values()]) for item in inner
    ):
        return []
    if all(key[:1].isdecimal() for item in inner for key in item):
        keys = list(dict.fromkeys(key for item in inner for key in item))
        check_size(len(keys), len(inner))
        return [TypedField(name, [item.get(key) for key in keys]) for name, item in value.items()]
    return [TypedField("row", list(value), row_names=True), *_from_records(inner)]


def _from_rows(names: list[Any], rows: list[list[Any]]) -> list[TypedField]:
    if any(len(row) != len(names) for row in rows):
        raise InputError(f"a row does not have a cell for each of the {len(names)} columns")
    return [TypedField(str(name), [row[place] for row in rows]) for place, name in enumerate(names)]


def _from_records(records: list[dict[str, Any]], prefix: str = "") -> list[TypedField]:
    """The fields of a list of records. An inner object gives columns such as "size.height"; a list, none."""
    names = dict.fromkeys(key for record in records for key in record)
    check_size(len(records), len(names))
    fields = []
    for name in names:
        cells = [record.get(name) for record in records]
        types = set(map(type, cells))
        if dict in types:
            fields += _from_records(
                [cell if isinstance(cell, dict) else {} for cell in cells], f"{prefix}{name}."
            )
        elif list not in types:
            fields.append(TypedField(prefix + name, cells))
    return fields


def _is_flat_list(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and not set(map(type, value)) & {dict, list}


def _has_digits(field: TypedField) -> bool:
    return any(letter.isdecimal() for cell in field.values[:1000] for letter in str(cell)[:2])
