"""Puts the column-space figure together, with its settings and camera presets."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from hatspace.drawing.marks import LABEL_SIZE
from hatspace.drawing.picture import DrawContext, Picture
from hatspace.drawing.plot.status import message
from hatspace.drawing.text.markup import elide, rich
from hatspace.figures.base import Figure
from hatspace.figures.column_space.context import (
    LENGTHS,
    SHOW_COLUMNS,
    SHOW_PLANE,
    SHOW_Y,
    ColumnSpaceContext,
)
from hatspace.figures.column_space.framing.contents import parts_shown
from hatspace.figures.column_space.framing.upright import looking, upright_amount
from hatspace.figures.column_space.handles import add_handles
from hatspace.figures.column_space.layers.guess import draw_guess
from hatspace.figures.column_space.layers.lengths import SQUARED_LENGTHS, draw_lengths
from hatspace.figures.column_space.layers.light import draw_light
from hatspace.figures.column_space.layers.parts_of_h import LINE_AS_SUM, PARTS_OF_H, draw_parts_of_h
from hatspace.figures.column_space.layers.resamples import FLATTEN, draw_resamples
from hatspace.figures.column_space.plane import draw_columns, draw_plane
from hatspace.figures.column_space.stack.staging import begin_stack, draw_stack
from hatspace.figures.column_space.three_points.axes import draw_axes, draw_ticks
from hatspace.figures.column_space.three_points.coordinates import draw_coordinates
from hatspace.figures.column_space.triangle import ANGLE, DEGREES, RIGHT_ANGLE, draw_triangle
from hatspace.figures.column_space.vectors import CENTRED, NAME, can_centre, has_vectors
from hatspace.figures.column_space.views import (
    after_column_shift,
    camera_of,
    complete_view,
    initial_view,
    refit_for_other_vectors,
    refit_view,
)
from hatspace.figures.registry import is_offered
from hatspace.figures.settings import Action, Setting, Toggle
from hatspace.figures.shared.answers import (
    COEFFICIENTS,
    COST,
    EXPLAINED,
    FITTED,
    GUESS_COST,
)
from hatspace.figures.shared.explanations import EXPLAIN
from hatspace.figures.shared.guessing import DESCENT, FIT, GUESS, PROJECTION
from hatspace.figures.shared.hypothesis import (
    CHOOSING,
    CONE,
    FRAMED_FOR_CONE,
    TEST_ANSWERS,
    asks_for_cone,
    shows_cone,
)
from hatspace.figures.shared.modelling import MODEL_SETTINGS
from hatspace.figures.shared.null_sampling import UNDER_THE_NULL
from hatspace.figures.shared.resampling import RESAMPLE, TRUTH, TRUTH_SLIDERS
from hatspace.figures.shared.results import fit_of, is_least_squares, is_straight
from hatspace.figures.shared.stack.numbering import LITERAL, UPRIGHT, can_be_literal, is_literal
from hatspace.figures.shared.stack.timeline import STACK, moment_of, without_answers
from hatspace.figures.shared.time_units import drawn_in_time_units
from hatspace.figures.shared.too_small import unless_too_small
from hatspace.figures.shared.wording import states_results
from hatspace.lesson.scene import FixedExtents, Scene

_LAYERS = (
    draw_lengths,
    draw_coordinates,
    draw_axes,
    draw_plane,
    draw_triangle,
    draw_guess,
    draw_columns,
    draw_parts_of_h,
    draw_stack,
    draw_light,
    draw_resamples,
    draw_ticks,
    add_handles,
)


def _test_layers() -> tuple[Callable[[ColumnSpaceContext], None], ...]:
    from hatspace.figures.column_space.layers.cone import clear_cone, draw_cone, draw_models

    return draw_lengths, clear_cone, draw_triangle, draw_cone, draw_models, draw_light, add_handles


@unless_too_small
def _draw(scene: Scene, base: DrawContext) -> Picture:
    fit = fit_of(scene)
    if not has_vectors(scene):
        return message(
            base,
            rich("The model has no columns." if fit.n else "With no points there is no **y** to project."),
        )
    moment = moment_of(scene, base)
    context = ColumnSpaceContext(without_answers(scene, moment) if moment else scene, base)
    if moment:
        begin_stack(context, moment)
    for sentence in () if moment or shows_cone(scene) else _explanations(context):
        context.sketch.note(context.notation.rich(sentence))
    if fit.layout.has_levels and context.vectors.floor == "whole" and context.columns_shown:
        context.sketch.note(_indicators(context), "slate")
    for draw in _test_layers() if shows_cone(scene) else _LAYERS:
        draw(context)
    context.sketch.regions.append(context.projection.region(context.sketch.area))
    context.sketch.add(context.solids(), depth=-1)
    return context.sketch.picture(_description(context) + context.heading.description, context.projection)


def _description(context: ColumnSpaceContext) -> str:
    if shows_cone(context.scene):
        return "The test as a right triangle on the smaller model's projection, with the critical cone."
    if context.y_shown and context.plane_shown:
        ending = ", with its projection [[projection]] and the error e." if context.h_shown else "."
        return context.notation.plain(f"The vector y above the column space of X{ending}")
    parts = (
        ("the vector y", context.y_shown),
        ("the columns of X", context.columns_shown),
        ("the column space of X", context.plane_shown),
    )
    return f"A space with {' and '.join(name for name, shown in parts if shown) or 'only its origin'}."


def _explanations(context: ColumnSpaceContext) -> list[str]:
    fit, vectors = context.fit, context.vectors
    sentences: list[str] = []
    if not context.plane_shown:
        return sentences
    if not is_least_squares(context.scene):
        sentences.append("This is the straight line's projection, not the learner's fit.")
    if vectors.floor == "slice" and fit.rank > 2:
        first = vectors.column_names[0]
        sentences.append(
            f"The floor is span({first}, {vectors.scaled('[[projection]]')}): 2 dimensions of {fit.rank}."
        )
    if fit.n == 1:
        sentences.append("One point: the whole space is a line, and [[projection]] = **y**.")
    elif is_straight(context.scene) and fit.rank == 1:
        sentences.append(
            "Rank 1: the plane collapses to the line through **1**, "
            "and [[projection]]\u00a0=\u00a0[[mean_y]]·**1**."
        )
    elif not fit.unique and fit.rank <= 2:
        sentences.append(
            f"Rank {fit.rank}: the columns are not independent, but [[projection]] is still unique."
        )
    elif context.h_shown and not vectors.y.any():
        sentences.append(
            f"All *y* are equal, so {vectors.y_name} is the zero vector, and the angle is undefined."
        )
    elif context.h_shown and fit.perfect and states_results(context.scene):
        sentences.append("**y** lies in the column space: [[projection]] = **y** and **e** = **0**.")
    if fit.ridge and asks_for_cone(context.scene):
        sentences.append("Ridge has no test, since its [[projection]] is no projection.")
    elif fit.ridge and context.h_shown:
        sentences.append("Ridge’s [[projection]] is not the orthogonal projection.")
    return sentences


def _indicators(context: ColumnSpaceContext) -> str:
    """What the columns are, in a model with levels and no more than two terms."""
    terms = [
        elide(term, 260, LABEL_SIZE, context.measure)
        for term in context.fit.terms[context.fit.has_intercept :]
    ]
    names = ["**x**"] if len(terms) == 1 else ["**x**_{1}", "**x**_{2}"]
    named = " and ".join(f"{rich(name)} is {term}" for name, term in zip(names, terms, strict=False))
    return (
        f"{named}: a level is a column of 0 and 1." if terms else "One level is no more than the intercept."
    )


def _look_from(azimuth: float, elevation: float, scene: Scene) -> Scene:
    if upright_amount(scene):
        return looking(scene, down_e=elevation == 90)
    camera = replace(camera_of(scene), azimuth=azimuth, elevation=elevation, zoom=1.0)
    return scene.with_view(NAME, camera)


def _without_test_figure(setting: Setting) -> Setting:
    """A copy of one of the test figure's settings, which is offered only while that figure is not."""
    return replace(
        setting, key="", applies=lambda scene: setting.applies(scene) and not is_offered(scene, setting)
    )


