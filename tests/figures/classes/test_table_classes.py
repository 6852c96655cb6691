import gc
import weakref

import numpy as np

from hatspace.figures.classes.table_classes import class_columns
from hatspace.lesson.data import Data
from hatspace.lesson.table import Column, Table


def searched():
    words = Column("kind", np.full(4, np.nan), ("a", "b", "a", "b"))
    table = Table((Column("u", np.arange(4.0)), Column("v", np.arange(4.0) ** 2), words))
    assert class_columns(Data(table, (0,), 1)) == (0, 1, 2)
    return weakref.ref(words)


def test_the_columns_of_earlier_tables_are_let_go():
    first, *_ = [searched() for _ in range(4)]
    gc.collect()
    assert first() is None
