"""Repeats the difference between two values on a third: for a field, a dictionary, a record or the points."""

from dataclasses import fields, replace
from typing import Any, TypeVar

from hatspace.errors import InputError
from hatspace.lesson.data import Data
from hatspace.lesson.related_tables import in_units_of, on_table, with_columns_of

T = TypeVar("T")


def changed(own: T, old: T, new: T) -> T:
    return own if old == new else new


def changed_items(own: dict[Any, T], old: dict[Any, T], new: dict[Any, T]) -> dict[Any, T]:
    remaining = {key: value for key, value in own.items() if key in new or key not in old}
    return remaining | {key: value for key, value in new.items() if key not in old or value != old[key]}


def changed_members(own: tuple[T, ...], old: tuple[T, ...], new: tuple[T, ...]) -> tuple[T, ...]:
    """`own` without the members that have gone, and with those that have come."""
    if own == old or old == new:
        return changed(own, old, new)
    return tuple(changed_items(dict.fromkeys(own), dict.fromkeys(old), dict.fromkeys(new)))


def changed_fields(own: T, old: T, new: T, **given: Any) -> T:
    """For a dataclass. The `given` fields have been worked out already."""
    record: Any = own
    names = (field.name for field in fields(record) if field.name not in given)
    others = {name: changed(*(getattr(each, name) for each in (own, old, new))) for name in names}
    result: T = replace(record, **others, **given)
    return result


def is_another_table(old: Data, new: Data) -> bool:
    """Whether no column of the old points lives on in the new."""
    arrays = {id(column.values) for column in old.table.columns}
    return not any(id(column.values) in arrays for column in new.table.columns)


def changed_data(own: Data, old: Data, new: Data) -> Data | None:
    """`own` with the change from `old` to `new`; None if that would mean something else there."""
    if own == old or old == new:
        return changed(own, old, new)
    if not all(each.table is own.table and each.has_columns_of(own) for each in (old, new)):
        return None
    touched = {cell[0] for cell in set(old.edits) ^ set(new.edits)}
    touched |= (old.removed ^ new.removed) | (old.excluded ^ new.excluded)
    if own.next_id != old.next_id and max(touched, default=-1) >= min(own.next_id, old.next_id):
        return None
    return _merged(own, old, new)


def data_after_click(own: Data, old: Data, new: Data) -> Data:
    """`own` with as much of the change from `old` to `new` as can be made to it.

    Points that the change adds come after those that `own` has added, and a log is taken of `own`'s values.
    """
    if own == old or old == new or is_another_table(old, new):
        return changed(own, old, new)
    if is_another_table(own, old) or not own.table.rows == old.table.rows == new.table.rows:
        return new if own.has_columns_of(old) else own
    try:
        own = in_units_of(own, old, new)
        old, new = (in_units_of(each, each, own) for each in (old, new))
    except InputError:  # The class has left a value that has no log.
        return new
    table = with_columns_of(with_columns_of(own.table, old), new)
    return _merged(replace(own, table=table), on_table(old, table), on_table(new, table))


def _merged(own: Data, old: Data, new: Data) -> Data:
    """For three choices from one table."""
    if new.next_id > old.next_id:
        new = _renumbered(new, old.next_id, own.next_id)
    cells = changed_items(*({cell[:2]: cell[2] for cell in each.edits} for each in (own, old, new)))
    removed = own.removed - (old.removed - new.removed) | (new.removed - old.removed)
    excluded = own.excluded - (old.excluded - new.excluded) | (new.excluded - old.excluded)
    end = max(own.next_id, new.next_id if new.next_id > old.next_id else 0)
    if new.next_id < old.next_id < own.next_id:  # The ids of later rows must stay.
        gone = range(new.next_id, old.next_id)
        cells |= {cell[:2]: cell[2] for cell in own.edits if cell[0] in gone}
        removed |= set(gone)
    elif new.next_id < old.next_id:
        end = min(end, new.next_id)
    return changed_fields(
        own,
        old,
        new,
        x_columns=changed_members(own.x_columns, old.x_columns, new.x_columns) or new.x_columns,
        edits=tuple((row, column, value) for (row, column), value in sorted(cells.items()) if row < end),
        removed=frozenset(row for row in removed if row < end),
        excluded=frozenset(row for row in excluded if row < end),
    )


def _renumbered(data: Data, first: int, wanted: int) -> Data:
    """The data with the added rows from `first` on numbered from `wanted`, and without those in their way."""
    ids = {row: row + wanted - first for row in range(first, data.next_id)}

    def rows(among: frozenset[int]) -> frozenset[int]:
        return frozenset(ids.get(row, row) for row in among if row < wanted or row in ids)

    edits = tuple((ids.get(row, row), k, value) for row, k, value in data.edits if row < wanted or row in ids)
    return replace(data, edits=edits, removed=rows(data.removed), excluded=rows(data.excluded))
