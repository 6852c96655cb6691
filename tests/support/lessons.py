"""Lessons for tests, and awkward words for them."""

from dataclasses import fields, is_dataclass, replace

import numpy as np

from hatspace.figures.scenes import showing, with_initial_views, with_other_data
from hatspace.figures.slide import Slide
from hatspace.lesson import edits
from hatspace.lesson.data import from_points
from hatspace.lesson.lesson import Click, Lesson, Step
from hatspace.lesson.rescaling import shift_and_scale
from hatspace.lesson.scene import Line, Scene, opening_scene
from hatspace.tables.choose import choose_columns
from hatspace.tables.reader import read_text

AWKWARD = "<b>Cost</b> & σ: $5 or $10"
SECRET = "Ask <i>Ada</i> & wait"
NO_FONT = "\U000e1234"
"""Unassigned, so that no machine has a font for it."""
_TOWNS = "Survey\n\ntown,área,rent,mixed\nAda,1.5,2,1\nBö,2,NA,2\n\nCy,3,5,3\nDu,4.25,4,oops\nEl,6,9,5\n"


def playing(animation, scene, *words):
    """A step whose one click plays an animation."""
    return Step(scene, *words, clicks=(Click(scene, animation=animation),))


def short_lesson():
    opening = with_initial_views(opening_scene())
    algebra = showing(opening, ["algebra"]).with_options("algebra", lines=1)
    return Lesson(
        (
            playing("projection", opening, AWKWARD, "Drag a point.", SECRET),
            Step(opening.with_options("data", residuals=False), "Two", keep_points=True),
            Step(algebra, "Three"),
            Step(showing(opening, ["data"]), "Four"),
        )
    )


def unframed_lesson():
    """Three steps whose scenes have no views yet. The second keeps the points; the third hides the fit."""
    scene = Scene(from_points([0, 1, 2, 4, 5, 7], [6, 0, 0, 3, 1, 5]))
    hidden = scene.with_model(fit_shown=0.0)
    return Lesson((Step(scene, "one"), Step(scene, "two", keep_points=True), playing("projection", hidden)))


def sample_lesson():
    """A lesson that uses every part of the file format."""
    opening = with_initial_views(opening_scene())
    moved = edits.add_point(edits.move_point(opening, 1, -2.5, 0.1 + 0.2), [5], -1)
    moved = edits.toggle_excluded(edits.remove_points(moved, [0]), [2])
    moved = moved.with_model(guess=Line(0.25, 1), guess_shown=1.0, fit_shown=0.0, truth=Line(1, 0))
    data = choose_columns(read_text(_TOWNS), ["área"], "rent", "town")
    towns = showing(Scene(data), ["data"]).with_model(degree=2, intercept=False, ridge=0.5)
    towns = towns.with_experiment(truth="knots", knots=(0.0, 1.0, -0.5), seed=7, n=12, learner="knn")
    doubled = with_initial_views(with_other_data(towns, shift_and_scale(data, data.y_column, 2, 0)))
    steps = (
        playing("projection", opening, AWKWARD, "Drag a point.", "Secret: ask first.\nThen wait."),
        Step(moved, r"Why $\hat y = Hy$", "The error is $e = y - h$."),
        Step(replace(opening, shown=("data",)), "Revealed", keep_points=True),
        Step(towns),
        Step(doubled, "Doubled"),
    )
    return Lesson(steps, "Sample", "Every part of the format")


def heights(scene):
    return scene.data.points().y.tolist()


def content(value):
    """A value in a form that compares by content, down to the bits of each array."""
    if is_dataclass(value):
        return {field.name: content(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, np.ndarray):
        return [repr(item) for item in value.tolist()]
    if isinstance(value, dict):
        return {key: (type(item), item) for key, item in value.items()}
    if hasattr(value, "__getitem__") and not isinstance(value, str):
        return [content(item) for item in value]
    return value


def text_scene(markdown, *beside, **options):
    """The opening scene with these words on show, before any other figures."""
    return replace(opening_scene(), shown=("text", *beside)).with_options(
        "text", markdown=markdown, **options
    )


def text_slide(markdown, *beside, **options):
    """The same as a slide, with every item on show."""
    return Slide(text_scene(markdown, *beside, by_item=False, **options))
