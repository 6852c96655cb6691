"""Reads a text as a user would: with no options, or by answering the reader's question."""

import pytest

from hatspace.tables.choose import choose_columns
from hatspace.tables.options import ReadOptions
from hatspace.tables.problems import TableError, flag
from hatspace.tables.reader import read_file, read_text


def table_of(source, options=None, **given):
    """`source` is a text or a path."""
    return (read_text if isinstance(source, str) else read_file)(source, options or ReadOptions(**given))


def names_of(source, **options):
    return [column.name for column in table_of(source, **options).columns]


def points_of(source, x=None, y=None, options=None, **given):
    points = choose_columns(table_of(source, options, **given), [x] if x else [], y).points()
    return points.x.tolist(), points.y.tolist()


def question(source, x=None, y=None, **options):
    with pytest.raises(TableError) as caught:
        points_of(source, x, y, **options)
    return caught.value.problem


def outcomes(source, x=None, y=None):
    """For each answer to the question, as it is typed, the values of y that are then fitted."""
    return {
        flag(remedy): points_of(source, x, y, ReadOptions().with_remedy(remedy))[1]
        for remedy in question(source, x, y).remedies
    }