SETTINGS = (
    FIT,
    GUESS,
    SHOW_Y,
    SHOW_COLUMNS,
    SHOW_PLANE,
    LENGTHS,
    ANGLE,
    CONE,
    *map(_without_test_figure, CHOOSING),
    *TEST_ANSWERS,
    PARTS_OF_H,
    LINE_AS_SUM,
    EXPLAIN,
    Toggle(
        "Centred",
        "Takes the means off y and x, or puts them back",
        CENTRED,
        key="C",
        applies=can_centre,
        then=refit_for_other_vectors,
    ),
    Toggle(
        "Axes y₁, y₂, y₃",
        "One axis for each of the three points",
        LITERAL,
        key="X",
        applies=can_be_literal,
        then=refit_for_other_vectors,
    ),
    Toggle(
        "Upright",
        "Stands the axes upright, with y₃ up; off, the plane is the floor",
        UPRIGHT,
        key="Shift+X",
        applies=is_literal,
        then=initial_view,
    ),
    Action(
        "Home view",
        "Look from where no arrow hides another",
        initial_view,
        False,
        name="home_view",
        key="1",
    ),
    Action(
        "Edge-on",
        "Look along the plane, to see the right angle",
        partial(_look_from, 0.0, 0.0),
        False,
        name="edge_on",
        key="2",
    ),
    Action(
        "From above",
        "Look down e, so that y covers [[projection]]",
        partial(_look_from, 0.0, 90.0),
        False,
        name="from_above",
        key="3",
    ),
    *MODEL_SETTINGS,
    TRUTH,
    *TRUTH_SLIDERS,
    RESAMPLE,
    COEFFICIENTS.where(lambda scene: bool(parts_shown(scene))),
    COST.where(LENGTHS.is_on),
    EXPLAINED.where(ANGLE.is_on),
    GUESS_COST.where(lambda scene: LENGTHS.is_on(scene) and GUESS.is_on(scene)),
    FITTED.where(lambda scene: bool(upright_amount(scene))),
    SQUARED_LENGTHS,
    RIGHT_ANGLE,
    DEGREES,
)

FIGURE = Figure(
    drawn_in_time_units(_draw),
    SETTINGS,
    (PROJECTION, DESCENT, FLATTEN, STACK, UNDER_THE_NULL),
    initial_view=initial_view,
    complete_view=complete_view,
    view_options=(CENTRED, UPRIGHT, FRAMED_FOR_CONE),
    refit_view=refit_view,
    after_model_change=refit_for_other_vectors,
    after_column_shift=after_column_shift,
    spatial=lambda scene: True,
    view_type=FixedExtents,
)
