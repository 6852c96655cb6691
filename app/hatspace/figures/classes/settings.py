"""The controls of the classes figure."""

from dataclasses import replace

from hatspace.figures.base import Animation
from hatspace.figures.classes import sample
from hatspace.figures.classes.sample import NAME, sample_of, shows_own_data
from hatspace.figures.classes.table_classes import class_columns, with_table_classes
from hatspace.figures.settings import Action, Answer, Choice, Option, Slider, Span, Toggle
from hatspace.figures.shared.guessing import FIT
from hatspace.figures.shared.lab.answers import TEST_ERROR, TRAINING_ERROR
from hatspace.figures.shared.resampling import RESAMPLE
from hatspace.lesson.edits import set_cells
from hatspace.lesson.scene import Scene

_POINTS, _REGIONS = "Points", "Regions and distances"
_MOST_RESAMPLED = 5000


def _redrawn(scene: Scene) -> Scene:
    """The scene with its mixture sampled again, if that is its data. A stand-in follows by itself."""
    return sample.with_mixture_data(scene) if shows_own_data(scene) and _is_mixture(scene) else scene


def _another_mixture(scene: Scene) -> Scene:
    return _redrawn(sample.MIXTURE.set(scene, sample.MIXTURE.get(scene) + 1).with_view(NAME, None))


def _swap_selected(scene: Scene) -> Scene:
    data, (first, second) = scene.data, sample_of(scene).codes
    for row in scene.selection:
        data = set_cells(
            data, row, {data.y_column: second if data.value(row, data.y_column) == first else first}
        )
    return replace(scene, data=data)


def _is_mixture(scene: Scene) -> bool:
    return sample_of(scene).mixture is not None


def _has_classifier(scene: Scene) -> bool:
    return any(layer.amount(scene) for layer in (LINEAR, NEIGHBOURS, BAYES))


LINEAR = Toggle(
    "Least squares", "The line on which the fit to classes coded 0 and 1 is ½", Option(NAME, "linear", True)
)
NEIGHBOURS = Toggle(
    "Nearest neighbours", "The majority among the k nearest points", Option(NAME, "knn", True), key="Y"
)
K = Slider(
    "Neighbours k",
    "Fewer follow the points more closely",
    Option(NAME, "k", 15),
    Span(1, 151, whole=True, log=True),
    applies=lambda scene: bool(NEIGHBOURS.get(scene)),
)
BAYES = Toggle(
    "Bayes boundary",
    "The best rule there is, known because the mixture is",
    Option(NAME, "bayes", False),
    applies=_is_mixture,
)
REGIONS = Toggle(
    "Regions",
    "Tints the plane by the class that is predicted",
    Option(NAME, "regions", True),
    section=_REGIONS,
)
STANDARDISE = Toggle(
    "Standardise distances",
    "Measures each predictor in standard deviations, for predictors in different units",
    Option(NAME, "standardise", False),
    applies=K.applies,
    section=_REGIONS,
)
ADDED = Choice(
    "New points",
    "The class of a point added by a double-click",
    Option(NAME, "added", "first"),
    {"first": "Blue discs", "second": "Orange triangles"},
    section=_POINTS,
)
RESAMPLING = Animation(
    "resample-classes",
    "Resample the classes",
    9.0,
    applies=lambda scene: 0 < len(sample_of(scene).rows) <= _MOST_RESAMPLED,
)
BOUNDARIES = tuple(
    Answer(
        f"Boundary: {name}",
        "Where this classifier parts the classes, and its regions",
        Option(NAME, f"{key}-boundary", True),
        applies=layer.is_on,
    )
    for name, key, layer in (
        ("least squares", "linear", LINEAR),
        ("k-NN", "knn", NEIGHBOURS),
        ("Bayes", "bayes", BAYES),
    )
)
ERRORS = (
    TRAINING_ERROR.where(_has_classifier),
    TEST_ERROR.where(lambda scene: _has_classifier(scene) and _is_mixture(scene)),
)

SETTINGS = (
    LINEAR,
    NEIGHBOURS,
    K,
    BAYES,
    RESAMPLE,
    Action(
        "Classes from the table",
        "Takes the classes from a column with two values, numbers or text",
        with_table_classes,
        name="from_table",
        applies=lambda scene: not shows_own_data(scene) and class_columns(scene.data) is not None,
    ),
    Action(
        "Replace the data by a mixture",
        "A sample of the Gaussian mixture becomes the data of every figure; Undo brings yours back",
        sample.with_mixture_data,
        name="use_mixture",
        section=_POINTS,
    ),
    Action(
        "Another mixture",
        "Draws new cluster centres",
        _another_mixture,
        name="next_mixture",
        applies=_is_mixture,
        section=_POINTS,
    ),
    Choice(
        "Points in a class",
        "How many are drawn from the mixture",
        sample.EACH,
        {each: f"{each:,}" for each in (10, 25, 50, 100, 250, 1000)},
        then=_redrawn,
        applies=_is_mixture,
        section=_POINTS,
    ),
    ADDED,
    Action(
        "Swap class",
        "Gives the selected points the other class",
        _swap_selected,
        name="swap_class",
        applies=lambda scene: shows_own_data(scene) and bool(scene.selection),
        section=_POINTS,
    ),
    REGIONS,
    STANDARDISE,
    *BOUNDARIES,
    *ERRORS,
)


def linear_amount(scene: Scene) -> float:
    """The opacity of the linear boundary. On the scene's own data it is hidden with the fit."""
    return LINEAR.amount(scene) * (FIT.amount(scene) if shows_own_data(scene) else 1.0)
