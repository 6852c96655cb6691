"""Framed scenes of the worked examples and classic tables, and a way back from the page to their units."""

import numpy as np
import pytest

from hatspace.figures.scenes import with_initial_views
from hatspace.figures.shared.results import rows_of
from hatspace.lesson.scene import Scene
from hatspace.tables.choose import choose_columns
from hatspace.tables.reader import read_file
from support.reference import shared
from support.worked_examples import LINES, example

each_course = pytest.mark.parametrize("name", LINES)


def classic(name, x, y):
    return with_initial_views(Scene(choose_columns(read_file(shared(f"classic/{name}.csv")), x, y)))


def course(name):
    return with_initial_views(example(name))


def xy(scene):
    rows = rows_of(scene.data)
    return rows.x, rows.y


def with_layers(scene, *names):
    return scene.with_options("data", **dict.fromkeys(names, True))


def in_data(picture, page):
    """Places on the page of a 2D figure, in its own units."""
    page = np.asarray(page)
    return np.array([picture.navigator.to_data(at) for at in page.reshape(-1, 2)]).reshape(page.shape)
