"""The lecturer's choice of unused data to save with a lesson."""

from dataclasses import dataclass

from hatspace.lesson.table import Column


@dataclass(frozen=True)
class Extras:
    """What a saved lesson holds beyond what its steps use."""

    columns: frozenset[Column] = frozenset()
    rows: frozenset[Column] = frozenset()
    """The first column of each table whose unused rows are held too. It outlives the table's edits."""
    hidden: frozenset[Column] = frozenset()
    """Likewise, for tables whose points are held even by a step that does not show them."""

    def __bool__(self) -> bool:
        return bool(self.columns or self.rows or self.hidden)
