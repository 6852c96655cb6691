"""The settings of the model: curves, ridge and the intercept."""

from dataclasses import replace

from hatspace.drawing.plot.ticks import round_step
from hatspace.figures.registry import figure_named
from hatspace.figures.scenes import without_views
from hatspace.figures.settings import Choice, SceneField, Slider, Span, Toggle
from hatspace.figures.shared.results import has_one_predictor, is_least_squares, rows_of
from hatspace.lesson.data import Data
from hatspace.lesson.fitting import check_levels
from hatspace.lesson.scene import Scene

_SECTION = "Model"
_HIGHEST_DEGREE = 15


def adapt_views(scene: Scene) -> Scene:
    """The scene with each view adapted to the model's new terms, such as another plane in 3D."""
    for panel in scene.panels:
        if panel.view is not None:
            scene = figure_named(panel.figure).after_model_change(scene)
    return scene


def _penalties(scene: Scene) -> Span:
    """The span of λ. A standardised feature has d² near N, so the last λ leaves next to nothing of it."""
    return Span(1e-4, round_step(50 * max(1, len(rows_of(scene.data)))), log=True, zero=True)


def with_grouping(scene: Scene, data: Data) -> Scene:
    """The scene on the same points with other weights, or in other groups."""
    return _with_other_terms(replace(scene, data=data))


def _with_other_terms(scene: Scene) -> Scene:
    """As `adapt_views`. Two predictors are plotted in space only while the groups share their plane."""
    if len(scene.data.x_columns) == 2:
        plots = [panel.figure for panel in scene.panels if figure_named(panel.figure).plots_data]
        scene = without_views(scene, plots)
    return adapt_views(scene)


def _checked(scene: Scene) -> Scene:
    check_levels(scene.data, scene.model)
    return _with_other_terms(scene)


LINES = Choice(
    "Lines",
    "What the groups may differ in: nothing, their height, or their slope too",
    SceneField("model", "lines"),
    {"one": "One line", "parallel": "Parallel lines", "separate": "Separate lines"},
    key="Shift+L",
    applies=lambda scene: scene.data.group_column is not None and is_least_squares(scene),
    then=_checked,
)
MODEL_SETTINGS = (
    LINES,
    Choice(
        "Features",
        "What is fitted to the points",
        SceneField("model", "features"),
        {"polynomial": "Polynomial", "rbf": "Gaussian bumps", "learner": "The lab's learner"},
        applies=has_one_predictor,
        section=_SECTION,
        then=adapt_views,
    ),
    Slider(
        "Degree",
        "The highest power of x",
        SceneField("model", "degree"),
        Span(0, _HIGHEST_DEGREE, whole=True),
        applies=lambda scene: has_one_predictor(scene) and scene.model.features == "polynomial",
        section=_SECTION,
        then=adapt_views,
    ),
    Slider(
        "Width of the bumps",
        "As a fraction of the range of x",
        SceneField("model", "rbf_width"),
        Span(0.02, 1.0, log=True),
        applies=lambda scene: has_one_predictor(scene) and scene.model.features == "rbf",
        section=_SECTION,
    ),
    Slider(
        "Ridge λ",
        "Penalises the coefficients of the standardised features, but never the intercept",
        SceneField("model", "ridge"),
        _penalties,
        applies=is_least_squares,
        section=_SECTION,
    ),
    Toggle(
        "Intercept",
        "Whether the column of ones is in the model",
        SceneField("model", "intercept"),
        applies=is_least_squares,
        section=_SECTION,
        then=adapt_views,
    ),
)
